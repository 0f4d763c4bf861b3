import pytest
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from tests.support import art
from vtt.ui.journal.markdown import MOST_FORMATTED, formatted

pytestmark = pytest.mark.usefixtures("qapp")


def page(text):
    font = QFont()
    font.setPixelSize(13)
    return formatted(text, font)


def test_markdown_is_formatted():
    document = page("# Harbor\n\nA **bold** plan\n\n- one\n- two")
    assert document.toPlainText().splitlines() == ["Harbor", "A bold plan", "• one", "• two"]
    assert document.find("Harbor").charFormat().font().pixelSize() > 13
    assert document.find("bold").charFormat().fontWeight() == QFont.Weight.Bold


@pytest.mark.parametrize("typed", ["<b>Kulu</b>", '<img src="x.png">', "<script>alert(1)</script>", "a < b & c"])
def test_html_is_shown_as_typed(typed):
    assert page(typed).toPlainText() == typed


def test_text_between_rules_is_not_hidden():
    assert "secret: yes" in page("---\nsecret: yes\n---\nafter").toPlainText()


@pytest.mark.parametrize(
    "form", ["![a]({0})", "![]({0})![]({0})", "| a |\n|---|\n| ![b]({0}) |", "[![c]({0})]({0})", "![d][e]\n\n[e]: {0}"]
)
def test_a_picture_on_the_disk_is_named_and_never_loaded(form, tmp_path):
    path = art.written(tmp_path, "flag.png", art.saved(art.flag()))
    document, image = page(form.format(path)), QImage(120, 90, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        document.drawContents(painter)
    assert str(path) in document.toPlainText()
    assert "\ufffc" not in document.toPlainText()
    assert all(image.pixelColor(x, y) != QColor("lime") for x in range(0, 120, 5) for y in range(0, 90, 5))


def test_a_link_is_words():
    document = page("[the map](https://example.org/map)")
    assert document.toPlainText() == "the map (https://example.org/map)"
    assert not document.find("map").charFormat().isAnchor()


def test_a_very_long_note_is_shown_whole():
    text = "**word** " * MOST_FORMATTED + "x" * 30_000
    assert page(text).toPlainText().replace("\n", "") == text
