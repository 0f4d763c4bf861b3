import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QTextEdit

from tests.support import art, tiny
from tests.support.window import choose, click, entry, settle
from vtt.campaign.calendar import PassDays
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.model import Note, with_rows
from vtt.ui.journal.reader import Handout, NoteReader
from vtt.ui.journal.search import SearchResult
from vtt.ui.map.core.state import MapState

NOTES = (
    Note(id="plot", title="The plot", text="Birch poisons the well at the café.", creature="birch"),
    Note(id="sign", title="A sign", text="Mind the well.", shared=True, scene="inn", span="hall"),
    Note(id="toll", title="Toll", text="Two coins.", scene="road"),
)


@pytest.fixture
def window(table):
    return table(Document.in_memory(tiny.campaign().but(notes=with_rows({}, *NOTES))))


@pytest.fixture
def journal(window):
    choose(window, "View", "Journal")
    settle()
    return window.docks.panels["journal"].dock.widget()


def listed(journal):
    return [row if isinstance(row, str) else f"{row.kind}: {row.title}" for row in journal.index.rows]


def click_row(journal, title):
    rows, view = journal.index.rows, journal.index.list
    row = next(n for n, each in enumerate(rows) if isinstance(each, SearchResult) and each.title == title)
    click(view.viewport(), view.visualItemRect(view.item(row)).center())


def pick(button, *path):
    click(button)
    menu = QApplication.activePopupWidget()
    entry(menu, *path).trigger()
    menu.close()
    settle()


def find(journal, words):
    journal.index.query.clear()
    QTest.keyClicks(journal.index.query, words)
    return listed(journal)


def test_notes_are_listed_nearest_first(window, journal):
    assert listed(journal) == ["This scene", "note: A sign", "note: The plot", "Elsewhere", "note: Toll"]
    window.seat.select("birch")
    assert listed(journal)[:2] == ["Birch", "note: The plot"]


def test_a_note_is_written_pinned_shared_deleted_and_brought_back(window, journal):
    page = journal.page
    click(journal.new)
    QTest.keyClicks(page.title, "<b>Cellar</b>")
    QTest.keyClicks(page.text, "A **trapdoor**, 1, 2.")
    click(page.edit)
    assert (page.reader.title.text(), page.reader.text.toPlainText()) == ("<b>Cellar</b>", "A trapdoor, 1, 2.")
    assert page.reader.title.textFormat() == Qt.TextFormat.PlainText
    pick(page.pin, "A span", "Yard")
    click(page.shared)
    note = page.note
    assert (note.scene, note.span, note.shared, page.pinned.text()) == ("inn", "yard", True, "Yard · The inn")
    assert note in MapState.of(window.seat).board.notes
    pick(page.more, "Delete")
    assert note.id not in window.seat.play.campaign.notes
    assert window.document.undo_label is None
    click(journal.undo)
    assert window.seat.play.campaign.notes[note.id] == note
    click(journal.redo)
    assert "note: <b>Cellar</b>" not in listed(journal)


@pytest.mark.parametrize("interruption", ["players", "close", "past"])
def test_what_was_typed_is_never_lost(window, journal, interruption):
    document = window.document
    window.seat.do(PassDays())
    click_row(journal, "Toll")
    click(journal.page.edit)
    QTest.keyClicks(journal.page.text, "Now ")
    if interruption == "players":
        window.seat.set_for_players(True)
    elif interruption == "past":
        choose(window, "Table", "Timeline", "Step back")
    else:
        window.close()
    settle()
    assert document.campaign.notes["toll"].text == "Two coins.Now "
    if interruption == "past":
        assert journal.page.reader.text.toPlainText().strip() == "Two coins.Now"


def test_a_pin_on_the_map_and_a_creatures_menu_open_their_notes(window, journal):
    MapState.of(window.seat).note_clicked.emit("sign")
    assert journal.page.note.id == "sign"
    entry(window.menus.for_creature("birch"), "Notes", "Note: The plot").trigger()
    assert journal.page.note.id == "plot"
    entry(window.menus.for_creature("ash"), "Notes", "Pin a new note").trigger()
    assert journal.page.note.creature == "ash"


