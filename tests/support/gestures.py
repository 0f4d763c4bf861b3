"""The monkey's hands. Events go in where the system's would, so grabs, popups and modal dialogs all count."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier
_KEYS = (
    "1 1 1 2 3 4 5 9 0 Return Return Return Return Esc Esc Tab Tab Shift+Tab Space Del Backspace Left Right Up Down "
    "Home End PgUp PgDown , . Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+A Ctrl+C Ctrl+X Ctrl+V Ctrl+D Ctrl+B F2 F3 V R D S E [ ]"
)
_TEXTS = (
    "3",
    "0",
    "1 2",
    "-7",
    "99999999999",
    "2d6+1",
    "d",
    "Kulu",
    "山田 é 🐉",
    "<b>&amp; <img src=x>",
    "a" * 300,
    " ",
)
_ENTRIES = QLineEdit | QPlainTextEdit | QTextEdit | QAbstractSpinBox
_SLOW = ("Dark", "Light", "High contrast", "%", "Quit", "New campaign", "Open", "Restore", "Backups")
"""Menu entries that end the window are mostly passed over, so that it lives long enough to get into a tangle."""


def describe(widget):
    name = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
    return f"{type(widget).__name__} {name[:40]!r} of {type(widget.parentWidget()).__name__}"


class Hands:
    def __init__(self, random):
        self.random = random

    def choose(self, window):
        """A gesture that can be made now, as words and a function; None when this try found none."""
        random, popup = self.random, QApplication.activePopupWidget()
        if isinstance(popup, QMenu):
            return self._in_menu(popup)
        dialogs = [each for each in window.findChildren(QDialog) if each.isVisible()]
        top = (
            popup or QApplication.activeModalWidget() or (dialogs[-1] if dialogs and random.random() < 0.9 else window)
        )
        if top is not window and random.random() < 0.06:
            return f"close {describe(top)}", top.close
        # PySide drops its hold on the parts of a popup that Qt made, once nothing refers to the popup itself.
        self._top = top
        kinds = {self._use: 10, self._key: 3, self._type: 1}
        if top is window:
            kinds |= {self._on_map: 9, self._play: 4, self._from_menu_bar: 1.5, self._resize: 0.05}
        return random.choices(list(kinds), list(kinds.values()))[0](top)

    def dismiss(self):
        """Close the popup or the dialog on top. False when there is none."""
        dialogs = [each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()]
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or (dialogs and dialogs[0])
        if top:
            top.reject() if isinstance(top, QDialog) else top.close()
        return bool(top)

    def _point(self, box):
        return QPoint(self.random.randint(box.left(), box.right()), self.random.randint(box.top(), box.bottom()))

    def _widgets(self, top):
        return [each for each in top.findChildren(QWidget) if each.isVisible() and each.isEnabled()]

    def _use(self, top):
        widgets = [each for each in self._widgets(top) if each.window() is top or top.inherits("QMainWindow")]
        weights = [
            4 if isinstance(each, QAbstractButton | QTabBar) else 1 if _is_live(each) else 0.05 for each in widgets
        ]
        widget = self.random.choices(widgets, weights)[0] if widgets else top
        box = widget.visibleRegion().boundingRect()
        if box.isEmpty():
            # It is scrolled out of sight, where only the keyboard reaches it.
            return f"focus {describe(widget)}", partial(widget.setFocus, Qt.FocusReason.TabFocusReason)
        return self._mouse(widget, self._point(box), self._point(box), (14, 1, 1, 1, 2, 1))

    def _on_map(self, window):
        view = window.side_view if self.random.random() < 0.15 and window.side_view.isVisible() else window.map_view
        placed = list(window.seat.play.scene.placements)

        def place(on_token):
            who = self.random.choice(placed) if placed and self.random.random() < on_token else None
            at = view.token_centre(who) if who in view.board_painter.centres else None
            return at if at and view.rect().contains(at) else self._point(view.rect())

        return self._mouse(view, place(0.3 if window.seat.building else 0.75), place(0.3), (10, 1, 1, 5, 1, 1))

    def _play(self, window):
        """Random clicks alone would seldom get through a fight."""
        panel = window.strip if window.strip.isVisible() else window.action_bar
        widgets = [each for each in self._widgets(panel) if isinstance(each, QAbstractButton) and each.width()]
        if not widgets:
            return None
        widget = self.random.choice(widgets)
        return self._mouse(widget, widget.rect().center(), None, (1, 0, 0, 0, 0, 0))

    def _mouse(self, widget, at, to, weights):
        random, top = self.random, widget.window()
        handle, start, end = top.windowHandle(), widget.mapTo(top, at), widget.mapTo(top, to or at)
        held = random.choices((Modifier.NoModifier, Modifier.ShiftModifier, Modifier.ControlModifier), (12, 1, 1))[0]
        turn, key = random.choice((-120, 120, 360)), random.choice(_KEYS.split()) if random.random() < 0.1 else None

        size = handle.size()
        if not all(QRect(QPoint(), size).contains(point) for point in (start, end)):
            return None

        def there():
            """Whether the window is as it was: a press may have closed or shrunk it."""
            return handle in QApplication.allWindows() and handle.isVisible() and handle.size() == size

        def click(button=Button.LeftButton):
            QTest.mousePress(handle, button, held, start)
            if there():
                QTest.mouseRelease(handle, button, held, start, 1)

        def double_click():
            QTest.mouseDClick(handle, Button.LeftButton, held, start)

        def right_click():
            click(Button.RightButton)
            if there() and not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
                event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, start, handle.mapToGlobal(start))
                QApplication.sendEvent(handle, event)

        def drag():
            QTest.mousePress(handle, Button.LeftButton, held, start)
            for share in (0.3, 0.6, 1):
                if there():
                    QTest.mouseMove(handle, start + (end - start) * share)
                if key and share == 0.6 and there():
                    _press(top, key)
            if there():
                QTest.mouseRelease(handle, Button.LeftButton, held, end)

        def wheel():
            QTest.wheelEvent(handle, QPointF(start), QPoint(0, turn), QPoint(), held)

        def hover():
            QApplication.sendEvent(widget, QHelpEvent(QHelpEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
            QTest.mouseMove(handle, start)

        do = random.choices((click, double_click, right_click, drag, wheel, hover), weights)[0]
        amid = f", with {key} on the way" if key and do is drag else ""
        return f"{do.__name__} {describe(widget)} at {at.toTuple()}{amid}", do

    def _key(self, top):
        key = self.random.choice(_KEYS.split())
        return f"press {key} in {describe(top.focusWidget() or top)}", partial(_press, top, key)

    def _type(self, top):
        entries = [each for each in self._widgets(top) if isinstance(each, _ENTRIES)]
        if not entries:
            return None
        entry, text, enter = self.random.choice(entries), self.random.choice(_TEXTS), self.random.random() < 0.6

        def type_in():
            top = entry.window()
            entry.setFocus()
            entry.selectAll()
            QApplication.sendEvent(entry, QKeyEvent(QKeyEvent.Type.KeyPress, 0, Modifier.NoModifier, text))
            if enter:
                _press(top, "Return")

        return f"type {text[:20]!r} in {describe(entry)}", type_in

    def _from_menu_bar(self, window):
        bar = window.menuBar()
        title = self.random.choice(bar.actions())
        return self._mouse(bar, bar.actionGeometry(title).center(), None, (1, 0, 0, 0, 0, 0))

    def _in_menu(self, menu):
        entries = [each for each in menu.actions() if each.isVisible() and each.isEnabled() and not each.isSeparator()]
        entry = self.random.choice(entries) if entries and self.random.random() < 0.95 else None
        if entry is None or (any(word in entry.text() for word in _SLOW) and self.random.random() < 0.75):
            return f"leave the menu {menu.title()!r}", menu.close

        def pick():
            menu.setActiveAction(entry)
            if not QMenu.menuInAction(entry):
                # No release: the entry may have disabled the button that the menu belongs to.
                QTest.keyPress(menu, Qt.Key.Key_Return)

        return f"choose {entry.text()[:50]!r}", pick

    def _resize(self, window):
        size = self.random.randint(900, 1920), self.random.randint(600, 1080)
        return f"resize to {size}", partial(window.resize, *size)


def _is_live(widget):
    """Whether it handles the mouse itself, as a list, a slider or a painted panel does."""
    ours = (vars(kind) for kind in type(widget).__mro__ if kind.__module__.startswith("vtt"))
    painted = any(names.keys() & {"mousePressEvent", "mouseReleaseEvent"} for names in ours)
    return painted or widget.focusPolicy() != Qt.FocusPolicy.NoFocus


def _press(top, key):
    chord = QKeySequence(key)[0]
    if not top.isActiveWindow() and not QApplication.activePopupWidget():
        top.activateWindow()
    QTest.keyClick(top.windowHandle(), chord.key(), chord.keyboardModifiers())
