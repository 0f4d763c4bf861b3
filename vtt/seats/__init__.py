"""Who is looking at the open document, what they see, and what they may do. The only door to it; no Qt."""

from vtt.document import ChangeSet, Future, Logged, ScreenState, Way
from vtt.seats.prompt import LateOffer, Prompt, PromptOffer
from vtt.seats.seat import Seat
from vtt.seats.viewer import GM, SHARED_SCREEN, Viewer

__all__ = [
    "GM",
    "SHARED_SCREEN",
    "ChangeSet",
    "Future",
    "LateOffer",
    "Logged",
    "Prompt",
    "PromptOffer",
    "ScreenState",
    "Seat",
    "Viewer",
    "Way",
]
