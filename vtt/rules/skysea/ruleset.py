"""Skysea behind the table's one interface."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from vtt.engine import Action, Badge, Command, CreatureSummary, Play, Round, Ruleset, ScenarioRules, Topic
from vtt.model import Campaign, Creature, Entry, Spot, TaggedRecord
from vtt.rules.skysea import abilities, actions
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.sheet import Sheet, sheet_of
from vtt.rules.skysea.combat import cleanup
from vtt.rules.skysea.display import action_list, badges, move_preview, party_actions, reference, secrets
from vtt.rules.skysea.scenario import SkyseaScenarioRules

if TYPE_CHECKING:
    from vtt.engine.library import Library
    from vtt.engine.tactics import Tactics

__all__ = ["Skysea", "abilities", "actions"]


class Skysea(Ruleset):
    id = "skysea"
    name = "When Sky and Sea Were Not Named"
    switches = reference.SWITCHES

    @cached_property
    def scenario_rules(self) -> ScenarioRules:
        return SkyseaScenarioRules(self)

    @property
    def library(self) -> "Library":
        from vtt.rules.skysea.content.library import LIBRARY

        return LIBRARY

    @cached_property
    def tactics(self) -> "Tactics":
        from vtt.rules.skysea.autopilot import TACTICS

        return TACTICS

    def blank_sheet(self) -> TaggedRecord:
        return Sheet()

    def summary(self, play: Play, who: str) -> CreatureSummary:
        return badges.summary(play, who)

    def life(self, play: Play, who: str) -> int:
        return sheet_of(play, who).life

    def actions(self, play: Play, who: str, target: str | None) -> Sequence[Action]:
        own, group = action_list.creature_actions(play, who, target), party_actions.group_attack(play, who, target)
        if group:
            own.insert(len(own) if group.refusal else 1, group)
        return [*own, *party_actions.fall_actions(play, who)]

    def describe(self, play: Play, command: Command) -> Action:
        if isinstance(command, TakeAction):
            return action_list.describe_act(play, command)
        return party_actions.describe_command(play, command)

    def move(self, play: Play, who: str, to: Spot) -> Action:
        return move_preview.preview(play, who, to)

    def round(self, play: Play) -> Round:
        return party_actions.round_of(play)

    def relation(self, play: Play, who: str, other: str) -> str:
        return badges.relation(play, who, other)

    def table_actions(self, play: Play) -> Sequence[Action]:
        return party_actions.table_actions(play)

    def reactions(self, play: Play, who: str) -> Sequence[Topic]:
        return reference.reactions(play, who)

    def span_badges(self, play: Play) -> Mapping[str, Sequence[Badge]]:
        return badges.span_badges(play)

    def reference(self) -> Sequence[Topic]:
        return reference.topics()

    def players_creature(self, play: Play, who: str) -> Creature:
        return secrets.players_creature(play, who)

    def players_scene(self, play: Play) -> TaggedRecord | None:
        return secrets.players_scene(play)

    def players_library(self, play: Play) -> dict[str, Entry]:
        return secrets.players_library(play)

    def unnoticed(self, play: Play, who: str) -> bool:
        return secrets.unnoticed(play, who)

    async def settle(self, play: Play, before: Campaign) -> None:
        await cleanup.settle(play, before)

    async def lose_footing(self, play: Play, who: str, landing: Spot, drop: int | None) -> None:
        await cleanup.lose_footing(play, who, landing, drop)
