"""Each part of a player's page, in words and as plain data. `resources/phone/types.js` has their shapes."""

from dataclasses import asdict
from itertools import islice

from vtt.engine import Event, Meter
from vtt.engine.commands.journal import heading_of
from vtt.engine.display.sheet import Block, Score, SheetItem, SheetTrack, at_a_glance
from vtt.engine.party.goals import goals_in_hand
from vtt.engine.party.possessions import possessions_in_order
from vtt.engine.party.xp_history import history_in_words
from vtt.engine.realm.islands import island_of, sinking_clock
from vtt.model import Creature, Point
from vtt.seats.orders import may_pass_this_round
from vtt.seats.player.fields import Data, field_data
from vtt.seats.player.notes import LONGEST_NOTE, note_data
from vtt.seats.player.offers import WRITINGS, Listing
from vtt.seats.player.pictures import token_name
from vtt.seats.player.seat import READ_ONLY, PlayerSeat
from vtt.seats.prompt import PromptOffer

_MOST_TARGETS = 24
_LOG_ENTRIES = 30
_MOST_NEWS = 3


def _meter(meter: Meter | None) -> Data | None:
    return asdict(meter) if meter else None


def figure(seat: PlayerSeat, who: str) -> Data:
    """A creature, for a token or a target."""
    creature, summary = seat.play.creature(who), seat.summary(who)
    return {
        "id": who,
        "name": creature.name,
        "picture": token_name(creature),
        "life": _meter(summary.life),
        "down": summary.down,
    }


def token(seat: PlayerSeat, who: str, at: Point) -> Data:
    """A creature on the map. Indoors it has a level, since the picture shows one floor only."""
    span = seat.play.scene.spans[seat.play.place(who).span]
    return figure(seat, who) | {"at": at, "level": span.level if span.roofed else 0}


def _whereabouts(seat: PlayerSeat, who: str) -> str:
    if not seat.in_scene:
        return seat.summary(who).subtitle
    scene, place = seat.play.scene, seat.play.place(who)
    span, piece = scene.spans[place.span], scene.features.get(place.feature or place.threshold or "")
    names = ", ".join(filter(None, (piece.name if piece else "", span.name or ("the open sky" if span.sky else ""))))
    return names + (f" ▲{place.height}" if place.height > 0 else "")


def head(seat: PlayerSeat) -> Data:
    who, play = seat.hero, seat.play
    hero = None
    if who:
        summary = seat.summary(who)
        hero = figure(seat, who) | {
            "where": _whereabouts(seat, who),
            "meters": [_meter(meter) for meter in summary.meters],
            "badges": [{"label": badge.label, "tip": badge.tip} for badge in summary.badges],
        }
    shown = play.campaign.notes.get(seat.screen.handout or "")
    return {
        "revision": seat.revision,
        "player": play.campaign.players[seat.player].name,
        "hero": hero,
        "heroes": [figure(seat, each) for each in seat.heroes],
        "target": seat.target,
        "has_realm": play.ruleset.in_the_sky,
        "locked": READ_ONLY if seat.room.read_only else "",
        "handout": {"id": shown.id, "title": heading_of(shown)} if shown and not seat.screen.blank else None,
    }


def cards(seat: PlayerSeat, listing: Listing) -> list[Data]:
    return [
        {
            "listing": listing,
            "id": name,
            "label": action.label,
            "note": action.note,
            "barred": action.refusal is not None,
            "form": action.form,
            "danger": action.danger,
            "options": listing == "actions"
            and not (action.form or action.refusal)
            and bool(action.fields or action.tip),
        }
        for name, action in seat.offered(listing).items()
    ]


def _entry(event: Event) -> Data:
    lines = [line.text for line in event.lines]
    dice = [{"sides": die.sides, "face": die.face, "kept": die.kept} for die in event.dice[:12]]
    return {"text": event.text, "lines": lines, "outcome": event.outcome, "dice": dice}


def _log(seat: PlayerSeat, count: int) -> list[Data]:
    return [] if seat.screen.blank else [_entry(event) for _, event in reversed(seat.log(count))]


