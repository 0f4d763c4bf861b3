"""The players' screen: the table in large type, with no secrets and no controls."""

from functools import partial

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QStackedLayout, QStyle, QWidget

from vtt.ui import theme
from vtt.ui.clocks.dials import ClockDials
from vtt.ui.journal.reader import Handout
from vtt.ui.map import MapView, SideView
from vtt.ui.map.plan.covering import tokens_under
from vtt.ui.panels.log import Log
from vtt.ui.people.headcount import HeadcountLine
from vtt.ui.players.result_banner import ResultBanner
from vtt.ui.realm.status import RealmDials, SunkVeil
from vtt.ui.realm.view import RealmView
from vtt.ui.seat import QtSeat
from vtt.ui.story.page import StoryPage
from vtt.ui.town.board import TownView
from vtt.ui.tracker.bar import RoundPlate
from vtt.ui.tracker.cards import HeroCard
from vtt.ui.tracker.rows import CreatureRow, heroes_in_view
from vtt.ui.widgets import CENTRE, column, frame, label, on_map, row
from vtt.ui.widgets.flow import Flow
from vtt.words import one_line

_MAP_TYPE = 1.1
"""The map's smallest type is smaller than the panels'."""
_MOST_EXPLAINED = 3
_QUESTION = 56
"""The height of a question with one offer. The map always leaves it clear, and so holds still when one comes."""
_LAND, _ROCK = 300, 0.29
"""Of a map that is higher than `_LAND`, this share of the rest shows only an island's rock, which may be covered."""


