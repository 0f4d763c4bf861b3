"""Carrying out the effects of an ability that a pack built from parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vtt.engine import Outcome, Play
from vtt.errors import Refused
from vtt.rules.skysea.abilities.sorcerer import lift
from vtt.rules.skysea.actions.maneuvers import hide_from
from vtt.rules.skysea.character.armaments import blocking_arm, disarm, shoots
from vtt.rules.skysea.character.sheet import amount_for, sheet_of, stats
from vtt.rules.skysea.combat.attack import Attack, can_strike, free_attack
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.holds import hold, shove, too_large
from vtt.rules.skysea.combat.log import remark
from vtt.rules.skysea.combat.state import Lasting, come_out, find, start, stop
from vtt.rules.skysea.content.ability_schema import AbilityEffect, Amount
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.effects import bring_down
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.space.range import enemies_of, friends_of, range_between, within
from vtt.rules.skysea.terms import POOLS
from vtt.words import listed

MOST_TRIGGERS = 24
"""Abilities that have set each other off this many times in a row are taken to be endless."""


def link(owner: str, ability: Ability) -> str:
    """An ability's entry in a roll's `chain`."""
    return f"{owner}\n{ability.name}"


@dataclass
class Use:
    """One use of an ability."""

    play: Play
    ability: Ability
    owner: str
    chain: tuple[str, ...]
    roll: int = 0

    def __post_init__(self) -> None:
        self.chain = (*self.chain, link(self.owner, self.ability))
        if len(self.chain) > MOST_TRIGGERS:
            names = listed(list(dict.fromkeys(each.partition("\n")[2] for each in self.chain)))
            raise Refused(f"Abilities set each other off without end: {names}. Give one a cost, or fewer outcomes.")

    def amount(self, amount: Amount) -> int:
        return amount_for(sheet_of(self.play, self.owner), amount, self.roll)

    async def apply(self, outcomes: Mapping[str, Outcome | None]) -> None:
        """Apply the ability's effects, by the outcome against each target. Those on no target happen once."""
        await self._apply(self.ability.effects, list(outcomes))
        for outcome in ("success", "partial", "failure"):
            if targets := [who for who, result in outcomes.items() if result == outcome]:
                await self._apply(getattr(self.ability, outcome), targets)

    async def _apply(self, effects: Sequence[AbilityEffect], targets: list[str]) -> None:
        play, owner = self.play, self.owner
        for effect in effects:
            everyone = targets if effect.to == "target" else [owner]
            if effect.to in ("allies", "foes"):
                side = friends_of(play, owner) if effect.to == "allies" else enemies_of(play, owner)
                everyone = [who for who in side if within(play, owner, who, self.ability.range)]
            for who in everyone:
                if who in play.scene.placements and owner in play.scene.placements:
                    await self._affect(effect, who)

    async def _affect(self, effect: AbilityEffect, who: str) -> None:
        play = self.play
        change(play, who, self.ability.name, **{str(pool): self.amount(getattr(effect, pool)) for pool in POOLS})
        if effect.boon and is_up(play, who):
            amounts = {
                key: max(-99, min(99, self.amount(getattr(effect.boon, key))))
                for key in ("rolls", "attacks_against", "armor")
            }
            boon = effect.boon.but(**amounts)
            start(play, Lasting(kind="boon", on=who, by=self.owner, boon=boon, text=self.ability.text))
            remark(play, who, "{0}: " + boon.name)
        if effect.then in ("attack", "hold", "shove"):
            if who != self.owner and is_up(play, self.owner) and is_up(play, who):
                await self._strike(effect, who)
        elif effect.then:
            await self._then(effect, who)

    async def _strike(self, effect: AbilityEffect, who: str) -> None:
        play, owner, edge = self.play, self.owner, Modifier(self.ability.name, self.amount(effect.modifier))
        if effect.then == "attack":
            bow = next(filter(shoots, stats(play, owner).held), None)
            if can_strike(play, owner, who):
                await free_attack(play, owner, who, edge, chain=self.chain).resolve()
            elif bow and range_between(play, owner, who) and not find(play, "held", owner):
                await Attack(play, owner, "ranged", bow, (who,), edge=(edge,), chain=self.chain).resolve()
            return
        check = Check(play, owner, "brace", str(effect.then), (who,), edge=(edge,), chain=self.chain)
        if effect.then == "shove":
            await shove(check)
        elif not too_large(play, owner, who):
            await (hold(check) if within(play, owner, who, 1) else hold(check, "afar"))

    async def _then(self, effect: AbilityEffect, who: str) -> None:
        play, owner = self.play, self.owner
        place = play.place(who)
        match effect.then:
            case "disarm":
                disarm(play, who, blocking_arm(play, who))
            case "lift" if place.stance != "plunging":
                lift(play, owner, who)
            case "ground":
                await bring_down(play, who)
            case "vanish" if is_up(play, owner):
                for observer in enemies_of(play, owner) if who == owner else [who]:
                    hide_from(play, owner, observer)
                remark(play, owner, "{0} vanishes")
            case "expose":
                come_out(play, who)
            case "release":
                stop(play, "held", who)
