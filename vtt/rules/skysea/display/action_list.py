"""What a creature might do now, and each act as the action bar shows it."""

from collections.abc import Iterator

from vtt.engine import Action, Field, Pick, Play
from vtt.rules.skysea.abilities.hooks import talents
from vtt.rules.skysea.actions.base import DEEDS, Act, Deed
from vtt.rules.skysea.character.sheet import Sheet, sheet_of, stats
from vtt.rules.skysea.combat.damage import cost_words, friendly, is_up
from vtt.rules.skysea.combat.log import names
from vtt.rules.skysea.combat.turns import at_turn_start
from vtt.rules.skysea.space.range import by_range, range_between, within

_TRIED, _LISTED = 8, 30
_FOR_THE_FALLEN = ("survive", "return")
_FOR_A_BLADE = ("melee", "forego")


def _fitting(play: Play, who: str, aims: str, near: list[str]) -> list[str]:
    """Those whom it makes sense to aim at, the nearest first."""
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


def _aimed(play: Play, deed: Deed, act: Act, chosen: str | None, fitting: dict[str, list[str]]) -> Act:
    """At the chosen target; without one, at the nearest that it can reach."""
    aims = deed.aims_of(play, act)
    if not aims:
        return act
    if chosen and (aims != "friend" or friendly(play.creature(act.who), play.creature(chosen))):
        return act.but(target=chosen)
    for other in fitting[aims][:_TRIED]:
        trial = act.but(target=other)
        if deed.out_of_reach(play, trial, other) or deed.impossible(play, trial):
            continue
        if not deed.bar(play, trial) if aims == "friend" and not deed.lacking(play, trial) else is_up(play, other):
            return trial
    return act.but(target=next((other for other in fitting[aims] if is_up(play, other)), None))


def offers(play: Play, who: str, target: str | None = None) -> Iterator[Act]:
    """Every act worth showing, barred or not. With no target, each takes the nearest that it can."""
    ready, mine = at_turn_start(play, who), stats(play, who)
    near = by_range(ready, who)
    aimable = target != who and target in ready.scene.placements and type(ready.creature(target or who).sheet) is Sheet
    chosen = target if aimable else None
    fitting = {aims: _fitting(ready, who, aims, near) for aims in ("foe", "friend", "anyone")}
    owned = {ability.behaviour for ability in (*mine.abilities, *mine.techniques.values())}
    only = _FOR_THE_FALLEN if not is_up(play, who) else _FOR_A_BLADE if sheet_of(play, who).wielder else DEEDS
    for deed in map(DEEDS.__getitem__, only):
        if deed.needs and deed.needs not in owned:
            continue
        table = play if deed.stage is None else ready
        for bare in deed.bare(table, who):
            for act in deed.offered(table, _aimed(table, deed, bare, chosen, fitting)):
                yield act
                if deed.id in ("melee", "ranged") and act.target and not deed.impossible(table, act):
                    yield from (act.but(options=(each.ability.id,)) for each in deed.declarable(table, act))


def _picks(play: Play, act: Act, everyone: list[str]) -> tuple[Pick, ...]:
    chosen = [who for who in act.involves()[1:] if who not in everyone[:_LISTED]]
    picks = []
    for who in (*everyone[:_LISTED], *chosen):
        reach = range_between(play, act.who, who)
        picks.append(Pick(who, play.name(who), f"Range {reach}" if reach else "Out of sight"))
    return tuple(picks)


def _target_fields(play: Play, deed: Deed, act: Act, near: list[str]) -> Iterator[Field]:
    aims = deed.aims_of(play, act)
    if not aims:
        return
    likely = _fitting(play, act.who, aims, near)[:_LISTED]
    everyone = list(dict.fromkeys([*likely, *(who for who in near[:_LISTED] if not play.staged(who))]))
    if act.target is None:
        yield Field("others", "Who", "several", _picks(play, act, _fitting(play, act.who, "anyone", near)))
        return
    yield Field("target", "Target", "one", _picks(play, act, everyone))
    if deed.several:
        more = [who for who in everyone if who != act.target and not deed.too_far(play, act, who)]
        label = "Also"
    elif deed.spreads(play, act):
        nearby = [act.who, *near] if deed.splashes else near
        more, label = [who for who in nearby if who != act.target and within(play, who, act.target, 1)], "Adjacent"
    else:
        return
    if picks := tuple(pick for pick in _picks(play, act, more) if pick.value != act.target):
        yield Field("others", label, "several", picks)


