"""A scene's backdrop: laying it, scaling it, and taking it away."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from vtt.engine import Command, Giver, Play
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.markings import stretch_markings
from vtt.mapping.faults import outline_fault
from vtt.model import Backdrop, Point, Scene, with_rows

WIDEST = 2_000.0
"""The most metres that a scene's spans may reach across."""
_USUAL_SPANS = 4
"""A picture with nothing to go by is taken to be this many spans long."""


def fitted(scene: Scene, picture: str, width: int, height: int) -> Backdrop:
    """A picture laid where it most likely belongs: in the old one's place, under imported walls, or under the spans."""
    ground = [point for span in scene.spans.values() if not span.sky for point in span.outline]
    at, scale = (0.0, 0.0), _USUAL_SPANS * scene.span_metres / max(width, height)
    if old := scene.backdrop:
        at, scale = old.at, old.metres_per_pixel * old.width / width
    elif scene.map_metres_per_pixel:
        scale = scene.map_metres_per_pixel
    elif ground:
        low, high = plane.bounds(ground)
        (across, down), (x, y) = plane.offset(low, high), plane.between(low, high)
        scale = 1.1 * max(across / width, down / height, 1 / max(width, height))
        at = plane.tidy((x - scale * width / 2, y - scale * height / 2))
    return Backdrop(picture=picture, width=width, height=height, metres_per_pixel=min(scale, 1000), at=at)


def backdrop_report(scene: Scene) -> dict[str, Any]:
    """The backdrop's size and an imported map's doors, in its pixels, as JSON data."""
    backdrop = scene.backdrop
    corner = backdrop.at if backdrop else (0.0, 0.0)
    scale = backdrop.metres_per_pixel if backdrop else scene.map_metres_per_pixel or 1.0

    def pixels(metres: float) -> float:
        value = round(metres / scale, 2)
        return int(value) if value.is_integer() else value

    return {
        "backdrop": {"width": backdrop.width, "height": backdrop.height} if backdrop else None,
        "doors": [{"x": pixels(x - corner[0]), "y": pixels(y - corner[1])} for x, y in scene.doors],
    }


class SetBackdrop(Command):
    """Lay a picture under the scene in view, or with None take it away."""

    tag: ClassVar[str] = "atlas.set-backdrop"
    given_by: ClassVar[Giver] = "gm"
    backdrop: Backdrop | None

    def label(self, play: Play) -> str:
        return "Set the backdrop" if self.backdrop else "Remove the backdrop"

    async def run(self, play: Play) -> None:
        play.put(play.scene.but(backdrop=self.backdrop))


class ScaleBackdrop(Command):
    """Resize or move the backdrop. An imported map's walls go with it, and if wanted all that stands on it."""

    tag: ClassVar[str] = "atlas.scale-backdrop"
    given_by: ClassVar[Giver] = "gm"
    metres_per_pixel: Annotated[float, Field(gt=0, le=1000)]
    at: Point
    with_spans: bool = True

    def label(self, play: Play) -> str:
        return "Scale the backdrop"

    async def run(self, play: Play) -> None:
        from vtt.mapping.edits.resettle import rebuild

        scene, old = play.scene, play.scene.backdrop
        if old is None:
            raise Refused("This scene has no backdrop.")
        factor = self.metres_per_pixel / old.metres_per_pixel

        def moved(point: Point) -> Point:
            return (self.at[0] + (point[0] - old.at[0]) * factor, self.at[1] + (point[1] - old.at[1]) * factor)

        scene = scene.but(
            backdrop=old.but(metres_per_pixel=self.metres_per_pixel, at=self.at),
            map_metres_per_pixel=scene.map_metres_per_pixel and self.metres_per_pixel,
            walls=tuple(tuple(plane.tidy(moved(point)) for point in wall) for wall in scene.walls),
            doors=tuple(map(moved, scene.doors)),
        )
        if self.with_spans and scene.spans:
            scene = _stretched(scene, lambda point: plane.tidy(moved(point)))
            _check_size(scene, factor)
            scene = stretch_markings(scene, lambda point: plane.tidy(moved(point)), factor)
            play.put(scene)
            await rebuild(play, scene)
        else:
            play.put(scene)


def _stretched(scene: Scene, moved: Callable[[Point], Point]) -> Scene:
    return scene.but(
        spans=with_rows({}, *(span.but(outline=tuple(map(moved, span.outline))) for span in scene.spans.values())),
        links=with_rows({}, *(link.but(border=tuple(map(moved, link.border))) for link in scene.links.values())),
        features=with_rows({}, *(feature.but(at=moved(feature.at)) for feature in scene.features.values())),
        placements=with_rows({}, *(place.but(at=place.at and moved(place.at)) for place in scene.placements.values())),
    )


def _check_size(scene: Scene, factor: float) -> None:
    ground = {key: span for key, span in scene.spans.items() if span.outline and not span.sky}
    points = [point for span in ground.values() for point in span.outline]
    if factor > 1 and points and max(plane.offset(*plane.bounds(points))) > WIDEST:
        raise Refused(f"The spans would reach more than {WIDEST:,.0f} metres across. Choose a smaller size.")
    if factor < 1 and any(plane.area(span.outline) < 0.5 or outline_fault(span.outline) for span in ground.values()):
        raise Refused("Some spans would be too small to stand in. Choose a larger size.")
