"""However a campaign or its export is damaged, it is either refused in words or can be played."""

import json
import shutil
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from tests.support.disk import sql
from tests.support.mutation import byte_mutants, clean, effort, json_mutants, value_mutants
from tests.support.random_play import RULESETS, gesture, start
from tests.support.saving.victim import moves
from vtt.cli.show import summary
from vtt.document import Document
from vtt.document.campaign_log import log_markdown
from vtt.document.player_copy import players_store
from vtt.errors import UserError
from vtt.storage.campaign_file import rows
from vtt.storage.campaign_file.check import check
from vtt.storage.formats import json_export

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=RULESETS)
def good(request, tmp_path_factory):
    """A campaign with some history, stopped at a prompt."""
    path, document = tmp_path_factory.mktemp("good") / "good.skysea", Document.in_memory(*start(request.param))
    playing = moves(document, 3)
    list(islice(playing, 25))
    assert any(document.pending for _ in islice(playing, 1000))
    document.store.copy_to(path)
    return path


def use(path):
    """Do what a GM would. A single gesture may be refused; nothing may break."""
    with Document.open(path, read_only=True) as document:
        json.dumps(summary(document), allow_nan=False)
        log_markdown(document, players=True)
        players_store(document.play(), document.picture)
    with Document.open(path) as document:
        random = Random(0)
        for do in (None, None, None, document.undo, document.undo, document.undo, document.redo, None):
            with suppress(UserError):
                (do or gesture(document, random)[1])()


def refused_or_playable(path, mutant):
    before = path.read_bytes()
    with clean(mutant, naming=path.name):
        faults = check(path)
        assert path.read_bytes() == before
        if not faults:
            use(path)


def test_damaged_bytes(good, tmp_path):
    path = tmp_path / "bad.skysea"
    for mutant in byte_mutants(good.read_bytes(), effort(8, 300)):
        path.write_bytes(mutant.data)
        refused_or_playable(path, mutant)
        with clean(mutant), Document.open(path) as document:
            document.log()
            document.undo()


def test_wrong_values_under_good_checksums(good, tmp_path):
    path, records = tmp_path / "bad.skysea", dict(sql(good, "SELECT key, data FROM records"))
    tree = {key: json.loads(data) for key, data in records.items()}

    def changed_record(changed):
        key = next((key for key in tree if changed.get(key) != tree[key]), "[]")
        return f"{key}\n{json.dumps(changed.get(key))}"

    for mutant in value_mutants(tree, effort(10, 400), write=changed_record):
        key, data = mutant.data.decode().split("\n")
        shutil.copy(good, path)
        sql(path, "UPDATE records SET data = ?, crc = ? WHERE key = ?", data, rows.checksum(key, data.encode()), key)
        refused_or_playable(path, mutant)


def test_wrong_values_in_history(good, tmp_path):
    path = tmp_path / "bad.skysea"
    for number, packed in sql(good, "SELECT id, data FROM steps ORDER BY id DESC LIMIT 2"):
        for mutant in value_mutants(json.loads(rows.inflate(number, packed)), effort(3, 100)):
            shutil.copy(good, path)
            sql(path, "UPDATE steps SET data = ? WHERE id = ?", rows.pack_json(mutant.data, "").data, number)
            refused_or_playable(path, mutant)


def test_damaged_exports(good, tmp_path):
    source, path = tmp_path / "bad.json", tmp_path / "restored.skysea"
    with Document.open(good, read_only=True) as document:
        json_export.export(document.store, source)
    for mutant in json_mutants(source.read_bytes(), effort(10, 400), seed=1):
        source.write_bytes(mutant.data)
        with clean(mutant, naming=source.name):
            json_export.restore(source, path)
        assert {each.name for each in tmp_path.iterdir()} <= {source.name, path.name}
        if path.exists():
            with clean(mutant, naming="it was accepted, so it must open"):
                use(path)
            path.unlink()
