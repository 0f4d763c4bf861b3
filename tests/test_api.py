import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import vtt

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_public_name_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in vtt.__all__ if f"| `{name}" not in page] == []


@pytest.mark.slow
def test_the_api_loads_no_qt():
    code = "import sys, vtt; vtt.roll('d6'); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
