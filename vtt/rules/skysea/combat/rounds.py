"""A fight: the two sides' rounds and its end."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar, Literal

from vtt.engine import Command, Giver, Line, Option, Play, Refusal, plain
from vtt.engine.standing_orders import ask_again
from vtt.model import Campaign
from vtt.model.record import differing
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.braces import most_wanted
from vtt.rules.skysea.character.armaments import gather
from vtt.rules.skysea.character.sheet import Sheet, sheet_of
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.log import names, say
from vtt.rules.skysea.combat.recovery import calm_down, catch_breath, count_scene
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import Fight, fight_of, find, set_state, start, stop
from vtt.rules.skysea.combat.turns import begin_turn, end_turn
from vtt.rules.skysea.space.falling import lose_to_skysea
from vtt.words import listed, unnumbered

Camp = Literal["heroes", "foes"]


def camp_of(play: Play, who: str) -> Camp | None:
    """The round in which a creature takes turns; None when it takes none."""
    campaign = play.campaign
    place = campaign.scenes[play.scene_id].placements.get(who)
    creature = campaign.creatures.get(who)
    if place is None or creature is None or creature.status != "present" or creature.side == "neutral":
        return None
    sheet = creature.sheet
    if (
        type(sheet) is not Sheet
        or place.stance == "plunging"
        or not (sheet.life or sheet.soul in ("dying", "detached"))
    ):
        return None
    # A forecast has no GM to send in those who lie in wait.
    return "heroes" if creature.side != "foes" else None if not play.whole_fight and play.staged(who) else "foes"


def members(play: Play, camp: Camp) -> list[str]:
    """Those who take a turn in each of this side's rounds."""
    return [who for who in play.scene.placements if camp_of(play, who) == camp and role_of(play, who).combatant]


def lurking(play: Play) -> list[str]:
    """The foes who are staged unseen on ground that the party knows."""
    scene = play.scene
    unseen = (who for who, place in scene.placements.items() if place.unseen and scene.spans[place.span].known)
    return [who for who in unseen if play.creature(who).side == "foes" and is_up(play, who)]


def winner(play: Play) -> Camp | None:
    """The side that is left, once the other has nobody up."""
    up = {"heroes": False, "foes": False}
    for who in play.scene.placements:
        if (camp := camp_of(play, who)) and not up[camp]:
            up[camp] = sheet_of(play, who).life > 0 and role_of(play, who).combatant
            if up["heroes"] and up["foes"]:
                return None
    return "heroes" if up["heroes"] else "foes"


def open_round(play: Play, number: int, side: Literal["first", "heroes", "foes"], waiting: list[str]) -> None:
    set_state(play, fight=Fight(round=number, side=side, waiting=tuple(waiting)))
    ask_again(play)
    for row in find(play, "plunging"):
        if play.creature(row.on).in_party != (side == "foes"):
            start(play, row.but(amount=1))
    if waiting:
        say(play, f"Round {number}: " + {"first": "first strikers"}.get(side, f"the {side}"), kind="round")


async def _confirm_losses(play: Play) -> None:
    for who in [row.on for row in find(play, "plunging") if row.amount]:

        def options(who: str = who) -> Iterator[Option]:
            if find(play, "plunging", who):
                yield Option(None, "lost", f"{play.name(who)} is lost", tip="Nobody comes back from the Skysea.")
                yield Option(None, "one-more-round", "One more round", tip="A rescue is still possible.")

        if find(play, "plunging", who):
            answer = await play.offer("plunging", f"Nobody has rescued {play.name(who)}", options, must=True)
            if answer and answer.offer == "lost":
                lose_to_skysea(play, who)
            for row in find(play, "plunging", who):
                start(play, row.but(amount=0))


async def next_round(play: Play) -> None:
    """Hand over to the other side; or back again, if it has nobody to act."""
    for _ in range(2):
        for row in find(play, "turn"):
            await end_turn(play, row.on)
        stop(play, "bolstered")
        await _confirm_losses(play)
        fight = fight_of(play)
        if fight is None:
            return
        camp: Camp = "heroes" if fight.side == "foes" else "foes"
        waiting = members(play, camp)
        open_round(play, fight.round + (camp == "heroes"), camp, waiting)
        if waiting:
            return


