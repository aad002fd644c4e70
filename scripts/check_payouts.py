"""Plays random layouts under random house rules, and compares every roll with crapssim.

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
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from subprocess import PIPE, Popen
from typing import Any

# By name, so that checking this file's types does not need the package.
crapssim = importlib.import_module("crapssim")
Layout = dict[str, int]

ROLLS_A_MATCH = 500
SPOTS = 80
# Small enough that the chips last a match.
LARGEST_BET = 1_000_000
POINTS = (4, 5, 6, 8, 9, 10)
# Each bonus bet, with each amount that it can pay to 1.
BONUS_WINS = ["small 30", "tall 30", "all 150", "fire 24", "fire 249", "fire 999"]
BONUSES = ("small", "tall", "all", "fire")
HAVE_MINIMUM = ("pass", "come", "dont", "place", "buy", "lay", "field")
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
    "buy": "Buy",
    "lay": "Lay",
    "small": "Small",
    "tall": "Tall",
    "all": "All",
    "fire": "Fire",
}


class TheirTable:
    """One match at a table of crapssim."""

    def __init__(self, field_12: int, working: bool) -> None:
        self.working = working
        self.table = crapssim.Table()
        self.table.settings.update(vig_paid_on_win=True, vig_floor=1)
        self.table.settings["field_payouts"][12] = field_12
        self.player = self.table.add_player(0, crapssim.strategy.tools.NullStrategy())
        # A bonus bet counts its own totals or points, so it must last from roll to roll.
        self.bonuses: dict[str, Any] = {}
        self.wins: Counter[str] = Counter()

    def bet(self, spot: str, amount: int) -> Any:
        kind, _, last = spot.rpartition("-")
        kind, number = (kind, int(last)) if last.isdigit() else (spot, None)
        if kind.startswith("hop"):
            return crapssim.bet.Hop((int(kind[-1]), number), amount)
        make = getattr(crapssim.bet, CLASSES[kind.removesuffix("-odds")])
        working = self.working or kind == "lay" or None
        if kind.endswith("-odds"):
            return crapssim.bet.Odds(make, number or self.table.point.number, amount, working)
        if kind in ("place", "buy", "lay"):
            return make(number, amount, working)
        if kind == "hard":
            return make(number, amount)
        return make(amount, number) if number else make(amount)

    def open_bonuses(self) -> list[str]:
        """The bonus bets that can be made now."""
        free = (spot for spot in BONUSES if spot not in self.bonuses)
        return [spot for spot in free if self.bet(spot, 1).is_allowed(self.player)]

    def roll(self, layout: Layout, dice: list[int]) -> tuple[Any, list[str], int]:
        """The point, the bets and the chips to hand after the roll."""
        bets = {spot: self.bonuses.get(spot) or self.bet(spot, layout[spot]) for spot in layout}
        self.table.dice.fixed_roll(tuple(dice))
        to_hand, stay_up, self.bonuses = 0, [], {}
        for spot, bet in bets.items():
            result = bet.get_result(self.table)
            # It pays fractions of a chip, which Craps rounds down spot by spot.
            paid = math.floor(result.bankroll_change + 1e-9)
            if spot.startswith(("buy", "lay")) and result.amount > 0:
                # In Craps they stay up, and the commission never takes a win below 0.
                paid = max(paid - layout[spot], 0)
                stay_up.append(bet)
            elif spot in BONUSES and not result.remove:
                self.bonuses[spot] = bet
            elif spot in BONUSES and result.won:
                self.wins[f"{spot} {paid // layout[spot] - 1}"] += 1
            to_hand += paid
        self.player.bets = list(bets.values())
        self.table.fixed_run([tuple(dice)])
        return self.table.point.number, sorted(map(repr, self.player.bets + stay_up)), to_hand


def random_dice(rng: random.Random, rolls: int) -> str:
    """Fair rolls, with runs between them that make several points and roll rare totals."""
    totals: list[int] = []
    while len(totals) < rolls:
        totals += [rng.randint(1, 6) + rng.randint(1, 6) for _ in range(rng.randint(20, 80))]
        for point in rng.sample(POINTS, rng.randint(3, 6)):
            totals += [point, *rng.sample([2, 3, 11, 12], rng.randint(0, 3)), point]
    firsts = (rng.randint(max(1, total - 6), min(6, total - 1)) for total in totals)
    return ",".join(f"{first} {total - first}" for first, total in zip(firsts, totals, strict=True))


def random_house(rng: random.Random) -> tuple[list[str], TheirTable]:
    """The flags of a table, and the same table in crapssim. One in ten has no house rule."""
    if rng.random() < 0.1:
        return [], TheirTable(2, False)
    most, field_12, working = rng.choice([4, 50, 300, 5000]), rng.choice([2, 3]), rng.random() < 0.5
    flags = {
        "bets": "all" if rng.random() < 0.9 else "basic",
        "max": most,
        "min": min(most, rng.choice([1, 1, 5, 25])),
        "odds": rng.choice([345, 345, 0, 1, 2, 100, rng.randint(3, 99)]),
        "field-12": field_12,
    }
    words = [f"--{flag}={value}" for flag, value in flags.items()] + ["--working"] * working
    return words, TheirTable(field_12, working)


def random_layout(prompt: dict[str, Any], rng: random.Random) -> Layout:
    layout: Layout = dict(prompt["standing"][0])
    minimum = prompt["house"]["min"] if "house" in prompt else 1
    for spot, (least, most) in prompt["allowed"].items():
        if rng.random() < 0.4:
            some = rng.randint(least, min(most, least + 300))
            layout[spot] = rng.choice([least, some, min(most, LARGEST_BET)])
            if spot.startswith(HAVE_MINIMUM) and "odds" not in spot and layout[spot] < minimum:
                layout[spot] = least
    for spot, amount in prompt["standing"][0].items():
        if "odds" not in spot and layout[spot] < amount:
            # What was allowed for its odds held for the bet as it stood.
            layout.pop(spot.replace("pass", "pass-odds").replace("come", "come-odds"), None)
    return {spot: amount for spot, amount in layout.items() if amount}


def check_match(program: str, seed: int, rolls: int) -> tuple[int, set[str], Counter[str]]:
    """Returns how many rolls agreed, the spots bet and the bonus wins. Exits at a difference."""
    rng, agreed = random.Random(seed), 0
    seen: set[str] = set()
    # The last call returns place bets, which crapssim knows nothing of, so this match has none.
    command = [program, "solo", "--game", "casino", "--json", "--chips", "1000000000"]
    house, their = random_house(rng)
    with (
        tempfile.TemporaryDirectory() as data,
        Popen(
            [*command, *house, "--dice", random_dice(rng, rolls)],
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
                limits = [prompt["allowed"].get(spot, (0, 0)) for spot in BONUSES]
                free = [
                    spot for spot, (low, high) in zip(BONUSES, limits, strict=True) if low < high
                ]
                if "--bets=all" in house and free != their.open_bonuses():
                    sys.exit(f"Seed {seed}: {event}\ncrapssim allows {their.open_bonuses()}")
                answer = f"bets {json.dumps(layout)}" if agreed < rolls else "quit"
                print(answer, file=craps.stdin, flush=True)
            elif event["event"] == "thrown":
                point, standing = event["point"], event["standing"][0]
                held = prompt["chips"][0] + sum(prompt["standing"][0].values())
                theirs = their.roll(layout, event["dice"])
                ours = (
                    point,
                    sorted(repr(their.bet(spot, standing[spot])) for spot in standing),
                    event["chips"][0] - (held - sum(layout.values())),
                )
                if ours != theirs:
                    sys.exit(f"Seed {seed}: {event}\nCraps:    {ours}\ncrapssim: {theirs}")
                seen.update(layout)
                agreed += 1
            elif event["event"] == "error":
                sys.exit(f"Seed {seed}: {event}")
    return agreed, seen, their.wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("craps", help="the program to check")
    parser.add_argument("--rolls", type=int, default=200_000)
    args = parser.parse_args()
    firsts = range(0, args.rolls, ROLLS_A_MATCH)
    lengths = [min(ROLLS_A_MATCH, args.rolls - first) for first in firsts]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(check_match, args.craps), firsts, lengths))
    agreed = sum(rolls for rolls, _, _ in results)
    seen = {spot for _, spots, _ in results for spot in spots}
    wins = sum((wins for _, _, wins in results), Counter[str]())
    print(f"{agreed} rolls agree, with bets on {len(seen)} of the {SPOTS} spots.")
    print("Bonus bets won:", ", ".join(f"{win} to 1: {wins[win]}" for win in BONUS_WINS))
    if set(wins) != set(BONUS_WINS):
        sys.exit("Not every bonus bet won at every level. Play more rolls.")
    if agreed != args.rolls:
        sys.exit(f"Only {agreed} of {args.rolls} rolls were played.")


if __name__ == "__main__":
    main()
