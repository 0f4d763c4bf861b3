"""A challenge as an effect. Each game says how it is rolled."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self

from vtt.engine.command import Command
from vtt.engine.effects.base import Cause, CreatureEffect, apply_effects, effects_in_words
from vtt.engine.events import Event, Outcome
from vtt.engine.play import Play
from vtt.model import Text
from vtt.model.clock import Effects


class ChallengeEffect(CreatureEffect):
    """Each rolls, and is the one who sets off the effects of that outcome. It takes nobody's turn."""

    title: ClassVar[str] = "A challenge"
    outcomes: ClassVar[Mapping[str, str]] = {"failure": "Failure", "partial": "Partial", "success": "Success"}
    grades: ClassVar[Mapping[str, Mapping[str, int]]]
    """Usual difficulties by name, as values of its fields."""
    against: str = ""
    """A creature that opposes the roll, in place of a difficulty."""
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

    @abstractmethod
    def ways(self, play: Play) -> Mapping[str, Mapping[str, object]]:
        """What can be rolled, by name, as values of its fields."""

    @abstractmethod
    def bare_roll(self, play: Play, who: str) -> Command:
        """One creature's roll with nothing at stake, for the odds."""

    def called(self, play: Play) -> str:
        return self.text or self.terms(play)

    def opponent(self, play: Play) -> str | None:
        return self.against if self.against in play.scene.placements and play.creature(self.against).sheet else None

    def for_anyone(self, play: Play) -> Self:
        """The challenge as the library keeps it: with a name, and without who rolls or opposes."""
        alone = self.but(whom="named", creatures=(), against="")
        return alone.but(text=alone.called(play))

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
