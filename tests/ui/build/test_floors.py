from dataclasses import replace

from PySide6.QtCore import Qt

from tests.support.sketching import CTRL, SHIFT, oval, straight
from tests.support.window import click
from vtt.geometry import plane
from vtt.mapping.edits.bridges import Deck
from vtt.mapping.selection import Selection
from vtt.ui.build.tools.aim import footing


def named(gm, name):
    (span,) = (span for span in gm.ground if span.name == name)
    return span


def test_a_house_gets_floors_by_tile_menu_and_inspector_and_the_tools_work_on_the_floor_in_view(gm):
    gm.take("house")
    gm.click((7, 7))
    gm.take("storey")
    gm.click(gm.on(gm.piece("house")))
    assert gm.build.selection.spans == (named(gm, "Upstairs").id,) and gm.build.floor == 1
    gm.take("crates")
    gm.click(gm.at((8, 8), 1))
    assert gm.piece("crates").span == named(gm, "Upstairs").id

    gm.take("select")
    gm.right_click((22, 11))
    gm.choose("Add a cellar")
    click(gm.input("Cave"))
    assert (named(gm, "Cellar").level, named(gm, "Cave").level, gm.build.floor) == (-1, -2, -2)
    gm.map.state.set_floor(-1)
    gm.take("draw")
    gm.stroke([gm.at(point, -1) for point in oval(33, 7, 5, 4)])
    assert (named(gm, "Room").level, named(gm, "Room").roofed) == (-1, True)
    gm.pick("Door to Cellar", "Shut door")
    assert gm.scene.link(named(gm, "Room").id, named(gm, "Cellar").id).door == "shut"
    gm.map.setFocus()
    gm.key(Qt.Key.Key_H, SHIFT)
    assert named(gm, "Room").secret and gm.input("Secret").isChecked()
    gm.take("cut")
    gm.stroke([gm.at(point, -1) for point in straight((22, 2), (22, 13))])
    assert sorted(span.level for span in gm.ground if span.host and not span.piece) == [-2, -1, -1, -1]
    assert len([span for span in gm.ground if not span.host]) == 3 and gm.said == []


def test_a_duplicate_of_a_house_finds_room_for_its_floors(gm):
    gm.take("house")
    gm.click((7, 7))
    gm.take("inside")
    gm.click(gm.on(gm.piece("house")))
    gm.key(Qt.Key.Key_D, CTRL)
    assert sorted(span.piece for span in gm.ground if span.roofed) == ["house", "house-2"] and gm.said == []


def test_a_bridge_is_dragged_out_widened_and_moved(gm):
    gm.take("bridge")
    gm.stroke(straight((7, 7), (22, 7)))
    assert gm.build.selection.spans == ("bridge",)
    gm.fill("Width", "5")
    gm.take("select")
    gm.stroke(straight((13.2, 7), (13.2, 11)))
    deck = Deck.of(gm.scene.spans["bridge"])
    assert (round(deck.width), round(deck.start[1])) == (5, 11) and gm.said == []


def test_a_new_token_on_the_stairs_stays_on_the_floor_in_view_and_selecting_it_shows_that_floor(gm):
    gm.right_click((22, 11))
    gm.choose("Add a cellar")
    cellar = named(gm, "Cellar")
    gm.take("foe")
    gm.click(gm.at(plane.halfway(gm.scene.link("middle", cellar.id).border), -0.5))
    assert gm.scene.placements["foe"].span == cellar.id
    gm.build.select(Selection.of("spans", "west"))
    assert gm.build.floor is None
    gm.build.select(Selection.of("creatures", "foe"))
    assert gm.build.floor == -1


def test_a_click_on_the_rock_of_a_floor_digs_there(gm):
    gm.right_click((22, 11))
    gm.choose("Add a cellar")
    gm.take("cave")
    gm.click(gm.at((7, 7), -1))
    assert (named(gm, "Cave").host, named(gm, "Cave").level, gm.said) == ("west", -1, [])


def test_a_point_right_on_a_border_is_ground(gm):
    on_border = gm.map.pointer_at(gm.map.to_screen((15, 7), 0))
    for span in ("west", "middle"):
        assert footing(gm.scene, replace(on_border, span=span)).span.id == span
