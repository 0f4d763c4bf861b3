"""Using Ardor's widgets as a person would."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea

from tests.support import window as hands
from tests.support.window import entry, settle


def shown(window, kind):
    """The one widget of a class that is on screen; None if there is none."""
    found = [each for each in window.findChildren(kind) if each.isVisible()]
    assert len(found) <= 1
    return found[0] if found else None


def click(widget):
    """Scroll to it, and click: a tick box on its box."""
    parent = widget
    while parent := parent.parentWidget():
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget)
    ticked = widget.inherits("QCheckBox") or widget.inherits("QRadioButton")
    hands.click(widget, QPoint(8, widget.height() // 2) if ticked else None)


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


def from_menu(text):
    """Click an entry of the menu that is open."""
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    hands.click(menu, menu.actionGeometry(entry(menu, text)).center())


def type_in(line, text):
    click(line)
    line.selectAll()
    line.insert(text)
    line.textEdited.emit(line.text())
    settle()


def offer(window, words):
    """The reaction strip's button with these words."""
    return next(button for button in window.strip.buttons if words in button.text())
