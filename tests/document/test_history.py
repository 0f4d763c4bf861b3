import pytest

from tests.support import tiny
from tests.support.campaigns import create, jab, log, name_of, numbers, rename, write_note
from vtt.campaign.scenes import DeleteScene, DuplicateScene
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Edit, Place, RemoveCreature
from vtt.errors import BadInput, Refused
from vtt.model import Spot
from vtt.storage.campaign_file import store


@pytest.fixture
def document():
    return Document.in_memory(tiny.campaign())


def name_the_ford(document, name):
    document.do(Edit(key=("scenes", "road", "spans", "ford"), values={"name": name}, title="Name the ford"))


def test_a_step_is_announced_once_with_what_it_changed(document):
    heard = []
    document.subscribe(heard.append)
    jab(document, 5)
    document.undo()
    assert [change.keys for change in heard] == [{("creatures", "birch")}] * 2
    assert [[event.text for event in change.events] for change in heard] == [["Ash jabs Birch"], []]


def test_a_view_that_fails_does_not_leave_the_others_stale(document):
    heard = []
    document.subscribe(lambda change: 1 / 0)
    document.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        rename(document, "Oak")
    assert len(heard) == 1


def test_a_refused_or_empty_command_is_no_step(document):
    with pytest.raises(Refused, match="Choose someone"):
        jab(document, on="ash")
    with pytest.raises(BadInput, match="side"):
        document.do(Edit(key=("creatures", "ash"), values={"side": "dragons"}, title="Turn"))
    document.do(Edit(key=("creatures", "ash"), values={"name": "Ash"}, title="Nothing"))
    assert (document.campaign, document.undo_label) == (tiny.campaign(), None)


def test_a_rule_that_makes_an_unreadable_record_is_refused(document, monkeypatch):
    def overspend(play, who, number):
        play.put(play.creature(who).but(sheet=tiny.Pluck().but(pluck=-1)))

    monkeypatch.setattr(tiny, "spend", overspend)
    with pytest.raises(Refused, match="can't be saved: creatures/birch"):
        jab(document, 5)
    assert document.campaign == tiny.campaign()


def test_redo_keeps_its_dice_and_needs_no_rule(document, monkeypatch):
    jab(document, 5)
    events = document.log()[0].event
    document.undo()
    assert (numbers(document, "birch").pluck, log(document), document.redo_label) == (3, [], "Ash jabs")
    monkeypatch.delattr(tiny, "jab")
    document.redo()
    assert (numbers(document, "birch").pluck, document.log()[0].event) == (2, events)


def test_undo_takes_only_the_last_step_of_the_scene_in_view(document):
    jab(document, 5)
    document.show_scene("road")
    assert document.undo_label is None
    name_the_ford(document, "Shallows")
    document.show_scene("inn")
    write_note(document, "Remember the ford.")
    assert (document.undo_label, document.conflict("undo")) == ("Ash jabs", None)
    document.undo()
    assert numbers(document, "birch").pluck == 3
    assert document.campaign.scenes["road"].spans["ford"].name == "Shallows"
    assert document.campaign.notes["note"].text == "Remember the ford."


def test_work_elsewhere_leaves_a_scene_its_redo(document):
    jab(document, 5)
    document.undo()
    write_note(document, "A note")
    document.show_scene("road")
    name_the_ford(document, "Shallows")
    document.show_scene("inn")
    document.redo()
    assert numbers(document, "birch").pluck == 2


def test_the_journal_has_its_own_undo(document):
    write_note(document, "First")
    write_note(document, "Second")
    jab(document, 5)
    document.undo(journal=True)
    assert (document.campaign.notes["note"].text, numbers(document, "birch").pluck) == ("First", 2)
    document.redo(journal=True)
    assert document.campaign.notes["note"].text == "Second"


def test_undo_says_first_when_a_later_step_elsewhere_touched_the_same_record(document):
    jab(document, 5)
    document.show_scene("road")
    rename(document, "Birch the Grey", who="birch")
    document.show_scene("inn")
    assert "A later step elsewhere also changed Birch the Grey" in document.conflict("undo")
    document.undo()
    assert (numbers(document, "birch").pluck, name_of(document, "birch")) == (3, "Birch the Grey")


