"""The library as a list to search."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from vtt.model import Campaign
from vtt.rules.skysea.content.bestiary import ReadyHero
from vtt.rules.skysea.content.catalog import CORE, every, library_id, name_of
from vtt.rules.skysea.content.schema import Ability, Arm, Armor, Calling, Challenge, Content, Foe, Item, Lore, Origin
from vtt.rules.skysea.content.summaries import facts
from vtt.words import folded

SECTIONS: dict[str, tuple[type[Content], ...]] = {
    "Foes": (Foe,),
    "Heroes": (ReadyHero,),
    "Challenges": (Challenge,),
    "Abilities": (Ability,),
    "Gear": (Arm, Armor, Item),
    "Lore and peoples": (Origin, Calling, Lore),
}
OWN = "This campaign"


@dataclass(frozen=True)
class Listed:
    id: str
    """The entry's id in `Campaign.library`."""
    content: Content
    section: str
    source: str
    """The entry's source: 'Book', 'Ours', a pack's name, or OWN."""
    detail: str

    @cached_property
    def name(self) -> str:
        return folded(self.content.name)

    @cached_property
    def words(self) -> str:
        named = [name.replace("-", " ") for _, name in self.content.mentions()]
        return folded(" ".join([self.content.name, self.detail, self.source, self.content.text[:2000], *named]))


def _detail(campaign: Campaign, content: Content) -> str:
    if isinstance(content, Foe):
        return ", ".join(content.tags) or content.temperament or "foe"
    if isinstance(content, ReadyHero):
        named = ((Origin, content.origin), (Calling, content.calling))
        return " ".join(name_of(campaign, kind, name) for kind, name in named if name)
    return facts(content) or content.text[:120]


def listing(campaign: Campaign) -> list[Listed]:
    """All that ships and all that the campaign has. In each section the campaign's own come first."""
    found = []
    for section, kinds in SECTIONS.items():
        some = []
        for content in (content for kind in kinds for content in every(campaign, kind).values()):
            name = library_id(type(content), content.id)
            pack = campaign.library[name].pack if name in campaign.library else CORE
            source = ("Ours" if content.ours else "Book") if pack == CORE else pack or OWN
            some.append(Listed(name, content, section, source, _detail(campaign, content)))
        found += sorted(some, key=lambda each: (each.source != OWN, each.name))
    return found


def search(entries: Iterable[Listed], query: str) -> list[Listed]:
    """The entries that have every word; those with them all in the name come first."""
    words = folded(query).split()
    found = [each for each in entries if all(word in each.words for word in words)]
    return sorted(found, key=lambda each: not all(word in each.name for word in words))
