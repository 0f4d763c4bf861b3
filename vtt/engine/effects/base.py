"""What all effects share: their words, their fields in the editor, and whom they are for."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple, Self

from vtt.engine.events import Event, Line
from vtt.engine.people.census import person_of
from vtt.engine.play import Play
from vtt.engine.view_types import Choice, Field
from vtt.errors import Refused
from vtt.model import Creature, Person, TaggedRecord
from vtt.words import capitalised, listed, name_order

Whom = Literal["cause", "span", "party", "foes", "named"]
_WHOM: dict[Whom, str] = {
    "cause": "whoever set it off",
    "span": "those in a span",
    "party": "the party",
    "foes": "the foes",
    "named": "named creatures",
}


class Cause(NamedTuple):
    """Why effects happen."""

    name: str = ""
    """For the players' log too, so empty when the cause is secret."""
    by: tuple[str, ...] = ()
    """Who set them off."""


class Effect(TaggedRecord):
    """Something that happens, as data that carries itself out. Its tag starts with 'effect.'.

    Every field has a default, so that the editor can hold one that is half written. The ids of creatures are in a
    field called `creatures`, and a note's in `note`, so that a copied scene can follow them.
    """

    title: ClassVar[str]
    """Its name in the editor's menu."""
    needs_map: ClassVar[bool] = False
    outcomes: ClassVar[Mapping[str, str]] = {}
    """The fields that hold further effects, with their labels."""

    @abstractmethod
    def words(self, play: Play) -> str:
        """For the GM, in lower case: 'the party: −1 Life'. It must bear with what is `missing`."""

    @abstractmethod
    def fields(self, play: Play) -> Sequence[Field]:
        """What the editor shows, which may depend on what is chosen so far."""

    def missing(self, play: Play) -> str | None:
        """Why it can't happen: something that it names is gone, or was never chosen."""
        return None

    @abstractmethod
    async def apply(self, play: Play, cause: Cause) -> None:
        """Carry it out. Go through `apply_effects`, which asks `missing` first."""

    def ground_lost(self, play: Play) -> tuple[str, ...]:
        """The spans that nobody would want to be on when it happens."""
        return ()

    def places(self, play: Play) -> tuple[str, ...]:
        """The spans that the map marks for it."""
        return ()

    def renamed(self, creatures: Mapping[str, str], notes: Mapping[str, str]) -> Self:
        """The effect for a copied scene, whose creatures and notes have new ids."""
        changes: dict[str, object] = {
            name: tuple(each.renamed(creatures, notes) for each in getattr(self, name)) for name in self.outcomes
        }
        for name, value in self:
            if name == "creatures":
                changes[name] = tuple(creatures.get(who, who) for who in value)
            elif name == "note":
                changes[name] = notes.get(value, value)
        return self.but(**changes)


def as_effects(parts: Iterable[TaggedRecord]) -> list[Effect]:
    return [part for part in parts if isinstance(part, Effect)]


def effects_in(parts: Iterable[TaggedRecord]) -> Iterator[Effect]:
    """The effects, and all that their outcomes hold."""
    for effect in as_effects(parts):
        yield effect
        for name in effect.outcomes:
            yield from effects_in(getattr(effect, name))


def effects_in_words(play: Play, parts: Iterable[TaggedRecord]) -> str:
    return "; ".join(effect.words(play) for effect in as_effects(parts))


async def apply_effects(play: Play, parts: Iterable[TaggedRecord], cause: Cause) -> None:
    """Carry effects out in order. One that can't happen is skipped, with a word to the GM."""
    for effect in as_effects(parts):
        reason = effect.missing(play)
        if reason is None:
            try:
                await effect.apply(play, cause)
            except Refused as refusal:
                reason = str(refusal)
        if reason and play.narrate:
            play.log(Event(text=f"Skipped: {effect.words(play)}", lines=(Line(text=reason),), kind="gm", private=True))


def is_ground(play: Play, span: str) -> bool:
    """A span that has collapsed may still be on the map, as open sky."""
    return span in play.scene.spans and not play.scene.spans[span].sky


def span_title(play: Play, span: str) -> str:
    return play.scene.spans[span].title if is_ground(play, span) else "a missing span"


def missing_span(play: Play, span: str) -> str | None:
    if is_ground(play, span):
        return None
    return "Its span is no longer on the map." if span else "Choose a span."


def span_choices(play: Play) -> tuple[Choice, ...]:
    spans = sorted(play.scene.ground_spans(), key=lambda span: name_order(span.title))
    return tuple(Choice(span.id, span.title) for span in spans)


def creature_choices(creatures: Iterable[Creature]) -> tuple[Choice, ...]:
    return tuple(Choice(each.id, each.name) for each in sorted(creatures, key=lambda each: name_order(each.name)))


def creature_names(play: Play, creatures: Iterable[str]) -> str:
    return listed([play.name(who) for who in creatures if who in play.campaign.creatures]) or "a missing creature"


class CreatureEffect(Effect):
    """An effect on each of some creatures in the scene."""

    whom: Whom = "party"
    span: str = ""
    creatures: tuple[str, ...] = ()

    needs_sheet: ClassVar[bool] = True

    @abstractmethod
    def doing(self, play: Play) -> str:
        """What happens to each: '−1 Life'."""

    @abstractmethod
    async def affect(self, play: Play, who: str, cause: Cause) -> None: ...

    async def affect_people(self, play: Play, person: Person) -> None:
        """For people, who have no sheet, in place of an `affect` that needs one."""

    def own_fields(self, play: Play) -> Sequence[Field]:
        return ()

    def words(self, play: Play) -> str:
        if self.whom == "cause":
            return self.doing(play)
        whom = {"span": f"those in {span_title(play, self.span)}", "named": creature_names(play, self.creatures)}
        return f"{whom.get(self.whom) or _WHOM[self.whom]}: {self.doing(play)}"

    def fields(self, play: Play) -> Sequence[Field]:
        fields = [Field("whom", "For", "one", tuple(Choice(key, capitalised(text)) for key, text in _WHOM.items()))]
        if self.whom == "span":
            fields.append(Field("span", "In", "one", span_choices(play)))
        elif self.whom == "named":
            fields.append(Field("creatures", "Who", "several", creature_choices(play.present())))
        return [*fields, *self.own_fields(play)]

    def missing(self, play: Play) -> str | None:
        if self.whom == "named" and not any(who in play.scene.placements for who in self.creatures):
            return "Nobody that it names is in the scene." if self.creatures else "Choose a creature."
        return missing_span(play, self.span) if self.whom == "span" else None

    def places(self, play: Play) -> tuple[str, ...]:
        return (self.span,) if self.whom == "span" else ()

    def recipients(self, play: Play, cause: Cause) -> list[str]:
        match self.whom:
            case "cause" | "named":
                return list(dict.fromkeys(cause.by if self.whom == "cause" else self.creatures))
            case "span":
                return [who for who, place in play.scene.placements.items() if place.span == self.span]
            case "party":
                return [each.id for each in play.present() if each.in_party]
            case "foes":
                return [each.id for each in play.present() if each.side == "foes"]

    async def apply(self, play: Play, cause: Cause) -> None:
        everyone = self.recipients(play, cause)
        if not everyone:
            raise Refused("There is nobody for it to happen to.")
        for who in everyone:
            # The GM may edit the table while an earlier one is being asked.
            if who in play.scene.placements and (play.creature(who).sheet or not self.needs_sheet):
                await self.affect(play, who, cause)
            elif person := person_of(play, who):
                await self.affect_people(play, person)
