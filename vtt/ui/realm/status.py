"""The realm as it shows in play: the days that the island has left, vessels' damage, and a scene that has sunk."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.campaign.vessels import EditVessel
from vtt.engine.realm.islands import days_left, is_sunk, island_of, sinking_clock
from vtt.model import Clock, Key
from vtt.ui import theme
from vtt.ui.clocks.dials import Dial
from vtt.ui.map.scenery.paints import fade
from vtt.ui.realm.cyclone import SMOOTH, paint_cloud
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import CENTRE, clickable, column, discard, tip, write
from vtt.words import counted

_MOST_VESSELS = 2


class RealmDials(QWidget):
    """Hidden with nothing to show. The GM damages a vessel with a click, and mends it with a right-click."""

    def __init__(self, seat: QtSeat, scale: float = 1.0) -> None:
        super().__init__()
        self.seat, self._scale = seat, scale
        self.dials: dict[Key, Dial] = {}
        self._column = column(spacing=2)
        self.setLayout(self._column)
        seat.changed.connect(self.refresh)

    def _clocks(self) -> dict[Key, Clock]:
        campaign, scene = self.seat.play.campaign, self.seat.play.scene
        island = island_of(campaign, scene)
        clock = island and sinking_clock(island)
        clocks: dict[Key, Clock] = {("islands", clock.id): clock} if clock else {}
        vessels = [campaign.vessels[body.vessel] for body in scene.bodies.values() if body.vessel in campaign.vessels]
        # A sound vessel's dial is only there to be clicked.
        for each in [each for each in vessels if each.damage or (each.in_party and not self.seat.for_players)][
            :_MOST_VESSELS
        ]:
            clocks["vessels", each.id] = Clock(id=each.id, name=each.title, segments=each.hull, filled=each.damage)
        return clocks

    def refresh(self) -> None:
        """Call it once the widget has a parent."""
        clocks = self._clocks()
        if list(clocks) != list(self.dials):
            for dial in self.dials.values():
                discard(dial)
            self.dials = {key: self._add(key, clock) for key, clock in clocks.items()}
        campaign = self.seat.play.campaign
        for (table, key), dial in self.dials.items():
            clock = clocks[table, key]
            if table == "islands":
                left = days_left(campaign.islands[key]) or 0
                dial.show_clock(clock, counted(left, "day"))
                about = f"It goes beneath the clouds on day {campaign.day + left}. Click to see the realm."
            else:
                dial.show_clock(clock, "wrecked" if campaign.vessels[key].wrecked else f"damage {clock.shown}")
                about = f"Damage {clock.shown} of {clock.segments}."
                about += "\nClick to damage it, right-click to mend it." * (not self.seat.for_players)
            dial.setToolTip(tip(about))
        self.setVisible(bool(clocks))

    def _add(self, key: Key, clock: Clock) -> Dial:
        dial = Dial(clock, self._scale)
        clickable(dial)
        if key[0] == "islands":
            dial.clicked.connect(lambda: self.seat.set_in_realm(True))
        else:
            dial.clicked.connect(lambda: self._damage(key[1], 1))
            dial.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            dial.customContextMenuRequested.connect(lambda: self._damage(key[1], -1))
        self._column.addWidget(dial)
        return dial

    def _damage(self, key: str, by: int) -> None:
        vessel = self.seat.play.campaign.vessels[key]
        title = f"{'Damage' if by > 0 else 'Mend'} {vessel.title}"
        self.seat.do(EditVessel(vessel=key, values={"damage": max(0, vessel.damage + by)}, title=title))


class SunkVeil(QWidget):
    """The gloom over a scene that has gone under. The map can still be played through it."""

    def __init__(self, seat: QtSeat, over: QWidget, scale: float = 1.0) -> None:
        super().__init__(over)
        self.seat, self._over, self._scale = seat, over, scale
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lower()
        over.installEventFilter(self)
        seat.changed.connect(self._refresh)
        seat.mode_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.setGeometry(self._over.rect())
        self.setVisible(is_sunk(self.seat.play.campaign, self.seat.play.scene) and not self.seat.building)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._over.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        box, island = QRectF(self.rect()), island_of(self.seat.play.campaign, self.seat.play.scene)
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setOpacity(0.5)
            for number in range(5):
                at = QPointF(box.width() * number / 4, box.height() * (0.9 + 0.05 * (number % 2)))
                paint_cloud(painter, at, box.width() * 0.45, number % 2, "#7c6796")
            painter.setOpacity(1)
            painter.fillRect(box, fade((0, "#382b55", 0.55), (1, "#120d22", 0.72)))
            box.setHeight(theme.px(190 * self._scale))
            text = f"{island.title if island else 'It'} has gone beneath the clouds"
            write(painter, box, text, theme.font(19 * self._scale, True, True), QColor("#efe8d8"), CENTRE)
