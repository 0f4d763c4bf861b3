"""Finishing an edit: the graph is surveyed again, and every piece and creature finds its place on the new ground."""

import math
from collections.abc import Collection
from functools import partial
from itertools import pairwise

from vtt.engine import Event, Play
from vtt.engine.commands.creatures import lift
from vtt.engine.footing import LostFooting
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.markings import rehome_markings
from vtt.geometry.survey import survey
from vtt.mapping.edits import bridges, rooms
from vtt.mapping.edits.carrying import airborne
from vtt.mapping.floors import inside_of, successor
from vtt.mapping.pieces import BUILDINGS
from vtt.model import Feature, Link, Placement, Point, Scene, Span, graph_of, link_id, with_rows

RIM_TOLERANCE = 1.0
"""Whoever is left this many metres past an edge steps back onto it."""
GATEWAY = 2.5
"""How near to a border a threshold must be to bar it, in metres."""


async def rebuild(play: Play, edited: Scene, carried: Collection[str] = ()) -> None:
    """Put an edited scene in play. Those on `carried` spans move with them; others who lose ground may fall."""
    before = play.scene
    scene, falls = finished(before, edited, carried)
    play.put(scene)
    loose = [n for n in play.campaign.notes.values() if n.scene == scene.id and n.span and n.span not in scene.spans]
    if loose:
        play.campaign = play.campaign.but(notes=with_rows(play.campaign.notes, *(n.but(span=None) for n in loose)))
    for who in sorted(edited.placements.keys() - scene.placements.keys()):
        play.log(Event(text=f"{play.name(who)} leaves the map, which has no ground left", kind="gm", actor=who))
    await play.ruleset.lose_footing(play, falls)


def finished(before: Scene, edited: Scene, carried: Collection[str] = ()) -> tuple[Scene, list[LostFooting]]:
    """A valid scene from an edited one, with those who lost their ground still in mid-air, and their falls."""
    asked, edited = edited, followed(before, edited)
    _check_limits(before, edited)
    carried = {*carried, *(span.id for span in edited.spans.values() if span.level != asked.spans[span.id].level)}
    used = {span.body for span in edited.spans.values()}
    edited = edited.but(bodies={name: body for name, body in edited.bodies.items() if name in used})
    points = {who: _point(before, edited, place) for who, place in edited.placements.items()}
    adrift = [point for who, point in points.items() if point and not _grounded(edited, edited.placements[who], point)]
    scene = survey(edited, adrift)
    scene = _inherit_kinds(before, scene)
    scene = rehome_markings(scene, partial(_ground_after, before, scene))
    features = (_feature_after(before, scene, feature) for feature in edited.features.values())
    scene = scene.but(features={feature.id: feature for feature in features if feature})
    places, falls = [], []
    for place in edited.placements.values():
        placed = _placement_after(before, scene, place, points[place.id], carried)
        if placed is None:
            scene = lift(scene, place.id)
        else:
            places.append(placed[0])
            falls += [placed[1]] if placed[1] else []
    shields = {place.id for place in places if place.threshold}
    places = [place.but(behind=None) if place.behind and place.behind not in shields else place for place in places]
    return scene.but(placements=with_rows(scene.placements, *places)), falls


def _ground_after(before: Scene, scene: Scene, span: str, point: Point) -> str | None:
    ground = successor(before, scene, span, point) if span in before.spans else scene.spans.get(span)
    return ground.id if ground and not ground.sky else None


def with_bridges(scene: Scene) -> Scene:
    """The scene with each link of the kind 'bridge' made a span, as a scene of format 1 needs."""
    laid = bridges.from_links(scene)
    return scene if laid is scene else finished(scene, laid)[0]


def followed(before: Scene, edited: Scene) -> Scene:
    """An edited scene whose rooms, ladders and bridges have kept up with the ground that they belong to."""
    edited = rooms.follow(before, edited)
    rooms.refuse_crowding(before, edited)
    return bridges.follow(before, edited.but(links=_added_links(before, edited)))


def _check_limits(before: Scene, edited: Scene) -> None:
    changed = [span for span in edited.spans.values() if span is not before.spans.get(span.id)]
    if any(abs(span.level) > 1000 for span in changed):
        raise Refused("Ground can be at most 1,000 levels up or down.")
    if any(abs(metres) > 500_000 for span in changed for point in span.outline for metres in point):
        raise Refused("That is past the edge of the map, which reaches 500 km from its centre.")


