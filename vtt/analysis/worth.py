"""What a reaction buys: the rest of the waiting action with it, set against the rest of it without."""

from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from vtt.analysis.odds import by_standing_orders, losses
from vtt.engine import Answerer, Play, Progress, Ruleset, Run
from vtt.engine.branches import Trial, at_random, branches
from vtt.model import Campaign

_MOST_RUNS = 400
_SAMPLES = 200
_CLOSE_ENOUGH = 0.995


@dataclass
class Prospect:
    """How an action may end. All but `success` are by creature."""

    success: float = 0
    drops: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    wounded: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    life_lost: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    shield_lost: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """The mean fall in the first of its meters."""
    covered: float = 0
    sampled: bool = False
    """The dice can fall in too many ways, as when a group attacks, so these come from seeded tries."""

    def add(self, start: Play, end: Play, chance: float) -> None:
        self.covered += chance
        self.success += chance * (end.results.get("outcome") == "success")
        for who, loss in losses(start, end):
            self.wounded[who] += chance
            self.life_lost[who] += chance * loss
            self.drops[who] += chance * (loss >= start.ruleset.life(start, who))
        for was in start.present():
            now = end.campaign.creatures.get(was.id)
            if now and now.sheet is not was.sheet and was.id in end.scene.placements:
                before, after = (start.ruleset.face(play, was.id).meters for play in (start, end))
                self.shield_lost[was.id] += chance * (before[0].value - after[0].value if before and after else 0)


def _resumed(ruleset: Ruleset, before: Campaign, progress: Progress, answer: str) -> Trial:
    def trial(answerer: Answerer) -> Play:
        run = Run.replay(ruleset, before, progress)
        run.play.narrate = False
        run.answer(answer)
        while run.request is not None:
            run.answer(answerer(run.request))
        return run.play

    return trial


def prospect(ruleset: Ruleset, before: Campaign, progress: Progress, answer: str) -> Generator[None, None, Prospect]:
    """What follows this answer to the waiting request. It pauses after each run, and raises Misfit like a replay."""
    start = Run.replay(ruleset, before, progress).play.fork()
    trial, choose, found = _resumed(ruleset, before, progress, answer), by_standing_orders(start), Prospect()
    for runs, end in enumerate(islice(branches(trial, choose), _MOST_RUNS)):
        if runs > _MOST_RUNS / 4 and not found.covered:
            break
        if end:
            found.add(start, end.play, end.ways / end.out_of)
        yield
    if found.covered >= _CLOSE_ENOUGH:
        return found
    found = Prospect(sampled=True)
    for number in range(_SAMPLES):
        # Each answer meets the same dice, so that their difference is not lost in the noise.
        found.add(start, trial(at_random(Random(number), choose)), 1 / _SAMPLES)
        yield
    return found
