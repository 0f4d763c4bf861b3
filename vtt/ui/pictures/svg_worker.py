"""A program of its own that draws one SVG, which it gets on standard input.

It writes a line once it has drawn a trial, then a line of JSON and a PNG. Two hundred bytes of filters can keep a
renderer busy for minutes, and only a process can be stopped.
"""

import json
import sys
from contextlib import suppress

import resvg_py
from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QFont, QFontInfo, QGuiApplication
from PySide6.QtSvg import QSvgRenderer

from vtt.errors import BadInput
from vtt.ui.pictures.decoding import MOST_PIXELS, Facts, checked_size, inspect
from vtt.ui.pictures.svg import clean

MOST_MEMORY = 2 * 2**30
_TRIAL = b'<svg width="9" height="9"><text y="9">a</text></svg>'


def draw(data: bytes, longest: int) -> tuple[Facts, bytes]:
    """The drawing's facts, and a PNG of it."""
    drawing = clean(data)
    if sum(facts.width * facts.height for facts in map(inspect, drawing.embedded)) > MOST_PIXELS:
        raise BadInput(f"the pictures inside the SVG pass the limit of {MOST_PIXELS // 1_000_000} megapixels")
    # resvg tells a drawing's own size only by drawing it that large.
    stated = QSvgRenderer(QByteArray(drawing.frame)).defaultSize()
    side = longest if stated.isEmpty() else max(checked_size(stated, "svg").width(), stated.height())
    serif, sans = _font("serif", QFont.StyleHint.Serif), _font("sans-serif", QFont.StyleHint.SansSerif)
    try:
        picture = resvg_py.svg_to_bytes(
            drawing.source,
            width=longest,
            height=longest,
            dpi=96,
            font_family=serif,
            serif_family=serif,
            sans_serif_family=sans,
            monospace_family=_font("monospace", QFont.StyleHint.Monospace),
        )
    except ValueError as error:
        raise BadInput(f"the SVG is damaged: {error}") from error
    drawn = inspect(picture)
    size = QSize(drawn.width, drawn.height).scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    exact = not stated.isEmpty() and abs(size.width() - stated.width()) + abs(size.height() - stated.height()) < 3
    size = stated if exact else size.expandedTo(QSize(1, 1))
    return Facts("svg", size.width(), size.height(), drawing.notices), picture


def _font(family: str, hint: QFont.StyleHint) -> str:
    """An installed font of a kind. resvg leaves out text whose font it can't find."""
    font = QFont(family)
    font.setStyleHint(hint)
    return QFontInfo(font).family()


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    _fonts = QGuiApplication(["skysea"])
    draw(_TRIAL, 9)
    sys.stdout.buffer.write(b"ready\n")
    sys.stdout.flush()
    try:
        facts, picture = draw(sys.stdin.buffer.read(), int(sys.argv[1]))
        answer = json.dumps(facts._asdict())
    except BadInput as error:
        answer, picture = json.dumps({"refused": str(error)}), b""
    except MemoryError:
        return
    sys.stdout.buffer.write(answer.encode() + b"\n" + picture)
    sys.stdout.flush()


if __name__ == "__main__":
    main()
