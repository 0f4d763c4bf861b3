"""Writing in the log. Nothing is built when the play is not narrated."""

from collections.abc import Iterable, Sequence
from typing import Any

from vtt.engine import Event, Line, Play, plain
from vtt.words import counted, listed

_MOST_NAMED = 4


def sentence(play: Play, text: str, actor: str | None, targets: Sequence[str] = ()) -> str:
    """{0} stands for the actor's name and {1} for the targets'. Not `format`: the rest may be typed by users."""
    first, mark, rest = text.partition("{1}") if targets else (text, "", "")
    return (first.replace("{0}", play.name(actor), 1) if actor else first) + (mark and names(play, targets)) + rest


def say(play: Play, text: str, actor: str | None = None, *targets: str, **more: Any) -> None:
    if play.narrate:
        play.log(Event(text=sentence(play, text, actor, targets), actor=actor, targets=targets, **more))


def note(play: Play, who: str, line: Line) -> None:
    """Add a line about a creature to the newest entry."""
    last = play.events[-1] if play.events else None
    if last is None or last.kind in ("gm", "round") or (play.staged(who) and not last.private):
        headline = line.safe or f"{play.name(who)} recovers"
        play.log(
            Event(
                text=headline,
                lines=() if line.text == headline else (Line(text=line.text),),
                actor=who,
                notable=line.notable,
            )
        )
    else:
        play.amend(-1, lines=(*last.lines, line))


def remark(play: Play, who: str, text: str, *, notable: bool = False) -> None:
    """Add a line that holds no secret. {0} stands for the creature's name."""
    if play.narrate:
        text = text.replace("{0}", play.name(who), 1)
        note(play, who, plain(text).but(notable=notable))


def names(play: Play, some: Iterable[str]) -> str:
    everyone = [play.name(who) for who in some if who in play.campaign.creatures]
    kinds = {name.rstrip("0123456789").rstrip() or name for name in everyone}
    if len(everyone) > 2 and len(kinds) == 1:
        return f"{len(everyone)} × {kinds.pop()}"
    if len(everyone) > _MOST_NAMED:
        everyone[_MOST_NAMED - 1 :] = [f"{len(everyone) - _MOST_NAMED + 1} others"]
    return listed(everyone)


def span_name(play: Play, span_id: str) -> str:
    span = play.scene.spans[span_id]
    return "the open sky" if span.sky else (span.known and span.name) or "the next span"


def number(value: int) -> str:
    return str(value) if value >= 0 else f"−{-value}"


def spans(count: int) -> str:
    return counted(count, "span")
