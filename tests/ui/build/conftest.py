import pytest

from tests.support import tiny
from tests.support.building import terrace
from tests.support.sketching import Sketcher
from vtt.document import Document
from vtt.model import Campaign, Scene
from vtt.ui.map.core.camera import TILTED, Camera


@pytest.fixture
def sketch(table):
    """Opens Build mode on a scene, in a game that is neither of the two that ship."""

    def open_on(scene=None, ruleset=tiny.RULESET.id, tilt=TILTED, turn=0):
        scene = scene or Scene(id="map")
        window = table(Document.in_memory(Campaign(ruleset=ruleset, scenes={scene.id: scene})), size=(1366, 768))
        sketcher = Sketcher(window)
        window.map_view.set_camera(Camera(centre=(22, 8), scale=7, tilt=tilt, turn=turn))
        window.map_view.settle()
        return sketcher

    return open_on


@pytest.fixture
def gm(sketch):
    """Three spans in a row: West and Middle at level 0, and East at level 2."""
    return sketch(terrace())
