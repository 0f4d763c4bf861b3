from tests.support.keep import fall, keep, ranks, rewrite, sheet
from vtt.engine.secrets import players_event, players_view
from vtt.rules.ardor.character.sheet import Aspect, sheet_of
from vtt.rules.ardor.combat.rounds import BeginConflict, PlanStages
from vtt.rules.ardor.combat.state import Stage
from vtt.rules.ardor.display.action_list import attacks, beginning, sample_for, stage_roll
from vtt.rules.ardor.rolls.aspects import Ref
from vtt.rules.ardor.rolls.pool import used_as


def seen(document, who):
    return sheet_of(players_view(document.play()), who)


def heard(document):
    events = [players_event(document.play(), logged.event) for logged in document.log()]
    return "\n".join(text for event in events if event for text in (event.text, *(line.text for line in event.lines)))


def test_campaigns_that_differ_in_secrets_look_the_same():
    one, other = keep(), keep()
    rewrite(other, "patrol", vigor=9, max_vigor=9, ardor=7, skills={"sense": 20}, tools=(), concept="A spy")
    rewrite(other, "porter", skills={"sense": 12}, aspects=[Aspect(name="Takes bribes")])
    other.do(PlanStages(stages=(Stage(name="A hidden post", guards=("captain",)),)))
    assert one.campaign != other.campaign
    assert players_view(one.play()).campaign == players_view(other.play()).campaign
    assert heard(one) == heard(other)


def test_players_are_not_told_which_guard_is_best_or_what_lies_ahead():
    document = keep()
    document.do(beginning(document.play(), "subterfuge"))
    view = players_view(document.play())
    assert view.ruleset.round(view).subtitle == "The dry moat: Edda against whoever is watching"
    assert "postern" not in view.scene.rules.model_dump_json()
    rewrite(document, "patrol", skills={"sense": 10})
    fall(document, 4, 3, 3)
    document.do(stage_roll(view))
    assert "Moat patrol reacts: d10 → 4" in heard(document)


def test_a_roll_shows_its_dice_and_the_loss_and_no_more():
    document = keep("tower")
    fall(document, 2, 1, 9, 1)
    document.do(attacks(document.play(), "osric", "captain")[0])
    assert "Captain Rook reacts: d8, d6 → 2, 1" in heard(document)
    assert "Captain Rook loses 1 Vigor" in heard(document)
    assert not any(secret in heard(document) for secret in ("Brigandine", "Fend", "4 → 3"))
    assert document.ruleset.summary(players_view(document.play()), "captain").life is None


def test_an_aspect_is_known_once_the_party_invokes_it_or_makes_it():
    document = keep("hall")
    assert seen(document, "castellan").aspects == ()
    plea = attacks(document.play(), "osric", "castellan")[0].but(may_react=False)
    fear = Ref(section="aspects", holder="castellan", name="Afraid of her own captain")
    fall(document, 1, 1, 1)
    document.do(plea.but(pool=used_as(plea.pool, fear, "invoke")))
    fall(document, 8)
    document.do(sample_for(document.play(), "osric", "castellan", "Frightened").but(may_react=False))
    assert ranks(seen(document, "castellan").aspects) == {"Afraid of her own captain": 8, "Frightened": 8}
    assert len(sheet(document, "castellan").aspects) == 3


def test_a_heros_reaction_is_not_offered_a_foes_secrets():
    document = keep("tower")
    document.do(BeginConflict(order=("captain", "osric")))
    document.do(attacks(document.play(), "captain", "osric")[0])
    document.answer("osric.react:own-pool")
    offered = " ".join(option.variant_label for option in document.request.options)
    assert "Old soldier" in offered
    assert not any(secret in offered for secret in ("Never fights fair", "Poleaxe"))
