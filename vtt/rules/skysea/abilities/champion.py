"""The Champion's Mighty Blow."""

from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.costs import STAMINA
from vtt.rules.skysea.rolls.check import Check


@behaviour("mighty-blow")
class MightyBlow(Behaviour):
    cost = STAMINA

    def suits(self, check: Check) -> bool:
        return isinstance(check, Attack) and check.melee

    def declare(self, check: Check) -> None:
        assert isinstance(check, Attack)
        check.add_die("brace")
        check.times = 2
