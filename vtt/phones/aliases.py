"""What a phone is sent in place of an id that might tell a secret, such as a foe's first name."""

import re
from collections.abc import Container
from typing import Any, TypeVar

from vtt.model import Record

M = TypeVar("M", bound=Record)

_SENT = {"id", "target", "request"}
_HEARD = {"hero", "target", "note", "action", "reply", "request", "option", "island"}


class Aliases:
    def __init__(self) -> None:
        self._of: dict[str, str] = {}
        self._meant: dict[str, str] = {}

    def _alias(self, name: str, telling: Container[str]) -> str:
        if name not in self._of and any(word in telling for word in re.split(r"[^\w-]+", name)):
            self._of[name] = alias = f"#{len(self._of) + 1}"
            self._meant[alias] = name
        return self._of.get(name, name)

    def to_send(self, data: Any, telling: Container[str], key: str = "") -> Any:
        if isinstance(data, dict):
            return {name: self.to_send(value, telling, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self.to_send(value, telling, key) for value in data]
        # A `note` is either a link's id or a card's words.
        is_id = isinstance(data, str) and (key in _SENT or (key == "note" and data in telling))
        return self._alias(data, telling) if is_id else data

    def as_meant(self, message: M) -> M:
        return message.but(**{name: self._meant.get(value, value) for name, value in message if name in _HEARD})
