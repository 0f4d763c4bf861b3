"""Skysea behind the table's one interface."""

from collections.abc import Mapping, Sequence
from typing import Any

from vtt.engine import Action, Command, Face, Meter, Play, Round, Ruleset, Script
from vtt.engine.edits import Place
from vtt.errors import BadInput
from vtt.model import Part, Spot
from vtt.rules.skysea.catalog import adopt
from vtt.rules.skysea.editing import edited
from vtt.rules.skysea.sheet import Sheet, refreshed, sheet_of, stats
from vtt.rules.skysea.terms import ATTRIBUTES, POOLS


class SkyseaScript(Script):
    dice = frozenset[str]()
    offers = frozenset[str]()
    result_keys = {"outcome": None}

    def equip(self, play: Play, who: str, data: Mapping[str, Any]) -> None:
        values = dict(data)
        values.update(zip(ATTRIBUTES, values.pop("attributes", ()), strict=False))
        sheet = refreshed(play.campaign, edited(play.campaign, Sheet(), values))
        sheet = sheet.but(**{pool: values[pool] for pool in POOLS if pool in values})
        play.campaign = adopt(play.campaign, sheet.uses())
        play.put(play.creature(who).but(sheet=sheet))

    def command(self, play: Play, step: Mapping[str, Any]) -> Command:
        raise BadInput("unknown step")

    def report(self, play: Play, who: str) -> dict[str, Any]:
        return {pool: sheet_of(play, who).pool(pool) for pool in POOLS}


class Skysea(Ruleset):
    id = "skysea"
    name = "When Sky and Sea Were Not Named"

    @property
    def script(self) -> Script:
        return SkyseaScript()

    def blank_sheet(self) -> Part:
        return Sheet()

    def face(self, play: Play, who: str) -> Face:
        sheet, most = sheet_of(play, who), stats(play, who).most
        life, *rest = (Meter(p, p.title(), p[:3].title(), sheet.pool(p), most[p], p) for p in POOLS)
        return Face(life, tuple(rest), down=sheet.life == 0)

    def actions(self, play: Play, who: str, target: str | None) -> Sequence[Action]:
        return ()

    def describe(self, play: Play, command: Command) -> Action:
        return Action(command.tag, command.label(play), command)

    def move(self, play: Play, who: str, to: Spot) -> Action:
        return Action("move", "Move", Place(who=who, to=to))

    def round(self, play: Play) -> Round:
        return Round("No fight")

    def relation(self, play: Play, who: str, other: str) -> str:
        return ""
