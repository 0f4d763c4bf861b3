import time

import pytest

from tests.support.skysea import Table, foe, hero
from vtt.campaign.calendar import PassDays
from vtt.cli.show import summary
from vtt.document import Document
from vtt.document.campaign_log import log_markdown
from vtt.document.recap import recap
from vtt.engine.party.evenings import EndEvening, StartEvening
from vtt.engine.party.goals import KeepGoal
from vtt.engine.party.possessions import KeepPossession
from vtt.engine.party.xp_history import history_in_words
from vtt.errors import Refused
from vtt.rules.skysea.character.advancement import AwardXP
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.rounds import EndFight
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.storage.samples import empty


def test_the_recap_tells_of_its_own_evening_and_keeps_secrets():
    table = Table(chom=hero("chom"), kulu=foe())
    table.do(KeepPossession(name="Earlier"))
    table.do(StartEvening())
    with pytest.raises(Refused, match="Evening 1 is under way"):
        table.do(StartEvening())
    table.do(StrikeFirst(how="heroes"))
    table.do(EditSheet(who="kulu", values={"life": 0}))
    table.do(EndFight())
    table.do(KeepPossession(name="Horn"))
    table.do(KeepGoal(text="Doom", secret=True, state="failed"))
    table.do(KeepGoal(text="Treachery", secret=True))
    table.do(AwardXP(who=("chom",), scenes=3))
    table.do(KeepPossession(name="Later"))
    gm, players = (recap(table.document, 1, players=players).markdown for players in (False, True))
    assert "The fight begins. The fight is over. Beaten: Kulu. The party gains Horn." in players
    assert "**XP:** Chom 3." in players and "Doom" in gm and "Treachery" in gm
    assert not any(word in players for word in ("Doom", "Treachery", "Earlier", "Later", "Round"))


def test_only_the_end_of_an_evening_wears_implements_and_all_xp_is_remembered():
    table = Table(chom=hero("chom", xp=4), matreyu=hero("matreyu", items=["finding-faience"]))
    table.do(EditSheet(who="chom", values={"xp": 3}))
    table.do(AwardXP(who=("matreyu",), evening_ends=False))
    charges = table.sheet("matreyu").charges["finding-faience"]
    assert not table.play.campaign.evenings
    table.do(AwardXP(who=("chom",), scenes=2, best="chom"))
    assert table.sheet("matreyu").charges["finding-faience"] == charges - 1
    assert [(each.name, each.detail, each.text) for each in history_in_words(table.play.campaign, "chom", 6)] == [
        ("Evening 1", "+3", "2 action scenes, best roleplaying"),
        ("Between evenings", "−1", "Changed by hand"),
        ("Earlier, or mended", "+4", ""),
    ]
    (evening,) = summary(table.document)["evenings"]
    assert (evening["began"], evening["xp"]) == (None, {"Chom": 3, "Matreyu": 1}) and evening["ended"]
    table.document.undo()
    assert not table.play.campaign.evenings


def test_the_log_is_cut_at_evenings_whatever_the_pauses(monkeypatch, tmp_path):
    now = time.time()
    script = [
        (-900, PassDays()), (-500, PassDays()), (-499, EndEvening()),
        (-100, StartEvening()), (-90, PassDays()), (-80, EndEvening()), (-79.9, StartEvening()), (-79, PassDays()),
    ]  # fmt: skip
    with Document.create(tmp_path / "a.skysea", empty("ardor", "A")) as document:
        for hours, command in script:
            monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
            document.do(command)
    with Document.open(tmp_path / "a.skysea") as document:
        parts = log_markdown(document).split("\n## ")[1:]
        assert [part.partition(":")[0] for part in parts[1:]] == ["Evening 1", "Evening 2", "Evening 3"]
        assert all(f"Day {day} dawns" in part for day, part in enumerate(parts, 2))
        assert log_markdown(document, last_evening=True).split("\n## ")[1:] == parts[-1:]
