"""The roster as a menu: the heroes who are elsewhere, and those who were deleted."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.commands.creatures import Place
from vtt.engine.commands.roster import BringBackHero, ForgetHero, by_the_party
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption


def list_roster(menu: QMenu, seat: QtSeat) -> None:
    play, spot = seat.play, by_the_party(seat.play)
    for who, creature in play.campaign.creatures.items():
        if spot and creature.in_party and who not in play.scene.placements:
            menu.addAction(caption(f"Put {creature.name} in this scene"), partial(seat.do, Place(who=who, to=spot)))
    list_deleted_heroes(menu, seat)


def list_deleted_heroes(menu: QMenu, seat: QtSeat) -> None:
    deleted = seat.play.campaign.deleted_heroes
    if not deleted:
        return
    menu.addSeparator()
    forget = QMenu("Forget for good", menu)
    for key, row in deleted.items():
        name = row.creature.name
        text = f"{caption(f'Bring back {name}')}\tdeleted on day {row.day}"
        menu.addAction(text, partial(seat.do, BringBackHero(deleted=key)))
        forget.addAction(caption(name), partial(seat.do, ForgetHero(deleted=key)))
    menu.addMenu(forget)
