"""Moving on the map: a quick move stays in its span, and a Dash crosses a link."""

from collections import deque
from typing import ClassVar

from vtt.engine import Command, Event, Giver, Play, Refusal
from vtt.errors import Refused
from vtt.model import Spot
from vtt.rules.ardor.actions.base import CharacterAction, PoolAction
from vtt.rules.ardor.character.sheet import able, cant_act
from vtt.rules.ardor.combat.state import conflict_of, span_name
from vtt.rules.ardor.combat.turns import note_dash


def _flies(play: Play, who: str) -> bool:
    return play.place(who).stance == "flying"


def _blocked(play: Play, who: str, here: str, there: str) -> str:
    """Why a character can't go from one span straight to another; empty when they can."""
    link, spans = play.way(who, here, there), play.scene.spans
    if link is None:
        return "Too far: a Dash crosses one link"
    if _flies(play, who) and not (link.is_wall and (spans[here].roofed or spans[there].roofed)):
        return ""
    if spans[there].sky and not _flies(play, who):
        return "No ground there"
    return f"A {link.obstacle} is in the way" if link.obstacle else ""


def next_spans(play: Play, who: str, span: str | None = None) -> list[str]:
    """Where one Dash can go from a span, by default the character's own."""
    here = span or play.place(who).span
    return [there for there in play.graph.ways(here) if not _blocked(play, who, here, there)]


def walks(play: Play, who: str) -> dict[str, int]:
    """Every span that a character can get to, with the links that it takes."""
    links = {play.place(who).span: 0}
    queue = deque(links)
    while queue:
        here = queue.popleft()
        for there in next_spans(play, who, here):
            if there not in links:
                links[there] = links[here] + 1
                queue.append(there)
    return links


def _walk(play: Play, who: str, to: Spot) -> None:
    """Go by the shortest way, and enter each span on it."""
    links, span, through = walks(play, who), to.span, list[str]()
    while links.get(span, 0) > 1:
        nearer = (each for each in play.graph.ways(span) if links.get(each) == links[span] - 1)
        span = next(each for each in nearer if not _blocked(play, who, each, span))
        through.insert(0, span)
    play.entered += [(who, each) for each in through]
    go(play, who, to, "moves")


def _footing(play: Play, who: str, to: Spot) -> Refusal | None:
    if not play.scene.has(to):
        raise Refused("That place is not on the map")
    if not all(play.knows(who, play.scene.features[each]) for each in (to.feature, to.threshold) if each):
        return Refusal("There is nothing to stand on there")
    return Refusal("No ground there") if play.scene.in_mid_air(to) and not _flies(play, who) else None


def go(play: Play, who: str, to: Spot, verb: str) -> None:
    old = play.place(who)
    stance = "standing" if not play.scene.in_mid_air(to) else "flying" if _flies(play, who) else "floating"
    play.put(old.moved(to).but(stance=stance))
    # Whoever arrives in a span sees it, so its name is no secret.
    where = play.scene.spans[to.span].name or span_name(play, to.span)
    text = f"{play.name(who)} {verb} {'within' if old.span == to.span else 'to'} {where}"
    play.log(Event(text=text, kind="move", actor=who, path=(old.spot, to)))


class QuickMove(CharacterAction):
    """A free move. Outside a conflict nobody is in a hurry, and it goes as far as there is a way."""

    tag: ClassVar[str] = "ardor-quick-move"
    to: Spot

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} moves"

    def waivable(self, play: Play) -> Refusal | None:
        refusal = _footing(play, self.who, self.to) or cant_act(play, self.who)
        if refusal or self.to.span == play.place(self.who).span:
            return refusal
        if conflict_of(play):
            return Refusal("A quick move stays within the span")
        return None if self.to.span in walks(play, self.who) else Refusal("No way there on foot")

    async def run(self, play: Play) -> None:
        _walk(play, self.who, self.to)


class March(Command):
    """Outside a conflict, all of the party who can walk to a span go there in one step."""

    tag: ClassVar[str] = "ardor-march"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    span: str

    def label(self, play: Play) -> str:
        return f"The party goes to {span_name(play, self.span)}"

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        return tuple(who for who in self._walkers(play) if play.creature(who).side == "heroes") or None

    def _walkers(self, play: Play) -> list[str]:
        party = [each.id for each in play.present() if each.in_party and able(play, each.id)]
        return [who for who in party if walks(play, who).get(self.span)]

    def barred(self, play: Play) -> Refusal | None:
        if conflict_of(play):
            return Refusal("Not during a conflict")
        return None if self._walkers(play) else Refusal("Nobody has a way there", waivable=False)

    async def run(self, play: Play) -> None:
        for who in self._walkers(play):
            _walk(play, who, Spot(span=self.span))


def marches(play: Play) -> list[March]:
    """One for each span that some of the party could walk to, the nearest first."""
    if conflict_of(play):
        return []
    starts = {play.place(each.id).span: each.id for each in play.present() if each.in_party and able(play, each.id)}
    spans = (span for who in starts.values() for span, links in walks(play, who).items() if links)
    return [March(span=span) for span in dict.fromkeys(spans) if not play.scene.spans[span].sky]


class Dash(PoolAction):
    tag: ClassVar[str] = "ardor-dash"
    purpose: ClassVar[str] = "to dash"
    only_moves: ClassVar[bool] = True
    to: Spot

    def doing(self, play: Play) -> str:
        return f"makes a dash for {span_name(play, self.to.span)}"

    def impossible(self, play: Play) -> str | None:
        stays = play.scene.has(self.to) and play.place(self.who).span == self.to.span
        return "Within a span, a quick move is free" if stays else None

    def waivable(self, play: Play) -> Refusal | None:
        refusal = _footing(play, self.who, self.to)
        reason = _blocked(play, self.who, play.place(self.who).span, self.to.span)
        return Refusal(reason) if reason else refusal

    async def follow(self, play: Play, successes: int) -> None:
        if successes:
            _footing(play, self.who, self.to)  # The GM may have changed the map while the dice were out.
            go(play, self.who, self.to, "dashes")
            note_dash(play, self.who)
