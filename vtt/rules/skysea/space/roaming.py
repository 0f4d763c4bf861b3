"""The way to anywhere outside a fight, where a move may be of any length."""

from collections import deque
from typing import NamedTuple

from vtt.engine import Play
from vtt.model import Spot
from vtt.rules.skysea.space.movement import cant_step, steps_from

_MOST_SEARCHED = 5000


class _Reached(NamedTuple):
    order: int
    spot: Spot
    through: tuple[str, ...]
    """The spans that were entered on the way."""


class _Roaming:
    """Where any number of Repositions and climbs lead. The search goes on from where the last question left it."""

    def __init__(self, play: Play, who: str, ceiling: int) -> None:
        self.play, self.who, self.ceiling = play.fork(), who, ceiling
        start = play.place(who)
        self.waiting: deque[Spot] = deque([start])
        self.reached: dict[str, dict[int, _Reached]] = {start.span: {start.height: _Reached(0, start, ())}}
        self.left, self.count = _MOST_SEARCHED, 0

    def way_to(self, to: Spot) -> tuple[str, ...] | None:
        play, who, graph = self.play, self.who, self.play.graph
        near = {to.span, *graph.ways(to.span), *graph.above(to.span), *play.scene.spans[to.span].over}
        found = sorted(each for span in near for each in self.reached.get(span, {}).values())
        while True:
            for each in found:
                if each.spot.span in near and not cant_step(play, who, each.spot, to, climbing=True):
                    return each.through
            if not (self.waiting and self.left):
                return None
            found = self._widen(self.waiting.popleft())

    def _widen(self, start: Spot) -> list[_Reached]:
        self.left -= 1
        through, found = self.reached[start.span][start.height].through, []
        for step in steps_from(self.play, self.who, start, climbing=True):
            if step.height not in self.reached.get(step.span, ()) and self.play.scene.elevation(step) <= self.ceiling:
                self.count += 1
                found.append(_Reached(self.count, step, through if step.span == start.span else (*through, step.span)))
                self.reached.setdefault(step.span, {})[step.height] = found[-1]
                self.waiting.append(step)
        return found


_roaming: _Roaming | None = None


def way_to(play: Play, who: str, to: Spot) -> tuple[str, ...] | None:
    """The spans entered before the last step, if any number of Repositions and climbs lead there.

    A drag asks again for each span that it enters.
    """
    global _roaming
    ceiling = max(play.scene.elevation(to), play.elevation(who), play.graph.highest)
    last, key = _roaming, (play.scene_id, who, ceiling)
    if last is None or last.play.campaign is not play.campaign or (last.play.scene_id, last.who, last.ceiling) != key:
        last = _roaming = _Roaming(play, who, ceiling)
    return last.way_to(to)
