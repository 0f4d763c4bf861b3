"""What one of the party can do for people."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from vtt.engine import Event, Giver, Play, Refusal
from vtt.engine.command import CreatureCommand
from vtt.engine.people.census import people_here, person_of, regard_of
from vtt.engine.people.fates import (
    calm,
    part_of,
    put_people,
    tell_of,
)
from vtt.engine.people.following import is_standing, let_go, run_off
from vtt.model import Person, Spot
from vtt.model.people import MOST_IN_A_CROWD

Headage = Annotated[int, Field(ge=0, le=MOST_IN_A_CROWD)]
"""How many of a crowd; 0 for all."""
PeopleChange = Literal["saved", "lost", "panic", "calm", "settled", "split", "deleted"]


Help = Literal["lead", "carry", "calm", "leave"]


class HelpPeople(CreatureCommand):
    """Lead, carry, calm or leave people. It takes no turn."""

    tag: ClassVar[str] = "people.help"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    person: str
    how: Help

    def _person(self, play: Play) -> Person | None:
        return None if play.staged(self.person) else person_of(play, self.person)

    def words(self, play: Play) -> str:
        person = self._person(play)
        if person and self.how == "carry" and person.count > 1:
            return f"Carry one of {person.name}"
        verb = "Put down" if person and person.carried and self.how == "leave" else self.how.title()
        return f"{verb} {person.title if person else 'someone'}"

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)}: {self.words(play)}"

    def barred(self, play: Play) -> Refusal | None:
        person, name = self._person(play), play.name(self.who)
        if person is None or self.who not in play.scene.placements or self.who == self.person:
            return Refusal("They are not in this scene.", waivable=False)
        if not is_standing(play, self.who):
            return Refusal(f"{name} is in no state to help.", waivable=False)
        if self.how == "leave":
            return None if person.leader == self.who else Refusal(f"They are not with {name}.", waivable=False)
        if not play.scene.same_span(play.place(self.who), play.place(person.id)):
            return Refusal(f"{name} is not in their span.", waivable=self.how != "carry")
        if self.how == "carry":
            burdened = any(each.carried and each.leader == self.who for each in people_here(play))
            return Refusal(f"{name} is carrying someone already.") if burdened else None
        if regard_of(play.campaign, person) == "hostile":
            return Refusal("They are hostile, and won't listen.")
        if self.how == "lead" and person.helpless:
            return Refusal("They can't walk, and must be carried.", waivable=False)
        return Refusal("They are panicking. Calm them first.") if self.how == "lead" and person.panicked else None

    async def run(self, play: Play) -> None:
        person, name = play.campaign.people[self.person], play.name(self.who)
        if self.how == "leave":
            play.log(Event(text=f"{name} {'puts down' if person.carried else 'leaves'} {person.title}", actor=self.who))
            let_go(play, person)
        elif self.how == "calm":
            await self._calm(play, person)
        else:
            carried = self.how == "carry"
            person = part_of(play, person, int(carried)).but(leader=self.who, carried=carried, panicked=False)
            put_people(play, person.but(known=True))
            if play.place(person.id).span != play.place(self.who).span and carried:
                play.put(play.place(person.id).moved(Spot(span=play.place(self.who).span)))
            tell_of(play, person, f"is carried by {name}" if carried else f"follows {name}", f"follow {name}")

    async def _calm(self, play: Play, person: Person) -> None:
        challenge, failed = play.ruleset.effects.calming, False
        if challenge and regard_of(play.campaign, person) != "friendly":
            failed = await challenge.roll(play, self.who) in (None, "failure")
        if still := person_of(play, person.id):
            if not failed:
                calm(play, still)
            elif not run_off(play, still):
                tell_of(play, still, "won't listen", "won't listen")
