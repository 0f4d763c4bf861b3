"""The attack card of someone whose target is in another span."""

from fractions import Fraction

from tests.support.keep import fall, keep, rewrite, sheet
from vtt.rules.ardor.combat.rounds import BeginConflict
from vtt.rules.ardor.rolls.odds import reckon


def one_span_off():
    document = keep("ward")
    document.do(BeginConflict(order=("osric", "sellsword")))
    return document


def card(document):
    offered = document.ruleset.actions(document.play(), "osric", "sellsword")
    return next(each for each in offered if each.card == "Attack")


def test_the_card_names_the_price_and_pays_it_when_the_dash_succeeds():
    document = one_span_off()
    assert card(document).label == "Dash + Strike · 1 Ardor → Sellsword" and not card(document).refusal
    both, vigor = card(document).command.but(may_react=False), sheet(document, "sellsword").vigor
    assert reckon(document.play(), both)[0][2] == Fraction(3, 6) * Fraction(7, 10) * Fraction(5, 8)
    fall(document, 4, 4, 1)
    document.do(both)
    assert document.play().place("osric").span == "tower"
    assert (sheet(document, "osric").ardor, sheet(document, "sellsword").vigor) == (2, vigor - 1)


def test_a_failed_dash_costs_nothing():
    document = one_span_off()
    fall(document, 3)
    document.do(card(document).command)
    assert (document.play().place("osric").span, sheet(document, "osric").ardor) == ("ward", 3)
    assert card(document).label.startswith("Dash + Strike · 2 Ardor")


def test_with_no_ardor_the_card_says_so():
    document = one_span_off()
    rewrite(document, "osric", ardor=0)
    assert card(document).refusal.reason.startswith("Needs 1 Ardor")


def test_outside_a_conflict_the_move_is_free():
    document = keep("ward")
    assert card(document).label == "Move + Strike → Sellsword"
    assert reckon(document.play(), card(document).command.but(may_react=False))[0][2] == Fraction(7, 16)
    fall(document, 1, 1)
    document.do(card(document).command.but(may_react=False))
    assert (document.play().place("osric").span, sheet(document, "osric").ardor) == ("tower", 3)
