"""Opening, locking and copying a campaign file."""

import os
import shutil

import pytest

from tests.support import tiny
from tests.support.campaigns import bulk, create, name_of, played, rename, reread, whole, write_note
from tests.support.disk import garble, sql
from vtt.document import Document
from vtt.errors import BadInput, Refused
from vtt.storage.campaign_file import database, rows, store
from vtt.storage.campaign_file.check import check

pytestmark = pytest.mark.slow


@pytest.fixture
def path(tmp_path):
    played(tmp_path / "game.skysea").close()
    return tmp_path / "game.skysea"


@pytest.mark.parametrize("left_in", ["DELETE", "WAL"])
def test_a_copy_of_the_open_file_has_the_last_step(path, tmp_path, left_in):
    sql(path, f"PRAGMA journal_mode = {left_in}")
    with Document.open(path) as document:
        rename(document, "Oak")
        document.flush()
        shutil.copy(document.path, tmp_path / "copy.skysea")
        assert reread(tmp_path / "copy.skysea") == whole(document)


def test_it_is_one_file_and_looking_at_it_changes_nothing(path):
    before = path.read_bytes()
    Document.open(path).close()
    assert check(path) == []
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_making_a_campaign_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(BadInput, match="already exists"):
        create(path)
    assert path.read_bytes() == before


def test_a_second_opening_is_read_only_until_the_first_is_closed(path):
    with Document.open(path) as first, Document.open(path) as second:
        assert (first.read_only, second.read_only) == (None, "This campaign is open in another window.")
        for change in (lambda: rename(second, "Oak"), second.undo, lambda: second.add_picture(b"x")):
            with pytest.raises(Refused, match="open in another window"):
                change()
        second.show_scene("road")
    with Document.open(path) as third:
        assert (third.read_only, third.scene_id) == (None, "inn")


@pytest.mark.parametrize("left", [b"", b"1234\nvtt\nsome-host\n" * 20])
def test_a_lock_file_that_nobody_holds_is_no_obstacle(path, left):
    path.with_name(f".{path.name}.lock").write_bytes(left)
    with Document.open(path) as document:
        assert document.read_only is None


