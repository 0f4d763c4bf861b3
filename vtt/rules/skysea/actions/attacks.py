"""Melee, ranged and thrown attacks, the jump attack, and Grab."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from vtt.engine import Choice, Field, Option, Outcome, Play
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.armaments import ROCK, less, let_go, loose, melee_arms, shoots, strikes
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.attack import Attack, can_strike
from vtt.rules.skysea.combat.holds import BREAK_FREE, HOLD, SHOVE, held_afar, hold, no_hand, shove, too_large, wrestle
from vtt.rules.skysea.combat.log import say, spans
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.state import find, stop
from vtt.rules.skysea.content.catalog import name_of
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.rolls.reaction_window import Offer, window
from vtt.rules.skysea.space.falling import bruise, fall, lands_softly
from vtt.rules.skysea.space.movement import blocker, clears_walls, flies, floats, go, pinned, walled
from vtt.rules.skysea.space.range import airborne, ground_in_reach, known_name
from vtt.rules.skysea.terms import DIE_SIZES


class Armed(ActionRule):
    """An attack with a choice of weapon."""

    aims = "foe"
    none_fit = ""

    def arms(self, play: Play, act: TakeAction) -> list[Arm]:
        """The arms that could make the attack, the default first."""
        raise NotImplementedError

    def weapon(self, play: Play, act: TakeAction) -> Arm:
        arms = self.arms(play, act)
        if act.using is None and find(play, "held", act.who):
            return next((arm for arm in arms if "close" in arm.properties), arms[0])
        return next((arm for arm in arms if arm.id == act.using), arms[0])

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        arms = self.arms(play, act)
        if act.using and all(arm.id != act.using for arm in arms):
            name = name_of(play.campaign, Arm, act.using).lower()
            in_hand = act.using in sheet_of(play, act.who).held
            return f"The {name} can't make this attack." if in_hand else f"No {name} is in hand."
        return None if arms else self.none_fit

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if act.split or act.second:
            return "Only a melee attack can be split."
        return cant_attack_held(play, act.who, self.weapon(play, act))

    def suits_fallen(self, play: Play, target: str) -> bool:
        return lies_helpless(play, target) or super().suits_fallen(play, target)

    def attack(self, play: Play, act: TakeAction, *edge: Modifier, name: str = "") -> Attack:
        attack = Attack(
            play, act.who, name or self.id, self.weapon(play, act), (act.aim,), edge=edge, options=act.options
        )
        attack.nearby = self.others(play, act)
        return attack

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.attack(play, act),)

    async def run(self, play: Play, act: TakeAction) -> None:
        await self.attack(play, act).resolve()

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        first, *others = {
            arm.id: arm for arm in (self.weapon(play, act.but(using=None)), *self.arms(play, act))
        }.values()
        choices = [Choice(None, first.name, first.text), *(Choice(arm.id, arm.name, arm.text) for arm in others)]
        if others:
            yield Field("using", "Weapon", "one", tuple(choices))


def lies_helpless(play: Play, who: str) -> bool:
    return sheet_of(play, who).soul in ("dying", "stable", "detached") and play.place(who).stance != "plunging"


def cant_attack_held(play: Play, who: str, weapon: Arm | None = None) -> str | None:
    """Why someone who is held can't attack with a weapon."""
    if not find(play, "held", who):
        return None
    if held_afar(play, who):
        return BREAK_FREE
    return None if weapon and "close" in weapon.properties else "Held: only a close weapon will do."


def behind_cover(play: Play, who: str, target: str) -> str | None:
    return f"{play.name(target)} is behind cover." if find(play, "covered", target, who) else None


def splits(sides: int) -> list[tuple[int, int]]:
    return [(first, sides - first) for first in DIE_SIZES if sides - first in DIE_SIZES]


