"""A sample full of marked secrets, and which of the marks the players have a right to."""

import re

from tests.support.phones.tables import in_a_fight
from vtt.campaign.effect_list import presets
from vtt.document import Document
from vtt.engine import Play
from vtt.engine.commands.creatures import AddCreature, Edit, Place
from vtt.engine.commands.dice import RollFormula
from vtt.engine.effects.table import NoteEffect
from vtt.geometry import plane
from vtt.mapping import commands as edits
from vtt.mapping.selection import Selection
from vtt.model import Backdrop, Clock, Island, Note, Placement, Spot, with_rows
from vtt.model.condition import ActiveCondition
from vtt.model.people import Community, Person

MARK = re.compile(r"hushed[a-z]*", re.IGNORECASE)
PICTURE = b"a picture"


def marks_in(*things):
    return {mark.lower() for thing in things for mark in MARK.findall(str(thing))}


def prepared(game):
    """A fight with players. Each secret has a word of its own that begins with 'hushed'."""
    document, heroes, foes = in_a_fight(game)

    def edit(*key, **values):
        document.do(Edit(key=key, values=values, title="Prepare hushedstep"))

    def made(table, command):
        before = getattr(document.play().scene, table)
        document.do(command)
        return next(key for key in getattr(document.play().scene, table) if key not in before)

    play = document.play()
    scene, hero, foe = play.scene, heroes["ana"], play.creature(foes[0])
    own, here = ("scenes", scene.id), play.place(hero).span
    dark = next(key for key in play.graph.ways(here) if not scene.spans[key].sky)
    edit("creatures", hero, notes="hushedfate")
    edit("creatures", foe.id, notes="hushedweakness", belongings=("hushedkey",), backstory="hushedpast")
    edit(*own, read_aloud="hushedstory", goal="hushedgoal", story_shared=False)
    edit(*own, name="hushedmapfile", file_name="hushedmapfile")
    edit(*own, "spans", dark, name="hushedglade", explored=False)
    cellar = made("spans", edits.AddRoom(what=Selection.of("spans", here), kind="cellar"))
    edit(*own, "spans", cellar, name="hushedcellar", secret=True)
    chest = made("features", edits.AddPiece(piece="rocks", span=here, at=plane.middle(scene.spans[here].outline)))
    edit(*own, "features", chest, name="hushedchest", secret=True)
    way = next(link for key, link in play.graph.ways(dark).items() if key != here)
    edit(*own, "links", way.id, secret=True)
    for name, span in {"lurker": here, "sniper": here, "warden": dark, "prisoner": cellar}.items():
        hidden = foe.but(name=f"Hushed{name}", conditions=(f"hushed{name}mood",))
        document.do(AddCreature(creature=hidden, at=Spot(span=span), unseen=span == here))
    document.do(AddCreature(creature=foe.but(name="Hushedvillain")))
    document.do(AddCreature(creature=foe.but(name="Hushedtraitor"), at=Spot(span=here)))
    document.do(Place(who="hushedtraitor", to=Spot(span=here), unseen=True))
    edit("creatures", "hushedtraitor", name="Stranger")
    document.do(Place(who="hushedtraitor", to=Spot(span=here), unseen=False))
    edit("notes", "plot", title="hushedplot", text="hushedtwist", scene=scene.id, span=here)
    text = "Ask [[Stranger]] of [[hushedplot|it]]. %%hushedaside%%"
    edit("notes", "hushedtitle", title="A rumour", text=text, shared=True, folder="hushedfolder", span=cellar)
    edit("notes", "handout", title="hushedfile", file_name="hushedfile", text="A letter", shared=True)
    edit("goals", "hushedquest", text="hushedquest", secret=True)
    edit("clocks", "doom", name="husheddoom", secret=True, ticks="round")
    edit(*own, "clocks", "hushedflood", name="The tide", segments=9, ticks="round")
    for key, trigger in presets(document.play(), dark, foe.id).items():
        edit(*own, "triggers", key, **dict(trigger.but(id=key, name="hushedtrigger", round=4)))
    backdrop = Backdrop(picture=document.add_picture(b"hushedbackdrop"), width=900, height=900)
    edit("scenes", "lair", name="hushedlair", order=99, backdrop=backdrop)
    edit("notes", "plot", picture=document.add_picture(b"hushedsketch"))
    document.add_picture(PICTURE)
    if play.ruleset.in_the_sky:
        edit("islands", "far", name="hushedisle", knowledge="secret", at=(40, 40), sinking=9, altitude=9)
        edit("islands", "hushedreef", name="A reef", knowledge="rumoured", danger="husheddanger", at=(-30, 9))
        edit("vessels", "raider", name="hushedraider", in_party=False, island="far")
        edit("communities", "cult", name="hushedcult")
        edit("people", "hermit", name="hushedhermit", lore=("hushedlore",), community="cult", island="far")
        edit("people", "hushedheir", name="A child", known=True, notes="hushedbirth")
    curse = ActiveCondition(name="Dread", length="removed", each_turn=(NoteEffect(note="plot"),))
    edit("creatures", heroes["bo"], active_conditions=(curse,))
    edit("creatures", "hushedwarden", active_conditions=(ActiveCondition(name="hushedwardenhex"),))
    document.do(RollFormula(formula="d20 # hushedroll", by=hero, private=True))
    return document


