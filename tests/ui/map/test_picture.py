"""What the views show."""

import math
from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QBuffer, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.support import tiny
from tests.support.maps import hill
from tests.support.window import LEFT, choose, click, settle
from vtt.cli import main
from vtt.document import Document
from vtt.engine import Badge, CreatureSummary, Event, Play
from vtt.engine.commands.creatures import AddCreature, Edit, Place, RemoveCreature
from vtt.mapping.edits.backdrop import SetBackdrop
from vtt.mapping.pieces import GROUNDS, PIECES, feature_of
from vtt.model import Backdrop, Creature, Spot, with_rows
from vtt.ui import theme
from vtt.ui.map.core import board
from vtt.ui.map.core.labels import overlap, square
from vtt.ui.map.core.motion import FallMotion
from vtt.ui.map.export import ExportDialog
from vtt.ui.map.render import render
from vtt.ui.map.side.section import Rows

SMALL = QSize(480, 300)


def edit(*key, **values):
    return Edit(key=key, values=values, title="Edit")


def texts(view):
    view.settle()
    return [label.pill.text for label in view.board_painter.labels]


def assert_on_screen(view):
    """What partial repaints have left on the screen is what a whole one would."""
    settle(), settle()
    pictures = (view.screen().grabWindow(view.winId()), view.grab())
    images = [each.toImage().convertToFormat(QImage.Format.Format_RGB32) for each in pictures]
    a, b = (bytes(image.constBits()) for image in images)
    rows = [slice(n, n + 400) for n in range(0, len(a), 400) if a[n : n + 400] != b[n : n + 400]]
    # Smooth lines round a shade differently where they are clipped.
    assert sum(abs(x - y) > 60 for row in rows for x, y in zip(a[row], b[row], strict=True)) < 9


def assert_tidy(view):
    board_painter = view.board_painter
    centres, radii = board_painter.centres, board_painter.radii
    for a, b in combinations(centres, 2):
        assert math.dist(centres[a], centres[b]) >= (0.42 if board_painter.side else 1) * (radii[a] + radii[b])
    assert not any(overlap(a.box, b.box) for a, b in combinations(board_painter.labels, 2))
    boxes = [label.box for label in board_painter.labels if board_painter.side or label.pill.kind != "place"]
    assert not any(overlap(box, square(at, radii[who])) for box in boxes for who, at in centres.items())


@pytest.mark.parametrize("name", ["plan", "tilt", "side"])
@pytest.mark.parametrize("zoom", [0.3, 1, 2.5])
def test_a_crowd_stays_clickable_and_labels_cover_nothing(views, name, zoom):
    both = views(Document.in_memory(hill(crowd=25)))
    both.seat.select("ash", "birch")
    both.map.zoom(zoom)
    view = both.named(name)
    assert_tidy(view)
    assert all(view.board_painter.token_at(QPointF(*at)) == who for who, at in view.board_painter.centres.items())
    assert name == "side" or len(view.board_painter.centres) == 29


def test_a_token_behind_a_cliff_shows_through_until_the_view_turns(views):
    view = views().named("tilt")
    assert view.board_painter.hidden == {"dock"}
    view.turn(2)
    assert "dock" not in view.board_painter.hidden
    view.turn(2)
    view.set_tilt(0)
    view.settle()
    assert not view.board_painter.hidden


def test_rows_fold_when_there_are_too_many():
    rows = Rows({-40, 0, 1, 100}, 20, 160, 11, 40)
    assert rows.levels == [-40, 0, 1, 100] and len(list(rows.folds())) == 2
    for elevation in (-45, -40, -7, 0.5, 1, 60, 100, 101):
        assert rows.elevation(rows.y(elevation)) == pytest.approx(elevation)


