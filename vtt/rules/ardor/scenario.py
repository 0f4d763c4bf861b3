"""A scenario's steps as commands."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt

from vtt.engine import Command, Play, ScenarioRules
from vtt.errors import BadInput, Refused, did_you_mean, refuse_unknown
from vtt.model import Record, Spot, Text
from vtt.rules.ardor.actions.attacks import Injure, PoolAttack, undescribed
from vtt.rules.ardor.actions.base import SkillTest
from vtt.rules.ardor.actions.compels import CheckAmmunition, Compel, Declare
from vtt.rules.ardor.actions.maneuvers import Maneuver, Negate, StandUp
from vtt.rules.ardor.actions.moves import Dash, QuickMove
from vtt.rules.ardor.actions.subterfuge import slip_past
from vtt.rules.ardor.character.ranks import USUAL_TARGET
from vtt.rules.ardor.character.sheet import Harm, key, named, sheet_of, shortened
from vtt.rules.ardor.combat.recovery import Heal
from vtt.rules.ardor.combat.state import Kind, StakesRank, conflict_of
from vtt.rules.ardor.content import bestiary
from vtt.rules.ardor.content.bestiary import Names, WrittenRank
from vtt.rules.ardor.content.catalog import SENSE, skill_list
from vtt.rules.ardor.display.action_list import beginning, ending, healings
from vtt.rules.ardor.rolls.aspects import USUAL_RANK, Ref, find, is_free, within_call
from vtt.rules.ardor.rolls.pool import Choices, usual
from vtt.rules.ardor.scenario_commands import ArdorLook, InNewTurn


class _ArdorStep(Record):
    by: str | None = None
    do: str
    on: Names = ()
    name: Text = ""
    skill: Text = ""
    substitute: Text | None = None
    using: Text | None = None
    invoke: Names = ()
    endure: Names = ()
    ignore: Names = ()
    react: Text = ""
    react_using: Text | None = None
    react_invoke: Names = ()
    react_endure: Names = ()
    react_ignore: Names = ()
    against: str | None = None
    target: Annotated[StrictInt, Field(ge=1, le=20)] = USUAL_TARGET
    rank: WrittenRank = USUAL_RANK
    to: str | None = None
    extra: StrictBool = False
    text: Text = ""
    permanent: StrictBool = False
    harm: Harm | None = None
    kind: Kind = "combat"
    stakes: StakesRank = 0


class _Reading:
    """One step, against the table as it stands. Each method is a verb."""

    def __init__(self, play: Play, step: _ArdorStep) -> None:
        self.play, self.step = play, step
        for field, names in (("by", [step.by]), ("on", step.on), ("against", [step.against])):
            for who in names:
                if who is not None and who not in play.scene.placements:
                    raise BadInput(f"{field}: there is no creature {who!r}{did_you_mean(who, play.scene.placements)}")
        if step.to is not None and step.to not in play.scene.spans:
            raise BadInput(f"to: there is no span {step.to!r}{did_you_mean(step.to, play.scene.spans)}")

    def _needs(self, field: str) -> str:
        value = getattr(self.step, field)
        if not value:
            raise BadInput(f"{field}: {self.step.do!r} needs it")
        return str(value)

    @property
    def who(self) -> str:
        return self._needs("by")

    @property
    def on(self) -> str | None:
        if len(self.step.on) > 1:
            raise Refused("An action has one target.")
        return self.step.on[0] if self.step.on else None

    def _refs(self, who: str, other: str | None, names: Names, *, penalties: bool, used: list[Ref]) -> tuple[Ref, ...]:
        """Where two traits have one name: a free invoke, then the character's own, then the other party's."""

        def rank(ref: Ref) -> tuple[bool, bool]:
            spent = any(ref.identity == each.identity for each in (*used, *refs))
            wanted = (ref.holder, ref.section) == (who, "injuries") if penalties else is_free(find(self.play, ref))
            return spent, not wanted

        refs: list[Ref] = []
        for name in names:
            matches = [ref for ref in within_call(self.play, who, other) if key(ref.name) == key(name)]
            if not matches:
                raise Refused(f"There is no {name} for {self.play.name(who)} to {'endure' if penalties else 'invoke'}.")
            refs.append(min(matches, key=rank))
        return tuple(refs)

    def _skill(self, who: str, field: str, name: str) -> tuple[str, str | None]:
        """The skill's id, and the aspect if the name is that of one which stands in for a skill."""
        sheet, listed = sheet_of(self.play, who), {key(each.name): each.id for each in skill_list(self.play)}
        if not name or key(name) in sheet.skills:
            return key(name), None
        if named(sheet.aspects, name):
            return "", name
        # The list is the table's own, so any other name is a skill that they lack, unless it looks like a slip.
        known = [*listed, *sheet.skills, *(key(aspect.name) for aspect in sheet.aspects)]
        anyones = any(key(name) in sheet_of(self.play, each.id).skills for each in self.play.present() if each.sheet)
        if key(name) not in listed and not anyones and (near := get_close_matches(key(name), known, 1, 0.82)):
            raise BadInput(f"{field}: there is no skill {name!r} (did you mean {near[0]!r}?)")
        return listed.get(key(name), key(name)), None

    def _choices(self, who: str, other: str | None, *, reacting: bool = False, skill: str = "") -> Choices:
        step, prefix = self.step, "react_" if reacting else ""
        field = "react" if reacting else "skill"
        skill, aspect = self._skill(who, field, getattr(step, field) or skill)
        substitute, tool = aspect or (None if reacting else step.substitute), getattr(step, f"{prefix}using")
        used = [
            Ref(section="tools", holder=who, name=tool or ""),
            Ref(section="aspects", holder=who, name=substitute or ""),
        ]
        return Choices(
            skill=skill,
            substitute=substitute,
            tool=tool,
            invoke=self._refs(who, other, getattr(step, f"{prefix}invoke"), penalties=False, used=used),
            endure=self._refs(who, other, getattr(step, f"{prefix}endure"), penalties=True, used=[]),
            ignore=self._refs(who, other, getattr(step, f"{prefix}ignore"), penalties=True, used=[]),
        )

    def _roll(self, skill: str = "") -> dict[str, Any]:
        """The fields that all actions share."""
        step, who = self.step, self.who
        other = step.against or self.on
        reacts = step.react or step.react_using or step.react_invoke
        if reacts and other in (None, who):
            raise Refused("There is nobody to react.")
        return {
            "who": who,
            "other": other,
            "pool": self._choices(who, other, skill=skill),
            "reaction": self._choices(other, who, reacting=True) if reacts and other else None,
            "may_react": False,
            "target": step.target,
        }

    def _aspect(self) -> Ref:
        if self.step.to:
            return Ref(section="scene", holder=self.step.to, name=self._needs("name"))
        return Ref(section="aspects", holder=self.on or self.who, name=self._needs("name"))

    def test(self) -> Command:
        return SkillTest(**self._roll())

    def attack(self) -> Command:
        return PoolAttack(**self._roll(), injury=shortened(self.step.name) or None)

    def maneuver(self) -> Command:
        return Maneuver(**self._roll(), aspect=self._aspect(), rank=self.step.rank)

    def remove_aspect(self) -> Command:
        return Negate(**self._roll(), aspect=self._aspect())

    def heal(self) -> Command:
        name, patient = self._needs("name"), self.on or self.who
        alike = [
            h for h in healings(self.play, self.who, patient) if (h.patient, key(h.injury)) == (patient, key(name))
        ]
        return Heal(**self._roll(alike[0].pool.skill if alike else ""), injury=name)

    def dash(self) -> Command:
        return Dash(**self._roll("dash"), to=Spot(span=self._needs("to")))

    def quick_move(self) -> Command:
        return QuickMove(who=self.who, to=Spot(span=self.step.to or self.play.place(self.who).span))

    def stand_up(self) -> Command:
        return StandUp(who=self.who)

    def check_ammunition(self) -> Command:
        return CheckAmmunition(who=self.who, name=self._needs("name"))

    def compel(self) -> Command:
        # The name is only colour here, so it need not be on the sheet.
        return Compel(who=self.who, complication=": ".join(filter(None, (self.step.name, self.step.text))))

    def declare(self) -> Command:
        return Declare(who=self.who, aspect=self._needs("name"), fact=self.step.text)

    def injure(self) -> Command:
        step = self.step
        return Injure(who=self.who, rank=step.rank, harm=step.harm, name=step.name, permanent=step.permanent)

    def describe(self) -> Command:
        victim = self.on or self.who
        blank = next((each for each in undescribed(self.play) if each.who == victim), None)
        if blank is None:
            raise Refused(f"{self.play.name(victim)} has no injury that waits to be described.")
        return blank.but(description=self._needs("name"), permanent=self.step.permanent, by_victim=victim == self.who)

    def begin_conflict(self) -> Command:
        command = beginning(self.play, self.step.kind).but(stakes=self.step.text, stakes_rank=self.step.stakes)
        return command.but(order=self.step.on) if self.step.on else command

    def end_conflict(self) -> Command:
        command = ending(self.play)
        return command.but(losers=self.step.on) if self.step.on else command

    def slip_past(self) -> Command:
        roll = slip_past(self.play)
        if roll is None:
            raise Refused("There is no stage to get past.")
        who, guard = self.step.by or roll.who, roll.other
        watch = self._choices(guard, who, reacting=True, skill=SENSE) if guard else None
        if watch and guard and not (self.step.react or self.step.react_using):
            watch = watch.but(tool=usual(self.play, guard, SENSE).tool)
        return roll.but(who=who, pool=self._choices(who, guard, skill=roll.pool.skill), reaction=watch)

    def look(self) -> Command:
        return ArdorLook()