class Melee(Armed):
    """An attack in melee, with one weapon or two."""

    touches = True

    def arms(self, play: Play, act: TakeAction) -> list[Arm]:
        return melee_arms(play, act.who)

    def other_weapon(self, play: Play, act: TakeAction) -> Arm | None:
        held, first = stats(play, act.who).held, self.weapon(play, act)
        spare = less([arm.id for arm in held], first.id) if first in held else ()
        return next((arm for arm in held if arm.id in spare and strikes(arm) and act.second in (None, arm.id)), None)

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        if reason := super().impossible(play, act):
            return reason
        if not (act.split or act.second):
            return None
        if not self.other_weapon(play, act):
            return "Needs a melee weapon in each hand."
        sides = stats(play, act.who).dice["attack"]
        if not splits(sides):
            return f"A d{sides} can't be split."
        ways = " or ".join(f"d{a} + d{b}" for a, b in splits(sides) if a <= b)
        return None if act.split in splits(sides) else f"A d{sides} splits into {ways}."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        second = self.other_weapon(play, act) if act.split else None
        reason = cant_attack_held(play, act.who, self.weapon(play, act))
        return reason or (cant_attack_held(play, act.who, second) if second else None)

    def attack(self, play: Play, act: TakeAction, *edge: Modifier, name: str = "") -> Attack:
        attack = super().attack(play, act, *edge, name=name or "melee")
        if act.split and (second := self.other_weapon(play, act)):
            attack.dice[0] = attack.dice[0]._replace(sides=act.split[0])
            again = partial(Attack, play, act.who, "melee", second, (act.aim,), sides=act.split[1])
            attack.follow_ups.append((("success", "partial"), again))
        return attack

    def title(self, play: Play, act: TakeAction) -> str:
        second = self.other_weapon(play, act) if act.split else None
        return self.weapon(play, act).name + (f" and {second.name.lower()}" if second else "")

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        yield from super().fields(play, act)
        ways = splits(stats(play, act.who).dice["attack"])
        if act.split or (ways and self.other_weapon(play, act)):
            choices = (Choice(None, "No"), *(Choice(way, f"d{way[0]}, then d{way[1]} with the other") for way in ways))
            yield Field("split", "Two weapons", "one", choices)


class Strike(Melee):
    """The plain melee attack."""

    id, name, does, rank = "melee", "Melee", "{0} attacks {1}", 10
    text = (
        "Roll Attack at range 1. Beat their Guard to hit: the excess, less Armor, comes off their Life. A hit or a "
        "block takes 1 Guard. If you don't beat their Agility either, they may counterattack."
    )

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        return role_of(play, act.who).too_far(play, act.who, target)

    async def run(self, play: Play, act: TakeAction) -> None:
        role_of(play, act.who).close_in(play, act.who, act.aim)
        await super().run(play, act)


class Ranged(Armed):
    id, name, does, rank = "ranged", "Ranged", "{0} shoots at {1}", 9
    reach: int | None = None
    none_fit = "No ranged weapon is in hand."
    text = (
        "Roll Attack and subtract the range. From on high, roll Maneuver too and keep the higher. It hits and is "
        "blocked like melee, but a miss can't be countered."
    )

    def arms(self, play: Play, act: TakeAction) -> list[Arm]:
        return [arm for arm in stats(play, act.who).held if shoots(arm)]

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return super().waivable(play, act) or behind_cover(play, act.who, act.aim)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        mine = stats(play, act.who)
        return (act,) if any(map(shoots, mine.held + mine.stowed)) else ()

    def title(self, play: Play, act: TakeAction) -> str:
        return self.weapon(play, act).name


class Throw(Ranged):
    id, name, does, rank, reach = "throw", "Throw", "{0} throws at {1}", 40, 2
    text = "A ranged attack at range 2 or less with a melee weapon, which lands by the target, or with a blunted rock."

    def arms(self, play: Play, act: TakeAction) -> list[Arm]:
        return [*(arm for arm in stats(play, act.who).held if strikes(arm) and loose(arm)), ROCK]

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if self.weapon(play, act) is ROCK and not ground_in_reach(play, act.who):
            return "There is no ground here to pick a rock from."
        return cant_attack_held(play, act.who) or super().waivable(play, act)

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act,)

    def title(self, play: Play, act: TakeAction) -> str:
        return f"Throw {self.weapon(play, act).name.lower()}"

    async def run(self, play: Play, act: TakeAction) -> None:
        attack = self.attack(play, act)
        span = play.place(act.aim).span

        async def lands(outcome: Outcome) -> None:
            let_go(play, act.who, attack.weapon.id, span)

        attack.before_follow_ups = lands
        await attack.resolve()


