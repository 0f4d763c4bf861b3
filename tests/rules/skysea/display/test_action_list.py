"""What the action bar, a drag and the log say."""

import pytest

from tests.support.skysea import Table, foe, hero
from vtt.engine.secrets import players_event
from vtt.model import Spot
from vtt.rules.skysea.abilities.hooks import BEHAVIOURS
from vtt.rules.skysea.actions.base import ACTION_RULES
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.schema import Ability

TOWER = {"span": "yard", "feature": "yard-tower"}


@pytest.mark.parametrize(
    ("who", "to", "label"),
    [
        ("wandu", Spot(span="yard", at=(1, 1)), "Move within the span"),
        ("wandu", Spot(span="yard", threshold="yard-doorway"), "Hold the threshold"),
        ("wandu", Spot(span="yard", threshold="yard-gate"), "Kulu holds that threshold"),
        ("wandu", Spot(span="lane"), "Reposition: 1 Guard or Awareness"),
        ("wandu", Spot(span="far"), "Reposition (1 Guard), then Run/Climb"),
        ("wandu", Spot(span="ledge"), "Needs Run/Climb"),
        ("wandu", Spot(**TOWER, height=2), "Needs Run/Climb"),
        ("wandu", Spot(span="court"), "Blocked by Kulu"),
        ("wandu", Spot(span="void"), "No bottom"),
        ("chom", Spot(**TOWER, height=1), "Reposition: 1 Guard or Awareness"),
        ("chom", Spot(span="yard"), "Fall 2: −2 Guard, −2 Life"),
        ("chom", Spot(span="lane"), "Fall 2: −2 Guard, −2 Life"),
        ("bird", Spot(span="yard", height=1), "Dive: free"),
        ("bird", Spot(span="void", height=2), "Reposition: 1 Guard or Awareness"),
        ("kulu", Spot(span="lane"), "It is the heroes' round"),
    ],
)
def test_a_drag_says_what_the_drop_will_do(who, to, label):
    bird = foe("storm-shrike", side="allies", flying=True, height=2)
    table = Table(wandu=hero("wandu"), chom=hero("chom", height=2), kulu=foe(in_threshold="court"), bird=bird)
    table.do(StrikeFirst(how="heroes"))
    move = table.play.ruleset.move(table.play, who, to)
    assert (move.label, move.danger) == (label, label.startswith(("Fall", "No bottom")))
    if not move.refusal:
        table.do(move.command, 8)
        table.pass_all()
        assert table.play.place(who).span == to.span


def test_outside_a_fight_walking_and_climbing_are_free_and_a_fall_still_hurts():
    table = Table(wandu=hero("wandu"), kulu=foe())
    for to in (Spot(span="far"), Spot(span="cliff"), Spot(**TOWER, height=2), Spot(span="lane")):
        move = table.play.ruleset.move(table.play, "wandu", to)
        table.do(move.command)
        assert (move.label, table.play.place("wandu").spot) == ("Move: free", to)
    for _ in range(2):
        card = table.action("wandu", "reposition")
        table.do(card.command)
        assert (card.detail, table.play.place("wandu").span) == ("free outside a fight", card.command.to.span)
    assert (table.sheet("wandu").guard, table.sheet("wandu").awareness) == (3, 5)
    table = Table(wandu=hero("wandu", span="cliff"))
    table.do(table.action("wandu", "fall:yard").command)
    assert table.sheet("wandu").life == 1


def test_a_free_move_is_refused_once_a_fight_has_begun():
    table = Table(wandu=hero("wandu"), kulu=foe())
    free = table.action("wandu", "reposition").command
    table.do(StrikeFirst(how="heroes"))
    assert free.barred(table.play).reason == "A fight is under way."


