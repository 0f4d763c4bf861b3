"""What becomes of files and pictures that are dropped or pasted on the map."""

from vtt.seats.viewer import FOR_THE_GM
from vtt.storage import formats
from vtt.ui.files.importing import import_source
from vtt.ui.files.opening import open_file
from vtt.ui.pictures.actions import lay_backdrop, set_portrait
from vtt.ui.pictures.sources import Source
from vtt.ui.shell.window import MainWindow


def receive(window: MainWindow, sources: list[Source], on: str | None = None) -> None:
    """One picture becomes a creature's portrait or the backdrop. Several, and maps and scenes, become new scenes."""
    seat = window.seat
    if seat.for_players:
        seat.say(FOR_THE_GM)
        return
    for source in sources:
        kind = formats.format_of(source.path) if source.path else None
        if source.path and kind is formats.CAMPAIGN:
            # The window is another one after this.
            open_file(window, source.path)
            return
        if len(sources) > 1 or (kind and kind not in formats.PICTURES):
            import_source(seat, window, source, (kind and kind.becomes) or "scene")
        elif on:
            set_portrait(seat, window, on, source)
        else:
            lay_backdrop(window.map_view, source)
