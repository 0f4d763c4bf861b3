"""The commands that only scenarios give."""

from typing import ClassVar

from vtt.engine import Command, Giver, Play, Refusal, RollingCommand
from vtt.model import AnyPart
from vtt.rules.ardor.combat.state import Conflict, conflict_of, keep
from vtt.rules.ardor.combat.turns import begin_turn, everyone


class InNewTurn(RollingCommand):
    """A command in a fresh turn, whatever the order. A scenario is a combat unless it says otherwise."""

    tag: ClassVar[str] = "ardor-in-new-turn"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    who: str
    command: AnyPart

    @property
    def _inner(self) -> Command:
        assert isinstance(self.command, Command)
        return self.command

    def _begin(self, play: Play) -> Play:
        if conflict_of(play) is None:
            keep(play, conflict=Conflict(order=everyone(play)))
        begin_turn(play, self.who)
        return play

    def label(self, play: Play) -> str:
        return self._inner.label(play)

    def involves(self) -> tuple[str, ...]:
        return self._inner.involves()

    def barred(self, play: Play) -> Refusal | None:
        return self._inner.barred(self._begin(play.fork()))

    async def run(self, play: Play) -> None:
        await self._inner.run(self._begin(play))


class ArdorLook(Command):
    """Changes nothing, so that a step can check how things stand."""

    tag: ClassVar[str] = "ardor-look"
    given_by: ClassVar[Giver] = "gm"

    def label(self, play: Play) -> str:
        return "Look"

    async def run(self, play: Play) -> None:
        return
