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
    """Where the party can arrive, the likeliest first: beside friends, in known ground, away from foes."""
    friends = {place.span for who, place in scene.placements.items() if campaign.creatures[who].in_party}
    foes = {place.span for who, place in scene.placements.items() if campaign.creatures[who].side == "foes"}
    ground = [span for span in scene.spans.values() if not span.sky]
    return sorted(ground, key=lambda s: (s.id not in friends, not s.explored, s.id in foes, s.level, s.name))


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
