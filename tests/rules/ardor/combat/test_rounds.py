"""What scenarios can't say: the turn order, prompts, and edits made in the middle of things."""

import pytest

from tests.support.keep import HEROES, fall, keep, ranks, rewrite, sheet
from vtt.engine import PASS
from vtt.engine.commands.creatures import RemoveCreature
from vtt.errors import Refused
from vtt.rules.ardor.actions.attacks import Injure, undescribed
from vtt.rules.ardor.character.sheet import MOST_TRAITS, Injury
from vtt.rules.ardor.combat.rounds import BeginConflict, EndConflict, NextRound, PassTurn
from vtt.rules.ardor.combat.state import conflict_of, state_of
from vtt.rules.ardor.display.action_list import attacks, beginning, sample_for, stage_roll


@pytest.fixture
def fight():
    document = keep("tower")
    document.do(BeginConflict(order=("captain", "osric", "sellsword", "wren")))
    return document


def attack(document, who, target):
    document.do(attacks(document.play(), who, target)[0])


def status(document):
    return document.ruleset.round(document.play())


def test_turns_follow_the_list(fight):
    with pytest.raises(Refused, match="It is Captain Rook's turn"):
        attack(fight, "osric", "captain")
    for who in ("captain", "osric", "sellsword", "wren"):
        assert status(fight).waiting == (who,)
        fight.do(PassTurn(who=who))
    assert isinstance(status(fight).advance.command, NextRound)


def test_a_reactor_builds_a_pool_and_pays_for_it(fight):
    attack(fight, "captain", "osric")
    fight.answer("osric.react:own-pool")
    fight.answer("osric.skill:strike")
    fight.answer("osric.invoke:aspects/osric/old-soldier")
    roll = fight.request.options[0]
    assert (roll.label, roll.cost) == ("Roll Strike + Longsword + Old soldier: d10, d8, d8", "1 Ardor")
    fall(fight, 9, 1, 1, 8, 8)
    fight.answer(roll.id)
    assert (sheet(fight, "osric").vigor, sheet(fight, "osric").ardor) == (3, 2)


def test_a_reaction_outlives_the_bystander_whose_aspect_it_invoked(fight):
    attack(fight, "captain", "osric")
    fight.answer("osric.react:own-pool")
    fight.answer("osric.invoke:aspects/edda/knows-every-household")
    fight.do(RemoveCreature(who="edda", for_good=True))
    assert fight.request.options[0].label == "Roll Fend + Kite shield: d8, d8"


def test_a_reaction_outlives_its_tool(fight):
    attack(fight, "captain", "osric")
    fight.answer("osric.react:own-pool")
    rewrite(fight, "osric", tools=())
    assert fight.request.options[0].label == "Roll Fend: d8"


@pytest.mark.parametrize("gone", ["captain", "osric"])
@pytest.mark.parametrize("answers", [(), ("osric.react:own-pool",), (PASS,)], ids=["asked", "building", "hurt"])
def test_deleting_either_party_while_asked_leaves_the_round_sound(fight, gone, answers):
    attack(fight, "captain", "osric")
    fall(fight, 8, 8)
    for answer in answers:
        fight.answer(answer)
    assert fight.pending
    before = fight.campaign, fight.request
    fight.do(RemoveCreature(who=gone, for_good=True))
    assert not fight.pending
    assert gone not in conflict_of(fight.play()).order
    assert status(fight).waiting == ("osric" if gone == "captain" else "captain",)
    fight.undo()
    assert (fight.campaign, fight.request) == before


def test_deleting_someone_in_mid_turn_passes_the_turn_on_and_can_be_undone(fight):
    attack(fight, "captain", "osric")
    fall(fight, 8, 8)
    fight.answer(PASS)
    fight.answer("osric.injury-d8")
    wounded = fight.campaign
    fight.do(RemoveCreature(who="captain"))
    assert (conflict_of(fight.play()).turn, status(fight).waiting) == (None, ("osric",))
    assert undescribed(fight.play())[0].describer(fight.play()) == "The GM"
    fight.undo()
    assert fight.campaign == wounded


def test_deleting_the_best_guard_leaves_the_watch_to_the_next():
    document = keep()
    document.do(beginning(document.play(), "subterfuge"))
    fall(document, 1, 6, 6)
    document.do(stage_roll(document.play()))
    assert stage_roll(document.play()).other == "hound"
    document.do(RemoveCreature(who="hound"))
    assert stage_roll(document.play()).other == "porter"


def test_stages_that_were_not_reached_stay_planned():
    document = keep()
    document.do(beginning(document.play(), "subterfuge"))
    fall(document, 1, 6, 6)
    document.do(stage_roll(document.play()))
    document.do(EndConflict())
    assert [stage.name for stage in state_of(document.play()).stages] == ["The postern"]


def test_a_suggested_attack_takes_a_free_invoke_that_helps_and_no_other(fight):
    fall(fight, 8)
    fight.do(sample_for(fight.play(), "captain", "osric", "Prone"))
    fight.answer(PASS)
    assert [ref.name for ref in attacks(fight.play(), "captain", "osric")[0].pool.invoke] == ["Prone"]
    assert attacks(fight.play(), "osric", "captain")[0].pool.invoke == ()
    assert attacks(fight.play(), "sellsword", "osric")[0].pool.invoke  # At 2 Vigor, its d8 replaces a d6.
    rewrite(fight, "captain", vigor=2)
    assert attacks(fight.play(), "captain", "osric")[0].pool.invoke == ()


def test_a_parley_with_a_bystander_can_be_won():
    document = keep("hall")
    document.do(beginning(document.play(), "parley"))
    assert conflict_of(document.play()).order == (*HEROES, "castellan")
    play = document.play()
    play.put(play.creature("castellan").but(side="neutral", sheet=sheet(document, "castellan").but(vigor=0)))
    assert play.ruleset.round(play).subtitle == "The party has won"


def test_a_full_sheet_refuses_another_injury():
    document = keep()
    rewrite(document, "osric", injuries=[Injury(name=f"Cut {number}") for number in range(MOST_TRAITS)])
    with pytest.raises(Refused, match="no room"):
        document.do(Injure(who="osric", name="One more"))
    assert len(ranks(sheet(document, "osric").injuries)) == MOST_TRAITS
