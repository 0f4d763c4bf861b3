"""Campaign files of a given size, for the window's benchmark."""

import math
from random import Random

from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.engine.people.fates import token_for
from vtt.geometry import plane
from vtt.geometry.ragged import ragged
from vtt.geometry.survey import survey
from vtt.mapping.pieces import feature_of
from vtt.model import Backdrop, Body, Island, Person, Placement, Scene, Span, Spot, Town, with_rows
from vtt.model.party import Evening, XPChange, XPHistory
from vtt.storage import samples
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.campaign_file.steps import Track

HERO, FOE, WALKER = "creature-0000", "creature-0001", "creature-0002"
"""The first two stand side by side in the middle of the island."""
BACKDROP = 8192
CAST = ("chom", "wandu", "matreyu", "kulu", "girtablin", "harbor-spitter", "dragon-rider", "scout", "boarder", "shrike")


def island(count, random):
    """Ragged spans of 15 m in rolling hills, with a piece of terrain on each."""
    rows = round(math.sqrt(count / 2))
    columns = count // rows
    while rows * columns != count:
        rows += 1
        columns = count // rows
    corners = {
        (x, y): plane.tidy((15 * x + random.uniform(-3, 3), 15 * y + random.uniform(-3, 3)))
        for x in range(columns + 1)
        for y in range(rows + 1)
    }
    cells = sorted(
        ((x, y) for x in range(columns) for y in range(rows)), key=lambda at: math.dist(at, (columns / 2, rows / 2))
    )
    names = {f"span-{n:03}": cell for n, cell in enumerate(cells)}
    around = ((0, 0), (1, 0), (1, 1), (0, 1))
    outlines = ragged({name: tuple(corners[x + dx, y + dy] for dx, dy in around) for name, (x, y) in names.items()})
    spans = [
        Span(
            id=name,
            name=f"Field {n + 1}",
            body="island",
            level=round(1.2 + 0.7 * math.sin(x * 0.7) + 0.7 * math.cos(y * 0.8)),
            ground=random.choice(("grass", "grass", "street", "stone", "sand", "forest", "rock")),
            outline=outlines[name],
        )
        for n, (name, (x, y)) in enumerate(names.items())
    ]
    pieces = ("house", "tower", "grove", "crates", "ruin", "rocks", "wall")
    features = [
        feature_of(random.choice(pieces), f"on-{span.id}", span.id, plane.shifted(plane.middle(span.outline), (2, -2)))
        for span in spans
    ]
    bodies = with_rows({}, Body(id="island"))
    scene = Scene(
        id="island", name="Island", bodies=bodies, spans=with_rows({}, *spans), features=with_rows({}, *features)
    )
    return survey(scene)


def campaign(spans, tokens, scenes):
    """Copies of the sample's creatures, two to a span; one in twenty flies. Other scenes are the sample's map."""
    random, sample = Random(1), samples.sample("skysea")
    scene, models = island(spans, random), [sample.creatures[who] for who in CAST]
    heroes, foes = ([each for each in models if each.side == side] for side in ("heroes", "foes"))
    creatures, places = [], []
    for n in range(tokens):
        model = random.choice(heroes if n < 12 and n % 2 == 0 else foes)
        who = f"creature-{n:04}"
        creatures.append(model.but(id=who, name=f"{model.name} {n + 1}", player=None))
        flies = n % 20 == 19
        span = f"span-{n // 2 % spans:03}"
        places.append(Placement(id=who, span=span, height=3 * flies, stance="flying" if flies else "standing"))
    other = sample.scenes[samples.first_scene(sample)].but(placements={}, rules=None, clocks={})
    others = [other.but(id=f"other-{n:03}", order=n + 1) for n in range(scenes - 1)]
    return sample.but(
        players={},
        notes={},
        people={},
        creatures=with_rows({}, *creatures),
        scenes=with_rows({}, scene.but(placements=with_rows({}, *places)), *others),
    )


