"""What a creature might do now, and each act as the action bar shows it."""

from collections.abc import Iterator
from dataclasses import replace

from vtt.engine import Action, Choice, Field, Play
from vtt.rules.skysea.abilities.hooks import behaviours
from vtt.rules.skysea.actions.base import ACTION_RULES, ActionRule, TakeAction
from vtt.rules.skysea.actions.close_in import CloseIn, way_in
from vtt.rules.skysea.character.sheet import Sheet, stats
from vtt.rules.skysea.combat.costs import cost_words
from vtt.rules.skysea.combat.damage import is_up
from vtt.rules.skysea.combat.log import names, span_name
from vtt.rules.skysea.combat.roles import role_of
from vtt.rules.skysea.combat.turns import at_turn_start
from vtt.rules.skysea.rolls.check_text import roll_preview
from vtt.rules.skysea.space.range import by_range, friendly, range_between, within

_TRIED, _LISTED = 8, 30
_FOR_THE_FALLEN = ("survive", "return")
CARDS = ("Attack", "Brace", "Compel", "Maneuver", "Ability")
_ON_CARD = {
    "Attack": ("melee", "ranged", "throw", "jump-attack", "grab"),
    "Brace": ("stand-fast", "hold", "shove", "survive"),
    "Compel": ("bolster", "deceive", "persuade", "return"),
    "Maneuver": ("evade", "hide", "outflank", "rescue", "reposition", "dive", "run-climb", "threshold", "shelter"),
}
_CARD_OF = {action: card for card, actions in _ON_CARD.items() for action in actions}
_LEAVING = ("jump-attack", "outflank", "reposition", "dive", "run-climb", "close-in")
"""Whoever holds a threshold is never led to give it up: these are there, but behind all else."""
_COSTLY = ("throw", "grab", "jump-attack")
"""A barred attack, whose reason says what to do about it, is likelier than one that risks a weapon or a fall."""


def _fitting(play: Play, who: str, aims: str, near: list[str]) -> list[str]:
    """The creatures that are worth aiming at, the nearest first."""
    me = play.creature(who)
    seen = near if play.staged(who) else (other for other in near if not play.staged(other))
    if aims == "friend":
        return [other for other in seen if friendly(me, play.creature(other))]
    strangers = aims == "anyone" or me.side == "neutral"
    return [
        other
        for other in seen
        if (not friendly(me, play.creature(other)) if strangers else me.opposes(play.creature(other)))
    ]


def _aimed(
    play: Play, rule: ActionRule, act: TakeAction, chosen: str | None, fitting: dict[str, list[str]]
) -> TakeAction:
    """The act aimed at the chosen target; without one, at the nearest that it can reach."""
    aims = rule.aims_of(play, act)
    if not aims:
        return act
    if chosen and (aims != "friend" or friendly(play.creature(act.who), play.creature(chosen))):
        return act.but(target=chosen)
    for other in fitting[aims][:_TRIED]:
        trial = act.but(target=other)
        if rule.out_of_reach(play, trial, other) or rule.impossible(play, trial):
            continue
        to_help = aims == "friend" and not trial.impossible(play)
        if not rule.waivable(play, trial) if to_help else is_up(play, other):
            return trial
    return act.but(target=next((other for other in fitting[aims] if is_up(play, other)), None))


def offers(play: Play, who: str, target: str | None = None) -> Iterator[TakeAction]:
    """Every act worth showing, barred or not. With no target, each takes the nearest that it can."""
    ready, mine = at_turn_start(play, who), stats(play, who)
    near = by_range(ready, who)
    aimable = target != who and target in ready.scene.placements and type(ready.creature(target or who).sheet) is Sheet
    chosen = target if aimable else None
    fitting = {aims: _fitting(ready, who, aims, near) for aims in ("foe", "friend", "anyone")}
    owned = {ability.behaviour for ability in (*mine.abilities, *mine.techniques.values())}
    only = _FOR_THE_FALLEN if not is_up(play, who) else role_of(play, who).actions or ACTION_RULES
    for rule in map(ACTION_RULES.__getitem__, only):
        if rule.needs and rule.needs not in owned:
            continue
        table = play if rule.stage is None else ready
        for bare in rule.bare(table, who):
            for act in rule.offered(table, _aimed(table, rule, bare, chosen, fitting)):
                yield act
                if rule.id in ("melee", "ranged") and act.target and not rule.impossible(table, act):
                    yield from (act.but(options=(each.ability.id,)) for each in rule.declarable(table, act))


