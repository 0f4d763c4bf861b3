"""Any sequence of edits leaves a valid scene. SKYSEA_EDIT_RUNS sets how many sequences are tried."""

import os
from random import Random

import pytest

from tests.support import tiny
from tests.support.building import terrace
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature
from vtt.errors import UserError
from vtt.geometry import plane
from vtt.mapping import commands as edits
from vtt.mapping.edits.clip import copied
from vtt.mapping.faults import faults
from vtt.mapping.generator.recipe import Recipe
from vtt.mapping.pieces import BUILDINGS, GROUNDS, PIECES, ROOM_KINDS, footprint
from vtt.mapping.selection import Selection, spans_of
from vtt.model import Campaign, Creature, Spot

pytestmark = pytest.mark.slow

ONCE_FAILED = (22, 106)
"""An outline with a hole that touched its edge; a merge that swallowed a small span."""


def random_edit(play, random):
    scene = play.scene
    ground = [span for span in scene.spans.values() if not span.sky]

    def step(reach):
        return (random.uniform(-reach, reach), random.uniform(-reach, reach))

    def near(point, reach):
        return plane.shifted(point, step(reach))

    def some(table, most=2):
        return tuple(random.sample(sorted(table), min(len(table), random.randint(0, most))))

    if not ground:
        return edits.Stamp(at=step(30))
    span, other = random.choice(ground), random.choice(ground)
    heart, corner = plane.middle(span.outline), random.choice(span.outline)
    stroke = tuple(near(corner, 18) for _ in range(random.randint(1, 7)))
    one, beside = Selection.of("spans", span.id), [s for s in play.graph.ways(span.id) if not scene.spans[s].sky]
    mixed = Selection(
        spans=some([span.id for span in ground]),
        features=some(scene.features),
        links=some(scene.links, 1),
        creatures=some(scene.placements, 1),
    )
    what = random.choice([one, mixed, Selection(spans=spans_of(scene, span.body)), mixed.but(spans=())])
    perch = random.choice([None, *scene.features_in(span.id)])
    spot = Spot(span=span.id, at=random.choice([None, heart, plane.pulled_inside(span.outline, corner)]))
    if perch:
        held = {"feature": perch.id, "height": perch.height} if perch.height else {"threshold": perch.id}
        spot = spot.but(at=perch.at, **held) if perch.height or perch.threshold else spot
    elif random.random() < 0.3:
        spot = spot.but(height=2)
    links = Selection(links=tuple(link.id for link in play.graph.ways(span.id).values())[:2])
    buildings = [feature.id for feature in scene.features.values() if feature.piece in BUILDINGS]
    return random.choice(
        [
            lambda: edits.Draw(stroke=stroke),
            lambda: edits.Stamp(at=near(corner, 9)),
            lambda: edits.Cut(stroke=stroke),
            lambda: edits.Divide(what=one),
            lambda: edits.Merge(what=one.plus(Selection(spans=some(beside)))),
            lambda: edits.Reshape(span=span.id, grip=corner, by=step(8)),
            lambda: edits.Raise(what=what, by=random.choice([-2, -1, 1, 3]), whole=random.random() < 0.3),
            lambda: edits.Paint(what=what, ground=random.choice(GROUNDS)),
            lambda: edits.Launch(kind=random.choice(["skyreme", "balloon"]), at=near(corner, 9)),
            lambda: edits.Generate(recipe=Recipe(seed=random.randrange(3), size=3)),
            lambda: edits.SetSky(span_metres=random.choice([12, 15, 30]), open_sky=random.random() < 0.8),
            lambda: edits.SetLinks(what=links, kind=random.choice(["wall", "gap", "stairs", "threshold", "threshold"])),
            lambda: edits.AddLink(a=span.id, b=other.id, kind="bridge", ends=(heart, plane.middle(other.outline))),
            lambda: edits.AddPiece(piece=random.choice(list(PIECES)), span=span.id, at=near(heart, 8)),
            lambda: edits.SetPieces(what=mixed, values={random.choice(["height", "threshold"]): random.randrange(3)}),
            lambda: edits.Move(what=what, by=step(random.choice([2, 25]))),
            lambda: edits.Move(what=one, by=step(25), join=True),
            lambda: edits.Move(what=what, degrees=random.choice([15, 90])),
            lambda: edits.Delete(what=what),
            lambda: edits.Paste(clip=copied(play, mixed), at=near(heart, 6)),
            lambda: edits.Conceal(what=what),
            lambda: edits.AddRoom(what=one, kind=random.choice(ROOM_KINDS[1:]), at=random.choice([None, corner])),
            lambda: edits.AddRoom(what=Selection(features=some(buildings, 1)), kind=random.choice(ROOM_KINDS)),
            lambda: edits.AddPiece(piece=random.choice(list(BUILDINGS)), span=span.id, at=near(heart, 8)),
            lambda: edits.Stamp(at=near(corner, 4), floor=span.level),
            lambda: edits.Cut(stroke=stroke, floor=span.level),
            lambda: edits.SetRoofs(what=one, roofed=not span.roofed),
            lambda: edits.FitDoors(what=links, door=random.choice([None, "open", "shut"])),
            lambda: edits.KeepSecret(what=what),
            lambda: edits.SetLinks(what=links, kind="bridge"),
            lambda: AddCreature(creature=Creature(id="", name="Ana", sheet=tiny.Pluck()), at=spot),
            lambda: edits.AddToken(creature=Creature(id="", name="Flag"), at=spot, unseen=True),
        ]
    )()


@pytest.mark.parametrize("seed", sorted({*ONCE_FAILED, *range(int(os.environ.get("SKYSEA_EDIT_RUNS", 4)))}))
def test_any_sequence_of_edits_leaves_a_valid_scene_and_undoes_to_the_start(seed):
    random = Random(seed)
    document = Document.in_memory(Campaign(ruleset="tiny", scenes={"map": terrace()}))
    states = [document.campaign]
    for _ in range(40):
        command = random_edit(document.play(), random)
        try:
            document.do(command)
        except UserError as error:
            assert "tangled" not in str(error), command
            assert document.campaign == states[-1]
            continue
        scene = document.play().scene
        assert faults(scene, document.campaign.creatures) == [], command
        for room in (span for span in scene.spans.values() if span.host):
            assert scene.spans[room.host].body == room.body, command
            assert not room.piece or room.outline == footprint(scene.features[room.piece], scene.span_metres), command
        for feature in scene.features.values():
            assert plane.distance(scene.spans[feature.span].outline, feature.at) < 0.1, command
        for place in scene.placements.values():
            assert place.at is None or plane.distance(scene.spans[place.span].outline, place.at) < 2, command
        if document.campaign != states[-1]:
            states.append(document.campaign)
    assert len(states) > 10
    for state in reversed(states[:-1]):
        document.undo()
        assert document.campaign == state
