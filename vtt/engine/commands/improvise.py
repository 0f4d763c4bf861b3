"""A challenge that the GM makes up on the spot, and stakes that are ready for it."""

from typing import ClassVar

from vtt.engine.command import Giver, Refusal, RollingCommand
from vtt.engine.conditions.effect import ConditionEffect
from vtt.engine.effects import Cause, ChallengeEffect, Effect, effects_in
from vtt.engine.effects.creatures import FallEffect, NumberEffect
from vtt.engine.play import Play
from vtt.errors import Refused
from vtt.model import AnyPart, with_rows

Stakes = dict[str, tuple[Effect, ...]]
"""Effects by outcome."""


class Improvise(RollingCommand):
    """Everyone whom the challenge names rolls for it. It takes nobody's turn."""

    tag: ClassVar[str] = "improvise"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    challenge: AnyPart
    keep: bool = False
    """Keep it in the library too."""

    @property
    def effect(self) -> ChallengeEffect:
        if not isinstance(self.challenge, ChallengeEffect):
            raise Refused("That is not a challenge.")
        return self.challenge

    def label(self, play: Play) -> str:
        return self.effect.called(play)

    def rollers(self, play: Play) -> tuple[str, ...]:
        return tuple(self.effect.recipients(play, Cause()))

    def barred(self, play: Play) -> Refusal | None:
        faults = (effect.missing(play) for effect in effects_in([self.effect]))
        fault = next(filter(None, faults), None) if self.rollers(play) else "Choose who rolls."
        return Refusal(fault, waivable=False) if fault else None

    async def run(self, play: Play) -> None:
        if self.keep:
            entry = play.ruleset.effects.challenge_entry(play, self.effect.for_anyone(play))
            play.campaign = play.campaign.but(library=with_rows(play.campaign.library, entry))
        everyone = self.rollers(play)
        await self.effect.apply(play, Cause())
        play.ruleset.effects.challenge_faced(play, [who for who in everyone if who in play.scene.placements])


def usual_stakes(play: Play, challenge: ChallengeEffect) -> dict[str, Stakes]:
    """Stakes by name, each with effects for all the outcomes that the game has."""
    rules = play.ruleset.effects
    harm = next(iter(rules.numbers))

    def lose(amount: int, number: str = harm) -> tuple[Effect, ...]:
        return (NumberEffect(whom="cause", number=number, amount=-amount),)

    def gain(condition: str) -> tuple[Effect, ...]:
        return (ConditionEffect(whom="cause", condition=condition),)

    strain = lose(1, rules.strain or harm)
    stakes: dict[str, Stakes] = {
        "None": {},
        "Hurt": {"failure": lose(1), "partial": strain},
        "Badly hurt": {"failure": lose(2), "partial": lose(1)},
        "A fall": {"failure": (FallEffect(whom="cause"),), "partial": strain},
        "Burning": {"failure": gain("burning"), "partial": strain},
        "Weary": {"failure": gain("weary"), "partial": strain},
        "Inspired": {"success": gain("inspired")},
    }
    if challenge.against:
        for name, (effect,) in (("Hurt them", lose(1)), ("Daze them", gain("dazed"))):
            blow = effect.but(whom="named", creatures=(challenge.against,))
            stakes[name] = {"success": (blow,), "partial": (blow, *strain)}
    return {name: {outcome: some.get(outcome, ()) for outcome in challenge.outcomes} for name, some in stakes.items()}
