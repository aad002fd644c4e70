#!/usr/bin/env python3
"""Plays a casino match in tmux, and records the host's real screen as an animated SVG."""

import argparse
import html
import itertools
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
# A cell's size and the margin around the screen, in pixels.
WIDTH, HEIGHT, MARGIN = 10, 20, 14
PICTURE_WIDTH, PICTURE_HEIGHT = COLUMNS * WIDTH + 2 * MARGIN, ROWS * HEIGHT + 2 * MARGIN
# A point of 6, then a 9 that Ana's come bet moves to, then the point as a double.
DICE = "4 2, 5 4, 3 3"
INK, PAPER = "#dcdfe4", "#1b1e24"
BASIC_COLOURS = [PAPER, "#e5484d", "#6fcf7c", "#e5c07b", "#61afef", "#d48ae8", "#56c7d6", INK]

# Fonts leave gaps between blocks and lines, so these are drawn as rectangles: x, y, width, height.
Rectangle = tuple[int, int, int, int]
LEFT, RIGHT, UP, DOWN = (0, 9, 5, 1), (4, 9, 6, 1), (4, 0, 1, 10), (4, 9, 1, 11)
ACROSS, UPRIGHT = (0, 9, 10, 1), (4, 0, 1, 20)
BLOCKS: dict[str, list[Rectangle]] = {
    "█": [(0, 0, 10, 20)], "▀": [(0, 0, 10, 10)], "▄": [(0, 10, 10, 10)],
    "▌": [(0, 0, 5, 20)], "▐": [(5, 0, 5, 20)], "▘": [(0, 0, 5, 10)], "▝": [(5, 0, 5, 10)],
    "▖": [(0, 10, 5, 10)], "▗": [(5, 10, 5, 10)],
}  # fmt: skip
LINES: dict[str, list[Rectangle]] = {
    "─": [ACROSS], "│": [UPRIGHT], "┼": [UPRIGHT, ACROSS],
    "┌": [DOWN, RIGHT], "┐": [LEFT, DOWN], "└": [UP, RIGHT], "┘": [LEFT, UP],
    "╭": [DOWN, RIGHT], "╮": [LEFT, DOWN], "╰": [UP, RIGHT], "╯": [LEFT, UP],
    "├": [UPRIGHT, RIGHT], "┤": [LEFT, UPRIGHT], "┬": [DOWN, ACROSS], "┴": [UP, ACROSS],
    "━": [(0, 8, 10, 3)], "┃": [(3, 0, 3, 20)],
    "┏": [(3, 8, 3, 12), (3, 8, 7, 3)], "┓": [(0, 8, 6, 3), (3, 8, 3, 12)],
    "┗": [(3, 0, 3, 11), (3, 8, 7, 3)], "┛": [(0, 8, 6, 3), (3, 0, 3, 11)],
}  # fmt: skip
SHAPES = BLOCKS | LINES


@dataclass(frozen=True)
class Pen:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    dim: bool = False
    reverse: bool = False


Row = tuple[tuple[str, Pen], ...]


@dataclass(frozen=True)
class Frame:
    seconds: float
    rows: list[Row]


def colour(index: int) -> str:
    """One of a terminal's 256 colours."""
    if index < 16:
        return "#ffffff" if index == 15 else BASIC_COLOURS[index % 8]
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return "#" + "".join(f"{55 + 40 * level if level else 0:02x}" for level in levels)


def restyle(pen: Pen, escape: str) -> Pen:
    """Applies the codes of one SGR escape."""
    codes = iter(int(code or 0) for code in escape.split(";"))
    for code in codes:
        if code in (38, 48):
            next(codes)
            chosen = colour(next(codes))
            pen = replace(pen, ink=chosen) if code == 38 else replace(pen, paper=chosen)
        elif 30 <= code <= 39:
            pen = replace(pen, ink=INK if code == 39 else colour(code - 30))
        elif 40 <= code <= 49:
            pen = replace(pen, paper=PAPER if code == 49 else colour(code - 40))
        elif code == 0:
            pen = Pen()
        else:
            bold, dim = pen.bold or code == 1, pen.dim or code == 2
            pen = replace(pen, bold=bold, dim=dim, reverse=pen.reverse or code == 7)
    return pen


