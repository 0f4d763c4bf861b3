"""The way to somewhere. Which steps are possible is for the rules to say; this only searches and remembers."""

from heapq import heappop, heappush
from typing import Literal, NamedTuple

from vtt.engine import Play
from vtt.engine.commands.doors import door_to, with_doors_open
from vtt.model import Spot, graph_of
from vtt.rules.skysea.space.movement import flies, rides_wind, steps_from
from vtt.rules.skysea.space.range import spot_range

Node = tuple[str, int, str | None, str | None]
"""Span, height, the high ground that is stood on, and the threshold that is held."""
_COSTS = {"dive": 1, "reposition": 10, "run-climb": 32}
"""A climb takes the action and may fail, so a walk of three spans is better."""
_MOST_SEARCHED = 2_000


class RouteStep(NamedTuple):
    action: Literal["dive", "reposition", "run-climb"]
    to: Spot
    node: Node


class Route(NamedTuple):
    steps: tuple[RouteStep, ...]
    cost: int
    arrives: bool
    """False when the route only comes as near as can be."""


def node_of(spot: Spot) -> Node:
    return spot.span, spot.height, spot.feature, spot.threshold


def ground_of(span: str) -> Node:
    return span, 0, None, None


class Ways:
    """The routes of all who move alike in one scene. Get one from `ways_of`."""

    def __init__(self, play: Play, who: str) -> None:
        self._play, self._who = play.fork(), who
        self.features = play.scene.features
        self.opened = with_doors_open(self._play)
        """The map as it is for someone who opens every door on the way."""
        self._flies = flies(play, who)
        self.edges: dict[Node, list[Spot]] = {}
        """Where such a mover could be pushed from each spot, as far as that has been asked."""
        self._steps: dict[Node, list[RouteStep]] = {}
        self._routes: dict[tuple[Node, Node, frozenset[str]], Route] = {}

    def steps(self, node: Node) -> list[RouteStep]:
        """Each spot that is one step off, by the easiest means."""
        if node not in self._steps:
            start, found = _spot(node), dict[Node, RouteStep]()
            for to in self._spots_from(start, climbing=False):
                down = self._flies and to.span == start.span and to.height < start.height
                found[node_of(to)] = RouteStep("dive" if down else "reposition", to, node_of(to))
            for to in self._spots_from(start, climbing=True):
                found.setdefault(node_of(to), RouteStep("run-climb", to, node_of(to)))
            self._steps[node] = list(found.values())
        return self._steps[node]

    def _spots_from(self, start: Spot, *, climbing: bool) -> list[Spot]:
        """Where a step could end, through any door that the rules would let the mover open."""
        who, found = self._who, steps_from(self._play, self._who, start, climbing=climbing)
        if self.opened is not self._play:
            there = self._play.with_moved(who, start)
            for to in steps_from(self.opened, who, start, climbing=climbing):
                found += [to for door in door_to(there, who, to.span) if to not in found and not door.barred(there)]
        return found

    def route(self, start: Node, goal: Node, shunned: frozenset[str] = frozenset()) -> Route:
        """The quickest way to within range 1 of a spot, by none of the `shunned` spans."""
        found = self._routes.get((start, goal, shunned))
        if found is None:
            if len(self._routes) > 20_000:
                self._routes.clear()
            found = self._routes[start, goal, shunned] = self._search(_spot(start), _spot(goal), shunned)
        return found

    def _search(self, start: Spot, goal: Spot, shunned: frozenset[str]) -> Route:
        scene = self._play.scene
        ceiling = 1 + max(self._play.graph.highest, scene.elevation(start), scene.elevation(goal))
        waiting: list[tuple[int, int, Spot, tuple[RouteStep, ...]]] = [(0, 0, start, ())]
        seen: set[Node] = set()
        nearest, pushed = (99_999, Route((), 0, False)), 0
        while waiting and len(seen) < _MOST_SEARCHED:
            cost, _, spot, steps = heappop(waiting)
            if node_of(spot) in seen:
                continue
            seen.add(node_of(spot))
            reach = spot_range(self._play, spot, goal) or 99_999
            if reach == 1:
                return Route(steps, cost, True)
            if reach < nearest[0]:
                nearest = reach, Route(steps, cost, False)
            for step in self.steps(node_of(spot)):
                if step.node not in seen and step.to.span not in shunned and scene.elevation(step.to) <= ceiling:
                    pushed += 1
                    # A flier stays out of reach for as long as it can.
                    early = step.action == "dive" and spot.span != goal.span
                    heappush(waiting, (cost + _COSTS[step.action] + early, pushed, step.to, (*steps, step)))
        return nearest[1]


def _spot(node: Node) -> Spot:
    return Spot(span=node[0], height=node[1], feature=node[2], threshold=node[3])


_known: dict[tuple[object, ...], Ways] = {}


def ways_of(play: Play, who: str) -> Ways:
    """The key is all that the rules ask about a mover. Each entry keeps alive the table that its key has the id of."""
    scene, me = play.scene, play.creature(who)
    place, gates, bridged = scene.placements[who], [], False
    for other in scene.placements.values():
        if other.threshold and me.opposes(play.creature(other.id)):
            gates.append(other.threshold)
            gate = scene.features.get(other.threshold)
            bridged = bridged or (gate is not None and scene.spans[gate.span].bridge)
    # Which way a held bridge can be left depends on where the mover is.
    whence = (place.span, place.came_from) if bridged else None
    mover = flies(play, who), rides_wind(play, who), place.stance, me.in_party, whence
    key = graph_of(scene), id(play.campaign.house_rules), mover, *gates
    ways = _known.get(key)
    if ways is None or (ways.features is not scene.features and ways.features != scene.features):
        if len(_known) > 200:
            _known.clear()
        ways = _known[key] = Ways(play, who)
    ways.features = scene.features
    return ways
