"""Build Skysea for people who have no Python. The result goes in dist/."""

import argparse
import platform
import shutil
import sys
from pathlib import Path

import wine
from shared import BUILD, DIST, HERE, INSTALLER, SYSTEM, VERSION, bundle_for, install, run

_GROUP = ["--group", "package"]


def freeze(system: str) -> Path:
    """Run PyInstaller in an environment that holds nothing but what a bundle needs."""
    shutil.rmtree(DIST / system, ignore_errors=True)
    words = ["-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", "packaging/skysea.spec"]
    words += [f"--workpath=build/{system}", f"--distpath=dist/{system}"]
    # -P, or the checkout's vtt would be bundled in place of the wheel's, which holds the content.
    if system == SYSTEM:
        environment = BUILD / "environment"
        run("uv", "venv", "--quiet", "--allow-existing", "--python", sys.executable, environment)
        python = environment / ("Scripts/python.exe" if system == "windows" else "bin/python")
        install(_GROUP, "--python", python)
        run(python, "-P", *words)
    elif status := wine.python("bundle", _GROUP, "-P", *words):
        raise SystemExit(f"PyInstaller ended with status {status}")
    return bundle_for(system)


def make_installer(bundle: Path, *, fast: bool) -> Path:
    if strays := wine.libraries_in(bundle):
        raise SystemExit(f"These belong to Wine, and would break Skysea on Windows: {', '.join(map(str, strays))}")
    names = {
        "VERSION": VERSION,
        "BUNDLE": bundle,
        "OUT": INSTALLER,
        "ICON": BUILD / "windows" / "skysea" / "skysea.ico",
        "KILOBYTES": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
        "COMPRESSOR": "zlib" if fast else "/SOLID lzma",
        # NSIS for Windows makes only 32-bit installers, and our Wine runs only 64-bit ones. Either installs the same.
        "TARGET": "x86-unicode" if SYSTEM == "windows" else "amd64-unicode",
    }
    run("makensis", "-V2", "-WX", *(f"-D{name}={value}" for name, value in names.items()), HERE / "installer.nsi")
    return INSTALLER


def make_archive(bundle: Path, system: str) -> Path:
    name = DIST / f"Skysea-{VERSION}-{system}-{platform.machine()}"
    if system == "macos":
        # Unlike Python's own zip files, this keeps the links that the signature covers.
        run("ditto", "-c", "-k", "--keepParent", bundle, f"{name}.zip")
        return Path(f"{name}.zip")
    return Path(shutil.make_archive(str(name), "gztar", bundle.parent, bundle.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    systems = [SYSTEM, "windows"] if SYSTEM == "linux" else [SYSTEM]
    parser.add_argument("system", nargs="?", choices=systems, default=SYSTEM, help="by default, this one")
    parser.add_argument("--fast", action="store_true", help="compress the installer lightly, and make no archive")
    args = parser.parse_args()
    made = freeze(args.system)
    if args.system == "windows":
        made = make_installer(made, fast=args.fast)
    elif not args.fast:
        made = make_archive(made, args.system)
    print(f"Made {made}")


if __name__ == "__main__":
    main()
