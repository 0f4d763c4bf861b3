"""The commands for vessels, and the bodies that stand for them in scenes."""

from contextlib import suppress
from typing import Any, ClassVar

from vtt.engine import Command, Event, Giver, Play, Refusal
from vtt.engine.realm.days import pass_days, stranding
from vtt.engine.realm.islands import decks_of, is_under_way, party_island
from vtt.engine.realm.numbers import realm_numbers
from vtt.engine.realm.routes import is_lost
from vtt.errors import Refused, UserError
from vtt.model import Body, Campaign, Scene, Text, Vessel, VesselKind, fresh_id, with_rows, without
from vtt.model.record import as_bad_input
from vtt.words import counted, numbered


def vessel_named(play: Play, vessel: str) -> Vessel:
    if vessel not in play.campaign.vessels:
        raise Refused("That vessel is no longer in the campaign.")
    return play.campaign.vessels[vessel]


def bodies_of(scene: Scene, vessel: str) -> list[Body]:
    return [body for body in scene.bodies.values() if body.vessel == vessel]


def new_vessel(campaign: Campaign, kind: VesselKind, name: str = "") -> Vessel:
    """A sound vessel with our numbers for its kind, where the party is."""
    name = name or numbered(kind.capitalize(), {each.name for each in campaign.vessels.values()})
    here, usual = party_island(campaign), realm_numbers().vessels[kind].model_dump()
    return Vessel(id=fresh_id(name, campaign.vessels), name=name, kind=kind, island=here.id if here else "", **usual)


def put_vessel(play: Play, vessel: Vessel) -> None:
    """Add or replace a vessel. Its bodies take its name, in every scene."""
    old, vessel = play.campaign.vessels.get(vessel.id), vessel.but(damage=min(vessel.damage, vessel.hull))
    play.campaign = play.campaign.but(vessels=with_rows(play.campaign.vessels, vessel))
    for scene in play.campaign.scenes.values():
        if renamed := [body.but(name=vessel.name) for body in bodies_of(scene, vessel.id) if body.name != vessel.name]:
            play.put(scene.but(bodies=with_rows(scene.bodies, *renamed)))
    if old and old.damage != vessel.damage:
        state = f"has damage {vessel.damage} of {vessel.hull}" if vessel.damage else "is sound again"
        text = f"{vessel.title} {'is wrecked' if vessel.wrecked else state}"
        play.log(Event(text=text, private=not vessel.in_party))


class AddVessel(Command):
    tag: ClassVar[str] = "realm.add-vessel"
    given_by: ClassVar[Giver] = "gm"
    kind: VesselKind

    def label(self, play: Play) -> str:
        return f"Give the party a {self.kind}"

    async def run(self, play: Play) -> None:
        put_vessel(play, new_vessel(play.campaign, self.kind))


class EditVessel(Command):
    tag: ClassVar[str] = "realm.edit-vessel"
    given_by: ClassVar[Giver] = "gm"
    vessel: str
    values: dict[str, Any]
    title: Text

    def label(self, play: Play) -> str:
        return self.title

    async def run(self, play: Play) -> None:
        with as_bad_input():
            put_vessel(play, vessel_named(play, self.vessel).checked(**self.values))


class DeleteVessel(Command):
    """Its bodies stay on their maps, as scenery."""

    tag: ClassVar[str] = "realm.delete-vessel"
    given_by: ClassVar[Giver] = "gm"
    vessel: str

    def label(self, play: Play) -> str:
        return f"Delete {vessel_named(play, self.vessel).title}"

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(vessels=without(play.campaign.vessels, self.vessel))
        for scene in play.campaign.scenes.values():
            if freed := [body.but(vessel="") for body in bodies_of(scene, self.vessel)]:
                play.put(scene.but(bodies=with_rows(scene.bodies, *freed)))


def repair_days(vessel: Vessel) -> int:
    return vessel.damage * realm_numbers().repair_days


