import json

import pytest

from tests.support.keep import keep, rewrite, sheet
from vtt.cli import main
from vtt.document import Document
from vtt.engine.commands.library import entrance
from vtt.engine.library import token_art
from vtt.errors import BadInput
from vtt.mapping.generator.island import Recipe, generate
from vtt.model import Creature, Spot
from vtt.rules.ardor.character.edits import AddCharacters, SetSkills
from vtt.rules.ardor.character.new_hero import MakeCharacter
from vtt.rules.ardor.character.sheet import ArdorSheet
from vtt.rules.ardor.content.bestiary import stock_characters
from vtt.rules.ardor.content.catalog import Skill, SkillList, book, skill_list, skills_of
from vtt.storage.formats.hero_file import hero_bytes, read_hero
from vtt.storage.samples import empty


def test_what_ships_names_only_skills_and_drawings_that_exist():
    document = keep()
    listed = {skill.id for skill in book().skills}
    for creature in (*document.campaign.creatures.values(), *stock_characters(document.play())):
        if creature.id in document.campaign.people:
            continue  # They have a made-up face, and no sheet.
        assert creature.art in token_art()
        assert creature.sheet.kept_to(listed) == creature.sheet
        assert creature.sheet.vigor == creature.sheet.max_vigor
    assert {skill for each in book().maneuvers for skill in (each.skill, each.undone_by)} <= listed


def test_a_skill_that_leaves_the_list_leaves_sheets_and_tools_until_it_is_undone():
    document = keep()
    before = document.campaign
    document.do(SetSkills(skills=SkillList(skills=tuple(each for each in book().skills if each.id != "strike"))))
    osric = sheet(document, "osric")
    assert "strike" not in osric.skills
    assert osric.tools[0].skills == ()
    assert all("Strike" not in action.detail for action in document.ruleset.actions(document.play(), "osric", "patrol"))
    document.undo()
    assert document.campaign == before


def test_a_hero_takes_a_skill_of_their_own_to_another_campaign(tmp_path):
    home, away, path = keep(), keep(), tmp_path / "wren.hero"
    home.do(SetSkills(skills=SkillList(skills=(*book().skills, Skill(id="falconry", name="Falconry")))))
    rewrite(home, "wren", skills={"falconry": 10})
    path.write_bytes(hero_bytes(home.ruleset, home.campaign, "wren", home.picture))
    away.do(read_hero(away.ruleset, away.campaign, path).arrival(away.campaign, away.add_picture))
    assert sheet(away, "wren-2") == sheet(home, "wren")
    assert skills_of(away.play(), sheet(away, "wren-2"))[-1].name == "Falconry"
    assert skill_list(away.play()) == book().skills


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"skills": {"aim": 7}}, "no rank d7"),
        ({"vigor": 10**9}, "vigor"),
        ({"aspects": [{"name": "Sly"}, {"name": "sly"}]}, "twice"),
        ({"tools": [{"name": f"Knife {number}"} for number in range(101)]}, "100 tools at most"),
    ],
)
def test_a_damaged_hero_is_refused_with_the_cause(tmp_path, damage, cause):
    document, path = keep(), tmp_path / "wren.hero"
    data = json.loads(hero_bytes(document.ruleset, document.campaign, "wren", document.picture))
    data["creature"]["sheet"] |= damage
    path.write_text(json.dumps(data))
    with pytest.raises(BadInput, match=cause):
        read_hero(document.ruleset, document.campaign, path)


def test_the_command_line_refuses_in_words_what_this_game_lacks(tmp_path, capsys):
    ardor, skysea, hero, foes = (str(tmp_path / name) for name in ("a.skysea", "s.skysea", "Wandu.hero", "foes.csv"))
    assert main(["new", ardor, "--sample", "--ruleset", "ardor"]) == 0
    assert main(["new", skysea, "--sample"]) == 0
    assert main(["export", skysea, hero]) == 0
    (tmp_path / "foes.csv").write_text("name,life\nRat,1\n")
    capsys.readouterr()
    for command in (["import", ardor, hero], ["import", ardor, foes]):
        assert main(command) == 2
        assert "Ardor" in capsys.readouterr().err


def test_an_ally_is_never_added_unseen():
    document = keep()
    ally = Creature(id="", name="Guide", side="allies", sheet=ArdorSheet())
    document.do(AddCharacters(creature=ally, at=Spot(span="wood"), unseen=True))
    assert not document.play().place("guide").unseen
    assert [(each.event.text, each.event.private) for each in document.log()] == [("Guide joins", False)]


def test_every_archetype_is_a_hero_that_a_phone_could_make():
    play = keep().play()
    for archetype in book().archetypes:
        make = MakeCharacter(name="Ida").like(play, archetype)
        assert make.barred(play) is None and make.art in token_art(), archetype.name
        assert bool(make.sheet().ammunition) == ("aim" in archetype.made_for)


def test_on_a_generated_keep_heroes_start_outside_at_the_foot_and_foes_at_the_top():
    scene = generate(Recipe(kind="keep", size=8, steepness=1, open_sky=False)).but(id="scene")
    play = Document.in_memory(empty("ardor", "Keep").but(scenes={"scene": scene})).play()
    heroes, foes = (scene.spans[entrance(play, side).span] for side in ("heroes", "foes"))
    assert not (heroes.roofed or foes.roofed) and heroes.level < foes.level
