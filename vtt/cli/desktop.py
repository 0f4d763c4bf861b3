"""Put Skysea in a Linux desktop's menu, or take it out."""

import re
import sys
from argparse import ArgumentParser, Namespace

import platformdirs

from vtt.bundled import RESOURCES
from vtt.cli.shared import tell
from vtt.errors import UserError

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Skysea
Comment=A virtual tabletop for people round one table
Exec={python} -m vtt.cli.launcher %f
Icon=skysea
Categories=Game;RolePlaying;
StartupWMClass=Skysea
Terminal=false
"""


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take the entry out again")


def _quoted(word: str) -> str:
    """A word of an Exec line, where a backslash is read twice: as part of a value, then of an argument."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%") + '"'


def run(args: Namespace) -> int:
    if sys.platform in ("win32", "darwin"):
        raise UserError("desktop entries are for Linux; make a shortcut to the `skysea` launcher instead")
    share = platformdirs.user_data_path()
    files = {
        share / "applications" / "skysea.desktop": _ENTRY.format(python=_quoted(sys.executable)).encode(),
        share / "icons" / "hicolor" / "scalable" / "apps" / "skysea.svg": (
            RESOURCES / "icons" / "skysea.svg"
        ).read_bytes(),
    }
    for path, data in files.items():
        try:
            if args.remove:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}") from error
    verb = "Removed" if args.remove else "Wrote"
    tell(args, {"files": [str(path) for path in files]}, [f"{verb} {path}" for path in files])
    return 0
