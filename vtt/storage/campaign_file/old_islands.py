"""Format 1 had no islands: each scene had an altitude, and sank by itself. Each becomes an island with one scene.

History is rewritten alike, so that undoing an old step raises the island where it used to raise the scene.
"""

import json
from typing import Any

from vtt.engine.realm.islands import spiral_place
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.records import Data, key_text
from vtt.storage.campaign_file.rows import inflate, pack_json
from vtt.storage.campaign_file.steps import keys_in

_MOVED = ("altitude", "sinking")
_WITHOUT_A_REALM = ("ardor",)


def split_scene(scene: Data) -> tuple[Data, Data]:
    """A scene of format 1 as a scene and its island. The island is secret, as other scenes then were."""
    island = {"id": scene["id"], "name": scene.get("name", ""), "knowledge": "secret"}
    island |= {name: scene[name] for name in _MOVED if name in scene}
    return {name: value for name, value in scene.items() if name not in _MOVED}, island


class _Splitter:
    def __init__(self, in_the_sky: bool) -> None:
        self.in_the_sky = in_the_sky
        self._numbers: dict[str, int] = {}

    def split(self, old: Data | None) -> tuple[Data | None, Data | None]:
        if old is None:
            return None, None
        scene, island = split_scene(old)
        if not self.in_the_sky:
            return scene, None
        at = spiral_place(self._numbers.setdefault(old["id"], len(self._numbers)))
        return scene | {"island": old["id"]}, island | {"at": at}

    def changes(self, key: list[str], before: Data | None, after: Data | None) -> list[list[Any]]:
        if not _is_scene(key):
            return [[key, before, after]]
        (was, old), (now, new) = self.split(before), self.split(after)
        return [[key, was, now], *([[["islands", key[1]], old, new]] if old != new else [])]

    def commands(self, data: Any) -> Any:
        """Saved progress, with the edits and the new scenes in it that name an altitude."""
        if isinstance(data, list):
            return [self.commands(each) for each in data]
        if not isinstance(data, dict):
            return data
        if data.get("part") == "edit" and _is_scene(data["key"]) and data["values"].keys() & _MOVED:
            return data | {"key": ["islands", data["key"][1]]}
        if data.get("part") == "atlas.add-scene":
            scene, island = split_scene(data["bundle"]["scene"])
            return data | {"bundle": data["bundle"] | {"scene": scene, "island": island}}
        return {name: self.commands(value) for name, value in data.items()}


def _is_scene(key: list[str]) -> bool:
    return len(key) == 2 and key[0] == "scenes"


def make_islands(connection: Connection) -> None:
    records = dict(database.records(connection))
    splitter = _Splitter(json.loads(records["[]"])["ruleset"] not in _WITHOUT_A_REALM)
    scenes = [json.loads(data) for text, data in records.items() if _is_scene(json.loads(text))]
    for old in sorted(scenes, key=lambda scene: scene.get("order", 0)):
        for table, record in zip(("scenes", "islands"), splitter.split(old), strict=True):
            if record:
                database.put_record(connection, key_text((table, old["id"])), json.dumps(record).encode())
    position = key_text(("position",))
    database.put_record(connection, position, json.dumps(splitter.commands(json.loads(records[position]))).encode())
    for (number,) in connection.execute("SELECT id FROM steps").fetchall():
        step = json.loads(inflate(number, database.read_steps(connection, number - 1, number)[number].data))
        changed = {name: splitter.commands(step[name]) for name in ("progress", "interrupted") if name in step}
        changed["records"] = [change for old in step.get("records", ()) for change in splitter.changes(*old)]
        if (new := step | changed) != step:
            row = pack_json(json.dumps(new).encode(), keys_in(new))
            connection.execute("UPDATE steps SET keys = ?, data = ? WHERE id = ?", (*row, number))
