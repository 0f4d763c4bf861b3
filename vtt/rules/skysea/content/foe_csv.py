"""A row of a spreadsheet as a foe."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from vtt.engine.library import BadCell, art_including
from vtt.errors import did_you_mean
from vtt.model import Campaign
from vtt.rules.skysea.content.bestiary import TEMPERAMENTS, fresh_key
from vtt.rules.skysea.content.catalog import every, library_id, need
from vtt.rules.skysea.content.schema import Ability, Arm, Armor, Calling, Content, Foe, Item, Origin
from vtt.rules.skysea.terms import ACTION_DICE, ATTRIBUTES, DIE_SIZES, IDEALS, POOLS, REGARDS
from vtt.words import one_line

COLUMNS: dict[str, tuple[str, ...]] = {
    "Name": ("foe", "creature", "monster", "enemy", "npc", "foe name", "creature name", "monster name"),
    "Agility": ("agi", "ag", "agl"),
    "Strength": ("str",),
    "Will": ("wil", "willpower"),
    "Intellect": ("int", "intelligence"),
    "Life": ("max life", "life points", "hp", "hit points", "health"),
    "Armor": ("armour", "arm"),
    "Weapon": ("weapons", "arms", "held", "in hand", "weapon 1"),
    "Shield": ("off hand", "weapon 2"),
    "Stowed": (),
    "Worn": (),
    "Guard": ("max guard", "grd"),
    "Stamina": ("max stamina", "sta"),
    "Spirit": ("max spirit", "spi"),
    "Awareness": ("max awareness", "awa"),
    **{die.title(): (f"{die} die",) for die in ACTION_DICE},
    "Abilities": ("ability",),
    "Items": ("item", "magic items"),
    "Ideals": ("ideal",),
    "Origin": (),
    "Calling": (),
    "Regard": (),
    "Flies": ("flying", "flier", "flyer", "fly"),
    "Size": (),
    "Temperament": (),
    "Token": ("art",),
    "Tags": ("tag",),
    "Notes": ("note", "description", "desc", "text", "comment", "comments", "remarks"),
}

_BLANKS = frozenset(("-", "–", "—", "−", "none", "n/a", "na", "null", "nil"))
_NOTHING = _BLANKS | {"unarmed", "fists", "no"}
_YES, _NO = ("yes", "y", "true", "x", "1", "1.0", "✓", "✔"), ("no", "n", "false", "0", "0.0")
_OTHER_NAMES = {"bow & arrow": "bow", "bow and arrow": "bow", "shield, light": "light shield"}
_OTHER_NAMES |= {"shield, heavy": "heavy shield"}


def _plain(name: str) -> str:
    return "".join(char for char in name.casefold() if char.isalnum())


class _Cells:
    def __init__(self, campaign: Campaign, cells: Mapping[str, str]) -> None:
        self.campaign = campaign
        self.cells = {column: unicodedata.normalize("NFKC", text) for column, text in cells.items()}
        self.unknown: list[str] = []
        self.notes = [cells["Notes"]] if "Notes" in cells else []

    def has(self, column: str) -> bool:
        return self.cells.get(column, "-").casefold() not in _BLANKS

    def number(self, column: str, low: int, high: int) -> int:
        text = self.cells[column].replace("−", "-").removeprefix("'")
        # The book writes scores as diamonds.
        if not text.replace(" ", "").strip("◆♦"):
            text = str(len(text.replace(" ", "")))
        if re.fullmatch(r"[-+]?\d(\.\d{1,20})?[eE]\+?0?\d", text):
            text = f"{float(text):.6f}"
        # '1,000' and '1.000' may be a thousand, so three zeros are not taken for a fraction.
        found = re.fullmatch(r"([-+]?\d{1,12})(?:[.,]0{0,2}|\.0{4,})?", text)
        if found is None or not low <= int(found[1]) <= high:
            raise BadCell(column, f"{text[:40]!r} is not a whole number from {low} to {high}")
        return int(found[1])

    def die(self, column: str) -> int:
        sides = re.sub(r"^1?d", "", self.cells[column].lower())
        return int(self._among(column, sides, {str(size): str(size) for size in DIE_SIZES}, "a die from d4 to d20"))

    def flag(self, column: str) -> bool:
        words = dict.fromkeys(_YES, "yes") | dict.fromkeys(_NO, "no")
        return self.has(column) and self._among(column, self.cells[column], words, "yes or no") == "yes"

    def list(self, column: str) -> list[str]:
        text = self.cells.get(column, "").casefold()
        if text in _NOTHING:
            return []
        for other, name in _OTHER_NAMES.items():
            text = text.replace(other, name)
        words = [word.strip() for word in re.split(r"[,;+/&|\n]| and ", text)]
        if len(words) > 20:
            raise BadCell(column, "more than the limit of 20 things in one cell")
        return [word for word in words if word and word not in _NOTHING]

    def words(self, column: str, known: Iterable[str]) -> tuple[str, ...]:
        names = {name: name for name in known}
        what = f"one of {', '.join(names)}" if len(names) < 10 else "known"
        return self._known(column, [word.replace("honour", "honor") for word in self.list(column)], names, what)

    def ids(self, column: str, kind: type[Content]) -> tuple[str, ...]:
        if not (words := self.list(column)):
            return ()
        entries = every(self.campaign, kind)
        names = {entry.name.casefold(): entry.id for entry in entries.values()}
        names |= {entry.people.casefold(): entry.id for entry in entries.values() if isinstance(entry, Origin)}
        names |= {key: key for key in entries}
        # A name may itself hold a comma or an 'and'.
        whole = self.cells[column].casefold()
        return self._known(column, [whole] if whole in names else words, names, f"among the {kind.kind}")

    def _known(self, column: str, words: Sequence[str], names: Mapping[str, str], what: str) -> tuple[str, ...]:
        """The words that are known. The rest is the GM's own invention, and goes into the notes as it was typed."""
        found, others, cell = [], [], self.cells.get(column, "")
        for word in words:
            try:
                found.append(self._among(column, word, names, what))
            except BadCell:
                typed = re.search(re.escape(word), cell, re.IGNORECASE)
                others.append(typed[0] if typed else word)
        if others:
            others = others if found else [cell]
            self.notes.append(f"{column}: {', '.join(others)}")
            self.unknown += [
                f"{one_line(word)[:40]!r} is not {what}{did_you_mean(word[:40], names)}" for word in others
            ]
        return tuple(found)

    def one(self, column: str, found: tuple[str, ...]) -> str | None:
        if len(found) > 1:
            raise BadCell(column, "give only one")
        return found[0] if found else None

    @staticmethod
    def _among(column: str, word: str, names: Mapping[str, str], what: str) -> str:
        if word.casefold() in names:
            return names[word.casefold()]
        plain = {_plain(name): value for name, value in names.items()}
        backwards = "".join(reversed(word.split()))
        for spelling in (_plain(word), _plain(word).removesuffix("s"), _plain(backwards)):
            if spelling and spelling in plain:
                return plain[spelling]
        raise BadCell(column, f"{word[:40]!r} is not {what}{did_you_mean(word[:40], names)}")


