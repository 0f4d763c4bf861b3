"""Opening the real window in tests, and using it as a person would."""

import warnings

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QRadioButton, QScrollArea, QWidget

from vtt.ui import theme
from vtt.ui.app import application
from vtt.ui.shell.window import MainWindow
from vtt.ui.story.start import StoryControls

LEFT = Qt.MouseButton.LeftButton


def settle():
    """Let Qt lay out, paint, and delete what is due."""
    for _ in range(2):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def open_window(document, size=(1600, 950), hints=False, animations=False):
    settings = theme.settings()
    settings.setValue("look/animations", str(animations).lower())
    for game in ("skysea", "ardor"):
        settings.setValue(f"guide/{game}", 0 if hints else 99)
    application()
    # The window shares out its room by the size that it starts with.
    last = QWidget()
    last.setGeometry(0, 0, *size)
    settings.setValue("window/geometry", last.saveGeometry())
    window = MainWindow(document)
    if not hints:
        window.parts.get(StoryControls).close()
    window.resize(*size)
    window.appear().activateWindow()
    QTest.qWaitForWindowActive(window)
    settle()
    return window


def close_all():
    # Offscreen, PySide crashes at exit if the clipboard still holds its data.
    QApplication.clipboard().clear()
    for window in list(MainWindow.shown):
        window.closing.checks.clear()
        window.close()
    settle()


def click(widget, at=None):
    """Scroll to it, and click: in its middle unless told where, and a tick box on its box."""
    assert widget.isVisible() and widget.isEnabled(), f"{widget.accessibleName()!r} can't be clicked"
    if at is None:
        parent = widget
        while parent := parent.parentWidget():
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)
        ticked = isinstance(widget, QCheckBox | QRadioButton)
        at = QPoint(8, widget.height() // 2) if ticked else widget.rect().center()
    QTest.mouseClick(widget, LEFT, pos=at)
    settle()


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.focusWidget() or window, key, modifier)
    settle()


def click_token(window, who):
    window.map_view.settle()
    click(window.map_view, window.map_view.token_centre(who))


def drag(view, start, end, modifier=Qt.KeyboardModifier.NoModifier, release=True):
    QTest.mousePress(view, LEFT, modifier, start)
    for share in (0.3, 0.6, 1):
        QTest.mouseMove(view, start + (end - start) * share)
    if release:
        QTest.mouseRelease(view, LEFT, modifier, end)
    settle()


def card(window, action_id):
    """The action bar's card for an action; None when it is only in a card's menu."""
    return next((card for card in window.action_bar.cards if card.action and card.action.id == action_id), None)


def take_action(window, action_id):
    """Click an action's card, or pick it from what the card of its kind opens to."""
    if shown := card(window, action_id):
        return click(shown)
    click(next(each for each in window.action_bar.cards if any(one.id == action_id for one in each.rest)).opener)
    menu = QApplication.activePopupWidget()
    next(each for each in menu.findChildren(QAction) if each.data() == action_id).trigger()
    menu.close()
    return settle()


def offer(window, words):
    """The reaction strip's button with these words."""
    return next(button for button in window.strip.buttons if words in button.text())


def entry(menu, *path):
    """The entry of a menu, or of the menu bar, whose captions start with these texts."""
    for text in path:
        if hasattr(menu, "aboutToShow"):
            menu.aboutToShow.emit()
        actions = [action for action in menu.actions() if action.isVisible()]
        found = next((action for action in actions if action.text().replace("&", "").startswith(text)), None)
        assert found, f"no {text!r} among {[action.text() for action in actions]}"
        menu = QMenu.menuInAction(found)
    return found


def choose(window, *path):
    """Trigger an entry of the menu bar."""
    action = entry(window.menuBar(), *path)
    assert action.isEnabled(), f"{path} is disabled"
    action.trigger()
    settle()


def drag_event(kind, at, data):
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # Whole points are deprecated in the newest Qt, and are all that the oldest takes.
        return kind(QPointF(at).toPoint(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
