"""Skysea behind the table's one interface."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from vtt.engine import Action, Command, Play, Ruleset, ScenarioRules, Topic
from vtt.model import TaggedRecord
from vtt.rules.skysea import abilities, actions
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.close_in import CloseIn
from vtt.rules.skysea.character.sheet import Sheet, sheet_of
from vtt.rules.skysea.combat import cleanup, mot
from vtt.rules.skysea.content import buildings
from vtt.rules.skysea.display import action_list, badges, dropped_arms, move_preview, party_actions, reference, secrets
from vtt.rules.skysea.effects import SkyseaEffects
from vtt.rules.skysea.space import footing

if TYPE_CHECKING:
    from vtt.engine.display.player_rules import PlayerRules
    from vtt.engine.display.sheet import SheetInWords
    from vtt.engine.library import Library
    from vtt.engine.tactics import Tactics

__all__ = ["Skysea", "abilities", "actions"]


class Skysea(Ruleset):
    id = "skysea"
    name = "When Sky and Sea Were Not Named"
    switches = reference.SWITCHES
    cards = action_list.CARDS
    effects = SkyseaEffects()
    summary = staticmethod(badges.summary)
    move = staticmethod(move_preview.preview)
    round = staticmethod(party_actions.round_of)
    relation = staticmethod(badges.relation)
    table_actions = staticmethod(party_actions.table_actions)
    evening_award = staticmethod(party_actions.evening_award)
    reactions = staticmethod(reference.reactions)
    span_badges = staticmethod(dropped_arms.span_badges)
    thing_actions = staticmethod(dropped_arms.thing_actions)
    players_creature = staticmethod(secrets.players_creature)
    players_scene = staticmethod(secrets.players_scene)
    players_library = staticmethod(secrets.players_library)
    unnoticed = staticmethod(secrets.unnoticed)
    lore_names = staticmethod(buildings.lore_names)
    lore_of = staticmethod(buildings.lore_of)
    people_names = staticmethod(buildings.people_names)
    building_plans = staticmethod(buildings.building_plans)
    settle = staticmethod(cleanup.settle)
    lose_footing = staticmethod(footing.lose_footing)

    @cached_property
    def scenario_rules(self) -> ScenarioRules:
        from vtt.rules.skysea.scenario import SkyseaScenarioRules

        return SkyseaScenarioRules(self)

    @property
    def library(self) -> "Library":
        from vtt.rules.skysea.content.library import LIBRARY

        return LIBRARY

    @cached_property
    def tactics(self) -> "Tactics":
        from vtt.rules.skysea.autopilot import TACTICS

        return TACTICS

    @property
    def player_rules(self) -> "PlayerRules":
        from vtt.rules.skysea.display.player_rules import SkyseaPlayerRules

        return SkyseaPlayerRules()

    def sheet_in_words(self, play: Play, who: str) -> "SheetInWords":
        from vtt.rules.skysea.display.sheet_in_words import sheet

        return sheet(play, who)

    def blank_sheet(self) -> TaggedRecord:
        return Sheet()

    def life(self, play: Play, who: str) -> int:
        return sheet_of(play, who).life

    def xp(self, play: Play, who: str) -> int:
        return sheet_of(play, who).xp

    def actions(self, play: Play, who: str, target: str | None) -> Sequence[Action]:
        own, group = action_list.creature_actions(play, who, target), party_actions.group_attack(play, who, target)
        if group:
            attacks = [index for index, each in enumerate(own) if each.card == group.card]
            own.insert(len(own) if group.refusal or not attacks else attacks[0] + 1, group)
        return [*mot.answers(play, who), *own, *party_actions.fall_actions(play, who)]

    def describe(self, play: Play, command: Command) -> Action:
        if isinstance(command, TakeAction):
            return action_list.describe_act(play, command)
        if isinstance(command, CloseIn):
            return action_list.describe_close_in(play, command)
        return party_actions.describe_command(play, command)

    def reference(self) -> Sequence[Topic]:
        return reference.topics()
