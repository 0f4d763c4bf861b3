"""Replacing a file that another program holds, which Windows refuses."""

import pytest

from tests.support.campaigns import name_of, played, rename, reread, whole
from tests.support.disk import held
from vtt.document import Document
from vtt.errors import BadInput
from vtt.storage import disk, error_log
from vtt.storage.campaign_file import backups
from vtt.storage.disk import write_whole
from vtt.storage.formats.json_export import export
from vtt.storage.formats.note_files import write_folder
from vtt.storage.limits import MB

DRAFTS = ".*.skysea-draft"
WRITERS = {
    "a copy": lambda document, path: document.store.copy_to(path, replace=True),
    "a JSON export": lambda document, path: export(document.store, path),
    "any other export": lambda document, path: write_whole(path, b"%PDF new"),
}


@pytest.fixture
def document(tmp_path):
    with played(tmp_path / "game.skysea") as document:
        yield document


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.pdf").write_bytes(b"%PDF old")
    return tmp_path / "old.pdf"


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize("what", ["old.pdf", DRAFTS])
def test_a_file_or_its_draft_that_is_held_for_a_moment_is_waited_for(document, old, write, what):
    with held(what, 0.3) as waited:
        write(document, old)
    assert waited and old.read_bytes() != b"%PDF old" and not list(old.parent.glob(DRAFTS))


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_over_a_file_that_stays_open_it_says_to_close_it(document, old, write):
    with held("old.pdf", 60) as waited, pytest.raises(BadInput, match=r"old\.pdf is open in another.*Close it"):
        write(document, old)
    assert waited[old] < 2 and old.read_bytes() == b"%PDF old" and not list(old.parent.glob(DRAFTS))


@pytest.mark.parametrize(("seconds", "left"), [(0.3, 0), (3, 1)])
def test_a_failed_writes_draft_is_deleted_when_it_is_let_go_or_else_at_exit(old, monkeypatch, seconds, left):
    at_exit = []
    monkeypatch.setattr(disk.atexit, "register", lambda *call: at_exit.append(call))
    with held(DRAFTS, seconds), pytest.raises(BadInput, match="no space"), disk.written_whole(old, replace=True) as new:
        new.touch()
        raise OSError(28, "No space left on device")
    assert len(list(old.parent.glob(DRAFTS))) == left
    for function, *arguments in at_exit:
        function(*arguments)
    assert list(old.parent.iterdir()) == [old]


def test_compacting_waits_and_if_it_must_give_up_play_goes_on_in_the_old_file(document):
    before = whole(document)
    with held("game.skysea", 60, ["replace"]), pytest.raises(BadInput, match="Close it"):
        document.store.compact(0)
    document.flush()
    assert whole(document) == reread(document.path) == before and document.saved
    with held("game.skysea", 0.3, ["replace"]) as waited:
        document.store.compact(0)
    document.refresh()
    rename(document, "Oak")
    document.flush()
    with Document.open(document.path, read_only=True) as again:
        assert waited and name_of(again) == "Oak" and again.store.contents.position.horizon > 0
    assert not list(document.path.parent.glob(DRAFTS))


@pytest.mark.parametrize("what", [DRAFTS, "campaign.txt"])
def test_a_backup_waits_too(tmp_path, what):
    path = tmp_path / "game.skysea"
    with backups.making(path):
        pass
    with held(what, 0.3) as waited, backups.making(path):
        pass
    assert waited and len(backups.listed(backups.folder_for(path))) == 2 and backups.campaigns() == [path]


def test_an_error_is_logged_though_the_full_log_cannot_be_set_aside():
    (log := error_log.log_path()).parent.mkdir(parents=True)
    log.write_bytes(b"." * (MB + 1))
    with held("errors.log", 60, ["replace"]):
        error_log.report(ValueError("the latest"))
    assert b"the latest" in log.read_bytes()


def test_a_folder_with_only_the_finders_own_file_counts_as_empty(tmp_path):
    (tmp_path / ".DS_Store").touch()
    write_folder({"Inn.md": b"A trap"}, tmp_path)
    assert (tmp_path / "Inn.md").read_bytes() == b"A trap"
