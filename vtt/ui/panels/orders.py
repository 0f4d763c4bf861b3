"""Menus for standing orders: ask, always or never, for each reaction of each creature."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from vtt.engine.commands.creatures import Edit
from vtt.model import Order
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption, tip
from vtt.ui.widgets.popups import add_tick

_ORDERS: tuple[Order, ...] = ("ask", "always", "not this round", "never")


def add_orders(menu: QMenu, seat: QtSeat, who: str, offer: str, name: str) -> None:
    creature, group = seat.play.creature(who), QActionGroup(menu)
    for order in _ORDERS:
        command = Edit(
            key=("creatures", who),
            values={"orders": {**creature.orders, offer: order}},
            title=f"{creature.name}'s order for {name}: {order}",
        )
        ticked = creature.orders.get(offer, "ask") == order
        group.addAction(add_tick(menu, order.capitalize(), partial(seat.do, command), ticked))


def add_standing_orders(menu: QMenu, seat: QtSeat, who: str) -> None:
    creature = seat.play.creature(who)
    reactions = seat.play.ruleset.reactions(seat.play, who) if creature.sheet else ()
    if reactions:
        orders = menu.addMenu("Standing orders")
        orders.setToolTipsVisible(True)
        for reaction in reactions:
            each = orders.addMenu(f"{caption(reaction.label)}\t{creature.orders.get(reaction.id, 'ask')}")
            each.menuAction().setToolTip(tip(reaction.text))
            add_orders(each, seat, who, reaction.id, reaction.label)
