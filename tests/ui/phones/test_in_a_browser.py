"""Phones in Chromium at 360×740, on a name that is not trusted as loopback is, beside the real window."""

import pytest
from PySide6.QtWidgets import QPushButton

from tests.campaign.test_realm import REALM
from tests.support.art import flag, saved
from tests.support.phones.browser import CHROMIUM, Browser
from tests.support.phones.tables import in_a_fight, until, with_players
from tests.support.window import click, close_all
from vtt.document import Document
from vtt.engine.commands.creatures import Edit
from vtt.phones.address import Address
from vtt.storage.samples import read_sample
from vtt.ui.phones.controls import PhoneControls

pytestmark = [pytest.mark.slow, pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")]
LOOPBACK = Address("127.0.0.1", 0)
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(scope="module")
def chromium(qapp):
    browser = Browser()
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    faults = [fault for phone in chromium.phones for fault in phone.faults]
    chromium.close_phones()
    assert faults == []


def press_banner(window, words):
    def find():
        buttons = (each for banner in window.banners.shown.values() for each in banner.findChildren(QPushButton))
        return next((each for each in buttons if each.text() == words and each.isVisible()), None)

    click(until(find))


def join(browser, window, link, name):
    phone = browser.phone(link)
    phone.tap(name)
    press_banner(window, "Let in")
    phone.has("nav")
    return phone


@pytest.mark.parametrize("game", ["skysea", "ardor"])
def test_three_phones_play_a_whole_fight_with_a_drop_in_mid_prompt(game, table, browser):
    document, heroes, foes = in_a_fight(game, seed=3)
    window = table(document, (1366, 768))
    gm, controls = window.gm_seat, window.parts.get(PhoneControls)
    link = controls.listen(LOOPBACK)
    phones = {hero: join(browser, window, link, player.title()) for player, hero in heroes.items()}
    first = phones[heroes["ana"]]
    assert first.page.evaluate("() => [isSecureContext, 'wakeLock' in navigator]") == [False, False]
    acted, answered = set(), set()

    def ready(hero):
        until(lambda: not controls.host.busy)
        seat = next(each.seat for each in controls.table.phones.values() if each.seat.hero == hero)
        phones[hero].caught_up(seat.revision)
        return phones[hero]

    def tap(phone, selector):
        revision = gm.revision
        assert not phone.too_wide()
        phone.page.locator(selector).first.tap()
        until(lambda: gm.revision != revision)

    def answer(hero):
        phone = ready(hero)
        phone.has(".question")
        assert phone.page.evaluate("() => buzzes.length")
        if not answered:
            question = phone.page.inner_text(".question h2")
            phone.sleep()
            until(lambda: len(controls.table.connected) == 2)
            gm.do(Edit(key=("creatures", hero), values={"conditions": ["Soaked"]}, title="Soak"))
            phone.wake()
            phone.sees("Soaked")
            assert phone.page.inner_text(".question h2") == question
        answered.add(hero)
        tap(phone, "main > button.card")

    # The foes strike first, so that a hero has something to react to.
    for _ in range(60):
        standing = [who for who in foes if not gm.summary(who).down]
        up = next((who for who in gm.round.waiting if not gm.summary(who).down), None)
        if gm.prompt:
            asked = next((offer.by for offer in gm.prompt.offers if offer.by in phones), None)
            answer(asked) if asked else gm.answer(gm.prompt.id, gm.request.default)
        elif not standing:
            break
        elif not answered or up in foes:
            by = up if up in foes else standing[0]
            attack = next(a for a in gm.actions(by, heroes["ana"]) if a.id.startswith(("melee", "attack")))
            gm.do(attack.command, waive=True)
        elif up in phones:
            phone = ready(up)
            phone.sees("Your turn")
            tap(phone, ".action button.card:not(.barred):has-text('→')")
            acted.add(up)
            assert not ready(up).page.locator(".action .danger").count()
        else:
            gm.do(gm.round.advance.command)
    assert not standing and acted == set(phones) and answered
    gm.do(gm.round.advance.command)
    for phone in phones.values():
        phone.sees("No fight" if game == "skysea" else "No conflict")


def test_an_evening_on_one_phone(table, browser, tmp_path):
    path = tmp_path / "jeribo.skysea"
    window = table(Document.create(path, with_players("skysea")[0]), (1366, 768))
    gm, controls = window.gm_seat, window.parts.get(PhoneControls)
    phone = browser.phone(controls.listen(LOOPBACK))
    page = phone.page
    page.get_by_label("Your name").fill("Zoë <i>")
    phone.tap("Ask to join")
    press_banner(window, "Let in")

    phone.tap("Make a new hero")
    phone.tap("Shinar")
    # The choice adds a step, and so moves the others.
    phone.has("fieldset button[aria-pressed=true]:has-text('Shinar')")
    page.locator(".steps").get_by_text("Name").tap()
    page.get_by_role("textbox", name="Name").fill(MARKUP)
    phone.tap("Fill in the rest")
    phone.has("footer .go:not(.barred)")
    phone.tap("Make the hero")
    press_banner(window, "Allow")
    phone.has("header img")
    assert page.inner_text("h1") == MARKUP and not phone.too_wide()
    (hero,) = (each for each in gm.play.present() if each.name == MARKUP)
    assert hero.sheet.origin == "shinar"

    phone.tab("Sheet")
    phone.tap("Write the backstory")
    page.locator("textarea").fill("Made of river clay")
    phone.tap("Save")
    until(lambda: gm.play.creature(hero.id).backstory == "Made of river clay")

    values = {"title": "A letter", "text": MARKUP, "picture": gm.add_picture(saved(flag())), "shared": True}
    gm.do(Edit(key=("notes", "shown"), values=values, title="Handout"))
    gm.set_screen(handout="shown")
    phone.tap("The GM shows: A letter")
    phone.has(".handout img")
    assert page.inner_text("article") == MARKUP
    phone.tap("Back")
    phone.tap("Whispers")
    page.get_by_label("Whisper").fill("I keep it")
    phone.tap("Send")
    phone.tap("Pause, please")
    until(lambda: len(window.banners.shown) >= 2 and controls.table.pause_wanted)
    said = [banner.accessibleName() for banner in window.banners.shown.values()]
    assert "Zoë <i> whispers: I keep it" in said and "Someone at the table asks for a pause." in said

    # The pinch comes after the last tap, since Chromium may take the next touch for the end of a fling.
    phone.tab("Map")
    phone.has(".ground > skysea-picture img")
    width, touch = page.locator(".ground").bounding_box()["width"], phone.context.new_cdp_session(page.real)
    for kind, gap in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": 180 + side * gap, "y": 400} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert page.locator(".ground").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
    pings = []
    controls.host.ping_heard.connect(lambda scene, point, elevation: pings.append(elevation))
    box = page.locator(".token.own").bounding_box()
    page.mouse.dblclick(box["x"] + 18, box["y"] + 30)
    phone.has(".ping")
    assert pings == [gm.play.elevation(hero.id)]

    page.reload()
    phone.has("nav")
    close_all()
    phone.sees("Reconnecting")
    window = table(Document.open(path), (1366, 768))
    assert PhoneControls not in window.parts.made
    press_banner(window, "Let phones in again")
    phone.wake()
    controls = window.parts.get(PhoneControls)
    controls.table.remove(*until(lambda: controls.table.connected))
    phone.sees("The GM has removed this phone")
    assert MARKUP not in phone.text()


def test_a_phone_shows_the_realm_and_chooses_where_to_go(table, browser):
    document = Document.in_memory(read_sample("skysea", REALM), "quay")
    window = table(document, (1366, 768))
    document.do(Edit(key=("players", "ana"), values={"name": "Ana"}, title="Seat Ana"))
    phone = join(browser, window, window.parts.get(PhoneControls).listen(LOOPBACK), "Ana")
    phone.tab("Realm")
    phone.has(".realm img")
    phone.page.locator(".island .chip").tap()
    until(lambda: document.campaign.course == "far")
    phone.has(".island.bright")
    assert not phone.too_wide() and "Lair" not in phone.text()


def test_a_page_from_before_an_upgrade_reloads_and_keeps_its_seat(table, browser):
    window = table(Document.in_memory(with_players("skysea")[0]), (1366, 768))
    phone = join(browser, window, window.parts.get(PhoneControls).listen(LOOPBACK), "Ana")
    edition = phone.page.get_attribute("html", "data-edition")
    phone.page.evaluate("() => { document.documentElement.dataset.edition = 'older' }")
    phone.sleep()
    phone.wake()
    phone.has(f"html[data-edition='{edition}'] nav")
