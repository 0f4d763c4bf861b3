"""A program of its own that draws one SVG: the file on standard input, a line of JSON and a PNG on standard output.

Two hundred bytes of filters can keep Qt's renderer busy for minutes, and it can be neither stopped nor run beside
the window's thread. A process can be both.
"""

import json
import sys
from contextlib import suppress

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from vtt.errors import BadInput
from vtt.ui.pictures.decoding import ANIMATED, MOST_PIXELS, Facts, checked_size, fitted, inspect, png
from vtt.ui.pictures.svg import clean

MOST_MEMORY = 2 * 2**30
_LINKED = "The SVG links to other files, which are left out. Embed them to see them."


def draw(data: bytes, longest: int) -> tuple[Facts, QImage]:
    drawing = clean(data)
    if sum(facts.width * facts.height for facts in map(inspect, drawing.embedded)) > MOST_PIXELS:
        raise BadInput(f"the pictures inside the SVG pass the limit of {MOST_PIXELS // 1_000_000} megapixels")
    renderer = QSvgRenderer(QByteArray(drawing.source))
    if not renderer.isValid():
        raise BadInput("the SVG is damaged: it holds no drawing that can be read")
    size = checked_size(renderer.defaultSize(), "svg")
    image = QImage(fitted(size, longest), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        renderer.render(painter)
    notices = (ANIMATED,) * drawing.animated + (_LINKED,) * drawing.linked
    return Facts("svg", size.width(), size.height(), notices), image


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    _fonts = QGuiApplication(["skysea"])
    try:
        facts, image = draw(sys.stdin.buffer.read(), int(sys.argv[1]))
        answer, picture = json.dumps(facts._asdict()), png(image)
    except BadInput as error:
        answer, picture = json.dumps({"refused": str(error)}), b""
    sys.stdout.buffer.write(answer.encode() + b"\n" + picture)
    sys.stdout.flush()


if __name__ == "__main__":
    main()
