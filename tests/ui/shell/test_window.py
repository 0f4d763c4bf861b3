"""The window's manifests, and making the window anew."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

import vtt
from tests.support.random_play import start
from tests.support.window import choose, settle
from vtt.document import Document
from vtt.engine.commands.dice import RollFormula
from vtt.mapping.selection import Selection
from vtt.rules import NAMES
from vtt.seats.gm_seat import GMSeat
from vtt.ui.build.state import BuildState
from vtt.ui.journal.panel import Journal
from vtt.ui.manifest import MANIFEST
from vtt.ui.odds.autopilot_controls import AutopilotControls
from vtt.ui.seat import QtSeat
from vtt.ui.shell.menus import Menus
from vtt.ui.shell.parts import Parts, needs, resolve
from vtt.ui.shell.records import MenuEntry, Submenu
from vtt.ui.shell.window import MainWindow, manifest_of
from vtt.ui.timeline.bar import TimeBar

GIVEN = (MainWindow, QMainWindow, QWidget, QObject, Parts, QtSeat, GMSeat, Menus)
UI = Path(vtt.__file__).parent / "ui"


def in_menu(items):
    for item in items:
        if isinstance(item, MenuEntry):
            yield item.run, item.args
            yield from ((each, ()) for each in (item.ticked, item.enabled, item.offered) if isinstance(each, str))
        elif isinstance(item, Submenu):
            yield item.fill, ["menu"]
            yield from in_menu(item.entries)


def callbacks(manifest):
    for items in manifest.menus.values():
        yield from in_menu(items)
    yield from (
        (each, ())
        for each in (*manifest.with_map, *manifest.start, manifest.sheet, *(dock.make for dock in manifest.docks))
    )
    yield from ((each, ["menu", "who"]) for each in manifest.creature_menu)
    yield from ((each, ["menu", "what"]) for each in manifest.ground_menu)
    yield manifest.form, ["action"]


def check_needs(function, given=()):
    assert set(given) - {"self"} <= inspect.signature(function).parameters.keys()
    for name, kind in needs(function, given):
        if kind not in GIVEN:
            assert inspect.isclass(kind) and kind.__module__.startswith("vtt.ui."), f"{function} needs {name}: {kind}"
            check_needs(kind)


@pytest.mark.parametrize("ruleset", NAMES)
def test_every_callback_exists_and_needs_only_what_the_window_has(table, ruleset):
    window = table(Document.in_memory(*start(ruleset)))
    for callback, given in (*callbacks(MANIFEST), *callbacks(manifest_of(ruleset))):
        if callback:
            found, member = resolve(callback)
            if found not in GIVEN:
                check_needs(found, () if member else given)
            if member and inspect.isfunction(method := getattr(found, member, None)):
                check_needs(method, ["self", *given])
            elif member and (window.seat.play.ruleset.tactics or found is not AutopilotControls):
                assert hasattr(window.parts.get(found), member), callback


def test_the_manifests_need_no_qt():
    modules = ", ".join(["vtt.ui.manifest", *(f"vtt.ui.{name}.manifest" for name in NAMES)])
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; sys.exit('PySide6' in sys.modules)"], check=True)


def test_few_files_know_the_window_and_no_panel_reaches_past_its_seat():
    sources = {path.relative_to(UI).as_posix(): path.read_text("utf-8") for path in UI.rglob("*.py")}
    assert sum("MainWindow" in text.replace("QMainWindow", "") for text in sources.values()) <= 12
    assert [name for name, text in sources.items() if "._document" in text] == ["seat.py"]


def test_a_change_of_look_loses_nothing_in_play(table):
    window = table(Document.in_memory(*start("skysea")))
    window.seat.do(RollFormula(formula="d6"))
    window.seat.do(RollFormula(formula="d8"))
    window.seat.select("chom")
    window.map_view.zoom(2)
    window.tray.formula.setText("2d6+")
    choose(window, "Table", "Autopilot", "Foes play themselves")
    window.docks.show("library").search.setText("kulu")
    choose(window, "Scene", "New note")
    window.parts.get(Journal).page.text.setPlainText("Half a thought")
    camera = window.map_view.camera
    choose(window, "View", "Theme", "Light")
    fresh = MainWindow.shown[-1]
    page = fresh.parts.get(Journal).page
    assert fresh is not window and (fresh.seat.selected, fresh.map_view.camera) == ("chom", camera)
    assert fresh.tray.formula.text() == "2d6+" and fresh.parts.get(AutopilotControls).solo
    assert page.writing and page.text.toPlainText() == "Half a thought" and not page.visibleRegion().isEmpty()
    assert fresh.docks.show("library").search.text() == "kulu"
    for _ in range(2):
        choose(fresh, "Table", "Timeline", "Step back")
    step = fresh.parts.get(TimeBar).step
    choose(fresh, "View", "UI scale", "115")
    assert MainWindow.shown[-1].parts.get(TimeBar).step == step and MainWindow.shown[-1].seat.past is not None


def test_a_change_of_look_loses_nothing_in_build(table):
    window = table(Document.in_memory(*start("skysea")))
    window.seat.set_building(True)
    build, market = window.parts.get(BuildState), Selection.of("spans", "market")
    build.choose_ground("sand")
    build.select(market)
    build = window.rebuild().parts.get(BuildState)
    settle()
    assert (build.seat.building, build.ground, build.tool_name, build.selection) == (True, "sand", "paint", market)


def test_the_look_is_not_changed_under_an_open_dialog(table):
    window = table(Document.in_memory(*start("skysea")))
    choose(window, "Help", "Rules reference")
    choose(window, "View", "Theme", "Light")
    assert MainWindow.shown[-1] is window and window.findChild(QDialog).isVisible()
    assert "first" in window.toast.text.text()


@pytest.mark.parametrize("ruleset", NAMES)
def test_every_menu_fits_a_small_screen(table, ruleset):
    window = table(Document.in_memory(*start(ruleset)), (1366, 768))
    assert [name for name, menu in window.menus.named.items() if menu.sizeHint().height() > 730] == []
