"""Words on the map, and finding room for them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPen, QPixmap

from vtt.geometry import plane
from vtt.model import Point
from vtt.ui import theme
from vtt.ui.map.scenery.paints import NO_PEN, pen
from vtt.ui.map.scenery.textures import blank
from vtt.ui.map.tokens.figure import paint_sign
from vtt.ui.map.tokens.painting import SMOOTH

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Style = Literal[
    "terrain", "range", "lasting", "note", "aim", "danger", "barred", "name", "section", "aside", "notice", "call"
]

# Size, whether bold, ink and fill.
_STYLES: dict[Style, tuple[float, bool, str, str]] = {
    "call": (12, True, "#a3231a", "#fff8e8"),
    "terrain": (11.5, False, "bronze", "ground"),
    "range": (11.5, False, "ink", "hero_tint"),
    "lasting": (11.5, False, "partial", "ground"),
    "note": (11.5, False, "ink", "chosen"),
    "name": (12, True, "ink", "card"),
    "section": (12, False, "#fff8e8", "#70241c33"),
    "aside": (10.5, False, "muted", "ground"),
    "notice": (16, True, "ink", "ground"),
    "aim": (13, True, "#151a23", "#ffe29a"),
    "danger": (13, True, "#ffffff", "#a32f24"),
    "barred": (13, True, "ink", "card"),
}
_CELL = 96


class LabelStyle(NamedTuple):
    """All about a view that its type and tokens depend on."""

    scale: float = 1.0
    """Enlargement, the UI scale included."""
    ratio: float = 1.0
    """Device pixels to a pixel."""
    theme: int = 0

    @staticmethod
    def of(type_scale: float, ratio: float) -> "LabelStyle":
        return LabelStyle(type_scale * theme.signals.scale / 100, ratio, theme.signals.theme)


class Pill(NamedTuple):
    pixmap: QPixmap
    wide: int
    high: int
    text: str
    note: str | None = None
    """The page of the journal that a click on it opens."""
    kind: Literal["label", "place", "sign"] = "label"
    """A place's name is part of the ground. A sign shows its text only when it is pointed at."""


class Label(NamedTuple):
    """A pill in its place."""

    x: int
    y: int
    pill: Pill

    @property
    def box(self) -> Box:
        return self.x, self.y, self.x + self.pill.wide, self.y + self.pill.high


@lru_cache(maxsize=1024)
def pill(text: str, style: Style, label_style: LabelStyle) -> Pill:
    """Lines after the first are smaller. Long lines are cut short."""
    size, bold, ink, fill = _STYLES[style]
    lines = []
    for number, line in enumerate(text.split("\n")[:5]):
        font = theme.font(size, bold=bold and not number)
        font.setPixelSize(round((min(size, max(11, size * 0.8)) if number else size) * label_style.scale))
        metrics = QFontMetrics(font)
        longest = round((520 if style in ("aim", "danger", "barred", "notice") else 220) * label_style.scale)
        lines.append((metrics.elidedText(line[:300], Qt.TextElideMode.ElideRight, longest), font, metrics))
    pad = round(size * label_style.scale * (0.24 if bold else 0.14))
    wide = max(metrics.horizontalAdvance(line) for line, _, metrics in lines) + round(size * label_style.scale * 1.25)
    high = sum(metrics.height() for _, _, metrics in lines) + 2 * pad
    pin = high * 0.6 if style == "note" else 0
    wide += round(pin)
    pixmap, stark = blank(wide, high, label_style.ratio), theme.THEMES[label_style.theme] == "High contrast"
    ink_colour, fill_colour = (QColor(name) if name[0] == "#" else theme.colour(name) for name in (ink, fill))
    if fill == "ground" and not stark:
        light = fill_colour.lightness() > 128
        fill_colour = theme.colour("card") if light else fill_colour
        fill_colour.setAlphaF(0.94 if light else 0.86)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour("failure") if style == "barred" else ink_colour if stark else NO_PEN)
        painter.setBrush(fill_colour)
        corner = min(high / 2, size * label_style.scale * 0.85)
        painter.drawRoundedRect(QRectF(0.5, 0.5, wide - 1, high - 1), corner, corner)
        painter.setPen(ink_colour)
        if pin:
            theme.icon("pin", "bronze").paint(painter, QRectF(pin / 3, pin / 3, pin * 1.1, pin * 1.1).toRect())
        top = pad
        for line, font, metrics in lines:
            painter.setFont(font)
            painter.drawText(QRectF(pin, top, wide - pin, metrics.height()), Qt.AlignmentFlag.AlignCenter, line)
            top += metrics.height()
    return Pill(pixmap, wide, high, text, kind="place" if style in ("section", "aside") else "label")