def _news(seat: PlayerSeat) -> list[Data]:
    """What the last step did to this player's heroes or to everyone, else how it ended. It may be a whole round."""
    logged = [] if seat.screen.blank else seat.log(_LOG_ENTRIES)
    step = [event for number, event in logged if number == logged[-1].step]
    told = [event for event in step if not (event.only_counts or event.heads)] or step

    def own(event: Event) -> bool:
        return not {event.actor, *event.targets}.isdisjoint(seat.heroes)

    if seat.prompt or not any(map(own, told)):
        return [_entry(event) for event in told[-1:]]
    return [_entry(event) for event in told if own(event) or not (event.actor or event.targets)][-_MOST_NEWS:]


def _offer(seat: PlayerSeat, offer: PromptOffer) -> Data:
    several = len(seat.heroes) > 1 and offer.by is not None
    return {
        "label": f"{seat.play.name(offer.by or '')}: {offer.label}" if several else offer.label,
        "cost": offer.cost,
        "does": offer.does,
        "suggested": offer.suggested or offer.urgent,
        "variants": [{"id": each.id, "label": each.label, "tip": each.tip} for each in offer.variants],
    }


def prompt(seat: PlayerSeat) -> Data | None:
    asked = seat.prompt
    if asked is None:
        return None
    return {
        "id": asked.id,
        "mine": seat.request is not None and not seat.room.read_only,
        "waiting": asked.waiting,
        "question": asked.question,
        "rolled": _entry(asked.rolled) if asked.rolled and seat.request else None,
        "offers": [_offer(seat, offer) for offer in asked.offers],
        "pass": {"id": asked.default, "label": asked.pass_label} if asked.pass_label else None,
        "dice": asked.dice,
        "recurs": may_pass_this_round(seat),
    }


def form(seat: PlayerSeat) -> Data | None:
    shown = seat.form()
    if shown is None:
        return None
    action = shown.action
    fields = (each for each in shown.settings if each.field.choices or each.field.kind not in ("one", "several"))
    return {
        "id": seat.form_id,
        "title": action.label,
        "rule": action.tip,
        "detail": action.detail,
        "refusal": action.refusal.reason if action.refusal else "",
        "verb": shown.verb,
        "fields": [field_data(each) for each in fields],
    }


def _targets(seat: PlayerSeat, who: str) -> list[Data]:
    """Enemies first, and the nearest of them."""
    play = seat.play
    me, here = play.creature(who), play.place(who).span

    def order(other: Creature) -> tuple[bool, bool, int]:
        steps = play.graph.links_apart(here, play.place(other.id).span)
        return not me.opposes(other), seat.summary(other.id).down, len(play.scene.spans) if steps is None else steps

    others = sorted((each for each in play.present() if each.sheet and each.id != who), key=order)
    return [
        figure(seat, other.id)
        | {
            "relation": play.ruleset.relation(play, who, other.id),
            "badges": [badge.label for badge in seat.summary(other.id).badges],
        }
        for other in islice(others, _MOST_TARGETS)
    ]


def _gone(seat: PlayerSeat) -> str:
    return seat.play.ruleset.player_rules.when_gone(seat.play, seat.hero) if seat.hero else ""


def _standing(seat: PlayerSeat) -> str:
    if seat.screen.blank:
        return "The GM is getting something ready."
    if seat.hero is None:
        return "You have no hero yet."
    if gone := _gone(seat):
        return gone
    if not seat.in_scene:
        return f"{seat.play.name(seat.hero)} is not in this scene."
    return " · ".join(filter(None, (seat.round.title, seat.round.subtitle)))


def _around(seat: PlayerSeat, who: str) -> list[str]:
    """What lies in the hero's span, and what holds for the whole scene."""
    play = seat.play
    here = play.ruleset.span_badges(play).get(play.place(who).span, ())
    return [badge.label for badge in (*here, *play.ruleset.scene_badges(play))]


def _story(seat: PlayerSeat) -> str:
    return "" if seat.screen.blank else seat.play.scene.read_aloud[:LONGEST_NOTE]


