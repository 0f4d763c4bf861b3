"""What a player can do from their own seat, given only what it offers."""

from random import Random

import pytest

from tests.support.phones.fakes import rest, seated, table_at
from tests.support.phones.tables import in_a_fight
from vtt import folders
from vtt.engine.commands.creatures import Edit
from vtt.engine.commands.improvise import Improvise
from vtt.errors import Refused
from vtt.rules.skysea.character.advancement import AwardXP
from vtt.rules.skysea.character.edits import LayArm
from vtt.seats.player.fields import NOT_ON_OFFER
from vtt.seats.player.seat import MOVED_ON
from vtt.seats.viewer import FOR_THE_GM

GAMES = ("skysea", "ardor")


def fight(game):
    document, heroes, foes = in_a_fight(game)
    table = table_at(document)
    return table, table.gm, seated(table, "Ana"), heroes["ana"], foes


def finish(table):
    while table.gm.prompt:
        table.gm.answer(table.gm.prompt.id, table.gm.request.default)
    rest(table)


@pytest.mark.parametrize("game", GAMES)
def test_a_repeated_or_stale_tap_does_nothing_and_only_ones_own_action_is_undone(game):
    table, gm, ana, hero, foes = fight(game)
    bo, start = seated(table, "Bo"), gm.play.campaign
    ana.take("actions", "roll")
    ana.submit()
    ana.say("aim", hero=hero, target=foes[0])
    attack, revision = ana.page["act"]["actions"][0], ana.revision
    assert gm.play.name(foes[0]) in attack["label"] and ana.take("actions", attack["id"]) is None
    finish(table)
    after = gm.play.campaign
    assert after != start and ana.take("actions", attack["id"], revision=revision) in (MOVED_ON, None)
    assert bo.page["act"]["undo"] is None and bo.say("undo", revision=bo.revision) == FOR_THE_GM
    assert gm.play.campaign is after
    revision = ana.revision
    assert [ana.say("undo", revision=revision) for _ in range(2)] == [None, MOVED_ON]
    assert gm.play.campaign == start and gm.step_label("undo") == "Roll d6"


@pytest.mark.parametrize("game", GAMES)
def test_only_offered_actions_fields_and_values_are_taken(game):
    *_, ana, hero, foes = fight(game)
    ana.say("aim", hero=foes[0], target=None)
    assert ana.page["head"]["hero"]["id"] == hero and ana.take("actions", "compel:anything") == NOT_ON_OFFER
    ana.take("actions", "challenge" if game == "skysea" else "test", options=True)
    chosen = "die" if game == "skysea" else "skill"
    for name in ("modifier", "extra_die", "threat", "difficulty", "target", "who", "free", "may_react", chosen):
        assert ana.fill(name, 1) == NOT_ON_OFFER
    assert ana.fill(chosen, "made-up") == NOT_ON_OFFER


@pytest.mark.parametrize("game", GAMES)
def test_a_move_names_its_place_and_cost(game):
    table, gm, ana, hero, _ = fight(game)
    move = next(each for each in ana.page["act"]["moves"] if not each["barred"])
    span = gm.play.scene.spans[move["id"].split(":")[1]]
    assert move["label"] == f"To {span.name}" and ("Dash" if game == "ardor" else "1 Guard") in move["note"]
    assert ana.take("moves", move["id"]) is None
    if game == "ardor":
        assert ana.page["form"]["title"] == f"Dash to {span.name}"
    else:
        finish(table)
        assert gm.play.place(hero).span == span.id


def test_an_ideal_is_invoked_after_the_roll():
    table, gm, ana, hero, _ = fight("skysea")
    ana.take("actions", ana.page["act"]["actions"][0]["id"])
    finish(table)
    spirit, invoke = gm.play.creature(hero).sheet.spirit, ana.page["act"]["late"][0]
    assert invoke["label"].startswith("Invoke")
    assert not ana.say("reopen", request=invoke["request"], option=invoke["variants"][1]["id"], revision=ana.revision)
    finish(table)
    assert gm.play.creature(hero).sheet.spirit == spirit - 1


def test_a_reaction_is_declined_for_the_round():
    table, gm, ana, hero, foes = fight("ardor")
    gm.do(next(each for each in gm.actions(foes[0], hero) if each.id.startswith("attack")).command, waive=True)
    rest(table)
    prompt = ana.page["prompt"]
    assert prompt["recurs"] and ana.say("not-this-round", prompt=prompt["id"]) is None
    assert gm.play.creature(hero).orders == {"react": "not this round"} and ana.page["prompt"] != prompt
    assert ana.say("not-this-round", prompt=prompt["id"]) == MOVED_ON


