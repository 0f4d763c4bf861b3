"""Records the README's animation from the real window: `uv run --with pillow python -m tests.animation`.

The dice are seeded, and the map's clock moves one frame at a time, so a slow computer records the same play.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from PySide6.QtCore import QEasingCurve, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygon
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.screenshots import IMAGES, opened, played
from tests.support.screens import two_screens
from tests.support.window import LEFT, close_all, entry, offer
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.combat.strike_first import StrikeFirst

SIZE, FRAME_MS, SEED = (1366, 768), 80, 5
ARROW = QPolygon([QPoint(*at) for at in ((0, 0), (0, 27), (7, 21), (12, 31), (17, 29), (12, 19), (21, 19))])
EASING = QEasingCurve(QEasingCurve.Type.InOutQuad)


class Recorder:
    """Moves a pointer over the window, and keeps a picture of each frame. Points are the screen's."""

    def __init__(self, window):
        self.window, self.frames, self.pressed = window, [], False
        self.at = middle(window.map_view) + QPoint(260, 150)

    def seconds(self):
        return len(self.frames) * FRAME_MS / 1000

    def wait(self, seconds):
        for _ in range(round(seconds * 1000 / FRAME_MS)):
            QTest.qWait(FRAME_MS)
            self.frames.append(self._picture())

    def move(self, to, seconds=0.4):
        start, count = self.at, round(seconds * 1000 / FRAME_MS)
        for step in range(1, count + 1):
            self.at = start + (to - start) * EASING.valueForProgress(step / count)
            self._send(QTest.mouseMove)
            self.wait(FRAME_MS / 1000)

    def press(self):
        self.pressed = True
        self._send(QTest.mousePress, LEFT, Qt.KeyboardModifier.NoModifier)
        self.wait(0.16)

    def release(self):
        self.pressed = False
        self._send(QTest.mouseRelease, LEFT, Qt.KeyboardModifier.NoModifier)
        # The odds are worked out between frames.
        QTest.qWait(1000)

    def click(self, at, then):
        self.move(at)
        self.press()
        self.release()
        self.wait(then)

    def pick(self, at, text, then):
        """Right-click, and choose from the menu."""
        self.move(at)
        self._send(QTest.mouseClick, Qt.MouseButton.RightButton, Qt.KeyboardModifier.NoModifier)
        menu = QApplication.activePopupWidget()
        action = entry(menu, text)
        # Offscreen, a new menu takes the pointer to be in its middle, and would open a submenu there.
        QApplication.processEvents()
        menu.setActiveAction(action)
        self.move(menu.mapToGlobal(menu.actionGeometry(action).center()))
        self.click(self.at, then)

    def _send(self, event, *how):
        target = QApplication.activePopupWidget() or self.window
        event(target.windowHandle(), *how, target.mapFromGlobal(self.at))

    def _picture(self):
        image = self.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if menu := QApplication.activePopupWidget():
                painter.drawPixmap(self.window.mapFromGlobal(menu.pos()), menu.grab())
            painter.translate(self.window.mapFromGlobal(self.at))
            painter.setPen(QPen(QColor("black"), 2))
            if self.pressed:
                painter.setBrush(QColor(255, 255, 255, 130))
                painter.drawEllipse(QPointF(), 16, 16)
            painter.setBrush(QColor("white"))
            painter.drawPolygon(ARROW)
        return Image.frombytes("RGB", SIZE, bytes(image.constBits()), "raw", "RGB", image.bytesPerLine())


def middle(widget):
    return widget.mapToGlobal(widget.rect().center())


def play(recorder):
    """A drag, two attacks, two reactions and a collapse. Other dice make `offer` fail."""
    window, view = recorder.window, recorder.window.map_view

    def token(who):
        return view.mapToGlobal(view.token_centre(who))

    def attack(then):
        recorder.click(middle(window.action_bar.cards[0]), then)

    def answer(words, then):
        button = offer(window, words)
        recorder.click(button.mapToGlobal(QPoint(button.width() - 36, 12)), then)

    def in_the_harbor(*at):
        return view.mapToGlobal(view.spot_centre(Spot(span="skyharbor", at=at)))

    recorder.wait(0.3)
    recorder.move(token("matreyu"))
    recorder.press()
    recorder.move(in_the_harbor(-15.5, 9), 0.7)
    QTest.qWait(1000)
    recorder.wait(1.1)
    recorder.release()
    recorder.wait(0.3)
    recorder.click(token("kulu"), 0.7)
    attack(1.1)

    recorder.click(token("kulu"), 0.1)
    recorder.click(token("matreyu"), 0.5)
    attack(1.2)
    answer("One Step Ahead", 1.1)
    answer("Counterattack", 1.1)

    recorder.pick(in_the_harbor(-26, 6), "Collapse", 1.6)
    answer("All catch hold", 2.2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=IMAGES / "play.webp")
    out = parser.parse_args().out
    # Otherwise the window keeps errors for its own log.
    sys.excepthook = traceback.print_exception
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYSEA_HOME"] = home
        QApplication(two_screens())
        window = opened(SIZE, animations=True)
        played(window, StrikeFirst(how="heroes"))
        played(window, TakeAction(who="chom", action="stand-fast"))
        played(window, TakeAction(who="wandu", action="evade"))
        window.seat.select(None)
        window.document.random.seed(SEED)
        QTest.qWait(4000)
        recorder, began = Recorder(window), time.monotonic()
        with patch("time.monotonic", lambda: began + recorder.seconds()):
            play(recorder)
        close_all()
    first, *rest = recorder.frames
    first.save(out, save_all=True, append_images=rest, duration=FRAME_MS, quality=88, kmax=0)
    print(f"{out}: {recorder.seconds():.1f} s, {out.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
