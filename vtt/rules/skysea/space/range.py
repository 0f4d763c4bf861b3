"""Range, height, cover, and the friends and enemies who are near."""

from vtt.engine import Play
from vtt.model import SIDES, Creature, Feature, Placement, Point, Scene, Spot, graph_of
from vtt.rules.skysea.character.sheet import Sheet
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.log import spans
from vtt.rules.skysea.combat.state import find, state_of

ADD_RANGE = "add-range"
NEAREST = 30
_MOST_REMEMBERED = 5_000
STEPPED = ("stairs", "ladder", "bridge")
"""The links that are walked whatever their rise."""


def _stands(scene: Scene, spot: Spot) -> list[Spot]:
    """Where a spot counts as being. A link's holder is on the far side too, level with it or at its stairs' end."""
    own, link = spot.but(threshold=None), scene.held_link(spot)
    if link is None:
        return [own]
    far = own.but(span=link.other(spot.span))
    level = far.but(height=scene.elevation(spot) - scene.spans[far.span].level)
    return [own, level, far] if link.kind in STEPPED and level.height != far.height else [own, level]


def spot_range(play: Play, a: Spot, b: Spot) -> int | None:
    """The spans in play between two spots; None when no missile could pass."""
    gated = a.threshold or b.threshold
    if a.span == b.span and not gated:
        return abs(a.height - b.height) or 1
    scene, rules = play.campaign.scenes[play.scene_id], play.campaign.house_rules
    memo = graph_of(scene).memo
    key = a.span, a.height, a.threshold, b.span, b.height, b.threshold, rules.get(ADD_RANGE)
    known: tuple[int | None, object] | None = memo.get(key)
    if known is None or (gated and known[1] is not scene.features):
        if len(memo) > _MOST_REMEMBERED:
            memo.clear()
        known = memo[key] = _range_across(play, a, b), scene.features
    return known[0]


def _range_across(play: Play, a: Spot, b: Spot) -> int | None:
    scene = play.scene
    if a.threshold or b.threshold:
        found = (spot_range(play, one, other) for one in _stands(scene, a) for other in _stands(scene, b))
        return min(filter(None, found), default=None)
    steps = graph_of(scene).steps(a.span, b.span, over_walls=a.height > 0 < b.height)
    if steps is None:
        return None
    rise = abs(scene.elevation(a) - scene.elevation(b)) - 1
    if rise <= 0:
        return 1 + steps
    return 1 + (steps + rise if play.house_rule(ADD_RANGE) else max(steps, rise))


def range_between(play: Play, a: str, b: str) -> int | None:
    return spot_range(play, play.place(a), play.place(b))


def within(play: Play, a: str, b: str, reach: int) -> bool:
    placed = play.scene.placements
    found = spot_range(play, placed[a], placed[b]) if a in placed and b in placed else None
    return found is not None and found <= reach


def on_high(play: Play, who: str, other: str) -> bool:
    rise = play.elevation(who) - play.elevation(other)
    return rise > 0 if rise else (play.place(who).stance, play.place(other).stance) == ("flying", "standing")


def out_of_range(play: Play, who: str, target: str, reach: int | None) -> str | None:
    """Why the target is too far; with no `reach`, only a line of sight is needed."""
    found = range_between(play, who, target)
    if found is None:
        return f"No line of sight to {play.name(target)}."
    if reach is None or found <= reach:
        return None
    rise = play.elevation(target) - play.elevation(who)
    if same_span(play, who, target):
        return f"{play.name(target)} is {spans(abs(rise))} {'up' if rise > 0 else 'down'}."
    return f"{play.name(target)} is at range {found}; this reaches {reach}."


def same_span(play: Play, who: str, other: str) -> bool:
    return play.scene.same_span(play.place(who), play.place(other))


def other_span(play: Play, who: str, target: str) -> str | None:
    """Why a target is beyond something that reaches the whole span, at any height."""
    return None if same_span(play, who, target) else f"{play.name(target)} is not in {play.name(who)}'s span."


def sheltered(play: Play, who: str, target: str) -> str | None:
    """Why no melee passes between the two: one of them is behind a threshold that the other's enemy holds."""
    for one, other in ((target, who), (who, target)):
        shield = play.place(one).behind
        holds = shield and is_up(play, shield) and play.place(shield).threshold
        if shield and holds and play.creature(shield).opposes(play.creature(other)):
            return f"{play.name(one)} is behind {known_name(play, shield)}."
    return None


def known_name(play: Play, who: str) -> str:
    """A creature's name in a reason that the players may read."""
    return "someone unseen" if play.staged(who) else play.name(who)


