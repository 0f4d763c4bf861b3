"""The GM's changes to sheets, to the scene's aspects and to the skill list."""

from collections.abc import Iterator
from typing import ClassVar, Self

from pydantic import ValidationError, model_validator

from vtt.engine import Command, Event, Play
from vtt.errors import BadInput, Refused, explain
from vtt.model import Entry, with_rows
from vtt.rules.ardor.book import SKILL_LIST, SkillList, skill_list, skill_of
from vtt.rules.ardor.rolls import line_about
from vtt.rules.ardor.sheet import SHELVES, Aspect, Sheet, check_distinct, named, sheet_of
from vtt.rules.ardor.state import EVERYWHERE, keep, span_name, state_of


def revised(sheet: Sheet, **values: object) -> Sheet:
    """A sheet with values that a user gave. Raises BadInput."""
    try:
        return sheet.checked(**values)
    except ValidationError as error:
        raise BadInput(explain(error)) from error


def _differences(play: Play, old: Sheet, new: Sheet) -> Iterator[str]:
    for field, words in (("vigor", "Vigor"), ("max_vigor", "Full Vigor"), ("ardor", "Ardor")):
        if getattr(old, field) != getattr(new, field):
            yield f"{words} {getattr(old, field)} → {getattr(new, field)}"
    for skill in dict.fromkeys((*old.skills, *new.skills)):
        if old.skill(skill) != new.skill(skill):
            yield f"{skill_of(play, skill).name} d{old.skill(skill)} → d{new.skill(skill)}"
    for shelf in SHELVES:
        for trait in old.shelf(shelf):
            now = named(new.shelf(shelf), trait.name)
            if now is None or now.rank != trait.rank:
                yield f"{trait.title} → " + (f"d{now.rank}" if now else "gone")
        yield from (f"New: {each.title}" for each in new.shelf(shelf) if named(old.shelf(shelf), each.name) is None)


class SetSheet(Command):
    tag: ClassVar[str] = "ardor-set-sheet"
    who: str
    sheet: Sheet

    def label(self, play: Play) -> str:
        return f"Edit {play.name(self.who)}'s sheet"

    def involves(self) -> tuple[str, ...]:
        return (self.who,)

    async def run(self, play: Play) -> None:
        if self.sheet.veiled:
            raise Refused("That sheet is the GM's to change.")
        changes = _differences(play, sheet_of(play, self.who), self.sheet)
        lines = tuple(line_about(play, self.who, change) for change in changes)
        creature = play.creature(self.who)
        play.put(creature.but(sheet=self.sheet))
        text = f"{creature.name}'s sheet is edited"
        play.log(Event(text=text, lines=lines, kind="gm", actor=self.who, private=not play.numbers_known(self.who)))


class SetSceneAspects(Command):
    """All that has been placed on one span, or on the whole scene."""

    tag: ClassVar[str] = "ardor-set-scene-aspects"
    span: str = EVERYWHERE
    aspects: tuple[Aspect, ...]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        check_distinct(self.aspects, "aspects")
        return self

    def label(self, play: Play) -> str:
        return f"Edit the aspects of {span_name(play, self.span)}"

    async def run(self, play: Play) -> None:
        if self.span != EVERYWHERE and self.span not in play.scene.spans:
            raise Refused("That place is no longer on the map.")
        aspects = {**state_of(play).aspects, self.span: self.aspects}
        keep(play, aspects={span: some for span, some in sorted(aspects.items()) if some})


class SetSkills(Command):
    """Replace the campaign's skill list. A skill that leaves it leaves every sheet."""

    tag: ClassVar[str] = "ardor-set-skills"
    skills: SkillList

    def label(self, play: Play) -> str:
        return "Edit the skill list"

    async def run(self, play: Play) -> None:
        gone = {skill.id for skill in skill_list(play)} - {skill.id for skill in self.skills.skills}
        library = with_rows(play.campaign.library, Entry(id=SKILL_LIST, content=self.skills))
        play.campaign = play.campaign.but(library=library)
        for creature in play.campaign.creatures.values():
            if isinstance(sheet := creature.sheet, Sheet):
                skills = {skill: rank for skill, rank in sheet.skills.items() if skill not in gone}
                tools = tuple(tool.but(skills=tuple(s for s in tool.skills if s not in gone)) for tool in sheet.tools)
                play.put(creature.but(sheet=sheet.but(skills=skills, tools=tools)))
