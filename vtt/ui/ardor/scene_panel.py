"""In the corner of the map: injuries that wait for words, the scene's aspects, and the conflict's other buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.engine import Command
from vtt.rules.ardor.actions.attacks import undescribed
from vtt.rules.ardor.actions.moves import marches
from vtt.rules.ardor.character.sheet import has_sheet, key
from vtt.rules.ardor.combat.rounds import EndConflict, NextRound, Reorder
from vtt.rules.ardor.combat.state import EVERYWHERE, conflict_of, span_name
from vtt.rules.ardor.display.action_list import ending, skill_test, worded
from vtt.rules.ardor.rolls.aspects import Ref, find, holder_name, is_free, of_scene
from vtt.rules.ardor.rolls.pool import used_as
from vtt.ui.ardor.chips import DieChip, chip_flow
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import button, caption, clear, column, heading, row
from vtt.ui.widgets.popups import passing_menu

_MOST_CHIPS = 6
"""The pool builder lists them all."""


class ScenePanel(QWidget):
    def __init__(
        self,
        seat: QtSeat,
        edit_aspects: Callable[[str], object],
        add: Callable[[], object],
        new_hero: Callable[[], object],
    ) -> None:
        super().__init__()
        self.seat, self._edit_aspects = seat, edit_aspects
        self._shown: object = None
        self.chips: dict[str, DieChip] = {}
        self._chips = column()
        self.describe = DieChip("", None, self._describe, "A new injury waits for its description.", "failure")
        self.edit = button("Aspects…", self._edit, "chip", about="Put aspects on a span, or on the whole scene")
        self.edit.setAccessibleName("Edit the scene's aspects")
        self._title = heading("Scene aspects")
        self.hero = button("+ Hero", new_hero, "chip", about="Build a new hero")
        self.add = button("Cast…", add, "chip", about="Add heroes, foes and bystanders")
        self.march = button("Move party…", self._show_ways, "chip", about="Walk the whole party to a span")
        self.order = button("Order…", self._reorder, "chip", about="Who takes part, and in what order")
        self.next_round = button("Next round", partial(self._start, NextRound()), "chip", about="The rest pass")
        self.end = button("End", lambda: self._start(ending(seat.play)), "chip", about="End the conflict")
        self.buttons = row(self.edit, self.hero, self.add, self.march, self.order, self.next_round, self.end, spacing=3)
        self.setLayout(column(self.describe, self._title, self._chips, spacing=5))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        seat.changed.connect(self.refresh)
        seat.selection_changed.connect(self.refresh)

    def refresh(self) -> None:
        """Call it once the panel and its `buttons` have parents."""
        seat, play = self.seat, self.seat.play
        gm, conflict, blank = not seat.for_players and seat.past is None, conflict_of(play), self._blank()
        self.describe.setVisible(blank is not None)
        self.describe.name = f"{blank.label(play)}…" if blank else ""
        self.describe.setAccessibleName(self.describe.name)
        self.describe.update()
        advance = seat.round.advance.command if seat.round.advance else None
        # In a conflict the autopilot's buttons need the room, and the Scene menu has this one.
        self.edit.setVisible(gm and conflict is None)
        self.hero.setVisible(gm and conflict is None)
        self.add.setVisible(gm and conflict is None)
        self.march.setVisible(conflict is None and seat.past is None)
        self.order.setVisible(gm and conflict is not None)
        self.next_round.setVisible(gm and bool(conflict and not conflict.intruders and seat.round.waiting))
        self.end.setVisible(gm and conflict is not None and not isinstance(advance, EndConflict))
        for each in (self.march, self.next_round, self.end):
            each.setEnabled(not seat.pending)
        refs = {key(ref.name): ref for ref in (*of_scene(play), *of_scene(play, seat.target, seat.selected))}
        aspects = [(ref, find(play, ref), holder_name(play, ref)) for ref in list(refs.values())[:_MOST_CHIPS]]
        self._title.setVisible(bool(aspects))
        self.setVisible(bool(aspects or blank))
        if aspects != self._shown:
            self._shown, self.chips = aspects, {}
            clear(self._chips)
            for ref, aspect, where in aspects:
                assert aspect is not None
                about = f"{aspect.name}, on {where}. Click to invoke it in a roll."
                ink = "success" if is_free(aspect) else "ink"
                self.chips[aspect.name] = DieChip(aspect.name, aspect.rank, partial(self._invoke, ref), about, ink)
            self._chips.addWidget(chip_flow(self.chips.values()))

    def _blank(self) -> Command | None:
        """The first description that this seat may give."""
        seat = self.seat
        ways = (way for each in undescribed(seat.play) for way in (each, each.but(by_victim=True)))
        first = next(filter(seat.may_do, ways), None) if seat.past is None and not seat.pending else None
        return worded(seat.play, first) if first else None

    def _start(self, command: Command) -> None:
        self.seat.act(self.seat.describe(command))

    def _describe(self) -> None:
        if blank := self._blank():
            self._start(blank)

    def _show_ways(self) -> None:
        play, menu = self.seat.play, passing_menu(self, self.seat.changed)
        for march in marches(play):
            menu.addAction(caption(f"To {span_name(play, march.span)}"), partial(self.seat.do, march))
        if menu.isEmpty():
            menu.addAction("The party has nowhere to walk to").setEnabled(False)
        menu.popup(self.march.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _reorder(self) -> None:
        self._start(Reorder(order=self.seat.round.order))

    def _edit(self) -> None:
        who = self.seat.selected
        self._edit_aspects(self.seat.play.place(who).span if who else EVERYWHERE)

    def _invoke(self, ref: Ref) -> None:
        seat, who = self.seat, self.seat.selected
        if who and has_sheet(seat.play, who) and seat.may_play(who):
            test = skill_test(seat.play, who, seat.target)
            self._start(test.but(pool=used_as(test.pool, ref, "invoke")))
        else:
            seat.say(f"Select the character who invokes {ref.name}.")
