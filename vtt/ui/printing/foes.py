"""The foe list: a short card for each kind of foe, with a line for each one of that kind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from vtt.engine import Play
from vtt.engine.display.sheet import Score, SheetInWords, SheetItem, SheetTrack
from vtt.model import Creature
from vtt.seats.view import summary_of
from vtt.ui.printing import drawing
from vtt.ui.printing.drawing import BODY, SMALL, STRONG, TextStyle
from vtt.ui.printing.paper import Strip
from vtt.ui.printing.strips import RULED, amount, paragraph
from vtt.words import unnumbered


class _FoeStats(NamedTuple):
    """All that copies of a foe have in common."""

    name: str
    art: str
    sheet: SheetInWords
    notes: str


def _tracks(sheet: SheetInWords) -> list[SheetTrack]:
    return [part for block in (*sheet.left, *sheet.right) for part in block.parts if isinstance(part, SheetTrack)]


def _kind(creature: Creature, sheet: SheetInWords) -> _FoeStats:
    blocks = tuple(
        replace(block, parts=tuple(part for part in block.parts if not isinstance(part, SheetTrack)))
        for block in (*sheet.left, *sheet.right)
        if block.in_foe_list
    )
    name = unnumbered(creature.name)
    return _FoeStats(name, creature.portrait or creature.art, replace(sheet, left=blocks, right=()), creature.notes)


def foe_strips(
    play: Play, foes: Sequence[tuple[Creature, SheetInWords]], token: Callable[[Creature], QImage], width: float
) -> Iterator[Strip]:
    kinds: dict[_FoeStats, list[tuple[Creature, SheetInWords]]] = {}
    for creature, sheet in sorted(foes, key=lambda foe: (foe[0].side != "foes", foe[0].name.rstrip("0123456789 "))):
        kinds.setdefault(_kind(creature, sheet), []).append((creature, sheet))
    for kind, members in kinds.items():
        name = members[0][0].name if len(members) == 1 else f"{kind.name} × {len(members)}"
        strips = [_title(name, kind.sheet, token(members[0][0])), *_numbers(kind.sheet, width)]
        for creature, sheet in sorted(members, key=lambda member: (len(member[0].name), member[0].name)):
            strips += _member(play, creature, _tracks(sheet), width, sheet.accent)
        strips += [Strip(3), *paragraph(kind.notes, TextStyle(7.3, drawing.GREY, serif=True), width)]
        yield from (strip._replace(keep=True) for strip in strips[:-1])
        yield from (strips[-1], Strip(14))


def _title(name: str, sheet: SheetInWords, token: QImage) -> Strip:
    def paint(painter: QPainter, box: QRectF) -> None:
        painter.drawImage(QRectF(box.left(), box.top(), 28, 28), token)
        text = QRectF(box.left() + 34, box.top() + (0 if sheet.subtitle else 6), box.width() - 34, 16)
        drawing.write(painter, text, name, TextStyle(12, bold=True, serif=True))
        drawing.write(painter, text.adjusted(0, 16, 0, 10), sheet.subtitle, SMALL)
        drawing.rule(painter, box.left(), box.right(), box.bottom() - 4, sheet.accent, 0.9)

    return Strip(36, paint)


def _numbers(sheet: SheetInWords, width: float) -> Iterator[Strip]:
    for block in sheet.left:
        scores = [f"{part.label}\xa0{part.value}" for part in block.parts if isinstance(part, Score)]
        yield from paragraph("  ·  ".join(scores), TextStyle(7.6, bold=True), width)
    for block in sheet.left:
        items = [part for part in block.parts if isinstance(part, SheetItem)]
        if items:
            yield Strip(2.5)
        if plain := ", ".join(_in_words(item) for item in items if not item.text):
            yield from paragraph(f"{block.title}: {plain}", TextStyle(7.6), width)
        for item in items:
            if item.text:
                yield from paragraph(_in_words(item), TextStyle(7.6), width)
                yield from paragraph(item.text, TextStyle(7, drawing.GREY), width, indent=7)
    yield Strip(4)


def _in_words(item: SheetItem) -> str:
    return item.name + (f"\xa0d{item.die}" if item.die else "") + (f" ({item.detail})" if item.detail else "")


def _member(play: Play, creature: Creature, tracks: list[SheetTrack], width: float, accent: str) -> Iterator[Strip]:
    place = play.place(creature.id)

    def paint(painter: QPainter, box: QRectF) -> None:
        drawing.outline(painter, None, drawing.WASH)
        painter.drawRoundedRect(box.adjusted(0, 0, 0, -1), 3, 3)
        drawing.write(painter, QRectF(box.left() + 4, box.top(), width * 0.44, 15), creature.name, STRONG)
        for track in tracks[:1]:
            start, colour = (
                QPointF(box.left() + width * 0.47, box.top() + 7.5),
                drawing.METERS.get(track.colour, accent),
            )
            drawing.pips(painter, start, width * 0.52, track.value, track.most or 0, colour, 8.5)

    yield Strip(16, paint)
    numbers = "  ·  ".join(f"{track.label}\xa0{amount(track).replace(' ', '')}" for track in tracks)
    yield from paragraph(numbers, BODY._replace(size=7), width, indent=4)
    badges = [badge.label for badge in summary_of(play, creature.id).badges]
    state = [play.scene.spans[place.span].name, "unseen" if place.unseen else "", *badges, *creature.belongings]
    yield from paragraph("  ·  ".join(filter(None, state)), SMALL._replace(size=7), width, indent=4)
    yield from [Strip(3)] if tracks else [RULED] * 3
