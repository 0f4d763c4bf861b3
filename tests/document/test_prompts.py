"""An action that waits for an answer."""

import pytest

from tests.support import tiny
from tests.support.campaigns import create, jab, log, name_of, numbers, rename, rolling, write_note
from tests.support.random_play import state
from vtt.campaign.scenes import DeleteScene, DuplicateScene
from vtt.document import Document, transaction
from vtt.engine import PASS, Die, Option, Roll
from vtt.engine.commands.creatures import AddCreature, Edit, Place, RemoveCreature
from vtt.engine.commands.dice import UseRealDice
from vtt.errors import BadInput, Refused, UserError
from vtt.model import Spot
from vtt.storage.error_log import log_path

RIPOSTE = "birch.riposte"


@pytest.fixture
def document():
    """Ash has missed with a 1, and Birch may riposte."""
    document = Document.in_memory(tiny.campaign())
    jab(document, 1)
    return document


def faces(document):
    return [die.face for logged in document.log() for die in logged.event.dice]


def add_a_foe(document):
    document.do(AddCreature(creature=tiny.campaign().creatures["birch"], at=Spot(span="yard")))


def test_the_table_shows_what_has_happened_so_far_and_other_actions_wait(document):
    assert (document.request.question, log(document)) == ("Ash missed.", ["Ash misses Birch"])
    with pytest.raises(Refused, match="is waiting for an answer"):
        jab(document, 5)
    with pytest.raises(BadInput, match="not on offer"):
        document.answer("ash.riposte")
    document.answer(RIPOSTE, answerer=rolling(6))
    assert (numbers(document, "ash").pluck, document.pending) == (2, False)
    document.undo()
    assert (document.campaign, document.pending, document.undo_label) == (tiny.campaign(), False, None)


def test_undo_steps_back_through_a_chain_and_never_rolls_again(document):
    first = state(document)
    document.answer(RIPOSTE, answerer=rolling(2))
    assert document.undo_label == "Answer in “Ash jabs”"
    document.undo()
    assert state(document) == first
    document.answer(RIPOSTE)
    assert faces(document) == [1, 2]


def test_a_cancelled_action_can_be_redone_with_its_dice(document):
    before = state(document)
    document.cancel()
    assert (document.pending, log(document), document.redo_label) == (False, [], "Ash jabs")
    document.redo()
    assert state(document) == before


def test_a_mistyped_real_die_is_asked_for_again_after_undo():
    document = Document.in_memory(tiny.campaign())
    document.do(UseRealDice(on=True))
    jab(document)
    with pytest.raises(BadInput, match="no face 7"):
        document.answer((7,))
    for reply in ((1,), RIPOSTE, (2,)):
        document.answer(reply)
    document.undo()
    document.undo()
    document.answer(RIPOSTE)
    assert isinstance(document.request, Roll)
    document.answer((3,))
    assert faces(document) == [1, 3]


def test_standing_orders_answer_for_the_table():
    document = Document.in_memory(tiny.campaign())
    for who, order in (("birch", "always"), ("ash", "never")):
        document.do(Edit(key=("creatures", who), values={"orders": {"riposte": order}}, title="Order"))
    jab(document, 1, 2)
    assert (document.pending, log(document)) == (False, ["Ash misses Birch", "Birch misses Ash"])


def test_an_action_that_would_never_end_is_stopped(monkeypatch):
    monkeypatch.setattr(transaction, "MOST_ANSWERS", 200)
    document = Document.in_memory(tiny.campaign())
    endless = lambda request: (1,) if isinstance(request, Roll) else None if request.late else request.options[0].id  # noqa: E731
    with pytest.raises(UserError, match="had not ended after 200"):
        document.do(tiny.Jab(by="ash", on="birch"), answerer=endless)
    assert (document.campaign, document.pending) == (tiny.campaign(), False)