def _choices(play: Play, act: TakeAction, everyone: list[str]) -> tuple[Choice, ...]:
    chosen = [who for who in act.involves()[1:] if who not in everyone[:_LISTED]]
    choices = []
    for who in (*everyone[:_LISTED], *chosen):
        reach = range_between(play, act.who, who)
        choices.append(Choice(who, play.name(who), f"Range {reach}" if reach else "Out of sight"))
    return tuple(choices)


_Targets = dict[tuple[Play, str, tuple[str, ...]], tuple[list[str], Field]]
"""Who may be aimed at, and the field that lists them. Most acts of one list share these."""


def _target_fields(play: Play, rule: ActionRule, act: TakeAction, near: list[str], known: _Targets) -> Iterator[Field]:
    aims = rule.aims_of(play, act)
    if not aims:
        return
    if act.target is None:
        yield Field("others", "Who", "several", _choices(play, act, _fitting(play, act.who, "anyone", near)))
        return
    if (key := (play, aims, tuple(act.involves()))) not in known:
        likely = _fitting(play, act.who, aims, near)[:_LISTED]
        everyone = list(dict.fromkeys([*likely, *(who for who in near[:_LISTED] if not play.staged(who))]))
        known[key] = everyone, Field("target", "Target", "one", _choices(play, act, everyone))
    everyone, targets = known[key]
    yield targets
    if rule.several:
        more = [who for who in everyone if who != act.target and not rule.too_far(play, act, who)]
        label = "Also"
    elif rule.spreads(play, act):
        nearby = [act.who, *near] if rule.splashes else near
        more, label = [who for who in nearby if who != act.target and within(play, who, act.target, 1)], "Adjacent"
    else:
        return
    if choices := tuple(choice for choice in _choices(play, act, more) if choice.value != act.target):
        yield Field("others", label, "several", choices)


def _filled(play: Play, rule: ActionRule, act: TakeAction) -> TakeAction:
    """The act with its suggested `others` written out, so that a form can show them, or taken away again."""
    if not (rule.several or rule.spreads(play, act)):
        return act.but(others=None) if act.others else act
    return act.but(others=tuple(who for who in rule.others(play, act) if who != act.target))


