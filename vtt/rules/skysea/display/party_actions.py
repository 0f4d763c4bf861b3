"""What the whole table does, and the GM's commands, as actions with their forms."""

from collections.abc import Iterable, Iterator

from vtt.engine import Action, Choice, Command, Field, Play, Round
from vtt.model import Spot
from vtt.rules.skysea.actions.group import GroupChallenge, Together, alike
from vtt.rules.skysea.actions.moves import MARKS
from vtt.rules.skysea.character.advancement import AwardXP, heroes_of
from vtt.rules.skysea.character.armaments import loose
from vtt.rules.skysea.character.edits import LayArm
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.after_fight import scenes_played
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.log import names, span_name
from vtt.rules.skysea.combat.mot import AnswerBargain, describe_answer
from vtt.rules.skysea.combat.recovery import RECOVERIES, Recover, cant_recover
from vtt.rules.skysea.combat.rounds import Camp, EndFight, EndRound, lurking, winner
from vtt.rules.skysea.combat.state import fight_of
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.content.catalog import every
from vtt.rules.skysea.content.schema import Arm, Challenge
from vtt.rules.skysea.space.falling import Fall, Lose, edges, fall_words, ground_beneath
from vtt.rules.skysea.space.range import airborne, enemies_near
from vtt.rules.skysea.terms import ACTION_DICE, DEFENSES

_MOST_LISTED = 60
TIPS = {
    "strike-first": (
        "Everyone in the party rolls Maneuver against the foes' highest Intellect and Awareness. A success acts "
        "before the foes, and so does a partial, for 1 Guard or Awareness."
    ),
    "end-round": (
        "Whoever has not acted foregoes, and regains 1 Guard or Awareness. A round also ends by itself when all have "
        "acted."
    ),
    "end-fight": "All that is kept up ends, such as holds. One sheet then has the dying, the recovery and the XP.",
    "challenge": (
        "Each rolls the best of the dice ticked. Beat the difficulty for a success, or the threat for a partial."
    ),
    "catch-breath": "A minute's pause restores Guard and Awareness.",
    "rest": (
        "An hour in safety restores all four defenses. Maximum Stamina can be given for Life: 3 a point for a "
        "Kananite, 2 for others."
    ),
    "convalesce": "Days of care restore Life, every defense, and the Stamina given at rests.",
    "award-xp": (
        "1 XP for each action scene, and up to 3 more for a momentous one. One hero gets 1 for the best roleplaying, "
        "and one gets 1 for the worst setback."
    ),
    "together": (
        "Each makes its usual attack, and the targets are dealt out in turn. The table is asked once before all the "
        "rolls."
    ),
    "fall": (
        "Each vertical span costs 1 Guard and 1 Life, ignoring Armor. With no ground below, a Maneuver may catch hold."
    ),
}


def _people(play: Play, everyone: Iterable[str], chosen: Iterable[str] = ()) -> tuple[Choice, ...]:
    listed = dict.fromkeys([*list(everyone)[:_MOST_LISTED], *chosen])
    return tuple(Choice(who, play.name(who)) for who in listed if who in play.campaign.creatures)


def cast_of(play: Play) -> list[str]:
    """Everyone in the scene who has a sheet, the party first."""
    able = [each for each in play.present() if type(each.sheet) is Sheet and not each.sheet.wielder]
    return [each.id for each in sorted(able, key=lambda each: not each.in_party)]


def _party(play: Play) -> list[str]:
    return [who for who in cast_of(play) if play.creature(who).in_party]


def _action(
    play: Play, command: Command, name: str, label: str, *fields: Field, detail: str = "", group: str = ""
) -> Action:
    refusal = command.barred(play)
    return Action(name, label, command, detail, refusal, TIPS.get(name, ""), fields, bool(fields), group)


def _strike_first(play: Play, command: StrikeFirst) -> Action:
    ways = {
        "vigilance": "Roll against the foes' Intellect and Awareness",
        "challenge": "Roll against a threat and a difficulty",
        "heroes": "The heroes go first",
        "foes": "The foes go first",
    }
    how = Field("how", "Who goes first", "one", tuple(Choice(way, label) for way, label in ways.items()))
    fields = [how, *(MARKS if command.how == "challenge" else ())]
    fields += [Field("reveal", "Reveal the unseen foes", "flag")] if lurking(play) else []
    return _action(play, command, "strike-first", "Start a fight", *fields)


