"""The people at stake: the party guards them or leads them aboard, and the foes go for those who are left alone."""

from vtt.engine.people.census import free_places, people_here, regard_of
from vtt.engine.people.following import can_walk, vessel_at
from vtt.engine.people.helping import Help, HelpPeople
from vtt.engine.play import Play
from vtt.engine.tactics import Plan
from vtt.model import Person
from vtt.rules.skysea.autopilot.routes import Route, ways_of
from vtt.rules.skysea.autopilot.targets import Enemy
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.space.range import friends_of, spot_range

_NEAR = 15
"""The cost of a route that is one Reposition, and perhaps a dive."""


def at_stake(play: Play) -> list[Person]:
    return [
        person
        for person in (people_here(play) if play.campaign.people else ())
        if person.fate == "in-danger" and regard_of(play.campaign, person) != "hostile"
    ]


def _take_along(turn: PlannedTurn, people: list[Person]) -> bool:
    """Lead or carry those in the span who follow nobody. True when someone is now with this creature."""
    along = any(person.leader == turn.who for person in people)
    for person in people:
        if not person.leader and turn.play.place(person.id).span == turn.place.span:
            ways: tuple[Help, ...] = (
                ("carry",) if person.helpless else ("calm", "lead") if person.panicked else ("lead",)
            )
            for how in ways:
                # A plan can't know how a roll to calm them falls, so they are led on the next turn.
                done = turn.take(HelpPeople(who=turn.who, person=person.id, how=how))
                along = along or (done and how != "calm")
                if how == "calm" and regard_of(turn.play.campaign, person) != "friendly":
                    break
    return along


def lead_aboard(turn: PlannedTurn, engaged: bool) -> Plan | None:
    """Whoever is nearest fetches people and takes them to a deck with room, unless caught in a melee."""
    play, why = turn.play, "those people must be got aboard"
    decks = [span for span in play.scene.spans if (ship := vessel_at(play, span)) and free_places(play, ship)]
    opened = ways_of(play, turn.who).opened
    people = [
        each
        for each in at_stake(play)
        if any(each.helpless or can_walk(opened, play.place(each.id).span, deck) for deck in decks)
    ]
    if not people:
        return None
    if _take_along(turn, people):
        route = turn.way_into(decks)
    else:
        friends = friends_of(play, turn.who)
        busy = {each.leader for each in people}

        def is_mine(person: Person) -> bool:
            there = play.place(person.id)
            own = spot_range(play, turn.place, there) or 99
            return all((spot_range(play, play.place(who), there) or 99) >= own for who in friends if who not in busy)

        waiting = [play.place(each.id).span for each in people if not each.leader and is_mine(each)]
        route = None if engaged else turn.way_into(waiting)
    if route is None:
        return None
    turn.why = why
    return turn.hurry(route, why)


def stand_guard(turn: PlannedTurn, enemies: list[Enemy]) -> bool:
    """Whether this is the only one of the party with people whom a foe could reach next."""
    play, span = turn.play, turn.place.span
    if not any(play.place(each.id).span == span for each in at_stake(play)):
        return False
    alone = all(play.place(who).span != span for who in friends_of(play, turn.who))
    return alone and any((spot_range(play, turn.place, enemy.place) or 99) <= 2 for enemy in enemies)


def go_for_people(turn: PlannedTurn, enemies: list[Enemy], nearest: Route | None) -> Plan | None:
    """One foe makes for people whom nobody guards, when they are a step away and nearer than any enemy."""
    play, why = turn.play, "nobody guards those people"
    guarded = {enemy.place.span for enemy in enemies} | {play.place(who).span for who in friends_of(play, turn.who)}
    spans = [play.place(each.id).span for each in at_stake(play)]
    route = turn.way_into([span for span in spans if span not in guarded])
    if route is None or not 0 < route.cost <= _NEAR or (nearest and nearest.arrives and nearest.cost <= route.cost):
        return None
    turn.why = why
    return turn.hurry(route, why)
