"""The passing of days. Whatever takes time calls `pass_days`; the clocks follow when its command ends."""

from vtt.engine.command import Refusal
from vtt.engine.events import Event
from vtt.engine.people.fates import sink_people
from vtt.engine.people.town import at_work, days_to_go, work
from vtt.engine.play import Play
from vtt.engine.realm.islands import altitude_after, days_left, party_in, party_scenes, scenes_on
from vtt.engine.realm.known import knowledge_of
from vtt.model import Campaign, Island, with_rows
from vtt.words import counted, listed

_LAST_DAYS = 3
"""The log tells of the scene's own island, and of others only once they have so few days left."""


def pass_days(play: Play, days: int) -> None:
    """Move the calendar on, and all that goes by it. It stops whenever an island goes under or a building stands."""
    while days > 0:
        stride = min([days, *filter(None, map(days_left, play.campaign.islands.values()))])
        stride = min([stride, *(days_to_go(play.campaign, each) for each in at_work(play.campaign))])
        days -= stride
        play.campaign = play.campaign.but(day=play.campaign.day + stride)
        play.log(Event(text=f"Day {play.campaign.day} dawns", kind="round"))
        _sink_islands(play, stride, told=not days)
        work(play, stride)


def _sink_islands(play: Play, days: int, *, told: bool) -> None:
    for island in play.campaign.islands.values():
        if (altitude := altitude_after(island, days)) != island.altitude:
            moved = island.but(altitude=altitude, sank_from=max(island.sank_from, island.altitude))
            put_island(play, moved)
            left = days_left(moved)
            if told and not moved.sunk and (island.id == play.scene.island or (left and left <= _LAST_DAYS)):
                news = f"sinks: {counted(left, 'day')} left" if left else f"rises to altitude {altitude}"
                private = knowledge_of(play.campaign)[island.id] != "known"
                play.log(Event(text=f"{island.title} {news}", kind="gm", private=private))


def put_island(play: Play, island: Island) -> None:
    """Add or replace an island. If that takes it beneath the clouds, all that is on it goes too."""
    old = play.campaign.islands.get(island.id)
    play.campaign = play.campaign.but(islands=with_rows(play.campaign.islands, island))
    if island.sunk and old and not old.sunk:
        _go_under(play, island)


def _go_under(play: Play, island: Island) -> None:
    """Its scenes, and the vessels that lie there, are lost for as long as it is sunk. They need no change."""
    campaign = play.campaign
    private = knowledge_of(campaign)[island.id] == "secret"
    play.log(Event(text=f"{island.title} goes beneath the clouds", kind="round", private=private))
    if heroes := [play.name(who) for scene in scenes_on(campaign, island.id) for who in party_in(campaign, scene)]:
        play.log(Event(text=f"It takes {listed(heroes)} down with it, unless they leave at once", kind="round"))
    elif lost := [each.title for each in campaign.vessels.values() if each.island == island.id and each.in_party]:
        play.log(Event(text=f"Lost with it: {listed(lost)}", kind="round", private=private))
    sink_people(play, island, party_there=bool(heroes), secret=private)


def stranding(campaign: Campaign, days: int, leaving: tuple[str, ...] = ()) -> Refusal | None:
    """A warning, if an island would go under in so many days with heroes on it, other than those who are leaving."""
    for scene in party_scenes(campaign):
        island, staying = campaign.islands.get(scene.island), set(party_in(campaign, scene)) - set(leaving)
        if island and staying and (left := days_left(island)) and left <= days:
            names = listed(sorted(campaign.creatures[who].name for who in staying))
            return Refusal(f"{island.title} goes under in {counted(left, 'day')}, with {names} on it.")
    return None
