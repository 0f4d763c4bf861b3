"""A picture, a Universal VTT map or an exported scene as a new scene. The file's content says which it is."""

from vtt.campaign.scenes import AddScene, Bundle, is_known_hero
from vtt.engine import Play
from vtt.errors import BadInput, about
from vtt.mapping.edits.backdrop import fitted
from vtt.model import Backdrop, Scene
from vtt.seats.files import ImportedFile
from vtt.storage import formats
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.formats import scene_file, uvtt
from vtt.storage.formats.big_json import parse_object
from vtt.ui.background import Report
from vtt.ui.pictures.decoding import KINDS, decode
from vtt.ui.pictures.intake import checked


def scene_from(data: bytes, name: str, play: Play, report: Report | None = None) -> ImportedFile:
    """Changes nothing, and so may run on any thread. Raises BadInput."""
    if formats.format_in(data) in formats.PICTURES:
        return _from_picture(data, name, play, report)
    if data and not formats.glimpse(data).startswith((b"{", b"[")):
        raise BadInput(f"this is not a {KINDS} picture, nor a map or a scene, which would start with {{")
    written = parse_object(data)
    if written.get("format") == scene_file.FORMAT:
        return _from_scene(scene_file.read_scene(written, play.ruleset), play, report)
    if written.keys().isdisjoint(("resolution", "line_of_sight", "portals")):
        raise BadInput("this is neither a Universal VTT map nor an exported scene")
    return _from_map(uvtt.read_map(written), name, play, report)


def _adding(scene: Scene) -> AddScene:
    return AddScene(bundle=Bundle(scene=scene))


def _from_picture(data: bytes, name: str, play: Play, report: Report | None) -> ImportedFile:
    picture = checked(data, report=report)
    data, facts = picture.data, picture.facts
    scene = Scene(id="picture", name=name, altitude=play.scene.altitude, open_sky=play.ruleset.in_the_sky)
    scene = scene.but(backdrop=fitted(scene, picture_hash(data), facts.width, facts.height))
    return ImportedFile(_adding(scene), [data], list(facts.notices))


def _from_map(read: uvtt.UniversalMap, name: str, play: Play, report: Report | None) -> ImportedFile:
    from vtt.mapping.uvtt.proposal import proposed

    scale = read.metres_per_pixel
    with about("image"):
        picture = checked(read.picture, report=report) if read.picture is not None else None
    scene, summary = proposed(read.plan, name)
    scene = scene.but(map_metres_per_pixel=scale, altitude=play.scene.altitude)
    if picture is None:
        return ImportedFile(_adding(scene), [], ["The map has no picture in it, so only its walls came in.", summary])
    facts = picture.facts
    notices = [summary, *facts.notices]
    width, height = (round(metres / scale) for metres in read.plan.size)
    if max(abs(facts.width - width), abs(facts.height - height)) > 0.02 * max(width, height):
        sizes = f"{facts.width} × {facts.height} pixels, where its grid says {width} × {height}"
        notices.append(f"Its picture is {sizes}, so the walls may not line up.")
    backdrop = Backdrop(
        picture=picture_hash(picture.data), width=facts.width, height=facts.height, metres_per_pixel=scale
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
