"""The forecast at a glance, in the corner of the map."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from vtt.ui import theme
from vtt.ui.odds.bars import WinBar, headline
from vtt.ui.odds.forecaster import Forecaster
from vtt.ui.widgets import Elided, button, column, row, tip
from vtt.words import counted, percent

ABOUT = "Play this fight many times from where it stands. It assumes that the autopilot plays both sides."


def fights(count: int) -> str:
    return counted(count, "fight")


class ForecastProgress(QProgressBar):
    def __init__(self) -> None:
        super().__init__(textVisible=False)
        self.setFixedHeight(theme.px(5))
        self.setAccessibleName("Fights played")

    def follow(self, forecaster: Forecaster, wanted: bool = True) -> None:
        work = forecaster.work
        self.setVisible(work is not None and wanted)
        if work:
            self.setMaximum(work.runs)
            self.setValue(work.tally.runs if work.tally else 0)


class ForecastCard(QFrame):
    """One click starts it, and a click on its figures opens the whole forecast."""

    def __init__(self, forecaster: Forecaster, show_all: Callable[[], object]) -> None:
        super().__init__()
        self.forecaster, self._show_all = forecaster, show_all
        self.setAccessibleName("Forecast")
        self.begin = button("Forecast", forecaster.start, "chip", about=ABOUT)
        self.heading, self.headline, self.note = Elided(role="heading"), Elided(role="strong"), Elided(role="muted")
        self.again = button("", forecaster.start, "flat", icon="play", about="Forecast again")
        self.stop = button("", forecaster.cancel, "flat", icon="close", about="Cancel the forecast")
        self.more = button("", show_all, "flat", icon="more", about="The whole forecast, and Balance this")
        for each in (self.again, self.stop, self.more):
            each.setFixedSize(theme.px(24), theme.px(20))
        self.bar, self.progress = WinBar(), ForecastProgress()
        top = row(self.heading, None, self.again, self.stop, self.more, spacing=0)
        self.figures = QFrame()
        self.figures.setProperty("role", "card")
        self.figures.setCursor(Qt.CursorShape.PointingHandCursor)
        self.figures.setLayout(column(top, self.headline, self.bar, self.note, self.progress, margin=9, spacing=3))
        self.setLayout(column(self.figures))
        forecaster.changed.connect(self.refresh)
        forecaster.seat.mode_changed.connect(self.refresh)

    def refresh(self) -> None:
        forecaster = self.forecaster
        table, tally, hidden = forecaster.table, forecaster.tally, forecaster.seat.for_players
        if hidden:
            table = tally = None
        stale = forecaster.stale
        # Once play has moved on, the map gets its room back.
        shown = table is not None and (forecaster.work is not None or (tally is not None and not stale))
        self.begin.setText(f"Forecast (was {percent(tally.share())})" if tally and stale else "Forecast")
        self.begin.setVisible(not hidden)
        self.begin.setEnabled(not shown or stale)
        self.setVisible(shown)
        self.bar.setVisible(tally is not None)
        self.stop.setVisible(forecaster.work is not None)
        self.again.setVisible(forecaster.work is None)
        self.progress.follow(forecaster)
        self.heading.setText(f"FORECAST · {fights(tally.runs)}" if tally else "FORECAST")
        self.headline.setText(headline(tally, ends=False) if tally else "Playing…")
        note = "Assumes autopilot play"
        if table and tally:
            self.bar.plot(tally)
            if stale:
                note = "The table has changed since"
            elif tally.dropped:
                from vtt.analysis.forecast import party_by_risk

                note = f"On autopilot; most at risk: {table.name(party_by_risk(table, tally)[0])}"
        self.note.setText(note)
        self.figures.setToolTip(tip(ABOUT))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._show_all()
