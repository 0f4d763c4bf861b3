"""A virtual X11 screen, on which a real window is given real keys. It needs Xvfb and xdotool."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 300
"""Seconds. The limit only ends a check that would otherwise hang."""


def wait_for(what: str, look: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise SystemExit(f"Failed: waited in vain for {what}")
        time.sleep(0.5)
    return found


@contextmanager
def virtual_screen() -> Iterator[None]:
    """Programs that are started meanwhile show their windows on it, and not on the user's."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        try:
            yield
        finally:
            server.terminate()


def _xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True, check=False).stdout.strip()


def _windows(title: str) -> set[str]:
    return set(_xdotool("search", "--onlyvisible", "--name", title).split())


def focus(title: str) -> None:
    """Wait for a window whose title fits a pattern, and give it the keyboard."""
    _xdotool("windowfocus", "--sync", wait_for(f"a window called {title}", lambda: _windows(title)).pop())


def press(key: str) -> None:
    _xdotool("key", key)


def command(title: str, words: str) -> None:
    """Give a command through the palette of the window with this title."""
    focus(title)
    before = _windows(".*")
    press("ctrl+k")
    wait_for("the palette", lambda: _windows(".*") - before)
    _xdotool("type", words)
    press("Return")
    wait_for("the palette to close", lambda: _windows(".*") <= before)
