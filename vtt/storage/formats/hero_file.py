"""A hero in a file of its own, with the entries and the portrait that it needs. The same for every ruleset."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from vtt.engine import Ruleset
from vtt.engine.commands.creatures import AddCreature
from vtt.engine.commands.library import KeepEntries
from vtt.engine.conditions.bearing import as_players_know
from vtt.engine.library import Library, art_including
from vtt.errors import BadInput, about
from vtt.model import Campaign, Creature, Entry, Record, Spot
from vtt.model.public_ids import on_its_own
from vtt.rules import NAMES
from vtt.storage.campaign_file.records import validated
from vtt.storage.formats import HERO, wrong_kind
from vtt.storage.formats.big_json import from_base64, parse_object
from vtt.storage.packs.entries import dangling, read_entry
from vtt.storage.text import read_bytes

FORMAT = "skysea-hero"
VERSION = 2
MOST_BYTES = 20 * 2**20


class _HeroData(Record):
    format: str
    version: int
    ruleset: str
    creature: Creature
    entries: tuple[Entry, ...] = ()
    portrait: str | None = None


@dataclass(frozen=True)
class Hero:
    """A hero that has been read and checked."""

    creature: Creature
    entries: tuple[Entry, ...]
    portrait: bytes | None

    def arrival(self, campaign: Campaign, add_picture: Callable[[bytes], str], at: Spot | None = None) -> KeepEntries:
        """The command that adds it to the roster. The campaign's own copies of entries stand, and the notes say so."""
        creature = self.creature.but(portrait=add_picture(self.portrait) if self.portrait else None)
        notes = tuple(
            f"This campaign has its own {getattr(entry.content, 'name', entry.id)}, which {creature.name} now uses."
            for entry in self.entries
            if campaign.library.get(entry.id, entry).content != entry.content
        )
        add = AddCreature(creature=creature, at=at)
        return KeepEntries(needed=self.entries, then=add, title=f"Import {creature.name}", notes=notes)


def _travelling(creature: Creature) -> Creature:
    """Less what belongs to one campaign: its player, and whatever of its conditions could name a place or a round."""
    conditions = tuple(as_players_know(each).but(counted=None) for each in creature.active_conditions)
    return creature.but(player=None, revealed=(), active_conditions=conditions)


def hero_bytes(ruleset: Ruleset, campaign: Campaign, who: str, picture: Callable[[str], bytes | None]) -> bytes:
    """The file's content. Its player may get it, so the GM's notes stay with the campaign, as does who plays it."""
    creature, library = campaign.creatures[who], ruleset.library
    if library and creature.sheet:
        creature = creature.but(sheet=library.packed(campaign, creature.sheet, who))
    portrait = picture(creature.portrait) if creature.portrait else None
    own = on_its_own(creature).but(notes="", temperament="")
    written = _HeroData(
        format=FORMAT,
        version=VERSION,
        ruleset=ruleset.id,
        creature=_travelling(own).but(portrait=None, status="present"),
        entries=library.behind(creature.sheet, campaign.library) if library and creature.sheet else (),
        portrait=base64.b64encode(portrait).decode() if portrait else None,
    )
    return (json.dumps(written.model_dump(mode="json"), indent=1, ensure_ascii=False) + "\n").encode()


def read_hero(ruleset: Ruleset, campaign: Campaign, path: Path) -> Hero:
    """Read a hero's file. Raises BadInput with the file, the place and the cause."""
    with about(path):
        return _hero(ruleset, campaign, read_bytes(path, MOST_BYTES))


def _hero(ruleset: Ruleset, campaign: Campaign, raw: bytes) -> Hero:
    data = parse_object(raw, HERO)
    if data.get("format") != FORMAT:
        raise wrong_kind(raw, HERO)
    version, game = data.get("version"), data.get("ruleset")
    if isinstance(version, int) and version > VERSION:
        raise BadInput("this hero was exported by a newer version of Skysea; update the program to import it")
    if isinstance(game, str) and game != ruleset.id:
        raise BadInput(f"this hero is for {NAMES.get(game, repr(game[:60]))}, and this campaign plays {ruleset.name}")
    written = validated(_HeroData.model_validate, data, "")
    creature = written.creature
    if creature.sheet is None or type(creature.sheet) is not type(ruleset.blank_sheet()):
        raise BadInput(f"creature.sheet: this is not a character sheet of {ruleset.name}")
    if ruleset.library is not None:
        _check_entries(ruleset.library, campaign, written)
    elif written.entries:
        raise BadInput(f"entries: {ruleset.name} has none")
    portrait = from_base64(written.portrait) if written.portrait else None
    if written.portrait and not (portrait and portrait.startswith(b"\x89PNG") and portrait[-8:-4] == b"IEND"):
        raise BadInput("portrait: the picture is damaged")
    art = creature.art if creature.art in art_including(creature.art) else ""
    return Hero(_travelling(creature).but(art=art), written.entries, portrait)


def _check_entries(library: Library, campaign: Campaign, written: _HeroData) -> None:
    known = campaign.library | {entry.id: entry for entry in written.entries}
    for entry in written.entries:
        table, _, key = entry.id.partition(".")
        try:
            if library.tables.get(table) is not type(entry.content):
                raise BadInput("it is filed under the wrong id")
            read_entry(library, table, key, entry.content.model_dump())
            if cause := next(dangling(library, entry.content, known), None):
                raise BadInput(cause)
        except BadInput as error:
            raise BadInput(f"entries: [{entry.id[:120]}] {error}") from error
    sheet = written.creature.sheet
    if sheet and (cause := library.fault(sheet) or next(dangling(library, sheet, known), None)):
        raise BadInput(f"creature.sheet: {cause}")