def test_an_ardor_pool_is_built_and_paid_for():
    table, gm, ana, hero, _ = fight("ardor")
    ana.take("actions", "test")
    ana.pick("skill", "Empathy")
    ana.pick("invoke", "Knows every household")
    assert (
        ana.page["form"]["detail"] == "1 Ardor: invoke Knows every household · Empathy + Knows every household: d8, d8"
    )
    assert ana.submit() is None
    finish(table)
    assert gm.play.creature(hero).sheet.ardor == 2


@pytest.mark.parametrize("game", GAMES)
def test_real_dice_are_typed_and_the_first_answer_wins(game):
    table, gm, ana, _, _ = fight(game)
    bo = seated(table, "Bo")
    ana.take("sheet", "real-dice")
    ana.take("actions", "roll")
    ana.fill("formula", "2d")
    assert ana.page["form"]["refusal"] == ana.submit()
    ana.fill("formula", "2d6")
    ana.submit()
    prompt, laptop = ana.page["prompt"], gm.prompt.id
    assert prompt["dice"] == [6, 6] and not bo.page["prompt"]["mine"]
    assert bo.say("answer", prompt=bo.page["prompt"]["id"], reply=[6, 6]) == FOR_THE_GM
    assert ana.say("answer", prompt=prompt["id"], reply=[7, 1]) == "A d6 has no face 7."
    assert ana.say("answer", prompt=prompt["id"], reply=[5, 4]) is None
    with pytest.raises(Refused, match="moved on"):
        gm.answer(laptop, (1, 1))
    assert ana.page["act"]["last"][0]["text"].endswith("2d6: 9")


@pytest.mark.parametrize("game", GAMES)
def test_the_sheet_has_rules_and_its_players_writing(game):
    _, gm, ana, hero, _ = fight(game)
    ana.say("look", tab="sheet")
    ana.take("sheet", "player_notes")
    assert ana.fill("player_notes", "<b>Owes</b> Bo\na drink") is ana.submit() is None
    assert gm.play.creature(hero).player_notes == ana.page["sheet"]["writings"][1]["text"] == "<b>Owes</b> Bo\na drink"
    blocks = [block for block in ana.page["sheet"]["blocks"] if not block["title"].startswith(("The party", "Goals"))]
    lines = [(block, line) for block in blocks for line in block["lines"]]
    assert len(lines) > 20
    assert [line["name"] for block, line in lines if not (block["rule"] or line["rule"] or line["text"])] == []


def test_an_ability_is_learnt_with_xp_even_from_a_pack():
    folders.packs().mkdir(parents=True)
    (folders.packs() / "knacks.toml").write_text(
        '[pack]\nname = "Knacks"\n[abilities.whistle]\nname = "Whistle"\ntext = "Loud."\nrequires = { will = 1 }\n'
    )
    table, gm, ana, hero, _ = fight("skysea")
    ana.say("look", tab="sheet")
    whistle = next(each for each in ana.page["sheet"]["advances"] if each["label"] == "Whistle")
    ana.take("advances", whistle["id"])
    assert ana.submit() == "Needs 10 more XP."
    gm.do(AwardXP(who=(hero,), scenes=12))
    rest(table)
    assert ana.submit() is None and gm.play.creature(hero).sheet.xp == 2
    assert "Whistle" in [line["name"] for block in ana.page["sheet"]["blocks"] for line in block["lines"]]


def fill_in(phone, random):
    """Tap through a hero's form as a person might, until nothing is wanting."""
    for _ in range(8):
        for name in [each["name"] for each in phone.page["form"]["fields"] if each["name"] != "chance"]:
            field = next((each for each in phone.page["form"]["fields"] if each["name"] == name), None)
            open_ = [c for c in field["choices"] if not (c["barred"] or c["chosen"])] if field else []
            if field and field["kind"] == "text":
                phone.fill(name, f"My {name}")
            elif open_ and "0 points" not in field["label"] and "point" in field["label"]:
                phone.fill(name, open_[-1]["id"])
            elif open_ and (field["kind"] == "several" or not any(c["chosen"] for c in field["choices"])):
                phone.fill(name, random.choice(open_)["id"])
        if not phone.page["form"]["refusal"]:
            return


