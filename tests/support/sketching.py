"""Build mode, used as a GM uses it: with the mouse on the map, and with keys."""

import math

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.window import LEFT, click, entry, settle
from vtt.geometry import plane
from vtt.mapping.faults import faults
from vtt.ui.build.mode import BuildMode

NONE = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier


def oval(x, y, wide, deep):
    return [(x + wide * math.cos(n * math.tau / 20), y + deep * math.sin(n * math.tau / 20)) for n in range(20)]


def straight(start, end):
    return [plane.between(start, end, n / 16) for n in range(17)]


class Sketcher:
    def __init__(self, window):
        self.window, self.map, self.side = window, window.map_view, window.side_view
        self.said = []
        window.seat.said.connect(lambda text, command: self.said.append(text))
        click(window.top_bar.build)
        self.build_mode = window.findChild(BuildMode)
        self.build = self.build_mode.build

    @property
    def scene(self):
        scene = self.window.seat.play.scene
        assert faults(scene, outlines=False) == []
        return scene

    @property
    def ground(self):
        return [span for span in self.scene.spans.values() if not span.sky]

    def span_at(self, point):
        return plane.spans_at(self.scene, point)[0]

    def piece(self, piece):
        (found,) = (feature for feature in self.scene.features.values() if feature.piece == piece)
        return found

    def at(self, point, elevation=None):
        """Where a point of the ground is on the screen; a QPoint is there already."""
        if isinstance(point, QPoint):
            return point
        if elevation is None:
            elevation = next((span.level for span in plane.spans_at(self.scene, point)), 0)
        return self.map.to_screen(point, elevation).toPoint()

    def on(self, feature, view=None):
        return (view or self.map).board_painter.feature_shape(feature.id).boundingRect().center().toPoint()

    def take(self, tool):
        click(self.build_mode.toolbox.tiles[tool])

    def hover(self, point):
        QTest.mouseMove(self.map, self.at(point) + QPoint(1, 0))
        QTest.mouseMove(self.map, self.at(point))
        settle()

    def click(self, point, modifier=NONE, view=None):
        QTest.mouseClick(view or self.map, LEFT, modifier, self.at(point))
        settle()

    def right_click(self, point):
        at = self.at(point)
        QApplication.sendEvent(
            self.map, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, self.map.mapToGlobal(at))
        )
        settle()

    def double_click(self, point):
        QTest.mouseDClick(self.map, LEFT, NONE, self.at(point))
        settle()

    def stroke(self, points, modifier=NONE, view=None, release=True):
        view, (start, *rest) = view or self.map, [self.at(point) for point in points]
        QTest.mousePress(view, LEFT, modifier, start)
        for point in rest:
            QTest.mouseMove(view, point)
        settle()
        if release:
            QTest.mouseRelease(view, LEFT, modifier, rest[-1])
            settle()

    def wheel(self, point, notches, modifier=NONE):
        at = QPointF(self.at(point))
        for _ in range(abs(notches)):
            turn = QPoint(0, int(math.copysign(120, notches)))
            phase, button = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
            QApplication.sendEvent(self.map, QWheelEvent(at, at, QPoint(), turn, button, modifier, phase, False))
        settle()
        while self.build.tool.pause.isActive():
            QTest.qWait(20)

    def key(self, key, modifier=NONE):
        QTest.keyClick(self.window.focusWidget(), key, modifier)
        settle()

    def type(self, text, then=Qt.Key.Key_Return):
        QTest.keyClicks(self.window.focusWidget(), text)
        self.key(then)

    def choose(self, *path):
        """Click an entry of the menu that has popped up."""
        menu = QApplication.activePopupWidget()
        action = entry(menu, *path)
        menu.close()
        action.trigger()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        settle()

    def input(self, name):
        return self.build_mode.inspector.page.inputs[name]

    def fill(self, name, text):
        """Type into one of the inspector's boxes."""
        self.input(name).setFocus()
        self.key(Qt.Key.Key_A, CTRL)
        self.type(text)

    def pick(self, name, text):
        box = self.input(name)
        assert box.findText(text) >= 0
        box.setCurrentText(text)
        settle()

    def undo(self):
        self.map.setFocus()
        self.key(Qt.Key.Key_Z, CTRL)