def describe_act(play: Play, act: TakeAction, known: _Targets | None = None) -> Action:
    if act.not_there(play):
        return Action(act.action, act.action.replace("-", " ").capitalize(), act, refusal=act.barred(play))
    rule, table = ACTION_RULES[act.action], act.ready(play)
    act = _filled(table, rule, act)
    refusal, granted = act.barred(play), rule.granted_by(table, act)
    complete = not (rule.not_granted(table, act) or rule.bad_aim(table, act))
    sound = complete and not rule.impossible(table, act)
    declarable = rule.declarable(table, act) if sound else []
    declared = [each.ability for each in behaviours(table, act.who, "declare") if each.ability.id in act.options]
    title = " + ".join(each.name for each in declared) if declared and act.action in ("melee", "ranged") else ""
    title = title or (rule.title(table, act) if sound else granted.ability.name if granted else rule.name)
    detail: list[str] = []
    if sound:
        price = cost_words(rule.whole_price(table, act))
        detail += [roll_preview(check.adjust(act.adjustment)) for check in rule.checks(table, act)[:1]]
        detail += [f"costs {price}" if price else "", rule.remarks(table, act)]
        detail += [f"also hits {names(table, act.others)}"] if act.others and not rule.several else []
    fields = list(_target_fields(table, rule, act, by_range(table, act.who), {} if known is None else known))
    fields += rule.fields(table, act) if complete and (sound or rule.form or act.split or act.held) else ()
    choices = [Choice(flag, label) for flag, label in rule.flags.items()]
    for each in declarable or [each for each in behaviours(table, act.who, "declare") if each.ability in declared]:
        price = cost_words(each.cost)
        choices.append(Choice(each.ability.id, each.ability.name + (f" ({price})" if price else ""), each.ability.text))
    fields += [Field("options", "With", "several", tuple(choices))] if choices else []
    return Action(
        id=":".join(filter(None, (act.action, act.ability, rule.card(table, act), *(each.id for each in declared)))),
        label=title + (f" → {play.name(act.target)}" if act.target and rule.aims_of(table, act) else ""),
        command=act,
        detail=" · ".join(filter(None, detail)),
        refusal=refusal,
        tip="\n\n".join(filter(None, [rule.text or _own_text(table, rule, act), *(each.text for each in declared)])),
        fields=tuple(fields),
        form=rule.form and bool(fields),
        group=rule.group,
        card="Ability" if rule.needs or act.ability or declared else _CARD_OF.get(rule.id, ""),
    )


def _own_text(play: Play, rule: ActionRule, act: TakeAction) -> str:
    mine = stats(play, act.who)
    known = (*mine.abilities, *mine.techniques.values())
    return next((one.text for one in known if one.id == act.ability or one.behaviour == rule.needs), "")


def describe_close_in(play: Play, command: CloseIn) -> Action:
    refusal = command.barred(play)
    if command.attack.not_there(play) or command.step.not_there(play):
        return Action("close-in", "Move and attack", command, refusal=refusal, card="Attack")
    attack, ready = describe_act(command.arrived(play), command.attack), command.step.ready(play)
    price = cost_words(ACTION_RULES["reposition"].whole_price(ready, command.step))
    move = f"via {span_name(play, command.to.span)}" + (f" ({price})" if price else "")
    tip = f"Reposition, and then attack, in one step.\n\n{attack.tip}"
    label, detail = f"Move + {attack.label}", f"{attack.detail} · {move}"
    return replace(
        attack, id="close-in", label=label, command=command, detail=detail, refusal=refusal, tip=tip, fields=()
    )


def _closing_in(play: Play, actions: list[Action]) -> Action | None:
    """The move and the attack together, when melee is barred as things stand and a step would help."""
    melee = next((each for each in actions if each.id == "melee"), None)
    if not (melee and melee.refusal and isinstance(act := melee.command, TakeAction) and act.target):
        return None
    command = way_in(play, act.who, act.target)
    return describe_close_in(play, command) if command else None


def creature_actions(play: Play, who: str, target: str | None) -> list[Action]:
    """The most useful first: what is allowed, then what only the turn forbids, and so on."""
    ranked: list[tuple[int, str, Action]] = []
    known: _Targets = {}
    for act in offers(play, who, target):
        action, rule = describe_act(play, act, known), ACTION_RULES[act.action]
        ready = act.ready(play)
        impossible = bool(action.refusal and not action.refusal.waivable)
        unusable = impossible or bool(action.refusal and act.waivable(ready))
        rank = rule.rank_of(ready, act) + 2 * impossible + 40 * (rule.id in _COSTLY)
        # Rarely wanted acts stay behind a barred attack, whose reason says what to do about it.
        ranked.append((rank + (36 if unusable and rank < 45 else 100 if unusable else 0), rule.id, action))
    if closing := _closing_in(play, [action for _, _, action in ranked]):
        ranked.append((ACTION_RULES["melee"].rank + 1, closing.id, closing))
    holds = play.place(who).threshold is not None
    return [action for _, _, action in sorted(ranked, key=lambda each: (holds and each[1] in _LEAVING, each[0]))]
