"""A seat for one player, who names what was offered and never writes a command."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from vtt.document import ChangeSet
from vtt.engine import Action, Command, Play
from vtt.engine.display.player_rules import PlayerForm
from vtt.engine.secrets import players_view
from vtt.errors import Refused, UserError
from vtt.model import Entry
from vtt.seats import orders
from vtt.seats.player import offers
from vtt.seats.player.fields import NOT_ON_OFFER, with_value
from vtt.seats.player.offers import Listing
from vtt.seats.seat import Creatures, Seat
from vtt.seats.viewer import Viewer

READ_ONLY = "The GM has made phones read-only."
MOVED_ON = "The table has moved on since then. Look again."


class PlayersRoom:
    """What the players' seats at one document share."""

    def __init__(self, stock: Callable[[], Sequence[Entry]], changed: Callable[[], None]) -> None:
        self.stock, self.changed = stock, changed
        self.read_only = False
        self._last: tuple[Play, Play] | None = None

    def view(self, whole: Play) -> Play:
        """Every player sees the same table, so its secrets are removed once."""
        last = self._last
        if last is None or last[0].campaign is not whole.campaign or last[0].scene_id != whole.scene_id:
            last = self._last = whole, players_view(whole)
        return Play(whole.ruleset, last[1].campaign, whole.scene_id)


class OpenForm(NamedTuple):
    id: int
    listing: Listing
    command: Command


class PlayerSeat(Seat):
    """It follows the document only when it is told to `catch_up`, so that nobody else's click waits for it.

    Whatever is refused raises. What only the GM may do is returned, to be put to the GM.
    """

    def __init__(self, beside: Seat, player: str, room: PlayersRoom) -> None:
        self.player, self.room = player, room
        self._missed: deque[ChangeSet] = deque(maxlen=100)
        super().__init__(beside._document, Viewer(kind="player", player=player))
        self._hero: str | None = None
        self._target: str | None = None
        self._open: OpenForm | None = None
        self._forms_opened = 0
        self._offered: dict[Listing, dict[str, Action]] = {}
        self._offered_at = 0
        self._beside_the_table = self._log_and_screen()

    # Following the document

    def _look(self) -> Play:
        return self.room.view(self._whole(self.viewer))

    def _follow(self, change: ChangeSet, in_time: bool = False) -> None:
        self._missed.append(change)
        self.room.changed()

    def catch_up(self) -> None:
        if self._missed:
            scene, missed = self.play.scene_id, list(self._missed)
            self._missed.clear()
            events = tuple(event for change in missed if change.scene == scene for event in change.events)
            super()._follow(ChangeSet(events=events, scene=scene))
            if self.play.scene_id != scene and self._open and self._open.listing in ("actions", "moves"):
                self._open = None
            was, self._beside_the_table = self._beside_the_table, self._log_and_screen()
            self.revision += was != self._beside_the_table

    def _log_and_screen(self) -> object:
        """What a player sees change while no record does."""
        screen = self.screen
        return self.log(1), screen.blank, screen.story, self.play.campaign.notes.get(screen.handout or "")

    def _check(self, creatures: Creatures, fresh: bool = True) -> None:
        if self.room.read_only:
            raise Refused(READ_ONLY)
        super()._check(creatures, fresh)

    def spend_revision(self) -> None:
        """Make a second tap stale, even after a change that shows no difference."""
        self.revision += 1

    # Whom the player is looking at

    @property
    def heroes(self) -> list[str]:
        """The player's creatures, the living and those in the scene first."""
        play = self.play
        own = [who for who, each in play.campaign.creatures.items() if each.sheet and self.may_play(who)]
        gone = play.ruleset.player_rules.when_gone
        return sorted(
            own,
            key=lambda who: (
                bool(gone(play, who)),
                who not in play.scene.placements,
                play.creature(who).side != "heroes",
            ),
        )

    @property
    def hero(self) -> str | None:
        heroes = self.heroes
        return self._hero if self._hero in heroes else next(iter(heroes), None)

    @property
    def in_scene(self) -> bool:
        """Whether the hero is on a map that the players are being shown."""
        return self.hero in self.play.scene.placements and not self.screen.blank

    @property
    def target(self) -> str | None:
        return self._target if self._target in self.play.scene.placements and self._target != self.hero else None

    def aim(self, hero: str | None, target: str | None) -> None:
        if hero != self.hero:
            self._open = None
        self._hero, self._target = hero, target
        self.spend_revision()

    # What is on offer

    def offered(self, listing: Listing) -> dict[str, Action]:
        if self._offered_at != self.revision:
            self._offered, self._offered_at = {}, self.revision
        if listing in ("actions", "moves") and not self.in_scene:
            return {}
        if listing not in self._offered:
            self._offered[listing] = offers.by_id(self._gather(listing))
        return self._offered[listing]

    def _gather(self, listing: Listing) -> Sequence[Action]:
        who, play = self.hero, self.play
        if listing == "heroes":
            return list(offers.heroes(play, self.player))
        if who is None:
            return ()
        match listing:
            case "actions":
                return offers.actions(self, who, self.target)
            case "moves":
                return offers.moves(self, who)
            case "sheet":
                return list(offers.on_the_sheet(play, who))
            case "advances":
                return offers.advances(play, who, self.room.stock())

    def take(self, listing: Listing, name: str, revision: int, *, options: bool = False) -> Action | None:
        """Run an offered action, or open its form."""
        action = self.offered(listing).get(name)
        if action is None:
            raise Refused(NOT_ON_OFFER)
        if not (options or action.form or action.refusal):
            return self._give(listing, action, revision)
        self._forms_opened += 1
        self._open = OpenForm(self._forms_opened, listing, action.command)
        return None

    def _give(self, listing: Listing, action: Action, revision: int) -> Action | None:
        if revision != self.revision:
            raise Refused(MOVED_ON)
        if action.refusal:
            raise Refused(action.refusal.reason)
        if listing == "heroes":
            self._check(())
            return action
        self.do(action.command, revision=revision)
        return None

    def pass_this_round(self, prompt: int) -> None:
        if self.prompt is None or self.prompt.id != prompt or not orders.may_pass_this_round(self):
            raise Refused(MOVED_ON)
        orders.pass_this_round(self, self.prompt.offers)

    # The open form

    @property
    def form_id(self) -> int:
        return self._open.id if self._open else 0

    def form(self) -> PlayerForm | None:
        """The open form on the table as it is now. It closes when what it was about has gone."""
        if self._open is None:
            return None
        _, listing, command = self._open
        try:
            if listing == "heroes" or (self.may_do(command) and (self.in_scene or listing in ("sheet", "advances"))):
                return offers.form_of(self.play, command)
        except UserError:
            pass
        self._open = None
        return None

    def _form_called(self, form: int) -> tuple[OpenForm, PlayerForm]:
        shown = self.form()
        if shown is None or self._open is None or self._open.id != form:
            raise Refused(NOT_ON_OFFER)
        return self._open, shown

    def set_field(self, form: int, name: str, value: str | int | bool, on: bool = True) -> None:
        opened, shown = self._form_called(form)
        setting = next((each for each in shown.settings if each.field.name == name), None)
        if setting is None:
            raise Refused(NOT_ON_OFFER)
        self._open = opened._replace(command=with_value(setting, value, on))

    def submit(self, form: int, revision: int) -> Action | None:
        opened, shown = self._form_called(form)
        for_the_gm = self._give(opened.listing, shown.action, revision)
        self._open = None
        return for_the_gm

    def close_form(self) -> None:
        self._open = None