def test_a_gate_is_taken_from_the_side_that_one_is_on_and_only_on_ones_turn():
    table = Table(chom=hero("chom", span="court"), wandu=hero("wandu", span="court"), kulu=foe())
    gate = Spot(span="yard", threshold="yard-gate")
    table.do(StrikeFirst(how="foes"))
    assert table.play.ruleset.move(table.play, "chom", gate).label == "It is the foes' round"
    assert table.action("chom", "threshold:yard-gate").refusal.reason == "It is the foes' round."
    table.act("kulu", "forego")
    table.do(table.play.ruleset.move(table.play, "chom", gate).command)
    assert (table.play.place("chom").span, table.play.place("chom").threshold) == ("court", "yard-gate")
    relation = table.play.ruleset.relation
    assert [relation(table.play, who, "kulu") for who in ("chom", "wandu")] == ["Range 1", "Range 2"]
    assert table.play.ruleset.actions(table.play, "chom", "kulu")[0].label == "Spear → Kulu"
    table.act("wandu", "forego")
    assert table.action("wandu", "shelter:chom").refusal.reason == "Wandu has acted this round."


def test_a_card_shows_an_ambushers_die_and_what_the_gm_adds():
    table = Table(chom=hero("chom"), kulu=foe(unseen=True))
    card = table.action("kulu", "melee", "chom")
    assert card.detail == "higher of d6, d4"
    adjusted = card.command.but(modifier=-2, extra_die=10)
    assert table.play.ruleset.describe(table.play, adjusted).detail == "highest of d6, d4, d10 · −2 from the GM"
    assert adjusted.acts_for(table.play) is None
    table.do(adjusted, 1, 1, 9)
    assert "The GM gives −2 and an extra d10" in table.log()[0]


def test_in_a_groups_ambush_each_attacker_has_the_die_and_whoever_is_too_far_stays_unseen():
    table = Table(chom=hero("chom"), **{span: foe(span=span, unseen=True) for span in ("yard", "lane", "far")})
    table.do(table.action("yard", "together", "chom").command.but(modifier=1))
    assert [table.play.place(who).unseen for who in ("yard", "lane", "far")] == [False, False, True]
    attacks = [entry for entry in table.log() if "attacks Chom" in entry[0]]
    assert [entry[1:3] for entry in attacks] == [["The GM gives +1", "Club: higher of d6, d4 (1, 1) → 1"]] * 2


def test_an_unseen_holder_is_not_named_in_a_refusal():
    table = Table(chom=hero("chom"), kulu=foe(span="court", in_threshold="yard", unseen=True), other=foe(span="far"))
    table.do(StrikeFirst(how="heroes"))
    assert table.play.ruleset.move(table.play, "chom", Spot(span="court")).label == "Blocked by someone unseen"


def test_secret_pieces_serve_the_foes_alone():
    play = Table(wandu=hero("wandu"), kulu=foe()).play
    play.put(play.scene.but(features={key: each.but(secret=True) for key, each in play.scene.features.items()}))
    table = Table(play)
    assert table.action("wandu", "hide").refusal.reason == "No cover here."
    assert table.action("kulu", "hide").refusal is None
    for who, offered in (("wandu", False), ("kulu", True)):
        assert any(each.id.startswith("threshold") for each in play.ruleset.actions(play, who, None)) == offered
        assert (
            play.ruleset.move(play, who, Spot(**TOWER, height=2, at=(0, 0))).command.barred(play) is None
        ) == offered


def test_cover_with_a_facing_hides_only_from_that_side():
    table = Table(wandu=hero("wandu"), east=foe(at=[9, 0]), west=foe(at=[-9, 0]))
    play = table.play
    cover = play.scene.features["yard-cover"].but(facing=0.0)
    play.put(play.scene.but(features={**play.scene.features, cover.id: cover}))
    hide = Table(play).action("wandu", "hide")
    assert hide.command.others == ("east",)
    assert play.ruleset.describe(play, hide.command.but(others=("west",))).refusal.reason == "No cover from West."


