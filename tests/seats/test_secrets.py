"""Under random play, nothing that players get holds a secret or depends on one. SKYSEA_LONG=1 plays on for longer."""

from random import Random

import pytest

from tests.support.mutation import effort
from tests.support.phones.fakes import rest, seated, table_at
from tests.support.secrets.evening import Evening, commands_of
from tests.support.secrets.marked import with_more_secrets
from vtt.document import Document
from vtt.document.player_copy import known_to_players
from vtt.errors import UserError
from vtt.phones.messages import Tab
from vtt.seats import SHARED_SCREEN, Seat
from vtt.seats import view as seat_module
from vtt.storage.campaign_file.check import check
from vtt.storage.campaign_file.store import unreported

pytestmark = pytest.mark.slow
GAMES = ("skysea", "ardor")
COMMANDS_AN_EVENING = 20


def words_at(seat):
    """What a screen for the players is handed, apart from ids, which it never shows."""
    prompt, late = seat.prompt, seat.late_offers()
    offers = [*(prompt.offers if prompt else ()), *(each.offer for each in late)]
    events = [*(event for _, event in seat.log(12)), *([prompt.rolled] if prompt and prompt.rolled else ())]
    return [
        [(event.text, event.lines, event.reading, event.mentions, event.note) for event in events],
        [(each.title, each.does, [(one.label, one.tip) for one in each.variants]) for each in offers],
        prompt and (prompt.waiting, prompt.question, prompt.pass_label),
        [each.question for each in late],
        [seat.step_label(way) for way in ("undo", "redo")],
    ]


def leaf_through(phone):
    for tab in (*Tab.__args__, "act"):
        phone.say("look", tab=tab)
    for each in phone.page["journal"]["notes"]:
        phone.say("look", tab="journal", note=each["id"])
    phone.say("look", tab="act")
    for each in phone.page["act"]["targets"][:2]:
        phone.say("aim", hero=None, target=each["id"])
        assert phone.page["head"]["target"] == each["id"]


def pages_at(document):
    table = table_at(document)
    leaf_through(phone := seated(table, "Ana"))
    table.close()
    return phone.bytes[3:]


def exports(seat, folder):
    export, heroes = seat.export(), [each.id for each in seat.play.present() if each.side == "heroes" and each.sheet]
    made = {"copy.skysea": export.campaign(), "copy.json": export.json(), "log.md": export.log()}
    made |= {"notes": export.notes()} if export.play.campaign.notes else {}
    folder.mkdir()
    for name, write in made.items():
        write(folder / name, False, unreported)
    assert not (faults := check(folder / "copy.skysea")), faults
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [export.scene(), *map(export.hero, heroes), *(path.name.encode() + path.read_bytes() for path in files)]


def refusal_of(seat, command):
    try:
        seat.do(command)
    except UserError as error:
        return str(error)


def compare_with_more_secrets(evening):
    """Also what the players are allowed to do, since a refusal would give away an ambush."""
    document, random = evening.document, evening.random
    twins = Document.in_memory(document.campaign, document.scene_id), with_more_secrets(document)
    assert known_to_players(twins[0].play()) == known_to_players(twins[1].play())
    assert pages_at(twins[0]) == pages_at(twins[1])
    seat = Seat(twins[1], SHARED_SCREEN)
    play = seat.play
    for who in [each.id for each in play.present() if each.side == "heroes" and each.sheet][:2]:
        target = random.choice(list(play.scene.placements))
        offered = [*seat.actions(who, target if target != who else None), *play.ruleset.player_rules.moves(play, who)]
        for command in (each.command for each in offered if not each.refusal):
            if command.barred(twins[1].play()) and not command.barred(twins[0].play()):
                assert refusal_of(Seat(with_more_secrets(document), SHARED_SCREEN), command) is None, command


def play_an_evening(game, seed, kinds, folder):
    evening = Evening(game, seed)
    document = evening.document
    screen, table = Seat(document, SHARED_SCREEN), table_at(document)
    phone = seated(table, "Ana")
    for number, _ in enumerate(evening.steps(kinds)):
        evening.check("The screen", *words_at(screen))
        if document.pending and (advance := screen.round.advance):
            evening.check("A refusal", refusal_of(screen, advance.command))
        rest(table)
        if number % 25 == 0 and not phone.closed:
            leaf_through(phone)
        evening.check("A phone", *phone.bytes)
        phone.bytes.clear()
    evening.check("An export", *exports(screen, folder))
    evenings = (0, *(each.number for each in document.campaign.evenings.values()))
    evening.check("A recap", *(screen.recap(number, True, unreported) for number in evenings))
    table.close()
    if "ana" in document.campaign.players and document.play().scene.placements:
        compare_with_more_secrets(evening)
    return evening


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(effort(1, 8)))
def test_no_secret_slips_whatever_is_done(game, seed, tmp_path):
    kinds, tried, ran = commands_of(game), set(), set()
    Random(seed).shuffle(kinds)
    for start in range(0, len(kinds), COMMANDS_AN_EVENING):
        some = kinds[start : start + COMMANDS_AN_EVENING]
        evening = play_an_evening(game, seed * 1000 + start, some, tmp_path / str(start))
        tried, ran = tried | evening.tried, ran | evening.ran
    assert set(kinds) - tried == set(), "tests/support/secrets/any_command.py must learn to fill in these commands"
    assert len(ran) > 0.6 * len(kinds)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_public_at_first(game, tmp_path):
    assert play_an_evening(game, 0, [], tmp_path / "out").public == set()


def test_that_check_fails_without_the_filter(monkeypatch, tmp_path):
    monkeypatch.setattr(seat_module, "players_event", lambda play, event: event)
    with pytest.raises(AssertionError, match="gives away"):
        play_an_evening("skysea", 0, commands_of("skysea")[:1], tmp_path / "out")
