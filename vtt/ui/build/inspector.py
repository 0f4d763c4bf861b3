"""The right panel of Build mode: the selection's page, over a list of all that is in the scene."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from vtt.mapping.pieces import ROOM_KINDS
from vtt.ui import theme
from vtt.ui.build.actions import Actions
from vtt.ui.build.contents import SceneTree
from vtt.ui.build.pages import InspectorPage, neighbours
from vtt.ui.build.state import BuildState
from vtt.ui.widgets import column, frame, heading, scrolling


class Inspector(QWidget):
    def __init__(self, build: BuildState, actions: Actions) -> None:
        super().__init__()
        self.build, self._actions = build, actions
        self.page = InspectorPage(build, actions)
        self._made_for: object = None
        self._area = scrolling(self.page)
        self.contents = SceneTree(build)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.setChildrenCollapsible(False)
        halves.addWidget(frame(column(self._area, margin=10)))
        halves.addWidget(frame(column(heading("In this scene"), self.contents, margin=10)))
        halves.setSizes([theme.px(440), theme.px(220 if build.window.height() < theme.px(900) else 400)])
        self.setLayout(column(halves))
        self.setMinimumWidth(theme.px(270))
        build.selection_changed.connect(self._show_page)
        build.selection_changed.connect(self.contents.show_selection)
        for signal in (build.seat.changed, build.seat.said):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        if self.build.seat.building:
            self.contents.refresh()
            self._show_page()

    def _show_page(self) -> None:
        scene = self.build.scene
        what = self.build.selection.within(scene)
        homes = [(scene.spans[span].body, scene.spans[span].roofed) for span in what.spans], what.home(scene)
        wanted = (
            scene.id,
            what,
            homes,
            what.is_whole(scene),
            neighbours(scene, what),
            [*map(self._actions.hosts, ROOM_KINDS)],
        )
        if wanted == self._made_for:
            self.page.refresh()
            return
        self._made_for, old = wanted, self.page
        focused = next((name for name, widget in old.inputs.items() if widget.hasFocus()), None)
        self.page = InspectorPage(self.build, self._actions)
        old.mute()
        # The old page may hold the input whose signal is being handled.
        self._area.takeWidget()
        old.setParent(self)
        old.deleteLater()
        self._area.setWidget(self.page)
        self.page.setAutoFillBackground(False)
        if focused is not None:
            self.page.inputs.get(focused, self.build.map_view).setFocus()
