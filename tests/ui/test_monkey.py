"""A short run of the monkey. With SKYSEA_LONG=1, 20,000 gestures in each ruleset."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.mutation import effort


@pytest.mark.parametrize("seed", range(effort(1, 8)))
@pytest.mark.parametrize("ruleset", ["skysea", "ardor"])
def test_random_gestures_raise_no_exception_no_warning_and_leak_no_widget(ruleset, seed):
    # A process of its own, so that a crash in Qt, or on the way out, fails this test alone.
    gestures = effort(120, 2500)
    command = [sys.executable, "-m", "tests.support.monkey", ruleset, f"--seed={seed}", f"--gestures={gestures}"]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"{gestures:,} gestures, 0 faults" in done.stdout
