"""The Iron Orb, the Blue Cloak and the Mageblade."""

from collections.abc import Iterable, Sequence

from vtt.engine import Die, Play
from vtt.engine.commands.creatures import lift as lift_token
from vtt.model import Creature, Placement, Side, Spot, fresh_id, without
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.actions.base import ACTION_RULES, ActionRule, TakeAction
from vtt.rules.skysea.character.armaments import lay, less, lift, lying_in, rearm
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats, write
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.conditions import CONDITIONS, Condition
from vtt.rules.skysea.combat.costs import SPIRIT
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.holds import hold, no_hand, slam_down, too_large
from vtt.rules.skysea.combat.log import remark, say
from vtt.rules.skysea.combat.roles import Role
from vtt.rules.skysea.combat.rounds import camp_of
from vtt.rules.skysea.combat.state import Lasting, fight_of, find, set_state, start, stop_hiding
from vtt.rules.skysea.combat.turns import ACTIVATION
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.space.movement import go
from vtt.rules.skysea.space.range import adjacent_to, covers, other_span

_DAGGER = "dagger"
_BLADE = Sheet(
    agility=3, strength=0, will=0, intellect=0, held=(_DAGGER,), flies=True, size=-3, life=1, guard=3, stamina=0,
    spirit=0, awareness=0, overrides={"life": 1, "guard": 3, "awareness": 0, "attack": 6},
)  # fmt: skip
_HANDIWORK = ("attack", "hold", "shove", "dark-magic", "aim")


class IronOrb(ActionRule):
    id = needs = "iron-orb"
    name, does, rank, cost = "Iron Orb", "{0} weighs down {1}", 13, SPIRIT
    aims, several, in_magic_hold = "foe", True, True

    def suggested(self, play: Play, act: TakeAction) -> list[str]:
        beside = adjacent_to(play, act.target) if act.target else []
        return [who for who in self.in_reach(play, act) if who in beside and not too_large(play, act.who, who)]

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        large = (too_large(play, act.who, target) for target in self.targets(play, act))
        return no_hand(play, act.who) or next(filter(None, large), None)

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        check = self.check(play, act, "brace", "hold")
        check.add_die("compel")
        return (check,)

    async def run(self, play: Play, act: TakeAction) -> None:
        check = self.checks(play, act)[0]
        await hold(check, "afar", "weighed")
        await slam_down(check)


class KeptUp(Condition):
    """A condition that costs 1 Awareness at the start of each later turn, and lapses when there is none."""

    upkeep = True
    kept = ""

    async def turn_starts(self, play: Play, row: Lasting) -> None:
        if sheet_of(play, row.by).awareness:
            say(play, self.kept, row.by, kind="move")
            change(play, row.by, awareness=-1)
        else:
            await self.end(play, row)


class Cloaked(KeptUp):
    kind, label, dismissal, kept = "cloaked", "Blue Cloak", "Let the cloak fall", "{0} keeps the cloak angled"
    needs_hands = True
    text = "Hides with no cover and a d6 more. Costs 1 Awareness a turn, and ends on using the hands, a block or a hit."

    def holds(self, play: Play, row: Lasting) -> bool:
        return super().holds(play, row) and stats(play, row.on).free_hands > 0

    async def end(self, play: Play, row: Lasting) -> None:
        await super().end(play, row)
        if row.on in play.scene.placements:
            remark(play, row.on, "{0}'s cloak stops bending the light")
            if not covers(play, row.on):
                stop_hiding(play, row.on)


async def uncloak(play: Play, who: str) -> None:
    for row in find(play, "cloaked", who):
        await CONDITIONS[row.kind].end(play, row)


@behaviour("blue-cloak")
class Invisibility(Behaviour):
    def shape(self, check: Check) -> None:
        play = check.play
        if "hide" in check.names and find(play, "cloaked", check.by):
            check.unfooled = [who for who in check.targets if "true-sight" in stats(play, who).gifts]
            if len(check.unfooled) < len(check.targets):
                check.added = Die("cloak", 6)

    async def after_roll(self, check: Check) -> None:
        # Hiding goes on to the end of the action, which may have a free attack to come.
        if any(name in check.names for name in _HANDIWORK):
            for row in find(check.play, "cloaked", check.by):
                await Condition.end(CONDITIONS[row.kind], check.play, row)
                remark(check.play, check.by, "{0} lets the cloak fall")

    async def after_attacked(self, owner: str, attack: Attack) -> None:
        if attack.outcomes[owner] != "failure":
            await uncloak(attack.play, owner)


class BlueCloak(ActionRule):
    id = needs = "blue-cloak"
    name, does, rank, cost, stage = "Blue Cloak", "{0} fades behind the Blue Cloak", 24, SPIRIT, ACTIVATION
    remark = "no action"

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if find(play, "cloaked", act.who):
            return "The cloak is at work already."
        return None if stats(play, act.who).free_hands else "Needs a free hand."

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return () if find(play, "cloaked", act.who) else (act,)

    async def run(self, play: Play, act: TakeAction) -> None:
        say(play, self.does, act.who)
        start(play, Lasting(kind="cloaked", on=act.who, by=act.who))


def _side_for(owner: Creature) -> Side:
    """The blade is no hero: it earns no XP, and doesn't travel with the party."""
    return "allies" if owner.in_party else owner.side


