"""The people who go with the party when it travels, and those who are left."""

from collections.abc import Collection, Mapping

from vtt.engine import Event, Play
from vtt.engine.people.census import heads, is_home, island_under
from vtt.engine.people.fates import UNLED, is_seen, part_of, put_on_map, put_people, settle, take_off_map
from vtt.model import Campaign, Person, Spot
from vtt.words import counted


class Passengers:
    """People's part in one journey: of the creatures `who`, from one island to the play's scene."""

    def __init__(self, play: Play, who: Collection[str], start: str, vessel: str) -> None:
        self._play, self._who, self._start, self._vessel = play, who, start, vessel
        self._scenes = {scene.id for scene in play.campaign.scenes.values() if scene.placements.keys() & set(who)}
        self._on_foot = not vessel and start == play.scene.island
        self._going: list[str] = []

    def _is_rescued(self, campaign: Campaign, person: Person) -> bool:
        return person.fate == "with-party" and not self._on_foot and island_under(campaign, person) in ("", self._start)

    def waiting(self) -> list[Person]:
        """Those who might go: the saved, and whoever is in sight in the scenes that are left."""
        play, campaign = self._play, self._play.campaign
        views = {scene: Play(play.ruleset, campaign, scene) for scene in self._scenes}
        people = [
            each
            for each in campaign.people.values()
            if self._is_rescued(campaign, each)
            or (each.fate == "in-danger" and each.scene in views and is_seen(views[each.scene], each))
        ]
        return sorted(people, key=lambda each: (not each.saved, not each.leader, each.name))

    def usual(self) -> dict[str, int]:
        """How many of each go unless the table chooses: the saved, unless in another vessel, and those who are led."""
        return {
            each.id: each.count
            for each in self.waiting()
            if each.leader in self._who or (each.saved and each.vessel in ("", self._vessel))
        }

    def chosen(self, wanted: Mapping[str, int] | None) -> dict[str, int]:
        if wanted is None:
            return self.usual()
        return {each.id: min(each.count, wanted[each.id]) for each in self.waiting() if wanted.get(each.id)}

    def set_out(self, wanted: Mapping[str, int] | None) -> None:
        """Before the days pass, and while the party is still on its map."""
        play, usual, seen = self._play, self.usual(), self.waiting()
        put_people(play, *(person.but(known=True) for person in seen if not person.known))
        for key, count in self.chosen(wanted).items():
            person = part_of(play, play.campaign.people[key], count)
            self._going.append(person.id)
            if not self._on_foot:
                take_off_map(play, person.id)
                put_people(play, person.but(fate="with-party", vessel=self._vessel, island="", panicked=False, **UNLED))
        left = [play.campaign.people[key] for key in usual if key not in self._going]
        put_people(play, *(each.but(fate="in-danger", vessel="", island=self._start, **UNLED) for each in left))
        for person in (each for each in left if each.saved):
            take_off_map(play, person.id)
            # The scene that counted them may be on another island.
            here = min(self._scenes, default="")
            put_people(play, play.campaign.people[person.id].but(scene=here))
        if left:
            play.log(Event(text=f"Left behind: {counted(heads(left), 'person', 'people')}", kind="round"))

    def arrive(self, span: str) -> None:
        """Those on foot are still in danger. The rest stay with the party, or on the town's island settle."""
        play = self._play
        people = [play.campaign.people[key] for key in self._going if play.campaign.people[key].fate != "lost"]
        if self._on_foot:
            for person in people:
                put_on_map(play, person, Spot(span=span))
        elif is_home(play.campaign, play.scene.island):
            settle(play, *people)
        else:
            put_people(play, *(person.but(island=play.scene.island) for person in people))
