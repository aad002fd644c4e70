"""Times a contest of copies of the example casino bot. Usage: python3 bench/arena.py CRAPS"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

BOT = Path(__file__).resolve().parent.parent / "examples" / "casino_bot.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("craps", help="the path of a release build")
    parser.add_argument("--bots", type=int, default=20)
    parser.add_argument("--matches", type=int, default=100, help="for each pair")
    args = parser.parse_args()

    bot = shlex.join([sys.executable, str(BOT)])
    command = [args.craps, "arena", "--json", f"--matches={args.matches}"]
    command += [f"--bot=Bot {number}={bot}" for number in range(args.bots)]
    started = time.monotonic()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    seconds = time.monotonic() - started

    rows = [event for event in map(json.loads, output.splitlines()) if event["event"] == "entrant"]
    played = sum(row["won"] + row["lost"] + row["drawn"] for row in rows) // 2
    forfeits = sum(row["forfeits"] for row in rows)
    if forfeits or played != args.bots * (args.bots - 1) // 2 * args.matches:
        sys.exit(f"The time would mean nothing: {played} matches, with {forfeits} forfeits.")
    cpu = os.times().children_user + os.times().children_system
    print(f"{played} matches in {seconds:.1f} s on {os.cpu_count()} cores")
    print(f"{cpu:.1f} s of CPU time, the bots' included")


if __name__ == "__main__":
    main()
