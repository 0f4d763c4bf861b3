"""Backdrops and portraits, from a picture that is chosen, dropped or pasted."""

from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.commands.creatures import Edit
from vtt.mapping.edits.backdrop import SetBackdrop, fitted
from vtt.ui.map import MapView
from vtt.ui.panels.creature_menu import SHEET
from vtt.ui.pictures.portrait import choose_portrait
from vtt.ui.pictures.scale import ScaleDialog
from vtt.ui.pictures.sources import Source, ask_for_file, store
from vtt.ui.seat import QtSeat
from vtt.ui.widgets.popups import submenu


def lay_backdrop(view: MapView, source: Source | None = None) -> None:
    seat, source = view.seat, source or ask_for_file(view.window(), "Choose a backdrop")
    if source is None or (stored := store(view.window(), seat, source)) is None:
        return
    picture, facts = stored
    if seat.do(SetBackdrop(backdrop=fitted(seat.play.scene, picture, facts.width, facts.height))):
        view.set_tilt(0)
        view.fit()
        seat.say(" ".join((*facts.notices, "Draw spans over it in Build. Scene › Backdrop sets its scale.")))


def ask_for_scale(view: MapView) -> None:
    if backdrop := view.seat.play.scene.backdrop:
        dialog = ScaleDialog(view.seat, backdrop, view.window())
        dialog.accepted.connect(view.fit)
        dialog.open()


def remove_backdrop(seat: QtSeat) -> None:
    seat.do(SetBackdrop(backdrop=None))


def set_portrait(seat: QtSeat, parent: QWidget, who: str, source: Source | None = None) -> None:
    title = f"Set {seat.play.name(who)}'s portrait"
    if data := choose_portrait(parent, source):
        with seat.telling():
            seat.do(Edit(key=("creatures", who), values={"portrait": seat.add_picture(data)}, title=title))


def add_portrait_entries(menu: QMenu, who: str, seat: QtSeat, parent: QWidget) -> None:
    if not seat.for_players:
        submenu(menu, SHEET).addAction("Portrait…", lambda: set_portrait(seat, parent, who))
        if seat.play.creature(who).portrait:
            title = f"Remove {seat.play.name(who)}'s portrait"
            edit = Edit(key=("creatures", who), values={"portrait": None}, title=title)
            submenu(menu, SHEET).addAction("Remove the portrait", lambda: seat.do(edit))
