from random import Random

import pytest

from tests.support import tiny
from tests.support.campaigns import bulk, create, jab, reread, whole, write_note
from tests.support.disk import read_only_disk, until
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.storage.campaign_file import backups, file_store
from vtt.storage.campaign_file.check import check
from vtt.storage.formats.json_export import export, restore


def type_on(document, **values):
    document.do(Edit(key=("notes", "note"), values=values, title="Write", continues=True))


def text_of(document):
    return document.campaign.notes["note"].text


@pytest.fixture
def document():
    document = Document.in_memory(tiny.campaign())
    write_note(document, "The inn")
    return document


@pytest.mark.slow
def test_a_word_at_a_time_in_a_long_note_costs_about_the_words():
    document, random = Document.in_memory(tiny.campaign()), Random(1)
    write_note(document, start := bulk(size=50_000))
    for _ in range(800):
        type_on(document, text=f"{text_of(document)} {random.randbytes(3).hex()}")
    assert sum(len(row.data) for _, row in document.store.rows(1)) < 1.5 * 800 * 7
    undos = 0
    while text_of(document) != start:
        document.undo(journal=True)
        undos += 1
    assert undos == 15


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_are_undone_and_redone_exactly_after_reopening_and_an_export(tmp_path, seed):
    random = Random(seed)
    with create(tmp_path / "game.skysea") as document:
        write_note(document, "abab")
        states = [document.campaign.notes["note"]]
        for _ in range(25):
            field = random.choice(("title", "text"))
            old = getattr(states[-1], field)
            start, end = sorted(random.choices(range(len(old) + 1), k=2))
            new = old[:start] + "".join(random.choices("ab\né🐉", k=random.randrange(4))) + old[end:]
            if new != old:
                document.do(Edit(key=("notes", "note"), values={field: new}, title="Write"))
                states.append(document.campaign.notes["note"])
        export(document.store, tmp_path / "game.json")
    restore(tmp_path / "game.json", tmp_path / "back.skysea")
    assert check(tmp_path / "back.skysea") == []
    with Document.open(tmp_path / "back.skysea") as document:
        for turn, expected in ((document.undo, states[-2::-1]), (document.redo, states[1:])):
            for state in expected:
                turn(journal=True)
                assert document.campaign.notes["note"] == state


def test_typing_joins_only_the_newest_step_and_never_one_that_was_undone(document):
    type_on(document, text="The inn is")
    jab(document, 5)
    type_on(document, text="The inn is a")
    type_on(document, text="The inn is a trap")
    document.undo(journal=True)
    assert text_of(document) == "The inn is"
    document.redo(journal=True)
    type_on(document, text="The inn is a trap!")
    document.undo(journal=True)
    assert text_of(document) == "The inn is a trap"


def test_typing_goes_on_while_an_action_waits(document):
    jab(document, 1)
    asked, last = document.request, document.store.contents.position.last
    for text in ("The inn is", "The inn is a trap"):
        type_on(document, text=text)
    assert (document.request, document.store.contents.position.last) == (asked, last + 1)
    assert text_of(document) == "The inn is a trap"


def test_undo_warns_and_cuts_nothing_when_the_words_have_moved(document):
    type_on(document, text="The inn is a trap")
    other = document.campaign.notes["note"].but(text="Quite another story altogether")
    contents = document.store.contents
    document.store.commit(contents._replace(campaign=contents.campaign.but(notes={"note": other})))
    assert "later step" in document.conflict("undo", journal=True)
    document.undo(journal=True)
    assert text_of(document) == other.text


def test_backups_follow_typing_that_goes_on_in_one_step(tmp_path, monkeypatch):
    monkeypatch.setattr(file_store, "WATCH", 0.01)
    monkeypatch.setattr(file_store, "BACKUP_SECONDS", 0)
    with create(tmp_path / "game.skysea", backups=True) as document:
        write_note(document, "The inn")
        with read_only_disk(document.path):
            for text in ("The inn is", "The inn is a trap"):
                type_on(document, text=text)
                until(lambda: (backup := backups.ahead_of(document.store._file.stamp)) and holds(backup.path, document))
                until(lambda: document.store.last_backup and holds(document.store.last_backup, document))
    assert reread(document.path)[2][-1].typed[0].new == " is a trap"


def holds(path, document):
    return reread(path) == whole(document)
