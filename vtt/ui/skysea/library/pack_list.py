"""The user's packs: what each holds, and what is wrong with those that are broken."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from vtt import folders
from vtt.engine.commands.library import KeepEntries
from vtt.storage.packs import Pack
from vtt.ui import theme
from vtt.ui.files.file_dialogs import show_folder
from vtt.ui.skysea.library_source import LibrarySource
from vtt.ui.widgets import button, clear, column, frame, label, row, scrolling
from vtt.ui.widgets.dialog import Dialog
from vtt.words import counted

_ABOUT = (
    "A pack is a folder of TOML files with your own foes, gear, abilities, origins, callings, lore or challenges. "
    "A campaign copies what it uses, so it plays on when a pack changes or goes. Put packs in:"
)
_NONE = (
    'No packs yet. The smallest is a file such as pirates.toml that holds:\n\n[foes.sky-pirate]\nname = "Sky pirate"'
)


def _selectable(text: str, role: str) -> QWidget:
    made = label(text, role, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


class PackList(Dialog):
    def __init__(self, sources: LibrarySource, parent: QWidget) -> None:
        super().__init__(parent, "Content packs")
        self.sources = sources
        self.cards = column()
        self.reload = button("Read them again", sources.reload)
        buttons = row(button("Open the folder", self._open_folder), self.reload, None, button("Close", self.accept))
        parts = label(_ABOUT, wrap=True), _selectable(str(folders.packs()), "muted"), scrolling(frame(self.cards))
        self.setLayout(column(label("Content packs", "title"), *parts, buttons, margin=16, spacing=10))
        self.resize(theme.px(760), theme.px(520))
        sources.reloaded.connect(self._show)
        sources.seat.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        clear(self.cards)
        for pack in self.sources.packs:
            self.cards.addWidget(self._card(pack))
        if not self.sources.packs:
            self.cards.addWidget(_selectable(_NONE, "muted"))
        self.cards.addStretch(1)

    def _card(self, pack: Pack) -> QWidget:
        count = counted(len(pack.entries), "entry", "entries")
        state = label("Not loaded", "error") if pack.faults else label(count, "good")
        body = column(row(label(pack.name[:60], "strong"), None, state), margin=10)
        for line in (*pack.brief_faults, *pack.notices[:5]):
            body.addWidget(_selectable(line[:600], ""))
        own = self.sources.seat.play.campaign.library
        stale = [each for each in pack.entries.values() if own.get(each.id, each).content != each.content]
        if stale and not pack.faults:
            needed = tuple(one for each in stale for one in self.sources.behind(each.content))
            update = KeepEntries(entries=tuple(stale), needed=needed, title=f"Update from {pack.name}")
            names = ", ".join(getattr(each.content, "name", each.id) for each in stale[:8]) + "…" * (len(stale) > 8)
            body.addWidget(label(f"This campaign has another version of {names[:300]}.", "muted", wrap=True))
            body.addLayout(row(button("Take the pack's", lambda: self.sources.seat.do(update)), None))
        return frame(body, "card")

    def _open_folder(self) -> None:
        try:
            folders.packs().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.sources.seat.say(f"{folders.packs()} can't be made: {error.strerror}")
        else:
            with self.sources.seat.telling():
                show_folder(folders.packs())
