"""The card that a scene opens with."""

from collections.abc import Callable

from vtt.campaign.scenes import title_of
from vtt.ui import theme
from vtt.ui.map import MapView
from vtt.ui.shell.map_card import MapCard
from vtt.ui.shell.map_panels import MapPanels
from vtt.ui.widgets import Elided, button, column, frame, label, row, scrolling


class StoryCard(MapCard):
    def __init__(
        self,
        view: MapView,
        panels: MapPanels,
        *,
        close: Callable[[], None],
        edit: Callable[[], None],
        share: Callable[[], None],
    ) -> None:
        super().__init__(view, panels, "The scene's story")
        self.seat, self._close = view.seat, close
        self.title, self._about = Elided(role="title"), label("READ ALOUD", "heading")
        self.text, self.goal = label(wrap=True), label(role="strong", wrap=True)
        self.text.setStyleSheet(f"font: {theme.px(16)}px '{theme.font(16, serif=True).family()}'")
        self.goal.setStyleSheet(f"color: {theme.colour('bronze').name()}")
        self._words = frame(column(self.text, self.goal, spacing=10))
        self.edit = button("Edit…", edit, "flat")
        self.share = button("Show the players", share, about="On their screen until you close this. The goal stays.")
        self.begin = button("Begin", close, "primary")
        self._head, self._foot = row(self.title, None, self._about), row(self.edit, None, self.share, self.begin)
        self.setLayout(column(self._head, scrolling(self._words), self._foot, margin=14, spacing=8))

    def dismiss(self) -> None:
        self._close()

    def wanted_height(self, width: int) -> int:
        words = self._words.heightForWidth(width - theme.px(30))
        return words + self._head.sizeHint().height() + self._foot.sizeHint().height() + theme.px(48)

    def refresh(self) -> None:
        seat, scene = self.seat, self.seat.play.scene
        self.title.setText(title_of(scene))
        self.text.setText(scene.read_aloud)
        self.goal.setText(f"Goal: {scene.goal}" if scene.goal else "")
        for line in (self.text, self.goal):
            line.setVisible(bool(line.text()))
        self._about.setVisible(bool(scene.read_aloud) and not seat.for_players)
        shown = scene.story_shared and seat.screen.story == scene.id
        self.share.setText("Shown to the players" if shown else "Show the players")
        self.share.setEnabled(not shown)
        for each in (self.edit, self.share):
            each.setVisible(not seat.for_players)
        self.begin.setText("Close" if scene.id in seat.screen.opened else "Begin")
        self.begin.setAccessibleName(self.begin.text())
        self.arrange()
