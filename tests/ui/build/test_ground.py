"""Making and shaping ground with the mouse and the keys."""

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.support.building import terrace
from tests.support.sketching import CTRL, SHIFT, oval, straight
from tests.support.window import click
from vtt.geometry import plane
from vtt.mapping.edits.backdrop import SetBackdrop
from vtt.model import Backdrop
from vtt.ui.build.generating import GeneratorDialog

Key = Qt.Key
WEST, MIDDLE, EAST = (7, 7), (22, 7), (37, 7)


def levels(gm):
    return [gm.scene.spans[span].level for span in ("west", "middle", "east")]


@pytest.mark.parametrize(("tilt", "turn"), [(0, 0), (0.85, 0), (1, 3)])
def test_a_loop_is_an_island_and_a_line_across_it_is_a_cut_in_any_view(sketch, tilt, turn):
    gm = sketch(tilt=tilt, turn=turn)
    gm.stroke(oval(22, 8, 16, 10))
    (island,) = gm.ground
    assert plane.area(island.outline) == pytest.approx(3.1 * 16 * 10, rel=0.05)
    gm.stroke(straight((22, -6), (22, 22)))
    assert len(gm.ground) == 2
    assert gm.scene.link(gm.span_at((12, 8)).id, gm.span_at((32, 8)).id).kind == "open"


def test_a_cut_follows_the_ground_up_a_cliff(gm):
    gm.take("cut")
    gm.stroke([gm.at(point, 2 if point[0] > 30 else 0) for point in straight((-4, 5), (49, 5))])
    assert len(gm.ground) == 6
    assert [round(plane.bounds(gm.span_at((x, 2)).outline)[1][1]) for x in (7, 22, 37)] == [5, 5, 5]


def test_a_stroke_with_no_area_is_refused_in_words_and_esc_drops_one(sketch):
    gm = sketch()
    gm.stroke(straight((0, 0), (30, 0)))
    assert "encloses no ground" in gm.said[-1]
    gm.stroke(oval(22, 8, 16, 10), release=False)
    gm.key(Key.Key_Escape)
    gm.click((0, 0))
    assert gm.ground == []


def test_a_stamp_snaps_to_a_raised_neighbour_and_takes_its_level(gm):
    gm.take("stamp")
    gm.click(gm.at((54, 7), 2))
    (new,) = gm.build.selection.spans
    assert (gm.scene.spans[new].body, gm.scene.spans[new].level) == ("isle", 2)
    assert gm.scene.link(new, "east")


def test_a_dragged_border_moves_for_both_spans(gm):
    gm.stroke([(15, 7), (17, 7), (19, 7)])
    assert gm.span_at((18, 7)).id == "west"
    assert plane.area(gm.scene.spans["west"].outline) + plane.area(gm.scene.spans["middle"].outline) == pytest.approx(
        450, rel=0.03
    )


def test_a_span_breaks_off_when_dragged_away_and_joins_again_when_brought_back(gm):
    gm.stroke([WEST, (0, 7), (-10, 7)])
    assert len(gm.scene.bodies) == 2
    assert gm.scene.link("west", "middle") is None
    gm.stroke([(-10, 7), (0, 7), (6, 7)])
    assert list(gm.scene.bodies) == ["isle"]
    assert gm.scene.link("west", "middle")


def test_the_wheel_raises_only_a_selected_span_and_all_its_notches_are_one_step(gm):
    gm.wheel(WEST, 1)
    assert levels(gm) == [0, 0, 2]
    assert gm.map.camera.scale > 7
    gm.click(WEST)
    gm.wheel(WEST, 3)
    assert levels(gm) == [3, 0, 2]
    gm.wheel(WEST, -1, CTRL)
    gm.undo()
    assert levels(gm) == [0, 0, 2]


def test_spans_and_whole_islands_are_dragged_up_and_down_in_the_side_view(gm):
    def lift(span, level, to):
        start, end = (gm.side.to_screen(span, each).toPoint() + QPoint(0, 2) for each in (level, to))
        gm.stroke([start, end], view=gm.side)

    lift(MIDDLE, 0, 1)
    assert levels(gm) == [0, 1, 2]
    gm.take("island")
    lift(EAST, 2, 0)
    assert levels(gm) == [-2, -1, 0]


