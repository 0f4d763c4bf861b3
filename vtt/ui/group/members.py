"""The creatures that are selected together."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vtt.seats import ChangeSet
from vtt.ui.seat import QtSeat


class Group(QObject):
    """One for each seat. A group takes the place of the selection and its target, until the next selection or round."""

    changed = Signal()

    @staticmethod
    def of(seat: QtSeat) -> "Group":
        return seat.findChild(Group, options=Qt.FindChildOption.FindDirectChildrenOnly) or Group(seat)

    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self.members: tuple[str, ...] = ()
        self._clicked: str | None = None
        """Whoever was clicked since the table last changed. One whom the program selected starts no group."""
        self._revision, self._round = seat.revision, ""
        self._changing = QTimer(self, interval=0, singleShot=True)
        seat.changed.connect(self._on_change)
        seat.selection_changed.connect(self._on_selection)
        seat.mode_changed.connect(self.clear)

    def choose(self, creatures: Iterable[str]) -> None:
        placed = self.seat.play.scene.placements
        members = tuple(who for who in dict.fromkeys(creatures) if who in placed and self.seat.may_play(who))
        if members and self.seat.building:
            return
        if members:
            self._round = self.seat.round.title
            self.seat.select(None)
        if members != self.members:
            self.members = members
            self.changed.emit()

    def clear(self) -> None:
        self.choose(())

    def choose_party(self) -> None:
        from vtt.engine.commands.groups import party_of

        self.choose(party_of(self.seat.play))
        if not self.members:
            self.seat.say("Nobody of the party is in this scene.")

    def click(self, who: str | None, shift: bool) -> bool:
        """Shift+click adds a creature, or takes it out. Returns False for a click that is the seat's to handle."""
        seat, members = self.seat, self.members
        if not shift or seat.building:
            self.clear()
            self._clicked = who
            return False
        if who and not seat.may_play(who):
            seat.say("Only those whom you play can be selected together.")
        elif who in members:
            self.choose(other for other in members if other != who)
        elif who:
            first = [each for each in (seat.selected, seat.target) if each and each == self._clicked]
            self.choose([*(members or first), who])
        return True

    def _on_change(self, change: ChangeSet) -> None:
        self._clicked, self._revision = None, self.seat.revision
        self._changing.start()
        if self.members and (change.everything or self.seat.round.title != self._round):
            self.clear()
        elif self.members and not self.seat.prompt:
            self.choose(self.members)

    def _on_selection(self) -> None:
        """The program selects whoever is next to act, but not over a group."""
        if self.members and self.seat.selected and not self.seat.prompt:
            if self._changing.isActive() or self._revision != self.seat.revision:
                self.seat.select(None)
            else:
                self.clear()
