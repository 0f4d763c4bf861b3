"""After each command: people go with their leaders, board, panic and flee."""

from collections.abc import Iterator

from vtt.engine.events import Event
from vtt.engine.people.census import free_places, people_here, person_of, regard_of
from vtt.engine.people.fates import UNLED, can_panic, lose, panic, part_of, put_people, put_with_their_like, tell_of
from vtt.engine.play import Play
from vtt.geometry import plane
from vtt.model import Person, Point, Spot, Vessel

_BESIDE = 0.12
"""How far from their leader people stand, in spans."""


def follow_people(play: Play) -> None:
    """Follow up what has happened since `play.watched`."""
    if not play.campaign.people or play.campaign is play.watched or not (here := _in_order(play)):
        return
    was = Play(play.ruleset, play.watched, play.scene_id) if play.scene_id in play.watched.scenes else play.fork()
    rules = play.ruleset.effects
    new_round = 0 < rules.round_number(was) < rules.round_number(play)
    for step in (_keep_in_step, _go_with_leader, _board, *[_flee] * new_round, _take_fright):
        before = play.campaign
        for each in here:
            if person := each if play.campaign is before else person_of(play, each.id):
                step(play, was, person)
        here = here if play.campaign is before else _in_order(play)


def _in_order(play: Play) -> list[Person]:
    """The carried board first, and crowds last."""
    return sorted(people_here(play), key=lambda each: (not each.carried, each.count))


def is_standing(play: Play, who: str) -> bool:
    creature = play.creature(who)
    return creature.sheet is not None and creature.status == "present" and play.ruleset.life(play, who) > 0


def _footsteps(play: Play, span: str) -> Iterator[str]:
    """The spans that people can walk to in one step."""
    spans = play.scene.spans
    for other, link in play.graph.ways(span).items():
        if not (link.obstacle or link.secret or spans[other].sky):
            yield other


def can_walk(play: Play, start: str, *ends: str) -> bool:
    """Whether people could get to any of these spans."""
    memo = play.graph.memo
    reached: set[str] | None = memo.get(("on foot", start))
    if reached is None:
        reached, edge = {start}, [start]
        while edge:
            beyond = set(_footsteps(play, edge.pop())) - reached
            reached |= beyond
            edge += beyond
        memo["on foot", start] = reached
    return not reached.isdisjoint(ends)


def _beside(play: Play, spot: Spot) -> Point | None:
    outline = play.scene.spans[spot.span].outline
    if not (spot.at and outline):
        return spot.at
    return plane.tidy(plane.pulled_inside(outline, plane.toward(spot.at, 160, _BESIDE * play.scene.span_metres)))


def _keep_in_step(play: Play, was: Play, person: Person) -> None:
    """A token may be renamed or moved to another scene like any creature."""
    name = play.creature(person.id).name
    if (person.name, person.scene) != (name, play.scene_id):
        put_people(play, person.but(name=name, scene=play.scene_id, island=play.scene.island))


def let_go(play: Play, person: Person) -> None:
    """Whoever is let go of in the air comes down, or over open sky is lost."""
    place = play.place(person.id)
    put_people(play, free := person.but(**UNLED))
    if person.carried and play.scene.spans[place.span].sky:
        lose(play, free, how=" to the clouds")
    elif person.carried and place.stance != "standing":
        play.put(place.but(height=0, feature=None, stance="standing"))


def _go_with_leader(play: Play, was: Play, person: Person) -> None:
    if not person.leader:
        return
    own, leader = play.place(person.id), play.scene.placements.get(person.leader)
    before = was.scene.placements.get(person.leader)
    moved = leader is not None and before is not None and leader is not before and leader.spot != before.spot
    if leader and moved and person.carried:
        to = leader.spot.but(at=_beside(play, leader), threshold=None)
        play.put(own.moved(to).but(stance="floating" if play.scene.in_mid_air(to) else "standing"))
    elif leader and moved and leader.span != own.span and not person.helpless:
        if can_walk(play, own.span, leader.span):
            play.put(own.moved(Spot(span=leader.span, at=_beside(play, leader))).but(stance="standing"))
        elif before and before.span == own.span:
            tell_of(play, person, "can't follow that way", "can't follow that way")
    if not (leader and is_standing(play, leader.id)) or (person.carried and play.place(person.id).span != leader.span):
        let_go(play, person)


