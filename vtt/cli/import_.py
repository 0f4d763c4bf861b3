"""Add a picture, a map, a scene, a hero or a list of foes to a campaign."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vtt.cli.shared import tell
from vtt.document import Document
from vtt.errors import BadInput, Refused
from vtt.storage.formats import foe_csv, hero_file
from vtt.storage.formats.scene_file import holds_a_scene
from vtt.storage.text import glimpse

_GLIMPSE = 4096


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign")
    parser.add_argument("source", metavar="SOURCE", type=Path, help="what to add; it is told by its content")


def run(args: Namespace) -> int:
    with Document.open(args.file) as document:
        if document.read_only:
            raise Refused(f"{args.file}: {document.read_only}")
        scene = document.scene_id
        notes = _add(document, args.source)
        document.show_scene(scene)
        document.flush()
    tell(
        args, {"file": str(args.file), "source": str(args.source), "notes": notes}, [f"Imported {args.source}", *notes]
    )
    return 0


def _add(document: Document, source: Path) -> list[str]:
    start = _start_of(source)
    ruleset, campaign = document.ruleset, document.campaign
    if hero_file.FORMAT.encode() not in start and holds_a_scene(source):
        from vtt.seats import Seat
        from vtt.ui.app import headless
        from vtt.ui.atlas.imports import import_scene

        headless()
        return import_scene(Seat(document), source)
    if b"skysea-campaign" in start:
        raise BadInput(f"{source}: this is a whole campaign. Restore it with: vtt new FILE --from {source}")
    if start.startswith(b"{") or source.suffix.lower() in (hero_file.ENDING, ".json"):
        command = hero_file.read_hero(ruleset, campaign, source).arrival(campaign, document.add_picture)
    else:
        command = foe_csv.foes_from_file(ruleset, campaign, source)
    document.do(command)
    return [command.title, *command.notes]


def _start_of(source: Path) -> bytes:
    """A file's first characters, whatever its encoding."""
    if not source.is_file():
        raise BadInput(f"{source}: {'this is not a file' if source.exists() else 'there is no such file'}")
    try:
        with source.open("rb") as file:
            return glimpse(file.read(_GLIMPSE))
    except OSError as error:
        raise BadInput(f"{source}: can't be read: {error.strerror}") from error
