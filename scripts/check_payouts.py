"""Plays random layouts at `craps solo`, and compares every roll with the simulator crapssim.

Usage: pip install crapssim==0.4.1; python3 scripts/check_payouts.py target/release/craps
"""

import argparse
import importlib
import json
import math
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from subprocess import PIPE, Popen
from typing import Any

# By name, so that checking this file's types does not need the package.
crapssim = importlib.import_module("crapssim")
Layout = dict[str, int]

ROLLS_A_MATCH = 500
SPOTS = 47
CLASSES = {
    "pass": "PassLine",
    "dont-pass": "DontPass",
    "come": "Come",
    "dont-come": "DontCome",
    "place": "Place",
    "field": "Field",
    "hard": "HardWay",
    "any-seven": "Any7",
    "any-craps": "AnyCraps",
    "two": "Two",
    "three": "Three",
    "eleven": "Yo",
    "twelve": "Boxcars",
}


def their_bet(spot: str, amount: int, point: int | None) -> Any:
    kind, _, last = spot.rpartition("-")
    kind, number = (kind, int(last)) if last.isdigit() else (spot, None)
    make = getattr(crapssim.bet, CLASSES[kind.removesuffix("-odds")])
    if kind.endswith("-odds"):
        return crapssim.bet.Odds(make, number or point, amount)
    if kind in ("place", "hard"):
        return make(number, amount)
    return make(amount, number) if number else make(amount)


def their_roll(layout: Layout, point: int | None, dice: list[int]) -> tuple[Any, list[str], int]:
    """The point, the bets and the chips to hand that crapssim has after the roll."""
    table = crapssim.Table()
    table.point.number = point
    player = table.add_player(0, crapssim.strategy.tools.NullStrategy())
    player.bets = [their_bet(spot, amount, point) for spot, amount in layout.items()]
    table.dice.fixed_roll(tuple(dice))
    # It pays fractions of a chip, which Craps rounds down spot by spot.
    to_hand = sum(math.floor(bet.get_result(table).bankroll_change + 1e-9) for bet in player.bets)
    table.fixed_run([tuple(dice)])
    return table.point.number, sorted(map(repr, player.bets)), to_hand


def random_layout(prompt: dict[str, Any], rng: random.Random) -> Layout:
    layout: Layout = dict(prompt["standing"][0])
    for spot, (least, most) in prompt["allowed"].items():
        if rng.random() < 0.4:
            layout[spot] = rng.choice([least, rng.randint(least, min(most, least + 300))])
    for spot, amount in prompt["standing"][0].items():
        if "odds" not in spot and layout[spot] < amount:
            # What was allowed for its odds held for the bet as it stood.
            layout.pop(spot.replace("pass", "pass-odds").replace("come", "come-odds"), None)
    return {spot: amount for spot, amount in layout.items() if amount}


def check_match(program: str, seed: int, rolls: int) -> tuple[int, set[str]]:
    """Returns how many rolls agreed and the spots that were bet. Exits at a roll that differs."""
    rng, agreed = random.Random(seed), 0
    seen: set[str] = set()
    # The last call returns place bets, which crapssim knows nothing of, so this match has none.
    command = [program, "solo", "--game", "casino", "--json", "--chips", "1000000"]
    with (
        tempfile.TemporaryDirectory() as data,
        Popen(
            [*command, "--seed", str(seed)],
            stdin=PIPE,
            stdout=PIPE,
            encoding="utf-8",
            env={**os.environ, "CRAPS_DATA": data},
        ) as craps,
    ):
        assert craps.stdin and craps.stdout
        for event in map(json.loads, craps.stdout):
            if event["event"] == "prompt":
                prompt, layout = event, random_layout(event, rng)
                answer = f"bets {json.dumps(layout)}" if agreed < rolls else "quit"
                print(answer, file=craps.stdin, flush=True)
            elif event["event"] == "thrown":
                point, standing = event["point"], event["standing"][0]
                held = prompt["chips"][0] + sum(prompt["standing"][0].values())
                ours = (
                    point,
                    sorted(repr(their_bet(spot, standing[spot], point)) for spot in standing),
                    event["chips"][0] - (held - sum(layout.values())),
                )
                theirs = their_roll(layout, prompt["point"], event["dice"])
                if ours != theirs:
                    sys.exit(f"Seed {seed}: {event}\nCraps:    {ours}\ncrapssim: {theirs}")
                seen.update(layout)
                agreed += 1
            elif event["event"] == "error":
                sys.exit(f"Seed {seed}: {event}")
    return agreed, seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("craps", help="the program to check")
    parser.add_argument("--rolls", type=int, default=100_000)
    args = parser.parse_args()
    firsts = range(0, args.rolls, ROLLS_A_MATCH)
    lengths = [min(ROLLS_A_MATCH, args.rolls - first) for first in firsts]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(check_match, args.craps), firsts, lengths))
    agreed = sum(rolls for rolls, _ in results)
    seen = {spot for _, spots in results for spot in spots}
    print(f"{agreed} rolls agree, with bets on {len(seen)} of the {SPOTS} spots.")
    if agreed != args.rolls:
        sys.exit(f"Only {agreed} of {args.rolls} rolls were played.")


if __name__ == "__main__":
    main()
