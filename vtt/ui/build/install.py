"""Build mode's two panels. The rest of it is loaded when the GM first builds."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vtt.ui.build.mode import Workshop
    from vtt.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    @cache
    def workshop() -> "Workshop":
        from vtt.ui.build.mode import Workshop

        return Workshop(window)

    window.add_dock("toolbox", "Tools", lambda: workshop().toolbox, "left", "build")
    window.add_dock("inspector", "Inspector", lambda: workshop().inspector, "right", "build")
    window.add_action("Scene", "Generate an island…", lambda: workshop().generate(), "Ctrl+G")
