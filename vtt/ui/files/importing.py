"""Importing a file in the window."""

from PySide6.QtWidgets import QWidget

from vtt.engine.commands.library import KeepEntries
from vtt.seats.files import ImportedFile
from vtt.storage.formats import Becomes
from vtt.ui.atlas.imports import scene_from
from vtt.ui.background import Report, wait_for
from vtt.ui.files.imports import READERS, ImportRequest
from vtt.ui.pictures.sources import Source
from vtt.ui.seat import QtSeat


def import_source(seat: QtSeat, window: QWidget, source: Source, becomes: Becomes) -> None:
    """Add what a file holds, and show it: go to a new scene, or select a new creature."""
    play = seat.play

    def read(report: Report) -> ImportedFile:
        if source.path:
            return READERS[becomes](ImportRequest(source.path, play, True, report))
        return scene_from(source.read(), source.name, play, report)

    with seat.telling():
        imported = wait_for(window, f"Reading {source.name}…", read, only_reads=True)
        if not seat.land(imported):
            return
        for who in seat.play.scene.placements.keys() - play.scene.placements.keys():
            seat.select(who)
        for scene in seat.play.campaign.scenes.keys() - play.campaign.scenes.keys():
            seat.show_scene(scene)
        done = (
            [f"Imported {imported.command.title.partition(' ')[2]}."]
            if isinstance(imported.command, KeepEntries)
            else []
        )
        if said := [*done, *imported.notices]:
            seat.say(" ".join(said))