def parse(capture: str) -> list[Row]:
    """The cells of a screen that tmux has captured. No character in it may be two cells wide."""
    pen, rows = Pen(), []
    for line in capture.splitlines():
        cells = []
        for escape, char in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not char:
                pen = restyle(pen, escape)
            elif pen.reverse:
                cells.append((char, replace(pen, ink=pen.paper, paper=pen.ink, reverse=False)))
            else:
                cells.append((char, pen))
        rows.append(tuple(cells))
    return rows


def outline(rectangles: list[Rectangle]) -> str:
    """The data of a path that fills these rectangles, with neighbours joined into one."""
    joined: list[Rectangle] = []
    for x, y, width, height in sorted(rectangles, key=lambda r: (r[1], r[3], r[0])):
        left = x
        if joined and joined[-1][1::2] == (y, height) and x <= joined[-1][0] + joined[-1][2]:
            left = joined.pop()[0]
        joined.append((left, y, x + width - left, height))
    return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in joined)


class Painter:
    """Draws rows. Each style becomes a CSS class, which keeps the file small."""

    def __init__(self) -> None:
        self.classes: dict[str, str] = {}

    def style(self, fill: str, bold: bool = False, dim: bool = False, crisp: bool = False) -> str:
        rule = f"fill:{fill}" + ";font-weight:bold" * bold + ";opacity:.6" * dim
        # In a scaled picture, blocks without this would show seams, and lines with it may vanish.
        rule += ";shape-rendering:crispEdges" * crisp
        name = self.classes.setdefault(rule, f"c{len(self.classes)}")
        return f'class="{name}"'

    def row(self, row: Row) -> str:
        papers: dict[str, list[Rectangle]] = defaultdict(list)
        inks: dict[str, list[Rectangle]] = defaultdict(list)
        letters: dict[str, list[str]] = defaultdict(lambda: [" "] * COLUMNS)
        for column, (char, pen) in enumerate(row):
            left = column * WIDTH
            if pen.paper != PAPER:
                papers[self.style(pen.paper, crisp=True)].append((left, 0, WIDTH, HEIGHT))
            if char in SHAPES:
                shapes = [(left + x, y, width, height) for x, y, width, height in SHAPES[char]]
                inks[self.style(pen.ink, dim=pen.dim, crisp=char in BLOCKS)] += shapes
            elif char != " ":
                letters[self.style(pen.ink, pen.bold, pen.dim)][column] = char
        layers = [*papers.items(), *inks.items()]
        parts = [f'<path {style} d="{outline(shapes)}"/>' for style, shapes in layers]
        for style, line in letters.items():
            # A stated length keeps the text on its cells in whichever font the reader has.
            for words in re.finditer(r"\S+( \S+)*", "".join(line)):
                place = f'x="{words.start() * WIDTH}" y="15" textLength="{len(words[0]) * WIDTH}"'
                parts.append(f"<text {style} {place}>{html.escape(words[0], quote=False)}</text>")
        return "".join(parts)


def svg(frames: list[Frame], still: Frame, seconds: float) -> str:
    """Draws every look of a row once, side by side, and slides the right one into view.

    The first look is that of `still`, which is what shows wherever nothing may move.
    """
    painter, strips, animations = Painter(), [], []
    for y in range(ROWS):
        looks = dict.fromkeys(frame.rows[y] for frame in [still, *frames])
        offsets = {look: index * PICTURE_WIDTH for index, look in enumerate(looks)}
        steps = []
        for look, same in itertools.groupby(frames, key=lambda frame: frame.rows[y]):
            percent = 100 * next(same).seconds / seconds
            steps.append(f"{percent:.2f}%{{transform:translate({-offsets[look]}px)}}")
        animations.append(f"@keyframes r{y}{{{''.join(steps)}}}#r{y}{{animation-name:r{y}}}")
        strips.append(f'<g class="row" id="r{y}">')
        for look, x in offsets.items():
            place = f"translate({x + MARGIN} {y * HEIGHT + MARGIN})"
            strips.append(f'<g transform="{place}">{painter.row(look)}</g>')
        strips.append("</g>")
    size = f'width="{PICTURE_WIDTH}" height="{PICTURE_HEIGHT}"'
    view = f'viewBox="0 0 {PICTURE_WIDTH} {PICTURE_HEIGHT}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>',
        "<style>",
        'text{font-family:"DejaVu Sans Mono",Menlo,Consolas,monospace;font-size:16.6px}',
        *(f".{name}{{{rule}}}" for rule, name in painter.classes.items()),
        f".row{{animation:{seconds:.2f}s step-end infinite}}",
        *animations,
        "@media (prefers-reduced-motion:reduce){.row{animation:none!important}}",
        "</style>",
        f'<rect {size} rx="8" fill="{PAPER}"/>',
        # An inner picture clips the other looks, also in a window that is wider than the outer one.
        f"<svg {size}>",
        *strips,
        "</svg></svg>\n",
    ]
    return "\n".join(lines)


