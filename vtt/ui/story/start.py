"""When a scene's story is shown, and to whom. The goal stays in the map's corner, and calls the story up again."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from vtt.campaign.scenes import has_heroes
from vtt.engine.commands.creatures import Edit
from vtt.seats import ChangeSet
from vtt.seats.gm_seat import GMSeat
from vtt.ui import theme
from vtt.ui.map import MapView
from vtt.ui.seat import QtSeat
from vtt.ui.shell.map_panels import PLATE_WIDTH, MapPanels
from vtt.ui.tracker.bar import Tracker
from vtt.ui.widgets import button, caption, tip
from vtt.ui.widgets.lines import wrapped

if TYPE_CHECKING:
    from vtt.ui.story.card import StoryCard


class StoryControls(QObject):
    toggled = Signal()

    def __init__(self, view: MapView, tracker: Tracker, panels: MapPanels, gm: GMSeat) -> None:
        super().__init__(view)
        self.seat: QtSeat = view.seat
        self._view, self._panels, self._gm = view, panels, gm
        self.showing: str | None = None
        """The scene whose card is up."""
        self._held = False
        self._goal: str | None = None
        self.goal = button("", self.open, "flat")
        self.goal.setStyleSheet(f"text-align: left; padding: 2px; font-size: {theme.px(13)}px")
        tracker.extras.insertWidget(0, self.goal)
        self.seat.changed.connect(self._follow)
        self.seat.mode_changed.connect(self._follow)
        self._follow()

    @cached_property
    def card(self) -> "StoryCard":
        from vtt.ui.story.card import StoryCard

        return StoryCard(self._view, self._panels, close=self.close, edit=self.edit, share=self.share)

    def take_over(self, old: "StoryControls") -> None:
        self._show(old.showing)

    def hold(self, held: bool) -> None:
        """Keep a scene from opening while something else has the map."""
        self._held = held
        self._show(None)
        self._follow()

    def has_story(self) -> bool:
        return bool(self.seat.play.scene.read_aloud or self.seat.play.scene.goal)

    def open(self) -> None:
        if self.has_story():
            self._show(self.seat.play.scene_id)
            self.card.setFocus()

    def edit(self) -> None:
        from vtt.ui.story.editor import StoryEditor

        StoryEditor(self.seat, self._view.window()).open()

    def share(self) -> None:
        """Give the players the story, and put it on their screen until the card is closed."""
        scene = self.seat.play.scene
        edit = Edit(key=("scenes", scene.id), values={"story_shared": True}, title="Show the players the story")
        if scene.story_shared or self.seat.do(edit):
            self._gm.set_screen(story=scene.id, handout=None)

    def close(self) -> None:
        """The scene has now been opened, unless the heroes have yet to come to it."""
        scene, campaign = self.showing, self._gm.play.campaign
        if scene is None:
            return
        played = scene in campaign.scenes and has_heroes(campaign, campaign.scenes[scene])
        opened = [each for each in campaign.scenes if each in self._gm.screen.opened or (each == scene and played)]
        self._show(None)
        self._gm.set_screen(story=None, opened=tuple(opened))

    def _show(self, scene: str | None) -> None:
        if scene != self.showing:
            if self.showing and self.card.isAncestorOf(self.card.window().focusWidget()):
                self._view.setFocus()
            self.showing = scene
            self.card.refresh()
            self.card.put_up(scene is not None)
            self.toggled.emit()

    def _follow(self, change: ChangeSet | None = None) -> None:
        seat, scene = self.seat, self.seat.play.scene
        self._show_goal(f"Goal: {scene.goal}" if scene.goal else "The scene's story" * self.has_story())
        playing = self.has_story() and not (seat.building or self._held) and seat.past is None
        if self.showing == scene.id and change and any(event.dice or event.kind == "move" for event in change.events):
            self.close()
        elif self.showing and not (playing and self.showing == scene.id):
            self._show(None)
        unopened = scene.id not in seat.screen.opened and has_heroes(seat.play.campaign, scene)
        if playing and (unopened or seat.screen.story == scene.id):
            self._show(scene.id)
        if self.showing:
            self.card.refresh()

    def _show_goal(self, text: str) -> None:
        if text != self._goal:
            self._goal = text
            self.goal.setText(
                "\n".join(map(caption, wrapped(text[:400], theme.font(13), theme.px(PLATE_WIDTH - 24), 3)))
            )
            self.goal.setAccessibleName(text[:400])
            self.goal.setToolTip(tip(f"{text}\n\nClick for the scene's story."))
            self.goal.setVisible(bool(text))
