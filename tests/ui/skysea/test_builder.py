import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFileDialog

from tests.support.forms import named, pick, pick_from, shown, type_into
from tests.support.heroes import document_with, write_pack
from tests.support.window import choose, click, entry
from vtt.ui.pictures.sources import png
from vtt.ui.skysea.builder import name_and_portrait
from vtt.ui.skysea.builder.page import HeroBuilder


def open_builder(window):
    click(named(window, "+ Hero"))
    return shown(window, HeroBuilder)


@pytest.fixture
def builder(window):
    return open_builder(window)


def take(builder, *names):
    for name in names:
        click(named(builder, name))


def newest(window):
    return window.seat.play.creature(window.seat.selected)


def test_a_hero_from_six_steps(window, builder):
    take(builder, "Mazr", "Jaws", "Hippopotamus", "Glory", "Champion")
    assert not builder.go.isEnabled() and builder.fault.text() == "Spend 4 more points."
    take(builder, "More Strength", "More Agility", "More Agility", "More Intellect")
    assert [builder.preview.figures[key].text() for key in ("attack", "max_guard")] == ["8", "5"]
    take(builder, "Sicklesword", "Another Sicklesword", "Light shield", "Heavy cuirass", "Lightning Shells")
    assert builder.preview.figures["max_guard"].text() == "8"
    take(builder, "Sicklesword and Sicklesword", "Soldiery", "Trade")
    assert builder.fault.text() == "Give the hero a name."
    suggestion = builder.name_and_portrait.suggestions.layout().itemAt(0).widget()
    name = suggestion.text()
    click(suggestion)
    click(builder.go)
    hero = newest(window)
    assert (hero.name, hero.side, window.seat.play.place(hero.id).span) == (name, "heroes", "yard")
    assert (hero.sheet.held, hero.sheet.stowed) == (("sicklesword", "sicklesword"), ("light-shield",))
    assert (hero.sheet.animal, hero.sheet.guard, hero.sheet.stamina) == ("hippopotamus", 6, 2)
    assert window.document.undo_label == f"Make {name}"


def test_a_barred_option_says_why_and_the_override_lifts_it(window, builder):
    take(builder, "Shinar", "Messenger", "Club")
    assert builder.fault.text() == "Club: Needs Strength 2." and builder.draft.arms == ()
    assert "Needs Strength 2." in named(builder, "Club").toolTip()
    take(builder, "More Agility")
    assert builder.fault.text() == "A Shinarian's Agility is at most 0."
    click(builder.override, builder.override.rect().topLeft() + builder.override.rect().center() / 4)
    take(builder, "More Agility", "Bow", "Monsters")
    type_into(builder.name_and_portrait.name, "<b>Zu</b>")
    click(builder.go)
    hero = newest(window)
    assert (hero.name, hero.sheet.agility, hero.sheet.held, hero.sheet.lore) == (
        "<b>Zu</b>",
        1,
        ("bow",),
        ("monsters",),
    )


def test_lowering_an_attribute_flags_what_needed_it(builder):
    take(builder, "Kanan", "Champion", "More Intellect", "Balloons", "Less Intellect")
    assert builder.steps[5].status.text() == "Balloons: Needs Intellect 1"
    take(builder, "Balloons")
    assert builder.draft.lore == ()


def test_the_chart_follows_the_dice(builder):
    take(builder, "Kanan", "Champion", "More Strength", "More Agility")
    pick(builder.chart.roll, "Mighty Blow: best of d8, d6")
    assert [chance for _, chance in builder.chart.chart.bars] == pytest.approx(
        [n / 48 for n in (1, 3, 5, 7, 9, 11, 6, 6)]
    )
    assert [each.share for each in builder.chart.outcomes.chances] == pytest.approx([23 / 48, 21 / 48, 4 / 48])


def test_a_surprise_with_a_portrait(window, builder, monkeypatch):
    picture = QImage(64, 64, QImage.Format.Format_RGB32)
    picture.fill(QColor("teal"))
    monkeypatch.setattr(name_and_portrait, "choose_portrait", lambda parent: png(picture))
    take(builder, "Surprise me", "Portrait…")
    pick_from(builder.name_and_portrait.menu, "A picture of your own")
    click(builder.go)
    assert window.document.picture(newest(window).portrait) == png(picture)


def test_a_packs_calling_is_offered_and_copied(table):
    write_pack()
    write_pack('[callings.corsair]\nname = "Corsair"\nattribute = "agility"\narms_from = ["cutlass"]', "corsair.toml")
    window = table(document_with())
    builder = open_builder(window)
    take(builder, "Corsair", "Fill in the rest")
    click(builder.go)
    assert "cutlass" in newest(window).sheet.held
    assert {"callings.corsair", "arms.cutlass"} <= set(window.document.campaign.library)


def test_a_hero_goes_to_another_campaign_by_the_menus(window, table, tmp_path, monkeypatch):
    path = str(tmp_path / "wandu.hero")
    for question in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, question, lambda *_: (path, ""))
    entry(window.menus.for_creature("wandu"), "Sheet", "Export this hero").trigger()
    other = table(document_with())
    choose(other, "File", "Import a hero")
    assert newest(other) == newest(window).but(notes="")
    (tmp_path / "wandu.hero").write_text("{")
    choose(other, "File", "Import a hero")
    assert "wandu.hero: line 1, column 2: the file is cut short" in other.toast.text.text()
