"""Errors whose message is meant for the user."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class UserError(Exception):
    """Something could not be done, and nothing was changed. The message says why."""

    def __str__(self) -> str:
        # Messages quote the value at fault, and in a damaged file that can be of any length.
        return re.sub(r"\S{500,}", lambda run: f"{run[0][:100]}…{run[0][-100:]}", super().__str__())


class BadInput(UserError):
    """A file or a typed text can't be used. The message gives the place and the cause."""


class Refused(UserError):
    """The rules, or the state of the table, don't allow a command."""


class Cancelled(UserError):
    """The user stopped some work, and needs no message."""


@contextmanager
def about(place: object) -> Iterator[None]:
    """Put the place in front of each line of any BadInput, and shorten what it quotes from the file."""
    try:
        yield
    except BadInput as error:
        lines = re.sub(r"(\S{60})\S{20,}(\S{20})", r"\1…\2", str(error)).split("\n")[:20]
        short = (line if len(line) < 900 else f"{line[:600]}…{line[-200:]}" for line in lines)
        raise BadInput("\n".join(f"{place}: {line}" for line in short)) from None


def explain(error: "ValidationError", most: int = 3) -> str:
    """A validation error as 'place: cause' clauses."""
    clauses = []
    for fault in error.errors(include_url=False)[:most]:
        place = ".".join(str(part) for part in fault["loc"])
        cause = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"]
        cause = cause.removeprefix("Value error, ")
        clauses.append(f"{place}: {cause}" if place else cause)
    if error.error_count() > most:
        clauses.append(f"and {error.error_count() - most} more")
    return "; ".join(clauses)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint to append to a message about a mistyped id; empty when nothing is close."""
    close = get_close_matches(word.lower(), list(known), n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def refuse_unknown(keys: Iterable[str], known: Collection[str]) -> None:
    """Raise BadInput for the first key that is not known."""
    for key in keys:
        if key not in known:
            raise BadInput(f"{key}: unknown key{did_you_mean(key, known)}")
