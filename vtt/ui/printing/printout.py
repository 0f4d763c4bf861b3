"""What goes on paper: character sheets, the foe list and the map."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from vtt.campaign.scenes import title_of
from vtt.engine import Play
from vtt.engine.display.sheet import Block, SheetInWords, SheetItem, at_a_glance
from vtt.engine.secrets import players_view
from vtt.errors import Refused
from vtt.mapping.pieces import terrain_words
from vtt.model import Creature
from vtt.seats.view import summary_of
from vtt.ui.map.render import render
from vtt.ui.map.tokens.painting import token_pixmap
from vtt.ui.printing import drawing, strips
from vtt.ui.printing.foes import foe_strips
from vtt.ui.printing.paper import Page, Paper, Strip
from vtt.words import name_order

Pictures = Callable[[str], bytes | None]

_MAP_SHAPE = 0.8
_MAP_PIXELS = 2000
_MAP_TYPE = 2.1
"""The labels then come out at about seven points."""


@dataclass(frozen=True)
class PrintOptions:
    """What to print, and for whom."""

    sheets: bool = True
    foes: bool = True
    view: str | None = "plan"
    """The map's view; None for no map."""
    players: bool = False
    paper: str = "a4"
    only: str | None = None
    """One creature's sheet, in place of the party's."""


def printout(play: Play, pictures: Pictures, order: PrintOptions) -> Paper:
    """The pages for an order, given the unfiltered play. There may be none."""
    printer = _Printer(players_view(play) if order.players else play, pictures, order)
    if order.sheets:
        printer.sheets()
    if order.foes:
        printer.foe_list()
    if order.view:
        printer.map(order.view)
    return printer.paper


class _Printer:
    def __init__(self, play: Play, pictures: Pictures, order: PrintOptions) -> None:
        self.play, self.pictures, self.order = play, pictures, order
        self.paper = Paper(order.paper, play.campaign.name)
        self.full_sheet = play.ruleset.sheet_in_words
        sample = next((each for each in play.campaign.creatures.values() if each.sheet and self._is_open(each)), None)
        self.accent = (self.full_sheet(play, sample.id) if sample else SheetInWords("", (), ())).accent

    def _is_open(self, creature: Creature) -> bool:
        """Whether its sheet holds true numbers, and no stand-ins for secret ones."""
        return not self.order.players or self.play.numbers_known(creature.id)

    def _sheet(self, creature: Creature) -> SheetInWords:
        if self._is_open(creature):
            return self.full_sheet(self.play, creature.id)
        glance = at_a_glance(self.play.ruleset.summary(self.play, creature.id))
        return SheetInWords(glance.subtitle, glance.left, (), self.accent)

    def _token(self, creature: Creature) -> QImage:
        return token_pixmap(creature, 300, pictures=self.pictures).toImage()

    def _start(self, title: str, head: Strip, *more: Strip) -> Callable[[], Page]:
        """Begin a part on a new page. Returns what turns the page within it."""
        self.paper.new_page(self.accent, head, *more)
        return lambda: self.paper.new_page(self.accent, strips.running_head(title, self.accent))

    def sheets(self) -> None:
        creatures, here = self.play.campaign.creatures, self.play.scene.placements
        if self.order.only is None:
            chosen = [c for c in creatures.values() if c.side == "heroes" or (c.in_party and c.id in here)]
        elif self.order.only in creatures:
            chosen = [creatures[self.order.only]]
        else:
            raise Refused("The players don't know of that creature.")
        for creature in sorted(chosen, key=lambda creature: (creature.side != "heroes", creature.name)):
            if creature.sheet:
                self._character(creature)

    def _character(self, creature: Creature) -> None:
        sheet, accent, width = self._sheet(creature), self.accent, self.paper.column_width
        player = self.play.campaign.players.get(creature.player or "")
        aside = f"Played by {player.name[:40]}" if player else ""
        game, token = self.play.ruleset.name, self._token(creature)
        turn = self._start(creature.name, strips.masthead(creature.name, sheet.subtitle, game, accent, token, aside))

        def column(*blocks: Block) -> list[Strip]:
            return [strip for block in blocks for strip in strips.block_strips(block, width, accent)]

        badges = summary_of(self.play, creature.id).badges if creature.id in self.play.scene.placements else ()
        conditions = [badge.label for badge in badges] or creature.conditions
        left = column(*sheet.left, Block("Conditions", tuple(map(SheetItem, conditions)), blank_lines=2))
        left += column(Block("Belongings", tuple(map(SheetItem, creature.belongings)), blank_lines=1))[:-1]
        right = [*column(*sheet.right), strips.heading("Notes", accent)._replace(spare=not creature.notes.strip())]
        right += [*strips.paragraph(creature.notes, drawing.BODY, width), strips.RULED]
        self.paper.side_by_side((left, right), turn, strips.RULED)

    def foe_list(self) -> None:
        foes = [(each, self._sheet(each)) for each in self.play.present() if each.sheet and not each.in_party]
        if foes:
            head = strips.masthead("Foes", title_of(self.play.scene), self.play.ruleset.name, self.accent)
            turn = self._start("Foes", head)
            self.paper.snake(foe_strips(self.play, foes, self._token, self.paper.column_width), turn)

    def map(self, view: str) -> None:
        shape = _MAP_SHAPE / 2 if view == "side" else _MAP_SHAPE
        size = QSize(_MAP_PIXELS, round(_MAP_PIXELS * shape))
        # The dark cloth round an indoor map would only waste ink.
        sky = self.play.scene.open_sky or view == "side"
        drawn = render(
            self.play, self.pictures, view, size, sky=sky, for_players=self.order.players, type_scale=_MAP_TYPE
        )
        image = QImage(size, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, drawn)

        def paint(painter: QPainter, box: QRectF) -> None:
            painter.drawImage(box, image)
            drawing.outline(painter, self.accent, None, 1)
            painter.drawRect(box)

        title, day = title_of(self.play.scene), f"Day {self.play.campaign.day}"
        head = strips.masthead(title, day, self.play.ruleset.name, self.accent)
        turn = self._start(title, head, Strip(self.paper.width * shape, paint), Strip(12))
        self.paper.snake(self._key(), turn)

    def _key(self) -> Iterator[Strip]:
        """Each span, with its terrain and whoever is in it."""
        scene = self.play.scene
        for span in sorted(scene.spans.values(), key=lambda span: (span.sky, name_order(span.name))):
            here = [self.play.name(who) for who, place in scene.placements.items() if place.span == span.id]
            if here or not (span.sky or (self.order.players and not span.explored)):
                terrain = [f"{f.name or f.piece.title()} ({terrain_words(f)})" for f in scene.features_in(span.id)]
                text = "\n".join(filter(None, ("; ".join(dict.fromkeys(terrain)), ", ".join(here))))
                name = span.title
                item = SheetItem(name, "" if span.sky else f"level {span.level}", text)
                lines = list(strips.item_strips(item, self.paper.column_width, self.accent))
                yield from (strip._replace(keep=strip is not lines[-1]) for strip in lines)
