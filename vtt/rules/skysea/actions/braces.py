"""Hold, Shove and Stand Fast as the action of a turn, and foregoing it."""

from collections.abc import Iterable, Sequence

from vtt.engine import Field, Play
from vtt.rules.skysea.abilities.hooks import behaviours
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.costs import PAY, STAMINA, choose_pool, other_pay
from vtt.rules.skysea.combat.damage import change, set_pools, shed_excess
from vtt.rules.skysea.combat.holds import BREAK_FREE, HOLD, SHOVE, hold, no_hand, shove, too_large
from vtt.rules.skysea.combat.log import remark, say
from vtt.rules.skysea.combat.state import Lasting, find, start, stop
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.space.range import same_span
from vtt.rules.skysea.terms import Pay


def contacts(play: Play, who: str) -> dict[str, Lasting]:
    """Those whom a creature can Hold or Shove with no Grab: its holders, and those it has been holding."""
    holders = {row.by: row for row in find(play, "held", who)}
    return holders | {row.on: row for kind in ("held", "grip") for row in find(play, kind, by=who)}


class Wrestle(ActionRule):
    aims, rank, in_magic_hold = "foe", 5, True

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        contact = contacts(play, act.who).get(target)
        if contact is None:
            return f"Grab {play.name(target)} first."
        pulled = "afar" in contact.traits and same_span(play, act.who, target)
        return None if pulled else super().too_far(play, act, target)

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        weaving = any("two-handed" in row.traits for row in find(play, "grip", act.aim, act.who))
        return "Needs both hands free." if weaving and stats(play, act.who).free_hands < 2 else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.check(play, act, "brace"),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        touching = list(contacts(play, act.who))
        return (act if act.target in touching else act.but(target=touching[0]),) if touching else ()


class Hold(Wrestle):
    id, name, does, text = "hold", "Hold", "{0} tries to hold {1}", HOLD

    def afar(self, play: Play, act: TakeAction) -> bool:
        contact = contacts(play, act.who).get(act.aim)
        return contact is not None and "afar" in contact.traits

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        gripping = find(play, "grip", act.aim, act.who)
        if self.afar(play, act) and not (gripping or any(each.holds_from_afar for each in behaviours(play, act.who))):
            return BREAK_FREE
        return super().waivable(play, act) or no_hand(play, act.who) or too_large(play, act.who, act.aim)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.check(play, act, "brace")
        check.names += ["afar"] if self.afar(play, act) else []
        return (check,)

    async def run(self, play: Play, act: TakeAction) -> None:
        contact = contacts(play, act.who).get(act.aim)
        await hold(
            self.check(play, act, "brace"), *(each for each in (contact.traits if contact else ()) if each != "fated")
        )


class Shove(Wrestle):
    id, name, does, text, rank = "shove", "Shove", "{0} shoves {1}", SHOVE, 4

    async def run(self, play: Play, act: TakeAction) -> None:
        await shove(self.check(play, act, "brace"))


class StandFast(ActionRule):
    id, name, does, rank, cost = "stand-fast", "Stand Fast", "{0} stands fast", 25, STAMINA
    text = (
        "Roll Brace and add it to your Guard, past its maximum until your next turn. Until then you may Shove whoever "
        "you block in melee, and counter or Shove a miss for free."
    )

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (Check(play, act.who, "brace", self.id, options=act.options),)

    async def run(self, play: Play, act: TakeAction) -> None:
        who, check = act.who, self.checks(play, act)[0]
        await check.make(self.does)
        gain = max(0, check.result())
        bolstered = max((row.amount for row in find(play, "bolstered", who)), default=0)
        if stop(play, "bolstered", who) and bolstered > gain:
            remark(play, who, f"Bolstered to {bolstered}")
            gain = bolstered
        shed_excess(play, who, "The old excess goes")
        set_pools(play, who, guard=sheet_of(play, who).guard + gain)
        start(play, Lasting(kind="standing-fast", on=who, by=who, amount=gain))


def most_wanted(play: Play, who: str) -> Pay:
    """The last answer to 'Guard or Awareness?', unless only the other has anything to regain."""
    sheet, most = sheet_of(play, who), stats(play, who).most
    usual, other = sheet.pay, other_pay(sheet.pay)
    return other if sheet.pool(usual) >= most[usual] and sheet.pool(other) < most[other] else usual


class Forego(ActionRule):
    id, name, does, rank, stealthy = "forego", "Forego", "{0} foregoes an action", 33, True
    text = "Take no action, and regain 1 Guard or 1 Awareness. You stay hidden."
    in_magic_hold = True

    def remarks(self, play: Play, act: TakeAction) -> str:
        return f"regain 1 {(act.pay or most_wanted(play, act.who)).title()}"

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return (Field("pay", "Regain", "one", PAY),)

    async def run(self, play: Play, act: TakeAction) -> None:
        pool = await choose_pool(play, act.who, act.pay, most_wanted(play, act.who), regain=True)
        say(play, self.does, act.who, kind="move")
        change(play, act.who, **{str(pool): 1})