class Harmonized(KeptUp):
    """What keeps a Mageblade in the air: on the blade's token, by the Sorcerer."""

    kind, label, reverse = "mageblade", "Harmonized", "mageblade"
    dismissal, kept = "Let the blade fall", "{0} keeps the blade in the air"
    text = "Acts after each turn of {1}, for 1 Awareness. Any attack that beats its Agility of 3 brings it down."

    def holds(self, play: Play, row: Lasting) -> bool:
        blade, owner = play.creature(row.on), play.creature(row.by)
        flying = super().holds(play, row) and blade.side == _side_for(owner)
        return flying and sheet_of(play, row.on).guard >= _BLADE.guard

    async def turn_ends(self, play: Play, row: Lasting) -> None:
        fight = fight_of(play)
        if (
            fight
            and row.on not in fight.waiting
            and camp_of(play, row.on) == ("foes" if fight.side == "foes" else "heroes")
        ):
            acted = tuple(who for who in fight.acted if who != row.on)
            set_state(play, fight=fight.but(waiting=(row.on, *fight.waiting), acted=acted))

    async def calm(self, play: Play, row: Lasting) -> None:
        await self._put_away(play, row, home=is_up(play, row.by))

    async def end(self, play: Play, row: Lasting) -> None:
        await self._put_away(play, row, home=row.by not in play.scene.placements)

    async def _put_away(self, play: Play, row: Lasting, *, home: bool) -> None:
        await super().end(play, row)
        place = play.scene.placements.get(row.on) or play.scene.placements.get(row.by)
        if row.on in play.campaign.creatures:
            say(
                play,
                f"{play.name(row.on)} {'returns to its sheath' if home else 'falls, inert'}",
                kind="move",
                private=play.staged(row.on),
            )
            for scene in play.campaign.scenes.values():
                if row.on in scene.placements:
                    play.put(lift_token(scene, row.on))
            notes = {
                key: note.but(creature=None) if note.creature == row.on else note
                for key, note in play.campaign.notes.items()
            }
            play.campaign = play.campaign.but(creatures=without(play.campaign.creatures, row.on), notes=notes)
        if home and row.by in play.campaign.creatures:
            write(play, row.by, stowed=(*sheet_of(play, row.by).stowed, _DAGGER))
        elif place:
            lay(play, _DAGGER, place.span, owner=row.by)


class FlyingBlade(Role):
    """The Mageblade's token, which strikes anywhere in its wielder's span."""

    combatant, flies_freely = False, True
    actions, no_such_action = ("melee", "forego"), "A Mageblade only flies and strikes."

    def fits(self, sheet: Sheet) -> bool:
        return bool(sheet.wielder)

    def out_of_turn(self, play: Play, who: str) -> str | None:
        return f"The blade acts right after {play.name(sheet_of(play, who).wielder or who)}."

    def too_far(self, play: Play, who: str, target: str) -> str | None:
        wielder = play.scene.placements.get(sheet_of(play, who).wielder or who)
        return other_span(play, wielder.id, target) if wielder else super().too_far(play, who, target)

    def close_in(self, play: Play, who: str, target: str) -> None:
        if super().too_far(play, who, target):
            beside = play.place(target)
            go(play, who, Spot(span=beside.span, height=max(1, beside.height)), "flying")


class Mageblade(ActionRule):
    id = needs = "mageblade"
    name, does, rank, cost, stage = "Mageblade", "{0}'s dagger takes to the air", 12, SPIRIT, ACTIVATION
    remark = "no action"

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        if find(play, "mageblade", by=act.who):
            return "The blade is in the air already."
        sheet = sheet_of(play, act.who)
        near = (*sheet.held, *sheet.stowed, *(thing.arm for thing in lying_in(play, play.place(act.who).span)))
        return None if _DAGGER in near else "Needs a dagger: carried, or lying in this span."

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return () if find(play, "mageblade", by=act.who) else (act,)

    async def run(self, play: Play, act: TakeAction) -> None:
        who, owner, sheet, place = act.who, play.creature(act.who), sheet_of(play, act.who), play.place(act.who)
        say(play, self.does, who)
        if _DAGGER in sheet.held:
            rearm(play, who, less(sheet.held, _DAGGER))
        elif _DAGGER in sheet.stowed:
            write(play, who, stowed=less(sheet.stowed, _DAGGER))
        else:
            lift(play, who, next(thing for thing in lying_in(play, place.span) if thing.arm == _DAGGER))
        blade = fresh_id(f"{who} mageblade", play.campaign.creatures)
        name, art = f"{owner.name}'s Mageblade", "mageblade"
        play.put(
            Creature(
                id=blade, name=name, side=_side_for(owner), sheet=_BLADE.but(wielder=who), player=owner.player, art=art
            )
        )
        play.put(
            Placement(id=blade, span=place.span, height=max(1, place.height), stance="flying", unseen=place.unseen)
        )
        start(play, Lasting(kind="mageblade", on=blade, by=who))


class BladeStrike(ActionRule):
    """The blade's attack, from the Sorcerer's own action bar."""

    id, needs, name, rank, stage, aims = "blade-strike", "mageblade", "Mageblade", 7, None, "foe"
    does = "{0}'s Mageblade attacks {1}"
    text = "Right after your turn, the blade attacks anyone in your span with a d6."

    def strike(self, play: Play, act: TakeAction) -> TakeAction:
        return TakeAction(who=find(play, "mageblade", by=act.who)[0].on, action="melee", target=act.target)

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        if not find(play, "mageblade", by=act.who):
            return "The blade is not in the air."
        return "The blade can't strike itself." if self.strike(play, act).who == act.target else None

    def too_far(self, play: Play, act: TakeAction, target: str) -> str | None:
        return other_span(play, act.who, target)

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        refusal = self.strike(play, act).barred(play)
        return refusal.reason if refusal else None

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return ACTION_RULES["melee"].checks(play, self.strike(play, act))

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act,) if find(play, "mageblade", by=act.who) else ()

    async def run(self, play: Play, act: TakeAction) -> None:
        await self.strike(play, act).run(play)
