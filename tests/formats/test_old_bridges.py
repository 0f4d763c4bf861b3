"""In format 1 a bridge was a link."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from vtt.document import Document
from vtt.mapping.commands import Raise
from vtt.mapping.selection import Selection
from vtt.storage.campaign_file.check import check
from vtt.storage.campaign_file.old_bridges import LABEL
from vtt.storage.formats.scene_file import read_scene, scene_bytes

OLD = Path(__file__).parent / "1" / "skysea.skysea"


def bridged(scene):
    assert all(link.kind != "bridge" for link in scene.links.values())
    return scene.spans["bridge"].bridge and scene.link("bridge", "stern") and scene.link("bridge", "tow")


def opened_at_the_bridge(path):
    document = Document.open(path)
    while document.pending:
        document.undo()
    document.show_scene("finale")
    return document


def test_it_becomes_a_span_in_a_step_that_can_be_undone_and_so_it_does_in_a_scene_file(tmp_path):
    path = shutil.copy(OLD, tmp_path / "old.skysea")
    with opened_at_the_bridge(path) as document:
        assert bridged(document.play().scene) and document.undo_label == LABEL
        document.undo()
        assert document.play().scene.link("stern", "tow").kind == "bridge"
        written = json.loads(scene_bytes(document.play(), document.picture)) | {"version": 1}
        assert bridged(read_scene(written, document.play().ruleset).bundle.scene)
        document.redo()
        assert bridged(document.play().scene)
    assert check(path) == []


def test_the_steps_that_were_made_on_the_old_map_are_still_undone_and_redone(tmp_path):
    path = shutil.copy(OLD, tmp_path / "old.skysea")
    with opened_at_the_bridge(path) as document:
        document.undo()
        start = document.play().scene
        for span in ("tow", "stern"):
            document.do(Raise(what=Selection.of("spans", span), by=1))
        document.undo()
        redo = document.redo_label
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 1")
    with Document.open(path) as document:
        assert bridged(document.play().scene) and document.redo_label == redo
        document.undo()
        document.undo()
        assert document.play().scene == start and not document.undo_label
    assert check(path) == []
