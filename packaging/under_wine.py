"""Try Skysea for Windows under Wine: the tests, and then the installer from installing to uninstalling."""

import argparse
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import screen
import wine
from check import Bundle, check, expect
from shared import INSTALLER, ROOT, VERSION

_LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Skysea"
_CLASSES = r"HKCU\Software\Classes"
_ENDING = rf"{_CLASSES}\.skysea"
_USERS = wine.PREFIX / "drive_c" / "users"


def run_tests(words: list[str]) -> int:
    # Wine drops QT_ variables, and hands on those that begin with WINE without that.
    variables = {"WINEQT_QPA_FONTDIR": "Z:/usr/share/fonts/truetype/dejavu", "PYTHONPATH": wine.windows_path(ROOT)}
    return wine.python("test", ["--extra", "test"], "-m", "pytest", *words, env=variables)


def _registry(key: str) -> str:
    query = ["wine", "reg", "query", key]
    answer = subprocess.run(query, env=wine.environment(), capture_output=True, text=True, check=False)
    return "" if answer.returncode else answer.stdout


def _default(key: str) -> str:
    return _registry(key).partition("REG_SZ")[2].strip().partition("\n")[0]


def _shortcuts() -> list[Path]:
    return list(_USERS.glob("*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Skysea.lnk"))


def _install() -> Path:
    expect(wine.call(INSTALLER, "/S") == 0, "the installer runs")
    (folder,) = _USERS.glob("*/AppData/Local/Programs/Skysea")
    return folder


def _try_double_click(bundle: Bundle) -> None:
    bundle.output("vtt", "new", "two words.skysea", "--name", "Opened by its ending")
    # Wine 8 ignores one user's file types, so this looks the command up as Explorer would.
    kind = _default(_ENDING)
    line = _default(rf"{_CLASSES}\{kind}\shell\open\command")
    file = wine.windows_path(bundle.scratch / "two words.skysea")
    command = ["wine", *(word.strip('"').replace("%1", file) for word in shlex.split(line, posix=False))]
    with bundle.running(command) as window:
        screen.focus("Opened by its ending")
        status = wine.call(INSTALLER, "/S")
        screen.press("ctrl+q")
        expect(window.wait(screen.PATIENCE) == 0, "the command for .skysea files opens one")
    expect(status == 2, "the installer leaves a Skysea that is open alone")


def _try_failed_start(bundle: Bundle) -> None:
    (bundle.files / "PySide6" / "Qt6Gui.dll").unlink()
    with bundle.started("skysea") as program:
        screen.focus("Skysea could not start")
        screen.press("Return")
        status = program.wait(screen.PATIENCE)
    expect(status == 2 and "Qt could not be loaded" in bundle.error_log(), "without Qt, there is a box and a log")


def try_installer(scratch: Path) -> None:
    bundle = Bundle(folder := _install(), "windows", scratch)
    expect(_shortcuts(), "it is in the Start menu")
    expect(VERSION in _registry(_LISTING), "it is listed in Apps")
    check(bundle)
    _try_double_click(bundle)
    _try_failed_start(bundle)

    # One campaign is where Skysea puts its own, and one among the program's files.
    campaigns = [folder.parents[1] / "Skysea" / "campaigns" / "kept.skysea", folder / "kept.skysea"]
    stale = bundle.files / "of an older version.dll"
    for path in (*campaigns, stale):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"kept")
    _install()
    bundle.output("vtt", "export", "skysea.skysea", "again.png")
    expect(not stale.exists(), "installing again mends it, and leaves nothing of the older copy")

    wine.call(folder / "uninstall.exe", "/S")
    screen.wait_for("the uninstaller to end", lambda: not _registry(_LISTING))
    expect(not (_shortcuts() or _registry(_ENDING)), "uninstalling removes its entries")
    expect(list(folder.iterdir()) == campaigns[1:], "it removes the program")
    expect(all(path.read_bytes() == b"kept" for path in campaigns), "it leaves campaigns alone")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Any other arguments go to pytest.")
    parser.add_argument("--only", choices=("tests", "installer"))
    args, for_pytest = parser.parse_known_args()
    if args.only != "tests" and not INSTALLER.exists():
        raise SystemExit(f"There is no {INSTALLER}. Run packaging/build.py windows first.")
    with screen.virtual_screen(), TemporaryDirectory() as scratch:
        status = 0 if args.only == "installer" else run_tests(for_pytest)
        if args.only != "tests":
            try_installer(Path(scratch))
    if status:
        raise SystemExit("Failed: the tests")


if __name__ == "__main__":
    main()
