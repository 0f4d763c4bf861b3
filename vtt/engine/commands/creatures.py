"""The GM's edits that are the same in every game."""

from typing import Any, ClassVar

from pydantic import field_serializer

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.errors import Refused
from vtt.model import (
    Change,
    Creature,
    Key,
    Placement,
    Scene,
    Spot,
    Stance,
    TaggedRecord,
    Text,
    fresh_id,
    with_rows,
    without,
)
from vtt.model.campaign import DeletedHero
from vtt.model.changes import apply, class_at, head, record_at
from vtt.model.record import as_bad_input, write_part
from vtt.words import numbered

_PLAYERS_OWN = {"name", "portrait", "conditions", "belongings", "orders", "backstory", "player_notes"}


class Edit(Command):
    """Set fields of the record under a key, or make the record if there is none.

    Not for a span's shape or level, which move other things with them.
    """

    tag: ClassVar[str] = "edit"
    given_by: ClassVar[Giver] = "owner"
    key: Key
    values: dict[str, Any]
    title: Text
    logged: bool = False
    continues: bool = False
    """Whether it is more of the typing in the last step, which it may then join."""

    @field_serializer("values")
    def _with_tags(self, values: dict[str, Any]) -> dict[str, Any]:
        return {name: write_part(value) if isinstance(value, TaggedRecord) else value for name, value in values.items()}

    def label(self, play: Play) -> str:
        return self.title

    def involves(self) -> tuple[str, ...]:
        """Naming the creature lets its player make the edit, so only what is a player's to keep names it."""
        own = self.key[:1] == ("creatures",) and self.values.keys() <= _PLAYERS_OWN
        return self.key[1:] if own else ()

    async def run(self, play: Play) -> None:
        old = record_at(play.campaign, self.key)
        with as_bad_input():
            if old is None:
                new = class_at(self.key).model_validate({"id": self.key[-1], **self.values})
            else:
                new = head(old).checked(**self.values)
        play.campaign = apply(play.campaign, [Change(self.key, old, new)])
        if self.logged:
            actor = self.key[-1] if isinstance(new, Creature | Placement) else None
            play.log(Event(text=self.title, kind="gm", actor=actor))


def _cant_place(play: Play, spot: Spot) -> Refusal | None:
    return None if play.scene.has(spot) else Refusal("That place is no longer on the map.", waivable=False)


def _stance_at(scene: Scene, spot: Spot, was: Stance) -> Stance:
    """Whoever is put in mid-air stays there, and whoever is put on the ground stands."""
    if scene.in_mid_air(spot):
        return "flying" if was == "flying" else "floating"
    return "flying" if was == "flying" and spot.height > 0 else "standing"


class Place(Command):
    """Put a creature of the roster anywhere in the scene, at no cost."""

    tag: ClassVar[str] = "place"
    given_by: ClassVar[Giver] = "gm"
    who: str
    to: Spot
    stance: Stance | None = None
    unseen: bool | None = None
    """Whether the creature is staged unseen there; None leaves that as it is."""

    def label(self, play: Play) -> str:
        return f"Move {play.name(self.who)}"

    def barred(self, play: Play) -> Refusal | None:
        return _cant_place(play, self.to)

    async def run(self, play: Play) -> None:
        old = play.scene.placements.get(self.who)
        start = old or Placement(id=self.who, span=self.to.span)
        new = start.moved(self.to).but(stance=self.stance or _stance_at(play.scene, self.to, start.stance))
        if self.unseen is not None:
            new = new.but(unseen=self.unseen and not play.creature(self.who).in_party)
        play.put(new)
        if old is None or (old.span, old.height) != (new.span, new.height):
            where = play.scene.spans[new.span].name or "the open sky"
            text = f"The GM puts {play.name(self.who)} in {where}"
            play.log(Event(text=text, kind="gm", actor=self.who, path=old and (old.spot, new.spot)))


def to_height(play: Play, who: str, height: int) -> Place:
    """Straight up or down. It keeps hold of its high ground as far as that reaches."""
    place = play.place(who)
    perch = play.scene.features.get(place.feature or "")
    feature = perch.id if perch and 0 < height <= perch.height else None
    return Place(who=who, to=place.spot.but(height=height, feature=feature, threshold=None))


