"""A collapse: the ground trembles and cracks, breaks into shards, and falls away into the clouds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF, QRegion

from vtt.geometry import plane
from vtt.model import Point, Scene, Span
from vtt.ui.map.core import marks
from vtt.ui.map.core.labels import Box
from vtt.ui.map.core.motion import Motion
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.plan.painter import PlanPainter
from vtt.ui.map.scenery.drawn import kind_of
from vtt.ui.map.scenery.faces import polygon_of
from vtt.ui.map.scenery.paints import CLIFF, DARK_WOOD, NO_PEN, OUTLINE, WOOD, brush, fade, ground_colour, pen
from vtt.ui.map.upheaval import dust
from vtt.ui.map.upheaval.cutout import Cutout, in_front, only

CRACKING = 0.55
"""Seconds from the first tremor until the ground gives way."""
SECONDS = 2.3
BOTTOMLESS = 6.5
"""The vertical spans after which a shard is lost in the clouds."""
_MOST_SHARDS = 20
_MOST_ROCKS = 8
"""With more spans than this, shards are cut from one picture, which is quicker than giving each its own rock."""


@dataclass(slots=True)
class Shard:
    outline: plane.Outline
    level: float
    depth: float
    """The vertical spans that it has to fall."""
    colour: str
    rock: bool
    """Whether it is ground, rather than timber or masonry."""
    own: Cutout | None
    """A picture of its own. Otherwise it is a strip of the whole."""
    luck: float
    heart: Point = (0.0, 0.0)
    delay: float = 0.0

    def fallen(self, now: float) -> float:
        return min(self.depth, dust.GRAVITY / 2 * max(0.0, now - CRACKING - self.delay) ** 2)


def shards_of(scene: Scene, spans: Sequence[Span], depths: dict[str, float]) -> list[Shard]:
    """Spans in pieces. Open ground becomes small islands, each with the terrain that stood on it."""
    from vtt.geometry.ragged import ragged
    from vtt.geometry.shapes import cells, outline_of, polygon

    random, found = Random(len(spans)), []
    for span in spans[:_MOST_SHARDS]:
        rock = kind_of(scene, span) == "island" and not (span.bridge or span.roofed)
        patches = cells(polygon(span.outline), min(7, max(1, _MOST_SHARDS // len(spans))), random)
        outlines = ragged({str(n): outline for n, patch in enumerate(patches) if (outline := outline_of(patch))})
        alone = only(scene, [span.id])
        for outline in outlines.values():
            pieces = {key: each for key, each in alone.features.items() if plane.contains(outline, each.at)}
            part = alone.but(
                spans={span.id: alone.spans[span.id].but(outline=outline)},
                features=pieces,
                open_sky=depths[span.id] >= BOTTOMLESS,
            )
            own = Cutout(part) if rock and len(spans) <= _MOST_ROCKS else None
            colour = ground_colour(span.ground) if rock else WOOD
            found.append(Shard(outline, span.level, depths[span.id], colour, rock, own, random.random()))
    return found


def splinters(line: Sequence[Point], levels: Point, floor: float) -> list[Shard]:
    """A piece or a link, from a level at one end to a level at the other, as strips of its picture."""
    points = [point for point, _ in dust.along(line, 0, 5)]
    points = points[:: len(points) // 6 + 1]
    heights = (levels[0] + (levels[1] - levels[0]) * (n + 0.5) / len(points) for n in range(len(points)))
    return [
        Shard((at,), level, min(BOTTOMLESS, level - floor), WOOD, False, None, n * 0.37 % 1)
        for n, (at, level) in enumerate(zip(points, heights, strict=True))
    ]


@dataclass(slots=True, kw_only=True)
class CollapseMotion(Motion):
    whole: Cutout
    """All that comes down, as it stood."""
    timber: Cutout
    """The part of it that has no shards with pictures of their own."""
    shards: list[Shard]
    puffs: list[dust.Speck] = field(default_factory=list)
    clouds: list[dust.Speck] = field(default_factory=list)
    stones: list[dust.Speck] = field(default_factory=list)
    heart: Point = (0.0, 0.0)
    _fronts: dict[tuple[object, ...], QRegion] = field(default_factory=dict)

    def __post_init__(self) -> None:
        shards = self.shards
        for shard in shards:
            shard.heart = plane.middle(shard.outline) if len(shard.outline) > 2 else shard.outline[0]
        self.heart = plane.between(*plane.bounds(shard.heart for shard in shards))
        reach = max(math.dist(shard.heart, self.heart) for shard in shards) or 1.0
        for shard in shards:
            shard.delay = 0.28 * math.dist(shard.heart, self.heart) / reach + 0.2 * shard.luck
        edges = [(point, shard.level) for shard in shards for point in shard.outline]
        size = 1.0 if any(shard.rock for shard in shards) else 0.65
        floors = [shard for shard in shards if shard.depth < BOTTOMLESS]
        self.puffs = dust.scatter(edges, 7, 0.05, CRACKING, size * 0.5) + dust.scatter(edges, 14, CRACKING, 1.0, size)
        for shard in floors:
            lands = CRACKING + shard.delay + math.sqrt(2 * shard.depth / dust.GRAVITY)
            self.puffs.append(dust.Speck(shard.heart, shard.level - shard.depth, lands - 0.2, 1.4 * size, shard.luck))
        below = [(shard.heart, shard.level - BOTTOMLESS * 0.72) for shard in shards if shard.depth >= BOTTOMLESS]
        self.clouds = dust.scatter(below, 6, 0.8, 1.1, 2.6 * size)
        self.stones = dust.scatter(edges, 46, CRACKING - 0.2, 1.2, 0.1 * size)

    def extent(self, board_painter: BoardPainter) -> Box:
        return board_painter.whole

    def paint(self, painter: QPainter, board_painter: BoardPainter, share: float) -> None:
        dust.paint_puffs(painter, board_painter, self.puffs, share * self.seconds, 1.0, dust.DUST)

    def paint_ground(self, painter: QPainter, view: BoardPainter, share: float, behind: bool) -> None:
        now = share * self.seconds
        if now < CRACKING and not behind:
            self._tremble(painter, view, now)
        for shard in sorted(self.shards, key=lambda each: view.xy(each.heart)[1]) if now >= CRACKING else ():
            painter.save()
            self._clip(painter, view, shard.heart, shard.level - shard.fallen(now), behind)
            self._fall(painter, view, shard, now)
            painter.restore()
        painter.save()
        self._clip(painter, view, self.heart, self.shards[0].level - (now > CRACKING + 0.4), behind)
        dust.paint_stones(painter, view, self.stones, now, max(0.3, *(shard.depth for shard in self.shards)))
        if view.lift > 0.3:
            dust.paint_puffs(painter, view, self.clouds, now, SECONDS - 1.1, dust.MIST)
        painter.restore()

    def _clip(self, painter: QPainter, view: BoardPainter, point: Point, level: float, behind: bool) -> None:
        """Where ground stands in front, a thing is painted before the land, so that it shows only against the sky."""
        if isinstance(view, PlanPainter):
            key = (view.lens.key, point, math.ceil(level))
            if key not in self._fronts:
                self._fronts[key] = in_front(view, point, level)
            front = self._fronts[key]
            painter.setClipRegion(
                front if behind else QRegion(view.lens.rect.toRect()) - front, Qt.ClipOperation.IntersectClip
            )

    def _tremble(self, painter: QPainter, view: BoardPainter, now: float) -> None:
        share = now / CRACKING
        painter.save()
        self._clip(painter, view, self.heart, self.shards[0].level, False)
        shake = share * 2.4 * view.label_style.scale
        painter.translate(math.sin(now * 70) * shake, math.sin(now * 53) * shake * 0.6)
        if isinstance(view, PlanPainter):
            self.whole.paint(painter, view)
            # The shards' pictures are made a few at a time, so that no frame stalls when the ground gives way.
            for cutout in filter(None, (shard.own for shard in self.shards[: round(share * 1.3 * len(self.shards))])):
                cutout.box(view)
        for shard in self.shards:
            if not isinstance(view, PlanPainter):
                _paint_section(painter, view, shard)
            elif shard.rock:
                ring = sorted(range(len(shard.outline)), key=lambda n: math.dist(shard.outline[n], self.heart))
                grown = round(len(ring) * min(0.5, max(0.0, share * 0.9 - shard.delay * 0.6)))
                crack = [
                    view.xy(shard.outline[(ring[0] + n) % len(ring)], shard.level) for n in range(-grown, grown + 1)
                ]
                marks.line(painter, crack, "#241812", (0.5 + 1.7 * share) * view.label_style.scale)
        painter.restore()

    def _fall(self, painter: QPainter, view: BoardPainter, shard: Shard, now: float) -> None:
        fallen, time = shard.fallen(now), max(0.0, now - CRACKING - shard.delay)
        left = 1 - fallen / shard.depth if shard.depth else 1 - time * 2
        if left <= 0:
            return
        x, y = view.xy(shard.heart, shard.level)
        # From above, depth shows only as distance.
        size = (0.97 - 0.14 * min(1.0, time * 3)) / (1 + fallen * (0.04 + 0.4 * (1 - view.lift)))
        lean = math.copysign(0.4 + shard.luck, x - view.xy(self.heart)[0]) * (30 if shard.rock else -48)
        painter.setOpacity(min(1.0, left * (2.4 if shard.depth >= BOTTOMLESS else 5)))
        painter.translate(x + (shard.luck - 0.5) * time * 14, y + fallen * dust.level_pixels(view) * view.lift)
        painter.rotate(lean * time**1.2)
        painter.scale(size, size)
        painter.translate(-x, -y)
        if not isinstance(view, PlanPainter):
            _paint_section(painter, view, shard)
        elif shard.own:
            shard.own.paint(painter, view)
        else:
            path = QPainterPath()
            path.addPolygon(self._strip(view, shard))
            painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
            self.timber.paint(painter, view)

    def _strip(self, view: PlanPainter, shard: Shard) -> QPolygonF:
        """A shard's share of the picture: a jagged band across its longer side."""
        box, cut = self.timber.box(view), [each for each in self.shards if not each.own]
        axis = int(box.height() > 1.6 * box.width())
        cut.sort(key=lambda each: view.xy(each.heart)[axis])
        place = next(n for n, each in enumerate(cut) if each is shard)

        def edge(n: int) -> list[QPointF]:
            jags = ((n + (0 < n < len(cut)) * ((n * 3 + step * 5) % 7 - 3) * 0.07) / len(cut) for step in range(7))
            shares = [(step / 6, jag) if axis else (jag, step / 6) for step, jag in enumerate(jags)]
            return [QPointF(box.left() + u * box.width(), box.top() + v * box.height()) for u, v in shares]

        return QPolygonF(edge(place) + edge(place + 1)[::-1])


def _paint_section(painter: QPainter, view: BoardPainter, shard: Shard) -> None:
    """A shard in the side view."""
    xs, top = [view.xy(point)[0] for point in shard.outline], view.xy(shard.heart, shard.level)[1]
    left, right, scale = min(xs) - 2, max(xs) + 2, view.label_style.scale
    deep = max(dust.level_pixels(view), 26 * scale) * (0.7 + 0.5 * shard.luck) if shard.rock else 5 * scale
    under = ((1, 0), (0.93, 0.5), (0.7, 0.75), (0.3 + 0.3 * shard.luck, 1), (0.12, 0.6), (0, 0))
    painter.setPen(pen(OUTLINE, alpha=0.7))
    painter.setBrush(fade((0, CLIFF, 1), (1, "#453850", 1)) if shard.rock else brush(DARK_WOOD))
    painter.drawPolygon(polygon_of((left + (right - left) * u, top + deep * v) for u, v in under))
    painter.setPen(NO_PEN)
    painter.fillRect(round(left), round(top), round(right - left), round(4 * scale), brush(shard.colour))
