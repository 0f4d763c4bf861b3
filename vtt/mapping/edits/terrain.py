"""Commands for links and terrain pieces."""

from typing import Any, ClassVar, Literal

from vtt.engine import Play
from vtt.errors import BadInput, Refused, did_you_mean
from vtt.geometry import plane
from vtt.mapping.edits.base import MapEdit, SelectionEdit
from vtt.mapping.floors import inside_of
from vtt.mapping.pieces import PIECES, feature_of
from vtt.model import Link, LinkKind, Point, Scene, Span, fresh_id, link_id, with_rows, without
from vtt.model.scenery import OwnPiece

_SETTABLE = {"piece", "angle", "size", "cover", "facing", "threshold", "height", "stairs"}


def _ground(scene: Scene, span: str) -> Span:
    if span not in scene.spans or scene.spans[span].sky:
        raise Refused("That needs ground to stand on.")
    return scene.spans[span]


def thresholds_on(scene: Scene, link: str) -> list[str]:
    return [feature.id for feature in scene.features.values() if feature.link == link and feature.threshold]


class SetLinks(SelectionEdit):
    """Make links another kind. A threshold is a gate on the link, which then can't be a wall or a gap."""

    tag: ClassVar[str] = "map-links"
    kind: LinkKind | Literal["threshold", "no-threshold"]

    def label(self, play: Play) -> str:
        return f"{self.kind.replace('-', ' ').capitalize()}: {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        for link in [scene.links[name] for name in self.live(scene).links]:
            if self.kind == "bridge":
                scene = _bridged(scene, link.a, link.b)
                continue
            gates = thresholds_on(scene, link.id)
            if self.kind == "threshold":
                scene = scene if gates else _gated(scene, link)
                link = link.but(kind="open") if link.kind in ("wall", "gap") else link
            elif self.kind != "no-threshold":
                link = link.but(kind=self.kind, door=None if self.kind in ("wall", "gap") else link.door)
            if self.kind in ("wall", "gap", "no-threshold"):
                houses = (scene.features[gate].but(threshold=0) for gate in gates if inside_of(scene, gate))
                scene = scene.but(features=with_rows(without(scene.features, *gates), *houses))
            scene = scene.but(links=with_rows(scene.links, link))
        return scene


def _bridged(scene: Scene, a: str, b: str, ends: tuple[Point, Point] | None = None) -> Scene:
    from vtt.mapping.edits import bridges

    sides, link = (_ground(scene, a), _ground(scene, b)), scene.link(a, b)
    if any(side.bridge or not side.outline for side in sides):
        raise Refused("A bridge needs solid ground at both ends.")
    if any(plane.contains(one.outline, plane.middle(other.outline)) for one, other in (sides, sides[::-1])):
        raise Refused("One of those spans is over the other. Join them with a ladder.")
    return bridges.from_link(scene, link) if link and not ends else bridges.lay(scene, *sides, ends)


def _gated(scene: Scene, link: Link) -> Scene:
    """A gate at the upper end of a link, where a defender would stand. A building's is its own doorway."""
    for end in (link.a, link.b):
        house = scene.features.get(scene.spans[end].piece or "")
        if house and house.span == link.other(end):
            return scene.but(features=with_rows(scene.features, house.but(threshold=1, link=link.id)))
    span = max((scene.spans[link.a], scene.spans[link.b]), key=lambda span: (not span.sky, span.level))
    at, angle = plane.doorway(scene, link, _ground(scene, span.id).id)
    gate = feature_of("gate", fresh_id("gate", scene.features), span.id, at).but(link=link.id, angle=angle)
    return scene.but(features=with_rows(scene.features, gate))


class AddLink(MapEdit):
    """A bridge or a ladder between two spans. A border that they share becomes a chasm, or the ladder."""

    tag: ClassVar[str] = "map-add-link"
    a: str
    b: str
    kind: LinkKind
    ends: tuple[Point, Point] | None = None

    def label(self, play: Play) -> str:
        return f"Add a {self.kind}"

    def applied_to(self, scene: Scene) -> Scene:
        a, b = _ground(scene, self.a), _ground(scene, self.b)
        if a is b:
            raise Refused(f"A {self.kind} needs two spans. Drag from one to another.")
        if self.kind == "bridge":
            return _bridged(scene, a.id, b.id, self.ends)
        link = scene.link(a.id, b.id)
        if link is None or link.added:
            ends = self._ends(a, b) if a.outline and b.outline else ()
            link = Link(id=link_id(a.id, b.id), a=a.id, b=b.id, added=True, border=ends)
        return scene.but(links=with_rows(scene.links, link.but(kind=self.kind)))

    def _ends(self, a: Span, b: Span) -> tuple[Point, Point]:
        """The link's ends, each drawn back to the rim that faces the other, unless the spans are stacked there."""
        if self.ends is None:
            return plane.closest_ends(a.outline, b.outline)
        start, end = self.ends
        steps = [plane.tidy(plane.between(start, end, step / 60)) for step in range(61)]
        last = next((point for point in reversed(steps) if plane.contains(a.outline, point)), start)
        first = next((point for point in steps if plane.contains(b.outline, point)), end)
        if plane.contains(b.outline, last):
            return last, last
        return plane.step_inside(a.outline, last, 0.6), plane.step_inside(b.outline, first, 0.6)


class AddPiece(MapEdit):
    """A piece from the palette. A gate beside a border bars it."""

    tag: ClassVar[str] = "map-add-piece"
    piece: str
    span: str
    at: Point | None = None
    angle: float = 0.0
    own: OwnPiece | None = None
    """One of the GM's, whose look and rules it takes in place of the piece's."""

    def label(self, play: Play) -> str:
        if self.own:
            return f"Add {self.own.name}"
        return f"Add {PIECES[self.piece].name if self.piece in PIECES else 'terrain'}"

    def applied_to(self, scene: Scene) -> Scene:
        if self.piece not in PIECES:
            raise BadInput(f"There is no piece {self.piece!r}{did_you_mean(self.piece, PIECES)}.")
        outline = _ground(scene, self.span).outline
        at = plane.pulled_inside(outline, self.at or plane.middle(outline))
        feature = feature_of(self.piece, fresh_id(self.piece, scene.features), self.span, at)
        feature = feature.but(angle=self.angle % 360, **(self.own.model_dump(exclude={"id"}) if self.own else {}))
        if self.piece == "gate" and outline:
            from vtt.mapping.edits.resettle import border_near, in_doorway

            link = border_near(scene, self.span, at)
            feature = in_doorway(scene, feature, link) if link else feature
        return scene.but(features=with_rows(scene.features, feature))


class SetPieces(SelectionEdit):
    """Change what pieces are to the rules, or how they look."""

    tag: ClassVar[str] = "map-pieces"
    values: dict[str, Any]

    def label(self, play: Play) -> str:
        return f"Change {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        if unknown := self.values.keys() - _SETTABLE:
            raise BadInput(f"A piece has no {min(unknown)!r} to set.")
        changed = (scene.features[feature].checked(**self.values) for feature in self.live(scene).features)
        return scene.but(features=with_rows(scene.features, *changed))
