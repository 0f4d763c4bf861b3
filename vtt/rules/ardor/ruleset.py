"""How Ardor joins the table."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from vtt.engine import Action, Badge, Command, CreatureSummary, Play, Round, Ruleset, ScenarioRules, Topic
from vtt.model import Campaign, Creature, Spot, TaggedRecord
from vtt.rules.ardor import scenario_commands  # noqa: F401 (saved commands need their classes)
from vtt.rules.ardor.actions.base import TIES_TO_REACTOR
from vtt.rules.ardor.character.sheet import ArdorSheet
from vtt.rules.ardor.combat.state import SceneState
from vtt.rules.ardor.content.catalog import book, rule
from vtt.rules.ardor.display import action_list, badges, descriptions, secrets
from vtt.rules.ardor.rolls.odds import PoolOdds
from vtt.rules.ardor.rolls.pool import NO_CAP
from vtt.rules.ardor.rolls.reaction_window import EXTRA_REACTION, REACT


class Ardor(Ruleset):
    id = "ardor"
    name = "Ardor"
    in_the_sky = False
    switches = (
        Topic(
            TIES_TO_REACTOR, "Ties go to the reactor", "A die must beat the reaction's highest die, not only equal it."
        ),
        Topic(NO_CAP, "Vigor does not cap the pool", "Every die is rolled, however little Vigor is left."),
    )

    @cached_property
    def scenario_rules(self) -> ScenarioRules:
        from vtt.rules.ardor.scenario import ArdorScenarioRules

        return ArdorScenarioRules()

    @cached_property
    def odds(self) -> PoolOdds:
        return PoolOdds()

    def blank_sheet(self) -> TaggedRecord:
        return ArdorSheet()

    def summary(self, play: Play, who: str) -> CreatureSummary:
        return badges.summary(play, who)

    def actions(self, play: Play, who: str, target: str | None) -> Sequence[Action]:
        return action_list.actions(play, who, target)

    def describe(self, play: Play, command: Command) -> Action:
        return descriptions.describe(play, command)

    def move(self, play: Play, who: str, to: Spot) -> Action:
        return action_list.move(play, who, to)

    def round(self, play: Play) -> Round:
        return badges.round_of(play)

    def relation(self, play: Play, who: str, other: str) -> str:
        return badges.relation(play, who, other)

    def table_actions(self, play: Play) -> Sequence[Action]:
        return action_list.table_actions(play)

    def reactions(self, play: Play, who: str) -> Sequence[Topic]:
        return (
            Topic(REACT, "React, when it is free", rule("reactions")),
            Topic(EXTRA_REACTION, "React again, for 1 Ardor", rule("reactions")),
            Topic("injury-d8", "Take a d8 injury to keep 1 Vigor", rule("harm")),
            Topic("injury-d12", "Take a d12 injury to keep 2 Vigor", rule("harm")),
            Topic("reject", "Reject a compel", rule("compels")),
        )

    def scene_badges(self, play: Play) -> Sequence[Badge]:
        return badges.scene_badges(play)

    def span_badges(self, play: Play) -> Mapping[str, Sequence[Badge]]:
        return badges.span_badges(play)

    def reference(self) -> Sequence[Topic]:
        return [Topic(page.id, page.title, page.text) for page in book().reference]

    def players_creature(self, play: Play, who: str) -> Creature:
        return secrets.players_creature(play, who)

    def players_scene(self, play: Play) -> TaggedRecord | None:
        return secrets.players_scene(play)

    async def settle(self, play: Play, before: Campaign) -> None:
        """Forget those who have left, and spans that are gone. A command can take someone out of any scene."""
        for scene in play.campaign.scenes.values():
            old = before.scenes.get(scene.id)
            moved = old is None or old.placements is not scene.placements or old.spans is not scene.spans
            if isinstance(scene.rules, SceneState) and moved:
                kept = secrets.kept_to(Play(self, play.campaign, scene.id), scene.rules)
                if kept != scene.rules:
                    play.put(scene.but(rules=kept))
