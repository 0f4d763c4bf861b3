"""Taking along whatever is on ground that moves."""

import math
from collections.abc import Callable, Collection

from vtt.geometry import plane
from vtt.geometry.markings import carry_markings
from vtt.model import Feature, Link, Placement, Point, Scene, with_rows

Mover = Callable[[Point], Point]


def mover(centre: Point, to: Point, degrees: float = 0.0, stretch: float = 1.0) -> Mover:
    """Where points go when they are turned and stretched about a centre, and the centre is put somewhere."""
    cos, sin = stretch * math.cos(math.radians(degrees)), stretch * math.sin(math.radians(degrees))

    def moved(point: Point) -> Point:
        x, y = plane.offset(centre, point)
        return plane.tidy((to[0] + x * cos - y * sin, to[1] + x * sin + y * cos))

    return moved


def airborne(scene: Scene, place: Placement) -> bool:
    """Whether a creature is off the ground, and so stays where it is when the ground moves."""
    span = scene.spans[place.span]
    flying = place.stance != "standing" and place.height > 0 and place.feature is None
    return span.sky or (flying and not span.roofed)


def turned(feature: Feature, degrees: float) -> Feature:
    facing = None if feature.facing is None else (feature.facing + degrees) % 360
    return feature.but(angle=(feature.angle + degrees) % 360, facing=facing) if degrees else feature


def with_ends(link: Link, spans: Collection[str], to: Mover) -> Link:
    """An added link whose ends in some spans have moved with them."""
    if not link.added or len(link.border) != 2:
        return link
    ends = zip((link.a, link.b), link.border, strict=True)
    return link.but(border=tuple(to(point) if span in spans else point for span, point in ends))


def carried(scene: Scene, spans: Collection[str], to: Mover, degrees: float) -> Scene:
    """The scene with the pieces, link ends and tokens of some spans moved. The outlines are left to the caller."""
    features = (turned(f, degrees).but(at=to(f.at)) for f in scene.features.values() if f.span in spans)
    links = (with_ends(link, spans, to) for link in scene.links.values() if link.a in spans or link.b in spans)
    aboard = (place for place in scene.placements.values() if place.span in spans and not airborne(scene, place))
    return carry_markings(scene, spans, to, degrees).but(
        features=with_rows(scene.features, *features),
        links=with_rows(scene.links, *links),
        placements=with_rows(scene.placements, *(place.but(at=to(place.at)) for place in aboard if place.at)),
    )
