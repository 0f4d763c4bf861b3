"""Counts, lists and names in plain English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import combining, normalize


def counted(count: int, one: str, many: str = "") -> str:
    """'1 span' or '1,200 spans'. `many` is a plural that is not made with an s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """'a, b and c'."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def one_line(text: str, most: int | None = None) -> str:
    """The first `most` characters, with single spaces for all white space."""
    return " ".join(text[:most].split())


def capitalised(text: str) -> str:
    """With a capital first letter. `str.capitalize` would lower the names in it."""
    return text[:1].upper() + text[1:]


def folded(text: str) -> str:
    """Without case or accents, so that 'cafe' finds 'Café'."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in normalize("NFKD", text.casefold()) if not combining(char))


@lru_cache(maxsize=4096)
def name_order(name: str) -> str:
    """A key to sort names by, which puts 'Scene 2' before 'Scene 10'."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), folded(name))


def has_words(text: str, query: str) -> bool:
    """Whether a text holds every word of a search, in any case and order."""
    return all(word in text.casefold() for word in query.casefold().split())


def unnumbered(name: str) -> str:
    """'Kulu' for 'Kulu 2'."""
    stem, _, last = name.rpartition(" ")
    return stem if stem and last.isdigit() else name


def numbered(name: str, taken: set[str]) -> str:
    """A name that tells a copy from the others: Kulu, Kulu 2, Kulu 3."""
    if name not in taken:
        return name
    stem = unnumbered(name)
    return next(f"{stem} {n}" for n in range(2, len(taken) + 3) if f"{stem} {n}" not in taken)


def is_file_name(name: str, file_name: str) -> bool:
    """Whether a thing, or a numbered copy of it, is still called after the file that it came from."""
    return bool(file_name) and unnumbered(name) == unnumbered(file_name)


def percent(share: float) -> str:
    """A rounded share, never 0% for the possible nor 100% for the uncertain."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
