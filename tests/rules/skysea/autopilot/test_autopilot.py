"""What the autopilot does on small set tables, and that it is one step of history."""

from itertools import product
from random import Random

import pytest

from tests.support.mutation import effort
from tests.support.set_tables import set_table as table
from vtt.cli import main
from vtt.document import Document
from vtt.engine import PASS
from vtt.engine.commands.autopilot import PlayRound, PlayTurn, at_odds
from vtt.errors import Refused
from vtt.mapping.edits.ground_effects import CollapseEffect
from vtt.model import Clock, with_rows
from vtt.rules.skysea.character.sheet import write
from vtt.rules.skysea.combat.rounds import EndRound
from vtt.rules.skysea.combat.state import Lasting, fight_of, start
from vtt.rules.skysea.combat.strike_first import StrikeFirst

pytestmark = pytest.mark.slow


def plan(play, who):
    return play.ruleset.tactics.plan(play, who)


def planned(play, who):
    return [getattr(step, "action", step.label(play)) for step in plan(play, who).steps]


def test_a_brute_closes_in_and_strikes():
    play = table(chom=("chom", "yard"), kulu=("kulu", "lane"))
    assert planned(play, "kulu") == ["reposition", "melee"]
    assert plan(play, "kulu").reason == (
        "Kulu repositions to Yard, then attacks Chom: one step brings the enemy into reach."
    )


def test_temperament_decides_between_running_and_walking():
    play = table(chom=("chom", "yard"), kulu=("kulu", "wood"))
    assert planned(play, "kulu") == ["reposition", "run-climb"]
    play.put(play.creature("kulu").but(temperament="skirmisher"))
    assert planned(play, "kulu") == ["reposition", "forego"]


def test_a_cliff_is_climbed():
    play = table(chom=("chom", "ledge"), kulu=("kulu", "yard"))
    play.put(play.scene.but(spans=with_rows(play.scene.spans, play.scene.spans["ledge"].but(level=3))))
    (climb,) = plan(play, "kulu").steps
    assert (climb.action, climb.to.height) == ("run-climb", 1)


def test_an_archer_climbs_while_there_is_time_and_shoots_from_above():
    play = table(chom=("chom", "yard"), bow=("imperial-archer", "field"))
    assert plan(play, "bow").steps[-1].to.height == 1
    play = table(denya=("denya", "lane"), bow=("imperial-archer", "field", {"height": 2}))
    assert planned(play, "bow") in (["ranged"], ["aim"])


def test_an_archer_whose_guard_is_gone_takes_cover_from_missiles():
    play = table(wandu=("wandu", "field"), bow=("imperial-archer", "wood", {"guard": 0, "awareness": 0, "stamina": 0}))
    assert planned(play, "bow") == ["hide"]


def test_a_guardian_takes_the_gate_and_stays_in_it():
    play = table(chom=("chom", "lane"), guard=("imperial-sentinel", "keep"))
    first, last = plan(play, "guard").steps
    assert first.action == "threshold" and first.to.threshold and (last.action, last.target) == ("melee", "chom")


def test_nobody_jumps_out_of_a_gate():
    play = table(chom=("chom", "keep", {"in_threshold": "lane"}), kulu=("kulu", "lane"))
    play.put(play.scene.but(spans=with_rows(play.scene.spans, play.scene.spans["keep"].but(level=1))))
    assert planned(play, "chom") == ["melee"]


def test_a_gates_holder_is_fought_from_the_far_side_though_a_weaker_hero_stands_inside():
    play = table(chom=("chom", "keep", {"in_threshold": "lane"}), wandu=("wandu", "keep"), kulu=("kulu", "yard"))
    step, blow = plan(play, "kulu").steps
    assert (step.to.span, blow.action, blow.target) == ("lane", "melee", "chom")


def test_someone_behind_a_gate_steps_out_to_fight():
    play = table(
        chom=("chom", "keep", {"in_threshold": "lane"}),
        matreyu=("matreyu", "keep", {"behind": "chom"}),
        kulu=("kulu", "keep"),
    )
    assert planned(play, "matreyu") in (["shelter", "melee"], ["shelter", "outflank"])


def test_someone_kept_out_by_a_gap_throws_rocks_and_keeps_the_weapon():
    play = table(chom=("chom", "keep"), kulu=("kulu", "lane"))
    play.put(play.scene.but(links=with_rows(play.scene.links, play.scene.link("keep", "lane").but(kind="gap"))))
    (throw,) = plan(play, "kulu").steps
    assert (throw.action, throw.using) == ("throw", "rock")


def test_a_flier_dives_into_reach():
    play = table(denya=("denya", "yard"), bird=("storm-shrike", "lane", {"flying": True, "height": 5}))
    move, dive, blow = plan(play, "bird").steps
    assert (move.to.span, dive.action, dive.to.height, blow.target) == ("yard", "dive", 1, "denya")


