"""Plays one match. Usage: python3 bot.py craps join INVITE --name Bot"""

import json
import sys
from subprocess import PIPE, Popen
from typing import Any


def answer(prompt: dict[str, Any]) -> str:
    if prompt["ask"] == "wager":
        return f"wager {max(1, prompt['most'] // 10)}"
    return "roll" if prompt["ask"] == "roll" else "no"


def play(command: list[str]) -> int:
    with Popen([*command, "--json"], stdin=PIPE, stdout=PIPE, encoding="utf-8") as craps:
        assert craps.stdin and craps.stdout
        for line in craps.stdout:
            event = json.loads(line)
            if event["event"] == "prompt":
                print(answer(event), file=craps.stdin, flush=True)
            elif event["event"] == "match_ended":
                print(f"Wins {event['wins']}, chips {event['chips']}")
    return craps.returncode


if __name__ == "__main__":
    sys.exit(play(sys.argv[1:]) if sys.argv[1:] else __doc__)
