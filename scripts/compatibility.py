"""Plays the released programs against today's, and has today's resume what those stored.

A case is a function of two builds, listed once for each order that they can come in.
"""

import argparse
import io
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASED_COMMIT = "5b377a4"
PROGRAM_SECONDS = 60
BUILD_SECONDS = 1800
ANY_PORT = "127.0.0.1:0"
LOBBY_PEOPLE = 8

Event = dict[str, Any]


class Failure(Exception):
    """The two builds did not work together."""


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


@dataclass(frozen=True)
class Build:
    """A folder with both programs."""

    name: str
    folder: Path


class Program:
    """A running program that prints JSON. It is killed when its time is up, so no wait hangs."""

    def __init__(self, command: list[str], errors: Path) -> None:
        self.command, self.errors = command, errors
        self.events: list[Event] = []
        with errors.open("wb") as stderr:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                encoding="utf-8",
                env={k: v for k, v in os.environ.items() if not k.startswith("CRAPS_")},
            )
        self.timer = threading.Timer(PROGRAM_SECONDS, self.process.kill)
        self.timer.start()
        self.lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self.read).start()

    def read(self) -> None:
        """Keeps the pipe empty, since a full one would stall the match. "" marks the end."""
        assert self.process.stdout
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put("")

    def wait_for(self, name: str) -> Event:
        for line in iter(self.lines.get, ""):
            event: Event = json.loads(line)
            self.events.append(event)
            if event["event"] == name:
                return event
        raise Failure(f"no {name} event came from {self.describe()}")

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def finish(self) -> list[Event]:
        """Requires a clean exit, and returns all that was printed."""
        self.events += map(json.loads, iter(self.lines.get, ""))
        require(self.process.wait() == 0, f"a failure of {self.describe()}")
        return self.events

    def refused(self, reason: str) -> None:
        """Requires a failure that gives `reason`, and that no seat or event came before it."""
        self.events += map(json.loads, iter(self.lines.get, ""))
        said = json.dumps(self.events) + self.errors.read_text(encoding="utf-8")
        early = [event for event in self.events if "seq" in event or event["event"] == "seated"]
        clear = self.process.wait() == 1 and reason in said and not early
        require(clear, f"no refusal with {reason!r} came from {self.describe()}")

    def kill(self) -> None:
        self.timer.cancel()
        self.process.kill()
        self.process.wait()

    def describe(self) -> str:
        return (
            f"{' '.join(self.command)}\nexit code: {self.process.wait()}\n"
            f"last events: {self.events[-3:]}\n{self.errors.read_text(encoding='utf-8')}"
        )


class World(ExitStack):
    """The data folders and programs of one case, all gone when it ends."""

    def __init__(self, builds: tuple[Build, Build]) -> None:
        super().__init__()
        self.builds = builds
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.started = 0

    def start(self, build: Build, program: str, user: str, *args: str) -> Program:
        self.started += 1
        command = [str(build.folder / program), *args, "--json", "--data", str(self.folder / user)]
        running = Program(command, self.folder / f"{self.started}.stderr")
        self.callback(running.kill)
        return running

    def server(self, build: Build, address: str = ANY_PORT) -> tuple[Program, Event]:
        server = self.start(build, "craps-server", "house", "--listen", address)
        return server, server.wait_for("listening")

    def host(
        self, build: Build, *args: str, address: str = ANY_PORT, user: str = "Ana"
    ) -> tuple[Program, Event]:
        host = self.start(build, "craps", user, "host", "--name", user, "--listen", address, *args)
        return host, host.wait_for("listening")

    def join(self, build: Build, user: str, listening: Event, *args: str) -> Program:
        return self.start(build, "craps", user, "join", listening["invite"], "--name", user, *args)

    def interrupt(self, ana: Program, bo: Program, *others: Program) -> list[Event]:
        """Plays to the first roll, kills everyone, and returns the record up to there."""
        opened = ana.wait_for("opened")
        seat = next(event["seat"] for event in ana.events if event["event"] == "seated")
        shooter = ana if opened["first"] == seat else bo
        for answer in ("wager 7", "roll"):
            shooter.wait_for("prompt")
            shooter.send(answer)
        for player in (ana, bo):
            player.wait_for("rolled")
        for program in (ana, bo, *others):
            program.kill()
        return record_in(ana.events)

    def conclude(
        self, ana: Program, bo: Program, before: list[Event], server: Event | None = None
    ) -> None:
        """Requires one finished match that began as `before`, in every copy, for both builds."""
        record = record_in(ana.finish())
        require(record == record_in(bo.finish()), "the players saw different records")
        require(record[: len(before)] == before, "the interrupted match was not the one resumed")
        require(record[-1].get("reason") == "wins", f"the match ended with {record[-1]}")
        sources = [["Ana"], ["Bo"]] + ([["reader", "--server", server["invite"]]] if server else [])
        for build in self.builds:
            for user, *source in sources:
                args = [record[0]["match"], *source]
                [verdict] = self.start(build, "craps", user, "verify", *args).finish()
                require(
                    (verdict["status"], verdict["events"], verdict["fair"])
                    == ("finished", len(record), True),
                    f"the {build.name} build says of {user}'s record: {verdict}",
                )


