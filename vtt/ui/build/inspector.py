"""The right panel of Build mode: the selection's page, over a list of all that is in the scene."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from vtt.ui import theme
from vtt.ui.build.actions import Actions
from vtt.ui.build.contents import Contents
from vtt.ui.build.pages import Page, neighbours
from vtt.ui.build.state import Bench
from vtt.ui.widgets import column, frame, heading, scrolling


class Inspector(QWidget):
    def __init__(self, bench: Bench, actions: Actions) -> None:
        super().__init__()
        self.bench, self._actions = bench, actions
        self.page = Page(bench, actions)
        self._made_for: object = None
        self._area = scrolling(self.page)
        self.contents = Contents(bench)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.setChildrenCollapsible(False)
        halves.addWidget(frame(column(self._area, margin=10)))
        halves.addWidget(frame(column(heading("In this scene"), self.contents, margin=10)))
        halves.setSizes([theme.px(440), theme.px(220 if bench.window.height() < theme.px(900) else 400)])
        self.setLayout(column(halves))
        self.setMinimumWidth(theme.px(270))
        bench.selection_changed.connect(self._show_page)
        bench.selection_changed.connect(self.contents.show_selection)
        for signal in (bench.seat.changed, bench.seat.said):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        if self.bench.seat.building:
            self.contents.refresh()
            self._show_page()

    def _show_page(self) -> None:
        scene = self.bench.scene
        what = self.bench.selection.within(scene)
        homes = [scene.spans[span].body for span in what.spans], what.home(scene)
        wanted = scene.id, what, homes, what.is_whole(scene), neighbours(scene, what)
        if wanted == self._made_for:
            self.page.refresh()
            return
        self._made_for, old = wanted, self.page
        focused = next((name for name, widget in old.inputs.items() if widget.hasFocus()), None)
        self.page = Page(self.bench, self._actions)
        old.mute(True)
        # The old page may hold the input whose signal is being handled.
        self._area.takeWidget()
        old.setParent(self)
        old.deleteLater()
        self._area.setWidget(self.page)
        self.page.setAutoFillBackground(False)
        if focused is not None:
            self.page.inputs.get(focused, self.bench.window.map_view).setFocus()
