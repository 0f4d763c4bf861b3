"""An entry to read: its rule, and for a creature its sheet."""

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from vtt.model import Campaign, Creature
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.content.bestiary import ReadyHero, creature_of, side_of
from vtt.rules.skysea.content.schema import Content, Foe
from vtt.rules.skysea.content.summaries import facts, particulars
from vtt.ui import theme
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.skysea.sheet_view import SheetView
from vtt.ui.widgets import Elided, column, label, row


def token_of(entry: Foe | ReadyHero, size: int, ratio: float) -> QPixmap:
    creature = Creature(id=entry.id, name=entry.name, side=side_of(entry), art=entry.art, sheet=Sheet())
    return token_pixmap(creature, theme.px(size), ratio=ratio)


class EntryPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.token, self.name, self.facts = label(), Elided(role="title"), label("", "muted", wrap=True)
        self.text, self.particulars, self.sheet = label(wrap=True), label("", "muted", wrap=True), SheetView()
        names = column(self.name, self.facts, spacing=0)
        heading = row(self.token, names, spacing=8)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.text, self.particulars, self.sheet, None))

    def show_entry(self, campaign: Campaign, entry: Content, source: str = "") -> None:
        self.name.setText(entry.name)
        texts = {
            self.facts: " · ".join(filter(None, (facts(entry), source))),
            self.text: entry.text[:2000],
            self.particulars: "\n".join(particulars(campaign, entry))[:3000],
        }
        for line, text in texts.items():
            line.setText(text)
            line.setVisible(bool(text))
        for part in (self.token, self.sheet):
            part.setVisible(isinstance(entry, Foe | ReadyHero))
        if isinstance(entry, Foe | ReadyHero) and isinstance(sheet := creature_of(campaign, entry).sheet, Sheet):
            self.token.setPixmap(token_of(entry, 46, self.devicePixelRatioF()))
            self.sheet.show_sheet(campaign, sheet)
