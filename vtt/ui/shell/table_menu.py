"""The party's actions, and the campaign's switches."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.commands.creatures import Edit
from vtt.ui.panels.action_menu import fill_menu
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import tip
from vtt.ui.widgets.popups import add_tick
from vtt.words import name_order


def list_party_actions(menu: QMenu, seat: QtSeat) -> None:
    fill_menu(menu, seat, seat.table_actions())


def list_house_rules(menu: QMenu, seat: QtSeat) -> None:
    for switch in seat.play.ruleset.switches:
        on = seat.play.house_rule(switch.id)
        values = {"house_rules": {**seat.play.campaign.house_rules, switch.id: not on}}
        title = f"House rule {'off' if on else 'on'}: {switch.label}"
        edit = Edit(key=(), values=values, title=title, logged=True)
        add_tick(menu, switch.label, partial(seat.do, edit), on).setToolTip(tip(switch.text))


def switch_numbers(seat: QtSeat) -> None:
    opening = not seat.play.campaign.open_numbers
    title = f"The foes' numbers are {'open' if opening else 'secret'}"
    seat.do(Edit(key=(), values={"open_numbers": opening}, title=title, logged=True))


def list_explored(menu: QMenu, seat: QtSeat) -> None:
    scene = seat.play.scene
    for span in sorted(scene.ground_spans(), key=lambda span: name_order(span.name)):
        edit = Edit(
            key=("scenes", scene.id, "spans", span.id),
            values={"explored": not span.explored},
            title=f"{'Hide' if span.explored else 'Reveal'} {span.title}",
        )
        add_tick(menu, span.title, partial(seat.do, edit), span.explored)
