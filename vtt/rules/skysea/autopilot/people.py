"""The people at stake: the party guards them or leads them aboard, and the foes go for those who are left alone."""

from vtt.engine.people.census import free_places, headcount, heads, people_here, regard_of
from vtt.engine.people.following import can_walk, decks_of
from vtt.engine.people.helping import Help, HelpPeople
from vtt.engine.play import Play
from vtt.engine.tactics import Plan
from vtt.model import Person
from vtt.rules.skysea.autopilot.routes import Route, ground_of, ways_of
from vtt.rules.skysea.autopilot.targets import Enemy
from vtt.rules.skysea.autopilot.terrain import ground_lost
from vtt.rules.skysea.autopilot.turn import PlannedTurn
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.space.range import friends_of, spot_range

_PACE = 1.5
"""The steps that a round covers: a Reposition, and a run that may fail."""
_DETOUR = 2
"""The steps that a leader goes out of the way for more people."""
_NEAR = 15
"""The cost of a route that is one Reposition, and perhaps a dive."""


def at_stake(play: Play) -> list[Person]:
    return [
        person
        for person in (people_here(play) if play.campaign.people else ())
        if person.fate == "in-danger" and regard_of(play.campaign, person) != "hostile"
    ]


def take_along(turn: PlannedTurn, people: list[Person]) -> bool:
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


def _fetcher(play: Play, span: str, free: list[str]) -> str:
    """Who goes for people: the nearest, and of those the nimblest."""

    def order(who: str) -> tuple[int, int, str]:
        links = play.graph.links_apart(span, play.place(who).span)
        return 99 if links is None else links, -stats(play, who).dice["maneuver"], who

    return min(free, key=order)


def _is_urgent(turn: PlannedTurn, route: Route, span: str, decks: list[str]) -> bool:
    """Whether a clock would cut people off from the ship, if they were left for another round."""
    ways, there = ways_of(turn.play, turn.who), ground_of(span)
    back = min(len(ways.route(there, ground_of(deck)).steps) for deck in decks)
    rounds = 1 + round((len(route.steps) + back) / _PACE)
    lost = ground_lost(turn.play, rounds, public=True)
    return span in lost or not any(ways.route(there, ground_of(deck), lost).arrives for deck in decks)


def _errand(turn: PlannedTurn, decks: list[str], foes_near: bool) -> Route | None:
    """Take along those who are here. Returns the way to more people, or to the ship; None to fight instead."""
    opened = ways_of(turn.play, turn.who).opened

    def boarders(play: Play) -> list[Person]:
        return [each for each in at_stake(play) if can_walk(opened, play.place(each.id).span, *decks)]

    before, people = turn.play, boarders(turn.play)
    along, play = take_along(turn, people), turn.play
    people = people if play is before else boarders(play)
    busy = {each.leader for each in people}
    spans = dict.fromkeys(play.place(each.id).span for each in people if not each.leader)
    # Friends who lead others already are passed over.
    free = [who for who in friends_of(play, turn.who) if who not in busy] if spans else []
    mine = [span for span in spans if _fetcher(play, span, [turn.who, *free]) == turn.who]
    if along:
        led = heads(each for each in people if each.leader)
        short = headcount(play.campaign, play.scene_id).saved + led < play.scene.win_count
        more = turn.way_into(span for span in mine if span != turn.place.span) if short else None
        return more if more and len(more.steps) <= _DETOUR else turn.way_into(decks)
    route = turn.way_into(mine)
    if route is None or not foes_near:
        return route
    routes = ((turn.way_into([span]), span) for span in mine)
    return route if any(way and _is_urgent(turn, way, span, decks) for way, span in routes) else None


def lead_aboard(turn: PlannedTurn, *, foes_near: bool) -> Plan | None:
    """People are gathered and taken to a deck with room. While the clocks allow, foes who are near come first."""
    play = turn.play
    decks = [span for span, ship in decks_of(play).items() if free_places(play, ship)]
    # A step may reach some people, and leave the action for setting off with them.
    for _ in range(2 if decks else 0):
        route, start = _errand(turn, decks, foes_near), turn.place.span
        if route is None:
            break
        turn.why = "those people must be got aboard"
        if (plan := turn.hurry(route, turn.why)) or turn.place.span == start:
            return plan
    return None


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
