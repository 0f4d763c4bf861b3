"""What can be done to a group: the commands of its bar, its menu, and the dialog for any other effect."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.commands.groups import AffectGroup, HideGroup, RemoveGroup, group_name
from vtt.engine.effects import Effect
from vtt.engine.effects.creatures import NumberEffect, RevealCreaturesEffect
from vtt.ui.group.members import Group
from vtt.ui.improvise.condition_menu import fill_conditions
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption
from vtt.words import capitalised

_AMOUNTS = (-1, -2, -3, 1, 2, 3)


def affect(creatures: Sequence[str], *effects: Effect) -> AffectGroup:
    return AffectGroup(creatures=tuple(creatures), effects=effects)


def number_effect(number: str, amount: int) -> NumberEffect:
    return NumberEffect(whom="cause", number=number, amount=amount)


def reveal(creatures: Sequence[str]) -> AffectGroup:
    return affect(creatures, RevealCreaturesEffect(whom="cause"))


def ask_for_effects(seat: QtSeat, window: QWidget, creatures: Sequence[str], *effects: Effect) -> None:
    from vtt.ui.group.dialog import GroupEffectsDialog

    GroupEffectsDialog(seat, window, creatures, effects).open()


def fill_group_menu(menu: QMenu, seat: QtSeat, window: QWidget, creatures: tuple[str, ...]) -> None:
    play = seat.play
    menu.addAction(caption(capitalised(group_name(play, creatures)))).setEnabled(False)
    if not seat.for_players:
        numbers = play.ruleset.effects.numbers
        for number, name in numbers.items():
            amounts = menu.addMenu(name)
            for effect in (number_effect(number, amount) for amount in _AMOUNTS):
                amounts.addAction(effect.doing(play), partial(seat.do, affect(creatures, effect)))
            amounts.addAction(
                "Another amount…", partial(ask_for_effects, seat, window, creatures, number_effect(number, -4))
            )
        fill_conditions(menu.addMenu("Condition"), seat, window, creatures)
        menu.addAction("Other effects…", partial(ask_for_effects, seat, window, creatures))
        menu.addSeparator()
        hide = HideGroup(creatures=creatures)
        menu.addAction("Hide from the players", partial(seat.do, hide)).setEnabled(not hide.barred(play))
        menu.addAction("Reveal", partial(seat.do, reveal(creatures))).setEnabled(any(map(play.staged, creatures)))
        menu.addAction("Remove from the scene", partial(seat.do, RemoveGroup(creatures=creatures)))
    menu.addSeparator()
    menu.addAction("Select none\tEsc", Group.of(seat).clear)
