"""What an origin brings. Keen Sense, Sideways Sight, clay and healing are numbers and gifts in the content."""

from collections.abc import Iterable

from vtt.engine import Choice, Field, Play
from vtt.rules.skysea.abilities.hooks import Behaviour, behaviour
from vtt.rules.skysea.actions.base import ActionRule, TakeAction
from vtt.rules.skysea.character.armaments import loose
from vtt.rules.skysea.character.sheet import sheet_of, stats
from vtt.rules.skysea.combat.attack import Attack
from vtt.rules.skysea.combat.damage import change
from vtt.rules.skysea.combat.log import say
from vtt.rules.skysea.combat.turns import OPENING
from vtt.rules.skysea.rolls.check import Check
from vtt.rules.skysea.terms import Defense


@behaviour("jaws")
class Jaws(Behaviour):
    def shape(self, check: Check) -> None:
        if isinstance(check, Attack) and "grab" in check.names:
            check.most_life = sheet_of(check.play, check.by).strength + 1


@behaviour("protective-coloration")
class ProtectiveColoration(Behaviour):
    def shape(self, check: Check) -> None:
        if "hide" in check.names:
            mine = stats(check.play, check.by)
            laden = any(arm.stow == "back" and loose(arm) for arm in mine.held + mine.stowed)
            if not laden and not (mine.worn and mine.worn.covers_skin):
                check.add_die("compel")


@behaviour("sticky-skin")
class StickySkin(Behaviour):
    def shape(self, check: Check) -> None:
        if "hold" in check.names and "afar" not in check.names:
            check.add_die("compel")


class ClayVessel(ActionRule):
    """Pour between Stamina and Spirit. `text` is the defense that gains."""

    id = needs = "vessel"
    name, does, rank, stage, form = "Vessel", "{0} pours between Stamina and Spirit", 46, OPENING, True

    def pools(self, act: TakeAction) -> tuple[Defense, Defense]:
        return ("spirit", "stamina") if act.text == "stamina" else ("stamina", "spirit")

    def room(self, play: Play, act: TakeAction) -> int:
        sheet, (source, goal) = sheet_of(play, act.who), self.pools(act)
        return min(sheet.pool(source), stats(play, act.who).most[goal] - sheet.pool(goal))

    def impossible(self, play: Play, act: TakeAction) -> str | None:
        return None if act.text in ("stamina", "spirit") else "Only Stamina and Spirit are connected."

    def waivable(self, play: Play, act: TakeAction) -> str | None:
        source, goal = self.pools(act)
        if act.amount > sheet_of(play, act.who).pool(source):
            return f"Needs {act.amount} {source.title()}."
        return f"{goal.title()} would pass its maximum." if act.amount > max(0, self.room(play, act)) else None

    def offered(self, play: Play, act: TakeAction) -> Iterable[TakeAction]:
        ways = (act.but(text=goal, amount=1) for goal in ("spirit", "stamina"))
        return (max(ways, key=lambda way: self.room(play, way)),)

    def remarks(self, play: Play, act: TakeAction) -> str:
        source, goal = self.pools(act)
        return f"{act.amount} {source.title()} → {goal.title()} · free"

    def fields(self, play: Play, act: TakeAction) -> Iterable[Field]:
        ways = Choice("spirit", "Stamina into Spirit"), Choice("stamina", "Spirit into Stamina")
        return Field("text", "Pour", "one", ways), Field("amount", "Points", "number", low=1)

    async def run(self, play: Play, act: TakeAction) -> None:
        source, goal = self.pools(act)
        say(play, self.does, act.who, kind="move")
        change(play, act.who, **{str(source): -act.amount, str(goal): act.amount})
