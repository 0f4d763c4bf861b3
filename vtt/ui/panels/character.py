"""The selected creature: a header that all games share, over the ruleset's own sheet."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.engine.conditions.words import condition_badges
from vtt.ui import drafts, theme
from vtt.ui.panels.details import edit_creature, show_details
from vtt.ui.panels.portrait import paint_token
from vtt.ui.panels.target import TargetCard
from vtt.ui.people.sheet import PersonSheet
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, Elided, button, column, frame, label, row, scrolling, tell, tip
from vtt.ui.widgets.keys import key_name

_NAME_SIZES = (20, 17, 14, 12)


class _Token(QWidget):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.setFixedSize(QSize(theme.px(44), theme.px(44)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.seat.viewed:
            with QPainter(self) as painter:
                paint_token(painter, self.rect(), self.seat, self.seat.viewed)


class CharacterPanel(QWidget):
    menu_wanted = Signal(str, QPoint)

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self._naming: str | None = None
        self._sheet: QWidget | None = None
        self._token = _Token(seat)
        self.name = QLineEdit()
        self.name.setProperty("role", "title")
        self.name.setAccessibleName("Name")
        self.name.editingFinished.connect(self._rename)
        drafts.until_finished(self.name)
        self._subtitle = Elided(role="muted")
        self.menu = button("", self._show_menu, "flat", icon="more", about="Side, standing orders and more")
        self.full = button(
            "Sheet", self._show_sheet, "chip", about=f"The whole sheet, with the backstory ({key_name('Ctrl+Shift+I')})"
        )
        self.full.setFixedSize(theme.px(50), theme.px(18))
        self.full.setStyleSheet(f"padding: 0; min-height: 0; border-radius: 7px; font-size: {theme.px(12)}px")
        self._extras = label(role="muted", wrap=True)
        self.details = button("Edit…", self._show_details, "chip", about="Conditions, belongings and notes")
        extras = row(self._extras, self.details)
        extras.setStretch(0, 1)
        self.person = PersonSheet(seat)
        self._body = column(self.person, extras, None)
        self._extras.setMinimumWidth(theme.px(60))
        names = column(
            None, row(self.name, self.menu, spacing=2), row(self._subtitle, self.full, spacing=2), None, spacing=0
        )
        header = frame(row(self._token, names, spacing=8))
        header.setFixedHeight(theme.px(46))
        self.scroller, self.target = scrolling(frame(self._body)), TargetCard(seat)
        self._page = frame(column(header, self.scroller, self.target, spacing=4))
        self._empty = label("Click a token, or a card at the top, to see its sheet.", "muted", wrap=True)
        self._empty.setAlignment(CENTRE)
        self.setLayout(column(self._page, self._empty))
        seat.changed.connect(self.refresh)
        seat.selection_changed.connect(self.refresh)
        self.refresh()

    def set_sheet(self, sheet: QWidget) -> None:
        self._sheet = sheet
        self._body.insertWidget(0, sheet)
        self.refresh()

    def refresh(self) -> None:
        who = self.seat.viewed
        self._page.setVisible(who is not None)
        self._empty.setVisible(who is None)
        creature = self.seat.play.creature(who) if who else None
        if who != self._naming:
            self.scroller.verticalScrollBar().setValue(0)
        if who != self._naming or not self.name.isModified():
            self._naming = who
            self.name.setText(creature.name if creature else "")
            self.name.setCursorPosition(0)
            self._fit_name()
        summary = self.seat.summary(who) if who else None
        # The sheet is longer than its panel, and a condition must be seen without scrolling.
        conditions = ", ".join(badge.label for badge in condition_badges(self.seat.play, who)) if who else ""
        tell(self._subtitle, conditions or (summary.subtitle if summary else ""), "" if conditions else "muted")
        badges = summary.badges if summary else ()
        carried = ", ".join(creature.belongings) if creature else ""
        notes = creature.notes.strip() if creature else ""
        lines = [", ".join(badge.label for badge in badges), carried and f"Carries {carried}", notes]
        self._extras.setText("\n".join(line[:300] for line in lines if line) or "No conditions or belongings")
        self._extras.setToolTip(tip("\n".join(f"{badge.label}: {badge.tip}" for badge in badges if badge.tip)))
        mine = who is not None and self.seat.may_play(who)
        self.name.setReadOnly(not mine)
        self.details.setVisible(mine)
        self.menu.setVisible(mine and self.seat.selected is not None)
        if self._sheet is not None:
            self._sheet.setVisible(creature is not None and creature.sheet is not None)
        self.person.refresh()
        self._token.update()

    def _fit_name(self) -> None:
        """A long name is set in smaller type, where the box would cut it short without a sign."""
        text, room = self.name.text(), self.width() - theme.px(104)
        widths = ((size, QFontMetrics(theme.font(size, True, True)).horizontalAdvance(text)) for size in _NAME_SIZES)
        size = next((size for size, wide in widths if wide <= room), _NAME_SIZES[-1])
        if (style := f"font-size: {theme.px(size)}px") != self.name.styleSheet():
            self.name.setStyleSheet(style)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()

    def _rename(self) -> None:
        who, name = self._naming, self.name.text().strip()
        typed = self.name.isModified()
        self.name.setModified(False)
        if typed and name and who is not None and who in self.seat.play.campaign.creatures:
            edit_creature(self.seat, who, f"Rename {self.seat.play.name(who)}", name=name)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc gives up a half-typed name before it does anything else."""
        if event.key() == Qt.Key.Key_Escape and self.name.isModified():
            self.name.setModified(False)
            self.refresh()
        else:
            super().keyPressEvent(event)

    def _show_menu(self) -> None:
        if self.seat.viewed:
            self.menu_wanted.emit(self.seat.viewed, self.menu.mapToGlobal(self.menu.rect().bottomLeft()))

    def _show_sheet(self) -> None:
        if self.seat.viewed:
            self.seat.sheet_wanted.emit(self.seat.viewed)

    def _show_details(self) -> None:
        if self.seat.viewed:
            show_details(self.seat, self.seat.viewed, self.window())
