"""Where the user's files go. SKYSEA_HOME, when set, holds them all instead."""

import os
from pathlib import Path

import platformdirs

_APP = "Skysea"


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("SKYSEA_HOME")
    return Path(home, name) if home else usual


def campaigns() -> Path:
    return _folder("campaigns", platformdirs.user_documents_path() / _APP)


def former_campaigns() -> Path:
    """The hidden folder that earlier releases put campaigns in. They stay there, as backups are found by path."""
    return _folder("campaigns", data() / "campaigns")


def data() -> Path:
    return _folder("data", platformdirs.user_data_path(_APP, appauthor=False))


def packs() -> Path:
    return data() / "packs"


def settings() -> Path:
    return _folder("settings", platformdirs.user_config_path(_APP, appauthor=False))


def cache() -> Path:
    return _folder("cache", platformdirs.user_cache_path(_APP, appauthor=False))


def logs() -> Path:
    return _folder("logs", platformdirs.user_log_path(_APP, appauthor=False))
