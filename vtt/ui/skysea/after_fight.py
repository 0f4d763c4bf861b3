"""The sheet for after a fight: end it, see to the dying, recover, award XP, and perhaps end the evening."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from vtt.engine import Command
from vtt.engine.party.evenings import this_evening
from vtt.engine.realm.numbers import realm_numbers
from vtt.rules.skysea.character.advancement import AwardXP, heroes_of
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.after_fight import AfterFight, scenes_played
from vtt.rules.skysea.combat.last_rolls import can_survive, resisting_death
from vtt.rules.skysea.combat.mot import standing
from vtt.rules.skysea.combat.recovery import RECOVERIES, Recover, cant_recover, life_for_stamina, stamina_to_heal
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.state import fight_of
from vtt.rules.skysea.display.party_actions import TIPS, cast_of, recovery_words
from vtt.ui import theme
from vtt.ui.forms.choices import ChoiceInput, SegmentsInput
from vtt.ui.forms.inputs import FlagInput, Input, NumberInput
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import caption, column, frame, heading, label, row, scrolling
from vtt.ui.widgets.dialog import CommandDialog

_MOST_SEGMENTS = 4
_FATES = {"roll": "Roll to the end", "spare": "Rule them stable", "": "Leave it"}
_HONOURS = {"best": "Best roleplaying", "setback": "Worst setback"}


def _points_input(gains: list[int]) -> Input[Any]:
    """How much maximum Stamina to give. Each choice says what its own point buys."""
    labels = {0: "None"} | {point: f"{point}: +{life} Life" for point, life in enumerate(gains, 1)}
    return SegmentsInput(labels) if len(labels) <= _MOST_SEGMENTS else ChoiceInput(labels, 0)


def _grid(stretching: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(theme.px(14))
    grid.setVerticalSpacing(theme.px(4))
    grid.setColumnMinimumWidth(0, theme.px(130))
    grid.setColumnStretch(stretching, 1)
    return grid


class AfterFightSheet(CommandDialog):
    """It starts out set for `wanted`: the end of the fight, one of the recoveries, or the XP."""

    def __init__(self, seat: QtSeat, parent: QWidget, wanted: Command) -> None:
        only_xp = isinstance(wanted, AwardXP)
        super().__init__(seat, parent, "End of the evening" if only_xp else "After the fight", "Done")
        fighting = fight_of(seat.play) is not None
        self.end = FlagInput("End the fight", TIPS["end-fight"]).set_value(fighting and not only_xp)
        self.gather = FlagInput("Take back dropped arms").set_value(True)
        self.kind = SegmentsInput({"": "None", **RECOVERIES}).describe("Recovery")
        self.kind.set_value(wanted.kind if isinstance(wanted, Recover) else "" if only_xp else "catch-breath")
        self.others = FlagInput("Foes and bystanders too", "Those in the scene who are still on their feet")
        self.days = NumberInput(0, 365).describe("Days of convalescence", "The book says several. The number is ours.")
        self.days.set_value(realm_numbers().convalescence_days).setPrefix("Days: ")
        self.award = FlagInput("Award XP", TIPS["award-xp"]).set_value(only_xp)
        self._rule = label(role="muted", wrap=True)
        self._rule.setMinimumHeight(self._rule.fontMetrics().size(0, "\n").height())
        self.resting: dict[str, FlagInput] = {}
        self.points: dict[str, Input[Any]] = {}
        self.outcomes: dict[str, QLabel] = {}
        recovery = column(row(heading("Recover"), self.kind, self.days, None, self.others, spacing=12), self._rule)
        recovery.addLayout(self._recovery_rows())
        self.fates: dict[str, SegmentsInput] = {}
        dying = self._dying_rows("roll" if isinstance(wanted, EndFight) else "")
        parts = (*([dying] if self.fates else []), recovery, self._award_rows())
        self.evening_ends.set_value(only_xp)
        cards = [frame(column(part, margin=10), "card") for part in parts]
        page = column(*([row(self.end, self.gather, None, spacing=18)] if fighting else []), *cards, None, spacing=10)
        body = frame(page)
        for each in (self.end, self.gather, self.kind, self.days, self.others, self.award):
            each.changed.connect(self._refresh)
        self.lay_out(
            column(scrolling(body)),
            820,
            262 + 36 * bool(self.fates) + 62 * len(self.fates) + 42 * len(self.resting) + 28 * len(self.earning),
        )
        self.go.setMinimumWidth(theme.px(340))
        seat.changed.connect(self.reject)
        self._refresh()

    def _dying_rows(self, usual: str) -> QGridLayout:
        play, grid = self.seat.play, _grid(2)
        for line, who in enumerate(resisting_death(play)):
            name = play.name(who)
            fate = self.fates[who] = SegmentsInput(_FATES).describe(f"What becomes of {name}").set_value(usual)
            fate.changed.connect(self._refresh)
            words = label("Survive and Return in turn, until stable or gone.", "muted", wrap=True)
            if not can_survive(play, who):
                text = "Brace alone can't succeed. With no ideal die or help, the soul drifts away, and Mot may notice."
                words = label(text, "error", wrap=True)
            grid.addWidget(label(f"{name[:24]} is dying", "strong"), line, 0)
            grid.addWidget(fate, line, 1)
            grid.addWidget(words, line, 2)
        return grid

    def _recovery_rows(self) -> QGridLayout:
        play, grid = self.seat.play, _grid(2)
        self._giving = heading("Maximum Stamina to give")
        grid.addWidget(self._giving, 0, 1)
        for line, who in enumerate((who for who in cast_of(play) if play.creature(who).in_party), 1):
            name = play.name(who)
            self.resting[who] = FlagInput(name[:24]).describe(f"{name} recovers").set_value(True)
            self.resting[who].changed.connect(self._refresh)
            self.outcomes[who] = label(wrap=True)
            grid.addWidget(self.resting[who], line, 0)
            grid.addWidget(self.outcomes[who], line, 2)
            grid.setRowMinimumHeight(line, theme.px(38))
            if gains := life_for_stamina(play, who):
                points = self.points[who] = _points_input(gains).set_value(stamina_to_heal(play, who))
                points.describe(f"Maximum Stamina that {name} gives", "It stays lost until they convalesce.")
                points.changed.connect(self._refresh)
                grid.addLayout(row(points, None), line, 1)
        # Nothing moves under the pointer when Rest is chosen.
        for widget in (self._giving, *self.points.values()):
            policy = widget.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            widget.setSizePolicy(policy)
        return grid

    def _award_rows(self) -> QGridLayout:
        play, grid = self.seat.play, _grid(3)
        self.scenes = NumberInput().describe("Action scenes").set_value(scenes_played(play))
        self.bonus = NumberInput().describe("Extra for hard ones", "1 to 3 for each that was hard or momentous")
        about = "Implements that last so many evenings run down, and the next evening starts with a recap."
        self.evening_ends = FlagInput(f"End evening {this_evening(play.campaign).number}", about)
        numbers = label("Action scenes", "muted"), self.scenes, label("Extra for hard ones", "muted"), self.bonus
        grid.addWidget(self.award, 0, 0)
        grid.addLayout(row(*numbers, None, self.evening_ends, spacing=8), 0, 1, 1, 3)
        self.earning: dict[str, FlagInput] = {}
        self.honours: dict[str, dict[str, FlagInput]] = {honour: {} for honour in _HONOURS}
        self.totals: dict[str, QLabel] = {}
        for line, who in enumerate(heroes_of(play), 1):
            name = play.name(who)
            self.earning[who] = (
                FlagInput(name[:24]).describe(f"{name} earns XP").set_value(standing(play.creature(who)) != "final")
            )
            self.totals[who] = label()
            grid.addWidget(self.earning[who], line, 0)
            grid.addWidget(self.totals[who], line, 3)
            for place, (honour, title) in enumerate(_HONOURS.items(), 1):
                tick = self.honours[honour][who] = FlagInput(f"{title} +1").describe(f"{title}: {name}")
                tick.changed.connect(partial(self._honour, honour, who))
                grid.addWidget(tick, line, place)
        inputs: list[Input[Any]] = [self.scenes, self.bonus, self.evening_ends, *self.earning.values()]
        for each in inputs:
            each.changed.connect(self._awarding)
        return grid

    def _honour(self, honour: str, who: str) -> None:
        """Each goes to one hero at most."""
        for other, tick in self.honours[honour].items():
            if other != who:
                tick.set_value(False)
        self.earning[who].set_value(True)
        self._awarding()

    def _awarding(self) -> None:
        """Whoever sets the XP means to award it."""
        self.award.set_value(True)
        self._refresh()

    def _recovery(self) -> Recover | None:
        play, kind = self.seat.play, self.kind.value()
        chosen = [who for who, tick in self.resting.items() if tick.value()]
        if self.others.value():
            chosen += [who for who in cast_of(play) if who not in self.resting and sheet_of(play, who).life]
        able = tuple(who for who in chosen if kind and not cant_recover(play, who, kind))
        giving = {who: points.value() for who, points in self.points.items()}
        return Recover(kind=kind, who=able, giving=giving, days=self.days.value()) if able else None

    def _xp(self) -> AwardXP:
        earning = tuple(who for who, tick in self.earning.items() if tick.value())
        best, setback = (next((who for who in earning if ticks[who].value()), None) for ticks in self.honours.values())
        scenes, bonus, ends = self.scenes.value(), self.bonus.value(), self.evening_ends.value()
        return AwardXP(who=earning, scenes=scenes, bonus=bonus, best=best, setback=setback, evening_ends=ends)

    def command(self) -> AfterFight:
        end = EndFight(catch_breath=False, gather=self.gather.value()) if self.end.value() else None
        rolling, spared = (
            tuple(who for who, fate in self.fates.items() if fate.value() == way) for way in ("roll", "spare")
        )
        award = self._xp() if self.award.value() else None
        return AfterFight(end=end, rolling=rolling, spared=spared, recover=self._recovery(), award=award)

    def waives(self) -> bool:
        refusal = self.command().barred(self.seat.play)
        return refusal is not None and refusal.waivable

    def _refresh(self) -> None:
        self.evening_ends.set_value(self.evening_ends.value() and self.award.value())
        play, kind, command = self.seat.play, self.kind.value(), self.command()
        self._rule.setText(TIPS.get(kind, "Nobody recovers."))
        self.days.setVisible(kind == "convalesce")
        self.gather.setEnabled(self.end.value())
        self._giving.setVisible(kind == "rest" and bool(self.points))
        recovering = command.recover.who if command.recover else ()
        for who, points in self.points.items():
            points.setVisible(kind == "rest" and who in recovering)
        for who, outcome in self.outcomes.items():
            unable = kind and cant_recover(play, who, kind)
            words = recovery_words(play, command.recover, who) if command.recover and who in recovering else ""
            outcome.setText(f"{unable}, and can't" if unable else words)
        for who, total in self.totals.items():
            xp, earned = sheet_of(play, who).xp, command.award.earned(who) if command.award else 0
            total.setText(f"XP {xp} → {xp + earned}" if earned else f"XP {xp}")
        self.go.setText(caption(command.label(play) or "Done"))
        self.check()
        if self.waives():
            self.go.setText("Allow it anyway")
            self.go.setEnabled(True)
