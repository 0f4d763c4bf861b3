"""A scene's fight played to its end by the autopilot, and the tally of many such fights."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from statistics import NormalDist
from typing import Literal

from vtt.engine import Play, Reply, Request, Roll, drive, perform
from vtt.engine.clocks.coming import coming
from vtt.engine.commands.autopilot import decide, sides_up, tactics_of, take_turn
from vtt.engine.tactics import Planner
from vtt.engine.victory import victor

Winner = Literal["heroes", "foes", "undecided"]
MOST_ROUNDS = 30
"""A fight that both sides are still in after so many rounds is undecided."""
_Z = NormalDist().inv_cdf(0.975)


@dataclass
class FightTally:
    """Counts over some fights. They only add up, so it doesn't matter who played which."""

    winners: Counter[Winner] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)
    """The fights in which each member of the party dropped, and died."""
    places: Counter[str] = field(default_factory=Counter)
    """The fights in which one of the party dropped, by span."""

    def __add__(self, other: "FightTally") -> "FightTally":
        return FightTally(**{name: counts + getattr(other, name) for name, counts in vars(self).items()})

    @property
    def runs(self) -> int:
        return self.winners.total()

    def share(self, winner: Winner = "heroes") -> float:
        return self.winners[winner] / self.runs

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest with few fights and near 0 and 1."""
        share, spread = self.share(), _Z**2 / self.runs
        centre = (share + spread / 2) / (1 + spread)
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return (centre - half if share > 0 else 0.0), (centre + half if share < 1 else 1.0)

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        low, high = self.interval()
        return max(self.share() - low, high - self.share())

    def runs_for(self, margin: float) -> int:
        """About how many fights in all would bring the interval within this margin."""
        return math.ceil(self.runs * self.margin / margin * (self.margin / margin if 0.1 < self.share() < 0.9 else 1))

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * fights for rounds, fights in self.rounds.items()) / self.runs

    def rounds_within(self, share: float) -> int:
        """The fewest rounds within which this share of the fights end."""
        return sorted(self.rounds.elements())[max(0, math.ceil(share * self.runs) - 1)]


class SimulatedFight:
    """One fight, on a table of its own. `heroes` and `foes` stand in for the game's autopilot."""

    def __init__(
        self,
        start: Play,
        random: Random,
        heroes: Planner | None = None,
        foes: Planner | None = None,
        watch: Callable[[Play], None] | None = None,
    ) -> None:
        self.play, self.random, self.watch = start.fork(), random, watch
        self.play.whole_fight, self._spans = True, start.scene.spans
        self.tactics = tactics = tactics_of(start)
        self._party = [creature.id for creature in start.present() if creature.in_party and creature.sheet]
        self._heroes_planner, self._foes_planner = heroes or tactics, foes or tactics
        self._standing = [who for who in self._party if tactics.fate(start, who) == "up"]
        self._dropped = {who: "" for who in self._party if tactics.fate(start, who) in ("dying", "down", "dead")}
        """The heroes who dropped, each with the span where that first happened, unless that was before the start."""

    def _answer(self, request: Request) -> Reply:
        if isinstance(request, Roll):
            return request.at_random(self.random)
        for who in dict.fromkeys(option.by for option in request.options if option.by):
            if taken := decide(self.play, self._planner_of(who), request, (who,)):
                return taken
        whom = next((option.on for option in request.options if option.on and not option.by), None)
        if whom:
            enemy = self._heroes_planner if self.play.creature(whom).side == "foes" else self._foes_planner
            if called := enemy.gm_call(self.play, request):
                return called.id
        return request.default

    def _planner_of(self, who: str) -> Planner:
        return self._foes_planner if self.play.creature(who).side == "foes" else self._heroes_planner

    def _go_on(self, waiting: Sequence[str]) -> None:
        """Play the first one's turn; with nobody waiting, start the next round."""
        play = self.play
        if waiting:
            drive(take_turn(play, waiting[0], self._planner_of(waiting[0]).plan(play, waiting[0])), self._answer)
        else:
            drive(perform(play, self.tactics.advance(play)), self._answer)
        for who in self._standing:
            if who not in self._dropped and self.tactics.fate(play, who) not in ("up", "away"):
                self._dropped[who] = play.place(who).span
        if self.watch:
            self.watch(play)

    def _fight(self) -> tuple[Winner, int]:
        """Play until it is settled. Returns also the rounds that it took, the one under way among them."""
        play, tactics = self.play, self.tactics
        first = last = max(1, tactics.round_number(play))
        most = max(MOST_ROUNDS, min(play.scene.win_count + 1, 4 * MOST_ROUNDS) if play.scene.win_by == "holding" else 0)
        for turns in count():
            left = most - max(0, tactics.round_number(play) - first)
            won = victor(play, *sides_up(play, tactics), left)
            # More turns than the rounds can hold, in case a pack's ability keeps a turn from ending.
            if won or left <= 0 or turns > 4 * most * len(play.scene.placements):
                break
            last, waiting = max(first, tactics.round_number(play)), tactics.waiting(play)
            if not waiting and self._stands_off(left):
                break
            self._go_on(waiting)
        return "undecided" if won is None or won == "nobody" else won, last - first + 1

    def _stands_off(self, rounds_left: int) -> bool:
        """Whether two sides that must beat each other can't meet, and no clock will change that."""
        play = self.play
        if play.scene.win_by != "beating" or not self.tactics.stand_off(play):
            return False
        return not any(coming(play, rounds_left, repeating=False))

    def _rescues(self, who: str) -> bool:
        """Whether someone has a turn once the fight is over: the party does, when no foe is left to fight."""
        return who in self._party and not sides_up(self.play, self.tactics)[1]

    def tally(self) -> FightTally:
        """Play the fight. Afterwards the dying roll on, with what help there is, until they are safe or gone."""
        play, fate = self.play, self.tactics.fate
        winner, rounds = self._fight()
        for _ in range(4 * MOST_ROUNDS * len(self._party)):
            dying = [who for who in self._party if fate(play, who) == "dying"]
            if not dying:
                break
            self._go_on([who for who in self.tactics.waiting(play) if who in dying or self._rescues(who)])
        return FightTally(
            Counter([winner]),
            Counter([rounds]),
            Counter(list(self._dropped)),
            Counter(who for who in self._party if fate(play, who) == "dead"),
            Counter({span for span in self._dropped.values() if span in self._spans}),
        )


def play_fights(start: Play, seed: int, numbers: range) -> FightTally:
    """The tally of some fights. Each has dice of its own, from the seed and its number."""
    return sum((SimulatedFight(start, Random(f"{seed}/{number}")).tally() for number in numbers), FightTally())
