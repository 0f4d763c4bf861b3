"""The players: their names, colours and dice, and whose hero is whose."""

from itertools import chain

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QFormLayout, QWidget

from vtt.engine.commands.players import SeatPlayers
from vtt.model import Player, fresh_id
from vtt.model.campaign import PLAYER_COLOURS
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput
from vtt.ui.forms.groups import Values
from vtt.ui.forms.inputs import FlagInput, LineInput
from vtt.ui.forms.lists import ListInput, ListRow
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import Dialog


def _swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(QColor(colour))
    return QIcon(pixmap)


class _PlayerRow(ListRow):
    def __init__(self) -> None:
        super().__init__("this player")
        self.name = self.hold("name", "Player's name", LineInput("Name"))
        self.colour = self.hold("colour", "Player's colour", ChoiceInput(letters=0))
        self.real_dice = self.hold("real_dice", "Own dice", FlagInput("Own dice"))
        self.setLayout(row(*self.inputs.values(), self.remove))

    def _show(self, value: Values | None) -> None:
        colours = {colour: name for name, colour in PLAYER_COLOURS.items()}
        if value:
            colours.setdefault(value["colour"], "Own")
        self.colour.offer(colours)
        for index, colour in enumerate(colours):
            self.colour.setItemIcon(index, _swatch(colour))
        super()._show(value)


class PlayersDialog(Dialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent, "Players")
        self.seat = seat
        campaign = seat.play.campaign
        self.players: ListInput[_PlayerRow] = ListInput("a player", _PlayerRow, self._new_player)
        self.players.set_value(tuple(map(dict, campaign.players.values())))
        self.owners: dict[str, ChoiceInput] = {}
        self.gm_dice = FlagInput("The GM rolls real dice, and so do heroes who have no player")
        self.gm_dice.set_value(campaign.gm_real_dice)
        heroes = QFormLayout()
        for creature in campaign.creatures.values():
            if creature.sheet and (creature.side == "heroes" or creature.player):
                box = self.owners[creature.id] = ChoiceInput(letters=0).offer(self._names(), creature.player)
                heroes.addRow(label(creature.name[:30]), box.describe(f"Who plays {creature.name}"))
        self.players.changed.connect(self._offer_players)
        self.add = self.players.add
        self.add.clicked.connect(self._give_a_hero)
        self.save = button("Save", self._save, "primary")
        about = "Prompts name the player whose choice it is. With own dice, the program asks for the faces."
        page = column(
            label("Players", "title"),
            label(about, "muted", wrap=True),
            self.players,
            row(self.add, None),
            self.gm_dice,
        )
        if self.owners:
            page.addSpacing(theme.px(8))
            page.addWidget(heading("Who plays whom"))
        page.addLayout(heroes)
        page.addStretch(1)
        self.setLayout(column(scrolling(frame(page)), row(None, button("Cancel", self.reject), self.save), margin=16))
        self.resize(theme.px(500), theme.px(500))
        self._offer_players()

    def _names(self) -> dict[str | None, str]:
        return {None: "Nobody in particular", **{each["id"]: each["name"] for each in self.players.value()}}

    def _offer_players(self) -> None:
        self.players.setVisible(bool(self.players.rows))
        for box in self.owners.values():
            box.offer(self._names(), box.value())

    def _new_player(self) -> Values:
        players = self.players.value()
        used = {each["colour"] for each in players}
        colour = next(chain((each for each in PLAYER_COLOURS.values() if each not in used), PLAYER_COLOURS.values()))
        taken = {*self.seat.play.campaign.players, *(each["id"] for each in players)}
        return {"id": fresh_id("player", taken), "name": f"Player {len(players) + 1}", "colour": colour}

    def _give_a_hero(self) -> None:
        """A new player takes the first hero that has none."""
        if free := [box for box in self.owners.values() if box.value() is None]:
            free[0].set_value(self.players.value()[-1]["id"])

    def _save(self) -> None:
        owners = {who: box.value() for who, box in self.owners.items()}
        players = tuple(Player(**each | {"name": each["name"] or "Player"}) for each in self.players.value())
        if self.seat.do(SeatPlayers(players=players, owners=owners, gm_real_dice=self.gm_dice.isChecked())):
            self.accept()
