"""Using the real window for the benchmark. Each gesture yields the seconds from one input to its painted frame."""

import math
import sys
import time
from random import Random

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.benchmarks.campaigns import FOE, HERO, WALKER
from tests.support.maps import wheel
from tests.support.window import LEFT, settle
from vtt.engine import Choose
from vtt.engine.commands.creatures import Edit, Place
from vtt.model import Spot
from vtt.rules.skysea.space import falling
from vtt.ui.files.start import open_campaign
from vtt.ui.map.core.motion import FallMotion
from vtt.ui.shell.window import MainWindow

VIEW = QSize(1920, 1080)
PLAYING = 18
"""Pixels to the metre at which a fight is played: about seven spans across."""
PATIENCE = 2
"""Seconds after which the benchmark stops waiting for odds. A figure near this means "at least"."""
clock = time.perf_counter


def timed(act, *arguments):
    start = clock()
    act(*arguments)
    QApplication.processEvents()
    return clock() - start


def floor(frames=60):
    """Repainting a plain widget with one pixmap of its size, scaled by 1.1, unsmoothed."""
    pixmap = QPixmap(VIEW)
    pixmap.fill(Qt.GlobalColor.darkCyan)

    class Plain(QWidget):
        def paintEvent(self, event):
            with QPainter(self) as painter:
                painter.drawPixmap(QRectF(QPointF(), VIEW * 1.1), pixmap, pixmap.rect())

    widget = Plain()
    widget.resize(VIEW)
    widget.show()
    QTest.qWaitForWindowExposed(widget)
    times = [timed(widget.update) for _ in range(frames)]
    widget.close()
    return times


class Paints(QObject):
    """Counts what is painted anywhere."""

    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


