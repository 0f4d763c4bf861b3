"""What Qt needs from the system. Linux is checked first, because Qt itself aborts and blames the wrong library."""

import ctypes
import os
import sys

from vtt.errors import UserError

WINDOWLESS_PLATFORM = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen")
"""Qt's platform for drawing without a window. Its `offscreen` needs no screen, but on Windows finds no fonts."""

# Library: its package on Debian and Ubuntu, on Fedora, and on Arch.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
    **{
        f"libxcb-{name}.so.{number}": (f"libxcb-{name}{number}", "libxcb", "libxcb")
        for name, number in (
            ("randr", 0),
            ("render", 0),
            ("shape", 0),
            ("shm", 0),
            ("sync", 1),
            ("xfixes", 0),
            ("xkb", 1),
        )
    },
}
_INSTALLERS = ("Debian, Ubuntu: sudo apt install", "Fedora: sudo dnf install", "Arch: sudo pacman -S")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _lacking(libraries: dict[str, tuple[str, str, str]]) -> UserError | None:
    missing = [library for library in libraries if not _loads(library)]
    if not missing:
        return None
    commands = (
        f"  {installer} {' '.join(dict.fromkeys(libraries[library][index] for library in missing))}"
        for index, installer in enumerate(_INSTALLERS)
    )
    return UserError("\n".join([f"Qt needs {', '.join(missing)}, which this system lacks. To install:", *commands]))


def explain_missing_qt(error: ImportError) -> UserError:
    """Why PySide6 could not be imported."""
    lacking = _lacking(_ALWAYS) if sys.platform.startswith("linux") else None
    return lacking or UserError(f"Qt could not be loaded: {error}")


def check_screen() -> None:
    """Raise UserError when a window could not be opened."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or platform not in ("", "xcb"):
        return
    if not platform and os.environ.get("WAYLAND_DISPLAY"):
        return
    if not os.environ.get("DISPLAY"):
        raise UserError(
            "There is no screen to open the window on (DISPLAY is not set). See vtt --help for what works without one."
        )
    if lacking := _lacking(_FOR_X11):
        raise lacking
