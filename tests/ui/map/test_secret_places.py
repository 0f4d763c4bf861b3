"""Nothing in the players' picture gives a secret place away."""

import pytest
from PySide6.QtCore import QPointF, QSize

from tests.support import tiny
from tests.support.maps import box, village, way
from tests.ui.map.test_picture import edit, png_of, texts
from vtt.document import Document
from vtt.document.player_copy import known_to_players
from vtt.engine import Play
from vtt.engine.commands.creatures import Place
from vtt.engine.secrets import players_view
from vtt.geometry import plane
from vtt.geometry.survey import survey
from vtt.model import Backdrop, Body, Link, Placement, Scene, Spot, link_id, with_rows
from vtt.ui.map.render import render


def seen(campaign):
    return players_view(Play(tiny.RULESET, campaign, next(iter(campaign.scenes))))


def pictures(campaign, floor=None):
    play, picture = seen(campaign), png_of("teal")
    options = {"for_players": True, "floor": floor}
    return [render(play, lambda _: picture, view, QSize(480, 300), **options) for view in ("plan", "tilt", "side")]


def changed(campaign, **tables):
    (scene,) = campaign.scenes.values()
    rows = {name: with_rows(getattr(scene, name), *some) for name, some in tables.items()}
    return campaign.but(scenes={scene.id: scene.but(**rows)})


@pytest.mark.parametrize("span", ["cellar", "reef", "crag", "bridge", "basket", "loft"])
def test_a_secret_span_is_as_if_it_had_never_been_drawn(qapp, span):
    whole, plain = village(), village(without=[span])
    secret = changed(whole, spans=[whole.scenes["village"].spans[span].but(secret=True)])
    assert seen(secret).scene == seen(plain).scene
    assert pictures(secret, -1) == pictures(plain, -1) != pictures(whole, -1)


def test_a_secret_span_in_the_midst_of_an_island_leaves_no_hole():
    around = [box("south", 0, 32, 38, 10), box("west", 0, 22, 12, 10), box("east", 24, 22, 14, 10)]
    scene = seen(village(*around, box("glade", 12, 22, 12, 10, secret=True))).scene
    assert "glade" not in scene.spans and [span.sky for span in plane.spans_at(scene, (18, 27))] == [False]


def test_a_secret_door_is_a_wall_and_a_secret_piece_hides_whoever_is_on_it(qapp):
    whole = village()
    scene = whole.scenes["village"]
    border, house = scene.link("green", "market"), scene.features["house"]
    secret = changed(
        whole,
        links=[border.but(door="open", secret=True), scene.link("green", "hall").but(secret=True)],
        features=[house.but(secret=True)],
        placements=[Placement(id="elm", span="islet", feature="house", height=1)],
    )
    plain = scene.but(
        links=with_rows(
            {key: link for key, link in scene.links.items() if key != "green~hall"}, border.but(kind="wall")
        ),
        features={},
        placements={who: place for who, place in scene.placements.items() if who != "elm"},
    )
    assert pictures(secret, 0) == pictures(whole.but(scenes={"village": plain}), 0)


def dungeon(*rooms, imported, open_sky=False):
    """A hall with a door to the east, and unexplored rooms in a row behind that."""
    spans, x = [box("hall", 0, 0, 8, 8, roofed=not imported)], 8
    for n, (wide, deep) in enumerate(rooms):
        spans.append(box(f"room-{n}", x, 0, wide, deep, explored=False, roofed=not imported, ground="water"))
        x += wide
    door = Link(id=link_id("hall", "room-0"), a="hall", b="room-0", door="shut")
    campaign = village(without=["cellar"])
    scene = Scene(
        id="pit",
        open_sky=open_sky,
        bodies={"isle": Body(id="isle")},
        spans=with_rows({}, *spans),
        links={door.id: door},
    )
    if imported:
        walls = (((0, 0), (x, 0)), *(span.outline[1:] for span in spans), ((0, 8), (0, 0)))
        backdrop = (
            Backdrop(picture="map", width=400, height=300, metres_per_pixel=0.1) if imported == "picture" else None
        )
        scene = scene.but(walls=walls, doors=tuple((span.outline[1][0], 4) for span in spans), backdrop=backdrop)
    return campaign.but(scenes={"pit": survey(scene.but(placements={"ash": Placement(id="ash", span="hall")}))})


@pytest.mark.parametrize("how", [{"imported": "picture"}, {"imported": "walls"}, {"imported": "", "open_sky": True}])
def test_indoors_the_picture_is_the_same_whatever_the_unexplored_rooms(qapp, how):
    one, many = dungeon((6, 8), **how), dungeon((12, 20), (5, 9), (9, 14), **how)
    assert pictures(one) == pictures(many)
    explored = changed(many, spans=[many.scenes["pit"].spans["room-0"].but(explored=True)])
    assert pictures(explored) != pictures(many)


def test_the_players_copy_has_neither_a_secret_room_nor_the_picture_that_shows_it():
    campaign = dungeon((6, 8), imported="picture")
    secret = changed(campaign, spans=[campaign.scenes["pit"].spans["room-0"].but(explored=True, secret=True)])
    (scene,) = known_to_players(Play(tiny.RULESET, secret, "pit")).scenes.values()
    assert (list(scene.spans), scene.links, scene.backdrop, scene.walls) == (["hall"], {}, None, ())


def test_players_can_walk_on_into_a_room_that_they_cannot_see(views):
    both = views(Document.in_memory(dungeon((6, 8), (5, 5), imported="walls")), for_players=True)
    spot = both.map.pointer_at(QPointF(both.map.to_screen((9, 4)))).spot
    assert spot.span == "room-0" and "Room-0" not in texts(both.map)


def test_the_gm_sees_a_secret_marked_and_a_hero_who_enters_reveals_it_and_the_way_there(views):
    vault = box("vault", 2, 13, 10, 7, level=-2, roofed=True, secret=True)
    document = Document.in_memory(
        village(vault, way("market", "vault", (20, 20), (11, 18), kind="ladder", secret=True))
    )
    gm, players = views(document), views(document, for_players=True)
    gm.state.set_floor(-2)
    players.map.follow(gm.map)
    assert "Vault\nSecret" in texts(gm.map)
    assert players.state.floor is None and len(players.map.floor_control.buttons) == 4
    document.do(Place(who="ash", to=Spot(span="vault")))
    assert players.seat.play.scene.link("market", "vault") and len(players.map.floor_control.buttons) == 5
    document.do(edit("scenes", "village", "spans", "vault", secret=True))
    assert "ash" in players.seat.play.scene.placements
