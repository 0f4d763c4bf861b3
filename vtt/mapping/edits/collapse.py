"""What the GM does to the map in Play. Each is told in the log, and settles everyone whom it affects at once."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from vtt.engine import Command, Event, Giver, Play, Refusal, RollingCommand, plain
from vtt.engine.commands.doors import way_name
from vtt.engine.events import GroundChange
from vtt.mapping.edits.base import in_words
from vtt.mapping.floors import with_rooms
from vtt.mapping.selection import Selection, spans_of
from vtt.model import Scene, graph_of, with_rows
from vtt.model.record import Level
from vtt.words import capitalised, counted, listed

if TYPE_CHECKING:
    from vtt.mapping.edits.wrecking import Aftermath

GONE = Refusal("That is no longer on the map.", waivable=False)


def known_part(scene: Scene, what: Selection) -> Selection:
    """What the players know of a selection."""
    pieces, links = (scene.features[each] for each in what.features), (scene.links[each] for each in what.links)
    return Selection(
        spans=tuple(span for span in what.spans if scene.spans[span].known),
        features=tuple(piece.id for piece in pieces if not piece.secret and scene.spans[piece.span].known),
        links=tuple(
            link.id for link in links if not link.secret and all(scene.spans[s].known for s in (link.a, link.b))
        ),
    )


def named(play: Play, scene: Scene, what: Selection) -> tuple[str, bool]:
    """A selection's name in a sentence, and whether that is plural."""
    names = [
        Selection.of(kind, item).title(play.campaign, scene) if kind != "links" else way_name(scene, scene.links[item])
        for kind, item in what.items
    ]
    whole = len(what.whole_bodies(scene)) == 1 and len(what.spans) == len(names) > 1 and what.is_whole(scene)
    if whole or len(names) > 3:
        return what.title(play.campaign, scene), not whole
    return listed(names), len(names) > 1


class GroundCommand(Command):
    """Something that happens to spans, links or pieces."""

    given_by: ClassVar[Giver] = "gm"
    what: Selection

    def live(self, scene: Scene) -> Selection:
        """What is left of the selection."""
        return self.what.within(scene).but(creatures=())

    def title(self, play: Play) -> str:
        return named(play, play.scene, self.live(play.scene))[0] or "the ground"

    def barred(self, play: Play) -> Refusal | None:
        return None if self.live(play.scene) else GONE


class Upheaval(GroundCommand, RollingCommand):
    """The ground goes or moves, with whatever hangs on it."""

    change: ClassVar[GroundChange]
    certain: ClassVar[bool] = True
    """Whether those who are left in mid-air fall. If not, the GM is offered the fall."""

    @abstractmethod
    def aftermath(self, scene: Scene, what: Selection) -> "Aftermath":
        """The map afterwards, and who is left in mid-air."""

    @abstractmethod
    def verb(self, plural: bool) -> str:
        """The rest of the log's sentence."""

    async def run(self, play: Play) -> None:
        before = play.scene
        what = self.live(before)
        if not what:
            return
        with in_words():
            after = self.aftermath(before, what)
        play.put(after.scene)
        _unpin_notes(play)
        if play.narrate:
            self._tell(play, before, what, after.brought_down)
        await play.ruleset.lose_footing(play, after.falls, certain=self.certain)

    def _tell(self, play: Play, before: Scene, what: Selection, brought_down: Selection) -> None:
        """One entry for what the players know of, and a private one for the rest."""
        seen, seen_too = known_part(before, what), known_part(before, brought_down)
        # Under the open sky, the players see the shape of unexplored ground, and so see it go.
        misted = (before.spans[span] for span in what.spans)
        if not seen and before.open_sky and any(not (span.secret or span.roofed) for span in misted):
            play.log(Event(text=f"Unexplored ground {self.verb(False)}", ground=self.change))
        for private, main, rest in ((False, seen, seen_too), (True, what.minus(seen), brought_down.minus(seen_too))):
            sentences = []
            if main:
                name, plural = named(play, before, main)
                sentences.append(capitalised(f"{name} {self.verb(plural)}"))
            if rest:
                name, plural = named(play, before, rest)
                sentences.append(capitalised(f"{name} {'come' if plural else 'comes'} down{' too' if main else ''}"))
            if sentences:
                lines = tuple(map(plain, sentences[1:]))
                play.log(Event(text=sentences[0], lines=lines, ground=self.change, private=private))


def _unpin_notes(play: Play) -> None:
    """A note on ground that has gone stays with the scene."""
    spans, notes = play.scene.spans, play.campaign.notes
    pinned = (note for note in notes.values() if note.scene == play.scene_id and note.span)
    if loose := [note.but(span=None) for note in pinned if note.span not in spans or spans[note.span or ""].sky]:
        play.campaign = play.campaign.but(notes=with_rows(notes, *loose))


class Collapse(Upheaval):
    """Spans become open sky, or a pit where the map has none. Pieces become rubble, and ladders part."""

    tag: ClassVar[str] = "map-collapse"
    change: ClassVar[GroundChange] = "collapse"

    def label(self, play: Play) -> str:
        return f"Collapse {self.title(play)}"

    def verb(self, plural: bool) -> str:
        return "collapse" if plural else "collapses"

    def aftermath(self, scene: Scene, what: Selection) -> "Aftermath":
        from vtt.mapping.edits.wrecking import collapsed

        return collapsed(scene, what)


