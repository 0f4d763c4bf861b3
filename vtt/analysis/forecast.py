"""The table that a forecast starts from, and its result in words and as data."""

from typing import Any

from vtt.analysis.fight import MOST_ROUNDS, FightTally
from vtt.engine import Play
from vtt.engine.commands.autopilot import sides_up, tactics_of
from vtt.engine.effects.creatures import awaited
from vtt.engine.people.census import headcount
from vtt.engine.victory import victor, victory_in_words
from vtt.errors import Refused
from vtt.model import with_rows
from vtt.words import counted

USUAL_RUNS = 1_000
MOST_RUNS = 1_000_000


def starting_table(play: Play) -> Play:
    """The scene alone, with nothing kept from the heroes but an ambush. Raises Refused when it holds no fight."""
    party, foes = sides_up(play, tactics_of(play))
    if not party or (not foes and victor(play, party, foes, MOST_ROUNDS)):
        raise Refused(f"There is no fight to forecast: no {'foe' if party else 'hero'} is on their feet in this scene.")
    saved, in_danger, _ = headcount(play.campaign, play.scene_id)
    if play.scene.win_by == "saving" and saved + in_danger < play.scene.win_count:
        people = counted(saved + in_danger, "person", "people")
        raise Refused(f"To win, the heroes must {victory_in_words(play.scene)}, but this scene has {people} to save.")
    scene = play.scene.but(
        features={key: piece.but(secret=False) for key, piece in play.scene.features.items()},
        spans={key: span.but(explored=True, secret=False) for key, span in play.scene.spans.items()},
    )
    creatures = with_rows({}, *play.present(), *awaited(play))
    campaign = play.campaign.but(creatures=creatures, scenes={scene.id: scene}, notes={}, open_numbers=True)
    return Play(play.ruleset, campaign, scene.id, narrate=False)


def assumptions(play: Play) -> str:
    return (
        "This assumes that the autopilot plays both sides; people will play differently. "
        f"{tactics_of(play).assumptions} Staged foes and triggers don't wait for the GM, "
        f"everyone's numbers are known, and a fight is undecided at a stand-off, or after {MOST_ROUNDS} rounds."
    )


def party_by_risk(play: Play, tally: FightTally) -> list[str]:
    """Heroes and allies, the likeliest to die first, and then to drop."""
    party = [creature.id for creature in play.present() if creature.in_party and creature.sheet]
    return sorted(party, key=lambda who: (-tally.died[who], -tally.dropped[who]))


def places_by_risk(play: Play, tally: FightTally) -> list[tuple[str, str, float]]:
    """The spans in which the party drops, the worst first: id, name, and share of the fights."""
    spans = play.scene.spans
    worst = sorted(tally.places, key=lambda span: (-tally.places[span], span))
    return [(span, spans[span].title, tally.places[span] / tally.runs) for span in worst]


def report(play: Play, tally: FightTally) -> dict[str, Any]:
    """A forecast as JSON data."""
    return {
        "scene": play.scene.name,
        "to_win": victory_in_words(play.scene),
        "runs": tally.runs,
        "heroes_win": tally.winners["heroes"],
        "foes_win": tally.winners["foes"],
        "undecided": tally.winners["undecided"],
        "interval": [round(end, 4) for end in tally.interval()],
        "mean_rounds": round(tally.mean_rounds, 2),
        "rounds": {str(rounds): count for rounds, count in sorted(tally.rounds.items())},
        "heroes": [
            {"name": play.name(who), "dropped": tally.dropped[who], "died": tally.died[who]}
            for who in party_by_risk(play, tally)
        ],
        "places": [{"name": name, "dropped": tally.places[span]} for span, name, _ in places_by_risk(play, tally)],
    }
