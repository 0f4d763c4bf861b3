from fractions import Fraction
from itertools import product

import pytest
from PySide6.QtTest import QTest

from tests.support.forms import all_shown, from_menu, pick, shown, type_into
from tests.support.keep import fall, keep, ranks, rewrite, sheet
from tests.support.window import card, click, offer, settle
from vtt.engine.commands.creatures import Edit, RemoveCreature
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate
from vtt.rules.ardor.character.sheet import Injury
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.rounds import BeginConflict
from vtt.rules.ardor.display.action_list import attacks
from vtt.rules.ardor.rolls.aspects import placed
from vtt.rules.ardor.rolls.odds import reckon
from vtt.ui.ardor.pool import PoolBuilder
from vtt.ui.ardor.sheet import ArdorSheetPanel


@pytest.fixture
def window(table):
    document = keep("tower")
    rewrite(document, "osric", injuries=[Injury(name="Sprain", rank=8, harm="body")])
    return table(document)


def build(window, who="osric", skill="strike", target=None):
    window.seat.select(who, target)
    settle()
    click(shown(window, ArdorSheetPanel).chips["skills", skill])
    return shown(window, PoolBuilder)


def use(builder, how, name):
    click(next(button for (ref, each), button in builder.calls.buttons.items() if (each, ref.name) == (how, name)))


def by_brute_force(sides, against, ties_lose=False):
    counts = [0] * 4
    for theirs in product(*(range(1, die + 1) for die in against)):
        for faces in product(*(range(1, die + 1) for die in sides)):
            counts[min(3, sum(face >= max(theirs, default=4) + ties_lose for face in faces))] += 1
    return tuple(Fraction(count, sum(counts)) for count in counts)


@pytest.mark.parametrize("ties_lose", [False, True])
def test_the_odds_against_a_reaction_are_exact(ties_lose):
    play = keep("tower").play()
    play.campaign = play.campaign.but(house_rules={"ties-to-reactor": ties_lose})
    chances, reaction = reckon(play, attacks(play, "osric", "captain")[0])
    assert chances == by_brute_force((10, 8), (8, 6), ties_lose)
    assert reaction == "Captain Rook reacts with Fend + Brigandine: d8, d6"


def test_each_click_changes_the_dice_the_cost_and_the_odds(window):
    builder = build(window)

    def reads(sides, cost):
        assert builder.dice.pool.sides == sides
        assert builder.cost.text().startswith(cost)
        assert builder.odds.chances == by_brute_force(sides, ())

    reads((10, 8), "Ardor 3: nothing to pay")
    use(builder, "invoke", "High ground")
    reads((10, 8, 8), "Ardor 3 → 2: pay 1 (invoke High ground)")
    use(builder, "endure", "Sprain")
    reads((10, 8), "Ardor 3 → 3: earn 1, pay 1")
    use(builder, "ignore", "Sprain")
    reads((10, 8, 8), "Ardor 3 → 1: pay 2")
    click(builder.basis.skills["sneak"])
    reads((8, 6, 6), "Ardor 3 → 1")
    click(builder.basis.substitutes["Old soldier"])
    click(builder.basis.tools["Longsword"])
    reads((8, 8, 8), "Ardor 3 → 0: pay 3 (put Longsword to another use")
    use(builder, "invoke", "Never fights fair")
    assert (builder.fault.text(), builder.go.text()) == ("Needs 4 Ardor; Osric has 3", "Roll anyway")
    use(builder, "invoke", "Never fights fair")
    builder.target.setValue(6)
    fall(window.document, 6, 5, 8)
    click(builder.go)
    assert window.document.log()[-1].event.text == "Osric tests Sneak: a double success"
    assert sheet(window.document, "osric").ardor == 0
    assert not all_shown(window, PoolBuilder)


def test_real_dice_are_typed_and_a_face_that_the_die_lacks_is_refused(window):
    builder = build(window)
    click(builder.real)
    click(builder.go)
    assert window.strip.question.text().startswith("Osric rolls d10, d8")
    QTest.keyClicks(window.strip.faces, "4 9")
    assert window.strip.waiting.text() == "A d8 has no face 9."
    QTest.keyClicks(window.strip.faces, "4 8")
    assert window.document.log()[-1].event.text.endswith("a double success")