def test_what_lasts_is_named_and_drawn(views, monkeypatch):
    both, seen = views(), []
    both.state.keep_all_labels(True)
    usual = tiny.RULESET.summary
    for mark in ("", "grip", "sight", "hidden", "swirl"):
        badges = (Badge("b", "Bound", toward=("birch",), mark=mark),)
        monkeypatch.setattr(
            tiny.RULESET,
            "summary",
            lambda play, who, some=badges: CreatureSummary(badges=some) if who == "ash" else usual(play, who),
        )
        monkeypatch.setattr(tiny.RULESET, "span_badges", lambda play: {"crag": [Badge("spear", "Spear")]})
        both.seat._document.refresh()
        assert {"Bound", "Spear"} <= set(texts(both.map))
        picture = both.pixels()[0]
        assert picture not in seen
        seen.append(picture)


def test_secrets_are_marked_for_the_gm_and_change_no_pixel_for_players(views):
    documents = [Document.in_memory(hill()) for _ in range(2)]
    for document in documents:
        document.do(edit("scenes", "hill", "spans", "lane", explored=False))
    secret = documents[1]
    secret.do(edit("scenes", "hill", "spans", "lane", name="Ambush", ground="water"))
    secret.do(edit("scenes", "hill", "features", "house", piece="temple"))
    secret.do(AddCreature(creature=Creature(id="spy", name="Spy"), at=Spot(span="yard")))
    secret.do(edit("scenes", "hill", "placements", "spy", unseen=True))
    gm = views(secret)
    assert "Ambush\nUnexplored" in texts(gm.map) and gm.state.board.looks["spy"].unseen
    first, second = (views(document, for_players=True) for document in documents)
    second.state.set_heat({"crag": 1.0})
    assert first.pixels() == second.pixels()
    assert first.map.accessibleDescription() == second.map.accessibleDescription()


def test_the_first_frame_of_the_table_safe_view_has_nothing_left_of_the_gms(views):
    document = Document.in_memory(hill())
    document.do(edit("scenes", "hill", "spans", "lane", explored=False))
    gm, players = views(document), views(document, for_players=True)
    players.map.set_camera(gm.map.camera)
    gm.map.set_camera(gm.map.camera)
    gm.pixels()
    gm.seat.set_for_players(True)
    assert gm.map.grab().toImage() == players.pixels()[0]


def random_step(random, seat):
    scene = seat.play.scene
    who, span = random.choice(list(scene.placements)), random.choice(list(scene.spans))
    ground = random.choice(["yard", "lane", "crag", "pit"])
    commands = [
        Place(who=who, to=Spot(span=span, height=random.randrange(3))),
        Place(who=who, to=Spot(span=ground)),
        Place(who=who, to=Spot(span="yard", feature="tower", height=2)),
        AddCreature(creature=Creature(id="elm", name="Elm", sheet=tiny.Pluck()), at=Spot(span=ground)),
        RemoveCreature(who=who) if who != "ash" else edit("creatures", who, name="Ashen"),
        edit("creatures", who, conditions=("Wet", "Cross")[: random.randrange(3)]),
        edit("creatures", who, sheet=tiny.Pluck(pluck=random.randrange(4))),
        edit("scenes", "hill", "placements", who, unseen=random.random() < 0.5),
        edit("scenes", "hill", "spans", ground, ground=random.choice(GROUNDS), explored=random.random() < 0.7),
        edit("scenes", "hill", "spans", ground, level=random.randrange(4)),
        edit("scenes", "hill", "features", "house", piece=random.choice(list(PIECES))),
    ]
    steps = [lambda command=command: seat._document.do(command) for command in commands]
    random.choice([*steps, seat._document.undo, seat._document.undo, seat._document.redo])()


@pytest.mark.parametrize("seed", range(4))
def test_views_updated_step_by_step_equal_views_built_afresh(views, seed, monkeypatch):
    monkeypatch.setattr(board, "AT_ONCE", 3)
    random, document = Random(seed), Document.in_memory(hill(crowd=4))
    gm, kept = views(document), views(document, for_players=seed % 2 == 1, size=(640, 400))
    gm.map.hide(), gm.side.hide()
    for _ in range(4):
        for _ in range(6):
            random_step(random, gm.seat)
            placed = list(kept.seat.play.scene.placements)
            kept.seat.click(random.choice([*placed, None]))
            random.choice([kept.map.turn, kept.map.toggle_tilt, kept.map.fit, lambda: kept.map.zoom(1.2), settle])()
            settle()
        fresh = views(document, for_players=kept.seat.for_players, size=(640, 400))
        fresh.seat.select(kept.seat.selected, kept.seat.target)
        fresh.map.set_camera(kept.map.camera)
        assert kept.pixels() == fresh.pixels()
        assert kept.state.board.homes == fresh.state.board.homes
        assert_tidy(kept.map)
        fresh.seat.leave()


