"""Random legal play in any ruleset, through the document, as the window would offer it."""

from functools import cache, partial

from pydantic import ValidationError

from tests.support import tiny
from vtt.engine import Roll
from vtt.engine.commands.creatures import AddCreature, Edit, Place, RemoveCreature
from vtt.engine.commands.dice import UseRealDice
from vtt.model import Campaign, Spot
from vtt.storage import samples

RULESETS = ("tiny", "skysea", "ardor")


@cache
def _sample(ruleset):
    return tiny.campaign() if ruleset == "tiny" else samples.sample(ruleset)


def start(ruleset) -> tuple[Campaign, str]:
    """A ruleset's sample, and the scene where its heroes are."""
    campaign = _sample(ruleset)
    return campaign, samples.first_scene(campaign)


def state(document):
    """All that a person at the table could tell apart."""
    return document.campaign, document.request, [logged.event for logged in document.log(30)][-30:]


def gesture(document, random, *, edits=0.15):
    """Something that could be done now, as a name and a function that does it. A GM's edit may be refused."""
    play = document.play()
    if random.random() < edits or not play.scene.placements:
        command = edit(play, random)
    elif (offers := document.late_offers()) and random.random() < 0.25:
        name, request = random.choice(offers)
        return f"reopen {name}", partial(document.reopen, name, random.choice(request.options).id)
    elif request := document.request:
        answer = reply(request, random)
        return f"answer {answer}", partial(document.answer, answer)
    else:
        command = action(play, random) or edit(play, random)
    return repr(command)[:300], partial(document.do, command)


def reply(request, random):
    if isinstance(request, Roll):
        return request.at_random(random)
    return request.default if random.random() < 0.35 else random.choice(request.options).id


def action(play, random):
    """The command of an action that is not barred; None if a few tries find none."""
    ruleset, fight = play.ruleset, play.ruleset.round(play)
    everyone = [creature.id for creature in play.present() if creature.sheet]
    for _ in range(8 if everyone else 0):
        who = random.choice(fight.waiting or everyone)
        near = [other for other in everyone if other != who and play.place(other).span == play.place(who).span]
        kind = random.random()
        if kind < 0.12:
            offered = [fight.advance] if fight.advance else []
        elif kind < 0.16:
            offered = ruleset.table_actions(play)
        elif kind < 0.3:
            offered = [ruleset.move(play, who, spot(play, random, near=who))]
        else:
            offered = ruleset.actions(play, who, random.choice([*(near or everyone), None]))
        legal = [each for each in offered if not each.refusal]
        # The first are the attacks, which raise the most prompts.
        if legal and not (chosen := _varied(play, random.choice(legal[: random.choice((2, 99))]), random)).refusal:
            return chosen.command
    return None


def _varied(play, action, random):
    """The action, perhaps with one of its form's fields changed."""
    if not action.fields or random.random() < 0.5:
        return action
    field = random.choice(action.fields)
    picks = [pick.value for pick in field.choices if not pick.barred]
    value = {
        "one": lambda: random.choice(picks) if picks else getattr(action.command, field.name),
        "several": lambda: tuple(pick for pick in picks if random.random() < 0.5),
        "flag": lambda: random.random() < 0.5,
        "number": lambda: random.randint(field.low, min(field.high, field.low + 9)),
        "text": lambda: "Ünlucky 山",
    }[field.kind]()
    try:
        return play.ruleset.describe(play, action.command.checked(**{field.name: value}))
    except ValidationError:
        return action


def spot(play, random, near=None):
    """Ground or high ground: beside a creature, or where someone is, so that fights come to blows."""
    scene = play.scene
    if near:
        spans = [play.place(near).span, *play.graph.ways(play.place(near).span)]
    else:
        spans = [place.span for place in scene.placements.values()] or list(scene.spans)
    span = random.choice(spans)
    perch = random.choice([None, None, *(feature for feature in scene.features_in(span) if feature.height)])
    return Spot(span=span, feature=perch.id, height=perch.height) if perch else Spot(span=span)


def edit(play, random):
    """One of the GM's edits, all of which may be made while a prompt waits."""
    here, kind = list(play.scene.placements), random.random()
    if len(here) < 2 or kind < 0.1:
        models = list(_sample(play.ruleset.id).creatures.values())
        return AddCreature(creature=random.choice(models), at=spot(play, random))
    who = random.choice(here)
    if kind < 0.2:
        return RemoveCreature(who=who, for_good=random.random() < 0.5)
    if kind < 0.3:
        return UseRealDice(on=not play.campaign.gm_real_dice)
    if kind < 0.4:
        return Edit(key=("creatures", who), values={"conditions": (f"Soaked {random.random()}",)}, title="Soak")
    if kind < 0.45:
        status = random.choice(("present", "surrendered", "fled"))
        return Edit(key=("creatures", who), values={"status": status}, title="Change status", logged=True)
    return Place(who=who, to=spot(play, random))
