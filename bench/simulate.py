"""Times `craps simulate molly` beside crapssim, on two threads, and on ten million sessions.

Usage: pip install crapssim==0.4.1; python3 bench/simulate.py target/release/craps

It needs Linux and two cores, and takes a few minutes.
"""

import argparse
import importlib
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

# By name, so that checking this file's types does not need the package.
crapssim = importlib.import_module("crapssim")
examples = importlib.import_module("crapssim.strategy.examples")

SESSIONS = 50_000


class Run(NamedTuple):
    seconds: float
    rolls_a_second: float
    peak_mib: float


def peak_mib(pid: int) -> float:
    """The greatest resident size so far. `getrusage` would count this script's own too."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def ours(program: str, sessions: int, threads: int) -> Run:
    flags = [f"--sessions={sessions}", f"--threads={threads}", "--seed=1", "--json"]
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([program, "simulate", "molly", *flags], stdout=subprocess.PIPE) as craps:
        while True:
            try:
                output, _ = craps.communicate(timeout=0.1)
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, peak_mib(craps.pid))
    seconds = time.perf_counter() - start
    return Run(seconds, json.loads(output)["rolls"] / seconds, peak)


def theirs(seconds: float) -> float:
    """The rolls a second of sessions like ours: 100 rolls, 500 chips and bets of 10."""
    start, rolls = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        table = crapssim.Table(seed=rolls)
        table.add_player(500, examples.ThreePointMolly(10))
        table.run(max_rolls=100, verbose=False, runout=True)
        rolls += table.dice.n_rolls
    return rolls / (time.perf_counter() - start)


def show(what: str, figures: list[float], form: str) -> None:
    low, middle, high = min(figures), statistics.median(figures), max(figures)
    print(f"{what}: {middle:{form}} ({low:{form}} to {high:{form}})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("craps", help="the program to time")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--most", type=int, default=10_000_000, help="sessions of the longest run")
    args = parser.parse_args()
    rounds = [
        (theirs(1.5), *(ours(args.craps, SESSIONS, threads).rolls_a_second for threads in (1, 2)))
        for _ in range(args.rounds)
    ]
    show("crapssim, rolls a second", [python for python, _, _ in rounds], ",.0f")
    show("one thread, rolls a second", [one for _, one, _ in rounds], ",.0f")
    show("one thread against crapssim", [one / python for python, one, _ in rounds], ".0f")
    show("two threads against one", [two / one for _, one, two in rounds], ".2f")
    for sessions in (args.most // 10, args.most):
        run = ours(args.craps, sessions, 2)
        print(f"{sessions:,} sessions on two threads: {run.seconds:.1f} s, {run.peak_mib:.1f} MiB")


if __name__ == "__main__":
    main()
