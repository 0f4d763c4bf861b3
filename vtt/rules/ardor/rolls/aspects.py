"""Everything that can be invoked or endured, wherever it is written: on a sheet, on a span, or in the terrain."""

from typing import Literal

from vtt.engine import Play
from vtt.errors import Refused
from vtt.model import Record, Text
from vtt.rules.ardor.character.sheet import MOST_TRAITS, Aspect, Trait, has_sheet, key, named, sheet_of, swapped, write
from vtt.rules.ardor.combat.state import EVERYWHERE, current_stage, keep, span_name, state_of

USUAL_RANK = 8
"""The rank of an aspect that a maneuver or the terrain makes, unless the GM says otherwise."""
HIGH_GROUND = "High ground"
AMBUSH = Aspect(name="Hidden", rank=USUAL_RANK, temporary=True, free=True)


class Ref(Record):
    """A reference to a trait."""

    section: Literal["tools", "aspects", "injuries", "scene"]
    holder: str
    """A creature; for a scene aspect, a span or EVERYWHERE."""
    name: Text

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.section, self.holder, key(self.name)


def terrain(play: Play, span: str) -> tuple[Aspect, ...]:
    """The aspects that the map itself gives a span."""
    scene = play.scene
    if span not in scene.spans:
        return ()
    ways = {to: link for to, link in play.graph.ways(span).items() if not (link.secret or scene.spans[to].secret)}
    known = [feature for feature in scene.features.values() if not feature.secret]
    here = [feature for feature in known if feature.span == span]
    links = {link.id for link in ways.values()}
    ground = scene.spans[span]
    beside = (scene.spans[other] for other in ways)
    overlooks = any(other.level < ground.level and not (other.sky or other.roofed) for other in beside)
    present = {
        "Cover": any(feature.cover for feature in here),
        "Threshold": any(f.threshold and (f.span == span or f.link in links) for f in known),
        HIGH_GROUND: any(feature.height for feature in here) or (overlooks and not ground.sky),
    }
    return tuple(Aspect(name=name, rank=USUAL_RANK) for name, there in present.items() if there)


def placed(play: Play, span: str) -> tuple[Aspect, ...]:
    """The aspects that the GM or a maneuver has put on a span."""
    return state_of(play).aspects.get(span, ())


def scene_aspects(play: Play, span: str) -> tuple[Aspect, ...]:
    """All of a span's aspects. A placed one stands in for terrain of its name, which lets the GM change that rank."""
    own = placed(play, span)
    return (*own, *(each for each in terrain(play, span) if named(own, each.name) is None))


def _traits(play: Play, who: str, section: Literal["tools", "aspects", "injuries"]) -> tuple[Trait, ...]:
    """A section of a sheet. Whoever the GM has staged as unseen is Hidden, until they act."""
    written = sheet_of(play, who).section(section)
    lurks = section == "aspects" and play.in_ambush(who) and named(written, AMBUSH.name) is None
    return (*written, AMBUSH) if lurks else written


def section_of(play: Play, ref: Ref) -> tuple[Trait, ...]:
    """The traits among which the named one is, or would be."""
    if ref.section == "scene":
        return scene_aspects(play, ref.holder)
    return _traits(play, ref.holder, ref.section) if has_sheet(play, ref.holder) else ()


def find(play: Play, ref: Ref) -> Trait | None:
    return named(section_of(play, ref), ref.name)


def is_free(trait: Trait | None) -> bool:
    return isinstance(trait, Aspect) and trait.free


def put_aspect(play: Play, ref: Ref, aspect: Aspect | None) -> None:
    """Add, replace or, with None, remove an aspect of a creature or a span."""
    if ref.section != "scene":
        write(play, ref.holder, aspects=swapped(sheet_of(play, ref.holder).aspects, ref.name, aspect))
        return
    aspects = {**state_of(play).aspects, ref.holder: swapped(placed(play, ref.holder), ref.name, aspect)}
    if len(aspects[ref.holder]) > MOST_TRAITS:
        raise Refused(f"A place has room for {MOST_TRAITS} aspects at most.")
    keep(play, aspects={span: some for span, some in sorted(aspects.items()) if some})


def found_out(play: Play, by: str, ref: Ref) -> bool:
    """Whether the party learns of a secret aspect when this character calls on it."""
    theirs = ref.section == "aspects" and not play.creature(ref.holder).in_party
    return theirs and play.creature(by).in_party


def holder_name(play: Play, ref: Ref) -> str:
    return span_name(play, ref.holder) if ref.section == "scene" else play.name(ref.holder)


def of_creature(play: Play, who: str) -> list[Ref]:
    if not has_sheet(play, who):
        return []
    return [
        Ref(section=section, holder=who, name=trait.name)
        for section in ("aspects", "injuries", "tools")
        for trait in _traits(play, who, section)
    ]


def of_scene(play: Play, *creatures: str | None) -> list[Ref]:
    """The aspects of the spans where these creatures stand, and of the whole scene."""
    places = play.scene.placements
    spans = dict.fromkeys([*(places[who].span for who in creatures if who in places), EVERYWHERE])
    return [Ref(section="scene", holder=span, name=each.name) for span in spans for each in scene_aspects(play, span)]


def within_call(play: Play, who: str, other: str | None) -> list[Ref]:
    """What a character might invoke or endure: their own, the other party's, the scene's, then the bystanders'.

    In a subterfuge, the guards of the stage count as bystanders wherever they are.
    """
    refs = of_creature(play, who)
    if other is not None and other != who:
        refs += of_creature(play, other)
    refs += of_scene(play, who, other)
    here, stage = play.place(who).span, current_stage(play)
    for place in play.scene.placements.values():
        near = place.span == here or (stage and place.id in stage.guards)
        if near and place.id not in (who, other) and not play.in_ambush(place.id):
            refs += [ref for ref in of_creature(play, place.id) if ref.section != "tools"]
    return refs