def test_a_hurt_coward_runs_then_flees_and_gives_up_when_cornered():
    hurt = {"life": 1}
    assert planned(table(chom=("chom", "lane"), thief=("cutpurse", "lane", hurt)), "thief")[0] == "reposition"
    assert planned(table(chom=("chom", "yard"), thief=("cutpurse", "wood", hurt)), "thief") == ["Thief flees"]
    assert planned(table(chom=("chom", "field"), thief=("cutpurse", "wood", hurt)), "thief") == ["Thief surrenders"]


def test_abilities_are_used():
    play = table(chom=("chom", "yard"), kulu=("kulu", "yard"))
    assert plan(play, "chom").steps[-1].options == ("mighty-blow",)
    shells = {"items": ["lightning-shells"], "charges": {"lightning-shells": 1}}
    play = table(matreyu=("matreyu", "yard", shells), chom=("chom", "yard", {"life": 0}), kulu=("kulu", "yard"))
    assert planned(play, "matreyu") == ["lightning-shells"]
    assert planned(play, "chom") == ["survive"]


def test_a_slinger_draws_a_blade_at_close_quarters():
    play = table(wandu=("wandu", "yard"), kulu=("kulu", "yard"))
    assert plan(play, "wandu").steps[0].held == ("dagger",)


def test_a_sniper_keeps_the_sling_on_a_perch():
    play = table(wandu=("wandu", "field", {"height": 1}), kulu=("kulu", "field"), far=("girtablin", "lane"))
    assert planned(play, "wandu")[-1] == "ranged" and "equip" not in planned(play, "wandu")


def test_a_flier_dives_rather_than_jumps():
    play = table(denya=("denya", "yard"), dragon=("dragon-rider", "yard", {"flying": True, "height": 2}))
    assert not {"jump-attack", "reposition"} & set(planned(play, "dragon"))


def test_a_span_that_is_about_to_go_is_left_but_the_party_reads_no_secret_clock():
    play = table(chom=("chom", "yard"), kulu=("kulu", "yard"))
    clock = Clock(id="crack", segments=2, filled=1, ticks="round", effects=(CollapseEffect(spans=("yard",)),))
    for secret in (False, True):
        play.put(play.scene.but(clocks={"crack": clock.but(secret=secret)}))
        assert planned(play, "kulu")[0] == "reposition"
        assert (planned(play, "chom")[0] == "reposition") != secret


def test_the_sturdiest_takes_the_gate_to_shield_a_friend():
    play = table(chom=("chom", "keep"), wandu=("wandu", "keep"), kulu=("kulu", "yard"))
    assert planned(play, "chom")[0] == "threshold" and "threshold" not in planned(play, "wandu")


def test_a_long_drop_is_worth_a_shove():
    play = table(matreyu=("matreyu", "ledge", {"held": ["dagger"]}), kulu=("kulu", "ledge", {"stamina": 0}))
    play.campaign = play.campaign.but(open_numbers=True)
    assert planned(play, "matreyu") != ["grab"]
    play.put(play.scene.but(spans=with_rows(play.scene.spans, play.scene.spans["ledge"].but(level=9))))
    assert planned(play, "matreyu") == ["grab"] and "over the edge" in plan(play, "matreyu").reason


def test_a_step_is_taken_to_reach_the_dying():
    shells = {"items": ["lightning-shells"], "charges": {"lightning-shells": 1}}
    play = table(matreyu=("matreyu", "lane", shells), chom=("chom", "yard", {"life": 0}), kulu=("kulu", "wood"))
    assert planned(play, "matreyu") == ["reposition", "lightning-shells"]


def test_the_dying_invoke_an_ideal_once_the_roll_has_fallen_short():
    play = table(wandu=("wandu", "yard", {"life": 0, "spirit": 1}), chom=("chom", "yard"), kulu=("kulu", "wood"))
    document = opened(play, "heroes")
    document.do(PlayTurn(who="wandu"), answerer=lambda ask: (ask.dice[0].sides,) if hasattr(ask, "dice") else None)
    sheet = document.play().creature("wandu").sheet
    assert (sheet.soul, sheet.spirit) == ("stable", 0)


def test_a_foe_plays_the_same_wherever_someone_hides_from_it():
    plans = []
    for span in ("wood", "field", "yard"):
        play = table(wandu=("wandu", span), chom=("chom", "ledge"), kulu=("kulu", "field"))
        seen = plan(play, "kulu")
        start(play, Lasting(kind="hidden", on="wandu", by="kulu"))
        plans.append(plan(play, "kulu"))
        assert plans[-1] != seen
    assert plans[0] == plans[1] == plans[2]


def test_a_hero_plays_the_same_whatever_the_secrets():
    def tables(**secret):
        play = table(chom=("chom", "yard"), one=("kulu", "yard"), two=("kulu", "yard"), **secret)
        weak = play.fork(narrate=True)
        write(weak, "two", life=1, guard=0)
        return play, weak

    staged = tables(lurker=("girtablin", "yard", {"unseen": True, "life": 1}))
    assert len({plan(play, "chom") for play in (*tables(), *staged)}) == 1
    weak = tables()[1]
    weak.campaign = weak.campaign.but(open_numbers=True)
    assert plan(weak, "chom").steps[-1].target == "two"


