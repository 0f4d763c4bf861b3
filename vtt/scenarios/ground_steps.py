"""Steps in which the GM changes the map. They are the same in every game."""

from collections.abc import Mapping
from typing import Any

from vtt.engine import Command, Play
from vtt.errors import BadInput, did_you_mean
from vtt.mapping.edits.collapse import Collapse
from vtt.mapping.selection import Selection

COLLAPSE = "collapse"
_KEYS = ("by", "do", "to")


def ground_command(play: Play, action: Mapping[str, Any]) -> Command | None:
    """The step's command; None when the step is the ruleset's."""
    if action.get("do") != COLLAPSE:
        return None
    if key := next((key for key in action if key not in _KEYS), None):
        raise BadInput(f"a collapse takes no key {key!r}{did_you_mean(key, _KEYS)}")
    span = action.get("to")
    if not isinstance(span, str):
        raise BadInput('to: name the span that collapses, such as to = "bridge"')
    if span not in play.scene.spans:
        raise BadInput(f"to: there is no span {span!r}{did_you_mean(span, play.scene.spans)}")
    return Collapse(what=Selection.of("spans", span))
