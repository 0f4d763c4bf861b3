"""A seat: one viewer's view of the open document, and the one check on all that they do to it."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vtt.campaign.people import people_actions
from vtt.document import ChangeSet, Way
from vtt.engine import Action, Adjustment, Choose, Command, Event, Play, Reply
from vtt.engine.command import only_an_ambush_bars
from vtt.engine.commands.mending import Mend
from vtt.errors import Refused, UserError
from vtt.model import Campaign
from vtt.seats.prompt import undecided
from vtt.seats.timeline import Timeline
from vtt.seats.view import EVERYTHING, SeatView
from vtt.seats.viewer import FOR_THE_GM, SHARED_SCREEN, Viewer

if TYPE_CHECKING:
    from vtt.engine.party.recap import Recap
    from vtt.seats.files import Export, ImportedFile
    from vtt.storage.campaign_file.store import Report

Creatures = Iterable[str | None] | None
"""Those for whom something is done. None, for them or among them, stands for the GM."""


class Seat(SeatView):
    """Each method that changes something returns True, or hands the reason why it can't to `refuse`."""

    def refuse(self, error: UserError, waivable: Command | None = None) -> None:
        """Raise the error. A seat in a window says it instead, and offers the GM the command to force through."""
        raise error

    def sit(self, viewer: Viewer) -> None:
        """Give the seat to another viewer."""
        self.viewer, self.past, self.prompt = viewer, None, None
        self._follow(EVERYTHING, in_time=True)

    # What may be done

    def may_play(self, who: str | None) -> bool:
        return self.viewer.plays(self.play.campaign, who)

    def may_do(self, command: Command) -> bool:
        return not self.for_players or self._may(self._acts_for(command))

    def actions(self, who: str, target: str | None = None) -> list[Action]:
        """What this viewer might have a creature do, barred or not."""
        play = self.play
        if not (self.may_play(who) and play.creature(who).sheet):
            return []
        offered = (*play.ruleset.actions(play, who, target), *people_actions(play, who))
        return [action for action in offered if not self.for_players or action.command.given_by != "gm"]

    def table_actions(self) -> list[Action]:
        """What this viewer might have the whole party do."""
        return [action for action in self.play.ruleset.table_actions(self.play) if self.may_do(action.command)]

    def describe(self, command: Command) -> Action:
        return self.play.ruleset.describe(self.play, command)

    def step_label(self, way: Way, *, journal: bool = False) -> str | None:
        """The name of the step that undo or redo would take, if it is this viewer's to take."""
        step = self._document.next_step(way, journal=journal, scene=self.play.scene_id)
        return step.label if step and self.past is None and self._may(self._step_by(way, journal)) else None

    def conflict(self, way: Way) -> str | None:
        """What to tell the GM first, when a later step elsewhere touched the same records."""
        return None if self.for_players else self._document.conflict(way, scene=self.play.scene_id)

    # The one check

    def _may(self, creatures: Creatures) -> bool:
        return self.viewer.may_act_for(self.play.campaign, creatures)

    def _check(self, creatures: Creatures, fresh: bool = True) -> None:
        if not fresh:
            raise Refused("The table has moved on since then. Look again.")
        if not self._may(creatures):
            raise Refused(FOR_THE_GM)
        if self.past is not None:
            raise Refused("This is the past. Return to the present first.")

    def _change(self, creatures: Creatures, change: Callable[[], object], fresh: bool = True) -> bool:
        try:
            self._check(creatures, fresh)
            change()
        except UserError as error:
            self.refuse(error)
            return False
        return True

    def _is_current(self, revision: int | None) -> bool:
        return revision in (None, self.revision)

    def _knows(self, creatures: Iterable[str]) -> bool:
        return all(who in self.play.campaign.creatures for who in creatures)

    def _acts_for(self, command: Command) -> Creatures:
        creatures = command.acts_for(self.play)
        # A guessed id must not reach a creature that the players can't see.
        return creatures if creatures is not None and self._knows(command.involves()) else None

    def _step_by(self, way: Way, journal: bool) -> Creatures:
        """Players may take back only what they did themselves."""
        step = self._document.next_step(way, journal=journal, scene=self.play.scene_id)
        return step.involves[:1] or None if step and not step.is_edit and self._knows(step.involves) else None

    # Playing

    def do(self, command: Command, waive: bool = False, *, revision: int | None = None) -> bool:
        """Run a command in the scene in view. `revision` is the one that its giver saw, if that may be an old one."""
        checked = False
        try:
            self._check(self._acts_for(command) if self.for_players and not waive else None, self._is_current(revision))
            checked = command.is_edit or not self.pending
            if self.for_players and not checked:
                # The waiting action's name may be a secret.
                raise Refused("The table is waiting for an answer.")
            if self.for_players and not command.barred(self.play):
                # To be refused would give the ambush away. The GM reads of it in the log, and can undo it.
                waive = only_an_ambush_bars(self._whole(self.viewer), command)
            self._document.do(command, waive=waive, scene=self.play.scene_id)
        except UserError as error:
            by_the_rules = checked and isinstance(error, Refused) and not self.read_only
            refusal = command.barred(self.play) if by_the_rules else None
            if self.for_players and by_the_rules:
                # The true reason may name a secret.
                self.refuse(Refused(refusal.reason if refusal else "Something prevents that. Ask the GM."))
            else:
                self.refuse(error, command if refusal and refusal.waivable else None)
            return False
        return True

    def answer(self, prompt: int, reply: Reply | None) -> bool:
        """Answer the prompt with that id. With None, the program rolls the real dice that it asks for."""
        document, own, whole = self._document, self.request, self._document.request
        fresh = self.prompt is not None and self.prompt.id == prompt
        if (
            isinstance(own, Choose)
            and isinstance(whole, Choose)
            and reply == own.default
            and not whole.option(own.default)
        ):
            return self._change([option.by for option in own.options], partial(self._pass, own, whole), fresh)
        asked = own.option(str(reply)) if isinstance(own, Choose) else own
        give = document.roll_for_me if reply is None else partial(document.answer, reply)
        return self._change([asked.by] if asked else None, give, fresh)

    def _pass(self, own: Choose, whole: Choose) -> None:
        """Players pass only for their own creatures. The request is passed once nobody else has a say."""
        document, passing = self._document, {option.by for option in own.options if option.by}
        if self.for_players and undecided(document.campaign, whole, document.declined | passing).options:
            document.decline(passing)
        else:
            document.answer(own.default)

    def cancel(self) -> bool:
        """Take back the unfinished action."""
        return self._change(None, self._document.cancel)

    def reopen(self, request: str, option: str, *, revision: int | None = None) -> bool:
        """Take a late offer, with the same dice."""
        offers = (late.offer for late in self.late_offers() if late.request == request)
        by = [offer.by for offer in offers if any(variant.id == option for variant in offer.variants)]
        reopen = partial(self._document.reopen, request, option, scene=self.play.scene_id)
        return self._change(by or None, reopen, self._is_current(revision))

    def adjust(self, roll: str, adjustment: Adjustment) -> bool:
        """Add to one of the `open_rolls`, in place of what was added to it while it was open."""
        return self._change(None, partial(self._document.adjust, roll, adjustment, scene=self.play.scene_id))

    def turn(self, way: Way, *, journal: bool = False, revision: int | None = None) -> bool:
        """Undo or redo. Only the GM may where that overwrites later work."""
        document, scene = self._document, self.play.scene_id
        by = None if self.for_players and document.conflict(way, scene=scene) else self._step_by(way, journal)
        turn = document.undo if way == "undo" else document.redo
        return self._change(by, partial(turn, journal=journal, scene=scene), self._is_current(revision))

    def add_picture(self, data: bytes) -> str:
        """Keep a picture in the campaign, and return its hash. Nothing shows it until a command names it."""
        return self._document.add_picture(data)

    def land(self, imported: "ImportedFile") -> bool:
        """Add what a file holds, in one step."""
        for picture in imported.pictures:
            self.add_picture(picture)
        return self.do(imported.command)

    def export(self, players: bool = False, scene: str | None = None) -> "Export":
        """An export of the scene in view; for players, of the one that they are shown. Only the GM may name another."""
        from vtt.seats.files import Export

        players = players or self.for_players
        whole = self._whole(SHARED_SCREEN if players else self.viewer)
        if scene and not self.for_players:
            whole = Play(whole.ruleset, self.play.campaign, scene)
        return Export(self._document, whole, players)

    def recap(self, evening: int, players: bool, report: "Report") -> "Recap":
        """An evening in a few lines; for players, always their version. It may run on any thread."""
        from vtt.document.recap import recap

        return recap(self._document, evening, players=players or self.for_players, report=report)

    def refuse_own_file(self, path: Path) -> None:
        """Raise if an export to that path would overwrite the campaign."""
        self._document.store.refuse_own_file(path)

    # The GM's alone

    def show_scene(self, scene: str) -> bool:
        if self.past is not None:
            self.look_at(None)
        return scene == self.play.scene_id or self._change(None, partial(self._document.show_scene, scene))

    def set_screen(self, **changes: Any) -> None:
        """Change what the players are shown. It is no step of history, and works while looking back."""
        if not self._may(None):
            self.refuse(Refused(FOR_THE_GM))
        elif (screen := self.screen.checked(**changes)) != self.screen:
            self._document.set_screen(screen)

    def timeline(self) -> Timeline:
        """The past of the scene in view. Raises for players, since the past may hold secrets."""
        if not self._may(None):
            raise Refused("Looking back is for the GM: the past may hold secrets.")
        return Timeline(self._document)

    def mending(self, step: int) -> Mend:
        """The command that takes back just that step's losses and gains. Raises Refused, with the reason."""
        self._check(None)
        return self._document.mending(step)

    def look_at(self, past: Campaign | None, events: tuple[Event, ...] = ()) -> None:
        """Show a state from the timeline, or with None the present again. The events that led to it are played."""
        self.past = past
        self._follow(ChangeSet(events=events), in_time=True)