def _in_sight(scene, creature):
    place = scene.placements.get(creature.id)
    if creature.side == "heroes" or (place and creature.in_party):
        return True
    piece = place and scene.feature_at(place)
    return place and not place.unseen and scene.spans[place.span].known and not (piece and piece.secret)


def told(campaign, scene_id):
    """The marks that the GM, or play, has made public. It is written apart from the filter that it checks."""
    scene = campaign.scenes.get(scene_id)
    if scene is None:
        return set()
    seen = [each for each in campaign.creatures.values() if _in_sight(scene, each)]
    party = [scene.placements[each.id] for each in seen if each.in_party and each.id in scene.placements]
    underfoot = {s.island for s in campaign.scenes.values() for who in s.placements if campaign.creatures[who].in_party}
    people = [each for each in campaign.people.values() if each.known or each.saved or each.id in {c.id for c in seen}]
    return marks_in(
        [(each.name, each.conditions, [one.name for one in each.active_conditions]) for each in seen],
        [(each.notes, each.belongings) for each in seen if "all" in each.revealed and not each.in_party],
        [span.name for span in scene.spans.values() if span.known or any(span.id == each.span for each in party)],
        [each.name for each in scene.features.values() if not each.secret and scene.spans[each.span].known],
        (scene.read_aloud, scene.goal) if scene.story_shared else (),
        () if scene.file_name else scene.name,
        [
            (note.title, note.text, "hushedsketch")
            for note in campaign.notes.values()
            if note.shared and note.title == "hushedplot"
        ],
        [clock.name for clock in (*scene.clocks.values(), *campaign.clocks.values()) if not clock.secret],
        [each.name for each in campaign.islands.values() if each.knowledge != "secret" or each.id in underfoot],
        [goal.text for goal in campaign.goals.values() if not goal.secret],
        [each.name for each in campaign.vessels.values() if each.in_party],
        [scene.bodies[span.body].name for span in scene.spans.values() if span.body and not span.secret],
        [(each.name, each.lore, campaign.communities.get(each.community)) for each in people],
    )


def with_more_secrets(document):
    """The same table, with more that the players don't know of."""
    play = Play(document.ruleset, document.campaign, document.scene_id)
    spans = {place.span for place in play.scene.placements.values()}
    for number, span in enumerate(sorted(spans)):
        foe = next(each for each in play.campaign.creatures.values() if each.sheet)
        play.put(foe.but(id=f"a-spy-{number}", name="Spy", side="foes", player=None))
        play.put(Placement(id=f"a-spy-{number}", span=span, unseen=True))
    for creature in play.campaign.creatures.values():
        if "all" not in creature.revealed:
            play.put(creature.but(notes="Another fate", temperament="coward"))
    clock, scene, campaign = Clock(id="a-raid", name="Raid", secret=True), play.scene, play.campaign
    campaign = campaign.but(
        scenes=with_rows(campaign.scenes, scene.but(clocks=with_rows(scene.clocks, clock), triggers={})),
        clocks=with_rows(campaign.clocks, clock),
        notes=with_rows(campaign.notes, Note(id="a-plan", title="Stranger", scene=scene.id)),
        islands=with_rows(campaign.islands, Island(id="a-rock", name="Rock", knowledge="secret", sinking=1)),
        communities=with_rows(campaign.communities, Community(id="a-guild", name="Guild")),
        people=with_rows(campaign.people, Person(id="a-monk", name="Monk", count=7, community="a-guild")),
    )
    return Document.in_memory(campaign, play.scene_id)
