"""Where a creature can go from a spot, and how: on foot, on the wing, by climbing, or by falling."""

from collections.abc import Iterator

from vtt.engine import Play
from vtt.model import Feature, Link, Placement, Spot, Stance
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.log import span_name, spans
from vtt.rules.skysea.combat.state import find, held_by, stop_hiding, stop_where
from vtt.rules.skysea.space.range import STEPPED, airborne, features_in, known_name
from vtt.words import capitalised

NEEDS_CLIMB = "Needs Run/Climb."


def flies(play: Play, who: str) -> bool:
    can = play.place(who).stance == "flying" or "flight" in stats(play, who).gifts
    return can and not find(play, "afloat", who)


def floats(play: Play, who: str) -> bool:
    return play.place(who).stance == "floating" and not flies(play, who)


def clears_walls(play: Play, who: str) -> bool:
    return play.place(who).height > 0 and (flies(play, who) or floats(play, who))


def rides_wind(play: Play, who: str) -> bool:
    """Whether a creature leaps a vertical span, and lands unhurt."""
    return bool(find(play, "wind", who)) and not stats(play, who).heavy and "clay" not in stats(play, who).gifts


def pinned(play: Play, who: str) -> str | None:
    """Why a creature can't leave its place."""
    if held := held_by(play, who):
        return held
    return next((f"{row.boon.name}." for row in find(play, "boon", who) if row.boon and row.boon.rooted), None)


def _gates_across(play: Play, who: str, start: str, link: Link) -> list[str]:
    """The thresholds that a step across a link passes: the link's own, and a bridge's on the way to its far end."""
    gates = [each.id for span in (link.a, link.b) for each in features_in(play, span) if each.link == link.id]
    if play.scene.spans[start].bridge and _near_end(play, who, start) not in (None, link.other(start)):
        gates += [each.id for each in features_in(play, start) if each.threshold and not each.link]
    return gates


def _near_end(play: Play, who: str, bridge: str) -> str | None:
    """The end of a bridge that a creature came by, or would. None for one who was put on it."""
    place, graph = play.place(who), play.graph
    ends = [end for end in graph.ways(bridge) if not play.scene.spans[end].sky]
    if place.span == bridge:
        return place.came_from if place.came_from in ends else None
    return min(ends, key=lambda end: graph.links_apart(place.span, end) or 0, default=None)


def blocker(play: Play, who: str, start: str, link: Link) -> str | None:
    """The enemy whose threshold is in the way of a step from a span across this link."""
    gates, me = _gates_across(play, who, start, link), play.creature(who)
    for place in play.scene.placements.values() if gates else ():
        if place.threshold in gates and me.opposes(play.creature(place.id)) and is_up(play, place.id):
            return place.id
    return None


def walled(play: Play, link: Link, *, aloft: bool) -> str | None:
    """Why a wall or a shut door stops someone. Those aloft go over it, unless a roof is on it."""
    spans = play.scene.spans
    stops = link.is_wall and (not aloft or spans[link.a].roofed or spans[link.b].roofed)
    return f"A {link.obstacle} is in the way." if stops else None


def cant_hold_threshold(play: Play, who: str, to: Spot) -> str | None:
    """Why the spot's threshold can't be entered."""
    scene = play.scene
    gate = scene.features.get(to.threshold or "")
    if gate is None:
        return None
    link = scene.links.get(gate.link or "")
    if not (gate.threshold and play.knows(who, gate)) or to.span not in ((link.a, link.b) if link else (gate.span,)):
        return "That threshold is not in this span."
    if to.height and to.feature != gate.id:
        return "A threshold is held from the ground."
    inside = [place.id for place in scene.placements.values() if place.threshold == gate.id and place.id != who]
    enemy = next((other for other in inside if play.creature(who).opposes(play.creature(other))), None)
    full = enemy or len(inside) >= gate.threshold
    return f"{capitalised(known_name(play, enemy or inside[0]))} holds that threshold." if full else None


def known_ways(play: Play, who: str, span: str) -> list[tuple[str, Link]]:
    """The linked spans, each with its link, but for those that are secret from the creature."""
    spans, ways = play.scene.spans, play.graph.ways(span).items()
    return [(to, link) for to, link in ways if not (link.secret or spans[to].secret) or play.way(who, span, to)]


def _perch(play: Play, spot: Spot) -> Feature | None:
    feature = play.scene.features.get(spot.feature or "")
    return feature if feature and feature.span == spot.span and feature.height >= spot.height > 0 else None


