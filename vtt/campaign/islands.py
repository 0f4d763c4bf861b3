"""The commands for islands: changing, merging and deleting them, and choosing where to go."""

from typing import Any, ClassVar

from vtt.campaign.scenes import DeleteScene, scene_named, title_of
from vtt.engine import Command, Event, Giver, Play, Refusal
from vtt.engine.realm.days import put_island
from vtt.engine.realm.islands import island_of, scenes_on, with_own_island
from vtt.engine.realm.known import knowledge_of
from vtt.errors import Refused
from vtt.model import Campaign, Island, Text, with_rows, without
from vtt.model.record import as_bad_input


def island_named(play: Play, island: str) -> Island:
    if island not in play.campaign.islands:
        raise Refused("That island is no longer in the realm.")
    return play.campaign.islands[island]


def without_island(campaign: Campaign, island: str, heir: str = "") -> Campaign:
    """The campaign without an island. All that names it names the heir instead, or nothing."""
    scenes = [scene.but(island=heir) for scene in scenes_on(campaign, island)]
    vessels = [vessel.but(island=heir) for vessel in campaign.vessels.values() if vessel.island == island]
    people = [person.but(island=heir) for person in campaign.people.values() if person.island == island]
    return campaign.but(
        people=with_rows(campaign.people, *people),
        islands=without(campaign.islands, island),
        scenes=with_rows(campaign.scenes, *scenes),
        vessels=with_rows(campaign.vessels, *vessels),
        course=heir if campaign.course == island else campaign.course,
    )


def change_island(play: Play, old: Island, new: Island) -> None:
    """Replace an island, and tell the players what they learn by that."""
    known = knowledge_of(play.campaign)[old.id]
    put_island(play, new if new.sinking == old.sinking else new.but(sank_from=new.altitude))
    now = knowledge_of(play.campaign)[old.id]
    if now != known and now != "secret" and known != "known":
        text = f"The way to {new.title} is known" if now == "known" else f"Word comes of {new.title}"
        play.log(Event(text=text, kind="round"))
    if (old.sinking > 0) != (new.sinking > 0) and not new.sunk:
        text = f"{new.title} {'begins to sink' if new.sinking > 0 else 'sinks no more'}"
        play.log(Event(text=text, kind="round", private=now != "known"))


class EditIsland(Command):
    """Set an island's fields. One that is put beneath the clouds goes under, as if it had sunk."""

    tag: ClassVar[str] = "realm.edit-island"
    given_by: ClassVar[Giver] = "gm"
    island: str
    values: dict[str, Any]
    title: Text

    def label(self, play: Play) -> str:
        return self.title

    async def run(self, play: Play) -> None:
        old = island_named(play, self.island)
        with as_bad_input():
            new = old.checked(**self.values)
        change_island(play, old, new)


class MergeIslands(Command):
    """Put all that is on one island onto another, which keeps its own name, place and altitude."""

    tag: ClassVar[str] = "realm.merge-islands"
    given_by: ClassVar[Giver] = "gm"
    island: str
    onto: str

    def label(self, play: Play) -> str:
        return f"Merge {island_named(play, self.island).title} onto {island_named(play, self.onto).title}"

    def barred(self, play: Play) -> Refusal | None:
        return Refusal("Choose another island.", waivable=False) if self.island == self.onto else None

    async def run(self, play: Play) -> None:
        gone, heir = island_named(play, self.island), island_named(play, self.onto)
        put_island(play, heir.but(visited=tuple(dict.fromkeys(heir.visited + gone.visited))))
        play.campaign = without_island(play.campaign, gone.id, heir.id)


class PutSceneOn(Command):
    """Move a scene to an island, or with none to a new one like its old. An island that is left bare is merged."""

    tag: ClassVar[str] = "realm.put-scene-on"
    given_by: ClassVar[Giver] = "gm"
    scene: str
    island: str = ""

    def label(self, play: Play) -> str:
        where = island_named(play, self.island).title if self.island else "an island of its own"
        return f"Put {title_of(scene_named(play, self.scene))} on {where}"

    async def run(self, play: Play) -> None:
        scene = scene_named(play, self.scene)
        old = island_of(play.campaign, scene)
        if not self.island:
            play.campaign = with_own_island(play.campaign, scene, old and old.but(name="", reason="", danger=""))
        elif old and old.id != self.island and len(scenes_on(play.campaign, old.id)) == 1:
            await MergeIslands(island=old.id, onto=self.island).run(play)
        else:
            new = island_named(play, self.island)
            play.put(scene.but(island=new.id))
            if old and scene.id in old.visited and scene.id not in new.visited:
                put_island(play, new.but(visited=(*new.visited, scene.id)))


class DeleteIsland(Command):
    """Delete an island and its scenes."""

    tag: ClassVar[str] = "realm.delete-island"
    given_by: ClassVar[Giver] = "gm"
    island: str

    def label(self, play: Play) -> str:
        return f"Delete {island_named(play, self.island).title}"

    def barred(self, play: Play) -> Refusal | None:
        if all(scene.island == self.island for scene in play.campaign.scenes.values()):
            return Refusal("Every scene is on it, and a campaign needs one at least.", waivable=False)
        return None

    async def run(self, play: Play) -> None:
        for scene in scenes_on(play.campaign, self.island):
            await DeleteScene(scene=scene.id).run(play)
        play.campaign = without_island(play.campaign, self.island)


class ChooseCourse(Command):
    """The table says where it wants to go next, or with no island takes that back. The GM's Travel carries it out."""

    tag: ClassVar[str] = "realm.choose-course"
    given_by: ClassVar[Giver] = "anyone"
    island: str = ""

    def label(self, play: Play) -> str:
        return "Choose where to go"

    def barred(self, play: Play) -> Refusal | None:
        if self.island and knowledge_of(play.campaign).get(self.island, "secret") == "secret":
            return Refusal("The party knows of no such island.", waivable=False)
        if self.island and play.campaign.islands[self.island].sunk:
            return Refusal(f"{play.campaign.islands[self.island].title} has gone beneath the clouds.")
        return None

    async def run(self, play: Play) -> None:
        if self.island != play.campaign.course:
            play.campaign = play.campaign.but(course=self.island)
            chosen = play.campaign.islands.get(self.island)
            play.log(Event(text=f"The party means to go to {chosen.title}" if chosen else "The party thinks again"))
