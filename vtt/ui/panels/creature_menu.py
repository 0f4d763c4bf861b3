"""What can be done to any creature, in any game."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.commands.creatures import AddCreature, Edit, RemoveCreature
from vtt.engine.reveal import copy_is_unseen
from vtt.model import SIDE_NAMES
from vtt.ui.panels.action_menu import fill_menu
from vtt.ui.panels.details import show_details
from vtt.ui.panels.orders import add_standing_orders
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.popups import add_tick, submenu

AUTOPILOT, SHEET, SIDE, NOTES = "Autopilot", "Sheet and gear", "Side and surrender", "Notes and triggers"
"""The submenus that other parts add to, with `submenu`."""
_STATUSES = {
    "present": ("In the fight", "is back"),
    "surrendered": ("Surrendered", "surrenders"),
    "fled": ("Fled", "flees"),
}


def fill_creature_menu(menu: QMenu, seat: QtSeat, who: str) -> None:
    creature = seat.play.creature(who)
    if who != seat.selected:
        menu.addAction("Select", partial(seat.select, who))
    if seat.selected not in (None, who):
        menu.addAction("Make it the target", partial(seat.aim, who))
    if seat.may_play(who):
        if creature.sheet and not seat.building:
            target = seat.target if who == seat.selected else None
            fill_menu(menu.addMenu("Actions"), seat, seat.actions(who, target))
        add_standing_orders(menu, seat, who)
    submenu(menu, AUTOPILOT)
    menu.addSeparator()
    menu.addAction("Full sheet…", partial(seat.sheet_wanted.emit, who))
    sheet, sides, _ = (submenu(menu, title) for title in (SHEET, SIDE, NOTES))
    if seat.may_play(who):
        sheet.addAction("Conditions and belongings…", partial(show_details, seat, who, menu.parentWidget()))
    if seat.may_play(who) and not seat.for_players:
        _add_sides(sides, seat, who)
        menu.addSeparator()
        if not creature.in_party:
            _add_secrets(menu, seat, who)
        _add_copy_and_removal(menu, seat, who)
    menu.addSeparator()


def _add_sides(menu: QMenu, seat: QtSeat, who: str) -> None:
    creature, key = seat.play.creature(who), ("creatures", who)
    name, players = creature.name, seat.play.campaign.players
    for side, side_name in SIDE_NAMES.items():
        edit = Edit(key=key, values={"side": side}, title=f"{name} joins the {side_name.lower()}", logged=True)
        add_tick(menu, side_name, partial(seat.do, edit), creature.side == side)
    if creature.sheet:
        menu.addSeparator()
        for status, (text, verb) in _STATUSES.items():
            edit = Edit(key=key, values={"status": status}, title=f"{name} {verb}", logged=True)
            add_tick(menu, text, partial(seat.do, edit), creature.status == status)
        menu.addSeparator()
    if creature.sheet and players:
        owners = menu.addMenu("Played by")
        for player in (None, *players.values()):
            owner, text = (player.id, player.name) if player else (None, "Nobody in particular")
            edit = Edit(key=key, values={"player": owner}, title=f"Hand {name} over")
            add_tick(owners, text, partial(seat.do, edit), creature.player == owner)


def _add_copy_and_removal(menu: QMenu, seat: QtSeat, who: str) -> None:
    play, creature, place = seat.play, seat.play.creature(who), seat.play.place(who)
    unseen = copy_is_unseen(play, place, place.span)
    copy = AddCreature(creature=creature, at=place.spot.but(threshold=None), stance=place.stance, unseen=unseen)
    if who not in play.campaign.people:
        menu.addAction("Duplicate", partial(seat.do, copy))
    menu.addAction("Remove from the scene", partial(seat.do, RemoveCreature(who=who)))
    if creature.side == "heroes":
        menu.addAction("Delete from the campaign", partial(seat.do, RemoveCreature(who=who, for_good=True)))


def _add_secrets(menu: QMenu, seat: QtSeat, who: str) -> None:
    creature, unseen = seat.play.creature(who), seat.play.place(who).unseen
    key = ("scenes", seat.play.scene_id, "placements", who)
    title = f"{'Reveal' if unseen else 'Stage'} {creature.name}"
    edit = Edit(key=key, values={"unseen": not unseen}, title=title)
    add_tick(menu, "Unseen by players", partial(seat.do, edit), unseen)
    known = "all" in creature.revealed
    title = f"{'Hide' if known else 'Reveal'} {creature.name}'s numbers"
    edit = Edit(key=("creatures", who), values={"revealed": () if known else ("all",)}, title=title)
    add_tick(submenu(menu, SHEET), "Numbers and notes known to players", partial(seat.do, edit), known)
