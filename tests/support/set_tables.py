"""Small Skysea tables, set by hand."""

from vtt.scenarios import ScenarioFile, stage

SPANS = {
    "yard": {},
    "lane": {},
    "field": {"high_ground": 2},
    "wood": {"cover": True},
    "keep": {},
    "ledge": {"level": 1},
}
LINKS = [["yard", "lane"], ["lane", "field"], ["field", "wood"], ["keep", "lane", "threshold"], ["yard", "ledge"]]


def set_table(spans=SPANS, links=LINKS, /, **creatures):
    """Each creature is a ready hero or a foe of the bestiary, a span, and perhaps more keys."""
    cast = {who: {"from": stock, "span": span, **dict(*more)} for who, (stock, span, *more) in creatures.items()}
    for who in cast.keys() & {"chom", "wandu", "matreyu", "denya"}:
        cast[who]["side"] = "heroes"
    file = ScenarioFile.model_validate({"spans": spans, "links": links, "creatures": cast, "scenario": [{}]})
    return stage(file, file.scenario[0])
