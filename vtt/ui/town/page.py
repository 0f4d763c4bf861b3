"""The town's page, with the GM's buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.campaign.calendar import PassDays
from vtt.campaign.town import (
    BeginBuilding,
    MoveTown,
    PutBuilding,
    TakeDownBuilding,
    UseBuilding,
    heroes_in_town,
    voyage_days,
)
from vtt.campaign.town_board import BuildingCard, town_board
from vtt.engine import Command
from vtt.engine.effects.base import as_effects
from vtt.engine.people.census import is_home, town_scene
from vtt.model import TownBuilding
from vtt.model.people import BuildingTerms
from vtt.seats import ChangeSet
from vtt.storage.packs import entries_of, installed
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.town.board import TownView
from vtt.ui.town.dialogs import BuildingDialog, FoundingDialog
from vtt.ui.widgets import button, called, caption, column, label, row, tell
from vtt.ui.widgets.dialog import Dialog
from vtt.ui.widgets.popups import drop_down, passing_menu
from vtt.words import capitalised, counted

_OURS = "These rules are ours: the book leaves building open."


class TownPage(Dialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent, "The town")
        self.seat = seat
        self._waivable: Command | None = None
        self.view, self.note = TownView(seat, self._buttons), label(_OURS, "muted", wrap=True)
        self.anyway = button("Do it anyway", self._waive, about="Waive the check. The log notes it.")
        self.wait = button("", self._wait, about="Let the days pass until the next building stands")
        self.show_players = button("Show the players", lambda: seat.set_screen(town=not seat.screen.town))
        self.show_players.setCheckable(True)
        gms = (
            self.wait,
            self._menu_button("Add a building", self._list_plans),
            button("Name and map…", lambda: FoundingDialog(seat, self).open()),
            button("Go to its map", self._go_to_map),
            self.show_players,
        )
        foot = row(self.note, self.anyway, *gms, button("Close", self.accept))
        foot.setStretch(0, 1)
        self.setLayout(column(self.view, foot, margin=12))
        for each in gms:
            each.setVisible(not seat.for_players)
        self.resize(QSize(theme.px(1300), theme.px(800)).boundedTo(self.screen().availableSize() - QSize(24, 56)))
        seat.changed.connect(self._refresh)
        seat.said.connect(self._hear)
        seat.mode_changed.connect(self.reject)
        self.finished.connect(self._take_off_screen)
        self._refresh()

    def _refresh(self, change: ChangeSet | None = None) -> None:
        self._days = town_board(self.seat.play).next_done
        self.wait.setText(f"Wait {counted(self._days, 'day')}")
        self.wait.setVisible(bool(self._days) and not self.seat.for_players)
        self.show_players.setChecked(self.seat.screen.town)
        self.anyway.hide()
        tell(self.note, change.events[-1].text[:200] if change and change.events else _OURS, "muted")

    def _hear(self, text: str, waivable: Command | None) -> None:
        """The window's own notice is behind the page."""
        tell(self.note, text[:200], "error")
        self._waivable = waivable
        self.anyway.setVisible(waivable is not None)

    def _waive(self) -> None:
        if self._waivable:
            self.seat.do(self._waivable, True)

    def _wait(self) -> None:
        self.seat.do(PassDays(days=self._days))

    def _take_off_screen(self) -> None:
        if self.seat.screen.town and not self.seat.for_players:
            self.seat.set_screen(town=False)

    def _go_to_map(self) -> None:
        if (scene := town_scene(self.seat.play.campaign)) is None:
            self._hear("Its map has been deleted. Choose another.", None)
        elif self.seat.show_scene(scene.id):
            self.accept()
            self.seat.set_in_realm(False)

    def _menu_button(self, text: str, fill: Callable[[QMenu], None], role: str = "", about: str = "") -> QPushButton:
        def drop() -> None:
            fill(menu := passing_menu(self, self.seat.changed))
            drop_down(menu, made)

        made = button(text, drop, role, icon="" if text else "more", about=about)
        return made

    def _buttons(self, card: BuildingCard) -> list[QWidget]:
        building, made = card.building, list[QWidget]()
        if self.seat.for_players:
            return made
        if card.stage == "ready":
            begin = partial(self.seat.do, BeginBuilding(building=building.id))
            made.append(called(f"Build the {building.name.lower()}", button("Build", begin, "primary")))
        elif building.built and building.service:
            made.append(self._menu_button("Use", partial(self._list_services, building)))
        if building.built and building.gives.get("travel"):
            made.append(self._menu_button("Travel", self._list_voyages))
        return [*made, self._menu_button("", partial(self._list_more, card), "flat", f"More for {building.name}")]

    def _list_services(self, building: TownBuilding, menu: QMenu) -> None:
        play = self.seat.play
        heroes = heroes_in_town(play.campaign)
        if not heroes:
            menu.addAction("No hero is on the town's island").setEnabled(False)
        for number, effect in enumerate(as_effects(building.service) if heroes else ()):
            text = caption(capitalised(effect.words(play)))
            uses = {who: UseBuilding(building=building.id, service=number, hero=who) for who in heroes}
            if getattr(effect, "whom", "") == "cause":
                own = menu.addMenu(text)
                for who, use in uses.items():
                    own.addAction(caption(f"For {play.name(who)}"), partial(self.seat.do, use))
            else:
                menu.addAction(text, partial(self.seat.do, next(iter(uses.values()))))

    def _list_voyages(self, menu: QMenu) -> None:
        campaign = self.seat.play.campaign
        away = [each for each in campaign.islands.values() if not (each.sunk or is_home(campaign, each.id))]
        if not away:
            menu.addAction("There is no other island").setEnabled(False)
        for island in sorted(away, key=lambda each: voyage_days(campaign, each.id)):
            facts = counted(voyage_days(campaign, island.id), "day") + f", {island.knowledge}" * (
                island.knowledge != "known"
            )
            menu.addAction(f"To {caption(island.title)}\t{facts}", partial(self.seat.do, MoveTown(to=island.id)))

    def _list_more(self, card: BuildingCard, menu: QMenu) -> None:
        building, do = card.building, self.seat.do
        if card.stage == "lacking":
            menu.addAction("Begin it anyway", partial(do, BeginBuilding(building=building.id), True))
        if not building.built:
            menu.addAction("Finish it at once", partial(do, BeginBuilding(building=building.id, at_once=True)))
        menu.addAction("Edit…", lambda: BuildingDialog(self.seat, self, building).open())
        if building.built:
            menu.addAction("Ruin it", partial(do, TakeDownBuilding(building=building.id, ruin=True)))
        if building.state == "planned":
            menu.addAction("Delete the plan", partial(do, TakeDownBuilding(building=building.id, for_good=True)))
        else:
            menu.addAction("Take it down", partial(do, TakeDownBuilding(building=building.id)))

    def _list_plans(self, menu: QMenu) -> None:
        play = self.seat.play
        entries: list[object] = [entry.content for entry in entries_of(installed(play.ruleset.id)).values()]
        packed = (TownBuilding.planned(each) for each in entries if isinstance(each, BuildingTerms))
        for plan in {each.id: each for each in (*packed, *play.ruleset.building_plans(play.campaign))}.values():
            if plan.id not in play.campaign.buildings:
                menu.addAction(caption(plan.name), partial(self.seat.do, PutBuilding(building=plan)))
        menu.addAction("Your own…", lambda: BuildingDialog(self.seat, self, TownBuilding(id="")).open())


def open_town(seat: QtSeat, docks: Docks) -> Dialog:
    if seat.play.campaign.town:
        return TownPage(seat, docks.window)
    dialog = FoundingDialog(seat, docks.window)
    dialog.accepted.connect(lambda: TownPage(seat, docks.window).open())
    return dialog
