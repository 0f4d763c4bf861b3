"""Looking through the whole of a campaign file for damage."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from vtt.engine import Play
from vtt.errors import BadInput
from vtt.mapping.faults import faults as scene_faults
from vtt.rules import ruleset_named
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.backup_pictures import BackupPictures, needed_by
from vtt.storage.campaign_file.backups import Backup, folder_for, listed
from vtt.storage.campaign_file.connection import CampaignFile
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.records import Damaged
from vtt.storage.campaign_file.rows import Contents, picture_hash, unpack
from vtt.storage.campaign_file.store import Report, unreported
from vtt.storage.references import pictures_named, unplayable

MOST_FAULTS = 20
_CHUNK = 200


def check(path: Path, report: Report = unreported) -> list[str]:
    """What is wrong with a campaign, each with its place. Raises BadInput for a file that is none."""
    try:
        file, contents, _ = CampaignFile.open(path, read_only=True)
        with closing(file), database.reading(path):
            beside = file.pictures_beside
            found = file.read(lambda opened: list(islice(_all_faults(opened, contents, report, beside), MOST_FAULTS)))
    except Damaged as error:
        return [str(error).removeprefix(f"{path} is damaged: ")]
    return found


def newest_good_backup(campaign: Path, report: Report = unreported) -> Backup | None:
    """One with a garbled step or a lost picture is offered only if none is whole, since it can still be played."""
    playable, found = None, listed(folder_for(campaign))
    pictures = BackupPictures(folder_for(campaign))
    for done, backup in enumerate(found):
        report(done, len(found))
        with suppress(BadInput, sqlite3.Error):
            file, _, _ = CampaignFile.open(backup.path, read_only=True)
            with closing(file), database.reading(backup.path):
                file.read(database.verify_pages)
                playable = playable or backup
                file.read(database.verify_steps)
            if not pictures.missing(needed_by(backup.path)):
                return backup
    return playable


def _all_faults(
    connection: Connection, contents: Contents, report: Report, beside: BackupPictures | None
) -> Iterator[str]:
    yield from damage(connection, contents, report, beside)
    campaign = contents.campaign
    held = database.picture_names(connection)
    yield from (f"{place}: its picture is missing" for name, place in pictures_named(campaign) if name not in held)
    for scene in campaign.scenes.values():
        yield from (f"scenes/{scene.id}: {fault}" for fault in scene_faults(scene, outlines=False))


def damage(
    connection: Connection, contents: Contents, report: Report = unreported, beside: BackupPictures | None = None
) -> Iterator[str]:
    """The faults, beyond those that opening finds, which the program could not live with."""
    database.verify_pages(connection)
    campaign = contents.campaign
    for scene in campaign.scenes:
        yield from unplayable(Play(ruleset_named(campaign.ruleset), campaign, scene))
    yield from _history_faults(connection, contents, report)
    for name in database.picture_names(connection):
        data = database.read_picture(connection, name) or b""
        if beside and not data:
            if not beside.has(name):
                yield f"picture {str(name)[:12]}: its file beside the backup is missing or garbled"
        elif picture_hash(data) != name:
            yield f"picture {str(name)[:12]}: its bytes have changed since it was saved"


def _history_faults(connection: Connection, contents: Contents, report: Report) -> Iterator[str]:
    position = contents.position
    if position.horizon > position.last:
        yield "position: its history ends before it starts"
    for name, track in contents.tracks.items():
        named = [top.id for top in (track.undo, track.redo) if top] + [future.tip for future in track.futures]
        if any(not position.horizon < number <= position.last for number in named):
            yield f"tracks/{name}: it names a step that does not exist"
    for start in range(position.horizon, position.last, _CHUNK):
        report(start - position.horizon, position.last - position.horizon)
        rows = database.read_steps(connection, start, start + _CHUNK)
        for number in range(start + 1, min(start + _CHUNK, position.last) + 1):
            try:
                if number not in rows:
                    raise Damaged(f"step {number}: it is missing")
                step = unpack(number, rows[number].data)
                step.changes()
                if rows[number].keys != step.keys:
                    raise Damaged(f"step {number}: its list of keys has changed since it was saved")
            except Damaged as error:
                yield str(error)
