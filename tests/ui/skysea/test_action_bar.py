"""Every kind of action can be taken with the mouse, through the action bar's menu, its form and the strip."""

from PySide6.QtWidgets import QApplication, QMenu

from tests.support.forms import shown
from tests.support.skysea import Table, foe, hero, staged
from tests.support.window import click, entry, settle
from vtt.model import Spot
from vtt.rules.skysea.actions.base import ACTION_RULES, TakeAction
from vtt.rules.skysea.character.edits import LayArm
from vtt.rules.skysea.content.catalog import core
from vtt.rules.skysea.content.schema import Item
from vtt.rules.skysea.space.falling import Fall
from vtt.scenarios.layout import laid_out
from vtt.ui.forms.action_form import ActionForm


def everything_possible():
    gifted = {"abilities": ["call-wind", "dark-magic", "gaze", "vessel", "feint", "war-cry"], "items": [*core(Item)]}
    play = staged(
        {"first-aid": True},
        mage=hero("matreyu", held=[], stowed=["dagger"], stamina=1, **gifted),
        priest=hero("chom", held=["staff"], **gifted),
        captive=hero("chom"),
        archer=hero("matreyu", held=["bow"], height=1),
        gunner=hero("chom", held=["kotharian-spear", "ancient-stick"], in_threshold=True),
        dying=hero("chom", life=0),
        dead=hero("chom", life=0, soul="detached"),
        faller=hero("chom"),
        kulu=foe(held=[], regard="wary"),
        bird=foe("storm-shrike", flying=True, height=2),
    )
    play.put(laid_out(play.scene))
    table = Table(play)
    table.do(LayArm(arm="dagger", span="lane"))
    table.do(Fall(who="faller", to=Spot(span="void")))
    table.answer()
    table.act("archer", "hide", None, 8)
    table.act("kulu", "grab", "captive", 6)
    table.answer()
    table.answer("kulu.hold", 8)
    table.pass_all()
    return table


def pick(menu, action):
    found = entry(menu, action.group) if action.group else None
    if found:
        menu.setActiveAction(found)
        click(menu, menu.actionGeometry(found).center())
        menu = QMenu.menuInAction(found)
    item = next(each for each in menu.actions() if each.data() == action.id)
    menu.setActiveAction(item)
    click(menu, menu.actionGeometry(item).center())


def take(window, action):
    document = window.document
    click(window.action_bar.more)
    pick(QApplication.activePopupWidget(), action)
    if action.fields:
        click(shown(window, ActionForm).go)
    while document.pending:
        simple = [button for button in window.strip.buttons if not button.menu()]
        click(simple[0] if simple else window.strip.default)


def test_every_action_can_be_taken_with_the_mouse(table):
    scene = everything_possible()
    window, done = table(scene.document), set()

    def try_all(who, *, keep=None):
        window.seat.select(who)
        settle()
        for action in list(window.action_bar.offered):
            rule = action.command.action if isinstance(action.command, TakeAction) and not action.refusal else None
            if rule and (rule == keep if keep else rule not in done):
                before, label = scene.document.campaign, action.command.label(scene.play)
                take(window, action)
                assert scene.document.undo_label == label
                done.add(rule)
                if not keep:
                    scene.document.undo()
                    assert scene.document.campaign == before

    for who in ("mage", "priest", "archer", "gunner", "dying", "dead", "kulu", "bird"):
        try_all(who)
    try_all("mage", keep="mageblade")
    try_all("mage")
    # A lone Strike First is for scenarios; the table rolls it together.
    assert set(ACTION_RULES) - done == {"strike-first"}
