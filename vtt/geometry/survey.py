"""The survey: from outlines to the graph that the rules read. It is stored, so play needs no geometry."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import shapely

from vtt.geometry import plane
from vtt.geometry.shapes import overlap, polygon, shared_border
from vtt.geometry.sky import open_sky
from vtt.model import Link, LinkKind, Point, Row, Scene, Span, link_id

TOUCHING = 0.25
"""Metres between two spans of one island that still count as a shared border."""
ALONGSIDE = 1.0
"""The same, between two islands or vessels: a step across."""
LEAST_OVERLAP = 0.1
"""The share of the smaller span that must be covered for one to lie over the other."""

R = TypeVar("R", bound=Row)


def survey(scene: Scene, visited: Sequence[Point] = ()) -> Scene:
    """The scene with its sky, its links and what lies over what, all worked out from the outlines of its ground.

    The GM's link kinds and added links are kept, as is whatever has no outline. The sky reaches to each `visited`
    point. Features and placements are not touched: see `vtt.mapping.edits.resettle`.
    """
    spans = {span.id: span for span in scene.spans.values() if not (span.sky and span.outline)}
    spans |= _sky(scene, visited)
    drawn = [span for span in spans.values() if span.outline]
    pairs = list(_neighbours(drawn))
    beneath = _beneath(scene, drawn, pairs)
    for span in spans.values():
        over = beneath.get(span.id, ()) if span.outline else tuple(lower for lower in span.over if lower in spans)
        if over != span.over:
            spans[span.id] = span.but(over=over)
    links = {link.id: link for link in _kept_links(scene, spans)}
    for a, b in pairs:
        old = scene.link(a.id, b.id)
        if _may_link(scene, a, b, old) and (border := _border(scene, a, b)):
            if old is None:
                kind: LinkKind = "wall" if a.roofed or b.roofed else "open"
                links[link_id(a.id, b.id)] = Link(id=link_id(a.id, b.id), a=a.id, b=b.id, kind=kind, border=border)
            elif not old.added:
                links[old.id] = old if old.border == border else old.but(border=border)
    return scene.but(spans=_table(scene.spans, spans), links=_table(scene.links, links))


def afloat(scene: Scene, span: Span) -> bool:
    """Whether a span hangs in the air: a bridge, or the deck of a vessel."""
    body = scene.bodies.get(span.body or "")
    return span.bridge or (body is not None and body.kind != "island")


def _table(old: dict[str, R], new: Mapping[str, R]) -> dict[str, R]:
    """Sorted rows. Whatever is unchanged stays the same object, so that history and caches pass it by."""
    rows = {key: old[key] if old.get(key) is new[key] or old.get(key) == new[key] else new[key] for key in sorted(new)}
    return old if rows.keys() == old.keys() and all(rows[key] is old[key] for key in old) else rows


def _sky(scene: Scene, visited: Sequence[Point]) -> dict[str, Span]:
    if not scene.open_sky:
        return {}
    ground = [span for span in scene.spans.values() if span.outline and not span.sky and not span.host]
    islands = [span.outline for span in ground if not afloat(scene, span)]
    vessels = [span.outline for span in ground if afloat(scene, span)]
    spans = {}
    for name, outline in open_sky(islands, vessels, visited, scene.span_metres).items():
        old = scene.spans.get(name) or Span(id=name, sky=True)
        spans[name] = old if old.outline == outline else old.but(outline=outline)
    return spans


def _neighbours(spans: list[Span]) -> Iterator[tuple[Span, Span]]:
    """Each pair of spans that come close, in the order of their ids."""
    if spans:
        shapes = [polygon(span.outline) for span in spans]
        boxes = shapely.box(*(shapely.bounds(shapes) + [-ALONGSIDE, -ALONGSIDE, ALONGSIDE, ALONGSIDE]).T)  # noqa: RUF005
        for i, j in shapely.STRtree(shapes).query(boxes).T.tolist():
            if spans[i].id < spans[j].id:
                yield spans[i], spans[j]


def _stacked(a: Span, b: Span) -> bool:
    smaller = min(polygon(a.outline).area, polygon(b.outline).area)
    return overlap(a.outline, b.outline) > LEAST_OVERLAP * smaller


def _may_link(scene: Scene, a: Span, b: Span, old: Link | None) -> bool:
    """Whether a border between two spans would be a link. A room's other floors are reached only as the GM says."""
    if a.bridge or b.bridge:
        return old is not None
    if not (a.roofed or b.roofed or a.host or b.host):
        return True
    if a.sky or b.sky:
        return False
    if a.level == b.level:
        return not _stacked(a, b) and (a.roofed == b.roofed or not (a.piece or b.piece))
    return old is not None and (
        old.kind in ("stairs", "ladder") or bool(old.door) or any(f.link == old.id for f in scene.features.values())
    )


