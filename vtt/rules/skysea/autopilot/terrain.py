"""Ground that is about to go, and gates that are worth holding."""

from vtt.engine import Play
from vtt.engine.clocks.coming import coming
from vtt.engine.tactics import Plan
from vtt.model import Placement
from vtt.rules.skysea.actions.base import ACTION_RULES
from vtt.rules.skysea.autopilot.routes import RouteStep, ground_of, node_of, ways_of
from vtt.rules.skysea.autopilot.targets import Enemy
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.armaments import shoots
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.space.movement import flies
from vtt.rules.skysea.space.range import friends_of, spot_range

_WARNING = 2
"""The rounds of notice at which a span is left: one more than it takes, since a climb can fail."""


def ground_lost(play: Play, rounds: int, *, public: bool) -> frozenset[str]:
    """The spans that clocks and triggers will take within so many rounds."""
    return frozenset(span for effect in coming(play, rounds, public=public) for span in effect.ground_lost(play))


def doomed_spans(play: Play, who: str) -> frozenset[str]:
    """The spans about to collapse or break off under a creature. The party reads only the clocks in plain view."""
    in_party = play.creature(who).in_party
    # Those who have people to fetch use every round that there is.
    spans = ground_lost(play, 1 if in_party and play.scene.win_by == "saving" else _WARNING, public=in_party)
    return frozenset() if spans and flies(play, who) else spans


def get_clear(turn: PlannedTurn) -> Plan | None:
    """Leave a doomed span by the quickest way. None when the action is still to be spent."""
    if turn.place.span not in turn.doomed:
        return None
    safe = (span.id for span in turn.play.scene.ground_spans() if span.id not in turn.doomed)
    routes = turn.routes(map(ground_of, safe))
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
    bridge = play.scene.spans[place.span].bridge
    friends = [who for who in friends_of(play, turn.who) if bridge or play.place(who).span == place.span]
    if not friends or max(_sturdiness(play, who) for who in friends) >= _sturdiness(play, turn.who):
        return
    for act in ACTION_RULES["threshold"].offered(play, turn.act("threshold")):
        beyond = play.scene.spans_of(act.to)[1:] if act.to else ()
        for enemy in enemies:
            route = ways_of(play, enemy.id).route(node_of(enemy.place), node_of(place))
            passed = [enemy.place.span, *(step.to.span for step in route.steps)]
            comes = route.arrives and len(route.steps) <= 2 and (bridge or (beyond and beyond[0] in passed))
            if comes and not flies(play, enemy.id) and turn.take(act):
                return


def screen_of(turn: PlannedTurn, enemies: list[Enemy]) -> Placement | None:
    """The place of a friend nearby whose gate or bridge keeps every enemy off this creature."""
    play, place = turn.play, turn.place
    held = [each for each in play.scene.placements.values() if each.threshold]
    if not held or place.threshold:
        return None
    friends = friends_of(play, turn.who)
    for holder in (each for each in held if each.id in friends and (spot_range(play, place, each) or 99) <= 2):
        if holder.span == place.span and not play.scene.held_link(holder):
            return holder
        routes = (ways_of(play, enemy.id).route(node_of(enemy.place), node_of(place)) for enemy in enemies)
        if not any(route.arrives for route in routes):
            return holder
    return None


def get_behind(turn: PlannedTurn, holder: Placement, steps: list[RouteStep]) -> None:
    """Join a friend who holds a threshold, on the safe side."""
    if turn.place.span != holder.span and not turn.place.height:
        any(turn.move(step) for step in steps if step.to.span == holder.span and not step.to.height)
    if turn.place.span == holder.span and not turn.place.behind:
        turn.take(turn.act("shelter", target=holder.id))
