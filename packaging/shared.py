"""What the packaging scripts share: folders, running a command, and installing the locked packages."""

import subprocess
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
INSTALLER = DIST / f"Skysea-{VERSION}-setup.exe"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")

Word = str | Path


def bundle_for(system: str) -> Path:
    return DIST / system / ("Skysea.app" if system == "macos" else "Skysea")


def run(*command: Word, env: Mapping[str, str] | None = None) -> None:
    if status := subprocess.call(command, cwd=ROOT, env=env):
        raise SystemExit(f"{' '.join(map(str, command))} ended with status {status}")


def install(wanted: list[str], *where: Word) -> None:
    """Make an environment hold Skysea's wheel, the locked packages that it needs, those `wanted`, and no more."""
    BUILD.mkdir(exist_ok=True)
    locked = BUILD / "locked.txt"
    run("uv", "export", "--quiet", "--locked", "--no-dev", "--no-editable", "--no-hashes", *wanted, "-o", locked)
    run("uv", "pip", "sync", "--quiet", "--reinstall-package", "skysea-vtt", *where, locked)
