"""The Cast panel: ready-made characters and the campaign's own, to put on the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from vtt.engine import Command, Play
from vtt.engine.commands.creatures import Place
from vtt.engine.commands.library import entrance
from vtt.model import Creature, Spot
from vtt.rules.ardor.character.edits import MOST_AT_ONCE, AddCharacters, unhurt_copy
from vtt.rules.ardor.character.sheet import SECTIONS, ArdorSheet
from vtt.rules.ardor.content.bestiary import stock_characters
from vtt.rules.ardor.content.catalog import skills_of
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.inputs import NumberInput
from vtt.ui.map.input.panel_drag import Carried
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.panels.unseen_tick import UnseenTick
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, called, column, frame, label, row, scrolling, tip
from vtt.words import has_words


def _summary(play: Play, sheet: ArdorSheet) -> str:
    skills = [f"{each.name} d{sheet.skill(each.id)}" for each in skills_of(play, sheet) if each.id in sheet.skills]
    traits = [[trait.title for trait in sheet.section(section)] for section in SECTIONS if section != "injuries"]
    lines = [sheet.concept, f"Vigor {sheet.max_vigor} · Ardor {sheet.ardor}", *map(", ".join, (skills, *traits))]
    return "\n".join(line[:300] for line in lines if line)


def _own(play: Play) -> list[Creature]:
    """Heroes who are elsewhere, and one of each kind of the others."""
    kinds: dict[str, Creature] = {}
    for creature in play.campaign.creatures.values():
        if creature.side == "heroes" and creature.id not in play.scene.placements and creature.sheet:
            kinds[creature.id] = creature
        elif creature.side != "heroes" and creature.sheet:
            kinds.setdefault(creature.name.rstrip("0123456789 ") + " ", creature)
    return sorted(kinds.values(), key=lambda creature: (creature.side != "heroes", creature.name.casefold()))


def _look(line: Creature | str) -> object:
    return line if isinstance(line, str) else (line.id, line.name, line.side, line.art, line.portrait)


class _CastList(QListWidget):
    def __init__(self, carried: Callable[[], Carried | None]) -> None:
        super().__init__()
        self._carried = carried
        self.setDragEnabled(True)
        self.ensurePolished()  # Or the first rows are measured without the stylesheet's padding.
        self.setToolTip(tip("Drag a character onto the map, or choose one and click Add."))

    def startDrag(self, actions: Qt.DropAction) -> None:
        if carried := self._carried():
            carried.carry(self, self.currentItem().icon().pixmap(theme.px(44)))


class CastPanel(QWidget):
    def __init__(
        self, seat: QtSeat, build: Callable[[Creature, Spot | None], object], new: Callable[[], object]
    ) -> None:
        super().__init__()
        self.seat, self._build = seat, build
        self._rows: list[Creature | str] = []
        self._spans: object = None
        self.search = called("Search the cast", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        self.search.textChanged.connect(self.refresh)
        self.list = called("Characters to add", _CastList(self.carried))
        self.list.setIconSize(QSize(theme.px(28), theme.px(28)))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_chosen)
        self.list.itemDoubleClicked.connect(self._add)
        self.summary = label(role="muted", wrap=True)
        summary = scrolling(frame(column(self.summary, None)))
        summary.setFixedHeight(theme.px(120))
        self.count = NumberInput(1, MOST_AT_ONCE, prefix="× ").describe("How many")
        self.span = ChoiceInput(letters=12).describe("Where")
        self.unseen = UnseenTick(seat, "Unseen by players")
        self.add = button("Add", self._add, "primary")
        self.adapt = button("Adapt…", self._adapt, about="Start a new character from this one")
        self.new = button("New…", new, about="Build a character from nothing")
        where = row(self.count, self.span)
        where.setStretch(1, 1)
        buttons = row(self.new, self.adapt, self.add)
        self.setLayout(column(self.search, self.list, summary, where, self.unseen, buttons, margin=10))
        seat.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        play, query = self.seat.play, self.search.text()
        rows: list[Creature | str] = []
        for title, some in (("READY-MADE", stock_characters(play)), ("IN THIS CAMPAIGN", _own(play))):
            found = [each for each in some if has_words(each.name, query)]
            rows += [title, *found] if found else []
        chosen, old, self._rows = self.chosen(), self._rows, rows
        if list(map(_look, rows)) != list(map(_look, old)):
            self._fill(chosen)
        spans = [(each.id, f"In {each.name or 'an unnamed span'}") for each in play.scene.ground_spans()]
        if spans != self._spans:
            self._spans = spans
            self.span.offer(
                {None: "Beside their own side"} | dict(sorted(spans, key=lambda pair: pair[1])), self.span.value()
            )
        self._show_chosen()

    def _fill(self, chosen: Creature | None) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            for each in self._rows:
                item = QListWidgetItem(each if isinstance(each, str) else each.name[:80])
                if isinstance(each, str):
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                    item.setFont(theme.font(11, bold=True))
                    item.setForeground(theme.colour("muted"))
                else:
                    item.setIcon(QIcon(token_pixmap(each, 56, pictures=self.seat.picture)))
                self.list.addItem(item)
            same = (
                n for n, each in enumerate(self._rows) if chosen and isinstance(each, Creature) and each.id == chosen.id
            )
            self.list.setCurrentRow(next(same, 1))

    def chosen(self) -> Creature | None:
        index = self.list.currentRow()
        found = self._rows[index] if 0 <= index < len(self._rows) else None
        return found if isinstance(found, Creature) else None

    def _show_chosen(self) -> None:
        chosen = self.chosen()
        sheet = chosen.sheet if chosen else None
        self.summary.setText(
            _summary(self.seat.play, sheet) if isinstance(sheet, ArdorSheet) else "Nobody by that name."
        )
        for each in (self.add, self.adapt):
            each.setEnabled(chosen is not None)
        self.count.setEnabled(chosen is not None and chosen.side != "heroes")
        self.unseen.setEnabled(chosen is not None and not chosen.in_party)

    def _spot(self, creature: Creature) -> Spot | None:
        return Spot(span=self.span.value()) if self.span.value() else entrance(self.seat.play, creature.side)

    def _add(self) -> None:
        chosen = self.chosen()
        at = self._spot(chosen) if chosen else None
        if chosen and at:
            self.seat.do(self._arrival(chosen, at))
        else:
            self.seat.say("There is no ground to stand on yet. Draw some in Build mode.")

    def _arrival(self, chosen: Creature, at: Spot) -> Command:
        """A hero comes in person; of anyone else, copies."""
        if chosen.side == "heroes":
            return Place(who=chosen.id, to=at)
        count, unseen = self.count.value(), self.unseen.isChecked()
        return AddCharacters(creature=unhurt_copy(chosen), at=at, count=count, unseen=unseen)

    def carried(self) -> Carried | None:
        chosen = self.chosen()
        return Carried(chosen.name, partial(self._arrival, chosen)) if chosen else None

    def _adapt(self) -> None:
        if chosen := self.chosen():
            self._build(unhurt_copy(chosen), Spot(span=self.span.value()) if self.span.value() else None)
