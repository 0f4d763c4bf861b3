"""The full sheet: the game's two columns, and beside them what is written about the creature."""

from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement, pairwise

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.display.sheet import Block, SheetInWords, SheetItem, at_a_glance
from vtt.engine.party.xp_history import history_in_words
from vtt.seats.gm_seat import GMSeat
from vtt.ui import theme
from vtt.ui.full_sheet.blocks import block_card
from vtt.ui.full_sheet.writing import CreatureText
from vtt.ui.panels.details import show_details
from vtt.ui.panels.portrait import paint_token
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.widgets import Elided, button, clear, column, frame, heading, row, scrolling
from vtt.ui.widgets.dialog import Dialog


class _Face(QWidget):
    def __init__(self, page: "FullSheet") -> None:
        super().__init__()
        self._page = page
        self.setFixedSize(theme.px(64), theme.px(64))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_token(painter, self.rect(), self._page.seat, self._page.who)


class FullSheet(Dialog):
    def __init__(self, seat: QtSeat, gm: GMSeat, menus: Menus, window: QWidget, who: str) -> None:
        super().__init__(window, "Sheet")
        self.seat, self.who, self._menus = seat, who, menus
        self._shown: object = None
        self._face, self.name, self.subtitle = _Face(self), Elided(role="brand"), Elided(role="muted")
        self.previous = button("", partial(self.turn, -1), "flat", icon="back", about="The previous sheet")
        self.next = button("", partial(self.turn, 1), "flat", icon="forward", about="The next sheet")
        self.more = button("Edit…", self._edit, about="Gear, belongings, conditions and more")
        names = column(None, self.name, self.subtitle, None, spacing=0)
        head = row(self._face, names, self.previous, self.next, self.more, button("Close", self.accept), spacing=10)
        head.setStretchFactor(names, 1)
        self._columns = column(spacing=8), column(spacing=8), column(spacing=8)
        blocks = row(spacing=8)
        for each in self._columns:
            blocks.addLayout(each, 1)
        self.blocks = scrolling(frame(blocks))
        self.backstory = CreatureText(
            seat, gm, "backstory", "Backstory", "Where they come from, and what they are after"
        )
        self.player_notes = CreatureText(seat, gm, "player_notes", "Player's notes", "Anything to remember")
        self.notes = CreatureText(seat, gm, "notes", "GM's notes", "Kept from the players")
        writing = column(spacing=8)
        self._texts: dict[CreatureText, QWidget] = {}
        for text, share in ((self.backstory, 3), (self.player_notes, 2), (self.notes, 2)):
            self._texts[text] = frame(column(heading(text.title), text, spacing=3))
            writing.addWidget(self._texts[text], share)
        body = row(self.blocks, writing, spacing=10)
        body.setStretch(0, 3)
        body.setStretch(1, 1)
        self.setLayout(column(head, body, margin=14, spacing=10))
        self.resize(window.size().shrunkBy(QMargins(8, 20, 8, 20)).boundedTo(QSize(theme.px(1600), theme.px(1000))))
        seat.changed.connect(self._refresh)
        self._refresh()
        self.blocks.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.blocks.setFocus()

    def _save(self) -> None:
        for text in self._texts:
            text.save()

    def done(self, result: int) -> None:
        self._save()
        super().done(result)

    def _company(self) -> list[str]:
        """The sheets that the arrows go through: the party's, or those of the others in the scene."""
        play = self.seat.play
        if play.creature(self.who).in_party:
            return [each.id for each in play.campaign.creatures.values() if each.in_party]
        return list(dict.fromkeys([*(each.id for each in play.present() if not each.in_party), self.who]))

    def turn(self, by: int) -> None:
        self._save()
        company = self._company()
        self.who = company[(company.index(self.who) + by) % len(company)]
        self.blocks.verticalScrollBar().setValue(0)
        self._refresh()

    def _edit(self) -> None:
        if self.who in self.seat.play.scene.placements:
            self._menus.show_for_creature(self.who, self.more.mapToGlobal(self.more.rect().bottomLeft()))
        else:
            show_details(self.seat, self.who, self)

    def _words(self) -> SheetInWords:
        seat, play = self.seat, self.seat.play
        if play.creature(self.who).sheet and (not seat.for_players or play.numbers_known(self.who)):
            return play.ruleset.sheet_in_words(play, self.who)
        return replace(at_a_glance(seat.summary(self.who)), subtitle=seat.summary(self.who).subtitle)

    def _refresh(self) -> None:
        seat, who = self.seat, self.who
        if who not in seat.play.campaign.creatures:
            self.reject()
            return
        creature, sheet = seat.play.creature(who), self._words()
        player = seat.play.campaign.players.get(creature.player or "")
        self.setWindowTitle(f"{creature.name[:80]}'s sheet")
        self.name.setText(creature.name)
        self.subtitle.setText(" · ".join(filter(None, (sheet.subtitle, f"played by {player.name}" if player else ""))))
        self._face.update()
        self.more.setVisible(seat.may_play(who))
        for arrow in (self.previous, self.next):
            arrow.setEnabled(len(self._company()) > 1)
        for text, part in self._texts.items():
            text.follow(who)
            written = bool(text.toPlainText())
            if text is self.notes:
                part.setVisible(not seat.for_players)
            else:
                part.setVisible(written or creature.in_party or (text is self.backstory and not seat.for_players))
        conditions = tuple(SheetItem(badge.label, text=badge.tip) for badge in seat.summary(who).badges)
        own = Block("Conditions", conditions), Block("Belongings", tuple(map(SheetItem, creature.belongings)))
        xp = seat.play.ruleset.xp(seat.play, who) if creature.sheet else 0
        history = Block("History of XP", history_in_words(seat.play.campaign, who, xp))
        self._lay_out([block for block in (*sheet.left, *own, *sheet.right, history) if block.parts])

    def _lay_out(self, blocks: list[Block]) -> None:
        """The blocks in order, in columns of about one height."""
        if blocks == self._shown:
            return
        self._shown, cards = blocks, list(map(block_card, blocks))
        for card in cards:
            card.ensurePolished()
        width = self.width() // 4 - theme.px(20)
        heights = [max(card.heightForWidth(width), 0) or card.sizeHint().height() for card in cards]
        cuts = min(
            combinations_with_replacement(range(len(cards), -1, -1), 2),
            key=lambda cut: max(sum(heights[: cut[1]]), sum(heights[cut[1] : cut[0]]), sum(heights[cut[0] :])),
        )
        for layout, (start, end) in zip(self._columns, pairwise((0, cuts[1], cuts[0], len(cards))), strict=True):
            clear(layout)
            for card in cards[start:end]:
                layout.addWidget(card)
            layout.addStretch(1)
