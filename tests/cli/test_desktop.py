import sys

import pytest

from vtt.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


def test_the_entry_starts_this_python_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/home/山田 é/100% $x/python")
    assert main(["desktop"]) == 0
    entry = (tmp_path / "applications" / "skysea.desktop").read_text(encoding="utf-8")
    assert 'Exec="/home/山田 é/100%% \\\\$x/python" -m vtt.cli.launcher %f' in entry.splitlines()
    assert [path.name for path in tmp_path.rglob("*.svg")] == ["skysea.svg"]
    assert main(["desktop", "--remove"]) == 0
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
