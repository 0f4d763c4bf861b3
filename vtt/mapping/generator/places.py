"""What the generator can put on an island: kinds of place, with their names, ground and pieces."""

from typing import NamedTuple

from vtt.mapping.generator.recipe import IslandKind


class PlaceKind(NamedTuple):
    ground: str
    pieces: tuple[str, ...]
    """The terrain pieces, in order of importance: a small span has room only for the first."""
    names: tuple[str, ...]


class Theme(NamedTuple):
    summits: tuple[PlaceKind, ...]
    landing: PlaceKind
    """A low span at one end of the island."""
    inner_places: tuple[PlaceKind, ...]
    outskirts: tuple[PlaceKind, ...]
    gate: str
    """What its gates are called; empty for a place with none."""
    walled: bool = False
    suffixes: tuple[str, ...] = ()
    """What follows the name of a place on the mainland."""


def _place(ground: str, pieces: str, names: str) -> PlaceKind:
    return PlaceKind(ground, tuple(pieces.split()), tuple(names.split(", ")))


_SANCTUARY = _place("stone", "temple grove", "Storm temple, High altar, Temple court, House of Adod")
_CITADEL = _place("stone", "tower house wall", "Citadel, Beacon hill, Harbor watch, Toll keep")
_MARKET = _place("street", "tower crates house", "Market, Well square, Bazaar, Weighing yard, Crossroads")
_STREET = _place(
    "street",
    "house house house",
    "Potters' lane, Dyers' row, Copper street, Weavers' walk, Lamp alley, Oven street, Scribes' row, Salt lane",
)
_YARD = _place("dirt", "house crates wall", "Goat yard, Threshing floor, Kilns, Granary, Brickfield, Tannery")
_FIELD = _place("grass", "grove wall", "Terraces, Barley field, Vineyard, Pasture, Fig garden, Bee meadow")
_ORCHARD = _place("forest", "grove grove", "Olive wood, Almond grove, Date palms, Carob wood, Orchard")
_DOCK = _place("sand", "crates crates house", "Skyharbor, Long quay, Moorings, Windward dock")
_STORES = _place(
    "street", "house crates house", "Warehouses, Ropewalk, Sail lofts, Customs yard, Shipwrights, Net sheds"
)
_LANDING = _place("sand", "crates rocks", "Landing, Balloon field, Mooring stone, Pilgrims' rest")
_FALLEN = _place(
    "stone",
    "ruin ruin wall",
    "Broken hall, Fallen arcade, Roofless court, Hall of statues, Old archive, Toppled columns, Empty vaults",
)
_RUBBLE = _place("dirt", "ruin rocks wall", "Rubble, Ash yard, Potsherd field, Dry moat, Grave mounds, Burnt quarter")
_WEEDS = _place("grass", "ruin grove", "Wild garden, Thistle court, Sunken road, Ivy walk, Lost orchard")
_SPIRE = _place("stone", "tower ruin ruin", "Last tower, Star terrace, Hollow keep, Old throne")
_WOOD = _place(
    "forest",
    "grove grove grove",
    "Cedar wood, Deep thicket, Old oaks, Pine stand, Owl wood, Tanglewood, Myrtle brake, Boar run, Cypress walk",
)
_GLADE = _place("grass", "rocks grove", "Glade, Fern hollow, Deer lawn, Poppy bank, Windfall, Moss bank")
_CAMP = _place("dirt", "house crates", "Woodcutters' camp, Charcoal pits, Hunters' lodge")
_POOL = _place("water", "rocks", "Rain pool, Spring, Still water, Reed pond")
_LOOKOUT = _place("rock", "tower grove rocks", "Lookout, Bald top, Crow's seat, Signal rock")
_HOLY_TREE = _place("grass", "temple grove grove", "Sacred hill, Sherah's grove, Oracle oak")
_STONES = _place("grass", "ruin rocks rocks", "Standing stones, Barrow hill, Giants' table")
_EYRIE = _place("rock", "ruin rocks", "Eyrie, The Horn, Thunder seat, Cloud stair")
_CLOISTER = _place("stone", "temple rocks", "Wind shrine, Hermitage, Cliff altar")
_OLD_TEMPLE = _place("stone", "temple ruin", "Silent temple, Tomb of kings, Drowned god's house")
_FOUNTAIN = _place("water", "rocks", "Cistern, Washing pool, Lily tank")
_CRAG = _place(
    "rock",
    "rocks rocks",
    "Black crag, Goat ledge, The Anvil, Split rock, Wind gap, Vulture shelf, The Teeth, Thunder step",
)
_SCREE = _place("dirt", "rocks ruin", "Scree, Old quarry, Copper diggings, Dry gully, Hermit's cell")
_HEATH = _place("grass", "grove rocks", "Thyme slope, High pasture, Juniper shelf, Green saddle, Lone pine")
_SINKHOLE = _place("dirt", "rocks", "Sinkhole, Cave mouth, Old shaft")
_BAILEY = _place("stone", "crates", "Bailey, Tower yard, Inner court")
_WARD = _place("street", "well crates cottage", "Outer ward, Lower ward, Muster yard, Well court")
_RAMPART = _place("stone", "tower wall wall", "Wall walk, North bastion, Barbican, Postern, Curtain wall")
_WORKS = _place("dirt", "cottage crates", "Stables, Smithy, Kennels, Brewhouse, Kitchen yard, Bakehouse")
_ROAD = _place("dirt", "hedge rocks", "High road, Cart track, Drove road, Milestone")
_MOAT = _place("water", "rocks", "Moat, Mill pond, Fish pond, Ford")
_MEADOW = _place("grass", "hedge grove", "Long meadow, Sheepfold, Hay field, Paddock, Common, Archery butts")
_FORECOURT = _place("street", "well", "Forecourt, Great court, Hall yard")
_GARDEN = _place("grass", "hedge well hedge", "Herb garden, Yew walk, Rose garden, Bowling lawn")
_ARCADE = _place("stone", "pillar table pillar pillar", "Cloister, Feast court, Terrace")
_APPLES = _place("forest", "grove grove hedge", "Apple orchard, Hazel copse, Deer park, Withy beds")
_CHAPEL = _place("grass", "hall grove hedge", "Chapel, Moot hall, Tithe barn")
_GREEN = _place("grass", "well grove table", "The Green, Market cross, Fairground")
_INN = _place("street", "cottage table crates", "Inn yard, Alehouse, Tollhouse")
_LANE = _place("dirt", "cottage cottage hedge", "Mill lane, Church row, Duck lane, Crofts, Tinkers' end, Back lane")
_OAKS = _place(
    "forest", "grove grove grove", "Old oaks, Beech hanger, Holly thicket, Birches, Badger sett, Boar run, Alder carr"
)
_CLEARING = _place("grass", "rocks grove", "Clearing, Fern hollow, Deer lawn, Windfall, Bluebell bank")
_HUT = _place("dirt", "cottage crates", "Woodcutter's hut, Charcoal burners, Outlaws' camp, Hunting lodge")
_BROOK = _place("water", "rocks", "Brook, Stepping stones, Black mere")

