"""The span graph: what is next to what, and how far a missile must go."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from vtt.model.scene import Link, Scene


class SpanGraph:
    """Paths over a scene's spans. Get one from `graph_of`."""

    def __init__(self, scene: Scene) -> None:
        self.spans = scene.spans
        self.links = scene.links
        self.highest = max((span.level for span in scene.spans.values()), default=0)
        self.memo: dict[object, Any] = {}
        """A cache for what the rules derive from the graph."""
        self._ways: dict[str, dict[str, Link]] = {span: {} for span in scene.spans}
        self._above: dict[str, list[str]] = {span: [] for span in scene.spans}
        self._reach: dict[tuple[str, bool], dict[str, int]] = {}
        self._links_apart: dict[str, dict[str, int]] = {}
        for link in scene.links.values():
            self._ways[link.a][link.b] = self._ways[link.b][link.a] = link
        for span in scene.spans.values():
            for beneath in span.over:
                self._above[beneath].append(span.id)

    def ways(self, span: str) -> Mapping[str, Link]:
        """The linked spans, each with its link, of whatever kind."""
        return self._ways[span]

    def above(self, span: str) -> list[str]:
        """The spans that lie directly over this one."""
        return self._above[span]

    def open_below(self, span: str) -> list[str]:
        """The spans directly beneath this one, with no roof between."""
        spans = self.spans
        return [] if spans[span].roofed else [lower for lower in spans[span].over if not spans[lower].roofed]

    def open_above(self, span: str) -> list[str]:
        """The spans directly over this one, with no roof between."""
        spans = self.spans
        return [] if spans[span].roofed else [upper for upper in self._above[span] if not spans[upper].roofed]

    def headroom(self, span: str) -> int | None:
        """The greatest height in a roofed span that has a floor above it; None where nothing limits the height."""
        spans = self.spans
        if not (spans[span].roofed and self._above[span]):
            return None
        return max(0, min(spans[upper].level for upper in self._above[span]) - spans[span].level - 1)

    def links_apart(self, a: str, b: str) -> int | None:
        """The fewest links between two spans, whatever is in the way; None when none lead there."""
        if a not in self._links_apart:
            found, queue = {a: 0}, deque([a])
            while queue:
                span = queue.popleft()
                beyond = [other for other in self._ways[span] if other not in found]
                found.update(dict.fromkeys(beyond, found[span] + 1))
                queue.extend(beyond)
            self._links_apart[a] = found
        return self._links_apart[a].get(b)

    def steps(self, a: str, b: str, *, over_walls: bool = False) -> int | None:
        """The links on the shortest path that a missile can take; None when there is no path.

        A roofed span is in sight only of those that it is linked to. A secret link passes nothing, and a path may
        start or end in a secret span but not go through one, so that no range gives a secret away.
        """
        if a == b:
            return 0
        if (a, over_walls) not in self._reach:
            self._reach[a, over_walls] = self._search(a, over_walls)
        return self._reach[a, over_walls].get(b)

    def _search(self, start: str, over_walls: bool) -> dict[str, int]:
        spans = self.spans
        doorways = [other for other, link in self._ways[start].items() if not (link.is_wall or link.secret)]
        if spans[start].roofed:
            return dict.fromkeys(doorways, 1)
        steps = {other: 1 for other in doorways if spans[other].roofed}
        seen: set[tuple[str, str]] = set()
        queue = deque([(start, "across", 0)])
        while queue:
            span, came, count = queue.popleft()
            if (span, came) in seen:
                continue
            seen.add((span, came))
            steps.setdefault(span, count)
            if spans[span].secret and span != start:
                continue
            if came == "down":
                # Two decks over the same span are neighbours, not one place.
                queue.extend((upper, "up", count + 1) for upper in self.open_above(span))
            else:
                queue.extendleft((upper, "up", count) for upper in self.open_above(span))
            # Going up to a deck and straight down again would be a free way under it.
            if came != "up":
                queue.extendleft((lower, "down", count) for lower in self.open_below(span))
            queue.extend(
                (other, "across", count + 1)
                for other, link in self._ways[span].items()
                if (over_walls or not link.is_wall) and not (link.secret or spans[other].roofed)
            )
        return steps


_MOST_KEPT = 32
_graphs: list[SpanGraph] = []
_by_ids: dict[tuple[int, int], tuple[SpanGraph, object, object]] = {}
"""By the ids of a scene's spans and links, which each entry keeps alive."""


def graph_of(scene: Scene) -> SpanGraph:
    """The scene's graph. Equal maps share one, since in a forecast the same bridge falls in every fight."""
    spans, links = scene.spans, scene.links
    if seen := _by_ids.get((id(spans), id(links))):
        return seen[0]
    graph = next((each for each in _graphs if each.links == links and each.spans == spans), None)
    if graph is None:
        graph = SpanGraph(scene)
        _graphs[:] = graph, *_graphs[: _MOST_KEPT - 1]
    if len(_by_ids) >= _MOST_KEPT:
        _by_ids.clear()
    _by_ids[id(spans), id(links)] = graph, spans, links
    return graph
