"""Few words on the map, figures that tell their own state, and results where they happen."""

from itertools import permutations
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.support.looks.legibility import names_hidden
from tests.support.maps import village
from tests.support.window import choose, settle
from vtt.document import Document
from vtt.engine import Choose
from vtt.engine.commands.creatures import AddCreature, Edit, Place
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.combat.state import find, start
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.rules.skysea.space.falling import plunge
from vtt.seats.view import summary_of
from vtt.storage.samples import sample
from vtt.ui import theme
from vtt.ui.map.core.motion import Lunge, ResultMotion
from vtt.ui.map.core.places import Places
from vtt.ui.map.tokens.figure import FOOT
from vtt.ui.map.tokens.painting import look_of


def harbor(*more):
    campaign = sample("skysea")
    document = Document.in_memory(
        campaign, next(key for key, each in campaign.scenes.items() if "skyharbor" in each.spans)
    )
    for name, span in more:
        document.do(AddCreature(creature=from_stock(campaign, name), at=Spot(span=span)))
    return document


def write(document, who, **values):
    sheet = document.campaign.creatures[who].sheet.but(**values)
    document.do(Edit(key=("creatures", who), values={"sheet": sheet}, title="Edit"))


def words(view, kind="label"):
    return {label.pill.text: label.box for label in view.board_painter.labels if label.pill.kind == kind}


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_any_pair_has_at_most_three_labels_and_moves_no_name(views, game):
    both = views(harbor() if game == "skysea" else Document.in_memory(sample("ardor")), size=(1080, 620))
    everyone = list(both.state.board.homes)
    for who in everyone:
        both.seat._document.do(Edit(key=("creatures", who), values={"conditions": ("Wet", "Cross")}, title="Edit"))
    view = both.named("tilt")
    names = words(view, "place")
    assert len(names) > 3 and not words(view)
    for pair in permutations(everyone[:6], 2):
        both.seat.select(*pair)
        assert 1 <= len(words(view)) <= 3
        assert words(view, "place") == names
    left, top, right, bottom = next(iter(names.values()))
    under = view.pointer_at(QPointF(left + right, top + bottom) / 2).spot
    both.seat._document.do(Place(who=everyone[0], to=under))
    assert words(view, "place") == names


def test_tokens_keep_off_the_names_of_their_own_span_and_its_neighbours(views):
    document = harbor(*[("villager", "skyharbor")] * 4)
    assert not {"Skyharbor", "Terraces"} & set(names_hidden(views(document, size=(1080, 620)).named("tilt")))


def test_a_name_keeps_its_place_on_the_ground_through_a_zoom(views):
    view = views().named("tilt")

    def under_the_name():
        view.settle()
        left, top, right, bottom = words(view, "place")["Lane"]
        return view.board_painter.to_plan(QPointF(left + right, top + bottom) / 2)

    before = under_the_name()
    view.zoom(1.4)
    assert under_the_name() == pytest.approx(before, abs=0.3)


def test_holding_l_labels_everything_and_so_does_the_menu(table):
    window = table(harbor())
    view = window.map_view
    window.seat.select("wandu")
    view.settle()
    QTest.keyPress(window, Qt.Key.Key_L)
    held = set(words(view))
    assert {"Watchtower ▲2", "▲4"} <= held and any(text.startswith("Range 2") for text in held)
    QTest.keyRelease(window, Qt.Key.Key_L)
    assert not words(view)
    choose(window, "View", "All labels")
    assert set(words(view)) == held


def test_what_is_pointed_at_is_named(views):
    both = views()
    both.seat.select("birch")
    view = both.named("tilt")
    places = {
        "Tower ▲2": view.spot_centre(Spot(span="yard", feature="tower", height=2)),
        "▲3": view.spot_centre(Spot(span="crag")),
        "Crow\nNear · 4 above · Over Lane ▲4": view.token_centre("crow"),
    }
    for text, at in places.items():
        QTest.mouseMove(view, at)
        settle()
        assert view._current_overlay().name.pill.text == text


def test_pointing_at_the_target_says_nothing_twice(views):
    both = views()
    both.seat.select("birch", "crow")
    view = both.named("tilt")
    # An earlier test may have left the pointer just there, and then there would be no move.
    QTest.mouseMove(view, view.rect().topLeft())
    QTest.mouseMove(view, view.token_centre("crow"))
    settle()
    overlay = view._current_overlay()
    (caption,) = (label for label in view.board_painter.labels if "Over Lane" in label.pill.text)
    assert caption.pill.text in overlay.name.pill.text and caption.box in overlay.clear


def test_whoever_shows_through_a_floor_has_their_level_on_them(views):
    view = views(Document.in_memory(village())).named("tilt")
    assert [view.board_painter.look(who).elevation for who in ("ash", "birch", "cedar")] == [0, -1, 1]


