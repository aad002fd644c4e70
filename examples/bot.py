#!/usr/bin/env python3
"""Plays one match. Usage: python3 bot.py craps join INVITE --name Bot

It is made for the classic game. With no arguments it plays in `craps arena`, but makes no bets.
"""

import json
import sys
from collections.abc import Iterable
from subprocess import PIPE, Popen
from typing import IO, Any


def answer(prompt: dict[str, Any]) -> str:
    if prompt["ask"] == "wager":
        return f"wager {max(1, prompt['most'] // 10)}"
    return "no" if prompt["ask"] == "again" else "roll"


def play(events: Iterable[str], answers: IO[str], results: IO[str]) -> None:
    for line in events:
        event = json.loads(line)
        if event["event"] == "prompt":
            print(answer(event), file=answers, flush=True)
        elif event["event"] == "match_ended":
            print(f"Wins {event['wins']}, chips {event['chips']}", file=results)


def start(command: list[str]) -> int:
    command = [*command, "--json"]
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
