"""The toolbox's tiles for the GM's own scenery."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPixmap
from PySide6.QtWidgets import QWidget

from vtt.model.scenery import OwnPiece
from vtt.ui import theme
from vtt.ui.build.state import BuildState
from vtt.ui.build.tiles import Tile, Tiles
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.own_scenery.dialogs import PieceDialog, ask_for_piece, fitted_picture
from vtt.ui.own_scenery.pictured import load_pictures
from vtt.ui.own_scenery.tools import OwnPlacer
from vtt.ui.pictures.sources import Source, has_source, take_drop
from vtt.ui.widgets import clear, column

_TOOLS = ("road", "lettering", "erase")


def _icon(name: str, width: int, height: int, ratio: float) -> QPixmap:
    side = min(width, height, theme.px(22))
    return theme.icon(f"tool-{name}").pixmap(QSize(side, side), ratio)


class OwnPalette(QWidget):
    """It takes a dropped picture as a new piece."""

    def __init__(self, build: BuildState, take: Callable[[str], None]) -> None:
        super().__init__()
        self.build, self._take = build, take
        self.tiles: dict[str, Tile] = {}
        self._shown: dict[str, OwnPiece] | None = None
        self._column = column()
        self.setLayout(self._column)
        self.setAcceptDrops(True)
        build.seat.changed.connect(self._follow)
        build.settings_changed.connect(self._tick)
        self._follow()

    def _follow(self) -> None:
        build, was = self.build, self._shown
        if build.seat.for_players or (palette := build.seat.play.campaign.palette) == was:
            return
        self._shown = palette
        load_pictures((piece.picture for piece in palette.values()), build.seat.picture)
        self.tiles = {n: Tile(build.tools[n].title, build.tools[n].hint, partial(_icon, n)) for n in _TOOLS}
        about = "Make a terrain piece from a picture. Dropping one here works too."
        self.add = Tile("Picture…", about, partial(_icon, "picture"))
        self.add.setCheckable(False)
        self.add.clicked.connect(lambda: self.add_pieces([None]))
        tiles = [*self.tiles.values(), self.add, *map(self._piece_tile, palette.values())]
        for name, tile in self.tiles.items():
            tile.clicked.connect(partial(self._take, name))
        clear(self._column)
        self._column.addWidget(Tiles(tiles, 48, 48, 4))
        fresh = [f"own:{key}" for key in palette if was is not None and key not in was]
        if build.seat.building and (fresh or build.tool_name.startswith("own:")):
            build.take(fresh[0] if fresh else build.tool_name if build.tool_name in self.tiles else "select")
        self._tick()

    def _piece_tile(self, piece: OwnPiece) -> Tile:
        name = f"own:{piece.id}"
        tool = self.build.tools[name] = OwnPlacer(self.build, piece)
        carried = partial(Carried, piece.name, tool.command_at)
        tile = self.tiles[name] = Tile(piece.name, tool.hint, partial(fitted_picture, piece.picture), carried)
        tile.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tile.customContextMenuRequested.connect(lambda: PieceDialog(self.build.seat, self.build.window, piece).open())
        return tile

    def _tick(self) -> None:
        for name, tile in self.tiles.items():
            tile.setChecked(name == self.build.tool_name)

    def add_pieces(self, sources: list[Source] | list[None]) -> None:
        for source in sources:
            if dialog := ask_for_piece(self.build.seat, self.build.window, source):
                dialog.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_source(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        take_drop(self, event, self.add_pieces)
