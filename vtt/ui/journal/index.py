"""The journal's first page: its notes, the nearest first, or what a search finds."""

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from vtt.campaign.scenes import title_of
from vtt.model import Note
from vtt.notes.links import LinkIndex
from vtt.ui import theme
from vtt.ui.journal.search import SearchResult, excerpt, note_hit, scenes_nearest_first, search
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import RIGHT, Index, as_cards, column, label, plate, write
from vtt.words import name_order

Row = str | SearchResult
"""A heading, or something to open."""

_LOG_SEARCHED = 500
_KINDS = {"entry": "Library"}


class _Row(QStyledItemDelegate):
    def __init__(self, page: "IndexPage") -> None:
        super().__init__(page)
        self.page = page

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self.page.rows[index.row()]
        return QSize(1, theme.px(24 if isinstance(row, str) else 36 + 16 * (bool(row.place) + bool(row.text))))

    def _mark(self, hit: SearchResult) -> tuple[str, str]:
        seat = self.page.seat
        note = seat.play.campaign.notes.get(hit.key) if hit.kind == "note" else None
        if note is None:
            return _KINDS.get(hit.kind, hit.kind.title()), "muted"
        if note.shared and not seat.for_players:
            return "Shared", "success"
        return "Handout" if note.picture else "", "muted"

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, px, colour = self.page.rows[index.row()], theme.px, theme.colour
        if isinstance(row, str):
            write(painter, option.rect, row.upper(), theme.font(11, bold=True), colour("muted"))
            return
        painter.save()
        over, focused = option.state & QStyle.StateFlag.State_MouseOver, option.state & QStyle.StateFlag.State_HasFocus
        plate(
            painter, option.rect.adjusted(0, 0, 0, -px(5)), "hover" if over else "card", "bronze" if focused else "edge"
        )
        line = QRect(option.rect.left() + px(10), option.rect.top() + px(6), option.rect.width() - px(20), px(19))
        mark, tint = self._mark(row)
        write(painter, line, mark, theme.font(11), colour(tint), RIGHT)
        room = painter.fontMetrics().horizontalAdvance(mark) + px(6)
        write(painter, line.adjusted(0, 0, -room, 0), row.title, theme.font(13, bold=True), colour("ink"))
        for text, tint in ((row.place, "bronze"), (row.text, "muted")):
            if text:
                line.translate(0, px(16.5))
                write(painter, line, text, theme.font(11.5), colour(tint))
        painter.restore()


class IndexPage(QWidget):
    chosen = Signal(object)
    """A SearchResult."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.rows: list[Row] = []
        self._logged: list[SearchResult] | None = None
        self.query = QLineEdit(placeholderText="Search the campaign", clearButtonEnabled=True)
        self.query.setAccessibleName("Search the campaign")
        self.query.textChanged.connect(self.refresh)
        self.query.returnPressed.connect(self._open_first)
        self.list = QListWidget()
        as_cards(self.list, "Notes and search results")
        self.list.setItemDelegate(_Row(self))
        self.list.setMouseTracking(True)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.clicked.connect(self._open)
        self.list.activated.connect(self._open)
        self.empty = label("", "muted", wrap=True)
        self.setLayout(column(self.query, self.empty, self.list))
        seat.changed.connect(self._follow)
        seat.selection_changed.connect(self.refresh)

    def showEvent(self, event: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        query = self.query.text().strip()
        rows: list[Row] = [*search(self.seat.play, query, self._log())] if query else self._notes()
        if rows != self.rows:
            self.list.clear()
            self.rows = rows
            for row in rows:
                item = QListWidgetItem(row if isinstance(row, str) else row.title[:200], self.list)
                if isinstance(row, str):
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.list.viewport().update()
        self.empty.setVisible(not rows)
        if query:
            self.empty.setText("Nothing in the campaign has those words.")
        elif self.seat.for_players:
            self.empty.setText("The GM has shared no notes yet.")
        else:
            self.empty.setText("No notes yet. Write one, or drop Markdown files, a folder of them, or a picture here.")

    def _log(self) -> list[SearchResult]:
        """The newest entries of each scene that this seat knows. They are read once, not at each key."""
        if self._logged is None:
            seat, self._logged = self.seat, []
            for scene in scenes_nearest_first(seat.play):
                for step, event in reversed(seat.log(_LOG_SEARCHED, scene.id)):
                    if step:
                        self._logged.append(SearchResult("log", str(step), event.text, title_of(scene), scene=scene.id))
        return self._logged

    def _follow(self) -> None:
        self._logged = None
        self.refresh()

    def _notes(self) -> list[Row]:
        play, who = self.seat.play, self.seat.selected
        under_foot = play.place(who).span if who else None

        links = LinkIndex(play.campaign)
        about_who = {note.id for note in links.leading_to(lambda thing: (thing.kind, thing.id) == ("creature", who))}
        scene = ("scene", play.scene_id)
        about_scene = {n.id for n in links.leading_to(lambda t: t.scene == play.scene_id or (t.kind, t.id) == scene)}

        def group(note: Note) -> int:
            here = note.scene == play.scene_id
            if who and (note.creature == who or note.id in about_who or (here and note.span == under_foot)):
                return 0
            if here or note.id in about_scene or note.creature in play.scene.placements:
                return 1
            return 3 if note.scene or note.creature else 2

        headings = (play.name(who) if who else "", "This scene", "Campaign", "Elsewhere")
        rows: list[Row] = []
        for number, heading in enumerate(headings):
            hits = [note_hit(play.campaign, note) for note in play.campaign.notes.values() if group(note) == number]
            if hits:
                rows += [heading, *(hit._replace(text=excerpt(hit.text)) for hit in sorted(hits, key=_by_title))]
        return rows

    def _open(self, index: QModelIndex) -> None:
        if isinstance(row := self.rows[index.row()], SearchResult):
            self.chosen.emit(row)

    def _open_first(self) -> None:
        if hit := next((row for row in self.rows if isinstance(row, SearchResult)), None):
            self.chosen.emit(hit)


def _by_title(hit: SearchResult) -> str:
    return name_order(hit.title)
