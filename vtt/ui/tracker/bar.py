"""The tracker: the round, a card for each hero, everyone else folded, and the button that moves the fight on."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from vtt.ui import theme
from vtt.ui.group.members import Group
from vtt.ui.seat import QtSeat
from vtt.ui.tracker.cards import CARD_WIDTH, LEAST_WIDTH, CreatureButton, HeroCard
from vtt.ui.tracker.everyone import Everyone, in_order
from vtt.ui.tracker.rows import CreatureRow, heroes_in_view
from vtt.ui.widgets import Elided, button, caption, column, on_map, row, set_role, tip
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.lines import FewLines, wrapped

_HEIGHT, _ROUND, _ADVANCE = 54, 172, 104


class RoundPlate(QWidget):
    """Where the fight stands, or whom the table waits for."""

    def __init__(self, seat: QtSeat, scale: float = 1.0) -> None:
        super().__init__()
        self.seat = seat
        self.title, self.subtitle = Elided(role="bold"), FewLines(2, "small")
        words = column(self.title, self.subtitle, margin=3, spacing=0)
        words.setContentsMargins(*(theme.px(edge * scale) for edge in (9, 2, 6, 2)))
        self._plate = on_map(words)
        self.setLayout(column(self._plate))
        seat.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        current, prompt = self.seat.round, self.seat.prompt
        self.title.setText(current.title)
        self.subtitle.setText((prompt.waiting if prompt else current.subtitle)[:200])
        set_role(self._plate, current.side or "plate")


class Tracker(QWidget):
    """Other parts add to `notes`, under it, and to `extras` and the small `tools`, in the map's far corner."""

    menu_wanted = Signal(str, QPoint)

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.setAccessibleName("Round tracker")
        self.notes, self.extras, self.tools = column(), column(), row(spacing=3)
        plate = RoundPlate(seat)
        plate.setFixedSize(theme.px(_ROUND), theme.px(_HEIGHT))
        self.title, self.subtitle = plate.title, plate.subtitle
        self.heroes = CreatureRow(Flow(5), partial(HeroCard, seat))
        self.others = CreatureRow(row(spacing=0), partial(CreatureButton, seat))
        self.everyone = Everyone(seat)
        self.unfold = button("", role="flat", about="Everyone in the scene, with their numbers")
        self.unfold.setCheckable(True)
        self.unfold.setFixedWidth(theme.px(48))
        self.unfold.setStyleSheet("padding-left: 0; padding-right: 0")
        self.unfold.toggled.connect(self.everyone.setVisible)
        self.fold = on_map(row(self.others, self.unfold, margin=4, spacing=0))
        self.fold.setFixedHeight(theme.px(_HEIGHT))
        self.advance = button("", self._advance, "primary")
        self.advance.setFixedSize(theme.px(_ADVANCE), theme.px(_HEIGHT))
        self.advance.setStyleSheet("padding: 0")
        layout = row(plate, self.heroes, self.fold, self.advance, spacing=5)
        layout.setStretchFactor(self.heroes, 1)
        for each in (plate, self.fold, self.advance):
            layout.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        for source in (self.heroes, self.others, self.everyone):
            source.menu_wanted.connect(self.menu_wanted)
        seat.changed.connect(self.refresh)
        seat.selection_changed.connect(self._show_creatures)
        Group.of(seat).changed.connect(self._show_creatures)
        self.refresh()

    def take_over(self, old: "Tracker") -> None:
        self.unfold.setChecked(old.unfold.isChecked())

    def refresh(self) -> None:
        seat, advance = self.seat, self.seat.round.advance
        self.advance.setVisible(advance is not None and seat.may_do(advance.command))
        self.advance.setEnabled(not seat.pending and seat.past is None)
        lines = wrapped(advance.label, theme.font(13, bold=True), theme.px(_ADVANCE - 8), 3) if advance else ()
        self.advance.setText("\n".join(map(caption, lines)))
        self.advance.setAccessibleName(advance.label if advance else "")
        self.advance.setToolTip(tip(advance.tip) if advance else "")
        self._show_creatures()

    def _show_creatures(self) -> None:
        heroes = heroes_in_view(self.seat)
        others = [who for _, group in in_order(self.seat) for who in group if who not in heroes]
        self.heroes.put(heroes)
        # The heroes' cards narrow to stay in one row, and the tokens have what they leave.
        px = theme.px
        room = self.width() - px(_ROUND + _ADVANCE + 12) - px(63) * bool(others)
        usual = CARD_WIDTH if any(self.seat.summary(who).meters[1:] for who in heroes) else LEAST_WIDTH
        width = max(px(LEAST_WIDTH), min(px(usual), room // max(1, len(heroes)) - px(5)))
        for card in self.heroes.buttons.values():
            card.setFixedWidth(width)
        shown = others[: max(0, min(12, (room - len(heroes) * (width + px(5))) // px(30)))]
        self.others.put(shown)
        self.unfold.setText(f"+{len(others) - len(shown)} ▾" if others != shown else "▾")
        self.fold.setVisible(bool(others))
        if not others:
            self.unfold.setChecked(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._show_creatures()

    def _advance(self) -> None:
        if action := self.seat.round.advance:
            self.seat.act(action)