def opened(play, first="foes"):
    document = Document.in_memory(play.campaign)
    document.random.seed(1)
    document.do(StrikeFirst(how=first))
    return document


def test_the_foes_round_is_one_step_and_asks_only_the_heroes():
    document = opened(table(matreyu=("matreyu", "yard"), one=("kulu", "lane"), two=("girtablin", "lane")))
    before, asked = document.campaign, set()
    document.do(PlayRound())
    while document.request:
        asked |= {option.by for option in document.request.options}
        document.answer(PASS)
    play = document.play()
    assert asked == {"matreyu"} and fight_of(play).side == "heroes"
    assert {play.place(who).span for who in ("one", "two")} == {"yard"}
    document.undo()
    assert document.campaign == before
    assert document.redo_label == "The foes' round, on autopilot"


def test_an_army_is_played_a_part_at_a_time(monkeypatch):
    monkeypatch.setattr("vtt.engine.commands.autopilot.MOST_TURNS", 2)
    document = opened(table(chom=("chom", "yard"), **{f"kulu-{n}": ("kulu", "wood") for n in range(3)}))
    document.do(PlayRound())
    assert fight_of(document.play()).waiting == ("kulu-2",)
    document.do(PlayRound())
    assert fight_of(document.play()).side == "heroes"


def test_a_round_that_waits_for_a_reaction_survives_a_restart(tmp_path):
    play = table(matreyu=("matreyu", "yard"), one=("kulu", "lane"), two=("girtablin", "lane"))
    with Document.create(tmp_path / "a.skysea", play.campaign) as document:
        document.random.seed(2)
        document.do(StrikeFirst(how="foes"))
        document.do(PlayRound())
        document.answer(PASS)
        waiting = document.campaign, document.request
    with Document.open(tmp_path / "a.skysea") as document:
        assert document.request is not None and (document.campaign, document.request) == waiting


def test_a_turn_ends_even_when_something_unknown_is_in_the_way():
    play = table(wandu=("wandu", "keep", {"in_threshold": "lane"}), chom=("chom", "keep"), kulu=("kulu", "lane"))
    start(play, Lasting(kind="hidden", on="wandu", by="kulu"))
    document = opened(play)
    assert planned(document.play(), "kulu")[0] == "reposition"
    document.do(PlayTurn(who="kulu"))
    assert document.play().place("kulu").span == "lane" and fight_of(document.play()).side == "heroes"


def test_standing_orders_bind_the_autopilot():
    def counters(order):
        orders = {"orders": {"counterattack": order}, "held": ["dagger"], "temperament": "brute"}
        document = opened(table(denya=("denya", "yard"), kulu=("girtablin", "yard", orders)))
        document.do(PlayRound(), answerer=lambda ask: (1,) if hasattr(ask, "dice") else ask.options[0].id)
        return sum(entry.event.text.startswith("Kulu counterattacks") for entry in document.log())

    assert counters("never") == 0 < counters("ask")


def test_nobody_is_played_out_of_turn():
    document = opened(table(chom=("chom", "yard"), kulu=("kulu", "lane")), first="heroes")
    for command, reason in ((PlayRound(), "not the foes' round"), (PlayTurn(who="kulu"), "not Kulu's round")):
        with pytest.raises(Refused, match=reason):
            document.do(command)


def test_every_fight_of_the_sample_can_be_played_out_by_the_two_commands(tmp_path):
    """As at the table: narrated, with the foes' numbers secret, and with staged foes sent in by the GM."""
    main(["new", str(tmp_path / "sample.skysea"), "--sample"])
    with Document.open(tmp_path / "sample.skysea", read_only=True) as sample:
        campaign = sample.campaign
    for seed, scene in product(range(effort(1, 15)), campaign.scenes):
        document, random = Document.in_memory(campaign, scene), Random(seed)
        tactics = document.ruleset.tactics
        if not at_odds(document.play(), tactics):
            continue
        document.random.seed(seed)
        document.do(StrikeFirst())
        for _ in range(400):
            play, request = document.play(), document.request
            staged = [who for who in play.scene.placements if play.staged(who) and not PlayTurn(who=who).barred(play)]
            if request:
                document.answer(random.choice([request.default, *(option.id for option in request.options)]))
            elif not at_odds(play, tactics):
                break
            elif staged:
                document.do(PlayTurn(who=staged[0]))
            elif fight_of(play).side == "foes":
                document.do(PlayRound())
            else:
                document.do(PlayTurn(who=fight_of(play).waiting[0]) if fight_of(play).waiting else EndRound())
        assert not at_odds(document.play(), tactics), (scene, seed)
        assert not any("taken back" in entry.event.text for entry in document.log()), (scene, seed)
