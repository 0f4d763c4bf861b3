import pytest

from tests.support import tiny
from tests.support.campaigns import jab, log, name_of, rename
from vtt.document import Document
from vtt.document.campaign_log import log_markdown, log_parts
from vtt.engine.commands.creatures import Edit
from vtt.errors import Cancelled, Refused
from vtt.storage.campaign_file import store


@pytest.fixture
def document():
    document = Document.in_memory(tiny.campaign())
    for name in ("Oak", "Elm", "Yew", "Fir"):
        rename(document, name)
    return document


def cancel(done, total):
    raise Cancelled


def test_long_reads_can_be_cancelled_with_nothing_changed(document):
    document.rewind(2)
    before = document.store.contents
    for work in (
        lambda: document.rewinding(1, cancel),
        lambda: document.returning(None, cancel),
        lambda: log_markdown(document, report=cancel),
    ):
        with pytest.raises(Cancelled):
            work()
    assert document.store.contents is before


def test_a_jump_is_refused_if_play_went_on_while_it_was_worked_out(document):
    jump = document.rewinding(1)
    rename(document, "Box")
    with pytest.raises(Refused, match="in the meantime"):
        document.jump(jump)
    assert name_of(document) == "Box"


def test_redoing_all_is_one_change(document):
    whole_log, changes = log(document), []
    document.rewind(1)
    document.subscribe(changes.append)
    document.jump(document.returning(None))
    assert (log(document), len(changes), document.redo_label) == (whole_log, 1, None)


def test_redoing_all_stops_short_of_later_work(document):
    rename(document, "Bay", who="birch")
    document.rewind(1)
    document.do(Edit(key=("creatures", "birch"), values={"name": "Box"}, title="Rename"), scene="road")
    document.jump(jump := document.returning(None))
    assert (name_of(document), name_of(document, "birch")) == ("Fir", "Box")
    assert "also changed Box" in jump.conflict


def test_the_whole_log_read_in_chunks_is_the_log_read_step_by_step(document, monkeypatch):
    monkeypatch.setattr(store, "_CHUNK", 3)
    document.do(Edit(key=("creatures", "birch"), values={"name": "Box"}, title="Afar", logged=True), scene="road")
    document.rewind(2)
    document.redo()
    jab(document, 5)
    jab(document, 1)
    ((_, entries),) = log_parts(document)
    for scene in document.campaign.scenes:
        expected = [logged.event for logged in document.log(scene=scene)]
        assert expected and [entry.event for entry in entries if entry.scene == scene] == expected
