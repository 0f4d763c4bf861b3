"""Finding dialogs and filling in their inputs, as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

from tests.support.window import click, entry, settle


def shown(parent, kind):
    """The one widget of a class that is on show."""
    settle()
    (found,) = [each for each in parent.findChildren(kind) if each.isVisible()]
    return found


def named(parent, name):
    """The button on show whose accessible name starts so."""
    settle()
    return next(
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.accessibleName().startswith(name)
    )


def texts(parent):
    settle()
    return [each.text() for each in parent.findChildren(QLabel) if each.isVisible()]


def type_into(widget, text):
    widget = widget.focusProxy() or widget
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(widget, text)
    settle()


def pick_from(menu, text):
    """Click an entry of a menu that is open."""
    assert menu.isVisible()
    action = entry(menu, text)
    menu.setActiveAction(action)
    click(menu, menu.actionGeometry(action).center())


def add_to(several, text):
    click(several.add)
    pick_from(several.menu, text)


def select(choice, text):
    choice.combo.setCurrentIndex(choice.combo.findText(text, Qt.MatchFlag.MatchStartsWith))
    assert choice.combo.currentText().startswith(text)
