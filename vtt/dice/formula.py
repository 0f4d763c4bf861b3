"""A formula as it was understood, and the same in words."""

import operator
import unicodedata
from dataclasses import dataclass, replace

from vtt.errors import BadInput

_COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
_COMPARE_WORDS = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}", "=": "{}"}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_OPERATOR_WORDS = {"+": "plus {}", "-": "minus {}", "*": "times {}", "/": "divided by {} (rounded down)"}


class BadFormula(BadInput):
    """Text that is no formula. `place` is the index of the character at fault."""

    def __init__(self, cause: str, place: int) -> None:
        super().__init__(f"at character {place + 1}: {cause}")
        self.cause = cause
        self.place = place

    def pointing(self, text: str) -> str:
        """The text round the place, and under it a caret."""
        start = max(0, self.place - 40)
        shown = "".join(char if char.isprintable() else " " for char in text[start : self.place + 30])
        wide = sum(unicodedata.east_asian_width(char) in "WF" for char in shown[: self.place - start])
        return f"{shown}\n{' ' * (self.place - start + wide)}^"


@dataclass(frozen=True, slots=True)
class FaceTest:
    """What a die must show to be rerolled, or to count as a success."""

    sign: str
    number: int

    def met(self, value: int) -> bool:
        return bool(_COMPARE[self.sign](value, self.number))

    def __str__(self) -> str:
        return _COMPARE_WORDS[self.sign].format(self.number)


@dataclass(frozen=True, slots=True)
class KeepRule:
    """Keeping or dropping the highest or lowest few."""

    keeps: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        few = f" {self.count}" if self.count > 1 else ""
        return f"{'keeping' if self.keeps else 'dropping'} the {'highest' if self.highest else 'lowest'}{few}"


@dataclass(frozen=True, slots=True)
class Tally:
    """How several values become one: which are kept, and whether they are summed or counted."""

    keeps: tuple[KeepRule, ...] = ()
    success: FaceTest | None = None

    def ranks(self, count: int) -> range:
        """The places that are kept among this many values, the highest first."""
        ranks = range(count)
        for keep in self.keeps:
            if keep.keeps:
                ranks = ranks[: keep.count] if keep.highest else ranks[-keep.count :]
            else:
                ranks = ranks[keep.count :] if keep.highest else ranks[: -keep.count]
        return ranks

    def score(self, value: int) -> int:
        return int(self.success.met(value)) if self.success else value

    def describe(self, what: str, count: int | None) -> str:
        if self.success is None and len(self.keeps) == 1 and self.keeps[0].keeps and self.keeps[0].count == 1:
            best = ("higher", "highest") if self.keeps[0].highest else ("lower", "lowest")
            return f"{best[count != 2]} of {what}"
        counting = [f"counting each that shows {self.success}"] if self.success else []
        return ", ".join([what, *map(str, self.keeps), *counting])


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice of one kind. An exploding one adds another to the pool when it shows its highest face."""

    count: int
    sides: int
    fudge: bool = False
    reroll: FaceTest | None = None
    rerolls_once: bool = True
    explodes: bool = False
    tally: Tally = Tally()

    @property
    def values(self) -> range:
        """What faces 1, 2, … are worth."""
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    def __str__(self) -> str:
        what = f"{'' if self.count == 1 else self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            what += f", rerolling {self.reroll} {'once' if self.rerolls_once else 'every time'}"
        if self.explodes:
            what += f", with another die for each {self.values[-1]}"
        return self.tally.describe(what, None if self.explodes else self.count)


@dataclass(frozen=True, slots=True)
class TermGroup:
    """Terms in braces, each of which gives one value."""

    members: tuple["Term", ...]
    tally: Tally = Tally()

    def __str__(self) -> str:
        listed = ", ".join(map(_operand, self.members))
        return self.tally.describe(listed, len(self.members)) if self.tally != Tally() else f"sum of {listed}"


@dataclass(frozen=True, slots=True)
class Chain:
    """Sums or products, worked from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]

    def __str__(self) -> str:
        words = [_OPERATOR_WORDS[sign].format(_operand(term)) for sign, term in self.rest]
        negated = self.first == 0 and self.rest[0][0] == "-"
        return " ".join(words if negated else [_operand(self.first), *words])


Term = int | Dice | TermGroup | Chain


def _operand(term: Term) -> str:
    return f"({term})" if " " in str(term) else str(term)


def dice_in(term: Term) -> list[Dice]:
    """The dice of a term, from left to right."""
    if isinstance(term, int):
        return []
    if isinstance(term, Dice):
        return [term]
    parts = term.members if isinstance(term, TermGroup) else (term.first, *(part for _, part in term.rest))
    return [dice for part in parts for dice in dice_in(part)]


@dataclass(frozen=True, slots=True)
class Formula:
    """A whole formula."""

    term: Term
    text: str
    """The formula as it was typed, without its prefix and comment."""
    comment: str = ""
    times: int = 1
    """How many times it is rolled. With more than one, `term` is the group of them all."""

    @property
    def once(self) -> "Formula":
        """One of its rolls."""
        if self.times > 1 and isinstance(self.term, TermGroup):
            return replace(self, term=self.term.members[0], times=1)
        return self

    @property
    def reading(self) -> str:
        """The formula in words: 'higher of d8, d6'."""
        return str(self.once.term) + f", {self.times} times" * (self.times > 1)
