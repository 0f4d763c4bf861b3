from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent

from tests.support import art
from tests.support.window import choose, click, settle
from vtt.ui.map.render import render
from vtt.ui.own_scenery.dialogs import LetteringDialog, PieceDialog
from vtt.ui.own_scenery.pen import INKS, PenBar
from vtt.ui.players.screen import PlayersScreen


def exported(gm, view, colour):
    image = render(gm.window.seat.play, gm.window.seat.picture, view, QSize(320, 200), labels=False)
    return any(image.pixel(x, y) == QColor(colour).rgb() for x in range(320) for y in range(200))


def test_a_dropped_picture_becomes_a_piece(gm, tmp_path, qtbot):
    art.drop(gm.build_mode.toolbox.own, [art.written(tmp_path, "old_flag.png", art.saved(art.flag()))])
    qtbot.waitUntil(lambda: gm.window.findChild(PieceDialog) is not None)
    dialog = gm.window.findChild(PieceDialog)
    dialog.form.inputs["cover"].click()
    click(dialog.go)
    gm.click((7, 7))
    assert (gm.piece("upright").name, gm.piece("upright").cover) == ("Old flag", True)
    assert exported(gm, "tilt", "lime")
    gm.pick("Drawn as", "Flat picture")
    assert gm.piece("overhead") and exported(gm, "plan", "lime")


def test_a_road_and_lettering_are_drawn_moved_and_erased(gm):
    tiles = gm.build_mode.toolbox.own.tiles
    click(tiles["road"])
    gm.stroke([(2, 10), (12, 11), (26, 10)])
    assert {span for span, _ in gm.scene.markings["road"].points} == {"west", "middle"}
    assert exported(gm, "plan", gm.scene.markings["road"].colour)
    click(tiles["lettering"])
    gm.click((7, 4))
    dialog = gm.window.findChild(LetteringDialog)
    dialog.form.inputs["text"].setText("Quay")
    click(dialog.go)
    gm.stroke([(7, 4), (22, 4)])
    assert (gm.scene.markings["lettering"].text, gm.scene.markings["lettering"].span) == ("Quay", "middle")
    click(tiles["erase"])
    gm.click((22, 4))
    gm.click((25, 10))
    assert not gm.scene.markings


def test_the_pen_is_seen_on_the_players_screen_and_only_what_stays_is_a_step(gm, qapp):
    choose(gm.window, "Table", "Show the players' screen")
    (screen,) = (each for each in qapp.topLevelWidgets() if isinstance(each, PlayersScreen) and each.isVisible())
    choose(gm.window, "Table", "On the map", "Draw with the pen")
    bar = gm.window.findChild(PenBar)
    gm.stroke([(2, 10), (12, 11), (26, 10)])
    assert [len(each.points) for each in screen.map_view.state.motions] == [3]
    assert gm.window.seat.step_label("undo") is None
    bar.way.set_value("stay")
    gm.stroke([(2, 10), (12, 11), (26, 10)])
    assert screen.seat.play.scene.markings["stroke"].colour == INKS["Red"]
    click(bar.wipe)
    assert not gm.scene.markings
    gm.window.seat.turn("undo")
    gm.map.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Escape, Qt.KeyboardModifier.NoModifier))
    settle()
    assert gm.scene.markings and bar.isHidden() and gm.map.tool is None
