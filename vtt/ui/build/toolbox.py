"""The left panel of Build mode: tools, ground, terrain pieces and tokens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.mapping.pieces import GROUNDS
from vtt.model import SIDES, Creature
from vtt.ui import theme
from vtt.ui.build import art
from vtt.ui.build.state import BuildState
from vtt.ui.build.tiles import Picture, Tile, Tiles
from vtt.ui.build.tools.placing import Placer, RosterPlacer
from vtt.ui.build.tools.tool_list import ToolList
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.map.scenery.paints import ground_colour
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.mending.roster_menu import list_deleted_heroes
from vtt.ui.own_scenery.palette import OwnPalette
from vtt.ui.panels.unseen_tick import UnseenTick
from vtt.ui.widgets import button, caption, column, frame, heading, row, scrolling
from vtt.ui.widgets.keys import key_name
from vtt.words import name_order

_STOCK = ("library", "cast")


def _icon(name: str, width: int, height: int, ratio: float) -> QPixmap:
    side = min(width, height, theme.px(22))
    return theme.icon(f"tool-{name}").pixmap(QSize(side, side), ratio)


def _swatch(ground: str, width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ground_colour(ground)))
        painter.drawRoundedRect(QRectF(0, 0, width, height), theme.px(4), theme.px(4))
    return pixmap


def _token(creature: Creature, width: int, height: int, ratio: float) -> QPixmap:
    return token_pixmap(creature, min(width, height), ratio=ratio)


class Toolbox(QWidget):
    def __init__(self, build: BuildState, kit: ToolList, generate: Callable[[], object]) -> None:
        super().__init__()
        self.build = build
        self.tiles: dict[str, Tile] = {}
        editing = [self._tile(name, partial(_icon, name)) for name in kit.editing_tools]
        terrain = [self._tile(name, partial(art.thumbnail, name)) for name in kit.terrain]
        rooms = [self._tile(name, partial(_icon, name)) for name in kit.rooms]
        tokens = [self._tile(name, partial(_token, tool.creature)) for name, tool in kit.tokens.items()]
        self.grounds = {ground: self._ground(ground) for ground in GROUNDS}
        self.unseen = UnseenTick(build.seat)
        self.roster = button("Roster", about="Place someone of the campaign who is not in this scene")
        menu = QMenu(self.roster)
        menu.aboutToShow.connect(partial(self._fill_roster, menu))
        self.roster.setMenu(menu)
        what = "an island" if build.seat.play.ruleset.in_the_sky else "a place"
        self.generate = button(
            f"Generate {what}…", generate, "primary", about=f"A map from a seed ({key_name('Ctrl+G')})"
        )
        self.own = OwnPalette(build, self._take)
        tall = build.window.height() > theme.px(900)
        page = column(
            Tiles(editing, 48, 52 if tall else 44, 4),
            heading("Ground"),
            Tiles(list(self.grounds.values()), 39, 44 if tall else 35, 5),
            heading("Terrain and rooms"),
            Tiles(terrain, 50, 72 if tall else 50),
            Tiles(rooms, 48, 52 if tall else 44, 4),
            self.own,
            row(heading("Tokens"), None, self.unseen),
            Tiles(tokens, 39, 56 if tall else 44),
            row(self.roster, *self._stock_buttons()),
            None,
            spacing=9 if tall else 4,
        )
        self.setLayout(column(scrolling(frame(page)), self.generate, margin=8))
        self.setMinimumWidth(theme.px(200))
        build.settings_changed.connect(self._refresh)
        self._refresh()

    def _tile(self, name: str, picture: Picture) -> Tile:
        tool = self.build.tools[name]
        about = f"{tool.title} ({tool.shortcut}). {tool.hint}" if tool.shortcut else tool.hint
        carried = partial(Carried, tool.title, tool.command_at) if isinstance(tool, Placer) else None
        tile = self.tiles[name] = Tile(tool.title, about, picture, carried)
        tile.clicked.connect(lambda: self._take(name))
        return tile

    def _ground(self, ground: str) -> Tile:
        about = f"Draw, stamp and paint with {ground}. The type of ground changes no rule."
        tile = Tile(ground.capitalize(), about, partial(_swatch, ground))
        tile.clicked.connect(lambda: self.build.choose_ground(ground))
        tile.clicked.connect(lambda: self.build.map_view.setFocus())
        return tile

    def _stock_buttons(self) -> list[QPushButton]:
        """The way to the panel of ready creatures, in a game that has one."""
        docks = self.build.docks
        panels = {name: panel.dock.windowTitle() for name, panel in docks.panels.items() if name in _STOCK}
        about = "Ready creatures, to drag onto the map"
        return [button(f"{title}…", partial(docks.show, name), about=about) for name, title in panels.items()]

    def _take(self, name: str) -> None:
        self.build.take(name)
        self.build.map_view.setFocus()

    def _fill_roster(self, menu: QMenu) -> None:
        play, pictures = self.build.seat.play, self.build.seat.picture
        away = [creature for who, creature in play.campaign.creatures.items() if who not in play.scene.placements]
        menu.clear()
        for creature in sorted(away, key=lambda creature: (SIDES.index(creature.side), name_order(creature.name))):
            icon = QIcon(token_pixmap(creature, theme.px(20), pictures=pictures, ratio=self.devicePixelRatioF()))
            menu.addAction(icon, caption(creature.name), partial(self._take_from_roster, creature))
        if not away:
            menu.addAction("Everyone is in this scene already").setEnabled(False)
        list_deleted_heroes(menu, self.build.seat)

    def _take_from_roster(self, creature: Creature) -> None:
        self.build.tools["roster"] = RosterPlacer(self.build, creature)
        self._take("roster")

    def _refresh(self) -> None:
        for name, tile in self.tiles.items():
            tile.setChecked(name == self.build.tool_name)
        for ground, tile in self.grounds.items():
            tile.setChecked(ground == self.build.ground)