class RepairVessel(Command):
    """Mend all its damage, while the days pass."""

    tag: ClassVar[str] = "realm.repair-vessel"
    given_by: ClassVar[Giver] = "gm"
    vessel: str

    def label(self, play: Play) -> str:
        vessel = vessel_named(play, self.vessel)
        return f"Repair {vessel.title} in {counted(repair_days(vessel), 'day')}"

    def barred(self, play: Play) -> Refusal | None:
        vessel = vessel_named(play, self.vessel)
        if is_lost(play.campaign, vessel):
            return Refusal(f"{vessel.title} is lost beneath the clouds.")
        return stranding(play.campaign, repair_days(vessel))

    async def run(self, play: Play) -> None:
        vessel = vessel_named(play, self.vessel)
        pass_days(play, repair_days(vessel))
        put_vessel(play, vessel.but(damage=0))


class NameVessel(Command):
    """Say which vessel a body of this scene is: one of the campaign's, a new one, or with neither only scenery."""

    tag: ClassVar[str] = "realm.name-vessel"
    given_by: ClassVar[Giver] = "gm"
    body: str
    vessel: str = ""
    new: bool = False

    def label(self, play: Play) -> str:
        return "Say which vessel it is"

    async def run(self, play: Play) -> None:
        scene = play.scene
        body = scene.bodies.get(self.body)
        if body is None or body.kind == "island":
            raise Refused("That vessel is no longer on the map.")
        vessel = vessel_named(play, self.vessel) if self.vessel else None
        if self.new:
            vessel = new_vessel(play.campaign, body.kind, body.name).but(island=scene.island)
        play.put(scene.but(bodies=with_rows(scene.bodies, body.but(vessel=vessel.id if vessel else ""))))
        if vessel:
            put_vessel(play, vessel)


async def moor(play: Play, vessel: Vessel, beside: str) -> None:
    """Draw a vessel at the rim nearest to a span, with a gangway, unless the map has it or has no sky to hold it."""
    from vtt.geometry import plane
    from vtt.mapping.edits.ground import Launch
    from vtt.mapping.edits.terrain import AddLink
    from vtt.mapping.free_space import room_beside
    from vtt.mapping.selection import Selection

    scene = play.scene
    if bodies_of(scene, vessel.id) or not (scene.open_sky and scene.spans[beside].outline):
        return
    clear = (13 if vessel.kind == "skyreme" else 7) / scene.span_metres
    at = room_beside(scene, Selection.of("spans", beside), (0, 0), spans=clear)
    shores = [span for span in scene.ground_spans() if span.outline and not (span.roofed or span.secret or span.bridge)]
    shore = min(shores, key=lambda span: plane.distance(span.outline, at), default=None)
    trial = play.fork()
    # On a map that can't take it, the party has still arrived.
    with suppress(UserError):
        await Launch(kind=vessel.kind, at=at, level=shore and shore.level).run(trial)
        deck = next(span for span in trial.scene.ground_spans() if span.body and span.body not in scene.bodies)
        await NameVessel(body=deck.body or "", vessel=vessel.id).run(trial)
        play.campaign = trial.campaign
        if shore:
            await AddLink(a=deck.id, b=shore.id, kind="bridge").run(trial)
            play.campaign = trial.campaign


async def cast_off(play: Play, vessel: Vessel, scene_id: str) -> None:
    """Take a vessel off a map that it has left, unless someone is aboard or the scene is aboard ship."""
    from vtt.mapping.edits.selection import Delete
    from vtt.mapping.selection import Selection

    there = Play(play.ruleset, play.campaign, scene_id, narrate=False)
    scene = there.scene
    decks = decks_of(scene, vessel.id)
    aboard = any(place.span in decks for place in scene.placements.values())
    if decks and not aboard and not is_under_way(scene):
        with suppress(UserError):
            await Delete(what=Selection.of("spans", *sorted(decks))).run(there)
            play.campaign = there.campaign
