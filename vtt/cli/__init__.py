"""The `vtt` command. Each subcommand is a module here, with `arguments(parser)` and `run(args)`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from vtt.errors import UserError, did_you_mean

COMMANDS = {
    "new": "make a campaign",
    "show": "summarise a campaign",
    "check": "verify a campaign or a pack folder",
    "import": "add a picture, a map, a CSV of foes, a hero or a scene to a campaign",
    "export": "write a map (.png), sheets (.pdf), the log (.md) or the whole campaign (.json)",
    "roll": "roll dice",
    "run": "play scenarios",
    "forecast": "simulate a scene's fight",
    "desktop": "put Skysea in a Linux desktop's menu",
}


def _print_failure(error: Exception) -> None:
    if isinstance(error, UserError):
        print(f"vtt: {error}", file=sys.stderr)
    else:
        from vtt.storage.error_log import explanation

        print(f"vtt: {explanation(error)}", file=sys.stderr)


def main(argv: Sequence[str] | None = None, tell_failure: Callable[[Exception], None] = _print_failure) -> int:
    """Exit status: 0 on success, 1 when a check or an expectation fails, 2 for input that can't be used."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return _subcommand(words[0], words[1:]) if words and words[0] in COMMANDS else _window(words)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Whoever read the output has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        tell_failure(error)
        return 2


def _subcommand(name: str, words: list[str]) -> int:
    module = import_module(f"{__name__}.{'import_' if name == 'import' else name}")
    parser = argparse.ArgumentParser(prog=f"vtt {name}", description=COMMANDS[name].capitalize() + ".")
    module.arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    status: int = module.run(parser.parse_intermixed_args(words))
    return status


def prepare_for_window() -> None:
    """What must be set before the window's modules are imported."""
    # Starting makes much that lasts and little garbage. The window turns the collector on again.
    gc.disable()
    from pydantic.version import version_short

    # pydantic's search for plugins takes a twentieth of the start, and its switch saves only a third of that.
    # These versions ask the module for `get_plugins` alone.
    if version_short() in ("2.12", "2.13", "2.14"):
        loader = sys.modules["pydantic.plugin._loader"] = ModuleType("no plugins")
        vars(loader)["get_plugins"] = tuple


def _window(words: list[str]) -> int:
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="vtt",
        usage="vtt [FILE] [--phones HOST:PORT]\n       vtt COMMAND ...",
        description="Skysea, a virtual tabletop. Without a command, it opens the window.",
        epilog=f"commands (each takes --help and --json):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a campaign; by default the last one")
    parser.add_argument("--phones", metavar="HOST:PORT", help="let phones in there, and print the link to join by")
    parser.add_argument("--version", action="store_true", help="print the version")
    if words and words[0].isalpha() and not Path(words[0]).exists():
        raise UserError(f"there is no command or file {words[0]!r}{did_you_mean(words[0], COMMANDS)}; see vtt --help")
    args = parser.parse_args(words)
    if args.version:
        from importlib.metadata import version

        print(f"Skysea {version('skysea-vtt')}")
        return 0
    phones = None
    if args.phones is not None:
        from vtt.phones.address import read_address

        phones = read_address(args.phones)
    prepare_for_window()
    from vtt.ui.app import run

    return run(args.file, phones)
