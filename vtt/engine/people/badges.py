"""People at a glance."""

from dataclasses import replace

from vtt.engine.people.census import lore_in_words, person_of, regard_of, where_in_words
from vtt.engine.play import Play
from vtt.engine.view_types import Badge, CreatureSummary
from vtt.words import capitalised


def with_person(play: Play, who: str, summary: CreatureSummary) -> CreatureSummary:
    """A creature's summary, with what it lacks if it is someone's token."""
    person = person_of(play, who)
    if person is None:
        return summary
    campaign, badges = play.campaign, []
    leader, regard = campaign.creatures.get(person.leader), regard_of(campaign, person)
    if person.panicked:
        badges.append(Badge("panicked", "Panicked", "Follows nobody until calmed, and runs from foes.", art="warning"))
    if leader and person.carried:
        badges.append(Badge("carried", f"Carried by {leader.name}", art="sign-held"))
    elif leader:
        badges.append(Badge("following", f"Following {leader.name}", art="forward"))
    if person.helpless:
        badges.append(Badge("helpless", "Can't walk", "Must be carried.", art="sign-injury"))
    if person.fate == "with-party":
        badges.append(Badge("saved", capitalised(where_in_words(campaign, person)), art="check"))
    if regard != "wary" and play.creature(who).sheet is None:
        badges.append(Badge(regard, regard.title()))
    community = campaign.communities.get(person.community)
    facts = [f"A crowd of {person.count}"] * (person.count > 1) + ([community.name] if community else [])
    subtitle = " · ".join([*facts, regard.title(), *lore_in_words(play, person.lore)])
    return replace(summary, badges=(*badges, *summary.badges), subtitle=subtitle, count=person.count)
