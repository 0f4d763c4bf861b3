"""The pool builder: the one form for every roll."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from vtt.engine import Command, Refusal, Roll
from vtt.engine.commands.dice import UseRealDice, player_of
from vtt.engine.standing_orders import uses_real_dice
from vtt.errors import Refused
from vtt.rules.ardor.actions.attacks import PoolAttack
from vtt.rules.ardor.actions.base import PoolAction, SkillTest
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate
from vtt.rules.ardor.actions.moves import Dash
from vtt.rules.ardor.actions.subterfuge import SlipPast
from vtt.rules.ardor.character.sheet import has_sheet, sheet_of
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.content.catalog import rule
from vtt.rules.ardor.display.action_list import pool_actions
from vtt.rules.ardor.rolls.odds import reckon
from vtt.rules.ardor.rolls.pool import Choices, Pool, pool_of, still_there
from vtt.seats import ChangeSet
from vtt.ui import theme
from vtt.ui.ardor.pool_aim import PoolAim
from vtt.ui.ardor.pool_choices import Basis, Calls
from vtt.ui.ardor.pool_view import OddsView, PoolView
from vtt.ui.forms.choices import SegmentsInput
from vtt.ui.forms.inputs import FlagInput, NumberInput
from vtt.ui.improvise.adjusting import NextRollCard
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, column, label, row, scrolling, tip
from vtt.ui.widgets.dialog import CommandDialog

_KINDS: dict[type[PoolAction], tuple[str, str]] = {
    SlipPast: ("Slip past", "subterfuge"),
    SkillTest: ("Test", "pools"),
    PoolAttack: ("Attack", "harm"),
    Maneuver: ("Maneuver", "maneuvers"),
    Negate: ("Remove", "maneuvers"),
    Heal: ("Heal", "healing"),
    Dash: ("Dash", "moving"),
}
_NOTHING_TO_ROLL = {
    Negate: "There is no temporary aspect here to remove.",
    Heal: "Nobody here is injured.",
    Dash: "No span is within a Dash.",
}


class PoolBuilder(CommandDialog):
    """The dialog is not modal: the map can be looked at, and the GM can change a sheet, while it is open."""

    def __init__(self, seat: QtSeat, pool_action: PoolAction, parent: QWidget) -> None:
        super().__init__(seat, parent, f"{seat.play.name(pool_action.who)}'s pool", "Roll")
        self.pool_action, self._scene = pool_action, seat.play.scene_id
        self._bar: Refusal | None = None
        self._suggested = {
            **pool_actions(seat.play, pool_action.who, pool_action.other),
            type(pool_action): pool_action,
        }
        self.title = Elided(role="title")
        self.kinds = SegmentsInput({kind: _KINDS[kind][0] for kind in self._suggested}).on_change(self._choose_kind)
        self.aim = PoolAim(self.change, seat.for_players)
        self.basis, self.calls = Basis(self._change_pool), Calls(self._change_pool)
        self.dice, self.odds = PoolView(), OddsView()
        self.cost, self.against = Elided(), Elided(role="muted")
        self.target = NumberInput(1, 20).describe("Target", "The face that a die must reach when nobody reacts.")
        self.target.on_change(lambda face: self.change(self.pool_action.but(target=face)))
        self._target_name = label("Target", "muted")
        self.reacts = FlagInput("May be reacted to", rule("reactions"))
        self.reacts.clicked.connect(lambda on: self.change(self.pool_action.but(may_react=on)))
        self.real = FlagInput("Real dice", "Roll your own dice, and type the faces.")
        self.real.clicked.connect(self._switch_dice)
        self._lay_out()
        self.change(pool_action)
        seat.changed.connect(self._follow)
        seat.adjustment_changed.connect(self._show_odds)

    def _lay_out(self) -> None:
        top = row(self.title, self.kinds, spacing=12)
        top.setStretch(0, 1)
        lists = row(scrolling(self.basis), scrolling(self.calls), spacing=16)
        result = row(column(self.dice, self.cost, spacing=4), column(self.odds, self.against, spacing=4), spacing=16)
        for halves in (lists, result):
            halves.setStretch(0, 1)
            halves.setStretch(1, 1)
        result.addWidget(next_roll := NextRollCard(self.seat))
        next_roll.setVisible(not self.seat.for_players)
        body = column(top, self.aim, lists, result, spacing=10)
        body.setStretchFactor(lists, 1)
        self.lay_out(body, 960, 660, self._target_name, self.target, self.reacts, self.real)
        self.go.setMinimumHeight(theme.px(34))
        self.go.setFocus()

    def command(self) -> Command:
        return self.pool_action

    def waives(self) -> bool:
        return self._bar is not None

    def _choose_kind(self, kind: type[PoolAction]) -> None:
        """A test and an attack keep the pool that was built; the others start from their own skill."""
        now = self.pool_action
        new = pool_actions(self.seat.play, now.who, now.other).get(kind)
        if new and kind is not type(now):
            kept = kind is SkillTest or (
                kind is PoolAttack and isinstance(now, SkillTest) and now != self._first_test()
            )
            self.change(new.but(pool=now.pool if kept else new.pool, target=now.target))

    def _first_test(self) -> PoolAction | None:
        return pool_actions(self.seat.play, self.pool_action.who, self.pool_action.other)[SkillTest]

    def _change_pool(self, choices: Choices) -> None:
        self.change(self.pool_action.but(pool=choices))

    def _switch_dice(self, on: bool) -> None:
        who = self.pool_action.who
        self.seat.do(UseRealDice(who=who if player_of(self.seat.play, who) else None, on=on))

    def _follow(self, change: ChangeSet) -> None:
        seat, play = self.seat, self.seat.play
        here = all(who in play.scene.placements and has_sheet(play, who) for who in self.pool_action.involves())
        if play.scene_id != self._scene or seat.past is not None or seat.pending or not here:
            self.reject()
        elif self.isVisible():
            self._suggested = {
                **pool_actions(play, self.pool_action.who, self.pool_action.other),
                type(self.pool_action): self.pool_action,
            }
            self.change(self.pool_action)

    def change(self, pool_action: PoolAction) -> None:
        play = self.seat.play
        self.pool_action = pool_action = pool_action.but(
            pool=still_there(play, pool_action.who, pool_action.other, pool_action.pool)
        )
        try:
            rolled = pool_action.choices(play)
            pool = pool_of(play, pool_action.who, rolled)
        except Refused:
            rolled, pool = pool_action.pool, None
        self.title.setText(pool_action.label(play))
        self.kinds.set_value(type(pool_action))
        for kind, segment in self.kinds.buttons.items():
            there = self._suggested.get(kind) is not None
            segment.setEnabled(there)
            segment.setToolTip(tip(rule(_KINDS[kind][1]) if there else _NOTHING_TO_ROLL.get(kind, "")))
        self.aim.show_action(play, pool_action)
        self.basis.show_action(play, pool_action)
        self.calls.show_action(play, pool_action, rolled)
        self.dice.show_pool(pool)
        self.cost.setText(self._cost(pool) if pool else "")
        self._show_odds()
        self._show_settings()

    def _cost(self, pool: Pool) -> str:
        play, pool_action = self.seat.play, self.pool_action
        ardor, costs = sheet_of(play, pool_action.who).ardor, (*pool_action.action_cost(play), *pool.costs)
        parts = [f"earn {pool.earns}"] * bool(pool.earns) + [f"pay {len(costs)} ({', '.join(costs)})"] * bool(costs)
        if not parts:
            return f"Ardor {ardor}: nothing to pay"
        after = f" → {ardor - len(costs) + pool.earns}" if len(costs) <= ardor else ""
        return f"Ardor {ardor}{after}: {', '.join(parts)}"

    def _show_odds(self) -> None:
        """Players get no odds against a foe whose numbers are secret."""
        play, pool_action = self.seat.play, self.pool_action
        opposed = isinstance(pool_action, SlipPast) or pool_action.reactor() is not None
        secret = (
            opposed and not self.seat.sees_odds and not (pool_action.other and play.numbers_known(pool_action.other))
        )
        chances, reaction = (None, "") if secret else reckon(play, self.seat.adjusted(pool_action))
        self.odds.show_chances(chances, secret=secret)
        if isinstance(pool_action, Heal):
            self.against.setText("Against a roll of the injury's die")
        elif reaction:
            self.against.setText(f"If {reaction}")
        else:
            self.against.setText(f"Against {pool_action.target}" + (", if nobody reacts" if opposed else ""))

    def _show_settings(self) -> None:
        seat, pool_action = self.seat, self.pool_action
        gm = not seat.for_players
        with QSignalBlocker(self.target):
            self.target.setValue(pool_action.target)
        for part in (self.target, self._target_name):
            part.setVisible(gm and not isinstance(pool_action, Heal))
        self.reacts.setVisible(gm and pool_action.reactor() is not None)
        self.reacts.setChecked(pool_action.may_react)
        self.real.setChecked(uses_real_dice(seat.play.campaign, Roll(pool_action.who, (), "")))
        self.real.setVisible(gm or player_of(seat.play, pool_action.who) is not None)
        self._bar = pool_action.barred(seat.play)
        self.show_fault(self._bar.reason if self._bar else "")
        waivable = self._bar is not None and self._bar.waivable and gm
        self.go.setEnabled(self._bar is None or waivable)
        self.go.setText("Roll anyway" if waivable else "Roll")