class JumpAttack(Melee):
    id, name, does, rank = "jump-attack", "Jump attack", "{0} jumps down on {1}", 15
    text = (
        "A melee attack on someone below, in your span or a linked one whose ground is lower. On a hit they take all "
        "the falling damage, on a block half of it, rounded up, and on a miss you take it all."
    )

    def drop(self, play: Play, act: TakeAction) -> int:
        return play.elevation(act.who) - play.elevation(act.aim)

    def cant_land(self, play: Play, who: str, target: str, span: str) -> str | None:
        """Why a jump can't end in this span."""
        here, spans = play.place(who), play.scene.spans
        if span == here.span or span in play.graph.open_below(here.span):
            return None
        link = play.way(who, here.span, span)
        if link is None:
            return f"{play.name(target)} is too far to jump on."
        if wall := walled(play, link, aloft=clears_walls(play, who)):
            return wall
        if not spans[span].sky and spans[span].level >= spans[here.span].level:
            return f"{play.name(target)} is in another span, whose ground is no lower."
        enemy = blocker(play, who, here.span, link) if here.height < 1 else None
        return f"Blocked by {known_name(play, enemy)}." if enemy and enemy != target else None

    def landing_span(self, play: Play, who: str, target: str) -> str:
        """The target's span. For the holder of a link's threshold, the one on the attacker's side."""
        sides, here = play.scene.spans_of(play.place(target)), play.place(who).span
        return min(sides, key=lambda span: (span != here, bool(self.cant_land(play, who, target, span))))

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        if play.elevation(act.who) <= play.elevation(target):
            return f"{play.name(target)} is not below."
        return self.cant_land(play, act.who, target, self.landing_span(play, act.who, target))

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if floats(play, act.who):
            return "A floater can't jump down."
        return pinned(play, act.who) or super().waivable(play, act)

    def title(self, play: Play, act: TakeAction) -> str:
        return self.name

    def remarks(self, play: Play, act: TakeAction) -> str:
        drop = self.drop(play, act)
        return f"a miss costs you {drop} Life" if drop > 0 and not lands_softly(play, act.who) else ""

    def attack(self, play: Play, act: TakeAction, *edge: Modifier, name: str = "") -> Attack:
        return super().attack(play, act, *edge, name=self.id)

    async def run(self, play: Play, act: TakeAction) -> None:
        who, drop, below = act.who, max(0, self.drop(play, act)), play.place(act.aim)
        span = self.landing_span(play, who, act.aim)

        async def land(outcome: Outcome) -> None:
            theirs = {"success": drop, "partial": (drop + 1) // 2, "failure": 0}[outcome]
            in_air = airborne(play, below)
            stop(play, "afloat", who)
            beside = Spot(span=below.span, at=below.at, height=below.height, feature=below.feature)
            beside = beside if span == below.span else Spot(span=span)
            path = go(play, who, beside, "flying" if in_air and flies(play, who) else "standing", hiding=True)
            say(play, f"{{0}} comes down {spans(drop)} beside {{1}}", who, act.aim, kind="fall", path=path)
            bruise(play, act.aim, theirs)
            bruise(play, who, drop - theirs)
            if in_air and not flies(play, who):
                await fall(play, who)

        attack = self.attack(play, act)
        attack.before_follow_ups = land
        await attack.resolve()


class Grab(Armed):
    id, name, does, rank, touches = "grab", "Grab", "{0} grabs at {1}", 35, True
    text = (
        "With a free hand, roll Attack. It does no damage, but gives a free Hold, Shove or close attack, at −2 after "
        "a block. A miss can be countered."
    )

    def arms(self, play: Play, act: TakeAction) -> list[Arm]:
        return melee_arms(play, act.who, close=True)

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return no_hand(play, act.who) or super().waivable(play, act)

    def grab(self, play: Play, act: TakeAction) -> Attack:
        return Attack(play, act.who, "grab", self.arms(play, act)[-1], (act.aim,), options=act.options)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        wrestling = (wrestle(play, act.who, name, act.aim, (), ()) for name in ("hold", "shove"))
        return self.grab(play, act), *wrestling, self.attack(play, act, name="melee")

    async def run(self, play: Play, act: TakeAction) -> None:
        who, target, grab = act.who, act.aim, self.grab(play, act)
        outcome = await grab.resolve()
        edge = [Modifier("blocked Grab", -2)] if outcome == "partial" else []
        options = grab.undeclared()
        cost = "free, at −2" if edge else "free"

        def offers() -> Iterator[Offer]:
            if outcome == "failure" or not can_strike(play, who, target):
                return
            if not too_large(play, who, target):
                yield Offer(
                    Option(who, "hold", "Hold", cost, HOLD),
                    partial(hold, wrestle(play, who, "hold", target, edge, options)),
                )
            yield Offer(
                Option(who, "shove", "Shove", cost, SHOVE, on=target),
                partial(shove, wrestle(play, who, "shove", target, edge, options)),
            )
            blow = self.attack(play, act.but(options=options), *edge, name="melee")
            blow.grappling = True
            tip = "A melee attack with a close weapon, or unarmed."
            yield Offer(Option(who, "close-attack", f"Close attack: {blow.weapon.name}", cost, tip), blow.resolve)

        await window(
            play, "grabbed", lambda: f"{play.name(who)} has hold of {play.name(target)}", offers, pass_label="Let go"
        )
