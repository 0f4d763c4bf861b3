"""An Ardor character in words."""

from vtt.engine import Play
from vtt.engine.display.sheet import Block, SheetInWords, SheetItem, SheetTrack
from vtt.rules.ardor.character.sheet import Aspect, Injury, sheet_of
from vtt.rules.ardor.content.catalog import GROUPS, rule, skill_of, skills_of

_ACCENT = "#9c2f24"
_SPENDING = (
    SheetItem(
        "Pay 1",
        text="Invoke an aspect or a second tool. Ignore a penalty. Make a declaration. Act or react once more. "
        "Act along with a Dash. Describe your own injury. Reject a compel.",
    ),
    SheetItem("Earn 1", text="Accept a compel. Endure a penalty that takes a die."),
    SheetItem("Free", text="Roll an aspect in place of a skill. Be the first to invoke what a maneuver made."),
)


def _aspect(aspect: Aspect) -> SheetItem:
    notes = ["temporary"] * aspect.temporary + ["free invoke"] * aspect.free
    return SheetItem(aspect.name, ", ".join(notes), die=aspect.rank)


def _injury(injury: Injury) -> SheetItem:
    return SheetItem(
        injury.name, ", ".join(filter(None, (injury.harm, "permanent" * injury.permanent))), die=injury.rank
    )


def sheet(play: Play, who: str) -> SheetInWords:
    """A hero's sheet lists every skill; a foe's only the trained ones."""
    own, in_party = sheet_of(play, who), play.creature(who).in_party
    points = Block(
        "Vigor and Ardor",
        (
            SheetTrack("Vigor", own.vigor, own.max_vigor, "life", rule("harm")),
            SheetTrack("Ardor", own.ardor, None, rule=rule("ardor")),
        ),
    )
    skills = [skill for skill in skills_of(play, own) if in_party or skill.id in own.skills]
    groups = {f"{group.capitalize()} skills": [each for each in skills if each.group == group] for group in GROUPS}
    trained = tuple(
        Block(title, tuple(SheetItem(each.name, die=own.skill(each.id)) for each in members), rule=rule("pools"))
        for title, members in (groups if in_party else {"Skills": skills}).items()
        if members
    )
    tools = tuple(
        SheetItem(tool.name, ", ".join(skill_of(play, skill).name for skill in tool.skills), die=tool.rank)
        for tool in own.tools
    )
    right = (
        points,
        Block("Aspects", tuple(map(_aspect, own.aspects)), blank_lines=2, rule=rule("invoking")),
        Block("Tools", tools, blank_lines=1, rule=rule("pools")),
        Block(
            "Ammunition",
            tuple(SheetItem(each.name, die=each.rank) for each in own.ammunition),
            blank_lines=1,
            rule=rule("ammunition"),
        ),
        Block("Injuries", tuple(map(_injury, own.injuries)), blank_lines=3, in_foe_list=False, rule=rule("injuries")),
        Block("Using Ardor", _SPENDING, in_foe_list=False),
    )
    return SheetInWords(own.concept, trained, right, _ACCENT)