def _cliff_top(play: Play, who: str, span: str) -> int:
    """How high the cliffs round a span can be climbed."""
    scene = play.scene
    tops = (scene.spans[other] for other, link in known_ways(play, who, span) if not link.obstacle)
    return max((top.level for top in tops if not top.sky), default=0) - scene.spans[span].level


def _cant_go_by_air(play: Play, who: str, start: Spot, to: Spot) -> str | None:
    scene = play.scene
    rise = scene.elevation(to) - scene.elevation(start)
    if rise < 0 and not flies(play, who):
        return "A floater can't dive."
    headroom = play.graph.headroom(to.span)
    if headroom is not None and to.height > headroom and not to.feature:
        return "The roof is in the way."
    too_high = f"That is {spans(rise)} up; rising goes one at a time." if rise > 1 else None
    if to.span == start.span:
        return too_high
    link = play.way(who, start.span, to.span)
    if link is None:
        stacked = to.span in (*play.graph.open_below(start.span), *play.graph.open_above(start.span))
        return too_high if stacked and play.knows(who, scene.spans[to.span]) else "Too far: one span at a time."
    if wall := walled(play, link, aloft=start.height > 0):
        return wall
    if rise > 0:
        return f"{span_name(play, to.span)} is above: rise first." if not to.height else "Rise, or cross; not both."
    enemy = blocker(play, who, start.span, link) if start.height < 1 and not scene.spans[start.span].sky else None
    return f"Blocked by {known_name(play, enemy)}." if enemy else None


def _must_come_down(play: Play, start: Spot, to: Spot) -> bool:
    """Whether someone on foot is too high to change span. Only a climber leaves from a height, for the cliff's top."""
    return start.height > 0 and (bool(start.feature) or play.scene.spans[to.span].level < play.scene.elevation(start))


def _cant_go_on_foot(play: Play, who: str, start: Spot, to: Spot, reach: int) -> str | None:
    """Why a step can't be taken on foot. `reach` is how many vertical spans the creature goes up unaided."""
    scene = play.scene
    rise, perch = scene.elevation(to) - scene.elevation(start), _perch(play, to)
    if scene.spans[to.span].sky:
        return "That is open sky."
    climbable = play.knows(who, perch) if perch else not to.height or to.height <= _cliff_top(play, who, to.span)
    if not climbable:
        return "There is nothing to climb there."
    if to.span == start.span:
        stair = perch if rise > 0 else _perch(play, start)
        if stair and stair.stairs and (rise < 0 or not start.height or start.feature == to.feature):
            return None
    else:
        link = play.way(who, start.span, to.span)
        if link is None:
            return "Too far: one span at a time."
        if link.obstacle:
            return f"A {link.obstacle} is in the way."
        if enemy := blocker(play, who, start.span, link):
            return f"Blocked by {known_name(play, enemy)}."
        if _must_come_down(play, start, to):
            return "Come down first."
        if link.kind in STEPPED and start.height <= 1 and not to.height:
            return None
        if to.height and rise > 0:
            return "Reach its foot first."
    if rise > reach:
        return NEEDS_CLIMB if rise == 1 or not reach else f"That is {spans(rise)} up; a climb goes one at a time."
    return f"That is {spans(-rise)} down: climb, or jump." if rise < -1 else None


def cant_step(play: Play, who: str, start: Spot, to: Spot, *, climbing: bool = False) -> str | None:
    """Why one Reposition, or one advance of Run/Climb, can't take a creature from one spot to another."""
    if (start.span, start.height) == (to.span, to.height):
        return "Already there."
    if to.height < 0 and not play.scene.spans[to.span].sky:
        return "That is under the ground."
    reach = int(climbing or rides_wind(play, who))
    if flies(play, who) or floats(play, who):
        walks = flies(play, who) and not play.scene.spans[start.span].sky and (not start.height or start.feature)
        refusal = _cant_go_by_air(play, who, start, to)
        refusal = None if refusal and walks and not _cant_go_on_foot(play, who, start, to, reach) else refusal
    else:
        refusal = _cant_go_on_foot(play, who, start, to, reach)
    return refusal or cant_hold_threshold(play, who, to)


def toward(play: Play, who: str, start: Spot, span_id: str) -> Spot:
    """Where going to a span ends: those in the air keep their elevation, and the others follow the ground."""
    scene = play.scene
    span = scene.spans[span_id]
    aloft = flies(play, who) or floats(play, who)
    height = scene.elevation(start) - span.level if aloft else 0
    headroom = play.graph.headroom(span_id) if height > 0 else None
    return Spot(
        span=span_id, height=height if span.sky else max(0, height if headroom is None else min(height, headroom))
    )


