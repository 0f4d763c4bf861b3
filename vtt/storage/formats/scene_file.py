"""One scene as a file, with its creatures, notes, pack entries and pictures."""

import base64
import json
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from pydantic import Field

from vtt.campaign.scenes import Bundle, bundled, scene_effects
from vtt.engine import Play, Ruleset
from vtt.errors import BadInput
from vtt.mapping.faults import faults as map_faults
from vtt.model import Campaign, Entry, Scene, with_rows
from vtt.notes.links import LinkIndex
from vtt.rules import NAMES
from vtt.storage.campaign_file.old_bridges import with_bridges_laid
from vtt.storage.campaign_file.old_islands import split_scene
from vtt.storage.campaign_file.records import validated
from vtt.storage.campaign_file.rows import picture_hash
from vtt.storage.formats.big_json import from_base64
from vtt.storage.references import faults, pictures_named, unplayable

FORMAT = "skysea-scene"
VERSION = 2
MOST_ROWS = 5_000
"""The most spans, creatures or notes in a file; links and terrain may be four times as many."""


class _File(Bundle):
    format: Literal["skysea-scene"]
    version: int = Field(ge=1)
    ruleset: str
    pictures: dict[str, str] = Field(default_factory=dict)
    """Base64, by hash."""


class SceneFile(NamedTuple):
    bundle: Bundle
    pictures: dict[str, bytes]


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for value in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _strings(value)


def _entries_for(campaign: Campaign, bundle: Bundle) -> tuple[Entry, ...]:
    """The pack entries whose ids the scene's sheets hold, and those that they name in turn.

    Only a ruleset knows which fields are ids, so any equal text counts: one entry too many does no harm.
    """
    parts = [bundle.scene.rules, *scene_effects(bundle.scene), *(creature.sheet for creature in bundle.creatures)]
    named = set(_strings([part.model_dump(mode="json") for part in parts if part]))
    left = {key: entry.content.model_dump(mode="json") for key, entry in campaign.library.items()}
    while found := [key for key, content in left.items() if key in named or content.get("id") in named]:
        named.update(_strings([left.pop(key) for key in found]))
    return tuple(entry for key, entry in campaign.library.items() if key not in left)


def _alone(ruleset_id: str, bundle: Bundle) -> Campaign:
    """A campaign of the bundle and nothing else."""
    return Campaign(ruleset=ruleset_id).but(
        scenes={bundle.scene.id: bundle.scene},
        creatures=with_rows({}, *bundle.creatures),
        library=with_rows({}, *bundle.library),
        notes=with_rows({}, *bundle.notes),
        palette=with_rows({}, *bundle.palette),
    )


def _unmoored(scene: Scene) -> Scene:
    """The scene without the ids of its campaign's island and vessels, which mean nothing in another."""
    return scene.but(island="", bodies={key: body.but(vessel="") for key, body in scene.bodies.items()})


def scene_bytes(play: Play, picture: Callable[[str], bytes | None]) -> bytes:
    """The play's scene as a file."""
    bundle = bundled(play.campaign, play.scene)
    links = LinkIndex(play.campaign)
    notes = tuple(note.but(text=links.with_present_names(note)) for note in bundle.notes)
    bundle = bundle.but(scene=_unmoored(bundle.scene), notes=notes, library=_entries_for(play.campaign, bundle))
    pictures = {}
    for name, place in pictures_named(_alone(play.ruleset.id, bundle)):
        if (data := picture(name)) is None:
            raise BadInput(f"{place}: its picture is missing from the campaign")
        pictures[name] = base64.b64encode(data).decode()
    heading = {"format": FORMAT, "version": VERSION, "ruleset": play.ruleset.id}
    return json.dumps({**heading, **bundle.model_dump(mode="json"), "pictures": pictures}, ensure_ascii=False).encode()


def read_scene(data: dict[str, Any], ruleset: Ruleset) -> SceneFile:
    """An exported scene, checked through. The pictures are not decoded here."""
    version, game = data.get("version"), data.get("ruleset")
    if isinstance(version, int) and version > VERSION:
        raise BadInput(f"this scene is from a newer version of Skysea (format {version}): update to import it")
    if isinstance(game, str) and game != ruleset.id:
        raise BadInput(f"this scene is for {NAMES.get(game, repr(game))}, and the campaign plays {ruleset.name}")
    if version == 1 and isinstance(old := data.get("scene"), dict) and "id" in old:
        data = data | dict(zip(("scene", "island"), split_scene(old), strict=True))
    written = validated(_File.model_validate, data, "")
    bundle = Bundle.model_construct(**{name: getattr(written, name) for name in Bundle.model_fields})
    bundle = bundle.but(scene=_unmoored(bundle.scene))
    _check_size(bundle)
    campaign = _alone(ruleset.id, bundle)
    if len(campaign.creatures) < len(bundle.creatures):
        raise BadInput("creatures: two have the same id")
    for fault in _faults(Play(ruleset, campaign, bundle.scene.id)):
        raise BadInput(fault)
    if written.version == 1:
        bundle = bundle.but(scene=with_bridges_laid(campaign, bundle.scene).scenes[bundle.scene.id])
    pictures = {}
    for name, place in pictures_named(campaign):
        picture = from_base64(written.pictures.get(name, ""))
        if not picture or picture_hash(picture) != name:
            raise BadInput(f"{place}: its picture is missing from the file, or damaged")
        pictures[name] = picture
    return SceneFile(bundle, pictures)


def _check_size(bundle: Bundle) -> None:
    scene = bundle.scene
    for place, count, most in (
        ("creatures", len(bundle.creatures), MOST_ROWS),
        ("notes", len(bundle.notes), MOST_ROWS),
        ("scene.clocks", len(scene.clocks), MOST_ROWS),
        ("scene.triggers", len(scene.triggers), MOST_ROWS),
        ("palette", len(bundle.palette), MOST_ROWS),
        ("scene.markings", len(scene.markings), MOST_ROWS),
        ("scene.spans", len(scene.spans), MOST_ROWS),
        ("scene.links", len(scene.links), 4 * MOST_ROWS),
        ("scene.features", len(scene.features), 4 * MOST_ROWS),
    ):
        if count > most:
            raise BadInput(f"{place}: there are {count:,}, and the limit is {most:,}")


def _faults(play: Play) -> Iterator[str]:
    """A scene file's faults. Read only the first: each check assumes that those before it found nothing."""
    yield from faults(play.campaign)
    yield from map_faults(play.scene)
    yield from unplayable(play)
