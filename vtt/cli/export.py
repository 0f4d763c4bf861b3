"""Write a map, sheets, the log, notes, a scene, a hero or the whole campaign."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from vtt.cli.shared import named, tell
from vtt.document import Document
from vtt.errors import BadInput
from vtt.notes.links import LinkIndex
from vtt.seats import Seat
from vtt.seats.files import Content, Export
from vtt.storage import formats
from vtt.storage.campaign_file.store import unreported
from vtt.storage.disk import write_whole


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign")
    parser.add_argument("out", metavar="OUT", type=Path, help=f"its ending says what to write: {_ENDINGS}")
    parser.add_argument("--scene", metavar="NAME", help="by default, the current one")
    parser.add_argument(
        "--view", choices=("plan", "tilt", "side"), help="tilt for a .png and plan for a .pdf, by default"
    )
    parser.add_argument("--players", action="store_true", help="leave out what the players don't know")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="for a .pdf")
    parser.add_argument("--hero", metavar="NAME", help="for a .hero")
    parser.add_argument("--notes", action="store_true", help="write the journal to OUT, a new folder of .md files")
    parser.add_argument("--note", metavar="TITLE", help="for a .md: write this note, and not the log")


def run(args: Namespace) -> int:
    write = _notes if args.notes else _WRITERS.get(formats.format_named(args.out))
    if write is None:
        raise BadInput(f"{args.out}: its ending must say what to write, and be one of {_ENDINGS}")
    with Document.open(args.file, read_only=True) as document:
        document.store.refuse_own_file(args.out)
        scene = None if args.scene is None else named(args.scene, document.campaign.scenes, f"scene in {args.file}")
        if isinstance(content := write(Seat(document).export(args.players, scene), args), bytes):
            write_whole(args.out, content)
        else:
            content(args.out, False, unreported)
    tell(args, {"file": str(args.out)}, [f"Wrote {args.out}"])
    return 0


def _map(export: Export, args: Namespace) -> Content:
    from vtt.ui.app import headless

    headless()
    from vtt.ui.map.export import SIZES, map_image
    from vtt.ui.pictures.decoding import png

    return png(map_image(export, args.view or "tilt", SIZES[0]))


def _sheets(export: Export, args: Namespace) -> Content:
    from vtt.ui.app import headless

    headless()
    from vtt.ui.printing.export import pdf
    from vtt.ui.printing.printout import PrintOptions, printout

    order = PrintOptions(view=args.view or "plan", players=export.players, paper=args.paper)
    return pdf(printout(export.play, export.picture, order))


def _hero(export: Export, args: Namespace) -> Content:
    heroes = {who: each for who, each in export.play.campaign.creatures.items() if each.in_party and each.sheet}
    return export.hero(named(args.hero or args.out.stem, heroes, f"hero in {args.file}"))


def _notes(export: Export, args: Namespace) -> Content:
    return export.notes()


def _markdown(export: Export, args: Namespace) -> Content:
    if args.note is None:
        return export.log(one_scene=args.scene is not None)
    notes = {each.id: each for each in LinkIndex(export.play.campaign).things if each.kind == "note"}
    return export.note(named(args.note, notes, f"note in {args.file}"))


_WRITERS: dict[formats.FileFormat | None, Callable[[Export, Namespace], Content]] = {
    formats.PNG: _map,
    formats.PDF: _sheets,
    formats.MARKDOWN: _markdown,
    formats.EXPORT: lambda export, _: export.json(),
    formats.CAMPAIGN: lambda export, _: export.campaign(),
    formats.SCENE: lambda export, _: export.scene(),
    formats.HERO: _hero,
}
_ENDINGS = ", ".join(kind.endings[0] for kind in _WRITERS if kind)
