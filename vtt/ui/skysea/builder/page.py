"""One page with the book's six steps, beside the hero that they come to."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from vtt.engine import Command
from vtt.engine.commands.library import entrance
from vtt.rules.skysea.character.creation import choices, random_hero
from vtt.rules.skysea.character.creation.draft import (
    Chosen,
    HeroDraft,
    calling_of,
    grips,
    origin_of,
    points_left,
    sheet_from,
)
from vtt.rules.skysea.character.creation.steps import EQUIPMENT, LORE, STATS, STEPS, Answer, Question, questions
from vtt.rules.skysea.character.sheet import Sheet, kind_in_words, stats_of
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.terms import Attribute
from vtt.ui import theme
from vtt.ui.forms.inputs import FlagInput
from vtt.ui.skysea.builder.name_and_portrait import NameAndPortrait
from vtt.ui.skysea.builder.options import OptionButton, Options
from vtt.ui.skysea.builder.rolls import RollChart
from vtt.ui.skysea.builder.scores import ScoreRows
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.skysea.sheet_view import SheetView
from vtt.ui.widgets import RIGHT, Elided, button, column, frame, label, row, scrolling, set_role, tell
from vtt.ui.widgets.dialog import CommandDialog
from vtt.words import capitalised, listed

_CARDS = {"origin": 4, "calling": 3, "arms": 3, "armor": 2}
"""The questions whose answers are cards, and how many stand in a row."""
_WAITS_FOR = {EQUIPMENT: "Choose a calling first.", LORE: "Choose an origin first."}
_HINT = "Point at anything to read its rule."


class _BuilderStep(QFrame):
    def __init__(self, step: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.status = Elided(role="muted")
        self.status.setAlignment(RIGHT)
        self.waiting = label(_WAITS_FOR.get(step, ""), "muted")
        heading = row(label(str(step + 1), "brand"), label(STEPS[step], "strong"), self.status, spacing=8)
        heading.setStretch(2, 1)
        self.body = column(heading, self.waiting, spacing=5)
        self.body.setContentsMargins(theme.px(11), theme.px(5), theme.px(11), theme.px(10))
        self.setLayout(self.body)


class HeroBuilder(CommandDialog):
    def __init__(self, sources: LibrarySource, parent: QWidget, rng: Random | None = None) -> None:
        super().__init__(sources.seat, parent, "New hero", "Add the hero")
        self.sources, self.rng = sources, rng or Random()
        self.draft = HeroDraft()
        self.groups: dict[str, Options] = {}
        self._asked: dict[str, Question] = {}
        self._grips: dict[str, Chosen] = {}
        self._named_for: Chosen | None = None
        self.steps = [_BuilderStep(step) for step in range(len(STEPS))]
        self.scores = ScoreRows()
        self.scores.wanted.connect(self._set_score)
        self.steps[STATS].body.addWidget(self.scores)
        self.name_and_portrait, self.preview, self.chart = NameAndPortrait(), SheetView(), RollChart()
        self.name_and_portrait.named.connect(self._rename)
        self.name_and_portrait.more_names.connect(self._suggest_names)
        self.warning, self.why, self.rule = (
            label(wrap=True),
            label("", "error", wrap=True),
            label("", "muted", wrap=True),
        )
        self.warning.setStyleSheet(f"color: {theme.colour('partial').name()}")
        self.override = FlagInput("GM override", "Lift the book's limits. The log notes each one that is broken.")
        self.override.toggled.connect(self._refresh)
        self.surprise = button("Surprise me", partial(self._by_chance, False), about="A whole new hero, by chance")
        self.finish = button("Fill in the rest", partial(self._by_chance, True), about="Leave what is open to chance")
        self._lay_out()
        self._explain(_HINT, "")
        self._refresh()
        self.name_and_portrait.name.setFocus()

    def _lay_out(self) -> None:
        steps = row(spacing=8)
        reading = frame(column(self.why, self.rule, None, margin=11), "card")
        # However long a rule is, pointing at options must not move them.
        reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        reading.setMinimumHeight(theme.px(60))
        left = column(*self.steps[:EQUIPMENT], spacing=8)
        steps.addLayout(left, 1)
        steps.addLayout(column(*self.steps[EQUIPMENT:], None, spacing=8), 1)
        narrow = self.screen().availableGeometry().width() < theme.px(1150)
        steps.setDirection(steps.Direction.TopToBottom if narrow else steps.Direction.LeftToRight)
        parts = self.name_and_portrait, self.preview, self.warning, self.chart
        hero = column(*parts, margin=2, spacing=8)
        # On a short screen the steps scroll, and would take the rule out of sight.
        short = self.screen().availableGeometry().height() < theme.px(900)
        (hero if short else left).addWidget(reading, 1)
        (left if short else hero).addStretch(1)
        side = scrolling(frame(hero))
        side.setFixedWidth(theme.px(348))
        body = row(scrolling(frame(steps)), side, spacing=12)
        self.lay_out(body, 1400, 830, self.surprise, self.finish, self.override)

    # Choosing

    def _pick(self, key: str, again: bool, name: str) -> None:
        if key == "grip":
            self._set_draft(self.draft.but(grip=self._grips[name]))
            return
        campaign, question, override = self.sources.campaign, self._asked[key], self.waives()
        answer = next(answer for answer in question.answers if answer.id == name)
        if name in question.given(self.draft) and not again:
            self._set_draft(choices.take_back(campaign, self.draft, question, name, override=override))
        elif not override and (bar := choices.cant_answer(self.draft, question, answer)):
            self._refuse(f"{answer.label}: {bar}")
        else:
            self._set_draft(choices.give(campaign, self.draft, question, name, override=override))

    def _set_score(self, name: Attribute, wanted: int) -> None:
        campaign = self.sources.campaign
        if not self.waives() and (bar := choices.cant_set_score(campaign, self.draft, name, wanted)):
            self._refuse(bar)
        else:
            self._set_draft(choices.with_score(campaign, self.draft, name, wanted))

    def _by_chance(self, keep: bool) -> None:
        draft = random_hero.filled_in(self.sources.campaign, self.draft if keep else HeroDraft(), self.rng)
        self._set_draft(draft)
        self.name_and_portrait.name.setText(draft.name)
        if not keep:
            self.name_and_portrait.vary()

    def _rename(self, name: str) -> None:
        self.draft = self.draft.checked(name=name)
        self._show_faults()

    def _set_draft(self, draft: HeroDraft) -> None:
        self.draft = draft
        self.why.hide()
        self._refresh()

    # Showing

    def _refuse(self, bar: str) -> None:
        tell(self.fault, bar, "error")

    def _explain(self, rule: str, bar: str) -> None:
        self.rule.setText(rule[:900])
        self.why.setText(bar)
        self.why.setVisible(bool(bar))

    def _suggest_names(self) -> None:
        self._named_for = self.draft.origin
        self.name_and_portrait.suggest(random_hero.names(self.sources.campaign, self.draft, self.rng)[:5])

    def _refresh(self) -> None:
        campaign, draft = self.sources.campaign, self.draft
        self._asked = {question.key: question for question in questions(campaign, draft)}
        sheet = sheet_from(campaign, draft)
        shown = [group for question in self._asked.values() for group in self._show_question(question)]
        shown.append(self._show_grips(sheet))
        for group in set(self.groups.values()) - set(shown):
            group.hide()
        for step, card in enumerate(self.steps):
            card.waiting.setVisible(step != STATS and all(each.step != step for each in self._asked.values()))
        self.scores.show_draft(campaign, draft, self.waives())
        self._show_hero(sheet)
        self._show_faults()
        self._order_tabs(shown)

    def _group(self, name: str, key: str, step: int) -> Options:
        if name not in self.groups:
            group = self.groups[name] = Options(_CARDS.get(key, 0))
            group.picked.connect(partial(self._pick, key, False))
            group.repeated.connect(partial(self._pick, key, True))
            group.pointed.connect(self._explain)
            self.steps[step].body.addWidget(group)
        # Taken out and put last, so that groups stand in the order in which they are asked.
        self.steps[step].body.removeWidget(self.groups[name])
        self.steps[step].body.addWidget(self.groups[name])
        return self.groups[name]

    def _show_question(self, question: Question) -> list[Options]:
        given, override = question.given(self.draft), self.waives()
        heading = "" if question.title in STEPS else question.title
        lists = {heading: list(question.answers)}
        if question.key == "lore":
            lists = {}
            for answer in question.answers:
                if override or not answer.foreign or answer.id in given:
                    lists.setdefault(answer.detail, []).append(answer)
        elif question.most > 1 and heading:
            lists = {f"{heading}: {len(given)} of {question.most}": list(question.answers)}
        groups = []
        for index, (title, answers) in enumerate(lists.items()):
            group = self._group(f"{question.key}{index or ''}", question.key, question.step)
            group.offer(title, answers)
            for answer in answers:
                count, bar = given.count(answer.id), choices.cant_answer(self.draft, question, answer)
                again = count > 0 and question.key == "arms" and (override or (question.repeats and not bar))
                group.options[answer.id].show_state(
                    answer, count, "" if override else answer.barred if count else bar, again
                )
            groups.append(group)
        return groups

    def _show_grips(self, sheet: Sheet) -> Options:
        campaign, group = self.sources.campaign, self._group("grip", "grip", EQUIPMENT)
        self._grips = {" ".join(grip): grip for grip in grips(campaign, self.draft)[:12]}
        answers = [
            Answer(name, listed([name_of(campaign, Arm, arm) for arm in grip]) or "Nothing", tip="The rest is stowed.")
            for name, grip in self._grips.items()
        ]
        group.offer("In hand", answers if len(answers) > 1 else [])
        for name, option in group.options.items():
            option.show_state(option.answer, int(self._grips[name] == sheet.held), "", False)
        return group

    def _show_hero(self, sheet: Sheet) -> None:
        campaign, draft = self.sources.campaign, self.draft
        origin, calling = origin_of(campaign, draft), calling_of(campaign, draft)
        kind = kind_in_words(origin, calling)
        speaks = f"speaks {origin.language}" if origin and origin.language else ""
        parts = kind, ", ".join(ideal.title() for ideal in draft.ideals), speaks
        self.name_and_portrait.subtitle.setText(" · ".join(filter(None, parts)) or "Start with an origin")
        if self._named_for != draft.origin:
            self._suggest_names()
        self.name_and_portrait.show_sheet(sheet)
        self.preview.show_sheet(campaign, sheet)
        self.chart.show_stats(stats_of(campaign, sheet))
        self.warning.setText("\n".join(choices.warnings(campaign, draft)))
        self.warning.setVisible(bool(self.warning.text()))

    def _show_faults(self) -> None:
        campaign, draft = self.sources.campaign, self.draft
        faults = choices.faults(campaign, draft)
        for step, card in enumerate(self.steps):
            first = next((fault.text for fault in faults if fault.step == step), "")
            first = first.removeprefix(f"{STEPS[step]}: ")
            done = not first and card.waiting.isHidden()
            tell(card.status, "✓" if done else capitalised(first).rstrip("."), "good" if done else "muted")
        if len(draft.ideals) < 2:
            self.steps[1].status.setText("✓ You may take a second" if draft.ideals else "Choose 1 or 2")
        blocking = "" if self.waives() or not faults else faults[0].text
        self.show_fault(blocking or ("" if draft.name.strip() else "Give the hero a name."))
        set_role(self.fault, "muted")
        self.finish.setEnabled(bool(faults) or not draft.name.strip() or points_left(campaign, draft) > 0)

    def _order_tabs(self, groups: list[Options]) -> None:
        """Options come and go, and Qt would put the newest last."""
        chain: list[QWidget] = []
        for card in self.steps:
            inside = [group for group in groups if card.isAncestorOf(group)]
            options: list[OptionButton] = [option for group in inside for option in group.options.values()]
            chain += [part for option in options for part in (option, option.again) if part]
            if card is self.steps[STATS]:
                chain += [
                    each for each in self.scores.findChildren(QWidget) if each.focusPolicy() != Qt.FocusPolicy.NoFocus
                ]
        for first, second in zip([self.name_and_portrait.name, *chain], chain, strict=False):
            QWidget.setTabOrder(first, second)

    # Finishing

    def waives(self) -> bool:
        return self.override.isChecked()

    def command(self) -> Command:
        portrait = self.name_and_portrait.portrait and self.seat.add_picture(self.name_and_portrait.portrait)
        at = entrance(self.seat.play, "heroes")
        make = choices.MakeHero(draft=self.draft, portrait=portrait or None, art=self.name_and_portrait.art, at=at)
        return self.sources.using(sheet_from(self.sources.campaign, self.draft), make)
