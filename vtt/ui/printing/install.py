"""Printing, in the File menu and in a creature's menu."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    seat = window.seat

    def show(only: str | None = None) -> None:
        from vtt.ui.printing.dialog import PrintDialog

        PrintDialog(seat, only, window).open()

    def add_sheet(menu: QMenu, who: str) -> None:
        if seat.play.creature(who).sheet and seat.may_play(who):
            menu.addAction("Print the sheet…", lambda: show(who))

    window.add_action("File", "Print or save as PDF…", show, QKeySequence.StandardKey.Print, gm_only=False)
    window.add_creature_menu(add_sheet)
