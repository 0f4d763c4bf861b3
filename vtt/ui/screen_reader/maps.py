"""Giving each map of a window, and of the players' screen, children that a screen reader can go through."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QRect

from vtt.ui.map import MapView, SideView
from vtt.ui.map.core import captions
from vtt.ui.map.core.pane import Pane
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.realm.layout import island_leagues
from vtt.ui.realm.view import RealmView
from vtt.ui.screen_reader import words
from vtt.ui.screen_reader.announcer import Announcer
from vtt.ui.screen_reader.stand_ins import DrawnThing, StandIns
from vtt.ui.shell.parts import Parts


def _on_board(view: Pane, pressable: bool) -> Iterator[DrawnThing]:
    """The party, the others, and then the spans. The side view has only those on its line."""
    board, painter = view.state.board, view.board_painter
    for who in sorted(board.homes, key=lambda who: not board.play.creature(who).in_party):
        box = QRect()
        if who in painter.centres:
            (x, y), radius = painter.centres[who], painter.radius_of(who)
            box = QRect(round(x - radius), round(y - radius), 2 * radius, 2 * radius)
        elif painter.side:
            continue
        about = words.spoken(board.relation(who), *captions.state_of(board, who))
        press = partial(view.seat.click, who) if pressable else None
        yield DrawnThing(("creature", who), words.creature_name(board, who), about, box, press)
    for span in board.scene.spans.values():
        shown = painter.shows(span.id)
        if shown or not painter.side:
            box = painter.span_shape(span.id).boundingRect().toRect() & view.rect() if shown else QRect()
            yield DrawnThing(("span", span.id), words.span_name(span), words.about_span(board, span), box)


def _in_realm(view: RealmView, pressable: bool) -> Iterator[DrawnThing]:
    chart, lens = view.chart, view.lens
    for key, each in sorted(chart.islands.items(), key=lambda pair: pair[1].island.at):
        lists = {
            "Scenes": [ground.name for ground in each.grounds],
            "Vessels": [one.vessel.title for one in chart.vessels.values() if one.berth == key and not one.lost],
        }
        about = words.spoken(*(f"{title}: {'; '.join(some)}" for title, some in lists.items() if some))
        name = words.island_name(each) + " Selected." * (pressable and key == view.chosen)
        box = lens.box(each.island, island_leagues(chart)).toRect()
        yield DrawnThing(("island", key), name, about, box, partial(view.choose, key) if pressable else None)


def _add_to(view: Pane | RealmView, pressable: bool) -> None:
    if isinstance(view, RealmView):
        StandIns(view, view.seat, "Islands", partial(_in_realm, view, pressable))
    else:
        StandIns(view, view.seat, "Creatures and spans", partial(_on_board, view, pressable))


class ReadableMaps(QObject):
    def __init__(self, parts: Parts, plan: MapView, side: SideView, controls: ScreenControls) -> None:
        super().__init__(plan)
        self._parts, self._seat, self._controls = parts, plan.seat, controls
        self._realm: RealmView | None = None
        for view in (plan, side):
            _add_to(view, pressable=True)
        plan.seat.mode_changed.connect(self._add_realm)
        controls.opened.connect(self._add_players_screen)
        self._add_realm()
        self._add_players_screen()

    def _add_realm(self) -> None:
        if self._seat.in_realm and self._realm is None:
            self._realm = view = self._parts.part("realm.page:RealmPage").view
            _add_to(view, pressable=True)
            self._parts.get(Announcer).follow_realm(view)

    def _add_players_screen(self) -> None:
        if screen := self._controls.screen:
            for view in (screen.map_view, screen.side_view, screen.realm):
                _add_to(view, pressable=False)
