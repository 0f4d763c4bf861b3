"""Small pictures of scenes, made one at a time while the window is idle."""

from functools import partial

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QImage

from vtt.engine import Play
from vtt.model import Scene
from vtt.ui.map.render import render
from vtt.ui.map.scenery.backdrop import stored
from vtt.ui.pictures.decoding import decode_later
from vtt.ui.seat import QtSeat

SIZE = QSize(520, 260)
_PAUSE_MS = 40
_REDRAW_MS = 600


def _looks(scene: Scene) -> tuple[object, ...]:
    """All that a thumbnail depends on."""
    picture = scene.backdrop and scene.backdrop.picture
    return (picture, scene.open_sky, scene.walls, scene.spans, scene.links, scene.features, scene.bodies)


class Thumbnails(QObject):
    ready = Signal()

    def __init__(self, seat: QtSeat, parent: QObject) -> None:
        super().__init__(parent)
        self._seat = seat
        self._made: dict[str, tuple[tuple[object, ...], QImage | None]] = {}
        self._wanted: dict[str, None] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._make_next)

    def of(self, scene: Scene) -> QImage | None:
        """The newest picture that there is. `ready` follows when it was out of date."""
        looks, image = self._made.get(scene.id, ((), None))
        if looks != _looks(scene):
            self._wanted[scene.id] = None
            if not self._timer.isActive():
                self._timer.start(_REDRAW_MS if image else _PAUSE_MS)
        return image

    def _make_next(self) -> None:
        scenes, scene_id = self._seat.play.campaign.scenes, next(iter(self._wanted))
        del self._wanted[scene_id]
        if self._wanted:
            self._timer.start(_PAUSE_MS)
        self._made = {key: made for key, made in self._made.items() if key in scenes}
        if (scene := scenes.get(scene_id)) is None:
            return
        looks, (was, old) = _looks(scene), self._made.get(scene_id, ((None,), None))
        self._made[scene_id] = (looks, old)
        if scene.backdrop is None:
            view = "plan" if scene.walls else "tilt"
            self._keep(scene_id, None, render(self._bare(scene), None, view, SIZE, labels=False, tokens=False))
        elif was[0] != looks[0]:
            data = stored(self._seat.picture, scene.backdrop.picture)
            decode_later(data, SIZE.width(), self, partial(self._keep, scene_id, looks[0]))

    def _bare(self, scene: Scene) -> Play:
        play = self._seat.play
        return Play(play.ruleset, play.campaign.but(scenes={scene.id: scene.but(placements={})}), scene.id)

    def _keep(self, scene_id: str, picture: object, image: QImage | None) -> None:
        if scene_id in self._made and (looks := self._made[scene_id][0])[0] == picture:
            self._made[scene_id] = (looks, image)
            self.ready.emit()
