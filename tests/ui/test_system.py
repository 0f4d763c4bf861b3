import pytest

from vtt.errors import UserError
from vtt.ui import system


@pytest.fixture(autouse=True)
def linux(monkeypatch):
    monkeypatch.setattr(system.sys, "platform", "linux")
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def test_the_library_that_is_really_missing_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(system, "_loads", lambda library: "icccm" not in library)
    with pytest.raises(UserError, match=r"libxcb-icccm.so.4(.|\n)*apt install libxcb-icccm4\n") as raised:
        system.check_screen()
    assert "cursor" not in str(raised.value)


def test_no_display_is_said_in_words():
    with pytest.raises(UserError, match="no screen"):
        system.check_screen()
