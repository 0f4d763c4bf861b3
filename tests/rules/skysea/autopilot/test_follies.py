"""Each counter of the follies benchmark counts its folly when that is staged, and not the sound play beside it."""

import pytest

from tests.support.odds.follies import FOLLIES, Observer, count_follies, earlier_autopilot
from tests.support.set_tables import LINKS, SPANS, set_table
from vtt.engine.tactics import Plan, Planner
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.autopilot import TACTICS


class Scripted(Planner):
    """Plays the given turns in order. A step is an action's id, and its other fields."""

    def __init__(self, turns):
        self.turns = iter(turns)

    def plan(self, play, who):
        return Plan(tuple(TakeAction(who=who, action=action, **fields) for action, fields in next(self.turns)))

    def react(self, play, request, options):
        return None


def follies(play, who, *turns):
    observer = Observer(Scripted(turns))
    for _ in turns:
        observer.plan(play, who)
    return observer.seen & FOLLIES.keys()


def up(height, span="yard"):
    return {"to": Spot(span=span, height=height)}


def test_a_sling_put_away_on_a_perch_counts_unless_it_has_been_used():
    draw, shoot = ("equip", {"held": ("dagger",)}), ("ranged", {"target": "kulu"})
    perched, down = (set_table(wandu=("wandu", "field", {"height": h}), kulu=("kulu", "field")) for h in (2, 0))
    assert follies(perched, "wandu", [draw]) == {"sniper"}
    assert follies(perched, "wandu", [shoot], [draw]) == follies(down, "wandu", [draw]) == set()


def test_a_fliers_jump_counts_and_a_walkers_does_not():
    jump = [("jump-attack", {"target": "chom"})]
    flier = ("dragon-rider", "yard", {"flying": True, "height": 2})
    play = set_table(chom=("chom", "yard"), dragon=flier, kulu=("kulu", "ledge"))
    assert (follies(play, "dragon", jump), follies(play, "kulu", jump)) == ({"jump"}, set())


def test_a_rise_and_a_dive_count_with_no_blow_between():
    play = set_table(chom=("chom", "yard"), bird=("storm-shrike", "yard", {"flying": True, "height": 1}))
    rise, dive, blow = ("reposition", up(2)), ("dive", up(1)), ("melee", {"target": "chom"})
    assert follies(play, "bird", [rise, dive]) == follies(play, "bird", [rise, ("forego", {})], [dive]) == {"yo-yo"}
    assert follies(play, "bird", [rise, blow], [dive]) == set()


@pytest.mark.parametrize(("level", "climb"), [(1, up(0, "ledge")), (3, up(1))])
def test_a_climb_counts_where_stairs_are_near(level, climb):
    def table(*stairs):
        spans = SPANS | {"ledge": {"level": level}}
        return set_table(spans, [*LINKS, *stairs], chom=("chom", "ledge"), kulu=("kulu", "yard"))

    near, far = table(["lane", "ledge", "stairs"]), table(["wood", "ledge", "stairs"])
    assert follies(near, "kulu", [("run-climb", climb)]) == {"cliff"}
    assert follies(far, "kulu", [("run-climb", climb)]) == set()
    assert TACTICS.plan(near, "kulu").steps[0].to.span == "lane"


def test_foregoing_counts_a_blow_from_dropping():
    def table(life):
        return set_table(
            wandu=("wandu", "yard", {"life": life, "guard": 0}), chom=("chom", "lane"), kulu=("kulu", "yard")
        )

    assert follies(table(1), "wandu", [("forego", {})]) == {"no-evade"}
    assert follies(table(1), "wandu", [("evade", {})]) == follies(table(4), "wandu", [("forego", {})]) == set()


class NeverInvokes(Planner):
    plan, react = TACTICS.plan, TACTICS.react


@pytest.mark.slow
def test_a_death_counts_when_no_ideal_was_invoked():
    play = set_table(wandu=("wandu", "yard", {"life": 0, "spirit": 1}), kulu=("kulu", "wood"))
    assert count_follies(play, NeverInvokes(), 8)["no-ideal"] > 0 == count_follies(play, TACTICS, 8)["no-ideal"]


def test_a_commit_that_the_history_lacks_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"a commit 0000000 .* whole history"):
        earlier_autopilot("0000000", tmp_path)
