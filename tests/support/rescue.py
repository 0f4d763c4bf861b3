"""A small campaign with people to save, a vessel, and an island for a town."""

from vtt.document import Document
from vtt.engine.commands.creatures import Place
from vtt.model import Spot
from vtt.storage.samples import read_sample

HEROES = ("chom", "wandu")


def square(name, x, y=0, **more):
    return {"name": name, "outline": [[x, y], [x + 15, y], [x + 15, y + 15], [x, y + 15]], **more}


def rescue(**changes):
    quay = {
        "name": "Quay",
        "island": "doomed",
        "bodies": {"rock": {"ragged": False}, "wren": {"kind": "balloon", "vessel": "wren"}},
        "spans": {
            "quay": square("Quay", 0),
            "market": square("Market", 15),
            "hill": square("Hill", 30),
            "basket": {"name": "Basket", "body": "wren", "at": [-3.2, 7]},
        },
    }
    plots = {f"plot-{x}-{y}": square("", 15 * x, 15 * y) for x in range(3) for y in range(2)}
    data = {
        "name": "A rescue",
        "islands": {
            "doomed": {"name": "Tell", "at": [0, 20], "altitude": 9, "sinking": 2},
            "home": {"name": "Haven", "at": [24, 20], "altitude": 90, "sinking": 1},
            "far": {"name": "Far", "at": [24, -20], "knowledge": "rumoured"},
        },
        "vessels": {"wren": {"name": "The Wren", "island": "doomed", "capacity": 8}},
        "scenes": {
            "quay": quay,
            "upper": {"name": "Upper", "island": "doomed", "bodies": {"a": {}}, "spans": {"top": square("Top", 0)}},
            "green": {"name": "Green", "island": "home", "bodies": {"a": {}}, "spans": plots},
        },
        "creatures": {who: {"stock": who, "side": "heroes", "span": "market", "lore": []} for who in HEROES}
        | {"kulu": {"stock": "kulu", "side": "foes", "span": "hill"}},
        "communities": {"tell": {"name": "Tell's folk"}, "cult": {"name": "The cult", "regard": "hostile"}},
        "people": {
            "folk": {"name": "Dockers", "count": 10, "span": "market", "community": "tell"},
            "hanno": {"name": "Hanno", "lore": ["medicine"], "span": "market", "helpless": True, "notes": "A spy"},
            "seer": {"name": "Ilu", "lore": ["astrology"], "span": "hill", "unseen": True, "community": "cult"},
            "settlers": {"name": "Farmers", "count": 12, "fate": "settled", "lore": ["crafting", "divinity"]},
        },
        "town": {"name": "Newhaven", "scene": "green"},
    }
    return Document.in_memory(read_sample("skysea", data | changes), "quay")


def put(document, who, span):
    document.do(Place(who=who, to=Spot(span=span)))


def fates(document, name):
    """How many of those with a name have each fate."""
    found = {}
    for person in document.campaign.people.values():
        if person.name == name:
            found[person.fate] = found.get(person.fate, 0) + person.count
    return found
