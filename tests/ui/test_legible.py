"""No text is clipped or overprinted at 1366×768, in mid-fight with 14 tokens.

To add a screen, write a generator that takes the window, sets the screen up and yields the window or dialog to look
at, and mark it with `@screen`. With SKYSEA_SHOTS set to a folder, each is saved there as a picture.
"""

import os

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QDialog, QLabel, QMenu, QWidget

from tests.support.forms import shown
from tests.support.looks.legibility import faults, map_faults, smallest_type
from tests.support.looks.mid_fight import crowded, mid_fight, pass_all
from tests.support.window import choose, click, settle
from vtt.campaign.people import PutPerson
from vtt.campaign.town import FoundTown
from vtt.engine.commands.autopilot import PlayRound
from vtt.engine.commands.creatures import Place
from vtt.engine.party.goals import KeepGoal, SetPhase
from vtt.engine.party.possessions import KeepPossession
from vtt.model import Person, Spot
from vtt.rules.ardor.display.action_list import ending
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.rounds import EndRound
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.full_sheet.page import FullSheet
from vtt.ui.guide.bar import Guide
from vtt.ui.panels.creature_menu import SHEET
from vtt.ui.players.screen import PlayersScreen
from vtt.ui.shell.map_panels import MapPanels

LAPTOP = (1366, 768)
SCREENS = {"skysea": [], "ardor": []}


def screen(*games):
    def add(walk):
        for game in games or SCREENS:
            SCREENS[game].append(walk)
        return walk

    return add


def sides(window):
    present = list(window.seat.play.present())
    return [[each.id for each in present if each.side == side] for side in ("heroes", "foes")]


@screen()
def cards(window):
    heroes, foes = sides(window)
    for pair in (*zip(heroes, foes, strict=False), (heroes[0], None), (foes[0], heroes[0])):
        window.seat.select(*pair)
        yield window


@screen()
def everyone_and_the_tray(window):
    click(window.tracker.unfold)
    window.tracker.everyone.scrollToTop()
    click(window.tray.unfold)
    yield window
    click(window.tracker.unfold)
    click(window.tray.unfold)


@screen()
def table_safe(window):
    choose(window, "Table", "Table-safe view")
    yield window
    choose(window, "Table", "Table-safe view")


@screen("ardor")
def hints(window):
    guide = window.parts.get(Guide)
    for number in range(len(guide.steps)):
        guide.go_to(number)
        yield window
    guide.end()


@screen()
def full_sheets(window):
    for side in sides(window):
        window.seat.sheet_wanted.emit(side[0])
        yield (page := shown(window, FullSheet))
        page.accept()
        settle()


@screen("skysea")
def party_forms(window):
    for action in window.seat.table_actions():
        if action.form:
            window.seat.act(action)
            form = shown(window, QDialog)
            yield form
            assert form.height() <= LAPTOP[1] - 60
            inputs = form.inputs.values() if isinstance(form, ActionForm) else ()
            assert all(not each.visibleRegion().isEmpty() for each in inputs), action.label
            form.reject()
            settle()


@screen()
def the_campaign(window):
    seat = window.seat
    seat.do(SetPhase(phase="rebuild"))
    seat.do(KeepGoal(text="Find a shipwright before the winter winds close the High River"))
    seat.do(KeepGoal(text="Learn who sent the raiders", secret=True))
    seat.do(KeepPossession(name="Jars of lamp oil", count=12, notes="Under the benches of the balloon's basket"))
    choose(window, "Table", "Goals and possessions")
    yield window
    choose(window, "Table", "Evening", "Recap")
    yield (recap := shown(window, QDialog))
    recap.reject()
    for _ in range(4):
        seat.turn("undo")
    window.parts.call("shell.docks:Docks.reset")


@screen("skysea")
def a_heros_death(window):
    seat, who = window.seat, sides(window)[0][0]
    seat.do(EditSheet(who=who, values={"life": 0, "spirit": 0, "brace": 4}))
    choose(window, "Table", "After the fight")
    yield (sheet := shown(window, QDialog))
    sheet.reject()
    seat.do(EditSheet(who=who, values={"soul": "gone"}))
    yield window
    for dialog in ("BargainDialog", "SuccessorDialog"):
        (form := window.parts.call(f"skysea.mot_dialogs:{dialog}", who=who)).open()
        yield form
        form.reject()
    for _ in range(2):
        seat.turn("undo")


@screen("skysea")
def reactions(window):
    window.seat.do(EndRound())
    pass_all(window.document)
    window.seat.do(PlayRound())
    for _ in range(3):
        assert window.strip.isVisible()
        yield window
        window.strip.enter()


@screen("ardor")
def after_the_combat(window):
    before = window.table_panel.size(), window.map_view.size()
    window.seat.do(ending(window.seat.play))
    yield window
    assert (window.table_panel.size(), window.map_view.size()) == before


