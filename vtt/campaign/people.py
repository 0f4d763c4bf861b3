"""The commands for people: what the GM does with them, and what a hero can."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from vtt.engine import Action, Command, Giver, Play, Refusal
from vtt.engine.people.census import people_here, person_of, regard_of
from vtt.engine.people.fates import (
    UNLED,
    calm,
    lose,
    new_person_id,
    panic,
    part_of,
    put_on_map,
    put_people,
    save,
    settle,
    take_off_map,
)
from vtt.engine.people.helping import Help, HelpPeople
from vtt.errors import Refused
from vtt.model import Community, Creature, Person, Spot, with_rows, without
from vtt.model.people import MOST_IN_A_CROWD

Headage = Annotated[int, Field(ge=0, le=MOST_IN_A_CROWD)]
"""How many of a crowd; 0 for all."""
PeopleChange = Literal["saved", "lost", "panic", "calm", "settled", "split", "deleted"]


def person_named(play: Play, person: str) -> Person:
    if person not in play.campaign.people:
        raise Refused("They are no longer in the campaign.")
    return play.campaign.people[person]


def change_people(play: Play, person: Person, change: PeopleChange, count: int = 0) -> None:
    match change:
        case "saved":
            save(play, person, count)
        case "lost":
            lose(play, person, count)
        case "panic":
            panic(play, person)
        case "calm":
            calm(play, person)
        case "settled":
            settle(play, part_of(play, person, count))
        case "split":
            part_of(play, person, count)
        case "deleted":
            take_off_map(play, person.id)
            play.campaign = play.campaign.but(people=without(play.campaign.people, person.id))


class PutPerson(Command):
    """Add someone, who has no id yet, or change them. With `at`, their token is put there."""

    tag: ClassVar[str] = "people.put"
    given_by: ClassVar[Giver] = "gm"
    person: Person
    at: Spot | None = None
    unseen: bool = False

    def label(self, play: Play) -> str:
        return f"{'Add' if not self.person.id else 'Place' if self.at else 'Edit'} {self.person.name}"

    def barred(self, play: Play) -> Refusal | None:
        if not self.person.name.strip():
            return Refusal("Give them a name.", waivable=False)
        if self.at and not play.scene.has(self.at):
            return Refusal("That place is no longer on the map.", waivable=False)
        return None

    async def run(self, play: Play) -> None:
        person = self.person.but(id=self.person.id or new_person_id(play, self.person.name))
        old, token = play.campaign.people.get(person.id), play.campaign.creatures.get(person.id)
        if old and old.fate != person.fate:
            person = person.but(vessel="", panicked=False, **UNLED)
        put_people(play, person)
        if token and token.side != "heroes":
            play.put(token.but(name=person.name))
        if self.at:
            exposed = person if person.fate == "settled" else person.but(fate="in-danger", vessel="")
            put_on_map(play, exposed, self.at, unseen=self.unseen)
        elif old and person.fate not in (old.fate, "in-danger"):
            take_off_map(play, person.id)


class ChangePeople(Command):
    tag: ClassVar[str] = "people.change"
    given_by: ClassVar[Giver] = "gm"
    person: str
    change: PeopleChange
    count: Headage = 0

    def label(self, play: Play) -> str:
        verbs = {"saved": "Save", "lost": "Lose", "settled": "Settle", "split": "Divide", "deleted": "Delete"}
        return f"{verbs.get(self.change) or self.change.title()} {person_named(play, self.person).name}"

    async def run(self, play: Play) -> None:
        change_people(play, person_named(play, self.person), self.change, self.count)


class PutCommunities(Command):
    """Replace the list. Those of a community that has gone keep its regard."""

    tag: ClassVar[str] = "people.communities"
    given_by: ClassVar[Giver] = "gm"
    communities: tuple[Community, ...]

    def label(self, play: Play) -> str:
        return "Edit the communities"

    async def run(self, play: Play) -> None:
        campaign, table = play.campaign, with_rows({}, *self.communities)
        loose = [each for each in campaign.people.values() if each.community and each.community not in table]
        play.campaign = campaign.but(communities=table)
        put_people(play, *(each.but(community="", regard=regard_of(campaign, each)) for each in loose))


_RULES: dict[Help, str] = {
    "lead": "They go wherever you do, if they can walk there.",
    "carry": "One person goes wherever you do: up, down, or through the air.",
    "calm": "The friendly listen at once. For the rest you roll, and if you fail they run.",
    "leave": "They stay where they are.",
}


def _is_near(play: Play, who: str, person: Person) -> bool:
    near = person.leader == who or play.place(person.id).span == play.place(who).span
    return near and person.id != who and not play.staged(person.id)


def helpers_of(play: Play, person: Person) -> list[Creature]:
    """Those of the party who are beside these people, or lead them."""
    if person_of(play, person.id) is None:
        return []
    return [each for each in play.present() if each.in_party and each.sheet and _is_near(play, each.id, person)]


def help_for(play: Play, who: str, person: Person) -> Iterator[Action]:
    """What one of the party might do for these people, barred or not."""
    own = person.leader == who
    ways: dict[Help, bool] = {
        "calm": person.panicked,
        "lead": not (own or person.helpless or person.panicked),
        "carry": not (own and person.carried),
        "leave": own,
    }
    for how in (how for how, fits in ways.items() if fits):
        command, challenge = HelpPeople(who=who, person=person.id, how=how), play.ruleset.effects.calming
        rolls = how == "calm" and regard_of(play.campaign, person) != "friendly"
        detail = challenge.terms(play) if challenge and rolls else "Free"
        name = f"{how}:{person.id}"
        yield Action(name, command.words(play), command, detail, command.barred(play), _RULES[how], group="People")


def people_actions(play: Play, who: str) -> Iterator[Action]:
    """What one of the party might do for those in their span, and for those who follow them."""
    if play.campaign.people and who in play.scene.placements and play.creature(who).in_party:
        for person in people_here(play):
            if _is_near(play, who, person):
                yield from help_for(play, who, person)
