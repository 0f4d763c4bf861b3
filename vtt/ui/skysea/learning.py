"""Spending XP: every ability that can be learnt, with its price or the reason that it is closed."""

from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QWidget

from vtt.engine import Command
from vtt.rules.skysea.character.advancement import Learn, Price, learnt, price, ways_in
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.content.summaries import about, facts
from vtt.ui import theme
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.skysea.sheet_view import SheetView
from vtt.ui.widgets import called, column, frame, heading, label, row, scrolling, table, tip
from vtt.ui.widgets.dialog import CommandDialog
from vtt.words import has_words, listed


def _cost(cost: Price) -> str:
    return f"{cost.xp} XP" + (f", +1 {cost.raises.title()}" if cost.raises else "")


class LearnDialog(CommandDialog):
    def __init__(self, sources: LibrarySource, who: str, parent: QWidget) -> None:
        name = sources.seat.play.name(who)
        super().__init__(sources.seat, parent, f"{name} learns an ability", "Learn")
        self.sources, self.who = sources, who
        self.sheet = sheet_of(self.seat.play, who)
        abilities = [each for each in every(sources.campaign, Ability).values() if each.requires]
        priced = [(each, price(sources.campaign, self.sheet, each)) for each in abilities]
        self.offers = sorted(priced, key=lambda pair: (pair[1].closed, pair[1].xp, pair[0].name.casefold()))
        self.search = called("Search the abilities", QLineEdit(placeholderText="Search", clearButtonEnabled=True))
        self.search.textChanged.connect(self._filter)
        self.list = table("Abilities to learn", ("Ability", "Requires", "Price", ""))
        for ability, cost in self.offers:
            self.list.addTopLevelItem(self._row(ability, cost))
        self.list.currentItemChanged.connect(self._show)
        self.title, self.rule, self.preview = label("", "title", wrap=True), label(wrap=True), SheetView()
        self.origin = label("", "muted", wrap=True)
        after = heading("The sheet afterwards")
        side = scrolling(frame(column(self.title, self.rule, self.origin, after, self.preview, None, spacing=8)))
        side.setFixedWidth(theme.px(336))
        top = row(label(f"{name[:60]} has {self.sheet.xp} XP", "strong"), self.search, spacing=20)
        self.lay_out(row(column(top, self.list), side, spacing=14), 1080, 600)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    @staticmethod
    def _row(ability: Ability, cost: Price) -> QTreeWidgetItem:
        texts = [
            ability.name[:60],
            facts(ability),
            "" if cost.closed else _cost(cost),
            cost.refusal.reason if cost.refusal else "",
        ]
        item = QTreeWidgetItem(texts)
        for place in range(len(texts)):
            item.setToolTip(place, tip(about(ability)))
            if cost.closed or place == len(texts) - 1:
                item.setForeground(place, theme.colour("faint" if cost.closed else "muted"))
        return item

    def _filter(self, query: str) -> None:
        for index, (ability, _) in enumerate(self.offers):
            self.list.setRowHidden(index, self.list.rootIndex(), not has_words(about(ability), query))

    def _chosen(self) -> tuple[Ability, Price]:
        return self.offers[max(0, self.list.currentIndex().row())]

    def _show(self) -> None:
        campaign, (ability, cost) = self.sources.campaign, self._chosen()
        ways = ways_in(campaign, ability)
        self.title.setText(ability.name[:100])
        self.rule.setText(ability.text[:2000])
        through = f"Learnt through {listed(ways, 'or')}." if ways else "Open to all."
        self.origin.setText(through + " Our own; not in the book." * ability.ours)
        known = cost.refusal is not None and not cost.refusal.waivable
        self.preview.show_sheet(campaign, self.sheet if known else learnt(campaign, self.sheet, ability))
        self.show_fault(cost.refusal.reason if cost.refusal else "")
        self.go.setEnabled(cost.refusal is None or self.waives())
        self.go.setText("Allow it anyway" if self.waives() else f"Learn for {cost.xp} XP")

    def waives(self) -> bool:
        refusal = self._chosen()[1].refusal
        return refusal is not None and refusal.waivable and not self.seat.for_players

    def command(self) -> Command:
        ability = self._chosen()[0]
        return self.sources.using(
            learnt(self.sources.campaign, self.sheet, ability), Learn(who=self.who, ability=ability.id)
        )
