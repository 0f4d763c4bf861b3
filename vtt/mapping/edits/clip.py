"""Part of a map, copied, to be pasted here or in another campaign."""

from pydantic import Field

from vtt.engine import Play
from vtt.engine.commands.creatures import add_creature
from vtt.engine.reveal import copy_is_unseen
from vtt.errors import Refused
from vtt.geometry import plane
from vtt.geometry.markings import carry_markings, rehome_markings
from vtt.mapping.floors import ground_at, is_surface, with_rooms
from vtt.mapping.naming import has_stock_name, with_new_body, with_new_span
from vtt.mapping.selection import Selection
from vtt.model import Creature, Point, Record, Scene, Spot, fresh_id, graph_of, link_id, with_rows


class Clip(Record):
    """A small scene of its own, with (0, 0) at its centre. Pieces and tokens may lack their spans."""

    ruleset: str = ""
    scene: Scene
    creatures: dict[str, Creature] = Field(default_factory=dict)


def copied(play: Play, what: Selection) -> Clip:
    """The selection, with the rooms, pieces and markings of its spans, and the links and bridges between them."""
    scene = play.scene
    x, y = what.centre(scene)
    buildings = (scene.spans[span].piece for span in what.spans)
    what = what.plus(Selection.of("features", *(piece for piece in buildings if piece and piece in scene.features)))
    held = with_rooms(scene, what.spans, what.features)
    ways = {span.id: graph_of(scene).ways(span.id).keys() for span in scene.spans.values() if span.bridge}
    between = (bridge for bridge, ends in ways.items() if len(ends & held) > 1)
    what = what.but(spans=tuple(dict.fromkeys((*held, *between))))
    hosts = {scene.spans[span].host for span in what.spans} - set(what.spans)

    def local(*points: Point) -> plane.Outline:
        return tuple(plane.shifted(point, (-x, -y)) for point in points)

    spans = [scene.spans[span].but(outline=local(*scene.spans[span].outline), over=()) for span in what.spans]
    # A room that is copied without its host keeps the way to it, and counts its level from there.
    for root in [span for span in spans if span.host in hosts and span.host in scene.spans]:
        own, base = with_rooms(scene, (root.id,)), scene.spans[root.host or ""].level
        spans = [span.but(level=span.level - base) if span.id in own else span for span in spans]
    inward = {link_id(span.id, span.host) for span in spans if span.host}
    links = [x for x in scene.links.values() if (x.a in what.spans and x.b in what.spans) or x.id in inward]
    features = [f for f in scene.features.values() if f.id in what.features or f.span in what.spans]
    places = [scene.placements[who] for who in what.creatures]
    part = Scene(id="clip").but(
        bodies={name: body for name, body in scene.bodies.items() if any(span.body == name for span in spans)},
        spans=with_rows({}, *(span for span in spans if span.outline)),
        links=with_rows({}, *(link.but(border=local(*link.border)) for link in links)),
        features=with_rows({}, *(feature.but(at=local(feature.at)[0]) for feature in features)),
        placements=with_rows({}, *(place.but(at=local(plane.position(scene, place))[0]) for place in places)),
    )
    drawn = rehome_markings(scene, lambda span, _: span if span in part.spans else None)
    drawn = carry_markings(drawn, part.spans, lambda at: local(at)[0])
    own_markings = (each for each in drawn.markings.values() if each.span in part.spans and each.kind != "stroke")
    part = part.but(markings=with_rows({}, *own_markings))
    return Clip(ruleset=play.ruleset.id, scene=part, creatures={who: play.creature(who) for who in what.creatures})


