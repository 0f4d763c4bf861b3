"""The campaign's phase and goals."""

from collections.abc import Sequence
from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.effects.base import Cause, Effect
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.engine.view_types import Choice, Field
from vtt.model import Campaign, Text, fresh_id, with_rows, without
from vtt.model.party import PHASES, Goal, GoalState, Phase
from vtt.words import one_line

STATES: dict[GoalState, str] = {"open": "Open", "done": "Achieved", "failed": "Failed"}
_GONE = "That goal is no longer in the campaign."


def is_known(campaign: Campaign, goal: Goal) -> bool:
    """Whether the players see a goal: it is no secret, and it is settled or its phase has come."""
    order = [None, *PHASES]
    return not goal.secret and (goal.state != "open" or order.index(goal.phase) <= order.index(campaign.phase))


def known_goals(campaign: Campaign) -> dict[str, Goal]:
    """The goals that the players see. They are numbered afresh, since a gap would tell of a secret one."""
    known = (goal for goal in goals_in_order(campaign) if is_known(campaign, goal))
    return with_rows({}, *(goal.but(order=order) for order, goal in enumerate(known)))


def goals_in_order(campaign: Campaign) -> list[Goal]:
    return sorted(campaign.goals.values(), key=lambda goal: goal.order)


def goals_in_hand(campaign: Campaign) -> list[Goal]:
    """The open goals that the players see, those of the present phase first."""
    known = (goal for goal in goals_in_order(campaign) if goal.state == "open" and is_known(campaign, goal))
    return sorted(known, key=lambda goal: goal.phase != campaign.phase)


def headline(campaign: Campaign) -> str:
    """The phase and the first goal in hand: 'Rebuild: Find a shipwright (+2)'."""
    goals = goals_in_hand(campaign)
    aim = one_line(goals[0].text, 160) + f" (+{len(goals) - 1})" * bool(goals[1:]) if goals else ""
    phase = (campaign.phase or "campaign").title()
    return f"{phase}: {aim}" if aim else f"Phase: {phase}" * bool(campaign.phase)


def put_goal(play: Play, goal: Goal) -> None:
    campaign, old = play.campaign, play.campaign.goals.get(goal.id)
    play.campaign = campaign.but(goals=with_rows(campaign.goals, goal))
    known = is_known(campaign, goal)
    if goal.state != "open" and not (old and old.state == goal.state):
        play.log(Event(text=f"Goal {STATES[goal.state].lower()}: {goal.text}", kind="round", private=not known))
    elif known and not (old and is_known(campaign, old)):
        play.log(Event(text=f"New goal: {goal.text}", kind="round"))


def enter_phase(play: Play, phase: Phase | None) -> None:
    old = play.campaign
    play.campaign = old.but(phase=phase)
    if phase and phase != old.phase:
        play.log(Event(text=f"A new phase: {phase.title()}", kind="round"))
    for goal in goals_in_hand(play.campaign):
        if not is_known(old, goal):
            play.log(Event(text=f"New goal: {goal.text}", kind="round"))


class SetPhase(Command):
    tag: ClassVar[str] = "set-phase"
    given_by: ClassVar[Giver] = "gm"
    phase: Phase | None

    def label(self, play: Play) -> str:
        return f"Go to the {self.phase.title()} phase" if self.phase else "Play without phases"

    async def run(self, play: Play) -> None:
        enter_phase(play, self.phase)


class KeepGoal(Command):
    """Add a goal, or change the one that is named."""

    tag: ClassVar[str] = "keep-goal"
    given_by: ClassVar[Giver] = "gm"
    goal: str = ""
    text: Text
    phase: Phase | None = None
    state: GoalState = "open"
    secret: bool = False

    @classmethod
    def of(cls, goal: Goal) -> "KeepGoal":
        return cls(goal=goal.id, text=goal.text, phase=goal.phase, state=goal.state, secret=goal.secret)

    def label(self, play: Play) -> str:
        return "Change a goal" if self.goal else "Add a goal"

    def barred(self, play: Play) -> Refusal | None:
        if self.goal and self.goal not in play.campaign.goals:
            return Refusal(_GONE, waivable=False)
        return None if self.text.strip() else Refusal("Say what the goal is.", waivable=False)

    async def run(self, play: Play) -> None:
        goals = play.campaign.goals
        order = goals[self.goal].order if self.goal else max((goal.order for goal in goals.values()), default=0) + 1
        key = self.goal or fresh_id(self.text, goals)
        put_goal(play, Goal(id=key, order=order, **self.model_dump(exclude={"goal"})))


class DeleteGoal(Command):
    tag: ClassVar[str] = "delete-goal"
    given_by: ClassVar[Giver] = "gm"
    goal: str

    def label(self, play: Play) -> str:
        return "Delete a goal"

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(goals=without(play.campaign.goals, self.goal))


class GoalEffect(Effect):
    """Settle a goal, or open one. Either way it is no longer a secret."""

    tag: ClassVar[str] = "effect.goal"
    title: ClassVar[str] = "Settle or reveal a goal"
    goal: str = ""
    state: GoalState = "done"

    def words(self, play: Play) -> str:
        goal = play.campaign.goals.get(self.goal)
        return f"{f'“{goal.text}”' if goal else 'a missing goal'} is {STATES[self.state].lower()}"

    def fields(self, play: Play) -> Sequence[Field]:
        goals = tuple(Choice(goal.id, goal.text) for goal in goals_in_order(play.campaign))
        states = tuple(Choice(state, name) for state, name in STATES.items())
        return Field("goal", "Goal", "one", goals), Field("state", "It is", "one", states)

    def missing(self, play: Play) -> str | None:
        return None if self.goal in play.campaign.goals else _GONE

    async def apply(self, play: Play, cause: Cause) -> None:
        """What is settled stays so: a clock that runs out later does not undo a success."""
        goal = play.campaign.goals[self.goal]
        put_goal(play, goal.but(state=self.state if goal.state == "open" else goal.state, secret=False))


class PhaseEffect(Effect):
    tag: ClassVar[str] = "effect.phase"
    title: ClassVar[str] = "Begin a phase"
    phase: Phase = "rebuild"

    def words(self, play: Play) -> str:
        return f"the {self.phase.title()} phase begins"

    def fields(self, play: Play) -> Sequence[Field]:
        return (Field("phase", "Phase", "one", tuple(Choice(phase, phase.title()) for phase in PHASES)),)

    async def apply(self, play: Play, cause: Cause) -> None:
        enter_phase(play, self.phase)
