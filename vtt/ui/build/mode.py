"""Build mode, put together: the bench, its tools and panels, and the line of help under the map."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QContextMenuEvent

from vtt.ui import theme
from vtt.ui.build.actions import Actions
from vtt.ui.build.inspector import Inspector
from vtt.ui.build.rename import rename_in_place
from vtt.ui.build.state import Bench
from vtt.ui.build.toolbox import Toolbox
from vtt.ui.build.tools.tool_list import Kit
from vtt.ui.map.core.view import BoardView
from vtt.ui.widgets import button, frame, label, row, tip

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


class Workshop(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window
        self.bench = bench = Bench(window)
        kit = Kit(bench)
        self.actions = Actions(bench, kit)
        self.toolbox = Toolbox(bench, kit, self.generate)
        self.inspector = Inspector(bench, self.actions)
        self.actions.listen_in(window.map_view, window.side_view, self.toolbox, self.inspector)
        self._add_help_line()
        bench.rename_wanted.connect(lambda in_side_view: rename_in_place(bench, in_side_view))
        bench.settings_changed.connect(self._refresh)
        bench.selection_changed.connect(self._refresh)
        window.seat.changed.connect(self._refresh)
        window.seat.mode_changed.connect(self._on_mode)
        for view in (window.map_view, window.side_view):
            view.installEventFilter(self)
        self._on_mode()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While building, a view's context menu is the tool's."""
        if not (isinstance(event, QContextMenuEvent) and isinstance(watched, BoardView) and self.bench.seat.building):
            return False
        if self.bench.tool.drag:
            self.bench.tool.cancel()
        elif event.reason() != QContextMenuEvent.Reason.Keyboard:
            return self.bench.tool.right_click(watched.pointer_at(event.pos()))
        elif self.bench.seat.selected:
            return False
        else:
            self.bench.menu_wanted.emit(event.globalPos())
        return True

    def _add_help_line(self) -> None:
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
        self.window.add_under_map(self._help)

    def _on_mode(self) -> None:
        self.bench.resume()
        self.inspector.refresh()
        self._help.setVisible(self.bench.seat.building)
        if self.bench.seat.building:
            self.window.map_view.setFocus()

    def _refresh(self) -> None:
        bench = self.bench
        if bench.seat.building:
            self.hint.setText(bench.tool.advice())
            self.hint.setToolTip(tip(bench.tool.advice()))
            self.graph.setChecked(bench.show_graph)
            self.graph.setText(f"{len(bench.cut_off)} unreachable" if bench.cut_off else "Rules' graph")

    def generate(self) -> None:
        from vtt.ui.build.generating import GeneratorDialog

        self.bench.seat.set_building(True)
        GeneratorDialog(self.bench).open()
