"""All that a seat hands out, as one record that turns into JSON."""

from typing import Any

from vtt.document import Logged, Way
from vtt.engine import Action, CreatureSummary, Round
from vtt.model import Campaign, Record
from vtt.seats.prompt import LateOffer, Prompt
from vtt.seats.seat import Seat
from vtt.seats.viewer import Viewer


class Snapshot(Record):
    viewer: Viewer
    revision: int
    campaign: Campaign
    scene: str
    round: Round
    summaries: dict[str, CreatureSummary]
    prompt: Prompt | None
    late_offers: list[LateOffer]
    actions: list[Action]
    """Of the creature that was asked about."""
    table_actions: list[Action]
    log: list[Logged]
    steps: dict[Way, str | None]
    """What undo and redo would take, where it is this viewer's to take."""

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)


def snapshot(seat: Seat, who: str | None = None, target: str | None = None, log: int = 40) -> Snapshot:
    play = seat.play
    return Snapshot.model_construct(
        viewer=seat.viewer,
        revision=seat.revision,
        campaign=play.campaign,
        scene=play.scene_id,
        round=seat.round,
        summaries={each: seat.summary(each) for each in play.scene.placements},
        prompt=seat.prompt,
        late_offers=seat.late_offers(),
        actions=seat.actions(who, target) if who else [],
        table_actions=seat.table_actions(),
        log=seat.log(log),
        steps={"undo": seat.step_label("undo"), "redo": seat.step_label("redo")},
    )
