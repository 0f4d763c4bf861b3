"""The open request, and the offers that can reopen a roll, put into words for one viewer."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from vtt.engine import PASS, Choose, Event, Option, Play, Request, Roll
from vtt.engine.standing_orders import worth_asking
from vtt.model import Campaign
from vtt.seats.viewer import Viewer
from vtt.words import capitalised

_SHORT = 60
"""An option's own words say more than its reaction's, if they fit on a button."""


@dataclass(frozen=True, slots=True)
class Variant:
    """One way to take an offer. Its id is the answer."""

    id: str
    label: str = ""
    tip: str = ""


@dataclass(frozen=True, slots=True)
class PromptOffer:
    """What one button offers."""

    by: str | None
    offer: str
    """The name that a standing order knows it by."""
    label: str
    title: str
    """The label, with the creature's name."""
    cost: str
    colour: str
    """The colour of the creature's player, if it has one."""
    suggested: bool
    variants: tuple[Variant, ...]
    does: str = ""
    """What taking it does, in a sentence."""
    recurs: bool = False
    """It is a reaction that may be offered again and again, and so can be declined for the round."""
    urgent: bool = False


@dataclass(frozen=True, slots=True)
class Prompt:
    """What the table is waiting for. One who has no say in it gets neither question, offers nor dice."""

    id: int
    """An answer names this, so that one meant for an earlier prompt is refused."""
    waiting: str
    """'Waiting for Wandu (Ana)'."""
    here: bool
    """The action waits in the scene that the seat is looking at."""
    question: str = ""
    offers: tuple[PromptOffer, ...] = ()
    default: str | None = None
    """The suggested answer, if the viewer may give it."""
    pass_label: str = ""
    """Empty when passing is not allowed."""
    dice: tuple[int, ...] = ()
    """The sides of the real dice whose faces are wanted."""
    rolled: Event | None = None
    """The roll that is being asked about."""
    about: tuple[str, ...] = ()
    """Who is acting, and then on whom."""
    at_stake: bool = False
    """Passing may cost one of the party dearly, so it is not to be suggested."""


@dataclass(frozen=True, slots=True)
class LateOffer:
    """An offer that would reopen a roll of the last action."""

    request: str
    question: str
    offer: PromptOffer


def whose(campaign: Campaign, who: str | None) -> str:
    """Who decides for a creature: 'Wandu (Ana)', 'Kulu (GM)'."""
    creature = campaign.creatures.get(who or "")
    if creature is None:
        return "the GM"
    if player := campaign.players.get(creature.player or ""):
        return f"{creature.name} ({player.name})"
    return creature.name if creature.side == "heroes" else f"{creature.name} (GM)"


def undecided(campaign: Campaign, request: Choose, declined: Collection[str]) -> Choose:
    """A request with only the options that are worth asking about, and that nobody has passed on."""
    return replace(request, options=tuple(each for each in worth_asking(campaign, request) if each.by not in declined))


def own_part(campaign: Campaign, viewer: Viewer, request: Request) -> Request | None:
    """The part of a request that a viewer may answer; None when there is none."""
    if isinstance(request, Roll):
        return request if viewer.may_act_for(campaign, [request.by]) else None
    options = tuple(option for option in request.options if viewer.may_act_for(campaign, [option.by]))
    return replace(request, options=options) if options or viewer.kind == "gm" else None


def offers_in(campaign: Campaign, request: Choose, *, with_player: bool = False) -> tuple[PromptOffer, ...]:
    """A request's options, with the variants of one creature's offer under one button."""
    groups: dict[tuple[object, ...], list[Option]] = {}
    for option in request.options:
        groups.setdefault((option.by, option.offer, "" if option.variant_label else option.variant), []).append(option)
    return tuple(_offer(campaign, options, request.default, with_player) for options in groups.values())


def _offer(campaign: Campaign, options: list[Option], default: str, with_player: bool) -> PromptOffer:
    first = options[0]
    creature = campaign.creatures.get(first.by or "")
    player = campaign.players.get(creature.player or "") if creature else None
    name = creature.name if creature and creature.name not in first.label else ""
    return PromptOffer(
        by=first.by,
        offer=first.offer,
        label=first.label,
        title=": ".join(filter(None, [whose(campaign, first.by) if with_player else name, first.label])),
        cost=" or ".join(dict.fromkeys(option.cost for option in options if option.cost)),
        colour=player.colour if player else "",
        suggested=any(option.id == default for option in options),
        variants=tuple(Variant(option.id, option.variant_label, option.tip) for option in options),
        urgent=first.urgent,
    )


def explained(play: Play, prompt: Prompt, request: Request) -> Prompt:
    """A prompt with whom it is about and what each offer does, as far as this table knows them."""
    placed = play.scene.placements
    if isinstance(request, Roll):
        named: tuple[str | None, ...] = (request.by,)
    else:
        # An offer to a whole group names nobody.
        first = [each for each in request.options if each.by or each.on][:1]
        named = request.between or tuple(who for each in first for who in (each.by, each.on))
    about = tuple(dict.fromkeys(who for who in named if who and who in placed))
    concerned = (*about[1:], *(offer.by for offer in prompt.offers))
    at_stake = any(who and who in placed and play.creature(who).in_party for who in concerned)
    return replace(prompt, about=about, at_stake=at_stake, offers=tuple(_explained(play, o) for o in prompt.offers))


def _explained(play: Play, offer: PromptOffer) -> PromptOffer:
    known = offer.by and offer.by in play.scene.placements and play.creature(offer.by).sheet
    reactions = play.ruleset.reactions(play, offer.by) if known and offer.by else ()
    text = next((each.text for each in reactions if each.id == offer.offer), "")
    own = offer.variants[0].tip
    sentence = (own if 0 < len(own) <= _SHORT else text or own).partition(". ")[0].rstrip(".")
    return replace(offer, does=sentence, recurs=bool(text))


def worded(campaign: Campaign, own: Request | None, others: Request | None, here: bool) -> Prompt:
    """A prompt for one's own part of a request or, with none, for the part that the viewer may know of."""
    known = own or others
    people = [known.by] if isinstance(known, Roll) else [option.by for option in known.options] if known else []
    waiting = ", ".join(dict.fromkeys(whose(campaign, who) for who in people or [None]))
    prompt = Prompt(0, f"Waiting for {waiting}", here)
    if isinstance(own, Roll):
        sides = tuple(die.sides for die in own.dice)
        dice = ", ".join(f"d{each}" for each in sides)
        return replace(prompt, question=f"{capitalised(waiting)} rolls {dice} {own.why}", dice=sides)
    if own is None:
        return prompt
    return replace(
        prompt,
        question=own.question,
        offers=offers_in(campaign, own),
        default=own.default if own.default == PASS or own.option(own.default) else None,
        pass_label=own.pass_label if own.default == PASS else "",
    )
