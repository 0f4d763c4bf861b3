"""The one door by which a picture comes in. It is read to its end here, and an SVG becomes a PNG."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from PySide6.QtGui import QImage

from vtt.errors import BadInput
from vtt.storage.formats import SVG, format_in
from vtt.ui.background import Report
from vtt.ui.pictures.decoding import Facts, decode, inspect

DRAWINGS = ((4096, 8.0), (1024, 5.0))
"""The longest side at which an SVG is drawn, and the seconds that may take; then a second try."""


@dataclass(frozen=True)
class Picture:
    """A picture that is fit to be stored."""

    data: bytes
    facts: Facts
    """The facts of the original file."""
    preview: QImage


def checked(data: bytes, longest: int = 256, report: Report | None = None) -> Picture:
    """A file as a picture that is fit to be stored. Raises BadInput, and may run on any thread."""
    facts, data = _drawn(data, report) if format_in(data) is SVG else (inspect(data), data)
    return Picture(data, facts, decode(data, longest, report))


def _drawn(data: bytes, report: Report | None) -> tuple[Facts, bytes]:
    for side, seconds in DRAWINGS:
        heading, _, picture = _run(data, side, seconds, report).partition(b"\n")
        if heading:
            said = json.loads(heading)
            if "refused" in said:
                raise BadInput(said["refused"])
            small = [f"The SVG is slow to draw, so it is kept at {side:,} pixels."] * (side != DRAWINGS[0][0])
            return Facts("svg", said["width"], said["height"], (*said["notices"], *small)), picture
    raise BadInput(f"the SVG can't be drawn within the limits of {seconds:g} seconds and 2 GB: save it as a PNG")


def _run(data: bytes, side: int, seconds: float, report: Report | None) -> bytes:
    """What the SVG worker wrote; nothing if it failed or ran out of time."""
    home = os.pathsep.join(filter(None, (str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH"))))
    # -P, or a module in the current folder, which may be one of shared files, would be imported.
    command = [sys.executable, "-P", "-m", "vtt.ui.pictures.svg_worker", str(side)]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen" if sys.platform == "linux" else "", "PYTHONPATH": home}
    try:
        with TemporaryFile() as given, TemporaryFile() as written:
            given.write(data)
            given.seek(0)
            child = subprocess.Popen(command, stdin=given, stdout=written, stderr=subprocess.DEVNULL, env=environment)
            deadline = time.monotonic() + seconds
            try:
                while child.poll() is None and time.monotonic() < deadline:
                    if report:
                        report(0, 1)
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(0.05)
            finally:
                child.kill()
                child.wait()
            written.seek(0)
            return written.read() if child.returncode == 0 else b""
    except OSError as error:
        raise BadInput(f"the SVG can't be drawn: {error.strerror or error}") from error
