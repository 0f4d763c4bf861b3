"""Where phones find the table."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

from vtt.errors import BadInput, Refused

TRIAL_NAME = "table.test"
"""Also answered on loopback. A browser gives a page more powers at 127.0.0.1 than on a room's network, but not here."""
_EXAMPLE = "such as 192.168.1.20:8750"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        # A browser leaves out the usual port.
        return host if self.port == 80 else f"{host}:{self.port}"


def read_address(text: str) -> Address:
    """HOST:PORT, as typed on the command line."""
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+)):([0-9]{1,5})", text.strip().lower())
    if found is None or int(found[3]) > 65535:
        raise BadInput(f"--phones: {text[:80]!r} is not HOST:PORT with a port up to 65535, {_EXAMPLE}")
    return Address(found[1] or found[2], int(found[3]))


def bound(address: Address, last_port: int = 0) -> socket.socket:
    """A socket that listens at that one address. For port 0 the last port is tried first, as phones know that one."""
    try:
        family, _, _, _, (ip, *_) = socket.getaddrinfo(address.host, None, type=socket.SOCK_STREAM)[0]
        if ip_address(ip).is_unspecified:
            raise Refused(
                f"{address.host} means every network at once. Name this computer's address on one, {_EXAMPLE}."
            )
        if last_port and not address.port:
            with suppress(OSError):
                return socket.create_server((ip, last_port), family=family)
        return socket.create_server((ip, address.port), family=family)
    except (OSError, UnicodeError) as error:
        causes = {errno.EADDRINUSE: "that port is in use", errno.EACCES: "that port is not allowed"}
        cause = causes.get(getattr(error, "errno", 0), "this computer has no such address")
        raise Refused(f"Phones can't be let in at {address}: {cause}.") from error
