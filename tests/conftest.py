import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":
    # There, that platform has no fonts unless it is told where they are.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["SYSTEMROOT"] + r"\Fonts")

from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from tests.support.screens import two_screens

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

WINDOW_TESTS = Path(__file__).parent / "ui"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that are marked window or slow")


def pytest_configure(config):
    if config.getoption("quick"):
        config.option.markexpr = "not window and not slow"


def pytest_ignore_collect(collection_path, config):
    """Merely importing the window's tests takes seconds."""
    return True if config.getoption("quick") and collection_path == WINDOW_TESTS else None


def pytest_itemcollected(item):
    if "qapp" in item.fixturenames or WINDOW_TESTS in item.path.parents:
        item.add_marker("window")


@pytest.fixture(scope="session")
def qapp_cls():
    from vtt.ui.files.handed_over import SkyseaApplication

    return SkyseaApplication


@pytest.fixture(scope="session")
def qapp_args():
    return two_screens()


@pytest.fixture(autouse=True)
def nothing_in_the_background(request, monkeypatch):
    """A window would otherwise start the forecast's processes in a long test, and end a foes' round after its click."""
    if "qapp" in request.fixturenames:
        monkeypatch.setattr("vtt.ui.odds.playing_ahead.WARM_AFTER_MS", None)
        monkeypatch.setattr("vtt.ui.odds.thinking.AT_ONCE_SECONDS", None)


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """Fixtures that outlast a test must not write in the user's own folders either."""
    os.environ["SKYSEA_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has its own folder for settings, campaigns, packs and backups."""
    # A numbered folder would cost a listing of all the earlier ones.
    folder = tmp_path_factory.mktemp(f"home-{uuid4().hex[:12]}", numbered=False)
    monkeypatch.setenv("SKYSEA_HOME", str(folder))
    return folder


@pytest.fixture
def table(qapp):
    """Opens main windows on documents, with no hints and no animations, and closes them afterwards."""
    from tests.support.window import close_all, open_window

    yield open_window
    close_all()
