"""Going far back or forward in a scene's history. It is worked out on any thread, and then made in one change."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from vtt.document.merge import clash_text
from vtt.document.transaction import Transaction
from vtt.storage.campaign_file.steps import Future
from vtt.storage.campaign_file.store import Report, unreported


class Jump(NamedTuple):
    """A move through history that has not been made yet."""

    transaction: Transaction
    conflict: str | None = None
    """What to tell the user of the later work that it touches, or stops short of."""


def rewind(transaction: Transaction, step: int, report: Report = unreported) -> Jump:
    """Undo a scene back to just after a step. What came after can be redone, and later recovered."""
    before = transaction.campaign
    transaction.set_aside()
    clashes = transaction.history.rewind(transaction.scene, step, report)
    transaction.resume()
    return Jump(transaction, clash_text(before, clashes, "Rewinding"))


def recover(transaction: Transaction, future: Future, report: Report = unreported) -> Jump:
    """Return to the end of an abandoned future. The present becomes one in its place."""
    transaction.set_aside()
    transaction.history.recover(transaction.scene, future, report)
    transaction.resume()
    return Jump(transaction)


def redo_all(begin: Callable[[], Transaction], report: Report = unreported, most: int | None = None) -> Jump:
    """Redo up to any step that would overwrite later work."""
    transaction = begin()
    history = transaction.history
    tip, head = history.step(history.track(transaction.scene).tip), history.head(transaction.scene)
    total = (tip.depth if tip else 0) - (head.depth if head else 0)
    for done in count() if most is None else range(most):
        if not (transaction.in_chain("redo") or transaction.next_step("redo", False)):
            break
        report(done, max(done, total))
        before = transaction.campaign
        if clashes := transaction.turn("redo", False):
            return Jump(redo_all(begin, report, done).transaction, clash_text(before, clashes, "Redoing"))
    # Nobody wants to watch it all happen again.
    transaction.new_events.clear()
    return Jump(transaction)
