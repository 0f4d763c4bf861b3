"""Two campaigns that differ only in their secrets look and read the same to the players."""

from itertools import count
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenu, QWidget

from tests.support.mutation import effort
from tests.support.secrets.evening import Evening, commands_of
from tests.support.window import LEFT, close_all, drag, press, settle
from vtt.cli import main
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature, Edit
from vtt.engine.commands.dice import RollFormula
from vtt.geometry import plane
from vtt.model import Spot, with_rows
from vtt.seats import view as seat_module
from vtt.storage.samples import first_scene, sample
from vtt.ui.journal.panel import Journal
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.shell.docks import Docks
from vtt.ui.shell.palette import Palette, menu_entries

GAMES = {
    "skysea": {"hero": "wandu", "foe": "girtablin", "dark": "temple", "open": "wood"},
    "ardor": {"hero": "wren", "foe": "patrol", "dark": "hall", "open": "road"},
}
SECRET_NUMBERS = {
    "skysea": [
        {"agility": 0, "strength": 1, "will": 0, "intellect": 0, "life": 1, "guard": 1, "ideals": ("order",)},
        {"agility": 4, "strength": 3, "will": 4, "intellect": 4, "life": 3, "guard": 7, "stowed": ("bow",)},
    ],
    "ardor": [
        {"vigor": 1, "max_vigor": 2, "ardor": 0, "skills": {}},
        {"vigor": 7, "max_vigor": 9, "ardor": 5},
    ],
}
ROLES = [Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole]
PROPERTIES = ["text", "plainText", "toolTip", "accessibleName", "accessibleDescription", "windowTitle", "value"]
PROPERTIES += ["placeholderText", "currentText", "statusTip"]


def with_secrets(game, version, path=None):
    """The sample after the GM has prepared it, in one of two ways."""
    names, word = GAMES[game], ["Amber", "Cobalt"][version]
    campaign = sample(game)
    scene = campaign.scenes[first_scene(campaign)]
    dark = scene.spans[names["dark"]].but(explored=False)
    campaign = campaign.but(scenes=with_rows(campaign.scenes, scene.but(spans=with_rows(scene.spans, dark))))
    document = Document.create(path, campaign, scene.id) if path else Document.in_memory(campaign, scene.id)

    def edit(*key, **values):
        document.do(Edit(key=key, values=values, title=f"Prepare {word}"))

    foe = campaign.creatures[names["foe"]]
    sheet = foe.sheet.checked(**SECRET_NUMBERS[game][version])
    edit("creatures", foe.id, sheet=sheet, notes=f"Serves {word}", belongings=(word,), temperament="coward" * version)
    edit("scenes", scene.id, "spans", dark.id, name=f"{word} vault")
    for feature in scene.features_in(dark.id):
        edit("scenes", scene.id, "features", feature.id, name=f"{word} altar", height=1 + 3 * version)
    edit("notes", "plot", title=word, text=f"It was {word}", scene=scene.id, span=names["open"])
    edit("scenes", "lair", name=f"{word} lair", order=99)
    edit("scenes", scene.id, read_aloud=f"{word} waits", goal=f"Find {word}", story_shared=False)
    edit("scenes", scene.id, "clocks", "raid", name=word, secret=True, filled=version)
    edit("notes", "talk", text=f"Ask [[{word}|them]] %%{word}%%", shared=True)
    if version:
        heart = plane.middle(scene.spans[names["open"]].outline)
        edit("scenes", scene.id, "features", "cache", span=names["open"], at=heart, cover=True, secret=True)
        edit("scenes", scene.id, "triggers", "trap", name=word, when="enters", span=names["open"])
        edit("people", "hermit", name=word, count=9)
        edit("islands", "far", name=word, knowledge="secret")
    for number in range(1 + version):
        document.do(AddCreature(creature=foe.but(name=f"{word} guard"), at=Spot(span=dark.id)))
        document.do(AddCreature(creature=foe.but(name=f"{word} spy {number}")))
        who = f"{word.lower()}-spy-{number}"
        edit("scenes", scene.id, "placements", who, span=names["open"], unseen=True, height=9 * version)
        document.do(RollFormula(formula=f"d20 # {word}", private=True))
    return document


def words_of(top):
    """Everything that could be read or heard from the widgets on show."""
    found = []
    for widget in [top, *top.findChildren(QWidget)]:
        if widget.isVisible():
            found += [str(value) for name in PROPERTIES if (value := widget.property(name))]
        if widget.isVisible() and isinstance(widget, QAbstractItemView):
            model = widget.model()
            found += [str(model.index(row, 0).data(role)) for row in range(model.rowCount()) for role in ROLES]
    return found


