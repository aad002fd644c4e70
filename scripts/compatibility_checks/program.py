"""Runs one program, and checks what it prints."""

import json
import os
import queue
import signal
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

PROGRAM_SECONDS = 60

Event = dict[str, Any]


class Failure(Exception):
    """The two builds did not work together."""


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def expect(what: str, found: object, wanted: object) -> None:
    require(found == wanted, f"{what}: found {found!r}, wanted {wanted!r}")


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

    def wait_for(self, kind: str, holds: Callable[[Event], bool] = lambda _: True) -> Event:
        for line in iter(self.lines.get, ""):
            event: Event = json.loads(line)
            self.events.append(event)
            if event["event"] == kind and holds(event):
                return event
        raise Failure(f"no fitting {kind} event came from {self.describe()}")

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

    def record(self) -> list[Event]:
        """The events of matches among those read so far."""
        return [event for event in self.events if "seq" in event]

    def freeze(self) -> None:
        """Returns once the program has stopped running. Its connections stay open."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def kill(self) -> None:
        self.timer.cancel()
        self.process.kill()
        self.process.wait()

    def describe(self) -> str:
        return (
            f"{' '.join(self.command)}\nexit code: {self.process.wait()}\n"
            f"last events: {self.events[-3:]}\n{self.errors.read_text(encoding='utf-8')}"
        )
