"""Plays four built-in strategies here and in crapssim, and compares the chips after every roll.

Usage: pip install crapssim==0.4.1; python3 scripts/check_strategies.py target/release/craps
"""

import argparse
import importlib
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

# By name, so that checking this file's types does not need the package.
crapssim = importlib.import_module("crapssim")
bet = crapssim.bet

ROLLS = 1000
# Enough that no bet is cut to the chips, for which crapssim would pay fractions.
CHIPS = 100_000
FULL_ODDS = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}


def fill(player: Any, wanted: Any) -> None:
    if not player.already_placed(wanted):
        player.add_bet(wanted)


def pass_line(player: Any, point: int | None) -> None:
    if not point:
        fill(player, bet.PassLine(10))


def pass_odds(player: Any, point: int | None) -> None:
    pass_line(player, point)
    if point:
        fill(player, bet.Odds(bet.PassLine, point, 10 * FULL_ODDS[point]))


def molly(player: Any, point: int | None) -> None:
    pass_odds(player, point)
    numbers = [come.number for come in player.get_bets_by_type(bet.Come) if come.number]
    if point and len(numbers) < 2:
        fill(player, bet.Come(10))
    for number in numbers:
        fill(player, bet.Odds(bet.Come, number, 10 * FULL_ODDS[number]))


def iron_cross(player: Any, point: int | None) -> None:
    if point:
        for wanted in (bet.Place(5, 10), bet.Place(6, 12), bet.Place(8, 12), bet.Field(10)):
            fill(player, wanted)


STRATEGIES: dict[str, Callable[[Any, int | None], None]] = {
    "pass": pass_line,
    "pass-odds": pass_odds,
    "molly": molly,
    "iron-cross": iron_cross,
}


def events(program: str, words: list[str], seed: int, name: str) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data:
        flags = [f"--rolls={ROLLS}", f"--chips={CHIPS}", f"--seed={seed}", f"--data={data}"]
        lines = subprocess.check_output([program, *words, *flags, "--json"]).splitlines()
    return [event for event in map(json.loads, lines) if event["event"] == name]


def check_session(program: str, name: str, seed: int) -> int:
    """Returns how many rolls agreed. Exits at a difference."""
    table = crapssim.Table()
    player = table.add_player(CHIPS, crapssim.strategy.tools.NullStrategy())
    solo = ["solo", "--game=casino", "--auto", f"--strategy={name}"]
    thrown = events(program, solo, seed, "thrown")
    for roll, event in enumerate(thrown):
        if roll < ROLLS:
            STRATEGIES[name](player, table.point.number)
        table.fixed_run([tuple(event["dice"])])
        ours = event["chips"][0], sum(event["standing"][0].values())
        theirs = player.bankroll, player.total_bet_amount
        if not all(map(math.isclose, ours, theirs)):
            sys.exit(f"{name}, seed {seed}: {event}\ncrapssim has {player.bankroll}, {player.bets}")
    [simulated] = events(program, ["simulate", name, "--sessions=1"], seed, "simulation")
    gain = round(player.total_player_cash) - CHIPS
    if len(thrown) < ROLLS or (simulated["rolls"], simulated["mean"]) != (len(thrown), gain):
        sys.exit(f"{name}, seed {seed}: {simulated}\ncrapssim won {gain} in {len(thrown)} rolls")
    return len(thrown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("craps", help="the program to check")
    parser.add_argument("--sessions", type=int, default=10)
    args = parser.parse_args()
    for name in STRATEGIES:
        agreed = sum(check_session(args.craps, name, seed) for seed in range(args.sessions))
        print(f"{name}: the chips in hand and on the table agree after all {agreed} rolls.")


if __name__ == "__main__":
    main()
