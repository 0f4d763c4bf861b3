"""The odds of any game that has none of its own: success, partial and failure, and the Life that is lost."""

from random import Random

from vtt.analysis import advice_text
from vtt.analysis.odds import Odds, OddsTotal, by_standing_orders, until_outcome
from vtt.analysis.odds_with_deadline import add_up
from vtt.analysis.reaction_value import Prospect, prospect
from vtt.engine import Command, Option, Play, Progress
from vtt.engine.advice import Advice, Calculation, Chance, OddsRules
from vtt.engine.branches import Trial, at_random, trial_of
from vtt.engine.commands.creatures import Place
from vtt.model import Spot
from vtt.words import percent


def _odds(play: Play, trial: Trial) -> Calculation[tuple[Odds, bool]]:
    total, sampled = yield from add_up(trial, by_standing_orders(play), lambda: OddsTotal(play))
    return total.odds(), sampled


def _nearest_enemy(play: Play, who: str) -> str | None:
    tactics, mover, span = play.ruleset.tactics, play.creature(who), play.place(who).span
    enemies = [
        (steps, abs(play.elevation(other.id) - play.elevation(who)), other.id)
        for other in play.present()
        if tactics and mover.opposes(other) and tactics.fate(play, other.id) == "up"
        if (steps := play.graph.steps(span, play.place(other.id).span)) is not None
    ]
    return min(enemies)[2] if enemies else None


class OutcomeOdds(OddsRules[Prospect]):
    def action(self, play: Play, command: Command) -> Calculation[Advice | None]:
        odds, sampled = yield from _odds(play, trial_of(play, command))
        return advice_text.advice(play, command, odds, sampled)

    def chances(self, play: Play, command: Command) -> Calculation[tuple[Chance, ...]]:
        odds, _ = yield from _odds(play, until_outcome(play, command))
        return advice_text.chances_of(odds)

    def chance_to_hit(self, play: Play, who: str, target: str) -> Calculation[str]:
        attack = play.ruleset.tactics.plain_attack(play, who, target) if play.ruleset.tactics else None
        if attack is None:
            return ""
        odds, _ = yield from _odds(play, until_outcome(play, attack))
        return percent(float(odds.results.get("outcome", {}).get("success", 0)))

    def move(self, play: Play, who: str, to: Spot, target: str | None) -> Calculation[str]:
        moved = trial_of(play, Place(who=who, to=to))(at_random(Random(0)))
        target = target or _nearest_enemy(moved, who)
        if target is None or play.creature(target).sheet is None:
            return ""
        there = yield from self.chance_to_hit(moved, who, target)
        here = yield from self.chance_to_hit(play, who, target)
        if not (here or there):
            return ""
        feature = play.scene.feature_at(to)
        name = (feature and feature.name) or play.scene.spans[to.span].title
        return f"To hit {play.name(target)} from {name}: {there or 'no attack'}, from here: {here or 'no attack'}"

    def prospect(self, start: Play, progress: Progress, option: Option | None) -> Calculation[Prospect]:
        return prospect(start.ruleset, start.campaign, progress, option.id if option else None)

    def worth(self, play: Play, option: Option, passing: Prospect, taking: Prospect) -> str:
        return advice_text.worth(play, option.by, passing, taking)
