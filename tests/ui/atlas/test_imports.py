"""Pictures, Universal VTT maps and exported scenes, through the commands."""

import base64
import json
from random import Random

import pytest
from shapely import Polygon

from tests.support import art, tiny
from tests.support.art import cottage, flag, line, portal, saved, written
from tests.support.mutation import clean, effort, json_mutants
from vtt.cli import main
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.errors import BadInput, UserError
from vtt.mapping.edits.backdrop import SetBackdrop, backdrop_report, fitted
from vtt.mapping.faults import faults, unreachable
from vtt.seats import Seat
from vtt.storage.formats.scene_file import scene_bytes
from vtt.storage.samples import empty, sample
from vtt.ui.files.imports import READERS, ImportRequest
from vtt.ui.pictures import decode

pytestmark = pytest.mark.usefixtures("qapp")


def import_scene(seat, path):
    imported = READERS["scene"](ImportRequest(path, seat.play))
    seat.land(imported)
    return imported.notices


@pytest.fixture
def bring(tmp_path):
    """Imports a file into a fresh campaign, and gives the new scene and the notices."""

    def bring(content, name="cottage.dd2vtt"):
        document = Document.in_memory(tiny.campaign())
        notices = import_scene(Seat(document), written(tmp_path, name, content))
        scene = document.campaign.scenes_in_order()[-1]
        assert faults(scene) == []
        return scene, " ".join(notices)

    return bring


def rooms(scene):
    return [span for span in scene.spans.values() if span.name.startswith("Room")]


def test_the_commands_import_a_map_and_show_its_doors(tmp_path, capsys):
    file = str(tmp_path / "c.skysea")
    assert main(["new", file]) == main(["import", file, str(written(tmp_path, "cottage.uvtt", cottage()))]) == 0
    capsys.readouterr()
    assert main(["show", file, "--json"]) == 0
    scene = json.loads(capsys.readouterr().out)["scenes"][-1]
    assert (scene["name"], scene["backdrop"]) == ("cottage", {"width": 120, "height": 80})
    assert scene["doors"] == [{"x": 60, "y": 35}, {"x": 110, "y": 35}]


def test_rooms_are_spans_a_door_a_threshold_a_window_a_gap_and_a_table_cover(bring):
    scene, _ = bring(cottage())
    west, east = rooms(scene)
    door, table = sorted(scene.features.values(), key=lambda feature: feature.name)
    assert (door.threshold, door.link) == (1, scene.link(west.id, east.id).id)
    assert scene.link(west.id, east.id).kind == "open"
    assert (table.cover, table.span) == (True, west.id)
    assert "gap" in {link.kind for link in scene.links.values() if east.id in (link.a, link.b)}
    assert {link.kind for link in scene.links.values() if west.id in (link.a, link.b)} == {"open", "wall"}


def test_a_room_closes_only_with_its_portals(bring):
    scene, notices = bring(cottage(portals=[], objects_line_of_sight=[]))
    assert rooms(scene) == []
    assert scene.spans and "threshold" not in notices


def field(*walls, size=(30, 10), **more):
    return {
        "resolution": {"map_size": dict(zip("xy", size, strict=True)), "pixels_per_grid": 10},
        "line_of_sight": walls,
    } | more


def ring(x, y, side):
    return line((x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y))


def squares(spans):
    return round(sum(Polygon(span.outline).area for span in spans) / 1.524**2)


def test_closed_rooms_are_roofed_and_their_doors_shut(bring):
    scene, _ = bring(cottage())
    west, east = rooms(scene)
    assert [span for span in scene.spans.values() if span.roofed] == [west, east]
    assert scene.link(west.id, east.id).door == "shut"


def test_a_hall_of_many_spans_is_not_roofed_so_that_its_ends_see_each_other(bring):
    scene, _ = bring(field(ring(0, 0, 30), size=(30, 30)))
    assert len(rooms(scene)) == 9 and not any(span.roofed for span in rooms(scene))


def test_open_country_is_covered_by_linked_spans(bring):
    scene, _ = bring(field(size=(30, 20)))
    assert (len(scene.spans), squares(scene.spans.values()), unreachable(scene)) == (6, 600, [])


def test_the_edge_of_the_map_closes_a_room(bring):
    scene, _ = bring(field(line((10, 0), (10, 10)), line((20, 0), (20, 10))))
    assert [squares([room]) for room in rooms(scene)] == [100, 100, 100]


