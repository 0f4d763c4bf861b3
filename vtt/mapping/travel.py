"""The party goes from scene to scene. Wounds and gear are on their sheets, and so go with them."""

from typing import Annotated, ClassVar

from pydantic import Field

from vtt.engine import Bar, Command, Event, Play
from vtt.engine.edits import lift
from vtt.mapping.scenes import pass_days, settle_in, title_of
from vtt.model import Campaign, Creature, Placement, Scene, Span


def party(campaign: Campaign) -> list[Creature]:
    """Those who might travel: heroes first, then allies."""
    members = [creature for creature in campaign.creatures.values() if creature.in_party]
    return sorted(members, key=lambda creature: (creature.side != "heroes", creature.name))


def whereabouts(campaign: Campaign, who: str) -> list[Scene]:
    return [scene for scene in campaign.scenes_in_order() if who in scene.placements]


def landings(campaign: Campaign, scene: Scene) -> list[Span]:
    """Where the party can arrive, the likeliest first.

    That is beside friends; else the first span that the scene's notes name; else known, dry ground away from foes.
    """
    friends = {place.span for who, place in scene.placements.items() if campaign.creatures[who].in_party}
    foes = {place.span for who, place in scene.placements.items() if campaign.creatures[who].side == "foes"}
    ground = [span for span in scene.spans.values() if not span.sky]
    notes = "\n".join(note.text for note in campaign.notes.values() if note.scene == scene.id)

    def order(span: Span) -> tuple[bool, int, bool, bool, bool, int, str]:
        named = notes.find(span.name) if span.name and span.explored and span.id not in foes else -1
        mention = named if named >= 0 else len(notes)
        unlikely = not span.explored, span.id in foes, span.ground == "water"
        return (span.id not in friends, mention, *unlikely, span.level, span.name)

    return sorted(ground, key=order)


def left_behind(play: Play, who: tuple[str, ...]) -> list[str]:
    """What lies in the scenes that these creatures leave for the play's scene, in the ruleset's words."""
    scenes = {scene.id: scene for each in who for scene in whereabouts(play.campaign, each)}
    scenes.pop(play.scene_id, None)
    return [
        f"{badge.label} ({scene.spans[span].name or 'Unnamed span'})"
        for scene in scenes.values()
        for span, badges in play.ruleset.span_badges(Play(play.ruleset, play.campaign, scene.id)).items()
        for badge in badges
    ]


class Travel(Command):
    """Bring creatures into the scene that the command is given in, from wherever they are."""

    tag: ClassVar[str] = "atlas.travel"
    who: tuple[str, ...]
    span: str
    days: Annotated[int, Field(ge=0, le=10_000)] = 0
    """How long the journey takes."""

    def label(self, play: Play) -> str:
        return f"Travel to {title_of(play.scene)}"

    def barred(self, play: Play) -> Bar | None:
        span = play.scene.spans.get(self.span)
        if span is None or span.sky:
            return Bar("There is no ground to arrive on. Draw a span in Build first.", waivable=False)
        return None if self.who else Bar("Nobody is travelling.", waivable=False)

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
        travellers = f"{', '.join(names[:-1])} and {names[-1]} arrive" if len(names) > 1 else f"{names[0]} arrives"
        play.log(Event(text=f"{travellers} at {title_of(play.scene)}", kind="round", targets=self.who))
