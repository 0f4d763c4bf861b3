"""The hooks for a token that an ability puts on the map, which fights by rules of its own."""

from vtt.engine import Play
from vtt.rules.skysea.character.sheet import Sheet, sheet_of
from vtt.rules.skysea.space.range import out_of_range

ROLES: list["Role"] = []


class Role:
    """How a creature takes part in a fight. This is everyone's; subclassing registers another."""

    combatant = True
    """The creature has a turn in each round, may counterattack, and keeps its side in the fight."""
    flies_freely = False
    """The creature moves anywhere at no cost, and never falls."""
    actions: tuple[str, ...] = ()
    """The only actions that the creature has; empty for all."""
    no_such_action = ""

    def __init_subclass__(cls) -> None:
        ROLES.append(cls())

    def fits(self, sheet: Sheet) -> bool:
        return True

    def out_of_turn(self, play: Play, who: str) -> str | None:
        """Why the creature can't act now, although the round is its side's."""
        return None

    def too_far(self, play: Play, who: str, target: str) -> str | None:
        """Why the creature's melee attack doesn't reach the target."""
        return out_of_range(play, who, target, 1)

    def close_in(self, play: Play, who: str, target: str) -> None:
        """Move the creature to where it makes a melee attack from."""


_USUAL = Role()


def role_of(play: Play, who: str) -> Role:
    sheet = sheet_of(play, who)
    for role in ROLES:
        if role.fits(sheet):
            return role
    return _USUAL
