"""A crowded map moves as one picture, which must show what painting afresh would."""

from collections import deque
from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QRegion
from PySide6.QtWidgets import QWidget

from tests.support.maps import hill
from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.model import Spot
from vtt.ui.map.plan.snapshot import PanSnapshot


@pytest.fixture
def crowded(views):
    both = views(Document.in_memory(hill(crowd=60)))
    both.named("tilt")
    return both


@pytest.fixture
def taken(monkeypatch):
    """The scale of each snapshot that is begun."""
    scales, take = [], PanSnapshot.take
    monkeypatch.setattr(PanSnapshot, "take", lambda *given: scales.append(given[2].scale) or take(*given))
    return scales


def painted_over(view, colour):
    image = QImage(view.size(), QImage.Format.Format_RGB32)
    image.fill(colour)
    view.render(image, QPoint(), QRegion(), QWidget.RenderFlag(0))
    return image


def test_the_picture_is_ready_before_a_pan_and_serves_all_of_it(crowded, taken):
    view = crowded.map
    before, at = painted_over(view, Qt.GlobalColor.black), view.token_centre("crow")
    for step in range(1, 9):
        view.set_camera(view.lens.panned(QPointF(-12, 5)))
        assert painted_over(view, Qt.GlobalColor.black).pixel(at + QPoint(-12, 5) * step) == before.pixel(at)
    assert view._snapshot.is_taken and not taken


def test_it_is_made_in_idle_time_after_a_step_and_shows_that_step(crowded, qtbot):
    view = crowded.map
    crowded.seat.do(Place(who="crow", to=Spot(span=crowded.seat.play.place("crow").span, height=5)))
    assert not view._snapshot.is_taken
    qtbot.waitUntil(lambda: view._snapshot.is_taken)
    still, at = painted_over(view, Qt.GlobalColor.black), view.token_centre("crow")
    view.set_camera(view.lens.panned(QPointF(30, 0)))
    assert painted_over(view, Qt.GlobalColor.black).pixel(at + QPoint(30, 0)) == still.pixel(at)


@pytest.mark.parametrize("factor", [1.06, 1 / 1.06])
def test_a_long_zoom_needs_few_pictures(crowded, taken, factor):
    view = crowded.map
    view.zoom(1 if factor > 1 else 5)
    view.settle()
    taken.clear()
    for _ in range(28):
        view.zoom(factor, QPointF(300, 200))
        painted_over(view, Qt.GlobalColor.black)
    assert 1 <= len(taken) <= 2


def test_the_sky_is_left_out_only_where_the_ground_hides_it(crowded):
    view, random, hidden = crowded.map, Random(1), 0
    for _ in range(12):
        view.zoom(random.uniform(0.8, 1.35))
        view.set_camera(view.lens.panned(QPointF(random.uniform(-60, 60), random.uniform(-40, 40))))
        dark, light = (painted_over(view, colour) for colour in (Qt.GlobalColor.black, Qt.GlobalColor.white))
        grid = [(x, y) for x in range(0, view.width(), 5) for y in range(0, view.height(), 5)]
        # The seams between faces let a little through, and a pinhole may.
        bare = [at for at in grid if QColor(light.pixel(*at)).red() - QColor(dark.pixel(*at)).red() > 128]
        assert len(bare) <= 3
        hidden += not view._ground.solid(view._land(), view.lens).isEmpty()
    assert hidden


def test_a_few_tokens_keep_no_picture(views):
    view = views().named("tilt")
    deque((view.zoom(1.1) or view.grab() for _ in range(3)), 0)
    assert view._snapshot._pixmap.isNull()
