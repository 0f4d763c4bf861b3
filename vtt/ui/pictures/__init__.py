"""Users' pictures: reading them safely, and using them as backdrops and portraits."""

from vtt.ui.pictures.decoding import Facts, decode, inspect

__all__ = ["Facts", "decode", "inspect"]
