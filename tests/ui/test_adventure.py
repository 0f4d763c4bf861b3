"""The sample from its first scene to its last, with the players' screen on a second display."""

from collections import Counter
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.forms import named, pick, shown
from tests.support.window import choose, click, click_token, drag, offer, press, settle, take_action
from vtt.campaign.calendar import PassDays
from vtt.engine import Choose, Roll
from vtt.engine.commands.autopilot import PlayTurn, sides_up, tactics_of
from vtt.engine.commands.creatures import AddCreature, Edit, Place
from vtt.model import Spot
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.ui.atlas.journey import Journey
from vtt.ui.clocks.start import ClockControls
from vtt.ui.files.start import starting_document
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.players.roster import PlayersDialog
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.skysea.after_fight import AfterFightSheet
from vtt.ui.town.page import TownPage

HEROES = ("chom", "matreyu", "wandu")


class Evening:
    """The GM's hand on the mouse, and a count of what it had to do."""

    def __init__(self, window):
        self.window, self.seat, self.document = window, window.seat, window.document
        self.count = Counter()
        self.attack_clicks = []
        self.document.random = Random(2)
        press(window, Qt.Key.Key_F5)
        self.screen = window.findChild(ScreenControls).screen
        self.back_to_the_map()

    def back_to_the_map(self):
        self.window.activateWindow()
        settle()

    def answer(self):
        """The heroes' dice come up high and the GM's middling; offers are passed, and effects happen."""
        while request := self.document.request:
            assert QApplication.activeModalWidget() is None and self.window.strip.isVisible()
            assert self.window.tracker.subtitle.text().startswith("Waiting for")
            if isinstance(request, Roll):
                self.count["real rolls"] += 1
                faces = (die.sides if request.by in HEROES else die.sides // 2 for die in request.dice)
                QTest.keyClicks(self.window.strip.faces, " ".join(map(str, faces)))
                settle()
            elif any(option.offer == "now" for option in request.options):
                self.count["clocks and triggers"] += 1
                click(offer(self.window, "Now"))
            else:
                self.count["prompts"] += 1
                press(self.window, Qt.Key.Key_Return)

    def party(self, what, **picks):
        """A group moment is one form, and one step."""
        steps = self.document.store.contents.position.last
        choose(self.window, "Table", "Party", what)
        form = shown(self.window, ActionForm if picks else AfterFightSheet)
        for name, text in picks.items():
            pick(form.inputs[name], text)
        click(form.go)
        self.back_to_the_map()
        self.answer()
        assert self.document.store.contents.position.last == steps + 1

    def travel(self, scene, span, take=()):
        """The saved go along unasked; `take` names others who do."""
        choose(self.window, "Scene", "Travel")
        dialog = shown(self.window, Journey)
        pick(dialog.scene, scene)
        pick(dialog.span, span)
        for who in take:
            dialog.people.inputs[who].setValue(self.document.campaign.people[who].count)
        click(dialog.go)
        self.back_to_the_map()
        self.answer()
        assert self.screen.seat.play.scene.name.startswith(scene)

    def move(self, who, span, modifier=Qt.KeyboardModifier.NoModifier):
        view = self.window.map_view
        view.settle()
        drag(view, view.token_centre(who), view.spot_centre(Spot(span=span)), modifier)
        self.answer()
        assert self.seat.play.place(who).span == span

    def aim(self, who, target):
        """Returns the clicks that it took."""
        clicks = 0
        for each, done in ((who, lambda: self.seat.selected == who), (target, lambda: self.seat.target == target)):
            if not done():
                click_token(self.window, each)
                clicks += 1
        assert (self.seat.selected, self.seat.target) == (who, target)
        return clicks

    def hero_turn(self, who):
        """Attack a foe who is in reach; failing that, let the autopilot find a way."""
        play = self.seat.play
        for foe in (each.id for each in play.present() if each.side == "foes" and not play.staged(each.id)):
            first = play.ruleset.actions(play, who, foe)[0]
            if not first.refusal and not self.seat.summary(foe).down and first.id.startswith(("melee", "ranged")):
                clicks = self.aim(who, foe)
                click(self.window.action_bar.cards[0])
                self.attack_clicks.append(clicks + 1)
                break
        else:
            if self.seat.selected != who:
                click_token(self.window, who)
            click(named(self.window.map_panels.tools, "Play turn"))
        self.answer()

    def leave_to_the_autopilot(self):
        """The same dice, with no frames drawn between the turns: a campaign has too many fights to click through."""

        def reply(request):
            if isinstance(request, Roll):
                return tuple(die.sides if request.by in HEROES else die.sides // 2 for die in request.dice)
            return next((option.id for option in request.options if option.offer == "now"), request.default)

        document, scene = self.document, self.document.play().scene
        for who in (who for who, place in scene.placements.items() if place.unseen):
            document.do(Edit(key=("scenes", scene.id, "placements", who), values={"unseen": False}, title="Reveal"))
        for _ in range(150):
            play = document.play()
            if not all(sides_up(play, tactics := tactics_of(play))):
                break
            waiting = tactics.waiting(play)
            document.do(PlayTurn(who=waiting[0]) if waiting else tactics.advance(play), answerer=reply)
        settle()

    def fight(self):
        """By hand, until three attacks have been clicked."""
        click(self.window.tracker.advance)
        self.answer()
        for _ in range(40):
            now = self.seat.round
            if len(self.attack_clicks) >= 3 or now.subtitle == "No foes are left":
                break
            self.count[f"{now.side}' turns"] += 1 if now.side == "heroes" else len(now.waiting)
            if now.side == "foes":
                click(named(self.window.map_panels.tools, "Play foes"))
                self.answer()
            elif now.waiting:
                self.hero_turn(min(now.waiting, key=lambda who: not self.seat.summary(who).down))
            else:
                break
        self.leave_to_the_autopilot()
        assert self.seat.round.subtitle == "No foes are left" == self.screen.tracker.subtitle.text()
        click(self.window.tracker.advance)
        sheet = shown(self.window, AfterFightSheet)
        for fate in sheet.fates.values():
            fate.set_value("spare")
        click(sheet.go)
        self.answer()

    def tick(self, clock, times=1):
        for _ in range(times):
            click(self.window.parts.get(ClockControls).dials.dials["scenes", self.seat.play.scene_id, "clocks", clock])
            self.answer()

    def build(self, *buildings):
        choose(self.window, "Table", "The town")
        page = shown(self.window, TownPage)
        for name in buildings:
            click(named(page, f"Build the {name}"))
        click(named(page, "Close"))
        self.back_to_the_map()

    def heads(self, fate):
        return sum(each.count for each in self.document.campaign.people.values() if each.fate == fate)

    def foes_on_the_screen(self):
        return {each.id for each in self.screen.seat.play.present() if each.side == "foes"}


@pytest.fixture
def evening(table):
    return Evening(table(starting_document(None), size=(1366, 768)))


def test_the_fall_of_jeribo(evening):
    window, seat = evening.window, evening.seat
    assert evening.screen.screen().name() == "TV" and evening.screen.isFullScreen()
    choose(window, "Table", "Players")
    players = shown(window, PlayersDialog)
    for _ in HEROES:
        click(players.add)
        players.players.rows[-1].real_dice.setChecked(True)
    players.gm_dice.setChecked(True)
    click(players.save)

    evening.travel("Balloon crash", "Balloon basket")
    evening.party("Group challenge", challenge="Balloon crash")
    assert sum(bool(event.dice) for event in evening.screen.log.events()) == len(HEROES)

    evening.travel("Ambush", "Goat trail")
    assert evening.foes_on_the_screen() == set()
    evening.move("chom", "ford")
    evening.fight()
    assert evening.foes_on_the_screen() >= {"scout", "spitter"}

    evening.travel("Parley", "Hill road")
    evening.aim("matreyu", "priest")
    press(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, "persuade")
    QTest.keyClick(search, Qt.Key.Key_Return)
    click(shown(window, ActionForm).go)
    evening.back_to_the_map()
    evening.answer()
    assert any(event.outcome and "priest" in event.targets for event in evening.screen.log.events())
    evening.tick("trust", 2)

    evening.travel("Harbor", "Terraces", take=["pickers"])
    assert seat.play.place("pickers").span == "terraces"
    evening.fight()
    evening.tick("boarding")
    assert evening.heads("with-party") + evening.heads("lost") == 40
    evening.travel("Flight", "Main deck")
    assert seat.play.campaign.islands["jeribo"].sunk
    evening.fight()

    evening.party("Award XP")
    assert all(seat.play.creature(who).sheet.xp >= 4 for who in HEROES)

    evening.travel("New Jeribo", "Landing")
    settled = evening.heads("settled")
    assert settled >= 30 and seat.play.campaign.phase == "rebuild"
    evening.build("temple", "walls", "ballast works")

    evening.travel("The Sisters", "Net field")
    evening.fight()
    evening.travel("New Jeribo", "Landing", take=["fowlers"])
    assert evening.heads("settled") == settled + 14
    seat.do(PassDays(days=25 - seat.play.campaign.day))
    evening.answer()
    campaign = seat.play.campaign
    assert campaign.islands["balm"].sunk and campaign.people["pilgrims"].fate == "lost"
    assert campaign.phase == "defend" and campaign.buildings["walls"].built and not campaign.islands["windfall"].sinking
    evening.fight()

    evening.party("Convalesce")
    evening.travel("The Roost", "Mooring crag")
    evening.fight()
    seat.do(Place(who="wandu", to=Spot(span="vault")))
    evening.answer()
    campaign = seat.play.campaign
    assert "Jeribo's lodestone" in {each.name for each in campaign.possessions.values()}
    assert {goal.id for goal in campaign.goals.values() if goal.state != "done"} == {"survivors"}

    print(dict(evening.count), evening.attack_clicks)
    assert len(evening.attack_clicks) >= 3 and max(evening.attack_clicks) <= 3
    assert evening.count["prompts"] < evening.count["heroes' turns"] + evening.count["foes' turns"]


def test_six_like_foes_attack_six_callings_in_one_go(evening):
    window, seat, document = evening.window, evening.seat, evening.document
    market = Spot(span="market")
    for name in ("satiah", "denya", "etana", *["girtablin"] * 5):
        document.do(AddCreature(creature=from_stock(document.campaign, name), at=market))
    for who in HEROES:
        document.do(Place(who=who, to=market))
    document.do(StrikeFirst(how="foes"))
    assert len({each.sheet.calling for each in seat.play.present() if each.in_party}) == 6
    logged = len(document.log())
    click_token(window, "girtablin")
    take_action(window, "together")

    def rolled():
        return [each.event for each in document.log()[logged:] if each.event.dice]

    assert isinstance(document.request, Choose) and not rolled()
    press(window, Qt.Key.Key_Return)
    while request := document.request:
        assert rolled(), "a second stop before any roll"
        offered = {button.title for button in window.strip.buttons}
        assert 0 < len(offered) <= sum(option.matters for option in request.options)
        press(window, Qt.Key.Key_Return)
    assert len({event.actor for event in rolled() if event.actor.startswith("girtablin")}) == 6
