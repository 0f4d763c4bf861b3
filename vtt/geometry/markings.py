"""Keeping roads, lettering and strokes on the ground that they were drawn on."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from vtt.geometry import plane
from vtt.model import Point, Scene
from vtt.model.scenery import Anchored, Marking

_STEPS = 3
"""A road has this many points to its width. Where two are a whole width apart, it is broken."""


def paved(line: Sequence[Point], width: float) -> Iterator[Point]:
    """A line as a road's points."""
    yield from line[:1]
    for a, b in pairwise(line):
        steps = math.ceil(math.dist(a, b) * _STEPS / width)
        yield from (plane.tidy(plane.between(a, b, step / steps)) for step in range(1, steps + 1))


def stretches_on(road: Marking, span: str) -> list[list[Point]]:
    """The unbroken parts of a road on one span. Each reaches on to its first point on the next."""
    found: list[list[Point]] = []
    for (one, a), (other, b) in pairwise(road.points):
        if span in (one, other) and math.dist(a, b) <= road.width:
            if not found or found[-1][-1] != a:
                found.append([a])
            found[-1].append(b)
    return found


def _changed(scene: Scene, change: Callable[[Marking], Marking]) -> Scene:
    """The scene with each marking changed, less those that are left with no points."""
    pairs = ((old, change(old)) for old in scene.markings.values())
    markings = {old.id: old if new == old else new for old, new in pairs if new.points}
    return scene if markings == scene.markings else scene.but(markings=markings)


def carry_markings(scene: Scene, spans: Collection[str], to: Callable[[Point], Point], degrees: float = 0) -> Scene:
    """The scene with all that is drawn on some spans moved as they are."""

    def moved(marking: Marking) -> Marking:
        points = tuple((span, to(at) if span in spans else at) for span, at in marking.points)
        turn = degrees if marking.kind == "lettering" and marking.span in spans else 0
        return marking.but(points=points, angle=(marking.angle + turn) % 360)

    return _changed(scene, moved)


def stretch_markings(scene: Scene, to: Callable[[Point], Point], factor: float) -> Scene:
    """The scene with all that is drawn on it brought to another scale."""
    return _changed(
        carry_markings(scene, {"", *scene.spans}, to),
        lambda each: each.but(width=min(10_000, max(0.01, each.width * factor))),
    )


def rehome_markings(scene: Scene, home: Callable[[str, Point], str | None]) -> Scene:
    """After an edit, each point goes to the span that `home` gives for it. With none, it goes with its ground."""

    def rehomed(marking: Marking) -> Marking:
        if marking.kind == "road":
            return marking.but(points=tuple((new, at) for old, at in marking.points if (new := home(old, at))))
        old, start = marking.points[0]
        new = home(old, start) if old else ""
        new = old if new is None and old in scene.spans else new
        return marking.but(points=() if new is None else tuple((new, at) for _, at in marking.points))

    return _changed(scene, rehomed)


def known_markings(whole: Scene, known: Scene) -> Scene:
    """The players' map with only what is drawn on ground that they know, and the strokes, which are for them."""
    seen = {key for key, span in known.spans.items() if span.explored and span.outline}

    def on_known(span: str, at: Point) -> Iterator[Anchored]:
        """Where known ground has grown over a secret span, a gap in the road would show that span's shape."""
        if span in seen:
            yield span, at
        elif (lost := whole.spans.get(span)) and lost.secret and not lost.roofed:
            over = (key for key in sorted(seen) if known.spans[key].body == lost.body and not known.spans[key].roofed)
            yield from [(key, at) for key in over if plane.contains(known.spans[key].outline, at)][:1]

    def told(marking: Marking) -> Marking:
        if marking.kind == "road":
            points = [each for span, at in marking.points for each in on_known(span, at)]
            return marking.but(points=tuple(points) if any(span in seen for span, _ in marking.points) else (), level=0)
        if not marking.span or marking.span in seen:
            return marking
        if marking.kind == "lettering" or marking.span not in whole.spans:
            return marking.but(points=())
        return marking.but(points=tuple(("", at) for _, at in marking.points), level=whole.spans[marking.span].level)

    return _changed(known, told)
