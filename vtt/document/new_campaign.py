"""Starting a campaign."""

from pathlib import Path

from vtt.storage import samples
from vtt.storage.campaign_file import database
from vtt.storage.campaign_file.rows import Batch, Contents


def make_campaign(path: Path, ruleset: str, *, sample: bool, name: str | None = None, replace: bool = False) -> None:
    """Write an empty campaign, or the ruleset's sample, which starts in the scene where its heroes are."""
    campaign = samples.sample(ruleset) if sample else samples.empty(ruleset, path.stem)
    campaign = campaign.checked(name=name) if name else campaign
    database.create(path, [Batch.between(None, Contents.new(campaign, samples.first_scene(campaign)))], replace=replace)
