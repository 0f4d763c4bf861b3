"""Part of a map, copied, to be pasted here or in another campaign."""

from pydantic import Field

from vtt.engine import Play
from vtt.engine.commands.creatures import add_creature
from vtt.errors import Refused
from vtt.mapping.geometry import plane
from vtt.mapping.naming import has_stock_name, with_new_body, with_new_span
from vtt.mapping.selection import Selection
from vtt.model import Creature, Point, Record, Scene, Spot, fresh_id, link_id, with_rows


class Clip(Record):
    """A small scene of its own, with (0, 0) at its centre. Pieces and tokens may lack their spans."""

    ruleset: str = ""
    scene: Scene
    creatures: dict[str, Creature] = Field(default_factory=dict)


def copied(play: Play, what: Selection) -> Clip:
    """The selection, with the pieces on its spans and the links between them."""
    scene = play.scene
    x, y = what.centre(scene)

    def local(*points: Point) -> plane.Outline:
        return tuple(plane.shifted(point, (-x, -y)) for point in points)

    spans = [scene.spans[span].but(outline=local(*scene.spans[span].outline), over=()) for span in what.spans]
    links = [link for link in scene.links.values() if link.a in what.spans and link.b in what.spans]
    features = [f for f in scene.features.values() if f.id in what.features or f.span in what.spans]
    places = [scene.placements[who] for who in what.creatures]
    part = Scene(id="clip").but(
        bodies={name: body for name, body in scene.bodies.items() if any(span.body == name for span in spans)},
        spans=with_rows({}, *(span for span in spans if span.outline)),
        links=with_rows({}, *(link.but(border=local(*link.border)) for link in links)),
        features=with_rows({}, *(feature.but(at=local(feature.at)[0]) for feature in features)),
        placements=with_rows({}, *(place.but(at=local(plane.position(scene, place))[0]) for place in places)),
    )
    return Clip(ruleset=play.ruleset.id, scene=part, creatures={who: play.creature(who) for who in what.creatures})


class Pasting:
    """A clip on its way into a scene, under new ids."""

    def __init__(self, scene: Scene, clip: Clip, at: Point) -> None:
        from vtt.mapping.edits.sketch import clear_of_land
        from vtt.mapping.geometry.survey import afloat

        self.clip, self.edited = clip, scene
        land = [span.outline for span in clip.scene.spans.values() if not afloat(clip.scene, span)]
        self.at = clear_of_land(scene, land, at) if land else at
        self.spans: dict[str, str] = {}
        self.features: dict[str, str] = {}
        self._add_spans()
        self._add_links()
        self._add_features()

    def _there(self, *points: Point) -> plane.Outline:
        return tuple(plane.shifted(point, self.at) for point in points)

    def _add_spans(self) -> None:
        part, bodies = self.clip.scene, {}
        for span in part.spans.values():
            if span.sky or not span.outline:
                continue
            if span.body not in bodies:
                self.edited, bodies[span.body] = with_new_body(self.edited, part.bodies.get(span.body or ""))
            taken = {other.name for other in self.edited.spans.values()}
            name = None if has_stock_name(span) and span.name in taken else span.name
            like = span.but(body=bodies[span.body], outline=self._there(*span.outline), over=())
            self.edited, self.spans[span.id] = with_new_span(self.edited, like, name)

    def _link_id(self, old: str | None) -> str | None:
        link = self.clip.scene.links.get(old or "")
        if link and link.a in self.spans and link.b in self.spans:
            return link_id(self.spans[link.a], self.spans[link.b])
        return None

    def _add_links(self) -> None:
        links = [
            link.but(id=name, a=self.spans[link.a], b=self.spans[link.b], border=self._there(*link.border))
            for link in self.clip.scene.links.values()
            if (name := self._link_id(link.id))
        ]
        self.edited = self.edited.but(links=with_rows(self.edited.links, *links))

    def _span_for(self, old: str, point: Point, name: str) -> str:
        span = self.spans.get(old) or next((s.id for s in plane.spans_at(self.edited, point) if not s.sky), None)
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
            air = next((span.id for span in plane.spans_at(play.scene, at)), None) if aloft else None
            spot = Spot(
                span=perch.span if perch else air or self._span_for(place.span, at, creature.name),
                at=at,
                height=max(0, place.height) if perch or aloft else 0,
                feature=perch and perch.id,
            )
            known = creature.player in play.campaign.players
            copy = add_creature(
                play, creature if known else creature.but(player=None), spot, place.stance if aloft else None
            )
            play.put(play.place(copy).but(unseen=place.unseen))
