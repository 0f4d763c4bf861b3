"""Crowmarch Keep, played by mouse from the road to the bandages."""

from fractions import Fraction

from tests.support.forms import from_menu, pick, shown, type_into
from tests.support.keep import HEROES, fall, keep, ranks, sheet
from tests.support.window import card, click, click_token, drag, offer, take_action
from vtt.ui.ardor.conflict import ConflictDialog
from vtt.ui.ardor.injuries import InjuryDialog
from vtt.ui.ardor.pool import PoolBuilder
from vtt.ui.ardor.scene_panel import ScenePanel
from vtt.ui.forms.action_form import ActionForm


def aim(window, who, target=None):
    for _ in range(2):
        if window.seat.selected != who:
            click_token(window, who)
    if target and window.seat.target != target:
        click_token(window, target)
    assert (window.seat.selected, window.seat.target) == (who, target or window.seat.target)


def act(window, action, *faces):
    fall(window.document, *faces)
    take_action(window, action)


def roll(window, *faces):
    fall(window.document, *faces)
    click(shown(window, PoolBuilder).go)


def call(window, use, name):
    buttons = shown(window, PoolBuilder).calls.buttons
    click(next(button for (ref, each), button in buttons.items() if (each, ref.name) == (use, name)))


def spans(window):
    return {window.seat.play.place(who).span for who in HEROES}


def news(window):
    return window.tracker.title.text(), window.tracker.subtitle.text().splitlines()[0]


def march(window, to):
    click(shown(window, ScenePanel).march)
    from_menu(f"To {to}")


def get_in(window):
    document = window.document
    click(window.tracker.advance)
    setup = shown(window, ConflictDialog)
    assert [each.stage().guards for each in setup.stages.rows] == [("patrol",), ("porter", "hound")]
    click(setup.go)
    assert news(window) == ("Subterfuge · Stage 1", "The dry moat: Edda against Moat patrol")

    aim(window, "wren", "patrol")
    act(window, "maneuver")
    assert shown(window, PoolBuilder).against.text() == "Against 4, if nobody reacts"
    roll(window, 7, 1)
    assert [badge.label for badge in window.seat.summary("patrol").badges] == ["Distracted d8"]

    click(window.tracker.advance)
    assert shown(window, PoolBuilder).dice.pool.sides == (8, 6, 6)
    roll(window, 5, 1, 1)
    assert (spans(window), sheet(document, "edda").ardor) == ({"moat"}, 3)
    assert news(window)[1] == "The postern: Edda against Yard hound"

    click(window.tracker.advance)
    call(window, "invoke", "Clatter of pans")
    roll(window, 6, 6, 2, 2)
    assert (spans(window), sheet(document, "edda").ardor) == ({"kitchens"}, 2)
    assert news(window)[1] == "The intruders are in"
    click(window.tracker.advance)
    click(shown(window, ActionForm).go)
    assert window.seat.summary("patrol").badges == ()


def parley(window):
    document = window.document
    march(window, "Hall terrace")
    click(window.tracker.advance)
    setup = shown(window, ConflictDialog)
    click(setup.kinds.buttons["parley"])
    type_into(setup.stakes, "The key of the tower")
    pick(setup.injury, "Each loser takes a d8")
    click(setup.go)
    assert window.seat.round.order == (*HEROES, "castellan")

    click(window.tracker.advance)
    assert (news(window)[1], window.seat.selected) == ("Osric's turn", "osric")
    aim(window, "osric", "castellan")
    act(window, "attack:command", 5, 2, 6)
    assert sheet(document, "castellan").vigor == 3

    aim(window, "tamsin", "castellan")
    click(card(window, "attack:entice").options)
    call(window, "invoke", "Afraid of her own captain")
    assert shown(window, PoolBuilder).odds.chances[3] == Fraction(7 * 5 * 5, 10 * 8 * 8)
    roll(window, 9, 8, 4)
    assert offer(window, "React with Will").accessibleDescription().startswith("1 Ardor")
    click(window.strip.default)
    click(window.strip.default)
    assert news(window)[1] == "The party has won"

    click(window.tracker.advance)
    click(shown(window, ActionForm).go)
    click(shown(window, ScenePanel).describe)
    words = shown(window, InjuryDialog)
    assert "Broken leg" not in words.examples
    click(words.examples["Bruised pride"])
    click(words.go)
    assert ranks(sheet(document, "castellan").injuries) == {"Bruised pride": 8}


def fight(window):
    document, view = window.document, window.map_view
    march(window, "Tower yard")
    view.settle()
    drag(view, view.token_centre("edda"), view.spot_centre(window.seat.play.place("castellan").spot.but(at=(-8, -6))))
    assert window.seat.play.place("edda").span == "hall"
    click(window.tracker.advance)
    setup = shown(window, ConflictDialog)
    assert sheet(document, "castellan").out
    click(setup.go)
    assert window.seat.round.order == (*HEROES, "captain", "crossbow", "sellsword")

    view.settle()
    drag(view, view.token_centre("edda"), view.spot_centre(window.seat.play.place("captain").spot.but(at=(12, -7))))
    roll(window, 5)
    assert spans(window) == {"tower"}

    aim(window, "osric", "sellsword")
    act(window, "attack:strike", 3, 2, 9, 8)
    assert window.seat.summary("sellsword").down
    click(window.tracker.advance)
    aim(window, "wren", "crossbow")
    act(window, "attack:aim", 6, 6)
    aim(window, "wren")
    act(window, "ammunition:Arrows", 3)
    assert ranks(sheet(document, "wren").ammunition) == {"Arrows": 6}

    aim(window, "captain", "osric")
    act(window, "attack:strike", 4, 3, 10, 7)
    click(offer(window, "React with Fend"))
    click(offer(window, "Take a d8 injury"))
    click(shown(window, ScenePanel).describe)
    words = shown(window, InjuryDialog)
    click(words.victim)
    click(words.examples["Twisted knee"])
    click(words.go)
    osric = sheet(document, "osric")
    assert (osric.vigor, osric.ardor, ranks(osric.injuries)) == (2, 2, {"Twisted knee": 8})

    click(window.tracker.advance)
    assert news(window) == ("Combat · Round 2", "Edda's turn")
    click(window.tracker.advance)
    aim(window, "osric", "captain")
    click(card(window, "attack:strike").options)
    call(window, "endure", "Twisted knee")
    roll(window, 4, 1, 10)
    assert (sheet(document, "osric").ardor, sheet(document, "captain").vigor) == (3, 3)
    for _ in range(2):
        aim(window, "osric", "captain")
        act(window, "attack:strike", 10, 8)
        click(window.strip.default)
        click(window.strip.default)
    assert (sheet(document, "osric").ardor, ranks(sheet(document, "captain").injuries)) == (1, {"Injury": 8})
    assert news(window)[1] == "The party has won"
    click(window.tracker.advance)
    click(shown(window, ActionForm).go)


def test_a_way_in_a_parley_and_a_fight(table):
    window = table(keep())
    document = window.document
    get_in(window)
    parley(window)
    fight(window)

    aim(window, "edda")
    act(window, "heal")
    roll(window, 3, 9, 3)
    assert (sheet(document, "osric").vigor, ranks(sheet(document, "osric").injuries)) == (3, {"Twisted knee": 4})
    fall(document)
