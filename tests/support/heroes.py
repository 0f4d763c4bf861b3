"""A small Skysea table, packs on disk, and the manual's examples."""

import re
from pathlib import Path

from vtt import folders
from vtt.document import Document
from vtt.engine.commands.creatures import AddCreature
from vtt.model import Campaign, Link, Scene, Span, Spot, link_id
from vtt.rules.skysea.character.creation.draft import HeroDraft, hero_from
from vtt.rules.skysea.character.creation.random_hero import filled_in
from vtt.rules.skysea.content.bestiary import from_stock

EMPTY = Campaign(ruleset="skysea")
YARD = Spot(span="yard")

PIRATES = """\
[pack]
name = "Sky pirates"

[abilities.dirty-trick]
name = "Dirty Trick"
text = "Sand in the eyes, à la Zoë."
trigger = "action"
cost = { stamina = 1 }
roll = "maneuver"
requires = { agility = 2 }
success = [{ guard = -2 }]
partial = [{ boon = { name = "Blinking", rolls = -1 } }]

[arms.cutlass]
name = "Cutlass"
stow = "belt"
guard = 2
properties = ["close"]

[foes.sky-pirate]
name = "Sky pirate"
agility = 2
held = ["cutlass"]
abilities = ["dirty-trick"]
overrides = { life = 3 }
"""


def manual(page):
    return (Path(__file__).parents[2] / "docs" / f"{page}.md").read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def write_pack(text=PIRATES, name="pirates/pack.toml", encoding="utf-8"):
    """Install a pack's file for the user. Returns its path."""
    path = folders.packs() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def yard():
    """A campaign of one scene: a yard, and a lane beside it."""
    spans = {
        "lane": Span(id="lane", name="Lane", outline=((15, 0), (30, 0), (30, 15), (15, 15))),
        "yard": Span(id="yard", name="Yard", outline=((0, 0), (15, 0), (15, 15), (0, 15))),
    }
    link = Link(id=link_id("lane", "yard"), a="lane", b="yard", border=((15, 0), (15, 15)))
    return EMPTY.but(scenes={"yard": Scene(id="yard", name="The yard", spans=spans, links={link.id: link})})


def document_with(*stock, path=None):
    """The yard with these foes and ready heroes in it."""
    document = Document.create(path, yard()) if path else Document.in_memory(yard())
    for name in stock:
        document.do(AddCreature(creature=from_stock(document.campaign, name), at=YARD))
    return document


def sheet(document, who):
    return document.campaign.creatures[who].sheet


def random_hero(campaign, random):
    return hero_from(campaign, filled_in(campaign, HeroDraft(), random))
