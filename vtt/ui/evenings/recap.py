"""An evening's recap, to read aloud or hand to the players."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.engine.commands.creatures import Edit
from vtt.engine.party.evenings import evenings_in_order
from vtt.engine.party.recap import Recap
from vtt.ui.background import wait_for
from vtt.ui.forms.choices import ChoiceInput, SegmentsInput
from vtt.ui.seat import QtSeat
from vtt.ui.shell.parts import Parts
from vtt.ui.widgets import button, clear, column, default_button, frame, label, row, scrolling
from vtt.ui.widgets.dialog import Dialog

_NOTHING = "The log has nothing to tell of that evening."


def _read(seat: QtSeat, near: QWidget, number: int, players: bool) -> Recap:
    return wait_for(near, "Reading the log…", partial(seat.recap, number, players), only_reads=True)


def show_recap(seat: QtSeat, window: QWidget, parts: Parts, number: int | None = None, unasked: bool = False) -> None:
    """By default, that of the last evening that has ended. One that is `unasked` for is shown only if it has news."""
    evenings = evenings_in_order(seat.play.campaign)
    if number is None:
        number = max((each.number for each in evenings if each.ended), default=len(evenings))
    with seat.telling():
        if (found := _read(seat, window, number, False)).parts or not unasked:
            RecapDialog(seat, window, parts, number, found).open()
        else:
            seat.say(f"Evening {number + 1} begins.")


class RecapDialog(Dialog):
    def __init__(self, seat: QtSeat, window: QWidget, parts: Parts, number: int, first: Recap) -> None:
        super().__init__(window, "Recap")
        self.seat, self._parts = seat, parts
        names = {each.number: f"Evening {each.number}" for each in evenings_in_order(seat.play.campaign)[::-1]}
        self.evening = ChoiceInput(names | ({} if number else {0: "Before evening 1"}), 0)
        self.evening.describe("Evening").set_value(number)
        self.version = SegmentsInput({False: "GM's", True: "Players'"}).describe("Version").set_value(seat.for_players)
        self.title, self._lines = label(role="title"), column(spacing=3)
        self.keep = button("Keep as a shared note", self._keep, about="The players' version, to edit in the journal")
        self.share = button("Show the players", self._share, about="Their version, kept as a note, on their screen")
        head = row(self.title, None, self.evening, self.version)
        foot = row(self.keep, self.share, None, default_button("Close", self.accept))
        self.setLayout(column(head, scrolling(frame(column(self._lines, None))), foot, margin=14, spacing=10))
        self.resize(window.width() * 11 // 20, window.height() * 7 // 10)
        for each in (self.version, self.keep, self.share):
            each.setVisible(not seat.for_players)
        for choice in (self.evening, self.version):
            choice.changed.connect(self._refresh)
        seat.mode_changed.connect(self.reject)
        self._show(first)

    @property
    def _note(self) -> str:
        return f"recap-of-evening-{self.evening.value()}"

    def _refresh(self) -> None:
        with self.seat.telling():
            self._show(_read(self.seat, self, self.evening.value(), self.version.value()))

    def _show(self, recap: Recap) -> None:
        self.title.setText(recap.title)
        clear(self._lines)
        for part in recap.parts:
            self._lines.addWidget(label(part.heading, "strong", wrap=True))
            self._lines.addWidget(label(part.text, wrap=True))
            self._lines.addSpacing(8)
        if not recap.parts:
            self._lines.addWidget(label(_NOTHING, "muted", wrap=True))
        self.keep.setText("Open the note" if self._note in self.seat.play.campaign.notes else "Keep as a shared note")
        self.keep.setAccessibleName(self.keep.text())

    def _shared(self) -> bool:
        """Make the note, or share the one that there is, which the GM may have rewritten."""
        old = self.seat.play.campaign.notes.get(self._note)
        values: dict[str, object] = {"shared": True}
        with self.seat.telling():
            if old is None:
                recap = _read(self.seat, self, self.evening.value(), True)
                values |= {"title": recap.title, "text": recap.markdown or _NOTHING}
            edit = Edit(key=("notes", self._note), values=values, title="Share the recap")
            return bool(old and old.shared) or self.seat.do(edit)
        return False

    def _keep(self) -> None:
        note = self._note
        if note in self.seat.play.campaign.notes or self._shared():
            self.accept()
            self._parts.call("journal.panel:Journal.bring_up", note=note)

    def _share(self) -> None:
        note = self._note
        if self._shared():
            self.accept()
            self._parts.call("players.screen_controls:ScreenControls.show_handout", note=note)
