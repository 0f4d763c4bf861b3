import gc
import shutil
import time
import tracemalloc
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import pytest

from tests.support.campaigns import bulk, create, name_of, played, rename, reread, whole, write_note
from tests.support.disk import garble, sql, until
from vtt.document import Document
from vtt.storage.campaign_file import backups, connection, database, file_store, store
from vtt.storage.campaign_file.backups import Backup, surplus
from vtt.storage.campaign_file.check import check, newest_good_backup

pytestmark = pytest.mark.slow

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)


def of(path):
    return backups.listed(backups.folder_for(path))


def session(path, name=None):
    with Document.open(path, backups=True) as document:
        until(lambda: document.store.last_backup)
        if name:
            rename(document, name)


def name_in(backup):
    with Document.open(backup.path, read_only=True) as document:
        return name_of(document)


def test_one_is_made_on_opening_and_on_closing_but_not_twice_of_the_same_state(tmp_path):
    played(path := tmp_path / "game.skysea").close()
    session(path)
    session(path)
    (first,) = of(path)
    assert reread(first.path) == reread(path)
    assert abs(first.time - datetime.now(UTC)) < timedelta(hours=1)
    session(path, "Oak")
    assert [name_in(backup) for backup in of(path)] == ["Oak", "Ash the Bold"]
    assert backups.campaigns() == [path.resolve()]


def test_they_are_made_during_play(tmp_path, monkeypatch):
    with create(tmp_path / "game.skysea", backups=True) as document:
        until(lambda: of(document.path))
        rename(document, "Oak")
        monkeypatch.setattr(file_store, "BACKUP_SECONDS", 0)
        until(lambda: len(of(document.path)) == 2)
        assert reread(of(document.path)[0].path) == whole(document)


def test_one_is_made_before_compacting(tmp_path):
    with played(tmp_path / "game.skysea", backups=True) as document:
        before = whole(document)
        document.store.compact(keep=0)
    assert before in [reread(backup.path) for backup in of(document.path)]


def test_those_from_before_compacting_or_an_upgrade_outlast_any_play():
    lasting = [
        Backup(NOW - timedelta(days=1), Path(f"x before {why}.skysea"), 10**10) for why in ("compacting", "upgrade")
    ]
    routine = every(timedelta(minutes=5), 1000)
    listed = sorted([*routine, *lasting], reverse=True)
    assert set(kept(listed)) == {*kept(routine), *lasting}


def test_a_picture_that_compacting_drops_can_be_had_back_however_many_backups_follow(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "BUDGET", 1)
    with played(path := tmp_path / "game.skysea", backups=True) as document:
        document.add_picture(b"an old map")
        before = whole(document)
        document.store.compact(keep=0)
    for name in ("Oak", "Elm", "Yew"):
        session(path, name)
    assert [backup.occasion for backup in of(path)] == ["", "", "before compacting"]
    assert restored(of(path)[-1], tmp_path / "back.skysea") == before


def restored(backup, path):
    """Read with the backups out of reach."""
    with Document.open(backup.path, read_only=True) as old:
        old.store.copy_to(path)
    away = backups.root().rename(backups.root().with_name("away"))
    try:
        assert check(path) == []
        return reread(path)
    finally:
        away.rename(backups.root())


def pictured(path, size=400_000):
    with create(path) as document:
        write_note(document, "A map", picture=(name := document.add_picture(bulk(1, size).encode())))
    return backups.folder_for(path) / "pictures" / name


def test_each_picture_is_kept_once_and_takes_none_of_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "BUDGET", 300_000)
    pictured(path := tmp_path / "game.skysea")
    for name in ("Oak", "Elm", "Yew", "Fir"):
        session(path, name)
    assert len(of(path)) == 5
    assert sum(file.stat().st_size for file in backups.root().rglob("*") if file.is_file()) < 400_000 + 5 * 50_000
    assert restored(of(path)[0], tmp_path / "back.skysea") == reread(path)
    with Document.open(of(path)[0].path) as backup:
        assert "It is a backup" in backup.read_only


def test_a_backup_that_holds_its_own_pictures_is_listed_and_restored(tmp_path):
    """As the first release made them: a plain copy, in format 1."""
    old = next((Path(__file__).parents[2] / "formats" / "1").glob("*.skysea"))
    (folder := backups.folder_for(path := tmp_path / "game.skysea")).mkdir(parents=True)
    shutil.copyfile(old, folder / "2020-01-02 03.04.05 UTC.skysea")
    shutil.copyfile(old, path)
    session(path)
    assert [backup.occasion for backup in of(path)] == ["", "before upgrade", ""]
    for number, backup in enumerate(of(path)):
        assert restored(backup, tmp_path / f"{number}.skysea") == reread(path)


