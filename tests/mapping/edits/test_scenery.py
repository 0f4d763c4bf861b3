import json

import pytest

from tests.support import tiny
from tests.support.building import spans, terrace
from vtt.campaign.scenes import AddScene
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.geometry.markings import paved, stretches_on
from vtt.mapping.commands import AddPiece, Delete, Move, Paste
from vtt.mapping.edits.clip import copied
from vtt.mapping.edits.scenery import AddMarking, KeepPiece
from vtt.model import Campaign
from vtt.model.scenery import Marking, OwnPiece
from vtt.seats import SHARED_SCREEN, Seat
from vtt.storage.formats.scene_file import read_scene

ROAD = tuple((("west", "middle", "east")[int(x // 15)], (x, y)) for x, y in paved([(1.2, 7), (44.2, 7)], 3))


@pytest.fixture
def document():
    document = Document.in_memory(Campaign(ruleset=tiny.RULESET.id, scenes={"map": terrace()}))
    for kind, points in (
        ("road", ROAD),
        ("lettering", (("middle", (20, 4)),)),
        ("stroke", (("east", (35, 5)), ("east", (5, 5)))),
    ):
        document.do(AddMarking(marking=Marking(id="", kind=kind, points=points, width=3, text="Trap")))
    return document


def test_markings_move_with_their_ground_and_go_with_it(document):
    seat = Seat(document)
    before = seat.play.scene.markings
    seat.do(Move(what=spans("west", "middle", "east"), by=(100, 0)))
    assert seat.play.scene.markings["lettering"].points == (("middle", (120, 4)),)
    assert seat.play.scene.markings["road"].points[0] == ("west", (101.2, 7))
    seat.do(Delete(what=spans("middle")))
    assert "lettering" not in seat.play.scene.markings
    assert stretches_on(seat.play.scene.markings["road"], "west")[0][-1][0] < 115
    seat.turn("undo")
    seat.turn("undo")
    assert seat.play.scene.markings == before


def test_players_get_no_road_or_lettering_on_unexplored_ground_and_a_stroke_as_it_was_drawn(document):
    for span in ("middle", "east"):
        document.do(Edit(key=("scenes", "map", "spans", span), values={"explored": False}, title="Hide"))
    seen = Seat(document, SHARED_SCREEN).play.scene.markings
    assert seen.keys() == {"road", "stroke"}
    assert {span for span, _ in seen["road"].points} == {"west"}
    assert (seen["stroke"].points, seen["stroke"].level) == ((("", (35, 5)), ("", (5, 5))), 2)


def test_a_piece_of_ones_own_travels_with_its_scene_and_players_get_only_those_in_sight(document):
    seat = Seat(document)
    idol, trap = (OwnPiece(id=name, name=name, picture=seat.add_picture(name.encode()), height=2) for name in "ab")
    for command in (KeepPiece(piece=idol), KeepPiece(piece=trap), AddPiece(piece="rocks", span="west", own=idol)):
        seat.do(command)
    (placed,) = seat.play.scene.features.values()
    assert (placed.picture, placed.height, placed.cover) == (idol.picture, 2, False)
    assert seat.export(players=True).play.campaign.palette == {"a": idol}
    read = read_scene(json.loads(seat.export().scene()), tiny.RULESET)
    other = Seat(Document.in_memory(tiny.campaign()))
    other.do(AddScene(bundle=read.bundle))
    assert (other.play.campaign.palette, list(read.pictures.values())) == ({"a": idol}, [b"a"])


def test_a_copy_of_a_span_has_its_road_and_lettering(document):
    before = document.play().scene.markings
    document.do(Paste(clip=copied(document.play(), spans("middle", "east")), at=(130, 7.5)))
    scene = document.play().scene
    road, lettering = scene.markings["road-2"], scene.markings["lettering-2"]
    assert len(scene.markings) == len(before) + 2
    assert [at[0] for _, at in road.points] == pytest.approx([at[0] + 100 for span, at in ROAD if span != "west"])
    assert lettering.points[0][1] == (120, 4) and lettering.span not in ("west", "middle", "east")
