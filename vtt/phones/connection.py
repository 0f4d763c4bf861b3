"""One phone's socket, as the window's thread may use it: sending never waits."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web
from pydantic_core import to_json

BURST = 40
PER_SECOND = 10


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, burst: int = BURST, per_second: float = PER_SECOND) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._since = float(burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._since = min(self._burst, self._left + (now - self._since) * self._per_second), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class PhoneConnection:
    """A newer part of the page replaces an unsent one, so a stalled phone holds at most one page in memory."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self._unsent: dict[str, object] = {}
        self._due = asyncio.Event()
        self._last = False

    def send(self, parts: Mapping[str, object], *, last: bool = False) -> None:
        """From any thread. After the `last` message the socket is closed."""
        # The server may have stopped meanwhile.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._add, parts, last)

    def _add(self, parts: Mapping[str, object], last: bool) -> None:
        if not self._last:
            self._unsent, self._last = dict(parts) if last else {**self._unsent, **parts}, last
            self._due.set()

    async def keep_writing(self) -> None:
        with suppress(ConnectionError):
            last = False
            while not last:
                await self._due.wait()
                self._due.clear()
                parts, last, self._unsent = self._unsent, self._last, {}
                await self._socket.send_str(to_json(parts).decode())
            await self._socket.close()
