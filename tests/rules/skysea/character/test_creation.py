from random import Random

import pytest

from tests.support import random_play
from tests.support.heroes import EMPTY, YARD, document_with, random_hero, sheet
from tests.support.mutation import effort
from vtt.engine.commands.creatures import AddCreature
from vtt.errors import Refused
from vtt.rules.skysea.character.advancement import Learn, price
from vtt.rules.skysea.character.creation import choices
from vtt.rules.skysea.character.creation.draft import HeroDraft, granted, sheet_from
from vtt.rules.skysea.character.creation.random_hero import filled_in
from vtt.rules.skysea.character.creation.steps import questions
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.character.sheet import stats_of
from vtt.rules.skysea.content.bestiary import ReadyHero, from_stock
from vtt.rules.skysea.content.catalog import core, keep
from vtt.rules.skysea.content.schema import Ability, Calling, Foe, Lore, Origin
from vtt.rules.skysea.terms import ATTRIBUTES

CHOM = HeroDraft(
    name="Chom",
    origin=("kanan",),
    ideals=("glory",),
    calling=("champion",),
    points={"agility": 1, "strength": 1, "will": 2},
    arms=("spear", "heavy-shield", "mace"),
    armor=("heavy-cuirass",),
    lore=("soldiery", "divinity"),
)


def asked(draft, key, campaign=EMPTY):
    return next(question for question in questions(campaign, draft) if question.key == key)


def bars(draft, key):
    return {answer.id: answer.barred for answer in asked(draft, key).answers}


def faults(draft):
    return [fault.text for fault in choices.faults(EMPTY, draft)]


def test_a_finished_draft_has_the_books_numbers():
    made = sheet_from(EMPTY, CHOM)
    assert faults(CHOM) == []
    assert (made.held, made.stowed) == (("spear", "heavy-shield"), ("mace",))
    assert (made.life, made.guard, made.stamina, made.spirit, made.awareness) == (4, 7, 4, 2, 1)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"ideals": ()}, "Ideals: choose 1."),
        ({"ideals": ("glory", "honor", "truth")}, "Ideals: take back 1."),
        ({"points": {"strength": 1, "will": 2}}, "Spend 1 more point."),
        ({"points": {"strength": 1, "will": 2, "agility": 3}}, "Take back 2 points."),
        ({"points": {"strength": 2, "will": 2}}, "A new hero's Strength is at most 3."),
        ({"arms": ("spear",)}, "Arms: choose 2 more."),
        ({"arms": ("bow", "bow", "sling")}, "Bow: No slot is left to stow it."),
        ({"arms": ("spear", "mace", "fangs")}, "Arms: 'fangs' is not on offer."),
        ({"lore": ("soldiery", "balloons")}, "Balloons: Needs Intellect 1."),
        ({"lore": ("soldiery", "covenant-of-the-lord")}, "The Covenant of the Lord: Needs Divinity."),
        ({"lore": ("soldiery", "monsters")}, "Monsters: Taught only in Zordin."),
        ({"lore": ("soldiery", "soldiery")}, "Soldiery is chosen twice."),
        ({"calling_item": ("iron-orb",)}, "This origin and calling don't give 'iron-orb'."),
    ],
)
def test_each_broken_limit_is_named(change, fault):
    assert fault in faults(CHOM.but(**change))


def test_a_shinarian_wanderer_starts_with_intellect_and_may_reach_strength_4():
    draft = HeroDraft(origin=("shinar",), calling=("wanderer",))
    assert [granted(EMPTY, draft, name) for name in ATTRIBUTES] == [0, 0, 0, 2]
    assert choices.cant_set_score(EMPTY, draft, "agility", 1) == "A Shinarian's Agility is at most 0."
    assert choices.cant_set_score(EMPTY, draft, "strength", 4) == ""
    assert choices.cant_set_score(EMPTY, draft, "intellect", 1) == "The calling gives Intellect 2."


@pytest.mark.parametrize(("origin", "points"), [("shinar", "Int 2"), ("kanan", "Agi 2")])
def test_the_wanderers_card_names_the_points_that_the_origin_gets(origin, points):
    calling = next(each for each in questions(EMPTY, HeroDraft(origin=(origin,))) if each.key == "calling")
    assert next(each.detail for each in calling.answers if each.id == "wanderer") == f"{points} · Leaf on the Wind"


@pytest.mark.parametrize(
    ("calling", "arms", "armor"),
    [
        ("sorcerer", {"dagger"}, set()),
        ("messenger", {"club", "sling", "staff"}, set()),
        ("arbiter", {"mace", "staff"}, {"light-cuirass", "heavy-cuirass"}),
        (
            "wanderer",
            {"bow", "club", "dagger", "mace", "shortsword", "sicklesword", "sling", "spear", "staff"},
            {"light-cuirass"},
        ),
    ],
)
def test_callings_open_the_books_equipment(calling, arms, armor):
    draft = HeroDraft(origin=("kanan",), calling=(calling,), points={"strength": 2})
    assert {name for name, refusal in bars(draft, "arms").items() if not refusal} == arms
    assert {name for name, refusal in bars(draft, "armor").items() if not refusal} == armor


