"""A command or an answer that takes long thought. It is worked out on any thread, and then made in one change."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from vtt.document.rewinding import Jump
from vtt.document.transaction import Transaction
from vtt.engine import Choose, Command, IssuedCommand, Reply, Run
from vtt.engine.commands.creatures import Edit
from vtt.engine.standing_orders import standing_answer
from vtt.errors import Refused
from vtt.storage.campaign_file.store import Report

if TYPE_CHECKING:
    from vtt.document.document import Document


def sets_off_thought(run: Run | None, command: Command) -> bool:
    """Whether a command is slow, or gives the standing order with which a slow one that waits goes on."""
    if run is None:
        return command.is_slow
    if not (
        run.is_slow and isinstance(run.request, Choose) and isinstance(command, Edit) and "orders" in command.values
    ):
        return False
    ordered = Run(run.play.ruleset, run.play.campaign, IssuedCommand(command=command, scene=run.play.scene_id))
    return standing_answer(ordered.play.campaign, run.request) is not None


class SlowPlay:
    def __init__(self, document: "Document", given: Command | Reply) -> None:
        self._document, self._given, self._scene = document, given, document.scene_id
        self._transaction = Transaction(document.ruleset, document.store, None, document.random)
        self._transaction.scene = self._scene
        self._found = self._table()

    def _table(self) -> object:
        document = self._document
        return document.campaign.scenes.get(self._scene), document.unfinished and document.unfinished[1]

    def work_out(self, report: Report) -> None:
        """Touches nothing of the document's: a waiting action is played again from its start."""
        transaction, given = self._transaction, self._given
        transaction.resume()
        if isinstance(given, Command):
            transaction.issue(IssuedCommand(command=given, scene=self._scene), lambda request: report(0, 1))
        else:
            transaction.answer(given, lambda request: report(0, 1))

    def make(self) -> None:
        """Make the change. After an edit that left the scene alone, it is worked out anew."""
        document, given = self._document, self._given
        if self._transaction.start is document.store.contents:
            document.jump(Jump(self._transaction))
        elif self._table() != self._found:
            raise Refused("The table changed while the foes were thinking, so they have not gone on.")
        elif isinstance(given, Command):
            document.do(given, scene=self._scene)
        else:
            document.answer(given)


Thinker = Callable[[SlowPlay], None]
"""Sees to it that slow play is worked out and made, now or later."""
