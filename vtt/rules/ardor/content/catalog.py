"""The game's lists that ship with the program, and the campaign's own skill list."""

import tomllib
from collections.abc import Container
from functools import cache
from itertools import count
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from vtt.bundled import CONTENT
from vtt.engine import Play
from vtt.model import Record, TaggedRecord, Text
from vtt.rules.ardor.character.ranks import PERMANENT_FROM
from vtt.rules.ardor.character.sheet import MOST_TRAITS, ArdorSheet, Harm, Name, key
from vtt.rules.ardor.combat.state import Kind

Group = Literal["combat", "social", "movement", "stealth"]
GROUPS: tuple[Group, ...] = ("combat", "social", "movement", "stealth")
SNEAK = "sneak"
SENSE = "sense"
SKILL_LIST = "ardor-skills"
"""The id of the campaign's own list in its library."""


class Skill(Record):
    id: str
    """What sheets and rules know the skill by, so that it can be renamed."""
    name: Name
    group: Group = "combat"
    close: bool = False
    """The skill reaches nobody in another span."""
    met_by: str | None = None
    """The skill that is suggested for a reaction to this one."""


class SkillList(TaggedRecord):
    tag: ClassVar[str] = "ardor-skills"
    skills: tuple[Skill, ...]

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if not self.skills:
            raise ValueError("the list needs at least one skill")
        if len(self.skills) > MOST_TRAITS:
            raise ValueError(f"the list has room for {MOST_TRAITS} skills at most")
        for names in ([skill.id for skill in self.skills], [skill.name for skill in self.skills]):
            seen: set[str] = set()
            for name in names:
                if key(name) in seen:
                    raise ValueError(f"{name!r} is on the list twice")
                seen.add(key(name))
        return self


class SampleManeuver(Record):
    aspect: str
    skill: str
    on: Literal["foe", "friend", "self"]
    kinds: tuple[Kind, ...]
    """The conflicts in which the maneuver is suggested."""
    undone_by: str
    hinders: tuple[Group, ...] = ()
    """The skills with which the autopilot endures the aspect."""
    how: str


class SampleInjury(Record):
    name: str
    harm: Harm
    permanent: bool = False
    hinders: tuple[str, ...] = ()
    """The skills with which the autopilot endures an injury of the body."""


class Archetype(Record):
    """A hero to start from."""

    name: str
    concept: str
    art: str
    skills: tuple[str, ...]
    """The best first."""
    aspects: tuple[str, str]
    helps: tuple[str, ...]
    """The skills that the first aspect helps."""
    tools: tuple[str, str]
    made_for: tuple[str, str]


class ReferencePage(Record):
    id: str
    title: str
    text: Text


class Catalog(Record):
    skills: tuple[Skill, ...]
    archetypes: tuple[Archetype, ...]
    maneuvers: tuple[SampleManeuver, ...]
    injuries: tuple[SampleInjury, ...]
    reference: tuple[ReferencePage, ...]


@cache
def book() -> Catalog:
    lists = {name: (CONTENT / "ardor" / f"{name}.toml").read_text(encoding="utf-8") for name in Catalog.model_fields}
    return Catalog.model_validate({name: tomllib.loads(text)[name] for name, text in lists.items()})


def rule(page: str) -> str:
    """A page of the reference, for a tooltip."""
    return next(each.text for each in book().reference if each.id == page)


def skill_list(play: Play) -> tuple[Skill, ...]:
    entry = play.campaign.library.get(SKILL_LIST)
    return entry.content.skills if entry and isinstance(entry.content, SkillList) else book().skills


def skills_of(play: Play, sheet: ArdorSheet) -> tuple[Skill, ...]:
    """The list, and whatever else a hero from another campaign is trained in."""
    return (*skill_list(play), *(skill_of(play, skill) for skill in sheet.skills if not on_the_list(play, skill)))


def new_skill_id(name: str, taken: Container[str]) -> str:
    """Made from the name, so that a hero's skill means the same in another campaign."""
    stem = key(name)
    return next(each for number in count(1) if (each := stem if number == 1 else f"{stem}-{number}") not in taken)


def on_the_list(play: Play, skill: str) -> bool:
    return any(each.id == skill for each in skill_list(play))


def skill_of(play: Play, skill: str) -> Skill:
    """The skill with an id. One that is not on the list, such as an imported hero's, is made up from the id."""
    listed = next((each for each in skill_list(play) if each.id == skill), None)
    return listed or Skill.model_construct(id=skill, name=skill.replace("-", " ").capitalize() or "No skill")


def sample_maneuver(aspect: str) -> SampleManeuver | None:
    return next((each for each in book().maneuvers if key(each.aspect) == key(aspect)), None)


def sample_injuries(harm: Harm | None, rank: int) -> list[SampleInjury]:
    """The examples that fit an injury."""
    grave = rank >= PERMANENT_FROM
    return [each for each in book().injuries if harm in (None, each.harm) and (grave or not each.permanent)]
