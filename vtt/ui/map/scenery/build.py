"""Making a scene's scenery. After an edit, only what the edit touched is made again."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from vtt.geometry import plane
from vtt.model import Feature, Link, Scene, Span, graph_of
from vtt.model.scenery import Marking
from vtt.ui.map.core.camera import level_metres, turned
from vtt.ui.map.core.floors import Floors, usual_base
from vtt.ui.map.scenery import bridges, doors, land, rooms, secret_marks, vessels, ways
from vtt.ui.map.scenery.backdrop import extent
from vtt.ui.map.scenery.coast import Stretch, stretches
from vtt.ui.map.scenery.drawn import ground_of, kind_of
from vtt.ui.map.scenery.faces import BackdropFace, Floor, SceneryItem, Stroke, polygon_of
from vtt.ui.map.scenery.land import Finish, Setting
from vtt.ui.map.scenery.mainland import countryside
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.paints import BRONZE, OUTLINE, brush, is_cave, pen
from vtt.ui.map.scenery.pieces import drawn_as, piece
from vtt.ui.map.scenery.sketch import circle
from vtt.ui.map.scenery.underside import underside
from vtt.ui.own_scenery import marked

T = TypeVar("T")


class Builder:
    """Makes scenery, and remembers each part with what it was made from."""

    def __init__(self, for_players: bool, *, alone: bool = False) -> None:
        """A part of a map is drawn `alone`, with no country round it."""
        self.for_players, self._alone = for_players, alone
        self._parts: dict[Hashable, tuple[object, Any]] = {}
        self._earlier = self._parts

    def part(self, name: Hashable, make: Callable[..., T], *inputs: object) -> T:
        known = self._earlier.get(name)
        if known is None or known[0] != inputs:
            made: Any = make(*inputs)
            known = (inputs, list(made) if isinstance(made, Iterator) else made)
        self._parts[name] = known
        part: T = known[1]
        return part

    def build(self, scene: Scene, turn: int, floor: int | None = None, *, show_walls: bool = False) -> Scenery:
        self._earlier, self._parts = self._parts, {}
        in_the_country = not self._alone and countryside.in_the_country(scene)
        layout = _Layout(self, scene, Setting(turn, level_metres(scene), self.for_players, in_the_country), floor)
        layout.add_all(show_walls)
        self._earlier = {}
        return Scenery(layout.lying, layout.standing, layout.setting.rise)


class _Layout:
    """The items of one scene, with one floor in view."""

    def __init__(self, builder: Builder, scene: Scene, setting: Setting, floor: int | None) -> None:
        self.part, self.scene, self.setting = builder.part, scene, setting
        self.floors = Floors(scene)
        self.cut = self.floors.cut(floor)
        self.ground = [span for span in ground_of(scene) if span.id not in self.cut.lifted]
        self.features: dict[str, list[Feature]] = defaultdict(list)
        for feature in scene.features.values():
            self.features[feature.span].append(feature)
        self.roads: dict[str, list[Marking]] = defaultdict(list)
        for road in (each for each in scene.markings.values() if each.kind == "road"):
            for key in {key for key, _ in road.points}:
                self.roads[key].append(road)
        self.gates = {feature.link: feature for feature in scene.features.values() if feature.link}
        self.doored = {room.piece for room in self.floors.rooms.values()}
        self.doored |= {each.id for link in scene.links.values() if link.door and (each := self.gates.get(link.id))}
        self.entered = {room.piece for room in self.floors.rooms.values() if room.id not in self.cut.closed}
        """The buildings that are cut open, and so are drawn storey by storey."""
        self.gaps: dict[str, list[rooms.WallGap]] = defaultdict(list)
        self._lowest = min((span.level for span in self.ground), default=0)
        self.lying: list[SceneryItem] = []
        self.standing: list[SceneryItem] = []

    def add_all(self, show_walls: bool) -> None:
        scene, setting = self.scene, self.setting
        for link in scene.links.values():
            self._link(link)
        bodies: dict[str | None, list[Span]] = defaultdict(list)
        for span in self.ground:
            if span.bridge:
                self._built(span, self.part(("deck", span.id), bridges.deck, span, setting))
                self.standing += self.part(("rails", span.id), bridges.handrails, span, setting)
            elif span.id in self.floors.terraces:
                self._built(span, self.part(("floor", span.id), rooms.floor, span, setting))
                self.standing += self.part(("walls", span.id), rooms.parapet, span, setting)
            elif span.roofed and not self._pictured(span) and not scene.walls:
                self._room(span)
            elif span.id in self.cut.sliced:
                bodies[span.body].append(span.but(level=self.cut.floor))
            elif span.id not in self.cut.closed:
                bodies[span.body].append(span)
        for spans in bodies.values():
            self._body(spans)
        if setting.in_the_country and bodies and not self.cut.sliced:
            base = min(map(usual_base, bodies.values()))
            self.lying += self.part("woodland", countryside.woodland, self.ground, base, self._lowest, setting)
        self._markings()
        level = min((span.level for span in self.ground if self._pictured(span)), default=0)
        if scene.backdrop and not scene.backdrop.cropped:
            self.lying.append(_backdrop(scene, level, setting))
        if (scene.walls or scene.doors) and (show_walls or not scene.backdrop):
            tops = ((scene.spans[item.span], item.top) for item in self.lying if item.top and item.span)
            mists = [top for span, top in tops if self._finish(span) == "mist" and span.level == level]
            self.lying.append(_imported(scene, level, setting, mists))

    def _markings(self) -> None:
        """Lettering and strokes. Roads are cut to each span that they cross."""
        for each in self.scene.markings.values():
            span = self.scene.spans.get(each.span)
            if each.kind != "road" and (not each.span or (span and self.cut.shows(span.id))):
                items, make = (
                    (self.standing, marked.pen_stroke) if each.kind == "stroke" else (self.lying, marked.lettering)
                )
                items.append(
                    self.part(("marking", each.id), make, each, span.level if span else each.level, self.setting)
                )

    def _pictured(self, span: Span) -> bool:
        """Whether the backdrop is this span's ground."""
        if self.scene.backdrop is None or kind_of(self.scene, span) != "island" or span.id in self.floors.buried:
            return False
        return extent(self.scene.backdrop).contains(*plane.between(*plane.bounds(span.outline)))

    def _finish(self, span: Span) -> Finish:
        if span.id in self.cut.sliced:
            return "section"
        if self.setting.for_players and not span.explored:
            return "mist"
        return "picture" if span.outline and self._pictured(span) else "ground"

    def _built(self, span: Span, surface: SceneryItem) -> None:
        """A floor or a bridge, and what is on it."""
        self.lying.append(surface)
        self._furnish(span, surface, [surface.top] if surface.top else [])

    def _furnish(self, span: Span, surface: SceneryItem, floors: Sequence[Floor]) -> None:
        setting = self.setting
        if not (setting.for_players or span.known):
            self.lying.append(self.part(("veil", span.id), secret_marks.veil, span, surface, setting))
        if self.roads[span.id] and self.cut.shows(span.id):
            self.lying += self.part(("roads", span.id), marked.roads_on, span, self.roads[span.id], floors, setting)
        for feature in self.features[span.id] if self.cut.shows(span.id) else ():
            if feature.id not in self.entered:
                inputs = (
                    drawn_as(feature, span),
                    span.level,
                    setting.turn,
                    setting.rise,
                    floors,
                    feature.id in self.doored,
                )
                self._stand(self.part(("piece", feature.id), piece, *inputs), feature.secret)

    def _stand(self, item: SceneryItem, secret: bool) -> None:
        self.standing.append(item)
        if secret:
            self.standing.append(secret_marks.ring(item, self.setting))

    def _room(self, room: Span) -> None:
        setting, floors = self.setting, self.floors
        if room.id in self.cut.opened:
            self._built(room, self.part(("floor", room.id), rooms.floor, room, setting))
            near = [self.scene.spans[key] for key in graph_of(self.scene).ways(room.id) if key in self.cut.opened]
            self.standing += self.part(("walls", room.id), rooms.walls, room, self.gaps[room.id], near, setting)
            if room.id not in floors.buried and (foot := self._foot(room)) < room.level:
                self.lying += self.part(("plinth", room.id), rooms.plinth, room, foot, setting)
        elif room.id not in floors.buried and (room.piece in self.entered or room.piece not in self.scene.features):
            above = (each for each in floors.above(room) if each.id not in self.cut.lifted)
            covered = any(each.level == room.level + 1 for each in above)
            items = list(self.part(("building", room.id), rooms.building, room, self._foot(room), covered, setting))
            self.lying += items
            if not covered:
                self._furnish(room, items[-2], ())

    def _foot(self, room: Span) -> int:
        """The level that a storey's outer walls go down to."""
        under = (each for each in self.ground if each.level <= room.level and each is not room)
        tops = [min(room.level, each.level + each.roofed) for each in under if self.floors.stacked(each, room)]
        return max(tops, default=room.level)

    def _link(self, link: Link) -> None:
        if (
            link.kind == "open" and not (link.added or link.door or link.secret or self.floors.rooms)
        ) or not link.border:
            return
        a, b, gate = self.scene.spans[link.a], self.scene.spans[link.b], self.gates.get(link.id)
        drawn = [span for span in (a, b) if span.id in self.floors.spans]
        if len(link.border) < 2 or not drawn:
            return
        items: list[SceneryItem] = []
        lower, upper = sorted((a, b), key=lambda span: span.level)
        indoors = a.roofed or b.roofed
        stacked = self.floors.stacked(a, b) or (link.added and len(drawn) == 1)
        if indoors and stacked and lower.level < upper.level:
            if link.door or link.kind in ("stairs", "ladder") or (link.added and link.kind != "wall"):
                for span, make in ((lower, doors.way_up), (upper, doors.way_down)):
                    if span in drawn and self.cut.shows(span.id):
                        items.append(self.part((make, link.id), make, link, span, self.setting))
        elif not any(span.id in self.cut.lifted | self.cut.sliced for span in drawn):
            items += self._doors(link, drawn, gate)
            if not indoors or (a.level != b.level and link.kind != "wall" and any(self.cut.shows(s.id) for s in drawn)):
                items += self._way(link, a, b, gate)
        for item in items:
            self._stand(item, link.secret or a.secret or b.secret)
        if link.secret and not items and all(self.cut.shows(span.id) for span in drawn):
            self.lying.append(secret_marks.border(link, max(span.level for span in drawn), self.setting))

    def _way(self, link: Link, a: Span, b: Span, gate: Feature | None) -> list[SceneryItem]:
        finishes = {self._finish(span) for span in (a, b) if span.outline and not span.sky}
        walled = link.kind == "wall" or (link.door is not None and link.kind == "open" and not link.added)
        # An imported map has its own walls and windows, and a picture shows its own walls.
        drawn = walled or link.kind == "gap" if self.scene.walls else walled and "ground" not in finishes
        plain = link.kind == "open" and not (link.added or walled)
        # A bridge's own planks reach the ground at its ends.
        if plain or drawn or not finishes - {"mist"} or ((a.bridge or b.bridge) and a.level == b.level):
            return []
        self.lying += self.part(("lying", link.id), ways.lying, link, a, b, self.setting)
        return list(self.part(("way", link.id), ways.standing, link, a, b, gate.at if gate else None, self.setting))

    def _doors(self, link: Link, drawn: list[Span], gate: Feature | None) -> Iterator[SceneryItem]:
        """Make a gap in the wall of each room that a link enters, and hang its door."""
        inside, opened, unit = [span for span in drawn if span.roofed], self.cut.opened, self.setting.unit
        if not link.door and (
            not (inside or any(self.scene.spans[end].roofed for end in (link.a, link.b)))
            or link.kind in ("wall", "gap")
            or self.scene.to_sky(link)
        ):
            return
        caves = bool(inside) and all(map(is_cave, inside)) and not (link.door or gate or link.added)
        for room in inside:
            wide = max(doors.WIDE * unit, plane.length(link.border) * 0.6 * caves)
            self.gaps[room.id].append(rooms.WallGap(doors.door_place(link, room, gate.at if gate else None)[0], wide))
        span = max(inside or drawn, key=lambda span: (span.id in opened, span.level))
        at, way = doors.door_place(link, span, gate.at if gate else None)
        if link.added and not inside:
            here, there = (link.border[0], link.border[-1])[:: 1 if span.id == link.a else -1]
            walled = self.scene.spans[link.other(span.id)].roofed
            at, way = plane.between(here, there, 0.5 * walled), plane.bearing(here, there) - 90
            look = "entrance" if walled else "frame"
        elif self.scene.walls or self._pictured(span):
            look = "leaf" if link.door else ""
        elif gate and gate.piece == "gate" and not inside:
            span, at, way, look = self.scene.spans[gate.span], gate.at, gate.angle, "gate"
        elif span.id in self.cut.closed:
            look = "entrance" if any(self.cut.shows(each.id) for each in drawn) else ""
        else:
            look = "" if caves else "frame"
        if look:
            # The way to a room that is not drawn is its door.
            leads = (
                span.id
                if span.id in self.cut.closed
                else next((e for e in (link.a, link.b) if e not in self.floors.spans), None)
            )
            yield self.part(("door", link.id), doors.door, link, span, at, way, look, leads, self.setting)

    def _body(self, spans: list[Span]) -> None:
        scene, setting = self.scene, self.setting
        graph, kind, base = graph_of(scene), kind_of(scene, spans[0]), usual_base(spans)
        members = {span.id: span for span in spans}
        beside = {span.id: [members[other] for other in graph.ways(span.id) if other in members] for span in spans}
        pictured = any(self._pictured(span) for span in spans)
        ragged = kind == "island" and scene.open_sky and not pictured
        coasts, surfaces = {}, {}
        for span in spans:
            coast = coasts[span.id] = self.part(("coast", span.id), _coast, span, beside[span.id], setting.unit, ragged)
            finish, foot = self._finish(span), min(base, span.level)
            surfaces[span.id] = self.part(("top", span.id), land.surface, span, coast, setting, finish)
            self.lying.append(surfaces[span.id])
            if kind == "island":
                crust = not (pictured or setting.in_the_country)
                self.lying += self.part(("cliffs", span.id), land.cliffs, span, coast, setting, foot, crust, finish)
                if setting.in_the_country and not self.cut.sliced:
                    self.lying += self.part(
                        ("hill", span.id), countryside.hillside, span, coast, base, self._lowest, setting
                    )
        outline = [point for span in spans for point in span.outline]
        for span in (span for span in spans if span.id not in self.cut.sliced):
            level = (other for other in (span, *beside[span.id]) if other.level == span.level)
            floors = [top for other in level if (top := surfaces[other.id].top)]
            self._furnish(span, surfaces[span.id], floors)
            if kind != "island":
                heart = plane.between(*plane.bounds(outline))
                self.lying += self.part(("hull", span.id), vessels.hull, span, coasts[span.id], heart, kind, setting)
            elif self._finish(span) == "ground":
                built = [room.outline for room in self.floors.rooms.values() if room.level == span.level]
                built += marked.kept_clear(span, scene.markings.values())
                inputs = (span, self.features[span.id], built, setting, floors)
                self.standing += self.part(("growth", span.id), land.growth, *inputs)
        if kind != "island":
            mast = next((each.at for span in spans for each in self.features[span.id] if each.piece == "mast"), None)
            self.standing.append(
                self.part(("rigging", spans[0].body), vessels.rigging, outline, base, kind, mast, setting)
            )
        elif ragged:
            under = [scene.spans[lower] for span in spans for lower in span.over]
            open_ground = [span for span in under if not (span.sky or span.roofed or span.body == spans[0].body)]
            room = min(((base - 1.6 - span.level) * setting.rise * 0.8 for span in open_ground), default=math.inf)
            shapes = [(span.outline, min(base, span.level)) for span in spans]
            self.lying += self.part(("rock", spans[0].body), _rock, shapes, list(coasts.values()), base, room, setting)


