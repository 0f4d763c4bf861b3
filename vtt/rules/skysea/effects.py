"""How effects happen in Skysea."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine import Choice, Field, Outcome, Play
from vtt.engine.effects import ChallengeEffect, EffectRules
from vtt.model import Creature, Spot
from vtt.rules.skysea.actions.base import Count
from vtt.rules.skysea.actions.moves import MARKS, best_die
from vtt.rules.skysea.character import mending
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.state import fight_of, stop
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import Foe
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.space.falling import edges, fall
from vtt.rules.skysea.space.movement import go
from vtt.rules.skysea.space.range import airborne
from vtt.rules.skysea.terms import ACTION_DICE, POOLS, ActionDie
from vtt.words import listed


async def bring_down(play: Play, who: str) -> bool:
    """Have someone who is off the ground fall straight down. False for anyone else."""
    place = play.place(who)
    aloft = (place.height > 0 or airborne(play, place)) and place.stance != "plunging"
    if aloft:
        await fall(play, who)
    return aloft


class SkyseaChallenge(ChallengeEffect):
    tag: ClassVar[str] = "effect.skysea-challenge"
    dice: Annotated[tuple[ActionDie, ...], pydantic.Field(max_length=4)] = ("maneuver",)
    """The action dice, of which each creature rolls its best."""
    threat: Count = 2
    difficulty: Count = 5

    def terms(self, play: Play) -> str:
        return f"{listed([die.title() for die in self.dice], 'or')} {self.threat}/{self.difficulty}"

    def own_fields(self, play: Play) -> Sequence[Field]:
        dice = tuple(Choice(die, die.title()) for die in ACTION_DICE)
        return Field("dice", "Roll", "several", dice), *MARKS, Field("text", "Called", "text")

    def missing(self, play: Play) -> str | None:
        if self.difficulty < self.threat:
            return "The difficulty can't be below the threat."
        return super().missing(play) if self.dice else "Choose a die."

    async def roll(self, play: Play, who: str) -> Outcome | None:
        if not is_up(play, who):
            return None
        check = Check(play, who, best_die(play, who, self.dice), "challenge")
        check = check.as_challenge(Marks(self.threat, self.difficulty))
        check.aside = True
        return await check.make("{0} rolls " + check.die.title())


class SkyseaEffects(EffectRules):
    numbers: Mapping[str, str] = {pool: pool.title() for pool in POOLS}
    challenge = SkyseaChallenge
    mended = staticmethod(mending.mended)

    def round_number(self, play: Play) -> int:
        fight = fight_of(play)
        return fight.round if fight else 0

    def change(self, play: Play, who: str, number: str, amount: int, why: str) -> None:
        change(play, who, why, **{number: amount})

    def move(self, play: Play, who: str, to: Spot) -> None:
        go(play, who, to, "standing")
        stop(play, "afloat", who)

    async def fall(self, play: Play, who: str) -> None:
        """Someone on the ground goes over the nearest edge, if there is one."""
        if not await bring_down(play, who) and (ways := edges(play, who)):
            await fall(play, who, ways[0])

    def stock(self, play: Play) -> Mapping[str, str]:
        return {key: foe.name for key, foe in every(play.campaign, Foe).items()}

    def muster(self, play: Play, entry: str) -> Creature:
        return from_stock(play.campaign, entry)
