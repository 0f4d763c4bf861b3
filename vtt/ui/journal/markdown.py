"""Markdown that is only text: HTML stays as typed, and no picture or link is ever fetched."""

import re
from collections.abc import Iterator

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from vtt.ui import theme

MOST_FORMATTED = 200_000
"""Characters. Qt takes seconds to format a longer note, or a huge table, so those are shown as typed."""
_MOST_CELLS = 6_000
_ENDLESS = re.compile(r"^.{10000,}", re.MULTILINE)
_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


def _runs(document: QTextDocument) -> Iterator[tuple[int, int, QTextCharFormat]]:
    block = document.begin()
    while block.isValid():
        for run in block.textFormats():
            yield block.position() + run.start, run.length, QTextCharFormat(run.format)
        block = block.next()


def _disarm(document: QTextDocument) -> None:
    """Turn pictures and links into words. Qt opens a picture's path when it lays the text out, not before."""
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    for start, length, style in reversed(list(_runs(document))):
        if not (style.isImageFormat() or style.isAnchor()):
            continue
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        if style.isImageFormat():
            words = style.stringProperty(QTextFormat.Property.ImageAltText)
            text = f"![{words}]({style.toImageFormat().name()})" * length
        else:
            words, address = cursor.selectedText(), style.anchorHref()
            text = words if address.endswith(words) else f"{words} ({address})"
        cursor.insertText(text, QTextCharFormat())
    cursor.endEditBlock()


def _dress(document: QTextDocument) -> None:
    block = document.begin()
    while block.isValid():
        cursor, style = QTextCursor(block), block.blockFormat()
        look = QTextCharFormat()
        if cursor.currentTable() is None and not style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            in_list = block.textList() is not None and block.next().textList() is not None
            style.setTopMargin(0)
            style.setBottomMargin(document.defaultFont().pixelSize() * (0.2 if in_list else 0.7))
        if style.headingLevel():
            look.setForeground(theme.colour("bronze"))
            look.setFontFamilies([theme.font(12, serif=True).family()])
            look.setProperty(QTextFormat.Property.FontSizeAdjustment, max(0, 3 - style.headingLevel()))
            style.setTopMargin(theme.px(10) if block.position() else 0)
            style.setBottomMargin(theme.px(4))
        elif style.hasProperty(QTextFormat.Property.BlockQuoteLevel):
            look.setFontItalic(True)
            style.setLeftMargin(theme.px(12))
            style.setRightMargin(0)
            style.setBackground(theme.colour("card"))
        style.setNonBreakableLines(False)
        cursor.setBlockFormat(style)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(look)
        block = block.next()


def _folded(line: re.Match[str]) -> str:
    """Qt lays a paragraph out all at once, so an endless one is shown as many."""
    return "\n\n".join(re.findall(r".{1,2000}(?:\s|$)|.{2000}", line[0]))


def formatted(text: str, font: QFont) -> QTextDocument:
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(font)
    document.setIndentWidth(font.pixelSize() * 1.5)
    text = _ENDLESS.sub(_folded, text)
    if len(text) > MOST_FORMATTED or text.count("|") > _MOST_CELLS:
        document.setPlainText(text)
    else:
        # With a line in front, so that Qt doesn't take text between two rules for front matter, and hide it.
        document.setMarkdown("\n" + text.replace("![](", "![picture]("), _FEATURES)
        _disarm(document)
        _dress(document)
    return document
