"""What the players know of foes and of the conflict."""

from vtt.engine import Play
from vtt.model import Creature
from vtt.rules.ardor.character.sheet import STARTING_VIGOR, ArdorSheet, sheet_of
from vtt.rules.ardor.combat.state import EVERYWHERE, SceneState, state_of


def players_creature(play: Play, who: str) -> Creature:
    """Players see a foe's injuries, the aspects that are temporary or found out, and whether it is out."""
    creature, sheet = play.creature(who), sheet_of(play, who)
    # Who dealt an injury may be someone whom the players can't see.
    placed = play.scene.placements
    injuries = tuple(
        each.but(attacker=None) if (by := each.attacker) and (by not in placed or play.staged(by)) else each
        for each in sheet.injuries
    )
    if play.numbers_known(who):
        return creature if injuries == sheet.injuries else creature.but(sheet=sheet.but(injuries=injuries))
    aspects = tuple(each.but(skills=()) for each in sheet.aspects if each.in_plain_sight)
    vigor = 0 if sheet.out else STARTING_VIGOR
    return creature.but(sheet=ArdorSheet(vigor=vigor, aspects=aspects, injuries=injuries, veiled=True))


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


def players_scene(play: Play) -> SceneState | None:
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
