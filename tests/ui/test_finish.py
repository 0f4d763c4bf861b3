"""Every panel, and every dialog that the menus open: named for a screen reader, and small enough for a laptop."""

import os
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.support.window import settle
from vtt.document import Document
from vtt.document.new_campaign import make_campaign
from vtt.ui.shell.palette import menu_entries

LAPTOP = (1366, 768)
CONTROLS = (
    QAbstractButton | QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit
) | QTextEdit


def faults_of(top):
    """Controls with no name, or out of the keyboard's reach; and a window that wouldn't fit."""
    settle()
    faults = []
    for each in top.findChildren(QWidget):
        inner = isinstance(each, QScrollBar | QHeaderView) or isinstance(
            each.parent(), QAbstractSpinBox | QComboBox | QLineEdit | QTabBar
        )
        if not isinstance(each, CONTROLS) or inner or not each.isVisible() or each.window() is not top:
            continue
        name = each.accessibleName() or QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        if not name:
            faults.append(f"{type(each).__name__} in {type(each.parent()).__name__} has no name")
        grouped = isinstance(each, QAbstractButton) and (each.autoExclusive() or each.group())
        if isinstance(each, QAbstractButton) and not each.focusPolicy() & Qt.FocusPolicy.TabFocus and not grouped:
            faults.append(f"{name} can't be tabbed to")
    least = top.minimumSizeHint().expandedTo(top.minimumSize())
    if least.width() > LAPTOP[0] or least.height() > LAPTOP[1] - 60:
        faults.append(f"needs {least.width()}×{least.height()}")
    return faults


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_every_control_is_named_and_every_window_fits(table, tmp_path, monkeypatch, game):
    for chooser in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *args, **options: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *args, **options: "")
    make_campaign(tmp_path / "game.skysea", game, sample=True)
    window = table(Document.open(tmp_path / "game.skysea"), LAPTOP)
    window.seat.select(next(each.id for each in window.seat.play.present() if each.in_party))
    found = {}

    def look(name, top):
        found[name] = faults_of(top)
        # For looking them all over by eye.
        if folder := os.environ.get("SKYSEA_SHOTS"):
            top.grab().save(str(Path(folder, f"{game} {name}.png")))

    titles = [entry.title for entry in menu_entries(window.menuBar().actions()) if entry.title.endswith("…")]
    for title in titles:
        next(entry for entry in menu_entries(window.menuBar().actions()) if entry.title == title).run()
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                look(title, dialog)
                dialog.reject()
        settle()
    for name in window.docks.panels:
        window.docks.show(name)
        look(name, window)
    assert len(found) > 15
    assert {name: faults for name, faults in found.items() if faults} == {}
