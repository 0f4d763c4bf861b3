"""The guards of a build. The bundles themselves are tried by packaging/check.py."""

from importlib import import_module
from pathlib import Path

import PySide6
import pytest
import shapely


@pytest.fixture(autouse=True)
def scripts(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "packaging")


@pytest.mark.parametrize("mark", [b"Skysea stand-in DLL", b"Wine builtin DLL"])
def test_no_installer_is_made_with_a_library_of_wines(tmp_path, mark):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "renamed.dll").write_bytes(b"MZ\0" + mark)
    (tmp_path / "real.dll").write_bytes(b"MZ\0")
    with pytest.raises(SystemExit, match=r"belong to Wine.*renamed\.dll$"):
        import_module("build").make_installer(tmp_path, fast=True)


@pytest.mark.slow
def test_each_owner_of_a_bundled_file_brings_its_licence(tmp_path):
    import_module("licences").gather(tmp_path, [("", each.__file__, "PYMODULE") for each in (PySide6, shapely)])
    found = {(path.parent.name.partition("-")[0], path.name) for path in tmp_path.glob("*/*")}
    assert found >= {("PySide6_Essentials", "LGPL-3.0.txt"), ("shapely", "LICENSE_GEOS")}
    assert f"shapely-{shapely.__version__}" in (tmp_path / "README.txt").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_file_with_no_known_owner_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="stray"):
        import_module("licences").gather(tmp_path / "texts", [("", str(tmp_path / "stray.dll"), "BINARY")])
