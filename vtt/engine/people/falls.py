"""People fall with no dice."""

from vtt.engine.people.fates import harm, lose, panic
from vtt.engine.play import Play
from vtt.model import Person

HARMFUL_DROP = 2


def after_fall(play: Play, person: Person, drop: int | None, *, near_ground: bool) -> None:
    """Those who are carried share their bearer's luck, and those who are led are pulled to any ground in reach."""
    if person.carried:
        return
    if drop is None and not (near_ground and person.leader):
        lose(play, person, (person.count + 1) // 2 if near_ground else 0, " to the clouds")
    elif drop is not None and drop >= HARMFUL_DROP:
        harm(play, person, max(1, person.count // 2))
    if (left := play.campaign.people.get(person.id)) and left.fate != "lost" and drop != 0:
        panic(play, left)
