"""Foes from a spreadsheet. Every row is read before anything is changed."""

from collections import defaultdict
from pathlib import Path

from vtt.engine import Ruleset
from vtt.engine.commands.library import KeepEntries, with_entries
from vtt.engine.library import BadCell
from vtt.errors import BadInput, about
from vtt.model import Campaign, Entry
from vtt.storage import packs
from vtt.storage.formats.spreadsheet import MOST_BYTES, read_spreadsheet
from vtt.storage.text import decode, read_bytes
from vtt.words import counted

MOST_FAULTS = 10


def foes_from_file(ruleset: Ruleset, campaign: Campaign, path: Path) -> KeepEntries:
    with about(path):
        return foes_from_text(ruleset, campaign, decode(read_bytes(path, MOST_BYTES)))


def foes_from_text(
    ruleset: Ruleset, campaign: Campaign, text: str, sources: dict[str, Entry] | None = None
) -> KeepEntries:
    """The command that adds the foes; its notes say what was passed over. Raises BadInput with a line per bad cell.

    A foe that the campaign made or imported under the same name is replaced, so that a list can be imported again.
    """
    library = ruleset.library
    if library is None:
        raise BadInput(f"{ruleset.name} has no bestiary to import foes into")
    sheet = read_spreadsheet(text, library.foe_columns)
    sources = packs.entries_of(packs.installed(ruleset.id)) if sources is None else sources
    wide = with_entries(campaign, sources.values())
    taken, foes, faults = set(wide.library), [], []
    for row in sheet.rows:
        try:
            foes.append(library.foe(wide, row.cells, taken))
            taken.add(foes[-1].id)
        except BadCell as error:
            faults.append(f"{sheet.place(row, error.column)}: {error}")
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise BadInput("\n".join(faults))
    entries = _over_namesakes(campaign, foes)
    replaced = sum(entry.id in campaign.library for entry in entries)
    notes = sheet.notes[:20] + ([f"{replaced} of them replace foes of the same name."] if replaced else [])
    needed = {one.id: one for foe in entries for one in library.behind(foe.content, sources)}
    title = f"Import {counted(len(entries), 'foe')}"
    return KeepEntries(entries=tuple(entries), needed=tuple(needed.values()), title=title, notes=tuple(notes))


def _over_namesakes(campaign: Campaign, foes: list[Entry]) -> list[Entry]:
    def known_as(entry: Entry) -> tuple[str, str]:
        return entry.content.tag, getattr(entry.content, "name", "").casefold()

    own = defaultdict(list)
    for entry in campaign.library.values():
        if not entry.pack:
            own[known_as(entry)].append(entry.id)
    entries = []
    for foe in foes:
        name = own[known_as(foe)].pop(0) if own[known_as(foe)] else foe.id
        entries.append(foe.but(id=name, content=foe.content.but(id=name.partition(".")[2])))
    return entries
