"""One audience's place at the table: what it sees, what it has selected, and what it may do."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from vtt.document import ChangeSet, Document
from vtt.engine import Action, Badge, Command, CreatureSummary, Event, Play, Reply, Round
from vtt.engine.secrets import players_event, players_view
from vtt.errors import Refused, UserError
from vtt.model import Campaign
from vtt.model.changes import apply, diff
from vtt.ui.odds.adviser import Adviser

_EVERYTHING = ChangeSet(everything=True)


def summary_of(play: Play, who: str) -> CreatureSummary:
    """A creature at a glance, with its status and free-text conditions."""
    creature = play.creature(who)
    summary = play.ruleset.summary(play, who) if creature.sheet else CreatureSummary(subtitle="Marker")
    gone = creature.status != "present"
    status = [Badge(creature.status, creature.status.capitalize())] if gone else []
    typed = [Badge(f"typed:{text}", text) for text in creature.conditions]
    badges = {badge.id: badge for badge in (*status, *summary.badges, *typed)}
    return CreatureSummary(summary.life, summary.meters, tuple(badges.values()), summary.down or gone, summary.subtitle)


class QtSeat(QObject):
    """Widgets draw from `play` alone, which for players holds no secrets, and change things through `do`."""

    changed = Signal(object)
    """A ChangeSet, in terms of what this seat sees."""
    selection_changed = Signal()
    mode_changed = Signal()
    said = Signal(str, object)
    """A short message, with the command that the GM may force through, or None."""
    form_wanted = Signal(object)
    """An Action whose fields are to be shown."""

    def __init__(self, document: Document, *, for_players: bool = False, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.for_players = for_players
        self.selected: str | None = None
        self.target: str | None = None
        self._just_aimed = False
        """Nothing has happened since the target was chosen, so a click on it is a second click."""
        self.building = False
        self.adviser = Adviser(self, silent=True)
        self.past: Campaign | None = None
        """An earlier state that is being looked at, read-only."""
        self.pinned_scene: str | None = None
        """The scene that this seat stays on, wherever the GM goes."""
        self._forms: dict[type[Command], Callable[[Action], object]] = {}
        self._summaries: dict[str, CreatureSummary] = {}
        self._round: Round | None = None
        self.play = self._look()
        self._unsubscribe = document.subscribe(self._on_change)

    def leave(self) -> None:
        """Stop following the document."""
        self._unsubscribe()
        self._unsubscribe = lambda: None

    # What is seen

    def _whole(self) -> Play:
        campaign = self.past or self.document.campaign
        wanted = (self.pinned_scene, self.document.scene_id, *campaign.scenes)
        return Play(self.document.ruleset, campaign, next(s for s in wanted if s and s in campaign.scenes))

    def _look(self) -> Play:
        return players_view(self._whole()) if self.for_players else self._whole()

    def _on_change(self, change: ChangeSet, in_time: bool = False) -> None:
        old, new = self.play, self._look()
        if change.everything or old.scene_id != new.scene_id:
            change = _EVERYTHING
        elif self.for_players or in_time or self.past is not None:
            changes = list(diff(old.campaign, new.campaign))
            # Records that didn't change keep their identity, which the views' caches go by.
            new.campaign = apply(old.campaign, changes)
            here = in_time or (self.past is None and new.scene_id == self.document.scene_id)
            events = change.events if here else ()
            heard = tuple(seen for event in events if (seen := self.hear(event)))
            change = ChangeSet(frozenset(each.key for each in changes), heard, False)
        self.play, self._summaries, self._round = new, {}, None
        was, self._just_aimed = (self.selected, self.target), False
        placed = new.scene.placements
        self.selected = self.selected if self.selected in placed else None
        self.target = self.target if self.target in placed and self.selected else None
        self.changed.emit(change)
        if was != (self.selected, self.target):
            self.selection_changed.emit()

    def hear(self, event: Event) -> Event | None:
        """An event as this audience reads it; None when it doesn't."""
        return players_event(self._whole(), event) if self.for_players else event

    def summary(self, who: str) -> CreatureSummary:
        if who not in self._summaries:
            self._summaries[who] = summary_of(self.play, who)
        return self._summaries[who]

    @property
    def round(self) -> Round:
        if self._round is None:
            self._round = self.play.ruleset.round(self.play)
        return self._round

    @property
    def sees_odds(self) -> bool:
        return not self.for_players or self.play.campaign.open_numbers

    def set_for_players(self, for_players: bool) -> None:
        if for_players != self.for_players:
            self.for_players, self.building = for_players, False
            self._on_change(_EVERYTHING)
            self.mode_changed.emit()

    def set_building(self, building: bool) -> None:
        if building != self.building and not self.for_players:
            self.building = building
            self.aim(None)
            self.mode_changed.emit()

    def look_at(self, past: Campaign | None, events: tuple[Event, ...] = ()) -> None:
        """Show an earlier state, or with None the present again. The events that led to it are played."""
        self.past = past
        self._on_change(ChangeSet(events=events), in_time=True)

    def pin_scene(self, scene: str | None) -> None:
        self.pinned_scene = scene
        self._on_change(_EVERYTHING)

    # What is selected

    def select(self, who: str | None, target: str | None = None) -> None:
        self._just_aimed = target is not None
        if (who, target) != (self.selected, self.target):
            self.selected, self.target = who, target
            self.selection_changed.emit()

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

    # What may be done

    def may_play(self, who: str) -> bool:
        """The GM plays anyone; players play the heroes, and whoever else has a player."""
        creature = self.play.campaign.creatures.get(who)
        return creature is not None and (
            not self.for_players or creature.side == "heroes" or creature.player is not None
        )

    def may_do(self, command: Command) -> bool:
        """Players may act, and keep their own sheets. All other edits are the GM's."""
        if not self.for_players:
            return True
        involved = command.involves()
        return self.may_play(involved[0]) if involved else not command.is_edit

    def do(self, command: Command, waive: bool = False) -> bool:
        """Run a command, or say why not."""
        if not self.may_do(command) or (waive and self.for_players):
            self.say("That is for the GM to do.")
            return False
        try:
            self._check_present()
            self.document.do(command, waive=waive)
        except UserError as error:
            self._explain(command, error)
            return False
        return True

    def _check_present(self) -> None:
        if self.past is not None:
            raise Refused("This is the past. Return to the present first.")

    def _explain(self, command: Command, error: UserError) -> None:
        in_the_way = self.past is not None or (self.document.request is not None and not command.is_edit)
        bar = command.barred(self.play) if isinstance(error, Refused) and not in_the_way else None
        if self.for_players and isinstance(error, Refused) and not in_the_way:
            # The true reason may name a secret.
            self.say(bar.reason if bar else "Something prevents that. Ask the GM.")
        else:
            self.said.emit(str(error), command if bar and bar.waivable and not self.for_players else None)

    def attempt(self, step: Callable[[], object]) -> bool:
        """Call something on the document, or say why it can't be done."""
        try:
            self._check_present()
            step()
        except UserError as error:
            self.say(str(error))
            return False
        return True

    def answer(self, reply: Reply) -> bool:
        return self.attempt(lambda: self.document.answer(reply))

    def describe(self, command: Command) -> Action:
        return self.play.ruleset.describe(self.play, command)

    def act(self, action: Action) -> None:
        """Run an action, by way of its form if it has one."""
        if action.form:
            self.show_form(action)
        else:
            self.do(action.command)

    def show_form(self, action: Action) -> None:
        self._forms.get(type(action.command), self.form_wanted.emit)(action)

    def set_form(self, kind: type[Command], show: Callable[[Action], object]) -> None:
        """Use a ruleset's own form for one class of command."""
        self._forms[kind] = show

    def say(self, text: str) -> None:
        self.said.emit(text, None)
