"""Opening Ardor's dialogs. They are imported on first use, to keep start-up short."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine import Action
from vtt.model import Creature, Side, Spot
from vtt.rules.ardor.actions.attacks import Describe, Injure
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.character.sheet import ArdorSheet, has_sheet
from vtt.rules.ardor.combat.rounds import BeginConflict, Reorder
from vtt.rules.ardor.combat.state import EVERYWHERE
from vtt.rules.ardor.rolls.reaction_window import REACT
from vtt.seats.viewer import FOR_THE_GM
from vtt.ui.panels.creature_menu import SHEET
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.popups import submenu


class ArdorDialogs(QObject):
    def __init__(self, seat: QtSeat, window: QWidget) -> None:
        super().__init__(window)
        self.window, self.seat = window, seat

    def form(self, action: Action) -> bool:
        from vtt.ui.ardor.conflict import ConflictDialog, OrderDialog
        from vtt.ui.ardor.injuries import InjuryDialog
        from vtt.ui.ardor.pool import PoolBuilder

        seat, window, command = self.seat, self.window, action.command
        if not isinstance(command, PoolAction | Describe | Injure | BeginConflict | Reorder):
            return False
        if isinstance(command, Describe) and not seat.may_do(command):
            command = command.but(by_victim=True)
        if not seat.may_do(command):
            seat.say(FOR_THE_GM)
        elif seat.pending and not command.is_edit:
            seat.say("The table is waiting for an answer. Give it first.")
        elif isinstance(command, PoolAction):
            for old in window.findChildren(PoolBuilder):
                old.reject()
            PoolBuilder(seat, command, window).show()
        elif isinstance(command, Describe | Injure):
            InjuryDialog(seat, command, window).open()
        elif isinstance(command, BeginConflict):
            ConflictDialog(seat, command, window).open()
        else:
            OrderDialog(seat, command, window).open()
        return True

    def build(self, creature: Creature, at: Spot | None = None) -> None:
        from vtt.ui.ardor.character import CharacterBuilder

        builder = CharacterBuilder(self.seat, creature, self.window, at)
        if builder.new:
            builder.accepted.connect(partial(self._welcome, set(self.seat.play.campaign.creatures)))
        builder.open()

    def _welcome(self, before: set[str]) -> None:
        play = self.seat.play
        for who in play.campaign.creatures.keys() - before:
            self.seat.select(who)
            if who not in play.scene.placements:
                self.seat.say(f"{play.name(who)} waits in the Cast panel until the map has ground to stand on.")

    def new(self, side: Side) -> None:
        self.build(
            Creature(id="", name="", side=side, sheet=ArdorSheet(), orders={REACT: "always"} if side == "foes" else {})
        )

    def edit(self, who: str) -> None:
        self.build(self.seat.play.creature(who))

    def scene_aspects(self, span: str = EVERYWHERE) -> None:
        from vtt.ui.ardor.scene_aspects import SceneAspectsDialog

        SceneAspectsDialog(self.seat, span, self.window).open()

    def cast(self) -> QWidget:
        from vtt.ui.ardor.cast import CastPanel

        return CastPanel(self.seat, self.build, partial(self.new, "foes"))

    def add_to_menu(self, menu: QMenu, who: str) -> None:
        seat = self.seat
        if has_sheet(seat.play, who) and seat.may_play(who) and (not seat.for_players or seat.play.numbers_known(who)):
            submenu(menu, SHEET).addAction("Edit sheet…", partial(self.edit, who))
