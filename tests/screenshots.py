"""Takes the manual's screenshots from the real window: `uv run python -m tests.screenshots`.

With --out, --size and --theme it is also a quick way to look the whole program over.
"""

import argparse
import os
import sys
import tempfile
import traceback
from itertools import cycle
from pathlib import Path
from random import Random

from PySide6.QtGui import QImage, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.forms import named
from tests.support.phones.browser import Browser
from tests.support.phones.tables import document_of, with_players
from tests.support.screens import two_screens
from tests.support.window import choose, click, close_all, open_window, settle
from tests.ui.phones.test_in_a_browser import LOOPBACK, join
from vtt.campaign.travel import Travel
from vtt.document import Document
from vtt.document.new_campaign import make_campaign
from vtt.engine import Choose
from vtt.engine.commands.creatures import AddCreature, Place
from vtt.model import Spot
from vtt.rules.skysea.actions.base import TakeAction
from vtt.rules.skysea.actions.group import Together
from vtt.rules.skysea.combat.strike_first import StrikeFirst
from vtt.rules.skysea.content.bestiary import from_stock
from vtt.ui import theme
from vtt.ui.odds import playing_ahead
from vtt.ui.phones.controls import PhoneControls
from vtt.ui.players.screen_controls import ScreenControls
from vtt.ui.story.start import StoryControls
from vtt.ui.widgets import frame, label, row

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# The forecast's processes would only slow the pictures down.
playing_ahead.WARM_AFTER_MS = None


def opened(size, ruleset="skysea", animations=False):
    path = Path(tempfile.mkdtemp(dir=os.environ["SKYSEA_HOME"]), "sample.skysea")
    make_campaign(path, ruleset, sample=True)
    document = Document.open(path)
    document.random = Random(5)
    return open_window(document, size, animations=animations)


def played(window, command):
    window.document.do(command)
    while isinstance(request := window.document.request, Choose):
        window.seat.answer(window.seat.prompt.id, request.default)


def fight(size):
    window = opened(size)
    played(window, StrikeFirst(how="heroes"))
    played(window, TakeAction(who="chom", action="stand-fast"))
    played(window, TakeAction(who="matreyu", action="evade"))
    window.seat.select("wandu", "kulu")
    return window


def ambush(size):
    """The fight of "Your first evening", at its first attack."""
    window = opened(size)
    window.seat.show_scene("woods")
    played(window, Travel(who=("chom", "wandu", "matreyu"), span="trail"))
    settle()
    window.parts.get(StoryControls).close()
    played(window, StrikeFirst(how="heroes", reveal=True))
    window.seat.select("chom", "scout")
    return window


def crowd(size):
    """Six heroes, fifteen foes, and the reaction strip."""
    window = opened(size)
    seat, spans = window.seat, cycle(["skyharbor", "wood", "terraces", "temple"])
    heroes = ["satiah", "denya", "etana"]
    for name in [*heroes, *["girtablin"] * 5, *["kulu"] * 6]:
        span = next(spans) if name == "kulu" else "market"
        seat.do(AddCreature(creature=from_stock(seat.play.campaign, name), at=Spot(span=span)))
    for who in ("chom", "wandu", "matreyu"):
        seat.do(Place(who=who, to=Spot(span="market")))
    played(window, StrikeFirst(how="foes"))
    seat.select("girtablin")
    pack = tuple(who for who in seat.play.scene.placements if who.startswith("girtablin"))
    seat.do(Together(who=pack, targets=("chom", "wandu", "matreyu", *heroes)))
    return window


def players(size):
    screen_controls = fight(size).findChild(ScreenControls)
    screen_controls.open("TV")
    return screen_controls.screen


def phones(size):
    """Wandu's phone on her turn, on the map and on her sheet, and Matreyu's asked to react. It needs Chromium."""
    campaign, scene, heroes = with_players("skysea")
    window = open_window(document_of(campaign, scene), size)
    played(window, StrikeFirst(how="heroes"))
    link, browser, pictures = window.parts.get(PhoneControls).listen(LOOPBACK), Browser(), []
    joined = {hero: join(browser, window, link, player.title()) for player, hero in heroes.items()}

    def take(hero, tab):
        joined[hero].tab(tab)
        joined[hero].page.wait_for_timeout(3000)
        pictures.append(label())
        pictures[-1].setPixmap(QPixmap.fromImage(QImage.fromData(joined[hero].page.screenshot())))

    for tab in ("Act", "Map", "Sheet"):
        take("wandu", tab)
    window.seat.do(Place(who="girtablin", to=Spot(span="terraces")))
    window.seat.do(TakeAction(who="girtablin", action="melee", target="matreyu"), waive=True)
    take("matreyu", "Act")
    browser.close()
    return frame(row(*pictures, margin=8, spacing=16))


def building(size):
    window = opened(size)
    window.seat.set_building(True)
    return window


def builder(size):
    window = opened(size)
    choose(window, "Table", "New hero")
    dialog = QApplication.activeModalWidget()
    click(named(dialog, "Surprise me"))
    return dialog


def ardor(size):
    window = opened(size, "ardor")
    window.seat.select(next(each.id for each in window.seat.play.present() if each.in_party))
    return window


SHOTS = {shot.__name__: shot for shot in (ambush, crowd, players, phones, building, builder, ardor)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shots", nargs="*", metavar="SHOT", help=f"any of {', '.join(SHOTS)}; all by default")
    parser.add_argument("--out", type=Path, default=IMAGES)
    parser.add_argument("--size", default="1600x900")
    parser.add_argument("--theme", choices=theme.THEMES, default=theme.THEMES[0])
    args = parser.parse_args()
    # Otherwise the window keeps errors for its own log.
    sys.excepthook = traceback.print_exception
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYSEA_HOME"] = home
        theme.settings().setValue("look/theme", args.theme)
        QApplication(two_screens())
        for name in args.shots or SHOTS:
            shown = SHOTS[name](tuple(map(int, args.size.split("x"))))
            # The odds are worked out between frames.
            QTest.qWait(2500)
            shown.grab().save(str(args.out / f"{name}.png"))
            print(args.out / f"{name}.png")
            close_all()


if __name__ == "__main__":
    main()
