"""People and the town in the window, by mouse."""

from PySide6.QtWidgets import QMenu

from tests.support.forms import named, shown, texts, type_into
from tests.support.rescue import fates, put, rescue
from tests.support.window import choose, click, entry, settle
from vtt.campaign.people import HelpPeople
from vtt.ui.atlas.journey import Journey
from vtt.ui.people.dialogs import PersonDialog
from vtt.ui.people.start import PeopleControls
from vtt.ui.players.screen import PlayersScreen
from vtt.ui.town.dialogs import BuildingDialog
from vtt.ui.town.page import TownPage


def test_people_are_added_led_aboard_and_counted_on_both_screens(table):
    window = table(rescue())
    controls, screen = window.parts.get(PeopleControls), PlayersScreen(window.seat, 1.0)
    screen.show()
    choose(window, "Table", "Add people…")
    dialog = shown(window, PersonDialog)
    type_into(dialog.form.inputs["name"], "Elisa")
    click(dialog.go)
    assert fates(window.document, "Elisa") == {"in-danger": 1}
    controls.add_for_creature(menu := QMenu(window), "folk")
    next(each for each in QMenu.menuInAction(entry(menu, "Chom")).actions() if each.text().startswith("Lead")).trigger()
    put(window.document, "chom", "basket")
    assert texts(controls.count) == ["6 saved", "7 in danger", "0 lost"]
    assert texts(screen.headcount) == ["6 saved", "6 in danger", "0 lost"]
    screen.close()


def test_the_table_chooses_who_gets_a_place(table):
    window = table(rescue())
    window.seat.do(HelpPeople(who="chom", person="folk", how="lead"))
    dialog = Journey(window.seat, "green", window)
    dialog.open()
    assert not dialog.go.isEnabled() and set(dialog.people.inputs) == {"folk", "hanno"}
    dialog.people.inputs["folk"].setValue(5)
    dialog.people.inputs["hanno"].click()
    click(dialog.go)
    assert fates(window.document, "Dockers") == {"settled": 5, "in-danger": 5}


def test_a_building_is_begun_waited_for_and_edited(table):
    window = table(rescue())
    choose(window, "Table", "The town…")
    page = shown(window, TownPage)
    click(named(page, "Build the workshop"))
    settle()
    click(page.wait)
    workshop = window.document.campaign.buildings["workshop"]
    assert workshop.built and "Built" in texts(page.view.cards["workshop"])
    assert BuildingDialog(window.seat, page, workshop).command().building == workshop
