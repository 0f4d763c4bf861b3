"""Opening this game's dialogs. Each is imported on first use, which keeps the start quick."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.schema import Content
from vtt.ui.skysea.library_source import LibrarySource

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


def build_hero(window: "MainWindow", sources: LibrarySource) -> None:
    from vtt.ui.skysea.builder.page import HeroBuilder

    seat, before = window.seat, window.seat.play.scene.placements
    builder = HeroBuilder(sources, window)
    builder.accepted.connect(
        lambda: seat.select(next((w for w in seat.play.scene.placements if w not in before), None))
    )
    builder.open()


def has_open_sheet(sources: LibrarySource, who: str | None) -> bool:
    seat = sources.seat
    sheet = seat.play.creature(who).sheet if who else None
    return isinstance(sheet, Sheet) and not sheet.secret and seat.may_play(who or "") and seat.past is None


def _owner(sources: LibrarySource, who: str | None) -> str | None:
    """Whose sheet is meant: by default, the selected creature's."""
    who = who or sources.seat.selected
    if has_open_sheet(sources, who):
        return who
    sources.seat.say("Click a hero first.")
    return None


def edit_gear(sources: LibrarySource, near: QWidget, who: str | None = None) -> None:
    from vtt.ui.skysea.sheet_editor import SheetEditor

    if owner := _owner(sources, who):
        SheetEditor(sources, owner, near.window()).open()


def learn(sources: LibrarySource, near: QWidget, who: str | None = None) -> None:
    from vtt.ui.skysea.learning import LearnDialog

    if owner := _owner(sources, who):
        LearnDialog(sources, owner, near.window()).open()


def edit_entry(window: "MainWindow", sources: LibrarySource, start: Content, *, new: bool) -> None:
    from vtt.ui.skysea.library.editor import EntryEditor

    window.show_dock("library")
    EntryEditor(sources, start, window, new=new).open()


def import_foes(window: "MainWindow", sources: LibrarySource) -> None:
    from vtt.ui.skysea.library.foe_import import FoeImport

    window.show_dock("library")
    FoeImport(sources, window).open()


def show_packs(window: "MainWindow", sources: LibrarySource) -> None:
    from vtt.ui.skysea.library.pack_list import PackList

    sources.reload()
    PackList(sources, window).open()