class Table:
    def __init__(self, path):
        self.window = window = MainWindow(open_campaign(path))
        self.view, self.seat, self.document = window.map_view, window.seat, window.document
        # The window would report a fault in a banner, and the benchmark would end without a word.
        sys.excepthook = sys.__excepthook__
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setGeometry(0, 0, 2400, 1400)
        QTest.qWaitForWindowExposed(window.appear())
        for _ in range(4):
            settle()
            window.resize(window.size() + VIEW - self.view.size())
        QTest.qWait(50)
        room = window.screen().size()
        if self.view.size() != VIEW or window.width() > room.width() or window.height() > room.height():
            raise SystemExit("The screen must have room for a 1920×1080 map view: 2800×1700 does.")
        # Opening makes a backup on a thread, which takes some seconds for a long history.
        while not (self.document.store.last_backup or self.document.store.backup_error):
            time.sleep(0.05)
        self.view.set_tilt(0.85)
        self.rest()

    def close(self):
        self.window.close()
        settle()

    def rest(self):
        self.view.settle()
        self._finish()
        QTest.qWait(20)

    def _finish(self):
        """Until the step is on the disk, the odds are known, and all of that is painted."""
        QApplication.processEvents()
        end = time.perf_counter() + PATIENCE
        while self.seat.adviser.tasks.busy and time.perf_counter() < end:
            QApplication.processEvents()
        self.document.flush()
        settle()

    def zooms(self):
        """Sets the camera on the whole scene, and then on a fight."""
        for close in (False, True):
            self.view.fit()
            self.rest()
            if close:
                self.view.zoom(PLAYING / self.view.camera.scale, QPointF(self.view.token_centre(HERO)))
                self.view.show_creature(HERO)
                self.rest()
            yield

    def _drag(self, start, reach, frames):
        QTest.mousePress(self.view, LEFT, pos=start)
        for n in range(1, frames + 1):
            turn = math.tau * n / frames
            at = start + QPoint(round(reach * math.sin(turn)), round(reach * 0.3 * (1 - math.cos(turn))))
            yield timed(QTest.mouseMove, self.view, at)
        QTest.keyClick(self.view, Qt.Key.Key_Escape)
        QTest.mouseRelease(self.view, LEFT, pos=start)

    def pan(self):
        for _ in self.zooms():
            places = (QPoint(x, 300) for x in range(900, 1300, 7))
            yield from self._drag(next(at for at in places if not self.view.pointer_at(at).creature), 700, 80)

    def zoom(self):
        self.view.fit()
        for way in (1, -1, -1, 1):
            self.rest()
            for _ in range(60):
                yield timed(wheel, self.view, QPoint(1000, 480), way * 0.15)

    def drag(self):
        self.seat.select(HERO)
        for _ in self.zooms():
            yield from self._drag(self.view.token_centre(HERO), 300, 80)

    def tilt(self):
        for _ in self.zooms():
            for value in (*range(82, -1, -4), *range(1, 86, 4)):
                yield timed(self.view.controls.slider.setValue, value)

    def sharpening(self):
        """The longest that input waits, each time that the camera stops and the picture is made sharp."""
        self.view.fit()
        self.rest()
        for factor in (1.3, 1.6, 1.5, 0.6, 0.55):
            self.view.zoom(factor)
            longest, end = 0.0, time.perf_counter() + 0.5
            while time.perf_counter() < end:
                longest = max(longest, timed(lambda: None))
            yield longest
            self.rest()

    def fall(self):
        """A creature is put in the air, and falls."""
        state, place = self.view.state, self.seat.play.place(WALKER)
        for _ in self.zooms():
            self.document.do(Place(who=WALKER, to=Spot(span=place.span, height=1)))
            self.rest()
            self.document.do(falling.Fall(who=WALKER))
            self._answer()
            (fall,) = (each for each in state.motions if isinstance(each, FallMotion))
            QApplication.processEvents()
            while fall in state.motions:
                yield timed(state.stirred.emit)
            self.rest()
            self.document.undo()
            self.document.undo()

    def _answer(self):
        while self.document.pending:
            request = self.document.request
            self.document.answer(request.default) if isinstance(request, Choose) else self.document.roll_for_me()

    def _ready_to_attack(self):
        """Nobody is asked about reactions, so that one click gives a result."""
        play = self.seat.play
        for who in (HERO, FOE):
            orders = {topic.id: "never" for topic in play.ruleset.reactions(play, who)}
            self.document.do(Edit(key=("creatures", who), values={"orders": orders}, title="Orders"))
        self.document.random = Random(1)
        self.seat.select(HERO, FOE)

    def _attack(self):
        card = next(card for card in self.window.action_bar.cards if card.action and not card.action.refusal)
        QTest.mouseClick(card, LEFT)
        self._answer()
        self.document.flush()

    def _undo(self):
        self.document.undo()
        self._finish()

    def clicks(self, count=8):
        """For each attack: the time until it is shown with new odds, until it is undone, and until it is shown."""
        self._ready_to_attack()
        for _ in self.zooms():
            for _ in range(count):
                last = self.document.store.contents.position.last
                shown = timed(self._attack)
                attack = shown + timed(self._finish)
                assert self.document.store.contents.position.last > last, "the click did nothing"
                self.rest()
                yield attack, timed(self._undo), shown
                self.rest()

    def play_on(self, actions):
        """Attacks, moves and undos, with every panel following. One in ten is painted."""
        self._ready_to_attack()
        random, ground = Random(1), [span.id for span in self.seat.play.scene.spans.values() if not span.sky]
        others = [who for who in self.seat.play.scene.placements if who not in (HERO, FOE)]
        for n in range(actions):
            if n % 5 == 0:
                self.seat.act(next(each for each in self.window.action_bar.offered if not each.refusal))
                self._answer()
            elif n % 5 == 1:
                self.document.undo()
            else:
                self.document.do(Place(who=random.choice(others), to=Spot(span=random.choice(ground))))
            if n % 10 == 0:
                settle()
        self.rest()

    def idle_paints(self, seconds=2):
        self.rest()
        QTest.qWait(1500)
        paints, app = Paints(), QApplication.instance()
        app.installEventFilter(paints)
        QTest.qWait(seconds * 1000)
        app.removeEventFilter(paints)
        return paints.count
