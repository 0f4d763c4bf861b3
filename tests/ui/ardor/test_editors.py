import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QListWidget, QPushButton, QWidget

from tests.support.forms import from_menu, pick, shown, type_into
from tests.support.keep import keep, ranks, rewrite, sheet
from tests.support.window import LEFT, choose, click, settle
from vtt.document import Document
from vtt.model import Spot
from vtt.rules.ardor.actions.attacks import Injure
from vtt.rules.ardor.character.sheet import Aspect, Injury, Tool
from vtt.rules.ardor.combat.state import conflict_of, state_of
from vtt.rules.ardor.content.catalog import skill_list
from vtt.rules.ardor.display import sheet_in_words
from vtt.rules.ardor.rolls.aspects import scene_aspects
from vtt.storage.samples import empty
from vtt.ui.ardor.cast import CastPanel
from vtt.ui.ardor.character import CharacterBuilder
from vtt.ui.ardor.conflict import ConflictDialog, OrderDialog
from vtt.ui.ardor.injuries import InjuryDialog
from vtt.ui.ardor.pool import PoolBuilder
from vtt.ui.ardor.scene_aspects import SceneAspectsDialog
from vtt.ui.ardor.scene_panel import ScenePanel
from vtt.ui.ardor.sheet import ArdorSheetPanel
from vtt.ui.ardor.skills import SkillListEditor
from vtt.ui.forms.action_form import ActionForm
from vtt.ui.shell.palette import menu_entries


@pytest.fixture
def window(table):
    return table(keep())


def panel_of(window, who):
    window.seat.select(who)
    settle()
    return shown(window, ArdorSheetPanel)


def add(traits, name, rank):
    click(traits.add)
    type_into(traits.rows[-1].name, name)
    pick(traits.rows[-1].rank, f"d{rank}")
    return traits.rows[-1]


def train(builder, skill, rank):
    menu = builder.skills.inputs[rank].menu
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().lower() == skill.lower()).trigger()


def test_a_hero_is_built_with_a_new_skill_and_a_portrait(window, monkeypatch):
    document = window.document
    monkeypatch.setattr("vtt.ui.pictures.portrait.choose_portrait", lambda parent: b"picture")
    choose(window, "Table", "New hero")
    builder = shown(window, CharacterBuilder)
    assert not builder.go.isEnabled()
    type_into(builder.name, "山田 <b>")
    click(builder.skill_list)
    skills = shown(window, SkillListEditor)
    click(skills.add)
    type_into(skills.list.rows[-1].name, "aim")
    assert "twice" in skills.fault.text()
    type_into(skills.list.rows[-1].name, "Hawk lore")
    click(skills.go)
    train(builder, "Hawk lore", 12)
    builder.points["max_vigor"].setValue(4)
    lure = add(builder.trait_lists["tools"], "Lure", 8)
    lure.inputs["skills"].menu().popup(lure.mapToGlobal(lure.rect().center()))
    from_menu("Hawk lore")
    add(builder.trait_lists["aspects"], "Far-sighted", 10)
    twin = add(builder.trait_lists["aspects"], "far sighted", 6)
    assert "twice" in builder.fault.text() and not builder.go.isEnabled()
    click(twin.remove)
    click(add(builder.trait_lists["injuries"], "Lost eye", 12).inputs["permanent"])
    add(builder.trait_lists["ammunition"], "Darts", 4)
    click(builder.trait_lists["ammunition"].add)
    click(builder.portrait)
    click(builder.go)

    hero = next(each for each in document.campaign.creatures.values() if each.name == "山田 <b>")
    made = hero.sheet
    assert (hero.side, document.picture(hero.portrait)) == ("heroes", b"picture")
    assert document.play().place(hero.id).span == "road"
    assert (made.skills, made.vigor, made.max_vigor, made.ardor) == ({"hawk-lore": 12}, 4, 4, 3)
    assert made.tools == (Tool(name="Lure", rank=8, skills=("hawk-lore",)),)
    assert made.aspects == (Aspect(name="Far-sighted", rank=10),)
    assert made.injuries == (Injury(name="Lost eye", rank=12, harm="body", permanent=True),)
    assert ranks(made.ammunition) == {"Darts": 4}


