"""Every format that was ever released opens whole."""

import gzip
import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.formats.facts import facts
from tests.support.random_play import reply
from vtt.document import Document
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.check import check
from vtt.storage.formats import json_export

HERE = Path(__file__).parent

pytestmark = [
    pytest.mark.parametrize("version", range(1, database.FORMAT + 1)),
    pytest.mark.parametrize("ruleset", ["skysea", "ardor"]),
]


def known(version, ruleset):
    return json.loads((HERE / str(version) / f"{ruleset}.facts.json").read_bytes())


def test_its_sample_opens_whole_and_plays_on(version, ruleset, tmp_path):
    path = shutil.copy(HERE / str(version) / f"{ruleset}.skysea", tmp_path / "old.skysea")
    assert check(path) == []
    with Document.open(path) as document:
        assert facts(document) == known(version, ruleset)
        assert document.pending == (ruleset == "skysea")
        random = Random(0)
        while document.pending:
            document.answer(reply(document.request, random))
        now, undone = document.campaign, 0
        while document.undo_label:
            document.undo()
            undone += 1
        assert document.log() == [] and undone >= len(known(version, ruleset)["steps"])
        for _ in range(undone):
            document.redo()
        assert document.campaign == now
        document.recover(document.futures()[0])
    assert check(path) == []


def test_its_export_is_restored_whole(version, ruleset, tmp_path):
    (tmp_path / "old.json").write_bytes(gzip.decompress((HERE / str(version) / f"{ruleset}.json.gz").read_bytes()))
    json_export.restore(tmp_path / "old.json", tmp_path / "old.skysea")
    with Document.open(tmp_path / "old.skysea") as document:
        assert facts(document) == known(version, ruleset)
