"""The last part of an upgrade from format 1, where a bridge was a link: it becomes a span.

This needs geometry, so it runs on the model once the records are current. It is added to each scene's history as a
step, so that undo goes back through it to the steps that were made on the old map.
"""

import time

from vtt.errors import UserError
from vtt.mapping.edits.base import in_words
from vtt.mapping.faults import faults as map_faults
from vtt.model import Campaign, Scene, with_rows
from vtt.model.changes import diff
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.database import Connection
from vtt.storage.campaign_file.records import encode
from vtt.storage.campaign_file.rows import Batch, Contents, pack, unpack
from vtt.storage.campaign_file.steps import Step, Track
from vtt.storage.references import faults

LABEL = "Make the bridges ground"


def with_bridges_laid(campaign: Campaign, scene: Scene) -> Campaign:
    """The campaign with a scene's bridges as spans. On a map that can't take that they stay links, and still work."""
    if not any(link.kind == "bridge" for link in scene.links.values()) or map_faults(scene):
        return campaign
    from vtt.mapping.edits.resettle import with_bridges

    try:
        with in_words():
            laid = campaign.but(scenes=with_rows(campaign.scenes, with_bridges(scene)))
    except UserError:
        return campaign
    return campaign if any(faults(laid)) else laid


def lay_bridges(connection: Connection) -> None:
    contents = database.read_contents(connection)
    batches = []
    for scene in contents.campaign.scenes_in_order():
        laid = with_bridges_laid(contents.campaign, scene)
        if laid == contents.campaign:
            continue
        pending, after = contents.position.pending, contents._replace(campaign=laid)
        # An action that waits to reopen the scene's last step needs that step to stay the last.
        reopening = pending and pending.reopens and pending.scene == scene.id
        step = None if reopening else _step(connection, contents, laid, scene.id)
        after = _after_step(after, step, connection) if step else after
        batches.append(Batch.between(contents, after))
        batches[-1].steps = {step.id: pack(step)} if step else {}
        contents = after
    database.write(connection, batches)


def _head(connection: Connection, contents: Contents, scene: str) -> Step | None:
    top = contents.tracks.get(scene, Track()).undo
    row = database.read_steps(connection, top.id - 1, top.id).get(top.id) if top else None
    return unpack(top.id, row.data) if top and row else None


def _step(connection: Connection, contents: Contents, laid: Campaign, scene: str) -> Step:
    number, head = contents.position.last + 1, _head(connection, contents, scene)
    changes = diff(contents.campaign, laid)
    return Step(
        id=number,
        label=LABEL,
        is_edit=True,
        scenes=(scene,),
        track=scene,
        scene=scene,
        time=time.time(),
        origin=number,
        parent=head.id if head else 0,
        depth=head.depth + 1 if head else 1,
        earlier=0 if head is None else head.id if head.events else head.earlier,
        records=tuple((key, encode(old) if old else None, encode(new) if new else None) for key, old, new in changes),
    )


def _after_step(contents: Contents, step: Step, connection: Connection) -> Contents:
    """The contents with a step on top of its track. What could be redone there still can."""
    track, head = contents.tracks.get(step.track, Track()), _head(connection, contents, step.track)
    position, pending = contents.position.but(last=step.id), contents.position.pending
    if pending and pending.scene == step.track and pending.after == (head.origin if head else 0):
        position = position.but(pending=pending.but(after=step.id))
    track = track.but(undo=step.top, tip=track.tip if track.redo else step.id)
    return Contents(contents.campaign, position, {**contents.tracks, step.track: track})
