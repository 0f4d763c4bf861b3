import time

import pytest

from tests.support import tiny
from vtt.campaign.calendar import PassDays
from vtt.campaign.travel import Travel
from vtt.cli import main
from vtt.document import Document
from vtt.document.campaign_log import as_typed, log_markdown
from vtt.engine.commands.creatures import Edit


def jab(document):
    document.random.seed(5)
    document.do(tiny.Jab(by="ash", on="birch"))
    assert not document.pending


def note_down(document, scene, title):
    document.show_scene(scene)
    document.do(Edit(key=("scenes", scene), values={}, title=title, logged=True))


def test_the_command_writes_sentences_with_their_arithmetic_and_keeps_it_from_players(tmp_path):
    file, out = tmp_path / "c.skysea", tmp_path / "log.md"
    with Document.create(file, tiny.campaign()) as document:
        jab(document)
    assert main(["export", str(file), str(out)]) == 0
    assert out.read_text().endswith("### The inn\n\n- Ash jabs Birch\n    - 5 against 4\n")
    assert main(["export", str(file), str(out), "--players"]) == 0
    assert out.read_text().endswith("### The inn\n\n- Ash jabs Birch\n")


def test_players_read_nothing_of_a_scene_before_they_came_or_of_a_staged_foe():
    document = Document.in_memory(tiny.campaign())
    jab(document)
    document.do(Edit(key=("scenes", "inn", "placements", "birch"), values={"unseen": True}, title="Stage"))
    note_down(document, "road", "The bridge is sawn through")
    document.show_scene("inn")
    assert "sawn" in log_markdown(document)
    assert all(word not in log_markdown(document, players=True) for word in ("road", "sawn", "Birch"))
    document.show_scene("road")
    document.do(Travel(who=("ash",), span="ford"))
    document.show_scene("inn")
    told = log_markdown(document, players=True)
    assert "Ash arrives at The road" in told and "sawn" not in told


def test_a_long_pause_divides_a_log_that_has_no_evenings(monkeypatch):
    document, now = Document.in_memory(tiny.campaign()), time.time()
    for hours in (-170, -169, -1):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        document.do(PassDays())
    assert log_markdown(document).count("\n## ") == 2
    assert [line for line in log_markdown(document, last_evening=True).splitlines() if "Day" in line] == [
        "- **Day 4 dawns**"
    ]


@pytest.mark.parametrize(
    "name", ["<b>Ash</b> <img src=x>", "![a](b) *c* `d` \\ | &amp;", "1. first", "# - +", "山田 🐉"]
)
def test_names_read_as_they_were_typed(qapp, name):
    from PySide6.QtGui import QTextDocument

    page = QTextDocument()
    page.setMarkdown(f"- {as_typed(name)}")
    assert page.toPlainText() == name
