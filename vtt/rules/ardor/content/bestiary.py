"""A character as scenarios and samples write one."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from vtt.bundled import CONTENT
from vtt.engine import Play
from vtt.errors import BadInput, did_you_mean, refuse_unknown
from vtt.model import Creature, Order, Record, Side, Text
from vtt.model.record import as_bad_input
from vtt.rules.ardor.character.ranks import Rank
from vtt.rules.ardor.character.sheet import (
    MOST_POINTS,
    SECTIONS,
    STARTING_ARDOR,
    STARTING_VIGOR,
    ArdorSheet,
    Aspect,
    Injury,
    Name,
    Supply,
    Tool,
    key,
    sheet_of,
)
from vtt.rules.ardor.combat.state import Stage, keep, state_of
from vtt.rules.ardor.content.catalog import skill_list


def _sides(rank: object) -> object:
    """People write a rank as 8 or as "d8"."""
    return rank.strip().lower().removeprefix("d") if isinstance(rank, str) else rank


def _listed(names: object) -> object:
    return (names,) if isinstance(names, str) else names


WrittenRank = Annotated[Rank, BeforeValidator(_sides)]
Ranks = dict[Name, WrittenRank]
Names = Annotated[tuple[Text, ...], BeforeValidator(_listed)]
"""A list of names, or just one."""
Count = Annotated[StrictInt, Field(ge=0, le=MOST_POINTS)]


class _Character(Record):
    concept: Text = ""
    vigor: Count | None = None
    max_vigor: Count | None = None
    ardor: Count = STARTING_ARDOR
    skills: Ranks = Field(default_factory=dict)
    tools: Ranks = Field(default_factory=dict)
    aspects: Ranks = Field(default_factory=dict)
    injuries: Ranks = Field(default_factory=dict)
    ammunition: Ranks = Field(default_factory=dict)
    permanent: Names = ()
    physical: Names = ()
    mental: Names = ()
    temporary: Names = ()
    made_for: dict[Text, Names] = Field(default_factory=dict)
    helps: dict[Text, Names] = Field(default_factory=dict)
    watches: Name | None = None
    """The stage of a subterfuge that this character guards. Passing it leads to their span."""

    def among(self, field: str, section: Literal["injuries", "aspects", "tools"]) -> set[str]:
        """The keys of the names in a field, which must all be in one section of the sheet."""
        known = {key(name) for name in getattr(self, section)}
        for name in getattr(self, field):
            if key(name) not in known:
                raise BadInput(f"{field}: {name!r} is not among the {section}{did_you_mean(name, sorted(known))}")
        return {key(name) for name in getattr(self, field)}

    def sheet(self) -> ArdorSheet:
        permanent, physical, mental = (self.among(field, "injuries") for field in ("permanent", "physical", "mental"))
        temporary = self.among("temporary", "aspects")
        self.among("made_for", "tools")
        made_for = {key(tool): tuple(map(key, skills)) for tool, skills in self.made_for.items()}
        self.among("helps", "aspects")
        helps = {key(aspect): tuple(map(key, skills)) for aspect, skills in self.helps.items()}
        full = max(STARTING_VIGOR, self.vigor or 0) if self.max_vigor is None else self.max_vigor
        return ArdorSheet(
            concept=self.concept,
            vigor=full if self.vigor is None else self.vigor,
            max_vigor=full,
            ardor=self.ardor,
            skills={key(name): rank for name, rank in self.skills.items()},
            tools=tuple(Tool(name=n, rank=r, skills=made_for.get(key(n), ())) for n, r in self.tools.items()),
            aspects=tuple(
                Aspect(name=n, rank=r, temporary=key(n) in temporary, skills=helps.get(key(n), ()))
                for n, r in self.aspects.items()
            ),
            injuries=tuple(
                Injury(
                    name=name,
                    rank=rank,
                    permanent=key(name) in permanent,
                    harm="mind" if key(name) in mental else "body" if key(name) in physical else None,
                )
                for name, rank in self.injuries.items()
            ),
            ammunition=tuple(Supply(name=name, rank=rank) for name, rank in self.ammunition.items()),
        )


class _Stock(_Character):
    name: Name
    art: str = ""
    side: Side = "foes"
    orders: dict[str, Order] = Field(default_factory=dict)


@cache
def _stock() -> tuple[Creature, ...]:
    tables = tomllib.loads((CONTENT / "ardor" / "cast.toml").read_text(encoding="utf-8"))
    written = {who: _Stock.model_validate(table) for who, table in tables.items()}
    return tuple(
        Creature(id=who, name=each.name, art=each.art, side=each.side, orders=each.orders, sheet=each.sheet())
        for who, each in written.items()
    )


def stock_characters(play: Play) -> list[Creature]:
    """The ready-made cast, without the skills that this campaign has struck from its list."""
    listed = {skill.id for skill in skill_list(play)}
    return [each.but(sheet=each.sheet.kept_to(listed)) for each in _stock() if isinstance(each.sheet, ArdorSheet)]


def equip(play: Play, who: str, data: Mapping[str, Any]) -> None:
    refuse_unknown(data, _Character.model_fields)
    with as_bad_input():
        written = _Character.model_validate(data)
        play.put(play.creature(who).but(sheet=written.sheet()))
    if written.watches:
        stages = {stage.name: stage for stage in state_of(play).stages}
        stage = stages.get(written.watches) or Stage(name=written.watches, beyond=play.place(who).span)
        keep(play, stages=tuple({**stages, stage.name: stage.but(guards=(*stage.guards, who))}.values()))


def report(play: Play, who: str) -> dict[str, Any]:
    creature, sheet, place = play.creature(who), sheet_of(play, who), play.scene.placements.get(who)
    status = [] if creature.status == "present" else [creature.status]
    return {
        "side": creature.side,
        "span": place.span if place else None,
        "height": place.height if place else 0,
        "vigor": sheet.vigor,
        "max_vigor": sheet.max_vigor,
        "ardor": sheet.ardor,
        "skills": dict(sheet.skills),
        **{section: {trait.name: trait.rank for trait in sheet.section(section)} for section in SECTIONS},
        "permanent": [injury.name for injury in sheet.injuries if injury.permanent],
        "conditions": sorted({*["out"] * sheet.out, *status, *creature.conditions}),
    }
