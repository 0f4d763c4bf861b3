"""What the GM has picked on the map, to move, copy or delete together."""

from typing import Literal, Self

from vtt.geometry import plane
from vtt.mapping.floors import with_rooms
from vtt.model import Campaign, Point, Record, Scene

Kind = Literal["spans", "features", "links", "creatures"]
KINDS: tuple[Kind, ...] = ("spans", "features", "links", "creatures")


def spans_of(scene: Scene, body: str | None) -> tuple[str, ...]:
    """The ground of one island or vessel."""
    own = (span for span in scene.spans.values() if span.body == body and not span.sky)
    return tuple(span.id for span in own if body or not span.bridge)


class Selection(Record):
    spans: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()

    @classmethod
    def of(cls, kind: Kind, *ids: str) -> Self:
        return cls(**{kind: ids})

    @property
    def items(self) -> list[tuple[Kind, str]]:
        return [(kind, item) for kind in KINDS for item in getattr(self, kind)]

    def __bool__(self) -> bool:
        return bool(self.items)

    def holds(self, other: "Selection") -> bool:
        return set(other.items) <= set(self.items)

    def plus(self, other: "Selection") -> Self:
        return self.but(**{kind: tuple(dict.fromkeys(getattr(self, kind) + getattr(other, kind))) for kind in KINDS})

    def minus(self, other: "Selection") -> Self:
        return self.but(**{k: tuple(i for i in getattr(self, k) if i not in getattr(other, k)) for k in KINDS})

    def within(self, scene: Scene) -> Self:
        """The selection without whatever is no longer in the scene."""
        return self.but(
            spans=tuple(span for span in self.spans if span in scene.spans and not scene.spans[span].sky),
            features=tuple(feature for feature in self.features if feature in scene.features),
            links=tuple(link for link in self.links if link in scene.links),
            creatures=tuple(who for who in self.creatures if who in scene.placements),
        )

    def whole_bodies(self, scene: Scene) -> list[str]:
        """The islands and vessels that have all their spans in it."""
        bodies = {scene.spans[span].body or "" for span in self.spans} & scene.bodies.keys()
        held = set(with_rooms(scene, self.spans))
        return sorted(body for body in bodies if held.issuperset(spans_of(scene, body)))

    def with_bodies(self, scene: Scene) -> "Selection":
        """All the ground of the islands and vessels that it touches."""
        home = self.home(scene)
        own = [scene.spans[span] for span in self.spans or ((home,) if home else ())]
        wholes = dict.fromkeys((span.id,) if span.bridge else spans_of(scene, span.body) for span in own)
        return Selection.of("spans", *(span for whole in wholes for span in whole))

    def is_whole(self, scene: Scene) -> bool:
        """Whether the selection is several spans that are whole islands, which rise and sink with everyone aboard."""
        return len(self.spans) > 1 and set(with_rooms(scene, self.spans)).issuperset(self.with_bodies(scene).spans)

    def home(self, scene: Scene) -> str | None:
        """The span that its first thing is, or is in."""
        homes = (
            *self.spans,
            *(scene.features[feature].span for feature in self.features),
            *(scene.links[link].a for link in self.links),
            *(scene.placements[who].span for who in self.creatures),
        )
        return homes[0] if homes else None

    def points(self, scene: Scene) -> list[Point]:
        """Enough points to say where it is and how far it reaches."""
        return [
            *(point for span in self.spans for point in scene.spans[span].outline),
            *(scene.features[feature].at for feature in self.features),
            *(point for link in self.links for point in scene.links[link].border),
            *(plane.position(scene, scene.placements[who]) for who in self.creatures),
        ]

    def centre(self, scene: Scene) -> Point:
        return plane.tidy(plane.between(*plane.bounds(self.points(scene) or [(0.0, 0.0)])))

    def title(self, campaign: Campaign, scene: Scene) -> str:
        """The selection in a few words: 'Market', 'Jeribo', '3 spans'."""
        live = self.within(scene)
        items, bodies = live.items, live.whole_bodies(scene)
        if len(bodies) == 1 and len(spans_of(scene, bodies[0])) == len(items) > 1:
            return scene.bodies[bodies[0]].name or "the island"
        if len(items) != 1:
            nouns = {"spans": "spans", "features": "pieces", "links": "links", "creatures": "tokens"}
            kinds = {kind for kind, _ in items}
            return f"{len(items)} {nouns[kinds.pop()] if len(kinds) == 1 else 'things'}"
        kind, item = items[0]
        if kind == "spans":
            return scene.spans[item].name or "the span"
        if kind == "features":
            return scene.features[item].name or scene.features[item].piece.capitalize()
        if kind == "links":
            link = scene.links[item]
            return " – ".join(scene.spans[end].name or "open sky" for end in (link.a, link.b))
        return campaign.creatures[item].name