def grown(sample):
    """The sample with 60 islands that have maps; 2,000 people, a third of them on those maps; and 100 evenings."""
    random, harbor = Random(1), sample.scenes["harbor"].but(placements={}, rules=None, clocks={})
    islands = [
        Island(id=f"isle-{n}", name=f"Isle {n}", at=(random.randint(-90, 90), random.randint(-90, 90)))
        for n in range(60 - len(sample.islands))
    ]
    scenes = {each.id: harbor.but(id=each.id, island=each.id, order=20 + n) for n, each in enumerate(islands)}
    people, tokens = [], []
    for n in range(2000 - len(sample.people)):
        home, fate = random.choice(islands).id, ("in-danger", "settled", "lost")[n % 3]
        people.append(person := Person(id=f"person-{n}", name=f"Person {n}", fate=fate, island=home, scene=home))
        if fate == "in-danger":
            tokens.append(token_for(person))
            place = Placement(id=person.id, span="market")
            scenes[home] = scenes[home].but(placements=with_rows(scenes[home].placements, place))
    evenings = [
        Evening(id=f"evening-{n}", number=n, began=n * 600_000, ended=n * 600_000 + 9000) for n in range(1, 101)
    ]
    awards = tuple(XPChange(amount=3, why="Award", evening=each.number, awarded=True) for each in evenings)
    return sample.but(
        islands=with_rows(sample.islands, *islands),
        scenes=sample.scenes | scenes,
        people=with_rows(sample.people, *people),
        creatures=with_rows(sample.creatures, *tokens),
        town=Town(name="New Jeribo", scene="windfall"),
        evenings=with_rows({}, *evenings),
        xp_histories=with_rows({}, *(XPHistory(id=who, changes=awards) for who in CAST[:3])),
    )


def grown_and_sample(folder):
    """Two files that open on the harbor. The grown one has 100 steps for each of its evenings."""
    sample, paths = samples.sample("skysea"), (folder / "grown.skysea", folder / "sample.skysea")
    if not paths[0].exists():
        with Document.create(paths[0], grown(sample), "harbor") as document:
            _lengthen(document, 10_000, "kulu", "market")
        Document.create(paths[1], sample, "harbor").close()
    return paths


def painting():
    random, image = Random(1), QImage(BACKDROP, BACKDROP, QImage.Format.Format_RGB32)
    image.fill(QColor("#7a9a5a"))
    with QPainter(image) as painter:
        for _ in range(4000):
            painter.setBrush(QColor.fromHsv(random.randrange(20, 130), random.randrange(60, 160), 170))
            painter.drawEllipse(QPointF(random.randrange(BACKDROP), random.randrange(BACKDROP)), 90, 90)
    buffer = QBuffer()
    image.save(buffer, "JPEG", 80)
    return bytes(buffer.data().data())


def write(path, spans, tokens, steps, scenes=5, backdrop=False):
    made, pictures = campaign(spans, tokens, scenes), {}
    if backdrop:
        scene, data = made.scenes["island"], painting()
        low, high = plane.bounds(point for span in scene.spans.values() if not span.sky for point in span.outline)
        side, (x, y) = max(plane.offset(low, high)), plane.between(low, high)
        pictures = {picture_hash(data): data}
        under = Backdrop(
            picture=picture_hash(data),
            width=BACKDROP,
            height=BACKDROP,
            metres_per_pixel=side / BACKDROP,
            at=(x - side / 2, y - side / 2),
        )
        made = made.but(scenes=with_rows(made.scenes, scene.but(backdrop=under)))
    with Document.create(path, made, "island", pictures=pictures) as document:
        _lengthen(document, steps)
    return path


def _lengthen(document, steps, walker=WALKER, to="span-005"):
    """Play two steps, there and back, and copy them: playing each would take far longer than the benchmark."""
    home = document.play().place(walker).spot
    for spot in (Spot(span=to), home):
        document.do(Place(who=walker, to=spot))
    store, pair = document.store, [document.store.step(n) for n in (1, 2)]
    for start in range(3, steps + 1, 2000):
        some = [
            pair[(n - 1) % 2].but(id=n, origin=n, depth=n, parent=n - 1, earlier=n - 1)
            for n in range(start, min(start + 2000, steps + 1))
        ]
        contents, last = store.contents, some[-1]
        tracks = {**contents.tracks, last.track: Track(undo=last.top, tip=last.id)}
        store.commit(contents._replace(position=contents.position.but(last=last.id), tracks=tracks), (), some)
        document.flush()
