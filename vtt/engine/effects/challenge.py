"""A challenge as an effect. Each game says how it is rolled."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from vtt.engine.effects.base import Cause, CreatureEffect, apply_effects, effects_in_words
from vtt.engine.events import Event, Outcome
from vtt.engine.play import Play
from vtt.model import Text
from vtt.model.clock import Effects


class ChallengeEffect(CreatureEffect):
    """Each rolls, and is the one who sets off the effects of that outcome. It takes nobody's turn."""

    title: ClassVar[str] = "A challenge"
    outcomes: ClassVar[Mapping[str, str]] = {"failure": "Failure", "partial": "Partial", "success": "Success"}
    text: Text = ""
    """What the players are told that they roll for."""
    success: Effects = ()
    partial: Effects = ()
    failure: Effects = ()

    @abstractmethod
    def terms(self, play: Play) -> str:
        """What is rolled, and against what: 'Maneuver 2/5'."""

    @abstractmethod
    async def roll(self, play: Play, who: str) -> Outcome | None:
        """None for someone who is in no state to roll, and so fails."""

    def doing(self, play: Play) -> str:
        stakes = [
            f"{label.lower()} → {effects_in_words(play, effects)}"
            for name, label in self.outcomes.items()
            if (effects := getattr(self, name))
        ]
        return f"roll {self.terms(play)}" + (f" ({', '.join(stakes)})" if stakes else "")

    async def apply(self, play: Play, cause: Cause) -> None:
        if play.narrate and (everyone := self.recipients(play, cause)):
            text = f"Challenge: {self.text or cause.name or self.terms(play)}"
            play.log(Event(text=text, kind="round", private=all(map(play.staged, everyone))))
        await super().apply(play, cause)

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        outcome = await self.roll(play, who) or "failure"
        await apply_effects(play, getattr(self, outcome), Cause(self.text or cause.name, (who,)))
