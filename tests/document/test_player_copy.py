"""A copy for players holds no secrets and no history, even in its raw bytes."""

import json
from itertools import islice

import pytest

from tests.support.disk import sql
from tests.support.random_play import RULESETS, start
from tests.support.saving.victim import moves
from vtt.campaign.scenes import AddScene, Bundle
from vtt.cli import main
from vtt.document import Document
from vtt.document.player_copy import known_to_players, players_store
from vtt.engine import Play
from vtt.engine.commands.creatures import AddCreature, Edit
from vtt.model import Scene, Spot
from vtt.rules import ruleset_named
from vtt.storage.campaign_file.check import check

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def keep_secrets(document):
    """Write 'hushed' into everything that the players don't know, and 'common' into what they do."""

    def edit(*key, **values):
        document.do(Edit(key=key, values=values, title="A hushed edit", logged=True))

    play, picture = document.play(), document.add_picture
    scene = play.scene
    hero = next(creature for creature in play.present() if creature.side == "heroes")
    foe = next(creature for creature in play.present() if creature.side == "foes")
    here = play.place(hero.id).span
    edit("creatures", hero.id, name="Once hushed", notes="hushed fate")
    edit("creatures", hero.id, name="common hero", portrait=picture(b"common portrait"))
    edit("creatures", foe.id, notes="hushed weakness", belongings=("hushed key",))
    edit("notes", "hushed-plot", title="hushed plot", text="hushed text", picture=picture(b"hushed handout"))
    edit("scenes", scene.id, "spans", "hushed-vault", name="hushed vault", explored=False, over=(here,))
    edit("scenes", scene.id, "links", "hushed-door", a=here, b="hushed-vault")
    edit("scenes", scene.id, "features", "hushed-altar", span="hushed-vault", name="hushed altar")
    edit("notes", "rumour", text="common rumour", shared=True, scene=scene.id, span="hushed-vault")
    lurker = foe.but(name="hushed lurker", portrait=picture(b"hushed portrait"))
    document.do(AddCreature(creature=lurker, at=Spot(span=here)))
    edit("scenes", scene.id, "placements", "hushed-lurker", unseen=True)
    document.do(AddCreature(creature=foe.but(name="hushed guardian"), at=Spot(span="hushed-vault")))
    document.do(AddCreature(creature=foe.but(name="hushed villain")))
    document.do(AddScene(bundle=Bundle(scene=Scene(id="lair", name="hushed lair"))))
    picture(b"hushed picture that nothing uses")


def test_nothing_secret_is_in_the_bytes_of_a_copy_or_an_export(ruleset, tmp_path):
    game, copy, export = (tmp_path / name for name in ("game.skysea", "players.skysea", "players.json"))
    with Document.create(game, *start(ruleset)) as document:
        keep_secrets(document)
    assert game.read_bytes().count(b"hushed") > 20
    for out in (copy, export):
        assert main(["export", str(game), str(out), "--players"]) == 0
        assert b"hushed" not in out.read_bytes().lower()
    assert all(words in copy.read_bytes() for words in (b"common hero", b"common portrait", b"common rumour"))
    assert (sql(copy, "SELECT * FROM steps"), check(copy)) == ([], [])
    written = json.loads(export.read_bytes())
    assert (written["steps"], len(written["pictures"])) == ([], 1)


def test_it_is_the_same_whatever_the_foes_numbers_are(ruleset):
    campaign, scene = start(ruleset)
    rules = ruleset_named(ruleset)
    foe = next(each for each in Play(rules, campaign, scene).present() if each.side == "foes")
    changed = Play(rules, campaign, scene)
    changed.put(foe.but(sheet=_weaker(foe.sheet)))
    assert changed.campaign != campaign
    assert known_to_players(changed) == known_to_players(Play(rules, campaign, scene))


def _weaker(sheet):
    name = next(name for name in ("luck", "ardor", "xp") if hasattr(sheet, name))
    return sheet.but(**{name: getattr(sheet, name) + 1})


@pytest.mark.slow
def test_one_made_at_any_moment_of_play_is_a_sound_campaign(ruleset, tmp_path):
    document = Document.in_memory(*start(ruleset))
    for number, _ in enumerate(islice(moves(document, 1), 0, 60, 12)):
        players_store(document.play(), document.picture).copy_to(tmp_path / f"{number}.skysea")
        assert check(tmp_path / f"{number}.skysea") == []