class Terminals:
    """A tmux server of our own, with a terminal for each person."""

    def __init__(self, craps: Path, folder: str) -> None:
        self.craps, self.folder = craps, folder

    def tmux(self, *args: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self.folder}/tmux", *args]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, name: str, *args: str) -> None:
        program = ["env", "NO_COLOR=", "LC_ALL=C.UTF-8", str(self.craps), *args]
        flags = ["--name", name, "--data", f"{self.folder}/{name}"]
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


class Recorder:
    """Keeps each change of one person's screen, with its time."""

    def __init__(self, terminals: Terminals, name: str) -> None:
        self.terminals, self.name = terminals, name
        self.frames = [Frame(0, self.capture())]
        self.started = time.monotonic()

    def capture(self) -> list[Row]:
        return parse(self.terminals.screen(self.name, "-e", "-N"))

    def seconds(self) -> float:
        return time.monotonic() - self.started

    def record(self, seconds: float) -> None:
        until = self.seconds() + seconds
        while self.seconds() < until:
            time.sleep(0.04)
            if (rows := self.capture()) != self.frames[-1].rows:
                self.frames.append(Frame(self.seconds(), rows))


def play(terminals: Terminals) -> str:
    """Ana hosts, and types her bets on the screen. Bo bets in line mode, which is not shown."""
    terminals.start("Ana", "host", "--listen", "127.0.0.1:0", "--game", "casino", "--dice", DICE)
    terminals.start("Bo", "join", terminals.wait("Ana", r"craps://\S+"), "--plain")
    terminals.wait("Bo", "your bets")
    terminals.wait("Ana", "Your bets")
    recorder = Recorder(terminals, "Ana")

    def ana(*keys: str) -> None:
        for key in keys:
            terminals.press("Ana", key)
            recorder.record(0.5)

    def bo(line: str) -> None:
        terminals.press("Bo", line, "Enter")
        recorder.record(0.5)

    def roll(result: str) -> None:
        terminals.press("Ana", "Space")
        recorder.record(3)
        terminals.wait("Ana", re.escape(result))

    recorder.record(0.6)
    ana("p", "p")
    bo('bets {"dont-pass":20}')
    roll("4 + 2 = 6")
    ana("o", "c")
    bo('bets {"dont-pass":20,"dont-pass-odds":30,"place-9":25,"field":10}')
    roll("5 + 4 = 9")
    ana("o", "Left")
    bo("say come on, seven")
    bo('bets {"dont-pass":20,"dont-pass-odds":30,"place-9":25,"hard-6":5}')
    still = recorder.frames[-1]
    roll("3 + 3 = 6")
    recorder.record(1)
    return svg(recorder.frames, still, recorder.seconds())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    craps, picture = ROOT / "target/release/craps", ROOT / "docs/screen.svg"
    parser.add_argument("--craps", type=Path, default=craps, help="default: target/release/craps")
    parser.add_argument("--output", type=Path, default=picture, help="default: docs/screen.svg")
    args = parser.parse_args()
    if not args.craps.is_file():
        parser.error(
            f"{args.craps} is missing. Run cargo build --release -p craps, or give --craps."
        )
    with tempfile.TemporaryDirectory() as folder:
        terminals = Terminals(args.craps.resolve(), folder)
        try:
            args.output.write_text(play(terminals), encoding="utf-8")
        finally:
            terminals.tmux("kill-server")


if __name__ == "__main__":
    main()
