"""The properties at the top of a note, between two lines of dashes."""

import re
from functools import lru_cache

_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n((?:#.*\n|\n)*[^\s:][^:\n]*:(?=\s)(?s:.*?)\n|)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_LONGEST = 20_000


def split(text: str) -> tuple[str, str]:
    """A note's properties as typed, and the rest."""
    found = _FRONT_MATTER.match(text)
    return (found[1].rstrip(), text[found.end() :]) if found else ("", text)


def aliases(text: str) -> tuple[str, ...]:
    """The other names that a note gives itself."""
    properties = split(text)[0]
    return _aliases(properties) if "alias" in properties and len(properties) < _LONGEST else ()


@lru_cache(maxsize=4096)
def _aliases(properties: str) -> tuple[str, ...]:
    import yaml

    try:
        # This loader makes only texts, lists and tables.
        table = yaml.load(properties, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return ()
    found = table.get("aliases", table.get("alias")) if isinstance(table, dict) else None
    names = found.split(",") if isinstance(found, str) else found if isinstance(found, list) else ()
    return tuple(name.strip() for name in names if isinstance(name, str) and name.strip())
