"""The creatures that a text names, so that it can be put into words again for the players."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from vtt.model.record import Record, Text

SOMEONE = "someone"


class Mention(Record):
    """A reference to a creature, under the name that the text has for it."""

    who: str
    name: Text
    unseen: bool = False
    """The players didn't know of it then."""


@lru_cache(maxsize=512)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    """Beside a number it is not the name: 'Kulu 2' is someone else, and '2 Guard' is no guard."""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?<!\d )(?:{either})(?!\w| \d)")


def named_in(texts: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """Of these creatures, given with their names, those that the texts name."""
    text = "\n".join(texts)
    likely = frozenset(name for name in names.values() if name.strip() and name in text)
    found = set(_pattern(likely).findall(text)) if likely else ()
    return [who for who, name in names.items() if name in found]


def reworded(text: str, mentions: Iterable[Mention], word: Callable[[Mention], str]) -> str:
    """The text with another word for each creature. Of two with one name, the first is meant."""
    words = {each.name: word(each) for each in reversed(tuple(mentions))}
    if all(name == new for name, new in words.items()):
        return text

    def put(found: re.Match[str]) -> str:
        new = words[found[0]]
        return new.capitalize() if new == SOMEONE and not found.start() else new

    return _pattern(frozenset(words)).sub(put, text)
