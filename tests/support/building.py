"""Small maps, and a table to edit them on."""

from tests.support import tiny
from vtt.engine import Play, drive, perform
from vtt.engine.commands.creatures import AddCreature
from vtt.geometry import plane
from vtt.geometry.survey import survey
from vtt.mapping.faults import faults
from vtt.mapping.selection import Selection
from vtt.model import Body, Campaign, Creature, Scene, Span, Spot, with_rows


def box(west, north, east, south):
    return ((west, north), (east, north), (east, south), (west, south))


def terrace(**scene):
    """Three spans in a row, 15 m each: west and middle at level 0, east at level 2."""
    spans = [
        Span(id=name, name=name.title(), body="isle", level=level, outline=box(x, 0, x + 15, 15))
        for name, x, level in (("west", 0, 0), ("middle", 15, 0), ("east", 30, 2))
    ]
    bodies = {"isle": Body(id="isle", name="Isle")}
    return survey(Scene(id="map", bodies=bodies, spans=with_rows({}, *spans), **scene))


def spans(*ids):
    return Selection.of("spans", *ids)


class Watching(tiny.Tiny):
    """Notes each fall that it is offered."""

    def __init__(self):
        self.falls = []

    async def lose_footing(self, play, falls, *, certain=False):
        assert faults(play.scene, outlines=False) == []
        self.falls += [(each.who, each.landing.span, each.drop) for each in falls]
        await super().lose_footing(play, falls, certain=certain)


class Table:
    def __init__(self, scene=None):
        scene = scene or terrace()
        self.play = Play(Watching(), Campaign(ruleset="tiny", scenes={scene.id: scene}), scene.id)
        self.falls = self.play.ruleset.falls

    @property
    def scene(self):
        return self.play.scene

    @property
    def ground(self):
        return [span for span in self.scene.spans.values() if not span.sky]

    def do(self, command):
        assert command.label(self.play)
        drive(perform(self.play, command), None)
        assert faults(self.scene, self.play.campaign.creatures) == []

    def at(self, point):
        return plane.spans_at(self.scene, point)[0]

    def put(self, name, point, stance=None, **spot):
        creature = Creature(id="", name=name, sheet=tiny.Pluck())
        self.do(AddCreature(creature=creature, at=Spot(span=self.at(point).id, at=point, **spot), stance=stance))
