"""The GM's changes to sheets, to the scene's aspects and to the skill list."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from vtt.engine import Command, CreatureCommand, Event, Giver, Play, Refusal
from vtt.engine.commands.creatures import AddCreature, add_creature
from vtt.errors import Refused
from vtt.model import Creature, Entry, Record, Spot, Text, with_rows
from vtt.model.record import as_bad_input
from vtt.rules.ardor.actions.base import line_about
from vtt.rules.ardor.character.sheet import SECTIONS, ArdorSheet, Aspect, check_distinct, named, sheet_of
from vtt.rules.ardor.combat.state import EVERYWHERE, keep, state_of
from vtt.rules.ardor.content.catalog import SKILL_LIST, SkillList, skill_list, skill_of

MOST_AT_ONCE = 50


def revised(sheet: ArdorSheet, **values: object) -> ArdorSheet:
    """A sheet with values that a user gave. Raises BadInput."""
    with as_bad_input():
        return sheet.checked(**values)


def _differences(play: Play, old: ArdorSheet, new: ArdorSheet) -> Iterator[str]:
    for field, words in (("vigor", "Vigor"), ("max_vigor", "Full Vigor"), ("ardor", "Ardor")):
        if getattr(old, field) != getattr(new, field):
            yield f"{words} {getattr(old, field)} → {getattr(new, field)}"
    for skill in dict.fromkeys((*old.skills, *new.skills)):
        if old.skill(skill) != new.skill(skill):
            yield f"{skill_of(play, skill).name} d{old.skill(skill)} → d{new.skill(skill)}"
    for section in SECTIONS:
        for trait in old.section(section):
            now = named(new.section(section), trait.name)
            if now is None or now.rank != trait.rank:
                yield f"{trait.title} → " + (f"d{now.rank}" if now else "gone")
        yield from (
            f"New: {each.title}" for each in new.section(section) if named(old.section(section), each.name) is None
        )


class Looks(Record):
    """What the builder sets beside the sheet."""

    name: Text
    art: str = ""
    portrait: str | None = None


class SetSheet(CreatureCommand):
    tag: ClassVar[str] = "ardor-set-sheet"
    given_by: ClassVar[Giver] = "owner"
    sheet: ArdorSheet
    looks: Looks | None = None

    def label(self, play: Play) -> str:
        return f"Edit {play.name(self.who)}'s sheet"

    async def run(self, play: Play) -> None:
        if self.sheet.veiled:
            raise Refused("That sheet is the GM's to change.")
        changes = _differences(play, sheet_of(play, self.who), self.sheet)
        lines = tuple(line_about(play, self.who, change) for change in changes)
        creature = play.creature(self.who)
        play.put(creature.but(sheet=self.sheet, **dict(self.looks or {})))
        if lines:
            text, secret = f"{creature.name}'s sheet is edited", not play.numbers_known(self.who)
            play.log(Event(text=text, lines=lines, kind="gm", actor=self.who, private=secret))


def unhurt_copy(creature: Creature) -> Creature:
    """A new character like this one, with none of its wounds."""
    assert isinstance(creature.sheet, ArdorSheet)
    whole = creature.sheet.recovered().but(injuries=())
    for supply in whole.lacking:
        whole = whole.restocked(supply)
    fresh = creature.but(id="", sheet=whole, status="present", revealed=(), player=None)
    return fresh.but(conditions=(), active_conditions=())


class AddCharacters(Command):
    """Several of one kind, in one step."""

    tag: ClassVar[str] = "ardor-add-characters"
    given_by: ClassVar[Giver] = "gm"
    creature: Creature
    at: Spot | None = None
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 1
    unseen: bool = False

    def label(self, play: Play) -> str:
        return f"Add {self.creature.name}" + (f" × {self.count}" if self.count > 1 else "")

    def barred(self, play: Play) -> Refusal | None:
        return AddCreature(creature=self.creature, at=self.at).barred(play)

    async def run(self, play: Play) -> None:
        # Several at one point, or in one doorway, would stand on each other.
        at = self.at.but(at=None, threshold=None) if self.at and self.count > 1 else self.at
        for _ in range(self.count):
            add_creature(play, self.creature, at, unseen=self.unseen)


class SetSceneAspects(Command):
    """All that has been placed on some spans, or under EVERYWHERE on the whole scene."""

    tag: ClassVar[str] = "ardor-set-scene-aspects"
    given_by: ClassVar[Giver] = "gm"
    aspects: dict[str, tuple[Aspect, ...]]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for aspects in self.aspects.values():
            check_distinct(aspects, "aspects")
        return self

    def label(self, play: Play) -> str:
        return "Edit the scene's aspects"

    async def run(self, play: Play) -> None:
        if any(span != EVERYWHERE and span not in play.scene.spans for span in self.aspects):
            raise Refused("That place is no longer on the map.")
        aspects = state_of(play).aspects | self.aspects
        keep(play, aspects={span: some for span, some in sorted(aspects.items()) if some})


class SetSkills(Command):
    """Replace the campaign's skill list. A skill that leaves it leaves every sheet."""

    tag: ClassVar[str] = "ardor-set-skills"
    given_by: ClassVar[Giver] = "gm"
    skills: SkillList

    def label(self, play: Play) -> str:
        return "Edit the skill list"

    async def run(self, play: Play) -> None:
        listed = {skill.id for skill in self.skills.skills}
        gone = {skill.id for skill in skill_list(play)} - listed
        library = with_rows(play.campaign.library, Entry(id=SKILL_LIST, content=self.skills))
        play.campaign = play.campaign.but(library=library)
        for creature in play.campaign.creatures.values():
            if isinstance(sheet := creature.sheet, ArdorSheet):
                play.put(creature.but(sheet=sheet.kept_to(listed | (sheet.skills.keys() - gone))))
