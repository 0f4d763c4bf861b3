"""A forecast takes over what the planner has tried. That must be what playing the steps would give."""

from random import Random

import pytest

from tests.support.odds.sample_fights import FIGHTS, sample_fight
from vtt.analysis.fight import SimulatedFight
from vtt.engine.tactics import Planner


class Forgetful(Planner):
    def __init__(self, tactics):
        self.tactics, self.results = tactics, 0
        self.reopen, self.gm_call = tactics.reopen, tactics.gm_call

    def plan(self, play, who):
        plan = self.tactics.plan(play, who)
        self.results += sum(bool(tried and tried.result) for tried in plan.tried)
        return plan._replace(tried=())

    def react(self, play, request, options):
        return self.tactics.react(play, request, options)


@pytest.mark.slow
@pytest.mark.parametrize("scene", FIGHTS)
def test_every_turn_ends_as_it_would_with_nothing_taken_over(scene):
    table = sample_fight(scene)
    forgetful = Forgetful(table.ruleset.tactics)

    def turns(planner, seed):
        seen = []
        SimulatedFight(table, Random(seed), planner, planner, lambda play: seen.append(play.campaign)).tally()
        return seen

    for seed in range(3):
        assert turns(None, seed) == turns(forgetful, seed)
    assert forgetful.results > 0
