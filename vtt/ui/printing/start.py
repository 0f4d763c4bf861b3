"""Printing's entry in a creature's menu. The rest is imported when it is chosen."""

from PySide6.QtWidgets import QMenu

from vtt.ui.panels.creature_menu import SHEET
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts
from vtt.ui.widgets.popups import submenu


def add_sheet_entry(menu: QMenu, who: str, seat: QtSeat, parts: Parts) -> None:
    if seat.play.creature(who).sheet and seat.may_play(who):
        sheet = submenu(menu, SHEET)
        sheet.addAction("Print the sheet…", lambda: parts.call("printing.dialog:PrintDialog", only=who).open())
