#!/usr/bin/env python3
"""Plays one casino match. Usage: python3 casino_bot.py craps play --name Bot

It bets the pass line with full odds. Near the end it takes its odds down, and unless it leads by
more than its line bet, it bets what it lacks on the field. With `craps solo` it has nobody to catch
up with, and stops after 30 rolls unless you give `--rolls`. With no arguments it plays in
`craps arena`.
"""

import json
import sys
from collections.abc import Iterable
from subprocess import PIPE, Popen
from typing import IO, Any

LINE_BET = 10
LAST_ROLLS = 8
SOLO_ROLLS = 30


def bets(prompt: dict[str, Any]) -> dict[str, int]:
    seat: int = prompt["seat"]
    worth = [chips + sum(up.values()) for chips, up in zip(prompt["chips"], prompt["standing"])]
    # With a point on, the pass line is fixed, and must be in the layout as it stands.
    layout = {"pass": prompt["standing"][seat].get("pass", 0)}

    def bet(spot: str, amount: int) -> None:
        _, most = prompt["allowed"].get(spot, (0, 0))
        layout[spot] = max(0, min(amount, most, worth[seat] - sum(layout.values())))

    if len(worth) == 2 and prompt["rolls"] - prompt["roll"] <= LAST_ROLLS:
        bet("field", worth[1 - seat] - worth[seat] + layout["pass"] + 1)
    elif prompt["point"] is None:
        bet("pass", LINE_BET)
    else:
        bet("pass-odds", worth[seat])
    return layout


def answer(prompt: dict[str, Any]) -> str:
    if prompt["ask"] != "bets":
        return "no"
    if prompt["rolls"] is None and prompt["roll"] >= SOLO_ROLLS:
        return "quit"
    return f"bets {json.dumps(bets(prompt))}"


def play(events: Iterable[str], answers: IO[str], results: IO[str]) -> None:
    for line in events:
        event = json.loads(line)
        if event["event"] == "prompt":
            print(answer(event), file=answers, flush=True)
        elif event["event"] == "match_ended":
            print(f"Winner {event['winner']}, chips {event['chips']}", file=results)


def start(command: list[str]) -> int:
    command = [*command, "--game", "casino", "--json"]
    with Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8") as craps:
        assert craps.stdin and craps.stdout
        play(craps.stdout, craps.stdin, sys.stdout)
    return craps.returncode


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(start(sys.argv[1:]))
    if sys.stdin.isatty():
        sys.exit(__doc__)
    # The arena has started us, and takes every line of our standard output for an answer.
    play(map(bytes.decode, sys.stdin.buffer), sys.stdout, sys.stderr)
