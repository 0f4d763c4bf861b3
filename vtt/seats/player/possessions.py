"""The form in which a player keeps the party's possessions."""

from vtt.engine import Action, Choice, Field, Play
from vtt.engine.display.player_rules import FormSetting, PlayerForm, setting_for
from vtt.engine.party.possessions import LONGEST_NAME, LONGEST_NOTES, KeepPossession, possessions_in_order
from vtt.model.party import MOST_POSSESSED


def keeping(command: KeepPossession) -> Action:
    return Action("possessions", "The party's possessions", command, "Add one, or change one", form=True)


def possession_form(play: Play, command: KeepPossession) -> PlayerForm:
    table = play.campaign.possessions
    choices = (
        Choice("", "Something new"),
        *(Choice(each.id, each.title) for each in possessions_in_order(play.campaign)),
    )
    settings = (
        FormSetting(
            Field("possession", "Which", "one", choices),
            command.possession,
            lambda key: KeepPossession.of(table[key]) if key else KeepPossession(),
        ),
        setting_for(command, Field("name", "What", "text"), longest=LONGEST_NAME),
        setting_for(command, Field("count", "How many (0 takes it off the list)", "number", high=MOST_POSSESSED)),
        setting_for(command, Field("notes", "Notes", "text"), longest=LONGEST_NOTES),
    )
    action = Action("possessions", keeping(command).label, command, refusal=command.barred(play))
    return PlayerForm(action, settings, "Save")
