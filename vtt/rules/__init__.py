"""The one registry of rulesets. Each is imported when it is first needed."""

from importlib import import_module

from vtt.engine import Ruleset
from vtt.errors import BadInput, did_you_mean

DEFAULT = "skysea"
NAMES = {"skysea": "When Sky and Sea Were Not Named", "ardor": "Ardor"}
"""The rulesets that ship. Each is the `RULESET` of the package with its id."""

_loaded: dict[str, Ruleset] = {}


def register(ruleset: Ruleset) -> None:
    """Make a ruleset that does not ship, such as the tests' own, known to this process."""
    _loaded[ruleset.id] = ruleset


def ruleset_named(name: str) -> Ruleset:
    if name not in _loaded:
        if name not in NAMES:
            raise BadInput(f"there is no ruleset {name!r}{did_you_mean(name, NAMES)}; try {' or '.join(NAMES)}")
        register(import_module(f"{__name__}.{name}").RULESET)
    return _loaded[name]
