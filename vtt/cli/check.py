"""Verify a campaign, or a pack."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from vtt.cli.shared import tell
from vtt.words import counted


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a campaign, or a pack's folder or TOML file")


def run(args: Namespace) -> int:
    path: Path = args.file
    faults, verdict = _pack(path) if path.is_dir() or path.suffix.lower() == ".toml" else _campaign(path)
    for fault in faults:
        print(fault, file=sys.stderr)
    tell(args, {"file": str(path), "ok": not faults, "faults": faults}, verdict)
    return 1 if faults else 0


def _pack(path: Path) -> tuple[list[str], list[str]]:
    from vtt.storage.packs import check

    packs = check(path)
    verdict = [
        f"{pack.name}: {counted(len(pack.entries), 'entry', 'entries')}, {counted(len(pack.faults), 'fault')}"
        for pack in packs
    ]
    verdict += [notice for pack in packs for notice in pack.notices]
    return [fault for pack in packs for fault in pack.faults], verdict or [f"{path} holds no packs."]


def _campaign(path: Path) -> tuple[list[str], list[str]]:
    from vtt.storage.campaign_file.check import check, newest_good_backup

    faults = [f"{path}: {fault}" for fault in check(path)]
    if not faults:
        return [], [f"{path} is sound."]
    backup = newest_good_backup(path)
    return faults, [f"{path} is damaged.", *([f"Its newest good backup is {backup.path}"] if backup else [])]
