"""Simulated displays."""

import os
from pathlib import Path


def two_screens():
    """Qt's arguments for a laptop and a TV. The path is relative, as Qt would split a Windows one at its colon."""
    return ["skysea", "-platform", f"offscreen:configfile={os.path.relpath(Path(__file__).with_suffix('.json'))}"]
