"""Measure the real window, and print each figure beside its baseline. See docs/developers/performance.md.

xvfb-run -s "-screen 0 2800x1700x24" uv run python -m tests.benchmarks.window [PART ...]
"""

import argparse
import gc
import os
import platform
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from statistics import mean, median, quantiles

from vtt.ui.app import application  # isort: skip

import PySide6

from tests.benchmarks import campaigns, gestures
from tests.benchmarks.gestures import Table
from tests.benchmarks.starting import resident
from vtt.model.record import read_fields_directly

SIZES = {
    "usual": {"spans": 50, "tokens": 100, "steps": 10_000},
    "large": {"spans": 500, "tokens": 1000, "steps": 100_000, "backdrop": True},
    "long": {"spans": 50, "tokens": 100, "steps": 100_000, "scenes": 50},
}
STARTS, ROUNDS = 11, 3
QUICK = ("start", "frames", "clicks")


def row(what, figure, baseline, target=None, unit="ms"):
    scale = {"ms": 1000, "MB": 2**-20}[unit]
    ratio = figure / baseline
    aim = "" if target is None else f"{target:g}×"
    met = "" if target is None else "yes" if ratio <= target else "**no**"
    digits = 0 if figure * scale >= 100 else 1
    figures = " | ".join(f"{value * scale:.{digits}f} {unit}" for value in (figure, baseline))
    print(f"| {what} | {figures} | {ratio:.2f}× | {aim} | {met} |", flush=True)


def p95(times):
    return quantiles(list(times), n=20)[-1]


def column_medians(rows):
    return [median(column) for column in zip(*rows, strict=True)]


def beside_the_floor(table, gesture, summary, key=float):
    """The figure and the floor of the middle one of some rounds.

    A shared machine's speed drifts within seconds, so each round has the mean of a floor just before it and just after.
    """

    def floor():
        # What the window still had to do would count as the floor's.
        table.rest()
        figure = median(gestures.floor())
        table.rest()
        return figure

    floors, figures = [floor()], []
    for _ in range(ROUNDS):
        figures.append(summary(gesture()))
        floors.append(floor())
    rounds = zip(figures, map(mean, pairwise(floors)), strict=True)
    return sorted(rounds, key=lambda each: key(each[0]) / each[1])[ROUNDS // 2]


class Benchmark:
    def __init__(self, folder, actions):
        self.folder, self.actions = folder, actions
        self.file = cache(self._file)

    def _file(self, size):
        path = self.folder / f"{size}.skysea"
        return path if path.exists() else campaigns.write(path, **SIZES[size])

    def _tables(self, *sizes):
        for size in sizes:
            table = Table(self.file(size))
            yield size, table
            table.close()

    def _launch(self, *words):
        """Seconds from launch to the painted map, bytes of memory, seconds by its own clock, and seconds to the end."""
        command = [sys.executable, str(Path(__file__).with_name("starting.py")), *map(str, words)]
        # An installed program has its bytecode at hand, whatever this shell says.
        settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        settings["PYTHONPYCACHEPREFIX"] = str(self.folder / "bytecode")
        settings["SKYSEA_HOME"] = str(self.folder / f"home-{words[0]}")
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=settings) as process:
            process.stdout.readline()
            painted = time.perf_counter() - began
            memory, own = process.stdout.readline().split()
            return painted, int(memory), float(own), time.perf_counter() - began

    def _in_turn(self, first, second):
        """Medians of launching each of two in turn, after one launch of each that fills the caches."""
        runs = [(self._launch(*first), self._launch(*second)) for _ in range(STARTS + 1)][1:]
        return ([median(figures) for figures in zip(*one, strict=True)] for one in zip(*runs, strict=True))

    def start(self):
        ours, bare = self._in_turn(["vtt"], ["bare"])
        row("Start to the painted sample, against a bare window", ours[0], bare[0], 4)
        row("Start to the whole window, taking input", ours[3], bare[0])
        row("Memory then", ours[1], bare[1], 3, "MB")

    def frames(self):
        for size, table in self._tables("usual", "large"):
            measured = partial(beside_the_floor, table)
            row(f"Pan, {size}", *measured(table.pan, p95), 2)
            row(f"Zoom, {size}", *measured(table.zoom, p95), 2)
            row(f"Token drag, {size}", *measured(table.drag, p95), 2)
            row(f"Tilt, {size}", *measured(table.tilt, p95), 4 if size == "usual" else None)
            if size == "usual":
                row("Fall animation, usual", *measured(table.fall, p95), 4)
            row(f"Longest wait for input after a zoom, {size}", *measured(table.sharpening, median), 12)

    def clicks(self):
        medians = {}
        for size, table in self._tables("usual", "large"):
            medians[size], floor = beside_the_floor(table, table.clicks, column_medians, key=itemgetter(0))
            for n, what in enumerate(("Click to result and odds", "Undo and odds", "Click to result alone")):
                row(f"{what}, {size}", medians[size][n], floor, 16 if size == "usual" and n < 2 else None)
        for n, what in enumerate(("Click to result and odds", "Undo and odds")):
            row(f"{what}, large against usual", medians["large"][n], medians["usual"][n], 1.5)

    def opening(self):
        long, usual = self._in_turn(["open", self.file("long")], ["open", self.file("usual")])
        row("Opening with ten times the history and scenes, against usual", long[2], usual[2], 1.5)

    def realm(self):
        grown, sample = self._in_turn(*(["open", path] for path in campaigns.grown_and_sample(self.folder)))
        row("Opening with 60 islands, 2,000 people and 100 evenings, against the sample", grown[2], sample[2], 1.5)

    def wear(self):
        """In a process of its own: memory that earlier parts had freed would hide any growth."""
        self.file("usual")
        command = [sys.executable, "-m", __spec__.name, "--worn", "--keep", str(self.folder)]
        subprocess.run([*command, "--actions", str(self.actions)], check=True)

    def worn(self):
        for _, table in self._tables("usual"):
            table.play_on(50)
            gc.collect()
            before = resident()
            table.play_on(self.actions)
            gc.collect()
            row(f"Memory after {self.actions:,} further actions, against before", resident(), before, 1.2, "MB")
            paints = table.idle_paints()
            print(f"| Paints of an idle window in 2 s | {paints} | | | 0 | {'**no**' if paints else 'yes'} |")


def main():
    parts = (*QUICK, "opening", "realm", "wear")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default the first three"
    )
    parser.add_argument("--actions", type=int, default=5000, help="how many further actions `wear` plays")
    parser.add_argument("--cpu", action="store_true", help="time frames and clicks in CPU time, on a busy machine")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the campaigns here, and use them again")
    parser.add_argument("--worn", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()!r}")
    read_fields_directly()
    if args.cpu:
        gestures.clock = time.process_time
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["SKYSEA_HOME"] = str(Path(scratch) / "home")
        app, benchmark = application(), Benchmark(folder, args.actions)
        if args.worn:
            benchmark.worn()
            return
        versions = f"Python {platform.python_version()}, Qt {PySide6.__version__} ({app.platformName()})"
        print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, {versions}.\n")
        print("| What | Measured | Baseline | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|", flush=True)
        for part in args.parts or QUICK:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
