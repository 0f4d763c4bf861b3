"""Commands that make and shape ground."""

from collections.abc import Collection
from typing import Annotated, ClassVar

from pydantic import Field

from vtt.engine import Play
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.edits.base import MapEdit, SelectionEdit
from vtt.mapping.edits.clip import Clip, Pasting
from vtt.mapping.generator.recipe import Recipe
from vtt.mapping.naming import has_stock_name, stock_name, with_new_body, with_new_span
from vtt.mapping.pieces import Vessel, deck_outline, feature_of
from vtt.mapping.selection import spans_of
from vtt.model import Body, Point, Scene, Span, fresh_id, with_rows
from vtt.model.record import Level
from vtt.words import numbered

Stroke = Annotated[tuple[Point, ...], Field(max_length=20_000)]
CLEARANCE = 3
"""The levels between a new vessel and the ground under it."""


class Draw(MapEdit):
    """Ground inside a freehand loop."""

    tag: ClassVar[str] = "map-draw"
    stroke: Stroke
    ground: str = "grass"
    floor: Level | None = None
    """The level on which it is a room instead."""

    def label(self, play: Play) -> str:
        return "Draw ground"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import sketch

        if self.floor is not None:
            return sketch.add_room(scene, sketch.enclosed(self.stroke), self.ground, self.floor, carve=True)
        return sketch.add_ground(scene, sketch.enclosed(self.stroke), self.ground, carve=True)


class Stamp(MapEdit):
    """A span of the usual size, fitted to its neighbours."""

    tag: ClassVar[str] = "map-stamp"
    at: Point
    ground: str = "grass"
    floor: Level | None = None
    """The level on which it is a room instead."""

    def label(self, play: Play) -> str:
        return "Stamp a span"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.geometry import shapes
        from vtt.mapping.edits import sketch

        if self.floor is not None:
            shape = shapes.polygon(sketch.stamp_outline(self.at, 0.65 * scene.span_metres))
            return sketch.add_room(scene, shape, self.ground, self.floor, carve=False)
        shape = shapes.polygon(sketch.stamp_outline(self.at, scene.span_metres))
        return sketch.add_ground(scene, shape, self.ground, carve=False)


class Cut(MapEdit):
    """Split the spans that a stroke crosses: those of one island or vessel, if it is named."""

    tag: ClassVar[str] = "map-cut"
    stroke: Stroke
    body: str | None = None
    floor: Level | None = None
    """The level whose rooms are cut instead."""

    def label(self, play: Play) -> str:
        return "Cut into spans"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import sketch

        return sketch.cut(scene, self.stroke, self.body, self.floor)


class Divide(SelectionEdit):
    """Split spans into pieces of the usual size."""

    tag: ClassVar[str] = "map-divide"

    def label(self, play: Play) -> str:
        return f"Split {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import sketch

        for span in self.live(scene).spans:
            scene = sketch.divide(scene, scene.spans[span])
        return scene


class Merge(SelectionEdit):
    """Join spans into the first of them."""

    tag: ClassVar[str] = "map-merge"

    def label(self, play: Play) -> str:
        return f"Merge {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import sketch

        return sketch.merge(scene, [scene.spans[span] for span in self.live(scene).spans])


class Reshape(MapEdit):
    """Pull a point on a span's edge. A shared border moves for both spans."""

    tag: ClassVar[str] = "map-reshape"
    span: str
    grip: Point
    by: Point

    def label(self, play: Play) -> str:
        span = play.scene.spans.get(self.span)
        return f"Reshape {(span and span.name) or 'a span'}"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import moving

        if self.span not in scene.spans or scene.spans[self.span].sky:
            raise Refused("That span is no longer on the map.")
        return moving.reshape(scene, self.span, self.grip, self.by)


