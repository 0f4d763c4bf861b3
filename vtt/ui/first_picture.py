"""The sky and ground that the next start will show, kept on the disk so that it need not wait for them.

The map paints them afresh as soon as it is idle, so a picture that is stale or damaged is seen only for a moment.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import ClassVar

from PySide6.QtGui import QPixmap

from vtt import folders
from vtt.ui.shell.window import MainWindow


class FirstPicture:
    wanted: ClassVar[bool] = False
    """Only the program itself keeps one, and not every window that an export or a test makes."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        if self.wanted and window.document.path:
            window.map_view.find_first_picture = lambda look: QPixmap(self._file(look))
            window.closing.happened.connect(self._keep)

    def _file(self, look: object) -> Path:
        """Named for all that the picture depends on, the viewer included."""
        document = self._window.document
        basis = repr((document.path, document.store.contents.position.last, look))
        return folders.cache() / f"ground-{sha256(basis.encode()).hexdigest()[:32]}.bmp"

    def _keep(self) -> None:
        view = self._window.map_view
        if self._window.successor or (file := self._file(view.first_look())).exists():
            return
        with suppress(OSError):
            for old in file.parent.glob("ground-*.bmp"):
                old.unlink()
            if picture := view.first_picture():
                file.parent.mkdir(parents=True, exist_ok=True)
                picture.save(str(file))
