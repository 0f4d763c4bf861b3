"""Commands for rooms, doors, bridges and secret places."""

from typing import ClassVar, Literal

from vtt.engine import Play
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.edits.base import MapEdit, SelectionEdit
from vtt.mapping.floors import with_rooms
from vtt.mapping.pieces import RoomKind
from vtt.model import Link, Point, Scene, graph_of, with_rows


class AddRoom(SelectionEdit):
    """A cellar, cave or storey for each span or building, with its stairs; or a building's inside, with its door."""

    tag: ClassVar[str] = "map-add-room"
    kind: RoomKind
    at: Point | None = None

    def label(self, play: Play) -> str:
        what = "an inside" if self.kind == "inside" else f"a {self.kind}"
        return f"Add {what} to {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import rooms

        live, edited = self.live(scene), scene
        hosts = [] if self.kind == "inside" else list(live.spans)
        for piece in live.features:
            edited, room = rooms.add_inside(edited, edited.features[piece])
            hosts += [] if self.kind == "inside" else [room.id]
        for host in hosts:
            edited, _ = rooms.add_floor(edited, edited.spans[host], self.kind, self.at)
        if edited is scene:
            raise Refused("That has an inside already." if live.features else "Choose a house, a tower or a temple.")
        return edited


class SetRoofs(SelectionEdit):
    """Roof spans over, which walls them in but for their stairs, gates and one door; or take the roof off again."""

    tag: ClassVar[str] = "map-roofs"
    roofed: bool

    def label(self, play: Play) -> str:
        return f"{'Roof' if self.roofed else 'Unroof'} {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        for span in [scene.spans[name] for name in self.live(scene).spans]:
            if span.roofed == self.roofed:
                continue
            if span.bridge or span.piece:
                raise Refused("A bridge has no roof." if span.bridge else f"{span.title} has its building's roof.")
            links = _walled(scene, span.id) if self.roofed else _unwalled(scene, span.id)
            spans = with_rows(scene.spans, span.but(roofed=self.roofed))
            scene = scene.but(spans=spans, links=with_rows(scene.links, *links))
        return scene


def _walled(scene: Scene, span: str) -> list[Link]:
    ways = {end: link for end, link in graph_of(scene).ways(span).items() if not scene.spans[end].sky}
    gated = {feature.link for feature in scene.features.values()}
    level = [link for end, link in ways.items() if scene.spans[end].level == scene.spans[span].level]
    plain = [link for link in level if link.kind == "open" and not (link.added or link.door or link.id in gated)]
    door = max(plain, key=lambda link: plane.length(link.border), default=None)
    return [link.but(door="open") if link is door else link.but(kind="wall") for link in plain]


def _unwalled(scene: Scene, span: str) -> list[Link]:
    outdoors = (link for end, link in graph_of(scene).ways(span).items() if not scene.spans[end].roofed)
    return [link.but(kind="open" if link.kind == "wall" else link.kind, door=None) for link in outdoors]


class FitDoors(SelectionEdit):
    """Put doors on links, open or shut, or take them off. A door in a wall makes a way through it."""

    tag: ClassVar[str] = "map-fit-doors"
    door: Literal["open", "shut"] | None

    def label(self, play: Play) -> str:
        return f"{f'{self.door.capitalize()} door' if self.door else 'No door'}: {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        for link in [scene.links[name] for name in self.live(scene).links]:
            kind = "open" if self.door and link.kind in ("wall", "gap") else link.kind
            scene = scene.but(links=with_rows(scene.links, link.but(door=self.door, kind=kind)))
        return scene


class KeepSecret(SelectionEdit):
    """Make spans, links and pieces secret, with their rooms; or not, which leaves any cellar its own secret."""

    tag: ClassVar[str] = "map-keep-secret"
    secret: bool = True

    def label(self, play: Play) -> str:
        return f"{'Secret' if self.secret else 'Not secret'}: {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        what, secret = self.live(scene), self.secret
        floors = [span.id for span in scene.spans.values() if span.piece in what.features]
        spans = with_rooms(scene, what.spans, what.features) if secret else [*what.spans, *floors]
        return scene.but(
            spans=with_rows(scene.spans, *(scene.spans[span].but(secret=secret) for span in spans)),
            links=with_rows(scene.links, *(scene.links[link].but(secret=secret) for link in what.links)),
            features=with_rows(scene.features, *(scene.features[f].but(secret=secret) for f in what.features)),
        )

    async def run(self, play: Play) -> None:
        play.put(self.applied_to(play.scene))


class Widen(MapEdit):
    """Give a bridge another width."""

    tag: ClassVar[str] = "map-widen"
    span: str
    metres: float

    def label(self, play: Play) -> str:
        return "Change a bridge's width"

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import bridges

        if self.span not in scene.spans or not bridges.has_deck(scene.spans[self.span]):
            raise Refused("That bridge is no longer on the map.")
        return bridges.widened(scene, scene.spans[self.span], self.metres)
