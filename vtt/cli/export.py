"""Write a map, sheets, the log, a scene, a hero or the whole campaign."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from vtt.cli.shared import named, tell
from vtt.document import Document
from vtt.engine import Play
from vtt.engine.secrets import players_view
from vtt.errors import BadInput
from vtt.storage.campaign_file.store import Store
from vtt.storage.disk import write_whole


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign")
    parser.add_argument("out", metavar="OUT", type=Path, help=f"its ending says what to write: {', '.join(_WRITERS)}")
    parser.add_argument("--scene", metavar="NAME", help="by default, the current one")
    parser.add_argument(
        "--view", choices=("plan", "tilt", "side"), help="tilt for a .png and plan for a .pdf, by default"
    )
    parser.add_argument("--players", action="store_true", help="leave out what the players don't know")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="for a .pdf")
    parser.add_argument("--hero", metavar="NAME", help="for a .hero")


def run(args: Namespace) -> int:
    write = _WRITERS.get(args.out.suffix.lower())
    if write is None:
        raise BadInput(f"{args.out}: its ending must say what to write, and be one of {', '.join(_WRITERS)}")
    with Document.open(args.file, read_only=True) as document:
        document.store.refuse_own_file(args.out)
        if args.scene is not None:
            document.show_scene(named(args.scene, document.campaign.scenes, f"scene in {args.file}"))
        write(document, args)
    tell(args, {"file": str(args.out)}, [f"Wrote {args.out}"])
    return 0


def _play(document: Document, args: Namespace) -> Play:
    return players_view(document.play()) if args.players else document.play()


def _store(document: Document, args: Namespace) -> Store:
    from vtt.document.player_copy import players_store

    return players_store(document) if args.players else document.store


def _map(document: Document, args: Namespace) -> None:
    from vtt.ui.app import headless

    headless()
    from PySide6.QtCore import QSize

    from vtt.ui.map.render import render
    from vtt.ui.pictures.decoding import png

    image = render(
        _play(document, args), document.picture, args.view or "tilt", QSize(1920, 1080), for_players=args.players
    )
    write_whole(args.out, png(image))


def _sheets(document: Document, args: Namespace) -> None:
    from vtt.ui.app import headless

    headless()
    from vtt.seats import Seat
    from vtt.ui.printing.export import export_pdf

    export_pdf(Seat(document), args.out, args.players, args.paper, args.view or "plan")


def _log(document: Document, args: Namespace) -> None:
    from vtt.document.campaign_log import log_markdown

    scene = None if args.scene is None else document.scene_id
    write_whole(args.out, log_markdown(document, players=args.players, scene=scene).encode())


def _json(document: Document, args: Namespace) -> None:
    from vtt.storage.formats.json_export import export

    export(_store(document, args), args.out)


def _copy(document: Document, args: Namespace) -> None:
    _store(document, args).copy_to(args.out)


def _scene(document: Document, args: Namespace) -> None:
    from vtt.document.player_copy import known_to_players
    from vtt.storage.formats.scene_file import scene_bytes

    play = document.play()
    play.campaign = known_to_players(play) if args.players else play.campaign
    write_whole(args.out, scene_bytes(play, document.picture))


def _hero(document: Document, args: Namespace) -> None:
    from vtt.storage.formats.hero_file import hero_bytes

    campaign = _play(document, args).campaign
    heroes = {who: creature for who, creature in campaign.creatures.items() if creature.in_party and creature.sheet}
    who = named(args.hero or args.out.stem, heroes, f"hero in {args.file}")
    write_whole(args.out, hero_bytes(document.ruleset, campaign, who, document.picture))


_WRITERS: dict[str, Callable[[Document, Namespace], None]] = {
    ".png": _map,
    ".pdf": _sheets,
    ".md": _log,
    ".json": _json,
    ".skysea": _copy,
    ".skyscene": _scene,
    ".hero": _hero,
}
