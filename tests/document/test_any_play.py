"""What must hold after any legal play, in every ruleset."""

from contextlib import contextmanager, suppress
from random import Random

import pytest

from tests.support.mutation import effort
from tests.support.random_play import RULESETS, action, gesture, reply, start, state
from vtt.campaign.scenes import DeleteScene, DuplicateScene
from vtt.document import Document
from vtt.engine import Choose
from vtt.engine.commands.creatures import Edit, RemoveCreature
from vtt.engine.secrets import players_view
from vtt.errors import Refused
from vtt.storage.campaign_file.check import check
from vtt.storage.error_log import log_path
from vtt.storage.references import faults, unplayable

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("ruleset", RULESETS),
    pytest.mark.parametrize("seed", range(effort(1, 12))),
]


@contextmanager
def telling(story):
    try:
        yield
        assert not log_path().exists(), log_path().read_text(encoding="utf-8")
    except BaseException as error:
        error.add_note("After:\n" + "\n".join(story[-8:]))
        raise


def play_on(document, random, story, **options):
    """Make one gesture. One that is refused must change nothing."""
    before = state(document)
    name, do = gesture(document, random, **options)
    story.append(name)
    try:
        do()
    except Refused as error:
        story.append(f"refused: {error}")
        assert state(document) == before


def assert_sound(document):
    """No record names what is gone, and the rules can still say what everyone may do."""
    play = document.play()
    assert not [*faults(play.campaign), *unplayable(play), *unplayable(players_view(play))]
    fight, here = play.ruleset.round(play), play.scene.placements
    assert {*fight.waiting, *fight.acted, *fight.order} <= here.keys()
    for creature in play.present():
        if creature.sheet:
            assert all(who in here for badge in play.ruleset.summary(play, creature.id).badges for who in badge.toward)
    if isinstance(document.request, Choose) and document.pending_scene == play.scene_id:
        assert all(option.by in (None, *here) for option in document.request.options)


def seeded(document, seed):
    document.random.seed(seed)
    return document


def test_undo_returns_exactly_the_state_before_and_redo_the_state_after(ruleset, seed):
    document, random, story = seeded(Document.in_memory(*start(ruleset)), seed), Random(seed), []
    first = at_rest = state(document)
    with telling(story):
        for _ in range(effort(60, 200)):
            before, steps = state(document), document.store.contents.position
            at_rest = at_rest if document.pending else before
            play_on(document, random, story)
            after, position = state(document), document.store.contents.position
            if position == steps:
                continue
            # Undoing a late offer that was taken in mid-action offers it again, with no redo.
            if story[-1].startswith("reopen") and before[1] and document.pending:
                document.undo()
                assert state(document) == before
                continue
            step = None if document.pending else next(document.steps())
            document.undo()
            # An action that has ended is one step, however many prompts it had.
            assert state(document) == (at_rest if step and not step.interrupted else before)
            document.redo()
            assert state(document) == after
        while document.pending:
            document.answer(reply(document.request, random))
        last = state(document)
        while document.undo_label:
            document.undo()
        assert state(document) == first
        while document.redo_label:
            document.redo()
        assert state(document) == last


def test_a_campaign_saved_at_any_prompt_reopens_at_that_prompt(ruleset, seed, tmp_path):
    path, random, story, prompts = tmp_path / "game.skysea", Random(seed), [], 0
    document = seeded(Document.create(path, *start(ruleset)), seed)
    with telling(story):
        while prompts < effort(8, 40):
            play_on(document, random, story)
            assert len(story) < 3000, "the play raises no prompts"
            if document.pending or random.random() < 0.05:
                prompts += document.pending
                saved = state(document), document.late_offers(), document.undo_label, document.redo_label
                document.close()
                document = seeded(Document.open(path), random.random())
                assert (state(document), document.late_offers(), document.undo_label, document.redo_label) == saved
        document.close()
        assert check(path) == []


def test_deleting_anyone_at_any_moment_leaves_the_round_sound_and_can_be_undone(ruleset, seed):
    document, random, story = seeded(Document.in_memory(*start(ruleset)), seed), Random(seed), []
    with telling(story):
        for _ in range(effort(40, 150)):
            play_on(document, random, story, edits=0.1)
            play, before, request = document.play(), state(document), document.request
            asked = [option.by for option in request.options] if isinstance(request, Choose) else []
            tied = [c.id for c in play.present() if c.sheet and play.ruleset.summary(play, c.id).badges]
            victims = [who for who in asked if who] or tied or list(play.scene.placements)
            if not victims:
                continue
            story.append(f"delete {(who := random.choice(victims))}")
            document.do(RemoveCreature(who=who, for_good=True))
            assert who not in document.campaign.creatures
            assert_sound(document)
            action(document.play(), random)
            document.undo()
            assert state(document) == before


def test_history_stays_sound_when_scenes_undo_rewinding_and_prompts_are_mixed(ruleset, seed, tmp_path):
    document, random, story = seeded(Document.in_memory(*start(ruleset)), seed), Random(seed), []

    def any_scene():
        return random.choice([key for key, scene in document.campaign.scenes.items() if scene.spans])

    def rewind():
        if steps := [step.id for step in document.steps()]:
            document.rewind(random.choice(steps[:8]))

    def look_back():
        if steps := [step.id for step in document.steps()]:
            assert not list(faults(document.state_at(random.choice(steps))))

    moves = {
        "undo": document.undo,
        "undo twice": lambda: (document.undo(), document.conflict("undo"), document.undo()),
        "redo": lambda: (document.conflict("redo"), document.redo()),
        "cancel": document.cancel,
        "rewind": rewind,
        "recover": lambda: [document.recover(future) for future in document.futures()[:1]],
        "look back": look_back,
        "another scene": lambda: document.show_scene(any_scene()),
        "copy a scene": lambda: document.do(DuplicateScene(scene=any_scene())),
        "delete a scene": lambda: document.do(DeleteScene(scene=any_scene())),
        "note": lambda: document.do(Edit(key=("notes", "n"), values={"text": str(random.random())}, title="Note")),
        "undo a note": lambda: document.undo(journal=True),
    }
    with telling(story):
        for _ in range(effort(80, 400)):
            if random.random() < 0.6:
                play_on(document, random, story)
            else:
                story.append(random.choice(list(moves)))
                with suppress(Refused):
                    moves[story[-1]]()
            assert_sound(document)
        document.store.copy_to(tmp_path / "copy.skysea")
        assert check(tmp_path / "copy.skysea") == []
        with Document.open(tmp_path / "copy.skysea") as copy:
            assert state(copy) == state(document)
