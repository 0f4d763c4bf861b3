"""The blocks of a sheet in words, as widgets."""

from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QSizePolicy, QWidget

from vtt.engine.display.sheet import Block, Score, SheetItem, SheetTrack
from vtt.ui import theme
from vtt.ui.widgets import CENTRE, RIGHT, column, frame, heading, label, row, tip

_MOST_PIPS, _MOST_PARTS = 12, 200


def _words(text: str, role: str = "") -> QLabel:
    """Text that wraps, and never widens its column."""
    made = label(text[:5000], role, wrap=True)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def _score(score: Score) -> QWidget:
    lines = [label(score.value, "title"), label(score.label, "muted")]
    for line in lines:
        line.setAlignment(CENTRE)
    made = frame(column(*lines, spacing=0))
    made.setToolTip(tip(score.rule))
    return made


def _tracks(tracks: list[SheetTrack]) -> QLayout:
    grid = QGridLayout()
    grid.setColumnStretch(1, 1)
    for line, track in enumerate(tracks):
        most = max(track.value, track.most or 0)
        pips = label("●" * track.value + "○" * (most - track.value) if most <= _MOST_PIPS else "")
        pips.setStyleSheet(f"color: {theme.colour(track.colour).name()}")
        figures = label(str(track.value) if track.most is None else f"{track.value} of {track.most}", "muted")
        figures.setAlignment(RIGHT)
        for place, widget in enumerate((label(track.label), pips, figures)):
            widget.setToolTip(tip(track.rule))
            grid.addWidget(widget, line, place)
    return grid


def _item(item: SheetItem) -> QLayout:
    name = _words(item.name, "bold")
    name.setToolTip(tip(item.rule))
    head = row(name, label(f"d{item.die}", "strong")) if item.die else row(name)
    head.setStretchFactor(name, 1)
    text = item.text or item.rule
    if len(item.detail) > 32:
        text = "\n".join(filter(None, (item.detail, text)))
    elif item.detail:
        head.insertWidget(1, label(item.detail, "muted"))
    return column(head, _words(text), spacing=1) if text else head


def block_card(block: Block) -> QWidget:
    title = heading(block.title)
    title.setToolTip(tip(block.rule))
    layout = column(title, margin=10, spacing=6)
    for _, group in groupby(block.parts[:_MOST_PARTS], type):
        parts = list(group)
        if scores := [_score(part) for part in parts if isinstance(part, Score)]:
            layout.addLayout(row(*scores))
        if tracks := [part for part in parts if isinstance(part, SheetTrack)]:
            layout.addLayout(_tracks(tracks))
        for part in parts:
            if isinstance(part, SheetItem):
                layout.addLayout(_item(part))
    return frame(layout, "card")
