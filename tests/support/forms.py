"""Finding dialogs and filling in their inputs, as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

from tests.support.window import click, entry, settle


def all_shown(parent, kind):
    settle()
    return [each for each in parent.findChildren(kind) if each.isVisible()]


def shown(parent, kind):
    """The one widget of a class that is on show."""
    (found,) = all_shown(parent, kind)
    return found


def named(parent, name):
    """The button on show whose accessible name starts so."""
    return next(each for each in all_shown(parent, QAbstractButton) if each.accessibleName().startswith(name))


def texts(parent):
    return [each.text() for each in all_shown(parent, QLabel)]


def type_into(widget, text):
    widget = widget.focusProxy() or widget
    assert widget.isVisible() and widget.isEnabled(), f"{widget.accessibleName()!r} takes no typing"
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    for letter in text:
        # QTest has keys only for ASCII.
        if letter.isascii():
            QTest.keyClicks(widget, letter)
        else:
            QApplication.sendEvent(
                widget, QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            )
    settle()


def pick_from(menu, text):
    """Click an entry of a menu that is open."""
    assert menu.isVisible()
    action = entry(menu, text)
    menu.setActiveAction(action)
    click(menu, menu.actionGeometry(action).center())


def from_menu(text):
    """Click an entry of whichever menu is open."""
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    pick_from(menu, text)


def add_to(several, text):
    click(several.add)
    pick_from(several.menu, text)


def pick(choice, text):
    """Open a drop-down list, and click the line that starts with the text."""
    click(choice)
    index = choice.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, [choice.itemText(each) for each in range(choice.count())]
    view = choice.view()
    view.setCurrentIndex(view.model().index(index, 0))
    # Qt ignores a click that comes within a double click's time of the opening.
    QTest.keyClick(view, Qt.Key.Key_Return)
    settle()
