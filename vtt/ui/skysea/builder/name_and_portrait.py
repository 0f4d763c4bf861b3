"""A new hero's name and picture."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from vtt.engine.library import FACE, token_art
from vtt.model import Creature
from vtt.rules.skysea.character.sheet import Sheet
from vtt.ui import theme
from vtt.ui.forms.choices import id_choices
from vtt.ui.map.tokens.faces import new_face
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.pictures.portrait import choose_portrait
from vtt.ui.widgets import Elided, button, called, clear, column, frame, row
from vtt.ui.widgets.flow import Flow
from vtt.ui.widgets.popups import drop_down


class NameAndPortrait(QWidget):
    named = Signal(str)
    more_names = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.portrait: bytes | None = None
        self._sheet = Sheet()
        self.art = new_face()
        self.name = called("The hero's name", QLineEdit(placeholderText="Name"))
        self.name.setFont(theme.font(18, bold=True, serif=True))
        self.name.textChanged.connect(self._renamed)
        self.subtitle = Elided(role="muted")
        self.token = button("", self._open_menu, "flat", about="Choose a portrait")
        self.token.setIconSize(QSize(theme.px(60), theme.px(60)))
        self.token.setStyleSheet("padding: 0")
        self.menu = QMenu(self)
        self.menu.addAction("Another face", self.reshuffle)
        self.menu.addAction("A picture of your own…", self._choose_picture)
        drawings = self.menu.addMenu("One of our drawings")
        drawings.setStyleSheet("QMenu { menu-scrollable: 1; }")
        drawings.aboutToShow.connect(partial(self._fill_drawings, drawings))
        self._flow = Flow()
        self.suggestions = frame(self._flow)
        self.setLayout(
            column(row(self.token, column(self.name, self.subtitle, spacing=2), spacing=8), self.suggestions)
        )
        self._draw()

    def suggest(self, names: list[str]) -> None:
        clear(self._flow)
        for name in names:
            self._flow.addWidget(button(name[:30], partial(self.name.setText, name), "chip", about="Use this name"))
        if names:
            self._flow.addWidget(button("Others", self.more_names.emit, "chip", about="Suggest other names"))
        self._flow.addWidget(button("Another face", self.reshuffle, "chip", about="Put another face together"))
        self._flow.addWidget(button("Portrait…", self._open_menu, "chip"))

    def show_sheet(self, sheet: Sheet) -> None:
        """The face follows the origin and the calling."""
        self._sheet = sheet
        self._draw()

    def reshuffle(self) -> None:
        self._show_as(None, new_face())

    def vary(self) -> None:
        """Take another face, unless a picture or a drawing has been chosen."""
        if FACE.fullmatch(self.art):
            self.reshuffle()

    def _renamed(self, name: str) -> None:
        self._draw()
        self.named.emit(name)

    def _icon(self, art: str, portrait: bytes | None, size: int) -> QIcon:
        # The token's cache goes by the portrait's name.
        name = f"draft-{hash(portrait)}" if portrait else None
        called = self.name.text().strip() or "?"
        hero = Creature(id="", name=called, side="heroes", sheet=self._sheet, art=art, portrait=name)
        return QIcon(token_pixmap(hero, theme.px(size), pictures=lambda _: portrait, ratio=2.0))

    def _draw(self) -> None:
        self.token.setIcon(self._icon(self.art, self.portrait, 60))

    def _open_menu(self) -> None:
        drop_down(self.menu, self.token)

    def _fill_drawings(self, menu: QMenu) -> None:
        for pick in id_choices(token_art()) if menu.isEmpty() else ():
            art = str(pick.value)
            menu.addAction(self._icon(art, None, 24), pick.label, partial(self._show_as, None, art))

    def _choose_picture(self) -> None:
        if portrait := choose_portrait(self):
            self._show_as(portrait, "")

    def _show_as(self, portrait: bytes | None, art: str) -> None:
        self.portrait, self.art = portrait, art
        self._draw()
