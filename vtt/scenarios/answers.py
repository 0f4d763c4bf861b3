"""A step's `rolls` and `accept`, as answers to the engine's requests."""

from collections import deque
from collections.abc import Collection
from random import Random

from vtt.engine import PASS, Choose, Die, Option, Play, Reply, Request, Roll
from vtt.engine.adjustment import EXTRA
from vtt.errors import BadInput, did_you_mean
from vtt.scenarios.schema import ScenarioStep

GM = "gm"
"""Stands for a creature where the roll or the choice is the GM's."""


class StepAnswers:
    """Answers one step's requests, and keeps count of what was left over or left to chance."""

    def __init__(self, play: Play, step: ScenarioStep, random: Random) -> None:
        self._rules = play.ruleset.scenario_rules
        self._action = step.action
        self._random = random
        cast = [*play.scene.placements, GM]
        self._faces: dict[str, deque[int]] = {}
        for who, dice in step.rolls.items():
            _check("rolls", "creature", who, cast)
            for die, faces in dice.items():
                _check(f"rolls.{who}", "die", die, {*self._rules.dice, EXTRA})
                self._faces[f"{who}.{die}"] = deque(faces)
        for entry in step.accept:
            who, dot, offer = entry.rpartition(".")
            if not dot:
                raise BadInput(f"accept: write {entry!r} as creature.offer")
            _check("accept", "creature", who, cast)
            _check("accept", "offer", offer, self._rules.offers_in(play))
        self._accept = list(step.accept)
        self.unscripted: set[str] = set()

    def unused(self) -> list[str]:
        return sorted({*self._accept, *(key for key, faces in self._faces.items() if faces)})

    def __call__(self, request: Request) -> Reply:
        if isinstance(request, Roll):
            return tuple(self._face(request.by or GM, die) for die in request.dice)
        for entry in self._accept:
            offered = [option for option in request.options if f"{option.by or GM}.{option.offer}" == entry]
            if option := self._meant(offered):
                self._accept.remove(entry)
                return option.id
        return self.decline(request)

    def decline(self, request: Choose) -> str:
        """Pass on an offer. Where that is not allowed, take the suggestion, in the variant that the step means."""
        suggested = request.option(request.default)
        if suggested is None:
            return PASS
        alike = [option for option in request.options if (option.by, option.offer) == (suggested.by, suggested.offer)]
        return (self._meant([suggested, *alike]) or suggested).id

    def _meant(self, offered: list[Option]) -> Option | None:
        if not offered:
            return None
        variant = self._rules.variant(self._action, offered[0].offer)
        return next((option for option in offered if variant is None or option.variant in (variant, "")), None)

    def _face(self, who: str, die: Die) -> int:
        key = f"{who}.{die.name}"
        if not self._faces.get(key):
            self.unscripted.add(key)
            return self._random.randint(1, die.sides)
        face = self._faces[key].popleft()
        if face > die.sides:
            raise BadInput(f"rolls.{key}: a d{die.sides} has no face {face}")
        return face


def _check(place: str, kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise BadInput(f"{place}: there is no {kind} {name!r}{did_you_mean(name, sorted(known))}")
