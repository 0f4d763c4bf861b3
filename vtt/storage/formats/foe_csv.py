"""Foes from a spreadsheet. Every row is read before anything is changed."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from vtt.engine import Ruleset
from vtt.engine.commands.library import KeepEntries, with_entries
from vtt.engine.library import BadCell, Library
from vtt.errors import BadInput, about
from vtt.model import Campaign, Entry
from vtt.storage import formats, packs
from vtt.storage.formats.spreadsheet import MOST_BYTES, Columns, NoHeader, has_header, read_spreadsheet
from vtt.storage.formats.workbook import sheets_in
from vtt.storage.text import assumption, decode, encoding_of, read_bytes
from vtt.words import counted

MOST_FAULTS = 10


class FoeFile(NamedTuple):
    """A file's rows as text, and how they were read."""

    text: str
    encoding: str = ""
    """Empty for a workbook."""
    assumed: str = ""
    """What to tell, if the encoding could only be assumed."""
    sheet: str = ""
    sheets: tuple[str, ...] = ()


def read_foe_file(path: Path, columns: Columns, encoding: str | None = None, sheet: str | None = None) -> FoeFile:
    """A CSV; or a workbook's named sheet, or else its first with a header. Raises BadInput."""
    data = read_bytes(path, MOST_BYTES)
    if (kind := formats.format_in(data)) in formats.WORKBOOKS:
        if not (sheets := sheets_in(data)):
            raise BadInput("it is empty")
        if sheet is not None and sheet not in sheets:
            raise BadInput(f"there is no sheet {sheet!r} with anything in it; there are {', '.join(map(repr, sheets))}")
        sheet = sheet or next((name for name, text in sheets.items() if has_header(text, columns)), next(iter(sheets)))
        return FoeFile(sheets[sheet], sheet=sheet, sheets=tuple(sheets))
    if kind:
        raise formats.wrong_kind(data, formats.CSV, formats.WORKBOOKS[0])
    if encoding:
        return FoeFile(decode(data, encoding), encoding)
    encoding = encoding_of(data)
    return FoeFile(decode(data, encoding), encoding, assumption(data, encoding))


def foes_from_file(
    ruleset: Ruleset, campaign: Campaign, path: Path, encoding: str | None = None, sheet: str | None = None
) -> KeepEntries:
    """As `foes_from_text`, for the command line: the notes and the faults also say how to read the file otherwise."""
    with about(path):
        file = read_foe_file(path, _library(ruleset).foe_columns, encoding, sheet)
        told = [f"{file.assumed} If that is wrong, name another, as in --encoding cp1250."] * bool(file.assumed)
        if len(file.sheets) > 1 and sheet is None:
            others = ", ".join(repr(name) for name in file.sheets[:20] if name != file.sheet)
            told.append(f"The sheet {file.sheet!r} was read. --sheet names another: {others}.")
        try:
            command = foes_from_text(ruleset, campaign, file.text)
        except BadInput as error:
            if isinstance(error, NoHeader) and not file.sheets:
                told.append(f"It seems to be text, and no list of foes. {formats.what_is_imported()}")
            raise BadInput("\n".join((str(error), *told))) from error
    return command.but(notes=(*told, *command.notes))


def _library(ruleset: Ruleset) -> Library:
    if ruleset.library is None:
        raise BadInput(f"{ruleset.name} has no bestiary to import foes into")
    return ruleset.library


def foes_from_text(
    ruleset: Ruleset, campaign: Campaign, text: str, sources: dict[str, Entry] | None = None
) -> KeepEntries:
    """The command that adds the foes; its notes say what was passed over. Raises BadInput with a line per bad cell.

    A foe that the campaign made or imported under the same name is replaced, so that a list can be imported again.
    """
    library = _library(ruleset)
    sheet = read_spreadsheet(text, library.foe_columns)
    sources = packs.entries_of(packs.installed(ruleset.id)) if sources is None else sources
    wide = with_entries(campaign, sources.values())
    taken, foes, faults = set(wide.library), [], []
    unknown: list[str] = []
    for row in sheet.rows:
        try:
            foe, noted = library.foe(wide, row.cells, taken)
            foes.append(foe)
            taken.add(foe.id)
            unknown += [f"Row {row.number}: {cause}, so it is in the foe's notes." for cause in noted]
        except BadCell as error:
            faults.append(f"{sheet.place(row, error.column)}: {error}")
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise BadInput("\n".join(faults))
    entries = _over_namesakes(campaign, foes)
    replaced = sum(entry.id in campaign.library for entry in entries)
    if len(unknown) > MOST_FAULTS:
        unknown[MOST_FAULTS - 1 :] = [f"{len(unknown) - MOST_FAULTS + 1:,} more unknown things are in the foes' notes."]
    notes = sheet.notes[:20] + unknown + ([f"{replaced} of them replace foes of the same name."] if replaced else [])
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