def test_a_mazrian_mastermind_gets_two_different_implements():
    draft = HeroDraft(origin=("mazr",), calling=("mastermind",), calling_item=("lightning-shells",))
    assert bars(draft, "origin_item") == {
        "kotharian-spear": "",
        "finding-faience": "",
        "lightning-shells": "Already carried.",
        "speaking-earrings": "",
    }


@pytest.mark.parametrize(
    ("origin", "by_intellect", "picks"),
    [("kanan", [6, 8, 9], 5), ("mazr", [4, 6, 7], 4), ("shinar", [3, 5, 6], 4), ("zordin", [3, 3, 5], 4)],
)
def test_the_lore_lists_are_as_long_as_the_books(origin, by_intellect, picks):
    own = [lore.intellect for lore in core(Lore).values() if origin in lore.origins]
    assert [own.count(score) for score in range(3)] == by_intellect
    assert asked(HeroDraft(origin=(origin,), calling=("mastermind",)), "lore").most == picks


def test_changing_origin_or_calling_drops_only_what_it_closes():
    draft = choices.give(EMPTY, CHOM, asked(CHOM, "calling"), "arbiter")
    assert (draft.arms, draft.armor, draft.points["will"]) == (("mace",), ("heavy-cuirass",), 1)
    draft = choices.give(EMPTY, draft, asked(draft, "origin"), "zordin")
    assert draft.lore == ()
    draft = choices.give(EMPTY, draft, asked(draft, "calling"), "sorcerer")
    assert (draft.arms, draft.armor, sheet_from(EMPTY, draft).held) == (("dagger",), (), ())


def test_a_d4_brace_is_warned_of():
    frail = HeroDraft(origin=("kanan",), calling=("wanderer",), points={"agility": 1, "will": 1, "intellect": 2})
    assert "d4 Brace" in choices.warnings(EMPTY, frail)[0]
    assert choices.warnings(EMPTY, CHOM) == []


def test_an_illegal_hero_needs_the_override_and_the_log_says_why():
    document, make = document_with(), choices.MakeHero(draft=CHOM.but(points={"strength": 3, "will": 1}), at=YARD)
    with pytest.raises(Refused, match="Strength is at most 3"):
        document.do(make)
    document.do(make, waive=True)
    assert sheet(document, "chom").strength == 5
    assert any("at most 3" in line.text for logged in document.log() for line in logged.event.lines)


def as_draft(hero):
    gear = [*hero.held, *hero.stowed, *hero.items]
    draft = HeroDraft(origin=(hero.origin,), calling=(hero.calling,), trait=hero.abilities, ideals=hero.ideals)
    draft = draft.but(animal=(hero.animal,) * bool(hero.animal), armor=(hero.worn,) * bool(hero.worn), lore=hero.lore)
    for question in questions(EMPTY, draft):
        if question.key in ("arms", "calling_item", "origin_item"):
            given = [name for name in gear if name in {answer.id for answer in question.answers}][: question.most]
            draft = draft.but(**{question.key: tuple(given)})
            for name in given:
                gear.remove(name)
    assert gear == []
    return draft.but(points={name: getattr(hero, name) - granted(EMPTY, draft, name) for name in ATTRIBUTES})


def test_the_ready_heroes_are_legal_and_cover_every_calling_and_origin():
    heroes = core(ReadyHero).values()
    assert {hero.name: faults(as_draft(hero)) for hero in heroes} == {hero.name: [] for hero in heroes}
    assert sorted(hero.calling for hero in heroes) == sorted(core(Calling))
    assert {hero.origin for hero in heroes} == set(core(Origin))


def test_the_books_heroes_have_the_dice_that_it_gives_them():
    dice = {name: list(stats_of(EMPTY, from_stock(EMPTY, name).sheet).dice.values()) for name in ("chom", "wandu")}
    assert dice == {"chom": [8, 8, 6, 4], "wandu": [6, 4, 6, 8]}


