"""A picture, a Universal VTT map or an exported scene as a new scene. The file's content says which it is."""

from vtt.campaign.scenes import AddScene, Bundle, is_known_hero
from vtt.engine import Play
from vtt.errors import about
from vtt.mapping.edits.backdrop import fitted
from vtt.model import Backdrop, Scene
from vtt.seats.files import ImportedFile
from vtt.storage import formats
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.formats import scene_file, uvtt
from vtt.storage.formats.big_json import parse_object
from vtt.ui.background import Report
from vtt.ui.pictures.decoding import decode
from vtt.ui.pictures.intake import checked

SCENES = (*formats.PICTURES, formats.MAP, formats.SCENE)


def scene_from(data: bytes, name: str, play: Play, report: Report | None = None) -> ImportedFile:
    """Changes nothing, and so may run on any thread. Raises BadInput."""
    if formats.format_in(data) in formats.PICTURES:
        return _from_picture(data, name, play, report)
    written = parse_object(data, *SCENES)
    if written.get("format") == scene_file.FORMAT:
        return _from_scene(scene_file.read_scene(written, play.ruleset), play, report)
    if written.keys().isdisjoint(("resolution", "line_of_sight", "portals")):
        raise formats.wrong_kind(data, *SCENES)
    return _from_map(uvtt.read_map(written), name, play, report)


def _adding(scene: Scene) -> AddScene:
    return AddScene(bundle=Bundle(scene=scene.but(file_name=scene.name)))


def _from_picture(data: bytes, name: str, play: Play, report: Report | None) -> ImportedFile:
    picture = checked(data, report=report)
    data, facts = picture.data, picture.facts
    scene = Scene(id="picture", name=name, open_sky=play.ruleset.in_the_sky)
    scene = scene.but(backdrop=fitted(scene, picture_hash(data), facts.width, facts.height))
    return ImportedFile(_adding(scene), [data], list(facts.notices))


def _from_map(read: uvtt.UniversalMap, name: str, play: Play, report: Report | None) -> ImportedFile:
    from vtt.mapping.uvtt.proposal import proposed

    scale = read.metres_per_pixel
    with about("image"):
        picture = checked(read.picture, report=report) if read.picture is not None else None
    scene, summary = proposed(read.plan, name)
    scene = scene.but(map_metres_per_pixel=scale)
    if picture is None:
        return ImportedFile(_adding(scene), [], ["The map has no picture in it, so only its walls came in.", summary])
    facts = picture.facts
    notices = [summary, *facts.notices]
    width, height = facts.width, facts.height
    across, down = read.plan.size
    if max(abs(width - across / scale), abs(height - down / scale)) > 1:
        sizes = f"{width} × {height} pixels, where its grid says {across / scale:.0f} × {down / scale:.0f}"
        notices.append(f"Its picture is {sizes}, so it was fitted to the walls.")
        # A backdrop has one scale, so a picture that was squeezed is given the height that it should have.
        scale, height = across / width, max(1, round(width * down / across))
    backdrop = Backdrop(
        picture=picture_hash(picture.data), width=width, height=height, metres_per_pixel=min(scale, 1000)
    )
    return ImportedFile(_adding(scene.but(backdrop=backdrop)), [picture.data], notices)


def _from_scene(read: scene_file.SceneFile, play: Play, report: Report | None) -> ImportedFile:
    for name, data in read.pictures.items():
        with about(f"pictures.{name[:12]}"):
            decode(data, 64, report)
    campaign, notices = play.campaign, []
    if known := [creature.name for creature in read.bundle.creatures if is_known_hero(campaign, creature)]:
        notices.append(f"Already in the campaign, and left where they are: {', '.join(known)}.")
    own = campaign.library
    if differ := [entry.id for entry in read.bundle.library if own.get(entry.id, entry).content != entry.content]:
        notices.append(f"The campaign keeps its own version of {', '.join(differ)}.")
    return ImportedFile(AddScene(bundle=read.bundle), list(read.pictures.values()), notices)
