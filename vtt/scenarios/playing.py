"""Playing a scenario's steps, and reporting each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from vtt.analysis.odds import Odds, exact_odds
from vtt.engine import OUTCOMES, Answerer, Command, Play, RollingCommand, drive, perform
from vtt.errors import BadInput, Refused
from vtt.scenarios.answers import StepAnswers
from vtt.scenarios.expectations import ODDS_KEYS, unmet
from vtt.scenarios.ground_steps import ground_command
from vtt.scenarios.reading import read
from vtt.scenarios.schema import Scenario, ScenarioStep, at
from vtt.scenarios.staging import scene_of, stage

StepListener = Callable[[Command, Answerer], None]
"""Told of each step that was allowed, with a function that gives the same answers again."""


@dataclass
class Played:
    """One scenario, played to its end."""

    name: str
    steps: list[dict[str, Any]] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """The expectations that were not met, each with its step."""
    told: list[list[str]] = field(default_factory=list)
    """Each step's entries in the log."""

    def report(self) -> dict[str, Any]:
        """The result as JSON data."""
        return {"name": self.name, "steps": self.steps, "failures": self.failures}


def play_file(path: Path, *, odds: bool = False, seed: int | None = None) -> list[Played]:
    """Play every scenario in a file. Input that can't be used raises BadInput."""
    file = read(path)
    with at(str(path)):
        scene = scene_of(file)
        played = []
        for number, scenario in enumerate(file.scenario, 1):
            with at(title(scenario, number)):
                played.append(play_scenario(stage(file, scenario, scene), scenario, odds=odds, seed=seed))
        return played


def title(scenario: Scenario, number: int) -> str:
    return f"scenario {scenario.name!r}" if scenario.name else f"scenario {number}"


def play_scenario(
    play: Play, scenario: Scenario, *, odds: bool = False, seed: int | None = None, on_step: StepListener | None = None
) -> Played:
    """Play a scenario on a table that `stage` has laid. The play is left as the last step leaves it."""
    played, random = Played(scenario.name), Random(seed)
    for number, data in enumerate(scenario.step, 1):
        with at(f"step {number}"):
            step = ScenarioStep.model_validate(data)
            wants_odds = odds or not ODDS_KEYS.isdisjoint(step.expect or ())
            result = _play_step(play, step, random.getrandbits(64), wants_odds, on_step)
            played.steps.append(result)
            played.told.append([event.text for event in play.events])
            if step.expect is not None:
                played.failures += [f"step {number}: {fault}" for fault in unmet(step.expect, result)]
    return played


def _adjusted(command: Command, step: ScenarioStep) -> Command:
    if not (step.modifier or step.extra_die):
        return command
    if not isinstance(command, RollingCommand):
        raise BadInput(f"{'modifier' if step.modifier else 'extra_die'}: this step has no roll to add to")
    return command.but(modifier=step.modifier, extra_die=step.extra_die)


def _play_step(play: Play, step: ScenarioStep, seed: int, odds: bool, on_step: StepListener | None) -> dict[str, Any]:
    rules = play.ruleset.scenario_rules
    answers, after = StepAnswers(play, step, Random(seed)), play.fork(narrate=True)
    refused, chances = None, None
    try:
        command = ground_command(after, step.action) or _adjusted(rules.command(after, step.action), step)
        if odds:
            chances = exact_odds(after, command, answers.decline)
        drive(perform(after, command), answers)
    except Refused as refusal:
        refused, chances = str(refusal), None
        answers, after = StepAnswers(play, step, Random(seed)), play.fork()
    else:
        if on_step:
            on_step(command, StepAnswers(play, step, Random(seed)))
    play.campaign, play.events = after.campaign, after.events
    return {
        "refused": refused,
        "outcome": None,
        **{key: after.results.get(key, missing) for key, missing in rules.result_keys.items()},
        "unused": answers.unused(),
        "unscripted": sorted(answers.unscripted),
        **(_odds_report(chances, step.target) if odds else {}),
        "creatures": {each.id: rules.report(play, each.id) for each in play.present() if each.sheet is not None},
    }


def _odds_report(odds: Odds | None, target: str | None) -> dict[str, Any]:
    report: dict[str, Any] = {"odds": None, "life_loss": None}
    if odds is None:
        return report
    for key, chances in odds.results.items():
        if key == "outcome":
            report["odds"] = {outcome: str(chances.get(outcome, 0)) for outcome in OUTCOMES}
        else:
            report[f"{key}_odds"] = {str(value): str(chance) for value, chance in sorted(chances.items())}
    if target is not None:
        report["life_loss"] = {str(loss): str(chance) for loss, chance in odds.life_loss(target).items()}
    if odds.unresolved:
        report["unresolved"] = str(odds.unresolved)
    return report
