"""A scene: spans, the links between them, terrain, and where everyone stands."""

import math
from typing import Annotated, Literal

from pydantic import Field

from vtt.model.clock import Clock, Trigger
from vtt.model.record import AnyPart, Level, Point, Record, Row, Table, Text
from vtt.model.scenery import Marking

MOST_TO_WIN = 9_999

LinkKind = Literal["open", "stairs", "ladder", "bridge", "gap", "wall"]
Stance = Literal["standing", "flying", "floating", "plunging"]


class Body(Row):
    """An island or a vessel: spans that move, rise and sink together."""

    name: Text = ""
    kind: Literal["island", "skyreme", "balloon"] = "island"
    vessel: str = ""
    """The campaign's vessel that this is. It may have gone."""


class Span(Row):
    """A named patch of ground, or of open sky."""

    name: Text = ""
    body: str | None = None
    level: Level = 0
    sky: bool = False
    """Whether the span has no ground. Its level is then 0, so a height here is an elevation, and may be negative."""
    ground: str = "grass"
    over: tuple[str, ...] = ()
    """The spans directly beneath this one, the most overlapped first."""
    outline: tuple[Point, ...] = ()
    explored: bool = True
    roofed: bool = False
    """A room, a cellar or a cave: entered, seen into and shot into only along its links."""
    bridge: bool = False
    """A narrow span with a drop on both sides, and no rock beneath it."""
    secret: bool = False
    """For the players it does not exist."""
    host: str | None = None
    """The span that this is a cellar, storey or room of, and moves with. It may have gone."""
    piece: str | None = None
    """The building that this is a floor of. Its outline is then the building's."""

    @property
    def known(self) -> bool:
        """Whether the players may know what is in the span."""
        return self.explored and not self.secret

    @property
    def title(self) -> str:
        """The span's name, or what stands for one in a list."""
        return self.name or ("Open sky" if self.sky else "Unnamed span")


class Link(Row):
    """The way between two spans."""

    a: str
    b: str
    kind: LinkKind = "open"
    added: bool = False
    """Put there by the GM; other links follow from borders."""
    border: tuple[Point, ...] = ()
    """The line that the spans share. For an added link, its end in `a` and its end in `b`."""
    door: Literal["open", "shut"] | None = None
    secret: bool = False
    """For the players it does not exist."""

    @property
    def is_wall(self) -> bool:
        """A shut door is a wall."""
        return self.kind == "wall" or self.door == "shut"

    @property
    def obstacle(self) -> str:
        """What stops someone on foot: 'wall', 'shut door' or 'gap'; empty when nothing does."""
        return self.kind if self.kind in ("wall", "gap") else "shut door" if self.door == "shut" else ""

    def other(self, span: str) -> str:
        """The span at the far end."""
        return self.b if span == self.a else self.a


def link_id(a: str, b: str) -> str:
    """Two spans have one link at most, and this is its id."""
    return f"{a}~{b}" if a < b else f"{b}~{a}"


class Feature(Row):
    """A piece of terrain: any mix of cover, threshold and high ground."""

    span: str
    name: Text = ""
    piece: str = "wall"
    """The piece of art that the feature is drawn as."""
    picture: str | None = None
    """The hash of the GM's own picture, which the pieces 'upright' and 'overhead' show."""
    at: Point = (0.0, 0.0)
    angle: float = 0.0
    """Degrees clockwise on the plan, from east."""
    size: Annotated[float, Field(ge=0.5, le=5)] = 1.0
    """How many times its usual length and width it is."""
    cover: bool = False
    facing: float | None = None
    """The direction, like `angle`, from which the cover hides; None for every side."""
    threshold: Annotated[int, Field(ge=0, le=100)] = 0
    """How many creatures it holds as a threshold; 0 when it is none."""
    link: str | None = None
    """The link that the threshold sits on; None when it is within the span."""
    height: Annotated[int, Field(ge=0, le=100)] = 0
    """Vertical spans of high ground."""
    stairs: bool = False
    """The high ground can be walked up."""
    secret: bool = False
    """For the players it does not exist."""

    def covers_from(self, point: Point) -> bool:
        """Whether the feature can hide someone from an observer who stands there."""
        if not self.cover or self.facing is None:
            return self.cover
        toward = math.radians(self.facing)
        return (point[0] - self.at[0]) * math.cos(toward) + (point[1] - self.at[1]) * math.sin(toward) >= 0


class Spot(Record):
    """Somewhere a creature can be."""

    span: str
    at: Point | None = None
    """The point, only for drawing and the facing of cover; None leaves the choice to the map."""
    height: Level = 0
    feature: str | None = None
    """The high ground that is stood or climbed on."""
    threshold: str | None = None
    """The feature that is occupied as a threshold."""


_SPOT_FIELDS, _NOWHERE = tuple(Spot.model_fields), Spot.model_construct(span="")


