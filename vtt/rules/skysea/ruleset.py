"""Skysea behind the table's one interface."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from vtt.engine import Action, Badge, Command, Face, Play, Round, Ruleset, Script, Topic
from vtt.model import Campaign, Creature, Entry, Part, Spot
from vtt.rules.skysea import abilities, deeds, dragging, offering, reference, settling, showing, table, veiling
from vtt.rules.skysea.acts import Act
from vtt.rules.skysea.script import SkyseaScript
from vtt.rules.skysea.sheet import Sheet, sheet_of

if TYPE_CHECKING:
    from vtt.engine.library import Library
    from vtt.engine.tactics import Tactics

__all__ = ["Skysea", "abilities", "deeds"]


class Skysea(Ruleset):
    id = "skysea"
    name = "When Sky and Sea Were Not Named"
    switches = reference.SWITCHES

    @cached_property
    def script(self) -> Script:
        return SkyseaScript()

    @property
    def library(self) -> "Library":
        from vtt.rules.skysea.library.hooks import LIBRARY

        return LIBRARY

    @cached_property
    def tactics(self) -> "Tactics":
        from vtt.rules.skysea.tactics import TACTICS

        return TACTICS

    def blank_sheet(self) -> Part:
        return Sheet()

    def face(self, play: Play, who: str) -> Face:
        return showing.face(play, who)

    def life(self, play: Play, who: str) -> int:
        return sheet_of(play, who).life

    def actions(self, play: Play, who: str, target: str | None) -> Sequence[Action]:
        own, group = offering.creature_actions(play, who, target), table.group_attack(play, who, target)
        if group:
            own.insert(len(own) if group.bar else 1, group)
        return [*own, *table.mishaps(play, who)]

    def describe(self, play: Play, command: Command) -> Action:
        return (
            offering.describe_act(play, command) if isinstance(command, Act) else table.describe_command(play, command)
        )

    def move(self, play: Play, who: str, to: Spot) -> Action:
        return dragging.preview(play, who, to)

    def round(self, play: Play) -> Round:
        return table.round_of(play)

    def relation(self, play: Play, who: str, other: str) -> str:
        return showing.relation(play, who, other)

    def table_actions(self, play: Play) -> Sequence[Action]:
        return table.table_actions(play)

    def reactions(self, play: Play, who: str) -> Sequence[Topic]:
        return reference.reactions(play, who)

    def span_badges(self, play: Play) -> Mapping[str, Sequence[Badge]]:
        return showing.span_badges(play)

    def reference(self) -> Sequence[Topic]:
        return reference.topics()

    def veil(self, play: Play, who: str) -> Creature:
        return veiling.veil(play, who)

    def veil_scene(self, play: Play) -> Part | None:
        return veiling.veil_scene(play)

    def veil_library(self, play: Play) -> dict[str, Entry]:
        return veiling.veil_library(play)

    def unnoticed(self, play: Play, who: str) -> bool:
        return veiling.unnoticed(play, who)

    async def settle(self, play: Play, before: Campaign) -> None:
        await settling.settle(play, before)

    async def lose_footing(self, play: Play, who: str, landing: Spot, drop: int | None) -> None:
        await settling.lose_footing(play, who, landing, drop)