def act(seat: PlayerSeat) -> Data:
    who = seat.hero if seat.in_scene else None
    free = who is not None and seat.prompt is None
    return {
        "standing": _standing(seat),
        "turn": who is not None and who in seat.round.waiting and seat.round.side is not None,
        "goal": "" if seat.screen.blank else seat.play.scene.goal,
        "story": _story(seat) if seat.screen.story == seat.play.scene_id else "",
        "around": _around(seat, who) if who else [],
        "targets": _targets(seat, who) if who and free else [],
        "actions": cards(seat, "actions") if free else [],
        "moves": cards(seat, "moves") if free else [],
        "heroes": cards(seat, "heroes") if seat.hero is None or _gone(seat) else [],
        "last": _news(seat),
        "late": [
            {"request": late.request, "question": late.question, **_offer(seat, late.offer)}
            for late in seat.late_offers()
        ],
        "undo": seat.step_label("undo"),
    }


def _line(part: Score | SheetTrack | SheetItem, only_ranks: bool) -> Data:
    match part:
        case Score():
            return {"name": part.label, "value": part.value, "text": part.note, "rule": part.rule, "tile": True}
        case SheetTrack():
            value = str(part.value) if part.most is None else f"{part.value}/{part.most}"
            return {"name": part.label, "value": value, "text": "", "rule": part.rule, "tile": True}
        case SheetItem():
            value = " · ".join(filter(None, (part.detail, f"d{part.die}" if part.die else "")))
            return {"name": part.name, "value": value, "text": part.text, "rule": part.rule, "tile": only_ranks}


def _block(block: Block) -> Data:
    """A list of short names with a die each, such as skills, takes less room as tiles."""
    items = [part for part in block.parts if isinstance(part, SheetItem)]
    only_ranks = len(items) > 3 and all(each.die and len(each.name) < 10 and not each.detail for each in items)
    return {"title": block.title, "rule": block.rule, "lines": [_line(part, only_ranks) for part in block.parts]}


def sheet(seat: PlayerSeat) -> Data | None:
    who, play = seat.hero, seat.play
    if who is None:
        return None
    creature, summary = play.creature(who), seat.summary(who)
    words = play.ruleset.sheet_in_words(play, who) if play.numbers_known(who) else at_a_glance(summary)
    blocks = (
        Block("Conditions", tuple(SheetItem(badge.label, text=badge.tip) for badge in summary.badges)),
        *words.left,
        *words.right,
        Block("Belongings", tuple(map(SheetItem, creature.belongings))),
        Block(
            "The party's possessions",
            tuple(SheetItem(each.title, text=each.notes) for each in possessions_in_order(play.campaign)),
        ),
        Block(
            f"Goals: {play.campaign.phase}" if play.campaign.phase else "Goals",
            tuple(SheetItem(goal.text) for goal in goals_in_hand(play.campaign)),
        ),
        Block("History of XP", history_in_words(play.campaign, who, play.ruleset.xp(play, who))[:_LOG_ENTRIES]),
    )
    return {
        "subtitle": words.subtitle,
        "blocks": [_block(block) for block in blocks if block.parts],
        "writings": [{"id": name, "title": title, "text": getattr(creature, name)} for name, title in WRITINGS.items()],
        "cards": cards(seat, "sheet"),
        "advances": cards(seat, "advances"),
        "heroes": cards(seat, "heroes"),
    }


def journal(seat: PlayerSeat, reading: str | None) -> Data:
    play = seat.play
    note = play.campaign.notes.get(reading or "")
    island = island_of(play.campaign, play.scene)
    here = filter(None, (island and sinking_clock(island), *play.scene.clocks.values()))
    clocks = (*(() if seat.screen.blank else here), *play.campaign.clocks.values())
    return {
        "story": _story(seat),
        "clocks": [{"name": each.title, "filled": each.shown, "segments": each.segments} for each in clocks],
        "notes": [{"id": each.id, "title": heading_of(each)} for each in play.campaign.notes.values()],
        "note": note and note_data(play.campaign, note),
        "log": _log(seat, _LOG_ENTRIES),
    }
