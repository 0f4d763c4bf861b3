"""Short versions of the checks in tests/benchmarks/autopilot.py."""

import pytest

from tests.support.odds.arena import Charger, RandomPlay, mirror_match, soak

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("rival", "least"), [(RandomPlay, 9), (Charger, 6)])
def test_the_autopilot_wins_mirror_matches(rival, least):
    assert mirror_match(rival, 10)["won"] >= least


def test_random_fights_end_soundly():
    tally = soak(range(1, 4), fights_each=6)
    assert (tally.runs, tally.winners["undecided"]) == (18, 0)
