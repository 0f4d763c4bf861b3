"""Whatever happens to the file, the campaign is kept in memory and is never said to be saved when it isn't."""

import shutil
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.campaigns import bulk, create, name_of, played, rename, reread, whole, write_note
from tests.support.disk import delete, faulty_disk, full_disk, movable, move_away, read_only_disk, stuck_disk, until
from vtt.document import Document
from vtt.document.new_campaign import make_campaign
from vtt.errors import BadInput, UserError
from vtt.storage.campaign_file import backups, file_store
from vtt.storage.campaign_file.check import check, newest_good_backup
from vtt.storage.disk import write_whole, written_whole
from vtt.storage.formats.json_export import export
from vtt.storage.lock import lock_path

pytestmark = pytest.mark.slow

DISKS = [(full_disk, "the disk is full"), (read_only_disk, "read-only"), (faulty_disk, "faulty")]


@pytest.fixture(autouse=True)
def quick_watch(monkeypatch):
    monkeypatch.setattr(file_store, "WATCH", 0.01)


@pytest.fixture
def document(tmp_path):
    """Reopened and backed up, so that its history is on the disk and not in memory."""
    path = tmp_path / "disk" / "game.skysea"
    played(path).close()
    with Document.open(path, backups=True) as document:
        until(lambda: document.store.last_backup)
        yield document


@pytest.mark.parametrize(("disk", "cause"), DISKS)
def test_a_failed_write_is_told_and_made_good_when_the_disk_recovers(document, disk, cause):
    told, on_disk = [], reread(document.path)
    document.watch_saving(lambda: told.append(document.save_error))
    with disk(document.path):
        write_note(document, bulk(), picture=document.add_picture(bulk(1).encode()))
        rename(document, "Oak")
        until(lambda: any(told))
        assert cause in document.save_error and not document.saved
        with pytest.raises(UserError, match=cause):
            document.flush()
        assert reread(document.path) == on_disk
    until(lambda: document.saved)
    assert (document.save_error, reread(document.path)) == (None, whole(document))


@pytest.mark.skipif(sys.platform != "win32", reason="Other systems let an open file be deleted.")
def test_windows_keeps_an_open_campaign_from_being_deleted(document):
    with pytest.raises(PermissionError):
        document.path.unlink()
    rename(document, "Oak")
    document.flush()
    assert reread(document.path) == whole(document)


def unplug(document):
    with movable(document) as path:
        shutil.rmtree(path.parent)


def move_the_folder(document):
    with movable(document) as path:
        return path.parent.rename(path.parent.with_name("away"))


def sync_another_in(document):
    create(theirs := document.path.with_stem("theirs")).close()
    with movable(document) as path:
        theirs.replace(path)


def overwrite_in_place(document):
    create(theirs := document.path.with_stem("theirs")).close()
    shutil.copyfile(theirs, document.path)


def truncate(document):
    document.path.write_bytes(b"")


@pytest.mark.parametrize("failure", [delete, unplug, sync_another_in, overwrite_in_place, truncate])
def test_a_lost_file_is_noticed_unasked_and_the_whole_campaign_can_go_elsewhere(document, failure, tmp_path):
    path, (*_, old_steps, old_pictures) = document.path, reread(document.path)
    failure(document)
    left = path.exists() and path.read_bytes()
    until(lambda: document.save_error)
    assert "game.skysea is not being saved" in document.save_error
    write_note(document, "Played on")
    assert not document.saved
    document.store.move_to(tmp_path / "elsewhere.skysea")
    rename(document, "Oak")
    document.flush()
    *_, steps, pictures = moved = reread(tmp_path / "elsewhere.skysea")
    assert (moved, steps[:-1], pictures) == (whole(document), old_steps, old_pictures)
    assert (path.exists() and path.read_bytes()) == left


def test_a_step_right_after_the_file_goes_is_never_called_saved(document, monkeypatch):
    monkeypatch.setattr(file_store, "WATCH", 5)
    document.flush()
    delete(document)
    rename(document, "Oak")
    with pytest.raises(UserError, match="deleted or moved"):
        document.flush()


def test_a_deleted_file_can_be_written_again_under_its_own_name(document):
    delete(document)
    rename(document, "Oak")
    document.store.move_to(document.path)
    assert document.saved and reread(document.path) == whole(document)


def test_saving_goes_on_when_the_disk_comes_back(document):
    away = move_the_folder(document)
    rename(document, "Oak")
    until(lambda: document.save_error)
    away.rename(document.path.parent)
    until(lambda: document.saved)
    assert reread(document.path) == whole(document)


def test_a_sync_tool_that_puts_back_the_same_campaign_does_no_harm(document):
    shutil.copy(document.path, document.path.with_stem("synced"))
    with movable(document) as path:
        path.with_stem("synced").replace(path)
    rename(document, "Oak")
    document.flush()
    assert reread(document.path) == whole(document)


def test_closing_without_saving_still_leaves_a_backup_of_everything(document):
    unplug(document)
    rename(document, "Oak")
    everything = whole(document)
    document.close()
    assert reread(newest_good_backup(document.path).path) == everything


def unsaved_backups(path):
    return [backup for backup in backups.listed(backups.folder_for(path)) if backup.occasion == "not saved"]


