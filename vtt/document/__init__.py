"""The open campaign: commands in, changes out, and the history between."""

from vtt.document.document import ChangeSet, Document, Logged
from vtt.document.history import Way
from vtt.storage.campaign_file.steps import Future, ScreenState

__all__ = ["ChangeSet", "Document", "Future", "Logged", "ScreenState", "Way"]