@pytest.mark.parametrize("name", ["tilt", "side"])
def test_a_step_repaints_all_that_it_changed(views, name):
    both, random = views(), Random(7)
    view = both.named(name)
    (both.map if name == "side" else both.side).hide()
    both.seat.select("ash", "birch")
    for _ in range(30):
        random_step(random, both.seat)
        assert_on_screen(view)


class Tumble(Place):
    tag = "test.tumble"

    async def run(self, play):
        await super().run(play)
        play.log(Event(text="A fall", kind="fall", actor=self.who))


@pytest.mark.parametrize("name", ["plan", "tilt", "side"])
def test_a_fall_is_animated_unless_animations_are_off(views, name, monkeypatch):
    both = views()
    view = both.named(name)
    both.seat.do(Tumble(who="crow", to=Spot(span="lane", at=(29, 13))))
    assert not both.state.motions
    both.seat._document.undo()
    monkeypatch.setattr(theme.signals, "animations", True)
    both.seat.do(Tumble(who="crow", to=Spot(span="lane", at=(29, 13))))
    (fall,) = both.state.motions
    assert isinstance(fall, FallMotion) and both.seat.play.elevation("crow") == 0
    fall.seconds = 1000
    first = view.grab().toImage()
    fall.began -= 500
    second = view.grab().toImage()
    view.settle()
    assert first != second != view.grab().toImage()


def test_an_idle_view_paints_nothing(views, monkeypatch):
    view, painted = views().named("tilt"), []
    QTest.qWait(30)
    monkeypatch.setattr(view, "_paint_ground", painted.append)
    QTest.qWait(200)
    assert not painted


def test_every_piece_ground_and_link_has_a_look_of_its_own(qapp):
    campaign = hill()
    scene = campaign.scenes["hill"].but(placements={})
    link = scene.link("lane", "crag")
    variants = [
        *(scene.but(features={"it": feature_of(piece, "it", "yard", (8, 8))}) for piece in PIECES),
        *(scene.but(spans=with_rows(scene.spans, scene.spans["crag"].but(ground=ground))) for ground in GROUNDS),
        *(
            scene.but(links=with_rows(scene.links, link.but(kind=kind)))
            for kind in ("stairs", "ladder", "bridge", "gap", "wall")
        ),
    ]
    plays = [Play(tiny.RULESET, campaign.but(scenes={"hill": each}), "hill") for each in variants]
    # The bits don't keep their image alive.
    images = [render(play, None, "tilt", SMALL, labels=False) for play in plays]
    pictures = {bytes(image.constBits()) for image in images}
    assert len(pictures) == len(variants)


def png_of(colour):
    image, buffer = QImage(300, 300, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(colour))
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def test_backdrops_and_portraits_show_and_damaged_ones_do_no_harm(views):
    both = views()
    document, view = both.seat._document, both.named("plan")

    def lay(data):
        name = document.add_picture(data)
        document.do(
            SetBackdrop(backdrop=Backdrop(picture=name, width=300, height=300, metres_per_pixel=0.2, at=(0, -20)))
        )
        document.do(edit("creatures", "ash", portrait=name))
        picture = both.pixels()[0]
        return [picture.pixelColor(at).name() for at in (view.to_screen((45, -13)).toPoint(), view.token_centre("ash"))]

    assert lay(png_of("#12ab34")) == ["#12ab34"] * 2
    assert "#12ab34" not in lay(b"not a picture")


