"""Making or changing an entry of the campaign's own. It is checked exactly as a pack's is."""

from typing import Any, cast

from PySide6.QtWidgets import QWidget

from vtt.engine import OUTCOMES, Command
from vtt.engine.commands.library import KeepEntries
from vtt.errors import BadInput
from vtt.rules.skysea.content.bestiary import fresh_key
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.library import LIBRARY, entry_of
from vtt.rules.skysea.content.schema import Challenge, Content
from vtt.storage.packs.entries import read_entry
from vtt.ui import theme
from vtt.ui.forms.effects import EffectsInput
from vtt.ui.forms.groups import Form
from vtt.ui.skysea.forms import EDITABLE, entry_form
from vtt.ui.skysea.library.preview import EntryPreview
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets import column, frame, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog


class EntryEditor(CommandDialog):
    def __init__(self, sources: LibrarySource, start: Content, parent: QWidget, *, new: bool) -> None:
        """With `new`, what is saved gets an id of its own, and `start` stays as it was."""
        self.kind = type(start)
        title = f"New {EDITABLE[self.kind][0]}" if new else f"Edit {start.name}"
        super().__init__(sources.seat, parent, title, "Save")
        self.sources, self.start, self.new = sources, start, new
        self.form, self.preview = entry_form(self.kind, sources.campaign), EntryPreview()
        values = start.model_dump()
        for outcome in OUTCOMES if self.kind is Challenge else ():
            effects = EffectsInput(sources.seat.play, lambda: {"whom": "cause"}, nested=True)
            cast("Form", self.form.inputs[outcome]).add("effects", "Other effects", effects)
            values[outcome]["effects"] = getattr(start, outcome).effects
        self.form.set_value(values)
        self.form.changed.connect(self._refresh)
        side = scrolling(self.preview)
        side.setFixedWidth(theme.px(336))
        self.lay_out(row(scrolling(frame(column(self.form, None))), side, spacing=14), 1080, 780)
        self._refresh()
        self.form.inputs["name"].setFocus()

    def content(self, name: str = "") -> Content:
        """What the form holds, with `name` standing in while it has none. Raises BadInput."""
        values: dict[str, Any] = self.start.model_dump() | self.form.value()
        values["name"] = values["name"] or name
        key = fresh_key(values["name"], every(self.sources.campaign, self.kind)) if self.new else self.start.id
        content = read_entry(LIBRARY, self.kind.kind, key, values | {"id": key, "ours": False})
        assert isinstance(content, Content)
        return content

    def _refresh(self) -> None:
        try:
            content = self.content(self.windowTitle())
        except BadInput as error:
            self.show_fault(str(error))
        else:
            self.preview.show_entry(self.sources.campaign, content)
            self.show_fault("" if self.form.inputs["name"].value() else "Give it a name.")

    def command(self) -> Command:
        content = self.content()
        title = f"{'Make' if self.new else 'Edit'} {content.name}"
        return KeepEntries(entries=(entry_of(content),), needed=self.sources.behind(content), title=title)
