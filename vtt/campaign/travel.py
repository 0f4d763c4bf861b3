"""The party goes from scene to scene. Wounds and gear are on their sheets, and so go with them."""

from typing import Annotated, ClassVar

from pydantic import Field

from vtt.campaign.scenes import settle_in, title_of
from vtt.engine import Command, Event, Giver, Play, Refusal
from vtt.engine.commands.creatures import lift
from vtt.engine.realm.days import pass_days
from vtt.model import Campaign, Creature, Placement, Scene, Span
from vtt.words import listed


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


class Travel(Command):
    """Bring creatures into the scene that the command is given in, from wherever they are."""

    tag: ClassVar[str] = "atlas.travel"
    given_by: ClassVar[Giver] = "gm"
    who: tuple[str, ...]
    span: str
    days: Annotated[int, Field(ge=0, le=10_000)] = 0
    """How long the journey takes."""

    def label(self, play: Play) -> str:
        return f"Travel to {title_of(play.scene)}"

    def barred(self, play: Play) -> Refusal | None:
        span = play.scene.spans.get(self.span)
        if span is None or span.sky:
            return Refusal("There is no ground to arrive on. Draw a span in Build first.", waivable=False)
        return None if self.who else Refusal("Nobody is travelling.", waivable=False)

    async def run(self, play: Play) -> None:
        before, names = play.campaign, [play.name(who) for who in self.who]
        if self.days:
            pass_days(play, self.days)
        left: set[str] = set()
        for who in self.who:
            for scene in whereabouts(play.campaign, who):
                play.put(lift(scene, who))
                left.add(scene.id)
            play.put(Placement(id=who, span=self.span))
        for scene_id in sorted(left - {play.scene_id}):
            await settle_in(play, scene_id, before)
        arrival = f"{listed(names)} {'arrive' if len(names) > 1 else 'arrives'}"
        play.log(Event(text=f"{arrival} at {title_of(play.scene)}", kind="round", targets=self.who))
