"""The lock installs on Windows, Linux and macOS from 13 on, with no compiler."""

import re
import tomllib
from itertools import product
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

TEXT = (Path(__file__).parents[1] / "uv.lock").read_text(encoding="utf-8")
PACKAGES = tomllib.loads(TEXT)["package"]
GLIBC = ["manylinux1_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 35))]
SYSTEMS = {
    **{
        f"macOS {version} {chip}": ("darwin", chip, list(mac_platforms((version, 0), chip)))
        for version, chip in product((13, 15), ("x86_64", "arm64"))
    },
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Linux": ("linux", "x86_64", GLIBC),
}


def installed(environment):
    """What `uv run` installs: the project with its development group, and all that those need."""
    (project,) = (package for package in PACKAGES if package["name"] == "skysea-vtt")
    wanted = [*project["dependencies"], *project["dev-dependencies"]["dev"], *project["optional-dependencies"]["test"]]
    found = {project["name"]: project}
    while wanted:
        need = wanted.pop()
        if need["name"] not in found and ("marker" not in need or Marker(need["marker"]).evaluate(environment)):
            named = (each for each in PACKAGES if each["name"] == need["name"])
            (package,) = (each for each in named if need.get("version") in (None, each["version"]))
            found[need["name"]] = package
            wanted += package.get("dependencies", [])
    return [package for package in found.values() if package is not project]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("minor", [11, 12, 13, 14, 15])
def test_every_dependency_has_a_wheel(system, minor):
    platform, machine, platforms = SYSTEMS[system]
    environment = {"sys_platform": platform, "platform_machine": machine}
    packages = installed(environment | {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.0"})
    fitting = {*cpython_tags((3, minor), [f"cp3{minor}"], platforms), *compatible_tags((3, minor), None, platforms)}

    def fits(wheel):
        return not fitting.isdisjoint(parse_wheel_filename(wheel["url"].rpartition("/")[2])[3])

    assert {"pyside6-essentials", "shiboken6", "numpy", "pytest"} <= {package["name"] for package in packages}
    assert [package["name"] for package in packages if not any(map(fits, package.get("wheels", [])))] == []


def test_the_lock_names_only_the_public_index():
    assert set(re.findall(r"\w+://([^/]*)", TEXT)) == {"pypi.org", "files.pythonhosted.org"}
