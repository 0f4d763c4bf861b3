"""The parts of one window. A callback or a constructor names the parts that it needs by their types."""

import inspect
from collections.abc import Callable, Collection, Iterator
from functools import cache
from pkgutil import resolve_name
from typing import Any, TypeVar

from vtt.seats import Seat
from vtt.ui.shell.records import Callback, Condition

T = TypeVar("T")


def resolve(callback: Callback) -> tuple[Any, str]:
    """Import a callback: its function or class, and the name of the class's member, if any."""
    module, _, name = callback.partition(":")
    head, _, member = name.partition(".")
    return resolve_name(f"vtt.ui.{module}:{head}"), member


def needs(function: Callable[..., object], given: Collection[str] = ()) -> Iterator[tuple[str, type]]:
    """The name and the type of each parameter that has no default and is not given."""
    wanted = _required(function.__func__)[1:] if inspect.ismethod(function) else _required(function)
    return ((name, kind) for name, kind in wanted if name not in given)


@cache
def _required(function: Callable[..., object]) -> list[tuple[str, type]]:
    parameters = inspect.signature(function).parameters.values()
    return [(each.name, each.annotation) for each in parameters if each.default is each.empty]


class Parts:
    """One of each class, made on first need."""

    def __init__(self) -> None:
        self.made: dict[type, Any] = {Parts: self}

    def add(self, part: T, *also_as: type) -> T:
        self.made.update(dict.fromkeys((type(part), *also_as), part))
        return part

    def get(self, kind: type[T]) -> T:
        if kind not in self.made:
            self.made[kind] = self._fill(kind)
        part: T = self.made[kind]
        return part

    def call(self, callback: Callback, **given: object) -> Any:
        """Call a function, make a new object of a class, or call or read a member of a part."""
        found, member = resolve(callback)
        if member:
            found = getattr(self.get(found), member)
        return self._fill(found, **given) if inspect.isroutine(found) or inspect.isclass(found) else found

    def part(self, callback: Callback) -> Any:
        """Like `call`, but a class gives the window's one part of that class."""
        found, member = resolve(callback)
        return self.get(found) if inspect.isclass(found) and not member else self.call(callback)

    def holds(self, condition: Condition | None) -> bool:
        if isinstance(condition, str):
            return bool(self.call(condition))
        return condition is None or bool(condition(self.made[Seat]))

    def take_over(self, old: "Parts") -> None:
        """Carry on where the parts of a window that was made anew left off."""
        for part in dict.fromkeys(old.made.values()):
            if part is not old and hasattr(part, "take_over"):
                self.get(type(part)).take_over(part)

    def _fill(self, function: Callable[..., T], **given: object) -> T:
        return function(**given, **{name: self.get(kind) for name, kind in needs(function, given)})
