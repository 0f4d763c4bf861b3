"""Whatever odd value gets past the checks on a shared campaign, the window can show it."""

import json

import pytest

from tests.support.mutation import clean, effort, value_mutants
from tests.support.random_play import start
from tests.support.window import close_all, settle
from vtt.document import Document
from vtt.model import Creature
from vtt.storage.formats import json_export
from vtt.ui.files.start import open_campaign
from vtt.ui.map.tokens.painting import token_pixmap


def look_round(window):
    seat = window.seat
    for who in list(seat.play.scene.placements):
        seat.select(who, next(other for other in seat.play.scene.placements if other != who))
    for change in (lambda: None, lambda: seat.set_building(True), lambda: seat.set_for_players(True)):
        change()
        settle()
        window.map_view.settle()
        window.grab()


def test_a_creature_cannot_name_a_file_for_its_drawing(qapp, tmp_path):
    (tmp_path / "mine.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>')
    plain = Creature(id="ash", name="Ash")
    for art in (str(tmp_path / "mine"), "../icons/skysea"):
        assert token_pixmap(plain.but(art=art), 40).toImage() == token_pixmap(plain, 40).toImage()


@pytest.mark.parametrize("ruleset", ["skysea", "ardor"])
def test_a_mutated_export_is_refused_or_is_shown(ruleset, table, qtbot, tmp_path):
    campaign, scene = start(ruleset)
    here = campaign.scenes[scene]
    creatures = {who: campaign.creatures[who] for who in here.placements}
    source, path = tmp_path / "odd.json", tmp_path / "odd.skysea"
    json_export.export(Document.in_memory(campaign.but(scenes={scene: here}, creatures=creatures)).store, source)
    for mutant in value_mutants(json.loads(source.read_bytes()), effort(4, 200), seed=2):
        source.write_bytes(mutant.data)
        with clean(mutant, naming="odd."), qtbot.capture_exceptions() as errors:
            json_export.restore(source, path, replace=True)
            try:
                look_round(table(open_campaign(path), (1000, 700)))
            finally:
                close_all()
            for _, error, _ in errors:
                raise error
