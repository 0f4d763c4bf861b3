"""What is remembered of one campaign's phones. It is kept with the user's settings, so no copy of a campaign has it."""

from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe

from pydantic import Field, ValidationError

from vtt import folders
from vtt.model import Record, Text
from vtt.storage.disk import write_whole

_WHISPERS_KEPT = 50


def digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def _new_key() -> str:
    return token_urlsafe(16)


class Whisper(Record):
    number: int
    from_gm: bool
    text: Text


class RememberedPhones(Record):
    link: str = Field(default_factory=_new_key)
    """The key in the QR code. It lets a phone ask for a seat, and no more."""
    host: str = ""
    port: int = Field(default=0, ge=0, le=65535)
    read_only: bool = False
    seated: dict[str, str] = Field(default_factory=dict)
    """Each phone's player, by the digest of its key."""
    whispers: dict[str, tuple[Whisper, ...]] = Field(default_factory=dict)


class PhoneKeys:
    def __init__(self, campaign: Path | None) -> None:
        self._path = campaign and folders.settings() / "phones" / f"{digest(str(campaign.resolve()))[:24]}.json"
        self.now = RememberedPhones()
        try:
            if self._path:
                self.now = RememberedPhones.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            # With no file, or a damaged one, nobody is seated and everyone scans again.
            pass

    def change(self, **changes: object) -> None:
        self.now = self.now.but(**changes)
        if self._path:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._path, self.now.model_dump_json().encode())

    def player_with(self, key: str) -> str | None:
        """May be called from any thread."""
        return self.now.seated.get(digest(key))

    def issue(self, player: str) -> str:
        key = _new_key()
        self.change(seated={**self.now.seated, digest(key): player})
        return key

    def revoke(self, phone: str) -> None:
        self.change(seated={name: player for name, player in self.now.seated.items() if name != phone})

    def renew_link(self) -> None:
        self.change(link=_new_key())

    def add_whisper(self, player: str, text: str, *, from_gm: bool) -> None:
        earlier = self.now.whispers.get(player, ())
        whisper = Whisper(number=earlier[-1].number + 1 if earlier else 1, from_gm=from_gm, text=text.strip())
        self.change(whispers={**self.now.whispers, player: (*earlier, whisper)[-_WHISPERS_KEPT:]})

    def forget_whispers(self, player: str) -> None:
        self.change(whispers={name: some for name, some in self.now.whispers.items() if name != player})
