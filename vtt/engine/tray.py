"""A roll from the dice tray. It is a command, so it is logged, undone, and can use real dice."""

from typing import ClassVar

from vtt.dice import Dice, Throw, parse
from vtt.engine.command import Command
from vtt.engine.events import Event, Rolled, plain
from vtt.engine.play import Play
from vtt.engine.requests import Die, Roll
from vtt.model import Text

FUDGE = "fudge"
"""The name of a Fudge die. In an event, its face is what it is worth: −1, 0 or 1."""
_MOST_LISTED = 40


class RollFormula(Command):
    """Roll a typed formula, for a creature or for the GM."""

    tag: ClassVar[str] = "roll"
    is_edit: ClassVar[bool] = False
    formula: Text
    by: str | None = None
    private: bool = False

    def label(self, play: Play) -> str:
        return "A private roll" if self.private else f"Roll {parse(self.formula).text[:40]}"

    async def run(self, play: Play) -> None:
        formula = parse(self.formula)
        throw = Throw(formula)
        why = f"for {formula.comment or formula.text}"
        while wanted := throw.wanted:
            key = " (type 1 for −, 2 for a blank, 3 for +)" if any(dice.fudge for dice in wanted) else ""
            throw.give(await Roll(self.by, tuple(Die(_name(dice), dice.sides) for dice in wanted), why + key))
        fallen = throw.fallen
        faces = ", ".join(str(die.value) if die.kept else f"({die.value})" for die in fallen[:_MOST_LISTED])
        faces += ", …" if len(fallen) > _MOST_LISTED else ""
        roller = play.name(self.by) if self.by else "The GM"
        play.results["total"] = throw.total
        play.log(
            Event(
                text=f"{roller} rolls {formula.text}{f' ({formula.comment})' if formula.comment else ''}: {throw.total}",
                lines=(plain(f"{formula.reading} → {faces}"),) if fallen else (),
                kind="roll",
                actor=self.by,
                dice=tuple(Rolled(sides=d.dice.sides, face=d.value, name=_name(d.dice), kept=d.kept) for d in fallen),
                reading=f"{formula.reading} = {throw.total}",
                private=self.private,
            )
        )


def _name(dice: Dice) -> str:
    return FUDGE if dice.fudge else ""