def _overstretched(before: Scene, link: Link) -> bool:
    """Whether an edit has pulled a ladder or stairs so far that they part. A bridge's links go as it does."""
    if any(end in before.spans and before.spans[end].bridge for end in (link.a, link.b)) and link.id in _moorings(
        before
    ):
        return False
    longest = before.span_metres * (bridges.LONGEST if link.kind == "bridge" else 1)
    was = plane.length(before.links.get(link.id, link).border)
    return link.added and plane.length(link.border) > max(longest, was + 0.1)


def _moorings(scene: Scene) -> set[str]:
    return {
        link.id for span in scene.spans.values() if bridges.has_deck(span) for link in bridges.moorings(scene, span)
    }


def _added_links(before: Scene, edited: Scene) -> dict[str, Link]:
    """Added links stay on the ground under their ends, and part when they are pulled too far."""
    links = dict(edited.links)
    for link in edited.links.values():
        if not link.added or len(link.border) != 2:
            continue
        del links[link.id]
        ends = zip((link.a, link.b), link.border, strict=True)
        a, b = (successor(before, edited, span, point) or edited.spans.get(span) for span, point in ends)
        if a and b and a is not b and not _overstretched(before, link):
            if a.id > b.id:
                a, b, link = b, a, link.but(border=link.border[::-1])
            links[link_id(a.id, b.id)] = link.but(id=link_id(a.id, b.id), a=a.id, b=b.id)
    return edited.links if links == edited.links else links


def _gap(link: Link, point: Point) -> float:
    return math.dist(plane.nearest_on(pairwise(link.border), point), point)


def _inherit_kinds(before: Scene, scene: Scene) -> Scene:
    """A wall stays a wall, and a door a door, when the spans beside it are cut or merged."""
    marked = [
        link
        for link in before.links.values()
        if link.border and not link.added and link is not scene.links.get(link.id)
        if link.kind != "open" or link.door or link.secret or _indoors(before, link)
    ]
    inherited = []
    for link in scene.links.values() if marked else ():
        if link.id not in before.links and link.border and not link.added:
            point = plane.halfway(link.border)
            old = next((old for old in marked if _gap(old, point) < 0.3 and _alike(before, old, scene, link)), None)
            if old:
                inherited.append(link.but(kind=old.kind, door=old.door, secret=old.secret))
    return scene.but(links=with_rows(scene.links, *inherited)) if inherited else scene


def _indoors(scene: Scene, link: Link) -> set[int]:
    """The levels of the rooms that a link joins."""
    return {scene.spans[end].level for end in (link.a, link.b) if scene.spans[end].roofed}


def _alike(before: Scene, old: Link, scene: Scene, link: Link) -> bool:
    return before.to_sky(old) == scene.to_sky(link) and _indoors(before, old) == _indoors(scene, link)


def _feature_after(before: Scene, scene: Scene, feature: Feature) -> Feature | None:
    """A piece on the ground that is now under it; None when that has gone."""
    span = scene.spans.get(feature.span)
    link = scene.links.get(feature.link or "")
    if span is not None and not span.outline:
        return feature if link or not feature.link else feature.but(link=None)
    untouched = feature is before.features.get(feature.id) and span is before.spans.get(feature.span)
    if untouched and link is before.links.get(feature.link or ""):
        return feature
    span = successor(before, scene, feature.span, feature.at) or span
    if span is None:
        return None
    moved = feature.but(span=span.id, at=plane.pulled_inside(span.outline, feature.at), link=None)
    if inside := inside_of(scene, feature.id):
        door = scene.link(span.id, inside.id)
        return moved.but(link=door.id if door and feature.threshold else None)
    if not feature.threshold or not (feature.link or (feature.piece == "gate" and not span.bridge)):
        return moved
    if link is None and feature.piece in BUILDINGS:
        return moved
    # A gate goes along with its border, unless it was the gate that was moved.
    dragged = before.features.get(feature.id, feature).at != feature.at
    if link is None or dragged or span.id not in (link.a, link.b):
        link = border_near(scene, span.id, moved.at)
    return in_doorway(scene, moved, link) if link else moved


def border_near(scene: Scene, span: str, point: Point) -> Link | None:
    """The way out of a span, to other ground, that a threshold at this point would bar."""
    ways = [link for link in graph_of(scene).ways(span).values() if link.border and not scene.to_sky(link)]
    link = min(ways, key=lambda link: _gap(link, point), default=None)
    return link if link and _gap(link, point) <= GATEWAY else None


def in_doorway(scene: Scene, feature: Feature, link: Link) -> Feature:
    """A threshold set on a link, as near as may be to where it stood."""
    at, angle = plane.doorway(scene, link, feature.span, near=feature.at)
    return feature.but(link=link.id, at=feature.at if 0.5 < _gap(link, feature.at) < 1.2 else at, angle=angle)


