"""What needs no pool: compels, declarations and ammunition checks."""

from collections.abc import Iterator
from typing import ClassVar

from vtt.engine import Adjustment, Die, Event, Giver, Option, Play, Refusal, Roll, Rolled, RollingCommand, plain
from vtt.model import Text
from vtt.rules.ardor.actions.base import CharacterAction, ardor_line, line_about
from vtt.rules.ardor.character.ranks import lowered
from vtt.rules.ardor.character.sheet import MOST_TRAITS, change_ardor, named, sheet_of, swapped, write
from vtt.rules.ardor.content.catalog import rule
from vtt.rules.ardor.rolls.pool import cant_pay

SUPPLY_HOLDS = 4


class Compel(CharacterAction):
    """The GM complicates a character's life. Going along with it earns Ardor, and rejecting it costs."""

    tag: ClassVar[str] = "ardor-compel"
    given_by: ClassVar[Giver] = "gm"
    aspect: Text = ""
    """The aspect or injury that the compel plays on."""
    complication: Text = ""

    def label(self, play: Play) -> str:
        return f"Compel {play.name(self.who)}"

    def waivable(self, play: Play) -> Refusal | None:
        sheet = sheet_of(play, self.who)
        if self.aspect and named((*sheet.aspects, *sheet.injuries), self.aspect) is None:
            return Refusal(f"{play.name(self.who)} has no aspect or injury called {self.aspect}")
        return None

    def _rejection(self, play: Play) -> Iterator[Option]:
        if not cant_pay(play, self.who, 1):
            yield Option(self.who, "reject", "Reject", "1 Ardor", rule("compels"))

    async def run(self, play: Play) -> None:
        name = play.name(self.who)
        about = ": ".join(filter(None, (self.aspect, self.complication.strip())))
        question = f"{name} is compelled" + (f". {about}" if about and play.creature(self.who).in_party else ".")
        rejected = await play.offer("compel", question, lambda: self._rejection(play), pass_label="Accept: +1 Ardor")
        before = sheet_of(play, self.who).ardor
        change_ardor(play, self.who, -1 if rejected else 1)
        lines = [text for text in (about, f"Ardor {before} → {sheet_of(play, self.who).ardor}") if text]
        play.log(
            Event(
                text=f"{name} {'rejects' if rejected else 'accepts'} a compel",
                lines=tuple(line_about(play, self.who, text) for text in lines),
                actor=self.who,
            )
        )


class Declare(CharacterAction):
    """Add a fact to the story, by way of one of one's own aspects."""

    tag: ClassVar[str] = "ardor-declare"
    aspect: Text = ""
    fact: Text = ""

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} makes a declaration"

    def waivable(self, play: Play) -> Refusal | None:
        if named(sheet_of(play, self.who).aspects, self.aspect) is None:
            return Refusal(f"Needs one of {play.name(self.who)}'s own aspects")
        return cant_pay(play, self.who, 1)

    async def run(self, play: Play) -> None:
        change_ardor(play, self.who, -1)
        fact = self.fact.strip()
        text = f"{play.name(self.who)} declares: {fact}" if fact else self.label(play)
        cost = f"declare by {self.aspect}" if self.aspect else "declare"
        play.log(Event(text=text, lines=ardor_line(play, self.who, (cost,)), actor=self.who))


class CheckAmmunition(CharacterAction, RollingCommand):
    tag: ClassVar[str] = "ardor-check-ammunition"
    name: Text

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} checks ammunition"

    def impossible(self, play: Play) -> str | None:
        supply = named(sheet_of(play, self.who).ammunition, self.name)
        return None if supply else f"{play.name(self.who)} has no {self.name}"

    async def run(self, play: Play) -> None:
        supply = named(sheet_of(play, self.who).ammunition, self.name)
        assert supply is not None
        given = play.take_adjustment(self.who) or Adjustment()
        why = "to check ammunition"
        opened = play.open_roll(self.who, why)
        needed = SUPPLY_HOLDS - given.modifier - opened.adjustment.modifier
        roll = Roll(self.who, (Die("ammunition", supply.rank), *given.dice), why, reads="count", at_least=needed)
        dice, faces = await opened.throw(roll)
        face = max(faces)
        holds = face >= needed
        rank = supply.rank if holds else lowered(supply.rank)
        left = None if rank is None else supply.but(rank=rank)
        write(play, self.who, ammunition=swapped(sheet_of(play, self.who).ammunition, supply.name, left))
        if left is None:
            write(play, self.who, spent=swapped(sheet_of(play, self.who).spent, supply.name, supply)[-MOST_TRAITS:])
        play.results["outcome"] = "success" if holds else "failure"
        news = "holds" if holds else "runs low" if left else "is spent"
        rolled = ", ".join(f"d{die.sides} → {each}" for die, each in zip(dice, faces, strict=True))
        after = f"{needed} or more" if holds else f"under {needed}" + (f": now d{rank}" if left else "")
        play.log(
            Event(
                text=f"{play.name(self.who)}'s ammunition {news}",
                lines=(
                    line_about(play, self.who, f"{supply.name} {rolled}", rolled),
                    *given.lines,
                    *opened.adjustment.lines,
                    plain(after.capitalize()),
                ),
                outcome="success" if holds else "failure",
                actor=self.who,
                dice=tuple(
                    Rolled(sides=die.sides, face=each, name=die.name, kept=each >= needed)
                    for die, each in zip(dice, faces, strict=True)
                ),
                reading=f"{face}, {after}",
            )
        )
