"""The middle of the window in the Realm mode: the map, with the calendar and the GM's buttons on it."""

import secrets

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QWidget

from vtt.campaign.calendar import PassDays
from vtt.campaign.new_island import NewIsland
from vtt.model import RealmPoint
from vtt.seats import ChangeSet
from vtt.ui.realm.dialogs import DaysDialog
from vtt.ui.realm.view import RealmView
from vtt.ui.seat import QtSeat
from vtt.ui.shell.notices import Toast
from vtt.ui.widgets import button, column, label, on_map, row
from vtt.ui.widgets.popups import passing_menu

_MOST_TOLD = 6


class RealmPage(QWidget):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat, self.view = seat, RealmView(seat)
        view = self.view
        self.day, self.pace = label(role="title"), label(role="muted")
        self.next_day = button("Next day", lambda: seat.do(PassDays()), about="Islands sink, and clocks tick")
        self.more_days = button("More days…", lambda: DaysDialog(seat, self).open())
        self.new = button("New island", self.add_island, "primary", about="With ground, a danger and a reason to go")
        calendar = on_map(row(self.day, self.next_day, self.more_days, self.new, margin=6, spacing=8))
        zoom = row(
            button("", lambda: view.zoom(-1), "flat", icon="zoom-out", about="Zoom out"),
            button("", lambda: view.zoom(1), "flat", icon="zoom-in", about="Zoom in"),
            button("", view.fit, "flat", icon="fit", about="Fit the whole realm"),
            margin=2,
            spacing=0,
        )
        foot = row(on_map(zoom), None, on_map(row(self.pace, margin=7)))
        view.setLayout(column(row(calendar, None), None, foot, margin=8))
        self.setLayout(column(view))
        self.setFocusProxy(view)
        self.toast = Toast(seat, view, calendar.height)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._menu_at)
        view.shown.connect(self._refresh)
        view.scene_opened.connect(self.open_scene)
        seat.changed.connect(self._tell)

    def _refresh(self) -> None:
        chart = self.view.chart
        self.day.setText(f" Day {chart.day} ")
        how = f"in {chart.vessels[chart.vessel].vessel.title[:40]}" if chart.vessel else "by a begged passage"
        self.pace.setText(
            f"Days are counted {how}: {chart.speed} leagues each" if chart.start else "No hero is on a map"
        )
        for each in (self.next_day, self.more_days, self.new):
            each.setVisible(not self.seat.for_players)

    def _tell(self, change: ChangeSet) -> None:
        """The log is out of sight here. The map shows the rest."""
        news = [event.text for event in change.events if event.kind == "round"]
        if self.isVisible() and news[1:]:
            self.seat.say("\n".join(news[-_MOST_TOLD:]))

    def open_scene(self, scene: str) -> None:
        if self.seat.show_scene(scene):
            self.seat.set_building(False)

    def add_island(self, at: RealmPoint | None = None) -> None:
        """The players' screen follows the GM's scene, so the new one is not opened."""
        before = set(self.view.chart.islands)
        if self.seat.do(NewIsland(seed=secrets.randbelow(10**9), at=at)):
            self.view.choose(min(self.view.chart.islands.keys() - before, default=self.view.chosen))
            if at is None:
                self.view.fit()

    def _menu_at(self, point: QPoint) -> None:
        if not (self.seat.for_players or self.view.spot_at(QPointF(point))[0]):
            menu, at = passing_menu(self, self.seat.changed), self.view.lens.place(QPointF(point))
            menu.addAction("New island here", lambda: self.add_island(at))
            menu.popup(self.view.mapToGlobal(point))
