"""A start that fails is told in a box and in the log, and an export never goes without words."""

import os
import subprocess
import sys

import pytest

from vtt import cli
from vtt.cli import launcher
from vtt.storage.error_log import log_path


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(launcher, "_show_box", shown.append)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(sys, "argv", ["skysea"])
    return shown


def python(*words, **variables):
    environment = {**os.environ, **variables}
    return subprocess.run([sys.executable, *words], env=environment, capture_output=True, text=True, check=False)


def test_an_unexpected_error_is_shown_and_logged(boxes, monkeypatch):
    monkeypatch.setattr(cli, "_window", lambda words: 1 / 0)
    assert launcher.main() == 2
    assert boxes == [f"Something went wrong (ZeroDivisionError: division by zero). The details are in {log_path()}"]
    assert "Traceback" in log_path().read_text(encoding="utf-8")


def test_arguments_that_cant_be_used_are_shown(boxes):
    sys.argv += ["one.skysea", "two.skysea"]
    with pytest.raises(SystemExit):
        launcher.main()
    assert "one.skysea two.skysea" in boxes[0]


def test_a_command_never_waits_on_a_box(boxes):
    sys.argv += ["show", "missing.skysea"]
    assert (launcher.main(), boxes) == (2, [])


@pytest.mark.slow
@pytest.mark.parametrize("library", ["PySide6", "pydantic_core"])
def test_the_box_needs_no_compiled_library(library):
    script = (
        f"import sys; sys.modules[{library!r}] = None; from vtt.cli import launcher;"
        "launcher._show_box = print; sys.exit(launcher.main())"
    )
    ended = python("-c", script)
    assert ended.returncode == 2
    assert library in ended.stdout and str(log_path()) in ended.stdout
    assert library in log_path().read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="There, Qt may wait on a box of its own.")
def test_qts_last_words_are_logged():
    assert python("-m", "vtt", QT_QPA_PLATFORM="absent").returncode != 0
    assert "no Qt platform plugin" in log_path().read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only there can a process be denied the system's fonts.")
@pytest.mark.parametrize("name", ["sheets.pdf", "map.png"])
def test_an_export_without_fonts_is_refused(tmp_path, name):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>", encoding="utf-8")
    cli.main(["new", str(tmp_path / "a.skysea")])
    words = "-m", "vtt", "export", tmp_path / "a.skysea", tmp_path / name
    ended = python(*words, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert (ended.returncode, (tmp_path / name).exists()) == (2, False)
    assert "no font" in ended.stderr