def overlooks(play: Play, span: str, sky: str) -> bool:
    """Whether a span has an edge on this open sky. A room's wall is none."""
    link = play.scene.link(span, sky)
    if link is None:
        return sky in play.graph.open_below(span)
    return not (link.secret or (link.is_wall and play.scene.spans[span].roofed))


def ground_in_reach(play: Play, who: str) -> bool:
    place = play.place(who)
    return not (play.scene.spans[place.span].sky or (place.height > 1 and airborne(play, place)))


def airborne(play: Play, place: Placement) -> bool:
    return play.scene.spans[place.span].sky or (place.stance != "standing" and place.height > 0)


def climbing(play: Play, place: Placement) -> bool:
    """Whether someone hangs on a cliff, or is partway up high ground that has no stairs."""
    perch = play.scene.features.get(place.feature or "")
    footing = perch is not None and (perch.stairs or place.height >= perch.height)
    return place.stance == "standing" and place.height > 0 and not footing


def _point(play: Play, spot: Spot) -> Point:
    outline = play.scene.spans[spot.span].outline or ((0.0, 0.0),)
    return spot.at or (sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline))


_by_span: tuple[object, dict[str, list[Feature]]] = (None, {})


def features_in(play: Play, span: str) -> list[Feature]:
    """`Scene.features_in`, from an index that is kept while the terrain is unchanged."""
    global _by_span
    features, index = _by_span
    if features is not play.scene.features:
        index = {}
        for feature in play.scene.features.values():
            index.setdefault(feature.span, []).append(feature)
        _by_span = play.scene.features, index
    return index.get(span, [])


def covers(play: Play, who: str) -> list[Feature]:
    """The cover that a creature could duck behind. There is none high in the air."""
    place = play.place(who)
    if place.height > 1 and airborne(play, place):
        return []
    return [feature for feature in features_in(play, place.span) if feature.cover and play.knows(who, feature)]


def has_cover(play: Play, who: str, observer: str) -> bool:
    return any(
        cover.facing is None or cover.covers_from(_point(play, play.place(observer))) for cover in covers(play, who)
    )


def adjacent_to(play: Play, target: str) -> list[str]:
    """Those at range 1 who are in a hold with the target, or have traded melee with it since last round."""
    pairs = [(row.on, row.by) for row in find(play, "held") if "afar" not in row.traits]
    pairs += [(a, b) for a, b, _ in state_of(play).engaged]
    near = dict.fromkeys(a if b == target else b for a, b in pairs if target in (a, b))
    return [who for who in near if is_up(play, who) and within(play, who, target, 1)]


_nearest: tuple[object, object, str, list[str]] | None = None


def by_range(play: Play, who: str) -> list[str]:
    """The others who have a sheet, the nearest first. In a crowd, only the nearest few dozen of each side."""
    global _nearest
    scene, creatures, last = play.scene, play.campaign.creatures, _nearest
    if last and last[0] is scene and last[1] is creatures and last[2] == who:
        return last[3]
    here = play.place(who)
    spots: dict[tuple[str, int, str | None], list[Placement]] = {}
    for place in scene.placements.values():
        spots.setdefault((place.span, place.height, place.threshold), []).append(place)
    found: list[str] = []
    room = dict.fromkeys(SIDES, NEAREST)
    for places in sorted(spots.values(), key=lambda places: spot_range(play, here, places[0]) or 99_999):
        for place in places:
            creature = creatures[place.id]
            if room[creature.side] and place is not here and type(creature.sheet) is Sheet:
                room[creature.side] -= bool(creature.sheet.life) or len(found) > 3 * NEAREST
                found.append(place.id)
    _nearest = scene, creatures, who, found
    return found


def enemies_near(play: Play, who: str) -> list[str]:
    """`enemies_of`, the nearest first, and in a crowd only those."""
    me = play.creature(who)
    near = (other for other in by_range(play, who) if me.opposes(play.creature(other)))
    return [other for other in near if is_up(play, other) and not play.staged(other)]


def friendly(one: Creature, other: Creature) -> bool:
    return one is other or (one.in_party and other.in_party) or one.side == other.side == "foes"


def enemies_of(play: Play, who: str) -> list[str]:
    """Those who are up and on the other side, except any that the GM keeps from the party."""
    me = play.creature(who)
    return [
        each.id for each in play.present() if me.opposes(each) and is_up(play, each.id) and not play.staged(each.id)
    ]


def friends_of(play: Play, who: str) -> list[str]:
    me = play.creature(who)
    return [each.id for each in play.present() if each is not me and friendly(me, each) and is_up(play, each.id)]
