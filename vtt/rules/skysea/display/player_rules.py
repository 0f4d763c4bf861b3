"""What Skysea offers to a player at their own seat: moves, abilities to learn, and a new hero."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from vtt.engine import Action, Command, Play
from vtt.engine.commands.library import KeepEntries, with_entries
from vtt.engine.display.player_rules import PlayerForm, PlayerRules
from vtt.model import Entry, Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.character.advancement import Learn, learnt, price
from vtt.rules.skysea.character.creation.choices import MakeHero
from vtt.rules.skysea.character.creation.draft import HeroDraft
from vtt.rules.skysea.character.sheet import sheet_of
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.mot import standing
from vtt.rules.skysea.content.catalog import every, need
from vtt.rules.skysea.content.library import LIBRARY
from vtt.rules.skysea.content.schema import Ability
from vtt.rules.skysea.display.hero_form import hero_form
from vtt.rules.skysea.display.move_preview import preview
from vtt.rules.skysea.space.movement import around, spot_words
from vtt.words import capitalised

_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def _learning(play: Play, command: Command) -> Action:
    """A `Learn`, perhaps with the copying of its ability from a pack."""
    learn, campaign = command, play.campaign
    if isinstance(command, KeepEntries) and isinstance(command.then, Learn):
        learn, campaign = command.then, with_entries(campaign, command.needed)
    assert isinstance(learn, Learn)
    ability = need(campaign, Ability, learn.ability)
    cost = price(campaign, sheet_of(play, learn.who), ability)
    detail = f"{cost.xp} XP" + (f", +1 {cost.raises.title()}" if cost.raises else "")
    return Action(f"learn:{ability.id}", ability.name, command, detail, cost.refusal, ability.text, form=True)


def _direction(play: Play, start: Spot, to: Spot) -> str:
    """Spans of open sky have no names to tell them apart."""
    if to.span == start.span or not play.scene.spans[to.span].sky:
        return ""
    outlines = [play.scene.spans[spot.span].outline or ((0.0, 0.0),) for spot in (start, to)]
    (x, y), (far_x, far_y) = (map(fmean, zip(*outline, strict=True)) for outline in outlines)
    return ", " + _COMPASS[round(math.atan2(far_y - y, far_x - x) / math.tau * 8) % 8]


class SkyseaPlayerRules(PlayerRules):
    def form(self, play: Play, command: Command) -> PlayerForm:
        if isinstance(command, MakeHero):
            return hero_form(play, command)
        if isinstance(command, Learn | KeepEntries):
            return PlayerForm(_learning(play, command), verb="Learn")
        return super().form(play, command)

    def moves(self, play: Play, who: str) -> Sequence[Action]:
        return list(self._moves(play, who)) if is_up(play, who) else ()

    def _moves(self, play: Play, who: str) -> Iterator[Action]:
        place = play.place(who)
        for to in around(play, who, place):
            action = preview(play, who, to)
            in_the_air = to.span == place.span or play.scene.spans[to.span].sky
            if in_the_air and (action.refusal or action.danger):
                continue
            yield replace(
                action,
                id=f"move:{to.span}:{to.height}",
                label=capitalised(spot_words(play, place, to)) + _direction(play, place, to),
                detail=" · ".join(filter(None, (action.label, action.detail))),
            )

    def own_way(self, play: Play, who: str, action: Action) -> Action:
        """Change arms has nothing to do until the player has said what to hold."""
        command = action.command
        return replace(action, form=True) if isinstance(command, TakeAction) and command.action == "equip" else action

    def advances(self, play: Play, who: str, stock: Sequence[Entry]) -> Sequence[Action]:
        learnable = (each for each in stock if isinstance(each.content, Ability) and each.content.requires)
        campaign, sheet = with_entries(play.campaign, learnable), sheet_of(play, who)
        actions = []
        for ability in every(campaign, Ability).values():
            if ability.requires and not price(campaign, sheet, ability).closed:
                used = LIBRARY.behind(learnt(campaign, sheet, ability), campaign.library)
                needed = tuple(entry for entry in used if entry.id not in play.campaign.library)
                learn = Learn(who=who, ability=ability.id)
                actions.append(_learning(play, KeepEntries(needed=needed, then=learn) if needed else learn))
        return sorted(actions, key=lambda action: (bool(action.refusal), action.detail, action.label))

    def when_gone(self, play: Play, who: str) -> str:
        name = play.name(who)
        return {
            None: "",
            "undecided": f"{name}'s soul has drifted away. The GM will say whether Mot takes notice.",
            "offered": f"Mot offers {name} life again, as one of his chosen.",
            "final": f"{name} is gone for good. Carry on with another hero.",
        }[standing(play.creature(who))]

    def new_hero(self, play: Play) -> Command:
        return MakeHero(draft=HeroDraft())
