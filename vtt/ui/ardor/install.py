"""Adds Ardor to the window. Dialogs are imported on first use, to keep start-up short."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine import Action
from vtt.model import Creature, Side, Spot
from vtt.rules.ardor.actions.attacks import Describe, Injure, PoolAttack
from vtt.rules.ardor.actions.base import PoolAction, SkillTest
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate
from vtt.rules.ardor.actions.moves import Dash
from vtt.rules.ardor.actions.subterfuge import SlipPast
from vtt.rules.ardor.character.sheet import ArdorSheet, has_sheet
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.rounds import BeginConflict, Reorder
from vtt.rules.ardor.combat.state import EVERYWHERE, conflict_of
from vtt.rules.ardor.rolls.reaction_window import REACT
from vtt.ui.ardor.scene_panel import ScenePanel
from vtt.ui.ardor.sheet import ArdorSheetPanel
from vtt.ui.files.heroes import add_hero_menus

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


class _Dialogs(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.seat = window, window.seat

    def form(self, action: Action) -> None:
        from vtt.ui.ardor.conflict import ConflictDialog, OrderDialog
        from vtt.ui.ardor.injuries import InjuryDialog
        from vtt.ui.ardor.pool import PoolBuilder

        seat, window, command = self.seat, self.window, action.command
        if isinstance(command, Describe) and not seat.may_do(command):
            command = command.but(by_victim=True)
        if not seat.may_do(command):
            seat.say("That is for the GM to do.")
        elif seat.document.pending and not command.is_edit:
            seat.say("The table is waiting for an answer. Give it first.")
        elif isinstance(command, PoolAction):
            for old in window.findChildren(PoolBuilder):
                old.reject()
            PoolBuilder(seat, command, window).show()
        elif isinstance(command, Describe | Injure):
            InjuryDialog(seat, command, window).open()
        elif isinstance(command, BeginConflict):
            ConflictDialog(seat, command, window).open()
        elif isinstance(command, Reorder):
            OrderDialog(seat, command, window).open()

    def build(self, creature: Creature, at: Spot | None = None) -> None:
        from vtt.ui.ardor.character import CharacterBuilder

        builder = CharacterBuilder(self.seat, creature, self.window, at)
        if builder.new:
            builder.accepted.connect(partial(self._welcome, set(self.seat.play.campaign.creatures)))
        builder.open()

    def _welcome(self, before: set[str]) -> None:
        play = self.seat.play
        for who in play.campaign.creatures.keys() - before:
            if who in play.scene.placements:
                self.seat.select(who)
            else:
                self.seat.say(f"{play.name(who)} waits in the Cast panel until the map has ground to stand on.")

    def new(self, side: Side) -> None:
        self.build(
            Creature(id="", name="", side=side, sheet=ArdorSheet(), orders={REACT: "always"} if side == "foes" else {})
        )

    def edit(self, who: str) -> None:
        self.build(self.seat.play.creature(who))

    def skills(self) -> None:
        from vtt.ui.ardor.skills import SkillListEditor

        SkillListEditor(self.seat, self.window).open()

    def scene_aspects(self, span: str = EVERYWHERE) -> None:
        from vtt.ui.ardor.scene_aspects import SceneAspectsDialog

        SceneAspectsDialog(self.seat, span, self.window).open()

    def cast(self) -> QWidget:
        from vtt.ui.ardor.cast import CastPanel

        return CastPanel(self.seat, self.build, partial(self.new, "foes"))

    def add_to_menu(self, menu: QMenu, who: str) -> None:
        seat = self.seat
        if has_sheet(seat.play, who) and seat.may_play(who) and (not seat.for_players or seat.play.numbers_known(who)):
            menu.addAction("Edit sheet…", partial(self.edit, who))


class _NextUp(QObject):
    """Selects whoever is up when a turn is passed or a round begins. After an action, the one who made it stays."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.seat = window.seat
        self._up = self.seat.round.waiting[:1]
        self.seat.changed.connect(self._follow)

    def _follow(self) -> None:
        seat, conflict = self.seat, conflict_of(self.seat.play)
        was, self._up = self._up, seat.round.waiting[:1]
        between_turns = conflict is not None and conflict.turn is None and not conflict.intruders
        if between_turns and self._up and self._up != was and seat.may_play(self._up[0]) and not seat.building:
            seat.select(self._up[0])


def install(window: "MainWindow") -> None:
    seat, dialogs = window.seat, _Dialogs(window)
    for kind in (
        SkillTest,
        PoolAttack,
        Maneuver,
        Negate,
        Heal,
        Dash,
        SlipPast,
        Describe,
        Injure,
        BeginConflict,
        Reorder,
    ):
        seat.set_form(kind, dialogs.form)
    show_cast = partial(window.show_dock, "cast")
    window.set_sheet(lambda: ArdorSheetPanel(seat, dialogs.edit))
    window.add_to_tracker(ScenePanel(seat, dialogs.scene_aspects, show_cast))
    window.add_dock("cast", "Cast", dialogs.cast, "right")
    window.add_action("Table", "New hero…", partial(dialogs.new, "heroes"), "Ctrl+Shift+H")
    window.add_action("Table", "Add a foe…", show_cast, "Ctrl+L")
    window.add_action("Table", "Skill list…", dialogs.skills)
    window.add_action("Scene", "Scene aspects…", dialogs.scene_aspects)
    window.add_creature_menu(dialogs.add_to_menu)
    add_hero_menus(window)
    _NextUp(window)
