"""Putting another campaign in the window. Whatever fails, the one that was open stays as it was."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from vtt.document import Document
from vtt.errors import Cancelled, Refused, UserError
from vtt.model import Campaign
from vtt.storage import formats
from vtt.storage.campaign_file.backups import Backup
from vtt.storage.campaign_file.database import TooNew
from vtt.storage.disk import is_there
from vtt.ui.background import Report, wait_for
from vtt.ui.files import error_banner, recent
from vtt.ui.files.file_dialogs import ask_source, path_for, show_folder, time_text, usual_folder
from vtt.ui.files.start import nothing_half_built, open_campaign, unshowable
from vtt.ui.shell.notices import Buttons
from vtt.ui.shell.window import MainWindow
from vtt.ui.widgets import caption, tip
from vtt.words import counted


def new(window: MainWindow) -> None:
    from vtt.ui.files.dialogs import NewCampaign

    dialog = NewCampaign(window)
    dialog.made.connect(partial(open_file, window))
    dialog.open()


def open_new(window: MainWindow, campaign: Campaign) -> None:
    """Save a campaign under a free name in the usual folder, and open it."""
    from vtt.storage.samples import first_scene

    path = path_for(campaign.name, usual_folder(None))
    Document.create(path, campaign, first_scene(campaign)).close()
    open_file(window, path)


def choose(window: MainWindow) -> None:
    with window.seat.telling():
        path = ask_source(window, "Open a campaign", usual_folder(window.document.path))
        (restore_json if formats.format_of(path) is formats.EXPORT else open_file)(window, path)


def open_file(window: MainWindow, path: Path) -> None:
    current = window.document
    if path.resolve() == current.path and not (current.read_only or current.save_error):
        window.seat.say(f"{path.name} is the campaign that is open.")
        return
    if path.resolve() == current.path and current.save_error:
        window.seat.say("Save this campaign elsewhere first, so that nothing in it is lost.")
        return
    try:
        # Upgrading an older file goes through all of its history.
        document = wait_for(window, f"Opening {path.name}…", lambda _: open_campaign(path))
    except Cancelled:
        return
    except UserError as error:
        tell_trouble(window, path, error)
        return
    try:
        with nothing_half_built():
            window.replace(document)
    except Exception as error:
        document.close()
        # The window that was half built has taken over the telling of errors.
        error_banner.watch(window)
        tell_trouble(window, path, unshowable(path, error))


def list_recent(menu: QMenu, window: MainWindow) -> None:
    others = [path for path in recent.recent() if path != window.document.path]
    older = [path for path in recent.hidden() if path not in (window.document.path, *others)]
    _list(menu, others, partial(open_file, window))
    if older:
        _list(menu.addMenu("From an earlier Skysea"), older, partial(open_file, window))
    if others or older:
        menu.addSeparator()
        _list(menu.addMenu("Show in folder"), others + older, partial(show_in_folder, window))
    if others:
        menu.addAction("Clear the list", recent.clear)


def _list(menu: QMenu, campaigns: list[Path], chosen: Callable[[Path], None]) -> None:
    menu.setToolTipsVisible(True)
    for path in campaigns:
        menu.addAction(caption(f"{path.stem}  ({path.parent.name})"), partial(chosen, path)).setToolTip(tip(str(path)))


def show_in_folder(window: MainWindow, campaign: Path | None = None) -> None:
    with window.seat.telling():
        if (campaign := campaign or window.document.path) is None:
            raise Refused("This campaign has no file.")
        show_folder(campaign.parent)


def tell_trouble(window: MainWindow, path: Path, error: UserError) -> None:
    """Say why a file can't be opened, and offer its newest good backup."""
    from vtt.storage.campaign_file.check import newest_good_backup

    text = str(error).replace(str(path), path.name, 1).rstrip(".") + "."
    text += (
        " It has been left as it is." if is_there(path) and not path.is_dir() and not isinstance(error, TooNew) else ""
    )
    buttons: Buttons = ()
    backup = None
    if not isinstance(error, TooNew):
        with suppress(Cancelled):
            backup = wait_for(window, "Looking for a backup…", partial(newest_good_backup, path), only_reads=True)
    if backup:
        text += f" Its newest good backup is from {time_text(backup.time)}."
        buttons = [
            ("Restore that to a copy", partial(restore_backup, window, path, backup)),
            ("All backups…", partial(browse_backups, window, path)),
        ]
    window.banners.put("trouble", text, buttons, dismiss="Dismiss")


def browse_backups(window: MainWindow, campaign: Path | None = None) -> None:
    from vtt.ui.files.backup_browser import BackupBrowser

    browser = BackupBrowser(window, campaign or window.document.path)
    browser.chosen.connect(partial(restore_backup, window))
    browser.folder_wanted.connect(partial(show_in_folder, window))
    browser.open()


def restore_backup(window: MainWindow, campaign: Path, backup: Backup) -> None:
    """Copy a backup to the usual folder for its campaign, and open the copy."""
    name = f"{campaign.stem[:30]} (from {backup.time.astimezone():%Y-%m-%d %H.%M})"
    path = path_for(name, usual_folder(campaign))
    with window.seat.telling():
        lost = wait_for(window, "Restoring the backup…", partial(_copy_out, backup, path))
        _open_restored(window, path)
        if lost:
            text = f"Restored without {counted(lost, 'picture')}, missing or garbled in {backup.path.parent}."
            (window.successor or window).banners.put("trouble", text, dismiss="Dismiss")


def _copy_out(backup: Backup, path: Path, report: Report) -> int:
    """Returns how many pictures could not be read."""
    with Document.open(backup.path, read_only=True) as old:
        old.store.copy_to(path, report=report)
        with Document.open(path, read_only=True) as new:
            return len(old.store.picture_names()) - len(new.store.picture_names())


def restore_json(window: MainWindow, source: Path | None = None) -> None:
    from vtt.storage.formats.json_export import restore

    with window.seat.telling():
        folder = usual_folder(window.document.path)
        source = source or ask_source(window, "Restore an exported campaign", folder, formats.EXPORT)
        path = path_for(source.stem, usual_folder(None))
        wait_for(window, f"Restoring {source.name}…", partial(restore, source, path))
        _open_restored(window, path)


def _open_restored(window: MainWindow, path: Path) -> None:
    open_file(window, path)
    (window.successor or window).seat.say(f"Restored to {path}")
