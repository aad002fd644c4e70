#!/usr/bin/env python3
"""Measures craps-server beside Colyseus, and prints a Markdown table.

Usage: bench/compare.py [--pairs N] [--seconds S] [--only NAME,...]
Needs Linux, two cores, Node.js 20 and 1 GB of disk. Takes about ten minutes.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
PEER = ROOT / "bench/colyseus"
# The server as the manual tells a host to build it.
SERVER = ROOT / "target/dist/craps-server"
LOAD = ROOT / "target/release/craps-load"
SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]

Report = dict[str, float]
# What is measured, and its figure.
Row = tuple[str, str]


def pinned(core: int, *command: object) -> list[str]:
    return ["taskset", "-c", str(core), *map(str, command)]


@contextmanager
def server(*command: object) -> Iterator[tuple[int, str]]:
    """Runs a server on its core. Gives its process id and the first line that it prints."""
    # So that no run pays for the writes of the one before.
    os.sync()
    with (
        tempfile.TemporaryFile(dir=ROOT / "target") as log,
        subprocess.Popen(
            pinned(SERVER_CORE, *command), stdout=subprocess.PIPE, stderr=log, text=True
        ) as process,
    ):
        try:
            yield process.pid, process.stdout.readline() if process.stdout else ""
        finally:
            process.kill()


def load(*command: object) -> Report:
    output = subprocess.run(pinned(LOAD_CORE, *command), check=True, stdout=subprocess.PIPE).stdout
    print(output.decode(), end="", file=sys.stderr)
    report: Report = json.loads(output)
    return report


def craps(tables: int, seconds: int, *flags: object) -> Report:
    # Under target/, because the temporary folder may be in memory, where a commit costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=ROOT / "target") as data,
        server(SERVER, "--json", "--listen", "127.0.0.1:0", "--data", data) as (pid, listening),
    ):
        size = ("--tables", tables, "--seconds", seconds, "--pid", pid)
        return load(LOAD, json.loads(listening)["invite"], *size, *flags)


def colyseus(tables: int, seconds: int) -> Report:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with server("node", PEER / "server.mjs", port, seconds + 180) as (pid, _):
        return load("node", PEER / "load.mjs", port, tables, seconds, pid)


def beside_colyseus(args: argparse.Namespace) -> list[Row]:
    """The sides take turns, since only ratios within a round outlast a machine's drift."""
    sides: list[tuple[str, Callable[[], Report]]] = [
        ("Craps", lambda: craps(1000, args.seconds)),
        ("Colyseus", lambda: colyseus(1000, args.seconds)),
    ]
    rounds = [
        {name: run() for name, run in sides[number % 2 :] + sides[: number % 2]}
        for number in range(args.pairs)
    ]

    def row(measure: str, field: str) -> Row:
        unit, scale = ("MiB", 1024) if "rss" in field else ("µs", 1)
        ours, theirs = (median(each[side][field] for each in rounds) / scale for side, _ in sides)
        ratios = [each["Craps"][field] / each["Colyseus"][field] for each in rounds]
        figure = f"{ours:.1f} against {theirs:.1f} {unit}: {median(ratios):.2f} times"
        return measure, f"{figure} ({min(ratios):.2f} to {max(ratios):.2f})"

    def pace(side: str) -> str:
        rolls, busy = (
            median(each[side][of] for each in rounds) for of in ("rolls_per_s", "server_busy")
        )
        return f"{rolls:,.0f} a second on {busy:.0%} of a core"

    paces = f"{pace('Craps')}, against Colyseus's {pace('Colyseus')}"
    return [
        row("CPU for a roll at 1,000 tables, against Colyseus", "server_cpu_us_per_roll"),
        row("memory at 1,000 tables, against Colyseus", "server_rss_kb_loaded"),
        ("rolls at 1,000 tables, unpaced", paces),
    ]


def connections(args: argparse.Namespace) -> list[Row]:
    report = craps(4000, args.seconds)
    each = (report["server_rss_kb_loaded"] - report["server_rss_kb_before"]) / 8000
    measure = "memory per connection after play, at 8,000 connections"
    return [(measure, f"{each:.1f} KiB")]


def keeps_up(report: Report, rolls_per_s: float) -> bool:
    """A table that lags only rolls less often, so the latency alone would not show it."""
    return report["p99_ms"] < 50 and report["rolls_per_s"] >= 0.999 * rolls_per_s


