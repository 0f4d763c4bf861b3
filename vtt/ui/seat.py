"""A seat in a window: with Qt's signals, a selection, and forms."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from vtt.document import Document
from vtt.engine import Action, Adjustment, Command, RollingCommand
from vtt.errors import Cancelled, UserError
from vtt.seats import GM, SHARED_SCREEN, ChangeSet, Seat
from vtt.ui.odds.adviser import Adviser


class QtSeat(Seat, QObject):
    """Widgets draw from `play` alone, which for players holds no secrets, and change things through the seat."""

    changed = Signal(object)
    """A ChangeSet, in terms of what this seat sees."""
    settled = Signal()
    """Follows `changed`, once the selection has followed play: for costly work that depends on both."""
    selection_changed = Signal()
    mode_changed = Signal()
    adjustment_changed = Signal()
    placing_changed = Signal(bool)
    said = Signal(str, object)
    """A short message, with the command that the GM may force through, or None."""
    sheet_wanted = Signal(str)
    """The id of a creature whose full sheet is to be shown."""
    form_wanted = Signal(object)
    """An Action whose fields are to be shown."""

    def __init__(self, document: Document, *, for_players: bool = False, parent: QObject | None = None) -> None:
        QObject.__init__(self, parent)
        Seat.__init__(self, document, SHARED_SCREEN if for_players else GM)
        self.selected: str | None = None
        self.target: str | None = None
        self._absent: str | None = None
        """A hero who is not on this map, and whose sheet is open."""
        self._just_aimed = False
        """Nothing has happened since the target was chosen, so a click on it is a second click."""
        self.building = False
        self.in_realm = False
        """The realm's map takes the place of the scene's, in neither Build nor Play."""
        self.placing_unseen = False
        """New creatures are staged unseen."""
        self.adjustment = Adjustment()
        """What the GM adds to the next roll that is started from this seat."""
        self.adviser = Adviser(self, silent=True)

    def for_shared_screen(self, parent: QObject) -> "QtSeat":
        """Another seat at the same document, for the players."""
        return QtSeat(self._document, for_players=True, parent=parent)

    def on_change(self, change: ChangeSet) -> None:
        was, self._just_aimed = (self.selected, self.target, self._absent), False
        placed = self.play.scene.placements
        if self._absent in placed or self._absent not in self.play.campaign.creatures:
            self.selected, self._absent = self._absent or self.selected, None
        self.selected = self.selected if self.selected in placed else None
        self.target = self.target if self.target in placed and self.selected else None
        self.changed.emit(change)
        if was != (self.selected, self.target, self._absent):
            self.selection_changed.emit()
        self.settled.emit()

    def set_for_players(self, for_players: bool) -> None:
        if for_players != self.for_players:
            self.building = False
            self.sit(SHARED_SCREEN if for_players else GM)
            self.mode_changed.emit()

    def set_building(self, building: bool) -> None:
        """Go to Build or to Play."""
        building = building and not self.for_players
        if building != self.building or self.in_realm:
            self.building, self.in_realm = building, False
            self.aim(None)
            self.mode_changed.emit()

    def set_in_realm(self, in_realm: bool) -> None:
        if in_realm != self.in_realm and self.play.ruleset.in_the_sky:
            self.building, self.in_realm = False, in_realm
            self.mode_changed.emit()

    def toggle_realm(self) -> None:
        self.set_in_realm(not self.in_realm)

    @property
    def mode(self) -> str:
        return "realm" if self.in_realm else "build" if self.building else "play"

    def toggle_building(self) -> None:
        self.set_building(not self.building)

    def place_unseen(self, unseen: bool) -> None:
        self.placing_unseen = unseen
        self.placing_changed.emit(unseen)

    def take_over(self, old: "QtSeat") -> None:
        self.place_unseen(old.placing_unseen)
        self.set_for_players(old.for_players)
        self.set_building(old.building)
        self.set_in_realm(old.in_realm)
        self.set_adjustment(old.adjustment)
        self.select(old.viewed, old.target)

    # What is selected

    @property
    def viewed(self) -> str | None:
        """Whose sheet is open: the selected creature's, or that of a hero who is not on this map."""
        return self.selected or self._absent

    def select(self, who: str | None, target: str | None = None) -> None:
        self._just_aimed = target is not None
        placed = self.play.scene.placements
        new = (who, target if target in placed else None, None) if who in placed else (None, None, who)
        if new != (self.selected, self.target, self._absent):
            self.selected, self.target, self._absent = new
            self.selection_changed.emit()

    def look(self, who: str) -> None:
        """A click in the tracker opens a sheet. Only with Ctrl does it choose a target."""
        aiming = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        if aiming and self.selected and who in self.play.scene.placements:
            self.aim(who)
        else:
            self.select(who)

    def aim(self, who: str | None) -> None:
        self.select(self.selected, who if self.selected not in (None, who) else None)

    def click(self, who: str | None) -> None:
        """Creature, then target. A second click on the target selects it; Ctrl makes anyone the target."""
        if who is None:
            self.select(self.selected if self.target else None)
        elif self._would_aim_at(who):
            self.aim(who)
        else:
            self.select(who)

    def _would_aim_at(self, who: str) -> bool:
        if self.building or self.selected is None or self.selected == who:
            return False
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            return True
        actor, other = self.play.creature(self.selected), self.play.creature(who)
        if (who == self.target and self._just_aimed) or not (actor.sheet and other.sheet and self.may_play(actor.id)):
            return False
        waiting = self.round.waiting
        if who in waiting and actor.id not in waiting:
            return False
        return actor.opposes(other) or (actor.side == "neutral") != (other.side == "neutral")

    # Acting, and saying why not

    def set_adjustment(self, adjustment: Adjustment) -> None:
        self.adjustment = adjustment
        self.adjustment_changed.emit()
        self.adviser.ready.emit()

    def adjusted(self, command: Command) -> Command:
        """The command with the `adjustment`, if it takes one."""
        if any(self.adjustment) and not self.for_players and isinstance(command, RollingCommand):
            return command.but(**self.adjustment._asdict())
        return command

    def do(self, command: Command, waive: bool = False, *, revision: int | None = None) -> bool:
        """The `adjustment` waits through whatever rolls no dice, such as a step before the attack."""
        adjusted = self.adjusted(command)
        done = super().do(adjusted, waive, revision=revision)
        if done and adjusted is not command and (self.pending or self.open_rolls()):
            self.set_adjustment(Adjustment())
        return done

    def act(self, action: Action) -> None:
        """Run an action, by way of its form if it has one."""
        if action.form:
            self.show_form(action)
        else:
            self.do(action.command)

    def show_form(self, action: Action) -> None:
        self.form_wanted.emit(action)

    def refuse(self, error: UserError, waivable: Command | None = None) -> None:
        self.said.emit(str(error), waivable)

    def say(self, text: str) -> None:
        self.said.emit(text, None)

    @contextmanager
    def telling(self) -> Iterator[None]:
        """Say why what is tried inside could not be done, unless the user stopped it."""
        try:
            yield
        except Cancelled:
            pass
        except UserError as error:
            self.refuse(error)
