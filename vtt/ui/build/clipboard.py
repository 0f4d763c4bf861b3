"""Copying parts of a map, by way of the system's clipboard, so that they go between scenes and campaigns."""

from pydantic import ValidationError
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from vtt.mapping.commands import Paste
from vtt.mapping.edits.clip import Clip, copied
from vtt.mapping.geometry import plane
from vtt.mapping.geometry.free_space import room_in
from vtt.mapping.selection import Selection
from vtt.model import Point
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
    (_, north), (_, south) = plane.bounds(what.points(scene) or [(0.0, 0.0)])
    vessel = all(body.kind != "island" for body in clip.scene.bodies.values())
    return plane.shifted(what.centre(scene), (0, south - north + 3 if vessel else 0))


def paste(build: BuildState) -> None:
    """Paste at the pointer; when that is not over the map, beside the selection."""
    if (clip := _held()) is None:
        build.seat.say("There is nothing of a map to paste. Copy spans, pieces or tokens first.")
    else:
        at = plane.tidy(build.pointed) if build.pointed else _beside(build, clip, build.selection)
        build.make(Paste(clip=clip, at=at))


def duplicate(build: BuildState) -> None:
    clip = copied(build.seat.play, build.selection)
    build.make(Paste(clip=clip, at=_beside(build, clip, build.selection), duplicate=True))
