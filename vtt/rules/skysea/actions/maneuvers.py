"""Evade, Hide and Outflank."""

from collections.abc import Iterable, Sequence

from vtt.engine import Play
from vtt.rules.skysea.actions.attacks import Melee
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.attack import can_strike, free_attack
from vtt.rules.skysea.combat.costs import AWARENESS
from vtt.rules.skysea.combat.log import remark
from vtt.rules.skysea.combat.state import Lasting, come_out, find, hidden_from, start, stop
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.space.range import covers, enemies_near, has_cover


class Evade(ActionRule):
    id, name, does, rank, maneuver, cost = "evade", "Evade", "{0} evades", 28, True, AWARENESS
    text = "Roll Maneuver, and subtract it from every attack on you until your next turn. You can't in a threshold."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return f"{play.name(act.who)} is in a threshold." if play.place(act.who).threshold else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (Check(play, act.who, "maneuver", self.id, options=act.options),)

    async def run(self, play: Play, act: TakeAction) -> None:
        check = self.checks(play, act)[0]
        await check.make(self.does)
        start(play, Lasting(kind="evading", on=act.who, by=act.who, amount=max(0, check.result())))


def hide_from(play: Play, who: str, observer: str) -> None:
    stop(play, "covered", who, observer)
    start(play, Lasting(kind="hidden", on=who, by=observer))


class Hide(ActionRule):
    id, name, does, rank = "hide", "Hide", "{0} hides from {1}", 26
    aims, several, maneuver, stealthy = "foe", True, True, True
    text = (
        "Behind cover, roll Maneuver against each observer. After a success they can't target you, your maneuvers "
        "against them succeed, and you attack them with your Maneuver die too. A partial only stops their missiles."
    )

    def screened(self, play: Play, who: str, observer: str) -> bool:
        invisible = find(play, "cloaked", who) and "true-sight" not in stats(play, observer).gifts
        return bool(invisible) or has_cover(play, who, observer)

    def suggested(self, play: Play, act: TakeAction) -> list[str]:
        seen = [enemy for enemy in enemies_near(play, act.who) if not hidden_from(play, enemy, act.who)]
        return [enemy for enemy in seen if self.screened(play, act.who, enemy)] or seen

    def out_of_reach(self, play: Play, act: TakeAction, target: str) -> str | None:
        return "That takes someone else." if target == act.who else None

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if find(play, "wind", act.who):
            return f"The wind gives {play.name(act.who)} away."
        for observer in self.targets(play, act):
            if not self.screened(play, act.who, observer):
                return f"No cover from {play.name(observer)}." if covers(play, act.who) else "No cover here."
        return None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.check(play, act, "maneuver"),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(target=None),)

    def verb(self, play: Play, act: TakeAction) -> str:
        return "{0} hides"

    def remarks(self, play: Play, act: TakeAction) -> str:
        observers = self.targets(play, act)
        return f"from {len(observers)} foes" if observers[1:] else f"from {play.name(observers[0])}"

    async def run(self, play: Play, act: TakeAction) -> None:
        who, check = act.who, self.checks(play, act)[0]
        await check.make(self.does)
        for observer, outcome in check.outcomes.items():
            if outcome == "success":
                hide_from(play, who, observer)
            elif outcome == "partial":
                start(play, Lasting(kind="covered", on=who, by=observer))
            else:
                stop(play, "covered", who, observer)
        if outcome == "partial" and len(check.outcomes) == 1:
            remark(play, who, "{0} is seen, but safe from missiles")


class Outflank(Melee):
    id, name, does, rank, maneuver = "outflank", "Outflank", "{0} tries to outflank {1}", 20, True
    text = (
        "Roll Maneuver for a free melee attack: with your Agility added after a success, and at −2 after a partial. A "
        "failure gives them the free attack. Neither of you may be in a threshold."
    )

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        for who in (act.who, act.aim):
            if play.place(who).threshold:
                return f"{play.name(who)} is in a threshold."
        return super().waivable(play, act)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return self.check(play, act, "maneuver"), self.attack(play, act)

    def title(self, play: Play, act: TakeAction) -> str:
        return self.name

    async def run(self, play: Play, act: TakeAction) -> None:
        who, target, check = act.who, act.aim, self.check(play, act, "maneuver")
        outcome = await check.make(self.does)
        if outcome == "failure":
            come_out(play, who)
            if can_strike(play, target, who):
                await free_attack(play, target, who).resolve()
        elif sheet_of(play, who).life:
            edge = Modifier("Outflank", sheet_of(play, who).agility if outcome == "success" else -2)
            await self.attack(play, act.but(options=check.undeclared()), edge).resolve()
