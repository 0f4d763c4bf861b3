"""A copy of the campaign for the players."""

from collections.abc import Callable

from vtt.document.merge import settled
from vtt.engine import Play
from vtt.engine.realm.islands import with_islands
from vtt.engine.secrets import players_view
from vtt.model import Campaign
from vtt.model.public_ids import with_public_ids
from vtt.storage.campaign_file.rows import Batch, Contents
from vtt.storage.campaign_file.store import Store, hashes_in
from vtt.storage.references import mended


def known_to_players(play: Play) -> Campaign:
    """The players' view, less what their screen merely doesn't draw: a file can be read in other ways."""
    return with_public_ids(_drawn(play))


def _drawn(play: Play) -> Campaign:
    view = players_view(play)
    if play.ruleset.in_the_sky:
        view.campaign = with_islands(view.campaign)
    scene = view.scene
    occupied = {place.span for place in scene.placements.values()}
    spans = {key: span for key, span in scene.spans.items() if span.explored or span.sky or key in occupied}
    whole = play.scene
    secret_way = any(link.secret for link in whole.links.values())
    if all(span.known or span.sky for span in whole.spans.values()) and not secret_way:
        return view.campaign
    bodies = {key: scene.bodies[key] for key in sorted({span.body for span in spans.values() if span.body})}
    bare = scene.but(spans=spans, bodies=bodies, backdrop=None, walls=(), doors=())
    return settled(play.ruleset, mended(view.campaign.but(scenes={scene.id: bare})), view.campaign)


def players_store(play: Play, picture: Callable[[str], bytes | None]) -> Store:
    """The party and the play's scene, with no history and only the pictures that those use."""
    store = Store(Contents.new(known_to_players(play)))
    records = Batch.between(None, store.contents).records.values()
    for name in sorted(hashes_in(b"".join(filter(None, records)))):
        if data := picture(name):
            store.add_picture(data)
    return store
