"""The program is killed at random moments. With SKYSEA_LONG=1, 240 times."""

import shutil
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from tests.support.campaigns import name_of, played
from tests.support.disk import sql
from tests.support.mutation import effort
from tests.support.random_play import RULESETS, start, state
from tests.support.saving.next_format import become_later_version, shout
from tests.support.saving.victim import FOES_IN_A_LIST, moves
from vtt.document import Document
from vtt.storage.campaign_file import backups
from vtt.storage.campaign_file.check import check

pytestmark = pytest.mark.slow


@pytest.fixture
def kill(record_property):
    """Starts a job, kills it a random moment after its first saved piece, and says how many it had saved."""

    def kill(job, path, seed, *, within):
        command = [sys.executable, "-m", "tests.support.saving.victim", job, str(path), str(seed)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as victim:
            try:
                assert victim.stdout.readline(), "it ended before it began"
                time.sleep(Random(f"{job} {seed}").uniform(0, within))
                assert victim.poll() is None, "it ended by itself"
            finally:
                victim.kill()
            saved = 1 + victim.stdout.read().count(b"\n")
        record_property("in mid-write", path.with_name(f"{path.name}-journal").exists())
        assert check(path) == []
        return saved

    return kill


def assert_backups_are_sound(path):
    assert not any(check(backup.path) for backup in backups.listed(backups.folder_for(path))[:2])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_in_play_every_saved_step_and_the_waiting_prompt_come_back(ruleset, tmp_path, kill):
    path, twin = tmp_path / "game.skysea", tmp_path / "twin.skysea"
    Document.create(path, *start(ruleset)).close()
    for seed in range(effort(1, 50)):
        shutil.copy(path, twin)
        saved = kill("play", path, seed, within=0.15)
        with Document.open(twin) as document:
            # The gesture after the last that was shown as saved may have reached the disk too.
            allowed = [state(document) for _ in islice(moves(document, seed), saved - 1, saved + 1)]
        with Document.open(path) as document:
            assert document.read_only is None
            assert state(document) in allowed
        assert_backups_are_sound(path)


def test_an_import_is_there_whole_or_not_at_all(tmp_path, kill):
    path = tmp_path / "game.skysea"
    for seed in range(effort(1, 30)):
        path.unlink(missing_ok=True)
        Document.create(path, *start("skysea")).close()
        saved = kill("import", path, seed, within=0.2)
        with Document.open(path) as document:
            foes = [
                foe for foe in document.ruleset.scenario_rules.bestiary(document.campaign) if f" {seed}-" in foe["name"]
            ]
        assert len(foes) in (saved * FOES_IN_A_LIST, (saved + 1) * FOES_IN_A_LIST)


def test_a_migration_leaves_one_format_or_the_next_and_is_finished_on_the_next_opening(tmp_path, kill):
    played(old := tmp_path / "old.skysea").close()
    for seed in range(effort(1, 30)):
        path = shutil.copy(old, tmp_path / f"{seed}.skysea")
        with pytest.MonkeyPatch.context() as patch:
            become_later_version(patch, *[shout] * 5)
            kill("migrate", path, seed, within=0.12)
            upgraded = sql(path, "PRAGMA user_version") != sql(old, "PRAGMA user_version")
            assert bool(sql(path, "SELECT 1 FROM records WHERE instr(data, 'BIRCH')")) == upgraded
            with Document.open(path) as document:
                assert (name_of(document), document.pending) == ("ASH THE BOLD", True)
            assert_backups_are_sound(path)


def test_compacting_leaves_the_old_file_or_the_new(tmp_path, kill):
    with Document.create(old := tmp_path / "old.skysea", *start("tiny")) as document:
        list(islice(moves(document, 0), 60))
        before = document.campaign, document.request
    for seed in range(effort(1, 30)):
        kill("compact", path := shutil.copy(old, tmp_path / f"{seed}.skysea"), seed, within=0.08)
        with Document.open(path) as document:
            assert (document.campaign, document.request, document.read_only) == (*before, None)
