"""The first five minutes, by mouse."""

from random import Random

import pytest
from PySide6.QtWidgets import QWidget

from tests.support.random_play import gesture
from tests.support.window import choose, click, click_token, drag, settle
from vtt import folders
from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.errors import Refused
from vtt.model import Spot
from vtt.rules.skysea.space.falling import Fall
from vtt.storage.samples import sample
from vtt.ui.files.dialogs import NewCampaign
from vtt.ui.files.start import first_window
from vtt.ui.guide.bar import Guide
from vtt.ui.guide.welcome import Welcome
from vtt.ui.shell.window import MainWindow
from vtt.ui.story.start import StoryControls

LAPTOP = (1366, 768)


@pytest.fixture
def start(table):
    return lambda path=None: first_window(path, lambda document: table(document, LAPTOP, hints=True))


def pick(window, way):
    click(getattr(window.findChild(Welcome), way))
    (window,) = MainWindow.shown
    window.resize(*LAPTOP)
    settle()
    return window


def follow_the_ring(window):
    """Do what is pointed at, as a learner who reads nothing would."""
    ring, view = window.findChild(Guide).ring, window.map_view
    if window.seat.prompt:
        window.strip.advise()
    view.settle()
    # The strip's buttons are made anew when their odds arrive, and the ring finds them a moment later.
    for _ in range(5):
        settle()
        if ring.box():
            break
    box, end = ring.box(), ring.end()
    assert box, ring.cue.text
    under = window.childAt(box.center())
    assert under is (ring.cue.at if isinstance(ring.cue.at, QWidget) else view), ring.cue.text
    if end:
        drag(view, view.mapFrom(window, box.center()), view.mapFrom(window, end))
    else:
        click(under, under.mapFrom(window, box.center()))


def learn(window):
    """Follow the guide to its end. Returns the gestures that each step took."""
    guide, taken = window.findChild(Guide), {}
    while guide.isVisible():
        taken[guide.title.text()] = taken.get(guide.title.text(), 0) + 1
        assert sum(taken.values()) < 45, (taken, guide.text.text())
        assert guide.text.heightForWidth(guide.text.width()) <= guide.text.height()
        follow_the_ring(window)
    return taken


def test_the_ring_alone_leads_through_every_step_to_a_win(start):
    window = pick(start(), "lesson")
    window.document.random.seed(0)
    taken = learn(window)
    assert list(taken)[:6] == ["Attack", "High ground", "A gate", "A reaction", "A fall", "Undo"]
    down = {each.id for each in window.seat.play.present() if window.seat.summary(each.id).down}
    assert down == {"pup", "kulu"}
    assert pick(window, "adventure").seat.play.scene_id == "crash"


def test_the_guide_leads_back_one_who_strays_and_goes_on_after_a_restart(start):
    window = pick(start(), "lesson")
    window.document.random.seed(3)
    follow_the_ring(window)
    click(window.tracker.advance)
    assert "not Matreyu's turn" in window.findChild(Guide).text.text()
    click(window.findChild(Guide).skip)
    choose(window, "File", "Quit")
    window = start_again()
    assert window.findChild(Welcome) is None and not window.parts.get(StoryControls).showing
    window.document.random.seed(3)
    click_token(window, "kulu")
    for _ in range(8):
        if window.findChild(Guide).title.text() == "High ground":
            follow_the_ring(window)
    assert window.findChild(Guide).title.text() == "A gate"


def start_again():
    window = first_window(None, MainWindow).appear()
    window.resize(*LAPTOP)
    settle()
    return window


def test_nobody_dies_whatever_the_dice_and_whatever_is_done():
    campaign, knocked_out, blown_back = sample("skysea", "first-fight"), 0, 0
    for seed in range(40):
        document, random = Document.in_memory(campaign), Random(seed)
        document.random.seed(seed)
        for _ in range(30):
            play = document.play()
            try:
                if document.pending or random.random() < 0.6:
                    gesture(document, random, edits=0)[1]()
                else:
                    # A drag to anywhere, and a jump off the nearest edge.
                    who = random.choice(list(play.scene.placements))
                    to = Spot(span=random.choice(["terrace", *play.graph.ways(play.place(who).span)]))
                    document.do(Place(who=who, to=to) if to.span == "terrace" else Fall(who=who, to=to))
            except Refused:
                continue
            souls = {each.sheet.soul for each in document.play().present()}
            assert souls <= {None, "stable", "out"}
            assert all(place.stance != "plunging" for place in document.play().scene.placements.values())
        knocked_out += "stable" in souls
        blown_back += any("gust" in each.event.text for each in document.log(200))
    assert knocked_out and blown_back


def test_the_welcome_waits_until_it_is_answered_and_overwrites_nothing(start):
    window = start()
    assert window.findChild(Welcome).isVisible() and not window.parts.get(StoryControls).showing
    choose(window, "File", "Quit")
    window = pick(start(), "adventure")
    play, story = window.seat.play, window.parts.get(StoryControls)
    assert {play.place(who).span for who in ("chom", "wandu", "matreyu")} == {"basket"}
    assert "chom" not in play.campaign.scenes["harbor"].placements
    assert story.card.isVisible() and "dove" in story.card.text.text() and window.findChild(Welcome) is None
    choose(window, "Help", "Welcome")
    click(window.findChild(Welcome).new)
    window.findChild(NewCampaign).reject()
    pick(window, "adventure")
    assert len(list(folders.campaigns().glob("The Fall of Jeribo*.skysea"))) == 2


def test_ardor_has_hints_of_its_own(start):
    window = pick(start(), "ardor")
    guide = window.findChild(Guide)
    follow_the_ring(window)
    follow_the_ring(window)
    assert window.seat.play.creature(window.seat.selected).in_party and "pool" in guide.text.text()
    for _ in guide.steps:
        assert guide.ring.box(), guide.text.text()
        click(guide.skip)
    assert not guide.isVisible() and not guide.ring.isVisible()
    choose(window, "Help", "Show the hints again")
    assert guide.title.text() == "A pool"