def _point(before: Scene, edited: Scene, place: Placement) -> Point | None:
    """Where a creature is on the plan; None where all that is known is its span, and that is still there."""
    old = before.placements.get(place.id, place)
    ground, now = before.spans.get(old.span), edited.spans.get(place.span)
    feature = edited.feature_at(place)
    if ground is None or not ground.outline or (place.at and place.at != old.at):
        return place.at
    if now is ground and not ground.sky:
        return None
    if feature and feature.span == place.span:
        return feature.at
    if place.at and plane.contains(ground.outline, place.at):
        return place.at
    return plane.middle(ground.outline) if now is None or airborne(before, old) else None


def _grounded(edited: Scene, place: Placement, point: Point) -> bool:
    span = edited.spans.get(place.span)
    return span is not None and not span.sky and plane.contains(span.outline, point)


def _surface(before: Scene, scene: Scene, place: Placement, point: Point | None, elevation: int) -> Span | None:
    """The span that a creature is now in or over."""
    own = scene.spans.get(place.span)
    if own and (point is None or not own.outline or plane.contains(own.outline, point)):
        return own
    point = point or (0.0, 0.0)
    if not airborne(before, before.placements[place.id]):
        heir = successor(before, scene, place.span, point)
        if heir or (own and plane.distance(own.outline, point) <= RIM_TOLERANCE):
            return heir or own
    # A room is fallen into only through its own ceiling.
    was = before.spans[before.placements[place.id].span]
    opened = was.over if own is None else ()
    stack = [span for span in plane.spans_at(scene, point) if not (span.roofed and span.host) or span.id in opened]
    below = next((span for span in stack if span.sky or span.level <= elevation), None)
    if below or stack:
        return below or stack[-1]
    return min(scene.spans.values(), key=lambda span: plane.distance(span.outline, point), default=None)


def _placement_after(
    before: Scene, scene: Scene, place: Placement, point: Point | None, carried: Collection[str]
) -> tuple[Placement, LostFooting | None] | None:
    """A creature's place after the edit, and its fall if it has one. None when no span is left to be in."""
    old = before.placements[place.id]
    flying, elevation = airborne(before, old), before.elevation(old)
    perch, gate = (scene.features.get(name or "") for name in (place.feature, place.threshold))
    perch, gate = perch if perch and perch.height else None, gate if gate and gate.threshold else None
    span = scene.spans[perch.span] if perch else _surface(before, scene, place, point, elevation)
    if span is None:
        return None
    if gate and span.id not in _sides(scene, gate):
        span = scene.spans[gate.span] if not perch else span
        gate = gate if not perch else None
    at = (
        place.at and plane.pulled_inside(span.outline, place.at)
        if point or span is not before.spans[old.span]
        else place.at
    )
    at = at or (point and plane.pulled_inside(span.outline, point) if span.id != place.span else None)
    new = place.but(span=span.id, at=at, feature=perch and perch.id, threshold=gate and gate.id)
    if span.sky:
        aloft = new.but(height=elevation, stance=place.stance if flying else "floating")
        return _same(place, aloft), None if flying else LostFooting(place.id, aloft.spot, None)
    if flying and place.stance != "plunging":
        height = max(0, elevation - span.level)
        return _same(place, new.but(height=height, stance=place.stance if height else "standing")), None
    height = 0 if flying else _support(before, old, place, perch, span)
    landing = new.but(height=height, stance="standing" if flying else place.stance)
    perch_moved = perch and perch.at != before.features.get(perch.id, perch).at
    put_there = old.span in carried or place.span != old.span or perch_moved
    drop = 0 if put_there else elevation - span.level - height
    if drop <= 0:
        return _same(place, landing), None
    return landing.but(height=height + drop, feature=None, threshold=None), LostFooting(place.id, landing.spot, drop)


def _sides(scene: Scene, gate: Feature) -> tuple[str, ...]:
    link = scene.links.get(gate.link or "")
    return (link.a, link.b) if link else (gate.span,)


def _support(before: Scene, old: Placement, place: Placement, perch: Feature | None, span: Span) -> int:
    """The height at which there is still something to stand on or cling to."""
    if perch is None:
        return place.height if place.feature is None and span.id == place.span else 0
    on_top = old.feature in before.features and old.height >= before.features[old.feature].height
    return perch.height if on_top else min(place.height, perch.height)


def _same(old: Placement, new: Placement) -> Placement:
    return old if old == new else new