def _numbers(cells: _Cells) -> dict[str, Any]:
    """A blank attribute is a person's 1, and a dash is the book's 0. Other blanks follow the formulas."""
    values: dict[str, Any] = {
        name: cells.number(name.title(), 0, 99) if cells.has(name.title()) else 0
        for name in ATTRIBUTES
        if name.title() in cells.cells and cells.cells[name.title()].casefold() not in ("n/a", "na", "null")
    }
    overrides: dict[str, int] = {
        pool: cells.number(pool.title(), int(pool == "life"), 9999) for pool in POOLS if cells.has(pool.title())
    }
    overrides |= {die: cells.die(die.title()) for die in ACTION_DICE if cells.has(die.title())}
    values["worn"] = cells.one("Worn", cells.ids("Worn", Armor))
    if cells.has("Armor") and re.search(r"[^\W\d]{3}", cells.cells["Armor"]):
        values["worn"] = cells.one("Armor", cells.ids("Armor", Armor))
    elif cells.has("Armor"):
        overrides["armor"] = cells.number("Armor", 0, 99)
    if cells.has("Size"):
        values["size"] = cells.number("Size", -5, 5)
    return {**values, "overrides": overrides}


def _arms(cells: _Cells, strength: int) -> dict[str, tuple[str, ...]]:
    """What the hands can't take is stowed."""
    held, stowed, hands = [], [], 2
    for name in cells.ids("Weapon", Arm) + cells.ids("Shield", Arm):
        takes = need(cells.campaign, Arm, name).hands_at(strength)
        if takes <= hands:
            held.append(name)
            hands -= takes
        else:
            stowed.append(name)
    return {"held": tuple(held), "stowed": (*stowed, *cells.ids("Stowed", Arm))}


def foe_from(campaign: Campaign, row: Mapping[str, str], taken: set[str]) -> tuple[Foe, list[str]]:
    """The foe in a row of cells, and what was unknown in it. `taken` holds library ids. Raises BadCell."""
    cells, name = _Cells(campaign, row), one_line(row["Name"])
    values = _numbers(cells)
    stem = fresh_key(name, ())
    foes = every(campaign.but(library={}), Foe)
    foe = Foe(
        id=fresh_key(name, _Taken(taken, foes)),
        name=name,
        **values,
        **_arms(cells, values.get("strength", 1)),
        origin=cells.one("Origin", cells.ids("Origin", Origin)),
        calling=cells.one("Calling", cells.ids("Calling", Calling)),
        abilities=cells.ids("Abilities", Ability),
        items=cells.ids("Items", Item),
        ideals=cells.words("Ideals", IDEALS),
        regard=cells.one("Regard", cells.words("Regard", REGARDS)) or "hostile",
        flies=cells.flag("Flies"),
        temperament=cells.one("Temperament", cells.words("Temperament", TEMPERAMENTS)) or "",
        art=cells.one("Token", cells.words("Token", art_including("".join(cells.list("Token")))))
        or (foes[stem].art if stem in foes else ""),
        tags=tuple(cells.list("Tags")),
        text="\n\n".join(cells.notes),
    )
    return foe, cells.unknown


class _Taken:
    def __init__(self, library: set[str], shipped: Mapping[str, Foe]) -> None:
        self.library, self.shipped = library, shipped

    def __contains__(self, key: object) -> bool:
        return key in self.shipped or library_id(Foe, str(key)) in self.library
