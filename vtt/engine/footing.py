"""Those whose ground has gone from under them, as the map hands them to a ruleset."""

from collections.abc import Sequence
from typing import NamedTuple

from vtt.engine.events import Event
from vtt.engine.people.census import person_of
from vtt.engine.people.falls import after_fall
from vtt.engine.play import Play
from vtt.model import Spot


class LostFooting(NamedTuple):
    """One creature left in mid-air."""

    who: str
    landing: Spot
    drop: int | None
    """Vertical spans down to the landing; None when the fall has no bottom."""
    holds: tuple[Spot, ...] = ()
    """The ground within reach of one whose fall has no bottom, the nearest first."""


def straight_down(play: Play, who: str) -> LostFooting | None:
    """The fall from a height, or else to the floor beneath; None for someone with nothing to fall to."""
    scene, place = play.scene, play.place(who)
    below = [place.span] if place.height > 0 else scene.spans[place.span].over
    to = next((Spot(span=span) for span in below if not scene.spans[span].sky), None)
    return LostFooting(who, to, play.elevation(who) - scene.elevation(to)) if to else None


def set_down(play: Play, falls: Sequence[LostFooting], *, certain: bool = False) -> None:
    """Falls with no dice: onto the ground beneath, or else to the nearest hold. A `certain` one may cost people."""
    for fall in falls:
        if certain and (person := person_of(play, fall.who)):
            after_fall(play, person, fall.drop, near_ground=bool(fall.holds))
        if fall.who not in play.scene.placements:
            continue
        place, to = play.place(fall.who), fall.holds[0] if fall.holds else fall.landing
        span = play.scene.spans[to.span]
        play.put(place.moved(to).but(stance="floating" if span.sky else "standing"))
        if play.narrate and not span.sky:
            verb = "scrambles to" if fall.holds else "falls onto"
            where = (span.known and span.name) or "the ground"
            text = f"{play.name(fall.who)} {verb} {where}"
            play.log(Event(text=text, kind="move" if fall.holds else "fall", actor=fall.who, path=(place.spot, to)))
