"""The effects on creatures."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

import pydantic

from vtt.engine.clocks.ticking import scheduled_in
from vtt.engine.commands.creatures import add_creature
from vtt.engine.effects.base import (
    Cause,
    CreatureEffect,
    Effect,
    Whom,
    creature_choices,
    creature_names,
    effects_in,
    missing_span,
    span_choices,
    span_title,
)
from vtt.engine.effects.rules import EffectRules
from vtt.engine.events import Event
from vtt.engine.footing import LostFooting
from vtt.engine.people.fates import harm
from vtt.engine.play import Play
from vtt.engine.reveal import bring_into_view
from vtt.engine.view_types import Choice, Field
from vtt.errors import Refused
from vtt.model import Creature, Person, Placement, Spot
from vtt.words import listed

MOST_ARRIVALS = 20


def _known_name(play: Play, span_id: str, everyone: Sequence[str]) -> str:
    """A span's name for the players' log. One that they don't know of has none, unless the party is now in it."""
    span = play.scene.spans[span_id]
    known = span.known or any(play.creature(who).in_party for who in everyone)
    return span.title if known else "somewhere out of sight"


class NumberEffect(CreatureEffect):
    tag: ClassVar[str] = "effect.number"
    title: ClassVar[str] = "Lose or gain"
    amount: Annotated[int, pydantic.Field(ge=-99, le=99)] = -1
    """A gain; a loss is negative."""
    number: str = ""

    def doing(self, play: Play) -> str:
        return f"{self.amount:+} {play.ruleset.effects.numbers.get(self.number, self.number)}".replace("-", "−", 1)

    def own_fields(self, play: Play) -> Sequence[Field]:
        numbers = tuple(Choice(*pair) for pair in play.ruleset.effects.numbers.items())
        return Field("amount", "Change", "number", low=-99), Field("number", "Of", "one", numbers)

    def missing(self, play: Play) -> str | None:
        return super().missing(play) if self.number in play.ruleset.effects.numbers else "Choose a number."

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        play.ruleset.effects.change(play, who, self.number, self.amount, cause.name)

    async def affect_people(self, play: Play, person: Person) -> None:
        if self.amount < 0 and self.number == next(iter(play.ruleset.effects.numbers)):
            harm(play, person, -self.amount)


class MoveEffect(CreatureEffect):
    tag: ClassVar[str] = "effect.move"
    title: ClassVar[str] = "Move"
    needs_map: ClassVar[bool] = True
    needs_sheet: ClassVar[bool] = False
    to: str = ""

    def doing(self, play: Play) -> str:
        return f"moved to {span_title(play, self.to)}"

    def own_fields(self, play: Play) -> Sequence[Field]:
        return (Field("to", "To", "one", span_choices(play)),)

    def missing(self, play: Play) -> str | None:
        return super().missing(play) or missing_span(play, self.to)

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        start, to = play.place(who).spot, Spot(span=self.to)
        play.ruleset.effects.move(play, who, to)
        text = f"{play.name(who)} is moved to {_known_name(play, self.to, (who,))}"
        play.log(Event(text=text, kind="move", actor=who, path=(start, to)))


class FallEffect(CreatureEffect):
    tag: ClassVar[str] = "effect.fall"
    title: ClassVar[str] = "Fall"

    def doing(self, play: Play) -> str:
        return "fall"

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        await play.ruleset.effects.fall(play, who)

    async def affect_people(self, play: Play, person: Person) -> None:
        """As in any game; but from ground at the rim, over the edge."""
        place = play.place(person.id)
        if place.height <= 0 and any(play.scene.to_sky(link) for link in play.graph.ways(place.span).values()):
            await play.ruleset.lose_footing(
                play, [LostFooting(person.id, place.spot, None, (place.spot,))], certain=True
            )
        else:
            await EffectRules.fall(play.ruleset.effects, play, person.id)