THEMES: dict[IslandKind, Theme] = {
    "town": Theme(
        (_SANCTUARY, _SANCTUARY, _CITADEL),
        _LANDING,
        (_MARKET, _STREET, _STREET, _FOUNTAIN, _YARD, _FIELD),
        (_FIELD, _ORCHARD, _YARD),
        "Gate",
        walled=True,
    ),
    "harbor": Theme(
        (_CITADEL, _SANCTUARY), _DOCK, (_STORES, _MARKET, _STREET, _FIELD), (_FIELD, _ORCHARD, _STORES), "Toll gate"
    ),
    "ruin": Theme(
        (_SPIRE, _OLD_TEMPLE), _RUBBLE, (_FALLEN, _WEEDS, _POOL, _FALLEN), (_WEEDS, _WOOD, _RUBBLE), "Old arch", True
    ),
    "forest": Theme(
        (_LOOKOUT, _HOLY_TREE, _STONES), _GLADE, (_WOOD, _POOL, _CAMP, _WOOD), (_WOOD, _GLADE, _WOOD), "Stile"
    ),
    "crags": Theme(
        (_LOOKOUT, _EYRIE, _CLOISTER), _SCREE, (_CRAG, _HEATH, _POOL, _CRAG), (_CRAG, _HEATH, _SCREE), "Narrow pass"
    ),
    "cave": Theme((_LOOKOUT, _EYRIE), _SINKHOLE, (_CRAG, _HEATH, _SCREE), (_HEATH, _CRAG, _WOOD), "Narrow pass"),
    "tower": Theme((_BAILEY,), _LANDING, (_YARD, _FIELD, _FALLEN), (_FIELD, _ORCHARD, _WEEDS), "Gate", walled=True),
    "keep": Theme(
        (_BAILEY,),
        _ROAD,
        (_WARD, _RAMPART, _WORKS, _RAMPART),
        (_MOAT, _MEADOW, _APPLES),
        "Gatehouse",
        False,
        ("Keep", "Castle"),
    ),
    "hall": Theme(
        (_FORECOURT,),
        _ROAD,
        (_ARCADE, _WORKS, _GARDEN),
        (_GARDEN, _APPLES, _MOAT),
        "Lodge gate",
        True,
        ("Hall", "Manor"),
    ),
    "village": Theme(
        (_CHAPEL,),
        _ROAD,
        (_GREEN, _INN, _LANE, _LANE, _WORKS),
        (_LANE, _MEADOW, _MOAT, _APPLES),
        "",
        False,
        ("Green", "Cross", "End"),
    ),
    "wood": Theme(
        (_STONES,), _ROAD, (_OAKS, _HUT, _OAKS, _BROOK), (_OAKS, _CLEARING, _OAKS), "", False, ("Wood", "Chase")
    ),
}
HALL_FLOORS = ("Solar", "Minstrels' gallery", "Guest chamber")
MAINLAND_STARTS = ("Alder", "Black", "Cold", "Fern", "Hart", "Marl", "Oak", "Raven", "Stan", "Thorn", "Wend", "Wolf")
MAINLAND_ENDS = ("bury", "combe", "den", "field", "ford", "holt", "ley", "mere", "stow", "wick")
CHAMBERS = (
    *("Bat roost", "Dripping hall", "Bone pit", "Crystal gallery", "Smugglers' store", "Root cellar", "Echo vault"),
    *("Painted wall", "Low crawl", "Salt chamber", "Mushroom beds", "Pillar hall", "Old den", "Glowworm grotto"),
)
DEEPS = ("Black pool", "Sunless lake", "The Sump")
TOWERS = ("Watchtower", "Old keep", "Wizard's tower", "Beacon tower")
TOWER_CELLARS = ("Dungeon", "Undercroft", "Wine vault")
TOWER_FLOORS = ("Armory", "Barracks", "Great hall", "Kitchen", "Library", "Bedchamber", "Storeroom")
TOWER_TOPS = ("Lantern room", "Observatory", "Bell loft")
ISLET = _place("rock", "ruin rocks", "The Stray, Hermit's rock, Far stone, The Calf, Tether rock")
OF_THE_SKY = frozenset(
    {"Skyharbor", "Balloon field", "Mooring stone", "House of Adod", "Sherah's grove", "Cloud stair"}
)
QUALIFIERS = ("Upper", "Lower", "Far", "Little", "North", "South", "East", "West")
ISLAND_STARTS = ("Ash", "Bel", "Dor", "Ek", "Gez", "Haz", "Kad", "Lak", "Meg", "Nah", "Qat", "Sar", "Tam", "Ug", "Zer")
ISLAND_ENDS = ("adon", "ara", "eth", "ibo", "ish", "ora", "unna", "emet", "alim", "oth", "iyah", "ekel")
SHIP_NAMES = ("The Swift", "The Hoopoe", "The Cedar Wing", "The North Wind", "The Heron", "The Bronze Gull")
