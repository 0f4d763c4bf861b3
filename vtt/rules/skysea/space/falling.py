"""Falls: onto ground, off an edge, and into the Skysea."""

from collections.abc import Iterator
from functools import partial
from math import dist
from typing import ClassVar

from vtt.engine import Command, CreatureCommand, Giver, Option, Play, Refusal, RollingCommand
from vtt.model import Point, Span, Spot
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, write
from vtt.rules.skysea.combat.damage import NOBODY_DIES, change, is_up, leave_threshold
from vtt.rules.skysea.combat.log import remark, say, span_name, spans
from vtt.rules.skysea.combat.state import Lasting, find, start, stop, stop_where
from vtt.rules.skysea.rolls.check import Check, Marks
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.movement import clears_walls, go, known_ways, rides_wind, walled
from vtt.rules.skysea.space.range import airborne, overlooks


def lands_softly(play: Play, who: str) -> bool:
    return rides_wind(play, who) or "soft-landing" in stats(play, who).gifts


def bruise(play: Play, who: str, amount: int) -> None:
    """Falling damage, which ignores Armor."""
    if amount > 0 and lands_softly(play, who):
        remark(play, who, "{0} takes no harm from the fall")
    elif amount > 0:
        change(play, who, "Fall", life=-amount, guard=-amount)


def ground_beneath(play: Play, who: str) -> Spot:
    """Where a fall straight down ends. In open sky, nowhere: the same span."""
    place = play.place(who)
    for row in find(play, "afloat", who):
        perch = play.scene.features.get(row.spot.feature or "") if row.spot else None
        if row.spot and perch and perch.span == place.span and row.spot.height <= min(perch.height, place.height):
            return row.spot
    return Spot(span=place.span, at=None if place.feature else place.at)


def drop_to(play: Play, who: str, to: Spot) -> int | None:
    """The height of a fall; None when it has no bottom."""
    return None if play.scene.spans[to.span].sky else play.elevation(who) - play.scene.elevation(to)


def fall_words(play: Play, who: str, to: Spot) -> str:
    drop = drop_to(play, who, to)
    if drop is None:
        return "No bottom"
    return f"Fall {drop}: " + ("no harm" if lands_softly(play, who) else f"−{drop} Guard, −{drop} Life")