def test_a_maneuver_puts_any_aspect_on_a_span_and_another_removes_it(window):
    document, builder = window.document, build(window)
    click(builder.kinds.buttons[Maneuver])
    type_into(builder.aim.inputs["Aspect"], "<b>On fire</b>")
    pick(builder.aim.inputs["On"], "Place: Outer ward")
    pick(builder.aim.inputs["On"], "Place: Tower yard")
    pick(builder.aim.inputs["Rank"], "d10")
    fall(document, *builder.dice.pool.sides)
    click(builder.go)
    assert ranks(placed(document.play(), "tower"))["<b>On fire</b>"] == 10
    builder = build(window)
    click(builder.kinds.buttons[Negate])
    fall(document, *builder.dice.pool.sides)
    click(builder.go)
    assert list(ranks(placed(document.play(), "tower"))) == ["Slick cobbles"]


def test_healing_oneself_shows_the_penalty_and_lets_it_be_ignored(window):
    rewrite(window.document, "osric", skills={"heal": 8})
    builder = build(window, skill="heal")
    click(builder.kinds.buttons[Heal])
    assert builder.dice.pool.sides == (4,)
    use(builder, "ignore", "Sprain")
    assert (builder.dice.pool.sides, builder.odds.chances[1]) == ((8,), Fraction(36, 64))


def test_an_injury_on_the_sheet_leads_to_the_best_healer(window):
    window.seat.select("osric")
    settle()
    click(shown(window, ArdorSheetPanel).chips["injuries", "Sprain"])
    from_menu("Have Edda heal it")
    assert shown(window, PoolBuilder).title.text() == "Edda tends Osric's Sprain"


def test_the_builder_follows_edits_and_closes_when_its_target_is_deleted(window):
    builder = build(window, target="captain")
    click(builder.kinds.buttons[PoolAttack])
    use(builder, "invoke", "Old soldier")
    rewrite(window.document, "osric", aspects=(), tools=())
    assert builder.dice.pool.sides == (10,)
    window.seat.do(RemoveCreature(who="captain"))
    settle()
    assert not all_shown(window, PoolBuilder)


def test_in_a_fight_a_weapon_skill_and_a_target_mean_an_attack(window):
    window.seat.do(BeginConflict(order=("osric", "captain")))
    assert build(window, skill="strike", target="captain").title.text() == "Osric attacks Captain Rook"
    assert build(window, skill="sneak", target="captain").title.text() == "Osric tests Sneak against Captain Rook"


def test_cards_and_reactions_show_their_odds(window, qtbot):
    window.seat.do(BeginConflict(order=("captain", "osric")))
    window.seat.select("captain", "osric")
    qtbot.waitUntil(lambda: card(window, "attack:strike").chances != ())
    exact = by_brute_force((10, 8), (8, 8))
    assert [chance.share for chance in card(window, "attack:strike").chances] == list(map(float, exact[1:]))
    qtbot.waitUntil(lambda: window.seat.adviser.on_aim("captain", "osric") == f"{float(1 - exact[0]):.0%} hit")
    click(card(window, "attack:strike"))
    qtbot.waitUntil(lambda: not window.seat.adviser.tasks.busy)
    assert (
        f"fails {float(exact[0]):.0%} of the time, not 11%" in offer(window, "React with Fend").accessibleDescription()
    )


def test_a_players_builder_is_the_same_whatever_the_foes_secrets(window):
    def look():
        window.seat.set_for_players(True)
        builder = build(window, target="captain")
        click(builder.kinds.buttons[PoolAttack])
        seen = builder.grab().toImage(), [ref.name for ref, _ in builder.calls.buttons], builder.odds.chances
        window.seat.select("captain")
        settle()
        seen += (window.character.grab().toImage(),)
        builder.reject()
        window.seat.set_for_players(False)
        return seen

    first = look()
    rewrite(window.document, "captain", skills={"fend": 20}, ardor=9, vigor=1, aspects=(), tools=())
    assert look() == first
    assert first[2] is None
    window.seat.do(Edit(key=(), values={"open_numbers": True}, title="Open the numbers"))
    assert look()[2] == by_brute_force((10, 8), (20,))
