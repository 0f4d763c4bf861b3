"""The Mastermind's One Step Ahead."""

from collections.abc import Iterator
from functools import partial

from vtt.engine import Die, Option, Topic
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.costs import AWARENESS, cant_pay, pay
from vtt.rules.skysea.combat.damage import armor_of, change, is_up
from vtt.rules.skysea.combat.log import names
from vtt.rules.skysea.rolls.check import Check, Modifier
from vtt.rules.skysea.rolls.reaction_window import Offer
from vtt.rules.skysea.space.range import friendly

LATE_STEP_AHEAD = "late-step-ahead"


def _is_a_danger(check: Check, earlier: int) -> bool:
    """Nobody is asked about a plain attack whose best roll would take no Life, once `earlier` ones have worn Guard.

    Asking tells the players no more than the dice that they are about to see.
    """
    play = check.play
    if "grab" in check.names or check.options or check.added or not all(map(play.numbers_known, check.targets)):
        return True
    best = max([sum(die.sides for die in check.dice), *(die.sides for die in check.extra)])
    return any(
        best + sum(each.amount for each in check.modifiers_against(who))
        > max(0, sheet_of(play, who).guard - earlier) + armor_of(play, who)
        for who in check.targets
    )


@behaviour("one-step-ahead")
class OneStepAhead(Behaviour):
    offer = "one-step-ahead"
    reactions = (
        Topic(offer, "One Step Ahead", "Make a foe's attack keep the lower of two dice. It costs 1 Awareness."),
    )

    def could_foil(self, owner: str, check: Check) -> bool:
        play = check.play
        me = play.creature(owner)
        return (
            check.die == "attack"
            and check.dice[0].name == "attack"
            and not friendly(me, play.creature(check.by))
            and any(friendly(me, play.creature(target)) for target in check.targets)
            and all(offer != self.offer for _, offer in check.used)
            and is_up(play, owner)
        )

    def foil(self, owner: str, check: Check) -> None:
        """Paid as the attack is rolled, so that one which never comes costs nothing."""
        play = check.play
        if not is_up(play, owner) or cant_pay(play, owner, AWARENESS):
            return
        check.lines += pay(play, owner, AWARENESS, self.ability.name)
        check.lower = Die("maneuver", stats(play, check.by).dice["maneuver"])
        check.foiled_at = Modifier("Intellect", sheet_of(play, owner).intellect)
        stumbled = False

        def stumble() -> None:
            nonlocal stumbled
            if not stumbled:
                stumbled = True
                change(play, check.by, "Stumbles", guard=-1)

        check.when_foiled.append(stumble)

    def before_roll(self, owner: str, checks: list[Check]) -> Iterator[Offer]:
        play = checks[0].play
        spoilable = [check for check in checks if self.could_foil(owner, check)]
        if not spoilable or play.house_rule(LATE_STEP_AHEAD):
            return
        left = sheet_of(play, owner).awareness - sum((owner, self.offer) in check.used for check in checks)

        async def declare(*chosen: Check) -> None:
            for check in chosen:
                check.used.append((owner, self.offer))
                check.on_roll.append(partial(self.foil, owner))

        name, tip = self.ability.name, self.ability.text
        matters = any(_is_a_danger(check.shaped(), earlier) for earlier, check in enumerate(spoilable))
        if left > 0 and not checks[1:]:
            option = Option(owner, self.offer, name, "1 Awareness", tip, matters=matters)
            yield Offer(option, partial(declare, *spoilable))
            return
        if len(many := spoilable[:left]) > 1:
            label = f"{name} of {'all' if len(many) == len(spoilable) else 'the first'} {len(many)}"
            yield Offer(
                Option(owner, self.offer, label, f"{len(many)} Awareness", tip, "all", matters=matters),
                partial(declare, *many),
            )
        for check in spoilable if left > 0 else ():
            attack = f"{play.name(check.by)} → {names(play, check.targets)}"
            label = f"{name} of…" if spoilable[1:] else f"{name} of {play.name(check.by)}"
            yield Offer(
                Option(owner, self.offer, label, "1 Awareness", tip, f"of-{check.by}", attack, matters),
                partial(declare, check),
            )

    def roll_open(self, owner: str, check: Check) -> Iterator[Offer]:
        play = check.play
        if (
            not play.house_rule(LATE_STEP_AHEAD)
            or not self.could_foil(owner, check)
            or cant_pay(play, owner, AWARENESS)
        ):
            return

        async def foil() -> None:
            check.used.append((owner, self.offer))
            self.foil(owner, check)
            if check.lower:
                await check.roll_lower(check.lower)

        matters = any(check.outcome(target) != "failure" for target in check.targets)
        yield Offer(
            Option(owner, self.offer, self.ability.name, "1 Awareness", self.ability.text, matters=matters), foil
        )
