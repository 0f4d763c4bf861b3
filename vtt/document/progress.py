"""Reading an action's record of answers: its dice, the GM's edits, and the offers that can reopen it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from vtt.engine import Answered, Choose, Command, Event, IssuedCommand, Line, Progress, Run
from vtt.engine.requests import Reply, Request
from vtt.errors import BadInput, UserError
from vtt.model import Campaign
from vtt.storage import error_log
from vtt.storage.campaign_file.records import validated
from vtt.storage.campaign_file.steps import Pending, Top

OptionalAnswerer = Callable[[Request], Reply | None]
"""Answers requests ahead of the dice and the standing orders; None leaves a request to them."""
Entries = Sequence[Answered | IssuedCommand]


def read_progress(data: object) -> Progress:
    return validated(Progress.model_validate, data, "the saved action")


def late_offers(run: Run) -> list[tuple[str, Choose]]:
    entries = run.progress.entries
    return [
        (name, request)
        for name, request, index in run.asked
        if isinstance(request, Choose)
        and request.late
        and entries[index] == Answered(request=name, reply=request.default)
    ]


def dice_in(entries: Entries) -> dict[str, tuple[int, ...]]:
    answers = (entry for entry in entries if isinstance(entry, Answered))
    return {answer.request: answer.reply for answer in answers if isinstance(answer.reply, tuple)}


def edits_in(entries: Entries) -> Iterator[tuple[IssuedCommand, list[Reply]]]:
    """Each interjected edit, with the replies that came after it; the first of them answer its own requests."""
    for index, entry in enumerate(entries):
        if isinstance(entry, IssuedCommand):
            yield entry, [later.reply for later in entries[index + 1 :] if isinstance(later, Answered)]


def fits(request: Request, reply: Reply) -> bool:
    try:
        request.check(reply)
    except BadInput:
        return False
    return True


def repeating(replies: list[Reply]) -> OptionalAnswerer:
    def say(request: Request) -> Reply | None:
        return replies.pop(0) if replies and fits(request, replies[0]) else None

    return say


def without_typed_dice(pending: Pending) -> Pending:
    """Forget the real dice of the prompts that were undone, so that a mistyped face is asked for again."""
    undone = pending.stops[pending.reached - 1 : -1]
    if not undone:
        return pending
    entries = read_progress(pending.progress).entries
    typed = dice_in([entry for index, entry in enumerate(entries) if index in undone])
    return pending.but(dice={name: faces for name, faces in pending.dice.items() if name not in typed})


def way_to(pending: Pending, stop: int) -> Top:
    """The action, the answer or the edit that led to one of an unfinished action's prompts."""
    command, label = _command_before(pending, stop), pending.label
    if stop:
        label = f"{'Edit during' if command else 'Answer in'} “{label}”"
    action = command or _command_before(pending, 0)
    is_edit, involves = (action.is_edit or action.given_by == "gm", action.involves()) if action else (True, ())
    return Top(id=0, label=label, is_edit=is_edit, scenes=(pending.scene,), involves=involves)


def _command_before(pending: Pending, stop: int) -> Command | None:
    try:
        progress = read_progress(pending.progress)
        entry = progress.entries[pending.stops[stop - 1]] if stop else progress.issued
    except (UserError, IndexError):
        return None
    return entry.command if isinstance(entry, IssuedCommand) and isinstance(entry.command, Command) else None


def taken_back(campaign: Campaign, pending: Pending, progress: Progress | None, error: Exception) -> Event:
    """The log's word that an action can't go on, with the dice that it had rolled."""
    reason = str(error) if isinstance(error, UserError) else error_log.report(error)
    dice = dice_in(progress.entries) if progress else pending.dice
    command = progress.issued.command if progress else None
    involved = command.involves() if isinstance(command, Command) else ()
    return Event(
        text=f"“{pending.label}” can't go on, and is taken back",
        lines=tuple(Line(text=text) for text in (reason, *_rolls(campaign, dice))),
        kind="gm",
        targets=tuple(filter(None, involved)),
        private=not involved,
    )


def _rolls(campaign: Campaign, dice: Mapping[str, tuple[int, ...]]) -> Iterator[str]:
    for request_id, faces in list(dice.items())[:40]:
        who, _, names = request_id.rpartition("#")[0].rpartition(":")
        creature = campaign.creatures.get(who)
        sides = (die.rpartition("/")[2] for die in names.split("+"))
        shown = ", ".join(f"{face} on d{side}" for side, face in zip(sides, faces, strict=False))
        yield f"{creature.name if creature else 'The GM'} had rolled {shown}"
