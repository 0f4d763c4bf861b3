"""Which campaign the window opens with."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import shiboken6
from PySide6.QtWidgets import QApplication

from vtt import folders
from vtt.document import Document
from vtt.errors import BadInput, UserError
from vtt.rules import DEFAULT
from vtt.storage import error_log
from vtt.storage.campaign_file.database import SUFFIX
from vtt.storage.campaign_file.records import Damaged
from vtt.storage.disk import free_name, is_there
from vtt.storage.references import unplayable
from vtt.ui.files.recent import recent
from vtt.ui.guide.progress import expect_welcome

Window = TypeVar("Window")
_SAMPLE = f"Sample{SUFFIX}"


class OpenFailure(NamedTuple):
    """A file that could not be opened, to be told of once there is a window."""

    path: Path
    error: UserError


troubles: WeakKeyDictionary[Document, OpenFailure] = WeakKeyDictionary()


def open_campaign(path: Path) -> Document:
    """Open it to play in: with backups, and only if the rules can read the scene that the window will show."""
    document = Document.open(path, backups=True)
    for fault in unplayable(document.play()):
        document.close()
        raise Damaged(f"{path} is damaged: {fault}")
    return document


def _own_sample() -> Path | None:
    """The user's copy of the sample, if there is one."""
    copies = (folder / _SAMPLE for folder in (folders.campaigns(), folders.former_campaigns()))
    return next(filter(is_there, copies), None)


def starting_document(path: Path | None, failed: Sequence[OpenFailure] = ()) -> Document:
    """The file asked for, or else the last campaign, or else the user's own copy of the sample."""
    trouble = failed[0] if failed else None
    for candidate in dict.fromkeys(filter(None, [path, *recent(), _own_sample()])):
        try:
            if all(each.path != candidate.resolve() for each in failed):
                document = open_campaign(candidate)
                break
        except UserError as error:
            trouble = trouble or OpenFailure(candidate, error)
    else:
        document = _new_sample(free_name(folders.campaigns() / _SAMPLE))
    if trouble:
        print(f"vtt: {trouble.error}", file=sys.stderr)
        troubles[document] = trouble
    return document


def first_window(path: Path | None, make: Callable[[Document], Window]) -> Window:
    """A first start gets the welcome. A campaign that breaks the window must not keep the program from starting."""
    first = not (path or recent() or _own_sample())
    document = starting_document(path)
    if first:
        expect_welcome(document.path)
    try:
        with nothing_half_built():
            return make(document)
    except Exception as error:
        document.close()
        if document.path is None:
            raise
        return make(starting_document(None, [OpenFailure(document.path, unshowable(document.path, error))]))


@contextmanager
def nothing_half_built() -> Iterator[None]:
    """Destroy a window whose making fails. Left to Python's collector, it would be torn down in no safe order."""
    before = set(QApplication.topLevelWidgets())
    try:
        yield
    except Exception:
        for widget in set(QApplication.topLevelWidgets()) - before:
            if shiboken6.isValid(widget) and widget.parent() is None:
                shiboken6.delete(widget)
        raise


def unshowable(path: Path, error: Exception) -> UserError:
    return BadInput(f"{path} can't be shown. {error_log.report(error)}")


def _new_sample(path: Path) -> Document:
    from vtt.document.new_campaign import make_campaign
    from vtt.storage.samples import first_scene, sample

    try:
        make_campaign(path, DEFAULT, sample=True)
        return open_campaign(path)
    except UserError as error:
        campaign = sample(DEFAULT)
        document = Document.in_memory(campaign, first_scene(campaign))
        document.store.error = f"The sample is not being saved. {error}"
        return document