@pytest.mark.parametrize("key", ["line_of_sight", "objects_line_of_sight"])
@pytest.mark.parametrize("side", [1, 2, 4])
def test_a_pool_or_a_crate_is_cover_and_no_room(bring, key, side):
    scene, _ = bring(field(size=(12, 12)) | {key: [ring(4, 4, side)]})
    assert [squares([span]) for span in scene.spans.values()] == [144]
    assert [feature.cover for feature in scene.features.values()] == [True]


def test_a_large_pool_in_a_hall_is_no_room(bring):
    scene, _ = bring(field(ring(0, 0, 12), ring(3, 3, 6), size=(12, 12)))
    assert [squares([span]) for span in scene.spans.values()] == [144]


@pytest.mark.parametrize("seed", range(6))
def test_huts_in_a_field_leave_no_slivers(bring, seed):
    random = Random(seed)
    huts = [ring(x + random.uniform(0, 3), y + random.uniform(0, 3), 6) for x in (0, 11, 22) for y in (0, 11)]
    scene, _ = bring(field(*huts, size=(32, 22)))
    assert len(rooms(scene)) == 6 and squares(scene.spans.values()) > 0.95 * 32 * 22
    for shape in (Polygon(span.outline) for span in scene.spans.values()):
        assert shape.area > 9 and not shape.buffer(-0.7).is_empty


@pytest.mark.parametrize("size", [(60, 40), (240, 160), (90, 90)])
def test_a_resized_picture_is_fitted_to_the_walls(bring, size):
    scene, notices = bring(cottage(image=base64.b64encode(saved(flag(*size))).decode()))
    backdrop = scene.backdrop
    sides = [side * backdrop.metres_per_pixel / 1.524 for side in (backdrop.width, backdrop.height)]
    assert sides == pytest.approx([12, 8]) and "fitted to the walls" in notices


