"""What one viewer sees of the open document. For players it holds no secrets."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from vtt.document import ChangeSet, Document, Logged, ScreenState
from vtt.engine import Badge, Choose, CreatureSummary, Event, Play, Progress, Request, Round
from vtt.engine.adjustment import OpenRoll
from vtt.engine.clocks.words import creature_marks
from vtt.engine.conditions.words import condition_badges
from vtt.engine.party.goals import headline
from vtt.engine.people.badges import with_person
from vtt.engine.secrets import players_event, players_request, players_view
from vtt.model import Campaign, Scene
from vtt.model.changes import apply, diff
from vtt.seats.prompt import LateOffer, Prompt, explained, offers_in, own_part, undecided, worded
from vtt.seats.viewer import GM, SHARED_SCREEN, Viewer

if TYPE_CHECKING:
    from vtt.engine.realm.chart import RealmChart

EVERYTHING = ChangeSet(everything=True)


def summary_of(play: Play, who: str) -> CreatureSummary:
    """A creature at a glance, with its status and conditions."""
    creature = play.creature(who)
    summary = play.ruleset.summary(play, who) if creature.sheet else CreatureSummary(subtitle="Marker")
    summary = with_person(play, who, summary)
    gone = creature.status != "present"
    status = [Badge(creature.status, creature.status.capitalize())] if gone else []
    typed = [Badge(f"typed:{text}", text) for text in creature.conditions]
    found = (*status, *summary.badges, *condition_badges(play, who), *typed, *creature_marks(play, who))
    badges = {badge.id: badge for badge in found}
    return replace(summary, badges=tuple(badges.values()), down=summary.down or gone)


class SeatView:
    """The reading half of a seat. It follows the document until `leave`."""

    def __init__(self, document: Document, viewer: Viewer = GM) -> None:
        self._document = document
        self.viewer = viewer
        self.past: Campaign | None = None
        """An earlier state that the GM is looking at, read-only."""
        self.revision = 0
        """Counts the changes that this viewer could see, and so says nothing of the others."""
        self.request: Request | None = None
        """The part of the open request that this viewer may answer."""
        self.prompt: Prompt | None = None
        self._progress: Progress | None = None
        self._summaries: dict[str, CreatureSummary] = {}
        self._round: Round | None = None
        self.play = self._look()
        self._ask()
        self.revision += 1
        self._unsubscribe = document.subscribe(self._follow)

    def leave(self) -> None:
        """Stop following the document."""
        self._unsubscribe()
        self._unsubscribe = lambda: None

    def on_change(self, change: ChangeSet) -> None:
        """A hook for subclasses, called after each change, which is in terms of what this viewer sees."""

    @property
    def for_players(self) -> bool:
        return self.viewer.kind != "gm"

    @property
    def sees_odds(self) -> bool:
        return not self.for_players or self.play.campaign.open_numbers

    @property
    def screen(self) -> ScreenState:
        """What the players are being shown."""
        return self._document.screen

    @property
    def pending(self) -> bool:
        """Whether an action waits for an answer, in any scene."""
        return self._document.pending

    @property
    def path(self) -> Path | None:
        return self._document.path

    @property
    def read_only(self) -> str | None:
        """Why changes are refused, when they are."""
        return self._document.read_only

    @property
    def saved(self) -> bool:
        return self._document.saved

    @property
    def save_error(self) -> str | None:
        return self._document.save_error

    def watch_saving(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Have it called, from another thread, when `saved` or `save_error` changes. Returns what ends that."""
        return self._document.watch_saving(watcher)

    def picture(self, name: str) -> bytes | None:
        """The bytes under a hash. May be called from any thread."""
        return self._document.picture(name)

    def summary(self, who: str) -> CreatureSummary:
        if who not in self._summaries:
            self._summaries[who] = summary_of(self.play, who)
        return self._summaries[who]

    @property
    def round(self) -> Round:
        if self._round is None:
            self._round = current = self.play.ruleset.round(self.play)
            under_way = self._progress.issued.command if self._progress and self.prompt and self.prompt.here else None
            if current.opening and current.advance and type(under_way) is type(current.advance.command):
                self._round = replace(current, title=current.opening)
            elif self.for_players and current.side == "foes" and not current.order:
                # With no foe in view left to act, the usual words would tell of one who is unseen.
                self._round = replace(current, subtitle="The GM plays the foes")
        return self._round

    @property
    def campaign_goal(self) -> str:
        """The phase and goal for the map's corner, where they give way to a fight's own goal."""
        line = headline(self.play.campaign)
        return "" if line and self.play.scene.goal and self.round.side else line

    def realm(self) -> "RealmChart":
        """The islands and vessels that this viewer knows of."""
        from vtt.engine.realm.chart import realm_chart

        return realm_chart(self.past or self._document.campaign, for_players=self.for_players)

    def shown_to_players(self) -> Play:
        """The table as the shared screen has it, for the players' exports."""
        return self.play if self.for_players else players_view(self._whole(SHARED_SCREEN))

    @property
    def unfinished(self) -> tuple[Campaign, Progress] | None:
        """The state before the action that waits in this scene, and its answers so far, for working out odds."""
        unfinished = self._document.last_part()
        if unfinished is None or not (self.prompt and self.prompt.here):
            return None
        start = Play(self.play.ruleset, unfinished[0], self.play.scene_id)
        return (players_view(start) if self.for_players else start).campaign, unfinished[1]

    def log(self, limit: int, scene: str | None = None) -> list[Logged]:
        """A scene's last entries that this viewer may read, however many private ones lie between them."""
        reach, whole = limit, self._whole(self.viewer)
        while True:
            logged = self._document.log(reach, scene=scene if scene and not self.for_players else whole.scene_id)
            read = [Logged(step, heard) for step, event in logged if (heard := self._hear(whole, event))]
            if len(read) >= limit or len(logged) < reach:
                return read[-limit:]
            reach *= 2

    def late_offers(self) -> list[LateOffer]:
        """This viewer's offers that can still reopen a roll of the last action."""
        campaign = self.play.campaign
        return [
            LateOffer(request_id, own.question, offer)
            for request_id, request in (self._document.late_offers(self.play.scene_id) if self.past is None else ())
            if isinstance(own := own_part(campaign, self.viewer, self._put(request, self.play.scene_id)), Choose)
            for offer in offers_in(campaign, own, with_player=True)
        ]

    def open_rolls(self) -> list[OpenRoll]:
        """The rolls of the last action, or of the waiting one, that the GM can still add to."""
        return [] if self.for_players or self.past is not None else self._document.open_rolls(self.play.scene_id)

    def _whole(self, viewer: Viewer) -> Play:
        """The scene that a viewer is on, with its secrets."""
        document, campaign = self._document, self.past or self._document.campaign
        held = document.screen.scene if viewer.kind != "gm" else None
        if held and held not in campaign.scenes:
            # The held scene was deleted. Following the GM instead would show what is being prepared.
            campaign = campaign.but(scenes={held: Scene(id=held)})
        wanted = (held, document.scene_id, *campaign.scenes)
        return Play(document.ruleset, campaign, next(scene for scene in wanted if scene and scene in campaign.scenes))

    def _look(self) -> Play:
        whole = self._whole(self.viewer)
        return players_view(whole) if self.for_players else whole

    def _hear(self, whole: Play, event: Event) -> Event | None:
        return players_event(whole, event) if self.for_players else event

    def _put(self, request: Request, scene: str | None) -> Request:
        return players_request(self._document.play(scene), request) if self.for_players else request

    def _ask(self) -> None:
        """Put the open request into words. The prompt gets a new id whenever an old answer might no longer be meant."""
        document, campaign, old = self._document, self.play.campaign, self.prompt
        request, unfinished, earlier = document.request, document.unfinished, self._progress
        self.request = self.prompt = self._progress = None
        if request is None or unfinished is None or self.past is not None:
            return
        if request.secret and self.for_players:
            return
        request = self._put(request, document.pending_scene)
        if isinstance(request, Choose):
            request = undecided(document.campaign, request, document.declined)
        self.request, self._progress = own_part(campaign, self.viewer, request), unfinished[1]
        here = document.pending_scene == self.play.scene_id
        prompt = worded(campaign, self.request, own_part(campaign, SHARED_SCREEN, request), here)
        if here and self.request:
            prompt = explained(self.play, prompt, self.request)
        if here and isinstance(request, Choose) and request.rolled:
            prompt = replace(prompt, rolled=self._hear(self._whole(self.viewer), request.rolled))
        if old and (self._progress is earlier if self.request else replace(old, id=0) == prompt):
            self.prompt = replace(prompt, id=old.id)
        else:
            self.prompt = replace(prompt, id=self.revision + 1)

    def _follow(self, change: ChangeSet, in_time: bool = False) -> None:
        old, new, prompt = self.play, self._look(), self.prompt
        if old.scene_id != new.scene_id or (change.everything and (in_time or not self.for_players)):
            change = EVERYTHING
        elif self.for_players or in_time or self.past is not None:
            changes = list(diff(old.campaign, new.campaign))
            # Records that didn't change keep their identity, which the views' caches go by.
            new.campaign = apply(old.campaign, changes)
            here, whole = in_time or (self.past is None and change.scene == new.scene_id), self._whole(self.viewer)
            heard = tuple(seen for event in change.events if here and (seen := self._hear(whole, event)))
            change = ChangeSet(frozenset(each.key for each in changes), heard, scene=new.scene_id)
        self.play, self._summaries, self._round = new, {}, None
        self._ask()
        self.revision += bool(change.keys or change.events or change.everything or self.prompt != prompt)
        self.on_change(change)