def test_the_bar_leads_with_what_can_be_done_and_says_why_the_rest_cannot():
    table = Table(wandu=hero("wandu", held=["sling"], span="ledge"), kulu=foe())
    actions = table.play.ruleset.actions(table.play, "wandu", None)
    assert (actions[0].label, actions[0].detail) == ("Sling → Kulu", "higher of d6, d8 · −2 range")
    assert actions[1].label == "Move + Unarmed → Kulu"
    assert table.action("wandu", "jump-attack").detail == "d6 · a miss costs you 1 Life"
    ids = [action.id for action in actions]
    assert ids.index("melee") < ids.index("jump-attack"), "a fall is never the likeliest attack"
    assert table.action("wandu", "melee").refusal.reason == "Kulu is at range 2; this reaches 1."
    assert len({action.id for action in actions}) == len(actions)


def test_the_log_is_a_sentence_with_its_arithmetic():
    table = Table(chom=hero("chom"), kulu=foe(worn="light-cuirass"))
    table.act("chom", "melee", "kulu", 3, 7, options=("mighty-blow",))
    assert table.log() == [
        [
            "Chom attacks Kulu: hit",
            "Mighty Blow: Chom's Stamina 4 → 3",
            "Spear: higher of d8, d8 (3, 7) → 7",
            "7 beats Guard 4",
            "(7 − Guard 4) × 2 − Armor 1 = 5 Life",
            "Kulu's Life 6 → 1, Guard 4 → 2",
        ]
    ]


def test_names_stay_text():
    table = Table(a=hero("chom", name="{1} <b>"), b=foe(name="{0}"))
    table.act("a", "melee", "b", 2)
    assert table.log()[0][0] == "{1} <b> attacks {0}: block"


def test_the_suggested_neighbours_are_those_who_traded_melee():
    table = Table(chom=hero("chom"), matreyu=hero("matreyu", held=["kotharian-spear"]), kulu=foe(), other=foe())
    table.act("chom", "melee", "kulu", 2)
    assert table.action("matreyu", "blue-spear", "kulu").command.others == ("chom",)


def test_every_ability_that_ships_has_its_behaviour_and_its_page_in_the_reference():
    acted = {rule.needs for rule in ACTION_RULES.values()}
    pages = {topic.label for topic in Table(chom=hero("chom")).play.ruleset.reference()}
    for ability in core(Ability).values():
        # The Evil Eye does nothing itself: Gaze looks for it.
        assert ability.behaviour in {*BEHAVIOURS, *acted, "evil-eye"}
        assert ability.ours or ability.name in pages


def test_a_drop_far_out_in_the_sky_is_a_step_off_the_edge():
    play = Table(wandu=hero("wandu")).play
    beyond = play.scene.spans["void"].but(id="beyond")
    play.put(play.scene.but(spans={**play.scene.spans, beyond.id: beyond}))
    move = play.ruleset.move(play, "wandu", Spot(span="beyond"))
    assert (move.label, move.command.to.span) == ("No bottom, off the nearest rim", "void")
    assert move.ends == move.command.to


def test_what_fades_as_a_turn_starts_has_a_sentence_of_its_own():
    table = Table(chom=hero("chom"))
    table.act("chom", "stand-fast", None, 3)
    table.act("chom", "forego")
    assert table.log()[1] == ["Stand Fast fades: Chom's Guard 10 → 7"]


def test_a_foe_is_not_marked_friendly_while_it_fights():
    table = Table(chom=hero("chom"), kulu=foe())
    table.do(EditSheet(who="kulu", values={"regard_by_origin": {table.sheet("chom").origin: "friendly"}}))

    def marked():
        return "regard" in [each.id for each in table.play.ruleset.summary(table.play, "kulu").badges]

    assert marked()
    table.do(StrikeFirst(how="heroes"))
    assert not marked()


def test_players_read_their_own_modifiers_but_not_a_foes():
    table = Table(wandu=hero("wandu"), kulu=foe(held=["sling"]))
    for who, other, lines in (("wandu", "kulu", ["5 − 1 range"]), ("kulu", "wandu", [])):
        table.act(who, "ranged", other, 5)
        table.pass_all()
        shot = next(each.event for each in table.document.log() if each.event.dice and each.event.actor == who)
        assert [line.text for line in players_event(table.play, shot).lines if "range" in line.text] == lines
