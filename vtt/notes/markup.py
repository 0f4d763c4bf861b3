"""A note as blocks and runs: plain data that the window, or a page on a phone, can show.

It is Markdown as Obsidian reads it, less whatever would hide or change what was typed. No HTML is ever read.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from vtt.dice import BadFormula, parse
from vtt.notes import front_matter
from vtt.notes.links import COMMENT, LINK, NoteLink

_BAR = "\ufdd0"
"""Stands for a link's | while tables are read. Unicode keeps this code for such uses."""
_ONE = r"(?:\d{1,3}[dDW]|d)(?:\d{1,4}|%|F)(?:!|(?:k[hl]?|d[hl]|ro?)\d*|[<>]=?\d+)*"
_DICE = re.compile(rf"(?<![\w/#.]){_ONE}(?: ?[-+−*×x] ?(?:{_ONE}|\d{{1,6}}(?!\w|[.,]\d)))*(?!\w)")
_TIMES = re.compile(r"(?<=[\w)])\*(?=[\w(])|(?<=\d)\*\*(?=\d)")
_HIGHLIGHT = re.compile(r"==(?=\S)([^=\n]+)(?<=\S)==")
_CALLOUT = re.compile(r"\[!([\w -]+)(?:\|[^\]]*)?\][-+]? *")
_TASK = re.compile(r"\[([ xX])\] +")


@dataclass(frozen=True)
class TextRun:
    text: str
    styles: frozenset[str] = frozenset()
    """Of 'strong', 'em', 's' (struck out), 'code', 'mark' and 'comment'."""
    link: NoteLink | None = None
    embeds: bool = False
    """The link was written `![[…]]`, and so shows the picture of that name if the note has one."""
    dice: str = ""
    """The formula that a click rolls."""


@dataclass(frozen=True)
class TextBlock:
    kind: Literal["paragraph", "heading", "item", "quote", "code", "rule", "table", "row", "properties"]
    runs: tuple[TextRun, ...] = ()
    """Its words; for a callout, its title."""
    blocks: tuple["TextBlock", ...] = ()
    """What an item or a quote holds, a table's rows, or a row's cells."""
    mark: str = ""
    """An item's number or bullet, a heading's hashes, a callout's kind, or a cell's alignment."""


def _own_inline(state: StateInline, silent: bool) -> bool:
    """Links, comments and highlights; and a star within a sum or a word, which is no emphasis."""
    for kind, pattern in (("wiki", LINK), ("times", _TIMES), ("comment", COMMENT), ("highlight", _HIGHLIGHT)):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent and kind == "times":
                state.pending += found[0]
            elif not silent:
                state.push(kind, "", 0).content = found[0]
            state.pos = found.end()
            return True
    return False


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default").disable(["code", "lheading", "reference", "entity"])
    parser.inline.ruler.before("emphasis", "own", _own_inline)
    return parser


def _is_formula(text: str) -> bool:
    try:
        parse(text)
    except BadFormula:
        return False
    return True


def _words(text: str, styles: frozenset[str]) -> Iterator[TextRun]:
    text, start = text.replace(_BAR, "|"), 0
    for found in _DICE.finditer(text):
        # "Take 2d6!" is an exclamation far more often than an exploding die.
        formula = found[0].removesuffix("!")
        if _is_formula(formula):
            yield TextRun(text[start : found.start()], styles)
            yield TextRun(formula, styles, dice=formula)
            start = found.start() + len(formula)
    yield TextRun(text[start:], styles)


def _runs(nodes: Sequence[SyntaxTreeNode], styles: frozenset[str]) -> Iterator[TextRun]:
    for node in nodes:
        if node.type in ("softbreak", "hardbreak"):
            yield TextRun("\n")
        elif node.type in ("strong", "em", "s"):
            yield from _runs(node.children, styles | {node.type})
        elif node.type == "wiki":
            link = NoteLink.read(node.content.removeprefix("!")[2:-2].replace(_BAR, "|"))
            yield TextRun(link.words, styles, link, node.content.startswith("!"))
        elif node.type == "comment":
            yield TextRun(node.content.replace(_BAR, "|"), styles | {"comment"})
        elif node.type == "highlight":
            yield from _inline(node.content[2:-2], styles | {"mark"})
        elif node.type == "image":
            yield TextRun(f"![{node.content}]({_parser().normalizeLinkText(str(node.attrs['src']))})", styles)
        elif node.type == "link":
            yield from (words := [*_runs(node.children, styles)])
            address = _parser().normalizeLinkText(str(node.attrs["href"]))
            if not address.endswith("".join(run.text for run in words) or " "):
                yield TextRun(f" ({address})", styles)
        else:
            yield from _words(node.content, styles | {"code"} if node.type == "code_inline" else styles)


