"""Universal VTT maps: `.dd2vtt`, `.df2vtt` and `.uvtt`."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from vtt.errors import BadInput, explain
from vtt.mapping.uvtt.floor_plan import FloorPlan, Portal
from vtt.model import Point
from vtt.storage.formats.big_json import from_base64

METRES_PER_SQUARE = 1.524
MOST_SQUARES = 1_000
MOST_POINTS = 100_000
MOST_PORTALS = 2_000
_LONGEST_PATH = 1024
_PICTURE_STARTS = ("iVBOR", "/9j/", "UklGR", "R0lGO", "data:")
"""How PNG, JPEG, WebP and GIF begin in base64."""

_Squares = Annotated[float, Field(ge=-100_000, le=100_000)]
_OrNone = BeforeValidator(lambda value: [] if value is None else value)


class _MapPart(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Point(_MapPart):
    x: _Squares
    y: _Squares


class _Size(_MapPart):
    x: Annotated[float, Field(ge=0.1, le=MOST_SQUARES)]
    y: Annotated[float, Field(ge=0.1, le=MOST_SQUARES)]


class _Resolution(_MapPart):
    map_origin: _Point | None = None
    map_size: _Size
    pixels_per_grid: Annotated[float, Field(ge=1, le=100_000)]


class _Portal(_MapPart):
    bounds: Annotated[list[_Point], Field(min_length=2)]
    closed: bool | None = True


class _Map(_MapPart):
    resolution: _Resolution
    line_of_sight: Annotated[list[list[_Point]], _OrNone] = []
    objects_line_of_sight: Annotated[list[list[_Point]], _OrNone] = []
    portals: Annotated[list[_Portal], _OrNone, Field(max_length=MOST_PORTALS)] = []
    image: str | None = None


class UniversalMap(NamedTuple):
    plan: FloorPlan
    metres_per_pixel: float
    picture: bytes | None


def read_map(data: dict[str, Any]) -> UniversalMap:
    """A map in metres from its top left corner. `image` may be a path, which is never opened."""
    lines = [line for key in ("line_of_sight", "objects_line_of_sight") for line in _listed(data.get(key))]
    if sum(len(_listed(line)) + 1 for line in lines) > MOST_POINTS:
        raise BadInput(f"line_of_sight: the walls have more than the limit of {MOST_POINTS:,} points")
    try:
        written = _Map.model_validate(data)
    except ValidationError as error:
        raise BadInput(_in_plain_words(explain(error))) from None
    resolution = written.resolution
    origin = resolution.map_origin or _Point(x=0, y=0)

    def metres(point: _Point) -> Point:
        return ((point.x - origin.x) * METRES_PER_SQUARE, (point.y - origin.y) * METRES_PER_SQUARE)

    plan = FloorPlan(
        size=(resolution.map_size.x * METRES_PER_SQUARE, resolution.map_size.y * METRES_PER_SQUARE),
        walls=tuple(tuple(map(metres, line)) for line in written.line_of_sight),
        objects=tuple(tuple(map(metres, line)) for line in written.objects_line_of_sight),
        portals=tuple(
            Portal(metres(each.bounds[0]), metres(each.bounds[-1]), window=each.closed is False)
            for each in written.portals
        ),
    )
    return UniversalMap(plan, METRES_PER_SQUARE / resolution.pixels_per_grid, _picture(written.image or ""))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _in_plain_words(message: str) -> str:
    for name in ("_Point", "_Size", "_Resolution", "_Portal"):
        message = message.replace(f"a valid dictionary or instance of {name}", "an object, in braces")
    return message


def _picture(image: str) -> bytes | None:
    image = image.strip()
    if len(image) <= _LONGEST_PATH and not image.startswith(_PICTURE_STARTS):
        return None
    if (data := from_base64(image)) is None:
        raise BadInput("image: the picture's base64 text is damaged")
    return data