def test_a_scene_with_no_ground_and_odd_names_is_drawn(views):
    document = Document.in_memory(hill())
    document.do(edit("creatures", "ash", name="<b>\n" + "long " * 500, conditions=("x" * 5000,) * 9, art="../skysea"))
    document.do(edit("scenes", "void", name=""))
    both = views(document)
    both.seat.select("ash")
    assert max(label.pill.wide for label in both.map.board_painter.labels) < 300
    before = both.pixels()
    document.show_scene("void")
    assert both.pixels() != before and both.map.pointer_at(both.map.rect().center()).spot is None
    document.show_scene("hill")
    both.seat.select("ash")
    assert both.pixels() == before


def test_the_window_and_the_command_export_the_same_players_picture(table, tmp_path, monkeypatch):
    document = Document.create(tmp_path / "hill.skysea", hill())
    document.do(edit("scenes", "hill", "spans", "lane", explored=False))
    document.flush()
    window = table(document)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "window.png"), ""))
    choose(window, "Scene", "Export the map")
    dialog = window.findChild(ExportDialog)
    dialog.view.setCurrentText("Plan")
    click(dialog.save)
    for name, more in (("players", ["--players"]), ("gm", [])):
        assert main(["export", str(document.path), str(tmp_path / f"{name}.png"), "--view", "plan", *more]) == 0
    saved, players, gm = (QImage(str(tmp_path / f"{name}.png")) for name in ("window", "players", "gm"))
    assert saved.size() == QSize(1920, 1080) and saved == players != gm


def test_a_picture_without_sky_is_clear_round_the_island(qapp):
    picture = render(Document.in_memory(hill()).play(), None, "tilt", SMALL, sky=False)
    assert picture.pixelColor(0, 0) == QColor(Qt.GlobalColor.transparent)
    assert picture.pixelColor(SMALL.width() // 2, SMALL.height() // 2).alpha() == 255


@pytest.mark.parametrize("name", ["tilt", "side"])
@pytest.mark.parametrize("who", ["ash", "crow"])
def test_a_drag_repaints_only_parts_and_leaves_no_trail(views, name, who):
    both, random = views(), Random(1)
    view = both.named(name)
    both.seat.select(who)
    settle()
    QTest.mouseMove(view, view.token_centre(who))
    QTest.mousePress(view, LEFT, pos=view.token_centre(who))
    for _ in range(25):
        QTest.mouseMove(view, QPoint(random.randrange(100, 800), random.randrange(20, view.height() * 2 // 3)))
        assert_on_screen(view)


def test_a_host_is_all_there_while_the_map_moves_and_sharp_again_at_rest(views, qtbot):
    both = views(Document.in_memory(hill(crowd=60)))
    view = both.named("tilt")
    before, at = both.pixels()[0], view.token_centre("crow")
    view.set_camera(view.lens.panned(QPointF(-90, 40)))
    assert view.grab().toImage().pixel(at + QPoint(-90, 40)) == before.pixel(at)
    view.zoom(1.7)
    moving = view.grab().toImage()
    fresh = views(both.seat._document)
    fresh.map.set_camera(view.camera)
    sharp = fresh.pixels()[0]
    assert moving != sharp
    qtbot.waitUntil(lambda: view.grab().toImage() == sharp)


def test_a_crowd_in_the_side_view_stays_over_its_own_span(views):
    profile = views(Document.in_memory(hill(crowd=14))).side.profile
    yard = profile.span_shape("yard").boundingRect()
    crowd = [x for who, (x, _) in profile.centres.items() if who.startswith("elm")]
    assert len(crowd) > 7 and all(yard.left() <= x <= yard.right() for x in crowd)


def test_on_a_slanting_line_a_token_is_over_its_own_span_and_not_its_neighbours(views):
    both = views()
    both.seat.do(Place(who="dock", to=Spot(span="yard", at=(15, 15))))
    both.seat.do(Place(who="ash", to=Spot(span="yard", at=(2, 1))))
    both.seat.do(Place(who="birch", to=Spot(span="lane", at=(30, 15))))
    both.state.set_side_line(1, (8, 4))
    profile = both.side.profile
    yard = next(slab for slab in profile.slabs if slab.cut and slab.span.id == "yard")
    assert profile.axis.along((15, 15)) > yard.end
    assert profile.x(yard.start) < profile.centres["dock"][0] < profile.x(yard.end)