def _inline(text: str, styles: frozenset[str] = frozenset()) -> tuple[TextRun, ...]:
    tree = SyntaxTreeNode(_parser().parseInline(text))
    return tuple(run for run in _runs(tree.children[0].children, styles) if run.text)


def _opening(node: SyntaxTreeNode, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """A match at the start of an item's or a quote's first paragraph."""
    first = node.children[0] if node.children else None
    return pattern.match(first.children[0].content) if first and first.type == "paragraph" else None


def _item(node: SyntaxTreeNode, lines: list[str]) -> TextBlock:
    if task := _opening(node, _TASK):
        first = TextBlock("paragraph", _inline(task.string[task.end() :]))
        mark = (f"{node.info}{node.markup} " if node.info else "") + ("☐" if task[1] == " " else "☑")
        return TextBlock("item", blocks=(first, *_blocks(node.children[1:], lines)), mark=mark)
    # In "+ 2 to hit" the plus is no bullet.
    mark = node.info + node.markup if node.info or node.markup == "+" else "•"
    return TextBlock("item", blocks=tuple(_blocks(node.children, lines)), mark=mark)


def _quote(node: SyntaxTreeNode, lines: list[str]) -> TextBlock:
    if not (callout := _opening(node, _CALLOUT)):
        return TextBlock("quote", blocks=tuple(_blocks(node.children, lines)))
    title, _, rest = callout.string[callout.end() :].partition("\n")
    first = [TextBlock("paragraph", _inline(rest))] if rest else []
    blocks = (*first, *_blocks(node.children[1:], lines))
    return TextBlock("quote", _inline(title or callout[1].capitalize()), blocks, callout[1].lower())


def _row(node: SyntaxTreeNode, lines: list[str]) -> TextBlock:
    """Markdown drops the cells that have no heading. They are kept here."""
    cells = [(cell.children[0].content, str(cell.attrs.get("style", ""))) for cell in node.children]
    typed = escapedSplit(lines[node.map[0]].lstrip("> \t").removeprefix("|")) if node.map else []
    cells += [(text.strip(), "") for text in typed[len(cells) :] if text.strip()]
    blocks = (TextBlock("paragraph", _inline(text), mark=style.partition(":")[2]) for text, style in cells)
    return TextBlock("row", blocks=tuple(blocks))


def _blocks(nodes: Sequence[SyntaxTreeNode], lines: list[str]) -> Iterator[TextBlock]:
    for node in nodes:
        if node.type in ("bullet_list", "ordered_list"):
            yield from (_item(item, lines) for item in node.children)
        elif node.type == "blockquote":
            yield _quote(node, lines)
        elif node.type == "table":
            yield TextBlock("table", blocks=tuple(_row(row, lines) for part in node.children for row in part.children))
        elif node.type == "fence":
            yield TextBlock("code", tuple(_words(node.content.removesuffix("\n"), frozenset({"code"}))))
        elif node.type == "hr":
            yield TextBlock("rule")
        else:
            block = TextBlock("paragraph", _inline(node.children[0].content))
            yield replace(block, kind="heading", mark=node.markup) if node.type == "heading" else block


@lru_cache(maxsize=16)
def blocks_of(text: str) -> tuple[TextBlock, ...]:
    properties, body = front_matter.split(text)
    body = LINK.sub(
        lambda found: found[0].replace("\\|", "|").replace("|", _BAR), body.replace("\r", "").replace("\xa0", " ")
    )
    # Only the blocks are read here: the words of each are read once its own marks have been taken off.
    parser, tokens = _parser(), list[Token]()
    parser.block.parse(body, parser, {}, tokens)
    heading = [TextBlock("properties", (TextRun(properties),))] if properties else []
    return (*heading, *_blocks(SyntaxTreeNode(tokens).children, body.split("\n")))
