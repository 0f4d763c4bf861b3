import pytest

from tests.support.campaigns import name_of, played
from tests.support.disk import sql
from tests.support.saving.next_format import become_later_version, shout
from vtt.document import Document
from vtt.errors import BadInput
from vtt.storage.campaign_file import backups, database, migrations
from vtt.storage.campaign_file.check import check
from vtt.storage.formats import json_export


@pytest.fixture
def path(tmp_path):
    played(tmp_path / "game.skysea").close()
    return tmp_path / "game.skysea"


def version(path):
    return sql(path, "PRAGMA user_version")[0][0]


def test_every_format_has_a_way_to_the_next():
    assert set(migrations.MIGRATIONS) == set(range(1, database.FORMAT))


def test_an_old_file_is_backed_up_and_upgraded_with_its_history_and_its_prompt(path, monkeypatch):
    first = version(path)
    become_later_version(monkeypatch, shout, lambda connection: None)
    with Document.open(path) as document:
        assert (name_of(document), document.request.question) == ("ASH THE BOLD", "ASH THE BOLD missed.")
        while document.undo_label:
            document.undo()
        assert name_of(document) == "ASH"
    (backup,) = backups.listed(backups.folder_for(path))
    assert (backup.occasion, version(backup.path), version(path), check(path)) == (
        "before upgrade",
        first,
        first + 2,
        [],
    )


def test_reading_an_old_file_leaves_it_in_its_format(path, monkeypatch):
    before = path.read_bytes()
    become_later_version(monkeypatch, shout)
    with Document.open(path, read_only=True) as document:
        assert name_of(document) == "ASH THE BOLD"
    assert (check(path), path.read_bytes()) == ([], before)


def breaks_down(connection):
    shout(connection)
    raise KeyError("oops")


def leaves_nonsense(connection):
    migrations.rewrite_records(connection, lambda key, data: {**data, "nonsense": 1})


@pytest.mark.parametrize("migration", [breaks_down, leaves_nonsense])
def test_a_migration_that_goes_wrong_leaves_the_file_untouched(path, monkeypatch, migration):
    before = path.read_bytes()
    become_later_version(monkeypatch, migration)
    with pytest.raises(BadInput, match=r"game\.skysea"):
        Document.open(path)
    assert path.read_bytes() == before


def test_there_is_no_upgrade_without_a_backup(path, monkeypatch):
    before = path.read_bytes()
    become_later_version(monkeypatch, shout)
    backups.root().parent.mkdir(parents=True)
    backups.root().write_text("in the way")
    with pytest.raises(BadInput, match="can't be written"):
        Document.open(path)
    assert path.read_bytes() == before


def test_an_old_export_is_upgraded_as_it_is_restored(path, monkeypatch):
    with Document.open(path) as document:
        json_export.export(document.store, path.with_suffix(".json"))
    become_later_version(monkeypatch, shout)
    json_export.restore(path.with_suffix(".json"), path.with_stem("restored"))
    with Document.open(path.with_stem("restored")) as document:
        assert name_of(document) == "ASH THE BOLD"