_Verbs = dict[str, Callable[[_Reading], Command]]
_IN_A_TURN: _Verbs = {
    "test": _Reading.test,
    "attack": _Reading.attack,
    "maneuver": _Reading.maneuver,
    "remove-aspect": _Reading.remove_aspect,
    "heal": _Reading.heal,
    "dash": _Reading.dash,
    "quick-move": _Reading.quick_move,
    "stand-up": _Reading.stand_up,
    "check-ammunition": _Reading.check_ammunition,
    "declare": _Reading.declare,
    "compel": _Reading.compel,
}
_VERBS: _Verbs = {
    **_IN_A_TURN,
    "injure": _Reading.injure,
    "describe": _Reading.describe,
    "begin-conflict": _Reading.begin_conflict,
    "end-conflict": _Reading.end_conflict,
    "slip-past": _Reading.slip_past,
    "look": _Reading.look,
}


class ArdorScenarioRules(ScenarioRules):
    dice = frozenset({"pool", "injury", "ammunition"})
    offers = frozenset({"injury-d8", "injury-d12", "reject"})
    result_keys = MappingProxyType({"outcome": None, "successes": 0})

    def equip(self, play: Play, who: str, data: Mapping[str, Any]) -> None:
        bestiary.equip(play, who, data)

    def report(self, play: Play, who: str) -> dict[str, Any]:
        return bestiary.report(play, who)

    def command(self, play: Play, step: Mapping[str, Any]) -> Command:
        refuse_unknown(step, _ArdorStep.model_fields)
        reading = _Reading(play, _ArdorStep.model_validate(step))
        verb = reading.step.do
        if verb not in _VERBS:
            raise BadInput(f"do: Ardor has no action {verb!r}{did_you_mean(verb, _VERBS)}")
        command = _VERBS[verb](reading)
        if verb not in _IN_A_TURN:
            return command
        if not reading.step.extra:
            return InNewTurn(who=reading.who, command=command)
        conflict = conflict_of(play)
        if conflict is None or conflict.turn is None or conflict.turn.who != reading.who:
            raise Refused(f"It is not {play.name(reading.who)}'s turn.")
        return command
