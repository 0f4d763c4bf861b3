"""The GM's own scenery: pieces made from pictures, and what is drawn on a map."""

from typing import Annotated, Literal

from pydantic import Field

from vtt.model.record import Level, Point, Row, Text

MOST_POINTS = 5_000
Anchored = tuple[str, Point]
"""The span that a point moves with, or '' for none, and the point."""


class OwnPiece(Row):
    """A picture in the palette. A piece that is placed from it is a copy, and needs it no more."""

    name: Text
    picture: str
    piece: Literal["upright", "overhead"] = "upright"
    """Whether the picture shows the thing from the side, or from above."""
    size: Annotated[float, Field(ge=0.5, le=5)] = 1.0
    cover: bool = False
    threshold: Annotated[int, Field(ge=0, le=100)] = 0
    height: Annotated[int, Field(ge=0, le=100)] = 0
    stairs: bool = False


class Marking(Row):
    """A road, lettering, or a stroke of the pen. Rules don't read it."""

    kind: Literal["road", "lettering", "stroke"]
    points: Annotated[tuple[Anchored, ...], Field(min_length=1, max_length=MOST_POINTS)]
    """Lettering has one: its middle. All of a stroke's have the same span."""
    width: Annotated[float, Field(gt=0, le=10_000)]
    """In metres; for lettering, how tall it is."""
    level: Level = 0
    """The level of what has no span."""
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = "#b08850"
    text: Annotated[Text, Field(max_length=200)] = ""
    angle: float = 0.0

    @property
    def span(self) -> str:
        return self.points[0][0]
