"""The one door by which a picture comes in. It is read to its end here, and an SVG, BMP or TIFF becomes a PNG."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from PySide6.QtGui import QImage

from vtt.errors import BadInput, UserError
from vtt.storage.formats import SVG, format_in
from vtt.ui.background import Report
from vtt.ui.pictures.decoding import Facts, decode, inspect, plain
from vtt.ui.system import WINDOWLESS_PLATFORM

DRAWINGS = ((4096, 8.0), (1024, 5.0))
"""The longest side at which an SVG is drawn, and the seconds that may take; then a second try."""
_ABORTED = (-signal.SIGABRT, 0xC0000409)
"""The status of a process that aborts, on Unix and on Windows."""
STARTING = 60.0
"""The seconds that the drawing process may take to start. They don't count against the picture."""


@dataclass(frozen=True)
class Picture:
    """A picture that is fit to be stored."""

    data: bytes
    facts: Facts
    """The facts of the original file."""
    preview: QImage


def checked(data: bytes, longest: int = 256, report: Report | None = None) -> Picture:
    """A file as a picture that is fit to be stored. Raises BadInput, and may run on any thread."""
    facts, data = _drawn(data, report) if format_in(data) is SVG else (inspect(data), plain(data, report))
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
    """What the SVG worker drew; nothing if it ran out of time or memory."""
    home = os.pathsep.join(filter(None, (str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH"))))
    # -P, or a module in the current folder, which may be one of shared files, would be imported.
    command = [sys.executable, "-P", "-m", "vtt.ui.pictures.svg_worker", str(side)]
    environment = {**os.environ, "QT_QPA_PLATFORM": WINDOWLESS_PLATFORM, "PYTHONPATH": home}
    try:
        with TemporaryFile() as given, TemporaryFile() as written, TemporaryFile() as complaints:
            given.write(data)
            given.seek(0)
            child = subprocess.Popen(command, stdin=given, stdout=written, stderr=complaints, env=environment)
            try:
                _wait(child, STARTING, report, lambda: os.fstat(written.fileno()).st_size > 0)
                started = os.fstat(written.fileno()).st_size > 0
                _wait(child, seconds * started, report)
                status = child.poll()
            finally:
                child.kill()
                child.wait()
            written.seek(0)
            complaints.seek(0)
            drawn, complaint = written.read().partition(b"\n")[2], complaints.read().decode(errors="replace")
    except OSError as error:
        raise _failed("could not start", error.strerror or str(error)) from error
    last = complaint.strip().rpartition("\n")[2]
    if not started:
        raise _failed("did not start", last if status is not None else f"it took over {STARTING:g} seconds")
    # resvg aborts when it is refused memory.
    if status not in (None, 0) and status not in _ABORTED:
        raise _failed("failed", last or f"it ended with status {status}")
    return drawn if status == 0 else b""


def _wait(
    child: subprocess.Popen[bytes], seconds: float, report: Report | None, done: Callable[[], bool] = bool
) -> None:
    deadline = time.monotonic() + seconds
    while child.poll() is None and time.monotonic() < deadline and not done():
        if report:
            report(0, 1)
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.05)


def _failed(how: str, why: str) -> UserError:
    return UserError(f"Skysea's program for drawing SVGs {how} ({why[:200] or 'no reason given'}). Try again.")
