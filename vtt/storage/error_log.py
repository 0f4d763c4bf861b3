"""Where unexpected errors are written down."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from vtt import folders
from vtt.errors import UserError
from vtt.storage.limits import MB


def log_path() -> Path:
    return folders.logs() / "errors.log"


def explanation(error: BaseException) -> str:
    """What to tell of an error that nothing caught. A path that the system refuses is no fault of the program's."""
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename} can't be used: {error.strerror.lower()}"
    return report(error)


def log_if_unexpected(error: BaseException | None) -> None:
    """Log an error that the program carries on after, unless it is an ordinary refusal."""
    if error is not None and not isinstance(error, UserError):
        report(error)


def report(error: BaseException, words: str = "") -> str:
    """Write the error to the log, and return a message that says where that is, after the `words` if any."""
    summary = traceback.format_exception_only(error)[-1].strip().splitlines()[0][:160]
    words = f"{words}\n\n" if words else f"Something went wrong ({summary}). "
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Python {platform.python_version()}, {platform.platform()}"
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A log that another program holds is set aside at some later error.
        with suppress(OSError):
            if path.stat().st_size > MB:
                path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{heading}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return f"{words}The log at {path} can't be written."
    return f"{words}The details are in {path}"
