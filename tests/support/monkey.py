"""A seeded monkey that uses the real window by mouse and keyboard, and notes whatever goes wrong.

python -m tests.support.monkey RULESET [--seed N] [--gestures N]
"""

import argparse
import faulthandler
import gc
import json
import os
import re
import sys
import tempfile
import traceback
import warnings
from collections import Counter, deque
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QObject, QThread, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QColor, QDesktopServices, QImage
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu

from tests.support.gestures import Hands
from tests.support.window import close_all, open_window, settle
from vtt.document.new_campaign import make_campaign
from vtt.storage import error_log
from vtt.ui import theme
from vtt.ui.app import application
from vtt.ui.files.start import starting_document
from vtt.ui.shell.window import MainWindow

_SWEEP = 250
"""Gestures between looks for leaks."""


class Monkey:
    def __init__(self, ruleset, seed, folder):
        self.random, self.folder = Random(seed), Path(folder)
        self.hands = Hands(self.random)
        self.faults = set()
        self.done = 0
        self.recent = deque(maxlen=6)
        self._busy, self._document = [], None
        self._path = self.folder / "game.skysea"
        make_campaign(self._path, ruleset, sample=True)
        (self.folder / "junk.txt").write_text("Dear diary")
        (self.folder / "foes.csv").write_text("Name,Agility,Strength,Will,Intellect\nCrab,1,2,0,0\n")
        picture = QImage(300, 200, QImage.Format.Format_RGB32)
        picture.fill(QColor("olive"))
        picture.save(str(self.folder / "picture.png"))

    def run(self, gestures):
        """Make so many gestures, close the window, and return the faults. Each is printed with what led to it."""
        before = set(QApplication.allWidgets())
        with self._watching(), self._fenced_in():
            self._open()
            while self.done < gestures:
                self._until, self._loop = min(gestures, self.done + _SWEEP), QEventLoop()
                QTimer.singleShot(0, self._tick)
                self._loop.exec()
                self._look_for_leaks()
            close_all()
            # Without a screen, PySide crashes on the way out if the clipboard still holds its data.
            QApplication.clipboard().clear()
            gc.collect()
            settle()
            for widget in set(QApplication.topLevelWidgets()) - before:
                if not widget.inherits("QTipLabel"):
                    self._note(f"A {type(widget).__name__} {widget.accessibleName()!r} outlived the window")
        return self.faults

    def _open(self):
        open_window(starting_document(self._path), (1366, 768), hints=self.random.random() < 0.5)
        theme.settings().setValue("look/animations", str(self.random.random() < 0.5))
        application()

    def _tick(self):
        """A gesture may open a modal dialog and not return, so each arranges for the next before it starts."""
        level = QThread.currentThread().loopLevel()
        if self.done >= self._until and not self._busy and not self.hands.dismiss():
            self._loop.quit()
            return
        QTimer.singleShot(0, self._tick)
        if level in self._busy:
            return
        self._busy.append(level)
        try:
            if self.done >= self._until:
                self.hands.dismiss()
            elif MainWindow.shown:
                self._gesture(MainWindow.shown[-1])
            else:
                self._open()
        finally:
            self._busy.pop()

    def _gesture(self, window):
        if window.document is not self._document:
            self._document = window.document
            self._document.random.seed(self.random.random())
        if gesture := self.hands.choose(window):
            self.done += 1
            self.recent.append(gesture[0])
            gesture[1]()

    def _look_for_leaks(self):
        """What is made for one use, and never deleted, piles up under its parent."""
        settle()
        for window in MainWindow.shown:
            piles = Counter()
            for child in window.findChildren(QObject):
                spent = isinstance(child, QDialog | QMenu) and not child.isVisible()
                title = child.title() if isinstance(child, QMenu) else ""
                name = f"{child.metaObject().className()} {title!r}"
                piles[child.parent(), name] += 50 if spent else 1
            for (parent, name), weight in piles.items():
                if weight > 200:
                    self._note(f"{name} piles up under {type(parent).__name__}")

    def _note(self, fault, details=""):
        if fault not in self.faults:
            self.faults.add(fault)
            print(f"=== {fault}, at gesture {self.done}, after:", *self.recent, details, sep="\n", flush=True)

    def _caught(self, error):
        place = traceback.extract_tb(error.__traceback__)[-1:]
        where = f"{Path(place[0].filename).name}:{place[0].lineno}" if place else "Qt"
        self._note(f"{type(error).__name__} at {where}", "".join(traceback.format_exception(error, limit=-7)))
        return "Something went wrong."

    def _warned(self, kind, context, message):
        # The platform of the tests has no screen, and says what it can't do.
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and "This plugin does not support" not in message:
            self._note(
                f"Qt warns: {re.sub('[0-9]+', 'N', message)[:70]}",
                f"{message}\n{''.join(traceback.format_stack(limit=6)[:-1])}",
            )

    @contextmanager
    def _watching(self):
        earlier = qInstallMessageHandler(self._warned)
        try:
            with (
                patch.object(sys, "excepthook", lambda kind, error, trace: self._caught(error)),
                patch.object(sys, "unraisablehook", lambda args: self._caught(args.exc_value)),
                patch.object(error_log, "report", self._caught),
                patch.object(warnings, "showwarning", lambda text, *where: self._note(f"Warning: {text}"[:70], where)),
            ):
                yield
        finally:
            qInstallMessageHandler(earlier)

    def _fenced_in(self):
        """It picks files only in its own folder, and reaches no printer and no other program."""

        def source(parent, title, folder, kinds):
            files = sorted(path for path in self.folder.iterdir() if path.is_file() and path.name[0] != ".")
            fitting = [path for path in files if f"*{path.suffix}" in kinds]
            return str(self.random.choice([*files, *fitting * 5, ""])), ""

        def target(parent, title, suggested, kinds):
            return ("" if self.random.random() < 0.2 else str(self.folder / Path(suggested).name)), ""

        fences = ExitStack()
        fences.enter_context(patch.object(QFileDialog, "getOpenFileName", source))
        fences.enter_context(patch.object(QFileDialog, "getSaveFileName", target))
        fences.enter_context(patch.object(QFileDialog, "getExistingDirectory", lambda *_: str(self.folder)))
        fences.enter_context(patch.object(QDesktopServices, "openUrl", lambda url: True))
        fences.enter_context(patch("vtt.ui.printing.dialog.choose_printer", lambda *_: None))
        return fences


def _plug_in_screens(folder):
    """A laptop and a TV, neither of them real."""
    screens = [
        {"name": name, "x": x, "y": 0, "width": width, "height": height, "logicalDpi": 96, "logicalBaseDpi": 96}
        for name, x, width, height in (("Laptop", 0, 1600, 900), ("TV", 1600, 1280, 720))
    ]
    Path(folder, ".screens.json").write_text(json.dumps({"screens": screens}))
    # Qt splits this setting at colons, so it can't hold a whole Windows path.
    os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=.screens.json"
    with chdir(folder):
        application()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ruleset")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--gestures", type=int, default=20_000)
    args = parser.parse_args()
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKYSEA_HOME"] = str(Path(folder, "home"))
        _plug_in_screens(folder)
        monkey = Monkey(args.ruleset, args.seed, folder)
        try:
            monkey.run(args.gestures)
        finally:
            print(f"{args.ruleset}, seed {args.seed}: {monkey.done:,} gestures, {len(monkey.faults)} faults")
    return bool(monkey.faults)


if __name__ == "__main__":
    sys.exit(main())
