"""The animations for what happened to the ground. They compare one viewer's own scenes, so they show no secret."""

import time
from collections.abc import Collection, Iterator, Mapping

from vtt.geometry import plane
from vtt.model import Point, Scene, Span, graph_of
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.floors import Floors
from vtt.ui.map.core.motion import Motion
from vtt.ui.map.core.places import Home
from vtt.ui.map.scenery.drawn import ground_of
from vtt.ui.map.upheaval import dust
from vtt.ui.map.upheaval.collapse import BOTTOMLESS, CRACKING, SECONDS, CollapseMotion, shards_of, splinters
from vtt.ui.map.upheaval.cutout import Cutout, only
from vtt.ui.map.upheaval.drift import DriftMotion, RevealMotion, Ride

_DRIFT_SECONDS, _SHIFT_SECONDS, _REVEAL_SECONDS = 2.2, 1.1, 1.2


def _depth(before: Scene, after: Scene, span: Span) -> float:
    """How far a span's shards fall."""
    left = after.spans.get(span.id)
    if left:
        return BOTTOMLESS if left.sky else span.level - left.level
    lower = before.spans[span.over[0]] if span.over else None
    if lower is None or lower.sky:
        return BOTTOMLESS
    return min(BOTTOMLESS, span.level - lower.level + _depth(before, after, lower))


def _collapses(before: Scene, after: Scene, caved: bool) -> Iterator[CollapseMotion]:
    """With `caved`, ground that is lower than it was has collapsed too."""
    now = after.spans
    gone = [s for s in ground_of(before) if s.id not in now or now[s.id].sky or (caved and now[s.id].level < s.level)]
    names = {span.id for span in gone}
    if gone:
        shards = shards_of(before, gone, {span.id: _depth(before, after, span) for span in gone})
        bottomless = any(shard.depth >= BOTTOMLESS for shard in shards)
        seen = names - Floors(before).buried.keys()
        whole = Cutout(only(before, seen).but(open_sky=bottomless))
        timber = [span.id for span in gone if span.id in seen and (span.bridge or span.roofed)]
        mixed = any(shard.own for shard in shards)
        if shards:
            yield CollapseMotion(
                SECONDS, whole=whole, timber=Cutout(only(before, timber)) if mixed else whole, shards=shards
            )
    for piece in before.features.values():
        left = after.features.get(piece.id)
        if piece.span not in names and (left is None or left.piece != piece.piece):
            picture, level = Cutout(only(before, [piece.span]), [piece.id]), before.spans[piece.span].level
            line = [plane.shifted(piece.at, (side * before.span_metres / 9,) * 2) for side in (-1, 1)]
            shards = splinters(line, (level + 0.7, level + 0.7), level)
            yield CollapseMotion(SECONDS, whole=picture, timber=picture, shards=shards)
    for link in before.links.values():
        kept = after.links.get(link.id)
        parted = (kept is None and link.added) or (kept and link.is_wall and not kept.is_wall and not kept.door)
        if parted and len(link.border) > 1 and names.isdisjoint((link.a, link.b)):
            picture = Cutout(only(before, [link.a, link.b]), [link.id])
            a, b = (before.spans[end].level for end in (link.a, link.b))
            shards = splinters(link.border, (a + 0.5, b + 0.5) if link.added else (max(a, b) + 0.5,) * 2, min(a, b))
            yield CollapseMotion(SECONDS, whole=picture, timber=picture, shards=shards)


def _shift_of(was: Span, now: Span) -> Point:
    return plane.offset(plane.between(*plane.bounds(was.outline)), plane.between(*plane.bounds(now.outline)))


def _drift(before: Scene, after: Scene, seconds: float) -> DriftMotion | None:
    old = before.spans
    moved = {
        span.id: span
        for span in ground_of(after)
        if span.id in old
        and old[span.id].outline
        and (span.level, span.outline) != (old[span.id].level, old[span.id].outline)
    }
    if not moved:
        return None
    first, graph = min(moved.values(), key=lambda span: (span.bridge, span.roofed)), graph_of(before)
    moved = {
        key: span for key, span in moved.items() if span.level - old[key].level == first.level - old[first.id].level
    }
    by, up = _shift_of(old[first.id], first), first.level - old[first.id].level
    attached = any(span.body == first.body and span.id not in moved for span in ground_of(after))
    seams = [
        dust.along(link.border, old[span].level, 14)
        for span in moved
        for other, link in graph.ways(span).items()
        if other not in moved and not (old[other].sky or link.added)
    ]
    points = [at for seam in seams for at in seam] or [
        (at, span.level - up) for span in moved.values() for at in span.outline
    ]
    still = only(after, after.spans.keys() - moved.keys())
    if attached:
        lower = before if up > 0 else after
        still = lower.but(features={key: piece for key, piece in lower.features.items() if piece.span not in moved})
    return DriftMotion(
        seconds,
        ground=still,
        cutout=Cutout(only(after, moved), flat=attached),
        spans=moved,
        by=by,
        up=up,
        attached=attached,
        seams=[] if attached else seams,
        puffs=dust.scatter(points, 14, 0, seconds * 0.45, 0.8),
        stones=dust.scatter(points, 36, seconds * 0.15, seconds * 0.55, 0.1),
    )


def _reveal(before: Scene, after: Scene) -> RevealMotion:
    spans = [span for span in ground_of(after) if span != before.spans.get(span.id)]
    pieces = [piece for piece in after.features.values() if piece != before.features.get(piece.id)]
    names = {span.id for span in spans}
    ways = (link for link in after.links.values() if not after.to_sky(link) and names.isdisjoint((link.a, link.b)))
    lines = [dust.along(way.border, after.spans[way.a].level) for way in ways if way != before.links.get(way.id)]
    points = [
        (plane.between(at, plane.middle(span.outline), 0.4), float(span.level)) for span in spans for at in span.outline
    ]
    points += [(piece.at, after.spans[piece.span].level) for piece in pieces]
    puffs = dust.scatter(points, 12 if spans else 3, -0.2, -0.05, 1.5)
    return RevealMotion(_REVEAL_SECONDS, spans=sorted(names), pieces=[p.id for p in pieces], lines=lines, puffs=puffs)


def with_upheaval(
    board: Board, before: Scene, homes: Mapping[str, Home], changes: Collection[str], others: list[Motion]
) -> list[Motion]:
    """The motions of a step in which the ground changed. Falls wait until it gives way."""
    after, found = board.scene, list[Motion]()
    if "collapse" in changes or "break-off" in changes:
        found += _collapses(before, after, "collapse" in changes)
    for each in others if found else ():
        each.began += CRACKING + 0.1
    seconds = _DRIFT_SECONDS if "break-off" in changes else _SHIFT_SECONDS
    drift = _drift(before, after, seconds) if "break-off" in changes or "shift" in changes else None
    found += [drift] if drift else []
    busy = {each.who for each in others}
    for who, home in board.homes.items() if found else ():
        if homes.get(who, home) != home and who not in busy:
            aboard = drift is not None and home.span in drift.spans
            found.append(
                Ride(seconds if aboard else 2 * CRACKING, who, look=board.looks[who], start=homes[who], end=home)
            )
    if "reveal" in changes:
        found.append(_reveal(before, after))
    for each in found:
        each.began = time.monotonic()
    return [*found, *others]
