"""The generator's caves, and its tower with floors."""

from random import Random

from vtt.geometry import plane
from vtt.geometry.ragged import ragged
from vtt.geometry.shapes import cells, outline_of, overlap, polygon, union, whole_pieces
from vtt.geometry.survey import survey
from vtt.mapping.edits import rooms
from vtt.mapping.free_space import room_in
from vtt.mapping.generator import places
from vtt.mapping.pieces import feature_of, footprint
from vtt.model import Scene, Span, fresh_id, with_rows
from vtt.words import numbered

_ROCK = 2.2
"""Metres of rock between a cave and the island's rim."""


def _furnished(scene: Scene, room: Span, piece: str) -> Scene:
    """A piece toward a room's wall, which leaves the middle for tokens."""
    taken = [end for link in scene.links.values() if link.added and room.id in (link.a, link.b) for end in link.border]
    taken += [feature.at for feature in scene.features_in(room.id)]
    heart = plane.middle(room.outline)
    spots = [at for corner in room.outline if plane.contains(room.outline, at := plane.between(heart, corner, 0.6))]
    at = max(spots, key=lambda at: min(plane.length((at, other)) for other in (*taken, heart)), default=heart)
    feature = feature_of(piece, fresh_id(piece, scene.features), room.id, at).but(size=0.7)
    return scene.but(features=with_rows(scene.features, feature))


def _named(scene: Scene, room: Span, name: str) -> Scene:
    name = numbered(name, {span.name for span in scene.spans.values() if span.id != room.id})
    return scene.but(spans=with_rows(scene.spans, room.but(name=name)))


def with_caves(scene: Scene, count: int, random: Random) -> Scene:
    """Chambers under all of an island, reached by a ladder from its lowest ground. From four on, one is deeper."""
    surface = [span for span in scene.ground_spans() if span.body == "island"]
    hollow = whole_pieces(union((span.outline for span in surface), cracks=0.5).buffer(-_ROCK).simplify(1.0))[0]
    patches = [patch for patch in cells(hollow, count - (count > 3), random) if patch.area > 20]
    level, chambers = min(span.level for span in surface) - 1, []
    names = random.sample(places.CHAMBERS, len(places.CHAMBERS))
    for n, outline in enumerate(ragged({str(n): outline_of(patch) for n, patch in enumerate(patches)}).values()):
        host = max(surface, key=lambda span: overlap(span.outline, outline))
        room = Span(id=f"cave-{n + 1}", body="island", host=host.id, roofed=True, level=level, outline=outline)
        scene = _named(scene, room.but(ground=("rock", "dirt", "sand")[n % 3]), names[n % len(names)])
        chambers.append(scene.spans[room.id])
    mouth = min(chambers, key=lambda room: scene.spans[room.host or ""].level)
    scene = _with_passages(survey(scene), mouth)
    scene = rooms.with_stairs(scene, scene.spans[mouth.host or ""], mouth, "ladder")
    if count > 3:
        farthest = max(chambers, key=lambda room: plane.distance(room.outline, plane.middle(mouth.outline)))
        scene, deep = rooms.add_floor(scene, farthest, "cave")
        scene = _named(scene, deep.but(ground="water"), random.choice(places.DEEPS))
    for room in chambers:
        scene = _furnished(scene, room, "rocks")
    return scene


def _with_passages(scene: Scene, mouth: Span) -> Scene:
    """The widest borders that join all the chambers are opened, and the first is a threshold."""
    walls = [x for x in scene.links.values() if scene.spans[x.a].roofed and scene.spans[x.b].roofed]
    walls.sort(key=lambda link: -plane.length(link.border))
    reached = {mouth.id}
    while link := next((link for link in walls if (link.a in reached) != (link.b in reached)), None):
        if len(reached) == 1:
            at, angle = plane.doorway(scene, link, link.other(mouth.id))
            gate = feature_of("rocks", fresh_id("squeeze", scene.features), link.other(mouth.id), at)
            gate = gate.but(name="Squeeze", cover=False, threshold=1, link=link.id, angle=angle, size=0.7)
            scene = scene.but(features=with_rows(scene.features, gate))
        reached |= {link.a, link.b}
        scene = scene.but(links=with_rows(scene.links, link.but(kind="open")))
    return scene


def with_hall(scene: Scene, span: Span, random: Random) -> Scene:
    """A great hall as long as its span allows, with a floor above and a cellar."""
    hall = feature_of("hall", "hall", span.id, room_in(scene, span.id)).but(height=2)
    yard = polygon(span.outline).buffer(-0.5)
    tries = (hall.but(size=size, angle=angle) for size in (1.9, 1.7, 1.5) for angle in (0, 20, 340, 45, 315, 90))
    hall = next((each for each in tries if yard.contains(polygon(footprint(each, scene.span_metres)))), hall)
    scene, ground = rooms.add_inside(scene.but(features=with_rows(scene.features, hall)), hall)
    scene, cellar = rooms.add_floor(scene, ground, "cellar")
    scene, upper = rooms.add_floor(scene, ground, "storey")
    for room, name, pieces in (
        (ground, "Great hall", ("table", "pillar", "pillar")),
        (upper, random.choice(places.HALL_FLOORS), ("table",)),
        (cellar, random.choice(places.TOWER_CELLARS), ("crates",)),
    ):
        scene = _named(scene, room, name)
        for piece in pieces:
            scene = _furnished(scene, room, piece)
    return scene


def with_tower(scene: Scene, span: Span, floors: int, random: Random, name: str = "") -> Scene:
    """A tower as wide as its span allows, of so many floors above the ground, and a cellar."""
    tower = feature_of("tower", "tower", span.id, room_in(scene, span.id)).but(threshold=1)
    sized = (tower.but(size=size) for size in (3.2, 2.9, 2.6))
    yard = polygon(span.outline).buffer(-0.8)
    tower = next((each for each in sized if yard.contains(polygon(footprint(each, scene.span_metres)))), tower)
    tower = tower.but(name=name or random.choice(places.TOWERS), height=floors)
    scene, ground = rooms.add_inside(scene.but(features=with_rows(scene.features, tower)), tower)
    scene, cellar = rooms.add_floor(scene, ground, "cellar")
    made = [(cellar, random.choice(places.TOWER_CELLARS)), (ground.but(ground="stone"), "Guardroom")]
    for name in (*random.sample(places.TOWER_FLOORS, floors - 2), random.choice(places.TOWER_TOPS)):
        scene, storey = rooms.add_floor(scene, made[-1][0], "storey")
        made.append((storey, name))
    for room, name in made:
        scene = _furnished(_named(scene, room, name), room, "crates")
    return scene
