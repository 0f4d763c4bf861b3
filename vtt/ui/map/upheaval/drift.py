"""Ground that moves with its people aboard, and ground that comes out of the mist."""

import math
from copy import copy
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QRegion

from vtt.geometry import plane
from vtt.model import Point, Span
from vtt.ui.map.core import marks
from vtt.ui.map.core.labels import Box
from vtt.ui.map.core.motion import Glide, Motion, draw_token
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.plan.painter import PlanPainter
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import CLIFF, brush, lit, pen
from vtt.ui.map.side.painter import SidePainter
from vtt.ui.map.upheaval import dust
from vtt.ui.map.upheaval.cutout import Cutout, in_front

_STRAINING = 0.22
"""The share of the time for which the ground only trembles."""


def progress(share: float) -> float:
    """How much of the way has been gone."""
    part = max(0.0, (share - _STRAINING) / (1 - _STRAINING))
    return part * part * (3 - 2 * part)


@dataclass(slots=True, kw_only=True)
class Ride(Glide):
    """A token that goes along with its ground."""

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        draw_token(
            painter, board_painter, self.look, plane.between(*self.ends(board_painter), progress(share)), who=self.who
        )


@dataclass(slots=True, kw_only=True)
class DriftMotion(Motion):
    cutout: Cutout
    spans: dict[str, Span]
    """Where they end."""
    by: Point
    up: float
    attached: bool
    """The spans are still part of an island, so a cliff joins them to it."""
    seams: list[list[tuple[Point, float]]]
    """The borders that part, as they were."""
    puffs: list[dust.Speck]
    stones: list[dust.Speck]

    def extent(self, board_painter: BoardPainter) -> Box:
        return board_painter.whole

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        dust.paint_puffs(painter, board_painter, self.puffs, share * self.seconds, self.seconds * 0.5, dust.DUST)

    def paint_ground(self, painter: QPainter, view: BoardPainter, share: float, behind: bool) -> None:
        if not isinstance(view, PlanPainter):
            dust.paint_stones(painter, view, self.stones, share * self.seconds, 3)
            return
        left, first = 1 - progress(share), next(iter(self.spans.values()))
        back = (-self.by[0] * left, -self.by[1] * left)
        front = in_front(
            view, plane.shifted(plane.middle(first.outline), back), first.level - self.up * left, self.spans
        )
        painter.save()
        painter.setClipRegion(
            front if behind else QRegion(view.lens.rect.toRect()) - front, Qt.ClipOperation.IntersectClip
        )
        if not self.attached:
            dust.paint_stones(painter, view, self.stones, share * self.seconds, 4)
        for span in self.spans.values() if self.attached else ():
            _paint_cliff(painter, view, span, min(span.level, span.level - self.up), span.level - self.up * left)
        (x, y), (x0, y0) = view.xy(back, -self.up * left), view.xy((0, 0))
        shake = (
            2 * view.label_style.scale * max(0.0, 1 - abs(share / _STRAINING - 1)) * math.sin(share * self.seconds * 70)
        )
        painter.translate(x - x0 + shake, y - y0)
        self.cutout.paint(painter, view)
        painter.restore()
        for seam in self.seams if share < _STRAINING * 1.4 and not behind else ():
            grown = seam[: round(len(seam) * share / _STRAINING * 1.3)]
            marks.line(painter, [view.xy(*at) for at in grown], "#241812", 3 * view.label_style.scale)

    def in_section(self, view: SidePainter, share: float) -> SidePainter:
        """The side view with these spans part of the way there."""
        left, moved = 1 - progress(share), copy(view)
        back = (view.axis.along((0, 0)) - view.axis.along(self.by)) * left
        moved.slabs = [
            slab._replace(
                span=slab.span.but(level=slab.span.level - self.up * left), start=slab.start + back, end=slab.end + back
            )
            if slab.span.id in self.spans
            else slab
            for slab in view.slabs
        ]
        moved.adrift = view.adrift | dict.fromkeys(self.spans, (back, -self.up * left))
        return moved


def _paint_cliff(painter: QPainter, view: PlanPainter, span: Span, low: float, high: float) -> None:
    for a, b in sorted(plane.edges(span.outline), key=lambda edge: view.xy(edge[0])[1]):
        colour = lit(CLIFF, round(math.sin(math.radians(plane.bearing(a, b)) * 2), 1) * 0.12)
        painter.setPen(pen(colour))
        painter.setBrush(brush(colour))
        painter.drawPolygon(polygon_of([view.xy(a, low), view.xy(b, low), view.xy(b, high), view.xy(a, high)]))


@dataclass(slots=True, kw_only=True)
class RevealMotion(Motion):
    """Mist lifts from what the players have just been shown, and its edge glows."""

    spans: list[str]
    pieces: list[str]
    lines: list[list[tuple[Point, float]]]
    puffs: list[dust.Speck]

    def extent(self, board_painter: BoardPainter) -> Box:
        return board_painter.whole

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        view = board_painter
        painter.setOpacity(math.sin(share * math.pi))
        for shape in (*map(view.span_shape, self.spans), *map(view.feature_shape, self.pieces)):
            marks.highlight(painter, shape, marks.GOLD)
        for line in self.lines:
            marks.line(painter, [view.xy(*at) for at in line], marks.GOLD, 5 * view.label_style.scale)
        dust.paint_puffs(painter, view, self.puffs, share * self.seconds, self.seconds, dust.MIST)
