"""Every command of the program, given from every kind of seat."""

import pkgutil
from functools import cache
from importlib import import_module

import pytest

import vtt
from tests.support.random_play import start
from vtt.campaign.islands import ChooseCourse
from vtt.document import Document
from vtt.engine import Command
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.dice import RollFormula
from vtt.engine.commands.groups import Destination, MoveGroup
from vtt.engine.commands.library import KeepEntries
from vtt.engine.party.possessions import KeepPossession
from vtt.errors import UserError
from vtt.model import Player, Spot, with_rows
from vtt.rules.ardor.actions.attacks import Describe
from vtt.rules.ardor.actions.close_in import MoveAndAttack
from vtt.rules.ardor.actions.moves import March
from vtt.rules.skysea.actions.close_in import CloseIn
from vtt.rules.skysea.actions.group import Together
from vtt.rules.skysea.combat.rounds import EndRound
from vtt.seats import GM, SHARED_SCREEN, Seat, Viewer
from vtt.seats.viewer import FOR_THE_GM

ANA, BO = Viewer(kind="player", player="ana"), Viewer(kind="player", player="bo")
VIEWERS = {"gm": GM, "screen": SHARED_SCREEN, "ana": ANA, "bo": BO}

for module in pkgutil.walk_packages(vtt.__path__, "vtt."):
    if not module.name.startswith(("vtt.ui", "vtt.__main__")):
        import_module(module.name)


def _descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


COMMANDS = sorted(
    {kind for kind in _descendants(Command) if "tag" in vars(kind) and kind.__module__.startswith("vtt.")},
    key=lambda kind: kind.tag,
)

FOR_THE_PARTY = (EndRound, March)
"""These name no creature, and have tests of their own in test_seat.py."""


@cache
def table(ruleset):
    """The sample, with Ana playing one hero and Bo none. Also that hero, and a foe in plain sight."""
    campaign, scene = start(ruleset)
    seen = Seat(Document.in_memory(campaign, scene), SHARED_SCREEN).play.present()
    hero, foe = (next(each for each in seen if each.side == side) for side in ("heroes", "foes"))
    players = {name: Player(id=name, name=name) for name in ("ana", "bo")}
    creatures = with_rows(campaign.creatures, campaign.creatures[hero.id].but(player="ana"))
    return campaign.but(players=players, creatures=creatures), scene, hero.id, foe.id


def example(kind, who):
    """The command as it would be given for a creature. Fields that the check does not read are left blank."""
    if kind is KeepEntries:
        return KeepEntries(then=example(Edit, who))
    special = {
        Edit: {"key": ("creatures", who), "values": {"name": "Eve"}},
        RollFormula: {"by": who},
        Together: {"who": (who,), "targets": ()},
        MoveGroup: {"moves": (Destination(who=who, to=Spot(span="")),)},
        CloseIn: {"who": who, "target": who},
        MoveAndAttack: {"who": who, "other": who},
        Describe: {"who": who, "by_victim": True},
    }
    blank = {name: {} if name == "values" else "" for name, field in kind.model_fields.items() if field.is_required()}
    if "aspect" in blank:
        blank["aspect"] = kind.model_fields["aspect"].annotation.model_construct(section="scene")
    return kind.model_construct(**blank | special.get(kind, {"who": who} if "who" in kind.model_fields else {}))


def reaches_the_document(viewer, command, monkeypatch):
    campaign, scene, *_ = table(game_of(type(command)))
    document, given = Document.in_memory(campaign, scene), []
    monkeypatch.setattr(document, "do", lambda command, **_: given.append(command))
    monkeypatch.setattr(type(command), "barred", lambda *_: None)
    try:
        Seat(document, viewer).do(command)
    except UserError as error:
        assert str(error) == FOR_THE_GM
    return given == [command]


def game_of(kind):
    return "ardor" if kind.tag.startswith("ardor") else "skysea"


def declares(kind):
    return any("given_by" in vars(base) for base in kind.__mro__[: kind.__mro__.index(Command)])


def test_a_command_that_declares_nothing_is_noticed_and_is_the_gms():
    class Silent(Command):
        pass

    assert not declares(Silent) and Silent.given_by == "gm"
    assert len(COMMANDS) > 60


@pytest.mark.parametrize("kind", COMMANDS, ids=lambda kind: kind.tag)
def test_who_may_give_it(kind, monkeypatch):
    assert declares(kind), f"{kind.__name__} must say who may give it, in `given_by`"
    *_, hero, foe = table(game_of(kind))

    def givers(who):
        command = example(kind, who)
        return {name for name, viewer in VIEWERS.items() if reaches_the_document(viewer, command, monkeypatch)}

    if kind in (ChooseCourse, KeepPossession):
        assert givers(hero) == set(VIEWERS)
    elif kind in FOR_THE_PARTY:
        assert "gm" in givers(hero) and "bo" not in givers(hero)
    else:
        assert givers(hero) == ({"gm"} if kind.given_by == "gm" else {"gm", "screen", "ana"})
        assert givers(foe) == {"gm"}
