"""Call Wind and the three astras."""

from collections.abc import Iterator, Sequence

from vtt.engine import Option, Outcome, Play, Topic
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.actions.attacks import cant_attack_held
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.armaments import blocking_arm, let_go
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.conditions import Condition
from vtt.rules.skysea.combat.costs import SPIRIT, STAMINA
from vtt.rules.skysea.combat.damage import change, is_up, set_pools, shed_excess
from vtt.rules.skysea.combat.holds import shove_offer
from vtt.rules.skysea.combat.log import remark, say
from vtt.rules.skysea.combat.state import Lasting, find, start
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.range import other_span

_GALE_ARMS = ("unarmed", "club", "sling", "staff")
_LASH = Arm(id="flame-lash", name="Flame lash")


class Wind(Condition):
    kind, label, upkeep, dismissal = "wind", "Wind", True, "Dismiss the wind"
    mark = "swirl"
    text = "Costs 1 Guard a turn, and ends at 0 Guard. A free Shove after an attack, no harm from falls, and no Hide."

    def holds(self, play: Play, row: Lasting) -> bool:
        return is_up(play, row.on) and sheet_of(play, row.on).guard > 0

    async def turn_starts(self, play: Play, row: Lasting) -> None:
        say(play, "{0} keeps up the wind", row.on, kind="move")
        change(play, row.on, guard=-1)

    async def end(self, play: Play, row: Lasting) -> None:
        await super().end(play, row)
        if row.on in play.campaign.creatures:
            shed_excess(play, row.on, "The wind drops")


class CallWind(ActionRule):
    id = needs = "call-wind"
    name, does, rank, cost = "Call Wind", "{0} calls the wind", 14, SPIRIT

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = Check(play, act.who, "brace", self.id, options=act.options)
        check.add("Will", sheet_of(play, act.who).will)
        return (check,)

    async def run(self, play: Play, act: TakeAction) -> None:
        who, check = act.who, self.checks(play, act)[0]
        await check.make(self.does)
        shed_excess(play, who, "The old excess goes")
        set_pools(play, who, guard=sheet_of(play, who).guard + max(0, check.result()))
        start(play, Lasting(kind="wind", on=who, by=who))


@behaviour("call-wind")
class GaleStrike(Behaviour):
    reactions = (Topic("shove", "Free Shove", "With the wind called, Shove after an attack that hits or is blocked."),)

    async def after_roll(self, check: Check) -> None:
        play, who, target = check.play, check.by, check.target
        armed = isinstance(check, Attack) and (check.melee or check.ranged) and check.weapon.id in _GALE_ARMS
        if armed and check.outcomes[target] != "failure" and find(play, "wind", who):
            question = f"A gale follows {play.name(who)}'s attack"
            await window(
                play, "gale", lambda: question, lambda: shove_offer(play, who, target, "Gale strike", check.chain)
            )


class AirAstra(ActionRule):
    id = needs = "air-astra"
    name, does, rank, cost, aims = "Air Astra", "{0} steals {1}'s breath", 16, STAMINA, "foe"

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.check(play, act, "brace"),)

    async def run(self, play: Play, act: TakeAction) -> None:
        outcome = await self.checks(play, act)[0].make(self.does)
        if outcome != "failure":
            breath = "stamina" if sheet_of(play, act.aim).stamina else "life"
            change(play, act.aim, **{breath: -1, "guard": -2 * (outcome == "success")})
        if outcome == "success":
            change(play, act.who, stamina=2)


class FlameAstra(ActionRule):
    id = needs = "flame-astra"
    name, does, rank, cost = "Flame Astra", "{0} lashes {1} with flame", 12, STAMINA
    aims, several = "foe", True

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        return other_span(play, act.who, target)

    def suggested(self, play: Play, act: TakeAction) -> list[str]:
        return self.in_reach(play, act)[: max(0, sheet_of(play, act.who).will - bool(act.target))]

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        will = sheet_of(play, act.who).will
        too_many = len(self.targets(play, act)) > will
        return cant_attack_held(play, act.who) or (f"At most {will} targets." if too_many else None)

    def lash(self, play: Play, act: TakeAction) -> Attack:
        attack = Attack(play, act.who, self.id, _LASH, self.targets(play, act), options=act.options)
        attack.text = self.does
        if find(play, "wind", act.who):
            attack.add_die("brace")
        return attack

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.lash(play, act),)

    async def run(self, play: Play, act: TakeAction) -> None:
        attack = self.lash(play, act)

        async def burn(_: Outcome) -> None:
            for target, outcome in attack.outcomes.items():
                arm = blocking_arm(play, target) if outcome == "partial" else None
                if arm and "shoddy" in arm.properties and not await _doused(play, target, arm):
                    remark(play, target, "{0}'s " + arm.name.lower() + " burns")
                    let_go(play, target, arm.id, None)

        attack.before_follow_ups = burn
        await attack.resolve()


async def _doused(play: Play, who: str, arm: Arm) -> bool:
    async def douse() -> None:
        remark(play, who, "{0} douses the flames")

    def offers() -> Iterator[Offer]:
        yield Offer(Option(None, "douse", "There is water at hand", tip="Put under water at once, it is saved."), douse)

    question = f"{play.name(who)}'s {arm.name.lower()} catches fire"
    return play.narrate and await window(play, "fire", lambda: question, offers, late=True)


@behaviour("thunder-astra")
class ThunderAstra(Behaviour):
    cost = STAMINA
    spreads = True

    def suits(self, check: Check) -> bool:
        return isinstance(check, Attack) and (check.melee or check.ranged) and check.wielding(self)

    def declare(self, check: Check) -> None:
        """Nothing changes until the attack is made."""

    async def after_roll(self, check: Check) -> None:
        play = check.play
        if self not in check.declared or not isinstance(check, Attack) or not is_up(play, check.by):
            return
        clap = Check(play, check.by, "brace", "thunder-astra", (check.target, *check.nearby), chain=check.chain)
        if await clap.make("{0}'s blow thunders over {1}") != "failure":
            check.provokes = False
        for target, outcome in clap.outcomes.items():
            if outcome != "failure":
                hard, dazed = outcome == "success", not sheet_of(play, target).awareness
                cracks = hard and "clay" in stats(play, target).gifts
                change(play, target, life=-cracks, guard=-2 * hard - dazed, awareness=-1)
