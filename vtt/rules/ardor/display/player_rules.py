"""What Ardor offers to a player at their own seat: pools, injuries, moves, and a new hero."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vtt.engine import Action, Choice, Command, Field, Play
from vtt.engine.display.player_rules import FormSetting, PlayerForm, PlayerRules, setting_for
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import Describe, Injure
from vtt.rules.ardor.actions.base import PoolAction
from vtt.rules.ardor.character.new_hero import MakeCharacter
from vtt.rules.ardor.character.ranks import PERMANENT_FROM, RANKS
from vtt.rules.ardor.character.sheet import injury_of
from vtt.rules.ardor.combat.state import span_name
from vtt.rules.ardor.content.catalog import sample_injuries
from vtt.rules.ardor.display.action_list import move
from vtt.rules.ardor.display.descriptions import describe
from vtt.rules.ardor.display.hero_form import hero_form
from vtt.rules.ardor.display.pool_form import pool_settings
from vtt.rules.ardor.rolls.pool import still_there

_HARMS = Field("harm", "To the", "one", (Choice("body", "Body"), Choice("mind", "Mind or standing")))
_RANKS = Field("rank", "Rank", "one", tuple(Choice(rank, f"d{rank}") for rank in RANKS))


def _injury_settings(play: Play, command: Describe | Injure) -> Iterator[FormSetting]:
    words = "description" if isinstance(command, Describe) else "name"
    injury = injury_of(play, command.who, command.injury) if isinstance(command, Describe) else command
    samples = {each.name: each for each in sample_injuries(injury.harm, injury.rank)}
    if isinstance(command, Injure):
        yield from (setting_for(command, field) for field in (_RANKS, _HARMS))
    yield setting_for(command, Field(words, "What it is", "text"))
    yield FormSetting(
        Field("sample", "Examples", "one", tuple(Choice(name, name) for name in samples)),
        getattr(command, words),
        lambda name: command.but(**{words: name}, permanent=samples[name].permanent),
    )
    if injury.rank >= PERMANENT_FROM or command.permanent:
        yield setting_for(command, Field("permanent", "Permanent", "flag"))


class ArdorPlayerRules(PlayerRules):
    def form(self, play: Play, command: Command) -> PlayerForm:
        match command:
            case MakeCharacter():
                return hero_form(play, command)
            case PoolAction():
                roll = command.but(pool=still_there(play, command.who, command.other, command.pool))
                return PlayerForm(describe(play, roll), pool_settings(play, roll), "Roll")
            case Describe() | Injure():
                return PlayerForm(describe(play, command), tuple(_injury_settings(play, command)), "Write it down")
        return super().form(play, command)

    def own_way(self, play: Play, who: str, action: Action) -> Action:
        """The one who was hurt can describe the injury too, at a price."""
        command = action.command
        hurt = isinstance(command, Describe) and command.who == who
        return describe(play, command.but(by_victim=True)) if hurt else action

    def moves(self, play: Play, who: str) -> Sequence[Action]:
        actions = []
        for span, link in play.graph.ways(play.place(who).span).items():
            action = move(play, who, Spot(span=span))
            if not (action.refusal and (link.is_wall or play.scene.spans[span].sky)):
                cost = action.label if isinstance(action.command, PoolAction) else "Free outside a conflict"
                actions.append(replace(action, id=f"move:{span}", label=f"To {span_name(play, span)}", detail=cost))
        return actions

    def new_hero(self, play: Play) -> Command:
        return MakeCharacter()
