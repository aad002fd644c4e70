"""The folders and programs of one case."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from .builds import Build
from .program import Event, Program, expect, require

ANY_PORT = "127.0.0.1:0"


class World(ExitStack):
    """Each user has a data folder, which both builds use. All is gone when the case ends."""

    def __init__(self, builds: tuple[Build, Build]) -> None:
        super().__init__()
        self.builds = builds
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.started = 0

    def run(self, *command: str) -> Program:
        self.started += 1
        running = Program(list(command), self.folder / f"{self.started}.stderr")
        self.callback(running.kill)
        return running

    def start(self, build: Build, program: str, user: str, *args: str) -> Program:
        data = str(self.folder / user)
        return self.run(str(build.folder / program), *args, "--json", "--data", data)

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

    def enter(self, build: Build, user: str, server: Event, name: str | None = None) -> Program:
        """Returns once the user is in the lobby, with the `lobby` event as the last one read."""
        person = self.start(build, "craps", user, "lobby", server["invite"], "--name", name or user)
        person.wait_for("lobby")
        return person

    def conclude(
        self, ana: Program, bo: Program, before: list[Event], server: Event | None = None
    ) -> list[Event]:
        """Requires one finished match that began as `before`, in every copy, for both builds."""
        record = played_out(ana, bo, before)
        sources = [["Ana"], ["Bo"]] + ([["reader", "--server", server["invite"]]] if server else [])
        for build in self.builds:
            for user, *source in sources:
                args = [record[0]["match"], *source]
                [verdict] = self.start(build, "craps", user, "verify", *args).finish()
                expect(
                    f"the {build.name} build's verdict on {user}'s record",
                    (verdict["status"], verdict["events"], verdict["fair"]),
                    ("finished", len(record), True),
                )
        return record


def played_out(ana: Program, bo: Program, before: list[Event]) -> list[Event]:
    """Requires that both saw one match, which began as `before`, to its end. Returns its record."""
    for player in (ana, bo):
        player.finish()
    record = ana.record()
    require(record == bo.record(), "the players saw different records")
    require(record[: len(before)] == before, "the interrupted match was not the one resumed")
    require(bool(record), "no match was played")
    ending = "rolls" if record[0]["rules"].get("game") == "casino" else "wins"
    expect("the reason for the match's end", record[-1].get("reason"), ending)
    return record
