"""Small pictures of scenes, made one at a time while the window is idle."""

from functools import partial

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QImage

from vtt.model import Scene
from vtt.ui.map.render import render
from vtt.ui.pictures.work import decode_later
from vtt.ui.seat import Seat

SIZE = QSize(520, 260)
_PAUSE_MS = 40
_REDRAW_MS = 600


def _looks(scene: Scene) -> tuple[object, ...]:
    """All that a thumbnail depends on."""
    return (scene.backdrop.picture,) if scene.backdrop else (scene.spans, scene.links, scene.features, scene.bodies)


class Thumbnails(QObject):
    ready = Signal()

    def __init__(self, seat: Seat, parent: QObject) -> None:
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
        document, scene_id = self._seat.document, next(iter(self._wanted))
        del self._wanted[scene_id]
        if self._wanted:
            self._timer.start(_PAUSE_MS)
        self._made = {key: made for key, made in self._made.items() if key in self._seat.play.campaign.scenes}
        if (scene := self._seat.play.campaign.scenes.get(scene_id)) is None:
            return
        looks = _looks(scene)
        self._made[scene_id] = (looks, None)
        if scene.backdrop:
            data = document.picture(scene.backdrop.picture) or b""
            decode_later(data, SIZE.width(), self, partial(self._keep, scene_id, looks))
        else:
            play = self._seat.play.fork()
            play.scene_id = scene_id
            self._keep(scene_id, looks, render(play, None, "tilt", SIZE, labels=False, tokens=False))

    def _keep(self, scene_id: str, looks: tuple[object, ...], image: QImage | None) -> None:
        if scene_id in self._made and self._made[scene_id][0] is looks:
            self._made[scene_id] = (looks, image)
            self.ready.emit()
