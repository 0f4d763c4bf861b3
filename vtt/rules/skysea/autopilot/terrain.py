"""Ground that is about to go, and gates that are worth holding."""

from vtt.engine import Play
from vtt.engine.clocks.coming import coming
from vtt.engine.tactics import Plan
from vtt.rules.skysea.actions.base import ACTION_RULES
from vtt.rules.skysea.autopilot.routes import node_of, ways_of
from vtt.rules.skysea.autopilot.targets import Enemy
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.armaments import shoots
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.space.movement import flies
from vtt.rules.skysea.space.range import friends_of

_WARNING = 2
"""The rounds of notice at which a span is left: one more than it takes, since a climb can fail."""


def doomed_spans(play: Play, who: str) -> frozenset[str]:
    """The spans about to collapse or break off under a creature. The party reads only the clocks in plain view."""
    due = coming(play, _WARNING, public=play.creature(who).in_party)
    spans = frozenset(span for effect in due for span in effect.ground_lost(play))
    return frozenset() if spans and flies(play, who) else spans


def get_clear(turn: PlannedTurn) -> Plan | None:
    """Leave a doomed span by the quickest way. None when the action is still to be spent."""
    if turn.place.span not in turn.doomed:
        return None
    ways, start = ways_of(turn.play, turn.who), node_of(turn.place)
    safe = (span.id for span in turn.play.scene.ground_spans() if span.id not in turn.doomed)
    routes = (ways.route(start, (span, 0, None, None)) for span in safe)
    route = min((each for each in routes if each.arrives and each.steps), key=lambda each: each.cost, default=None)
    if route is None:
        return None
    turn.why = "the ground there is about to go"
    return turn.hurry(route, turn.why)


def _sturdiness(play: Play, who: str) -> int:
    mine = stats(play, who)
    return mine.most["guard"] + 2 * mine.armor - 9 * any(map(shoots, mine.held))


def hold_the_way(turn: PlannedTurn, enemies: list[Enemy]) -> None:
    """The sturdiest in a span takes the gate or bridge that the enemy must come by, to shield the others."""
    play, place = turn.play, turn.place
    if place.threshold or place.height or any(enemy.place.span == place.span for enemy in enemies):
        return
    for act in ACTION_RULES["threshold"].offered(play, turn.act("threshold")):
        if act.to is None:
            continue
        beyond, bridge = play.scene.spans_of(act.to)[1:], play.scene.spans[place.span].bridge
        friends = [who for who in friends_of(play, turn.who) if bridge or play.place(who).span == place.span]
        if not friends or max(_sturdiness(play, who) for who in friends) >= _sturdiness(play, turn.who):
            continue
        for enemy in enemies:
            route = ways_of(play, enemy.id).route(node_of(enemy.place), node_of(place))
            passed = [enemy.place.span, *(step.to.span for step in route.steps)]
            comes = route.arrives and len(route.steps) <= 2 and (bridge or (beyond and beyond[0] in passed))
            if comes and not flies(play, enemy.id) and turn.take(act):
                return
