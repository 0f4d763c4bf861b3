"""The party goes from scene to scene. Wounds and gear are on their sheets, and so go with them."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from vtt.campaign.passengers import Passengers
from vtt.campaign.scenes import settle_in, title_of
from vtt.campaign.vessels import cast_off, moor, put_vessel
from vtt.engine import Command, Event, Giver, Play, Refusal
from vtt.engine.commands.creatures import lift
from vtt.engine.realm.days import pass_days, put_island, stranding
from vtt.engine.realm.islands import berth_of, days_left, island_of
from vtt.engine.realm.routes import is_lost
from vtt.engine.secrets import named_for_players
from vtt.model import Campaign, Creature, Island, Placement, Scene, Span, Vessel
from vtt.words import counted, listed


def party(campaign: Campaign) -> list[Creature]:
    """The creatures who might travel: heroes first, then allies."""
    members = [creature for creature in campaign.creatures.values() if creature.in_party]
    return sorted(members, key=lambda creature: (creature.side != "heroes", creature.name))


def whereabouts(campaign: Campaign, who: str) -> list[Scene]:
    return [scene for scene in campaign.scenes_in_order() if who in scene.placements]


def travellers(campaign: Campaign, to: Scene) -> list[str]:
    """The usual travellers: the heroes and whoever is with them, unless they are there already."""
    scenes_of = {each.id: {scene.id for scene in whereabouts(campaign, each.id)} for each in party(campaign)}
    heroes = [who for who in scenes_of if campaign.creatures[who].side == "heroes"]
    with_heroes = {scene for who in heroes for scene in scenes_of[who]}
    going = [who for who in scenes_of if scenes_of[who] & with_heroes] if with_heroes else heroes
    return [who for who in going if who not in to.placements]


def landings(campaign: Campaign, scene: Scene) -> list[Span]:
    """Where the party can arrive, the likeliest first.

    That is beside friends; else the first span that the scene's notes name; else known, dry ground away from foes.
    """
    friends = {place.span for who, place in scene.placements.items() if campaign.creatures[who].in_party}
    foes = {place.span for who, place in scene.placements.items() if campaign.creatures[who].side == "foes"}
    ground = scene.ground_spans()
    notes = "\n".join(note.text for note in campaign.notes.values() if note.scene == scene.id)

    def order(span: Span) -> tuple[bool, int, bool, bool, bool, int, str]:
        named = notes.find(span.name) if span.name and span.known and span.id not in foes else -1
        mention = named if named >= 0 else len(notes)
        unlikely = not span.known, span.id in foes, span.ground == "water"
        return (span.id not in friends, mention, *unlikely, span.level, span.name)

    return sorted(ground, key=order)


def left_behind(play: Play, who: tuple[str, ...]) -> list[str]:
    """What lies in the scenes that these creatures leave for the play's scene, in the ruleset's words."""
    scenes = {scene.id: scene for each in who for scene in whereabouts(play.campaign, each)}
    scenes.pop(play.scene_id, None)
    return [
        f"{badge.label} ({scene.spans[span].title})"
        for scene in scenes.values()
        for span, badges in play.ruleset.span_badges(Play(play.ruleset, play.campaign, scene.id)).items()
        for badge in badges
    ]


def setting_out(campaign: Campaign, who: Collection[str]) -> Island | None:
    """The island that most of these creatures are on."""
    islands = [scene.island for each in who for scene in whereabouts(campaign, each)]
    return campaign.islands.get(Counter(islands).most_common(1)[0][0]) if islands else None


def _visit(play: Play, scene: Scene) -> None:
    """The party knows an island that it has stood on, and the scene."""
    if island := island_of(play.campaign, scene):
        put_island(play, island.but(knowledge="known", visited=tuple(dict.fromkeys((*island.visited, scene.id)))))


class Travel(Command):
    """Bring creatures into the scene that the command is given in, from wherever they are."""

    tag: ClassVar[str] = "atlas.travel"
    given_by: ClassVar[Giver] = "gm"
    who: tuple[str, ...]
    span: str
    days: Annotated[int, Field(ge=0, le=10_000)] = 0
    """How long the journey takes."""
    vessel: str = ""
    """What carries them, and so goes with them."""
    moor: bool = False
    """The vessel is drawn on the map that it comes to, and taken off those that it leaves."""
    people: dict[str, Annotated[int, Field(ge=0)]] | None = None
    """How many of each person or crowd go too; None for the saved and those who are led."""

    def label(self, play: Play) -> str:
        return f"Travel to {title_of(play.scene)}"

    def passengers(self, play: Play) -> Passengers:
        start = setting_out(play.campaign, self.who)
        return Passengers(play, self.who, start.id if start else "", self.vessel)

    def places(self, play: Play) -> int:
        """How many places aboard the travellers need."""
        people = self.passengers(play).chosen(self.people)
        return sum(who not in people for who in self.who) + sum(people.values())

    def barred(self, play: Play) -> Refusal | None:
        span = play.scene.spans.get(self.span)
        if span is None or span.sky:
            return Refusal("There is no ground to arrive on. Draw a span in Build first.", waivable=False)
        if not self.who:
            return Refusal("Nobody is travelling.", waivable=False)
        if self.vessel and self.vessel not in play.campaign.vessels:
            return Refusal("That vessel is no longer in the campaign.", waivable=False)
        warnings = " ".join(self._warnings(play))
        return Refusal(warnings) if warnings else None

    def _warnings(self, play: Play) -> Iterator[str]:
        campaign = play.campaign
        start, end = setting_out(campaign, self.who), island_of(campaign, play.scene)
        if end and end.sunk:
            yield f"{end.title} has gone beneath the clouds."
        elif end and (left := days_left(end)) and left <= self.days:
            yield f"{end.title} goes under in {counted(left, 'day')}, and the journey takes {self.days}."
        if vessel := campaign.vessels.get(self.vessel):
            berth = berth_of(campaign, vessel)
            if vessel.wrecked:
                yield f"{vessel.title} is wrecked."
            if is_lost(campaign, vessel):
                yield f"{vessel.title} is lost beneath the clouds."
            elif berth and start and berth != start:
                yield f"{vessel.title} lies at {berth.title}."
            if (over := self.places(play) - vessel.capacity) > 0:
                yield f"{vessel.title} has {counted(vessel.capacity, 'place')}, so {over} must stay. Choose who goes."
        if stranded := stranding(campaign, self.days, self.who):
            yield stranded.reason

    async def run(self, play: Play) -> None:
        before, names = play.campaign, [play.name(who) for who in self.who]
        left = sorted({scene.id for who in self.who for scene in whereabouts(before, who)})
        passengers = self.passengers(play)
        passengers.set_out(self.people)
        for scene_id in left:
            _visit(play, before.scenes[scene_id])
            for who in self.who:
                if who in play.campaign.scenes[scene_id].placements:
                    play.put(lift(play.campaign.scenes[scene_id], who))
            if scene_id != play.scene_id:
                await settle_in(play, scene_id, before)
        # On the way, neither they nor their vessel are on any island that goes under.
        vessel = before.vessels.get(self.vessel)
        if vessel:
            put_vessel(play, vessel.but(island=""))
        pass_days(play, self.days)
        _visit(play, play.scene)
        if vessel:
            await self._bring(play, vessel, before)
        for who in self.who:
            play.put(Placement(id=who, span=self.span))
        if play.campaign.course == play.scene.island:
            play.campaign = play.campaign.but(course="")
        where = named_for_players(play.scene).name
        arrival = f"{listed(names)} {'arrive' if len(names) > 1 else 'arrives'}" + f" at {where}" * bool(where)
        play.log(Event(text=arrival + (f" in {vessel.title}" if vessel else ""), kind="round", targets=self.who))
        passengers.arrive(self.span)

    async def _bring(self, play: Play, vessel: Vessel, before: Campaign) -> None:
        """Scenes that the party has yet to play keep the vessel that the GM has drawn in them."""
        put_vessel(play, vessel.but(island=play.scene.island, in_party=True))
        if self.moor:
            berth = berth_of(before, vessel)
            for scene in play.campaign.islands[berth.id].visited if berth else ():
                if scene != play.scene_id and scene in play.campaign.scenes:
                    await cast_off(play, vessel, scene)
            await moor(play, vessel, self.span)
