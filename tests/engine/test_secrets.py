"""The filter that stands between the campaign and the players."""

import pytest

from tests.support import tiny
from vtt.document import Document
from vtt.engine import Event, Line, Roll
from vtt.engine.commands.creatures import Edit, Place
from vtt.engine.secrets import players_event, players_view
from vtt.model import Note, Spot


def edit(document, *key, **values):
    document.do(Edit(key=key, values=values, title="Edit"))


@pytest.fixture
def document():
    return Document.in_memory(tiny.campaign())


def seen(document):
    return players_view(document.play())


def test_a_foes_numbers_and_notes_are_secret_until_revealed(document):
    edit(document, "creatures", "birch", sheet=tiny.Pluck(pluck=1), notes="Wants peace")
    secret = seen(document).creature("birch")
    assert (secret.sheet, secret.notes) == (tiny.Pluck(), "")
    edit(document, "creatures", "birch", revealed=("all",))
    known = seen(document).creature("birch")
    assert (known.sheet.pluck, known.notes) == (1, "Wants peace")


def test_open_numbers_show_the_arithmetic_but_not_the_notes(document):
    event = Event(text="A hit", lines=(Line(text="6 − Guard 3 = 3", safe="3 lost"), Line(text="Armor 1")))
    assert [line.text for line in players_event(document.play(), event).lines] == ["3 lost"]
    edit(document, open_numbers=True)
    edit(document, "creatures", "birch", notes="Wants peace")
    assert players_event(document.play(), event) == event
    assert seen(document).creature("birch").notes == ""


def test_entering_a_span_reveals_it_and_those_in_it(document):
    document.do(Place(who="birch", to=Spot(span="hall")))
    edit(document, "scenes", "inn", "spans", "hall", explored=False)
    assert "birch" not in seen(document).campaign.creatures and seen(document).scene.spans["hall"].name == ""
    document.do(Place(who="ash", to=Spot(span="hall")))
    assert "birch" in seen(document).scene.placements and seen(document).scene.spans["hall"].name == "Hall"


def test_what_a_staged_foe_did_stays_private_after_it_attacks(document):
    edit(document, "scenes", "inn", "placements", "birch", unseen=True)
    document.do(Place(who="birch", to=Spot(span="hall")))
    document.do(Place(who="birch", to=Spot(span="yard")))
    document.do(tiny.Jab(by="birch", on="ash"), answerer=lambda request: (6,) if isinstance(request, Roll) else None)
    heard = [players_event(document.play(), logged.event) for logged in document.log()]
    assert [event.text for event in heard if event] == ["Birch jabs Ash"]


def test_other_scenes_and_private_notes_are_left_out():
    notes = {"map": Note(id="map", shared=True, scene="road"), "plot": Note(id="plot", text="The twist")}
    view = seen(Document.in_memory(tiny.campaign().but(notes=notes))).campaign
    assert list(view.scenes) == ["inn"]
    assert view.notes == {"map": Note(id="map", shared=True)}
