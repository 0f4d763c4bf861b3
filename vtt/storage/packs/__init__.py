"""Content packs: folders of TOML that a GM writes. A broken pack is left out whole, and the others load."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vtt import folders
from vtt.engine.library import Library
from vtt.errors import BadInput, did_you_mean
from vtt.model import Entry
from vtt.rules import DEFAULT, ruleset_named
from vtt.storage.packs.entries import dangling, read_entry
from vtt.storage.text import assumption, decode, encoding_of, parse_toml, read_bytes

MOST_BYTES = 4 * 2**20
"""The most bytes in all of a pack's files together."""
MOST_FILES = 500
MOST_ENTRIES = 5_000
MOST_FAULTS = 20
"""Reading a pack stops after this many."""

_NAME_IT = "To settle it, save the file as UTF-8, or start it with a line such as: # encoding: cp1250"
_HEADING = "pack"
_HEADING_KEYS = ("name", "ruleset", "text", "author", "version")


@dataclass
class Pack:
    path: Path
    name: str
    ruleset: str = DEFAULT
    entries: dict[str, Entry] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    """Where each entry is written."""
    faults: list[str] = field(default_factory=list)
    """The pack's faults, each with its file, entry and cause."""
    notices: list[str] = field(default_factory=list)
    """For each file whose encoding was only assumed, what that gave and how to name another."""

    @property
    def brief_faults(self) -> list[str]:
        """The faults, with each file's path from the packs' folder on."""
        return [fault.removeprefix(f"{self.path.parent}{os.sep}") for fault in self.faults]

    def add_fault(self, file: Path, entry: str, cause: object) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(f"{file}: [{entry[:120]}] {cause}" if entry else f"{file}: {cause}")


def installed(ruleset: str) -> list[Pack]:
    """The user's packs for a ruleset, and those too broken to say what they are for."""
    return _linked([pack for pack in _read_all(folders.packs()) if pack.ruleset == ruleset])


def entries_of(packs: list[Pack]) -> dict[str, Entry]:
    """All that the sound packs hold."""
    return {name: entry for pack in packs if not pack.faults for name, entry in pack.entries.items()}


def check(path: Path) -> list[Pack]:
    """The pack at a path, or the packs in the user's folder. It may lean on those that are installed."""
    if not path.exists():
        raise BadInput(f"{path}: there is no such file or folder")
    if path.resolve() == folders.packs().resolve():
        return _linked(_read_all(path))
    pack = _read(path)
    others = [other for other in installed(pack.ruleset) if other.path.resolve() != path.resolve()]
    _link(pack, entries_of(others))
    return [pack]


def _is_source(path: Path) -> bool:
    # Notepad adds .txt to a name unasked.
    return path.name.lower().endswith((".toml", ".toml.txt")) and not path.name.startswith((".", "~$"))


def _read_all(folder: Path) -> list[Pack]:
    try:
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        return [Pack(folder, folder.name, faults=[f"{folder}: can't be read: {error.strerror}"])]
    return [_read(path) for path in paths if _is_source(path) or (path.is_dir() and not _is_clutter(path.name))]


def _is_clutter(folder: str) -> bool:
    return folder.startswith((".", "__MACOSX"))


def _sources(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for count, (folder, inner, names) in enumerate(os.walk(path)):
        if count > MOST_FILES:
            raise BadInput(f"more than the limit of {MOST_FILES} folders")
        inner[:] = sorted(name for name in inner if not _is_clutter(name))
        yield from (Path(folder, name) for name in sorted(names) if _is_source(Path(name)))


def _parsed(pack: Pack) -> dict[Path, dict[str, Any]]:
    parsed, size = {}, 0
    for count, file in enumerate(_sources(pack.path), 1):
        if count > MOST_FILES:
            raise BadInput(f"more than the limit of {MOST_FILES} files")
        try:
            if file != pack.path and file.is_symlink() and not _is_within(file, pack.path):
                raise BadInput("it is a link to a file outside the pack")
            data = read_bytes(file, MOST_BYTES)
            size += len(data)
            if size > MOST_BYTES:
                break
            encoding = encoding_of(data)
            if assumed := assumption(data, encoding):
                pack.notices.append(f"{file.name}: {assumed} {_NAME_IT}")
            parsed[file] = parse_toml(decode(data, encoding))
        except BadInput as error:
            pack.add_fault(file, "", error)
    if size > MOST_BYTES:
        raise BadInput(f"larger than the limit of {MOST_BYTES // 2**20} MB")
    return parsed


def _is_within(file: Path, folder: Path) -> bool:
    return Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder))


