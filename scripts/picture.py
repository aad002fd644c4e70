#!/usr/bin/env python3
"""Plays a hosted match in tmux and draws the real screen as docs/screen.svg.

Usage: scripts/picture.py [PATH_TO_CRAPS]   (default: target/release/craps)
"""

import html
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT, MARGIN = 10, 20, 14
INK, PAPER = "#dcdfe4", "#1b1e24"
COLOURS = {1: "#e5484d", 2: "#6fcf7c", 5: "#d48ae8", 6: "#56c7d6", 7: "#dcdfe4", 15: "#ffffff"}
# Drawn as shapes (x, y, width, height in cells), since fonts leave gaps between blocks.
BLOCKS = {
    "█": (0, 0, 1, 1), "░": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 0.5, 1), "▘": (0, 0, 0.5, 0.5), "▝": (0.5, 0, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5), "▗": (0.5, 0.5, 0.5, 0.5),
}  # fmt: skip


@dataclass(frozen=True)
class Pen:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    dim: bool = False
    reverse: bool = False


def restyle(pen: Pen, escape: str) -> Pen:
    """Applies the codes of one SGR escape."""
    codes = iter(int(code or 0) for code in escape.split(";"))
    for code in codes:
        if code in (38, 48):
            next(codes)
            colour = COLOURS.get(next(codes), INK)
            pen = replace(pen, ink=colour) if code == 38 else replace(pen, paper=colour)
        elif 30 <= code <= 39:
            pen = replace(pen, ink=COLOURS.get(code - 30, INK))
        elif 40 <= code <= 49:
            pen = replace(pen, paper=COLOURS.get(code - 40, PAPER))
        elif code == 0:
            pen = Pen()
        else:
            bold, dim = pen.bold or code == 1, pen.dim or code == 2
            pen = replace(pen, bold=bold, dim=dim, reverse=pen.reverse or code == 7)
    return pen


def rectangle(x: float, y: float, width: float, height: float, paint: str) -> str:
    place = f'x="{x * WIDTH:g}" y="{y * HEIGHT:g}"'
    return f'<rect {place} width="{width * WIDTH:g}" height="{height * HEIGHT:g}" {paint}/>'


def cell(x: int, y: int, char: str, pen: Pen) -> str:
    ink, paper = (pen.paper, pen.ink) if pen.reverse else (pen.ink, pen.paper)
    shapes = rectangle(x, y, 1, 1, f'fill="{paper}"') if paper != PAPER else ""
    paint = f'fill="{ink}"' + (' opacity=".5"' if pen.dim or char == "░" else "")
    if char in BLOCKS:
        left, top, width, height = BLOCKS[char]
        return shapes + rectangle(x + left, y + top, width, height, paint)
    if char == " ":
        return shapes
    paint += ' font-weight="bold"' if pen.bold else ""
    return f'{shapes}<text x="{x * WIDTH}" y="{y * HEIGHT + 15}" {paint}>{html.escape(char)}</text>'


def svg(capture: str, columns: int = COLUMNS, rows: int = ROWS) -> str:
    width, height = columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges"',
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.7">',
    ]
    pen = Pen()
    for y, row in enumerate(capture.splitlines()):
        cells: list[str] = []
        for escape, char in re.findall(r"\x1b\[([\d;]*)m|(.)", row):
            if char:
                cells.append(cell(len(cells), y, char, pen))
                cells += [""] * (unicodedata.east_asian_width(char) in "WF")
            else:
                pen = restyle(pen, escape)
        lines.append("".join(cells))
    return "\n".join([*lines, "</g></svg>\n"])


class Terminals:
    """A tmux server of our own, with a terminal for each person."""

    def __init__(self, craps: Path, folder: str) -> None:
        self.craps, self.folder = craps, folder

    def tmux(self, *args: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self.folder}/tmux", *args]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, name: str, *args: str) -> None:
        program = ["env", "NO_COLOR=", "LC_ALL=C.UTF-8", str(self.craps), *args]
        flags = ["--name", name, "--data", self.folder, "--no-animation"]
        self.tmux("new", "-d", "-s", name, "-x", str(COLUMNS), "-y", str(ROWS), *program, *flags)

    def screen(self, name: str, *flags: str) -> str:
        return self.tmux("capture-pane", "-p", "-t", name, *flags)

    def wait(self, name: str, pattern: str) -> str:
        for _ in range(200):
            if found := re.search(pattern, self.screen(name)):
                return found.group()
            time.sleep(0.05)
        sys.exit(f"{name}'s screen never showed {pattern}:\n{self.screen(name)}")

    def press(self, name: str, *keys: str) -> None:
        self.tmux("send-keys", "-t", name, *keys)
        time.sleep(0.1)


def play(terminals: Terminals) -> str:
    """Plays with fair dice until Ana has a point to make and a game has been won."""
    terminals.start("Ana", "host", "--listen", "127.0.0.1:0", "--clock", "60")
    invite = terminals.wait("Ana", r"craps://\S+")
    terminals.start("Bo", "join", invite)
    terminals.wait("Ana", "Opening roll")
    terminals.start("Cy", "watch", invite)
    for _ in range(1000):
        if re.search(r"(?s)Wins +●.*Your roll: \d+ wins", terminals.screen("Ana")):
            terminals.press("Bo", "t", "come on, seven", "Enter")
            terminals.wait("Ana", "come on")
            return terminals.screen("Ana", "-e")
        for name, wager in (("Bo", "5"), ("Ana", "10")):
            screen = terminals.screen(name)
            if "Your wager" in screen:
                terminals.press(name, wager, "Enter")
            elif "Your roll" in screen or "Play again?" in screen:
                terminals.press(name, "Space" if "Your roll" in screen else "y")
            else:
                continue
            break
    sys.exit("the match never came to a scene worth a picture")


def main() -> None:
    craps = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "target/release/craps"
    with tempfile.TemporaryDirectory() as folder:
        terminals = Terminals(craps, folder)
        try:
            (ROOT / "docs/screen.svg").write_text(svg(play(terminals)), encoding="utf-8")
        finally:
            terminals.tmux("kill-server")


if __name__ == "__main__":
    main()
