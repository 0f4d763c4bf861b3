"""What is wrong with a scene, and where nobody can get to."""

from collections.abc import Container, Iterator

from vtt.mapping.floors import same_floor
from vtt.model import Point, Scene, graph_of, link_id


def faults(scene: Scene, creatures: Container[str] | None = None, *, outlines: bool = True) -> list[str]:
    """Each thing that makes a scene invalid, in words. Checking `outlines` is the slow part, and loads shapely."""
    found = [*_span_faults(scene), *_link_faults(scene), *_feature_faults(scene), *_placement_faults(scene, creatures)]
    return [*found, *_outline_faults(scene)] if outlines else found


def _missing(place: str, what: str, name: str | None, known: Container[str]) -> Iterator[str]:
    if name is not None and name not in known:
        yield f"{place}: there is no {what} {name!r}"


def _span_faults(scene: Scene) -> Iterator[str]:
    for span in scene.spans.values():
        place = f"span {span.id!r}"
        yield from _missing(place, "island or vessel", span.body, scene.bodies)
        for lower in span.over:
            yield from _missing(place, "span beneath it called", lower, scene.spans)
        if span.id in span.over:
            yield f"{place}: it lies over itself"
        if span.host == span.id:
            yield f"{place}: it is a room of itself"


def _link_faults(scene: Scene) -> Iterator[str]:
    for link in scene.links.values():
        place = f"link {link.id!r}"
        for end in (link.a, link.b):
            yield from _missing(place, "span", end, scene.spans)
        if link.a == link.b:
            yield f"{place}: both ends are in the same span"
        elif link.id != link_id(link.a, link.b):
            yield f"{place}: it joins {link.a!r} and {link.b!r}"


def _feature_faults(scene: Scene) -> Iterator[str]:
    for feature in scene.features.values():
        place = f"terrain {feature.id!r}"
        yield from _missing(place, "span", feature.span, scene.spans)
        yield from _missing(place, "link", feature.link, scene.links)
        link = scene.links.get(feature.link or "")
        if link and feature.span not in (link.a, link.b):
            yield f"{place}: its link does not lead to its span"


def _placement_faults(scene: Scene, creatures: Container[str] | None) -> Iterator[str]:
    for token in scene.placements.values():
        place = f"token {token.id!r}"
        yield from _missing(place, "creature", token.id, scene.placements if creatures is None else creatures)
        yield from _missing(place, "span", token.span, scene.spans)
        yield from _missing(place, "high ground", token.feature, scene.features)
        yield from _missing(place, "threshold", token.threshold, scene.features)
        yield from _missing(place, "token to be behind called", token.behind, scene.placements)
        span, perch = scene.spans.get(token.span), scene.features.get(token.feature or "")
        if span and not span.sky and token.height < 0:
            yield f"{place}: it is under the ground"
        if perch and perch.span != token.span:
            yield f"{place}: its high ground is in another span"


def outline_fault(outline: tuple[Point, ...]) -> str:
    """Why an outline is no shape; empty when it is one."""
    import shapely

    from vtt.geometry.shapes import polygon

    if polygon(outline).is_empty:
        return "its outline encloses nothing"
    return "" if shapely.Polygon(outline).is_valid else "its outline crosses itself"


def _outline_faults(scene: Scene) -> Iterator[str]:
    drawn = [span for span in scene.spans.values() if span.outline]
    if not drawn:
        return
    import shapely

    from vtt.geometry.shapes import overlap, polygon

    yield from (f"span {span.id!r}: {fault}" for span in drawn if (fault := outline_fault(span.outline)))
    ground = [span for span in drawn if not span.sky]
    shapes = [polygon(span.outline) for span in ground]
    for i, j in shapely.STRtree(shapes).query(shapes).T.tolist() if ground else ():
        a, b = ground[i], ground[j]
        if (
            i < j
            and same_floor(a, b)
            and overlap(a.outline, b.outline) > 1 + 0.02 * min(shapes[i].area, shapes[j].area)
        ):
            yield f"span {a.id!r}: it overlaps {b.id!r} of the same island"


def on_foot_from(scene: Scene, starts: set[str]) -> set[str]:
    """The ground that can be walked, climbed or jumped down to from some spans."""
    graph = graph_of(scene)
    reached: set[str] = set()
    waiting = list(starts)
    while waiting:
        span = scene.spans[waiting.pop()]
        if span.id not in reached and not span.sky:
            reached.add(span.id)
            waiting += [other for other, link in graph.ways(span.id).items() if link.kind not in ("gap", "wall")]
            waiting += graph.open_below(span.id)
    return reached


def unreachable(scene: Scene) -> list[str]:
    """The ground that nobody in the scene can reach on foot; with nobody there, all but the largest joined part."""
    ground = {span.id for span in scene.ground_spans()}
    reached = on_foot_from(scene, {place.span for place in scene.placements.values()})
    left = set() if reached else set(ground)
    while left:
        part = on_foot_from(scene, {min(left)})
        reached, left = max(reached, part, key=len), left - part
    return sorted(ground - reached)