def steady(_: argparse.Namespace) -> list[Row]:
    """The load fails if a single connection is dropped."""
    report = craps(5000, 120, "--rate", 1)
    halfway, end = (report[f"server_rss_kb_{when}"] / 1024 for when in ("halfway", "loaded"))
    figure = (
        f"none dropped; {report['rolls_per_s']:,} rolls a second on {report['server_busy']:.0%} of "
        f"a core ({report['server_cpu_us_per_roll']:.0f} µs each); median {report['p50_ms']:.1f} ms, p99 {report['p99_ms']:.1f} ms; "
        f"{halfway:.1f} MiB halfway, {end:.1f} MiB at the end"
    )
    return [("5,000 tables, each rolling once a second for 2 minutes", figure)]


def casino(args: argparse.Namespace) -> list[Row]:
    report = craps(5000, 3 * args.seconds, "--game", "casino", "--rate", 0.5)
    figure = (
        f"none dropped; {report['rolls_per_s']:,} rolls a second on {report['server_busy']:.0%} of "
        f"a core; median {report['p50_ms']:.1f} ms, p99 {report['p99_ms']:.1f} ms"
    )
    measure = "5,000 casino tables, each rolling every 2 s with six bets a seat"
    return [(measure, figure)]


def lobby(args: argparse.Namespace) -> list[Row]:
    report = craps(100, 3 * args.seconds, "--rate", 5, "--lobby", 1000, "--arrivals", 20)
    figure = (
        f"{report['arrivals_per_s']:.0f} arrivals and {report['rolls_per_s']:,} rolls a second; "
        f"p99 {report['p99_ms']:.1f} ms"
    )
    measure = "100 tables beside 1,000 people in the lobby, 20 of whom change each second"
    return [(measure, figure)]


def limit(args: argparse.Namespace) -> list[Row]:
    """Raises the pace of 5,000 tables until the server no longer keeps up."""
    figure = "under 7,500 rolls a second"
    for rate in (1.5, 2, 2.5, 3, 3.5, 4, 5, 6):
        report = craps(5000, args.seconds, "--rate", rate)
        if not keeps_up(report, 5000 * rate):
            figure += f"; at {5000 * rate:,.0f}, p99 is {report['p99_ms']:.0f} ms"
            break
        figure = f"{5000 * rate:,.0f} rolls a second, with p99 {report['p99_ms']:.0f} ms"
    return [("the fastest that 5,000 tables can roll with p99 under 50 ms", figure)]


def watchers(args: argparse.Namespace) -> list[Row]:
    """The load fails if a watcher misses an event."""
    report = craps(1, args.seconds, "--rate", 10, "--watchers", 1000)
    figure = f"each got all {report['watched_events']} events; p99 {report['p99_ms']:.1f} ms a roll"
    return [("1,000 watchers on one table", figure)]


def restart(_: argparse.Namespace) -> list[Row]:
    command = ["cargo", "bench", "--quiet", "--workspace", "--bench", "restart"]
    report = json.loads(
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    )
    read, alone = report["read_bytes"], report["read_bytes_without_finished"]
    figure = (
        f"serving after {report['seconds']:.2f} s, having read {read / 1e6:.0f} MB of "
        f"{report['store_bytes'] / 1e6:,.0f} MB, against {alone / 1e6:.0f} MB with none finished"
    )
    measure = "restart with 5,000 unfinished matches and 100,000 finished"
    return [
        (measure, figure),
        ("stored for a match to 3", f"{report['bytes_per_match']:,} bytes"),
    ]


def main() -> None:
    steps: list[Callable[[argparse.Namespace], list[Row]]]
    steps = [beside_colyseus, connections, steady, casino, lobby, limit, watchers, restart]
    names = ",".join(step.__name__ for step in steps)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=9, choices=range(3, 21), metavar="3..20")
    parser.add_argument("--seconds", type=int, default=10, help="how long each run is measured")
    parser.add_argument("--only", default=names, help=f"some of {names}")
    args = parser.parse_args()
    if unknown := set(args.only.split(",")) - set(names.split(",")):
        parser.error(f"there is no step {unknown.pop()}")

    for what in (["--profile=dist", "-p", "craps-server"], ["--release", "--bin", "craps-load"]):
        subprocess.run(["cargo", "build", "--locked", *what], cwd=ROOT, check=True)
    subprocess.run(
        ["npm", "ci", "--no-audit", "--no-fund"], cwd=PEER, check=True, stdout=sys.stderr
    )
    rows = [row for step in steps if step.__name__ in args.only.split(",") for row in step(args)]
    print("| Measure | Result |\n| --- | --- |")
    for measure, figure in rows:
        print(f"| {measure} | {figure} |")


if __name__ == "__main__":
    main()