class Pasting:
    """A clip on its way into a scene, under new ids."""

    def __init__(self, scene: Scene, clip: Clip, at: Point, floor: int | None = None) -> None:
        from vtt.geometry.survey import afloat
        from vtt.mapping.edits import bridges
        from vtt.mapping.edits.sketch import clear_of_land

        self.clip, self.edited, self.floor = clip, scene, floor
        land = [span.outline for span in clip.scene.spans.values() if is_surface(span) and not afloat(clip.scene, span)]
        self.at = clear_of_land(scene, land, at) if land else at
        self.spans: dict[str, str] = {}
        self.hosts: dict[str, str] = {}
        """The ground that takes the place of each host that was not copied."""
        self.features: dict[str, str] = {}
        self._add_spans()
        self._add_links()
        self._add_features()
        self._add_markings()
        self._house_rooms()
        self.edited = bridges.from_links(self.edited, but_for=scene)
        for span in [self.edited.spans[name] for name in self.spans.values()]:
            if bridges.has_deck(span) and len(bridges.moorings(self.edited, span)) < 2:
                self.edited = bridges.set_down(self.edited, span)

    def _there(self, *points: Point) -> plane.Outline:
        return tuple(plane.shifted(point, self.at) for point in points)

    def _add_spans(self) -> None:
        part, bodies = self.clip.scene, {}
        for span in part.spans.values():
            if span.sky or not span.outline:
                continue
            if is_surface(span) and span.body not in bodies:
                self.edited, bodies[span.body] = with_new_body(self.edited, part.bodies.get(span.body or ""))
            taken = {other.name for other in self.edited.spans.values()}
            name = None if has_stock_name(span) and span.name in taken else span.name
            like = span.but(body=bodies.get(span.body), outline=self._there(*span.outline), over=(), host=None)
            self.edited, self.spans[span.id] = with_new_span(self.edited, like, name)

        for room in [span for span in part.spans.values() if span.host and span.host not in part.spans]:
            piece = part.features.get(room.piece or "")
            (at,) = self._there(piece.at if piece else plane.middle(room.outline))
            found = (span for span in ground_at(self.edited, at) if not span.bridge)
            host = next((span for span in found if span.id not in self.spans.values()), None)
            if host is None:
                raise Refused(f"{room.title} needs ground to belong to. Point at a span, then paste.")
            self.hosts[room.host or ""] = host.id
            own = (self.edited.spans[self.spans[name]] for name in with_rooms(part, (room.id,)))
            placed = (span.but(level=span.level + host.level, body=host.body) for span in own)
            self.edited = self.edited.but(spans=with_rows(self.edited.spans, *placed))

    def _house_rooms(self) -> None:
        """Give the copied rooms their hosts and buildings, now that those have ids."""
        known = self.hosts | self.spans
        for room in [span for span in self.clip.scene.spans.values() if span.id in self.spans and span.host in known]:
            copy, host = self.edited.spans[self.spans[room.id]], self.edited.spans[known[room.host or ""]]
            copy = copy.but(host=host.id, body=copy.body or host.body, piece=self.features.get(room.piece or ""))
            self.edited = self.edited.but(spans=with_rows(self.edited.spans, copy))

    def _link_id(self, old: str | None) -> str | None:
        link = self.clip.scene.links.get(old or "")
        known = self.hosts | self.spans
        return link_id(known[link.a], known[link.b]) if link and link.a in known and link.b in known else None

    def _add_links(self) -> None:
        known = self.hosts | self.spans
        links = [
            link.but(id=name, a=known[link.a], b=known[link.b], border=self._there(*link.border))
            for link in self.clip.scene.links.values()
            if (name := self._link_id(link.id))
        ]
        self.edited = self.edited.but(links=with_rows(self.edited.links, *links))

    def _span_for(self, old: str, point: Point, name: str) -> str:
        under = (span.id for span in ground_at(self.edited, point, self.floor))
        span = self.spans.get(old) or self.hosts.get(old) or next(under, None)
        if span is None:
            raise Refused(f"{name} needs ground to stand on. Point at a span, then paste.")
        return span

    def _add_features(self) -> None:
        for feature in self.clip.scene.features.values():
            (at,) = self._there(feature.at)
            span = self._span_for(feature.span, at, feature.name or feature.piece.capitalize())
            name = self.features[feature.id] = fresh_id(feature.piece, self.edited.features)
            copy = feature.but(id=name, span=span, at=at, link=self._link_id(feature.link))
            self.edited = self.edited.but(features=with_rows(self.edited.features, copy))

    def _add_markings(self) -> None:
        for marking in self.clip.scene.markings.values():
            if points := tuple((self.spans[on], self._there(at)[0]) for on, at in marking.points if on in self.spans):
                copy = marking.but(id=fresh_id(marking.kind, self.edited.markings), points=points)
                self.edited = self.edited.but(markings=with_rows(self.edited.markings, copy))

    def add_creatures(self, play: Play) -> None:
        """Copies of the clip's creatures, once its ground is in the scene."""
        if self.clip.creatures and self.clip.ruleset != play.ruleset.id:
            raise Refused("Those tokens are from another game. Copy the ground without them.")
        self.edited = play.scene
        for who, creature in self.clip.creatures.items():
            place = self.clip.scene.placements[who]
            (at,) = self._there(place.at or (0.0, 0.0))
            perch = play.scene.features.get(self.features.get(place.feature or "", ""))
            aloft = place.stance in ("flying", "floating")
            air = next((span.id for span in plane.spans_at(play.scene, at) if not span.host), None) if aloft else None
            spot = Spot(
                span=perch.span if perch else air or self._span_for(place.span, at, creature.name),
                at=at,
                height=max(0, place.height) if perch or aloft else 0,
                feature=perch and perch.id,
            )
            known = creature.player in play.campaign.players
            copy = creature if known else creature.but(player=None)
            unseen = copy_is_unseen(play, place, spot.span)
            add_creature(play, copy, spot, place.stance if aloft else None, unseen=unseen)