def _ending(play: Play) -> EndRound:
    fight = fight_of(play)
    return EndRound(foe=next(iter(fight.waiting), None) if fight and fight.side == "foes" else None)


def _challenge(play: Play, command: GroupChallenge) -> Action:
    if command.threat is None or command.filled_from != command.challenge:
        entry = command.entry(play)
        command = command.but(
            text=entry.name if command.challenge else "", dice=entry.dice, threat=entry.threat,
            difficulty=entry.difficulty, filled_from=command.challenge,
        )  # fmt: skip
    entries = [Choice(entry.id, entry.name, entry.text) for entry in every(play.campaign, Challenge).values()]
    fields = [
        Field(
            "challenge",
            "From the library",
            "one",
            (Choice(None, "None"), *sorted(entries, key=lambda pick: pick.label)),
        ),
        Field("text", "What", "text"),
        Field("who", "Who", "several", _people(play, cast_of(play), command.who)),
        Field("dice", "The best of", "several", tuple(Choice(die, die.title()) for die in ACTION_DICE)),
        *MARKS,
        *([Field("consequences", "Apply its stakes", "flag")] if command.challenge else ()),
    ]
    return _action(play, command, "challenge", "Group challenge", *fields)


def recovery_words(play: Play, command: Recover, who: str) -> str:
    """What a recovery would do for one creature: 'Life 2 → 4 · maximum Stamina 2 → 1'."""
    after = play.fork()
    command.restore(after, who)
    old, new, most = sheet_of(play, who), sheet_of(after, who), stats(after, who).most
    pairs = {"maximum Stamina": (stats(play, who).most["stamina"], most["stamina"])}
    pairs |= {pool.title(): (old.pool(pool), new.pool(pool)) for pool in DEFENSES if new.pool(pool) > old.pool(pool)}
    life = f"Life {old.life}" + f" → {new.life}" * (new.life != old.life) + f" of {most['life']}"
    return " · ".join([life, *(f"{name} {was} → {now}" for name, (was, now) in pairs.items() if was != now)])


def _after_fight(play: Play, command: Command, name: str) -> Action:
    """The window has one sheet for all of these."""
    return Action(name, command.label(play), command, refusal=command.barred(play), tip=TIPS[name], form=True)


def _together(play: Play, command: Together) -> Action:
    refusal, first = command.barred(play), next(iter(command.who), None)
    count = len(command.who) if refusal else sum(1 for _ in command.able(play))
    fields = (
        Field(
            "who", "Attackers", "several", _people(play, alike(play, first) if first else cast_of(play), command.who)
        ),
        Field(
            "targets", "Targets", "several", _people(play, enemies_near(play, first) if first else (), command.targets)
        ),
        Field("close_in", "Reposition to get in reach", "flag"),
    )
    at = f"→ {names(play, command.targets)}" if len(command.targets) == 1 else "attack"
    detail = f"{names(play, command.who)} in one go" + (f" · {count} can reach" if count < len(command.who) else "")
    return Action(
        "together", f"All {len(command.who)} {at}", command, detail, refusal, TIPS["together"], fields, card="Attack"
    )


def _fall(play: Play, command: Fall) -> Action:
    who = command.who
    to = command.to or ground_beneath(play, who)
    label = "Fall into the Skysea" if play.scene.spans[to.span].sky else f"Fall to {span_name(play, to.span)}"
    detail, refusal = fall_words(play, who, to), command.barred(play)
    return Action(f"fall:{to.span}", label, command, detail, refusal, TIPS["fall"], group="Fall", danger=True)


