"""The sample's fights as a party meets them: rested, where each scene's note has them land, with the ship moored."""

from vtt.analysis.forecast import starting_table
from vtt.campaign.travel import Travel, landings
from vtt.document import Document
from vtt.engine.commands.clocks import SetOff
from vtt.storage.samples import sample

HEROES = ("chom", "matreyu", "wandu")
FIGHTS = ("woods", "harbor", "finale", "windfall", "sisters", "balm", "saltgate", "stylus", "roost")
_ON_FOOT = ("woods", "finale")


def sample_fight(scene_id, campaign=None):
    """The table that a forecast of that scene starts from."""
    if scene_id == "first-fight":
        return starting_table(Document.in_memory(sample("skysea", scene_id)).play())
    campaign = campaign or sample("skysea")
    kestrel = campaign.vessels["kestrel"].but(in_party=scene_id not in ("woods", "harbor"))
    document = Document.in_memory(campaign.but(vessels=campaign.vessels | {kestrel.id: kestrel}), scene_id)

    def do(command):
        document.do(command, answerer=lambda request: request.options[0].id)

    if scene_id != "harbor":
        span, vessel = landings(campaign, campaign.scenes[scene_id])[0].id, "" if scene_id in _ON_FOOT else kestrel.id
        do(Travel(who=HEROES, span=span, vessel=vessel, moor=True))
    if scene_id == "windfall":
        do(SetOff(key=("scenes", scene_id, "clocks", "raid")))
    return starting_table(document.play())
