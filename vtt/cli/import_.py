"""Add a picture, a map, a scene, a hero, notes or a list of foes to a campaign."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vtt.cli.shared import tell
from vtt.document import Document
from vtt.engine.commands.library import KeepEntries
from vtt.errors import BadInput, Refused, about
from vtt.seats import Seat
from vtt.storage import formats
from vtt.ui.files.imports import READERS, ImportRequest


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign")
    parser.add_argument("source", metavar="SOURCE", type=Path, help="what to add; it is told by its content")
    parser.add_argument(
        "--encoding", metavar="NAME", help="how a CSV or a note is to be read, such as cp1250 or mac-roman"
    )
    parser.add_argument("--sheet", metavar="NAME", help="of a workbook; by default, the first with a list of foes")


def run(args: Namespace) -> int:
    with Document.open(args.file) as document:
        if document.read_only:
            raise Refused(f"{args.file}: {document.read_only}")
        notes = _add(Seat(document), args.source, args.encoding, args.sheet)
        document.flush()
    tell(
        args, {"file": str(args.file), "source": str(args.source), "notes": notes}, [f"Imported {args.source}", *notes]
    )
    return 0


def _add(seat: Seat, source: Path, encoding: str | None, sheet: str | None) -> list[str]:
    if not (source.is_file() or source.is_dir()):
        raise BadInput(f"{source}: {'this is not a file' if source.exists() else 'there is no such file'}")
    if formats.format_in(formats.start_of(source)) is formats.EXPORT:
        raise BadInput(f"{source}: this is a whole campaign. Restore it with: vtt new FILE --from {source}")
    with about(source):
        becomes = formats.becomes(source)
    if becomes in ("scene", "notes"):
        from vtt.ui.app import headless

        headless()
    imported = READERS[becomes](ImportRequest(source, seat.play, encoding=encoding, sheet=sheet))
    seat.land(imported)
    return [*([imported.command.title] if isinstance(imported.command, KeepEntries) else []), *imported.notices]
