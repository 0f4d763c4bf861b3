"""The heroes who are not in the scene: bringing one in, and bringing back one who was deleted."""

from typing import ClassVar

from vtt.engine.command import Command, Giver, Refusal
from vtt.engine.commands.creatures import Place
from vtt.engine.events import Event
from vtt.engine.play import Play
from vtt.model import Spot, fresh_id, with_rows, without
from vtt.words import numbered


def by_the_party(play: Play) -> Spot | None:
    """Where a latecomer stands: with the party, or else on any ground that it knows. None with no such ground."""
    scene = play.scene
    party = (scene.spans[place.span] for who, place in scene.placements.items() if play.creature(who).in_party)
    return next((Spot(span=span.id) for span in (*party, *scene.ground_spans()) if span.known and not span.sky), None)


class _DeletedHeroCommand(Command):
    given_by: ClassVar[Giver] = "gm"
    deleted: str
    """The row of `Campaign.deleted_heroes`."""

    def name(self, play: Play) -> str:
        row = play.campaign.deleted_heroes.get(self.deleted)
        return row.creature.name if row else "a hero"

    def barred(self, play: Play) -> Refusal | None:
        kept = self.deleted in play.campaign.deleted_heroes
        return None if kept else Refusal("That hero is no longer among the deleted.", waivable=False)


class ForgetHero(_DeletedHeroCommand):
    tag: ClassVar[str] = "forget-hero"

    def label(self, play: Play) -> str:
        return f"Forget {self.name(play)}"

    async def run(self, play: Play) -> None:
        play.campaign = play.campaign.but(deleted_heroes=without(play.campaign.deleted_heroes, self.deleted))


class BringBackHero(_DeletedHeroCommand):
    """The hero returns as they were deleted, with their player and pinned notes, and joins the party."""

    tag: ClassVar[str] = "bring-back-hero"

    def label(self, play: Play) -> str:
        return f"Bring back {self.name(play)}"

    async def run(self, play: Play) -> None:
        campaign = play.campaign
        row, roster = campaign.deleted_heroes[self.deleted], campaign.creatures
        hero = row.creature
        hero = hero.but(
            id=fresh_id(hero.name, roster) if hero.id in roster else hero.id,
            name=numbered(hero.name, {other.name for other in roster.values()}),
            player=hero.player if hero.player in campaign.players else None,
        )
        notes = [note for key, note in campaign.notes.items() if key in row.notes and not (note.creature or note.span)]
        play.campaign = campaign.but(
            creatures=with_rows(roster, hero),
            deleted_heroes=without(campaign.deleted_heroes, self.deleted),
            notes=with_rows(campaign.notes, *(note.but(creature=hero.id) for note in notes)),
        )
        play.log(Event(text=f"{hero.name} is back", kind="gm", actor=hero.id))
        if spot := by_the_party(play):
            await Place(who=hero.id, to=spot).run(play)
            play.ruleset.effects.join(play, hero.id)
