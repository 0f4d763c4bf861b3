"""Carrying a group by one of its members. The others follow in formation, into the same span."""

from PySide6.QtCore import QTimer

from vtt.engine.commands.groups import Destination, MoveGroup, PlaceGroup, group_name
from vtt.geometry import plane
from vtt.geometry.formation import formation
from vtt.model import Point, Spot
from vtt.ui.map.core import captions
from vtt.ui.map.core.labels import Style
from vtt.ui.map.core.state import MapState
from vtt.ui.map.input.drop_preview import DropPreview
from vtt.ui.map.input.token_move import TokenMove
from vtt.ui.widgets.keys import key_name
from vtt.words import capitalised

_GAP = 4.2
"""Between two figures, in the units that terrain is drawn in."""
_MOST_LINES = 4


class GroupMove(TokenMove):
    def __init__(self, state: MapState, who: str, lingering: QTimer, members: tuple[str, ...]) -> None:
        super().__init__(state, who, lingering)
        self.members = members
        self._verdict: tuple[object, str, Style, set[str]] | None = None

    @property
    def placing(self) -> bool:
        return self.shift and not self.seat.for_players

    def _moves(self, lead: Spot) -> tuple[Destination, ...]:
        board, places = self.state.board, self.places
        span, homes = board.scene.spans[lead.span], board.homes
        rooms = [
            room.outline for room in places.floors.rooms.values() if room.level == span.level and room.id != span.id
        ]

        def fits(point: Point) -> bool:
            return plane.contains(span.outline, point) and not any(plane.contains(room, point) for room in rooms)

        followers = [who for who in self.members if who != self.who and who in homes]
        offsets = {who: plane.offset(homes[self.who].point, homes[who].point) for who in followers}
        taken = [home.point for who, home in homes.items() if home.span == span.id and who not in self.members]
        taken += [piece.at for piece in places.features_in[span.id]]
        points = formation(places.home(lead).point, offsets, _GAP * places.unit, fits, taken)

        def spot(who: str) -> Spot:
            if lead.feature:
                return lead
            flying = max(0, round(homes[who].elevation) - span.level) if homes[who].aloft and not span.roofed else 0
            return Spot(span=span.id, at=points[who], height=lead.height if span.sky else flying)

        return Destination(who=self.who, to=lead), *(Destination(who=who, to=spot(who)) for who in followers)

    def _judge(self, moves: tuple[Destination, ...]) -> tuple[str, Style, set[str]]:
        """What the drop would do, in words, and who would stay behind."""
        play = self.seat.play
        where = captions.spot_words(self.state.board, moves[0].to)
        if self.placing:
            everyone = group_name(play, [move.who for move in moves])
            return captions.joined(f"Put {everyone} here", where, by="\n"), "aim", set()
        alike: dict[str, list[str]] = {}
        staying = set()
        for move, action in MoveGroup(moves=moves).own_moves(play):
            if action.refusal:
                staying.add(move.who)
            words = f"Left behind: {action.refusal.reason.rstrip('.')}" if action.refusal else action.label
            alike.setdefault(words, []).append(move.who)
        lines = [capitalised(group_name(play, some)) + " · " + words for words, some in alike.items()]
        hint = f"Hold {key_name('Shift')} to put them all there" if staying and not self.seat.for_players else ""
        text = captions.joined(*lines[:_MOST_LINES], where, hint, by="\n")
        return text, "barred" if len(staying) == len(moves) else "aim", staying

    def show(self, with_odds: bool = False) -> None:
        """The rules are asked again only when the place differs for them, not for every pixel."""
        if self.spot is None:
            self.state.show(None)
            return
        moves, question = self._moves(self.spot), (self.spot.but(at=None), self.placing, self.seat.play)
        if self._verdict is None or self._verdict[0] != question:
            self._verdict = question, *self._judge(moves)
        _, text, style, staying = self._verdict
        going = [move for move in moves if move.who not in staying] or list(moves)
        followers = tuple((move.who, move.to) for move in going[1:])
        self.state.show(DropPreview(going[0].who, going[0].to, text, style, followers))

    def drop(self) -> None:
        self.state.show(None)
        if self.spot is None:
            self.seat.say("There is no span there.")
            return
        moves = self._moves(self.spot)
        self.seat.do(PlaceGroup(moves=moves) if self.placing else MoveGroup(moves=moves))
