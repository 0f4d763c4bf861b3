"""Things that lie on the ground, such as dropped arms: where a view shows each, clear of the tokens."""

import math
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from vtt.engine import Badge
from vtt.geometry import plane
from vtt.model import Point
from vtt.ui import theme
from vtt.ui.map.core.labels import overlap, square
from vtt.ui.map.scenery.paints import OUTLINE, brush, pen
from vtt.ui.map.tokens.painting import BODY, INK

if TYPE_CHECKING:
    from vtt.ui.map.core.painter import BoardPainter

_RINGS = (0.0, 1.0, 1.8, 2.6)
"""How far a thing may be moved aside to show, in tokens' widths."""


class Thing(NamedTuple):
    span: str
    badge: Badge
    centre: Point
    half: float
    """Half its width on the screen."""


def things_in(view: "BoardPainter") -> list[Thing]:
    """Those in the spans that the view shows."""
    board, half = view.board, max(11 * view.label_style.scale, view.radius * 0.55)
    found: list[Thing] = []
    for name, badges in board.span_badges.items():
        span = board.scene.spans[name]
        for badge in (each for each in badges if each.art and span.outline and view.shows(name)):
            clearings = board.places.clearings(name)
            lies = badge.at and plane.contains(span.outline, badge.at)
            point = badge.at if badge.at and lies else clearings[crc32(badge.id.encode()) % min(7, len(clearings))]
            x, y = view.in_span(name, point, span.level)
            y -= half * 0.8 * view.side
            taken = [(at, view.radii[who] * BODY + half * 0.7) for who, at in view.centres.items()]
            taken += [(thing.centre, half * 1.7) for thing in found]
            bearings = (0, 180) if view.side else (20, 160, 90, 330, 210)
            tries = [plane.toward((x, y), way, ring * (view.radius + half)) for ring in _RINGS for way in bearings]
            free = [at for at in tries if all(math.dist(at, other) > gap for other, gap in taken)]
            free.sort(key=lambda at: any(overlap(square(at, half * 0.8), box) for box in view.label_boxes))
            ashore = (at for at in free if plane.contains(span.outline, view.to_plan(QPointF(*at), span.level)))
            found.append(Thing(name, badge, next(iter(free) if view.side else ashore, (free or tries)[0]), half))
    return found


def paint_thing(painter: QPainter, thing: Thing, squash: float) -> None:
    (x, y), half = thing.centre, thing.half
    if squash > 0.3:
        painter.setPen(pen(OUTLINE, alpha=0.5))
        painter.setBrush(brush(INK, 0.6))
        painter.drawEllipse(QPointF(x, y + half * 0.1), half, half * max(0.7, squash))
    theme.icon(thing.badge.art).paint(painter, QRectF(x - half, y - half, 2 * half, 2 * half).toRect())
