"""The records that the window is assembled from. They need no Qt, and name their code without importing it."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from vtt.seats import Seat

Callback = str
"""'module:function', 'module:Class' or 'module:Class.method', under `vtt.ui`. `Parts` gives it its arguments."""
Condition = Callable[[Seat], object] | Callback

DockSide = Literal["left", "right"]
DockMode = Literal["play", "build", "realm"] | None


class MenuEntry(NamedTuple):
    text: str
    run: Callback
    """A dialog that this returns is opened."""
    keys: str = ""
    """Shortcuts, or names of Qt's standard keys, with spaces between: 'Ctrl+B', 'Print'. One must need no Fn key."""
    args: Mapping[str, object] = MappingProxyType({})
    gm_only: bool = True
    """Hidden in the table-safe view. What players may do is decided by the seat."""
    ticked: Condition | None = None
    enabled: Condition | None = None
    offered: Condition | None = None
    """Asked once, for an entry that some games don't have."""
    tip: str = ""
    """In it, {keys} is the name of its shortcut, and {peek} that of the key to peek."""
    name: str = ""
    """For a part that asks `Menus` for the entry's action."""


class Submenu(NamedTuple):
    text: str
    entries: Sequence["MenuItem"] = ()
    fill: Callback = ""
    """Adds the entries to `menu` each time that it opens."""
    empty: str = ""
    """What to say when that adds none."""
    gm_only: bool = True
    offered: Condition | None = None
    name: str = ""


MenuItem = MenuEntry | Submenu | Literal["separator", "docks", "game"]
"""'docks' stands for an entry for each dock that has no mode, and 'game' for the game's own entries in that menu."""


class Dock(NamedTuple):
    """A side panel, made on first show."""

    name: str
    title: str
    make: Callback
    side: DockSide = "right"
    mode: DockMode = None
    """One with no mode is opened from the View menu."""
    gm_only: bool = True
    keys: str = ""
    offered: Condition | None = None


class Manifest(NamedTuple):
    """All that the shared table, or one game, puts in the window."""

    menus: Mapping[str, Sequence[MenuItem]] = MappingProxyType({})
    docks: Sequence[Dock] = ()
    with_map: Sequence[Callback] = ()
    """Parts that the map's first frame needs. Each delays it."""
    start: Sequence[Callback] = ()
    """The other parts that are made with the window."""
    creature_menu: Sequence[Callback] = ()
    """Each adds entries for the creature `who` to `menu`."""
    ground_menu: Sequence[Callback] = ()
    """In Play, each adds entries to `menu` for `what`: a Selection of the span, piece and link pointed at."""
    sheet: Callback = ""
    """A game's panel for the selected creature."""
    foe_file: Callback = ""
    """Shows the list of foes at `path` as it is read, before it is imported."""
    form: Callback = ""
    """Shows a game's own form for an `action` and returns True, or leaves it to the usual form."""