def _read(path: Path) -> Pack:
    pack = Pack(path, path.resolve().name if path.is_dir() else path.stem)
    try:
        parsed = _parsed(pack)
        for file, data in parsed.items():
            _read_heading(pack, file, data.pop(_HEADING, {}))
        library = ruleset_named(pack.ruleset).library
        if library is None:
            raise BadInput(f"the ruleset {pack.ruleset!r} takes no packs")
        for file, data in parsed.items():
            _read_tables(pack, library, file, data)
        if not pack.entries and not pack.faults:
            raise BadInput("it is empty: a pack is .toml files with tables such as [foes.my-foe]")
    except BadInput as error:
        pack.add_fault(path, "", error)
    return pack


def _read_heading(pack: Pack, file: Path, heading: object) -> None:
    if not isinstance(heading, dict):
        pack.add_fault(file, _HEADING, "expected a table")
        return
    for key, value in heading.items():
        if key not in _HEADING_KEYS:
            pack.add_fault(file, _HEADING, f"{key[:60]}: unknown key{did_you_mean(key[:60], _HEADING_KEYS)}")
        elif key in ("name", "ruleset") and not (isinstance(value, str) and value.strip()):
            pack.add_fault(file, _HEADING, f"{key}: expected text in quotes")
        elif key == "name":
            pack.name = value[:200]
        elif key == "ruleset":
            try:
                pack.ruleset = ruleset_named(value[:100]).id
            except BadInput as error:
                pack.add_fault(file, _HEADING, f"ruleset: {error}")


def _read_tables(pack: Pack, library: Library, file: Path, data: dict[str, Any]) -> None:
    for table, entries in data.items():
        if table not in library.tables:
            hint = did_you_mean(table[:100], library.tables) or f"; a pack has {', '.join(library.tables)}"
            pack.add_fault(file, table, f"unknown table{hint}")
        elif not isinstance(entries, dict):
            pack.add_fault(file, table, f"head each entry with its id, as in [{table}.my-id]")
        elif len(pack.entries) + len(entries) > MOST_ENTRIES:
            raise BadInput(f"more than the limit of {MOST_ENTRIES:,} entries")
        else:
            for key, written in entries.items():
                _read_one(pack, library, file, table, key, written)


def _read_one(pack: Pack, library: Library, file: Path, table: str, key: str, written: object) -> None:
    name = f"{table}.{key}"
    if len(pack.faults) == MOST_FAULTS:
        return
    try:
        if name in pack.files:
            raise BadInput(f"this id is taken in {pack.files[name].name}")
        pack.files[name] = file
        pack.entries[name] = Entry(id=name, content=read_entry(library, table, key, written), pack=pack.name)
    except BadInput as error:
        pack.add_fault(file, name, error)


def _link(pack: Pack, others: Mapping[str, object]) -> None:
    """Add a fault for each id that the pack names and that nobody has. Its own broken entries have theirs."""
    library = ruleset_named(pack.ruleset).library
    known = {**others, **pack.files}
    for name, entry in pack.entries.items():
        for cause in dangling(library, entry.content, known) if library else ():
            pack.add_fault(pack.files[name], name, cause)
            if len(pack.faults) == MOST_FAULTS:
                return


def _linked(packs: list[Pack]) -> list[Pack]:
    """Packs may name each other's entries, so one that breaks takes with it those that lean on it."""
    owners: dict[str, Pack] = {}
    for pack in packs:
        for name in pack.entries.keys() & owners.keys():
            pack.add_fault(pack.files[name], name, f"this id is taken in the pack {owners[name].name!r}")
        if not pack.faults:
            owners |= dict.fromkeys(pack.entries, pack)
    waiting = packs
    while waiting:
        sound, known = [pack for pack in packs if not pack.faults], entries_of(packs)
        for pack in waiting:
            _link(pack, known)
        waiting = [pack for pack in sound if not pack.faults] if any(pack.faults for pack in sound) else []
    return packs
