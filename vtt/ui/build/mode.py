"""Build mode, put together: its state, tools and panels, and the line of help under the map."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QContextMenuEvent

from vtt.ui import theme
from vtt.ui.build.actions import Actions
from vtt.ui.build.inspector import Inspector
from vtt.ui.build.rename import rename_in_place
from vtt.ui.build.state import BuildState
from vtt.ui.build.toolbox import Toolbox
from vtt.ui.build.tools.tool_list import ToolList
from vtt.ui.map.core.view import BoardView
from vtt.ui.shell.notices import UnderMap
from vtt.ui.widgets import button, frame, label, row, tip


class BuildMode(QObject):
    def __init__(self, build: BuildState, under_map: UnderMap) -> None:
        super().__init__(build)
        self.build = build
        kit = ToolList(build)
        self.actions = Actions(build, kit)
        self.toolbox = Toolbox(build, kit, self.generate)
        self.inspector = Inspector(build, self.actions)
        self.actions.listen_in(build.map_view, build.side_view, self.toolbox, self.inspector)
        self._add_help_line(under_map)
        build.rename_wanted.connect(lambda in_side_view: rename_in_place(build, in_side_view))
        build.settings_changed.connect(self._refresh)
        build.selection_changed.connect(self._refresh)
        build.map_view.state.changed.connect(self._refresh)
        build.seat.changed.connect(self._refresh)
        build.seat.mode_changed.connect(self._on_mode)
        for view in (build.map_view, build.side_view):
            view.installEventFilter(self)
        self._on_mode()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While building, a view's context menu is the tool's."""
        if not (isinstance(event, QContextMenuEvent) and isinstance(watched, BoardView) and self.build.seat.building):
            return False
        if self.build.tool.drag:
            self.build.tool.cancel()
        elif event.reason() != QContextMenuEvent.Reason.Keyboard:
            return self.build.tool.right_click(watched.pointer_at(event.pos()))
        elif self.build.seat.selected:
            return False
        else:
            self.build.menu_wanted.emit(event.globalPos())
        return True

    def _add_help_line(self, under_map: UnderMap) -> None:
        self.hint = label(role="muted", wrap=True)
        self.hint.setFont(theme.font(12))
        about = "Show the spans and links as the rules see them, and the spans that nobody can reach (G)"
        self.graph = button("Rules' graph", self.actions.graph.trigger, icon="tool-links", about=about)
        self.graph.setCheckable(True)
        layout = row(self.hint, self.graph, margin=6, spacing=12)
        layout.setStretchFactor(self.hint, 1)
        self._help = frame(layout)
        self._help.setContentsMargins(theme.px(6), 0, 0, 0)
        self._help.setFixedHeight(theme.px(48))
        under_map.addWidget(self._help)

    def _on_mode(self) -> None:
        self.build.resume()
        self.inspector.refresh()
        self._help.setVisible(self.build.seat.building)
        if self.build.seat.building:
            self.build.map_view.setFocus()

    def _refresh(self) -> None:
        build = self.build
        if build.seat.building:
            self.hint.setText(build.tool.advice())
            self.hint.setToolTip(tip(build.tool.advice()))
            self.graph.setChecked(build.show_graph)
            self.graph.setText(f"{len(build.cut_off)} unreachable" if build.cut_off else "Rules' graph")

    def take_over(self, old: "BuildMode") -> None:
        build, was = self.build, old.build
        build.ground, build.show_graph = was.ground, was.show_graph
        build.take(was.tool_name)
        if build.seat.building:
            build.select(was.selection)

    def generate(self) -> None:
        from vtt.ui.build.generating import GeneratorDialog

        self.build.seat.set_building(True)
        GeneratorDialog(self.build).open()
