"""The conditions that can be given: ours, and those that the GM has made in this campaign."""

import tomllib
from functools import cache

from vtt.bundled import CONTENT
from vtt.engine.effects.creatures import NumberEffect
from vtt.engine.play import Play
from vtt.model import Entry, fresh_id, with_rows
from vtt.model.condition import ActiveCondition


@cache
def _shipped(harm: str) -> tuple[ActiveCondition, ...]:
    """Ours, for a game in which harm takes this number."""
    found = []
    for row in tomllib.loads((CONTENT / "conditions.toml").read_text("utf-8"))["conditions"]:
        amount = row.pop("each_turn", 0)
        effects = (NumberEffect(whom="cause", number=harm, amount=amount),) if amount and harm else ()
        found.append(ActiveCondition(**row, each_turn=effects))
    return tuple(found)


def own_conditions(play: Play) -> dict[str, ActiveCondition]:
    """The GM's, by their ids in the library."""
    return {key: row.content for key, row in play.campaign.library.items() if isinstance(row.content, ActiveCondition)}


def known_conditions(play: Play) -> dict[str, ActiveCondition]:
    """All of them, by `key`. One of the GM's takes the place of ours of that name."""
    harm = next(iter(play.ruleset.effects.numbers), "")
    return {each.key: each for each in (*_shipped(harm), *own_conditions(play).values())}


def remember(play: Play, condition: ActiveCondition) -> None:
    """Keep a condition in the library. One that only has another length is known already."""
    known, library = known_conditions(play).get(condition.key), play.campaign.library
    if known is None or known.but(length=condition.length) != condition:
        same = (key for key, each in own_conditions(play).items() if each.key == condition.key)
        key = next(same, None) or "conditions." + fresh_id(condition.name, {key.partition(".")[2] for key in library})
        play.campaign = play.campaign.but(library=with_rows(library, Entry(id=key, content=condition)))
