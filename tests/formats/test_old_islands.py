"""Format 1 kept an altitude in each scene."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from vtt.campaign.scenes import AddScene
from vtt.cli.show import summary
from vtt.document import Document
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.rows import inflate, pack_json
from vtt.storage.campaign_file.steps import keys_in
from vtt.storage.formats.scene_file import read_scene
from vtt.storage.samples import empty

OLD = Path(__file__).with_name("1")


def test_each_scene_gets_an_island_and_an_old_step_that_sank_one_is_undone(tmp_path):
    path = shutil.copy(OLD / "skysea.skysea", tmp_path / "old.skysea")
    with closing(sqlite3.connect(path)) as connection, connection:
        records = {key: json.loads(data) for key, data in database.records(connection)}
        woods, number = records['["scenes","woods"]'], records['["tracks","harbor"]']["undo"]["id"]
        (data,) = connection.execute("SELECT data FROM steps WHERE id = ?", (number,)).fetchone()
        step = json.loads(inflate(number, data))
        step["records"].append([["scenes", "woods"], woods | {"altitude": 28}, woods])
        row = pack_json(json.dumps(step).encode(), keys_in(step))
        connection.execute("UPDATE steps SET keys = ?, data = ? WHERE id = ?", (*row, number))
    with Document.open(path) as document:
        islands = {island["id"]: island for island in summary(document)["islands"]}
        assert {key: island["scenes"] for key, island in islands.items()} == {
            key: [key] for key in document.campaign.scenes
        }
        assert (islands["woods"]["altitude"], islands["woods"]["sinking"]) == (22, 6)
        assert len({tuple(island["at"]) for island in islands.values()}) == len(islands)
        while document.undo_label:
            document.undo()
        assert document.campaign.islands["woods"].altitude == 28


def test_an_old_ardor_campaign_gets_no_islands(tmp_path):
    with Document.open(shutil.copy(OLD / "ardor.skysea", tmp_path / "old.skysea")) as document:
        assert summary(document)["islands"] == summary(document)["vessels"] == []


def test_an_old_scene_file_brings_its_altitude():
    document = Document.in_memory(empty("skysea", "New"))
    scene = {"id": "fort", "name": "Fort", "altitude": 12, "sinking": 3}
    old = {"format": "skysea-scene", "version": 1, "ruleset": "skysea", "scene": scene}
    document.do(AddScene(bundle=read_scene(old, document.ruleset).bundle))
    island = document.campaign.islands[document.campaign.scenes["fort"].island]
    assert (island.name, island.altitude, island.sinking) == ("Fort", 12, 3)
