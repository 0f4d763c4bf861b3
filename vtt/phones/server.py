"""The web server, on a thread of its own. It checks what comes in, and hands the rest to the window's thread."""

import asyncio
import socket
import threading
from collections import defaultdict
from concurrent.futures import Executor
from functools import partial
from hashlib import sha256
from ipaddress import ip_address

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from vtt.bundled import RESOURCES
from vtt.errors import UserError, explain
from vtt.phones.address import TRIAL_NAME, Address
from vtt.phones.connection import Allowance, PhoneConnection
from vtt.phones.messages import MESSAGES, StillHere
from vtt.phones.table import PhoneTable
from vtt.storage.error_log import log_if_unexpected

LONGEST_MESSAGE = 64 * 1024
MOST_SOCKETS = 64
MOST_FROM_ONE_DEVICE = 16
OUTDATED = 4000
"""The code that closes the socket of a page from before an upgrade. The page then reloads."""
_SECONDS_FOR_HELLO = 10
_SECONDS_OF_SILENCE = 90
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self' {sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "Skysea",
    "X-Content-Type-Options": "nosniff",
}


def _page_files() -> tuple[dict[str, tuple[bytes, str]], str]:
    """The files by name, and a hash of them all, which the page carries."""
    paths = sorted([*(RESOURCES / "phone").iterdir(), RESOURCES / "icons" / "skysea.svg"])
    files = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in paths if path.suffix in _TYPES}
    edition = sha256(b"".join(body for body, _ in files.values())).hexdigest()[:12]
    page = files["index.html"][0].replace(b"<html", f'<html data-edition="{edition}"'.encode(), 1), _TYPES[".html"]
    return files | {"": page, "index.html": page}, edition


class PhoneServer:
    """It serves from when it is made until `stop`. Only `window` runs the table's methods."""

    def __init__(self, listening: socket.socket, host: str, table: PhoneTable, window: Executor) -> None:
        ip, port = listening.getsockname()[:2]
        self.address = Address(host, port)
        self._table, self._window = table, window
        self._hosts = [str(self.address), *[str(Address(TRIAL_NAME, port))] * ip_address(ip).is_loopback]
        self._files, self._edition = _page_files()
        self._devices: list[str | None] = []
        self._openings: dict[str | None, Allowance] = defaultdict(partial(Allowance, 2 * MOST_FROM_ONE_DEVICE, 2))
        self._pictures = Allowance(600, 50)
        # Windows' usual loop would take the program's signals for itself, and stop listening at one failed connection.
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listening,), name="phones", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self, listening: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listening))

    async def _serve(self, listening: socket.socket) -> None:
        app = web.Application(middlewares=[self._check_sender], client_max_size=1024)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_get("/socket", self._talk)
        app.router.add_get("/picture/{name:.+}", self._picture)
        app.router.add_get("/{name:[^/]*}", self._file)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, keepalive_timeout=15)
        await runner.setup()
        await web.SockSite(runner, listening).start()
        await self._stopping.wait()
        await runner.cleanup()

    @web.middleware
    async def _check_sender(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Host keeps out a site whose name was pointed here, and Origin a page of any other site."""
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        needs_origin = origin is not None or request.path == "/socket"
        if host not in self._hosts or (needs_origin and origin != f"http://{host}"):
            raise web.HTTPForbidden(text="Scan the code on the GM's screen.")
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Older Safaris don't count a socket as 'self'.
        sockets = " ".join(f"ws://{host}" for host in self._hosts)
        response.headers.update({**_HEADERS, "Content-Security-Policy": _POLICY.format(sockets=sockets)})

    async def _file(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in self._files:
            raise web.HTTPNotFound
        body, kind = self._files[request.match_info["name"]]
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def _picture(self, request: web.Request) -> web.Response:
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if self._table.keys.player_with(key) is None:
            raise web.HTTPForbidden
        if not self._pictures.spend():
            raise web.HTTPTooManyRequests
        make = await self._loop.run_in_executor(self._window, self._table.picture, key, request.match_info["name"])
        data = await asyncio.to_thread(make) if make else b""
        if not data:
            raise web.HTTPNotFound
        return web.Response(body=data, content_type="image/png" if data.startswith(b"\x89PNG") else "image/jpeg")

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        if len(self._devices) >= MOST_SOCKETS or self._devices.count(request.remote) >= MOST_FROM_ONE_DEVICE:
            raise web.HTTPServiceUnavailable
        if not self._openings[request.remote].spend():
            raise web.HTTPTooManyRequests
        self._devices.append(request.remote)
        socket = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, heartbeat=20, compress=False, timeout=1)
        connection = PhoneConnection(socket)
        writing = asyncio.create_task(connection.keep_writing())
        try:
            await socket.prepare(request)
            if request.query.get("edition", self._edition) == self._edition:
                await self._keep_reading(socket, connection)
            else:
                await socket.close(code=OUTDATED)
        except TimeoutError:
            await socket.close()
        finally:
            writing.cancel()
            self._devices.remove(request.remote)
            self._window.submit(self._table.disconnected, connection)
        return socket

    async def _keep_reading(self, socket: web.WebSocketResponse, connection: PhoneConnection) -> None:
        """The next message is not read until the window has dealt with this one, so none pile up there."""
        allowance, seconds = Allowance(), _SECONDS_FOR_HELLO
        while (received := await socket.receive(seconds)).type == WSMsgType.TEXT:
            seconds = _SECONDS_OF_SILENCE
            if not allowance.spend():
                await socket.close(code=1008, message=b"Too many messages")
                return
            try:
                message = MESSAGES.validate_json(received.data, strict=True)
                if not isinstance(message, StillHere):
                    await self._loop.run_in_executor(self._window, self._table.hear, connection, message)
                connection.send({})
            except ValidationError as error:
                connection.send({"said": f"That message can't be used: {explain(error, 1)[:200]}"})
            except UserError as error:
                connection.send({"said": str(error)})
            except Exception as error:
                log_if_unexpected(error)
                connection.send({"said": "Something went wrong. The GM's error log has the details."})
