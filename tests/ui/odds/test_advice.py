"""The odds in the window, and that players get none that rest on a secret."""

import re
from functools import partial

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from tests.support.set_tables import set_table
from tests.support.window import card
from vtt.document import Document
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.group import Together

KULU = {"held": [], "max_guard": 3, "guard": 3}


@pytest.fixture
def opened(table, qtbot):
    def open_on(play, **campaign):
        window = table(Document.in_memory(play.campaign.but(**campaign)))
        window.worked_out = lambda: qtbot.waitUntil(lambda: not window.seat.adviser.tasks.busy, timeout=60_000)
        return window

    return open_on


def from_the_tower():
    return set_table(wandu=("wandu", "field", {"height": 2}), kulu=("kulu", "lane", KULU))


def asked(window, question):
    """The adviser's answer, once it has one."""
    question()
    window.worked_out()
    return question()


def test_a_card_shows_its_chances_and_what_is_at_stake(opened):
    window = opened(from_the_tower())
    window.seat.select("wandu", "kulu")
    assert card(window, "ranged").chances == (), "the window waited for the odds"
    window.worked_out()
    shot = card(window, "ranged")
    assert [chance.share for chance in shot.chances] == [23 / 48, 7 / 16, 1 / 12]
    assert "standing orders" not in shot.toolTip(), "a tooltip was worked out that nobody had pointed at"
    QApplication.sendEvent(shot, QEnterEvent(QPointF(), QPointF(), QPointF()))
    window.worked_out()
    advice = window.seat.adviser.on_action(shot.action.command)
    assert "Kulu loses Life 48% of the time (1: 23%, 2: 12%, 3: 12%), and can't drop." in advice.tip
    assert "standing orders" in shot.toolTip().replace("\n", " ")


@pytest.mark.parametrize("who", ["wandu", "matreyu", "kulu"])
def test_a_bar_that_stops_at_the_first_outcome_has_the_chances_of_the_whole_action(opened, who):
    window = opened(set_table(wandu=("wandu", "yard"), matreyu=("matreyu", "yard"), kulu=("kulu", "yard")))
    adviser, bars = window.seat.adviser, 0
    for command in (each.command for each in window.seat.actions(who, None) if not each.refusal):
        whole = asked(window, partial(adviser.on_action, command))
        bar = asked(window, partial(adviser.chances, command))
        assert bar == (whole.chances if whole else ()), command
        bars += bool(bar)
    assert bars > 3


def test_the_odds_follow_options_and_the_table(opened):
    window = opened(set_table(chom=("chom", "yard"), kulu=("kulu", "yard", {**KULU, "life": 5})))
    blow, adviser = TakeAction(who="chom", action="melee", target="kulu"), window.seat.adviser
    plain = asked(window, lambda: adviser.on_action(blow))
    mighty = asked(window, lambda: adviser.on_action(blow.but(options=("mighty-blow",))))
    assert (plain.chances[0].share, mighty.chances[0].share) == (5 / 8, 55 / 64)
    assert "and drops 12%" in plain.tip and "and drops 61%" in mighty.tip
    window.document.do(blow, answerer=lambda ask: (2,) if hasattr(ask, "dice") else None)
    assert asked(window, lambda: adviser.on_action(blow)).chances[0].share == 6 / 8


def test_a_drag_sets_the_chance_from_there_against_the_chance_from_here(opened):
    window = opened(from_the_tower())
    adviser = window.seat.adviser
    assert asked(window, lambda: adviser.on_aim("wandu", "kulu")) == "48% hit"
    text = asked(window, lambda: adviser.on_move("wandu", Spot(span="field")))
    assert text == "To hit Kulu from Field: 17%, from here: 48%"


def struck(window):
    """Kulu's 6 lies on the table, against Wandu's Guard 3 and Armor 1."""
    blow = TakeAction(who="kulu", action="melee", target="wandu")
    window.document.do(blow, answerer=lambda ask: (6,) if hasattr(ask, "dice") else None)
    window.worked_out()
    return window.seat.adviser.on_option(window.document.request.options[0])


def test_the_strip_says_what_a_reaction_buys(opened):
    window = opened(set_table(wandu=("wandu", "yard", {"life": 2}), kulu=("kulu", "yard")))
    assert struck(window) == "Wandu drops: 100% → 0%"
    assert "Wandu drops: 100% → 0%" in window.strip.buttons[0].accessibleDescription()
    assert [(die.sides, die.face) for die in window.tray.dice_view.roll.dice] == [(6, 6)]


def test_a_window_that_opens_at_a_prompt_says_it_too(opened, qtbot):
    window = opened(set_table(wandu=("wandu", "yard", {"life": 2}), kulu=("kulu", "yard")))
    bought = struck(window)
    fresh = window.rebuild()
    qtbot.waitUntil(lambda: bought in fresh.strip.buttons[0].accessibleDescription(), timeout=60_000)


def test_a_whole_group_is_estimated(opened, monkeypatch):
    for name, value in {
        "analysis.odds_with_deadline.MOST_RUNS": 60,
        "analysis.odds_with_deadline.TRIES": 30,
        "analysis.advice_text.TRIES": 30,
    }.items():
        monkeypatch.setattr(f"vtt.{name}", value)
    foes = {f"hound-{number}": ("ruin-hound", "yard") for number in range(5)}
    window = opened(set_table(matreyu=("matreyu", "yard"), **foes))
    together = Together(who=tuple(foes), targets=("matreyu",))
    assert "estimates, from 30 tries" in asked(window, lambda: window.seat.adviser.on_action(together)).tip
    window.seat.do(together)
    text = asked(window, lambda: window.seat.adviser.on_option(window.document.request.options[0]))
    before, after = map(int, re.fullmatch(r"Matreyu drops: (\d+)% → (\d+)% \(about\)", text).groups())
    assert before > after + 10


@pytest.mark.parametrize("open_numbers", [False, True])
def test_players_get_odds_only_when_the_numbers_are_open(opened, open_numbers):
    window = opened(set_table(wandu=("wandu", "yard"), kulu=("kulu", "yard")), open_numbers=open_numbers)
    seat, adviser = window.seat, window.seat.adviser
    seat.select("wandu", "kulu")
    window.worked_out()
    seat.set_for_players(True)
    said = [
        asked(window, lambda: adviser.on_aim("wandu", "kulu")),
        asked(window, lambda: adviser.on_move("wandu", Spot(span="lane"))),
        card(window, "ranged").chances,
        struck(window),
    ]
    assert [bool(each) for each in said] == [open_numbers] * 4


def test_open_odds_still_leave_out_what_is_staged(opened):
    def tip(**more):
        play = set_table(wandu=("wandu", "yard"), kulu=("kulu", "yard"), **more)
        window = opened(play, open_numbers=True)
        window.seat.set_for_players(True)
        return asked(
            window, lambda: window.seat.adviser.on_action(TakeAction(who="wandu", action="melee", target="kulu"))
        )

    guard = {"unseen": True, "orders": {"lock-shields": "always"}}
    assert tip() == tip(guard=("imperial-sentinel", "yard", guard)) is not None
