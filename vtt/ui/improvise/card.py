"""The end of the action bar, which is the GM's: Improvise, and what is added to the next roll."""

from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from vtt.engine.commands.library import ForgetEntries, KeepEntries
from vtt.engine.effects import ChallengeEffect
from vtt.ui import theme
from vtt.ui.improvise.adjusting import AdjustButton, NextRollCard
from vtt.ui.panels.action_bar import ActionBar
from vtt.ui.panels.log import Log
from vtt.ui.panels.strip import ReactionStrip
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, caption, clickable, plate, tip, write
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.lines import write_lines
from vtt.ui.widgets.popups import passing_menu


class ImproviseCard(QAbstractButton):
    """A click makes a challenge up, and ▾ opens to the last one and to the library's."""

    def __init__(self, seat: QtSeat, window: QWidget, bar: ActionBar, strip: ReactionStrip, log: Log) -> None:
        super().__init__()
        self.seat, self._window, self.number = seat, window, len(bar.cards) + 1
        self.last: ChallengeEffect | None = None
        self.setAccessibleName("Improvise")
        self.setToolTip(tip("Make up a roll: who rolls what, how hard it is, and what is at stake."))
        self.opener = button(
            "▾", self.open_rest, "flat", about=f"The last one, and the library ({key_name(f'Alt+{self.number}')})"
        )
        self.opener.setAccessibleName("Improvise: the last one, and the library")
        self.opener.setParent(self)
        self.opener.setFixedSize(theme.px(26), theme.px(22))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setFixedWidth(theme.px(86))
        clickable(self)
        self.clicked.connect(lambda: self.begin())
        self.next_roll = NextRollCard(seat)
        self.in_strip, self.in_log = AdjustButton(seat), AdjustButton(seat)
        bar.add_last(self, self.open_rest, self.next_roll)
        strip.tools.addWidget(self.in_strip)
        log.tools.addWidget(self.in_log)
        for each in (self.in_strip, self.in_log):
            each.refresh()
        seat.changed.connect(self.refresh)
        self.refresh()

    def take_over(self, old: "ImproviseCard") -> None:
        self.last = old.last

    def refresh(self) -> None:
        seat = self.seat
        for each in (self, self.next_roll):
            each.setVisible(not seat.for_players and seat.past is None and bool(seat.play.ruleset.effects.challenge))

    def begin(self, start: ChallengeEffect | None = None) -> None:
        from vtt.ui.improvise.dialog import ImproviseDialog

        dialog = ImproviseDialog(self.seat, self._window, start)
        dialog.accepted.connect(lambda: setattr(self, "last", dialog.challenge))
        dialog.open()

    def open_rest(self) -> None:
        self.list_library(menu := passing_menu(self, self.seat.changed))
        menu.popup(self.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))

    def list_library(self, menu: QMenu) -> None:
        play = self.seat.play
        kept = play.ruleset.effects.challenges(play)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        if self.last:
            last = self.last.for_anyone(play)
            menu.addAction(caption(f"“{last.text}” again…"), partial(self.begin, self.last))
            if last not in (each.for_anyone(play) for each in kept.values()):
                menu.addAction(caption(f"Keep “{last.text}” in the library"), partial(self._keep, last))
            menu.addSeparator()
        for each in sorted(kept.values(), key=lambda each: each.text.casefold()):
            menu.addAction(f"{caption(each.text)}…\t{caption(each.terms(play))}", partial(self.begin, each))
        if not kept:
            menu.addAction("The library has no challenges yet: improvise one, and keep it").setEnabled(False)
        if own := [key for key in kept if key in play.campaign.library and not play.campaign.library[key].pack]:
            menu.addSeparator()
            deleting = menu.addMenu("Delete from the library")
            for key in own:
                forget = ForgetEntries(entry=key, name=kept[key].text)
                deleting.addAction(caption(forget.name), partial(self.seat.do, forget))

    def _keep(self, challenge: ChallengeEffect) -> None:
        seat = self.seat
        with seat.telling():
            entry = seat.play.ruleset.effects.challenge_entry(seat.play, challenge)
            if seat.do(KeepEntries(entries=(entry,), title=f"Keep {challenge.text}")):
                seat.say(f"“{challenge.text}” is in the library, under Improvise's ▾.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.opener.move(self.width() - self.opener.width() - 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        px, lit = theme.px, self.underMouse() or self.hasFocus()
        line = QRect(px(9), px(4), self.width() - px(12), px(16))
        with QPainter(self) as painter:
            plate(painter, self.rect(), "hover" if lit else "card", "bronze" if lit else "edge")
            write(painter, line, str(self.number), theme.font(11), theme.colour("muted"))
            write(painter, line.translated(0, px(17)), "Improvise", theme.font(13, bold=True), theme.colour("ink"))
            note = line.adjusted(0, px(34), 0, px(60))
            write_lines(painter, note, "roll, stakes, who", theme.font(11.5), theme.colour("muted"))
