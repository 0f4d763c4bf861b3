import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.support.random_play import start
from tests.support.window import LEFT, choose, click, entry, settle
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.ui.full_sheet.page import FullSheet


def words(page):
    return "\n".join(each.text() for each in page.findChildren(QLabel) if each.isVisible())


@pytest.mark.parametrize(
    ("game", "who", "expected"),
    [
        ("skysea", "chom", ("Mighty Blow", "Soldiery", "Heavy", "REGARD", "Kulu")),
        ("ardor", "osric", ("Longsword", "Old soldier", "Vigor")),
    ],
)
def test_a_player_reads_the_whole_sheet_and_writes_the_backstory(table, game, who, expected):
    window = table(Document.in_memory(*start(game)), (1366, 768))
    window.seat.do(Edit(key=("creatures", who), values={"notes": "A changeling"}, title="Note"))
    choose(window, "Table", "Table-safe view")
    window.seat.select(who)
    click(window.character.full)
    page = window.findChild(FullSheet)
    assert [each for each in expected if each not in words(page)] == []
    assert not page.notes.isVisible() and not page.notes.toPlainText()
    page.backstory.selectAll()
    QTest.keyClicks(page.backstory, "Born at sea.")
    click(page.next)
    assert page.who != who and "Born at sea" not in page.backstory.toPlainText()
    QTest.keyClicks(page.player_notes, "Owes 3")
    other = page.who
    choose(window, "Table", "Table-safe view")
    page.reject()
    creatures = window.document.campaign.creatures
    assert (creatures[who].backstory, creatures[who].notes) == ("Born at sea.", "A changeling")
    assert creatures[other].player_notes == "Owes 3"


def test_a_foes_page_keeps_its_secrets_and_the_gm_changes_its_regard(table):
    window = table(Document.in_memory(*start("skysea")), (1366, 768))
    QTest.mouseDClick(window.tracker.others.buttons["kulu"], LEFT)
    settle()
    page = window.findChild(FullSheet)
    assert "Club" in words(page) and "Hostile" in words(page)
    entry(window.menus.for_creature("kulu"), "Side", "Regard", "Wary").trigger()
    settle()
    assert "Wary" in words(page) and "Hostile" not in words(page)
    QTest.keyClicks(page.notes, "Afraid of geese")
    choose(window, "Table", "Table-safe view")
    assert "Afraid of geese" in window.document.campaign.creatures["kulu"].notes
    entry(window.menus.for_creature("kulu"), "Full sheet").trigger()
    settle()
    page = window.findChild(FullSheet)
    assert "Wary" in words(page) and "Strength" not in words(page)
    assert not any(text.isVisible() for text in (page.notes, page.backstory, page.more))
