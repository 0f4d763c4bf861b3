import pytest
from PySide6.QtWidgets import QTextEdit

from tests.support.forms import named, pick, shown, texts, type_into
from tests.support.looks.mid_fight import crowded
from tests.support.window import choose, click, settle
from vtt.engine.commands.players import SeatPlayers
from vtt.model import Player
from vtt.rules.skysea.character.edits import EditSheet
from vtt.rules.skysea.combat.mot import OfferBargain
from vtt.seats.player import pages
from vtt.seats.player.seat import PlayerSeat, PlayersRoom
from vtt.ui.evenings.dialogs import GoalDialog
from vtt.ui.evenings.panel import CampaignPanel
from vtt.ui.evenings.recap import RecapDialog
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.skysea.after_fight import AfterFightSheet
from vtt.ui.skysea.builder.page import HeroBuilder
from vtt.ui.skysea.mot_dialogs import BargainDialog, SuccessorDialog


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_an_evening_from_its_start_to_its_recap(table, game):
    window = table(crowded(game))
    choose(window, "Table", "Goals and possessions")
    panel = shown(window, CampaignPanel)
    click(panel.start)
    click(panel.add_goal)
    dialog = shown(window, GoalDialog)
    type_into(dialog.form.inputs["text"], "Find *the* <b>horn</b>")
    click(dialog.go)
    named(panel, "Achieved: Find *the* <b>horn</b>").click()
    type_into(panel.new, "Rope")
    click(named(panel, "Add"))
    click(named(panel, "One more: Rope"))
    click(panel.end)
    if game == "skysea":
        click(shown(window, AfterFightSheet).go)
    click(named(window, "Start evening 2"))
    recap = shown(window, RecapDialog)
    assert "Goal achieved: Find *the* <b>horn</b>. The party gains Rope" in " ".join(texts(recap))
    click(recap.keep)
    choose(window, "Table", "Show the players' screen")
    choose(window, "Table", "Evening", "Recap")
    click(shown(window, RecapDialog).share)
    tv = window.parts.get(ScreenControls).screen
    assert "Find *the* <b>horn</b>" in tv.handout.findChild(QTextEdit).toPlainText()
    assert tv.handout.isVisible() and window.seat.screen.handout == "recap-of-evening-1"
    campaign = window.seat.shown_to_players().campaign
    assert "gains Rope" in campaign.notes["recap-of-evening-1"].text and [
        each.count for each in campaign.possessions.values() if each.name == "Rope"
    ] == [2]


def test_a_player_refuses_mot_on_their_phone_and_carries_on(table):
    window = table(crowded("skysea"))
    seat = window.seat
    who, other, *_ = (each.id for each in seat.play.present() if each.side == "heroes")
    seat.do(SeatPlayers(players=(Player(id="ana", name="Ana"),), owners={who: "ana"}, gm_real_dice=False))
    seat.do(EditSheet(who=who, values={"life": 0, "soul": "gone"}))
    settle()
    click(named(window, "Offer Mot's bargain…"))
    click(shown(window, BargainDialog).go)
    phone = PlayerSeat(seat, "ana", PlayersRoom(tuple, lambda: None))
    phone.take("actions", "refuse-bargain", phone.revision)
    phone.catch_up()
    page = pages.act(phone)
    assert "gone for good" in page["standing"] and "new-hero" in [card["id"] for card in page["heroes"]]
    settle()
    click(named(window, "Another hero…"))
    dialog = shown(window, SuccessorDialog)
    pick(dialog.successor, seat.play.name(other))
    click(dialog.go)
    phone.catch_up()
    assert phone.heroes == [other] and who in seat.play.campaign.deleted_heroes
    phone.take("sheet", "possessions", phone.revision)
    phone.set_field(phone.form_id, "name", "Urn")
    phone.submit(phone.form_id, phone.revision)
    assert "urn" in seat.play.campaign.possessions
    phone.leave()


def test_a_new_hero_takes_the_place_of_one_whom_mot_passes_over(table):
    window = table(crowded("skysea"))
    seat, before = window.seat, set(window.seat.play.campaign.creatures)
    who = next(each.id for each in seat.play.present() if each.side == "heroes")
    seat.do(SeatPlayers(players=(Player(id="ana", name="Ana"),), owners={who: "ana"}, gm_real_dice=False))
    seat.do(EditSheet(who=who, values={"life": 0, "soul": "gone"}))
    seat.do(OfferBargain(who=who, noticed=False))
    settle()
    click(named(window, "Another hero…"))
    click(named(shown(window, SuccessorDialog), "Make a new hero…"))
    builder = shown(window, HeroBuilder)
    click(builder.surprise)
    click(builder.go)
    (new,) = seat.play.campaign.creatures.keys() - before
    assert seat.play.creature(new).player == "ana" and who not in seat.play.campaign.creatures
