"""Any command, with likely values: by the names of its fields, or else by their types."""

from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import ValidationError

from tests.support.random_play import action, spot
from tests.support.secrets.marked import PICTURE
from vtt.campaign.effect_list import effect_kinds, filled_in
from vtt.campaign.scenes import Bundle
from vtt.engine.commands.creatures import AddCreature
from vtt.errors import UserError
from vtt.geometry import plane
from vtt.mapping.edits.clip import copied
from vtt.mapping.generator.recipe import Recipe
from vtt.mapping.pieces import GROUNDS, PIECES
from vtt.mapping.selection import Selection
from vtt.model import Backdrop, Creature, Record, Scene, Spot, TaggedRecord
from vtt.storage.campaign_file.rows import picture_hash

CREATURES = ["who", "target", "targets", "creatures", "by", "order", "losers", "attacker", "foe", "others"]
CREATURES += ["intruders", "guards", "leader"]
EFFECTS = ["effects", "each_turn", "success", "partial", "failure", "service", "raid"]
TABLES = {"scene": "scenes", "island": "islands", "onto": "islands", "vessel": "vessels", "note": "notes"}
TABLES |= {"deleted": "deleted_heroes", "player": "players", "entry": "library", "community": "communities"}
TABLES |= {"person": "people", "people": "people", "building": "buildings", "goal": "goals"}
ON_THE_MAP = {"span": "spans", "spans": "spans", "a": "spans", "b": "spans", "to": "spans", "link": "links"}
ON_THE_MAP |= {"body": "bodies", "markings": "markings"} | dict.fromkeys([*CREATURES, "creature"], "placements")


class Values:
    def __init__(self, play, random):
        self.play, self.random, self.scene = play, random, play.scene

    def one(self, things):
        return self.random.choice(list(things) or ["nothing"])

    def point(self):
        outlines = [span.outline for span in self.scene.ground_spans() if span.outline] or [((0, 0),) * 3]
        return plane.shifted(plane.middle(self.one(outlines)), (self.random.uniform(-4, 4), self.random.uniform(-4, 4)))

    def selection(self):
        scene = self.scene
        tables = {"spans": [span.id for span in scene.ground_spans()], "features": scene.features, "links": scene.links}
        kind = self.one(["spans", "spans", "features", "links", "creatures"])
        return Selection.of(
            kind, *{self.one(tables.get(kind, scene.placements)): 0 for _ in range(self.one([1, 1, 2]))}
        )

    def effect(self, kind=None):
        who, span = self.one(self.scene.placements), self.one(self.scene.spans)
        kind = kind or self.one(effect_kinds(self.play))
        return filled_in(self.play, kind.model_construct(), whom="named", creatures=(who,), span=span, spans=(span,))

    def key(self):
        own = ("scenes", self.scene.id)
        keys = [(*own, table, key) for table in ("clocks", "triggers") for key in getattr(self.scene, table)]
        return self.one([*keys, *(("clocks", key) for key in self.play.campaign.clocks or ["nothing"])])

    def newcomer(self):
        return Creature(id="", name="Newcomer", sheet=self.play.ruleset.blank_sheet())

    def word(self, name):
        if name in TABLES:
            return self.one(getattr(self.play.campaign, TABLES[name]))
        if name in ON_THE_MAP:
            return self.one(getattr(self.scene, ON_THE_MAP[name]))
        return self.one({"piece": PIECES, "ground": GROUNDS, "formula": ["2d6"], "id": ["new"]}.get(name, ["Word"]))

    def special(self, kind, name):
        by_type = {
            Spot: lambda: spot(self.play, self.random),
            Selection: self.selection,
            Creature: self.newcomer,
            Recipe: lambda: Recipe(seed=1, size=3),
            Bundle: lambda: Bundle(scene=Scene(id="new", name="New")),
            Backdrop: lambda: Backdrop(picture=picture_hash(PICTURE), width=900, height=900),
        }
        by_name = {
            "key": self.key,
            "old": tuple,
            "picture": lambda: picture_hash(PICTURE),
            "portrait": lambda: picture_hash(PICTURE),
            "clip": lambda: copied(self.play, self.selection()),
            "stroke": lambda: tuple(self.point() for _ in range(4)),
            "command": lambda: action(self.play, self.random),
            "make": lambda: AddCreature(creature=self.newcomer().but(side="heroes")),
            "sheet": self.play.ruleset.blank_sheet,
            "players": lambda: tuple(self.play.campaign.players.values()),
        }
        return (isinstance(kind, type) and by_type.get(kind)) or by_name.get(name)

    def of(self, kind, name):
        origin, parts = get_origin(kind), get_args(kind)
        if special := self.special(kind, name):
            return special()
        if origin in (Annotated, Union, UnionType):
            return self.of(next(each for each in parts if each is not NoneType), name)
        if origin is Literal:
            return self.one(parts)
        if origin is tuple and parts[-1] is ...:
            return tuple(self.of(parts[0], name) for _ in range(1 if name == "moves" else self.one([1, 2])))
        if origin is tuple:
            return self.point() if "float" in str(parts[0])[:30] else tuple(self.of(each, name) for each in parts)
        if kind is TaggedRecord:
            challenge = self.play.ruleset.effects.challenge if name == "challenge" else None
            return self.effect(challenge) if challenge or name in EFFECTS else None
        if isinstance(kind, type) and issubclass(kind, Record):
            return self.record(kind)
        plain = {str: self.word(name), int: self.one([1, 2]), float: 3.0, bool: self.one([True, False])}
        return {} if origin is dict else plain.get(kind)

    def record(self, kind):
        fields = kind.model_fields.items()
        given = [(name, field) for name, field in fields if field.is_required() or self.random.random() < 0.4]
        return kind(**{name: self.of(field.annotation, name) for name, field in given})


def any_of(kind, play, random):
    """A command of that kind, and if a few tries find one, not barred. None when its fields can't be filled."""
    command = None
    for _ in range(12):
        try:
            command = Values(play, random).record(kind)
            command.label(play)
            if not command.barred(play):
                break
        except (ValidationError, LookupError, UserError):
            continue
    return command