async def fall(play: Play, who: str, to: Spot | None = None, *, times: int = 1) -> None:
    """Fall to a spot, or straight down."""
    to = to or ground_beneath(play, who)
    drop = drop_to(play, who, to)
    stop(play, "afloat", who)
    leave_threshold(play, who)
    if drop is None:
        await _fall_into_sky(play, who, to)
        return
    path = go(play, who, to, "standing")
    if drop <= 0:
        return
    harm = drop * times

    async def soften() -> None:
        nonlocal harm
        check = Check(play, who, "maneuver", "soft-landing").as_challenge(Marks())
        check.aside = True
        harm = {"success": 0, "partial": harm // 2, "failure": harm}[await check.make("{0} tries to break the fall")]

    if play.narrate and is_up(play, who) and not lands_softly(play, who):
        tip = "Maneuver against 2 and 5. A success takes no harm, and a partial half."
        offer = Offer(Option(None, "soften", "Allow a challenge to break the fall", tip=tip), soften)
        await window(play, "fall", lambda: f"{play.name(who)} falls", lambda: [offer], late=True)
    if play.narrate:
        say(play, f"{{0}} falls {spans(drop)} onto {span_name(play, to.span)}", who, kind="fall", path=path)
    bruise(play, who, harm)


def handhold(play: Play, who: str) -> Spot | None:
    """Where catching hold leaves a creature: where it was, or for one in open sky the nearest ground."""
    place, scene = play.place(who), play.scene
    if not scene.spans[place.span].sky or place.stance == "flying":
        return place.spot
    beside = (span for span, _ in known_ways(play, who, place.span))
    shores = (span for span in beside if not scene.spans[span].sky and overlooks(play, span, place.span))
    shore = min(shores, key=lambda span: abs(scene.spans[span].level - place.height), default=None)
    return Spot(span=shore) if shore else None


def hold_option(who: str) -> Option:
    tip = "Maneuver against 2 and 5. A success holds on, and so does a partial, for 1 Stamina."
    return Option(who, "catch-hold", "Catch hold", "Maneuver 2/5", tip, urgent=True)


async def catch_hold(play: Play, who: str, hold: Spot) -> bool:
    """Roll to stay out of the Skysea."""
    outcome = await Check(play, who, "maneuver", "catch-hold").as_challenge(Marks()).make("{0} grabs for the edge")
    if outcome != "failure" and hold.span != play.place(who).span and play.scene.has(hold):
        go(play, who, hold, "standing")
        remark(play, who, f"{{0}} climbs onto {span_name(play, hold.span)}")
    if outcome == "partial":
        change(play, who, stamina=-1)
    return outcome != "failure"


async def _fall_into_sky(play: Play, who: str, to: Spot) -> None:
    caught = False

    async def grab(hold: Spot) -> None:
        nonlocal caught
        caught = await catch_hold(play, who, hold)

    def offers() -> Iterator[Offer]:
        if is_up(play, who) and (hold := handhold(play, who)):
            yield Offer(hold_option(who), partial(grab, hold))

    question = f"{play.name(who)} is falling, with no ground below"
    await window(play, "no-bottom", lambda: question, offers, pass_label="Fall")
    if not caught and who in play.scene.placements and to.span in play.scene.spans:
        plunge(play, who, to)


def plunge(play: Play, who: str, to: Spot) -> None:
    """Start the fall into the Skysea, in a span of open sky."""
    shores = [span for span in play.scene.ground_spans() if span.known] if play.house_rule(NOBODY_DIES) else []
    if shores:
        here = play.place(who)
        shore = min(shores, key=lambda span: (span.id != here.span, _remoteness(span, to.at)))
        path = go(play, who, Spot(span=shore.id, at=here.at if shore.id == here.span else None), "standing")
        stop(play, "held", who)
        say(play, f"A gust throws {{0}} back onto {span_name(play, shore.id)}", who, kind="move", path=path)
        return
    below = Spot(span=to.span, at=to.at, height=max(-10_000, min(0, play.elevation(who)) - 1))
    path = go(play, who, below, "plunging")
    stop(play, "held", who)
    start(play, Lasting(kind="plunging", on=who, by=who))
    say(play, "{0} plunges toward the Skysea", who, kind="fall", path=path)
    remark(play, who, "There is one round for a rescue")


def lose_to_skysea(play: Play, who: str) -> None:
    write(play, who, life=0, guard=0, stamina=0, awareness=0, soul="gone")
    stop_where(play, lambda row: row.on == who)
    say(play, "{0} is lost to the Skysea", who, kind="fall", notable=True)


def _remoteness(span: Span, point: Point | None) -> float:
    """How far a span is from a point; with no point, from the near side of the map, where a fall is seen."""
    if not span.outline:
        return 0
    x, y = (sum(axis) / len(axis) for axis in zip(*span.outline, strict=True))
    return dist((x, y), point) if point else -y


def edges(play: Play, who: str, toward: Point | None = None) -> list[Spot]:
    """Where someone who is pushed might fall: off high ground, over a drop at the span's border, or the nearest rim."""
    scene, place = play.scene, play.place(who)
    if airborne(play, place):
        return []
    span = scene.spans[place.span]
    found = [Spot(span=place.span)] if place.height > 0 else []
    ways = [
        other for other, link in known_ways(play, who, span.id) if link.kind in ("open", "gap") and not link.is_wall
    ]
    ways += [other for other in play.graph.open_below(span.id) if play.knows(who, scene.spans[other])]
    lower = [other for other in ways if not scene.spans[other].sky and scene.spans[other].level < span.level]
    sky = [other for other in ways if scene.spans[other].sky]
    sky.sort(key=lambda other: _remoteness(scene.spans[other], toward or place.at))
    return found + [Spot(span=other) for other in dict.fromkeys(lower + sky[:1])]


async def offer_edge(play: Play, who: str) -> None:
    """Offer the GM a push over the edge, after a successful Shove. The default is no."""

    def offers() -> Iterator[Offer]:
        if who in play.scene.placements and "unshakable" not in stats(play, who).gifts:
            for to in edges(play, who):
                where = span_name(play, to.span) if play.narrate else ""
                cost = fall_words(play, who, to) if play.narrate else ""
                yield Offer(
                    Option(None, "over-the-edge", f"Over, to {where}", cost, variant=to.span, on=who),
                    partial(fall, play, who, to),
                )

    await window(play, "edge", lambda: f"Does {play.name(who)} go over the edge?", offers, pass_label="No")


class Fall(CreatureCommand, RollingCommand):
    """A fall or a jump down: to the ground of the creature's span, or over the edge. It is not a turn."""

    tag: ClassVar[str] = "skysea.fall"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    to: Spot | None = None

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} falls"

    def barred(self, play: Play) -> Refusal | None:
        scene, place = play.scene, play.place(self.who)
        to = self.to or ground_beneath(play, self.who)
        if to.span not in scene.spans or (to.feature and to.feature not in scene.features):
            return Refusal("That place is no longer on the map.", waivable=False)
        if type(play.creature(self.who).sheet) is not Sheet or place.stance == "plunging":
            return Refusal(f"{play.name(self.who)} can't fall any further.", waivable=False)
        drop = drop_to(play, self.who, to)
        if drop is not None and drop <= 0:
            return Refusal("There is no drop there.", waivable=False)
        beneath = to.span in play.graph.open_below(place.span) and play.knows(self.who, scene.spans[to.span])
        if to.span == place.span or beneath:
            return None
        link = play.way(self.who, place.span, to.span)
        reason = walled(play, link, aloft=clears_walls(play, self.who)) if link else "That is not below."
        return Refusal(reason) if reason else None

    async def run(self, play: Play) -> None:
        await fall(play, self.who, self.to and self.to.but(threshold=None))


class Lose(Command):
    """The GM confirms that someone who is plunging is gone."""

    tag: ClassVar[str] = "skysea.lose"
    given_by: ClassVar[Giver] = "gm"
    who: str

    def label(self, play: Play) -> str:
        return f"{play.name(self.who)} is lost to the Skysea"

    def barred(self, play: Play) -> Refusal | None:
        plunging = play.place(self.who).stance == "plunging" and sheet_of(play, self.who).soul != "gone"
        return None if plunging else Refusal(f"{play.name(self.who)} is not plunging.", waivable=False)

    async def run(self, play: Play) -> None:
        lose_to_skysea(play, self.who)
