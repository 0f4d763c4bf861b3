"""The commands that copy library entries into a campaign, and take them out."""

from collections.abc import Iterable
from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.events import Event, Line
from vtt.engine.play import Play
from vtt.model import AnyPart, Campaign, Entry, Side, Span, Spot, Text, with_rows, without


def with_entries(campaign: Campaign, entries: Iterable[Entry]) -> Campaign:
    """The campaign with those of the entries that it has no copy of."""
    new = [entry for entry in entries if entry.id not in campaign.library]
    return campaign.but(library=with_rows(campaign.library, *new)) if new else campaign


def entrance(play: Play, side: Side) -> Spot | None:
    """Where a newcomer goes when nobody says: with its own side, else on known, firm ground away from the others.

    On a mainland, foes start at the top and all others at the foot. None with no ground at all.
    """
    scene = play.scene
    seen = [(each.side, play.place(each.id).span) for each in play.present() if not play.staged(each.id)]
    friends = [span for their_side, span in seen if their_side == side]
    taken = {place.span for place in scene.placements.values()}
    upward = 0 if scene.open_sky else -1 if side == "foes" else 1

    def order(span: Span) -> tuple[int, ...]:
        return not span.known, span.bridge, span.roofed, span.ground == "water", span.id in taken, upward * span.level

    ground = (each.id for each in sorted(scene.spans.values(), key=order))
    span = next((name for name in (*friends, *ground) if not scene.spans[name].sky), None)
    return None if span is None else Spot(span=span)


class KeepEntries(Command):
    """Copy entries into the campaign, and in the same step run a command that uses them."""

    tag: ClassVar[str] = "keep"
    given_by: ClassVar[Giver] = "owner"
    entries: tuple[Entry, ...] = ()
    """Each replaces the campaign's copy."""
    needed: tuple[Entry, ...] = ()
    """Each is copied only if the campaign has none."""
    then: AnyPart | None = None
    title: Text = ""
    notes: tuple[Text, ...] = ()
    """Lines for the GM's log."""

    def _stocked(self, campaign: Campaign) -> Campaign:
        if self.entries:
            campaign = campaign.but(library=with_rows(campaign.library, *self.entries))
        return with_entries(campaign, self.needed)

    def _ahead(self, play: Play) -> Play:
        return Play(play.ruleset, self._stocked(play.campaign), play.scene_id)

    def label(self, play: Play) -> str:
        return self.title or (self.then.label(self._ahead(play)) if isinstance(self.then, Command) else "")

    def barred(self, play: Play) -> Refusal | None:
        return self.then.barred(self._ahead(play)) if isinstance(self.then, Command) else None

    def involves(self) -> tuple[str, ...]:
        return self.then.involves() if isinstance(self.then, Command) and not self.entries else ()

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        return self.then.acts_for(play) if isinstance(self.then, Command) and not (self.entries or self.notes) else None

    async def run(self, play: Play) -> None:
        play.campaign = self._stocked(play.campaign)
        if isinstance(self.then, Command):
            await self.then.run(play)
        if self.notes:
            lines = tuple(Line(text=note) for note in self.notes)
            play.log(Event(text=self.title, lines=lines, kind="gm", private=True))


class ForgetEntries(Command):
    """Delete an entry from the campaign."""

    tag: ClassVar[str] = "forget"
    given_by: ClassVar[Giver] = "gm"
    entry: str
    name: Text

    def label(self, play: Play) -> str:
        return f"Delete {self.name}"

    def barred(self, play: Play) -> Refusal | None:
        library, campaign = play.ruleset.library, play.campaign
        if library is None or library.ships(self.entry):
            return None
        sheets = [(creature.name, creature.sheet) for creature in campaign.creatures.values() if creature.sheet]
        others = [(getattr(row.content, "name", row.id), row.content) for row in campaign.library.values()]
        user = next((name for name, part in sheets + others if self.entry in library.mentions(part)), None)
        return None if user is None else Refusal(f"{user} still uses {self.name}.", waivable=False)

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(library=without(play.campaign.library, self.entry))
