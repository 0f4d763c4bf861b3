"""The selection follows play: the pair that is being asked about, and then whoever is next to act."""

from PySide6.QtCore import QObject

from vtt.ui.seat import QtSeat


class NextUp(QObject):
    def __init__(self, seat: QtSeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self._waiting: tuple[str, ...] = ()
        self._asked: int | None = None
        self._chosen: tuple[str | None, str | None] | None = None
        """What the user had selected before a prompt took the selection over."""
        seat.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        seat, prompt = self.seat, self.seat.prompt
        if seat.building or seat.past is not None:
            return
        if prompt is None:
            self._asked = None
            self._move_on()
        elif prompt.id != self._asked and prompt.about:
            self._asked, now = prompt.id, (seat.selected, seat.target)
            if not set(prompt.about[:2]) <= set(now):
                self._chosen = self._chosen or now
                seat.select(*prompt.about[:2])

    def _move_on(self) -> None:
        seat, placed = self.seat, self.seat.play.scene.placements
        (who, target), self._chosen = self._chosen or (seat.selected, seat.target), None
        was, self._waiting = self._waiting, seat.round.waiting
        due = next((each for each in self._waiting if each in placed and seat.may_play(each)), None)
        if due and self._waiting != was and who not in self._waiting:
            seat.select(due)
        elif (who, target) != (seat.selected, seat.target):
            seat.select(who if who in placed else None, target if who in placed and target in placed else None)
