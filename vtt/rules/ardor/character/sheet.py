"""A character's numbers."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from vtt.engine import Play, Refusal
from vtt.errors import Refused
from vtt.model import Record, TaggedRecord, Text
from vtt.rules.ardor.character.ranks import UNSKILLED, Rank
from vtt.words import one_line

STARTING_VIGOR = 3
STARTING_ARDOR = 3
MOST_POINTS = 99
MOST_TRAITS = 100
LONGEST_NAME = 200
AIM = "aim"
_AT_CLOSE_QUARTERS = ("brawl", "fend", "strike")

Section = Literal["tools", "aspects", "injuries", "ammunition"]
SECTIONS: tuple[Section, ...] = ("tools", "aspects", "injuries", "ammunition")
Harm = Literal["body", "mind"]


def shortened(text: str) -> str:
    """Any text, made fit to be a name unless it is empty."""
    return one_line(text)[:LONGEST_NAME].strip()


def _tidy(name: str) -> str:
    name = one_line(name)
    if not name:
        raise ValueError("it needs a name")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"a name has {LONGEST_NAME} characters at most")
    return name


Name = Annotated[Text, AfterValidator(_tidy)]
SkillId = Annotated[Text, Field(max_length=2 * LONGEST_NAME)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name share: 'Old soldier' and 'old-soldier'."""
    return re.sub(r"[\s_-]+", "-", name.strip().casefold())


class Trait(Record):
    """Something with a name and a rank."""

    name: Name
    rank: Rank = 6

    @property
    def title(self) -> str:
        return f"{self.name} d{self.rank}"

    @property
    def in_plain_sight(self) -> bool:
        """Players know of the trait even on a foe whose sheet is secret."""
        return False


class Tool(Trait):
    skills: Annotated[tuple[SkillId, ...], Field(max_length=2 * MOST_TRAITS)] = ()
    """The skills that the tool was made for. With none, it serves any."""

    def serves(self, skill: str) -> bool:
        return not (skill and self.skills) or skill in self.skills


class Supply(Trait):
    """Ammunition."""

    tools: Annotated[tuple[Name, ...], Field(max_length=MOST_TRAITS)] = ()
    """The weapons that shoot it. With none, it is for any tool that is used to Aim."""

    def feeds(self, tool: str | None, skill: str) -> bool:
        """Whether a roll with this tool and skill draws on the supply. A bow used as a club does not."""
        mine = tool is not None and (not self.tools or key(tool) in map(key, self.tools))
        return mine and (skill == AIM or (bool(self.tools) and skill not in _AT_CLOSE_QUARTERS))


class Aspect(Trait):
    temporary: bool = False
    """Made by a maneuver: another can remove it, and it ends with the conflict."""
    free: bool = False
    """The aspect's next invoke costs nothing."""
    known: bool = False
    """The players have found the aspect out, on a foe whose sheet is secret."""
    skills: Annotated[tuple[SkillId, ...], Field(max_length=2 * MOST_TRAITS)] = ()
    """The skills that the aspect plainly helps, and so those for which the autopilot may invoke it."""

    @property
    def in_plain_sight(self) -> bool:
        return self.temporary or self.known


class Injury(Trait):
    harm: Harm | None = None
    """What the injury harms; None when nobody has said, so that either healing skill serves."""
    permanent: bool = False
    described: bool = True
    attacker: str | None = None
    """Who may describe the injury, until it is described."""

    @property
    def in_plain_sight(self) -> bool:
        return True


def lasting(aspects: Iterable[Aspect]) -> tuple[Aspect, ...]:
    """What is left of the aspects when a conflict ends."""
    return tuple(each.but(free=False) for each in aspects if not each.temporary)


T = TypeVar("T", bound=Trait)


def named(traits: Iterable[T], name: str) -> T | None:
    wanted = key(name)
    return next((trait for trait in traits if key(trait.name) == wanted), None)


def swapped(traits: tuple[T, ...], name: str, new: T | None) -> tuple[T, ...]:
    """The traits with the one of that name replaced, or with None removed. If there is none, `new` is added."""
    old = named(traits, name)
    changed = [new if trait is old else trait for trait in traits] if old else [*traits, new]
    return tuple(trait for trait in changed if trait is not None)


def free_name(traits: tuple[Trait, ...], name: str) -> str:
    """The name, numbered if one of the traits has it."""
    stem = name[: LONGEST_NAME - 5]
    candidates = (name, *(f"{stem} {number}" for number in range(2, len(traits) + 3)))
    return next(each for each in candidates if named(traits, each) is None)


