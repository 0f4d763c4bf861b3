"""The server, over real sockets on loopback. Another thread stands in for the window's."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest

from tests.support.phones.fakes import table_at
from tests.support.phones.tables import document_of, with_players
from vtt.errors import UserError
from vtt.phones.address import Address, bound, read_address
from vtt.phones.connection import BURST, PhoneConnection
from vtt.phones.server import LONGEST_MESSAGE, MOST_FROM_ONE_DEVICE, PhoneServer

pytestmark = pytest.mark.slow


@pytest.fixture
def visit():
    """Runs a coroutine with a client, the table, and the server's origin."""
    table = table_at(document_of(*with_players("skysea")[:2]))
    with ThreadPoolExecutor(1) as window:
        server = PhoneServer(bound(Address("127.0.0.1", 0)), "127.0.0.1", table, window)
        origin = f"http://{server.address}"

        async def run(steps):
            async with aiohttp.ClientSession(origin) as client, asyncio.timeout(20):
                await steps(client, table, origin)

        yield lambda steps: asyncio.run(run(steps))
        server.stop()


def test_the_page_comes_with_a_strict_policy_and_only_its_own_files_are_served(visit):
    async def steps(client, table, origin):
        page = await client.get("/")
        policy = page.headers["Content-Security-Policy"]
        assert "<skysea-app>" in await page.text() and "default-src 'none'" in policy and "unsafe" not in policy
        for path in ("/nothing.js", "/..%2Fstyle%2Fapp.qss", "/tokens/chom.svg"):
            assert (await client.get(path)).status == 404
        assert (await client.post("/")).status == 405

    visit(steps)


def test_another_host_or_origin_is_refused(visit):
    async def steps(client, table, origin):
        for headers in ({"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}, {"Origin": "null"}):
            assert (await client.get("/", headers=headers)).status == 403
        for wrong in (None, "http://elsewhere.test", f"{origin}1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect("/socket", origin=wrong)

    visit(steps)


def test_a_picture_needs_a_seated_phones_key(visit):
    async def steps(client, table, origin):
        key = table.keys.issue("ana")
        talk = await client.ws_connect("/socket", origin=origin)
        await talk.send_json({"do": "hello", "key": key})
        page = {}
        while "head" not in page:
            page |= await talk.receive_json()
        path = f"/picture/{page['head']['hero']['picture']}"
        for given, status in (("", 403), (table.keys.now.link, 403), (key, 200)):
            assert (await client.get(path, headers={"Authorization": f"Bearer {given}"})).status == status

    visit(steps)


def test_a_bad_message_is_told_why_and_changes_nothing(visit):
    async def steps(client, table, origin):
        talk = await client.ws_connect("/socket", origin=origin)
        command = {"part": "edit", "key": ["creatures", "chom"], "values": {"name": "Eve"}}
        for text in (
            "{",
            "[" * 5000,
            '{"do": "ping", "x": NaN, "y": 0}',
            json.dumps({"do": "command", "command": command}),
            json.dumps({"do": "take", "listing": "actions", "action": "melee", "revision": 1, "modifier": 5}),
            json.dumps({"do": "undo", "revision": "1"}),
            json.dumps({"do": "whisper", "text": "x" * 1001}),
        ):
            await talk.send_str(text)
            assert (await talk.receive_json())["said"].startswith("That message can't be used")
        await talk.send_str("x" * (LONGEST_MESSAGE + 1))
        assert (await talk.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG

    visit(steps)


def test_messages_and_sockets_are_limited(visit):
    async def steps(client, table, origin):
        talks = [await client.ws_connect("/socket", origin=origin) for _ in range(MOST_FROM_ONE_DEVICE)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await client.ws_connect("/socket", origin=origin)
        for _ in range(2 * BURST):
            await talks[0].send_json({"do": "stay"})
        async for _ in talks[0]:
            pass
        assert talks[0].close_code == aiohttp.WSCloseCode.POLICY_VIOLATION

    visit(steps)


def test_a_stalled_phone_is_left_only_the_newest_page():
    class Stalled:
        def __init__(self):
            self.sent, self.reading = [], asyncio.Event()

        async def send_str(self, text):
            self.sent.append(json.loads(text))
            await self.reading.wait()

    async def steps():
        stalled = Stalled()
        connection = PhoneConnection(stalled)
        writing = asyncio.create_task(connection.keep_writing())
        for number in range(500):
            connection.send({"head": number, **({"act": "kept"} if number == 9 else {})})
            await asyncio.sleep(0)
        stalled.reading.set()
        await asyncio.sleep(0.01)
        writing.cancel()
        return stalled.sent

    assert asyncio.run(steps())[1:] == [{"head": 499, "act": "kept"}]


def test_addresses_are_read_or_refused_with_the_cause():
    assert read_address(" LocalHost:0 ") == ("localhost", 0) and str(read_address("[::1]:8750")) == "[::1]:8750"
    for text in ("", "8750", "127.0.0.1", ":8750", "127.0.0.1:70000", "127.0.0.1:-1", "http://127.0.0.1:80"):
        with pytest.raises(UserError, match="is not HOST:PORT"):
            read_address(text)


def test_every_network_at_once_is_refused_before_anything_listens(monkeypatch):
    monkeypatch.delattr(socket, "create_server")
    with pytest.raises(UserError, match="every network at once"):
        bound(Address("0.0.0.0", 0))


def test_the_last_port_is_used_again_if_it_is_free():
    with bound(Address("127.0.0.1", 0)) as first:
        port = first.getsockname()[1]
        with pytest.raises(UserError, match="that port is in use"):
            bound(Address("127.0.0.1", port))
        with bound(Address("127.0.0.1", 0), port) as other:
            assert other.getsockname()[1] != port
    with bound(Address("127.0.0.1", 0), port) as again:
        assert again.getsockname()[1] == port
