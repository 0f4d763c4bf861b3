"""What the GM can do in Play to the span, link or piece under the pointer."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from vtt.engine import Command
from vtt.engine.commands.creatures import Place
from vtt.mapping.edits.collapse import BreakOff, Collapse, Reveal, ShiftGround, named
from vtt.mapping.selection import Selection, spans_of
from vtt.model import Spot
from vtt.ui.map.input.ground_clicks import door_command
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption, tip
from vtt.words import one_line

_LONGEST_NAME = 40
_SHOWN_MS = 60


def _add(menu: QMenu, seat: QtSeat, command: Command, about: str) -> None:
    """An entry that stays when it is barred, with the reason."""
    refusal = command.barred(seat.play)
    entry = menu.addAction(caption(one_line(command.label(seat.play), 60)), partial(seat.do, command))
    entry.setEnabled(refusal is None)
    entry.setToolTip(tip(refusal.reason if refusal else about))


def _add_shifts(menu: QMenu, seat: QtSeat, what: Selection, about: str, *, whole: bool = False) -> None:
    for by in (-1, 1):
        _add(menu, seat, ShiftGround(what=what, by=by, whole=whole), about)


def _add_piece(menu: QMenu, seat: QtSeat, piece: str) -> None:
    what = Selection.of("features", piece)
    _add(menu, seat, Collapse(what=what), "It becomes rubble, and whoever is on top falls.")
    if seat.play.scene.features[piece].height:
        _add_shifts(menu, seat, what, "Its height changes by one level.")


def _add_span(menu: QMenu, seat: QtSeat, span: str) -> None:
    scene, what = seat.play.scene, Selection.of("spans", span)
    leaves = "It falls into the sky" if scene.open_sky else "It caves in"
    _add(menu, seat, Collapse(what=what), f"{leaves} with all that it holds up, and those on it fall.")
    if scene.open_sky:
        _add(menu, seat, BreakOff(what=what), "It drifts out as an island of its own, with everyone on it.")
    _add_shifts(menu, seat, what, "By one level. When it sinks, you choose whether those on it fall.")
    body = scene.bodies.get(scene.spans[span].body or "")
    if scene.open_sky and body and body.kind == "island" and len(spans_of(scene, body.id)) > 1:
        _add_shifts(menu.addMenu("The whole island"), seat, what, "By one level, with everyone on it.", whole=True)


def _add_secrets(menu: QMenu, seat: QtSeat, what: Selection) -> None:
    """What is pointed at, and the secrets in and next to its span, which may be hard to point at."""
    play, scene = seat.play, seat.play.scene
    ways = [link for span in what.spans for link in play.graph.ways(span).values()]
    near = Selection(
        spans=tuple(end for link in ways for end in (link.a, link.b) if scene.spans[end].secret),
        features=tuple(piece.id for span in what.spans for piece in scene.features_in(span)),
        links=tuple(link.id for link in ways),
    )
    for kind, item in Reveal(what=what.plus(near)).hidden(scene).items:
        _add(menu, seat, Reveal(what=Selection.of(kind, item)), "The players see it from now on.")


def fill_ground_menu(menu: QMenu, seat: QtSeat, what: Selection) -> None:
    """`what` holds at most one span, and the link and the piece that are pointed at."""
    scene = seat.play.scene
    menu.setToolTipsVisible(True)
    for link in (scene.links[each] for each in what.links):
        if link.door and (command := door_command(seat, link)):
            _add(menu, seat, command, "A shut door is a wall.")
        if not seat.for_players and (link.added or link.door or link.kind == "wall"):
            _add(menu, seat, Collapse(what=Selection.of("links", link.id)), "It is gone for good.")
    if seat.for_players:
        return
    # The geometry takes a moment to load. It does so while the GM reads the menu, and not as the ground gives way.
    menu.aboutToShow.connect(lambda: QTimer.singleShot(_SHOWN_MS, partial(import_module, "vtt.mapping.edits.drifting")))
    if (away := seat.viewed) and away not in scene.placements:
        for span in what.spans:
            bring = partial(seat.do, Place(who=away, to=Spot(span=span)))
            menu.addAction(caption(one_line(f"Bring {seat.play.name(away)} here", 60)), bring)
    for piece in what.features:
        # A bridge's threshold is only its middle, and falls with it.
        if not (scene.features[piece].piece == "gate" and scene.spans[scene.features[piece].span].bridge):
            _add_piece(menu, seat, piece)
    menu.addSeparator()
    for span in what.spans:
        _add_span(menu, seat, span)
    menu.addSeparator()
    _add_secrets(menu, seat, what)


def ground_under(seat: QtSeat, who: str) -> tuple[str, Selection]:
    """The name of the ground that a token stands on, and that ground with its piece and its doors."""
    play, place = seat.play, seat.play.place(who)
    span = Selection.of("spans", place.span).within(play.scene)
    doors = (link.id for link in play.graph.ways(place.span).values() if link.door)
    what = span.but(features=tuple(filter(None, [place.feature or place.threshold])), links=tuple(doors))
    return caption(one_line(f"Ground: {named(play, play.scene, span)[0]}", _LONGEST_NAME)), what