async def keep_round(play: Play, before: Campaign) -> None:
    """Strike out those who can no longer act, and go on when nobody is left to."""
    fight = fight_of(play)
    if fight is None:
        return
    camp, scene, earlier = "foes" if fight.side == "foes" else "heroes", play.scene, before.scenes.get(play.scene_id)
    placed, waiting, acted = scene.placements, fight.waiting, fight.acted
    if (
        earlier
        and earlier.spans is scene.spans
        and (earlier.placements is placed or earlier.placements.keys() == placed.keys())
    ):
        suspects = differing(play.campaign.creatures, before.creatures) + differing(placed, earlier.placements)
    else:
        suspects, acted = list(waiting), tuple(who for who in acted if who in placed)
    if gone := [who for who in suspects if who in waiting and camp_of(play, who) != camp]:
        waiting = tuple([who for who in waiting if who not in gone])
    if len(waiting) < len(fight.waiting) or len(acted) < len(fight.acted):
        set_state(play, fight=fight.but(waiting=waiting, acted=acted))
    if not waiting and (winner(play) is None or (fight.acted and _in_peril(play))):
        await next_round(play)


def _in_peril(play: Play) -> bool:
    """Whether turns still matter in a fight that is decided."""
    return bool(find(play, "plunging")) or any(
        camp_of(play, who) and not is_up(play, who) for who in play.scene.placements
    )


class EndRound(Command):
    """End a side's round. Those who have not acted forego, and the dying roll."""

    tag: ClassVar[str] = "skysea.end-round"
    given_by: ClassVar[Giver] = "owner"
    is_edit: ClassVar[bool] = False
    foe: str | None = None
    """A foe who would lose a turn, which makes the round the GM's to end."""

    def involves(self) -> tuple[str, ...]:
        return (self.foe,) if self.foe else ()

    def acts_for(self, play: Play) -> tuple[str, ...] | None:
        """The heroes who would lose a turn. The foes' round is the GM's to end."""
        fight = fight_of(play)
        if fight is None or fight.side == "foes" or self.foe:
            return None
        return tuple(who for who in fight.waiting if play.creature(who).side == "heroes")

    def label(self, play: Play) -> str:
        fight = fight_of(play)
        return f"End {'foe' if fight and fight.side == 'foes' else 'hero'} round"

    def barred(self, play: Play) -> Refusal | None:
        return None if fight_of(play) else Refusal("No fight is under way.", waivable=False)

    async def run(self, play: Play) -> None:
        fight = fight_of(play)
        assert fight is not None
        idle = [who for who in fight.waiting if is_up(play, who)]
        if idle and play.narrate:
            seen = [who for who in idle if not play.ruleset.unnoticed(play, who)]
            say(
                play,
                f"{names(play, seen) or 'The other side'} {'forego' if seen[1:] else 'foregoes'} an action",
                kind="move",
            )
        for who in fight.waiting:
            if who in play.scene.placements and is_up(play, who):
                await begin_turn(play, who)
                change(play, who, **{str(most_wanted(play, who)): 1})
                await end_turn(play, who)
        for who in fight.waiting:
            if who not in idle and camp_of(play, who) and (soul := sheet_of(play, who).soul):
                await TakeAction(who=who, action="survive" if soul == "dying" else "return").run(play)
        await next_round(play)


def _beaten(play: Play) -> tuple[Line, ...]:
    foes = (each for each in play.present() if each.side == "foes" and each.sheet and not play.staged(each.id))
    kinds = Counter(unnumbered(each.name) for each in foes if not is_up(play, each.id))
    beaten = listed([f"{count} × {name}" if count > 1 else name for name, count in kinds.items()])
    return (plain(f"Beaten: {beaten}").but(notable=True),) if beaten else ()


class EndFight(Command):
    tag: ClassVar[str] = "skysea.end-fight"
    given_by: ClassVar[Giver] = "gm"
    is_edit: ClassVar[bool] = False
    catch_breath: bool = True
    gather: bool = True

    def label(self, play: Play) -> str:
        return "End the fight"

    def barred(self, play: Play) -> Refusal | None:
        return None if fight_of(play) else Refusal("No fight is under way.", waivable=False)

    async def run(self, play: Play) -> None:
        set_state(play, fight=None, engaged=())
        ask_again(play)
        say(play, "The fight is over", kind="round", lines=_beaten(play))
        await calm_down(play, list(play.scene.placements))
        party = [each.id for each in play.present() if each.in_party and each.sheet]
        count_scene(play, party)
        up = [who for who in party if is_up(play, who)]
        for who in up if self.gather else ():
            gather(play, who)
        if self.catch_breath and up:
            say(play, "The party catches its breath")
            for who in up:
                catch_breath(play, who)
