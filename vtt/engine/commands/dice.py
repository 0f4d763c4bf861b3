"""A roll from the dice tray. It is a command, so it is logged, undone, and can use real dice."""

from typing import ClassVar

from vtt.dice import Dice, FormulaRoll, parse
from vtt.engine.command import Command, Giver
from vtt.engine.events import Event, Rolled, plain
from vtt.engine.play import Play
from vtt.engine.requests import Die, Roll
from vtt.model import Player, Text, with_rows

FUDGE = "fudge"
"""The name of a Fudge die. In an event, its face is what it is worth: −1, 0 or 1."""
_MOST_LISTED = 40


class RollFormula(Command):
    """Roll a typed formula, for a creature or for the GM."""

    tag: ClassVar[str] = "roll"
    given_by: ClassVar[Giver] = "anyone"
    is_edit: ClassVar[bool] = False
    formula: Text
    by: str | None = None
    private: bool = False

    def label(self, play: Play) -> str:
        return "A private roll" if self.private else f"Roll {parse(self.formula).text[:40]}"

    def involves(self) -> tuple[str, ...]:
        """A private roll is the GM's own step, which a player can neither read nor undo."""
        return (self.by,) if self.by and not self.private else ()

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        return None if self.private else super().acts_for(play)

    async def run(self, play: Play) -> None:
        formula = parse(self.formula)
        throw = FormulaRoll(formula)
        why = f"for {formula.comment or formula.text}"
        while wanted := throw.wanted:
            key = " (type 1 for −, 2 for a blank, 3 for +)" if any(dice.fudge for dice in wanted) else ""
            asked = tuple(Die(_name(dice), dice.sides) for dice in wanted)
            throw.give(await Roll(self.by, asked, why + key, secret=self.private))
        fallen = throw.fallen
        faces = [", ".join(each[:_MOST_LISTED]) + ", …" * (len(each) > _MOST_LISTED) for each in throw.faces]
        rolls = f"{play.name(self.by)} rolls" if self.by else "A roll of"
        remark = f" ({formula.comment})" if formula.comment else ""
        play.results["total"] = throw.total
        play.log(
            Event(
                text=f"{rolls} {formula.text}{remark}: {throw.result}",
                lines=tuple(plain(f"{formula.once.reading} → {each}") for each in faces if each),
                kind="roll",
                actor=self.by,
                dice=tuple(Rolled(sides=d.dice.sides, face=d.value, name=_name(d.dice), kept=d.kept) for d in fallen),
                reading=f"{formula.reading} = {throw.result}",
                private=self.private,
            )
        )


class UseRealDice(Command):
    """Switch real dice on or off for a creature's player, or for the GM when it has none."""

    tag: ClassVar[str] = "use-real-dice"
    given_by: ClassVar[Giver] = "owner"
    who: str | None = None
    on: bool

    def label(self, play: Play) -> str:
        player = player_of(play, self.who)
        return f"Real dice {'on' if self.on else 'off'} for {player.name if player else 'the GM'}"

    def involves(self) -> tuple[str, ...]:
        return (self.who,) if self.who else ()

    async def run(self, play: Play) -> None:
        campaign = play.campaign
        if player := player_of(play, self.who):
            play.campaign = campaign.but(players=with_rows(campaign.players, player.but(real_dice=self.on)))
        else:
            play.campaign = campaign.but(gm_real_dice=self.on)


def player_of(play: Play, who: str | None) -> Player | None:
    return play.campaign.players.get(play.creature(who).player or "") if who else None


def _name(dice: Dice) -> str:
    return FUDGE if dice.fudge else ""
