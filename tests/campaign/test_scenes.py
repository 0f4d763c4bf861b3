"""The atlas's commands: scenes, travel, the calendar and backdrops."""

import pytest

from tests.support import tiny
from vtt.campaign.scenes import DeleteScene, DuplicateScene, MoveScene
from vtt.campaign.travel import Travel
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.mapping.edits.backdrop import ScaleBackdrop, SetBackdrop, fitted


@pytest.fixture
def document():
    document = Document.in_memory(tiny.campaign())
    edit(document, "notes", "n", title="Birch's debt", scene="inn", span="yard", creature="birch")
    return document


def edit(document, *key, **values):
    document.do(Edit(key=key, values=values, title="Edit"))


def names(document):
    return [scene.name for scene in document.campaign.scenes_in_order()]


def test_a_copy_has_foes_and_notes_of_its_own_and_no_heroes(document):
    document.do(DuplicateScene(scene="inn"))
    campaign = document.campaign
    assert names(document) == ["The inn", "The inn 2", "The road"]
    copy = campaign.scenes_in_order()[1]
    (foe,) = copy.placements
    assert foe != "birch" and campaign.creatures[foe].name == "Birch"
    assert copy.spans == campaign.scenes["inn"].spans
    assert {(n.scene, n.span, n.creature) for n in campaign.notes.values()} == {
        ("inn", "yard", "birch"),
        (copy.id, "yard", foe),
    }


def test_scenes_are_put_in_order(document):
    document.do(MoveScene(scene="road", to=0))
    assert names(document) == ["The road", "The inn"]
    document.undo()
    assert names(document) == ["The inn", "The road"]


def test_deleting_keeps_the_heroes_and_the_notes_and_can_be_undone(document):
    before = document.campaign
    document.do(DeleteScene(scene="inn"))
    assert (list(document.campaign.creatures), document.scene_id) == (["ash"], "road")
    assert document.campaign.notes["n"] == before.notes["n"].but(scene=None, span=None, creature=None)
    with pytest.raises(Refused, match="one scene"):
        document.do(DeleteScene(scene="road"))
    document.undo()
    assert document.campaign == before


def test_travellers_keep_their_wounds_and_gear_and_days_pass(document):
    edit(document, "creatures", "ash", sheet=tiny.Pluck(pluck=1), belongings=("rope",))
    before = document.campaign
    document.show_scene("road")
    document.do(Travel(who=("ash",), span="ford", days=2))
    after = document.campaign
    assert after.creatures == before.creatures
    assert [list(scene.placements) for scene in after.scenes_in_order()] == [["birch"], ["ash"]]
    assert after.day == 3
    document.undo()
    assert document.campaign == before


def test_a_backdrop_lies_under_the_spans_and_scales_with_them(document):
    backdrop = fitted(document.play().scene, document.add_picture(b"picture"), 300, 150)
    assert (backdrop.at, backdrop.metres_per_pixel) == ((-1.5, -0.75), pytest.approx(0.11))
    document.do(SetBackdrop(backdrop=backdrop))
    document.do(ScaleBackdrop(metres_per_pixel=0.22, at=(-3, -1.5)))
    scene = document.play().scene
    assert plane.bounds(scene.spans["hall"].outline) == ((30, 0), (60, 30))
    assert scene.placements["ash"].span == "yard"
    with pytest.raises(Refused, match="too small"):
        document.do(ScaleBackdrop(metres_per_pixel=0.0001, at=(0, 0)))
