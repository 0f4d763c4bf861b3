"""All of a sheet at once, saved as one step."""

from typing import Any, get_args

from PySide6.QtWidgets import QTabWidget, QWidget

from vtt.engine import Command
from vtt.errors import UserError
from vtt.rules.skysea.character.edits import EditSheet, edited
from vtt.rules.skysea.character.sheet import sheet_of, stats_of
from vtt.rules.skysea.terms import POOLS, Soul
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, id_choices
from vtt.ui.forms.groups import Form, ScoresInput
from vtt.ui.forms.inputs import LineInput, NumberInput
from vtt.ui.skysea import forms
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.skysea.sheet_view import SheetView
from vtt.ui.widgets import column, frame, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog


class SheetEditor(CommandDialog):
    def __init__(self, sources: LibrarySource, who: str, parent: QWidget) -> None:
        super().__init__(sources.seat, parent, f"{sources.seat.play.name(who)}'s sheet", "Save")
        self.sources, self.who = sources, who
        self.sheet = sheet_of(self.seat.play, who)
        self.pages = {"Gear and abilities": self._gear(), "Numbers": self._numbers(), "Nature and lore": self._nature()}
        self.tabs, self.preview = QTabWidget(), SheetView()
        for title, page in self.pages.items():
            page.set_value(self.sheet.model_dump())
            page.changed.connect(self._refresh)
            self.tabs.addTab(scrolling(frame(column(page, None))), title)
        self._start = self._values()
        side = scrolling(frame(column(self.preview, None, margin=6)))
        side.setFixedWidth(theme.px(330))
        self.lay_out(row(self.tabs, side, spacing=14), 980, 440)
        self._refresh()

    def _gear(self) -> Form:
        form = Form(margin=8)
        forms.add_gear(form, self.sources.campaign)
        stats = stats_of(self.sources.campaign, self.sheet)
        implements = [gear for gear in (*stats.held, *stats.stowed, *stats.items) if gear.charges]
        if implements and not self.seat.for_players:
            charges = ScoresInput({gear.id: NumberInput(0, 9999) for gear in implements}, None)
            form.add("charges", "Charges left", charges, "Kept from the players. A new implement rolls its own.")
        return form

    def _numbers(self) -> Form:
        form = Form(margin=8)
        form.add_across("Now", {pool: NumberInput(0, 9999) for pool in POOLS})
        forms.add_numbers(form)
        form.add("stamina_spent", "Stamina given", NumberInput(0, 9999), "Maximum Stamina given for Life at rests.")
        souls = ChoiceInput([forms.NONE, *id_choices(get_args(Soul))])
        form.add("soul", "At 0 Life", souls, "How things stand with someone who has no Life left.")
        form.add("xp", "XP", NumberInput(0, 9999))
        return form

    def _nature(self) -> Form:
        form = Form(margin=8)
        forms.add_nature(form, self.sources.campaign)
        form.add("animal", "Animal head", LineInput())
        return form

    def _values(self) -> dict[str, Any]:
        return {key: value for page in self.pages.values() for key, value in page.value().items()}

    def _changes(self) -> dict[str, Any]:
        return {key: value for key, value in self._values().items() if value != self._start[key]}

    def _refresh(self) -> None:
        try:
            sheet = edited(self.sources.campaign, self.sheet, self._changes())
        except UserError as error:
            self.show_fault(str(error))
        else:
            self.show_fault("")
            self.preview.show_sheet(self.sources.campaign, sheet, charges=not self.seat.for_players)

    def command(self) -> Command | None:
        changes = self._changes()
        edit = EditSheet(who=self.who, values=changes)
        return self.sources.using(edited(self.sources.campaign, self.sheet, changes), edit) if changes else None