def test_undoing_a_creature_that_has_since_gone_elsewhere_leaves_no_empty_token(document):
    document.do(AddCreature(creature=document.campaign.creatures["birch"], at=Spot(span="yard")))
    document.show_scene("road")
    document.do(Place(who="birch-2", to=Spot(span="ford")))
    document.show_scene("inn")
    assert "Birch 2" in document.conflict("undo")
    document.undo()
    assert not document.campaign.scenes["road"].placements
    document.redo()
    assert "birch-2" in document.campaign.scenes["road"].placements


def test_undo_elsewhere_never_takes_away_a_scene_that_has_been_worked_on(document):
    document.do(DuplicateScene(scene="road"))
    (copy,) = document.campaign.scenes.keys() - {"inn", "road"}
    document.show_scene(copy)
    rename(document, "Oak")
    document.show_scene("inn")
    assert document.undo_label is None


def test_redo_shows_a_scene_that_comes_back_only_when_nothing_more_awaits_redo(document):
    document.do(DuplicateScene(scene="road"))
    rename(document, "Oak")
    for turn in (document.undo, document.undo, document.redo, document.redo):
        turn()
    assert (document.scene_id, name_of(document)) == ("inn", "Oak")
    for turn in (lambda: document.do(DuplicateScene(scene="road")), document.undo, document.redo):
        turn()
    assert document.play().scene.name == "The road 3"


def test_a_deleted_scene_comes_back_with_its_history(document):
    jab(document, 5)
    document.do(DeleteScene(scene="inn"))
    assert (document.scene_id, document.undo_label) == ("road", "Delete The inn")
    document.undo()
    assert (document.scene_id, log(document), document.undo_label) == ("inn", ["Ash jabs Birch"], "Ash jabs")


def test_a_deleted_creature_comes_back_with_its_wounds_and_its_place(document):
    jab(document, 5)
    document.do(Place(who="birch", to=Spot(span="hall", at=(20, 3))))
    before = document.campaign
    document.do(RemoveCreature(who="birch", for_good=True))
    document.undo()
    assert document.campaign == before


def test_undo_and_redo_are_unlimited_and_outlast_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_STEPS_AT_HAND", 3)
    with create(tmp_path / "game.skysea") as document:
        for number in range(20):
            rename(document, f"Ash {number}")
        document.undo()
    with Document.open(tmp_path / "game.skysea") as document:
        assert document.redo_label == "Rename to Ash 19"
        for _ in range(19):
            document.undo()
        assert (document.campaign, document.undo_label) == (tiny.campaign(), None)


def test_the_log_is_read_a_page_at_a_time(document):
    for number in range(7):
        rename(document, str(number))
    newest = document.log(3)
    older = document.log(3, before=newest[0].step)
    assert [logged.event.text[-1] for logged in older + newest] == list("123456")


def test_any_entry_shows_the_table_as_it_was_then(document):
    states = {}
    for change in (lambda: jab(document, 5), lambda: rename(document, "Oak"), lambda: jab(document, 6)):
        change()
        states[document.log()[-1].step] = document.campaign
    document.do(RemoveCreature(who="birch"))
    assert {step: document.state_at(step) for step in states} == states


def test_a_future_that_was_rewound_past_can_be_recovered_and_so_can_the_one_that_it_replaces(document):
    rename(document, "Oak")
    fork = document.log()[-1].step
    jab(document, 5)
    jab(document, 6)
    first = document.campaign, log(document)
    document.rewind(fork)
    assert (numbers(document, "birch").pluck, document.redo_label, document.futures()) == (3, "Oak jabs", [])
    rename(document, "Elm")
    second = document.campaign, log(document)
    assert [(future.label, future.steps) for future in document.futures()] == [("Oak jabs", 2)]
    document.recover(document.futures()[0])
    assert (document.campaign, log(document)) == first
    assert [future.label for future in document.futures()] == ["Rename to Elm"]
    document.recover(document.futures()[0])
    assert (document.campaign, log(document)) == second


def test_a_long_run_of_undos_is_kept_as_a_future_too(document):
    for number in range(5):
        rename(document, str(number))
    for _ in range(5):
        document.undo()
    rename(document, "Oak")
    assert [future.steps for future in document.futures()] == [5]


def test_rewinding_to_a_step_of_another_scene_is_refused(document):
    rename(document, "Oak")
    document.show_scene("road")
    name_the_ford(document, "Shallows")
    with pytest.raises(Refused, match="no longer in this scene's history"):
        document.rewind(1)
    assert document.undo_label == "Name the ford"
