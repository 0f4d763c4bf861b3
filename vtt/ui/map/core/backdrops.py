"""A scene's picture, decoded in the background once, however many views show it."""

from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from vtt.ui.map.scenery.backdrop import Pictures, pyramid, stored


class BackdropLoading(QObject):
    """A backdrop's picture as it loads, kept for as long as a view holds it."""

    loaded = Signal()

    def __init__(self, pictures: Pictures | None, name: str) -> None:
        from vtt.ui.background import Job

        super().__init__()
        self.name = name
        self.sizes: list[QImage] = []
        self.done = False
        self._job = Job(lambda _: pyramid(stored(pictures, name)), self)
        self._job.finished.connect(self.finish)

    def finish(self) -> None:
        """Wait for it, if need be."""
        if not self.done:
            self.sizes, self.done = self._job.future.result(), True
            self.loaded.emit()


_held: WeakValueDictionary[str, BackdropLoading] = WeakValueDictionary()


def loading(pictures: Pictures | None, name: str) -> BackdropLoading:
    found = _held.get(name)
    if found is None:
        found = _held[name] = BackdropLoading(pictures, name)
    return found


def already_loaded(name: str) -> list[QImage]:
    found = _held.get(name)
    return found.sizes if found else []