def test_a_dropped_handout_is_shown_to_the_players(window, journal, tmp_path, qtbot):
    art.drop(journal, [art.written(tmp_path, "Wanted.png", art.saved(art.flag()))])
    qtbot.waitUntil(lambda: journal.page.note is not None)
    assert (journal.page.note.title, journal.page.note.shared) == ("Wanted", False)
    click(journal.page.present)
    shown = next(dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()).findChild(NoteReader)
    qtbot.waitUntil(lambda: not shown.picture.image.isNull())
    assert art.quarters(shown.picture.image) == art.QUARTERS


def test_a_note_for_the_whole_table_is_set_as_large_as_fits(window, qtbot):
    sizes, handout = [], Handout(window.seat)
    qtbot.addWidget(handout)
    handout.resize(1280, 720)
    handout.show()
    handout.show_note("sign")
    for words in (10, 300):
        window.seat.do(Edit(key=("notes", "sign"), values={"text": "word " * words}, title="Write"))
        settle()
        assert handout.text.verticalScrollBar().maximum() == 0
        sizes.append(handout.text.document().defaultFont().pixelSize())
    assert sizes[0] > 30 and 14 < sizes[1] < sizes[0]


def test_one_search_finds_notes_places_creatures_and_the_log(window, journal):
    window.seat.do(PassDays())
    window.document.show_scene("road")
    assert find(journal, "CAFE birch") == ["note: The plot"]
    assert find(journal, "birch") == ["creature: Birch", "note: The plot"]
    assert find(journal, "ford") == ["span: Ford"]
    assert find(journal, "dawns") == ["log: Day 2 dawns"]
    click_row(journal, "Day 2 dawns")
    assert window.seat.past is not None and window.seat.play.scene_id == "inn"
    find(journal, "birch")
    click_row(journal, "Birch")
    assert window.seat.selected == "birch"


def test_players_find_and_see_only_what_is_shared(window, journal):
    window.seat.do(Edit(key=("creatures", "birch"), values={"notes": "Hates the well"}, title="Note"))
    assert len(find(journal, "well")) == 3
    click_row(journal, "The plot")
    window.seat.set_for_players(True)
    settle()
    texts = [label.text() for label in journal.findChildren(QLabel)]
    texts += [box.toPlainText() for box in journal.findChildren(QTextEdit)]
    assert not any(secret in text for text in texts for secret in ("plot", "poisons"))
    assert listed(journal) == ["This scene", "note: A sign"]
    assert find(journal, "well") == ["note: A sign"]
    click_row(journal, "A sign")
    assert not journal.page.edit.isVisible() and not journal.new.isVisible()


def click_words(journal, words):
    text = journal.page.reader.text
    cursor = text.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    click(text.viewport(), text.cursorRect(cursor).center())


def test_links_are_completed_and_followed_and_dice_are_rolled(window, journal):
    journal.open("toll")
    journal.page.set_writing(True)
    editor = journal.page.text
    QTest.keyClicks(editor, " Pay 2d6+1 to [[the pl")
    QTest.keyClick(editor.popup, Qt.Key.Key_Return)
    QTest.keyClicks(editor, " or [[Ash|her]] at [[Ferry]]")
    click(journal.page.edit)
    assert journal.page.note.text == "Two coins. Pay 2d6+1 to [[The plot]] or [[Ash|her]] at [[Ferry]]"
    click_words(journal, "2d6")
    assert window.seat.step_label("undo") == "A private roll"
    assert window.toast.isVisible() and window.toast.text.text() == window.log.events()[-1].text
    click_words(journal, "her")
    assert window.seat.selected == "ash"
    click_words(journal, "The plot")
    assert (journal.page.note_id, journal.page.backlinks.text()) == ("plot", "1 link")
    click(journal.page.back)
    click_words(journal, "Ferry")
    assert (journal.page.note.title, journal.page.writing) == ("Ferry", True)


def test_a_markdown_file_dropped_on_the_map_opens_as_a_note(window, journal, tmp_path, qtbot):
    art.drop(window.map_view, [art.written(tmp_path, "Well.md", b"[[Toll]]\r\nPay.")])
    qtbot.waitUntil(lambda: journal.page.note is not None)
    assert (journal.page.note.title, journal.page.reader.text.toPlainText()) == ("Well", "Toll\nPay.")


def test_a_link_to_another_scene_leaves_the_players_where_they_are(window, journal):
    window.seat.do(Edit(key=("notes", "plot"), values={"text": "On to [[scene:road|the road]]"}, title="Write"))
    journal.open("plot")
    click_words(journal, "road")
    assert (window.seat.play.scene_id, window.seat.export(players=True).play.scene_id) == ("road", "inn")
