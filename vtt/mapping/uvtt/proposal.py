"""A scene proposed from a floor plan: rooms as spans, doors as thresholds, windows as gaps, objects as cover."""

import statistics
from collections import Counter
from itertools import combinations

import shapely

from vtt.geometry import plane
from vtt.geometry.shapes import outline_of, polygon
from vtt.geometry.survey import survey
from vtt.mapping.uvtt.floor_plan import FloorPlan, Portal
from vtt.mapping.uvtt.rooms import Room, TooComplex, centre_of, cropped, find_rooms
from vtt.model import Body, Feature, Link, Point, Scene, Span, link_id, with_rows
from vtt.words import counted

MOST_OBJECTS = 2_000
_BODY = "map"
_REACHES = (0.15, 0.45, 0.9, 1.7)
"""How far to look from a door for the room on each side: walls can be thick."""
_SMALLEST_SCALE = 5.0


def proposed(plan: FloorPlan, name: str) -> tuple[Scene, str]:
    """The scene, and a sentence that says what was made of the plan."""
    plan = cropped(plan)
    scene = Scene(
        id="map",
        name=name,
        open_sky=False,
        walls=tuple(tuple(map(plane.tidy, line)) for line in plan.walls),
        doors=tuple((round(portal.at[0], 6), round(portal.at[1], 6)) for portal in plan.portals),
    )
    try:
        rooms = find_rooms(plan)
    except (TooComplex, shapely.errors.GEOSException):
        return scene, "The walls are too tangled to propose spans from: draw them in Build."
    spans, room_of = _spans(rooms)
    if not spans:
        return scene, "It has no floor wide enough to stand on: draw its spans in Build."
    usual = statistics.median(plane.width(span.outline) for span in spans)
    scene = survey(
        scene.but(
            span_metres=min(scene.span_metres, max(_SMALLEST_SCALE, float(round(usual)))),
            bodies={_BODY: Body(id=_BODY, name=scene.name)},
            spans=with_rows({}, *spans),
        )
    )
    walled = [link.but(kind="wall") for link in scene.links.values() if room_of[link.a] != room_of[link.b]]
    terrain = _TerrainBuilder(scene.but(links=with_rows(scene.links, *walled)))
    # Doors come last: two rooms have one link, and a door outranks a window.
    for portal in sorted(plan.portals, key=lambda portal: not portal.window):
        terrain.open(portal)
    objects = [*map(centre_of, plan.objects), *(at for room in rooms for at in room.obstacles)]
    cluttered = len(objects) > MOST_OBJECTS
    for at in () if cluttered else objects:
        terrain.put_object(at)
    scene = terrain.finished()
    return scene, _summary(scene) + f" Its objects pass the limit of {MOST_OBJECTS:,}, and are left out." * cluttered


def _spans(rooms: list[Room]) -> tuple[list[Span], dict[str, int]]:
    spans, room_of = [], {}
    counts: Counter[str] = Counter()
    for index, room in enumerate(rooms):
        word, ground = ("Room", "stone") if room.closed else ("Outside", "dirt")
        # A roofed span sees only those that it is linked to, which would blind a hall of many.
        roofed = room.closed and all(a.intersection(b.buffer(0.02)).area > 0.01 for a, b in combinations(room.parts, 2))
        for outline in map(outline_of, room.parts):
            if len(outline) > 2:
                counts[word] += 1
                key, name = f"{word.lower()}-{counts[word]}", f"{word} {counts[word]}"
                spans.append(Span(id=key, name=name, body=_BODY, ground=ground, outline=outline, roofed=roofed))
                room_of[key] = index
    return spans, room_of


class _TerrainBuilder:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._spans = list(scene.spans.values())
        self._tree = shapely.STRtree([polygon(span.outline) for span in self._spans])
        self._links = dict(scene.links)
        self._features: list[Feature] = []

    def finished(self) -> Scene:
        return self._scene.but(links=with_rows({}, *self._links.values()), features=with_rows({}, *self._features))

    def open(self, portal: Portal) -> None:
        along = plane.bearing(portal.start, portal.end)
        sides = [side for turn in (90, -90) if (side := self._beside(portal.at, along + turn))]
        # The threshold stands indoors, where its occupant would.
        sides.sort(key=lambda side: side[0].ground != "stone")
        link = None
        if len({span.id for span, _ in sides}) == 2:
            (a, in_a), (b, in_b) = sorted(sides, key=lambda side: side[0].id)
            link = link_id(a.id, b.id)
            old = self._links.get(link) or Link(id=link, a=a.id, b=b.id, kind="wall", added=True, border=(in_a, in_b))
            if old.kind != "open":
                self._links[link] = old.but(kind="gap") if portal.window else old.but(kind="open", door="shut")
        if sides and not portal.window:
            span, at = sides[0]
            self._add("door", span, at, threshold=1, link=link, angle=along % 180)

    def put_object(self, at: Point) -> None:
        if span := self._span_at(at):
            self._add("object", span, at, cover=True)

    def _add(self, piece: str, span: Span, at: Point, **rules: object) -> None:
        """Add a piece of terrain. It is drawn flat, since the map's own picture shows it."""
        key = f"{piece}-{len(self._features) + 1}"
        made = Feature(id=key, span=span.id, name=piece.title(), piece=piece, at=plane.tidy(at))
        self._features.append(made.but(**rules))

    def _span_at(self, at: Point) -> Span | None:
        # A border counts: a large room is often cut in two just opposite its door.
        found = self._tree.query(shapely.Point(plane.tidy(at)), "intersects")
        return self._spans[min(found)] if len(found) else None

    def _beside(self, door: Point, degrees: float) -> tuple[Span, Point] | None:
        for reach in _REACHES:
            at = plane.tidy(plane.toward(door, degrees, reach))
            if span := self._span_at(at):
                return span, at
        return None


def _summary(scene: Scene) -> str:
    counts = {
        ("span", "spans"): len(scene.spans),
        ("threshold", "thresholds"): sum(feature.threshold > 0 for feature in scene.features.values()),
        ("gap", "gaps"): sum(link.kind == "gap" for link in scene.links.values()),
        ("piece of cover", "pieces of cover"): sum(feature.cover for feature in scene.features.values()),
    }
    made = ", ".join(counted(count, *words) for words, count in counts.items() if count)
    return f"Proposed from its {'walls' if scene.walls else 'size, since it has no walls'}: {made}."