def vessel_at(play: Play, span: str) -> Vessel | None:
    """The party's vessel that a span is a deck of."""
    body = play.scene.bodies.get(play.scene.spans[span].body or "")
    vessel = play.campaign.vessels.get(body.vessel) if body else None
    return vessel if vessel and vessel.in_party else None


def decks_of(play: Play) -> dict[str, Vessel]:
    """The spans that are decks of the party's vessels."""
    spans, bodies = play.scene.spans, play.scene.bodies
    decks = [span.id for span in spans.values() if span.body in bodies and bodies[span.body].vessel]
    return {span: vessel for span in decks if (vessel := vessel_at(play, span))}


def _board(play: Play, was: Play, person: Person) -> None:
    """On the party's deck, as many are saved as have a place. Whoever steps off it is in danger again."""
    place, before = play.place(person.id), was.scene.placements.get(person.id)
    vessel = vessel_at(play, place.span)
    if vessel is None:
        if person.fate == "with-party":
            put_people(play, person.but(fate="in-danger", vessel=""))
        return
    if person.fate == "settled" or person.vessel == vessel.id or play.staged(person.id) or vessel.wrecked:
        return
    room, came = free_places(play, vessel), before is not None and before.span != place.span
    if room:
        some = part_of(play, person, room)
        some = some.but(fate="with-party", vessel=vessel.id, known=True, panicked=False, **UNLED)
        tell_of(play, some, f"boards {vessel.title}", f"board {vessel.title}")
        put_with_their_like(play, some)
    if person.count > room and came:
        play.log(Event(text=f"{vessel.title} has no place for {play.campaign.people[person.id].title}"))
        if before and play.scene.has(before) and not person.carried:
            play.put(before)


def _foes_in(play: Play, span: str) -> int:
    """The foes in view in a span."""
    creatures, count = play.campaign.creatures, 0
    for who, place in play.scene.placements.items():
        if place.span == span and creatures[who].side == "foes" and not place.unseen:
            count += is_standing(play, who)
    return count


def _guarded(play: Play, span: str) -> bool:
    there = (who for who, place in play.scene.placements.items() if place.span == span)
    return any(play.creature(who).in_party and is_standing(play, who) for who in there)


def _take_fright(play: Play, was: Play, person: Person) -> None:
    """Captives are used to their guards: it takes a foe's coming."""
    if not can_panic(person):
        return
    span = play.place(person.id).span
    foes = _foes_in(play, span)
    threatened = foes and person.id in was.scene.placements and foes > _foes_in(was, span)
    if threatened and not _guarded(play, span) and regard_of(play.campaign, person) != "hostile":
        panic(play, person)


def run_off(play: Play, person: Person) -> bool:
    """Run to a neighbouring span with no foe in it: toward the party if they can. False when they are cornered."""
    place = play.place(person.id)
    ways = [span for span in _footsteps(play, place.span) if not _foes_in(play, span) and play.scene.spans[span].known]
    if person.helpless or not ways:
        return False
    to = Spot(span=min(ways, key=lambda span: (not _guarded(play, span), span)))
    play.put(place.moved(to))
    text = f"{person.title} {'run' if person.count > 1 else 'runs'} to {play.scene.spans[to.span].title}"
    play.log(Event(text=text, kind="move", actor=person.id, path=(place.spot, to)))
    return True


def _flee(play: Play, was: Play, person: Person) -> None:
    span = play.place(person.id).span
    if person.panicked and (foes := _foes_in(play, span)) and not _guarded(play, span):
        # The foes catch the slowest of a crowd, and all who have nowhere to run.
        if person.count > 1:
            lose(play, person, foes, " to the foes")
        if (left := person_of(play, person.id)) and not run_off(play, left) and person.count == 1:
            lose(play, left, how=" to the foes")