def upward(play: Play, who: str, start: Spot) -> Spot:
    """One vertical span up: into the air, up high ground (all the way by its stairs), or up a cliff."""
    higher = Spot(span=start.span, at=start.at, height=start.height + 1)
    if flies(play, who) or floats(play, who):
        return higher
    perches = [each for each in features_in(play, start.span) if each.height > start.height and play.knows(who, each)]
    perch = min(perches, key=lambda each: (each.id != start.feature, not each.stairs, -each.height), default=None)
    if perch is None:
        return higher
    height = perch.height if perch.stairs and start.feature in (None, perch.id) else higher.height
    return Spot(span=start.span, at=perch.at, height=height, feature=perch.id)


def downward(play: Play, start: Spot) -> Spot:
    perch = _perch(play, start)
    if start.height == 1 or (perch and perch.stairs):
        return Spot(span=start.span)
    return Spot(span=start.span, at=start.at, height=start.height - 1, feature=start.feature)


def next_hold(play: Play, who: str, start: Spot, to: Spot) -> Spot:
    """The end of one advance of Run/Climb toward a spot, which may be several vertical spans off."""
    scene = play.scene
    rise = scene.elevation(to) - scene.elevation(start)
    leaving = start.height > 0 and to.span != start.span
    if (abs(rise) <= 1 and not leaving) or not cant_step(play, who, start, to, climbing=True):
        return to
    if to.span == start.span:
        holding = to if rise > 0 else start
        return Spot(span=to.span, at=holding.at, height=start.height + (1 if rise > 0 else -1), feature=holding.feature)
    link = play.way(who, start.span, to.span)
    if link is None or link.obstacle or scene.spans[to.span].sky:
        return to
    if _must_come_down(play, start, to):
        return downward(play, start)
    if rise >= 0:
        return to if to.height or rise <= 1 else Spot(span=start.span, at=start.at, height=start.height + 1)
    return Spot(span=to.span, at=None if to.feature else to.at, height=to.height - rise - 1)


def steps_from(play: Play, who: str, start: Spot | None = None, *, climbing: bool = False) -> list[Spot]:
    """Everywhere that one Reposition, or one advance of Run/Climb, could end."""
    start = start or play.place(who)
    return [
        to
        for to in around(play, who, start, climbing=climbing)
        if not cant_step(play, who, start, to, climbing=climbing)
    ]


def around(play: Play, who: str, start: Spot, *, climbing: bool = False) -> Iterator[Spot]:
    """The spots next to one, whether or not they can be reached."""
    graph, seen = play.graph, set()
    stacked = [*graph.open_below(start.span), *graph.open_above(start.span)] if flies(play, who) else []
    stacked = [span for span in stacked if play.knows(who, play.scene.spans[span])]
    beside = [toward(play, who, start, span) for span in (*dict(known_ways(play, who, start.span)), *stacked)]
    vertical = [upward(play, who, start), *([downward(play, start)] if start.height > 0 else ())]
    for to in (*(next_hold(play, who, start, to) if climbing else to for to in beside), *vertical):
        if (to.span, to.height) not in seen:
            seen.add((to.span, to.height))
            yield to


def go(
    play: Play, who: str, to: Spot, stance: Stance | None = None, *, hiding: bool = False
) -> tuple[Spot, Spot] | None:
    """Move a creature, which ends its holds, its hiding, and the cover of others from it. Returns its path."""
    place = play.place(who)
    new: Placement = place.moved(to)
    if stance is None:
        stance = "standing"
        if play.scene.in_mid_air(to):
            stance = "flying" if flies(play, who) else place.stance
        elif place.stance == "flying" and not to.feature and not airborne(play, place):
            stance = "flying"
    if to.span != place.span and play.scene.spans[to.span].bridge:
        new = new.but(came_from=place.span)
    play.put(new.but(stance=stance))
    if not hiding:
        stop_hiding(play, who)
    stop_where(play, lambda row: row.by == who and row.kind in ("covered", "held", "grip"))
    return (place.spot, new.spot) if play.narrate else None


def spot_words(play: Play, start: Spot, to: Spot) -> str:
    """Where a move goes: 'to the Market', 'up the Watchtower'."""
    if to.span != start.span:
        return f"to {span_name(play, to.span)}"
    perch = play.scene.features.get((to.feature if to.height > start.height else start.feature) or "")
    way = "up" if to.height > start.height else "down"
    if not to.height and not play.scene.spans[to.span].sky:
        return "down to the ground"
    return f"{way}{f' {perch.name}' if perch and perch.name else ''} to height {to.height}"
