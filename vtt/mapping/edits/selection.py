"""Commands for a selection of anything: spans, pieces, links and tokens."""

from collections.abc import Collection
from typing import ClassVar

from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.commands.creatures import Place, RemoveCreature, add_creature
from vtt.errors import Refused
from vtt.mapping.edits.base import MapEdit, SelectionEdit, in_words
from vtt.mapping.edits.clip import Clip, Pasting
from vtt.mapping.floors import inside_of, with_rooms
from vtt.model import Creature, Point, Scene, Spot, with_rows, without
from vtt.model.record import Level


class Move(SelectionEdit):
    """Shift or turn things. Ground takes its pieces along, and everyone who stands on it."""

    tag: ClassVar[str] = "map-move"
    by: Point = (0.0, 0.0)
    degrees: float = 0.0
    join: bool = False
    """An island of one span becomes part of an island that it is set down beside."""

    def label(self, play: Play) -> str:
        return f"{'Turn' if self.degrees else 'Move'} {self.title(play)}"

    def carries(self, scene: Scene) -> Collection[str]:
        return self.what.spans

    def applied_to(self, scene: Scene) -> Scene:
        from vtt.mapping.edits import moving

        live = self.live(scene)
        if not live.but(links=()):
            raise Refused("A link moves with its spans.")
        return moving.move(scene, live, self.by, self.degrees, join=self.join)


class Delete(SelectionEdit):
    """Take things off the map, with their rooms. A link that follows from a border can only be opened again."""

    tag: ClassVar[str] = "map-delete"

    def label(self, play: Play) -> str:
        return f"Delete {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        what = self.what.within(scene)
        links = [scene.links[link] for link in what.links]
        opened = with_rows(scene.links, *(link.but(kind="open", door=None, secret=False) for link in links))
        spans = with_rooms(scene, what.spans, what.features)
        gates = {f.id for f in scene.features.values() if f.link in what.links and not inside_of(scene, f.id)}
        lost = [f.id for f in scene.features.values() if f.span in spans or f.id in gates]
        return scene.but(
            spans=without(scene.spans, *spans),
            links=without(opened, *(link.id for link in links if link.added or not link.border)),
            features=without(scene.features, *what.features, *lost),
        )

    async def run(self, play: Play) -> None:
        for who in self.live(play.scene).creatures:
            await RemoveCreature(who=who).run(play)
        await super().run(play)


class Paste(MapEdit):
    """Copies, centred on a point. Copied ground becomes a new island, clear of the others."""

    tag: ClassVar[str] = "map-paste"
    clip: Clip
    at: Point
    duplicate: bool = False
    floor: Level | None = None
    """The floor in view, on which pieces and tokens are put."""

    def label(self, play: Play) -> str:
        return "Duplicate" if self.duplicate else "Paste"

    def applied_to(self, scene: Scene) -> Scene:
        return Pasting(scene, self.clip, self.at, self.floor).edited

    async def run(self, play: Play) -> None:
        from vtt.mapping.edits.resettle import rebuild

        with in_words():
            pasting = Pasting(play.scene, self.clip, self.at, self.floor)
            await rebuild(play, pasting.edited)
        pasting.add_creatures(play)


class AddToken(Command):
    """Put a creature on the map, perhaps unseen: one of the roster, or else a new one."""

    tag: ClassVar[str] = "map-add-token"
    given_by: ClassVar[Giver] = "gm"
    creature: Creature
    at: Spot
    unseen: bool = False

    def label(self, play: Play) -> str:
        return f"Add {self.creature.name}"

    def barred(self, play: Play) -> Refusal | None:
        return Place(who=self.creature.id, to=self.at).barred(play)

    async def run(self, play: Play) -> None:
        if self.creature.id in play.campaign.creatures:
            await Place(who=self.creature.id, to=self.at, unseen=self.unseen).run(play)
        else:
            add_creature(play, self.creature, self.at, unseen=self.unseen)


class Conceal(SelectionEdit):
    """Keep things from the players, or reveal them: spans become unexplored, and tokens are staged unseen."""

    tag: ClassVar[str] = "map-conceal"
    hidden: bool = True

    def label(self, play: Play) -> str:
        return f"{'Hide' if self.hidden else 'Reveal'} {self.title(play)}"

    def applied_to(self, scene: Scene) -> Scene:
        what = self.live(scene)
        spans = (scene.spans[span].but(explored=not self.hidden) for span in what.spans)
        places = (scene.placements[who].but(unseen=self.hidden) for who in what.creatures)
        return scene.but(spans=with_rows(scene.spans, *spans), placements=with_rows(scene.placements, *places))

    async def run(self, play: Play) -> None:
        play.put(self.applied_to(play.scene))