def test_the_raise_tool_and_the_paint_tool(gm):
    gm.key(Key.Key_U)
    gm.click(WEST)
    gm.right_click(EAST)
    assert levels(gm) == [1, 0, 1]
    click(gm.build_mode.toolbox.grounds["sand"])
    gm.stroke([WEST, MIDDLE])
    assert [gm.scene.spans[span].ground for span in ("west", "middle", "east")] == ["sand", "sand", "grass"]


def test_merging_and_splitting(gm):
    gm.click(WEST)
    gm.click(MIDDLE, SHIFT)
    gm.key(Key.Key_M)
    assert [span.name for span in gm.ground] == ["East", "West"]
    gm.key(Key.Key_X)
    assert len(gm.ground) == 3


def test_renaming_in_place_keeps_text_as_typed_and_tab_goes_on(gm):
    gm.double_click(WEST)
    gm.type("<b>Quay</b> & dock", then=Key.Key_Tab)
    gm.type("Market")
    gm.key(Key.Key_F2)
    gm.type("Dropped", then=Key.Key_Escape)
    assert [gm.scene.spans[span].name for span in ("west", "middle")] == ["<b>Quay</b> & dock", "Market"]
    assert gm.build.tool_name == "select"


def test_a_click_on_a_border_offers_the_kinds_of_link(gm):
    gm.click((15, 7))
    gm.choose("Wall")
    assert gm.scene.link("west", "middle").kind == "wall"
    gm.take("links")
    gm.click((42, 7))
    gm.choose("Threshold")
    assert gm.piece("gate").link == "east~middle"


def test_the_graph_flags_a_span_that_nobody_can_reach(gm):
    def red():
        image = gm.map.grab().toImage()
        pixels = (image.pixelColor(gm.at((x / 2, 12))) for x in range(2, 28))
        return sum(pixel.red() > pixel.green() for pixel in pixels)

    gm.click(MIDDLE)
    gm.pick("To West", "Gap")
    assert gm.build_mode.graph.text() == "1 unreachable"
    before = red()
    click(gm.build_mode.graph)
    assert red() > before


def test_spans_are_drawn_over_a_backdrop_indoors(sketch):
    gm = sketch(tilt=0)
    gm.build.do(SetBackdrop(backdrop=Backdrop(picture="0" * 64, width=900, height=400)))
    click(gm.input("Open sky round the ground"))
    gm.stroke(oval(10, 10, 8, 8))
    gm.stroke(oval(26, 10, 8, 8))
    assert len(gm.scene.spans) == 2
    assert len(gm.scene.links) == 1


def test_an_island_is_built_by_keyboard_alone(sketch):
    gm = sketch()
    for key in (Key.Key_S, Key.Key_Return, Key.Key_Return, Key.Key_PageUp):
        gm.key(key)
    first, second = gm.ground
    assert (first.level, second.level, second.body) == (0, 1, first.body)
    for tool in ("tower", "foe", "ladder", "balloon"):
        gm.build_mode.toolbox.tiles[tool].setFocus()
        gm.key(Key.Key_Space)
        gm.key(Key.Key_Return)
    assert gm.piece("tower").span == gm.scene.placements["foe"].span == second.id
    assert gm.scene.link(first.id, second.id).kind == "ladder"
    assert {body.kind for body in gm.scene.bodies.values()} == {"island", "balloon"}


def test_the_generator_previews_each_choice_and_adds_what_it_shows(sketch):
    gm = sketch(terrace())
    click(gm.build_mode.toolbox.generate)
    dialog = gm.window.findChild(GeneratorDialog)
    dialog.seed.setValue(7)
    click(dialog.kinds.button(2))
    forest = dialog.picture.grab().toImage()
    click(dialog.kinds.button(4))
    assert dialog.picture.grab().toImage() != forest
    shown = {span.name for span in dialog.picture.play.scene.spans.values() if not span.sky}
    click(dialog.add)
    assert {span.name for span in gm.ground} == shown | {"West", "Middle", "East"}
    assert "Skyreme deck" in shown
