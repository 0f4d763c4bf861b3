"""The form in which a player makes an Ardor hero."""

from collections.abc import Iterator

from vtt.engine import Action, Choice, Field, Play
from vtt.engine.display.player_rules import FormSetting, PlayerForm, drawing_field, setting_for
from vtt.rules.ardor.character.new_hero import ASPECT_RANK, SKILL_RANKS, TOOL_RANKS, MakeCharacter
from vtt.rules.ardor.character.ranks import meaning
from vtt.rules.ardor.content.catalog import book, skill_list


def _skills(play: Play, make: MakeCharacter, rank: int) -> FormSetting:
    count, chosen, ranks = SKILL_RANKS[rank], make.at_rank(rank), dict(make.skills)

    def barred(skill: str) -> str:
        if skill in ranks:
            return "" if skill in chosen else f"Already at d{ranks[skill]}."
        return "Take one back first." if len(chosen) >= count else ""

    def change(wanted: tuple[str, ...]) -> MakeCharacter:
        others = (pair for pair in make.skills if pair[1] != rank)
        return make.but(skills=(*others, *((skill, rank) for skill in wanted)))

    offered = tuple(Choice(skill.id, skill.name, barred=barred(skill.id)) for skill in skill_list(play))
    field = Field(f"d{rank}", f"Skills at d{rank}: {len(chosen)} of {count}. {meaning(rank)}", "several", offered)
    return FormSetting(field, chosen, change, f"Skills at d{rank}")


def _one_of_two(make: MakeCharacter, name: str, index: int, field: Field, page: str) -> FormSetting:
    pair: tuple[str, str] = getattr(make, name)
    return FormSetting(
        field, pair[index], lambda new: make.checked(**{name: (pair[0], new) if index else (new, pair[1])}), page
    )


def _traits(play: Play, make: MakeCharacter) -> Iterator[FormSetting]:
    for index, label in enumerate(("Something true of the hero", "And another thing")):
        yield _one_of_two(
            make, "aspects", index, Field(f"aspect{index}", f"{label}, at d{ASPECT_RANK}", "text"), "Aspects"
        )
    trained = tuple(Choice(skill.id, skill.name) for skill in skill_list(play) if skill.id in dict(make.skills))
    for index, rank in enumerate(TOOL_RANKS):
        yield _one_of_two(make, "tools", index, Field(f"tool{index}", f"A d{rank} tool", "text"), "Tools")
        yield _one_of_two(
            make, "made_for", index, Field(f"for{index}", f"The d{rank} tool serves", "one", trained), "Tools"
        )


def _archetypes(play: Play, make: MakeCharacter) -> FormSetting:
    made = {each.name: make.like(play, each) for each in book().archetypes}
    field = Field("archetype", "Start from", "one", tuple(Choice(name, name) for name in made))
    chosen = next((name for name, hero in made.items() if hero.skills == make.skills), "")
    return FormSetting(field, chosen, lambda name: made[name], "Name")


def hero_form(play: Play, make: MakeCharacter) -> PlayerForm:
    settings = (
        setting_for(make, Field("name", "Name", "text"), "Name", 60),
        _archetypes(play, make),
        setting_for(make, Field("concept", "Who they are, in a few words", "text"), "Name"),
        setting_for(make, drawing_field(lambda art: art.startswith("ardor-")), "Name"),
        *(_skills(play, make, rank) for rank in SKILL_RANKS),
        *_traits(play, make),
    )
    detail = "These starting ranks are Skysea's own. The GM can change any of them."
    action = Action("new-hero", make.name.strip() or "A new hero", make, detail, make.barred(play))
    return PlayerForm(action, settings, "Make the hero")