def test_saving_a_sheet_unchanged_is_no_step_and_a_change_is_one(window):
    document = window.document
    click(panel_of(window, "wren").edit)
    click(shown(window, CharacterBuilder).go)
    assert document.undo_label is None
    click(panel_of(window, "wren").edit)
    builder = shown(window, CharacterBuilder)
    type_into(builder.name, "Jenny Wren")
    next(each for each in builder.findChildren(QPushButton) if each.accessibleName() == "Remove Aim").click()
    click(builder.go)
    assert (document.play().name("wren"), "aim" in sheet(document, "wren").skills) == ("Jenny Wren", False)
    document.undo()
    assert document.campaign == keep().campaign


def test_a_renamed_skill_keeps_its_ranks(window):
    choose(window, "Table", "Skill list")
    editor = shown(window, SkillListEditor)
    type_into(editor.list.rows[0].name, "Shoot")
    click(editor.list.rows[2].remove)
    click(editor.go)
    assert [skill.name for skill in skill_list(window.seat.play)][:3] == ["Shoot", "Brawl", "Heal"]
    assert panel_of(window, "wren").chips["skills", "aim"].accessibleName() == "Shoot d10"


def test_pips_set_vigor_and_ardor(window):
    panel = panel_of(window, "osric")
    for name, pip in (("vigor", 1), ("ardor", 5), ("ardor", 6)):
        click(panel.pips[name], panel.pips[name].centre(pip))
    assert (panel.figures["vigor"].text(), sheet(window.document, "osric").ardor) == ("1 / 3", 6)


def test_a_compel_and_a_declaration_start_from_an_aspect(window):
    for entry, ardor in (("Compel", 4), ("Make a declaration", 3)):
        click(panel_of(window, "osric").chips["aspects", "Leaves nobody behind"])
        from_menu(entry)
        form = shown(window, ActionForm)
        assert form.action.command.aspect == "Leaves nobody behind"
        click(form.go)
        if window.document.pending:
            click(window.strip.default)
        assert sheet(window.document, "osric").ardor == ardor


def test_the_gm_makes_an_aspect_known_and_players_then_see_it_alone(window):
    click(panel_of(window, "castellan").chips["aspects", "Loyal to the crown"])
    from_menu("Known to the players")
    window.seat.set_for_players(True)
    panel = panel_of(window, "castellan")
    assert list(panel.chips) == [("aspects", "Loyal to the crown")]
    assert not panel.edit.isVisible() and not panel.pips["vigor"].isVisible()


def test_permanent_examples_are_for_a_d12_alone(window):
    window.seat.act(window.seat.play.ruleset.describe(window.seat.play, Injure(who="osric")))
    dialog = shown(window, InjuryDialog)
    assert "Severed arm" not in dialog.examples and not dialog.permanent.isEnabled()
    pick(dialog.rank, "d12")
    click(dialog.examples["Severed arm"])
    click(dialog.go)
    assert sheet(window.document, "osric").injuries == (
        Injury(name="Severed arm", rank=12, harm="body", permanent=True),
    )


def test_players_describe_what_they_dealt_for_nothing_and_what_they_took_for_ardor(window):
    document = window.document
    rewrite(document, "captain", injuries=[Injury(name="Injury", rank=8, described=False, attacker="osric")])
    rewrite(document, "osric", injuries=[Injury(name="Injury", rank=8, described=False, attacker="captain")])
    window.seat.set_for_players(True)
    for victim, ardor in (("captain", 3), ("osric", 2)):
        click(shown(window, ScenePanel).describe)
        dialog = shown(window, InjuryDialog)
        assert dialog.attacker.isEnabled() != dialog.victim.isEnabled()
        click(dialog.examples["Black eye"])
        click(dialog.go)
        assert (ranks(sheet(document, victim).injuries), sheet(document, "osric").ardor) == ({"Black eye": 8}, ardor)
    assert not shown(window, ScenePanel).describe.isVisible()


def test_scene_aspects_are_edited_and_terrain_takes_another_rank(window):
    panel_of(window, "osric")
    click(shown(window, ScenePanel).edit)
    dialog = shown(window, SceneAspectsDialog)
    click(dialog.terrain["Cover"])
    pick(dialog.aspects.rows[0].rank, "d12")
    dialog.places.setCurrentRow(0)
    add(dialog.aspects, "Rain", 6)
    click(dialog.go)
    assert ranks(scene_aspects(window.seat.play, "road")) == {"Cover": 12}
    assert list(shown(window, ScenePanel).chips) == ["Failing light", "Rain", "Cover"]
    click(shown(window, ScenePanel).chips["Cover"])
    assert shown(window, PoolBuilder).dice.pool.sides == (12, 10, 8)


