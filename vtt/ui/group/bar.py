"""The bar for a group, which covers the action bar for as long as there is one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from vtt.engine import Command
from vtt.engine.commands.groups import HideGroup, RemoveGroup
from vtt.ui import theme
from vtt.ui.group.members import Group
from vtt.ui.group.menu import affect, number_effect, reveal
from vtt.ui.improvise.condition_menu import fill_conditions
from vtt.ui.panels.action_bar import ActionBar
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.widgets import Elided, button, column, row
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.popups import drop_down, passing_menu
from vtt.words import listed

_HOW = f"Drag one to move all. {key_name('Shift')}+click or {key_name('Shift')}+drag adds more."


class GroupBar(QFrame):
    """Its buttons keep their places, whoever is in the group."""

    def __init__(self, seat: QtSeat, under: ActionBar, menus: Menus, window: QWidget) -> None:
        super().__init__(under)
        self.seat, self.group, self._under, self._menus, self._window = seat, Group.of(seat), under, menus, window
        self.setProperty("role", "card")
        self.setAccessibleName("Several creatures at once")
        self.names = Elided(role="strong")
        self.buttons: dict[str, QPushButton] = {}
        for number in list(seat.play.ruleset.effects.numbers)[:1]:
            for name, effect in (("wound", number_effect(number, -1)), ("heal", number_effect(number, 1))):
                text = effect.doing(seat.play)
                self._add(name, text, f"{text} to each of them", partial(lambda e, some: affect(some, e), effect))
        self.buttons["condition"] = button("Condition…", self._show_conditions, about="Give each a condition")
        self._add("hide", "Hide", "Make them unseen by the players", lambda some: HideGroup(creatures=some))
        self._add("reveal", "Reveal", "Bring them into the players' view", reveal)
        self._add("remove", "Remove", "Take them off the map", lambda some: RemoveGroup(creatures=some))
        self.buttons["more"] = button("More…", self._show_menu, about="Other numbers and other effects")
        self.dismiss = button("", self.group.clear, "flat", icon="close", about="Select none (Esc)")
        top = row(self.names, Elided(_HOW, "muted"), self.dismiss, spacing=14)
        top.setStretch(1, 1)
        for each in self.buttons.values():
            each.setMinimumHeight(theme.px(36))
        self.setLayout(column(top, row(*self.buttons.values()), margin=6, spacing=2))
        for signal in (self.group.changed, seat.changed):
            signal.connect(self.refresh)
        under.installEventFilter(self)
        self.refresh()

    def _add(self, name: str, text: str, about: str, command: Callable[[tuple[str, ...]], Command]) -> None:
        self.buttons[name] = button(text, lambda: self.seat.do(command(self.group.members)), about=about)

    def take_over(self, old: "GroupBar") -> None:
        self.group.choose(old.group.members)

    def refresh(self) -> None:
        play, members = self.seat.play, self.group.members
        self.setVisible(bool(members))
        if not members:
            return
        names = [play.name(who) for who in members if who in play.scene.placements]
        self.names.setText(f"{len(names)} selected: {listed(names)}")
        for each in self.buttons.values():
            each.setVisible(not self.seat.for_players)
        self.buttons["hide"].setEnabled(not HideGroup(creatures=members).barred(play))
        self.buttons["reveal"].setEnabled(any(map(play.staged, members)))
        self.setGeometry(self._under.rect())
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._under.rect())
        return False

    def _show_conditions(self) -> None:
        menu = passing_menu(self, self.seat.changed)
        fill_conditions(menu, self.seat, self._window, self.group.members)
        drop_down(menu, self.buttons["condition"])

    def _show_menu(self) -> None:
        drop_down(self._menus.for_group(), self.buttons["more"])
