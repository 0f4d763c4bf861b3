"""The effects on people and communities."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from vtt.campaign.people import Headage, change_people
from vtt.engine import Choice, Event, Field, Play
from vtt.engine.effects.base import Cause, Effect, missing_span, span_choices, span_title
from vtt.engine.people.census import island_under, people_here, person_of
from vtt.engine.people.fates import put_people
from vtt.errors import Refused
from vtt.model import Person, with_rows
from vtt.model.people import MOST_IN_A_CROWD, Regard
from vtt.words import capitalised, listed

Whose = Literal["scene", "span", "cause", "island", "named"]
Befalls = Literal["lost", "saved", "panic", "calm", "known"]
_WHOSE: dict[Whose, str] = {
    "scene": "the scene's people",
    "span": "the people in a span",
    "cause": "the people who set it off",
    "island": "the island's people",
    "named": "named people",
}
_BEFALLS: dict[Befalls, str] = {
    "lost": "are lost",
    "saved": "are saved",
    "panic": "panic",
    "calm": "calm down",
    "known": "are heard of",
}
REGARDS: dict[Regard, str] = {"hostile": "Hostile", "wary": "Wary", "friendly": "Friendly"}


class PeopleEffect(Effect):
    tag: ClassVar[str] = "effect.people"
    title: ClassVar[str] = "Save, lose or panic people"
    whom: Whose = "scene"
    span: str = ""
    creatures: tuple[str, ...] = ()
    """People's ids, which are their tokens' too."""
    change: Befalls = "panic"
    count: Headage = 0
    """How many are saved or lost in all, the largest crowds first."""

    def _counts(self) -> bool:
        return self.change in ("lost", "saved")

    def words(self, play: Play) -> str:
        named = listed([each.name for key in self.creatures if (each := play.campaign.people.get(key))])
        whom = {"span": f"the people in {span_title(play, self.span)}", "named": named or "missing people"}
        some = f"{self.count} of " * bool(self.count and self._counts())
        return f"{some}{whom.get(self.whom) or _WHOSE[self.whom]} {_BEFALLS[self.change]}"

    def fields(self, play: Play) -> Sequence[Field]:
        near = (
            each for each in play.campaign.people.values() if each.scene == play.scene_id or each.id in self.creatures
        )
        people = tuple(Choice(each.id, each.title) for each in near)
        return [
            Field("whom", "For", "one", tuple(Choice(key, capitalised(text)) for key, text in _WHOSE.items())),
            *[Field("span", "In", "one", span_choices(play))] * (self.whom == "span"),
            *[Field("creatures", "Who", "several", people)] * (self.whom == "named"),
            Field("change", "They", "one", tuple(Choice(*pair) for pair in _BEFALLS.items())),
            *[Field("count", "How many (0 for all)", "number", high=MOST_IN_A_CROWD)] * self._counts(),
        ]

    def missing(self, play: Play) -> str | None:
        if self.whom == "named" and not any(key in play.campaign.people for key in self.creatures):
            return "Nobody that it names is in the campaign." if self.creatures else "Choose who."
        return missing_span(play, self.span) if self.whom == "span" else None

    def places(self, play: Play) -> tuple[str, ...]:
        return (self.span,) if self.whom == "span" else ()

    def _reached(self, play: Play, cause: Cause) -> list[Person]:
        campaign, island = play.campaign, play.scene.island
        if self.whom == "span":
            return [each for each in people_here(play) if play.place(each.id).span == self.span]
        if self.whom in ("cause", "named"):
            named = dict.fromkeys(cause.by if self.whom == "cause" else self.creatures)
            return [campaign.people[key] for key in named if key in campaign.people]
        # The saved are out of it. The settled are not, when it comes to their town.
        settled_here = campaign.town is not None and campaign.town.scene == play.scene_id
        return [
            each
            for each in campaign.people.values()
            if each.fate != "with-party"
            and (
                island_under(campaign, each) == island
                if self.whom == "island" and island
                else settled_here
                if each.fate == "settled"
                else each.scene == play.scene_id
            )
        ]

    async def apply(self, play: Play, cause: Cause) -> None:
        done = ("lost", "settled", "with-party") if self.change == "saved" else ("lost",)
        people = [each for each in self._reached(play, cause) if each.fate not in done]
        if self.change in ("panic", "calm"):
            people = [each for each in people if person_of(play, each.id)]
        if not people:
            raise Refused("There is nobody for it to happen to.")
        if self.change == "known":
            put_people(play, *(each.but(known=True) for each in people))
            return
        left = self.count if self.count and self._counts() else sum(each.count for each in people)
        for key in [each.id for each in sorted(people, key=lambda each: -each.count)]:
            if left > 0 and (person := play.campaign.people.get(key)):
                change_people(play, person, self.change, left)
                left -= person.count


class RegardEffect(Effect):
    tag: ClassVar[str] = "effect.regard"
    title: ClassVar[str] = "Change a community's regard"
    community: str = ""
    regard: Regard = "friendly"

    def words(self, play: Play) -> str:
        community = play.campaign.communities.get(self.community)
        return f"{community.name if community else 'a missing community'}: {self.regard}"

    def fields(self, play: Play) -> Sequence[Field]:
        communities = tuple(Choice(each.id, each.name) for each in play.campaign.communities.values())
        regards = tuple(Choice(*pair) for pair in REGARDS.items())
        return Field("community", "Community", "one", communities), Field("regard", "Becomes", "one", regards)

    def missing(self, play: Play) -> str | None:
        return None if self.community in play.campaign.communities else "Its community is not in the campaign."

    async def apply(self, play: Play, cause: Cause) -> None:
        campaign = play.campaign
        community = campaign.communities[self.community].but(regard=self.regard)
        play.campaign = campaign.but(communities=with_rows(campaign.communities, community))
        met = any(
            each.known or each.saved or (person_of(play, each.id) and not play.staged(each.id))
            for each in campaign.people.values()
            if each.community == community.id
        )
        play.log(Event(text=f"{community.name}: now {self.regard} to the party", private=not met))