@contextmanager
def renamed(document):
    away = move_away(document, "renamed")
    yield
    away.rename(document.path)


@pytest.mark.parametrize("trouble", [renamed, read_only_disk, faulty_disk, stuck_disk])
def test_every_step_that_is_not_saved_reaches_a_backup_with_no_closing(document, trouble, monkeypatch):
    monkeypatch.setattr(file_store, "STUCK", 0.05)
    document.cancel()
    document.flush()
    with renamed(document) if trouble is renamed else trouble(document.path):
        for some in range(2):
            for number in range(50):
                rename(document, f"Oak {some} {number}")
            write_note(document, "A map", picture=document.add_picture(bulk(some).encode()))
            until(lambda: [reread(backup.path) for backup in unsaved_backups(document.path)] == [whole(document)])
    until(lambda: document.saved and not unsaved_backups(document.path))
    assert reread(document.path) == whole(document)


def test_routine_backups_go_on_while_it_is_not_saved(document, monkeypatch):
    first = document.store.last_backup
    with read_only_disk(document.path):
        rename(document, "Oak")
        monkeypatch.setattr(file_store, "BACKUP_SECONDS", 0)
        until(lambda: document.store.last_backup != first)
        assert reread(document.store.last_backup) == whole(document)
        document.store.copy_to(document.path.with_stem("copy"))
    assert reread(document.path.with_stem("copy")) == whole(document)


def test_play_that_never_reached_a_file_is_found_from_it_under_any_name(document):
    moved = move_away(document, "renamed")
    rename(document, "Oak")
    everything = whole(document)
    document.close()
    with Document.open(moved) as behind:
        assert reread(behind.store.backup_ahead().path) == everything
        rename(behind, "Elm")
        behind.flush()
        assert behind.store.backup_ahead() is None


def copied_back(folder, away):
    """As a disk that is mounted again: the same files, and none of their locks."""
    shutil.copytree(away, fresh := folder.with_name("fresh"), copy_function=shutil.copy)
    fresh.rename(folder)


@pytest.mark.parametrize("come_back", [copied_back, lambda folder, away: away.rename(folder)])
def test_the_lock_is_taken_again_when_the_folder_comes_back(document, come_back):
    away = move_the_folder(document)
    until(lambda: document.save_error)
    come_back(document.path.parent, away)
    until(lambda: document.saved)
    with Document.open(document.path) as second:
        assert "open in another window" in second.read_only


def test_a_window_that_got_there_first_keeps_the_file_and_its_lock(document):
    with movable(document):
        lock_path(document.path).unlink()
        other = Document.open(document.path)
    with other:
        rename(document, "Oak")
        until(lambda: document.save_error)
        assert "opened in another window" in document.save_error
        document.close()
        assert reread(document.path) == whole(other)
        with Document.open(document.path) as third:
            assert third.read_only


WRITERS = {
    "a copy": lambda document, path: document.store.copy_to(path, replace=True),
    "a move": lambda document, path: document.store.move_to(path, replace=True),
    "a new campaign": lambda document, path: make_campaign(path, "skysea", sample=False, replace=True),
    "a JSON export": lambda document, path: export(document.store, path),
    "any other export": lambda document, path: write_whole(path, b"a picture"),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize("name", ["other.skysea", "other.json"])
def test_no_write_replaces_a_campaign_that_is_open(document, tmp_path, write, name):
    with create(tmp_path / name) as other:
        with pytest.raises(UserError, match="open in"):
            write(document, other.path)
        assert reread(other.path) == whole(other)
    before = other.path.read_bytes()
    write(document, other.path)
    assert other.path.read_bytes() != before


def test_nor_one_that_is_opened_while_the_write_goes_on(tmp_path):
    create(path := tmp_path / "game.skysea").close()
    with ExitStack() as stack:
        with pytest.raises(BadInput, match="open in a window"), written_whole(path, replace=True) as new:
            new.touch()
            other = stack.enter_context(Document.open(path))
        assert reread(path) == whole(other)


def test_a_move_that_fails_loses_nothing(document, tmp_path):
    delete(document)
    rename(document, "Oak")
    (tmp_path / "a file").touch()
    with pytest.raises(BadInput, match="can't be written"):
        document.store.move_to(tmp_path / "a file" / "game.skysea")
    document.store.move_to(tmp_path / "game.skysea")
    assert (name_of(document), check(tmp_path / "game.skysea")) == ("Oak", [])


def test_play_undo_and_the_log_go_on_while_the_disk_hangs(document):
    with stuck_disk(document.path) as hanging:
        document.cancel()
        assert hanging.wait(30)
        rename(document, "Oak")
        while document.undo_label:
            document.undo()
        assert (name_of(document), document.log()) == ("Ash", [])
        assert document.picture(document.campaign.notes["note"].picture)
        assert (document.saved, document.save_error) == (False, None)
    document.flush()
    assert reread(document.path) == whole(document)


def test_a_backup_that_fails_is_told_and_does_not_stop_saving(tmp_path):
    backups.root().parent.mkdir(parents=True)
    backups.root().write_text("in the way")
    with played(tmp_path / "game.skysea", backups=True) as document:
        until(lambda: document.store.backup_error)
        assert "No backup could be made" in document.store.backup_error
        assert document.saved
