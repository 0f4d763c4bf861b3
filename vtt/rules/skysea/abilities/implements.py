"""The Kotharian implements, and their charges."""

from collections.abc import Iterable, Sequence

from vtt.engine import Die, Field, Play
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviours
from vtt.rules.skysea.actions.attacks import behind_cover, cant_attack_held, lies_helpless
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.sheet import sheet_of, stats, write
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.costs import STAMINA
from vtt.rules.skysea.combat.damage import set_pools
from vtt.rules.skysea.combat.log import remark, say
from vtt.rules.skysea.content.schema import Arm, Gear
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.space.range import on_high

_BEAM = Arm(id="blue-spear", name="Blue Spear", properties=("ranged", "massive"))
_BLAST = Arm(id="explosion", name="Explosion", properties=("massive",))


def implement_of(play: Play, who: str, ability: str) -> Gear | None:
    """The gear with charges that grants an ability."""
    mine = stats(play, who)
    return next((gear for gear in (*mine.held, *mine.items) if gear.charges and ability in gear.techniques), None)


def spent(play: Play, who: str, ability: str) -> str | None:
    gear = implement_of(play, who, ability)
    return f"The {gear.name} has run out." if gear and sheet_of(play, who).charges.get(gear.id) == 0 else None


def use_charge(play: Play, who: str, ability: str) -> None:
    gear, charges = implement_of(play, who, ability), sheet_of(play, who).charges
    if gear and gear.charges and gear.charges.per == "use" and charges.get(gear.id):
        write(play, who, charges=charges | {gear.id: charges[gear.id] - 1})
        if charges[gear.id] == 1:
            remark(play, who, "The crystal of {0}'s " + gear.name + " goes dark")


class Charged(ActionRule):
    def ability_id(self, play: Play, act: TakeAction) -> str:
        granted = self.granted_by(play, act)
        return granted.ability.id if granted else ""

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return spent(play, act.who, self.ability_id(play, act))


class BlueSpear(Charged):
    id = needs = "blue-spear"
    name, does, rank, cost = "Blue Spear", "{0} fires the Blue Spear at {1}", 12, STAMINA
    aims, reach, splashes = "foe", None, True

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        return super().waivable(play, act) or cant_attack_held(play, act.who) or behind_cover(play, act.who, act.aim)

    def suits_fallen(self, play: Play, target: str) -> bool:
        return lies_helpless(play, target) or super().suits_fallen(play, target)

    def beam(self, play: Play, act: TakeAction) -> Attack:
        beam = Attack(play, act.who, "ranged", _BEAM, (act.aim,), options=act.options)
        beam.text = self.does
        return beam

    def checks(self, play: Play, act: TakeAction) -> Sequence[Check]:
        return (self.beam(play, act),)

    async def run(self, play: Play, act: TakeAction) -> None:
        who, target, ability = act.who, act.aim, self.ability_id(play, act)
        beam, blasted, above = self.beam(play, act), (target, *self.others(play, act)), on_high(play, target, who)
        results: list[int] = []
        beam.when_told.append(lambda: results.append(beam.result()))
        outcome = await beam.resolve()
        use_charge(play, who, ability)
        if outcome == "failure" and above:
            remark(play, who, "The beam flies past into the sky, and there is no explosion")
            return
        blast = Attack(play, who, "explosion", _BLAST, [each for each in blasted if each in play.scene.placements])
        blast.dice, blast.extra, blast.surprised, blast.warned = [Die("explosion", 4)] * 2, [], (), True
        blast.text = "{0}'s Blue Spear explodes on {1}"
        blast.add("wide beam", min(0, results[-1]))
        await blast.resolve()


class LightningShells(Charged):
    id = needs = "lightning-shells"
    name, does, rank, aims = "Lightning Shells", "{0} shocks {1} awake", 6, "friend"

    def suits_fallen(self, play: Play, target: str) -> bool:
        return play.place(target).stance != "plunging"

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return f"{play.name(act.aim)} is not unconscious." if sheet_of(play, act.aim).life else None

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        if "clay" in stats(play, act.aim).gifts:
            return "The shells do nothing for clay."
        if sheet_of(play, act.aim).soul in ("detached", "gone"):
            return f"{play.name(act.aim)}'s soul has left the body."
        return super().waivable(play, act)

    async def run(self, play: Play, act: TakeAction) -> None:
        say(play, self.does, act.who, act.aim)
        set_pools(play, act.aim, life=1, stamina=0)
        write(play, act.aim, soul=None)
        use_charge(play, act.who, self.ability_id(play, act))


class Consult(Charged):
    """The Finding Faience and the Speaking Earrings: the program counts their evenings, and the GM does the rest."""

    id = needs = "consult"
    name, does, rank, stage, form, group = "Use an implement", "{0} uses an implement", 62, None, True, "Talk"
    remark = "no action"

    def granted_by(self, play: Play, act: TakeAction) -> Behaviour | None:
        mine = (each for each in behaviours(play, act.who) if each.ability.behaviour == self.needs)
        return next((each for each in mine if act.ability in (None, each.ability.id)), None)

    def bare(self, play: Play, who: str) -> Iterable[TakeAction]:
        mine = (each.ability for each in behaviours(play, who))
        return [TakeAction(who=who, action=self.id, ability=each.id) for each in mine if each.behaviour == self.needs]

    def title(self, play: Play, act: TakeAction) -> str:
        granted = self.granted_by(play, act)
        return granted.ability.name if granted else self.name

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        return (Field("text", "What is said", "text"),)

    async def run(self, play: Play, act: TakeAction) -> None:
        ability = self.ability_id(play, act)
        gear = implement_of(play, act.who, ability)
        say(play, "{0} uses the " + (gear.name if gear else self.title(play, act)), act.who)
        if act.text.strip():
            remark(play, act.who, "{0}: “" + act.text.strip() + "”")
        use_charge(play, act.who, ability)
