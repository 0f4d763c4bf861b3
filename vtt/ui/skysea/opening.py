"""Opening this game's dialogs. Each is imported on first use, which keeps the start quick."""

from typing import TYPE_CHECKING

from vtt.rules.skysea.entries import Content
from vtt.ui.skysea.shelf import Shelf

if TYPE_CHECKING:
    from vtt.ui.window import MainWindow


def build_hero(window: "MainWindow", shelf: Shelf) -> None:
    from vtt.ui.skysea.builder.page import HeroBuilder

    seat, before = window.seat, window.seat.play.scene.placements
    builder = HeroBuilder(shelf, window)
    builder.accepted.connect(
        lambda: seat.select(next((w for w in seat.play.scene.placements if w not in before), None))
    )
    builder.open()


def edit_entry(window: "MainWindow", shelf: Shelf, start: Content, *, new: bool) -> None:
    from vtt.ui.skysea.library.editor import EntryEditor

    window.show_dock("library")
    EntryEditor(shelf, start, window, new=new).open()


def import_foes(window: "MainWindow", shelf: Shelf) -> None:
    from vtt.ui.skysea.library.foe_import import FoeImport

    window.show_dock("library")
    FoeImport(shelf, window).open()


def show_packs(window: "MainWindow", shelf: Shelf) -> None:
    from vtt.ui.skysea.library.pack_list import PackList

    shelf.reload()
    PackList(shelf, window).open()
