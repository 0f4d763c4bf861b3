"""The `skysea` program: `vtt` for those who start it by its icon, and have no console to read a failure in."""

import ctypes
import shutil
import subprocess
import sys

from vtt import cli
from vtt.errors import BadInput, UserError

_TITLE = "Skysea could not start"


def main() -> int:
    words = sys.argv[1:]
    if (words and words[0] in cli.COMMANDS) or (sys.stderr and sys.stderr.isatty()):
        return cli.main(words)
    try:
        return cli.main(words, _tell)
    except SystemExit as leaving:
        # argparse has said why, to nobody.
        if leaving.code:
            _tell(BadInput(f"it takes one campaign file, and was given: {' '.join(words)}"))
        raise


def _tell(error: Exception) -> None:
    from vtt.storage import error_log

    said = error_log.report(error, f"Skysea could not start: {error}" if isinstance(error, UserError) else "")
    print(f"vtt: {said}", file=sys.stderr)
    _show_box(said)


def _show_box(text: str) -> None:
    """The system's own message box, since Qt may be what failed."""
    if sys.platform == "win32":
        error_icon_in_front = 0x10010
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, error_icon_in_front)
        return
    alert = "display alert (item 1 of words_) message (item 2 of words_) as critical"
    # macOS has the first. No one of the others is on every Linux desktop.
    for command in (
        ["osascript", "-e", "on run words_", "-e", alert, "-e", "end run", _TITLE, text],
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", text],
        ["kdialog", "--title", _TITLE, "--error", text],
        ["xmessage", "-center", "-title", _TITLE, text],
    ):
        if shutil.which(command[0]):
            subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return


if __name__ == "__main__":
    sys.exit(main())
