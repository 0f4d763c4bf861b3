"""The rolls of the dying, Survive and Return, and First Aid from a friend."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from vtt.engine import Field, Outcome, Play
from vtt.rules.skysea.actions.base import ActionRule, TakeAction, state_words
from vtt.rules.skysea.actions.moves import MARKS
from vtt.rules.skysea.character.sheet import sheet_of, write
from vtt.rules.skysea.combat.costs import FREE, SPIRIT, Cost
from vtt.rules.skysea.combat.log import remark
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.terms import ActionDie, Soul

FIRST_AID = "first-aid"


class Resisting(ActionRule):
    rank, for_the_fallen = 0, True
    flags: ClassVar[dict[str, str]] = {"spirit": "Pay 1 Spirit to add Will"}
    soul: Soul
    die: ActionDie
    fates: ClassVar[dict[Outcome, tuple[Soul, str]]]

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        soul = sheet_of(play, act.who).soul
        state = state_words(play, act.who) if soul else "has Life left"
        return None if soul == self.soul else f"{play.name(act.who)} {state}."

    def price(self, play: Play, act: TakeAction) -> Cost:
        return SPIRIT if "spirit" in act.options else FREE

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.challenge(play, act, self.die)
        check.add("Will", sheet_of(play, act.who).will * ("spirit" in act.options))
        return (check,)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act.but(options=("spirit",)), act) if sheet_of(play, act.who).soul == self.soul else ()

    def card(self, play: Play, act: TakeAction) -> str:
        return "spirit" if "spirit" in act.options else ""

    def title(self, play: Play, act: TakeAction) -> str:
        return f"{self.name} with Spirit" if "spirit" in act.options else self.name

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return MARKS

    async def run(self, play: Play, act: TakeAction) -> None:
        soul, said = self.fates[await self.checks(play, act)[0].make(self.does)]
        if not sheet_of(play, act.who).life:
            write(play, act.who, soul=soul)
            remark(play, act.who, said, notable=soul in ("stable", "gone"))


class Survive(Resisting):
    id, name, does, soul, die = "survive", "Survive", "{0} fights to survive", "dying", "brace"
    fates: ClassVar[dict[Outcome, tuple[Soul, str]]] = {
        "success": ("stable", "{0} is stable, but unconscious"),
        "partial": ("dying", "{0} is still dying"),
        "failure": ("detached", "{0}'s soul leaves the body"),
    }
    text = (
        "Roll Brace against 2 and 5. A success makes you stable, a partial leaves you dying, and a failure detaches "
        "your soul."
    )


class Return(Resisting):
    id, name, does, soul, die = "return", "Return", "{0}'s soul tries to return", "detached", "compel"
    fates: ClassVar[dict[Outcome, tuple[Soul, str]]] = {
        "success": ("dying", "{0}'s soul is back, and must Survive again"),
        "partial": ("detached", "{0}'s soul lingers"),
        "failure": ("gone", "{0}'s soul drifts away"),
    }
    text = (
        "Roll Compel against 2 and 5. After a success you are dying again, after a partial you try again, and after a"
        " failure you are gone."
    )


class FirstAid(ActionRule):
    id, name, does, rank, aims, maneuver = "first-aid", "First Aid", "{0} tends {1}", 8, "friend", True
    text = "A house rule. Roll Maneuver against 2 and 5; a success makes a dying ally stable."

    def suits_fallen(self, play: Play, target: str) -> bool:
        return play.place(target).stance != "plunging"

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return None if sheet_of(play, act.aim).soul == "dying" else f"{play.name(act.aim)} is not dying."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return None if play.house_rule(FIRST_AID) else "The First Aid house rule is off."

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (Check(play, act.who, "maneuver", self.id, options=act.options).as_challenge(Marks()),)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        dying = act.target and sheet_of(play, act.target).soul == "dying"
        return (act,) if dying and play.house_rule(FIRST_AID) else ()

    async def run(self, play: Play, act: TakeAction) -> None:
        if await self.checks(play, act)[0].make("{0} tends " + play.name(act.aim)) == "success":
            write(play, act.aim, soul="stable")
            remark(play, act.aim, "{0} is stable")
