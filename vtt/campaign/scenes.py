"""The atlas's commands: adding, copying, ordering and deleting scenes."""

from collections.abc import Iterator
from typing import ClassVar

from vtt.engine import Command, Giver, Play, Refusal
from vtt.engine.effects.base import Effect, as_effects, effects_in
from vtt.engine.effects.creatures import ArriveEffect
from vtt.engine.effects.table import NoteEffect
from vtt.engine.realm.islands import island_of, scenes_on, with_own_island
from vtt.errors import Refused
from vtt.model import (
    Campaign,
    Creature,
    Entry,
    Island,
    Note,
    Person,
    Record,
    Scene,
    Scheduled,
    fresh_id,
    with_rows,
    without,
)
from vtt.model.scenery import OwnPiece
from vtt.words import numbered


class Bundle(Record):
    """A scene with all that belongs to it, to be added to a campaign."""

    scene: Scene
    creatures: tuple[Creature, ...] = ()
    people: tuple[Person, ...] = ()
    """Those with a token."""
    library: tuple[Entry, ...] = ()
    notes: tuple[Note, ...] = ()
    palette: tuple[OwnPiece, ...] = ()
    island: Island | None = None
    """What the island is like that the scene gets, if it names none of the campaign's."""


def scene_named(play: Play, scene_id: str) -> Scene:
    if scene_id not in play.campaign.scenes:
        raise Refused("That scene is no longer in the campaign.")
    return play.campaign.scenes[scene_id]


def title_of(scene: Scene) -> str:
    return scene.name or "Unnamed scene"


def has_heroes(campaign: Campaign, scene: Scene) -> bool:
    return any(campaign.creatures[who].side == "heroes" for who in scene.placements)


def bundled(campaign: Campaign, scene: Scene) -> Bundle:
    """A scene with its creatures, the notes that are pinned to either, and those that its effects bring or show."""
    arriving = (who for each in scene_effects(scene) if isinstance(each, ArriveEffect) for who in each.creatures)
    cast = {who: campaign.creatures[who] for who in (*scene.placements, *arriving) if who in campaign.creatures}
    shown = _notes_shown(scene)
    notes = [n for n in campaign.notes.values() if n.scene == scene.id or n.creature in cast or n.id in shown]
    pictures = {feature.picture for feature in scene.features.values()}
    palette = tuple(piece for piece in campaign.palette.values() if piece.picture in pictures)
    return Bundle(
        scene=scene,
        creatures=tuple(cast.values()),
        people=tuple(campaign.people[who] for who in scene.placements if who in campaign.people),
        notes=tuple(notes),
        palette=palette,
        island=island_of(campaign, scene),
    )


def scene_effects(scene: Scene) -> Iterator[Effect]:
    """All that a scene's clocks and triggers would do."""
    return effects_in(part for each in (*scene.clocks.values(), *scene.triggers.values()) for part in each.effects)


def _notes_shown(scene: Scene) -> set[str]:
    return {each.note for each in scene_effects(scene) if isinstance(each, NoteEffect)}


def _following(scene: Scene, creatures: dict[str, str], notes: dict[str, str]) -> Scene:
    """The scene with clocks and triggers that name the copies of its creatures and notes."""

    def effects(record: Scheduled) -> tuple[Effect, ...]:
        return tuple(each.renamed(creatures, notes) for each in as_effects(record.effects))

    triggers = (
        each.but(
            effects=effects(each),
            creature=creatures.get(each.creature, each.creature),
            by=tuple(creatures.get(who, who) for who in each.by),
        )
        for each in scene.triggers.values()
    )
    clocks = {key: each.but(effects=effects(each)) for key, each in scene.clocks.items()}
    return scene.but(clocks=clocks, triggers=with_rows({}, *triggers))


async def settle_in(play: Play, scene_id: str, before: Campaign) -> None:
    """Let the ruleset put right a scene other than the one that the command was given in."""
    home, play.scene_id = play.scene_id, scene_id
    await play.ruleset.settle(play, before)
    play.scene_id = home


def _in_order(campaign: Campaign, order: list[str]) -> Campaign:
    moved = [campaign.scenes[key].but(order=n) for n, key in enumerate(order) if campaign.scenes[key].order != n]
    return campaign.but(scenes=with_rows(campaign.scenes, *moved))


def is_known_hero(campaign: Campaign, creature: Creature) -> bool:
    """A hero is the same hero everywhere, and so is never copied along with a scene."""
    twin = campaign.creatures.get(creature.id)
    return twin is not None and twin.side == creature.side == "heroes" and twin.name == creature.name


def _new_ids(campaign: Campaign, creatures: tuple[Creature, ...]) -> dict[str, str]:
    """An id for each creature that is to be added."""
    # No new id is one from the bundle, or what a ruleset kept about one creature would pass to another.
    taken, ids = {*campaign.creatures, *campaign.people, *(creature.id for creature in creatures)}, {}
    for creature in creatures:
        if creature.id not in campaign.creatures and creature.id not in campaign.people:
            ids[creature.id] = creature.id
        elif not is_known_hero(campaign, creature):
            ids[creature.id] = fresh_id(creature.name, taken)
            taken.add(ids[creature.id])
    return ids


