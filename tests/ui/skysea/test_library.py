import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.support import art
from tests.support.forms import add_to, named, pick, shown, texts, type_into
from tests.support.heroes import PIRATES, document_with, sheet, write_pack
from tests.support.window import LEFT, choose, click, drag_event, entry, settle
from vtt import folders
from vtt.model import Spot
from vtt.rules.skysea.content.catalog import core
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.panels.creature_menu import fill_creature_menu
from vtt.ui.skysea.forms import EDITABLE, entry_form
from vtt.ui.skysea.library.editor import EntryEditor
from vtt.ui.skysea.library.foe_import import FoeImport
from vtt.ui.skysea.library.pack_list import PackList
from vtt.ui.skysea.library.panel import LibraryPanel


def open_library(window):
    click(named(window, "+ Foe"))
    return shown(window, LibraryPanel)


@pytest.fixture
def library(window):
    return open_library(window)


def listed(library):
    return [each.content.name for each in library.rows.entries]


def trigger(button, text):
    """A button's own menu would wait for the mouse, so its entry is triggered."""
    entry(button.menu(), text).trigger()


def test_search_goes_by_name_tag_gear_and_text(library):
    for query, first in (("GIRT", "Girtablin"), ("flier boss", "Dragon rider"), ("sicklesword", "Zordin raider")):
        type_into(library.search, query)
        assert listed(library)[0] == first
    type_into(library.search, "rope bridge")
    assert listed(library) == ["Fraying rope bridge"]
    assert any("Our own; not in the book" in text for text in texts(library.preview))
    type_into(library.search, "zzz")
    assert library.empty.isVisible() and not library.use.isVisible()


def test_foes_are_dragged_onto_the_map_and_numbered(window, library, monkeypatch):
    view = window.map_view

    def drop_in_the_lane(carried, source, picture=None):
        at = view.spot_centre(Spot(span="lane"))
        for event in (drag_event(kind, at, carried) for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent)):
            QApplication.sendEvent(view, event)

    # With no screen there is no system to carry a drag across.
    monkeypatch.setattr(Carried, "carry", drop_in_the_lane)
    type_into(library.search, "kulu")
    view.settle()
    for _ in range(2):
        start = library.rows.visualRect(library.rows.currentIndex()).center()
        QTest.mousePress(library.rows.viewport(), LEFT, pos=start)
        before = len(window.seat.play.campaign.creatures)
        for step in range(1, 9):
            if len(window.seat.play.campaign.creatures) == before:
                QTest.mouseMove(library.rows.viewport(), start - QPoint(8 * step, 0))
                settle()
        QTest.mouseRelease(library.rows.viewport(), LEFT, pos=start)
    play = window.seat.play
    assert [(c.name, play.place(c.id).span) for c in play.present() if c.side == "foes"] == [
        ("Kulu", "yard"),
        ("Kulu 2", "lane"),
        ("Kulu 3", "lane"),
    ]


def test_typing_and_enter_add_a_foe(window):
    choose(window, "Table", "Add a foe")
    library = shown(window, LibraryPanel)
    QTest.keyClicks(window.focusWidget(), "girt")
    QTest.keyClick(library.search, Qt.Key.Key_Down)
    QTest.keyClick(library.search, Qt.Key.Key_Return)
    assert window.seat.play.creature("girtablin-spitter").sheet.abilities == ("glue",)


def test_an_item_is_given_to_the_selected_creature(window, library):
    library.section.setCurrentText("Gear")
    type_into(library.search, "iron orb")
    click(named(library, "Give it to Wandu"))
    assert sheet(window.document, "wandu").items == ("iron-orb",)
    assert not library.use.isEnabled()


def test_a_challenge_is_run_for_the_party(window, library):
    type_into(library.search, "balloon crash")
    click(library.use)
    click(shown(window, ActionForm).go)
    while window.document.pending:
        window.seat.answer(window.seat.prompt.id, window.document.request.default)
    assert any("Balloon crash" in logged.event.text for logged in window.document.log())


def test_a_new_ability_and_a_foe_that_has_it(window, library):
    trigger(library.new, "Ability")
    editor = shown(window, EntryEditor)
    inputs = editor.form.inputs
    type_into(inputs["name"], "Howl")
    pick(inputs["trigger"], "As the turn's action")
    click(inputs["success"].add)
    assert "with no `roll` there is no outcome" in editor.fault.text() and not editor.go.isEnabled()
    pick(inputs["roll"], "Compel")
    type_into(inputs["success"].rows[0].inputs["spirit"].lineEdit(), "-2")
    assert "Success: the target loses 2 Spirit." in "\n".join(texts(editor.preview))
    click(editor.go)
    assert library.rows.current().id == "abilities.howl"

    trigger(library.new, "Foe")
    editor = shown(window, EntryEditor)
    type_into(editor.form.inputs["name"], "Wolf")
    type_into(editor.form.inputs["overrides"].inputs["life"], "7")
    add_to(editor.form.inputs["abilities"], "Howl")
    click(editor.go)
    click(library.use)
    play = window.seat.play
    assert play.creature("wolf").sheet.life == 7
    assert "Howl" in " ".join(action.label for action in play.ruleset.actions(play, "wolf", "wandu"))


