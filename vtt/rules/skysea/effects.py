"""How effects happen in Skysea."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine import Choice, Command, Field, Outcome, Play
from vtt.engine.effects import ChallengeEffect, EffectRules
from vtt.engine.effects.base import as_effects
from vtt.engine.effects.creatures import NumberEffect
from vtt.model import Creature, Entry, Spot, TaggedRecord, fresh_id
from vtt.model.record import as_bad_input
from vtt.rules.skysea.actions.base import Count
from vtt.rules.skysea.actions.group import GroupChallenge
from vtt.rules.skysea.actions.moves import MARKS, best_die
from vtt.rules.skysea.character import mending
from vtt.rules.skysea.character.gains import GainEffect
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.recovery import count_scene
from vtt.rules.skysea.combat.state import fight_of, stop
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.rules.skysea.content.catalog import every, library_id
from vtt.rules.skysea.content.schema import Challenge, Consequence, Foe
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.space.falling import edges, fall
from vtt.rules.skysea.space.movement import go
from vtt.rules.skysea.space.range import airborne
from vtt.rules.skysea.terms import ACTION_DICE, OPPOSED_BY, POOLS, ActionDie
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
    grades: ClassVar[Mapping[str, Mapping[str, int]]] = {
        name: {"threat": threat, "difficulty": difficulty}
        for name, threat, difficulty in (("Easy", 1, 3), ("Usual", 2, 5), ("Hard", 3, 7), ("Dire", 4, 9))
    }
    dice: Annotated[tuple[ActionDie, ...], pydantic.Field(max_length=4)] = ("maneuver",)
    """The action dice, of which each creature rolls its best."""
    threat: Count = 2
    difficulty: Count = 5

    def terms(self, play: Play) -> str:
        dice, opponent = listed([die.title() for die in self.dice], "or"), self.opponent(play)
        if opponent:
            return dice if play.staged(opponent) else f"{dice} against {play.name(opponent)}"
        return f"{dice} {self.threat}/{self.difficulty}"

    def ways(self, play: Play) -> Mapping[str, Mapping[str, object]]:
        return {die.title(): {"dice": (die,)} for die in ACTION_DICE}

    def marks(self, play: Play, die: ActionDie) -> Marks:
        """An opponent brings the attribute and the defense that meet this die."""
        if (opponent := self.opponent(play)) is None:
            return Marks(self.threat, self.difficulty)
        sheet, (attribute, defense) = sheet_of(play, opponent), OPPOSED_BY[die]
        return Marks(getattr(sheet, attribute), getattr(sheet, defense), (attribute.title(), defense.title()))

    def bare_roll(self, play: Play, who: str) -> Command:
        die = best_die(play, who, self.dice)
        threat, difficulty, _ = self.marks(play, die)
        return GroupChallenge(who=(who,), dice=(die,)).but(threat=min(threat, difficulty), difficulty=difficulty)

    def own_fields(self, play: Play) -> Sequence[Field]:
        dice = tuple(Choice(die, die.title()) for die in ACTION_DICE)
        return Field("dice", "Roll", "several", dice), *MARKS, Field("text", "Called", "text")

    def missing(self, play: Play) -> str | None:
        if self.difficulty < self.threat and not self.against:
            return "The difficulty can't be below the threat."
        return super().missing(play) if self.dice else "Choose a die."

    async def roll(self, play: Play, who: str) -> Outcome | None:
        if not is_up(play, who):
            return None
        check = Check(play, who, best_die(play, who, self.dice), "challenge")
        check = check.as_challenge(self.marks(play, check.die))
        check.aside = True
        return await check.make("{0} rolls " + check.die.title())


def _stakes(consequence: Consequence) -> tuple[TaggedRecord, ...]:
    losses = (NumberEffect(whom="cause", number=pool, amount=-amount) for pool, amount in consequence.lose.items())
    return (*losses, *consequence.effects)


def _consequence(stakes: Sequence[TaggedRecord]) -> dict[str, object]:
    """The roller's own losses are written as any challenge has them."""
    lose: Counter[str] = Counter()
    others = []
    for effect in as_effects(stakes):
        if isinstance(effect, NumberEffect) and effect.whom == "cause" and effect.amount < 0:
            lose[effect.number] -= effect.amount
        else:
            others.append(effect)
    return {"lose": dict(lose), "effects": others}


class SkyseaEffects(EffectRules):
    strain = "stamina"
    numbers: Mapping[str, str] = {pool: pool.title() for pool in POOLS}
    challenge = SkyseaChallenge
    calming = SkyseaChallenge.model_construct(dice=("compel",))
    own_effects = (GainEffect,)
    mended = staticmethod(mending.mended)

    def round_number(self, play: Play) -> int:
        fight = fight_of(play)
        return fight.round if fight else 0

    def has_had_turn(self, play: Play, who: str) -> bool:
        fight = fight_of(play)
        return fight is not None and (who in fight.acted or (fight.side == "foes" and play.creature(who).in_party))

    def challenges(self, play: Play) -> dict[str, ChallengeEffect]:
        return {
            library_id(Challenge, key): SkyseaChallenge(text=each.name, dice=each.dice[:4]).but(
                threat=each.threat,
                difficulty=each.difficulty,
                **{outcome: _stakes(getattr(each, outcome)) for outcome in SkyseaChallenge.outcomes},
            )
            for key, each in every(play.campaign, Challenge).items()
        }

    def challenge_entry(self, play: Play, challenge: ChallengeEffect) -> Entry:
        key = fresh_id(challenge.text, every(play.campaign, Challenge))
        terms = {name: getattr(challenge, name) for name in ("dice", "threat", "difficulty")}
        stakes = {outcome: _consequence(getattr(challenge, outcome)) for outcome in challenge.outcomes}
        with as_bad_input():
            content = Challenge.model_validate({"id": key, "name": challenge.text, **terms, **stakes})
        return Entry(id=library_id(Challenge, key), content=content)

    def challenge_faced(self, play: Play, everyone: Sequence[str]) -> None:
        if not fight_of(play):
            count_scene(play, everyone)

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
