"""This computer's addresses, the likeliest to be the room's first."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

_Flag, _Kind = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
_NOT_A_ROOM = re.compile(r"vpn|^u?tun|^tap|^wg|^ppp|tailscale|^zt|docker|^br-|veth|vmnet|vbox|virbr|virtual", re.I)


class RoomNetwork(NamedTuple):
    rank: int
    host: str
    words: str


def described(host: str, name: str, kind: QNetworkInterface.InterfaceType) -> RoomNetwork:
    address = IPv4Address(host)
    if address.is_loopback:
        rank, what = 5, "this computer only"
    elif kind in (_Kind.Virtual, _Kind.Ppp) or _NOT_A_ROOM.search(name):
        rank, what = 3, f"{name}, probably a VPN or a virtual network"
    elif not address.is_private or address.is_link_local:
        rank, what = 4, f"{name}, not a private network"
    else:
        rank, what = (0, f"Wi-Fi ({name})") if kind == _Kind.Wifi else (1, name)
    return RoomNetwork(rank, host, f"{host} · {what}")


def networks() -> list[RoomNetwork]:
    return sorted(
        described(entry.ip().toString(), interface.humanReadableName(), interface.type())
        for interface in QNetworkInterface.allInterfaces()
        if interface.flags() & _Flag.IsUp and interface.flags() & _Flag.IsRunning
        for entry in interface.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    )