def _coast(span: Span, neighbours: Sequence[Span], unit: float, ragged: bool) -> list[Stretch]:
    return stretches(span, neighbours, unit, ragged=ragged)


def _rock(
    shapes: list[tuple[plane.Outline, int]], coasts: list[list[Stretch]], base: int, room: float, setting: Setting
) -> list[SceneryItem]:
    feet = zip(shapes, coasts, strict=True)
    rim = [(line, foot) for (_, foot), coast in feet for line, beyond in coast if beyond is None or foot < base]
    hearts = [(plane.middle(outline), foot) for outline, foot in shapes]
    return underside(rim, hearts, sum(plane.area(outline) for outline, _ in shapes), base, room, setting)


def _backdrop(scene: Scene, level: int, setting: Setting) -> SceneryItem:
    assert scene.backdrop
    box, z = extent(scene.backdrop), level * setting.rise
    corners = ((box.left(), box.top()), (box.right(), box.bottom()))
    picture = BackdropFace([(*turned(corner, setting.turn), z) for corner in corners])
    return SceneryItem(z - 0.03, -math.inf, faces=[picture], rough=[picture]).close(0)


def _imported(scene: Scene, level: int, setting: Setting, mists: list[Floor]) -> SceneryItem:
    """The walls and doors of an imported map, with the mist over unexplored spans painted again to hide them."""
    z, unit = level * setting.rise, setting.unit
    item = SceneryItem(z + 0.03, 0)
    for colour, width in ((OUTLINE, 0.3), ("#f6ecd4", 0.14)):
        for wall in scene.walls:
            ends = [(*turned(point, setting.turn), z) for point in wall]
            item.faces.append(Stroke(ends, pen(colour, width * unit)))
    for door in scene.doors:
        item.faces.append(
            Floor(polygon_of(circle(*turned(door, setting.turn), 0.4 * unit, 4)), z, brush(BRONZE), pen(OUTLINE))
        )
    item.faces = [face for face in (*item.faces, *mists) if face.vertices] or [Floor(polygon_of([(0, 0)]), z)]
    item.rough = item.faces
    return item.close(unit)