def test_a_file_that_may_not_be_written_opens_read_only(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    with Document.open(path) as document:
        assert document.read_only == "The file is read-only."


def rewritten(path, key, old, new):
    """A record that is wrong, under a checksum that is right."""
    ((data,),) = sql(path, "SELECT data FROM records WHERE key = ?", key)
    assert old in data
    data = data.replace(old, new)
    sql(path, "UPDATE records SET data = ?, crc = ? WHERE key = ?", data, rows.checksum(key, data.encode()), key)


ASH = '["creatures","ash"]'
UNOPENABLE = {
    "the file is empty": lambda path: path.write_bytes(b""),
    "not a Skysea campaign": lambda path: path.write_text("Dear diary, " * 100),
    "another program's database": lambda path: sql(path, "PRAGMA application_id = 7"),
    "newer version of Skysea \\(format 99": lambda path: sql(path, "PRAGMA user_version = 99"),
    "there never was a format 0": lambda path: sql(path, "PRAGMA user_version = 0"),
    "is damaged: it is cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "its tables are not a campaign's": lambda path: sql(path, "DROP TABLE steps"),
    "a trigger or a view": lambda path: sql(path, "CREATE TRIGGER t AFTER INSERT ON steps BEGIN SELECT 1; END"),
    '"notes","note".*bytes have changed': lambda path: garble(path, b"The inn is a trap"),
    "creatures.ash.side": lambda path: rewritten(path, ASH, '"heroes"', "7"),
    "unknown kind of record 'os.system'": lambda path: rewritten(path, ASH, "tiny.sheet", "os.system"),
    "there is no ruleset 'chess'": lambda path: rewritten(path, "[]", '"tiny"', '"chess"'),
    "placements/ash: id names 'ash'": lambda path: sql(path, "DELETE FROM records WHERE key = ?", ASH),
}


@pytest.mark.parametrize("cause", UNOPENABLE)
def test_a_file_that_cannot_be_opened_is_named_with_the_cause_and_left_untouched(path, cause):
    UNOPENABLE[cause](path)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=f"game.skysea.*{cause}"):
        Document.open(path, backups=True)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_opening_what_is_no_file_makes_none(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        Document.open(tmp_path / "gone.skysea")
    with pytest.raises(BadInput, match="it is a folder"):
        Document.open(tmp_path)
    assert not list(tmp_path.iterdir())


DEEP_DAMAGE = {
    "step 2: its bytes are garbled": "UPDATE steps SET data = substr(data, 1, 40) WHERE id = 2",
    "step 2: it is missing": "DELETE FROM steps WHERE id = 2",
    "step 2: it is out of order": "UPDATE steps SET data = (SELECT data FROM steps WHERE id = 1) WHERE id = 2",
    "step 2: its list of keys has changed": "UPDATE steps SET keys = '' WHERE id = 2",
    "its bytes have changed": "UPDATE pictures SET data = x'00'",
    "notes/note: its picture is missing": "DELETE FROM pictures",
}


@pytest.mark.parametrize("fault", DEEP_DAMAGE)
def test_checking_finds_damage_in_history_and_pictures(path, fault):
    sql(path, DEEP_DAMAGE[fault])
    (found,) = check(path)
    assert fault in found


def test_damage_found_in_play_stops_all_writing_and_the_rest_can_be_saved_elsewhere(path):
    sql(path, "UPDATE steps SET data = x'00' WHERE id = 1")
    before = path.read_bytes()
    with Document.open(path) as document:
        document.log()
        assert "is damaged (step 1" in document.save_error
        rename(document, "Oak")
        document.store.move_to(path.with_stem("rescued"))
        assert document.saved
    assert (path.read_bytes(), check(path.with_stem("rescued"))) == (before, [])
    with Document.open(path.with_stem("rescued")) as document:
        assert name_of(document) == "Oak"


def test_limits_refuse_before_anything_is_kept(tmp_path, monkeypatch):
    with create(tmp_path / "game.skysea") as document:
        monkeypatch.setattr(rows, "RECORD_BYTES", 1000)
        monkeypatch.setattr(store, "PICTURE_BYTES", 1000)
        with pytest.raises(BadInput, match="too large to save"):
            write_note(document, "x" * 1001)
        with pytest.raises(BadInput, match="too large"):
            document.add_picture(bytes(1001))
        assert (document.campaign, document.store.picture_names()) == (tiny.campaign(), [])
    monkeypatch.setattr(database, "RECORDS", 5)
    with pytest.raises(BadInput, match="too large: the limits are 5 records"):
        Document.open(tmp_path / "game.skysea")


@pytest.mark.parametrize("name", ["山田 é", "100% #1 & co's", "-x ~ $HOME"])
def test_ordinary_folders_and_text_are_kept_as_they_are(tmp_path, monkeypatch, name):
    monkeypatch.setenv("SKYSEA_HOME", str(tmp_path / name))
    path, note = tmp_path / name / f"{name}.skysea", "\ufeffline\r\n" + "ß🐉" * 500_000
    with create(path, backups=True) as document:
        rename(document, "محمد 👩‍👩‍👧 <b>\0\ud83d")
        write_note(document, note)
    with Document.open(path) as document:
        assert (name_of(document), document.campaign.notes["note"].text) == ("محمد 👩‍👩‍👧 <b>\ufffd", note)
        assert document.undo_label.startswith("Rename to محمد")


def test_a_copy_is_whole_and_never_goes_over_the_campaign_itself(path):
    with Document.open(path) as document:
        document.store.copy_to(path.with_stem("copy"))
        assert reread(path.with_stem("copy")) == whole(document)
        with pytest.raises(BadInput, match="the campaign's own file"):
            document.store.copy_to(path, replace=True)


def test_a_cancelled_copy_leaves_what_was_there(path):
    def cancel(done, total):
        raise Refused("Cancelled")

    (old := path.with_stem("old")).write_text("precious")
    with Document.open(path) as document, pytest.raises(Refused):
        document.store.copy_to(old, replace=True, report=cancel)
    assert (old.read_text(), sorted(path.parent.iterdir())) == ("precious", [path, old])


def test_compacting_drops_old_history_and_the_pictures_that_only_it_used(tmp_path):
    path = tmp_path / "game.skysea"
    with create(path) as document:
        pictures = [document.add_picture(bulk(seed, 200_000).encode()) for seed in range(4)]
        for picture in pictures[:3]:
            write_note(document, "A handout", picture=picture)
        rename(document, "Oak")
        document.flush()
        campaign, size = document.campaign, path.stat().st_size
        document.store.compact(keep=2)
        assert document.store.picture_names() == sorted(pictures[1:3])
        assert document.campaign == campaign and path.stat().st_size < size - 300_000
        document.undo(journal=True)
        assert document.campaign.notes["note"].picture == pictures[1]
        assert document.next_step("undo", journal=True) is None
        with Document.open(path) as second:
            assert second.read_only
    assert check(path) == []


def test_compacting_keeps_a_waiting_prompt(path):
    with Document.open(path) as document:
        document.store.compact(keep=0)
        request = document.request
    with Document.open(path) as document:
        assert (document.request, [logged.step for logged in document.log()]) == (request, [None])


@pytest.mark.parametrize("sound_checksum", [False, True])
def test_a_refused_file_is_let_go_while_its_error_is_still_kept(path, sound_checksum):
    """A query that is left half read keeps the file locked, and on Windows keeps it from being replaced."""
    ((key,),) = sql(path, "SELECT key FROM records LIMIT 1")
    sql(path, "UPDATE records SET data = '{', crc = ? WHERE key = ?", sound_checksum * rows.checksum(key, b"{"), key)
    with pytest.raises(BadInput) as kept:
        Document.open(path)
    sql(path, "DELETE FROM records")
    assert kept.value.__traceback__ and sql(path, "SELECT count(*) FROM records") == [(0,)]
