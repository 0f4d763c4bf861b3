"""The rolls that decide who acts before the enemy."""

from collections.abc import Iterator, Sequence
from functools import partial

from vtt.engine import Option, Play
from vtt.rules.skysea.character.sheet import sheet_of, write
from vtt.rules.skysea.combat.damage import change, enemies_of, is_up, other_pay, usual_pay
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.terms import Pay


def vigilance(play: Play, who: str) -> Marks:
    """The enemy's highest Intellect and highest current Awareness."""
    sheets = [sheet_of(play, enemy) for enemy in enemies_of(play, who)]
    return (
        Marks(
            max(each.intellect for each in sheets), max(each.awareness for each in sheets), ("Intellect", "Awareness")
        )
        if sheets
        else Marks()
    )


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
                tip = "After a partial you act before the enemy only at a cost."
                option = Option(who, "advance", "Act first", f"1 {pool.title()}", tip, pool)
                yield Offer(option, partial(advance, who, pool))

    while await window(play, "strike-first", lambda: "A partial strikes first at a cost", offers, pass_label="Wait"):
        pass
    return [who for who in everyone if who in first]
