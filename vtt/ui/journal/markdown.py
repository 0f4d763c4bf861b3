"""A note's blocks as a Qt document. All of its words are escaped, and nothing is ever fetched."""

import re
from collections.abc import Callable, Iterable, Mapping
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFont, QFontDatabase, QImage, QTextDocument

from vtt.notes.links import NoteLink, plain_name
from vtt.notes.markup import TextBlock, TextRun, blocks_of
from vtt.ui import theme

MOST_FORMATTED = 200_000
"""Characters. It takes seconds to format a longer note, or a huge table, so those are shown as typed."""
_MOST_CELLS = 6_000
_MOST_UNCLOSED = 300
_ENDLESS = re.compile(r"^.{10000,}", re.MULTILINE)
_CALLOUTS = {
    **dict.fromkeys(("warning", "caution", "attention", "danger", "error", "failure", "bug"), "failure"),
    **dict.fromkeys(("tip", "hint", "success", "check", "done"), "success"),
}

Leads = Callable[[NoteLink], bool]
"""Whether a link leads anywhere."""


def _colour(name: str) -> str:
    return theme.colour(name).name()


def anchor_of(heading: str) -> str:
    return plain_name(heading).encode().hex()


class NoteDocument(QTextDocument):
    """With no `leads`, links and dice are only words, as on the players' screen."""

    def __init__(self, font: QFont, leads: Leads | None, pictures: Mapping[str, QImage], width: int) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)
        self.setDefaultFont(font)
        self.buttons: list[TextRun] = []
        """The links and the dice. An anchor's address is its place in this list."""
        self._leads, self._pictures, self._width, self._em = leads, pictures, width, font.pixelSize()
        self._looks = {
            "strong": "font-weight:700",
            "em": "font-style:italic",
            "s": "text-decoration:line-through",
            "code": f"font-family:'{QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()}'",
            "mark": f"background:{_colour('edge')}",
            "comment": f"color:{_colour('muted')}",
        }

    def _picture(self, name: str, wanted: str) -> str:
        image, address = self._pictures[name], f"picture:{list(self._pictures).index(name)}"
        self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(address), image)
        asked = re.fullmatch(r"(\d{1,4})(x\d+)?", wanted)
        return f'<img src="{address}" width="{min(self._width, int(asked[1]) if asked else image.width())}">'

    def _run(self, run: TextRun) -> str:
        if run.link and run.embeds and run.link.name in self._pictures:
            return self._picture(run.link.name, run.link.words)
        words, looks = escape(run.text).replace("\n", "<br>"), [self._looks[style] for style in sorted(run.styles)]
        if self._leads is None or not (run.link or run.dice):
            return f'<span style="{";".join(looks)}">{words}</span>' if looks else words
        if run.link:
            looks.append(f"color:{_colour('bronze' if self._leads(run.link) else 'muted')}")
        else:
            looks.append(
                f"text-decoration:none;font-weight:700;color:{_colour('bronze')};background:{_colour('chosen')}"
            )
        self.buttons.append(run)
        return f'<a href="button:{len(self.buttons) - 1}" style="{";".join(looks)}">{words}</a>'

    def _line(self, block: TextBlock, look: str = "", left: float = 0, below: float = 0.6, before: str = "") -> str:
        margins = f"margin:0 0 {round(below * self._em)}px {round(left * self._em)}px"
        return f'<p style="white-space:pre-wrap;{margins};{look}">{before}{"".join(map(self._run, block.runs))}</p>'

    def _heading(self, block: TextBlock) -> str:
        level, family = len(block.mark), theme.font(12, serif=True).family()
        size = round(self._em * max(1, 1.5 - 0.16 * level))
        look = f"font-size:{size}px;font-family:'{family}';font-weight:700;color:{_colour('bronze')}"
        anchor = anchor_of("".join(run.text for run in block.runs))
        # Qt's own headings take no size.
        words = f'<a name="{anchor}"></a>{"".join(map(self._run, block.runs))}'
        return f'<p style="{look};margin:{self._em // 2}px 0 4px 0">{words}</p>'

    def _item(self, block: TextBlock, left: float, last: bool) -> str:
        """Qt's own lists number themselves, so an item is a paragraph that hangs from the mark that was typed."""
        hang = 0.5 + 0.45 * len(block.mark)
        worded = bool(block.blocks) and block.blocks[0].kind == "paragraph"
        first, rest = block.blocks[0] if worded else TextBlock("paragraph"), block.blocks[worded:]
        look, below = f"text-indent:{-round(hang * self._em)}px", 0.6 if last and not rest else 0.2
        return self._line(first, look, left + hang, below, f"{escape(block.mark)} ") + self.html(rest, left + hang)

    def _boxed(self, inside: str, left: float, edge: str) -> str:
        gap = self._em // 2
        table = f'width="100%" cellspacing="0" style="margin:{gap}px 0 {gap}px {round(left * self._em)}px"'
        cell = f"background:{_colour('card')};border-left:3px solid {_colour(edge)};padding:{self._em // 2}px"
        return f'<table {table}><tr><td style="{cell}">{inside}</td></tr></table>'

    def _quote(self, block: TextBlock, left: float) -> str:
        if not block.mark:
            return self._boxed(f'<div style="font-style:italic">{self.html(block.blocks)}</div>', left, "edge")
        tint = _CALLOUTS.get(block.mark, "bronze")
        title = self._line(block, f"font-weight:700;color:{_colour(tint)}", below=0.2)
        return self._boxed(title + self.html(block.blocks), left, tint)

    def _table(self, table: TextBlock) -> str:
        def cell(block: TextBlock, head: bool) -> str:
            look = f"border:1px solid {_colour('edge')};padding:{self._em // 4}px {self._em // 2}px"
            look += f";font-weight:700;background:{_colour('card')}" * head
            return f'<td align="{block.mark or "left"}" style="{look}">{"".join(map(self._run, block.runs))}</td>'

        rows = ("".join(cell(each, not n) for each in row.blocks) for n, row in enumerate(table.blocks))
        look = f"border-collapse:collapse;margin:{self._em // 2}px 0"
        return f'<table style="{look}">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'

    def html(self, blocks: Iterable[TextBlock], left: float = 0) -> str:
        blocks, parts = list(blocks), []
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if block.kind == "heading":
                parts.append(self._heading(block))
            elif block.kind == "item":
                parts.append(self._item(block, left, following is not None and following.kind != "item"))
            elif block.kind == "quote":
                parts.append(self._quote(block, left))
            elif block.kind == "table":
                parts.append(self._table(block))
            elif block.kind == "rule":
                parts.append("<hr>")
            elif block.kind == "properties":
                parts.append(self._line(block, f"color:{_colour('muted')};font-size:{round(self._em * 0.85)}px"))
            else:
                parts.append(self._line(block, left=left, below=0.6 if following else 0))
        return "".join(parts)


def _folded(line: re.Match[str]) -> str:
    """Qt lays a paragraph out all at once, so an endless one is shown as many."""
    return "\n\n".join(re.findall(r".{1,2000}(?:\s|$)|.{2000}", line[0]))


def formatted(
    text: str, font: QFont, leads: Leads | None = None, pictures: Mapping[str, QImage] | None = None, width: int = 300
) -> NoteDocument:
    """`pictures` are those that the text may embed, by name, and are shown no wider than `width`."""
    document = NoteDocument(font, leads, pictures or {}, width)
    text = _ENDLESS.sub(_folded, text)
    try:
        too_much = (
            len(text) > MOST_FORMATTED
            or text.count("|") > _MOST_CELLS
            or text.count("[") - text.count("]") > _MOST_UNCLOSED
        )
        html = None if too_much else document.html(blocks_of(text))
    except RecursionError:
        html = None
    if html is None:
        document.setPlainText(text)
    else:
        document.setHtml(html)
    return document
