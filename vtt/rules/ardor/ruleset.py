"""How Ardor joins the table."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from vtt.engine import Play, Ruleset, ScenarioRules, Topic
from vtt.engine.display.sheet import SheetInWords
from vtt.engine.tactics import SPEND
from vtt.model import Campaign, TaggedRecord
from vtt.rules.ardor import scenario_commands  # noqa: F401 (saved commands need their classes)
from vtt.rules.ardor.actions import falls
from vtt.rules.ardor.character import new_hero  # noqa: F401
from vtt.rules.ardor.character.sheet import ArdorSheet
from vtt.rules.ardor.combat.state import SceneState
from vtt.rules.ardor.content.catalog import book, rule
from vtt.rules.ardor.display import action_list, badges, descriptions, secrets
from vtt.rules.ardor.effects import ArdorEffects
from vtt.rules.ardor.rolls.chances import TIES_TO_REACTOR
from vtt.rules.ardor.rolls.odds import PoolOdds
from vtt.rules.ardor.rolls.pool import NO_CAP
from vtt.rules.ardor.rolls.reaction_window import EXTRA_REACTION, REACT

if TYPE_CHECKING:
    from vtt.engine.display.player_rules import PlayerRules
    from vtt.engine.tactics import Tactics

_SPENDING = Topic(SPEND, "Spend Ardor in Play foes", "Play the turn as planned, and pay for it.")


class Ardor(Ruleset):
    id = "ardor"
    name = "Ardor"
    in_the_sky = False
    cards = descriptions.CARDS
    switches = (
        Topic(
            TIES_TO_REACTOR, "Ties go to the reactor", "A die must beat the reaction's highest die, not only equal it."
        ),
        Topic(NO_CAP, "Vigor does not cap the pool", "Every die is rolled, however little Vigor is left."),
    )
    effects = ArdorEffects()
    summary = staticmethod(badges.summary)
    actions = staticmethod(action_list.actions)
    describe = staticmethod(descriptions.describe)
    card_name = staticmethod(descriptions.card_name)
    move = staticmethod(action_list.move)
    lose_footing = staticmethod(falls.lose_footing)
    round = staticmethod(badges.round_of)
    relation = staticmethod(badges.relation)
    table_actions = staticmethod(action_list.table_actions)
    scene_badges = staticmethod(badges.scene_badges)
    span_badges = staticmethod(badges.span_badges)
    players_creature = staticmethod(secrets.players_creature)
    players_scene = staticmethod(secrets.players_scene)

    @cached_property
    def scenario_rules(self) -> ScenarioRules:
        from vtt.rules.ardor.scenario import ArdorScenarioRules

        return ArdorScenarioRules()

    @cached_property
    def odds(self) -> PoolOdds:
        return PoolOdds()

    @cached_property
    def tactics(self) -> "Tactics":
        from vtt.rules.ardor.autopilot.tactics import ArdorTactics

        return ArdorTactics()

    @property
    def player_rules(self) -> "PlayerRules":
        from vtt.rules.ardor.display.player_rules import ArdorPlayerRules

        return ArdorPlayerRules()

    def sheet_in_words(self, play: Play, who: str) -> SheetInWords:
        from vtt.rules.ardor.display.sheet_in_words import sheet

        return sheet(play, who)

    def blank_sheet(self) -> TaggedRecord:
        return ArdorSheet()

    def reactions(self, play: Play, who: str) -> Sequence[Topic]:
        return (
            Topic(REACT, "React, when it is free and helps", rule("reactions")),
            Topic(EXTRA_REACTION, "React again, for 1 Ardor, when it helps", rule("reactions")),
            Topic("injury-d8", "Take a d8 injury to keep 1 Vigor", rule("harm")),
            Topic("injury-d12", "Take a d12 injury to keep 2 Vigor", rule("harm")),
            Topic("reject", "Reject a compel", rule("compels")),
            *([] if play.creature(who).side != "foes" else [_SPENDING]),
        )

    def reference(self) -> Sequence[Topic]:
        return [Topic(page.id, page.title, page.text) for page in book().reference]

    async def settle(self, play: Play, before: Campaign) -> None:
        """Forget those who have left, and spans that are gone. A command can take someone out of any scene."""
        for scene in play.campaign.scenes.values():
            old = before.scenes.get(scene.id)
            moved = old is None or old.placements is not scene.placements or old.spans is not scene.spans
            if isinstance(scene.rules, SceneState) and moved:
                kept = secrets.kept_to(Play(self, play.campaign, scene.id), scene.rules)
                if kept != scene.rules:
                    play.put(scene.but(rules=kept))