def menu_words(menu):
    found = [entry.title + entry.note for entry in menu_entries(menu.actions())]
    return found + [action.toolTip() for each in menu.findChildren(QMenu) for action in each.actions()]


def all_that_players_get(table, game, version):
    """Pixels and words of the table-safe view and the players' screen, as the players try things out."""
    names, window = GAMES[game], table(with_secrets(game, version), size=(1366, 768))
    window.findChild(ScreenControls).open(None)
    screen, view, seat = window.findChild(ScreenControls).screen, window.map_view, window.seat
    got = {}

    def look(moment):
        for name, top in [("window", window)] * seat.for_players + [("screen", screen)]:
            top.map_view.settle()
            settle()
            got[moment, name, "words"], got[moment, name, "pixels"] = words_of(top), top.grab().toImage()

    seat.select("amber-spy-0" if version == 0 else "cobalt-spy-1", names["hero"])
    look("while the GM plots")
    window.activateWindow()
    settle()
    press(window, Qt.Key.Key_F4)
    look("at first")
    seat.select(names["foe"])
    look("foe selected")
    seat.select(names["hero"], names["foe"])
    look("aiming")
    got["actions"] = [
        (each.label, each.detail, each.refusal, each.tip, each.fields) for each in window.action_bar.offered
    ]
    got["palette"] = [entry[:2] for entry in Palette(window, seat).entries]
    got["menus"] = [menu_words(window.menus.for_creature(who)) for who in seat.play.scene.placements]
    start = view.token_centre(names["hero"])
    drag(view, start, view.spot_centre(Spot(span=names["open"])), release=False)
    look("dragging")
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, LEFT, pos=start)
    close_all()
    assert not QApplication.activePopupWidget()
    return got


def differences(table, game):
    first, second = (all_that_players_get(table, game, version) for version in (0, 1))
    return {
        key: set(map(str, first[key])) ^ set(map(str, second[key])) if isinstance(first[key], list) else "pixels"
        for key in first
        if first[key] != second[key]
    }


@pytest.mark.parametrize("game", GAMES)
def test_secrets_change_no_pixel_and_no_word(table, game):
    assert differences(table, game) == {}


def test_that_check_fails_without_the_filter(table, monkeypatch):
    monkeypatch.setattr(seat_module, "players_view", lambda play: play)
    found = differences(table, "skysea")
    assert {("at first", top, what) for top in ("window", "screen") for what in ("words", "pixels")} <= found.keys()


@pytest.mark.parametrize("game", GAMES)
def test_exports_for_players_are_the_same(qapp, tmp_path, game):
    def exports(version):
        file = tmp_path / f"{version}.skysea"
        with_secrets(game, version, file).close()
        for ending, *more in (("png",), ("png", "--view", "side"), ("md",), ("json",)):
            assert main(["export", str(file), str(tmp_path / f"out.{ending}"), "--players", *more]) == 0
            yield (tmp_path / f"out.{ending}").read_bytes()

    assert [first == second for first, second in zip(exports(0), exports(1), strict=True)] == [True] * 4


def plot_in_every_panel(window):
    """Leave a secret wherever the GM can."""
    for name in ("atlas", "clocks", "journal"):
        window.parts.get(Docks).show(name)
    journal = window.parts.get(Journal)
    journal.bring_up("plot")
    journal.index.query.setText("hushedtwist")
    window.tray.set_open(True)
    window.tray.formula.setText("d20 # hushedformula")
    window.seat.select("hushedlurker", "hushedsniper")
    window.seat.sheet_wanted.emit("hushedlurker")
    window.seat.say("hushednotice")
    settle()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(effort(1, 6)))
def test_no_widget_holds_a_secret_under_random_play(table, game, seed):
    evening, random = Evening(game, seed), Random(seed)
    window = table(evening.document, size=(1366, 768))
    controls, seat = window.findChild(ScreenControls), window.seat
    controls.open(None)
    controls.toggle_log()
    plot_in_every_panel(window)
    window.menus.actions["table-safe"].trigger()
    steps = evening.steps(random.sample(commands_of(game), effort(6, 20)))
    for number in count():
        settle()
        evening.check("The window", *words_of(window))
        evening.check("The TV", *words_of(controls.screen))
        here = list(seat.play.scene.placements) or [None]
        seat.select(*random.choices(here, k=2))
        if number % 8 == 0:
            menu = menu_words(window.menus.for_creature(seat.selected)) if seat.selected else ()
            evening.check("A menu", *menu, *(entry[:2] for entry in Palette(window, seat).entries))
            seat.set_in_realm(number == 8)
        if next(steps, "over"):
            break
    assert number > 8
