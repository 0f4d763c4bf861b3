"""Making a scene's scenery. After an edit, only what the edit touched is made again."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from vtt.mapping.geometry import plane
from vtt.model import Feature, Scene, Span, graph_of
from vtt.ui.map.core.camera import level_metres, turned
from vtt.ui.map.scenery import land, vessels, ways
from vtt.ui.map.scenery.backdrop import extent
from vtt.ui.map.scenery.coast import Stretch, stretches
from vtt.ui.map.scenery.faces import BackdropFace, Floor, SceneryItem, Stroke, polygon_of
from vtt.ui.map.scenery.land import Finish, Setting
from vtt.ui.map.scenery.paint_order import Scenery
from vtt.ui.map.scenery.paints import BRONZE, OUTLINE, brush, pen
from vtt.ui.map.scenery.pieces import piece
from vtt.ui.map.scenery.sketch import circle
from vtt.ui.map.scenery.underside import underside

T = TypeVar("T")


def land_of(scene: Scene) -> tuple[object, ...]:
    """All of a scene that scenery depends on. Comparing two is quick while they share their tables."""
    drawn = (scene.backdrop, scene.walls, scene.doors, scene.span_metres, scene.open_sky)
    return (scene.id, scene.spans, scene.links, scene.features, scene.bodies, *drawn)


def ground_of(scene: Scene) -> list[Span]:
    """The spans that are drawn."""
    return [span for span in scene.spans.values() if not span.sky and len(set(span.outline)) > 2]


class Builder:
    """Makes scenery, and remembers each part with what it was made from."""

    def __init__(self, for_players: bool) -> None:
        self.for_players = for_players
        self._parts: dict[Hashable, tuple[object, Any]] = {}
        self._earlier = self._parts

    def _part(self, name: Hashable, make: Callable[..., T], *inputs: object) -> T:
        known = self._earlier.get(name)
        if known is None or known[0] != inputs:
            made: Any = make(*inputs)
            known = (inputs, list(made) if isinstance(made, Iterator) else made)
        self._parts[name] = known
        part: T = known[1]
        return part

    def build(self, scene: Scene, turn: int, *, show_walls: bool = False) -> Scenery:
        self._earlier, self._parts = self._parts, {}
        setting = Setting(turn, level_metres(scene), self.for_players)
        ground = {span.id: span for span in ground_of(scene)}
        bodies: dict[str | None, list[Span]] = defaultdict(list)
        for span in ground.values():
            bodies[span.body].append(span)
        features: dict[str, list[Feature]] = defaultdict(list)
        for feature in scene.features.values():
            features[feature.span].append(feature)
        lying: list[SceneryItem] = []
        standing: list[SceneryItem] = []
        for spans in bodies.values():
            self._body(scene, spans, features, setting, lying, standing)
        self._links(scene, setting, lying, standing)
        floor = min((span.level for span in ground.values() if self._pictured(scene, span)), default=0)
        if scene.backdrop:
            lying.append(_backdrop(scene, floor, setting))
        if (scene.walls or scene.doors) and (show_walls or not scene.backdrop):
            mists = [item.top for item in lying if item.top and self._finish(scene, ground[item.span or ""]) == "mist"]
            lying.append(_imported(scene, floor, setting, [top for top in mists if top.z == floor * setting.rise]))
        self._earlier = {}
        return Scenery(lying, standing, setting.rise)

    def _links(self, scene: Scene, setting: Setting, lying: list[SceneryItem], standing: list[SceneryItem]) -> None:
        gates = {feature.link: feature.at for feature in scene.features.values() if feature.link}
        for link in scene.links.values():
            if (link.kind == "open" and not link.added) or len(link.border) < 2:
                continue
            a, b = scene.spans[link.a], scene.spans[link.b]
            finishes = {self._finish(scene, span) for span in (a, b) if span.outline and not span.sky}
            # An imported map has its own walls and windows, and a picture shows its own walls.
            drawn = link.kind in ("wall", "gap") if scene.walls else link.kind == "wall" and "ground" not in finishes
            if finishes - {"mist"} and not drawn:
                lying += self._part(("lying", link.id), ways.lying, link, a, b, setting)
                standing += self._part(("way", link.id), ways.standing, link, a, b, gates.get(link.id), setting)

    @staticmethod
    def _pictured(scene: Scene, span: Span) -> bool:
        """Whether the backdrop is this span's ground."""
        if scene.backdrop is None or kind_of(scene, span) != "island":
            return False
        return extent(scene.backdrop).contains(*plane.between(*plane.bounds(span.outline)))

    def _finish(self, scene: Scene, span: Span) -> Finish:
        if self.for_players and not span.explored:
            return "mist"
        return "picture" if span.outline and self._pictured(scene, span) else "ground"

    def _body(
        self,
        scene: Scene,
        spans: list[Span],
        features: dict[str, list[Feature]],
        setting: Setting,
        lying: list[SceneryItem],
        standing: list[SceneryItem],
    ) -> None:
        graph, kind, base = graph_of(scene), kind_of(scene, spans[0]), min(span.level for span in spans)
        members = {span.id: span for span in spans}
        beside = {span.id: [members[other] for other in graph.ways(span.id) if other in members] for span in spans}
        pictured = any(self._pictured(scene, span) for span in spans)
        ragged = kind == "island" and scene.open_sky and not pictured
        coasts, tops = {}, {}
        for span in spans:
            coast = coasts[span.id] = self._part(
                ("coast", span.id), _coast, span, beside[span.id], setting.unit, ragged
            )
            finish = self._finish(scene, span)
            item = self._part(("top", span.id), land.surface, span, coast, setting, finish)
            tops[span.id] = item.top
            lying.append(item)
            if kind == "island":
                lying += self._part(("cliffs", span.id), land.cliffs, span, coast, setting, base, not pictured, finish)
        outline = [point for span in spans for point in span.outline]
        for span in spans:
            floors = [tops[other.id] for other in (span, *beside[span.id]) if other.level == span.level]
            for feature in features[span.id]:
                inputs = (feature, span.level, setting.turn, setting.rise, floors)
                standing.append(self._part(("piece", feature.id), piece, *inputs))
            if kind != "island":
                heart = plane.between(*plane.bounds(outline))
                lying += self._part(("hull", span.id), vessels.hull, span, coasts[span.id], heart, kind, setting)
            elif self._finish(scene, span) == "ground":
                standing += self._part(("growth", span.id), land.growth, span, features[span.id], setting, floors)
        if kind != "island":
            mast = next((each.at for span in spans for each in features[span.id] if each.piece == "mast"), None)
            standing.append(self._part(("rigging", spans[0].body), vessels.rigging, outline, base, kind, mast, setting))
        elif ragged:
            under = [scene.spans[lower] for span in spans for lower in span.over]
            room = min(
                ((base - 1.6 - span.level) * setting.rise * 0.8 for span in under if not span.sky), default=math.inf
            )
            outlines = [span.outline for span in spans]
            rock = self._part(("rock", spans[0].body), _rock, outlines, list(coasts.values()), base, room, setting)
            lying += [rock] if rock else []


def kind_of(scene: Scene, span: Span) -> str:
    """'island', 'skyreme' or 'balloon'."""
    body = scene.bodies.get(span.body or "")
    return body.kind if body else "island"


def _coast(span: Span, neighbours: Sequence[Span], unit: float, ragged: bool) -> list[Stretch]:
    return stretches(span, neighbours, unit, ragged=ragged)


def _rock(
    outlines: list[plane.Outline], coasts: list[list[Stretch]], base: int, room: float, setting: Setting
) -> SceneryItem | None:
    rim = [line for coast in coasts for line, beyond in coast if beyond is None]
    hearts = [plane.middle(outline) for outline in outlines]
    return underside(rim, hearts, sum(map(plane.area, outlines)), base, room, setting)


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
            item.faces.append(Stroke(ends, pen(colour, width * unit, 0.8)))
    for door in scene.doors:
        item.faces.append(
            Floor(polygon_of(circle(*turned(door, setting.turn), 0.4 * unit, 4)), z, brush(BRONZE), pen(OUTLINE))
        )
    item.faces = [face for face in (*item.faces, *mists) if face.vertices] or [Floor(polygon_of([(0, 0)]), z)]
    item.rough = item.faces
    return item.close(unit)
