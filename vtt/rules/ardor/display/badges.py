"""What the shared map and panels show of the game, and what the players may not see of it."""

from vtt.engine import Badge, Face, Meter, Play, Round
from vtt.model import Creature
from vtt.rules.ardor.actions.subterfuge import contenders
from vtt.rules.ardor.character.sheet import STARTING_VIGOR, Aspect, Injury, Sheet, key, sheet_of
from vtt.rules.ardor.combat.rounds import beaten, stakes_in_words
from vtt.rules.ardor.combat.state import EVERYWHERE, Conflict, SceneState, conflict_of, current_stage, state_of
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


def face(play: Play, who: str) -> Face:
    sheet = sheet_of(play, who)
    badges = (
        *([Badge("out", "Out", "At 0 Vigor, and out of the conflict.")] if sheet.out else []),
        *(_aspect_badge(aspect) for aspect in sheet.aspects if aspect.in_plain_sight),
        *(_injury_badge(injury) for injury in sheet.injuries),
    )
    if sheet.veiled:
        return Face(badges=badges, down=sheet.out)
    vigor = Meter("vigor", "Vigor", "Vigor", sheet.vigor, sheet.max_vigor, "life")
    return Face(
        vigor, (Meter("ardor", "Ardor", "Ardor", sheet.ardor, None, "bronze"),), badges, sheet.out, sheet.concept
    )


def span_badges(play: Play) -> dict[str, list[Badge]]:
    aspects = state_of(play).aspects
    return {span: [_aspect_badge(each) for each in some] for span, some in aspects.items() if span in play.scene.spans}


def scene_badges(play: Play) -> list[Badge]:
    return [_aspect_badge(each) for each in state_of(play).aspects.get(EVERYWHERE, ())]


def relation(play: Play, who: str, other: str) -> str:
    """Nothing for the same span: the map shows that, and a melee has no room for more labels."""
    here, there = play.place(who).span, play.place(other).span
    steps = play.graph.steps(here, there)
    if here == there:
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


def veil(play: Play, who: str) -> Creature:
    """Of a foe, players see the injuries, the aspects that are temporary or found out, and whether it is out."""
    creature, sheet = play.creature(who), sheet_of(play, who)
    # Who dealt an injury may be someone whom the players can't see.
    injuries = tuple(
        each.but(attacker=None) if each.attacker and play.staged(each.attacker) else each for each in sheet.injuries
    )
    if play.numbers_known(who):
        return creature if injuries == sheet.injuries else creature.but(sheet=sheet.but(injuries=injuries))
    aspects = tuple(each for each in sheet.aspects if each.in_plain_sight)
    vigor = 0 if sheet.out else STARTING_VIGOR
    return creature.but(sheet=Sheet(vigor=vigor, aspects=aspects, injuries=injuries, veiled=True))


def kept_to(play: Play, state: SceneState) -> SceneState:
    """The state without the creatures and spans that the scene lacks."""
    scene = play.scene

    def here(creatures: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(who for who in creatures if who in scene.placements and play.creature(who).sheet is not None)

    conflict = state.conflict
    if conflict:
        conflict = conflict.but(
            **{field: here(getattr(conflict, field)) for field in ("order", "done", "reacted", "intruders")},
            turn=conflict.turn if conflict.turn and here((conflict.turn.who,)) else None,
        )
    return state.but(
        aspects={span: some for span, some in state.aspects.items() if span == EVERYWHERE or span in scene.spans},
        stages=tuple(
            stage.but(guards=here(stage.guards), beyond=stage.beyond if stage.beyond in scene.spans else None)
            for stage in state.stages
        ),
        conflict=conflict,
    )


def veil_scene(play: Play) -> SceneState | None:
    """Players know nothing of unexplored spans, nor of stages that they have not reached."""
    state = kept_to(play, state_of(play))
    conflict, spans = state.conflict, play.scene.spans
    reached = state.stages[: conflict.stage + 1] if conflict and conflict.intruders else ()
    if conflict:
        conflict = conflict.but(reacted=tuple(who for who in conflict.reacted if play.numbers_known(who)))
    state = state.but(
        aspects={span: some for span, some in state.aspects.items() if span == EVERYWHERE or spans[span].explored},
        stages=tuple(stage.but(beyond=None) for stage in reached),
        conflict=conflict,
    )
    return None if state == SceneState() else state
