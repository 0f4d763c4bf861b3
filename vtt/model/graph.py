"""The span graph: what is next to what, and how far a missile must go."""

from collections import deque
from collections.abc import Mapping

from vtt.model.scene import Link, Scene


class SpanGraph:
    """Paths over a scene's spans. Get one from `graph_of`."""

    def __init__(self, scene: Scene) -> None:
        self.spans = scene.spans
        self.links = scene.links
        self._ways: dict[str, dict[str, Link]] = {span: {} for span in scene.spans}
        self._above: dict[str, list[str]] = {span: [] for span in scene.spans}
        self._reach: dict[tuple[str, bool], dict[str, int]] = {}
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

    def steps(self, a: str, b: str, *, over_walls: bool = False) -> int | None:
        """The links on the shortest path that a missile can take; None when there is no path."""
        if a == b:
            return 0
        if (a, over_walls) not in self._reach:
            self._reach[a, over_walls] = self._search(a, over_walls)
        return self._reach[a, over_walls].get(b)

    def _search(self, start: str, over_walls: bool) -> dict[str, int]:
        steps: dict[str, int] = {}
        seen: set[tuple[str, str]] = set()
        queue = deque([(start, "across", 0)])
        while queue:
            span, came, count = queue.popleft()
            if (span, came) in seen:
                continue
            seen.add((span, came))
            steps.setdefault(span, count)
            if came == "down":
                # Two decks over the same span are neighbours, not one place.
                queue.extend((upper, "up", count + 1) for upper in self._above[span])
            else:
                queue.extendleft((upper, "up", count) for upper in self._above[span])
            # Going up to a deck and straight down again would be a free way under it.
            if came != "up":
                queue.extendleft((lower, "down", count) for lower in self.spans[span].over)
            queue.extend(
                (other, "across", count + 1)
                for other, link in self._ways[span].items()
                if over_walls or not link.is_wall
            )
        return steps


_recent: deque[SpanGraph] = deque(maxlen=8)


def graph_of(scene: Scene) -> SpanGraph:
    """The scene's graph, kept for as long as its spans and links are unchanged."""
    for graph in tuple(_recent):
        if graph.spans is scene.spans and graph.links is scene.links:
            return graph
    graph = SpanGraph(scene)
    _recent.appendleft(graph)
    return graph
