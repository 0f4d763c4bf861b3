"""The people of a new island."""

from collections.abc import Sequence
from random import Random

from vtt.engine import Play
from vtt.engine.people.fates import new_person_id, put_on_map
from vtt.engine.people.town import Workforce
from vtt.model import Community, Person, Span, Spot, fresh_id, with_rows

_CROWD = (4, 14)
_NAMED = (2, 3)


def populate(play: Play, spans: Sequence[Span], random: Random) -> None:
    """A community in the play's scene: a crowd, and a few with names. The first has lore that the town lacks."""
    campaign, ruleset, place = play.campaign, play.ruleset, play.scene.name
    community = Community(id=fresh_id(place, campaign.communities), name=f"The people of {place}")
    play.campaign = campaign.but(communities=with_rows(campaign.communities, community))
    plans = list(campaign.buildings.values()) or ruleset.building_plans(campaign)
    useful = sorted({lore for plan in plans for lore in plan.lore}) or sorted(ruleset.lore_names(campaign))
    had = Workforce(play).lore
    taken = {each.name for each in campaign.people.values()} | {each.name for each in campaign.creatures.values()}
    names = [name for name in ruleset.people_names(campaign) if name not in taken] or ruleset.people_names(campaign)
    people = [Person(id="", name=f"Folk of {place}", count=random.randint(*_CROWD))]
    for number, name in enumerate(random.sample(names, min(len(names), random.randint(*_NAMED)))):
        lore = random.choice([each for each in useful if number or each not in had] or useful)
        people.append(Person(id="", name=name, lore=(lore,), helpless=number == 2))
    for person in people:
        at = Spot(span=random.choice(spans).id)
        put_on_map(play, person.but(id=new_person_id(play, person.name), community=community.id), at)
