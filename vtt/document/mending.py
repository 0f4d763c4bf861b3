"""Working out, from the history, how one old step can be mended."""

from collections.abc import Iterable
from itertools import takewhile

from vtt.document.history import History
from vtt.engine import Play
from vtt.engine.commands.mending import Mend, Mended
from vtt.engine.secrets import players_event
from vtt.errors import Refused
from vtt.model import Creature
from vtt.storage.campaign_file.records import decode
from vtt.storage.campaign_file.steps import Step


def _versions(steps: Iterable[Step], who: str) -> list[Creature | None]:
    """A creature before the first of these steps that changed it, and after each."""
    key = ("creatures", who)
    found = [(old, new) for step in steps for each, old, new in step.records if each == key]
    decoded = (data and decode(key, data) for data in ([found[0][0], *(new for _, new in found)] if found else []))
    return [each if isinstance(each, Creature) else None for each in decoded]


def _mended(play: Play, versions: list[Creature]) -> Mended:
    before, after, now = versions[0], versions[1], versions[-1]
    creature, changes = play.ruleset.effects.mended(play, versions) if now.sheet else (now, [])
    gained = [each for each in now.conditions if each in after.conditions and each not in before.conditions]
    lost = [each for each in before.conditions if each not in after.conditions and each not in now.conditions]
    conditions = (*(each for each in now.conditions if each not in gained), *lost)
    changes = [*changes, *(f"no longer {each}" for each in gained), *(f"{each} again" for each in lost)]
    given = {each.key for each in after.active_conditions} - {each.key for each in before.active_conditions}
    changes += [f"no longer {each.name}" for each in now.active_conditions if each.key in given]
    active = tuple(each for each in now.active_conditions if each.key not in given)
    return Mended(creature=creature.but(conditions=conditions, active_conditions=active), changes=tuple(changes))


def mending(history: History, play: Play, number: int) -> Mend:
    """The command that takes back a step's losses and gains. Raises Refused, with the reason, if none cleanly can."""
    step = history.step(number)
    if step is None:
        raise Refused("That step is no longer in the history.")
    # A roll that was reopened is one entry of the log, and several steps.
    chain = [step]
    while chain[0].reopens and (parent := history.step(chain[0].parent)):
        chain.insert(0, parent)
    newer = (takewhile(lambda each: each.id > number, history.timeline(track)) for track in history.tracks)
    later = sorted((each for steps in newer for each in steps), key=lambda each: each.id)
    if any(event.mends == step.origin for each in later for event in each.events):
        raise Refused("That step has been mended already.")
    mended, cost_anything = [], False
    for who in dict.fromkeys(key[1] for each in chain for key, _, _ in each.records if key[:1] == ("creatures",)):
        before, *_, after = _versions(chain, who)
        if not (before and after and type(before.sheet) is type(after.sheet)):
            continue
        if not _mended(play, [before, after]).changes:
            continue
        since = [*_versions(later, who)[1:], play.campaign.creatures.get(who)]
        alike = [each for each in since if each and type(each.sheet) is type(after.sheet)]
        if since[-1] is None or len(alike) < len(since):
            raise Refused(f"{after.name} has been removed since.")
        cost_anything = True
        mended.append(_mended(play, [before, after, *alike]))
    if not any(each.changes for each in mended):
        raise Refused(
            "All of it has been made good since." if cost_anything else "Nobody lost or gained anything by it."
        )
    told = next((seen.text for event in step.events if (seen := players_event(play, event))), "")
    return Mend(origin=step.origin, title=step.label, told=told, mended=tuple(each for each in mended if each.changes))