def test_stages_are_planned_ahead_and_the_party_can_be_the_watch(window):
    click(window.tracker.advance)
    dialog = shown(window, ConflictDialog)
    click(dialog.stages.rows[0].remove)
    click(dialog.stages.add)
    pick(dialog.stages.rows[1].beyond, "Leads to Hall")
    click(dialog.plan)
    stages = state_of(window.seat.play).stages
    assert [(stage.name, stage.beyond) for stage in stages] == [("The postern", "kitchens"), ("Stage 2", "hall")]
    assert conflict_of(window.seat.play) is None
    click(window.tracker.advance)
    dialog = shown(window, ConflictDialog)
    pick(dialog.sneaking, "The party keeps watch")
    click(dialog.go)
    assert window.seat.round.subtitle.endswith("against Edda")


def test_the_turn_order_is_the_gms_list(window):
    click(window.tracker.advance)
    click(shown(window, ConflictDialog).kinds.buttons["combat"])
    click(shown(window, ConflictDialog).go)
    click(shown(window, ScenePanel).order)
    dialog = shown(window, OrderDialog)
    click(dialog.order.later)
    dialog.order.list.item(2).setCheckState(Qt.CheckState.Unchecked)
    click(dialog.go)
    assert window.seat.round.order == ("osric", "edda", "wren", "patrol")


def test_foes_are_added_several_at_once_and_unseen(window):
    document = window.document
    click(shown(window, ScenePanel).add)
    cast = shown(window, CastPanel)
    type_into(cast.search, "bandit")
    cast.count.setValue(3)
    pick(cast.span, "In Alder wood")
    click(cast.unseen)
    click(cast.add)
    added = {who: place for who, place in document.play().scene.placements.items() if who.startswith("bandit")}
    assert [(place.span, place.unseen) for place in added.values()] == [("wood", True)] * 3
    assert all(logged.event.private for logged in document.log())
    document.undo()
    assert document.campaign == keep().campaign


def test_a_foe_is_dragged_onto_the_map_without_the_wounds_of_its_model(window):
    rewrite(window.document, "sellsword", vigor=0, injuries=[Injury(name="Gash")])
    cast = window.docks.show("cast")
    type_into(cast.search, "sellsword")
    carried, view = cast.carried(), window.map_view
    view.settle()
    at = QPointF(view.spot_centre(Spot(span="moat")))
    view.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, carried, LEFT, Qt.KeyboardModifier.NoModifier))
    copy = sheet(window.document, "sellsword-2")
    assert (window.seat.play.place("sellsword-2").span, copy.vigor, copy.injuries) == ("moat", 2, ())


def test_a_hero_can_be_built_before_there_is_a_map(table):
    window = table(Document.in_memory(empty("ardor", "New")))
    choose(window, "Table", "New hero")
    type_into(shown(window, CharacterBuilder).name, "Ilse")
    click(shown(window, CharacterBuilder).go)
    assert list(window.seat.play.campaign.creatures) == ["ilse"]
    assert "Cast" in window.toast.text.text()


def test_the_window_offers_nothing_of_the_other_game(window):
    titles = " ".join(found.title for found in menu_entries(window.menuBar().actions())).lower()
    assert "import a hero" in titles
    assert not [word for word in ("an island", "packs", "import foes", "library") if word in titles]


def test_every_control_has_a_name(window):
    panel = panel_of(window, "osric")
    choose(window, "Table", "Add a foe")
    for opener in (lambda: panel.chips["skills", "strike"].click(), panel.edit.click, window.tracker.advance.click):
        opener()
    choose(window, "Table", "Skill list")
    choose(window, "Scene", "Scene aspects")
    ours = [each for each in window.findChildren(QWidget) if type(each).__module__.startswith("vtt.ui.ardor")]
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QListWidget)
    controls = {each for owner in ours for kind in kinds for each in owner.findChildren(kind) if each.isVisible()}
    controls = {each for each in controls if not isinstance(each.parent(), QAbstractSpinBox | QLineEdit)}
    assert len(controls) > 150
    assert not [
        each for each in controls if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ]


def test_the_printed_sheet_holds_all_of_a_hero_and_only_a_foes_trained_skills():
    def items(who):
        page = sheet_in_words.sheet(keep().play(), who)
        return {
            part.name: part.die for block in (*page.left, *page.right) for part in block.parts if hasattr(part, "name")
        }

    assert items("wren").items() >= {"Aim": 10, "Swim": 4, "Yew bow": 8, "Arrows": 8, "A price on her head": 6}.items()
    assert "Swim" not in items("captain") and items("captain")["Strike"] == 10
