"""The Wanderer's Leaf on the Wind."""

from collections.abc import Iterator

from vtt.engine import Option, Topic
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.character.sheet import stats
from vtt.rules.skysea.combat.costs import AWARENESS, cant_pay, pay
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.state import find
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.rolls.reaction_window import Offer


@behaviour("leaf-on-the-wind")
class LeafOnTheWind(Behaviour):
    offer = "leaf-on-the-wind"
    reactions = (Topic(offer, "Leaf on the Wind", "Evade one attack after it is rolled, for 1 Awareness."),)

    def roll_open(self, owner: str, check: Check) -> Iterator[Offer]:
        play = check.play
        if check.die != "attack" or owner not in check.targets or (owner, self.offer) in check.used:
            return
        mine = stats(play, owner)
        pinned = play.place(owner).threshold or find(play, "held", owner)
        hampered = mine.shield or mine.heavy or pinned
        if hampered or not is_up(play, owner) or cant_pay(play, owner, AWARENESS):
            return

        async def evade() -> None:
            check.used.append((owner, self.offer))
            dodge = Check(play, owner, "maneuver", "evade")
            dodge.lines += pay(play, owner, AWARENESS)
            await dodge.make("{0} slips aside like a leaf")
            check.dodges[owner] = max(0, dodge.result())

        running = max((row.amount for row in find(play, "evading", owner)), default=0)
        matters = check.could_be_spoiled(owner, mine.dice["maneuver"] - running)
        yield Offer(
            Option(owner, self.offer, self.ability.name, "1 Awareness", self.ability.text, matters=matters), evade
        )
