"""All that can be done with a person or a crowd."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.campaign.people import ChangePeople, PeopleChange, PutPerson, help_for, helpers_of
from vtt.engine.people.census import person_of
from vtt.engine.people.town import stands
from vtt.model import Person, Spot
from vtt.ui.people.dialogs import HowManyDialog, PersonDialog
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import caption
from vtt.words import name_order


def fill_people_menu(menu: QMenu, seat: QtSeat, docks: Docks, person: Person) -> None:
    play, on_map = seat.play, person_of(seat.play, person.id) is not None
    for hero in helpers_of(play, person):
        if seat.may_play(hero.id):
            own = menu.addMenu(caption(hero.name))
            for action in help_for(play, hero.id, person):
                own.addAction(f"{caption(action.label)}\t{caption(action.note)}", partial(seat.act, action))
    if seat.for_players:
        return

    def add(text: str, change: PeopleChange, *, counts: bool = False) -> None:
        command = ChangePeople(person=person.id, change=change)
        if counts and person.count > 1:
            menu.addAction(f"{text}…", lambda: HowManyDialog(seat, docks.window, command, text).open())
        else:
            menu.addAction(text, partial(seat.do, command))

    if on_map:
        add(*(("Calm down", "calm") if person.panicked else ("Panic", "panic")))
    if person.fate == "in-danger" or (on_map and person.fate == "settled"):
        add("Bring to safety", "saved", counts=True)
    if person.fate == "with-party" and stands(play.campaign):
        add("Settle in the town", "settled", counts=True)
    if person.fate != "lost":
        add("Lose", "lost", counts=True)
    if person.count > 1:
        add("Divide", "split", counts=True)
    if not on_map and person.fate != "lost" and (spans := play.scene.ground_spans()):
        places = menu.addMenu("Put on this map")
        for span in sorted(spans, key=lambda span: name_order(span.title)):
            places.addAction(caption(span.title), partial(seat.do, PutPerson(person=person, at=Spot(span=span.id))))
    menu.addAction("Name, lore and regard…", lambda: PersonDialog(seat, docks.window, person).open())
    add("Delete from the campaign", "deleted")