class Raise(SelectionEdit):
    """Change the level of spans. With `whole`, their islands go with everyone aboard, as vessels always do."""

    tag: ClassVar[str] = "map-raise"
    by: Level
    whole: bool = False

    def label(self, play: Play) -> str:
        verb = "Raise" if self.by > 0 else "Sink" if self.whole else "Lower"
        what = self.what.but(spans=tuple(self._spans(play.scene)))
        return f"{verb} {what.title(play.campaign, play.scene)}"

    def carries(self, scene: Scene) -> Collection[str]:
        bodies = {scene.spans[span].body for span in self.what.within(scene).spans if not scene.spans[span].bridge}
        vessels = {body.id for body in scene.bodies.values() if body.kind != "island"}
        return {span for body in (bodies if self.whole else bodies & vessels) for span in spans_of(scene, body)}

    def _spans(self, scene: Scene) -> list[str]:
        return sorted({*self.what.within(scene).spans, *self.carries(scene)})

    def applied_to(self, scene: Scene) -> Scene:
        self.live(scene)
        spans = [scene.spans[span] for span in self._spans(scene)]
        if all(span.piece for span in spans) and spans:
            raise Refused("A building's floors keep to the ground that it stands on. Raise or lower that.")
        return scene.but(spans=with_rows(scene.spans, *(span.but(level=span.level + self.by) for span in spans)))


class Paint(SelectionEdit):
    """Give spans a type of ground. A name that only said what the ground was follows it."""

    tag: ClassVar[str] = "map-paint"
    ground: str

    def label(self, play: Play) -> str:
        return f"Paint {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        for span in [scene.spans[name] for name in self.live(scene).spans]:
            if span.ground != self.ground:
                name = stock_name(scene, self.ground) if has_stock_name(span) else span.name
                scene = scene.but(spans=with_rows(scene.spans, span.but(ground=self.ground, name=name)))
        return scene


class Launch(MapEdit):
    """A vessel: unless told, clear above the ground under it, or else level with the nearest, ready to dock."""

    tag: ClassVar[str] = "map-launch"
    kind: Vessel
    at: Point
    level: Level | None = None

    def label(self, play: Play) -> str:
        return f"Add a {self.kind}"

    def applied_to(self, scene: Scene) -> Scene:
        outline = deck_outline(self.kind, self.at)
        scene, body = with_new_body(scene, Body(id="", name=self.kind.capitalize(), kind=self.kind))
        level = self._level(scene, outline) if self.level is None else self.level
        deck = Span(id="", body=body, level=level, ground="deck", outline=outline)
        name = "Skyreme deck" if self.kind == "skyreme" else "Balloon basket"
        scene, span = with_new_span(scene, deck, numbered(name, {span.name for span in scene.spans.values()}))
        if self.kind == "balloon":
            return scene
        mast = feature_of("mast", fresh_id("mast", scene.features), span, self.at)
        return scene.but(features=with_rows(scene.features, mast))

    def _level(self, scene: Scene, outline: plane.Outline) -> int:
        from vtt.geometry.shapes import overlap, polygon

        deck = polygon(outline)
        ground = [span for span in scene.spans.values() if span.outline and not span.sky and not span.host]
        nearest = sorted(ground, key=lambda span: polygon(span.outline).distance(deck))[:8]
        under = [span.level for span in nearest if overlap(span.outline, outline) > 0.1 * deck.area]
        return max(under) + CLEARANCE if under else nearest[0].level if nearest else 0


class Generate(MapEdit):
    """A generated island, at a point or as near east of it as there is room."""

    tag: ClassVar[str] = "map-generate"
    recipe: Recipe
    at: Point = (0.0, 0.0)

    def label(self, play: Play) -> str:
        return "Generate an island" if play.ruleset.in_the_sky else "Generate a place"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.generator.island import generate

        return Pasting(scene, Clip(scene=generate(self.recipe)), self.at).edited


class SetSky(MapEdit):
    """The map's scale, and whether it has open sky round it."""

    tag: ClassVar[str] = "map-sky"
    span_metres: float
    open_sky: bool

    def label(self, play: Play) -> str:
        return "Change the open sky"

    def applied_to(self, scene: Scene) -> Scene:
        return scene.checked(span_metres=self.span_metres, open_sky=self.open_sky)
