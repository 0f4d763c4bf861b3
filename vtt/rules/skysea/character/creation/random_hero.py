"""A legal hero by chance."""

from random import Random

from vtt.model import Campaign
from vtt.rules.skysea.character.creation.choices import cant_set_score, faults, give, with_score
from vtt.rules.skysea.character.creation.draft import HeroDraft, origin_of, score
from vtt.rules.skysea.character.creation.steps import STATS, questions
from vtt.rules.skysea.terms import ATTRIBUTES

_TRIES = 30
"""Chance can choose itself into a corner, such as no slot for the artifact."""


def filled_in(campaign: Campaign, draft: HeroDraft, rng: Random) -> HeroDraft:
    """The draft with all that it leaves open chosen by chance. It is legal, unless the choices made rule that out."""
    for _ in range(_TRIES):
        attempt = _answered(campaign, draft, rng, range(STATS))
        attempt = _answered(campaign, _spent(campaign, attempt, rng), rng, range(STATS, 6))
        if not faults(campaign, attempt):
            break
    return attempt if draft.name.strip() else attempt.but(name=next(iter(names(campaign, attempt, rng)), ""))


def names(campaign: Campaign, draft: HeroDraft, rng: Random) -> list[str]:
    """The origin's names that nobody in the campaign has, shuffled."""
    origin, taken = origin_of(campaign, draft), {creature.name for creature in campaign.creatures.values()}
    known = list(origin.names if origin else ())
    free = [name for name in known if name not in taken] or known
    return rng.sample(free, len(free))


def _spent(campaign: Campaign, draft: HeroDraft, rng: Random) -> HeroDraft:
    def raised() -> list[HeroDraft]:
        wanted = {name: score(campaign, draft, name) + 1 for name in ATTRIBUTES}
        allowed = [name for name in ATTRIBUTES if not cant_set_score(campaign, draft, name, wanted[name])]
        return [with_score(campaign, draft, name, wanted[name]) for name in allowed]

    while ways := raised():
        draft = rng.choice(ways)
    return draft


def _answered(campaign: Campaign, draft: HeroDraft, rng: Random, steps: range) -> HeroDraft:
    """Each answer can open or close others, so the questions are asked afresh after it."""
    settled = {"ideals"} if draft.ideals else set()
    while question := next((q for q in questions(campaign, draft) if q.step in steps and q.key not in settled), None):
        given = question.given(draft)
        allowed = [answer.id for answer in question.answers if not answer.barred]
        fresh = [name for name in allowed if name not in given] or (allowed if question.repeats else [])
        if fresh and len(given) < question.most:
            draft = give(campaign, draft, question, rng.choice(fresh))
        else:
            settled.add(question.key)
    return draft