def by_the_book(hero):
    """The book's limits, written out apart from the builder's own check."""
    made, stats = hero.sheet, stats_of(EMPTY, hero.sheet)
    scores, clay = {name: getattr(made, name) for name in ATTRIBUTES}, made.origin == "shinar"
    assert sum(scores.values()) == 6 and 1 <= len(set(made.ideals)) <= 2
    assert all(score <= (4 if clay and name == "strength" else 3) for name, score in scores.items())
    assert not clay or made.agility == 0
    assert scores["intellect" if clay and made.calling == "wanderer" else stats.calling.attribute] >= 2
    gear = [*stats.held, *stats.stowed, *stats.items]
    arms = [each for each in gear if each.group == "arm"]
    assert len(arms) == {"champion": 3, "wanderer": 2, "mastermind": 2}.get(made.calling, 1)
    assert len(gear) - len(arms) == (made.calling != "champion") + (made.origin == "mazr")
    assert all(each.strength <= made.strength for each in (*arms, *filter(None, [stats.worn])))
    assert sum(1 + bool(arm.ammunition) for arm in (*stats.held, *stats.stowed)) <= 5
    assert sum(arm.hands_at(made.strength) for arm in stats.held) <= 2
    assert len(set(made.lore)) == made.intellect + 1 + (made.origin == "kanan") + (made.calling == "mastermind")
    for lore in (core(Lore)[name] for name in made.lore):
        assert made.origin in lore.origins and lore.intellect <= made.intellect and lore.requires in (None, *made.lore)
    assert hero.name in stats.origin.names


@pytest.mark.slow
def test_chance_makes_legal_heroes_of_every_kind():
    heroes = [random_hero(EMPTY, Random(seed)) for seed in range(120)]
    for hero in heroes:
        by_the_book(hero)
    assert len({(hero.sheet.origin, hero.sheet.calling) for hero in heroes}) == 24
    assert random_hero(EMPTY, Random(7)) == heroes[7]


@pytest.mark.slow
def test_filling_in_keeps_what_was_chosen():
    start = HeroDraft(name="Tey", origin=("mazr",), ideals=("truth",), calling=("wanderer",), points={"strength": 1})
    for seed in range(10):
        draft = filled_in(EMPTY, start.but(arms=("bow",)), Random(seed))
        assert faults(draft) == []
        assert (draft.name, draft.ideals, draft.arms[0]) == ("Tey", ("truth",), "bow")


def test_an_origin_from_a_pack_with_no_lore_of_its_own_can_still_be_built():
    campaign = keep(EMPTY, Origin(id="harpy", name="Harpy", highest={"strength": 1}), "birds")
    draft = filled_in(campaign, HeroDraft(origin=("harpy",), calling=("champion",)), Random(1))
    assert choices.faults(campaign, draft) == []
    assert sheet_from(campaign, draft).strength == 1


@pytest.mark.parametrize(
    ("ability", "xp", "raises", "refusal"),
    [
        ("riposte", 10, None, None),
        ("cats-landing", 20, "agility", None),
        ("mighty-blow", 10, None, "Needs Strength 3: more than one point away."),
        ("pillar-of-dust", 10, None, "Only through Messenger."),
        ("leaf-on-the-wind", 10, None, "Already known."),
        ("glue", 10, None, "Glue can't be learnt with XP."),
    ],
)
def test_prices(ability, xp, raises, refusal):
    cost = price(EMPTY, from_stock(EMPTY, "wandu").sheet.but(xp=20), core(Ability)[ability])
    assert (cost.xp, cost.raises, cost.refusal and cost.refusal.reason) == (xp, raises, refusal)


def test_learning_for_20_raises_the_attribute_and_what_follows_from_it():
    document = document_with("wandu")
    document.do(EditSheet(who="wandu", values={"xp": 19}))
    with pytest.raises(Refused, match="Needs 1 more XP"):
        document.do(Learn(who="wandu", ability="hardy"))
    document.do(EditSheet(who="wandu", values={"xp": 23}))
    document.do(Learn(who="wandu", ability="hardy"))
    after = sheet(document, "wandu")
    assert (after.xp, after.strength, after.life, after.guard, after.abilities) == (3, 1, 5, 4, ("hardy",))
    assert stats_of(document.campaign, after).dice["brace"] == 6
    assert "abilities.hardy" in document.campaign.library


def test_every_attribute_can_be_raised_from_0_to_5_by_anyone():
    open_to_all = [a for a in core(Ability).values() if a.ours and not (a.origins or a.callings or a.ideals or a.lore)]
    assert {step for a in open_to_all for step in a.requires.items()} == {
        (n, s) for n in ATTRIBUTES for s in range(1, 6)
    }


@pytest.mark.parametrize("seed", range(effort(12, 400)))
@pytest.mark.slow
def test_random_heroes_can_be_played(seed):
    random, document = Random(seed), document_with()
    for _ in range(3):
        document.do(choices.MakeHero(draft=filled_in(document.campaign, HeroDraft(), random), at=YARD))
    for foe in random.sample(sorted(core(Foe)), 3):
        document.do(AddCreature(creature=from_stock(EMPTY, foe).but(side="foes"), at=YARD))
    play = document.play()
    foe = next(each.id for each in play.present() if each.side == "foes")
    for hero in (each for each in play.present() if each.side == "heroes"):
        by_the_book(hero)
        assert any(not action.refusal for action in play.ruleset.actions(play, hero.id, foe))
    for _ in range(40):
        if document.request:
            document.answer(random_play.reply(document.request, random))
        elif command := random_play.action(document.play(), random):
            document.do(command)
    assert document.campaign.creatures != play.campaign.creatures and len(document.log()) > 20
