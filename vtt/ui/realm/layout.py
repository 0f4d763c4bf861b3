"""Where the realm's islands lie in a picture of it."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from vtt.engine.realm.chart import RealmChart
from vtt.model import Island, RealmPoint
from vtt.model.realm import FARTHEST
from vtt.ui.realm.cyclone import SLANT

ISLAND_LEAGUES = 12.5
"""How wide an island is drawn, which is far wider than it is."""
_CROWDED_LEAGUES = 10.0
_MOST_LIFT, _HALF_WAY = 11.0, 30


def lift(altitude: float) -> float:
    """The leagues by which an island is drawn above its place. The last few days above the clouds show best."""
    return _MOST_LIFT * altitude / (altitude + _HALF_WAY) if altitude >= 0 else -ISLAND_LEAGUES * 0.38


def altitude_at(leagues: float) -> int:
    """The reverse of `lift`, for a drag. It stops at the clouds."""
    leagues = min(max(0, leagues), _MOST_LIFT * 0.9)
    return round(_HALF_WAY * leagues / (_MOST_LIFT - leagues))


def island_leagues(chart: RealmChart) -> float:
    return ISLAND_LEAGUES if len(chart.islands) < 16 else _CROWDED_LEAGUES


class RealmLens(NamedTuple):
    eye: QPointF
    """Where the cyclone's eye is, in pixels."""
    scale: float
    """Pixels to a league, from east to west."""

    def point(self, at: RealmPoint) -> QPointF:
        """A place on the clouds."""
        return self.eye + QPointF(at[0], at[1] * SLANT) * self.scale

    def place(self, point: QPointF) -> RealmPoint:
        offset = (point - self.eye) / self.scale
        east, south = (round(min(FARTHEST, max(-FARTHEST, each)), 1) for each in (offset.x(), offset.y() / SLANT))
        return east, south

    def tip(self, island: Island) -> QPointF:
        """The lowest point of an island's rock, which touches the clouds at altitude 0."""
        return self.point(island.at) - QPointF(0, lift(island.altitude) * self.scale)

    def box(self, island: Island, leagues: float) -> QRectF:
        width, tip = leagues * self.scale, self.tip(island)
        return QRectF(tip.x() - width / 2, tip.y() - width * 0.8, width, width * 0.8)

    def zoomed(self, factor: float, about: QPointF) -> "RealmLens":
        scale = min(40.0, max(2.0, self.scale * factor))
        return RealmLens(about + (self.eye - about) * (scale / self.scale), scale)


def fitted_lens(chart: RealmChart, room: QRectF) -> RealmLens:
    """All the islands and the eye, as large as they fit."""
    unit, bounds = RealmLens(QPointF(), 1.0), QRectF(-26, -14, 52, 26)
    for each in chart.islands.values():
        bounds |= unit.box(each.island, island_leagues(chart)).adjusted(-4, 0, 4, 0)
        bounds |= QRectF(unit.point(each.island.at), unit.point(each.island.at) + QPointF(1, 4))
    scale = max(0.5, min(room.width() / bounds.width(), room.height() / bounds.height()))
    return RealmLens(room.center() - bounds.center() * scale, scale)


def cyclone_leagues(chart: RealmChart) -> float:
    """The cyclone reaches well past the farthest island. It grows in strides, and so holds still in a drag."""
    farthest = max((math.hypot(*each.island.at) for each in chart.islands.values()), default=0)
    return max(70, 35 * math.ceil(farthest * 1.3 / 35))
