"""Make a campaign: empty, from a sample, or from a JSON export."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vtt.cli.shared import tell
from vtt.document import Document
from vtt.document.new_campaign import make_campaign
from vtt.errors import BadInput
from vtt.rules import DEFAULT, NAMES


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the campaign to make; never overwritten")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--sample", action="store_true", help="start from the ruleset's sample")
    start.add_argument("--from", dest="source", metavar="EXPORT.json", type=Path, help="restore an export")
    parser.add_argument("--ruleset", metavar="ID", help=f"{' or '.join(NAMES)}; {DEFAULT} by default")
    parser.add_argument("--name", help="the campaign's name; by default the file's, or the sample's")


def run(args: Namespace) -> int:
    if args.source and (args.ruleset or args.name):
        raise BadInput("--from takes the ruleset and the name from the export; leave out --ruleset and --name")
    if args.source:
        from vtt.storage.formats.json_export import restore

        restore(args.source, args.file)
    else:
        make_campaign(args.file, (args.ruleset or DEFAULT).lower(), sample=args.sample, name=args.name)
    with Document.open(args.file, read_only=True) as document:
        campaign = document.campaign
    made = {"file": str(args.file), "name": campaign.name, "ruleset": campaign.ruleset}
    tell(args, made, [f"Made {args.file}: {campaign.name} ({document.ruleset.name})"])
    return 0
