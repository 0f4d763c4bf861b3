import pytest

from tests.support import tiny
from vtt.engine import PASS, Choose, IssuedCommand, Option, Progress, ReplayError, Roll, Run
from vtt.engine.commands.creatures import AddCreature, Edit, Place, RemoveCreature
from vtt.engine.standing_orders import standing_answer
from vtt.errors import BadInput, Refused
from vtt.model import Spot


def issue(command, **more):
    return IssuedCommand(command=command, scene="inn", **more)


def missed():
    """Ash has missed, and Birch is asked about a riposte."""
    run = Run(tiny.RULESET, tiny.campaign(), issue(tiny.Jab(by="ash", on="birch")))
    run.answer((1,))
    run.answer(PASS)
    return run


def test_a_saved_action_replays_to_the_same_prompt():
    run = missed()
    run.interject(issue(Edit(key=("creatures", "ash"), values={"sheet": tiny.Pluck(pluck=9)}, title="More")))
    again = Run.replay(tiny.RULESET, run.before, Progress.model_validate_json(run.progress.model_dump_json()))
    assert (again.request, again.play.campaign, again.play.events) == (run.request, run.play.campaign, run.play.events)


def test_a_face_that_the_die_lacks_changes_nothing():
    run = Run(tiny.RULESET, tiny.campaign(), issue(tiny.Jab(by="ash", on="birch")))
    with pytest.raises(BadInput, match="d6 has no face 7"):
        run.answer((7,))
    assert isinstance(run.request, Roll) and run.progress.entries == ()


def test_offers_are_gathered_again_after_an_edit():
    run = missed()
    run.interject(issue(Edit(key=("creatures", "birch"), values={"sheet": tiny.Pluck(pluck=0)}, title="Spent")))
    assert run.request is None


def test_removing_someone_involved_ends_the_action():
    with pytest.raises(ReplayError):
        missed().interject(issue(RemoveCreature(who="birch")))


def test_answers_to_other_questions_do_not_fit():
    run = missed()
    with pytest.raises(ReplayError):
        Run.replay(tiny.RULESET, run.before, run.progress.but(issued=issue(tiny.Jab(by="birch", on="ash"))))


def test_the_gm_waives_a_check_and_the_log_says_so():
    apart = Run(tiny.RULESET, tiny.campaign(), issue(Place(who="ash", to=Spot(span="hall")))).play.campaign
    with pytest.raises(Refused, match="Too far"):
        Run(tiny.RULESET, apart, issue(tiny.Jab(by="ash", on="birch")))
    run = Run(tiny.RULESET, apart, issue(tiny.Jab(by="ash", on="birch"), waive=True))
    assert run.play.events[0].lines[0].text == "Too far away."


def test_copies_are_numbered():
    campaign = tiny.campaign()
    for source in ("birch", "birch-2"):
        add = AddCreature(creature=campaign.creatures[source], at=Spot(span="hall"))
        campaign = Run(tiny.RULESET, campaign, issue(add)).play.campaign
    assert [creature.name for creature in campaign.creatures.values()] == ["Ash", "Birch", "Birch 2", "Birch 3"]


@pytest.mark.parametrize(
    ("order", "matters", "answer"),
    [("ask", True, None), ("always", True, "birch.riposte"), ("never", True, PASS), ("always", False, PASS)],
)
def test_standing_orders(order, matters, answer):
    edit = Edit(key=("creatures", "birch"), values={"orders": {"riposte": order}}, title="Order")
    campaign = Run(tiny.RULESET, tiny.campaign(), issue(edit)).play.campaign
    request = Choose("after-miss", "?", (Option("birch", "riposte", "Riposte", matters=matters),))
    assert standing_answer(campaign, request) == answer
