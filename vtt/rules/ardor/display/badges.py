"""What the shared map and panels show of the game."""

from vtt.engine import Badge, CreatureSummary, Meter, Play, Round
from vtt.rules.ardor.actions.base import steps_between
from vtt.rules.ardor.actions.subterfuge import contenders
from vtt.rules.ardor.character.sheet import Aspect, Injury, key, sheet_of
from vtt.rules.ardor.combat.rounds import beaten, stakes_in_words
from vtt.rules.ardor.combat.state import EVERYWHERE, Conflict, conflict_of, current_stage, state_of
from vtt.rules.ardor.combat.turns import waiting
from vtt.rules.ardor.display.action_list import advance


def _aspect_badge(aspect: Aspect) -> Badge:
    kind = "A temporary aspect" if aspect.temporary else "An aspect"
    cost = "its next invoke is free" if aspect.free else "1 Ardor invokes it"
    return Badge(f"aspect:{key(aspect.name)}", aspect.title, f"{kind}; {cost}.")


def _injury_badge(injury: Injury) -> Badge:
    return Badge(
        f"injury:{key(injury.name)}", injury.title, "A permanent injury." if injury.permanent else "An injury."
    )


def summary(play: Play, who: str) -> CreatureSummary:
    sheet = sheet_of(play, who)
    badges = (
        *([Badge("out", "Out", "Beaten, at 0 Vigor, until the GM gives some back.", mark="down")] if sheet.out else []),
        *(_aspect_badge(aspect) for aspect in sheet.aspects if aspect.in_plain_sight),
        *(_injury_badge(injury) for injury in sheet.injuries),
    )
    if sheet.veiled:
        return CreatureSummary(badges=badges, down=sheet.out)
    vigor = Meter("vigor", "Vigor", "Vigor", sheet.vigor, sheet.max_vigor, "life")
    return CreatureSummary(
        vigor,
        (Meter("ardor", "Ardor", "Ardor", sheet.ardor, None, "bronze", "flame"),),
        badges,
        sheet.out,
        sheet.concept,
    )


def span_badges(play: Play) -> dict[str, list[Badge]]:
    aspects = state_of(play).aspects
    return {span: [_aspect_badge(each) for each in some] for span, some in aspects.items() if span in play.scene.spans}


def scene_badges(play: Play) -> list[Badge]:
    return [_aspect_badge(each) for each in state_of(play).aspects.get(EVERYWHERE, ())]


def relation(play: Play, who: str, other: str) -> str:
    """Nothing for the same span: the map shows that, and a melee has no room for more labels."""
    steps = steps_between(play, who, other)
    if play.scene.same_span(play.place(who), play.place(other)):
        return ""
    if steps is None:
        return "Out of sight"
    return {0: "Above or below", 1: "Next span"}.get(steps, f"{steps} spans away")


def _stage_news(play: Play, conflict: Conflict) -> tuple[str, str]:
    stage = current_stage(play)
    if stage is None:
        return "Subterfuge", "The intruders are spotted" if conflict.spotted else "The intruders are in"
    intruder, guard = contenders(play, stage)
    if intruder is None:
        return "Subterfuge", "No intruder can go on"
    watcher = play.name(guard) if guard and not sheet_of(play, guard).veiled else "whoever is watching"
    return f"Subterfuge · Stage {conflict.stage + 1}", f"{stage.name}: {play.name(intruder)} against {watcher}"


def round_of(play: Play) -> Round:
    conflict = conflict_of(play)
    if conflict is None:
        return Round("No conflict", "Rolls and moves take no turns", advance=advance(play))
    up = waiting(play, conflict)
    title = f"{conflict.kind.capitalize()} · Round {conflict.round}"
    if conflict.intruders:
        title, news = _stage_news(play, conflict)
    elif losers := beaten(play, conflict):
        news = "The party is beaten" if play.creature(losers[0]).in_party else "The party has won"
    else:
        news = f"{play.name(up[0])}'s turn" if up else "Everyone has had a turn"
    return Round(
        title,
        "\n".join(filter(None, (news, stakes_in_words(conflict)))),
        side=None if not up or conflict.intruders else "heroes" if play.creature(up[0]).in_party else "foes",
        waiting=up if conflict.intruders else up[:1],
        acted=conflict.done,
        order=conflict.order,
        advance=advance(play),
    )