@pytest.mark.parametrize("game", GAMES)
def test_a_new_player_makes_a_hero_and_the_gm_lets_it_join(game):
    table, gm, *_ = fight(game)
    zoe, before = seated(table, "Zoë"), gm.play.campaign
    zoe.take("heroes", "new-hero")
    assert zoe.submit() and not table.requests
    fill_in(zoe, Random(2))
    assert zoe.submit() is None and gm.play.campaign is before
    (player,) = table.requests
    assert table.requests[player].text == "Zoë has made a hero: My name."
    table.settle(player, grant=True)
    rest(table)
    assert zoe.page["head"]["hero"]["name"] == "My name" and zoe.page["act"]["actions"] and not zoe.page["asked"]
    gm.turn("undo")
    assert gm.play.campaign == before


def test_two_players_cant_both_be_given_one_hero():
    table, gm, ana, hero, _ = fight("skysea")
    gm.do(Edit(key=("creatures", hero), values={"player": None}, title="Free"))
    zoe = seated(table, "Zed")
    rest(table)
    assert zoe.take("heroes", f"play:{hero}") is ana.take("heroes", f"play:{hero}") is None
    table.settle("zed", grant=True)
    with pytest.raises(Refused, match="has a player already"):
        table.settle("ana", grant=True)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_offered_form_opens_and_takes_its_own_choices(game):
    ana = fight(game)[2]
    random, opened = Random(1), 0
    for card in [*ana.page["act"]["actions"], *ana.page["act"]["moves"]]:
        assert ana.take(card["listing"], card["id"], options=True) is None and ana.page["form"], card
        for name in [each["name"] for each in ana.page["form"]["fields"]]:
            field = next((each for each in ana.page["form"]["fields"] if each["name"] == name), {"choices": []})
            if choices := [each for each in field["choices"] if not each["barred"]]:
                assert ana.fill(name, random.choice(choices)["id"]) is None and ana.page["form"], (card, name)
                opened += 1
    assert opened > 15


@pytest.mark.parametrize("game", GAMES)
def test_the_story_and_goal_come_once_the_gm_has_shown_them(game):
    table, gm, ana, *_ = fight(game)
    scene = gm.play.scene_id

    def shown():
        rest(table)
        return ana.page["act"]["story"], ana.page["act"]["goal"]

    gm.do(Edit(key=("scenes", scene), values={"read_aloud": "Fog.", "goal": "Cross."}, title="Write"))
    assert shown() == ("", "")
    gm.do(Edit(key=("scenes", scene), values={"story_shared": True}, title="Share"))
    assert shown() == ("", "Cross.")
    gm.set_screen(story=scene)
    assert shown() == ("Fog.", "Cross.")
    gm.set_screen(blank=True)
    assert shown() == ("", "")


def test_a_phone_is_told_its_own_result_though_others_and_a_new_round_follow_it():
    table, gm, ana, hero, foes = fight("skysea")
    bo = seated(table, "Bo")
    last = bo.page["head"]["hero"]["name"]
    for who in set(gm.round.waiting) - {hero}:
        gm.do(next(each for each in gm.actions(who, None) if each.id == "forego").command)
    rest(table)
    ana.say("aim", hero=hero, target=foes[0])
    assert ana.take("actions", ana.page["act"]["actions"][0]["id"]) is None
    finish(table)
    assert gm.log(1)[0].event.only_counts
    assert f"{gm.play.name(hero)} attacks" in ana.page["act"]["last"][0]["text"]
    assert gm.play.name(hero) in bo.page["act"]["last"][0]["text"]
    party = tuple(each.id for each in gm.play.present() if each.side == "heroes")
    gm.do(Improvise(challenge=gm.play.ruleset.effects.challenge(creatures=party)))
    finish(table)
    for phone, name in ((ana, gm.play.name(hero)), (bo, last)):
        assert [entry["text"].split()[0] for entry in phone.page["act"]["last"] if entry["outcome"]] == [name]
    gm.do(AwardXP(who=party, best=hero))
    rest(table)
    assert ana.page["act"]["last"][0]["text"].endswith(f" earn 1 XP; {gm.play.name(hero)} earns 2 XP")


def test_a_fall_takes_a_second_tap_and_a_dropped_arm_is_offered_once():
    table, gm, ana, hero, _ = fight("skysea")
    gm.do(LayArm(arm="club", span=gm.play.place(hero).span))
    rest(table)
    cards, before = ana.page["act"]["actions"], gm.play.campaign
    assert [card["label"] for card in cards if "Pick up" in card["label"]] == ["Pick up club"]
    fall = next(card for card in cards if card["danger"])
    assert ana.take("actions", fall["id"]) is None and gm.play.campaign is before
    assert ana.submit() is None and gm.play.campaign is not before