def to_stance(play: Play, who: str, stance: Stance) -> Place | None:
    """Into the air, or down to the ground; None where there is none."""
    place = play.place(who)
    if stance != "standing":
        return Place(who=who, to=place.spot.but(height=place.height or 1, feature=None, threshold=None), stance=stance)
    if play.scene.spans[place.span].sky:
        return None
    return Place(who=who, to=place.spot.but(height=0, feature=None), stance=stance)


def add_creature(
    play: Play, creature: Creature, at: Spot | None, stance: Stance | None = None, *, unseen: bool = False
) -> str:
    """Add a copy of a creature to the roster, and perhaps the scene. Returns its new id.

    One who is `unseen` is staged before its arrival is logged, so the players never hear of that.
    """
    roster = play.campaign.creatures
    name = numbered(creature.name, {other.name for other in roster.values()})
    who, unseen = fresh_id(name, roster.keys() | play.campaign.people.keys()), unseen and not creature.in_party
    play.put(creature.but(id=who, name=name))
    if who in play.campaign.xp_histories:
        # It was a deleted hero's.
        play.campaign = play.campaign.but(xp_histories=without(play.campaign.xp_histories, who))
    if at is not None:
        stance = stance or _stance_at(play.scene, at, "standing")
        play.put(Placement(id=who, span=at.span, stance=stance, unseen=unseen).moved(at))
    play.log(Event(text=f"{name} joins", kind="gm", actor=who, private=unseen))
    return who


class AddCreature(Command):
    """Add a copy of a creature, numbered if its name is taken."""

    tag: ClassVar[str] = "add-creature"
    given_by: ClassVar[Giver] = "gm"
    creature: Creature
    at: Spot | None = None
    stance: Stance | None = None
    unseen: bool = False

    def label(self, play: Play) -> str:
        return f"Add {self.creature.name}"

    def barred(self, play: Play) -> Refusal | None:
        return _cant_place(play, self.at) if self.at else None

    async def run(self, play: Play) -> None:
        add_creature(play, self.creature, self.at, self.stance, unseen=self.unseen)


def lift(scene: Scene, who: str) -> Scene:
    """The scene without a creature, and with nobody left sheltering behind it."""
    exposed = [place.but(behind=None) for place in scene.placements.values() if place.behind == who]
    return scene.but(placements=without(with_rows(scene.placements, *exposed), who))


class RemoveCreature(Command):
    """Take a creature off the map. A hero stays in the roster, as does anyone in another scene."""

    tag: ClassVar[str] = "remove-creature"
    given_by: ClassVar[Giver] = "gm"
    who: str
    for_good: bool = False
    """Delete the creature from the roster and from every scene."""

    def label(self, play: Play) -> str:
        return f"{'Delete' if self.for_good else 'Remove'} {play.name(self.who)}"

    async def run(self, play: Play) -> None:
        creature = play.creature(self.who)
        scenes = [scene for scene in play.campaign.scenes.values() if self.who in scene.placements]
        leaving = [scene for scene in scenes if self.for_good or scene.id == play.scene_id]
        if not leaving and not self.for_good:
            raise Refused(f"{creature.name} is not in this scene.")
        unknown = self.who not in play.scene.placements or play.staged(self.who)
        for scene in leaving:
            play.put(lift(scene, self.who))
        if self.for_good or (creature.side != "heroes" and len(scenes) == 1):
            notes = [note.but(creature=None) for note in play.campaign.notes.values() if note.creature == self.who]
            play.campaign = play.campaign.but(
                creatures=without(play.campaign.creatures, self.who), notes=with_rows(play.campaign.notes, *notes)
            )
            if creature.side == "heroes":
                deleted, pinned = play.campaign.deleted_heroes, tuple(note.id for note in notes)
                kept = DeletedHero(
                    id=fresh_id(self.who, deleted), creature=creature, day=play.campaign.day, notes=pinned
                )
                play.campaign = play.campaign.but(deleted_heroes=with_rows(deleted, kept))
        play.log(Event(text=f"The GM removes {creature.name}", kind="gm", actor=self.who, private=unknown))