class BreakOff(Upheaval):
    """Spans lose their links and drift out as an island of their own, with everyone on them."""

    tag: ClassVar[str] = "map-break-off"
    change: ClassVar[GroundChange] = "break-off"

    def live(self, scene: Scene) -> Selection:
        return Selection(spans=self.what.within(scene).spans)

    def label(self, play: Play) -> str:
        return f"Break off {self.title(play)}"

    def barred(self, play: Play) -> Refusal | None:
        scene = play.scene
        if not self.live(scene):
            return GONE
        if not scene.open_sky:
            return Refusal("This map has no open sky to drift into.", waivable=False)
        loose, graph = set(with_rooms(scene, self.live(scene).spans)), graph_of(scene)
        if any(scene.spans[span].host not in (None, *loose) for span in loose):
            return Refusal("A room goes only with the ground that it belongs to.", waivable=False)
        linked = {other for span in loose for other in graph.ways(span) if not scene.spans[other].sky}
        return None if linked - loose else Refusal("It is already adrift.", waivable=False)

    def verb(self, plural: bool) -> str:
        return "break off and drift away" if plural else "breaks off and drifts away"

    def aftermath(self, scene: Scene, what: Selection) -> "Aftermath":
        from vtt.mapping.edits.drifting import broken_off

        return broken_off(scene, what.spans)


class ShiftGround(Upheaval):
    """Raise or sink spans, or high ground. With `whole`, their islands go, as vessels always do."""

    tag: ClassVar[str] = "map-shift"
    change: ClassVar[GroundChange] = "shift"
    certain: ClassVar[bool] = False
    by: Level = -1
    """Levels up; a negative number sinks."""
    whole: bool = False

    def live(self, scene: Scene) -> Selection:
        live = super().live(scene).but(links=())
        bodies = {scene.spans[span].body for span in live.spans}
        going = bodies if self.whole else {b.id for b in scene.bodies.values() if b.id in bodies and b.kind != "island"}
        return live.plus(Selection.of("spans", *(s for body in sorted(going, key=str) for s in spans_of(scene, body))))

    def label(self, play: Play) -> str:
        return f"{'Raise' if self.by > 0 else 'Sink'} {self.title(play)}"

    def barred(self, play: Play) -> Refusal | None:
        live = self.live(play.scene)
        if live and not self.by:
            return Refusal("Say how many levels it rises or sinks.", waivable=False)
        rooms = (play.scene.spans[span] for span in live.spans)
        if any(room.piece and room.host not in live.spans for room in rooms):
            return Refusal("A building's floors go only with the ground that it stands on.", waivable=False)
        if live and not live.spans and self.by < 0 and not any(play.scene.features[f].height for f in live.features):
            return Refusal("It is no higher than the ground.", waivable=False)
        return super().barred(play)

    def verb(self, plural: bool) -> str:
        return f"{'rise' if self.by > 0 else 'sink'}{'' if plural else 's'} by {counted(abs(self.by), 'level')}"

    def aftermath(self, scene: Scene, what: Selection) -> "Aftermath":
        from vtt.mapping.edits.drifting import shifted

        return shifted(scene, what, self.by)


def uncovered(scene: Scene, what: Selection) -> Scene:
    """The scene with things made known. A secret room brings its ways in, and a secret way the room behind it."""
    ways = graph_of(scene).ways
    opened = [link for span in what.spans if scene.spans[span].secret for link in ways(span).values()]
    links = [scene.links[link] for link in what.links]
    ends = {end for link in links for end in (link.a, link.b)}
    spans = with_rows(
        scene.spans,
        *(scene.spans[end].but(secret=False) for end in sorted(ends) if scene.spans[end].secret),
        *(scene.spans[span].but(secret=False, explored=True) for span in what.spans),
    )
    links += [link for link in opened if not (spans[link.a].secret or spans[link.b].secret)]
    return scene.but(
        spans=spans,
        links=with_rows(scene.links, *(link.but(secret=False) for link in links if link.secret)),
        features=with_rows(scene.features, *(scene.features[piece].but(secret=False) for piece in what.features)),
    )


class Reveal(GroundCommand):
    """Show the players secret or unexplored spans, and secret links and pieces."""

    tag: ClassVar[str] = "map-reveal"

    def hidden(self, scene: Scene) -> Selection:
        """The part of the selection that there is something to reveal of."""
        live = self.live(scene)
        return Selection(
            spans=tuple(span for span in live.spans if not scene.spans[span].known),
            features=tuple(piece for piece in live.features if scene.features[piece].secret),
            links=tuple(link for link in live.links if scene.links[link].secret),
        )

    def label(self, play: Play) -> str:
        return f"Reveal {self.title(play)}"

    def barred(self, play: Play) -> Refusal | None:
        shown = not self.hidden(play.scene)
        return super().barred(play) or (Refusal("The players know of it already.", waivable=False) if shown else None)

    async def run(self, play: Play) -> None:
        what = self.hidden(play.scene)
        play.put(scene := uncovered(play.scene, what))
        # A secret door is news as soon as one of its sides is known.
        ways = (
            link for link in what.links if any(scene.spans[s].known for s in (scene.links[link].a, scene.links[link].b))
        )
        seen = known_part(scene, what).but(links=tuple(ways))
        for private, part in ((False, seen), (True, what.minus(seen))):
            if part and play.narrate:
                name, plural = named(play, scene, part)
                text = capitalised(f"{name} {'are' if plural else 'is'} revealed")
                play.log(Event(text=text, ground="reveal", private=private))
