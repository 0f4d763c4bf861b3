import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.forms import add_to, pick, type_into
from tests.support.window import click, settle
from vtt.ui.app import application
from vtt.ui.forms.choices import AmountInput, ChipsInput, ChoiceInput, MenuInput, SegmentsInput, TicksInput, id_choices
from vtt.ui.forms.groups import Form, OptionalInput, ScoresInput
from vtt.ui.forms.inputs import FlagInput, LineInput, NumberInput, OptionalNumberInput, ParagraphInput, WordsInput
from vtt.ui.forms.lists import CardsInput
from vtt.ui.forms.live import LiveForm

WINDS = {"north": "North", "south": "South"}


@pytest.fixture
def show(qtbot):
    application()

    def shown(widget):
        qtbot.addWidget(widget)
        widget.show()
        widget.activateWindow()
        QTest.qWaitForWindowActive(widget)
        return widget

    return shown


def gust():
    form = Form()
    form.add("name", "Name", LineInput())
    form.add("force", "Force", NumberInput())
    form.add("winds", "Winds", ChipsInput(WINDS))
    return form


@pytest.mark.parametrize(
    ("make", "value", "empty"),
    [
        (LineInput, "<b>Gale</b>", ""),
        (WordsInput, ("a", "b"), ()),
        (ParagraphInput, "One\ntwo", ""),
        (lambda: NumberInput(-5), -3, 0),
        (lambda: OptionalNumberInput("auto"), 0, None),
        (lambda: FlagInput("On"), True, False),
        (lambda: ChoiceInput(WINDS), "south", "north"),
        (lambda: ChoiceInput(WINDS), "not on offer", "north"),
        (lambda: ChoiceInput(WINDS, unlisted="Various"), "south", None),
        (lambda: AmountInput(["will"]), "will", 0),
        (lambda: TicksInput(id_choices(WINDS)), ("south", "north"), ()),
        (lambda: MenuInput(lambda: WINDS, "From ", "nowhere", 100), ("south",), ()),
        (lambda: ChipsInput(WINDS, repeats=True), ("south", "south", "gone"), ()),
        (lambda: ScoresInput({"a": NumberInput(), "b": NumberInput()}), {"b": 2}, {}),
        (lambda: OptionalInput("Some", NumberInput(), 3), 0, None),
        (lambda: CardsInput("a gust", gust), ({"id": 7, "name": "Gale", "force": 2, "winds": ("north",)},), ()),
    ],
)
def test_an_input_gives_back_what_it_was_set_to_and_tells_nobody(show, make, value, empty):
    heard = []
    made = show(make()).on_change(heard.append)
    assert made.set_value(value).value() == value
    assert made.set_value(None).value() == empty
    assert heard == []


def test_an_edit_deep_in_a_list_is_heard_at_the_top(show):
    form, heard = Form(), []
    cards = form.add("gusts", "Gusts", CardsInput("a gust", gust, lambda: {"force": 4}))
    kind = form.add("kind", "Kind", SegmentsInput(WINDS))
    show(form).on_change(heard.append)
    click(cards.add)
    click(cards.add)
    type_into(cards.rows[1].inputs["name"], "Gale ")
    add_to(cards.rows[1].inputs["winds"], "South")
    click(cards.rows[0].remove)
    click(kind.buttons["south"])
    assert heard[-1] == {"gusts": ({"name": "Gale", "force": 4, "winds": ("south",)},), "kind": "south"}


def test_a_row_that_does_not_apply_is_hidden_unless_it_holds_something(show):
    form = gust()
    form.show_rows_by(lambda values: {"force": values["name"] == "Gale"})
    force = show(form).inputs["force"]
    assert not force.isVisible()
    type_into(form.inputs["name"], "Gale")
    assert force.isVisible()
    form.set_value({"name": "Calm", "force": 1})
    assert force.isVisible()
    form.set_value({"name": "Calm"})
    assert not force.isVisible()


def test_a_live_form_writes_finished_edits_and_keeps_what_is_being_typed(show):
    form, written = LiveForm(), []
    name = form.text("Name", lambda: "Gale", written.append)
    wind = form.choice("Wind", WINDS, lambda: ["north", "south"], written.append)
    show(form).refresh()
    assert (name.value(), wind.value()) == ("Gale", None)
    type_into(name, "Squall")
    form.refresh()
    assert (name.value(), written) == ("Squall", [])
    QTest.keyClick(name, Qt.Key.Key_Return)
    pick(wind, "South")
    assert written == ["Squall", "south"]


def test_the_wheel_changes_nothing_that_it_only_passes_over(show):
    form = gust()
    form.add("wind", "Wind", ChoiceInput(WINDS))
    before = show(form).set_value({"force": 5}).value()
    for key in ("force", "wind"):
        at, none = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        turn = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *none, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(form.inputs[key], turn)
    settle()
    assert form.value() == before
