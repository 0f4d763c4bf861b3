"""Bridges: narrow spans that hang between two ends, and follow them."""

import math
from typing import NamedTuple

import shapely

from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.shapes import outline_of, overlap, polygon, whole_pieces
from vtt.mapping.edits.carrying import carried
from vtt.mapping.pieces import BRIDGE_WIDTHS, feature_of
from vtt.model import Link, LinkKind, Point, Scene, Span, fresh_id, link_id, with_rows, without
from vtt.words import numbered

USUAL_WIDTH = 0.2
"""In spans."""
LONGEST = 2
"""A bridge that is pulled longer than this many spans parts."""
CHASM = 0.36
"""The width, in spans, of the chasm that opens where a border is bridged."""
_FOOTING = 0.5
"""Metres of each end that lie on the ground."""
_SHORTEST = 3.0


class Deck(NamedTuple):
    """A bridge's middle line, from tip to tip, and its width."""

    start: Point
    end: Point
    width: float

    @classmethod
    def of(cls, bridge: Span) -> "Deck":
        a, b, c, d = bridge.outline
        return cls(plane.between(a, d), plane.between(b, c), math.dist(a, d))

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def angle(self) -> float:
        return math.degrees(math.atan2(self.end[1] - self.start[1], self.end[0] - self.start[0]))

    def point(self, along: float, aside: float = 0.0) -> Point:
        """So many metres from the start, and so many to the right."""
        return plane.tidy(plane.toward(plane.toward(self.start, self.angle, along), self.angle + 90, aside))

    def measure(self, point: Point) -> tuple[float, float]:
        """The reverse of `point`."""
        (x, y), turn = plane.offset(self.start, point), math.radians(self.angle)
        return x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)

    @property
    def outline(self) -> plane.Outline:
        half = self.width / 2
        return self.point(0, -half), self.point(self.length, -half), self.point(self.length, half), self.point(0, half)


def has_deck(span: Span) -> bool:
    """Whether a span is a bridge of the shape that is made here."""
    return span.bridge and len(span.outline) == 4


def _end_in(link: Link, span: str) -> Point:
    return link.border[0 if link.a == span else -1]


def moorings(scene: Scene, bridge: Span) -> list[Link]:
    """The links at a bridge's start and at its end. A ladder up to its middle is not one."""
    deck = Deck.of(bridge)
    added = [link for link in scene.links.values() if link.added and link.border and bridge.id in (link.a, link.b)]
    found = []
    for tip in (deck.start, deck.end):
        gaps = {link.id: math.dist(_end_in(link, bridge.id), tip) for link in added}
        found += [scene.links[name] for name in sorted(gaps, key=gaps.__getitem__)[:1] if gaps[name] < 1]
    return found


def _rim_to_rim(a: Span, b: Span, start: Point, end: Point, width: float) -> Deck:
    """A deck along the line from a point in one span to a point in another."""
    start, end = plane.pulled_inside(a.outline, start), plane.pulled_inside(b.outline, end)
    line, path = Deck(start, end, width), shapely.LineString((start, end))
    on_a, on_b = (shapely.get_coordinates(path.intersection(polygon(s.outline))).tolist() for s in (a, b))
    leaves = max((line.measure((x, y))[0] for x, y in on_a), default=0.0) - _FOOTING
    arrives = min((line.measure((x, y))[0] for x, y in on_b), default=line.length) + _FOOTING
    spare = max(0.0, _SHORTEST - (arrives - leaves)) / 2
    return Deck(line.point(leaves - spare), line.point(arrives + spare), width)


def _level(scene: Scene, deck: Deck, a: Span, b: Span) -> int:
    """Half way between the ends, and clear of any ground that would lie flush with it."""
    level, outline = math.ceil((a.level + b.level) / 2), deck.outline
    flush = (s for s in scene.ground_spans() if s.level == level and not s.bridge and s.id not in (a.id, b.id))
    return level + any(overlap(outline, s.outline) > 0.25 * deck.length * deck.width for s in flush if not s.roofed)


