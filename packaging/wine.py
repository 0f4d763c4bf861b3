"""Windows Python and the Windows wheels on Linux, under Debian 12's Wine 8. All of it stays in build/wine."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from shared import BUILD, ROOT, Word, install, run

FOLDER = BUILD / "wine"
PREFIX = FOLDER / "prefix"
PYTHON = "3.12"
STAND_IN_MARK = b"Skysea stand-in DLL"
"""Every library that this script makes holds these words, so that none can pass for a real one."""

_SYSTEM = PREFIX / "drive_c" / "windows" / "system32"
_STAND_IN = f"""
.text
.globl nothing
nothing:
    xor %eax, %eax
    ret
.ascii "{STAND_IN_MARK.decode()}"
"""


def environment() -> dict[str, str]:
    return {
        **os.environ,
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        # Our libraries before Wine's; no crash dialog, no entries in the Linux menu, and no offer to fetch Mono.
        "WINEDLLOVERRIDES": "mscms,ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
        "LC_ALL": "C.UTF-8",
    }


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def call(*command: Word, env: Mapping[str, str] | None = None) -> int:
    """Run a Windows program. Its output comes through a pipe, since Python under Wine can't use a redirected file."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=ROOT,
        env={**environment(), **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as child:
        assert child.stdout
        while chunk := os.read(child.stdout.fileno(), 4096):
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    return child.returncode


def python(name: str, wanted: list[str], *words: Word, env: Mapping[str, str] | None = None) -> int:
    """Run the Windows Python of this name, which has Skysea and the `wanted` groups or extras."""
    home = FOLDER / name
    if not (home / "python.exe").exists():
        _fetch_python(home)
    site = home / "Lib" / "site-packages"
    install(wanted, "--target", site, "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON)
    if not (_SYSTEM / "icuuc.dll").exists():
        _make_prefix(home)
    libraries = windows_path(home / "Library" / "bin")
    return call(home / "python.exe", *words, env={"WINEPATH": libraries, **(env or {})})


def libraries_in(folder: Path) -> list[Path]:
    """The files there that are our stand-ins, or Wine's own libraries, under whatever name."""
    marks = (STAND_IN_MARK, b"Wine builtin DLL", b"Wine placeholder DLL")
    contents = ((path, path.read_bytes()) for path in sorted(folder.rglob("*")) if path.is_file())
    return [path for path, data in contents if any(mark in data for mark in marks)]


def _fetch_python(home: Path) -> None:
    where: list[Word] = ["--root-prefix", FOLDER / "conda", "--prefix", home, "--platform", "win-64"]
    run("micromamba", "create", "--quiet", "--yes", *where, "--channel", "conda-forge", f"python={PYTHON}")
    # micromamba lays out part of it for Linux, and Wine would take that lib for Lib.
    for folder in ("lib", "bin"):
        shutil.rmtree(home / folder, ignore_errors=True)
    # It aborts in Wine 8. The `platform` module, which alone uses it, does without.
    (home / "DLLs" / "_wmi.pyd").unlink()


def _make_prefix(home: Path) -> None:
    """A Windows 10 with the libraries that Wine 8 lacks. They go where Windows keeps its own, not beside Skysea."""
    call("wineboot", "--init")
    call("winecfg", "-v", "win10")
    run("wineserver", "--wait", env=environment())
    shutil.copyfile(home / "ucrtbase.dll", _SYSTEM / "ucrtbase.dll")
    # Wine's folder of fonts is empty, and the SVG renderer looks only there.
    shutil.copytree("/usr/share/fonts/truetype/dejavu", _SYSTEM.parent / "Fonts", dirs_exist_ok=True)
    qt = home / "Lib" / "site-packages" / "PySide6"
    _make_library("bcryptprimitives", ["ProcessPrng = advapi32.SystemFunction036"])
    for name, user in (("mscms", qt / "plugins" / "platforms" / "qwindows.dll"), ("icuuc", qt / "Qt6Core.dll")):
        _make_library(name, (f"{function} = nothing" for function in _imports(user, name)))


def _imports(user: Path, library: str) -> list[str]:
    listing = subprocess.check_output(["objdump", "--private-headers", user], text=True)
    tables = [table for table in listing.split("\n\n") if f"dll name: {library}.dll" in table.lower()]
    return re.findall(r"^\s+[0-9a-f]+\s.*\s(\w+)$", "\n".join(tables), re.MULTILINE)


def _make_library(name: str, exports: Iterable[str]) -> None:
    with TemporaryDirectory() as scratch:
        source, code, definition = (Path(scratch, f"{name}.{ending}") for ending in ("s", "o", "def"))
        source.write_text(_STAND_IN, encoding="ascii")
        definition.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *exports, ""]), encoding="ascii")
        run("as", source, "-o", code)
        run("objcopy", "--remove-section=.note.gnu.property", "--output-target=pe-x86-64", code)
        run("ld", "-m", "i386pep", "--shared", "--entry=0", code, definition, "-o", _SYSTEM / f"{name}.dll")
