"""The table as a rule sees it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from vtt.engine.adjustment import Adjustment, OpenRoll
from vtt.engine.events import Event
from vtt.engine.requests import PASS, Choose, Option
from vtt.errors import Refused
from vtt.model import Campaign, Creature, Feature, Link, Placement, Scene, Span, SpanGraph, Spot, graph_of, with_rows
from vtt.model.mentions import Mention, named_in

if TYPE_CHECKING:
    from vtt.engine.ruleset import Ruleset


class Play:
    """The campaign so far, one scene of it, and the events on the way there.

    Records are frozen, so rules hold ids and look creatures up again after every `await`.
    """

    def __init__(self, ruleset: "Ruleset", campaign: Campaign, scene_id: str, *, narrate: bool = True) -> None:
        self.ruleset = ruleset
        self.campaign = campaign
        self.scene_id = scene_id
        self.narrate = narrate
        """Whether anyone reads along. In odds and forecasts rules may skip building events, and late offers."""
        self.waived = False
        """The GM has overruled the check on the running command."""
        self.springing: tuple[str, ...] = ()
        """Those who were unseen until the running command, and still have the benefit of it."""
        self.adjustments: dict[str | None, Adjustment] = {}
        """What the GM adds to each creature's next roll in the running command; under None, to anyone's."""
        self.adjusted: Mapping[str, Adjustment] = {}
        """What the GM has added since the command was given, by the roll's id."""
        self.rolls: list[OpenRoll] = []
        self.events: list[Event] = []
        self.results: dict[str, str | int] = {}
        """Headline results of the command, such as its first `outcome`, for scenarios and odds."""
        self.whole_fight = False
        """A forecast: clocks and triggers are played, as when narrating. The odds of one action leave them out."""
        self.watched = campaign
        """The campaign as clocks and triggers last saw it."""
        self.entered: list[tuple[str, str]] = []
        """Who has entered which span since then, if only to pass through. Kept only in a scene with triggers."""
        self.afresh: Campaign | None = None
        """A state from which the running command, if it were given again, would go on just as it does now."""
        self._named: set[str] = set()
        """Those whose names the rules have asked for, and so may have put into words."""

    def fork(self, *, narrate: bool = False) -> "Play":
        """A separate play from the same state, to try something out."""
        return Play(self.ruleset, self.campaign, self.scene_id, narrate=narrate)

    def with_moved(self, who: str, to: Spot) -> "Play":
        """A fork in which a creature is elsewhere, with nothing paid and no rule run."""
        there = self.fork()
        there.put(there.place(who).moved(to))
        return there

    @property
    def scene(self) -> Scene:
        return self.campaign.scenes[self.scene_id]

    @property
    def graph(self) -> SpanGraph:
        return graph_of(self.scene)

    def creature(self, who: str) -> Creature:
        try:
            return self.campaign.creatures[who]
        except KeyError:
            raise Refused("That creature is no longer in the campaign.") from None

    def place(self, who: str) -> Placement:
        try:
            return self.campaign.scenes[self.scene_id].placements[who]
        except KeyError:
            raise Refused(f"{self.name(who)} is not in this scene.") from None

    def name(self, who: str) -> str:
        self._named.add(who)
        return self.creature(who).name

    def mentions(self, texts: Sequence[str], about: Iterable[str | None] = ()) -> tuple[Mention, ...]:
        """Whom the rules' words name outside the party, with those in plain sight first."""
        roster, here = self.campaign.creatures, self.scene_id in self.campaign.scenes
        names = {who: roster[who].name for who in {*self._named, *about} if who and who in roster}
        found = (who for who in named_in(texts, names) if not roster[who].in_party)
        made = (Mention(who=who, name=names[who], unseen=here and self.staged(who)) for who in found)
        return tuple(sorted(made, key=lambda each: (each.unseen, each.who)))

    def elevation(self, who: str) -> int:
        return self.scene.elevation(self.place(who))

    def present(self) -> Iterator[Creature]:
        """Everyone in the scene, markers and the fallen too."""
        return (self.campaign.creatures[who] for who in self.scene.placements)

    def house_rule(self, switch: str) -> bool:
        return self.campaign.house_rules.get(switch, False)

    def put(self, record: Creature | Placement | Scene) -> None:
        """Add or replace a creature, a placement in this scene, or a scene."""
        # Not `isinstance`, which is slow on a pydantic class when the answer is no.
        if type(record) is Scene:
            self.campaign = self.campaign.but(scenes=with_rows(self.campaign.scenes, record))
        elif type(record) is Placement:
            scene = self.scene
            if scene.triggers:
                self._note_entry(scene.placements.get(record.id), record)
            self.put(scene.but(placements=with_rows(scene.placements, record)))
        else:
            assert isinstance(record, Creature)
            self.campaign = self.campaign.but(creatures=with_rows(self.campaign.creatures, record))

    def _note_entry(self, old: Placement | None, new: Placement) -> None:
        """The party enters the span that it arrives in. Anyone else who is put on the map was there all along."""
        if old.span != new.span if old else self.creature(new.id).in_party:
            self.entered.append((new.id, new.span))

    def numbers_known(self, who: str) -> bool:
        """Whether the players may read all of a creature's numbers."""
        creature = self.creature(who)
        return creature.in_party or bool(creature.player) or self.campaign.open_numbers or "all" in creature.revealed

    def staged(self, who: str) -> bool:
        """Whether the GM keeps a creature from the players: unseen, or in a place that is unexplored or secret."""
        scene = self.scene
        place = scene.placements.get(who)
        if place is None or self.creature(who).in_party:
            return False
        span, piece = scene.spans.get(place.span), scene.feature_at(place)
        return place.unseen or not (span and span.known) or bool(piece and piece.secret)

    def in_ambush(self, who: str) -> bool:
        """Whether a creature is unseen, or is taking the action that brings it into view."""
        place = self.campaign.scenes[self.scene_id].placements.get(who)
        return place is not None and (place.unseen or who in self.springing)

    def spring_ambush(self, who: str) -> None:
        """Bring an unseen creature into view as it acts. It is `in_ambush` until `end_ambush`, or the command's end."""
        if (place := self.place(who)).unseen:
            self.put(place.but(unseen=False))
            self.springing += (who,)

    def end_ambush(self, who: str) -> None:
        if self.in_ambush(who):
            self.spring_ambush(who)
            self.springing = tuple(other for other in self.springing if other != who)

    def take_adjustment(self, who: str) -> Adjustment | None:
        """What the GM adds to the roll that a creature is about to make. It counts once."""
        waiting = self.adjustments
        return waiting.pop(who if who in waiting else None, None) if waiting else None

    def next_roll(self, who: str) -> OpenRoll:
        """The next roll that a creature would make in this command."""
        key = f"{who}#{1 + sum(roll.id.rpartition('#')[0] == who for roll in self.rolls)}"
        return OpenRoll(key, f"{self.name(who)}'s next roll", self.adjusted.get(key, Adjustment()))

    def open_roll(self, who: str, why: str) -> OpenRoll:
        """Declare a roll, so that the GM can add to it later. `why` is as in a `Roll`."""
        if not (self.narrate or self.adjusted):
            return OpenRoll()
        self.rolls.append(roll := self.next_roll(who))
        roll.title = f"{self.name(who)}'s roll {why}"
        return roll

    def knows(self, who: str, part: Span | Link | Feature) -> bool:
        """Whether a part of the map exists for a creature. What is secret does for all but the party."""
        return not (part.secret and self.creature(who).in_party)

    def way(self, who: str, start: str, end: str) -> Link | None:
        """The link from one span to another, if the creature knows of both the link and the far span."""
        scene = self.scene
        link = scene.link(start, end)
        return link if link and self.knows(who, link) and self.knows(who, scene.spans[end]) else None

    def log(self, event: Event) -> None:
        """Add to the log. What a staged creature did stays private after it is revealed."""
        if self.scene_id in self.campaign.scenes and any(
            self.staged(who) for who in (event.actor, *event.targets) if who
        ):
            event = event.but(private=True)
        self.events.append(self._with_mentions(event))

    def amend(self, index: int, **changes: Any) -> None:
        """Change an entry that this command has logged."""
        self.events[index] = self._with_mentions(self.events[index].but(**changes))

    def _with_mentions(self, event: Event) -> Event:
        if event.private or not self.narrate:
            return event
        texts = [event.text, event.reading, *(words for line in event.lines for words in (line.text, line.safe or ""))]
        known = {each.who for each in event.mentions}
        more = [each for each in self.mentions(texts, (event.actor, *event.targets)) if each.who not in known]
        return event.but(mentions=(*event.mentions, *more)) if more else event

    async def offer(
        self,
        about: str,
        question: str,
        gather: Callable[[], Iterable[Option]],
        *,
        must: bool = False,
        late: bool = False,
        pass_label: str = "Pass",
        rolled: Event | None = None,
        secret: bool = False,
        between: tuple[str, ...] = (),
    ) -> Option | None:
        """Open a reaction window, and return the option taken: None for a pass, or with nothing to offer.

        With `must` there is no passing, and the first option is the suggestion.
        """
        while options := tuple(gather()):
            default = options[0].id if must else PASS
            request = Choose(about, question, options, default, pass_label, late, rolled, secret, between)
            answer = await request
            if answer is not None:
                return request.option(answer)
        return None
