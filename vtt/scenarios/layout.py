"""Shapes for a scenario's bare graph, so that a saved scenario is a map like any other.

Each span is a hexagon, put beside those it is linked to where the grid allows. Other links become added ones.
"""

import math

from vtt.geometry import plane
from vtt.model import Body, Feature, Link, Point, Scene, Span, graph_of

Cell = tuple[int, int]
_AROUND = ((1, 0), (0, 1), (-1, 0), (1, -1), (-1, 1), (0, -1))
_ACROSS = 18.0
_RADIUS = _ACROSS / math.sqrt(3)
_ISLAND = "island"


def laid_out(scene: Scene) -> Scene:
    """The same graph, with outlines, borders and places for its terrain."""
    cells = _cells(scene)
    spans: dict[str, Span] = {}
    bodies = {_ISLAND: Body(id=_ISLAND, name="Island")}
    for span in scene.spans.values():
        body = None if span.sky else f"over-{span.id}" if span.over else _ISLAND
        if span.over and body:
            bodies[body] = Body(id=body, name=span.name, kind="balloon")
        centre, radius = _centre(cells[span.id]), _RADIUS * (0.45 if span.over else 1)
        outline = tuple(plane.tidy(plane.toward(centre, 30 + 60 * corner, radius)) for corner in range(6))
        spans[span.id] = span.but(outline=outline, body=body, ground="deck" if span.over else span.ground)
    links = {key: _drawn_link(link, spans, cells) for key, link in scene.links.items()}
    # More sky than the scenario's own would open new lines of fire. An edit of the map draws it all round instead.
    open_sky = any(span.sky for span in spans.values())
    scene = scene.checked(spans=spans, links=links, bodies=bodies, open_sky=open_sky)
    return scene.but(features={key: _placed(scene, feature) for key, feature in scene.features.items()})


def _centre(cell: Cell) -> Point:
    return (_ACROSS * (cell[0] + cell[1] / 2), _RADIUS * 1.5 * cell[1])


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + q, cell[1] + r) for q, r in _AROUND]


def _cells(scene: Scene) -> dict[str, Cell]:
    graph = graph_of(scene)
    cells: dict[str, Cell] = {}
    taken: dict[Cell, str] = {}
    waiting = sorted((span for span in scene.spans if not scene.spans[span].over), key=lambda s: -len(graph.ways(s)))
    while waiting:
        span = next((span for span in waiting if not cells.keys().isdisjoint(graph.ways(span))), waiting[0])
        waiting.remove(span)
        cells[span] = _best_cell(scene, span, cells, taken)
        taken[cells[span]] = span
    for deck in sorted((span for span in scene.spans.values() if span.over), key=lambda span: span.level):
        cells[deck.id] = cells.get(deck.over[0], (0, 0))
    return cells


def _best_cell(scene: Scene, span: str, cells: dict[str, Cell], taken: dict[Cell, str]) -> Cell:
    linked = [cells[other] for other in graph_of(scene).ways(span) if other in cells]
    free = [near for cell in linked for near in _beside(cell) if near not in taken]
    if not free:
        return (max((q for q, _ in taken), default=-2) + 2, 0)

    def badness(cell: Cell) -> tuple[int, int, float]:
        touching = [near for near in _beside(cell) if near in taken]
        wanted = sum(near in linked for near in touching)
        # High ground goes to the back, where it hides nothing in the tilted view.
        return -wanted, len(touching) - wanted, cell[1] * scene.spans[span].level

    return min(free, key=badness)


def _drawn_link(link: Link, spans: dict[str, Span], cells: dict[str, Cell]) -> Link:
    a, b = spans[link.a], spans[link.b]
    if not (a.over or b.over) and cells[link.b] in _beside(cells[link.a]):
        far = _centre(cells[link.b])
        return link.but(border=tuple(sorted(a.outline, key=lambda corner: math.dist(corner, far))[:2]))
    return link.but(added=True, border=plane.closest_ends(a.outline, b.outline))


def _placed(scene: Scene, feature: Feature) -> Feature:
    if feature.link:
        at, angle = plane.doorway(scene, scene.links[feature.link], feature.span)
        return feature.but(at=at, angle=angle)
    outline = scene.spans[feature.span].outline
    bearing = 320 if feature.height else 150 if feature.cover else 230
    return feature.but(at=plane.tidy(plane.toward(plane.middle(outline), bearing, plane.width(outline) * 0.28)))
