"""The licences of all that a bundle holds. A file that has no known owner, or no licence, stops the build."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from shared import HERE

_TEXTS = HERE / "licence-texts"
_A_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|cyclonedx\.json", re.IGNORECASE)
_LGPL = (_TEXTS / "LGPL-3.0.txt", _TEXTS / "GPL-3.0.txt")
_SUPPLIED = {"PySide6_Essentials": _LGPL, "shiboken6": _LGPL, "libsqlite": (_TEXTS / "SQLite.txt",)}
"""Texts for the packages that carry none."""


class Owner(NamedTuple):
    name: str
    texts: tuple[Path, ...]


def gather(folder: Path, entries: Iterable[tuple[str, str | None, str]]) -> None:
    """Fill the folder with a folder for each owner of these files, and a list of them."""
    known = dict(_conda_files()) | dict(_wheel_files())
    # Links and namespace packages have no source.
    sources = {Path(source) for _, source, kind in entries if source and source != "-" and kind != "SYMLINK"}
    ours = {source for source in sources if source.parent == HERE or source.name == "base_library.zip"}
    owners = {known.get(source) or _other_owner(source) for source in sources - ours}
    shutil.rmtree(folder, ignore_errors=True)
    for owner in owners:
        if not owner.texts:
            raise SystemExit(f"{owner.name} is in the bundle, but has no licence text")
        (folder / owner.name).mkdir(parents=True, exist_ok=True)
        for text in owner.texts:
            # One owner may have many files of one name.
            place = re.split(r"\.dist-info/(?:licenses/)?|/info/licenses/", text.as_posix())
            name = place[1].replace("/", "-") if len(place) > 1 else text.name
            shutil.copyfile(text, folder / owner.name / name)
    listing = "".join(f"  {name}\n" for name in sorted({owner.name for owner in owners}, key=str.lower))
    preface = (_TEXTS / "preface.txt").read_text(encoding="utf-8")
    (folder / "README.txt").write_text(f"{preface}\n{listing}", encoding="utf-8")


def _wheel_files() -> Iterator[tuple[Path, Owner]]:
    for wheel in distributions():
        files = [Path(str(wheel.locate_file(file))) for file in wheel.files or ()]
        texts = (file for file in files if _A_LICENCE.search(file.as_posix().partition(".dist-info/")[2]))
        owner = _package(wheel.name, wheel.version, texts)
        yield from ((file, owner) for file in files)


def _package(name: str, version: str, texts: Iterable[Path]) -> Owner:
    return Owner(f"{name}-{version}", (*filter(Path.is_file, texts), *_SUPPLIED.get(name, ())))


def _conda_files() -> Iterator[tuple[Path, Owner]]:
    """The Python that runs under Wine comes from conda-forge, with each of its libraries as a package."""
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        owner = _package(package["name"], package["version"], texts)
        yield from ((Path(sys.base_prefix, file), owner) for file in package["files"])


def _other_owner(source: Path) -> Owner:
    standard = Path(sysconfig.get_path("stdlib"))
    if sys.platform == "linux" and not source.is_relative_to(standard) and not source.name.startswith("libpython"):
        return _debian_owner(source)
    if not source.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
        raise SystemExit(f"{source} is in the bundle, but belongs to no wheel, nor to Python")
    texts = (standard / "LICENSE.txt", Path(sys.base_prefix, "LICENSE.txt"))
    return _package("python", platform.python_version(), texts)


def _debian_owner(source: Path) -> Owner:
    # Without its start, since dpkg may know /lib as /usr/lib.
    pattern = "*/" + "/".join(source.resolve().parts[-2:])
    if not shutil.which("dpkg-query"):
        raise SystemExit(f"The licence of {source} can only be found on Debian or Ubuntu")
    answer = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True, check=False)
    if not (package := answer.stdout.partition(":")[0]):
        raise SystemExit(f"{source} is in the bundle, but belongs to no wheel or package")
    notice = Path("/usr/share/doc", package, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(encoding="utf-8"))
    return Owner(package, (notice, *sorted(set(map(Path, cited)))))
