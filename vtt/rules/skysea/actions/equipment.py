"""Drawing, dropping, stowing and picking up arms; and ending at will what one keeps up."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from vtt.engine import Choice, Field, Play
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.armaments import fit_slots, leave, less, lift, loose, lying_in, rearm
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.conditions import CONDITIONS
from vtt.rules.skysea.combat.costs import PAY, cant_pay, choose_pool, usual_pay
from vtt.rules.skysea.combat.damage import change, is_up
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.combat.state import Lasting, come_out, fight_of, find, state_of
from vtt.rules.skysea.combat.turns import ACTION, ARMS
from vtt.rules.skysea.content import catalog
from vtt.rules.skysea.content.schema import Arm
from vtt.rules.skysea.space.range import ground_in_reach
from vtt.words import listed


class Swap(NamedTuple):
    freed: tuple[str, ...]
    drawn: tuple[str, ...]
    lifted: tuple[str, ...]


def _arm(play: Play, name: str) -> Arm:
    return catalog.find(play.campaign, Arm, name) or Arm(id=name, name=name)


def _arm_names(play: Play, arms: Iterable[str]) -> str:
    return listed([_arm(play, name).name.lower() for name in arms])


def hands_with(play: Play, who: str, arm: Arm) -> tuple[str, ...]:
    """The hands after taking an armament, and letting go of as little as can be: a weapon before a shield."""
    strength, kept = sheet_of(play, who).strength, list(stats(play, who).held)
    for old in sorted(
        filter(loose, kept), key=lambda old: ("shield" in old.properties) != ("shield" in arm.properties)
    ):
        if sum(each.hands_at(strength) for each in (*kept, arm)) > 2:
            kept.remove(old)
    names = tuple(each.id for each in kept)
    return (*names, arm.id) if "shield" in arm.properties else (arm.id, *names)


class Equip(ActionRule):
    id, name, does, rank, stage, group = "equip", "Change arms", "{0} changes arms", 65, ARMS, "Arms"
    flags: ClassVar[dict[str, str]] = {"stow": "Stow instead of dropping (in a fight, this is the action)"}
    text = (
        "As your turn starts, drop and draw arms for free, and pick one up in your span for 1 Guard or Awareness. "
        "Current and maximum Guard move together."
    )

    def swap(self, play: Play, act: TakeAction) -> Swap:
        sheet = sheet_of(play, act.who)
        taken = less(act.held, *sheet.held)
        # The one that is pointed at on the ground is meant, though its like may be stowed.
        lifted = less(taken, *(name for name in sheet.stowed if name != act.using))
        return Swap(less(sheet.held, *act.held), less(taken, *lifted), lifted)

    def stows(self, play: Play, act: TakeAction) -> bool:
        return "stow" in act.options and bool(self.swap(play, act).freed)

    def stage_of(self, play: Play, act: TakeAction) -> int | None:
        return ACTION if fight_of(play) and self.stows(play, act) else ARMS

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        swap = self.swap(play, act)
        absent = less(swap.lifted, *(thing.arm for thing in lying_in(play, play.place(act.who).span)))
        if absent:
            return f"No {_arm_names(play, absent[:1])} is stowed, or lying here."
        if act.using and not swap.lifted:
            return f"{play.name(act.who)} holds one already, and has no hand free."
        fixed = [name for name in swap.freed if not loose(_arm(play, name))]
        return f"{play.name(act.who)} can't let go of {_arm_names(play, fixed)}." if fixed else None

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        who, swap = act.who, self.swap(play, act)
        strength = sheet_of(play, who).strength
        for arm in (_arm(play, name) for name in swap.drawn + swap.lifted):
            if strength < arm.strength:
                return f"The {arm.name.lower()} needs Strength {arm.strength}."
        if swap.drawn + swap.lifted and sum(_arm(play, name).hands_at(strength) for name in act.held) > 2:
            return "That takes more than two hands."
        carried = [*act.held, *less(sheet_of(play, who).stowed, *swap.drawn), *swap.freed]
        if self.stows(play, act) and not fit_slots([_arm(play, name) for name in carried]):
            return "No slot is left to stow it."
        if swap.lifted and not ground_in_reach(play, who):
            return "The ground is out of reach."
        return cant_pay(play, who, {act.pay or usual_pay(play, who): len(swap.lifted)})

    def offered(self, play: Play, act: TakeAction) -> Iterator[TakeAction]:
        mine, held = stats(play, act.who), sheet_of(play, act.who).held
        lying = [_arm(play, thing.arm) for thing in lying_in(play, play.place(act.who).span)]
        calm = act.but(options=() if fight_of(play) else ("stow",))
        for arm in {arm.id: arm for arm in (*mine.stowed, *lying)}.values():
            yield calm.but(held=hands_with(play, act.who, arm))
        for name in dict.fromkeys(arm.id for arm in mine.held if loose(arm)):
            yield act.but(held=less(held, name))
            yield act.but(held=less(held, name), options=("stow",))

    def card(self, play: Play, act: TakeAction) -> str:
        return "+".join((*act.held, *act.options))

    def title(self, play: Play, act: TakeAction) -> str:
        swap = self.swap(play, act)
        if swap.drawn or swap.lifted:
            return f"{'Pick up' if swap.lifted else 'Draw'} {_arm_names(play, swap.drawn + swap.lifted)}"
        verb = "Stow" if swap.freed and self.stows(play, act) else "Drop"
        return f"{verb} {_arm_names(play, swap.freed)}" if swap.freed else self.name

    def remarks(self, play: Play, act: TakeAction) -> str:
        swap = self.swap(play, act)
        said = [f"costs {len(swap.lifted)} {(act.pay or usual_pay(play, act.who)).title()}"] if swap.lifted else []
        said += ["takes the action"] if self.stage_of(play, act) == ACTION else []
        if swap.freed and (swap.drawn or swap.lifted):
            said.append(f"{'stows' if self.stows(play, act) else 'drops'} {_arm_names(play, swap.freed)}")
        return " · ".join(said) or "free"

    def fields(self, play: Play, act: TakeAction) -> Iterator[Field]:
        sheet, lying = sheet_of(play, act.who), [thing.arm for thing in lying_in(play, play.place(act.who).span)]
        where = dict.fromkeys(lying, " (on the ground)") | dict.fromkeys(sheet.stowed + sheet.held, "")
        choices = tuple(
            Choice(name, _arm(play, name).name + lies, _arm(play, name).text) for name, lies in where.items()
        )
        yield Field("held", "In hand", "several", choices)
        if lying:
            yield Field("pay", "Pay", "one", PAY)

    async def run(self, play: Play, act: TakeAction) -> None:
        who, swap, span, stows = act.who, self.swap(play, act), play.place(act.who).span, self.stows(play, act)
        lifted = len(swap.lifted)
        pool = await choose_pool(play, who, act.pay, usual_pay(play, who), amount=lifted) if lifted else "guard"
        verbs = ("stows" if stows else "drops", swap.freed), ("draws", swap.drawn), ("picks up", swap.lifted)
        done = [f"{verb} the {_arm_names(play, arms)}" for verb, arms in verbs if arms]
        say(play, "{0} " + (listed(done) or "keeps the same arms"), who, kind="move")
        change(play, who, **{str(pool): -len(swap.lifted)})
        for name in swap.lifted:
            lift(play, who, next(thing for thing in lying_in(play, span) if thing.arm == name))
        rearm(play, who, act.held, less(sheet_of(play, who).stowed, *swap.drawn) + (swap.freed if stows else ()))
        for name in () if stows else swap.freed:
            leave(play, who, name, span)
        for row in state_of(play).lasting if swap.drawn or swap.lifted else ():
            if row.on == who and CONDITIONS[row.kind].needs_hands:
                await CONDITIONS[row.kind].end(play, row)


class Dismiss(ActionRule):
    """End a condition at will. `text` is its kind."""

    id, does, rank, stage = "dismiss", "{0} lets it end", 70, None
    text = "End it now. This takes no action."
    remark = "no action"

    def rows(self, play: Play, act: TakeAction) -> list[Lasting]:
        return [
            r for r in state_of(play).lasting if (r.kind, r.by) == (act.text, act.who) and CONDITIONS[r.kind].dismissal
        ]

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return None if self.rows(play, act) else "That has ended already."

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        kinds = (row.kind for row in state_of(play).lasting if row.by == act.who and CONDITIONS[row.kind].dismissal)
        return [act.but(text=kind) for kind in dict.fromkeys(kinds)]

    def card(self, play: Play, act: TakeAction) -> str:
        return act.text

    def title(self, play: Play, act: TakeAction) -> str:
        return next((each.dismissal for kind, each in CONDITIONS.items() if kind == act.text), "End it")

    def verb(self, play: Play, act: TakeAction) -> str:
        title = self.title(play, act)
        return "{0}: " + title[:1].lower() + title[1:]

    async def run(self, play: Play, act: TakeAction) -> None:
        say(play, self.verb(play, act), act.who, kind="move")
        for row in self.rows(play, act):
            await CONDITIONS[row.kind].end(play, row)


class ComeOut(ActionRule):
    id, name, does, rank, stage = "come-out", "Stop hiding", "{0} is seen", 71, None
    text = "Be seen by everyone: at will, or because someone has raised the alarm."
    remark = "no action"

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        return (act,) if is_up(play, act.who) and find(play, "hidden", act.who) + find(play, "covered", act.who) else ()

    async def run(self, play: Play, act: TakeAction) -> None:
        come_out(play, act.who)
        say(play, self.does, act.who)
