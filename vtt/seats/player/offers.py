"""The actions on offer to one player, by the list that they stand in. A player can only name one of these."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from vtt.dice import parse
from vtt.engine import Action, Choice, Command, Field, Play, Refusal
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.dice import RollFormula, UseRealDice, player_of
from vtt.engine.commands.doors import SetDoor
from vtt.engine.display.player_rules import FormSetting, PlayerForm, setting_for
from vtt.engine.party.possessions import KeepPossession
from vtt.errors import BadInput
from vtt.model import Entry, fresh_id
from vtt.seats.player.possessions import keeping, possession_form
from vtt.seats.seat import Seat

Listing = Literal["actions", "moves", "sheet", "advances", "heroes"]
LONGEST_WRITING = 10_000
WRITINGS = {"backstory": "Backstory", "player_notes": "Notes"}
_USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6")


def by_id(actions: Iterable[Action]) -> dict[str, Action]:
    """Two actions may share an id, such as two falls into one span."""
    named: dict[str, Action] = {}
    for action in actions:
        named[fresh_id(action.id, named) if action.id in named else action.id] = action
    return named


def _allowed(seat: Seat, offered: Iterable[Action]) -> list[Action]:
    """A danger, such as a fall, opens as a form, so that no stray tap takes it."""
    return [replace(each, form=each.form or each.danger) for each in offered if seat.may_do(each.command)]


def actions(seat: Seat, who: str, target: str | None) -> list[Action]:
    play = seat.play
    own = (play.ruleset.player_rules.own_way(play, who, action) for action in seat.actions(who, target))
    roll = Action("roll", "Roll dice", RollFormula(formula="d6", by=who), "Any formula", form=True)
    offered = (*own, roll, *(each for each in seat.table_actions() if not each.refusal))
    return _allowed(seat, offered)


def moves(seat: Seat, who: str) -> list[Action]:
    play = seat.play
    doors = (link for link in play.graph.ways(play.place(who).span).values() if link.door)
    swings = [SetDoor(link=link.id, shut=link.door == "open", who=who) for link in doors]
    offered = (
        *play.ruleset.player_rules.moves(play, who),
        *(
            Action(f"door:{each.link}:{each.shut}", each.label(play), each, "Free", each.barred(play))
            for each in swings
        ),
    )
    return sorted(_allowed(seat, offered), key=lambda each: bool(each.refusal))


def on_the_sheet(play: Play, who: str) -> Iterator[Action]:
    creature, player = play.creature(who), player_of(play, who)
    for name, title in WRITINGS.items():
        values = {name: getattr(creature, name)}
        edit = Edit(key=("creatures", who), values=values, title=f"Write {creature.name}'s {title.lower()}")
        yield Action(name, f"Write the {title.lower()}", edit, form=True)
    yield keeping(KeepPossession())
    real = bool(player and player.real_dice)
    label, now = (
        ("Let Skysea roll for me", "You type your own dice") if real else ("Use my real dice", "Skysea rolls for you")
    )
    yield Action("real-dice", label, UseRealDice(who=who, on=not real), now)


def advances(play: Play, who: str, stock: Sequence[Entry]) -> Sequence[Action]:
    return play.ruleset.player_rules.advances(play, who, stock) if play.numbers_known(who) else ()


def heroes(play: Play, player: str) -> Iterator[Action]:
    """The ways to get a hero. Their commands are the GM's, and so are put to the GM."""
    for hero in play.campaign.creatures.values():
        if (
            hero.side == "heroes"
            and hero.sheet
            and hero.player is None
            and not play.ruleset.player_rules.when_gone(play, hero.id)
        ):
            claim = Edit(key=("creatures", hero.id), values={"player": player}, title=f"Give {hero.name} a player")
            yield Action(f"play:{hero.id}", f"Play {hero.name}", claim, play.ruleset.summary(play, hero.id).subtitle)
    if make := play.ruleset.player_rules.new_hero(play):
        yield Action("new-hero", "Make a new hero", make, "Step by step", form=True)


def _roll_form(roll: RollFormula) -> PlayerForm:
    refusal = None
    try:
        parse(roll.formula)
    except BadInput as error:
        refusal = Refusal(str(error), waivable=False)
    usual = Field("usual", "Dice", "one", tuple(Choice(each, each) for each in _USUAL_DICE))
    settings = (
        FormSetting(usual, roll.formula, lambda formula: roll.but(formula=formula)),
        setting_for(roll, Field("formula", "Or a formula, such as 2d8kh1+1", "text")),
    )
    return PlayerForm(Action("roll", "Roll dice", roll, refusal=refusal), settings, "Roll")


def _writing_form(edit: Edit, name: str) -> PlayerForm:
    def change(text: str) -> Edit:
        return edit.but(values={name: text})

    writing = FormSetting(Field(name, WRITINGS[name], "text"), edit.values[name], change, longest=LONGEST_WRITING)
    return PlayerForm(Action(name, edit.title, edit), (writing,), "Save")


def form_of(play: Play, command: Command) -> PlayerForm:
    if isinstance(command, KeepPossession):
        return possession_form(play, command)
    if isinstance(command, RollFormula):
        return _roll_form(command)
    if isinstance(command, Edit) and (name := next(iter(command.values))) in WRITINGS:
        return _writing_form(command, name)
    return play.ruleset.player_rules.form(play, command)
