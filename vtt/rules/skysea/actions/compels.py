"""Bolster, Deceive and Persuade."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from vtt.engine import Field, Play
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.regard import notch, regard_for
from vtt.rules.skysea.character.sheet import sheet_of, write
from vtt.rules.skysea.combat.damage import set_pools
from vtt.rules.skysea.combat.log import remark
from vtt.rules.skysea.combat.state import Lasting, fight_of, find, start
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.space.range import friendly, other_span
from vtt.rules.skysea.terms import Regard


class Speech(ActionRule):
    """Words, which carry through the whole span."""

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        return other_span(play, act.who, target)


class Bolster(Speech):
    id, name, does, rank, aims = "bolster", "Bolster", "{0} bolsters {1}", 45, "friend"
    text = "Roll Compel for an ally who stands fast this round, before or after them. They use the higher roll."

    def stance(self, play: Play, ally: str) -> Lasting | None:
        """The ally's Stand Fast, if it is of this round."""
        fight, rows = fight_of(play), find(play, "standing-fast", ally)
        return rows[0] if rows and (fight is None or ally in fight.acted) else None

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        fight, name = fight_of(play), play.name(act.aim)
        if not friendly(play.creature(act.who), play.creature(act.aim)):
            return f"{name} is not an ally."
        late = fight and act.aim not in fight.waiting and not self.stance(play, act.aim)
        return f"{name} is not standing fast." if late else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (Check(play, act.who, "compel", self.id, options=act.options),)

    async def run(self, play: Play, act: TakeAction) -> None:
        ally, check = act.aim, self.checks(play, act)[0]
        await check.make("{0} bolsters " + play.name(ally))
        result, stance = check.result(), self.stance(play, ally)
        if stance is None:
            start(play, Lasting(kind="bolstered", on=ally, by=act.who, amount=max(0, result)))
        elif result > stance.amount:
            set_pools(play, ally, guard=sheet_of(play, ally).guard + result - stance.amount)
            start(play, stance.but(amount=result))
        else:
            remark(play, ally, "{0}'s own roll was as good")


def lose_regard(play: Play, who: str, of: str) -> None:
    """A notch is lost with the whole party. The log says where that leaves the one who lost it."""
    sheet, was = sheet_of(play, who), regard_for(play, who, of)
    by_origin = {origin: notch(regard, -1) for origin, regard in sheet.regard_by_origin.items()}
    write(play, who, regard=notch(sheet.regard, -1), regard_by_origin=by_origin)
    if was != "hostile":
        remark(play, who, "{0} turns " + notch(was, -1))


class Social(Speech):
    aims, several, group, form, rank = "anyone", True, "Talk", True, 60

    def suggested(self, play: Play, act: TakeAction) -> list[str]:
        return []

    def rank_of(self, play: Play, act: TakeAction) -> int:
        """Outside a fight, talk comes first with anyone who would listen. An ambusher would rather strike."""
        listens = act.target and not fight_of(play) and regard_for(play, act.target, act.who) != "hostile"
        return 2 + (self.id == "deceive") if listens and not play.in_ambush(act.who) else self.rank


class Deceive(Social):
    id, name, does = "deceive", "Deceive", "{0} tries to deceive {1}"
    text = (
        "Roll Compel. After a success they believe you; after a partial you need another angle; after a failure they "
        "know that you lie, and their regard drops a notch."
    )

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.check(play, act, "compel", "deceive")
        check.add("flagrant", -act.amount)
        return (check,)

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return (Field("amount", "Penalty for a flagrant lie", "number", high=20, gm_only=True),)

    async def run(self, play: Play, act: TakeAction) -> None:
        await deceive(self.checks(play, act)[0])


async def deceive(check: Check) -> None:
    await check.make(Deceive.does)
    said = {"success": "{0} believes it", "partial": "{0} is doubtful", "failure": "{0} sees through it"}
    for target, outcome in check.outcomes.items():
        remark(check.play, target, said[outcome])
        if outcome == "failure":
            lose_regard(check.play, target, check.by)


class Persuade(Social):
    id, name, does = "persuade", "Persuade", "{0} tries to persuade {1}"
    flags: ClassVar[dict[str, str]] = {
        "no-leverage": "No carrot or stick (−2)",
        "stick": "A stick: a friend turns wary",
        "bluff": "The carrot or stick is a lie: Deceive first",
        "danger": "It puts them in danger (−2)",
        "shared-ideal": "Speak to a shared ideal",
    }
    text = (
        "Roll Compel against someone who is not hostile: −2 if they are wary, −2 with no carrot or stick, and −2 if it "
        "endangers them. Speaking to a shared ideal raises their regard a notch for this roll."
    )

    def regard(self, play: Play, act: TakeAction, target: str) -> Regard:
        regard = regard_for(play, target, act.who)
        return notch(
            "wary" if regard == "friendly" and "stick" in act.options else regard, "shared-ideal" in act.options
        )

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if "no-leverage" in act.options and ("stick" in act.options or "bluff" in act.options):
            return "A stick or a bluff is leverage."
        for target in self.targets(play, act):
            sheet = sheet_of(play, target)
            apart = "ideals" not in sheet.secret and set(sheet.ideals).isdisjoint(sheet_of(play, act.who).ideals)
            if "shared-ideal" in act.options and apart:
                return f"{play.name(target)} shares no ideal with {play.name(act.who)}."
            if self.regard(play, act, target) == "hostile":
                return f"{play.name(target)} is hostile."
        return None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.check(play, act, "compel")
        check.add("no leverage", -2 * ("no-leverage" in act.options))
        check.add("danger", -2 * ("danger" in act.options))
        for target in check.targets:
            check.against[target] = [Modifier("wary", -2)] if self.regard(play, act, target) != "friendly" else []
        return (check,)

    async def run(self, play: Play, act: TakeAction) -> None:
        doubters: list[str] = []
        if "bluff" in act.options:
            lie = Check(play, act.who, "compel", "deceive", self.targets(play, act))
            await deceive(lie)
            doubters = [target for target, outcome in lie.outcomes.items() if outcome != "success"]
        check = self.checks(play, act)[0]
        if doubters:
            check.targets = [who for who in check.targets if play.waived or self.regard(play, act, who) != "hostile"]
            if not check.targets:
                return
            for target in doubters:
                check.against[target].append(Modifier("no leverage", -2))
        await check.make(self.does)
        said = {
            "success": "{0} agrees",
            "partial": "{0} might hear another argument",
            "failure": "{0} refuses for good",
        }
        for target, outcome in check.outcomes.items():
            remark(play, target, said[outcome])
            if "stick" in act.options and regard_for(play, target, act.who) == "friendly":
                lose_regard(play, target, act.who)