def _filled(play: Play, deed: Deed, act: Act) -> Act:
    """With the suggestion for `others` written out, so that a form can show it, or taken away again."""
    if not (deed.several or deed.spreads(play, act)):
        return act.but(others=None) if act.others else act
    return act.but(others=tuple(who for who in deed.others(play, act) if who != act.target))


def describe_act(play: Play, act: Act) -> Action:
    if act.missing(play):
        return Action(act.deed, act.deed.replace("-", " ").capitalize(), act, bar=act.barred(play))
    deed, table = DEEDS[act.deed], act.ready(play)
    act = _filled(table, deed, act)
    bar, granted = act.barred(play), deed.granted_by(table, act)
    lacking = bool(deed.lacking(table, act))
    sound = not lacking and not deed.impossible(table, act)
    declarable = deed.declarable(table, act) if sound else []
    declared = [each.ability for each in talents(table, act.who, "declare") if each.ability.id in act.options]
    title = " + ".join(each.name for each in declared) if declared and act.deed in ("melee", "ranged") else ""
    title = title or (deed.title(table, act) if sound else granted.ability.name if granted else deed.name)
    detail: list[str] = []
    if sound:
        price = cost_words(deed.whole_price(table, act))
        detail += [check.preview() for check in deed.checks(table, act)[:1]]
        detail += [f"costs {price}" if price else "", deed.remarks(table, act)]
        detail += [f"also hits {names(table, act.others)}"] if act.others and not deed.several else []
    fields = list(_target_fields(table, deed, act, by_range(table, act.who)))
    fields += deed.fields(table, act) if not lacking and (sound or deed.form or act.split or act.held) else ()
    picks = [Pick(flag, label) for flag, label in deed.flags.items()]
    for each in declarable or [each for each in talents(table, act.who, "declare") if each.ability in declared]:
        price = cost_words(each.cost)
        picks.append(Pick(each.ability.id, each.ability.name + (f" ({price})" if price else ""), each.ability.text))
    fields += [Field("options", "With", "several", tuple(picks))] if picks else []
    return Action(
        id=":".join(filter(None, (act.deed, act.ability, deed.card(table, act), *(each.id for each in declared)))),
        label=title + (f" → {play.name(act.target)}" if act.target and deed.aims_of(table, act) else ""),
        command=act,
        detail=" · ".join(filter(None, detail)),
        bar=bar,
        tip="\n\n".join(filter(None, [deed.text or _own_text(table, deed, act), *(each.text for each in declared)])),
        fields=tuple(fields),
        form=deed.form and bool(fields),
        group=deed.group,
    )


def _own_text(play: Play, deed: Deed, act: Act) -> str:
    mine = stats(play, act.who)
    known = (*mine.abilities, *mine.techniques.values())
    return next((one.text for one in known if one.id == act.ability or one.behaviour == deed.needs), "")


def creature_actions(play: Play, who: str, target: str | None) -> list[Action]:
    """The most useful first: what is allowed, then what only the turn forbids, and so on."""
    ranked = []
    for act in offers(play, who, target):
        action, deed = describe_act(play, act), DEEDS[act.deed]
        ready = act.ready(play)
        unusable = bool(action.bar and (not action.bar.waivable or deed.forbidden(ready, act)))
        rank = deed.rank_of(ready, act)
        # Rarely wanted acts stay behind a barred attack, whose reason says what to do about it.
        ranked.append((rank + (36 if unusable and rank < 45 else 100 if unusable else 0), action))
    return [action for _, action in sorted(ranked, key=lambda each: each[0])]