def _outlined(
    lines: Sequence[tuple[str, QFont]], ink: QColor, edge: QPen, ratio: float, text: str, leading: float
) -> Pill:
    """Lines of letters with an edge round each, and no plate behind them."""
    path, top = QPainterPath(), 0.0
    for line, font in lines:
        top += font.pixelSize() * leading
        path.addText(-QFontMetrics(font).horizontalAdvance(line) / 2, top, font, line)
    path.setFillRule(Qt.FillRule.WindingFill)
    pad = edge.widthF() / 2 + 0.5
    box = path.boundingRect().adjusted(-pad, -pad, pad, pad).toAlignedRect()
    pixmap = blank(box.width(), box.height(), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-box.topLeft())
        painter.strokePath(path, edge)
        painter.fillPath(path, ink)
    return Pill(pixmap, box.width(), box.height(), text)


@lru_cache(maxsize=512)
def lettered(name: str, status: str, size: int, on_ground: bool, label_style: LabelStyle) -> Pill:
    """A place's name in spaced capitals: cut into the ground, or with a firmer edge against the sky."""
    font, small = theme.font(size, bold=True, serif=True), theme.font(size)
    font.setPixelSize(round(size * label_style.scale))
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 110)
    small.setPixelSize(round(max(11, size * 0.8) * label_style.scale))
    small.setItalic(True)
    metrics, longest = QFontMetrics(font), font.pixelSize() * 18
    lines = [
        (metrics.elidedText(line, Qt.TextElideMode.ElideRight, longest), font) for line in name.upper().splitlines()
    ]
    lines += [(status, small)] * bool(status)
    stark = theme.THEMES[label_style.theme] == "High contrast"
    ink, edge = ("#000000", "#ffffff") if stark else ("#54391e", "#fff3d6")
    stroke = pen(edge, font.pixelSize() * (0.36 if stark else 0.24), 1.0 if stark else 0.5 if on_ground else 0.8)
    text = "\n".join(filter(None, (name.replace("\n", " "), status)))
    return _outlined(lines, QColor(ink), stroke, label_style.ratio, text, 1.05)._replace(kind="place")


@lru_cache(maxsize=128)
def shouted(text: str, edge: str, size: int, ratio: float) -> Pill:
    """A loss or a gain, in large white letters."""
    font = theme.font(size, bold=True)
    font.setPixelSize(size)
    return _outlined([(text, font)], QColor("#ffffff"), pen(edge, size * 0.26), ratio, text, 1.0)


@lru_cache(maxsize=256)
def sign(text: str, icon: str, label_style: LabelStyle) -> Pill:
    """An icon that stands for some words."""
    side = round(20 * label_style.scale)
    pixmap = blank(side, side, label_style.ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        paint_sign(painter, QPointF(side, side) / 2, icon, side / 2 - 1)
    return Pill(pixmap, side, side, text, kind="sign")


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def around(points: Iterable[Point]) -> Box:
    low, high = plane.bounds(points)
    return *low, *high


def square(centre: Point, half: float) -> Box:
    return centre[0] - half, centre[1] - half, centre[0] + half, centre[1] + half


def beside(centre: Point, gap: float, label: Pill, rings: int = 1) -> Iterator[Point]:
    """Centres for a label next to something round: below it, above it, to its sides, and then farther off."""
    x, y = centre
    for ring in range(rings):
        across, down = gap + label.wide / 2 + 3 + ring * label.high, gap + label.high * (ring + 0.5) + 3
        yield from ((x, y + down), (x, y - down), (x + across, y), (x - across, y))
        yield from ((x + side * across * 0.7, y + way * down) for way in (1, -1) for side in (1, -1))


class LabelSpace:
    """What is taken on the screen."""

    def __init__(self, size: QSize, boxes: Iterable[Box] = ()) -> None:
        self.width, self.height = size.width(), size.height()
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            self.take(box)

    @staticmethod
    def _under(box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = box
        return product(
            range(int(left // _CELL), int(right // _CELL) + 1), range(int(top // _CELL), int(bottom // _CELL) + 1)
        )

    def take(self, box: Box) -> None:
        for cell in self._under(box):
            self._cells[cell].append(box)

    def copy(self) -> "LabelSpace":
        other = LabelSpace(QSize(self.width, self.height))
        other._cells.update((cell, list(boxes)) for cell, boxes in self._cells.items())
        return other

    def free(self, box: Box) -> bool:
        left, top, right, bottom = box
        for cell in self._under(box):
            for other in self._cells.get(cell, ()):
                if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                    return False
        return True

    def find(
        self, label: Pill, centres: Iterable[Point], *, in_view: bool = True, avoiding: Box | None = None
    ) -> Label | None:
        """The first of some places that is free. One that is partly out of view is moved into it."""
        for x, y in centres:
            left, top = round(x - label.wide / 2), round(y - label.high / 2)
            if in_view:
                if not (0 <= x <= self.width and 0 <= y <= self.height):
                    continue
                left = max(2, min(left, self.width - label.wide - 2))
                top = max(2, min(top, self.height - label.high - 2))
            box = (left - 1, top - 1, left + label.wide + 1, top + label.high + 1)
            if not (avoiding and overlap(box, avoiding)) and self.free(box):
                return Label(left, top, label)
        return None

    def place(self, label: Pill, centres: Iterable[Point]) -> Label | None:
        found = self.find(label, centres)
        if found:
            self.take(found.box)
        return found