class Placement(Row, Spot):
    """A creature's place in a scene. Its id is the creature's."""

    stance: Stance = "standing"
    behind: str | None = None
    """The creature in a threshold that shields this one."""
    unseen: bool = False
    """Staged by the GM, and unknown to the players."""
    came_from: str | None = None
    """On a bridge, the end that the creature stepped onto it from."""

    @property
    def spot(self) -> Spot:
        return _NOWHERE.but(**{name: getattr(self, name) for name in _SPOT_FIELDS})

    def moved(self, to: Spot) -> "Placement":
        """The same creature elsewhere, and so behind nobody."""
        came_from = self.came_from if to.span == self.span else None
        return self.but(**{name: getattr(to, name) for name in _SPOT_FIELDS}, behind=None, came_from=came_from)


class Backdrop(Record):
    """A picture that lies under the spans."""

    picture: str
    """The hash under which the campaign file keeps it."""
    width: Annotated[int, Field(gt=0)]
    height: Annotated[int, Field(gt=0)]
    """Pixels of the upright original."""
    metres_per_pixel: Annotated[float, Field(gt=0, le=1000)] = 0.05
    at: Point = (0.0, 0.0)
    """The picture's top left corner."""
    cropped: bool = False
    """Only what lies within the spans is shown, as it is to players while the rest may hold a secret."""


class Scene(Row):
    """One map, and the creatures on it."""

    name: Text = ""
    file_name: Text = ""
    """The picture or map that it was made from. The players don't read a name that is still this."""
    read_aloud: Text = ""
    goal: Text = ""
    """What the scene opens with. These two are the GM's until `story_shared`."""
    story_shared: bool = False
    win_by: Literal["beating", "holding", "saving"] = "beating"
    win_count: Annotated[int, Field(ge=1, le=MOST_TO_WIN)] = 5
    """What the forecast takes for a win: beating the foes, holding for so many rounds, or saving so many people."""
    order: int = 0
    span_metres: Annotated[float, Field(ge=1, le=1000)] = 15.0
    """The map's scale: how wide a span of open sky is."""
    open_sky: bool = True
    """False indoors and on a mainland, where there is no sky round the spans to cross or fall into."""
    island: str = ""
    """The island that the scene is on; empty in a game that has no realm."""
    backdrop: Backdrop | None = None
    map_metres_per_pixel: Annotated[float, Field(gt=0, le=1000)] | None = None
    """The scale that an imported map was drawn at, for one that came without its picture."""
    walls: tuple[tuple[Point, ...], ...] = ()
    doors: tuple[Point, ...] = ()
    """Walls and doors of an imported map. Rules don't read them."""
    rules: AnyPart | None = None
    """What the ruleset keeps for the scene: the round, things on the ground."""
    bodies: Table[Body] = Field(default_factory=dict)
    spans: Table[Span] = Field(default_factory=dict)
    links: Table[Link] = Field(default_factory=dict)
    features: Table[Feature] = Field(default_factory=dict)
    placements: Table[Placement] = Field(default_factory=dict)
    markings: Table[Marking] = Field(default_factory=dict)
    clocks: Table[Clock] = Field(default_factory=dict)
    triggers: Table[Trigger] = Field(default_factory=dict)

    def elevation(self, spot: Spot) -> int:
        """The level of the ground plus the height above it."""
        return self.spans[spot.span].level + spot.height

    def has(self, spot: Spot) -> bool:
        """Whether all that a spot names is on the map."""
        return spot.span in self.spans and all(not f or f in self.features for f in (spot.feature, spot.threshold))

    def feature_at(self, spot: Spot) -> Feature | None:
        """The high ground or the threshold that is stood in."""
        return self.features.get(spot.feature or spot.threshold or "")

    def held_link(self, spot: Spot) -> Link | None:
        """The link whose threshold is stood in, while there is a way through it."""
        gate = self.features.get(spot.threshold or "")
        link = self.links.get(gate.link or "") if gate else None
        return link if link and spot.span in (link.a, link.b) and not (link.obstacle or link.secret) else None

    def spans_of(self, spot: Spot) -> tuple[str, ...]:
        """The spans that a spot counts as being in: its own, and for a threshold on a link the far one too."""
        link = self.held_link(spot) if spot.threshold else None
        return (spot.span, link.other(spot.span)) if link else (spot.span,)

    def from_side(self, start: Spot, to: Spot) -> Spot:
        """A spot as it is meant by someone at `start`: a gate is held from the side that one is on."""
        across = start.span in self.spans_of(to)[1:] and not start.height
        return to.but(span=start.span, at=start.at) if across else to

    def same_span(self, a: Spot, b: Spot) -> bool:
        return a.span == b.span or not set(self.spans_of(a)).isdisjoint(self.spans_of(b))

    def in_mid_air(self, spot: Spot) -> bool:
        return self.spans[spot.span].sky or (spot.height > 0 and spot.feature is None)

    def link(self, a: str, b: str) -> Link | None:
        return self.links.get(link_id(a, b))

    def to_sky(self, link: Link) -> bool:
        """Whether either of its ends is open sky."""
        return self.spans[link.a].sky or self.spans[link.b].sky

    def ground_spans(self) -> list[Span]:
        """All but the open sky."""
        return [span for span in self.spans.values() if not span.sky]

    def features_in(self, span: str) -> list[Feature]:
        return [feature for feature in self.features.values() if feature.span == span]
