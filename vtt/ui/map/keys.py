"""Zooming, selecting and aiming from the menus and the keyboard."""

from vtt.ui.map import MapView
from vtt.ui.map.plan.controls import ZOOM_STEP
from vtt.ui.shell.parts import Parts

_REALM = "realm.page:RealmPage"


def zoom(view: MapView, parts: Parts, steps: int) -> None:
    if view.seat.in_realm:
        parts.part(_REALM).view.zoom(steps)
    else:
        view.zoom(ZOOM_STEP**steps)


def fit(view: MapView, parts: Parts) -> None:
    (parts.part(_REALM).view if view.seat.in_realm else view).fit()


def shows_scene(view: MapView) -> bool:
    return not view.seat.in_realm


def keeps_all_labels(view: MapView) -> bool:
    return view.state.keeps_all_labels


def toggle_all_labels(view: MapView) -> None:
    view.state.keep_all_labels(not view.state.keeps_all_labels)


def has_floors(view: MapView) -> bool:
    return not view.seat.in_realm and len(view.state.board.places.floors.choices) > 1


def step_floor(view: MapView, up: int) -> None:
    view.state.step_floor(up)


def show_menu(view: MapView) -> None:
    """A Mac has no Menu key."""
    if who := view.seat.selected:
        at = view.token_centre(who) if who in view.board_painter.centres else view.rect().center()
        view.creature_menu_requested.emit(who, view.mapToGlobal(at))
    else:
        view.seat.say("Select a creature first: N goes from one to the next.")


def step(view: MapView, by: int, aiming: bool = False) -> None:
    """Go round the scene: the party first when selecting, and opponents first when aiming."""
    seat = view.seat
    actor = seat.play.creature(seat.selected) if aiming and seat.selected else None
    others = [each for each in seat.play.present() if each is not actor]
    order = [each.id for each in sorted(others, key=lambda each: not (actor.opposes(each) if actor else each.in_party))]
    if not order:
        seat.say("There is nobody else in this scene.")
        return
    current = seat.target if actor else seat.selected
    who = order[(order.index(current) + by) % len(order)] if current in order else order[min(0, by)]
    (seat.aim if actor else seat.select)(who)
    view.show_creature(who)