def _moored(scene: Scene, bridge: Span, ends: tuple[Span, Span]) -> Scene:
    """The scene with a bridge in it, linked to its ends: by steps or a ladder where they are on another level."""
    deck, links = Deck.of(bridge), []
    for end, tip, inward in ((ends[0], 0.0, 1), (ends[1], deck.length, -1)):
        rise = abs(end.level - bridge.level)
        kind: LinkKind = "open" if not rise else "stairs" if rise == 1 else "ladder"
        points = {
            bridge.id: deck.point(tip + 0.6 * inward),
            end.id: plane.pulled_inside(end.outline, deck.point(tip - 0.5 * inward)),
        }
        a, b = sorted(points)
        link = scene.link(a, b) or Link(id=link_id(a, b), a=a, b=b)
        kind = link.kind if link.kind in ("wall", "gap") else kind
        links.append(link.but(a=a, b=b, kind=kind, added=True, border=(points[a], points[b])))
    return scene.but(spans=with_rows(scene.spans, bridge), links=with_rows(scene.links, *links))


def _with_chasm(scene: Scene, link: Link) -> Scene:
    """Two neighbours drawn back from their border, with whoever stood at it. Narrow ones give less."""
    sides = scene.spans[link.a], scene.spans[link.b]
    half = min(CHASM * scene.span_metres / 2, *(plane.width(span.outline) / 4 for span in sides))
    chasm = shapely.LineString(link.border).buffer(half, quad_segs=2)
    for span in sides:
        left = whole_pieces(polygon(span.outline).difference(chasm))
        if not left:
            continue
        outline = outline_of(left[0])
        places = (p for p in scene.placements.values() if p.span == span.id)
        scene = scene.but(
            spans=with_rows(scene.spans, span.but(outline=outline)),
            placements=with_rows(
                scene.placements, *(p.but(at=plane.pulled_inside(outline, p.at)) for p in places if p.at)
            ),
        )
    return scene


def lay(scene: Scene, a: Span, b: Span, ends: tuple[Point, Point] | None = None) -> Scene:
    """The scene with a new bridge between two spans. If they share a border, a chasm opens along it."""
    link = scene.link(a.id, b.id)
    if link and not link.added and len(link.border) > 1 and a.body == b.body:
        crossing, scene = plane.halfway(link.border), _with_chasm(scene, link)
        a, b = scene.spans[a.id], scene.spans[b.id]
        near_a, near_b = (plane.pulled_inside(span.outline, crossing) for span in (a, b))
        ends = ends or (near_a, near_b)
    width = min(max(USUAL_WIDTH * scene.span_metres, BRIDGE_WIDTHS[0]), BRIDGE_WIDTHS[1])
    deck = _rim_to_rim(a, b, *(ends or plane.closest_ends(a.outline, b.outline)), width)
    bridge = Span(
        id=fresh_id("bridge", scene.spans),
        name=numbered("Bridge", {span.name for span in scene.spans.values()}),
        level=_level(scene, deck, a, b),
        ground="deck",
        outline=deck.outline,
        explored=a.explored or b.explored,
        bridge=True,
        secret=a.secret or b.secret,
    )
    middle = feature_of("gate", fresh_id("narrows", scene.features), bridge.id, deck.point(deck.length / 2))
    middle = middle.but(name="Narrows", angle=round(deck.angle + 90, 1) % 180)
    return _moored(scene.but(features=with_rows(scene.features, middle)), bridge, (a, b))


def is_bridge_link(scene: Scene, link: Link) -> bool:
    """Whether a link stands for a whole bridge, as in format 1, between spans that are drawn."""
    ends = scene.spans[link.a], scene.spans[link.b]
    return link.kind == "bridge" and all(end.outline and not (end.sky or end.bridge) for end in ends)


def from_link(scene: Scene, link: Link) -> Scene:
    """The scene with a bridge in place of a link. A gate on the link goes to the bridge's end."""
    ends = (link.border[0], link.border[1]) if link.added and len(link.border) == 2 else None
    laid = lay(scene, scene.spans[link.a], scene.spans[link.b], ends)
    (bridge,) = laid.spans.keys() - scene.spans.keys()
    gates = (gate.but(link=link_id(gate.span, bridge)) for gate in scene.features.values() if gate.link == link.id)
    # Ground that still touches is linked afresh by the survey.
    return laid.but(links=without(laid.links, link.id), features=with_rows(laid.features, *gates))


def from_links(scene: Scene, but_for: Scene | None = None) -> Scene:
    """The scene with every link of the kind 'bridge' made a span, except those that another scene has too."""
    for link in tuple(scene.links.values()):
        if is_bridge_link(scene, link) and not (but_for and link.id in but_for.links):
            scene = from_link(scene, link)
    return scene


