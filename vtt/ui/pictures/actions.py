"""What is done with a picture that is chosen, dropped or pasted in the window."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from vtt.engine.commands.creatures import Edit
from vtt.mapping.edits.backdrop import SetBackdrop, fitted
from vtt.storage.campaign_file import database
from vtt.storage.formats import hero_file
from vtt.storage.formats.scene_file import kind_of
from vtt.ui.files.file_dialogs import telling
from vtt.ui.files.opening import open_file
from vtt.ui.pictures.portrait import choose_portrait
from vtt.ui.pictures.scale import ScaleDialog
from vtt.ui.pictures.sources import Source, ask_for_file, sources_in, store

if TYPE_CHECKING:
    from vtt.ui.shell.window import MainWindow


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
        dialog.open()


def set_portrait(window: "MainWindow", who: str, source: Source | None = None) -> None:
    seat, name = window.seat, window.seat.play.name(who)

    def keep(data: bytes) -> None:
        values = {"portrait": seat.document.add_picture(data)}
        seat.document.do(Edit(key=("creatures", who), values=values, title=f"Set {name}'s portrait"))

    if data := choose_portrait(window, source):
        seat.attempt(lambda: keep(data))


def _add_foes(window: "MainWindow", path: Path) -> None:
    from vtt.storage.formats.foe_csv import foes_from_file

    seat = window.seat
    with telling(window):
        command = foes_from_file(seat.play.ruleset, seat.play.campaign, path)
        if seat.do(command):
            seat.say(" ".join((f"{command.title}.", *command.notes)))


def receive(window: "MainWindow", sources: list[Source], on: str | None = None) -> None:
    """One picture becomes a creature's portrait or the backdrop. Several, and maps and scenes, become new scenes."""
    from vtt.ui.atlas.actions import import_file
    from vtt.ui.files.heroes import import_hero

    if window.seat.for_players:
        window.seat.say("That is for the GM to do.")
        return
    for source in sources:
        path = source.path
        kind = (kind_of(path) or path.suffix.lower()) if path else "picture"
        if path and kind == hero_file.ENDING:
            import_hero(window, path)
        elif path and kind in (".csv", ".tsv"):
            _add_foes(window, path)
        elif path and kind == database.SUFFIX:
            # The window is another one after this.
            open_file(window, path)
            return
        elif kind == "scene" or len(sources) > 1:
            import_file(window, source)
        elif on:
            set_portrait(window, on, source)
        else:
            lay_backdrop(window, source)


def paste(window: "MainWindow") -> None:
    if sources := sources_in(QGuiApplication.clipboard().mimeData()):
        receive(window, sources)
    else:
        window.seat.say("The clipboard holds no picture.")