def test_every_entry_that_ships_passes_through_its_form_unchanged(window):
    for kind in EDITABLE:
        form = entry_form(kind, window.seat.play.campaign)
        for content in core(kind).values():
            form.set_value(content.model_dump())
            assert kind.model_validate(content.model_dump() | form.value()) == content
        assert set(kind.model_fields) - set(form.inputs) <= {"id", "ours", "behaviour"}
        form.deleteLater()


def test_a_foe_that_ships_is_edited_restored_copied_and_deleted(window, library):
    type_into(library.search, "cutpurse")
    trigger(library.more, "Edit")
    editor = shown(window, EntryEditor)
    type_into(editor.form.inputs["will"], "4")
    click(editor.go)
    assert (library.rows.current().content.will, library.rows.current().source) == (4, "This campaign")
    trigger(library.more, "Go back to the original")
    assert (library.rows.current().content.will, library.rows.current().source) == (0, "Ours")
    trigger(library.more, "Make another")
    click(shown(window, EntryEditor).go)
    assert library.rows.current().id == "foes.cutpurse-copy"
    trigger(library.more, "Delete")
    assert "Cutpurse (copy)" not in listed(library)


def test_a_paste_with_a_bad_cell_imports_nothing_until_it_is_mended(window, library):
    QGuiApplication.clipboard().setText("Name\tLife\tWeapon\nThug\t5\tClub\nOgre\tnine\t")
    trigger(library.imports, "Foes from")
    dialog = shown(window, FoeImport)
    click(dialog.paste)
    assert "row 3, column B (Life): 'nine'" in dialog.report.text() and not dialog.go.isEnabled()
    dialog.text.setPlainText(dialog.text.toPlainText().replace("nine", "9"))
    dialog.read()
    assert (dialog.go.text(), dialog.table.topLevelItem(1).text(5)) == ("Import 2 foes", "9")
    click(dialog.go)
    assert listed(library)[:2] == ["Ogre", "Thug"]


def test_a_dropped_list_shows_its_names_as_read_until_its_encoding_is_chosen(window, tmp_path, qtbot):
    art.drop(window.map_view, [art.written(tmp_path, "a.csv", "Name,Life\nŁowca żab,2".encode("cp1250"))], QPoint(9, 9))
    qtbot.waitUntil(lambda: window.findChild(FoeImport) is not None)
    dialog = shown(window, FoeImport)
    assert dialog.encoding.isVisible() and dialog.table.topLevelItem(0).text(0) == "£owca ¿ab"
    dialog.encoding.setCurrentText("Central European (cp1250)")
    click(dialog.go)
    assert "Łowca żab" in [entry.content.name for entry in window.seat.play.campaign.library.values()]


def test_a_pack_whose_encoding_was_assumed_is_told(table):
    write_pack()
    (folders.packs() / "old.toml").write_bytes('[foes.zoe]\nname = "Zoë"'.encode("cp1252"))
    window = table(document_with())
    click(named(window.banners, "Details"))
    assert any("which gives: Zoë" in text for text in texts(shown(window, PackList)))


def test_a_broken_pack_is_reported_mended_used_and_updated(table):
    write_pack(PIRATES.replace('["cutlass"]', '["cutlas"]'))
    window = table(document_with())
    assert "did you mean 'cutlass'" in window.banners.shown["packs"].accessibleName()
    click(named(window.banners, "Details"))
    packs = shown(window, PackList)
    assert "Not loaded" in texts(packs)
    write_pack()
    click(packs.reload)
    assert "3 entries" in texts(packs) and "packs" not in window.banners.shown
    packs.accept()
    library = open_library(window)
    type_into(library.search, "pirate")
    click(library.use)
    assert sheet(window.document, "sky-pirate").guard == 5
    write_pack(PIRATES.replace("guard = 2", "guard = 3"))
    click(library.packs)
    click(named(shown(window, PackList), "Take the pack's"))
    assert window.document.campaign.library["arms.cutlass"].content.guard == 3


def test_players_have_no_library(window, library):
    window.seat.set_for_players(True)
    settle()
    assert not library.isVisible()
    assert not any(each.isVisible() for each in window.findChildren(type(library.use)) if each.text() == "+ Foe")


def test_with_unseen_ticked_a_foe_and_its_duplicate_never_reach_the_players(window, library):
    seat = window.seat
    screen, before = seat.for_shared_screen(window), set(seat.play.scene.placements)
    known, told = set(screen.play.campaign.creatures), len(list(screen.log(99)))
    type_into(library.search, "girtablin")
    library.unseen.click()
    click(library.use)
    (new,) = set(seat.play.scene.placements) - before
    menu = QMenu()
    fill_creature_menu(menu, seat, new)
    entry(menu, "Duplicate").trigger()
    assert [seat.play.place(who).unseen for who in set(seat.play.scene.placements) - before] == [True, True]
    assert (set(screen.play.campaign.creatures), len(list(screen.log(99)))) == (known, told)
