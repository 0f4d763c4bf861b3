"""Opening this game's dialogs. Each is imported on first use, which keeps the start quick."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine import Action, Command
from vtt.rules.skysea.character.advancement import AwardXP
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.character.sheet import Sheet, first_regard
from vtt.rules.skysea.combat.recovery import Recover
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.content.bestiary import foe_like
from vtt.rules.skysea.content.schema import Content
from vtt.rules.skysea.terms import REGARDS
from vtt.ui.panels.creature_menu import SHEET, SIDE
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets.popups import add_tick, submenu


def build_hero(sources: LibrarySource, near: QWidget) -> None:
    from vtt.ui.skysea.builder.page import HeroBuilder

    seat, before = sources.seat, sources.seat.play.campaign.creatures
    builder = HeroBuilder(sources, near.window())
    builder.accepted.connect(
        lambda: seat.select(next((w for w in seat.play.campaign.creatures if w not in before), None))
    )
    builder.open()


def has_open_sheet(sources: LibrarySource, who: str | None) -> bool:
    seat = sources.seat
    sheet = seat.play.creature(who).sheet if who else None
    return isinstance(sheet, Sheet) and not sheet.secret and seat.may_play(who or "") and seat.past is None


def _owner(sources: LibrarySource, who: str | None) -> str | None:
    """Whose sheet is meant: by default, the selected creature's."""
    who = who or sources.seat.viewed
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


def edit_entry(sources: LibrarySource, docks: Docks, start: Content, *, new: bool) -> None:
    from vtt.ui.skysea.library.editor import EntryEditor

    docks.show("library")
    EntryEditor(sources, start, docks.window, new=new).open()


def import_foes(sources: LibrarySource, docks: Docks, path: Path | None = None) -> None:
    from vtt.ui.skysea.library.foe_import import FoeImport

    docks.show("library")
    dialog = FoeImport(sources, docks.window)
    dialog.open()
    if path:
        dialog.load(path)


def show_packs(sources: LibrarySource, window: QWidget) -> None:
    from vtt.ui.skysea.library.pack_list import PackList

    sources.reload()
    PackList(sources, window).open()


def search_library(docks: Docks) -> None:
    if panel := docks.show("library"):
        panel.setFocus()


def _add_regard(menu: QMenu, who: str, sheet: Sheet, seat: QtSeat) -> None:
    for regard in REGARDS:
        edit = EditSheet(who=who, values={"regard": regard})
        add_tick(menu, regard.title(), partial(seat.do, edit), sheet.regard == regard)
    if table := first_regard(seat.play.campaign, sheet.origin):
        menu.addSeparator()
        edit = EditSheet(who=who, values={"regard_by_origin": {} if sheet.regard_by_origin else table})
        add_tick(menu, "Except as the table of origins says", partial(seat.do, edit), bool(sheet.regard_by_origin))


def add_creature_entries(menu: QMenu, who: str, sources: LibrarySource, docks: Docks) -> None:
    creature = sources.seat.play.creature(who)
    if has_open_sheet(sources, who):
        submenu(menu, SHEET).addAction("Gear and abilities…", partial(edit_gear, sources, docks.window, who))
        if creature.in_party:
            submenu(menu, SHEET).addAction("Learn an ability with XP…", partial(learn, sources, docks.window, who))
    if isinstance(creature.sheet, Sheet) and creature.side != "heroes" and not sources.seat.for_players:
        if not creature.in_party:
            _add_regard(submenu(menu, SIDE).addMenu("Regard"), who, creature.sheet, sources.seat)
        foe = foe_like(creature, creature.sheet)
        submenu(menu, SHEET).addAction("Keep it in the library…", partial(edit_entry, sources, docks, foe, new=True))


def after_fight(seat: QtSeat, window: QWidget, wanted: Command | None = None) -> None:
    from vtt.ui.skysea.after_fight import AfterFightSheet

    AfterFightSheet(seat, window, wanted or EndFight()).open()


def show_form(seat: QtSeat, window: QWidget, action: Action) -> bool:
    if own := isinstance(action.command, EndFight | Recover | AwardXP):
        after_fight(seat, window, action.command)
    return own
