"""A players' export holds what the players are shown, whichever scene the GM has open."""

import pytest

from vtt.campaign.scenes import AddScene, Bundle
from vtt.cli import main
from vtt.document import Document
from vtt.engine.commands.dice import RollFormula
from vtt.model import Scene
from vtt.seats import Seat

pytestmark = pytest.mark.usefixtures("qapp")


def exported(campaign, ending):
    out = campaign.with_name(f"{len(list(campaign.parent.iterdir()))}{ending}")
    assert main(["export", str(campaign), str(out), "--players"]) == 0
    if ending == ".skysea":
        with Document.open(out, read_only=True) as copy:
            return copy.campaign
    return out.read_bytes().count(b"/Type /Page") if ending == ".pdf" else out.read_bytes()


def test_preparing_another_scene_changes_no_export(tmp_path):
    path, endings = tmp_path / "game.skysea", (".png", ".pdf", ".md", ".json", ".skysea", ".skyscene")
    assert main(["new", str(path), "--sample", "--ruleset", "ardor"]) == 0
    before = [exported(path, ending) for ending in endings]
    with Document.open(path) as document:
        seat = Seat(document)
        seat.set_screen(scene=seat.play.scene_id)
        seat.do(AddScene(bundle=Bundle(scene=Scene(id="lair", name="The lair"))))
        seat.show_scene(document.campaign.scenes_in_order()[-1].id)
        seat.do(RollFormula(formula="d6 # the dragon wakes"))
        document.flush()
    for ending, old in zip(endings, before, strict=True):
        new = exported(path, ending)
        assert b"lair" not in new and b"dragon wakes" not in new if ending == ".md" else new == old, ending
