"""What a reaction buys: the rest of the waiting action with it, set against the rest of it without."""

from collections import defaultdict
from dataclasses import dataclass, field

from vtt.analysis.odds import by_standing_orders, losses
from vtt.analysis.odds_with_deadline import add_up
from vtt.engine import Answerer, Choose, Play, Progress, ReplayError, Ruleset, Run
from vtt.engine.advice import Calculation
from vtt.engine.branches import Ending, Trial
from vtt.model import Campaign


@dataclass
class Prospect:
    """How an action may end. The tables are by creature."""

    start: Play
    success: float = 0
    drops: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    wounded: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    life_lost: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    shield_lost: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """The mean fall in the first of its meters."""
    sampled: bool = False
    """The dice can fall in too many ways, as when a group attacks, so these come from seeded tries."""

    def add(self, ending: Ending) -> None:
        start, end, chance = self.start, ending.play, ending.ways / ending.out_of
        self.success += chance * (end.results.get("outcome") == "success")
        for who, loss in losses(start, end):
            self.wounded[who] += chance
            self.life_lost[who] += chance * loss
            self.drops[who] += chance * (loss >= start.ruleset.life(start, who))
        for was in start.present():
            now = end.campaign.creatures.get(was.id)
            if now is None or was.id not in end.scene.placements:
                self.drops[was.id] += chance
            elif now.sheet is not was.sheet:
                before, after = (start.ruleset.summary(play, was.id).meters for play in (start, end))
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


def prospect(ruleset: Ruleset, before: Campaign, progress: Progress, answer: str | None) -> Calculation[Prospect]:
    """What follows an answer to the waiting request, or its default answer for None. Raises ReplayError."""
    run = Run.replay(ruleset, before, progress)
    if not isinstance(run.request, Choose):
        raise ReplayError("No choice is being asked for.")
    start = run.play.fork()
    trial = _resumed(ruleset, before, progress, run.request.default if answer is None else answer)
    found, sampled = yield from add_up(trial, by_standing_orders(start), lambda: Prospect(start))
    found.sampled = sampled
    return found
