"""The GM's side of the phones, in the real window."""

import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from PySide6.QtGui import QImage
from PySide6.QtNetwork import QNetworkInterface
from PySide6.QtWidgets import QPushButton

from tests.support.art import flag, saved
from tests.support.phones.fakes import FakePhone, seated
from tests.support.phones.tables import document_of, until, with_players
from tests.support.window import choose, click, settle
from vtt.engine.commands.creatures import Edit, Place
from vtt.model import Backdrop, Spot
from vtt.phones.address import Address
from vtt.ui.phones.controls import PhoneControls
from vtt.ui.phones.join_code import JoinNotice
from vtt.ui.phones.networks import described
from vtt.ui.phones.whispers import WhisperDialog
from vtt.ui.players.screen_controls import ScreenControls


@pytest.fixture
def window(table):
    return table(document_of(*with_players("skysea")[:2]), (1366, 768))


def listening(window):
    controls = window.parts.get(PhoneControls)
    controls.listen(Address("127.0.0.1", 0))
    return controls


def press(parent, words):
    settle()
    click(next(each for each in parent.findChildren(QPushButton) if each.text() == words and each.isVisible()))


def banners(window):
    return [banner.accessibleName() for banner in window.banners.shown.values()]


def test_nothing_listens_until_asked_and_the_tv_has_the_code_while_the_dialog_does(window):
    choose(window, "Table", "Phones")
    controls, screens = window.parts.get(PhoneControls), window.parts.get(ScreenControls)
    dialog = controls.dialog
    assert controls.host.server is None and not dialog.link.text()
    dialog.address.set_value("127.0.0.1")
    assert dialog.address.value() == "127.0.0.1"
    click(dialog.switch)
    screens.open(None)
    address = controls.host.server.address
    assert screens.screen.findChild(JoinNotice).link == dialog.link.text() == controls.host.link
    assert dialog.link.text().startswith(f"http://127.0.0.1:{address.port}/#") and not dialog.advice.isVisible()
    dialog._patience.start(0)
    until(dialog.advice.isVisible)

    phone = FakePhone(controls.table)
    phone.say("hello", link=controls.table.keys.now.link)
    phone.say("join", name="Bo")
    press(dialog, "Let in")
    assert phone.page["head"]["player"] == "Bo" and controls.button.accessibleName() == "1 phone"
    click(dialog.read_only)
    until(lambda: phone.page["head"]["locked"])
    press(dialog, "Remove")
    assert phone.closed
    click(dialog.switch)
    assert screens.screen.findChild(JoinNotice) is None
    socket.create_server(address).close()


def test_a_rooms_wifi_comes_before_a_vpn():
    kinds = QNetworkInterface.InterfaceType
    found = [
        described("127.0.0.1", "lo", kinds.Loopback),
        described("10.8.0.2", "NordVPN", kinds.Ethernet),
        described("192.168.1.9", "eth0", kinds.Ethernet),
        described("192.168.1.20", "wlan0", kinds.Wifi),
    ]
    assert sorted(found) == found[::-1] and "VPN or" in found[1].words


def test_a_whisper_is_kept_from_the_table_safe_view_and_answered(window):
    ana = seated(listening(window).table, "Ana")
    ana.say("whisper", text="I am the spy")
    window.seat.set_for_players(True)
    assert banners(window) == ["A whisper is waiting for the GM (F4)."]
    window.seat.set_for_players(False)
    press(window.banners, "Reply…")
    dialog = window.findChild(WhisperDialog)
    dialog.text.setText("I know")
    click(dialog.send)
    assert ana.page["whispers"][-1]["text"] == "I know" and banners(window) == []
    assert dialog.earlier.toPlainText() == "Ana: I am the spy\n\nYou: I know"


def test_phones_stay_through_a_change_of_theme(window):
    ana = seated(listening(window).table, "Ana")
    ana.say("pause")
    new = window.rebuild()
    settle()
    new.seat.do(Edit(key=("creatures", "chom"), values={"name": "Chomp"}, title="Rename"))
    until(lambda: ana.page["head"]["hero"]["name"] == "Chomp")
    assert new.parts.get(PhoneControls).host.server and banners(new) == ["Someone at the table asks for a pause."]


def test_the_map_is_painted_again_only_for_ground_that_the_players_see_change(window):
    controls, seat = listening(window), window.seat
    ana, scene = seated(controls.table, "Ana"), seat.play.scene
    ana.say("look", tab="map")
    name = until(lambda: ana.page["map"]["picture"])
    assert QImage.fromData(controls.table.picture(ana.page["key"], name)()).width() == ana.page["map"]["size"][0]
    empty = next(s for s in scene.ground_spans() if all(place.span != s.id for place in scene.placements.values()))
    tokens = ana.page["map"]["tokens"]
    seat.do(Place(who="chom", to=Spot(span=scene.placements["wandu"].span)))
    until(lambda: ana.page["map"].get("tokens") != tokens)
    assert ana.page["map"]["picture"] == name and empty.name in str(ana.page["map"])
    seat.do(Edit(key=("scenes", scene.id, "spans", empty.id), values={"explored": False}, title="Hide"))
    until(lambda: ana.page["map"]["picture"] not in ("", name))
    assert controls.table.picture(ana.page["key"], name) is None and empty.name not in str(ana.page["map"])
    room = scene.spans[scene.placements["matreyu"].span]
    assert room.level and not any(each["level"] for each in ana.page["map"]["tokens"])
    seat.do(Edit(key=("scenes", scene.id, "spans", room.id), values={"roofed": True}, title="Roof"))
    until(lambda: any(each["level"] == room.level for each in ana.page["map"].get("tokens", ())))
    window.map_view.pinged.emit((0.0, 0.0), 0.0)
    assert all(0 < share < 1 for share in ana.page["ping"])


def test_a_backdrop_reaches_phones_only_as_part_of_the_painted_map(window):
    controls, seat = listening(window), window.seat
    ana, picture = seated(controls.table, "Ana"), seat.add_picture(saved(flag()))
    ana.say("look", tab="map")
    bare = until(lambda: ana.page["map"]["picture"])
    backdrop = Backdrop(picture=picture, width=60, height=40, metres_per_pixel=1)
    seat.do(Edit(key=("scenes", seat.play.scene_id), values={"backdrop": backdrop}, title="Backdrop"))
    until(lambda: ana.page["map"]["picture"] not in ("", bare))
    assert controls.table.picture(ana.page["key"], f"handout/{picture}") is None


def test_the_command_line_prints_the_link_alone_and_without_it_no_server_is_loaded():
    command = [sys.executable, "-m", "vtt", "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            link = program.stdout.readline()
            assert link.startswith("http://127.0.0.1:") and len(link.strip().partition("/#")[2]) > 20
            assert b"<skysea-app>" in build_opener(ProxyHandler({})).open(link.strip(), timeout=20).read()
        finally:
            program.kill()
    start = (
        "import sys; from vtt.ui.app import application; from vtt.ui.files.start import first_window;"
        "from vtt.ui.shell.window import MainWindow; app = application(); window = first_window(None, MainWindow);"
        "print([m for m in sys.modules if m.startswith(('aiohttp', 'segno', 'vtt.phones', 'vtt.seats.player'))]);"
        "window.close()"
    )
    assert subprocess.run([sys.executable, "-c", start], capture_output=True, text=True, check=True).stdout == "[]\n"
