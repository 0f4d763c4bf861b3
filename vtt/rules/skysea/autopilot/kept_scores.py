"""Where scores are kept. Each takes some milliseconds to work out, and a fight's line-up needs hundreds."""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import Any

from vtt.model import Campaign
from vtt.rules.skysea.character.sheet import Sheet, build_key, stats_of
from vtt.rules.skysea.content.catalog import needed
from vtt.rules.skysea.content.schema import Arm

Scores = dict[Hashable, Any]
DUMMY_ARM = "dagger"
"""What the foe of every trial holds."""
_MOST_BUILDS, _MOST_SCORES = 4_000, 20_000
_by_build: dict[object, tuple[object, Scores]] = {}
_new: deque[tuple[Sheet, Hashable, object]] = deque(maxlen=1_000)


def scores_of(campaign: Campaign, me: Sheet) -> Scores:
    """The scores so far of everyone who has this build."""
    own = stats_of(campaign, me).memo
    scores: Scores | None = own.get("scores")
    if scores is None:
        scores = own["scores"] = _under_these_rules(campaign, me)
    if len(scores) > _MOST_SCORES:
        scores.clear()
    return scores


def _under_these_rules(campaign: Campaign, me: Sheet) -> Scores:
    """Stats are made afresh when the library changes, as it does with each new kind of foe. Scores outlast that."""
    build, rules = build_key(me), (campaign.house_rules, *needed(campaign, [*me.uses(), (Arm, DUMMY_ARM)]))
    if len(_by_build) > _MOST_BUILDS:
        _by_build.clear()
    if build not in _by_build or _by_build[build][0] != rules:
        _by_build[build] = rules, {}
    return _by_build[build][1]


def keep_and_share(campaign: Campaign, me: Sheet, key: Hashable, score: object) -> None:
    scores_of(campaign, me)[key] = score
    _new.append((me, key, score))


def new_scores() -> list[Any]:
    """Those that were shared since this was last called."""
    return [_new.popleft() for _ in range(len(_new))]


def learn(campaign: Campaign, shared: Iterable[Any]) -> None:
    for me, key, score in shared:
        scores_of(campaign, me).setdefault(key, score)
