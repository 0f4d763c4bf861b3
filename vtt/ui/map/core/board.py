"""All that the views draw of a play, kept up to date step by step."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from vtt.engine import Badge, CreatureSummary, Play
from vtt.engine.clocks.words import with_span_marks
from vtt.model import Note, Placement, Point
from vtt.ui.map.core.floors import Cutaway
from vtt.ui.map.core.places import Home, Places
from vtt.ui.map.scenery.backdrop import Pictures
from vtt.ui.map.tokens.painting import TokenLook, look_of
from vtt.ui.own_scenery.pictured import load_pictures

AT_ONCE = 40
"""How many summaries are read in one go, besides those of creatures that changed. The rest follow later."""


class Board:
    """`homes`, `looks` and `badges` are replaced when they change, so views can tell by their identity."""

    def __init__(
        self,
        play: Play,
        summary: Callable[[str], CreatureSummary],
        pictures: Pictures | None,
        for_players: bool,
        acted: Iterable[str] = (),
    ) -> None:
        self.play, self.pictures, self.for_players = play, pictures, for_players
        self.scene = play.scene
        self._load_pieces()
        self.places = Places(self.scene)
        self.homes: dict[str, Home] = {}
        self.aloft: list[str] = []
        self.looks: dict[str, TokenLook] = {}
        self.widths: dict[str, float] = {}
        """Of the tokens that are larger or smaller than a person's."""
        self.calls: dict[str, str] = {}
        """Of those who cry out."""
        self.badges: dict[str, tuple[Badge, ...]] = {}
        """Of those who have any."""
        self.span_badges: Mapping[str, Sequence[Badge]] = {}
        self.unread: list[str] = []
        """The creatures whose summaries the last change may have altered, and that are still to be read."""
        self.selected: str | None = None
        self.target: str | None = None
        self.group: tuple[str, ...] = ()
        """Those who are selected together."""
        self.building = False
        self.all_labels = False
        """Everything is labelled, and not only what is pointed at or targeted."""
        self.floor: int | None = None
        """The level that the map is cut away to; None from outside."""
        self.side_bearing: float | None = None
        """The way that the side view's line runs; None along the island."""
        self.side_through: Point | None = None
        """A point that the user has run the line through."""
        self.focus: str | None = None
        """The span that is being built on."""
        self.aim = ""
        """The words on the line from the selection to its target."""
        self.notes: Sequence[Note] = ()
        """Pages of the journal that are pinned to spans and creatures."""
        self.heat: Mapping[str, float] = {}
        self.heat_caption = ""
        self.summary = summary
        self._acted = frozenset(acted)
        self._follow(set(self.scene.placements), set(self.scene.placements))

    @property
    def cut(self) -> Cutaway:
        return self.places.floors.cut(self.floor)

    def update(self, play: Play, acted: Iterable[str] = (), named: Iterable[str] = ()) -> None:
        """Follow a step. Creatures that it changed, or that its events `named`, are read at once."""
        was, roster, was_acted = self.scene.placements, self.play.campaign.creatures, self._acted
        pieces = self.scene.features
        self.play, self.scene, self._acted = play, play.scene, frozenset(acted)
        if self.scene.features is not pieces:
            self._load_pieces()
        now, creatures = self.scene.placements, play.campaign.creatures
        moved = set() if now is was else {who for who, place in now.items() if place is not was.get(who)}
        if not self.places.fits(self.scene):
            self.places, self.homes, moved = Places(self.scene), {}, set(now)
        changed = set() if creatures is roster else {who for who in now if creatures[who] is not roster.get(who)}
        likely = {*named, self.selected or "", self.target or "", *islice(self.badges, AT_ONCE)}
        self._follow(moved, moved | changed | likely | (was_acted ^ self._acted))

    def _load_pieces(self) -> None:
        load_pictures((piece.picture for piece in self.scene.features.values()), self.pictures)

    def _follow(self, moved: set[str], changed: set[str]) -> None:
        now = self.scene.placements
        gone = self.looks.keys() - now.keys()
        if gone:
            self.looks = {who: look for who, look in self.looks.items() if who in now}
            self.badges = {who: some for who, some in self.badges.items() if who in now}
            self._note_figures()
        if moved or gone:
            self._settle_homes(moved, gone)
        self.span_badges = with_span_marks(self.play, self.play.ruleset.span_badges(self.play))
        self._read(changed & now.keys())
        self.unread = [who for who in now if who not in changed]
        if len(self.unread) <= AT_ONCE:
            self.catch_up()

    def _settle_homes(self, moved: set[str], gone: set[str]) -> None:
        now, old = self.scene.placements, self.homes
        spans = {now[who].span for who in moved} | {old[who].span for who in moved | gone if who in old}
        together: dict[str, list[Placement]] = defaultdict(list)
        for place in now.values():
            if place.span in spans:
                together[place.span].append(place)
        homes = dict(old)
        for some in together.values():
            homes.update(self.places.homes(some))
        homes = {who: homes[who] for who in now}
        self.homes = old if homes == old else homes
        self.aloft = [who for who, home in homes.items() if home.aloft]

    def catch_up(self, most: int | None = None) -> bool:
        """Read the summaries that are unread. Returns whether any had changed."""
        count = len(self.unread) if most is None else most
        some, self.unread = self.unread[:count], self.unread[count:]
        return self._read(some)

    def _read(self, some: Iterable[str]) -> bool:
        looks, badges = {}, {}
        for who in some:
            summary = self.summary(who)
            look = look_of(self.play.creature(who), summary)._replace(
                unseen=not self.for_players and self.play.staged(who),
                acted=who in self._acted,
            )
            if look != self.looks.get(who):
                looks[who] = look
            if summary.badges != self.badges.get(who, ()):
                badges[who] = summary.badges
        if looks:
            self.looks = {**self.looks, **looks}
            self._note_figures()
        if badges:
            self.badges = {who: some for who, some in sorted({**self.badges, **badges}.items()) if some}
        return bool(looks or badges)

    def _note_figures(self) -> None:
        self.widths = {who: look.width for who, look in self.looks.items() if look.width != 1}
        self.calls = {who: look.call for who, look in self.looks.items() if look.call}

    def relation(self, other: str) -> str:
        """How another creature stands to the selected one: '2 below · Range 2'."""
        who = self.selected
        if who is None or who == other:
            return ""
        rise = round(self.homes[other].elevation - self.homes[who].elevation)
        height = f"{abs(rise)} {'above' if rise > 0 else 'below'}" if rise else ""
        return " · ".join(filter(None, (self.play.ruleset.relation(self.play, who, other), height)))
