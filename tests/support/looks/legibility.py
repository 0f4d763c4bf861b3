"""Finding text that is clipped or printed over other text, in Qt's own widgets and in those that we paint."""

from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractScrollArea,
    QCheckBox,
    QLabel,
    QPushButton,
    QWidget,
)

from vtt.ui.map.core.pane import Pane
from vtt.ui.panels.action_bar import ActionCard

_SLACK = 2


def painted_text(window):
    """Each (widget, text, box given, box taken, type size) that our own code paints, bar the map's."""
    found, draw = [], QPainter.drawText

    def record(painter, *args):
        widget = painting[-1] if painting else None
        if widget is not None and len(args) == 3 and isinstance(args[0], QRect | QRectF) and args[2].strip():
            box, scale = QRectF(args[0]), painter.transform()
            taken = painter.boundingRect(box, int(args[1]), args[2])
            # Lines may share the room that letters keep above and below them.
            rim = painter.fontMetrics().height() * 0.2
            taken = scale.mapRect(taken.adjusted(0, rim, 0, -rim))
            found.append((widget, args[2], scale.mapRect(box), taken, painter.font().pixelSize() * scale.m11()))
        return draw(painter, *args)

    painting = []
    with patch.object(QPainter, "drawText", record):
        for widget in _shown(window):
            owner = widget.parentWidget() if isinstance(widget.parentWidget(), QAbstractItemView) else widget
            ours = type(widget).__module__.startswith("vtt.") and "paintEvent" in _own_names(widget)
            if (ours or (owner is not widget and owner.viewport() is widget)) and not isinstance(widget, Pane):
                painting[:] = [widget]
                if isinstance(widget, ActionCard):
                    widget._picture.cache_clear()
                widget.render(QPixmap(1, 1), renderFlags=QWidget.RenderFlag(0))
    return found


def _own_names(widget):
    return {name for kind in type(widget).__mro__ if kind.__module__.startswith("vtt.") for name in vars(kind)}


def _shown(window):
    return [each for each in window.findChildren(QWidget) if each.isVisible() and each.window() is window]


def _scrolls(widget):
    while widget := widget.parentWidget():
        if isinstance(widget, QAbstractScrollArea):
            return widget
    return None


def _in_view(widget):
    box, parent = QRect(widget.mapTo(widget.window(), QPoint()), widget.size()), widget
    while parent is not widget.window():
        parent = parent.parentWidget()
        box &= QRect(parent.mapTo(widget.window(), QPoint()), parent.size())
    return box


def stock_text(window):
    """Labels, buttons and tick boxes whose text Qt paints."""
    kinds = QLabel | QPushButton | QCheckBox
    stock = (each for each in _shown(window) if isinstance(each, kinds) and "paintEvent" not in _own_names(each))
    return [each for each in stock if each.text().strip()]


def map_faults(view):
    """Words on a map that are printed over others, and tokens or labels that a panel or the edge hides."""
    view.settle()
    painter, whole = view.board_painter, QRectF(view.rect())
    panels = [QRectF(each.geometry()) for each in getattr(view, "overlays", ()) if each.isVisible()]
    labels = [(each.pill, QRectF(each.x, each.y, each.pill.wide, each.pill.high)) for each in painter.labels]
    labels = [(words, box.adjusted(_SLACK, _SLACK, -_SLACK, -_SLACK)) for words, box in labels]
    found = [
        f"{a.text!r} is printed over {b.text!r} on the map"
        for (a, one), (b, other) in combinations(labels, 2)
        if one.intersects(other)
    ]
    found += [
        f"{words.text!r} is cut off on the map"
        for words, box in labels
        if not whole.contains(box) or any(map(box.intersects, panels))
    ]
    centres = {who: QPointF(*at) for who, at in painter.centres.items()}
    return found + [f"{who} is under a panel" for who, at in centres.items() if any(box.contains(at) for box in panels)]


def names_hidden(view):
    """The places' names of which tokens cover more than a third."""
    painter = view.board_painter

    def hidden(name):
        along = (QPointF(name.x + name.pill.wide * (n + 0.5) / 12, name.y + name.pill.high / 2) for n in range(12))
        return sum(painter.token_at(at) is not None for at in along) > 4

    return [each.pill.text for each in painter.labels if each.pill.kind == "place" and hidden(each)]


def faults(window):
    """What is wrong with the text of a window as it stands. Text may end in … only where a tooltip has it whole."""
    found, boxes = [], []
    for each in stock_text(window):
        seen, wraps = _in_view(each), isinstance(each, QLabel) and each.wordWrap()
        width = each.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, each.text()).width()
        if each.height() + _SLACK < each.heightForWidth(each.width()) if wraps else each.width() < width:
            found.append(f"{each.text()!r} has too little room")
        elif seen.size() != each.size() and not _scrolls(each) and not seen.isEmpty():
            found.append(f"{each.text()!r} is cut off")
        boxes.append((each.text(), QRectF(seen).adjusted(_SLACK, _SLACK, -_SLACK, -_SLACK)))
    for widget, text, given, taken, _ in painted_text(window):
        rows = isinstance(widget.parentWidget(), QAbstractItemView)
        room = given if rows else given & QRectF(widget.rect())
        if not room.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(taken):
            found.append(f"{text!r} runs out of its place")
        barred = isinstance(widget, ActionCard) and widget.action and widget.action.refusal
        if text.endswith("…") and (barred or not (rows or widget.toolTip())):
            found.append(f"{text!r} is shortened")
        boxes.append((text, taken.translated(widget.mapTo(window, QPoint())) & QRectF(_in_view(widget))))
    boxes = [(text, box) for text, box in boxes if box.isValid()]
    return found + [
        f"{a!r} is printed over {b!r}" for (a, one), (b, other) in combinations(boxes, 2) if one.intersects(other)
    ]


def smallest_type(window):
    """The height in pixels of the smallest type in a window's panels."""
    return min([each.font().pixelSize() for each in stock_text(window)] + [each[-1] for each in painted_text(window)])
