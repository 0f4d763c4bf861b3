"""The menu that gives and ends conditions, for one creature or several."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.commands.conditions import EndCondition, GiveCondition, PassConditionRound
from vtt.engine.conditions.known import known_conditions
from vtt.engine.conditions.words import icon_of, what_it_does, with_length
from vtt.model.condition import ActiveCondition
from vtt.ui import theme
from vtt.ui.panels.creature_menu import AUTOPILOT
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption
from vtt.ui.widgets.popups import submenu


def add_for_creature(menu: QMenu, who: str, seat: QtSeat, window: QWidget) -> None:
    """The submenu stands with those that are used in a fight."""
    if not seat.for_players:
        fill_conditions(conditions := QMenu("Condition", menu), seat, window, (who,))
        menu.insertMenu(submenu(menu, AUTOPILOT).menuAction(), conditions)


def fill_conditions(menu: QMenu, seat: QtSeat, window: QWidget, creatures: tuple[str, ...]) -> None:
    play = seat.play
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    for each in known_conditions(play).values():
        text = f"{caption(with_length(each))}\t{caption(what_it_does(play, each)[:60])}"
        give = GiveCondition(creatures=creatures, condition=each)
        menu.addAction(theme.icon(icon_of(each)), text, partial(seat.do, give))
    menu.addAction("Another length, or your own…", partial(_ask, seat, window, creatures, None))
    menu.addSeparator()
    borne = {each.key: each for who in creatures for each in play.creature(who).active_conditions}
    for each in borne.values():
        name = caption(each.name)
        menu.addAction(f"End {name}", partial(seat.do, EndCondition(creatures=creatures, name=each.name)))
        if not creatures[1:]:
            menu.addAction(f"Change {name}…", partial(_ask, seat, window, creatures, each))
        if (each.rounds or each.each_turn) and not play.ruleset.effects.round_number(play):
            passing = PassConditionRound(creatures=creatures, name=each.name)
            menu.addAction(f"Let a round of {name} pass", partial(seat.do, passing))


def _ask(seat: QtSeat, window: QWidget, creatures: tuple[str, ...], start: ActiveCondition | None) -> None:
    from vtt.ui.improvise.condition_dialog import ConditionDialog

    ConditionDialog(seat, window, creatures, start).open()
