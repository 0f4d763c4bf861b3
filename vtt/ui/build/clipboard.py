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
from vtt.ui.build.state import Bench

FORMAT = "application/x-skysea-map"


def copy(bench: Bench) -> None:
    data = QMimeData()
    data.setData(FORMAT, copied(bench.seat.play, bench.selection).model_dump_json().encode())
    QGuiApplication.clipboard().setMimeData(data)


def _held() -> Clip | None:
    data: QMimeData | None = QGuiApplication.clipboard().mimeData()
    try:
        return Clip.model_validate_json(bytes(data.data(FORMAT).data())) if data else None
    except ValidationError:
        return None


def _beside(bench: Bench, clip: Clip, what: Selection) -> Point:
    """Ground finds room for itself; pieces and tokens go where the selection's span has most."""
    scene, home = bench.scene, what.home(bench.scene)
    if home is None:
        return plane.tidy(bench.window.map_view.camera.centre)
    if not clip.scene.spans:
        return room_in(scene, home)
    (_, north), (_, south) = plane.bounds(what.points(scene) or [(0.0, 0.0)])
    vessel = all(body.kind != "island" for body in clip.scene.bodies.values())
    return plane.shifted(what.centre(scene), (0, south - north + 3 if vessel else 0))


def paste(bench: Bench) -> None:
    """At the pointer; when that is not over the map, beside the selection."""
    if (clip := _held()) is None:
        bench.seat.say("There is nothing of a map to paste. Copy spans, pieces or tokens first.")
    else:
        at = plane.tidy(bench.pointed) if bench.pointed else _beside(bench, clip, bench.selection)
        bench.make(Paste(clip=clip, at=at))


def duplicate(bench: Bench) -> None:
    clip = copied(bench.seat.play, bench.selection)
    bench.make(Paste(clip=clip, at=_beside(bench, clip, bench.selection), duplicate=True))
