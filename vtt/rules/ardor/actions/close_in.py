"""A move into reach and an attack, in one step."""

from typing import ClassVar

from vtt.engine import Play, Refusal, RollingCommand
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import CharacterAction
from vtt.rules.ardor.actions.moves import Dash, QuickMove
from vtt.rules.ardor.combat import turns
from vtt.rules.ardor.combat.state import conflict_of
from vtt.rules.ardor.rolls.pool import Choices, cant_pay, pool_of


class MoveAndAttack(CharacterAction, RollingCommand):
    """In a conflict the move is a Dash, and the attack is made and paid for only if that succeeds."""

    tag: ClassVar[str] = "ardor-move-and-attack"
    other: str
    to: Spot
    dash_pool: Choices = Choices()
    pool: Choices = Choices()
    may_react: bool = True

    def move(self, play: Play) -> Dash | QuickMove:
        if conflict_of(play):
            return Dash(who=self.who, to=self.to, pool=self.dash_pool)
        return QuickMove(who=self.who, to=self.to)

    @property
    def attack(self) -> PoolAttack:
        return PoolAttack(who=self.who, other=self.other, pool=self.pool, may_react=self.may_react)

    def arrived(self, play: Play) -> Play:
        """The table as it would be after the move, with nothing paid yet."""
        there = play.with_moved(self.who, self.to)
        turns.spend_action(there, self.who)
        turns.note_dash(there, self.who)
        return there

    def costs(self, play: Play) -> tuple[str, ...]:
        """What each point of Ardor is spent on, if the move succeeds."""
        pools = (pool_of(play, self.who, each) for each in (self.dash_pool, self.pool))
        actions = (*turns.action_cost(play, self.who), *turns.action_cost(self.arrived(play), self.who))
        return (*actions, *(cost for pool in pools for cost in pool.costs))

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} {'dashes' if conflict_of(play) else 'moves'} and {self.attack.doing(play)}"

    def involves(self) -> tuple[str, ...]:
        return self.who, self.other

    def _first_refusal(self, play: Play) -> Refusal | None:
        move = self.move(play).barred(play)
        if move and not move.waivable:
            return move
        attack = self.attack.barred(self.arrived(play))
        if attack and not attack.waivable:
            return attack
        return move or cant_pay(play, self.who, len(self.costs(play))) or attack

    async def run(self, play: Play) -> None:
        await self.move(play).run(play)
        if play.place(self.who).span != self.to.span:
            return
        # The GM may have changed the table while the dice were out.
        refusal = self.attack.barred(play)
        if refusal is None or (play.waived and refusal.waivable):
            await self.attack.run(play)
