"""What goes into a bundle, and what stays out. The spec calls this, in the Python that is being bundled."""

import io
import os
import re
import sys
from pathlib import Path

import resvg_py
from PIL import Image
from PyInstaller.depend.bindepend import get_imports

import vtt
from vtt.bundled import RESOURCES

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the bundle, its source and its kind."""

UNUSED_MODULES = [
    *("PIL", "setuptools", "pkg_resources", "_distutils_hack", "tkinter", "readline", "curses"),
    *("PySide6.QtDBus", "PySide6.QtOpenGL", "numpy.f2py", "numpy.testing"),
]
_UNUSED_QT = re.compile(
    r"PySide6/.*(translations/|opengl32sw"
    r"|plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics[\w-]*)/"
    r"|plugins/\w+/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3|pdf|tvirtualkeyboard))"
)
_FROM_LINUX = re.compile(
    r"lib(python|ssl|crypto|sqlite3|ffi|bz2|lzma|mpdec"
    r"|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)
"""The system's libraries that are bundled: Python's, and those of Qt's that a desktop may lack."""
_PART_OF_WINDOWS = re.compile(r"ucrtbase\.dll|api-ms-win-.*", re.IGNORECASE)


def modules() -> list[str]:
    """Every module of Skysea, since manifests, rulesets and commands name theirs in strings."""
    package = Path(vtt.__file__).parent
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)


def draw_icon(folder: Path) -> str | None:
    """The icon, in the format that this system's programs carry."""
    if sys.platform == "linux":
        return None
    drawn = resvg_py.svg_to_bytes(svg_path=str(RESOURCES / "icons" / "skysea.svg"), width=1024, height=1024)
    path = folder / ("skysea.ico" if sys.platform == "win32" else "skysea.icns")
    Image.open(io.BytesIO(drawn)).save(path)
    return str(path)


def needed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The two lists without what the user's system has, the parts of Qt that we don't use, or links to either."""
    kept = [entry for entry in (*binaries, *datas) if not (_UNUSED_QT.match(_name(entry)) or _the_systems(entry))]
    kept = _without_idle_qt_libraries(kept)
    names = set(map(_name, kept))
    wanted = {entry for entry in kept if entry[2] != "SYMLINK" or _leads_into(entry, names)}
    return [entry for entry in binaries if entry in wanted], [entry for entry in datas if entry in wanted]


def _name(entry: Entry) -> str:
    return Path(entry[0]).as_posix()


def _leads_into(link: Entry, names: set[str]) -> bool:
    target = Path(os.path.normpath(Path(link[0]).parent / link[1])).as_posix()
    # A Mac's frameworks have links to folders, and links through those.
    framework, inside, _ = target.partition(".framework/")
    return any(name.startswith(framework + inside) for name in names) if inside else target in names


def _the_systems(entry: Entry) -> bool:
    source = Path(entry[1])
    if sys.platform == "win32":
        return source.is_relative_to(os.environ["SYSTEMROOT"]) or bool(_PART_OF_WINDOWS.fullmatch(source.name))
    in_system = any(source.is_relative_to(top) for top in ("/lib", "/lib64", "/usr/lib", "/usr/lib64"))
    return in_system and entry[2] == "BINARY" and not _FROM_LINUX.match(source.name)


def _without_idle_qt_libraries(entries: list[Entry]) -> list[Entry]:
    """Leave out the Qt libraries that only a plugin which was left out would have loaded."""
    code = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION")]
    idle = {Path(entry[0]).name.lower(): entry for entry in code if re.match(r"(lib)?Qt6", Path(entry[0]).name)}
    users = [entry for entry in code if entry[0].startswith("PySide6") and entry not in idle.values()]
    while users:
        loaded = (Path(name).name.lower() for name, _ in get_imports(users.pop()[1]))
        users += [idle.pop(name) for name in loaded if name in idle]
    return [entry for entry in entries if entry not in idle.values()]
