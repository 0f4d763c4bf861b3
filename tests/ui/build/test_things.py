"""Pieces, vessels and tokens; selecting and copying; and edits in the middle of a fight."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QDropEvent, QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox

from tests.support.art import saved
from tests.support.building import terrace
from tests.support.sketching import CTRL, NONE, SHIFT
from tests.support.window import LEFT, click, entry, settle
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.secrets import players_view
from vtt.mapping.pieces import PIECES, palette
from vtt.mapping.selection import Selection
from vtt.model import Creature
from vtt.ui.build.tools.drags import facing_handle

Key = Qt.Key
WEST, MIDDLE, EAST = (7, 7), (22, 7), (37, 7)


def put(gm, tool, point):
    gm.take(tool)
    gm.click(point)
    gm.key(Key.Key_Escape)


def test_every_piece_of_the_palette_is_previewed_and_carries_its_rules(gm):
    for name in palette(in_the_sky=True):
        piece = PIECES[name]
        gm.take(name)
        gm.hover(WEST)
        assert gm.build.tool.preview.refusal == ""
        gm.click(WEST)
        placed = gm.piece(name)
        assert (placed.span, placed.cover, placed.threshold, placed.height) == ("west", *piece[1:4])
    gm.click((7, -12))
    assert gm.said == ["That needs ground to stand on."]


def test_a_tile_is_dragged_onto_the_map(gm):
    carried = gm.build_mode.toolbox.tiles["house"].carried()
    gm.map.dropEvent(QDropEvent(QPointF(gm.at(EAST)), Qt.DropAction.CopyAction, carried, LEFT, NONE))
    assert gm.piece("house").span == "east"


def test_a_piece_is_dragged_up_a_cliff_turned_and_nudged(gm):
    put(gm, "crates", MIDDLE)
    start = gm.on(gm.piece("crates"))
    gm.stroke([start, start + gm.at(EAST) - gm.at(MIDDLE)])
    assert gm.piece("crates").at == pytest.approx(EAST, abs=0.5)
    x, y = gm.piece("crates").at
    gm.key(Key.Key_R)
    gm.key(Key.Key_Left)
    gm.key(Key.Key_Down, SHIFT)
    assert gm.piece("crates").angle == 15
    assert gm.piece("crates").at == pytest.approx((x - 1, y + 5))


def test_cover_is_given_a_facing_by_its_handle_or_in_the_inspector(gm):
    put(gm, "wall", WEST)
    gm.stroke([facing_handle(gm.map.board_painter, gm.scene, gm.piece("wall"))[1].toPoint(), (14, 7)])
    assert gm.piece("wall").covers_from(MIDDLE)
    assert not gm.piece("wall").covers_from((0, 7))
    assert gm.input("Hides from").currentText() == "The east"
    gm.pick("Hides from", "Every side")
    assert gm.piece("wall").facing is None


def test_a_tower_grows_in_the_side_view_and_a_token_takes_its_height(gm):
    put(gm, "tower", WEST)
    start = gm.on(gm.piece("tower"), gm.side)
    row = (gm.side.to_screen(WEST, 1) - gm.side.to_screen(WEST, 0)).toPoint()
    gm.stroke([start, start + row], view=gm.side)
    assert gm.piece("tower").height == 3
    put(gm, "hero", gm.on(gm.piece("tower")))
    assert gm.scene.placements["hero"].height == 3
    gm.take("foe")
    gm.click(gm.side.to_screen(EAST, 2).toPoint(), view=gm.side)
    assert gm.scene.elevation(gm.scene.placements["foe"]) == 2


def test_a_vessel_moves_and_rises_with_everyone_aboard_and_its_links_follow(gm):
    put(gm, "skyreme", (7, 26))
    (deck,) = gm.build.selection.spans
    put(gm, "hero", (12, 26))
    gm.take("island")
    gm.stroke([(2, 26), (2, 22), (2, 19)])
    assert gm.scene.link(deck, "west")
    assert gm.scene.placements["hero"].at == pytest.approx((12, 19), abs=0.5)
    gm.wheel((2, 19), 3)
    assert gm.scene.elevation(gm.scene.placements["hero"]) == 3
    assert gm.scene.link(deck, "west") is None


def test_copy_paste_duplicate_and_delete(gm):
    put(gm, "house", WEST)
    gm.key(Key.Key_C, CTRL)
    gm.hover(EAST)
    gm.key(Key.Key_V, CTRL)
    gm.key(Key.Key_D, CTRL)
    assert sorted(piece.span for piece in gm.scene.features.values()) == ["east", "east", "west"]
    gm.key(Key.Key_Delete)
    gm.click((3, 13))
    gm.key(Key.Key_D, CTRL)
    assert (len(gm.ground), len(gm.scene.bodies), len(gm.scene.features)) == (4, 2, 3)
    gm.key(Key.Key_A, CTRL)
    gm.key(Key.Key_X, CTRL)
    assert gm.scene.spans == {}
    gm.key(Key.Key_V, CTRL)
    assert (len(gm.ground), len(gm.scene.bodies), len(gm.scene.features)) == (4, 2, 3)


def test_a_box_selects_several_things_which_then_move_together(gm):
    put(gm, "rocks", (3, 3))
    put(gm, "foe", (3, 12))
    gm.key(Key.Key_Escape)
    gm.stroke([(-3, -6), (5, 17)], SHIFT)
    assert gm.build.selection == Selection(features=("rocks",), creatures=("foe",))
    start = gm.map.token_centre("foe")
    gm.stroke([start, start + gm.at(MIDDLE) - gm.at(WEST)])
    assert gm.piece("rocks").span == gm.scene.placements["foe"].span == "middle"


def test_the_inspector_changes_the_selection_and_follows_undo(gm):
    gm.click(WEST)
    gm.fill("Name", "Quay")
    gm.fill("Level", "-3")
    gm.pick("Ground", "Stone")
    west = gm.scene.spans["west"]
    assert (west.name, west.level, west.ground) == ("Quay", -3, "stone")
    gm.undo()
    gm.undo()
    assert (gm.input("Level").value(), gm.input("Ground").currentText()) == (0, "Grass")
    click(gm.input("Select the whole island"))
    gm.fill("Name", "Jeribo")
    gm.fill("Lowest level", "5")
    assert (gm.scene.bodies["isle"].name, gm.scene.spans["east"].level) == ("Jeribo", 7)


def test_the_list_selects_by_keyboard(gm):
    gm.build_mode.inspector.contents.setFocus()
    gm.key(Key.Key_Down)
    gm.key(Key.Key_Down, SHIFT)
    assert set(gm.build.selection.spans) == {"east", "middle"}
    gm.key(Key.Key_Delete)
    assert [span.id for span in gm.ground] == ["west"]


def test_staging_keeps_tokens_and_spans_from_the_players(gm):
    click(gm.build_mode.toolbox.unseen)
    put(gm, "foe", WEST)
    put(gm, "marker", MIDDLE)
    put(gm, "hero", (22, 12))
    gm.right_click(EAST)
    gm.choose("Hidden from the players")
    seen = players_view(gm.window.seat.play).scene
    assert (list(seen.placements), seen.spans["east"].name) == (["hero"], "")
    assert [logged.event.private for logged in gm.window.document.log()] == [True, True, False]
    assert gm.window.seat.play.creature("marker").sheet is None
    gm.click(gm.map.token_centre("foe"))
    click(gm.input("Unseen by the players"))
    assert "foe" in players_view(gm.window.seat.play).scene.placements


def test_a_hero_taken_off_the_map_comes_back_from_the_roster(gm):
    put(gm, "hero", WEST)
    gm.key(Key.Key_Delete)
    entry(gm.build_mode.toolbox.roster.menu(), "Hero").trigger()
    gm.click(EAST)
    assert list(gm.window.seat.play.campaign.creatures) == ["hero"]
    assert gm.scene.placements["hero"].span == "east"


def test_the_roster_shows_portraits(gm):
    seat, picture = gm.window.seat, QImage(9, 9, QImage.Format.Format_RGB32)
    picture.fill(QColor("#12ee34"))
    seat.do(AddCreature(creature=Creature(id="", name="Yew", portrait=seat._document.add_picture(saved(picture)))))
    icon = entry(gm.build_mode.toolbox.roster.menu(), "Yew").icon().pixmap(20).toImage()
    assert icon.pixelColor(icon.rect().center()).name() == "#12ee34"


@pytest.mark.parametrize("key", [Key.Key_PageDown, Key.Key_Delete])
def test_taking_the_ground_from_under_someone_offers_the_fall_and_undo_puts_it_back(sketch, key):
    gm = sketch(terrace(), "skysea")
    put(gm, "hero", (41, 11))
    document = gm.window.document
    before = document.campaign
    gm.click((34, 4))
    gm.key(key)
    assert "Hero" in document.request.question
    assert gm.window.strip.isVisible()
    while document.request:
        gm.key(Key.Key_Return)
    assert document.campaign != before
    while gm.scene.spans != before.scenes["map"].spans:
        gm.undo()
    assert document.campaign == before


def test_play_and_the_table_safe_view_have_none_of_the_tools(gm):
    gm.click(WEST)
    for leave in (lambda: gm.key(Key.Key_B, CTRL), lambda: gm.window.seat.set_for_players(True)):
        gm.window.seat.set_building(True)
        gm.click(WEST)
        leave()
        settle()
        gm.map.setFocus()
        gm.key(Key.Key_Delete)
        assert (len(gm.ground), gm.map.tool, gm.build_mode.toolbox.isVisible()) == (3, None, False)


def test_every_control_has_a_name(gm):
    put(gm, "house", WEST)
    put(gm, "foe", MIDDLE)
    for what in (("spans", "west"), ("features", "house"), ("creatures", "foe"), ("links", "middle~west")):
        gm.build.select(Selection.of(*what))
        settle()
        for panel in (gm.build_mode.toolbox, gm.build_mode.inspector):
            kinds = (QAbstractButton, QAbstractSpinBox, QComboBox)
            assert all(control.accessibleName() for kind in kinds for control in panel.findChildren(kind))
