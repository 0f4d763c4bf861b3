"""What the side view draws on its line, and what it sets apart so that far things never look adjacent."""

from functools import lru_cache

from vtt.model import Span
from vtt.ui.map.core.board import Board
from vtt.ui.map.core.places import Places
from vtt.ui.map.side.section import Axis, Slab, cuts, whole

_BAND = 0.75
"""Ground that comes within so many spans of the line is drawn behind it."""
_MOST_INSETS = 3


@lru_cache(maxsize=4)
def near_spans(places: Places, axis: Axis) -> frozenset[str]:
    """The spans on the line, those of their islands that are close beside it, and the rooms of all these."""
    through, floors = cuts(places, axis), places.floors
    bodies = {slab.span.body for slab in through}
    near = {slab.span.id for slab in through}
    for span in floors.spans.values():
        centre, radius = places.rounds[span.id]
        reach = _BAND * places.span_metres
        if abs(axis.across(centre)) > radius + reach or min(abs(axis.across(at)) for at in span.outline) > reach:
            continue
        # Another island in front of this one would seem to be a part of it.
        own = whole(span, axis)
        clear = all(slab.end <= own.start or own.end <= slab.start for slab in through)
        if span.body in bodies or clear or not floors.is_land(span):
            near.add(span.id)
    rooms = (room for room in floors.rooms.values() if _site(places, room).id in near)
    return frozenset(near | {room.id for room in rooms})


def _site(places: Places, span: Span) -> Span:
    """The open ground that a room is under or on; or else the span itself."""
    floors = places.floors
    ground = (each for each in floors.spans.values() if not each.roofed and each.body == span.body)
    return next((each for each in ground if floors.stacked(each, span)), span) if span.roofed else span


def is_near(board: Board, who: str, axis: Axis) -> bool:
    home = board.homes[who]
    if home.ground is None:
        return abs(axis.across(home.point)) < board.scene.span_metres * (_BAND + 0.5)
    return home.span in near_spans(board.places, axis)


def insets(board: Board, far: list[str], axis: Axis) -> list[list[Slab]]:
    """The ground under a few of those who are far from the line, place by place. Open sky counts as a place."""
    places: dict[str, dict[str, Span]] = {}
    for who in sorted(far, key=lambda who: who not in (board.selected, board.target)):
        span = board.scene.spans[board.homes[who].span]
        site = _site(board.places, span)
        if span.outline and (site.id in places or len(places) < _MOST_INSETS):
            places.setdefault(site.id, {site.id: site})[span.id] = span
    return [[whole(span, axis)._replace(cut=True) for span in places[key].values()] for key in sorted(places)]