def _border(scene: Scene, a: Span, b: Span) -> plane.Outline:
    """The line along which two spans are linked; empty when they are not."""
    vessel = afloat(scene, a) or afloat(scene, b)
    if a.sky or b.sky:
        # A vessel has no rim: it lies over the sky. An island's rim is the one that is drawn.
        first, second = (b, a) if a.sky and not b.sky else (a, b)
        return () if vessel else shared_border(first.outline, second.outline, TOUCHING)
    if a.body == b.body:
        return shared_border(a.outline, b.outline, TOUCHING)
    if abs(a.level - b.level) > 1 and (vessel or _stacked(a, b)):
        return ()
    smaller, larger = sorted((a.outline, b.outline), key=lambda outline: polygon(outline).area)
    return shared_border(smaller, larger, ALONGSIDE)


def _beneath(scene: Scene, spans: list[Span], pairs: list[tuple[Span, Span]]) -> dict[str, tuple[str, ...]]:
    lower: dict[str, list[Span]] = {span.id: [] for span in spans}
    for pair in pairs:
        for top, bottom in (pair, pair[::-1]):
            if _lies_over(scene, top, bottom):
                lower[top.id].append(bottom)
    beneath = {span.id: _directly(span, lower[span.id]) for span in spans if lower[span.id]}
    sky, rooms = [span for span in spans if span.sky], {span.id for span in spans if span.roofed}
    for span in spans:
        # A vessel that sails under an island still needs somewhere to fall into.
        if sky and afloat(scene, span) and not span.roofed and set(beneath.get(span.id, ())) <= rooms:
            deck = polygon(span.outline)
            nearest = min(sky, key=lambda air: polygon(air.outline).distance(deck))
            beneath[span.id] = (*beneath.get(span.id, ()), nearest.id)
    return beneath


def _lies_over(scene: Scene, top: Span, bottom: Span) -> bool:
    if bottom.sky:
        return afloat(scene, top) and overlap(top.outline, bottom.outline) > 0
    if top.sky or top.level <= bottom.level:
        return False
    # What falls from another island lands on the ground, never in its rooms, and a street is not over a house's cellar.
    if bottom.host and bottom.roofed:
        house = scene.spans.get(bottom.host)
        if top.body != bottom.body or (house and house.piece and house.host == top.id and house.level == top.level):
            return False
    if top.bridge and scene.link(top.id, bottom.id):
        return overlap(top.outline, bottom.outline) > 0.5 * polygon(top.outline).area
    return _stacked(top, bottom)


def _directly(top: Span, lower: list[Span]) -> tuple[str, ...]:
    """The lower spans that nothing else shields from the top one, the most overlapped first."""
    left: shapely.geometry.base.BaseGeometry = polygon(top.outline)
    outside = left
    shares = {}
    for span in sorted(lower, key=lambda span: (span.sky, -span.level, not span.roofed, span.id)):
        shape = polygon(span.outline)
        # A hold takes nothing from what is beneath an open deck: one can still fall overboard.
        share = (left if span.roofed or top.roofed else outside).intersection(shape).area
        if share > LEAST_OVERLAP * min(polygon(top.outline).area, shape.area):
            shares[span.id] = round(share, 2)
            left, outside = left.difference(shape), outside if span.roofed else outside.difference(shape)
    return tuple(sorted(shares, key=lambda span: (-shares[span], span)))


def _kept_links(scene: Scene, spans: Mapping[str, Span]) -> Iterator[Link]:
    """The links that follow from no border, with their ends kept on their spans."""
    for link in scene.links.values():
        a, b = spans.get(link.a), spans.get(link.b)
        if a is None or b is None:
            continue
        if not (a.outline and b.outline):
            yield link
        elif link.added:
            start, end = link.border if len(link.border) == 2 else (plane.middle(b.outline), plane.middle(a.outline))
            yield link.but(border=(plane.pulled_inside(a.outline, start), plane.pulled_inside(b.outline, end)))