def test_an_error_in_a_rule_leaves_the_prompt_as_it_was(document, monkeypatch):
    before = state(document)
    with monkeypatch.context() as broken:
        broken.setattr(tiny, "spend", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            document.answer(RIPOSTE, answerer=rolling(6))
    assert state(document) == before
    document.answer(RIPOSTE, answerer=rolling(6))
    assert numbers(document, "ash").pluck == 2


def test_an_edit_in_mid_prompt_is_seen_by_the_rest_of_the_action(document):
    rename(document, "Oak")
    assert document.pending and document.undo_label == "Edit during “Ash jabs”"
    document.answer(RIPOSTE, answerer=rolling(6))
    assert log(document) == ["Ash misses Birch", "Rename to Oak", "Birch jabs Oak"]
    assert document.next_step("undo").is_edit


def test_an_edit_that_takes_the_last_offer_away_ends_the_prompt(document):
    document.do(Edit(key=("creatures", "birch"), values={"sheet": tiny.Pluck(pluck=0)}, title="Tire"))
    assert (document.pending, document.undo_label) == (False, "Tire")
    document.undo()
    assert (document.pending, numbers(document, "birch").pluck) == (True, 3)


def test_an_edit_that_is_refused_leaves_the_prompt_as_it_was(document):
    before = state(document)
    with pytest.raises(Refused, match="no longer on the map"):
        document.do(Place(who="ash", to=Spot(span="moon")))
    assert state(document) == before


def test_cancelling_keeps_the_edits_made_meanwhile(document):
    rename(document, "Oak")
    before = state(document)
    document.cancel()
    assert (name_of(document), log(document), document.pending) == ("Oak", ["Rename to Oak"], False)
    document.undo()
    assert state(document) == before


def test_notes_and_work_in_other_scenes_are_not_part_of_the_action(document):
    write_note(document, "Birch cheats.")
    document.do(DuplicateScene(scene="road"))
    document.show_scene("road")
    document.do(Edit(key=("scenes", "road"), values={"name": "The long road"}, title="Rename"))
    document.show_scene("inn")
    document.answer(PASS)
    document.undo()
    campaign = document.campaign
    assert (len(campaign.notes), len(campaign.scenes), campaign.scenes["road"].name) == (1, 3, "The long road")


def test_someone_who_joined_in_mid_prompt_can_be_put_in_another_scene(document):
    add_a_foe(document)
    document.show_scene("road")
    document.do(Place(who="birch-2", to=Spot(span="ford")))
    assert document.pending and "birch-2" in document.play().scene.placements


@pytest.mark.parametrize("deletion", [RemoveCreature(who="birch", for_good=True), DeleteScene(scene="inn")])
def test_deleting_whoever_is_asked_takes_the_action_back_and_one_undo_restores_the_prompt(document, deletion):
    rename(document, "Oak")
    before = state(document)
    document.do(deletion)
    after = state(document)
    assert (document.pending, list(document.campaign.creatures), name_of(document)) == (False, ["ash"], "Oak")
    event = document.log()[0].event
    assert event.text == "“Ash jabs” can't go on, and is taken back"
    assert event.lines[-1].text == "Ash had rolled 1 on d6"
    assert document.undo_label.startswith("Delete")
    document.undo()
    assert state(document) == before
    document.redo()
    assert state(document) == after


def test_a_deletion_that_the_rule_did_not_foresee_still_wins(monkeypatch):
    async def meddle(play, by, on):
        await play.offer("meddle", "Meddle?", lambda: [Option("birch-2", "meddle", play.name("birch-2"))])

    monkeypatch.setattr(tiny, "jab", meddle)
    document = Document.in_memory(tiny.campaign())
    add_a_foe(document)
    jab(document)
    document.do(RemoveCreature(who="birch-2"))
    assert not document.pending and "birch-2" not in document.campaign.creatures


async def rolls_a_d8(play, by, on):
    await Roll(by, (Die("jab", 8),), "to jab")


async def asks_nothing(play, by, on):
    return


async def is_broken(play, by, on):
    raise KeyError("oops")


@pytest.mark.parametrize("rule", [rolls_a_d8, asks_nothing, is_broken])
def test_a_saved_prompt_that_no_longer_fits_the_rules_is_taken_back_with_its_dice_shown(rule, tmp_path, monkeypatch):
    with create(tmp_path / "game.skysea") as document:
        jab(document, 5)
        jab(document, 2)
        rename(document, "Oak")
    monkeypatch.setattr(tiny, "jab", rule)
    for _ in range(2):
        with Document.open(tmp_path / "game.skysea") as document:
            assert log(document) == ["Ash jabs Birch", "“Ash jabs” can't go on, and is taken back", "Rename to Oak"]
            assert document.log()[1].event.lines[-1].text == "Ash had rolled 2 on d6"
            assert (document.pending, name_of(document), numbers(document, "birch").pluck) == (False, "Oak", 2)
    assert log_path().exists() == (rule is is_broken)


def spend_luck(document):
    name, request = document.late_offers()[0]
    document.reopen(name, request.options[0].id)


def test_a_late_offer_reopens_the_last_roll_with_the_same_dice(tmp_path):
    with create(tmp_path / "game.skysea") as document:
        jab(document, 3)
        document.answer(PASS)
    with Document.open(tmp_path / "game.skysea") as document:
        spend_luck(document)
        assert (log(document), faces(document), document.late_offers()) == (["Ash jabs Birch"], [3], [])
        assert (numbers(document, "ash").luck, numbers(document, "birch").pluck) == (0, 2)
        document.undo()
        assert (log(document), numbers(document, "ash").luck) == (["Ash misses Birch"], 1)


@pytest.mark.parametrize(("error", "logged"), [(KeyError("a fault"), True), (Refused("A rule has changed."), False)])
def test_a_fault_in_replaying_the_last_action_is_logged(tmp_path, monkeypatch, error, logged):
    def fail(*_):
        raise error

    with create(tmp_path / "game.skysea") as document:
        jab(document, 3)
        document.answer(PASS)
    monkeypatch.setattr(transaction.Run, "replay", fail)
    with Document.open(tmp_path / "game.skysea") as document:
        assert (document.late_offers(), log_path().exists()) == ([], logged)


def test_a_fault_in_making_an_edit_again_is_logged(document, monkeypatch):
    rename(document, "Oak")
    monkeypatch.setattr(Edit, "run", lambda *_: {}["a fault"])
    document.cancel()
    assert not document.pending and "a fault" in log_path().read_text()


def test_a_late_offer_lapses_with_the_next_step(document):
    document.answer(PASS)
    (name, request), *_ = document.late_offers()
    rename(document, "Oak")
    with pytest.raises(Refused, match="can no longer be reopened"):
        document.reopen(name, request.options[0].id)


@pytest.mark.parametrize("face", [1, 3])
def test_a_late_offer_taken_in_mid_prompt_is_undone_to_that_prompt(face):
    document = Document.in_memory(tiny.campaign())
    jab(document, face)
    add_a_foe(document)
    before = state(document)
    spend_luck(document)
    assert (numbers(document, "ash").luck, document.pending) == (0, face == 1)
    assert list(document.campaign.creatures) == ["ash", "birch", "birch-2"]
    document.undo()
    assert state(document) == before


@pytest.mark.parametrize("take_back", [Document.cancel, Document.undo])
def test_taking_a_reopened_action_back_neither_loses_its_edits_nor_makes_them_twice(document, take_back):
    add_a_foe(document)
    document.answer(PASS)
    before = state(document)
    spend_luck(document)
    take_back(document)
    assert state(document) == before
