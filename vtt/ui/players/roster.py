"""The players: their names, colours and dice, and whose hero is whose."""

from functools import partial
from itertools import chain, cycle

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from vtt.engine.commands.players import SeatPlayers
from vtt.model import Player, fresh_id
from vtt.ui import theme
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, column, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import Dialog

_COLOURS = {
    "Blue": "#4aa3e8",
    "Green": "#4fc58f",
    "Gold": "#e8c257",
    "Violet": "#b992e8",
    "Orange": "#e8995a",
    "Rose": "#f08fb4",
    "Teal": "#62cfba",
    "White": "#efe8d8",
}


def _swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(QColor(colour))
    return QIcon(pixmap)


class _PlayerRow(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.id = player.id
        self.name = QLineEdit(player.name, placeholderText="Name")
        self.name.setAccessibleName("Player's name")
        self.colour = QComboBox()
        self.colour.setAccessibleName("Player's colour")
        for name, colour in (
            _COLOURS if player.colour in _COLOURS.values() else {**_COLOURS, "Own": player.colour}
        ).items():
            self.colour.addItem(_swatch(colour), name, colour)
        self.colour.setCurrentIndex(self.colour.findData(player.colour))
        self.real_dice = QCheckBox("Own dice")
        self.real_dice.setChecked(player.real_dice)
        self.remove = button("", role="flat", icon="close", about="Remove this player")
        self.setLayout(row(self.name, self.colour, self.real_dice, self.remove))

    def player(self) -> Player:
        name = self.name.text().strip() or "Player"
        return Player(id=self.id, name=name, colour=self.colour.currentData(), real_dice=self.real_dice.isChecked())


class PlayersDialog(Dialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(parent, "Players")
        self.seat = seat
        campaign = seat.play.campaign
        self.rows: list[_PlayerRow] = []
        self.owners: dict[str, QComboBox] = {}
        self._people = column()
        self.gm_dice = QCheckBox("The GM rolls real dice, and so do heroes who have no player")
        self.gm_dice.setChecked(campaign.gm_real_dice)
        heroes = QFormLayout()
        for creature in campaign.creatures.values():
            if creature.sheet and (creature.side == "heroes" or creature.player):
                box = self.owners[creature.id] = QComboBox()
                box.setAccessibleName(f"Who plays {creature.name}")
                box.addItem("Nobody in particular", None)
                heroes.addRow(label(creature.name[:30]), box)
        for player in campaign.players.values():
            self._add(player)
        for who, box in self.owners.items():
            box.setCurrentIndex(max(0, box.findData(campaign.creatures[who].player)))
        self.add = button("Add a player", self._add_new)
        self.save = button("Save", self._save, "primary")
        about = "Prompts name the player whose choice it is. With own dice, the program asks for the faces."
        page = column(
            label("Players", "title"),
            label(about, "muted", wrap=True),
            self._people,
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

    def _add(self, player: Player) -> _PlayerRow:
        line = _PlayerRow(player)
        self.rows.append(line)
        self._people.addWidget(line)
        line.remove.clicked.connect(partial(self._remove, line))
        line.name.textChanged.connect(partial(self._rename, line))
        for box in self.owners.values():
            box.addItem(player.name, player.id)
        return line

    def _add_new(self) -> None:
        used = {line.colour.currentData() for line in self.rows}
        colour = next(chain((c for c in _COLOURS.values() if c not in used), cycle(_COLOURS.values())))
        taken = {*self.seat.play.campaign.players, *(line.id for line in self.rows)}
        line = self._add(Player(id=fresh_id("player", taken), name=f"Player {len(self.rows) + 1}", colour=colour))
        if free := [box for box in self.owners.values() if box.currentData() is None]:
            free[0].setCurrentIndex(free[0].findData(line.id))
        line.name.setFocus()
        line.name.selectAll()

    def _rename(self, line: _PlayerRow, name: str) -> None:
        for box in self.owners.values():
            box.setItemText(box.findData(line.id), name)

    def _remove(self, line: _PlayerRow) -> None:
        self.rows.remove(line)
        line.deleteLater()
        for box in self.owners.values():
            if box.currentData() == line.id:
                box.setCurrentIndex(0)
            box.removeItem(box.findData(line.id))

    def _save(self) -> None:
        owners = {who: box.currentData() for who, box in self.owners.items()}
        players = tuple(line.player() for line in self.rows)
        if self.seat.do(SeatPlayers(players=players, owners=owners, gm_real_dice=self.gm_dice.isChecked())):
            self.accept()
