"""A scene's story on the players' screen."""

import re

from vtt.model import Note
from vtt.ui.journal.reader import Handout


def _as_typed(text: str) -> str:
    """Markdown that shows just this text."""
    return "\n\n".join(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", line.strip()) for line in text.splitlines())


class StoryPage(Handout):
    def note(self) -> Note:
        """Empty unless the story is on show."""
        scene = self.seat.play.scene
        if self.seat.screen.story != scene.id or not (scene.read_aloud or scene.goal):
            return Note(id="")
        goal = f"\n\n**Goal:** {_as_typed(scene.goal)}" if scene.goal else ""
        return Note(id=scene.id, title=scene.name, text=_as_typed(scene.read_aloud) + goal)
