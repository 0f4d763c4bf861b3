"""Build mode's two panels. The rest of it is loaded when the GM first builds."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vtt.ui.build.mode import BuildMode
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    @cache
    def build_mode() -> "BuildMode":
        from vtt.ui.build.mode import BuildMode

        return BuildMode(window)

    window.add_dock("toolbox", "Tools", lambda: build_mode().toolbox, "left", "build")
    window.add_dock("inspector", "Inspector", lambda: build_mode().inspector, "right", "build")
    window.add_action("Scene", "Generate an island…", lambda: build_mode().generate(), "Ctrl+G")
