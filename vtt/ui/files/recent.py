"""The campaigns that were opened last."""

import json
from pathlib import Path

from vtt import folders
from vtt.storage.campaign_file.database import SUFFIX
from vtt.ui import theme

_KEY = "files/recent"
_MOST = 10


def recent() -> list[Path]:
    """Newest first. A file that is missing stays listed, since its disk may come back."""
    try:
        names = json.loads(str(theme.settings().value(_KEY, "[]")))
    except ValueError:
        return []
    return [Path(name) for name in names if isinstance(name, str)] if isinstance(names, list) else []


def hidden() -> list[Path]:
    """The campaigns that an earlier release left in a folder that no file dialog shows."""
    folder = folders.former_campaigns()
    return [] if folder == folders.campaigns() else sorted(path.resolve() for path in folder.glob(f"*{SUFFIX}"))


def _keep(paths: list[Path]) -> None:
    settings = theme.settings()
    settings.setValue(_KEY, json.dumps([str(path) for path in paths[:_MOST]]))
    settings.sync()


def remember(path: Path) -> None:
    if recent()[:1] != [path]:
        _keep([path, *(other for other in recent() if other != path)])


def clear() -> None:
    """All but the one that the next start opens."""
    _keep(recent()[:1])
