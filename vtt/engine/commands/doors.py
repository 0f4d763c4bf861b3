"""Opening and shutting doors."""

from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.model import Link, Scene, with_rows
from vtt.words import capitalised, listed


def way_name(scene: Scene, link: Link) -> str:
    """A link in words that name no secret: 'the door of Cellar', 'the ladder between Lane and Deck'."""
    noun = "door" if link.door else {"open": "way", "stairs": "stair"}.get(link.kind, link.kind)
    ends = [scene.spans[end].title for end in (link.a, link.b) if scene.spans[end].known]
    return (
        f"the {noun} between {listed(ends)}"
        if len(ends) == 2
        else f"the {noun} from {ends[0]}"
        if ends
        else f"a {noun}"
    )


class SetDoor(Command):
    """Open or shut a door. A player does it with a hero who is on either side of it."""

    tag: ClassVar[str] = "map-door"
    given_by: ClassVar[Giver] = "owner"
    link: str
    shut: bool = False
    who: str | None = None
    """Who does it; None for the GM."""

    def involves(self) -> tuple[str, ...]:
        return (self.who,) if self.who else ()

    def label(self, play: Play) -> str:
        link = play.scene.links.get(self.link)
        return f"{'Shut' if self.shut else 'Open'} {way_name(play.scene, link) if link else 'a door'}"

    def barred(self, play: Play) -> Refusal | None:
        scene, link = play.scene, play.scene.links.get(self.link)
        parts = (link, scene.spans[link.a], scene.spans[link.b]) if link else ()
        hidden = self.who and not all(play.knows(self.who, part) for part in parts)
        if link is None or link.door is None or hidden:
            return Refusal("There is no door there.", waivable=False)
        if (link.door == "shut") == self.shut:
            return Refusal(f"The door is already {link.door}.", waivable=False)
        if self.who is None:
            return None
        place, name = play.place(self.who), play.name(self.who)
        if place.span not in (link.a, link.b) or scene.in_mid_air(place):
            return Refusal(f"{name} is not at that door.")
        if play.creature(self.who).sheet and not play.ruleset.life(play, self.who):
            return Refusal(f"{name} is down.")
        gates = {piece.id for piece in scene.features.values() if piece.link == link.id}
        holders = (other.id for other in scene.placements.values() if other.threshold in gates)
        barring = any(play.creature(self.who).opposes(play.creature(other)) for other in holders)
        return Refusal("An enemy holds that doorway.") if barring else None

    async def run(self, play: Play) -> None:
        scene = play.scene
        link = scene.links[self.link].but(door="shut" if self.shut else "open")
        scene = scene.but(links=with_rows(scene.links, link))
        ends = [scene.spans[link.a], scene.spans[link.b]]
        secret = link.secret or any(end.secret for end in ends)
        party = (place for place in scene.placements.values() if play.creature(place.id).in_party)
        if not self.shut and not secret and any(place.span in (link.a, link.b) for place in party):
            scene = scene.but(spans=with_rows(scene.spans, *(e.but(explored=True) for e in ends if not e.explored)))
        play.put(scene)
        if play.narrate:
            door, verb = way_name(scene, link), "shuts" if self.shut else "opens"
            text = f"{play.name(self.who)} {verb} {door}" if self.who else capitalised(f"{door} {verb}")
            unknown = secret or not any(end.known for end in ends)
            play.log(Event(text=text, actor=self.who, private=unknown))


def with_doors_open(play: Play) -> Play:
    """The table with no door shut, for finding a way: opening one takes no action."""
    scene = play.scene
    opened = [link.but(door="open") for link in scene.links.values() if link.door == "shut"]
    if opened:
        play = play.fork()
        play.put(scene.but(links=with_rows(scene.links, *opened)))
    return play


def door_to(play: Play, who: str, span: str) -> tuple[SetDoor, ...]:
    """What opens the door between a creature and the next span; empty when none is shut there."""
    link = play.scene.link(play.place(who).span, span)
    return (SetDoor(link=link.id, who=who),) if link and link.door == "shut" else ()
