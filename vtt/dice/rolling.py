"""Rolling a formula, with faces from wherever the caller gets them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from vtt.dice.formula import OPERATORS, Chain, Dice, Formula, Tally, Term, dice_in


@dataclass(slots=True)
class RolledDie:
    """One die of a roll."""

    dice: Dice
    value: int = 0
    kept: bool = True
    is_reroll: bool = False


Scored = tuple[int, list[RolledDie]]


class FormulaRoll:
    """A formula being rolled: `give` faces for the `wanted` dice until there are none, then read `total`.

    All the first dice are wanted together, then their rerolls and explosions, as people would roll them.
    """

    def __init__(self, formula: Formula) -> None:
        self._term, self._times = formula.once.term, formula.times
        self._pools = [[RolledDie(dice) for _ in range(dice.count)] for dice in dice_in(formula.term)]
        self._waiting = [(pool, die) for pool in self._pools for die in pool]
        self.total = 0
        self.each: list[Scored] = []
        """The value and the dice of each time that the formula is rolled. `total` is their sum."""
        self._finish_if_done()

    @property
    def wanted(self) -> list[Dice]:
        """The term of each die that is to be rolled now."""
        return [die.dice for _, die in self._waiting]

    @property
    def fallen(self) -> list[RolledDie]:
        return [die for pool in self._pools for die in pool]

    @property
    def result(self) -> str:
        """The total, or each roll's."""
        return ", ".join(str(value) for value, _ in self.each)

    @property
    def faces(self) -> list[list[str]]:
        """The faces of each roll, in brackets where they did not count."""
        return [[str(die.value) if die.kept else f"({die.value})" for die in dice] for _, dice in self.each]

    def give(self, faces: Sequence[int]) -> None:
        waiting, self._waiting = self._waiting, []
        for (pool, die), face in zip(waiting, faces, strict=True):
            dice = die.dice
            die.value = dice.values[face - 1]
            if dice.reroll and dice.reroll.met(die.value) and not (die.is_reroll and dice.rerolls_once):
                die.kept = False
            elif not (dice.explodes and face == dice.sides):
                continue
            pool.append(RolledDie(dice, is_reroll=not die.kept))
            self._waiting.append((pool, pool[-1]))
        self._finish_if_done()

    def _finish_if_done(self) -> None:
        if not self._waiting:
            pools = iter(self._pools)
            self.each = [_value(self._term, pools) for _ in range(self._times)]
            self.total = sum(value for value, _ in self.each)


def _value(term: Term, pools: Iterator[list[RolledDie]]) -> Scored:
    """A term's value and its dice. Those that did not count are marked."""
    if isinstance(term, int):
        return term, []
    if isinstance(term, Chain):
        total, fallen = _value(term.first, pools)
        for sign, part in term.rest:
            value, more = _value(part, pools)
            total = OPERATORS[sign](total, value)
            fallen += more
        return total, fallen
    if isinstance(term, Dice):
        return _tally(term.tally, [(die.value, [die]) for die in next(pools) if die.kept])
    return _tally(term.tally, [_value(member, pools) for member in term.members])


def _tally(tally: Tally, members: list[Scored]) -> Scored:
    ranks, total = tally.ranks(len(members)), 0
    for rank, (value, fallen) in enumerate(sorted(members, key=lambda member: -member[0])):
        if rank in ranks and (tally.success is None or tally.success.met(value)):
            total += tally.score(value)
        else:
            for die in fallen:
                die.kept = False
    return total, [die for _, fallen in members for die in fallen]


def roll(formula: Formula, random: Random) -> FormulaRoll:
    """A finished roll."""
    rolled = FormulaRoll(formula)
    while rolled.wanted:
        rolled.give([random.randint(1, dice.sides) for dice in rolled.wanted])
    return rolled