def check_distinct(traits: tuple[Trait, ...], what: str) -> None:
    if len(traits) > MOST_TRAITS:
        raise ValueError(f"there is room for {MOST_TRAITS} {what} at most")
    seen: set[str] = set()
    for trait in traits:
        if key(trait.name) in seen:
            raise ValueError(f"{trait.name!r} is twice among the {what}")
        seen.add(key(trait.name))


class ArdorSheet(TaggedRecord):
    tag: ClassVar[str] = "ardor-sheet"
    concept: Text = ""
    vigor: Points = STARTING_VIGOR
    max_vigor: Annotated[int, Field(ge=1, le=MOST_POINTS)] = STARTING_VIGOR
    ardor: Points = STARTING_ARDOR
    skills: dict[SkillId, Rank] = Field(default_factory=dict, max_length=2 * MOST_TRAITS)
    """Ranks, by the skill's id. Skills left out are unskilled."""
    tools: tuple[Tool, ...] = ()
    aspects: tuple[Aspect, ...] = ()
    injuries: tuple[Injury, ...] = ()
    ammunition: tuple[Supply, ...] = ()
    spent: Annotated[tuple[Supply, ...], Field(max_length=MOST_TRAITS)] = ()
    """Supplies that have run out. Their weapons can't shoot until another feeds them."""
    veiled: bool = False
    """A stand-in shown to the players: only what is in plain sight is true."""

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for section in SECTIONS:
            check_distinct(self.section(section), section)
        return self

    @property
    def out(self) -> bool:
        """Out of the conflict."""
        return self.vigor == 0

    def skill(self, skill: str) -> int:
        return self.skills.get(skill, UNSKILLED)

    def recovered(self) -> Self:
        """The sheet with its Vigor back, and its temporary aspects gone."""
        return self.but(vigor=max(self.vigor, self.max_vigor), aspects=lasting(self.aspects))

    @property
    def lacking(self) -> tuple[Supply, ...]:
        """The spent supplies that have not been written on the sheet again."""
        return tuple(each for each in self.spent if named(self.ammunition, each.name) is None)

    def restocked(self, supply: Supply) -> Self:
        ammunition = swapped(self.ammunition, supply.name, supply)
        return self.but(ammunition=ammunition, spent=swapped(self.spent, supply.name, None))

    def kept_to(self, skills: Container[str]) -> Self:
        """The sheet with no word of any other skill."""
        return self.but(
            skills={skill: rank for skill, rank in self.skills.items() if skill in skills},
            tools=tuple(tool.but(skills=tuple(each for each in tool.skills if each in skills)) for tool in self.tools),
            aspects=tuple(one.but(skills=tuple(each for each in one.skills if each in skills)) for one in self.aspects),
        )

    def section(self, section: Section) -> tuple[Trait, ...]:
        traits: tuple[Trait, ...] = getattr(self, section)
        return traits


def has_sheet(play: Play, who: str | None) -> bool:
    """Whether this is a character of the campaign, and no plain marker."""
    creature = play.campaign.creatures.get(who or "")
    return creature is not None and isinstance(creature.sheet, ArdorSheet)


def sheet_of(play: Play, who: str) -> ArdorSheet:
    sheet = play.creature(who).sheet
    if not isinstance(sheet, ArdorSheet):
        raise Refused(f"{play.name(who)} is a plain marker, with no sheet.")
    return sheet


def injury_of(play: Play, who: str, name: str) -> Injury:
    injury = named(sheet_of(play, who).injuries, name)
    if injury is None:
        raise Refused(f"{play.name(who)} has no injury called {name}")
    return injury


def write(play: Play, who: str, **changes: Any) -> None:
    """Change a sheet, with values that a rule worked out."""
    for section in SECTIONS:
        if len(changes.get(section, ())) > MOST_TRAITS:
            raise Refused(f"{play.name(who)} has no room for more than {MOST_TRAITS} {section}.")
    play.put(play.creature(who).but(sheet=sheet_of(play, who).but(**changes)))


def change_ardor(play: Play, who: str, by: int) -> None:
    """Earn or spend Ardor. A cost that the GM waived takes only what there is."""
    if by:
        write(play, who, ardor=max(0, min(MOST_POINTS, sheet_of(play, who).ardor + by)))


def cant_act(play: Play, who: str) -> Refusal | None:
    """Why a character takes no part."""
    creature = play.creature(who)
    if creature.status != "present":
        return Refusal(f"{creature.name} has {creature.status}")
    return Refusal(f"{creature.name} is out of the conflict") if sheet_of(play, who).out else None


def able(play: Play, who: str) -> bool:
    return has_sheet(play, who) and who in play.scene.placements and not cant_act(play, who)
