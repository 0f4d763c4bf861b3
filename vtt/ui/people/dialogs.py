"""Making and editing people and communities."""

from PySide6.QtWidgets import QWidget

from vtt.campaign.people import ChangePeople, PutCommunities, PutPerson, person_named
from vtt.campaign.people_effects import REGARDS
from vtt.engine import Choice, Command, Play
from vtt.engine.effects.base import span_choices
from vtt.engine.people.following import vessel_at
from vtt.errors import BadInput
from vtt.model import Community, Person, Spot, fresh_id
from vtt.model.people import FATES, MOST_IN_A_CROWD
from vtt.ui.forms.choices import ChipsInput, ChoiceInput
from vtt.ui.forms.groups import Form
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput, ParagraphInput, WordsInput
from vtt.ui.forms.lists import CardsInput
from vtt.ui.seat import QtSeat
from vtt.ui.shell.docks import Docks
from vtt.ui.widgets import column, frame, label, scrolling
from vtt.ui.widgets.dialog import CommandDialog


def lore_input(play: Play) -> ChipsInput | WordsInput:
    names = play.ruleset.lore_names(play.campaign)
    return ChipsInput(dict(sorted(names.items(), key=lambda pair: pair[1]))) if names else WordsInput()


class PersonDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, person: Person, span: str = "") -> None:
        """Someone with no id is new, and can be put in a span."""
        super().__init__(seat, parent, person.name if person.id else "New people", "Save" if person.id else "Add")
        play, self._person = seat.play, person
        self.form = form = Form(margin=4)
        form.add("name", "Name", LineInput("Hanno, or Dockers", 200))
        form.add("count", "How many", NumberInput(1, MOST_IN_A_CROWD), "More than one is a crowd.")
        form.add("lore", "Lore", lore_input(play))
        communities = {key: each.name for key, each in play.campaign.communities.items()}
        form.add("community", "Community", ChoiceInput({"": "None"} | communities))
        regards = [Choice(None, "Their community's, or else wary"), *(Choice(*pair) for pair in REGARDS.items())]
        form.add("regard", "Regard", ChoiceInput(regards))
        fates = {key: text for key, text in FATES.items() if key != "settled" or play.campaign.town}
        form.add("fate", "They are", ChoiceInput(fates))
        if not person.id:
            spans = {each.value: each.label for each in span_choices(play)}
            form.add("span", "Their token", ChoiceInput({"": "Not on the map"} | spans))
        form.add("helpless", "Can't walk", FlagInput("Can't walk"))
        form.add("known", "Known", FlagInput("The players know of them, even out of sight"))
        form.add("notes", "Your notes", ParagraphInput())
        form.set_value(dict(person) | {"span": span})
        form.changed.connect(self.check)
        self.lay_out(column(scrolling(frame(column(form, None)))), 500, 520)
        form.inputs["name"].setFocus()

    def command(self) -> Command:
        values = self.form.value()
        span = values.pop("span", "")
        span = span if values["fate"] in ("in-danger", "settled") else ""
        person = self.seat.play.campaign.people.get(self._person.id, self._person).checked(**values)
        if not person.id and person.fate == "settled":
            person = person.but(scene="")
        return PutPerson(person=person, at=Spot(span=span) if span else None, unseen=self.seat.placing_unseen)


def add_people(seat: QtSeat, docks: Docks, span: str = "") -> PersonDialog:
    play = seat.play
    span = span or next((each.id for each in play.scene.ground_spans() if not vessel_at(play, each.id)), "")
    return PersonDialog(seat, docks.window, Person(id="", name="", scene=play.scene_id, island=play.scene.island), span)


class HowManyDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget, command: ChangePeople, verb: str) -> None:
        person, dividing = person_named(seat.play, command.person), command.change == "split"
        super().__init__(seat, parent, person.title, verb)
        self._command, self.form = command, Form()
        self.count = self.form.add("count", "How many", NumberInput(1, person.count - dividing))
        self.count.set_value({"split": person.count // 2, "lost": 1}.get(command.change, person.count))
        self.lay_out(column(self.form), 360, 110)

    def command(self) -> Command:
        return self._command.but(count=self.count.value())


class CommunitiesDialog(CommandDialog):
    def __init__(self, seat: QtSeat, parent: QWidget) -> None:
        super().__init__(seat, parent, "Communities", "Save")
        self.cards = CardsInput("community", self._form, lambda: {"id": "", "name": "", "regard": "wary"})
        self.cards.set_value(tuple(each.model_dump() for each in seat.play.campaign.communities.values()))
        self.cards.changed.connect(self.check)
        about = label("A community's people share its regard, unless they have their own.", "muted", wrap=True)
        self.lay_out(column(about, scrolling(frame(column(self.cards, None)))), 460, 480)

    @staticmethod
    def _form() -> Form:
        form = Form()
        form.add("name", "Name", LineInput(longest=200))
        form.add("regard", "Regard", ChoiceInput(REGARDS))
        return form

    def command(self) -> Command:
        taken, made = set(self.seat.play.campaign.communities), []
        for values in self.cards.value():
            if not values["name"].strip():
                raise BadInput("Give each a name.")
            made.append(Community(**values | {"id": values["id"] or fresh_id(values["name"], taken)}))
            taken.add(made[-1].id)
        return PutCommunities(communities=tuple(made))
