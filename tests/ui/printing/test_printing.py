import re

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter, QPdfWriter

from tests.support import art, tiny
from tests.support.window import choose, click, entry
from vtt.cli import main
from vtt.document import Document
from vtt.engine import Play
from vtt.storage.samples import first_scene, sample
from vtt.ui.printing import dialog as dialog_module
from vtt.ui.printing import drawing
from vtt.ui.printing.dialog import PrintDialog
from vtt.ui.printing.paper import MARGIN
from vtt.ui.printing.printout import PrintOptions, printout

pytestmark = pytest.mark.usefixtures("qapp")


def opening(game):
    campaign = sample(game)
    return Document.in_memory(campaign, first_scene(campaign)).play()


def pages(play, **order):
    paper = printout(play, lambda name: None, PrintOptions(**order))
    for index in range(len(paper.pages)):
        image = QImage(paper.size.toSize(), QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            paper.paint(painter, index, paper.size)
        yield image


@pytest.fixture
def words(monkeypatch):
    """All that is written on the pages, a line at a time."""

    def words(play, **order):
        lines = []
        with monkeypatch.context() as patch:
            patch.setattr(drawing, "write", lambda painter, box, text, *how: lines.append(text))
            list(pages(play, view=None, **order))
        return lines

    return words


def sizes(data):
    return [(round(float(w)), round(float(h))) for w, h in re.findall(rb"/MediaBox \[0 0 (\S+) ([^\s\]]+)", data)]


@pytest.mark.parametrize(("game", "paper", "size"), [("skysea", "A4", (595, 842)), ("ardor", "letter", (612, 792))])
def test_the_command_writes_a_page_for_each_hero_the_foes_and_the_map(game, paper, size, tmp_path):
    file, out = str(tmp_path / "c.skysea"), tmp_path / "sheets.pdf"
    assert main(["new", file, "--sample", "--ruleset", game]) == main(["export", file, str(out), "--paper", paper]) == 0
    heroes = sum(creature.side == "heroes" for creature in sample(game).creatures.values())
    assert set(sizes(out.read_bytes())) == {size}
    assert len(sizes(out.read_bytes())) >= heroes + 2


def test_a_skysea_sheet_holds_the_heros_numbers_and_gear(words):
    play = opening("skysea")
    hero = next(creature for creature in play.present() if creature.side == "heroes")
    play.put(hero.but(sheet=hero.sheet.but(life=1, xp=17, held=("spear",)), belongings=("<b>rope</b>",)))
    assert {hero.name, "1 / 4", "17", "Spear", "in hand", "<b>rope</b>"} <= set(words(play, only=hero.id, foes=False))


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_campaigns_that_differ_only_in_secrets_print_alike_for_players(game):
    one = opening(game)
    foe, staged = [creature for creature in one.present() if creature.side == "foes" and not one.staged(creature.id)][
        :2
    ]
    one.put(one.place(staged.id).but(unseen=True))
    other = Play(one.ruleset, one.campaign, one.scene_id)
    other.put(staged.but(name="Assassin"))
    other.put(foe.but(notes="A traitor", belongings=("the key",)))
    if game == "skysea":
        other.put(other.creature(foe.id).but(sheet=foe.sheet.but(will=9, spirit=11)))
    assert list(pages(one, players=True, sheets=False)) == list(pages(other, players=True, sheets=False))
    assert list(pages(one, sheets=False, view=None)) != list(pages(other, sheets=False, view=None))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_long_text_and_many_foes_run_on_to_further_pages(words, paper):
    play = Document.in_memory(tiny.campaign()).play()
    play.put(play.creature("ash").but(name="Ash " * 90, notes=" ".join(f"word{n}" for n in range(1500))))
    for n in range(40):
        play.put(play.creature("birch").but(id=f"foe{n}", name=f"Foe {n}", notes="Brave" * (n % 2)))
        play.put(play.place("birch").but(id=f"foe{n}"))
    written = " ".join(words(play, paper=paper))
    assert re.findall(r"word(\d+)", written) == [str(n) for n in range(1500)]
    assert all(f"Foe {n} " in written for n in range(40)) and "Foe × 20" in written
    laid = printout(play, lambda name: None, PrintOptions(paper=paper, view=None))
    room = QRectF(0, 0, laid.size.width(), laid.size.height()).adjusted(MARGIN - 1, MARGIN - 1, 1 - MARGIN, -MARGIN)
    assert all(room.contains(box) for page in laid.pages for box, strip in page.strips if strip.paint)


def test_room_to_write_in_never_takes_a_page_of_its_own(words):
    play = Document.in_memory(tiny.campaign()).play()
    for count in range(30, 44):
        play.put(play.creature("ash").but(conditions=tuple(f"Condition {n}" for n in range(count))))
        lines = words(play, foes=False, paper="letter")
        assert "Ash, continued" not in lines or f"Condition {count - 1}" in lines[lines.index("Ash, continued") :]
    assert "Ash, continued" in lines


def test_the_dialog_saves_and_prints_what_is_ticked(table, tmp_path, monkeypatch):
    window = table(Document.in_memory(tiny.campaign()))
    choose(window, "File", "Print")
    dialog = window.findChild(PrintDialog)
    assert dialog.status.text() == "3 pages"
    for tick in (dialog.map, dialog.foes, dialog.sheets):
        click(tick, QPoint(8, tick.height() // 2))
    assert not dialog.save.isEnabled()
    click(dialog.foes, QPoint(8, dialog.foes.height() // 2))
    dialog.paper_size.setCurrentText("Letter")
    art.answer_file_dialogs(monkeypatch, tmp_path / "foes.pdf")
    click(dialog.save)
    assert sizes((tmp_path / "foes.pdf").read_bytes()) == [(612, 792)]

    printer = QPdfWriter(str(tmp_path / "printer.pdf"))
    monkeypatch.setattr(dialog_module, "choose_printer", lambda parent, paper: (printer, [0, 0]))
    entry(window.menus.for_creature("ash"), "Sheet", "Print the sheet").trigger()
    dialog = window.findChild(PrintDialog)
    assert (dialog.status.text(), dialog.paper_size.currentText()) == ("1 page", "Letter")
    click(dialog.to_printer)
    assert len(sizes((tmp_path / "printer.pdf").read_bytes())) == 2


def test_in_the_table_safe_view_only_the_players_copy_is_offered(table):
    window = table(Document.in_memory(tiny.campaign()))
    window.seat.set_for_players(True)
    choose(window, "File", "Print")
    audience = window.findChild(PrintDialog).audience
    assert (audience.currentText(), audience.isEnabled()) == ("Players: no secrets", False)