@pytest.mark.parametrize("kind", ["bmp", "tiff"])
def test_a_bmp_or_a_tiff_comes_in_as_a_png(kind, tmp_path):
    document, data = Document.in_memory(tiny.campaign()), saved(flag(), kind)
    import_scene(Seat(document), written(tmp_path, "no ending", data))
    kept = document.picture(document.campaign.scenes_in_order()[-1].backdrop.picture)
    assert kept.startswith(b"\x89PNG") and art.quarters(decode(kept)) == art.QUARTERS
    with pytest.raises(BadInput, match="damaged"):
        import_scene(Seat(document), written(tmp_path, "short", data[: len(data) // 2]))


def test_what_lies_off_the_map_or_has_no_length_is_dropped(bring):
    plain = cottage()
    walls = [*plain["line_of_sight"], line((50, 50), (60, 50)), line((12, 25), (12, 25)), [], line((1, 1))]
    scene, _ = bring(cottage(line_of_sight=walls, portals=[*plain["portals"], portal((0, 0), (1, 0))]))
    assert scene == bring(plain)[0]


def test_walls_may_be_listed_among_the_objects(bring):
    plain = cottage()
    scene, _ = bring(
        cottage(line_of_sight=[], objects_line_of_sight=plain["line_of_sight"] + plain["objects_line_of_sight"])
    )
    assert scene == bring(plain)[0]


def test_only_the_resolution_is_needed_and_its_numbers_may_be_floats(bring):
    resolution = {"map_size": {"x": 12.0, "y": 8.0}, "pixels_per_grid": 10.0}
    scene, _ = bring({"format": 1.0, "resolution": resolution, "portals": None, "image": cottage()["image"]})
    assert backdrop_report(scene) == {"backdrop": {"width": 120, "height": 80}, "doors": []}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_that_an_editor_saved_again(bring, encoding):
    text = json.dumps(cottage(), indent=1).replace("\n", "\r\n")
    assert bring(text.encode(encoding), "cottage.txt")[0] == bring(cottage())[0]


def test_a_path_in_place_of_the_picture_is_not_opened(bring, tmp_path):
    for image in ("", str(written(tmp_path, "real.png", saved(flag()))), "real.png"):
        scene, notices = bring(cottage(image=image))
        assert backdrop_report(scene) == {"backdrop": None, "doors": [{"x": 60, "y": 35}, {"x": 110, "y": 35}]}
        assert "no picture" in notices
        assert len(rooms(scene)) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (json.dumps(cottage()).encode()[:300], "line 1, column .*cut short"),
        ({"hello": 1}, "another program's JSON"),
        (cottage(resolution={"map_size": {"x": 5000, "y": 8}, "pixels_per_grid": 10}), "map_size.x"),
        (cottage(portals=[portal((float("nan"), 0), (1, 1))]), "portals.0.bounds.0.x"),
        (cottage(line_of_sight=[line(*[(1, 1)] * 100_001)]), "100,000 points"),
        (cottage(image=base64.b64encode(saved(flag())[:-30]).decode()), "image: .*cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_is_refused_with_the_place_and_the_cause(bring, content, cause):
    with pytest.raises(BadInput, match=rf"cottage\.dd2vtt: .*{cause}"):
        bring(content)


def test_a_map_too_fine_to_play_on_comes_in_without_proposals(bring):
    resolution = {"map_size": {"x": 100, "y": 100}, "pixels_per_grid": 10}
    grid = [wall for n in range(0, 100, 3) for wall in (line((n, 0), (n, 99)), line((0, n), (99, n)))]
    scene, notices = bring({"resolution": resolution, "line_of_sight": grid})
    assert (scene.spans, len(scene.walls), "too tangled" in notices) == ({}, 68, True)
    scene, notices = bring(cottage(objects_line_of_sight=cottage()["objects_line_of_sight"] * 2001))
    assert [feature.name for feature in scene.features.values()] == ["Door"]
    assert "limit of 2,000" in notices


def test_a_picture_of_any_name_is_kept_in_the_campaign(tmp_path):
    source = written(tmp_path, "山田's #1 é.webp", art.turned_jpeg(6))
    with Document.create(tmp_path / "c.skysea", tiny.campaign()) as document:
        import_scene(Seat(document), source)
    source.unlink()
    with Document.open(tmp_path / "c.skysea") as document:
        scene = document.campaign.scenes_in_order()[-1]
        assert (scene.name, scene.backdrop.width, scene.backdrop.height) == ("山田's #1 é", 40, 60)
        assert document.picture(scene.backdrop.picture) == art.turned_jpeg(6)


def exported(campaign):
    """The first scene with anyone in it, with a backdrop and a note."""
    scene = next(scene for scene in campaign.scenes_in_order() if scene.placements)
    document = Document.in_memory(campaign, scene.id)
    document.do(SetBackdrop(backdrop=fitted(scene, document.add_picture(saved(flag())), 60, 40)))
    document.do(Edit(key=("notes", "n"), values={"title": "Rumour", "scene": scene.id}, title="Add a note"))
    return document.play(), scene_bytes(document.play(), document.picture)


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_an_exported_scene_arrives_whole_in_another_campaign(game, tmp_path):
    play, data = exported(sample(game))
    document = Document.in_memory(empty(game, "Other"))
    import_scene(Seat(document), written(tmp_path, "a.skyscene", data))
    there = document.play(document.campaign.scenes_in_order()[-1].id)
    own = {"id": "", "order": 0, "island": "", "bodies": {}}
    assert there.scene.but(**own) == play.scene.but(**own) and there.scene.bodies.keys() == play.scene.bodies.keys()
    for creature in play.present():
        assert there.creature(creature.id).sheet == creature.sheet
        assert not creature.sheet or there.ruleset.summary(there, creature.id) == play.ruleset.summary(
            play, creature.id
        )
    assert "Rumour" in [note.title for note in document.campaign.notes.values() if note.scene == there.scene_id]
    assert document.picture(there.scene.backdrop.picture) == saved(flag())


def test_a_scene_of_another_game_or_a_newer_version_is_refused(bring):
    data = json.loads(exported(tiny.campaign())[1])
    with pytest.raises(BadInput, match="is for Ardor"):
        bring({**data, "ruleset": "ardor"})
    with pytest.raises(BadInput, match="newer version"):
        bring({**data, "version": 99})


@pytest.mark.parametrize("kind", ["map", "tiny", "skysea", "ardor"])
def test_damaged_files_arrive_sound_or_change_nothing(kind, tmp_path):
    campaign = tiny.campaign() if kind in ("map", "tiny") else empty(kind, "Other")
    if kind == "map":
        good = json.dumps(cottage()).encode()
    else:
        good = exported(campaign if kind == "tiny" else sample(kind))[1]
    for mutant in json_mutants(good, effort(30, 1500)):
        document = Document.in_memory(campaign)
        with clean(mutant, naming="some.file"):
            try:
                import_scene(Seat(document), written(tmp_path, "some.file", mutant.data))
            except UserError:
                assert document.campaign == campaign
                raise
            scene = document.campaign.scenes_in_order()[-1]
            assert faults(scene, document.campaign.creatures) == []
            play = document.play(scene.id)
            for creature in play.present():
                assert not creature.sheet or play.ruleset.actions(play, creature.id, None) is not None