async def add_bundle(play: Play, bundle: Bundle) -> str:
    """Add a scene as the last, with copies of its creatures and notes. Returns its id."""
    campaign = play.campaign
    name = numbered(bundle.scene.name, {scene.name for scene in campaign.scenes.values()})
    scene_id, ids = fresh_id(name or "scene", campaign.scenes), _new_ids(campaign, bundle.creatures)
    creatures = [
        creature.but(id=ids[creature.id], player=creature.player if creature.player in campaign.players else None)
        for creature in bundle.creatures
        if creature.id in ids
    ]
    placements = [
        place.but(id=ids[who], behind=ids.get(place.behind or ""))
        for who, place in bundle.scene.placements.items()
        if who in ids
    ]
    order = max(scene.order for scene in campaign.scenes.values()) + 1
    scene = bundle.scene.but(id=scene_id, name=name, order=order, placements=with_rows({}, *placements))
    notes, shown, note_ids = dict(campaign.notes), _notes_shown(scene), {}
    for note in bundle.notes:
        here, creature = note.scene == bundle.scene.id, ids.get(note.creature or "")
        if here or creature or (note.id in shown and campaign.notes.get(note.id) != note):
            key, span = fresh_id(note.title or "note", notes), note.span if here else None
            notes[key] = note.but(id=key, scene=scene_id if here else None, span=span, creature=creature)
            note_ids[note.id] = key
    palette = campaign.palette
    for piece in bundle.palette:
        if all(piece.picture != kept.picture for kept in campaign.palette.values()):
            palette = with_rows(palette, piece.but(id=fresh_id(piece.name, palette)))
    people = [
        each.but(id=ids[each.id], scene=scene_id, fate="in-danger", vessel="", leader="", carried=False)
        for each in bundle.people
        if each.id in ids
    ]
    play.campaign = campaign.but(
        people=with_rows(campaign.people, *people),
        palette=palette,
        scenes=with_rows(campaign.scenes, _following(scene, ids, note_ids)),
        creatures=with_rows(campaign.creatures, *creatures),
        library=with_rows(campaign.library, *(entry for entry in bundle.library if entry.id not in campaign.library)),
        notes=with_rows({}, *notes.values()),
    )
    if play.ruleset.in_the_sky and scene.island not in campaign.islands:
        play.campaign = with_own_island(play.campaign, play.campaign.scenes[scene_id], bundle.island)
    await settle_in(play, scene_id, play.campaign)
    return scene_id


class AddScene(Command):
    """Add a scene as the last. Pack entries that the campaign has already stay as they are."""

    tag: ClassVar[str] = "atlas.add-scene"
    given_by: ClassVar[Giver] = "gm"
    bundle: Bundle

    def label(self, play: Play) -> str:
        return f"Add {title_of(self.bundle.scene)}"

    async def run(self, play: Play) -> None:
        await add_bundle(play, self.bundle)


class DuplicateScene(Command):
    """Copy a scene, with its foes and notes, to just after itself. The heroes stay where they are."""

    tag: ClassVar[str] = "atlas.duplicate-scene"
    given_by: ClassVar[Giver] = "gm"
    scene: str

    def label(self, play: Play) -> str:
        return f"Duplicate {title_of(scene_named(play, self.scene))}"

    async def run(self, play: Play) -> None:
        order = [scene.id for scene in play.campaign.scenes_in_order()]
        copy = await add_bundle(play, bundled(play.campaign, scene_named(play, self.scene)))
        order.insert(order.index(self.scene) + 1, copy)
        play.campaign = _in_order(play.campaign, order)


class MoveScene(Command):
    """Put a scene at another place in the atlas."""

    tag: ClassVar[str] = "atlas.move-scene"
    given_by: ClassVar[Giver] = "gm"
    scene: str
    to: int
    """Counted from 0."""

    def label(self, play: Play) -> str:
        return f"Reorder {title_of(scene_named(play, self.scene))}"

    async def run(self, play: Play) -> None:
        order = [scene.id for scene in play.campaign.scenes_in_order() if scene.id != self.scene]
        order.insert(max(0, self.to), scene_named(play, self.scene).id)
        play.campaign = _in_order(play.campaign, order)


class DeleteScene(Command):
    """Delete a scene and the foes who are nowhere else. The party stays in the roster, and notes lose their pins."""

    tag: ClassVar[str] = "atlas.delete-scene"
    given_by: ClassVar[Giver] = "gm"
    scene: str

    def label(self, play: Play) -> str:
        return f"Delete {title_of(scene_named(play, self.scene))}"

    def barred(self, play: Play) -> Refusal | None:
        return (
            Refusal("A campaign needs one scene at least.", waivable=False) if len(play.campaign.scenes) < 2 else None
        )

    async def run(self, play: Play) -> None:
        campaign, scene = play.campaign, scene_named(play, self.scene)
        scenes = without(campaign.scenes, scene.id)
        elsewhere = {who for other in scenes.values() for who in other.placements}
        gone = {who for who in scene.placements if who not in elsewhere and not campaign.creatures[who].in_party}
        notes = [
            note.but(scene=None, span=None) if note.scene == scene.id else note for note in campaign.notes.values()
        ]
        # An island that the players have heard of outlasts its scenes.
        island = island_of(campaign, scene)
        unheard_of = island and island.knowledge == "secret" and scenes_on(campaign, island.id) == [scene]
        stranded = [key for key, each in campaign.people.items() if each.scene == scene.id and each.fate == "in-danger"]
        play.campaign = campaign.but(
            people=without(campaign.people, *stranded),
            islands=without(campaign.islands, scene.island) if unheard_of else campaign.islands,
            scenes=scenes,
            creatures=without(campaign.creatures, *gone),
            notes=with_rows({}, *(note.but(creature=None) if note.creature in gone else note for note in notes)),
        )