class RevealCreaturesEffect(CreatureEffect):
    """Unseen creatures come into view, and so do the spans that they are in."""

    tag: ClassVar[str] = "effect.reveal-creatures"
    title: ClassVar[str] = "Reveal creatures"
    needs_sheet: ClassVar[bool] = False
    whom: Whom = "foes"

    def doing(self, play: Play) -> str:
        return "revealed"

    async def affect(self, play: Play, who: str, cause: Cause) -> None:
        if play.staged(who):
            bring_into_view(play, who)
            play.log(Event(text=f"{play.name(who)} appears", actor=who))


class ArriveEffect(Effect):
    """Reinforcements: some of one kind from the library, and any of the roster who are not here."""

    tag: ClassVar[str] = "effect.arrive"
    title: ClassVar[str] = "Reinforcements arrive"
    count: Annotated[int, pydantic.Field(ge=1, le=MOST_ARRIVALS)] = 2
    entry: str = ""
    creatures: tuple[str, ...] = ()
    span: str = ""
    """Empty for wherever the party is."""
    unseen: bool = False

    def words(self, play: Play) -> str:
        kind = play.ruleset.effects.stock(play).get(self.entry, "a missing foe")
        who = [f"{self.count} × {kind}"] * bool(self.entry) + [creature_names(play, self.creatures)] * bool(
            self.creatures
        )
        where = f"in {span_title(play, self.span)}" if self.span else "by the party"
        return f"{listed(who) or 'reinforcements'}: arrive {where}" + ", unseen" * self.unseen

    def fields(self, play: Play) -> Sequence[Field]:
        stock = sorted(play.ruleset.effects.stock(play).items(), key=lambda pair: pair[1].casefold())
        placed = play.scene.placements
        away = [each for who, each in play.campaign.creatures.items() if who not in placed or who in self.creatures]
        return [
            Field("entry", "From the library", "one", (*(Choice(*pair) for pair in stock), Choice("", "Nobody"))),
            *[Field("count", "How many", "number", low=1, high=MOST_ARRIVALS)] * bool(self.entry),
            Field("span", "In", "one", (Choice("", "Where the party is"), *span_choices(play))),
            Field("unseen", "Unseen", "flag"),
            *[Field("creatures", "From the roster", "several", creature_choices(away))] * bool(away),
        ]

    def missing(self, play: Play) -> str | None:
        if self.entry and self.entry not in play.ruleset.effects.stock(play):
            return "Its foe is no longer in the library."
        if not self.entry and not any(who in play.campaign.creatures for who in self.creatures):
            return "Nobody that it names is in the roster." if self.creatures else "Choose who arrives."
        return missing_span(play, self.span) if self.span else None

    def places(self, play: Play) -> tuple[str, ...]:
        return (self.span,) if self.span else ()

    async def apply(self, play: Play, cause: Cause) -> None:
        scene, rules, told = play.scene, play.ruleset.effects, len(play.events)
        party = (place.span for who, place in scene.placements.items() if play.creature(who).in_party)
        span = self.span or next((span for span in party if not scene.spans[span].sky), None)
        if span is None:
            raise Refused("The party is not on the ground here.")
        everyone = [who for who in self.creatures if who in play.campaign.creatures and who not in scene.placements]
        for _ in range(self.count if self.entry else 0):
            everyone.append(add_creature(play, rules.muster(play, self.entry), None))
        if not everyone:
            raise Refused("They are here already.")
        # One entry tells of them all, and only once it is known whether they are seen.
        del play.events[told:]
        for who in everyone:
            play.put(Placement(id=who, span=span, unseen=self.unseen and not play.creature(who).in_party))
            rules.join(play, who)
        text = f"{creature_names(play, everyone)} {'arrive' if everyone[1:] else 'arrives'}"
        play.log(Event(text=f"{text} in {_known_name(play, span, everyone)}", kind="round", targets=tuple(everyone)))


def awaited(play: Play) -> list[Creature]:
    """Those of the roster whom the clocks and triggers would bring into the scene."""
    effects = effects_in(part for each in scheduled_in(play).values() for part in each.effects)
    named = dict.fromkeys(who for each in effects if isinstance(each, ArriveEffect) for who in each.creatures)
    return [play.creature(who) for who in named if who in play.campaign.creatures]