def record_in(events: list[Event]) -> list[Event]:
    return [event for event in events if "seq" in event]


def serves_both(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    ana, bo = world.join(one, "Ana", server, "--auto"), world.join(other, "Bo", server, "--auto")
    world.conclude(ana, bo, [], server)


def hosts_the_other(world: World, one: Build, other: Build) -> None:
    ana, host = world.host(one, "--auto")
    world.conclude(ana, world.join(other, "Bo", host, "--auto"), [])


def leaves_a_store(world: World, one: Build, other: Build) -> None:
    process, server = world.server(one)
    before = world.interrupt(world.join(one, "Ana", server), world.join(one, "Bo", server), process)
    _, resumed = world.server(other, server["address"])
    require(resumed["invite"] == server["invite"], "the server's invite changed")
    ana, bo = world.join(one, "Ana", server, "--auto"), world.join(one, "Bo", server, "--auto")
    world.conclude(ana, bo, before, server)


def leaves_a_host_folder(world: World, one: Build, other: Build) -> None:
    ana, host = world.host(one)
    before = world.interrupt(ana, world.join(one, "Bo", host))
    ana, _ = world.host(other, "--auto", address=host["address"])
    world.conclude(ana, world.join(one, "Bo", host, "--auto"), before)


def leaves_seats(world: World, one: Build, other: Build) -> None:
    _, server = world.server(one)
    before = world.interrupt(world.join(one, "Ana", server), world.join(one, "Bo", server))
    ana, bo = world.join(other, "Ana", server, "--auto"), world.join(other, "Bo", server, "--auto")
    world.conclude(ana, bo, before, server)


def keeps_casino_from_the_released(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    invite, too_old = server["invite"], "needs a newer craps"

    def run(build: Build, *args: str) -> Program:
        return world.start(build, "craps", f"user{world.started}", *args)

    cy = world.join(new, "Cy", server, "--game=casino")
    seated = cy.wait_for("seated")
    _, host = world.host(new, "--game=casino", user="Eve")
    for table in (seated, host):
        run(released, "join", table["invite"], "--auto").refused(too_old)
    ana, bo = (world.join(released, user, server, "--auto") for user in ("Ana", "Bo"))
    world.conclude(ana, bo, [], server)

    world.join(new, "Di", server, "--game=casino")
    match = cy.wait_for("match_started")["match"]
    run(released, "watch", seated["invite"]).refused(too_old)
    run(released, "verify", match, "--server", invite).refused(too_old)
    for command in (["tables", invite], ["matches", "--server", invite]):
        for build in (new, released):
            rows = run(build, *command).finish()
            listed = any("Cy" in row["players"] for row in rows)
            require(listed == (build == new), f"the {build.name} build lists {rows}")


def serves_the_released_on_a_busy_night(world: World, new: Build, released: Build) -> None:
    _, server = world.server(new)
    invite = server["invite"]

    def enter(user: str) -> Program:
        person = world.start(new, "craps", user, "lobby", invite, "--name", user)
        person.wait_for("lobby")
        person.send("say good evening")
        return person

    def admin(*args: str) -> None:
        world.start(new, "craps-server", "house", "admin", *args).finish()

    world.start(new, "craps", "owner", "claim", invite, "--name", "Ana").finish()
    enter("Pest")
    admin("ban", "Pest")
    world.join(released, "Pest", server, "--auto").refused("banned")
    crowd = [enter(f"Guest{number}") for number in range(LOBBY_PEOPLE)]
    crowd[0].send("challenge Guest1 --game casino")
    crowd[1].wait_for("challenged")
    crowd[1].send("accept")
    crowd[1].wait_for("match_started")

    ana = world.join(released, "Ana", server, "--auto")
    seated = ana.wait_for("seated")
    require(seated["name"] == "Ana 2", f"a claimed name was given out: {seated}")
    require("claimed" in ana.wait_for("chat")["text"], "no reason came with the numbered name")
    world.start(new, "craps", "Cy", "watch", seated["invite"]).wait_for("presence")
    admin("say", "last round")
    require("last round" in ana.wait_for("chat")["text"], "the host was not heard")
    rows = world.start(released, "craps", "reader", "tables", invite).finish()
    require([row["players"] for row in rows] == [["Ana 2"]], f"the tables are {rows}")

    bo = world.join(released, "Bo", server, "--auto")
    for person in crowd[2:]:
        person.send("say good luck")
        person.send("quit")
    enter("Latecomer")
    world.conclude(ana, bo, [], server)
    rows = world.start(released, "craps", "reader", "matches", "--server", invite).finish()
    require([row["players"] for row in rows] == [["Ana 2", "Bo"]], f"the matches are {rows}")


def has_no_casino(world: World, released: Build, new: Build) -> None:
    _, server = world.server(released)
    _, host = world.host(released)
    for listening, args in ((server, []), (server, ["--rolls=5"]), (host, [])):
        world.join(new, "Bo", listening, "--game=casino", *args).refused("needs a newer server")
    ana, bo = (world.join(new, user, server, "--game=classic", "--auto") for user in ("Cy", "Bo"))
    require(record_in(ana.finish()) == record_in(bo.finish()), "the players saw different records")


Case = Callable[[World, Build, Build], None]

# Each direction has its own list, since a release need not read all that a later one stores.
RELEASED_FIRST: list[Case] = [
    serves_both,
    hosts_the_other,
    leaves_seats,
    leaves_a_store,
    leaves_a_host_folder,
    has_no_casino,
]
NEW_FIRST: list[Case] = [
    serves_both,
    hosts_the_other,
    leaves_seats,
    keeps_casino_from_the_released,
    serves_the_released_on_a_busy_night,
]


def output_of(*command: str) -> bytes:
    return subprocess.check_output(command, cwd=ROOT, timeout=BUILD_SECONDS)


def compile_programs(source: Path, target: Path) -> Path:
    # --examples turns on the features that `cargo test` uses, so its dependencies serve here too.
    programs = ["--workspace", "--bin", "craps", "--bin", "craps-server", "--examples"]
    command = ["cargo", "build", "--locked", *programs, "--target-dir", str(target)]
    subprocess.run(command, cwd=source, check=True, timeout=BUILD_SECONDS)
    return target / "debug"


def compile_release(commit: str, target: Path) -> Path:
    """Builds in a target folder of its own: Cargo gives both builds' crates the same file names."""
    home = target / "released" / output_of("git", "rev-parse", commit).decode().strip()
    if not home.exists():
        draft = home.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        with tarfile.open(fileobj=io.BytesIO(output_of("git", "archive", commit))) as archive:
            archive.extractall(draft / "source", filter="data")
        # Copies, since a write through a link would reach the original. Our own crates stay out.
        ours = shutil.ignore_patterns("craps*", "libcraps*", "e2e-*", "simulation-*", "protocol-*")
        for part in ("deps", "build", ".fingerprint"):
            shutil.copytree(target / "debug" / part, draft / "target/debug" / part, ignore=ours)
        draft.rename(home)
    return compile_programs(home / "source", home / "target")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASED_COMMIT, help="the release to build")
    parser.add_argument("--released", type=Path, metavar="DIR", help="its programs, if built")
    parser.add_argument("--new", type=Path, metavar="DIR", help="today's programs, if built")
    args = parser.parse_args()
    # An exit unwinds, and so stops the programs that are running.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    metadata = json.loads(output_of("cargo", "metadata", "--no-deps", "--format-version=1"))
    target = Path(metadata["target_directory"])
    new = Build("new", (args.new or compile_programs(ROOT, target)).resolve())
    released = Build("released", (args.released or compile_release(args.commit, target)).resolve())

    failures = 0
    for cases, one, other in ((RELEASED_FIRST, released, new), (NEW_FIRST, new, released)):
        for case in cases:
            title = f"{one.name} {case.__name__.replace('_', ' ')}"
            try:
                with World((one, other)) as world:
                    case(world, one, other)
                print(f"ok      {title}", flush=True)
            except (Failure, OSError) as why:
                failures += 1
                print(f"FAILED  {title}: {why}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
