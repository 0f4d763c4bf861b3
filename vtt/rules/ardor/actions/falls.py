"""Falls. The game has no rule for them, so this one is ours: the ground attacks, and Climb breaks the fall."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from vtt.engine import Option, Play
from vtt.engine.footing import LostFooting, set_down
from vtt.rules.ardor.actions.attacks import suffer
from vtt.rules.ardor.actions.base import SkillTest
from vtt.rules.ardor.character.sheet import able
from vtt.rules.ardor.content.catalog import rule, skill_of
from vtt.rules.ardor.rolls.chances import MOST_SUCCESSES
from vtt.rules.ardor.rolls.pool import usual
from vtt.words import counted, listed

BREAK_FALL = "break-fall"
_CLIMB = "climb"


class _BreakFall(SkillTest):
    takes_turn: ClassVar[bool] = False
    purpose: ClassVar[str] = "to break the fall"

    def doing(self, play: Play) -> str:
        return "tries to break the fall"


def _loss(fall: LostFooting) -> int:
    """A point of Vigor for each level, and no more than an attack could take."""
    return MOST_SUCCESSES if fall.drop is None else max(0, min(MOST_SUCCESSES, fall.drop))


def _question(play: Play, falls: Sequence[LostFooting]) -> str:
    """The players read it too, so it names only those whom they see."""
    seen = [play.name(each.who) for each in falls if not play.staged(each.who)]
    return f"{listed(seen) or 'Someone'} {'fall' if len(seen) > 1 else 'falls'}. How hard is the landing?"


def _choices(play: Play, falls: Sequence[LostFooting], *, certain: bool) -> Iterator[Option]:
    if not falls:
        return
    least, most = min(map(_loss, falls)), max(map(_loss, falls))
    skill, tip = skill_of(play, _CLIMB).name, rule("falls")
    label, rolls = f"{'All roll' if len(falls) > 1 else 'Roll'} {skill}", counted(len(falls), "roll")
    yield Option(None, BREAK_FALL, label, f"{rolls}: each success saves 1 Vigor", tip, urgent=True)
    yield Option(
        None, "fall", "No roll", f"{'up to ' * (least < most)}−{most} Vigor", "They take the whole of the fall."
    )
    if certain:
        yield Option(None, "unharmed", "No harm", tip="They land softly: in water, in hay, or by the GM's word.")


async def hit_the_ground(play: Play, fall: LostFooting, *, rolls: bool = False) -> None:
    """The harm of a fall, for someone who has been set down."""
    loss = _loss(fall)
    if rolls and able(play, fall.who):
        await _BreakFall(who=fall.who, pool=usual(play, fall.who, _CLIMB)).run(play)
        loss -= int(play.results["successes"])
    if loss > 0 and able(play, fall.who):
        await suffer(play, fall.who, loss, "body")


async def lose_footing(play: Play, falls: Sequence[LostFooting], *, certain: bool = False) -> None:
    """Everyone comes down, and one question settles the harm. Fliers, markers and those who are out take none."""
    hurt = [each for each in falls if _loss(each) and able(play, each.who) and play.place(each.who).stance != "flying"]
    set_down(play, falls, certain=certain)

    def left() -> list[LostFooting]:
        """The GM may have removed someone in the meantime."""
        return [each for each in hurt if able(play, each.who)]

    taken = await play.offer(
        "fall",
        _question(play, left()),
        lambda: _choices(play, left(), certain=certain),
        must=certain,
        pass_label="No harm",
    )
    if taken and taken.offer != "unharmed":
        for each in left():
            await hit_the_ground(play, each, rolls=taken.offer == BREAK_FALL)
