"""The exact chance of each total, within a fixed amount of work."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

from vtt.dice.formula import OPERATORS, Chain, Dice, Formula, Tally, Term
from vtt.errors import BadInput

MOST_WORK = 8_000_000
"""Multiplications of small numbers: a second or two."""
MOST_TOTALS = 50_000
NEGLIGIBLE = 10**9
"""Explosions are followed until less than one chance in this many is left."""


@dataclass(frozen=True, slots=True)
class Distribution:
    """The ways to get each total, out of so many. Ways are missing only where explosions were cut off."""

    ways: dict[int, int]
    out_of: int

    @property
    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(self.ways[total], self.out_of) for total in sorted(self.ways) if self.ways[total]}

    @property
    def unresolved(self) -> Fraction:
        return 1 - Fraction(sum(self.ways.values()), self.out_of)

    @property
    def mean(self) -> float:
        return sum(total * ways for total, ways in self.ways.items()) / sum(self.ways.values())


def distribution(formula: Formula, most_work: int = MOST_WORK) -> Distribution:
    """A formula's exact chances. Raises BadInput when there are too many outcomes."""
    return _Calculator(most_work).of(formula.term)


class _Calculator:
    def __init__(self, most_work: int) -> None:
        self._work_left = most_work

    def _spend(self, steps: int, bits: int = 0, totals: int = 0) -> None:
        """Pay for work before doing it. Long numbers cost more, and so does each total that must be shown."""
        self._work_left -= steps * (1 + bits // 400) + totals * (bits // 100) ** 2 // 4
        if self._work_left < 0 or totals > MOST_TOTALS:
            raise BadInput("this formula has too many outcomes to work out exactly; it can still be rolled")

    def of(self, term: Term) -> Distribution:
        if isinstance(term, int):
            return Distribution({term: 1}, 1)
        if isinstance(term, Dice):
            return self._dice(term)
        if isinstance(term, Chain):
            result = self.of(term.first)
            for sign, part in term.rest:
                result = self._combine(result, self.of(part), OPERATORS[sign])
            return result
        return self._tally(term.tally, [(self.of(member), count) for member, count in Counter(term.members).items()])

    def _combine(self, a: Distribution, b: Distribution, operator: Callable[[int, int], int]) -> Distribution:
        out_of = a.out_of * b.out_of
        self._spend(len(a.ways) * len(b.ways), out_of.bit_length())
        ways: dict[int, int] = defaultdict(int)
        for x, x_ways in a.ways.items():
            for y, y_ways in b.ways.items():
                ways[operator(x, y)] += x_ways * y_ways
            if len(ways) > MOST_TOTALS:
                self._spend(0, totals=len(ways))
        return Distribution(ways, out_of)

    def _dice(self, dice: Dice) -> Distribution:
        self._spend(dice.sides, totals=dice.sides)
        die = _one_die(dice)
        top = dice.values[-1]
        if not dice.explodes or top not in die.ways or not dice.count:
            return self._tally(dice.tally, [(die, dice.count)])
        # However they explode, the pool ends as `count` dice short of the top face, and some number that show it.
        short = Distribution({value: ways for value, ways in die.ways.items() if value != top}, die.out_of)
        stop, again = die.out_of - die.ways[top], die.ways[top]
        plain = None if dice.tally.keeps else self._tally(dice.tally, [(short, dice.count)])
        ways: dict[int, int] = {}
        extra, out_of, settled = 0, die.out_of**dice.count, 0
        while True:
            orders = comb(dice.count + extra - 1, extra) * again**extra
            pool = plain or self._tally(dice.tally, [(short, dice.count), (Distribution({top: 1}, 1), extra)])
            shift = extra * dice.tally.score(top) if plain else 0
            self._spend(len(ways) + 2 * len(pool.ways), out_of.bit_length())
            for total, count in pool.ways.items():
                ways[total + shift] = ways.get(total + shift, 0) + count * orders
            settled += orders * stop**dice.count
            if (out_of - settled) * NEGLIGIBLE < out_of:
                return Distribution(ways, out_of)
            ways = {total: count * die.out_of for total, count in ways.items()}
            extra, out_of, settled = extra + 1, out_of * die.out_of, settled * die.out_of

    def _tally(self, tally: Tally, kinds: list[tuple[Distribution, int]]) -> Distribution:
        if tally.keeps:
            return self._ranked(tally, kinds)
        result = Distribution({0: 1}, 1)
        for kind, count in kinds:
            scores: dict[int, int] = defaultdict(int)
            for value, ways in kind.ways.items():
                scores[tally.score(value)] += ways
            result = self._combine(result, self._repeated(Distribution(scores, kind.out_of), count), OPERATORS["+"])
        return result

    def _repeated(self, one: Distribution, count: int) -> Distribution:
        """The sum of `count` alike, by J. C. P. Miller's recurrence for the power of a polynomial."""
        if count == 1:
            return one
        low, out_of = min(one.ways), one.out_of**count
        length = (max(one.ways) - low) * count + 1
        self._spend(length * len(one.ways), out_of.bit_length(), length)
        higher = [(value - low, ways) for value, ways in one.ways.items() if value != low]
        sums = [one.ways[low] ** count]
        for n in range(1, length):
            terms = ((k * (count + 1) - n) * ways * sums[n - k] for k, ways in higher if k <= n)
            sums.append(sum(terms) // (n * one.ways[low]))
        return Distribution({low * count + n: ways for n, ways in enumerate(sums) if ways}, out_of)

    def _ranked(self, tally: Tally, kinds: list[tuple[Distribution, int]]) -> Distribution:
        """Go through the values from the highest down, deciding how many of each kind show each."""
        size = sum(count for _, count in kinds)
        ranks = tally.ranks(size)
        rising = size - ranks.start < ranks.stop
        if rising:
            ranks = range(size - ranks.stop, size - ranks.start)
        out_of = prod(kind.out_of**count for kind, count in kinds)
        unseen = [sum(kind.ways.values()) for kind, _ in kinds]
        states = {tuple(count for _, count in kinds): {0: 1}}
        done: dict[int, int] = defaultdict(int)
        for value in sorted({value for kind, _ in kinds for value in kind.ways}, reverse=not rising):
            for index, (kind, _) in enumerate(kinds):
                if value not in kind.ways:
                    continue
                unseen[index] -= kind.ways[value]
                following: dict[tuple[int, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
                for left, totals in states.items():
                    placed = size - sum(left)
                    self._spend((left[index] + 1) * (len(totals) + len(left) + 8), out_of.bit_length())
                    for shown in range(0 if unseen[index] else left[index], left[index] + 1):
                        after = (*left[:index], left[index] - shown, *left[index + 1 :])
                        ways = comb(left[index], shown) * kind.ways[value] ** shown
                        kept = max(0, min(placed + shown, ranks.stop) - max(placed, ranks.start))
                        # Once every kept place is filled, the others may show anything that is still to come.
                        finished = placed + shown >= ranks.stop
                        if finished:
                            ways *= prod(map(pow, unseen, after))
                        into, gain = done if finished else following[after], kept * tally.score(value)
                        for total, count in totals.items():
                            into[total + gain] += count * ways
                states = following
        return Distribution({total: ways for total, ways in done.items() if ways}, out_of)


def _one_die(dice: Dice) -> Distribution:
    again = {value for value in dice.values if dice.reroll and dice.reroll.met(value)}
    if again and dice.rerolls_once:
        return Distribution({v: len(again) + (0 if v in again else dice.sides) for v in dice.values}, dice.sides**2)
    return Distribution({value: 1 for value in dice.values if value not in again}, dice.sides - len(again))
