"""The ground that the next start will show, and where its tokens stand, kept on the disk so that it need not wait.

The map works both out afresh at once, so a file that is stale or damaged is seen only for a moment.
"""

import json
from contextlib import suppress
from dataclasses import astuple
from hashlib import sha256
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from vtt import folders
from vtt.ui.map.core.camera import FARTHEST, Camera
from vtt.ui.map.plan.arrangement import Arrangement, PlacedToken
from vtt.ui.map.plan.opening_view import OpeningView
from vtt.ui.shell.window import MainWindow

_PIXELS = QImage.Format.Format_RGB32
"""As the screen has them, since even a BMP takes twice as long to read."""


class FirstPicture:
    wanted: ClassVar[bool] = False
    """Only the program itself keeps one, and not every window that an export or a test makes."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        if self.wanted and window.document.path:
            window.map_view.find_opening_view = self._find
            window.closing.happened.connect(self._keep)

    def _file(self, look: object) -> Path:
        """Named for all that the picture depends on, the viewer included."""
        document = self._window.document
        basis = repr((document.path, document.store.contents.position.last, look))
        return folders.cache() / f"ground-{sha256(basis.encode()).hexdigest()[:32]}.pixels"

    def _find(self, look: object) -> OpeningView | None:
        file = self._file(look)
        with suppress(OSError, ValueError, TypeError, OverflowError), file.open("rb", buffering=0) as pixels:
            camera, size, (wide, high), seats, hidden = json.loads(file.with_suffix(".json").read_bytes())
            (x, y), level, scale, tilt, turn = camera
            camera = Camera((float(x), float(y)), float(level), max(FARTHEST, scale), float(tilt), int(turn))
            placed = [PlacedToken(str(who), *map(float, place)) for who, *place in seats]
            if 0 < 4 * wide * high == file.stat().st_size and not (ground := QImage(wide, high, _PIXELS)).isNull():
                pixels.readinto(ground.bits())
                return OpeningView(ground, camera, QSize(*size), Arrangement(placed, frozenset(hidden)))
        return None

    def _keep(self) -> None:
        view = self._window.map_view
        if self._window.successor:
            return
        file, kept = self._file(look := view.first_look()), self._find(look)
        if kept and kept.agrees(view.first_lens()):
            return
        with suppress(OSError):
            for old in file.parent.glob("ground-*.*"):
                old.unlink()
            if opening := view.opening_view():
                ground, (seats, hidden, *_) = opening.ground.convertToFormat(_PIXELS), opening.arranged
                sizes = opening.size.toTuple(), ground.size().toTuple()
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(ground.constBits())
                places = json.dumps([astuple(opening.camera), *sizes, seats, sorted(hidden)])
                file.with_suffix(".json").write_text(places, "utf-8")