@pytest.mark.parametrize("unreadable", [False, True])
def test_a_picture_goes_with_the_last_backup_that_needs_it_unless_one_cannot_be_read(tmp_path, monkeypatch, unreadable):
    monkeypatch.setattr(backups, "BUDGET", 1)
    picture = pictured(path := tmp_path / "game.skysea", 1000)
    session(path)
    path.unlink()
    create(path).close()
    session(path)
    assert picture.exists()
    if unreadable:
        (backups.folder_for(path) / "renamed by hand.skysea").write_text("garbled")
    session(path, "Oak")
    assert picture.exists() == unreadable


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(b"rot")])
def test_a_harmed_picture_is_told_of_and_put_back_from_the_campaign(tmp_path, harm):
    picture = pictured(path := tmp_path / "game.skysea", 1000)
    session(path)
    (first,) = of(path)
    harm(picture)
    assert check(first.path) == [f"picture {picture.name[:12]}: its file beside the backup is missing or garbled"]
    session(path)
    assert check(first.path) == []


def test_a_backup_cannot_name_a_file_to_read(tmp_path):
    pictured(path := tmp_path / "game.skysea", 1000)
    session(path)
    sql(of(path)[0].path, "INSERT INTO pictures VALUES ('../campaign.txt', x'')")
    with Document.open(of(path)[0].path, read_only=True) as backup:
        assert backup.picture("../campaign.txt") is None


def test_a_commit_is_synchronised_with_its_folder(tmp_path):
    create(tmp_path / "game.skysea").close()
    with closing(database.connect(tmp_path / "game.skysea", writable=True)) as opened:
        assert opened.execute("PRAGMA synchronous").fetchone() == (3,)


def test_campaigns_of_the_same_name_keep_their_backups_apart(tmp_path):
    assert backups.folder_for(tmp_path / "a" / "game.skysea") != backups.folder_for(tmp_path / "b" / "game.skysea")


def test_the_newest_good_one_is_found_past_damaged_ones(tmp_path):
    create(path := tmp_path / "game.skysea").close()
    for name in ("Oak", "Elm", "Yew", "Fir"):
        session(path, name)
    fir, yew, elm, oak, _ = of(path)
    garble(fir.path, b'"Fir"')
    yew.path.write_bytes(b"")
    sql(elm.path, "UPDATE steps SET data = x'00'")
    path.unlink()
    assert newest_good_backup(path) == oak


@pytest.mark.parametrize("backed_up", [False, True])
def test_a_large_files_damaged_pages_are_found_in_the_background_and_never_backed_up(tmp_path, monkeypatch, backed_up):
    monkeypatch.setattr(connection, "_CHECKED_ON_OPENING", 0)
    played(path := tmp_path / "game.skysea", backups=backed_up).close()
    good, ((page,),) = of(path), sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'pictures'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)
    damaged = path.read_bytes()
    with Document.open(path, backups=True) as document:
        until(lambda: document.save_error)
        assert "is damaged" in document.save_error
    assert (path.read_bytes(), of(path)) == (damaged, good)


def every(gap, count, size=1):
    return [Backup(NOW - gap * n, Path(f"{n}.skysea"), size) for n in range(count)]


def kept(listed, budget=10**9):
    gone = set(surplus(listed, budget))
    return [backup for backup in listed if backup not in gone]


def test_a_year_of_them_is_thinned_by_hour_day_and_week():
    ages = [NOW - backup.time for backup in kept(every(timedelta(minutes=30), 365 * 48))]
    hours = [age / timedelta(hours=1) for age in ages]
    assert hours[:6] == [0, 0.5, 1, 1.5, 2, 2.5]
    assert all(any(start <= age <= start + 1 for age in hours) for start in range(22))
    assert all(any(day <= age / 24 <= day + 1.05 for age in hours) for day in range(12))
    assert all(any(week <= age / 168 <= week + 1.01 for age in hours) for week in range(24))
    assert len(ages) <= 6 + 24 + 14 + 26 and ages[-1] < timedelta(weeks=26)


def test_a_long_break_costs_no_backups():
    monthly = every(timedelta(days=30), 20)
    assert kept(monthly) == monthly


def test_the_budget_takes_the_oldest_first_but_never_the_newest_two():
    daily = every(timedelta(days=1), 10, size=100)
    upgrade = Backup(NOW - timedelta(days=400), Path("x before upgrade.skysea"), 100)
    assert kept([*daily, upgrade], budget=400) == [*daily[:4], upgrade]
    assert kept(daily, budget=1) == daily[:2]


def test_making_one_thins_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "BUDGET", 1)
    create(path := tmp_path / "game.skysea").close()
    for name in ("Oak", "Elm", "Yew"):
        session(path, name)
    assert [name_in(backup) for backup in of(path)] == ["Yew", "Elm"]


def test_memory_does_not_grow_with_the_steps_that_are_backed_up(tmp_path, monkeypatch):
    """Held in memory, these steps would take over 60 times a note's size."""
    rest = partial(time.sleep, 0.2)
    monkeypatch.setattr(file_store, "BACKUP_STEPS", 1)
    monkeypatch.setattr(store, "_STEPS_AT_HAND", 5)
    with create(tmp_path / "game.skysea", backups=True) as document:
        # What a first step imports would be counted too.
        write_note(document, "First")
        tracemalloc.start()
        try:
            for seed in range(40):
                write_note(document, bulk(seed))
            until(lambda: gc.collect() >= 0 and tracemalloc.get_traced_memory()[0] < 40 * len(bulk()), rest)
        finally:
            tracemalloc.stop()
        assert len(document.store.step(1).records) == 1
