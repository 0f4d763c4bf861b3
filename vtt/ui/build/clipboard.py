"""Copying parts of a map, by way of the system's clipboard, so that they go between scenes and campaigns."""

import math

from pydantic import ValidationError
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from vtt.geometry import plane
from vtt.mapping.commands import Paste
from vtt.mapping.edits.bridges import Deck, has_deck
from vtt.mapping.edits.clip import Clip, copied
from vtt.mapping.floors import ground_at, is_surface
from vtt.mapping.free_space import room_in
from vtt.mapping.selection import Selection
from vtt.model import Point, Scene
from vtt.ui.build.state import BuildState

FORMAT = "application/x-skysea-map"


def copy(build: BuildState) -> None:
    data = QMimeData()
    data.setData(FORMAT, copied(build.seat.play, build.selection).model_dump_json().encode())
    QGuiApplication.clipboard().setMimeData(data)


def _held() -> Clip | None:
    data: QMimeData | None = QGuiApplication.clipboard().mimeData()
    try:
        return Clip.model_validate_json(bytes(data.data(FORMAT).data())) if data else None
    except ValidationError:
        return None


def _beside(build: BuildState, clip: Clip, what: Selection) -> Point:
    """Ground finds room for itself; pieces and tokens go where the selection's span has most."""
    scene, home = build.scene, what.home(build.scene)
    if home is None:
        return plane.tidy(build.map_view.camera.centre)
    if not clip.scene.spans:
        return room_in(scene, home)
    if not any(map(is_surface, clip.scene.spans.values())):
        return _room_for_rooms(scene, clip, what)
    (_, north), (_, south) = plane.bounds(what.points(scene) or [(0.0, 0.0)])
    vessel = all(body.kind != "island" for body in clip.scene.bodies.values())
    return plane.shifted(what.centre(scene), (0, south - north + 3 if vessel else 0))


def _room_for_rooms(scene: Scene, clip: Clip, what: Selection) -> Point:
    """A place on the island where copied rooms meet no others. A bridge goes alongside."""
    centre, spans = what.centre(scene), list(clip.scene.spans.values())
    if has_deck(spans[0]):
        deck = Deck.of(spans[0])
        return plane.tidy(plane.toward(centre, deck.angle + 90, deck.width + 1))
    reach = max(math.hypot(*point) for span in spans for point in span.outline)
    rooms = [span.outline for span in scene.spans.values() if span.host]
    tries = (plane.tidy(plane.toward(centre, turn, reach * n / 2)) for n in range(3, 12) for turn in range(0, 360, 30))
    free = (at for at in tries if all(plane.distance(room, at) > reach for room in rooms))
    return next((at for at in free if any(map(is_surface, ground_at(scene, at)))), centre)


def paste(build: BuildState) -> None:
    """Paste at the pointer; when that is not over the map, beside the selection."""
    if (clip := _held()) is None:
        build.seat.say("There is nothing of a map to paste. Copy spans, pieces or tokens first.")
    else:
        at = plane.tidy(build.pointed) if build.pointed else _beside(build, clip, build.selection)
        build.make(Paste(clip=clip, at=at, floor=build.floor))


def duplicate(build: BuildState) -> None:
    clip = copied(build.seat.play, build.selection)
    build.make(Paste(clip=clip, at=_beside(build, clip, build.selection), duplicate=True, floor=build.floor))