@screen()
def people(window):
    seat = window.seat
    crowd = Person(id="", name="Dockers of the lower town", count=24, panicked=True)
    seat.do(PutPerson(person=crowd, at=Spot(span=seat.play.place(sides(window)[0][0]).span)))
    seat.select("dockers-of-the-lower-town")
    yield window
    window.docks.show("people")
    yield window
    choose(window, "Table", "Add people…")
    yield (dialog := shown(window, QDialog))
    dialog.reject()
    window.docks.hide("people")
    seat.turn("undo")


@screen("skysea")
def town(window):
    window.seat.do(FoundTown(name="Newhaven", scene=window.seat.play.scene_id))
    choose(window, "Table", "The town…")
    yield (page := shown(window, QDialog))
    page.accept()
    window.seat.turn("undo")


def look(window, shown_now, name):
    settle()
    while window.seat.adviser.tasks.busy:
        settle()
    if folder := os.environ.get("SKYSEA_SHOTS"):
        window.map_view.settle()
        shown_now.grab().save(f"{folder}/{name}.png")
    return [f"{name}: {fault}" for fault in faults(shown_now)]


@pytest.mark.parametrize("game", SCREENS)
def test_no_text_is_clipped_or_overprinted(table, game):
    window, found = table(mid_fight(game), size=LAPTOP), []
    for walk in SCREENS[game]:
        for number, shown_now in enumerate(walk(window)):
            found += look(window, shown_now, f"{game}-{walk.__name__}-{number}")
            assert window.size().toTuple() == LAPTOP
    assert not found, "\n".join(found)


def test_strike_first_is_legible_and_named_in_the_header(table):
    window = table(crowded("skysea"), size=LAPTOP)
    click(window.tracker.advance)
    assert window.tracker.title.text() == "Strike First"
    assert "pay to act before the foes" in window.strip.question.text()
    assert look(window, window, "strike-first") == []


@pytest.mark.parametrize("game", SCREENS)
@pytest.mark.parametrize("size", [LAPTOP, (1920, 1080)])
def test_the_map_has_three_fifths_of_the_window_and_menus_are_short(table, game, size):
    window = table(mid_fight(game), size=size)
    window.seat.select(*(side[0] for side in sides(window)))
    assert look(window, window, f"{game}-{size[0]}") == []
    assert map_faults(window.map_view) == []
    views = [view for view in (window.map_view, window.side_view) if view.isVisible()]
    for panel in ("table", "journal", "atlas"):
        window.docks.show(panel)
        assert look(window, window, f"{game}-{size[0]}-{panel}") == []
        assert sum(view.width() * view.height() for view in views) >= 0.6 * size[0] * size[1], panel
    for who in window.seat.play.scene.placements:
        menu = window.menus.for_creature(who)
        assert sum(not each.isSeparator() for each in menu.actions()) <= 16
        assert all(each.sizeHint().height() < 500 for each in (menu, *menu.findChildren(QMenu, SHEET)))


@pytest.mark.parametrize("game", SCREENS)
def test_the_tv_is_legible_from_two_metres_either_way_up(table, game):
    window = table(mid_fight(game), size=LAPTOP)
    if game == "skysea":
        next(reactions(window))
    tv = PlayersScreen(window.seat, 2.0)
    tv.show()
    for size, extras in (((1920, 1080), False), ((1080, 1920), False), ((1920, 1080), True)):
        window.seat.set_screen(side_view=extras, log=extras)
        tv.resize(*size)
        assert look(window, tv, f"{game}-tv-{size[0]}-{extras}") == []
        assert smallest_type(tv) >= 24
        assert map_faults(tv.map_view) == []
        assert tv.log.isVisible() == tv.side_view.isVisible() == extras != (tv.map_view.size() == tv.size())
    tv.seat.leave()
    tv.close()


def test_the_clocks_make_way_for_a_token(table):
    window = table(crowded("ardor"), size=LAPTOP)
    view, clocks = window.map_view, window.parts.get(MapPanels).extras
    who = sides(window)[0][0]
    settle()
    view.set_camera(view.lens.panned(QPointF(clocks.geometry().center() - view.token_centre(who))))
    view.settle()
    assert clocks.geometry().contains(view.token_centre(who))
    window.seat.do(Place(who=sides(window)[1][0], to=window.seat.play.place(who).spot))
    settle()
    assert not clocks.geometry().contains(view.token_centre(who))


def test_the_walk_notices_both_kinds_of_fault(table):
    window = table(crowded("ardor"), size=LAPTOP)
    page = QWidget(window, window.windowFlags())
    for text, box in (("One", (0, 0, 80, 20)), ("Two", (5, 5, 80, 20)), ("Far too long", (0, 60, 20, 20))):
        QLabel(text, page).setGeometry(*box)
    page.show()
    assert faults(page) == ["'Far too long' has too little room", "'One' is printed over 'Two'"]