def _lay(play: Play, command: LayArm) -> Action:
    arms = sorted(filter(loose, every(play.campaign, Arm).values()), key=lambda arm: arm.name)
    spans = play.scene.ground_spans()
    fields = (
        Field("arm", "What", "one", tuple(Choice(arm.id, arm.name, arm.text) for arm in arms)),
        Field("span", "Where", "one", tuple(Choice(span.id, span.title) for span in spans)),
        Field("remove", "Take it away instead", "flag"),
    )
    return _action(play, command, "lay-arm", "Arms on the ground", *fields)


def describe_command(play: Play, command: Command) -> Action:
    match command:
        case StrikeFirst():
            return _strike_first(play, command)
        case EndRound():
            return _action(play, command, "end-round", command.label(play))
        case EndFight():
            return _after_fight(play, command, "end-fight")
        case GroupChallenge():
            return _challenge(play, command)
        case Recover():
            return _after_fight(play, command, command.kind)
        case AwardXP():
            return _after_fight(play, command, "award-xp")
        case AnswerBargain():
            return describe_answer(play, command)
        case Together():
            return _together(play, command)
        case Fall():
            return _fall(play, command)
        case LayArm():
            return _lay(play, command)
    return _action(play, command, command.tag, command.label(play))


def table_actions(play: Play) -> list[Action]:
    party, heroes = _party(play), heroes_of(play)
    commands: list[Command] = [_ending(play), EndFight()] if fight_of(play) else [StrikeFirst()]
    commands.append(GroupChallenge(who=tuple(who for who in party if is_up(play, who))))
    for kind in RECOVERIES:
        able = tuple(who for who in party if not cant_recover(play, who, kind))
        commands.append(Recover(kind=kind, who=able, healing=able))
    commands.append(AwardXP(who=tuple(heroes), scenes=scenes_played(play)))
    if ground := next((span.id for span in play.scene.ground_spans()), None):
        commands.append(LayArm(arm="spear", span=ground))
    return [describe_command(play, command) for command in commands]


def evening_award(play: Play) -> Action | None:
    heroes = tuple(heroes_of(play))
    return describe_command(play, AwardXP(who=heroes, scenes=scenes_played(play))) if heroes else None


def group_attack(play: Play, who: str, target: str | None) -> Action | None:
    group = alike(play, who)
    aimed = target and type(play.creature(target).sheet) is Sheet and target not in group
    targets = [target] if target and aimed else enemies_near(play, who)[:12]
    return _together(play, Together(who=tuple(group), targets=tuple(targets))) if group[1:] and targets else None


def fall_actions(play: Play, who: str) -> Iterator[Action]:
    """The falls that a creature could take from where it is."""
    place = play.place(who)
    if place.stance == "plunging":
        if not (lose := Lose(who=who)).barred(play):
            yield Action("lose", "Lost to the Skysea", lose, "The GM confirms it", tip="Nobody came to the rescue.")
        return
    spots: list[Spot | None] = [None] if airborne(play, place) else [*edges(play, who)]
    yield from (_fall(play, Fall(who=who, to=to)) for to in spots)


def round_of(play: Play) -> Round:
    fight = fight_of(play)
    if fight is None:
        start = StrikeFirst()
        advance = Action(
            "strike-first", "Roll Strike First", start, refusal=start.barred(play), tip=TIPS["strike-first"]
        )
        hint = "Unseen foes stay so until they strike" if lurking(play) else "Act freely, or start a fight"
        return Round("No fight", hint, advance=None if advance.refusal else advance, opening="Strike First")
    title = "First strike" if fight.side == "first" else f"Round {fight.round} · {fight.side.capitalize()}"
    subtitle = f"{names(play, fight.waiting)} still to act" if fight.waiting else "Waiting for the GM"
    advance = describe_command(play, _ending(play))
    won = winner(play)
    unseen = lurking(play) if won == "heroes" else []
    if unseen and all(play.staged(each.id) for each in play.present() if each.side == "foes"):
        subtitle = f"Unseen: {names(play, unseen)}. Reveal them, or attack with one"
    elif won:
        subtitle = "No foes are left" if won == "heroes" else "The party is down"
        advance = describe_command(play, EndFight())
    camp: Camp = "foes" if fight.side == "foes" else "heroes"
    return Round(title, subtitle, camp, fight.waiting, fight.acted, advance=advance)
