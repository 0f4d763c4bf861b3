"""What is done with a picture that is chosen, dropped or pasted in the window."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from vtt.engine.edits import Edit
from vtt.mapping.backdrop import SetBackdrop, fitted
from vtt.storage.scene_file import kind_of
from vtt.ui.pictures.portrait import choose_portrait
from vtt.ui.pictures.scale import ScaleDialog
from vtt.ui.pictures.sources import Source, ask_for_file, sources_in, store

if TYPE_CHECKING:
    from vtt.ui.window import MainWindow


def lay_backdrop(window: "MainWindow", source: Source | None = None) -> None:
    seat, source = window.seat, source or ask_for_file(window, "Choose a backdrop")
    if source is None or (stored := store(window, seat, source)) is None:
        return
    picture, facts = stored
    if seat.do(SetBackdrop(backdrop=fitted(seat.play.scene, picture, facts.width, facts.height))):
        window.map_view.set_tilt(0)
        window.map_view.fit()
        seat.say(" ".join((*facts.notices, "Draw spans over it in Build. Scene › Backdrop sets its scale.")))


def ask_for_scale(window: "MainWindow") -> None:
    if backdrop := window.seat.play.scene.backdrop:
        dialog = ScaleDialog(window.seat, backdrop, window)
        dialog.accepted.connect(window.map_view.fit)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def set_portrait(window: "MainWindow", who: str, source: Source | None = None) -> None:
    seat, name = window.seat, window.seat.play.name(who)

    def keep(data: bytes) -> None:
        values = {"portrait": seat.document.add_picture(data)}
        seat.document.do(Edit(key=("creatures", who), values=values, title=f"Set {name}'s portrait"))

    if data := choose_portrait(window, source):
        seat.attempt(lambda: keep(data))


def receive(window: "MainWindow", sources: list[Source], on: str | None = None) -> None:
    """One picture becomes a creature's portrait or the backdrop. Several, and maps and scenes, become new scenes."""
    from vtt.ui.atlas.actions import import_file

    if window.seat.for_players:
        window.seat.say("That is for the GM to do.")
    elif len(sources) != 1 or (sources[0].path and kind_of(sources[0].path) == "scene"):
        for source in sources:
            import_file(window, source)
    elif on:
        set_portrait(window, on, sources[0])
    else:
        lay_backdrop(window, sources[0])


def paste(window: "MainWindow") -> None:
    if sources := sources_in(QGuiApplication.clipboard().mimeData()):
        receive(window, sources)
    else:
        window.seat.say("The clipboard holds no picture.")
