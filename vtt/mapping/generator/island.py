"""Islands from a seed: named, joined up, and with terrain worth fighting over."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, cycle
from random import Random

import shapely
from shapely.affinity import translate

from vtt.geometry import plane
from vtt.geometry.ragged import ragged
from vtt.geometry.shapes import outline_of, polygon, union
from vtt.geometry.survey import survey
from vtt.mapping.edits import bridges
from vtt.mapping.generator import interiors, landform, places
from vtt.mapping.generator.places import PlaceKind
from vtt.mapping.generator.recipe import FEWEST_SPANS, Recipe
from vtt.mapping.pieces import deck_outline, feature_of
from vtt.model import Body, Feature, Link, Point, Scene, Span, fresh_id, graph_of, with_rows
from vtt.words import numbered

__all__ = ["Recipe", "generate"]

_ROOM = {"temple": 4.2, "grove": 3.2, "house": 3.0, "ruin": 2.8, "wall": 2.8, "tower": 2.4, "gate": 3.0}
_ROOM |= {"hall": 4.2, "cottage": 3.0, "hedge": 2.8, "table": 2.3, "well": 1.5, "pillar": 1.2}
"""The metres that a piece needs round its centre; the small ones need 2."""


@lru_cache(maxsize=8)
def generate(recipe: Recipe) -> Scene:
    """A surveyed scene with one island round (0, 0). Every span can be walked to from every other."""
    indoors = _rooms_in(recipe)
    island = _Island(recipe.but(size=max(FEWEST_SPANS, recipe.size - indoors)))
    island.raise_hill()
    island.name_places()
    island.join_up()
    if recipe.open_sky:
        island.add_outlier()
    if recipe.kind == "tower":
        island.scene = interiors.with_tower(island.scene, island.scene.spans[island.summit], indoors - 1, island.random)
    elif recipe.kind == "keep":
        summit = island.scene.spans[island.summit]
        island.scene = interiors.with_tower(island.scene, summit, indoors - 1, island.random, "The keep")
    elif recipe.kind == "hall":
        island.scene = interiors.with_hall(island.scene, island.scene.spans[island.summit], island.random)
    elif recipe.kind == "cave":
        island.scene = interiors.with_caves(island.scene, indoors, island.random)
    island.furnish()
    return survey(island.scene.but(open_sky=recipe.open_sky))


def _rooms_in(recipe: Recipe) -> int:
    """How many of the spans are roofed."""
    half = (recipe.size + 1) // 2
    return {"cave": max(2, half), "tower": min(max(4, half), 9), "keep": 3 + recipe.size // 12, "hall": 3}.get(
        recipe.kind, 0
    )


class _Island:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.theme = places.THEMES[recipe.kind]
        self.places: dict[str, PlaceKind] = {}
        self.wards: set[str] = set()
        """The spans within a keep's curtain wall."""
        # The shape has dice of its own, so that trying another steepness keeps the island.
        shape = Random(f"shape {recipe.seed}")
        self.random = Random(f"{recipe.seed} {recipe.kind}")
        name = shape.choice(places.ISLAND_STARTS) + shape.choice(places.ISLAND_ENDS)
        if self.theme.suffixes:
            parts = (places.MAINLAND_STARTS, places.MAINLAND_ENDS, self.theme.suffixes)
            name = "{}{} {}".format(*map(self.random.choice, parts))
        outlines = enumerate(landform.span_outlines(recipe, shape), 1)
        spans = with_rows({}, *(Span(id=f"span-{n}", body="island", outline=outline) for n, outline in outlines))
        bodies = {"island": Body(id="island", name=name)}
        self.scene = survey(Scene(id="island", name=name, open_sky=False, bodies=bodies, spans=spans))
        self.land = union(span.outline for span in spans.values())
        shapely.prepare(self.land)
        self.centres = {span.id: plane.middle(span.outline) for span in spans.values()}

    def put(self, row: Body | Span | Link | Feature) -> None:
        table = {Body: "bodies", Span: "spans", Link: "links", Feature: "features"}[type(row)]
        self.scene = self.scene.but(**{table: with_rows(getattr(self.scene, table), row)})

    def coast(self, span: Span) -> float:
        """Metres of a span's edge that are the island's rim."""
        ways = graph_of(self.scene).ways(span.id).values()
        return polygon(span.outline).length - sum(plane.length(link.border) for link in ways)

    def raise_hill(self) -> None:
        ways = {span: list(graph_of(self.scene).ways(span)) for span in self.scene.spans}
        for span, level in landform.levels(self.recipe, self.centres, ways, Random(self.recipe.seed)).items():
            self.put(self.scene.spans[span].but(level=level))

    def name_places(self) -> None:
        spans = list(self.scene.spans.values())
        summit = max(spans, key=lambda span: (span.level, -self.centres[span.id][1]))
        shore = [span for span in spans if span is not summit]
        self.landing = max(shore, key=lambda s: (self.coast(s) > 10, -s.level, abs(self.centres[s.id][0]))).id
        self.summit = summit.id
        road = (self.centres[self.landing], self.centres[summit.id])
        rest = [span for span in shore if span.id != self.landing]
        rest.sort(key=lambda s: math.dist(plane.nearest_on([road], self.centres[s.id]), self.centres[s.id]))
        inner = (len(rest) + 1) // 2
        if self.recipe.kind == "keep":
            rest.sort(key=lambda span: math.dist(self.centres[summit.id], self.centres[span.id]))
            self.wards = {summit.id, *(span.id for span in rest[:inner])}
        self.settle(summit, self.random.choice(self.theme.summits))
        self.settle(self.scene.spans[self.landing], self.theme.landing)
        for some, kinds in ((rest[:inner], self.theme.inner_places), (rest[inner:], self.theme.outskirts)):
            for span, place in zip(some, cycle(kinds)):
                beside = (self.scene.spans[other] for other in graph_of(self.scene).ways(span.id))
                spills = place.ground == "water" and any(other.level < span.level for other in beside)
                self.settle(span, self.theme.outskirts[1] if spills else place)

    def settle(self, span: Span, place: PlaceKind) -> None:
        taken = {other.name for other in self.scene.spans.values()}
        names = [name for name in place.names if self.recipe.open_sky or name not in places.OF_THE_SKY]
        plain = self.random.sample(names, len(names))
        longer = (f"{word} {name.removeprefix('The ').lower()}" for word in places.QUALIFIERS for name in plain)
        name = next((name for name in (*plain, *longer) if name not in taken), None) or numbered(plain[0], taken)
        self.places[span.id] = place
        self.put(span.but(name=name, ground=place.ground))

    def join_up(self) -> None:
        """Stairs wherever they are needed to walk everywhere, a few more for a way round, and gates on the climb."""
        spans = self.scene.spans
        group = {span: span for span in spans}

        def rise(link: Link) -> int:
            return abs(spans[link.a].level - spans[link.b].level)

        def in_curtain(link: Link) -> bool:
            return (link.a in self.wards) != (link.b in self.wards)

        def fitness(link: Link) -> tuple[bool, bool, int, float]:
            wet = "water" in (spans[link.a].ground, spans[link.b].ground)
            (ax, ay), (bx, by) = self.centres[link.a], self.centres[link.b]
            # Stairs on a cliff that faces the viewer can be seen.
            return plane.length(link.border) < 5, wet, rise(link), abs(ax - bx) - abs(ay - by)

        needed: list[Link] = []
        spare: list[Link] = []
        for link in sorted(self.scene.links.values(), key=lambda link: (in_curtain(link), fitness(link))):
            a, b = group[link.a], group[link.b]
            group = {span: a if leader == b else leader for span, leader in group.items()}
            (needed if a != b else spare).append(link)
        wide = [link for link in spare if fitness(link)[:2] == (False, False) and not in_curtain(link)]
        extra = [link for link in wide if rise(link) == 1][::3][: self.recipe.size // 5]
        for link in needed + extra:
            if rise(link):
                self.put(link.but(kind="stairs" if rise(link) == 1 else "ladder"))
        flat = [link for link in wide if not rise(link)] if self.theme.walled else []
        for link in (*self.random.sample(flat, min(len(flat), 1 + self.recipe.size // 10)), *filter(in_curtain, spare)):
            self.put(link.but(kind="wall"))
        needed.sort(
            key=lambda link: (fitness(link)[:2], rise(link) != 1, -max(spans[link.a].level, spans[link.b].level))
        )
        gated = list(filter(in_curtain, needed)) or needed[: 1 + self.recipe.size // 12]
        for link in gated if self.theme.gate else ():
            upper = max(link.a, link.b, key=lambda span: spans[span].level)
            at, angle = plane.doorway(self.scene, link, upper)
            gate = feature_of("gate", fresh_id("gate", self.scene.features), upper, at)
            self.put(gate.but(name=self.theme.gate, link=link.id, angle=angle))

    def add_outlier(self) -> None:
        """A skyreme at a harbor's quay, often a balloon at a town's; by a wilder island, a rock on a rope bridge."""
        if self.recipe.kind == "harbor":
            body = Body(id="skyreme", name=self.random.choice(places.SHIP_NAMES), kind="skyreme")
            deck = self.moor(body, deck_outline("skyreme", (0, 0)), self.scene.spans[self.landing], 3.5)
            self.put(deck.but(name="Skyreme deck", ground="deck"))
            self.put(feature_of("mast", "mast", deck.id, plane.middle(deck.outline)))
        elif self.recipe.size < 6 or self.random.random() < 0.25:
            return
        elif self.recipe.kind == "town":
            body = Body(id="balloon", name="Ferry balloon", kind="balloon")
            basket = self.moor(body, deck_outline("balloon", (0, 0)), self.scene.spans[self.landing], 4.0)
            self.put(basket.but(name="Balloon basket", ground="deck"))
        else:
            side = self.random.choice((-1, 1))
            shore = max(self.scene.spans.values(), key=lambda span: max(side * x for x, _ in span.outline))
            outline = ragged({"": outline_of(landform.rim(0.55 * landform.SPAN_AREA, self.random))})[""]
            self.settle(self.moor(Body(id="islet", name="Islet"), outline, shore, 6.0), places.ISLET)

    def moor(self, body: Body, outline: plane.Outline, shore: Span, gap: float) -> Span:
        """A body of one span, as near to a shore as a gap allows, with a bridge to it."""
        shape, quay = polygon(outline), polygon(shore.outline)
        berths = []
        # Off the island's end, where it shows against the sky and not against the rock.
        end = 0 if self.centres[shore.id][0] > 0 else 180
        for degrees in range(end - 30, end + 31, 15):
            outward = (plane.toward(self.centres[shore.id], degrees, metres) for metres in count(8, 1.5))
            berths.append(next(at for at in outward if not self.land.dwithin(translate(shape, *at), gap)))
        berth = min(berths, key=lambda at: round(translate(shape, *at).distance(quay)))
        hull = tuple(plane.shifted(point, berth) for point in outline)
        span = Span(id=body.id, body=body.id, level=shore.level, outline=hull)
        ends = plane.closest_ends(hull, shore.outline)
        self.put(body)
        self.put(span)
        self.scene = bridges.lay(self.scene, span, shore, ends)
        return span

    def furnish(self) -> None:
        for span, place in self.places.items():
            # A place is named for its first piece, which therefore squeezes in where others would be left out.
            for squeeze in (1.0, 0.8, 0.6):
                if self.add_piece(self.scene.spans[span], place.pieces[0], squeeze):
                    break
            for piece in place.pieces[1:]:
                self.add_piece(self.scene.spans[span], piece)
        roomiest = sorted(self.places, key=lambda span: -plane.area(self.scene.spans[span].outline))
        for needs, piece in (("height", "tower"), ("cover", "rocks")):
            for span in roomiest:
                if not any(getattr(feature, needs) for feature in self.scene.features.values()):
                    self.add_piece(self.scene.spans[span], piece)

    def add_piece(self, span: Span, piece: str, squeeze: float = 1.0) -> bool:
        """Toward the back and sides of a span, clear of its stairs, which leaves the middle for tokens."""
        room = _ROOM.get(piece, 2.0) * squeeze
        outdoors = (feature for feature in self.scene.features.values() if not self.scene.spans[feature.span].roofed)
        taken = [(feature.at, _ROOM.get(feature.piece, 2.0) * feature.size) for feature in outdoors]
        for link in graph_of(self.scene).ways(span.id).values():
            if link.added or link.kind in ("stairs", "ladder"):
                taken += [(end, 2.5) for end in (link.border if link.added else (plane.halfway(link.border),))]
        inside = polygon(span.outline).buffer(-room - 0.3)
        (west, north), (east, south) = plane.bounds(span.outline)
        tries = [(self.random.uniform(west, east), self.random.uniform(north, south)) for _ in range(80)]
        near = [(at, needs) for at, needs in taken if west - 8 < at[0] < east + 8 and north - 8 < at[1] < south + 8]
        free = [at for at in compress(tries, shapely.contains_xy(inside, tries)) if _clear(at, room, near)]
        if free:
            x, y = plane.middle(span.outline)
            at = max(free[:12], key=lambda at: math.dist(at, (x, y)) - 0.6 * (at[1] - y))
            feature = feature_of(piece, fresh_id(piece, self.scene.features), span.id, at)
            self.put(feature.but(angle=self.angle(span, feature)))
        return bool(free)

    def angle(self, span: Span, feature: Feature) -> float:
        """A wall or hedge runs along the nearest edge, and a building faces the viewer, more or less."""
        if feature.piece not in ("wall", "hedge"):
            return round(self.random.uniform(-14, 14)) % 360
        coarse = outline_of(polygon(span.outline).simplify(1.5))
        sides = plane.edges(coarse)
        return (
            plane.bearing(*min(sides, key=lambda side: math.dist(plane.nearest_on([side], feature.at), feature.at)))
            % 180
        )


def _clear(at: Point, room: float, taken: Sequence[tuple[Point, float]]) -> bool:
    return all(math.dist(at, other) >= room + needs for other, needs in taken)
