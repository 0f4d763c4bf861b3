"""Putting people on a map and taking them off it; dividing crowds; and saving and losing them."""

import zlib

from vtt.engine.commands.creatures import lift
from vtt.engine.events import Event
from vtt.engine.people.census import heads, is_home, island_under, people_here, person_of
from vtt.engine.play import Play
from vtt.model import Creature, Island, Person, Placement, Spot, fresh_id, with_rows, without
from vtt.words import counted

UNLED = {"leader": "", "carried": False}


def put_people(play: Play, *people: Person) -> None:
    play.campaign = play.campaign.but(people=with_rows(play.campaign.people, *people))


def new_person_id(play: Play, name: str) -> str:
    return fresh_id(name, play.campaign.people.keys() | play.campaign.creatures.keys())


def token_for(person: Person, art: str = "") -> Creature:
    """A token has no sheet, and so no turn. Someone's face follows from their name."""
    usual = "villager" if person.count > 1 else f"face-{zlib.crc32(person.name.encode()) % 1_000_000}"
    return Creature(id=person.id, name=person.name, side="neutral", art=art or usual)


def put_on_map(play: Play, person: Person, at: Spot, *, unseen: bool = False) -> None:
    """Give someone a token in the scene, and none in any other."""
    token = play.campaign.creatures.get(person.id)
    if token and token.side == "heroes":
        play.campaign = play.campaign.but(people=without(play.campaign.people, person.id))
        person, token = person.but(id=new_person_id(play, person.name)), None
    take_off_map(play, person.id)
    play.put(token or token_for(person))
    play.put(Placement(id=person.id, span=at.span, unseen=unseen).moved(at))
    put_people(play, person.but(scene=play.scene_id, island=play.scene.island))


def take_off_map(play: Play, who: str) -> None:
    """A token goes, but a creature with a sheet of its own stays in the roster."""
    token = play.campaign.creatures.get(who)
    if token is None or token.side == "heroes":
        return
    for scene in play.campaign.scenes.values():
        if who in scene.placements:
            play.put(lift(scene, who))
    if token.sheet is None:
        notes = [note.but(creature=None) for note in play.campaign.notes.values() if note.creature == who]
        creatures = without(play.campaign.creatures, who)
        play.campaign = play.campaign.but(creatures=creatures, notes=with_rows(play.campaign.notes, *notes))


def part_of(play: Play, person: Person, count: int) -> Person:
    """So many of a crowd, as people of their own beside the rest. With 0, or all of them, the crowd itself."""
    if not 0 < count < person.count:
        return person
    part = person.but(id=new_person_id(play, person.name), count=count)
    put_people(play, person.but(count=person.count - count), part)
    if person_of(play, person.id):
        play.put(play.creature(person.id).but(id=part.id, sheet=None))
        play.put(play.place(person.id).but(id=part.id, at=None, threshold=None))
    return part


def put_with_their_like(play: Play, person: Person) -> None:
    """Parts of a crowd that have come to the same pass, in the same span or off the map, are one crowd again."""
    places, creatures = play.scene.placements, play.campaign.creatures

    def where(who: str) -> str | None:
        return places[who].span if who in places else f"?{who}" if who in creatures else None

    for other in play.campaign.people.values():
        alike = other.name == person.name and other.id != person.id and where(other.id) == where(person.id)
        if alike and other.but(id=person.id, count=person.count) == person:
            take_off_map(play, person.id)
            play.campaign = play.campaign.but(people=without(play.campaign.people, person.id))
            person = other.but(count=other.count + person.count)
            break
    put_people(play, person)


def is_seen(play: Play, person: Person) -> bool:
    """Whether the players know of what happens to someone."""
    return not play.staged(person.id) if person_of(play, person.id) else person.known or person.saved


def tell_of(play: Play, person: Person, one: str, many: str, *, notable: bool = False) -> None:
    """Log that 'Hanno panics', or that 'Dockers ×4 panic'."""
    text = f"{person.title} {many if person.count > 1 else one}"
    play.log(Event(text=text, private=not is_seen(play, person), notable=notable))


def can_panic(person: Person) -> bool:
    """Nobody panics in a hero's arms, or aboard the party's vessel."""
    return not (person.panicked or person.carried or person.vessel)


def panic(play: Play, person: Person) -> None:
    if can_panic(person):
        put_people(play, person.but(panicked=True, **UNLED))
        tell_of(play, person, "panics", "panic")


def calm(play: Play, person: Person) -> None:
    if person.panicked:
        put_people(play, person.but(panicked=False))
        tell_of(play, person, "calms down", "calm down")


def lose(play: Play, person: Person, count: int = 0, how: str = "") -> None:
    """Lose so many, or with 0 all. Those in the span who see it panic."""
    span = play.place(person.id).span if person_of(play, person.id) else None
    lost = part_of(play, person, count)
    tell_of(play, lost, f"is lost{how}", f"are lost{how}", notable=True)
    lost = lost.but(fate="lost", known=is_seen(play, lost), panicked=False, vessel="", **UNLED)
    take_off_map(play, lost.id)
    put_with_their_like(play, lost.but(scene=play.scene_id) if span else lost)
    for other in people_here(play):
        if play.place(other.id).span == span:
            panic(play, other)


def harm(play: Play, person: Person, points: int) -> None:
    """A crowd loses one for each point. Someone alone is lamed by the first point, and lost to the next."""
    if person.count > 1 or person.helpless or points > 1:
        lose(play, person, points)
    else:
        put_people(play, person.but(helpless=True))
        tell_of(play, person, "is hurt, and can't walk", "")


def save(play: Play, person: Person, count: int = 0) -> None:
    """Take people out of harm's way. On the town's island they settle."""
    saved, island = part_of(play, person, count), island_under(play.campaign, person)
    if is_home(play.campaign, island):
        settle(play, saved)
    else:
        take_off_map(play, saved.id)
        saved = saved.but(fate="with-party", island=island, known=True, panicked=False, **UNLED)
        tell_of(play, saved, "is saved", "are saved", notable=True)
        put_with_their_like(play, saved)


def settle(play: Play, *people: Person) -> None:
    town = play.campaign.town
    for person in people:
        take_off_map(play, person.id)
        at_rest = {"known": True, "panicked": False, "helpless": False, "vessel": "", "island": ""}
        put_with_their_like(play, person.but(fate="settled", **at_rest, **UNLED))
    if people:
        who = people[0].name if heads(people) == 1 else counted(heads(people), "person", "people")
        where = town.name if town and town.name else "the town"
        play.log(Event(text=f"{who} {'settles' if heads(people) == 1 else 'settle'} in {where}", kind="round"))


def sink_people(play: Play, island: Island, *, party_there: bool, secret: bool) -> None:
    """All on an island go under with it, but for those whom the party is about to take away."""
    campaign = play.campaign
    doomed = [
        person
        for person in campaign.people.values()
        if person.fate != "lost"
        and island_under(campaign, person) == island.id
        and not (party_there and person.fate == "with-party")
    ]
    for person in doomed:
        take_off_map(play, person.id)
    gone = {"fate": "lost", "island": island.id, "vessel": "", "panicked": False, **UNLED}
    put_people(play, *(person.but(known=person.known or person.saved, **gone) for person in doomed))
    if doomed:
        play.log(
            Event(text=f"Lost with it: {counted(heads(doomed), 'person', 'people')}", kind="round", private=secret)
        )
