"""The menu entries for the players, and for what they are allowed to know."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.commands.creatures import Edit
from vtt.ui.players.roster import PlayersDialog
from vtt.ui.players.safe_view import SafeView
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.seat import QtSeat
from vtt.ui.shell.window import MainWindow
from vtt.ui.widgets.popups import add_tick


def install(window: MainWindow) -> None:
    seat = window.seat
    window.add_action("Table", "Players…", partial(_show_players, window))
    numbers = window.add_action("Table", "Foes' numbers are open", partial(_switch_numbers, seat))
    numbers.setCheckable(True)
    window.menus["Table"].aboutToShow.connect(lambda: numbers.setChecked(seat.play.campaign.open_numbers))
    explored = window.menus["Scene"].addMenu("Explored spans")
    explored.aboutToShow.connect(partial(_list_spans, explored, seat))
    window.keep_for_gm(explored.menuAction())
    SafeView(window)
    ScreenControls(window)


def _show_players(window: MainWindow) -> None:
    PlayersDialog(window.seat, window).open()


def _switch_numbers(seat: QtSeat) -> None:
    opening = not seat.play.campaign.open_numbers
    title = f"The foes' numbers are {'open' if opening else 'secret'}"
    seat.do(Edit(key=(), values={"open_numbers": opening}, title=title, logged=True))


def _list_spans(menu: QMenu, seat: QtSeat) -> None:
    menu.clear()
    scene = seat.play.scene
    for span in sorted(scene.ground_spans(), key=lambda span: span.name):
        name = span.title
        edit = Edit(
            key=("scenes", scene.id, "spans", span.id),
            values={"explored": not span.explored},
            title=f"{'Hide' if span.explored else 'Reveal'} {name}",
        )
        add_tick(menu, name, partial(seat.do, edit), span.explored)
    if menu.isEmpty():
        menu.addAction("No spans yet: draw some in Build mode").setEnabled(False)
