"""What a ruleset must know about playing itself to have an autopilot and a forecast."""

from abc import ABC


class Tactics(ABC):  # noqa: B024
    """How creatures choose."""
