"""What a click on the ground does in Play: a door opens or shuts, and a thing is picked up."""

import math
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMenu

from vtt.engine import Action
from vtt.engine.commands.doors import SetDoor
from vtt.geometry import plane
from vtt.mapping.selection import Selection
from vtt.model import Link, Point, Span
from vtt.ui.map.core.captions import joined
from vtt.ui.map.core.painter import BoardPainter
from vtt.ui.map.input.tool import Pointer
from vtt.ui.map.scenery.doors import door_place
from vtt.ui.map.tokens.things import Thing
from vtt.ui.panels.action_menu import fill_menu
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption

_DOOR_HEIGHT = 0.6
"""In vertical spans."""


def thing_at(view: BoardPainter, position: QPointF) -> Thing | None:
    at = position.x(), position.y()
    return next((thing for thing in reversed(view.things) if math.dist(thing.centre, at) <= thing.half * 1.1), None)


def _door_feet(view: BoardPainter, link: Link) -> Iterator[tuple[Span, Point]]:
    """Where a door is drawn, on each side of it that is in view: in a wall, in a gate, or as a trapdoor."""
    gate = next((piece for piece in view.scene.features.values() if piece.link == link.id), None)
    ends = [view.scene.spans[end] for end in (link.a, link.b)]
    for span in (span for span in ends if span.outline and not span.sky and view.shows(span.id)):
        if link.added:
            yield span, link.border[0 if span.id == link.a else -1]
        walled = [each for each in ends if each.outline and (each.roofed or not link.added)]
        if ends[0].level == ends[1].level or not link.added:
            yield from ((span, door_place(link, each, gate.at if gate else None)[0]) for each in walled)
        if gate and gate.piece == "gate":
            yield span, gate.at


def door_at(view: BoardPainter, position: QPointF) -> Link | None:
    """The door under a position. The rest of its wall is not it, so that no room is opened by a stray click."""
    at, found = (position.x(), position.y()), []
    for link in (link for link in view.scene.links.values() if link.door and len(link.border) > 1):
        for span, point in _door_feet(view, link):
            upright = [view.in_span(span.id, point, span.level + up) for up in (0, _DOOR_HEIGHT)]
            found.append((math.dist(plane.nearest_on(pairwise(upright), at), at), link.id))
    gap, nearest = min(found, default=(math.inf, ""))
    reach = max(9 * view.label_style.scale, 0 if view.side else 1.2 * view.board.places.unit * view.scale)
    return view.scene.links[nearest] if gap <= reach else None


def door_command(seat: QtSeat, link: Link) -> SetDoor | None:
    """A door's other state, by the selected creature if it can, else by the GM or by a hero who is at it."""
    play, command = seat.play, SetDoor(link=link.id, shut=link.door == "open")
    heroes = [each.id for each in play.present() if each.in_party] if seat.for_players else []
    tries = [command.but(who=who) for who in (seat.selected, *heroes) if who and seat.may_play(who)]
    able = next((each for each in tries if not each.barred(play)), None)
    return able or (next(iter(tries), None) if seat.for_players else command)


def thing_actions(seat: QtSeat, thing: Thing) -> list[Action]:
    """What this viewer may have done with a thing."""
    offered = seat.play.ruleset.thing_actions(seat.play, thing.span, thing.badge.id)
    return [action for action in offered if seat.may_do(action.command)]


def taker(seat: QtSeat, thing: Thing) -> Action | None:
    """The picking up that a click means: by the selected creature, or the only one who can. With None, a menu opens."""
    actions = [action for action in thing_actions(seat, thing) if action.command.involves()]
    able = [action for action in actions if not action.refusal]
    chosen = next((action for action in actions if seat.selected in action.command.involves()), None)
    if chosen:
        return None if chosen.refusal else chosen
    return able[0] if len(able) == 1 and seat.selected is None else None


def fill_thing_menu(menu: QMenu, seat: QtSeat, thing: Thing) -> None:
    actions = thing_actions(seat, thing)
    nobody = "" if any(action.command.involves() for action in actions) else "nobody is there to pick it up"
    menu.addAction(caption(joined(thing.badge.label, nobody, by=": "))).setEnabled(False)
    fill_menu(menu, seat, actions)


def pointed_at(pointer: Pointer, door: Link | None) -> Selection:
    """The span, piece and link under the pointer."""
    span, piece, link = (
        (each,) if each else () for each in (pointer.span, pointer.feature, door.id if door else pointer.link)
    )
    return Selection(spans=span, features=piece, links=link)


def about_ground(seat: QtSeat, view: BoardPainter, position: QPointF) -> str:
    """The tooltip for a thing or a door; empty when neither is there."""
    if thing := thing_at(view, position):
        action = taker(seat, thing)
        hint = joined(f"Click: {action.label}", action.note) if action else ""
        return joined(thing.badge.label, thing.badge.tip, hint, by="\n")
    if door := door_at(view, position):
        state = joined("Secret door" if door.secret else "Door", door.door or "")
        return f"{state}\nClick to {'open' if door.door == 'shut' else 'shut'} it."
    return ""