def _relaid(scene: Scene, bridge: Span, deck: Deck) -> Scene:
    """The scene with all that is on a bridge at the same share of a new deck."""
    old = Deck.of(bridge)

    def to(point: Point) -> Point:
        along, aside = old.measure(point)
        return deck.point(along * deck.length / old.length, aside * deck.width / old.width)

    scene = carried(scene, {bridge.id}, to, round(deck.angle - old.angle, 1))
    return scene.but(spans=with_rows(scene.spans, bridge.but(outline=deck.outline)))


def widened(scene: Scene, bridge: Span, metres: float) -> Scene:
    least, most = BRIDGE_WIDTHS
    return _relaid(scene, bridge, Deck.of(bridge)._replace(width=min(max(metres, least), most)))


def set_down(scene: Scene, bridge: Span) -> Scene:
    """A bridge that was moved or pasted by itself, hung between the ground at its tips."""
    deck, held = Deck.of(bridge), moorings(scene, bridge)
    was = {link.other(bridge.id) for link in held}
    ground = [s for s in scene.ground_spans() if s.outline and not s.bridge and (not s.host or s.id in was)]

    def end_at(tip: Point) -> Span:
        gaps = {span.id: (plane.distance(span.outline, tip), span.id not in was) for span in ground}
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        if nearest is None or gaps[nearest][0] > scene.span_metres / 2:
            raise Refused("A bridge needs ground at both ends.")
        return scene.spans[nearest]

    a, b = end_at(deck.start), end_at(deck.end)
    if a is b:
        raise Refused("A bridge needs another span at each end.")
    scene = scene.but(links=without(scene.links, *(x.id for x in held if x.other(bridge.id) not in (a.id, b.id))))
    deck = _rim_to_rim(a, b, deck.point(-2 * _FOOTING), deck.point(deck.length + 2 * _FOOTING), deck.width)
    scene = _relaid(scene, bridge, deck)
    return _moored(scene, scene.spans[bridge.id].but(body=None, level=_level(scene, deck, a, b)), (a, b))


def follow(before: Scene, scene: Scene) -> Scene:
    """Bridges stay hung between their ends. One that has lost an end, or is pulled too far, falls."""
    for old in before.spans.values():
        bridge = scene.spans.get(old.id)
        if bridge is None or not (has_deck(old) and has_deck(bridge)):
            continue
        were = [before.spans[link.other(old.id)] for link in moorings(before, old)]
        held = moorings(scene, bridge)
        # With no link left while its ends stand, it was cut loose on purpose.
        if len(were) < 2 or (not held and all(end.id in scene.spans for end in were)):
            continue
        ends = [scene.spans.get(link.other(bridge.id)) for link in held]
        if len(held) < 2 or ends[0] is None or ends[1] is None or ends[0] is ends[1]:
            scene = _fallen(scene, bridge)
            continue
        a, b = ends[0], ends[1]
        if [(s.level, s.outline) for s in (*were, old)] == [(s.level, s.outline) for s in (a, b, bridge)]:
            continue
        deck = Deck.of(bridge)
        start, end = (_end_in(link, link.other(bridge.id)) for link in held)
        # A deck that still lies on both rims stays, so that edits elsewhere never make it creep.
        fresh = _rim_to_rim(a, b, start, end, deck.width)
        if max(math.dist(fresh.start, deck.start), math.dist(fresh.end, deck.end)) > 0.2:
            if fresh.length > max(LONGEST * scene.span_metres, Deck.of(old).length + 0.3):
                scene = _fallen(scene, bridge)
                continue
            scene, deck = _relaid(scene, bridge, fresh), fresh
        bridge = scene.spans[bridge.id]
        rises = {a.level - were[0].level, b.level - were[1].level}
        if bridge.level == old.level:
            bridge = bridge.but(level=bridge.level + min(rises) if len(rises) == 1 else _level(scene, deck, a, b))
        scene = _moored(scene, bridge, (a, b))
    return scene


def _fallen(scene: Scene, bridge: Span) -> Scene:
    pieces = (feature.id for feature in scene.features_in(bridge.id))
    return scene.but(spans=without(scene.spans, bridge.id), features=without(scene.features, *pieces))