@pytest.mark.parametrize(("size", "wide"), [((1080, 620), 50), ((1560, 780), 64)])
def test_tokens_are_as_large_as_their_creatures(views, size, wide):
    view = views(harbor(("rephaim-wisp", "temple")), size=size).named("tilt")
    radii = view.board_painter.radii
    assert 2 * radii["kulu"] == pytest.approx(wide, abs=3)
    assert radii["rephaim-wisp"] < 0.8 * radii["kulu"] and radii["dragon-rider"] > 1.5 * radii["kulu"]
    edge = QPointF(view.token_centre("dragon-rider")) + QPointF(radii["dragon-rider"] * 0.9, 0)
    assert view.board_painter.token_at(edge) == "dragon-rider"


@pytest.mark.parametrize("name", ["plan", "tilt"])
def test_passengers_stay_on_their_deck_and_can_be_clicked(views, name):
    deck = "deck"
    both = views(harbor(*[("villager", deck)] * 10))
    view = both.named(name).board_painter
    aboard = [who for who, home in both.state.board.homes.items() if home.span == deck]
    assert len(aboard) == 10
    for who in aboard:
        centre = QPointF(*view.centres[who])
        foot = centre + QPointF(0, view.radii[who] * FOOT * (name == "tilt"))
        near = [foot + QPointF(0, slack) for slack in (-1, 0, 1)]
        assert any(view.span_shape(deck).containsPoint(at, Qt.FillRule.OddEvenFill) for at in near)
        assert view.token_at(centre) == who


def test_a_dying_hero_calls_for_help_and_a_beaten_foe_lies_down(views):
    document = harbor()
    write(document, "wandu", life=0, soul="dying")
    write(document, "kulu", life=0, soul="out")
    both = views(document, for_players=True)
    assert both.state.board.calls == {"wandu": "Help!"}
    view = both.named("tilt").board_painter

    def brow(who):
        image = view.sprite(who).toImage()
        return image.pixelColor(image.width() // 2, image.height() // 2 - round(view.radii[who] * 0.7)).alpha()

    assert (brow("wandu"), brow("kulu")) == (255, 0)


def test_one_who_plunges_dwindles_as_the_rounds_run_out():
    play = harbor().play().fork()
    plunge(play, "chom", Spot(span=next(span.id for span in play.scene.spans.values() if span.sky)))
    first = look_of(play.creature("chom"), summary_of(play, "chom"))
    start(play, find(play, "plunging", "chom")[0].but(amount=1))
    last = look_of(play.creature("chom"), summary_of(play, "chom"))
    assert (first.call, last.call) == ("Help! 1 round", "Last chance!") and last.width < first.width < 1


def test_each_game_has_a_sign_of_its_own_for_the_pairs_second_number(views):
    for document, sign in ((harbor(), "shield"), (Document.in_memory(sample("ardor")), "flame")):
        both = views(document)
        who, other, *_ = both.state.board.homes
        both.seat.select(who)
        assert both.map.board_painter.look(who).points.sign == sign
        assert both.map.board_painter.look(other).points is None


@pytest.mark.parametrize("for_players", [False, True])
@pytest.mark.parametrize("moving", [False, True])
def test_a_blow_and_its_loss_show_at_the_target(views, monkeypatch, for_players, moving):
    document = harbor()
    document.do(Place(who="chom", to=Spot(span="skyharbor")))
    write(document, "kulu", guard=0, agility=0, life=6)
    both = views(document, for_players=for_players)
    monkeypatch.setattr(theme.signals, "animations", moving)
    document.random = Random(5)
    document.do(TakeAction(who="chom", action="melee", target="kulu"))
    while isinstance(document.request, Choose):
        document.answer(document.request.default)
    lost = 6 - document.campaign.creatures["kulu"].sheet.life
    results = [each for each in both.state.motions if isinstance(each, ResultMotion) and each.of == "kulu"]
    assert lost and [(each.outcome, each.words) for each in results] == [("success", f"−{lost} Life")]
    assert [(each.who, each.at) for each in both.state.motions if isinstance(each, Lunge)] == [
        ("chom", "kulu")
    ] * moving
    results[0].began -= 0.2
    assert both.map.grab().toImage() != both.pixels()[0]


def test_the_pair_that_is_asked_about_stays_highlighted_whoever_is_looked_at(views):
    document = harbor()
    document.do(Place(who="kulu", to=document.play().place("wandu").spot))
    both = views(document)
    document.random = Random(5)
    document.do(TakeAction(who="kulu", action="melee", target="wandu"))
    both.seat.select("matreyu")
    assert both.seat.prompt and (both.state.board.selected, both.state.board.target) == ("kulu", "wandu")
    document.cancel()
    assert (both.state.board.selected, both.state.board.target) == ("matreyu", None)


def test_one_who_plunges_behind_the_island_is_seen_against_the_sky(views):
    document = harbor()
    play = document.play().fork()
    x, y = play.place("chom").at
    plunge(play, "chom", Places(play.scene).in_the_sky((x, y - 14), 0))
    view = views(Document.in_memory(play.campaign, play.scene_id)).named("tilt")
    assert "chom" in view.board_painter.hidden
    assert view.pointer_at(view.token_centre("chom")).span is None
