import pytest

from tests.support import tiny
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.model import Note, with_rows
from vtt.notes.links import LinkIndex, NoteLink
from vtt.seats import SHARED_SCREEN, Seat


def campaign(*notes):
    return tiny.campaign().but(notes=with_rows({}, *notes))


def found(campaign, name):
    return [each.address for each in LinkIndex(campaign).find(NoteLink.read(name))]


def test_links_lead_to_notes_creatures_spans_and_scenes():
    made = campaign(Note(id="n", title="Hanno’s well", text="---\naliases:\n  - The pit\n---\n"))
    inn = made.scenes["inn"]
    assert found(made, "hanno's  WELL#Depths|it") == found(made, "the pit") == ["note:n"]
    assert found(made, made.creatures["birch"].name) == ["creature:birch"]
    assert found(made, inn.name) == ["scene:inn"]
    assert found(made, inn.spans["hall"].name) == ["span:inn/hall"]


def test_two_things_of_one_name_are_both_found_and_each_can_be_named():
    made = campaign(Note(id="n", title="Birch"))
    assert found(made, "Birch") == ["note:n", "creature:birch"]
    index = LinkIndex(made)
    assert all(found(made, index.link_to(each)[2:-2]) == [each.address] for each in index.things if each.name)


@pytest.mark.parametrize(
    ("key", "field", "name"),
    [
        (("notes", "b"), "title", "Well"),
        (("creatures", "birch"), "name", "Birch"),
        (("scenes", "inn", "spans", "hall"), "name", "Hall"),
    ],
)
def test_a_rename_breaks_no_link_and_is_undone_whole(key, field, name):
    start = campaign(Note(id="a", text=f"See [[{name}]]"), Note(id="b", title="Well"))
    seat = Seat(Document.in_memory(start))
    seat.do(Edit(key=("notes", "b"), values={"text": "x"}, title="Write"))
    before = seat.play.campaign
    seat.do(Edit(key=key, values={field: "Other"}, title="Rename", continues=True))
    after = seat.play.campaign
    assert found(after, name) == found(after, "Other") != []
    assert LinkIndex(after).with_present_names(after.notes["a"]) == f"See [[Other|{name}]]"
    seat.turn("undo", journal=key[0] == "notes")
    assert seat.play.campaign == before


def test_players_cannot_tell_a_link_to_a_secret_from_one_to_nothing():
    text = "---\nvillain: Birch\n---\n[[The traitor|A friend]] saw [[Plot]] and [[Sign]].%%He lies.%% ![[traitor.png]]"
    shared = Note(id="a", text=text, shared=True, folder="Traitor", embedded={"traitor.png": "1", "cut.png": "2"})
    sign = Note(id="sign", title="Sign", shared=True)
    secrets = Note(id="t", title="The traitor", text="[[Sign]]"), Note(id="p", title="Plot"), Note(id="s", title="Sign")
    one, other = (
        Seat(Document.in_memory(campaign(shared, sign, *more)), SHARED_SCREEN).play.campaign for more in (secrets, ())
    )
    assert one == other
    assert one.notes["a"] == Note(
        id="a",
        text="A friend saw Plot and [[note:sign|Sign]]. ![[picture 1]]",
        shared=True,
        embedded={"picture 1": "1"},
    )