class PlayersScreen(QFrame):
    """The players' screen. It has a seat of its own, so nothing that it is given could show a secret."""

    closed = Signal()

    def __init__(self, beside: QtSeat, scale: float) -> None:
        super().__init__()
        self.setWindowTitle("Skysea: players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAutoFillBackground(True)
        self.setStyleSheet(theme.stylesheet(scale) + f"QLabel {{ font-size: {theme.px(13 * scale)}px; }}")
        self.seat = seat = beside.for_shared_screen(self)
        self._scale = scale
        self.map_view, self.side_view = MapView(seat), SideView(seat)
        self.map_view.show_controls(False)
        for view in (self.map_view, self.side_view):
            view.set_type_scale(scale * _MAP_TYPE)
        self.side_view.setFixedHeight(theme.px(110 * scale))
        self.tracker, self.banner = RoundPlate(seat, scale), ResultBanner(seat, scale)
        self.heroes = CreatureRow(Flow(round(5 * scale), centred=True), partial(HeroCard, seat, scale=scale * 1.1))
        self.clocks = ClockDials(seat, scale=scale, most=4)
        self.goal, self.scene_badges = label(wrap=True), label(wrap=True)
        self.realm_dials, self.veil = RealmDials(seat, scale), SunkVeil(seat, self.map_view, scale)
        self.headcount, self.town = HeadcountLine(seat), TownView(seat, margin=14)
        corner = column(
            self.goal, self.headcount, self.realm_dials, self.clocks, self.scene_badges, margin=round(5 * scale)
        )
        self._corner = on_map(corner)
        self.question, self.offers = label(role="title", wrap=True), label(wrap=True)
        self._prompt = frame(column(self.question, self.offers, margin=round(7 * scale)), "notice")
        for each in (self.tracker, self.banner, self.heroes, self._corner, self._prompt):
            each.setParent(self.map_view)
            self.map_view.overlays.append(each)
        self.log = Log(seat, display_only=True, scale=scale)
        self._halves = row(column(self.map_view, self.side_view, spacing=3), self.log, spacing=6)
        self._halves.setStretch(0, 1)
        self.table = frame(self._halves)
        self.map_view.installEventFilter(self)
        self.table.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for child in self.table.findChildren(QWidget):
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Otherwise a dial that is added later takes the focus, and shows the table a ring.
        self.setFocus()
        self.handout, self.story = Handout(seat, scale), StoryPage(seat, scale)
        self.curtain = label("Skysea", "brand")
        self.curtain.setAlignment(CENTRE)
        self.realm, self._day = RealmView(seat, scale), label(role="title")
        self.realm.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.realm.setLayout(column(row(on_map(row(self._day, margin=round(8 * scale))), None), None, margin=12))
        self._pages = QStackedLayout(self)
        for page in (self.table, self.town, self.realm, self.handout, self.story, self.curtain):
            self._pages.addWidget(page)
        seat.changed.connect(self._refresh)
        seat.selection_changed.connect(self._show_heroes)
        self.clocks.refresh()
        self.realm_dials.refresh()
        self.headcount.refresh()
        self.banner.refresh()
        self._refresh()

    def _refresh(self) -> None:
        seat, state = self.seat, self.seat.screen
        badges = seat.play.ruleset.scene_badges(seat.play)
        self.scene_badges.setText("\n".join(badge.label[:80] for badge in badges[:4]))
        self.scene_badges.setVisible(bool(badges))
        goal = seat.play.scene.goal and f"Goal: {one_line(seat.play.scene.goal, 160)}"
        goal = "\n".join(filter(None, (seat.campaign_goal, goal)))
        self.goal.setText(goal)
        self.goal.setVisible(bool(goal))
        self._corner.setVisible(
            bool(badges or goal or not self.headcount.isHidden())
            or not (self.clocks.isHidden() and self.realm_dials.isHidden())
        )
        self.tracker.setVisible(seat.round.side is not None or seat.prompt is not None)
        self._fold()
        self.log.setVisible(state.log)
        self._show_heroes()
        self._ask()
        note = state.handout if state.handout in seat.play.campaign.notes else None
        self.handout.show_note(note)
        self.story.show_note(None)
        self._day.setText(f"Day {seat.play.campaign.day}")
        shown = self.realm if state.realm and not state.scene else self.story if self.story.note().id else self.table
        page = self.handout if note else self.town if state.town and seat.play.campaign.town else shown
        self._pages.setCurrentWidget(self.curtain if state.blank else page)
        self._arrange()

    def _fold(self) -> None:
        """The side view has nothing to show of flat ground."""
        self.side_view.setVisible(self.seat.screen.side_view and not self.side_view.state.board.places.flat)

    def _show_heroes(self) -> None:
        self.heroes.put(heroes_in_view(self.seat))

    def _ask(self) -> None:
        """What a player is being asked, with what each choice does, so that they can choose from their chair."""
        prompt = self.seat.prompt
        question, asked = (prompt.question, prompt.offers) if prompt and prompt.here else ("", ())
        few = len(asked) <= _MOST_EXPLAINED
        offers = [
            f"{number}. {each.title}" + f" ({each.cost})" * bool(each.cost) + f": {each.does}" * bool(few and each.does)
            for number, each in enumerate(asked, 1)
        ]
        self.question.setText(question[:200])
        self.offers.setText(
            "\n".join(offers) if few else "     ".join(o.replace(" ", "\N{NO-BREAK SPACE}") for o in offers)
        )
        self.offers.setVisible(bool(offers))
        self._prompt.setVisible(bool(question))

    def _px(self, length: float) -> int:
        return theme.px(length * self._scale)

    def _arrange(self) -> None:
        """The round, the result and the clocks along the top, or in two rows when upright; the heroes at the foot."""
        gap = self._px(8)
        room = self.map_view.rect().adjusted(gap, gap, -gap, -gap)
        side = min(self._px(200), (room.width() - gap) // 2)

        def place(widget: QWidget, width: int, edge: Qt.AlignmentFlag) -> QRect:
            high = widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
            widget.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, edge, QSize(width, high), room))
            return QRect() if widget.isHidden() else widget.geometry()

        align = Qt.AlignmentFlag
        foot = place(self.heroes, room.width(), align.AlignBottom)
        spare = max(0, min(room.width(), room.height()) - self._px(_LAND))
        rock = round(spare * _ROCK) * self.seat.play.scene.open_sky
        self.map_view.set_inset(QMargins(0, self._px(40), 0, max(0, foot.height() + self._px(_QUESTION) - rock)))
        boxes = [place(self._corner, side, edge) for edge in (align.AlignLeft, align.AlignRight)]
        # The clocks change places with the round if they then hide fewer tokens.
        left, right = tokens_under(self.map_view, boxes)
        edges = (align.AlignRight, align.AlignLeft) if left < right else (align.AlignLeft, align.AlignRight)
        corners = place(self.tracker, side, edges[0]) | place(self._corner, side, edges[1])
        middle = room.width() - 2 * (side + gap)
        if middle < self._px(340):
            middle = room.width()
            room.setTop(max(room.top(), corners.bottom() + gap))
        place(self.banner, middle, align.AlignHCenter)
        room.setBottom(foot.top() - gap)
        place(self._prompt, min(room.width(), self._px(760)), align.AlignBottom | align.AlignHCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        upright, way = self.height() > self.width(), QBoxLayout.Direction
        self._halves.setDirection(way.TopToBottom if upright else way.LeftToRight)
        self.log.setMaximumSize(*((self.width(), self._px(240)) if upright else (self._px(240), self.height())))
        self.log.setMinimumWidth(0 if upright else self._px(240))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.showNormal()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
