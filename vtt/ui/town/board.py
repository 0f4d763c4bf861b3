"""The town at a glance: a card for each building."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from vtt.campaign.town_board import BuildingCard, TownBoard, town_board
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, clear, column, frame, label, row, scrolling, tip
from vtt.words import one_line

_ACROSS = 5
_STATUS_ROLES = {"ready": "good", "begun": "", "lacking": "muted", "built": "good"}
Buttons = Callable[[BuildingCard], Sequence[QWidget]]


class TownView(QFrame):
    def __init__(self, seat: QtSeat, buttons: Buttons | None = None, margin: int = 0) -> None:
        """With no `buttons` for its cards, it is only to be read, and from further away."""
        super().__init__()
        self.seat, self._buttons = seat, buttons
        self.board: TownBoard | None = None
        self.cards: dict[str, QWidget] = {}
        self.title, self.facts, self.lore = label(role="title"), Elided(role="muted"), label(wrap=True)
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.px(7))
        for index in range(_ACROSS):
            self._grid.setColumnStretch(index, 1)
        head = row(self.title, self.facts, spacing=14)
        head.setStretch(1, 1)
        self.setLayout(column(head, self.lore, scrolling(frame(column(self._grid, None))), margin=margin))
        seat.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible() or (board := town_board(self.seat.play)) == self.board:
            return
        self.board = board
        self.title.setText(one_line(board.title, 40))
        self.facts.setText(board.facts)
        self.lore.setText("Lore: " + (", ".join(name for name, _ in board.lore) or "none yet"))
        self.lore.setToolTip(tip("\n".join(f"{name}: {who}" for name, who in board.lore)))
        clear(self._grid)
        self.cards = {card.building.id: self._card(card) for card in board.cards}
        for index, made in enumerate(self.cards.values()):
            self._grid.addWidget(made, *divmod(index, _ACROSS))

    def _card(self, card: BuildingCard) -> QWidget:
        body = column(Elided(card.building.name, "strong"), margin=8, spacing=3)
        lines = [(card.gives, ""), (card.needs, "small"), *((text, "error") for text in card.lacks)]
        for text, role in lines:
            if text:
                body.addWidget(label(text[:300], role, wrap=True))
        body.addStretch()
        last = row(label(card.status, _STATUS_ROLES[card.stage], wrap=True), spacing=3)
        last.setStretch(0, 1)
        for each in self._buttons(card) if self._buttons else ():
            last.addWidget(each)
        body.addLayout(last)
        made = frame(body, {"ready": "notice", "built": "heroes"}.get(card.stage, "card"))
        made.setToolTip(tip(card.building.text))
        return made
