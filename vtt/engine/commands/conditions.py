"""The GM's commands for conditions."""

from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.conditions import bearing
from vtt.engine.conditions.known import remember
from vtt.engine.conditions.words import with_length
from vtt.engine.effects import effects_in
from vtt.engine.play import Play
from vtt.model import Text
from vtt.model.condition import ActiveCondition
from vtt.words import counted, listed

_MOST_NAMED = 3


class _ConditionCommand(Command):
    """Those of `creatures` who have left the scene are passed over."""

    given_by: ClassVar[Giver] = "gm"
    creatures: tuple[str, ...]

    def here(self, play: Play) -> list[str]:
        return [who for who in dict.fromkeys(self.creatures) if who in play.scene.placements]

    def names(self, play: Play) -> str:
        here = self.here(play)
        return counted(len(here), "creature") if here[_MOST_NAMED:] else listed([play.name(who) for who in here])

    def barred(self, play: Play) -> Refusal | None:
        return None if self.here(play) else Refusal("There is nobody here for that.", waivable=False)


class GiveCondition(_ConditionCommand):
    tag: ClassVar[str] = "give-condition"
    condition: ActiveCondition
    remembered: bool = False
    """It is the GM's own, and is kept in the library."""

    def label(self, play: Play) -> str:
        return f"{self.names(play)}: {with_length(self.condition)}"

    def barred(self, play: Play) -> Refusal | None:
        faults = (effect.missing(play) for effect in effects_in(self.condition.each_turn if self.remembered else ()))
        fault = next(filter(None, faults), None)
        return Refusal(fault, waivable=False) if fault else super().barred(play)

    async def run(self, play: Play) -> None:
        if self.remembered:
            remember(play, self.condition)
        for who in self.here(play):
            bearing.give(play, who, self.condition)


class _BorneCommand(_ConditionCommand):
    name: Text

    def here(self, play: Play) -> list[str]:
        return [who for who in super().here(play) if bearing.borne(play, who, self.name.casefold())]


class EndCondition(_BorneCommand):
    tag: ClassVar[str] = "end-condition"

    def label(self, play: Play) -> str:
        return f"End {self.name} for {self.names(play)}"

    async def run(self, play: Play) -> None:
        for who in self.here(play):
            bearing.end(play, who, self.name.casefold())


class PassConditionRound(_BorneCommand):
    """Outside a fight nothing counts rounds, so the GM does."""

    tag: ClassVar[str] = "pass-condition-round"
    is_edit: ClassVar[bool] = False

    def label(self, play: Play) -> str:
        return f"A round of {self.name} for {self.names(play)}"

    async def run(self, play: Play) -> None:
        for who in self.here(play):
            if who in play.scene.placements and (condition := bearing.borne(play, who, self.name.casefold())):
                await bearing.pass_round(play, who, condition)
