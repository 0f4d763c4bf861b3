"""Strike First: the start of a fight, and the rolls that decide who acts before the enemy."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, Literal

from vtt.engine import Giver, Option, Play, Refusal, RollingCommand
from vtt.rules.skysea.actions.base import ActionRule, Count, TakeAction
from vtt.rules.skysea.character.sheet import sheet_of, write
from vtt.rules.skysea.combat.costs import other_pay, usual_pay
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.log import names, say
from vtt.rules.skysea.combat.rounds import camp_of, lurking, members, next_round, open_round
from vtt.rules.skysea.combat.state import fight_of, find
from vtt.rules.skysea.combat.turns import end_turn
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.range import enemies_of
from vtt.rules.skysea.terms import Pay


def vigilance(play: Play, who: str) -> Marks:
    """The enemy's highest Intellect and highest current Awareness."""
    sheets = [sheet_of(play, enemy) for enemy in enemies_of(play, who)]
    if not sheets:
        return Marks()
    intellect, awareness = max(each.intellect for each in sheets), max(each.awareness for each in sheets)
    return Marks(intellect, awareness, ("Intellect", "Awareness"))


async def strike_first(play: Play, everyone: Sequence[str], marks: Marks | None) -> list[str]:
    """All roll, and then those with a partial are asked in one window. Returns who goes first."""
    first: list[str] = []
    undecided: list[str] = []
    for who in (who for who in everyone if is_up(play, who)):
        check = Check(play, who, "maneuver", "strike-first").as_challenge(marks or vigilance(play, who))
        check.aside = len(everyone) > 1
        outcome = await check.make("{0} tries to strike first")
        if outcome != "failure":
            (first if outcome == "success" else undecided).append(who)

    async def advance(who: str, pool: Pay) -> None:
        undecided.remove(who)
        first.append(who)
        say(play, "{0} hurries, and strikes first", who)
        write(play, who, pay=pool)
        change(play, who, **{str(pool): -1})

    def offers() -> Iterator[Offer]:
        for who in (who for who in undecided if is_up(play, who)):
            usual = usual_pay(play, who)
            for pool in (pool for pool in (usual, other_pay(usual)) if sheet_of(play, who).pool(pool)):
                has, name = sheet_of(play, who).pool(pool), pool.title()
                tip = "Take a turn before the foes do."
                option = Option(
                    who, "advance", "Act first", f"1 {name}", tip, pool, f"Pay 1 {name} ({has} → {has - 1})"
                )
                yield Offer(option, partial(advance, who, pool))

    def question() -> str:
        return f"A close call for {names(play, undecided)}: pay to act before the foes, or let them go first"

    while await window(play, "strike-first", question, offers, pass_label="Foes go first"):
        pass
    return [who for who in everyone if who in first]


class StrikeFirstAlone(ActionRule):
    """One creature's roll, which starts no round. The table's is `StrikeFirst`."""

    id, name, does, stealthy = "strike-first", "Strike First", "{0} tries to strike first", True
    flags: ClassVar[dict[str, str]] = {"fixed": "Against the given threat and difficulty"}

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return ()

    async def run(self, play: Play, act: TakeAction) -> None:
        await strike_first(play, [act.who], Marks(act.threat, act.difficulty) if "fixed" in act.options else None)


class StrikeFirst(RollingCommand):
    """Start a fight. The whole party rolls in one step."""

    tag: ClassVar[str] = "skysea.strike-first"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    how: Literal["vigilance", "challenge", "heroes", "foes"] = "vigilance"
    """The roll: against the foes' numbers, against a threat and a difficulty, or none, with one side first."""
    threat: Count = 2
    difficulty: Count = 5
    reveal: bool = False
    """The foes who lie in wait come into view first."""

    def label(self, play: Play) -> str:
        return "Start the fight"

    def rollers(self, play: Play) -> tuple[str, ...]:
        return tuple(members(play, "heroes"))

    def barred(self, play: Play) -> Refusal | None:
        if fight_of(play):
            return Refusal("A fight is under way.", waivable=False)
        anyone = any(camp_of(play, who) for who in play.scene.placements)
        return None if anyone else Refusal("Nobody is here to fight.", waivable=False)

    async def run(self, play: Play) -> None:
        for row in find(play, "turn"):
            await end_turn(play, row.on)
        for who in lurking(play) if self.reveal else ():
            play.put(play.place(who).but(unseen=False))
        say(play, "The fight begins", kind="round")
        first = members(play, "heroes") if self.how == "heroes" else []
        if self.how in ("vigilance", "challenge"):
            marks = Marks(self.threat, self.difficulty) if self.how == "challenge" else None
            first = await strike_first(play, [who for who in members(play, "heroes") if is_up(play, who)], marks)
        open_round(play, 1, "heroes" if self.how == "heroes" else "first", first)
        if not first:
            await next_round(play)
