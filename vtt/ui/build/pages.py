"""What the inspector shows for each kind of selection."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QCursor

from vtt.campaign.vessels import NameVessel
from vtt.engine.commands.creatures import Edit, to_height, to_stance
from vtt.geometry import plane
from vtt.mapping.commands import (
    Conceal,
    FitDoors,
    KeepSecret,
    Paint,
    Raise,
    SetLinks,
    SetPieces,
    SetRoofs,
    SetSky,
    Widen,
)
from vtt.mapping.edits.bridges import Deck, has_deck
from vtt.mapping.edits.terrain import thresholds_on
from vtt.mapping.pieces import BRIDGE_WIDTHS, GROUNDS, PICTURED, PIECES, terrain_words
from vtt.mapping.selection import Selection, spans_of
from vtt.model import SIDE_NAMES, Feature, LinkKind, Scene, Side, Span, Stance, graph_of
from vtt.ui.build import overlay
from vtt.ui.build.actions import DOOR_RULE, DOORS, LINK_RULES, SECRET_RULE, THRESHOLD_RULE, Actions
from vtt.ui.build.state import BuildState
from vtt.ui.build.tools.drags import COMPASS
from vtt.ui.forms.live import LiveForm
from vtt.words import counted

_LEVELS = (-1000, 1000)
_LINKS = {kind: kind.capitalize() for kind in LINK_RULES}
_FACINGS: dict[float | None, str] = {None: "Every side", **{45.0 * n: f"The {way}" for n, way in enumerate(COMPASS)}}
_STANCES: dict[Stance, str] = {"standing": "Standing", "flying": "Flying", "floating": "Floating"}


def neighbours(scene: Scene, what: Selection) -> dict[str, str]:
    """The links of a lone selected span, each with the name of the ground at its far end."""
    ways = graph_of(scene).ways(what.spans[0]) if what.spans and len(what.items) == 1 else {}
    return {link.id: scene.spans[other].name or "unnamed" for other, link in ways.items() if not scene.spans[other].sky}


class InspectorPage(LiveForm):
    """The page for one selection, which is replaced when that changes."""

    def __init__(self, build: BuildState, actions: Actions) -> None:
        super().__init__()
        self.build, self.verbs, self.what = build, actions, build.selection.within(build.scene)
        what = self.what
        if not what:
            self._scene()
        elif what.spans:
            self._island() if what.is_whole(build.scene) and len(what.whole_bodies(build.scene)) == 1 else self._spans()
        elif what.features:
            self._pieces()
        elif what.creatures:
            self._tokens()
        else:
            self._links()
        self.refresh()

    @property
    def scene(self) -> Scene:
        return self.build.scene

    def _title(self, kind: str, item: str) -> None:
        if kind == "bodies" or (len(self.what.items) == 1 and kind != "links"):
            self.text(
                "Name", partial(self.build.name_of, kind, item), partial(self.build.rename, kind, item), title=True
            )
        else:
            self.words(lambda: self.build.title(self.what), "strong")

    def _scene(self) -> None:
        build, key = self.build, ("scenes", self.scene.id)

        def rename(name: str) -> None:
            build.do(Edit(key=key, values={"name": name}, title="Rename the scene"))

        def sky(**values: Any) -> None:
            build.do(SetSky(span_metres=self.scene.span_metres, open_sky=self.scene.open_sky).but(**values))

        self.text("Scene's name", lambda: self.scene.name, rename, title=True)
        self.words(self._summary)
        about = "Off indoors and on a mainland, where there is no sky round the spans to cross or fall into."
        self.flag("Open sky round the ground", lambda: [self.scene.open_sky], lambda on: sky(open_sky=on), about)
        about = "The map's scale: the width of a stamped span, and of a span of open sky."
        width = self.number(
            "A span's width", 1, 1000, lambda: self.scene.span_metres, lambda m: sky(span_metres=m), about
        )
        width.setSuffix(" m")

    def _summary(self) -> str:
        scene = self.scene
        ground = len(scene.ground_spans())
        if not ground:
            what = "an island" if scene.open_sky else "a place"
            return f"Nothing here yet. Draw a loop on the map, stamp a span, or generate {what}."
        counts = counted(ground, "span"), counted(len(scene.features), "piece"), counted(len(scene.placements), "token")
        return " · ".join(counts) + "\nSelect something to change it."

    # Ground

    def _chosen_spans(self) -> list[Span]:
        return [self.scene.spans[span] for span in self.what.spans]

    def _level(self, name: str, spans: Selection, about: str, *, whole: bool) -> None:
        def lowest() -> int:
            return min(self.scene.spans[span].level for span in spans.within(self.scene).spans)

        self.number(
            name, *_LEVELS, lowest, lambda to: self.build.do(Raise(what=spans, by=to - lowest(), whole=whole)), about
        )

    def _ground_and_secrecy(self, spans: Selection) -> None:
        do, chosen = self.build.do, self._chosen_spans
        grounds = {ground: ground.capitalize() for ground in GROUNDS}
        self.choice("Ground", grounds, lambda: (s.ground for s in chosen()), lambda g: do(Paint(what=spans, ground=g)))
        about = "The players see only mist there, and nobody in it, until one of the party enters."
        self.flag(
            "Unexplored",
            lambda: (not s.explored for s in chosen()),
            lambda on: do(Conceal(what=spans, hidden=on)),
            about,
        )
        self._secret()

    def _secret(self) -> None:
        what = self.what.but(creatures=())
        self.flag("Secret", self.verbs.secrets, lambda on: self.build.do(KeepSecret(what=what, secret=on)), SECRET_RULE)

    def _room_buttons(self) -> None:
        """A button for each kind of room that the selection can be given."""
        rooms = self.verbs.rooms.items()
        entries = [(kind.capitalize(), action.trigger) for kind, action in rooms if self.verbs.hosts(kind)]
        if entries:
            self.heading("Add a room")
            self.buttons(*entries)

    def _roof(self, spans: Selection) -> None:
        def roof(on: bool) -> None:
            self.build.do(SetRoofs(what=spans, roofed=on))

        about = "A room, cellar or cave. It is entered, seen into and shot into only along its links."
        self.flag("Roofed", lambda: (span.roofed for span in self._chosen_spans()), roof, about)

    def _bridge_width(self, span: str) -> None:
        def widen(metres: int) -> None:
            self.build.do(Widen(span=span, metres=metres))

        about = "Or drag one of its sides."
        self.number("Width", *BRIDGE_WIDTHS, lambda: Deck.of(self.scene.spans[span]).width, widen, about).setSuffix(
            " m"
        )

    def _spans(self) -> None:
        verbs, spans, first = self.verbs, Selection.of("spans", *self.what.spans), self.what.spans[0]
        alone = len(spans.spans) == 1
        self._title("spans", first)
        if alone:
            self.words(lambda: self._about_span(self.scene.spans[first]))
            self.words(lambda: "Nobody can reach this span on foot." * (first in self.build.cut_off), "error")
        about = "In vertical spans. Lowering the ground under someone offers the fall."
        if not all(span.piece for span in self._chosen_spans()):
            self._level("Level" if alone else "Lowest level", spans, about, whole=spans.is_whole(self.scene))
        if alone and has_deck(self.scene.spans[first]):
            self._bridge_width(first)
        self._ground_and_secrecy(spans)
        fixed = any(span.bridge or span.piece for span in self._chosen_spans())
        if not fixed:
            self._roof(spans)
        self.buttons(*(() if fixed else (verbs.split if alone else verbs.merge,)), verbs.duplicate, verbs.delete)
        self._room_buttons()
        if links := neighbours(self.scene, self.what):
            self.heading("Links")
        for link, name in links.items():
            self._link_kind(f"To {name}", Selection.of("links", link))
            if self.scene.spans[first].roofed:
                self._door(f"Door to {name}", Selection.of("links", link))
        if alone and (body := self.scene.bodies.get(self.scene.spans[first].body or "")):
            self.heading(body.kind)
            self.text(
                f"{body.kind.capitalize()}'s name",
                partial(self.build.name_of, "bodies", body.id),
                partial(self.build.rename, "bodies", body.id),
            )
            self._which_vessel(body.id)
            if len(spans_of(self.scene, body.id)) > 1:
                self.buttons(verbs.whole)

    def _which_vessel(self, body: str) -> None:
        if (kind := self.scene.bodies[body].kind) == "island":
            return
        seat = self.build.seat

        def choices() -> dict[str | None, str]:
            alike = [(key, each.title) for key, each in seat.play.campaign.vessels.items() if each.kind == kind]
            return dict([("", "Only scenery"), *alike, (None, "A new one of the party's")])

        def name(vessel: str | None) -> None:
            if seat.do(NameVessel(body=body, vessel=vessel or "", new=vessel is None)):
                made.offer(choices(), self.scene.bodies[body].vessel)

        about = "One of the campaign's vessels has the same name, places and damage in every scene."
        made = self.choice("Vessel", choices(), lambda: [self.scene.bodies[body].vessel], name, about)

    def _about_span(self, span: Span) -> str:
        over = [self.scene.spans[lower].name for lower in span.over if not self.scene.spans[lower].sky]
        size = f"{round(plane.width(span.outline))} m across" if span.host else overlay.size_words(span.outline)
        size = f"A bridge, {Deck.of(span).length:.0f} m long" if has_deck(span) else size
        return size + (f" · over {', '.join(over)}" if over else "")

    def _island(self) -> None:
        verbs, spans = self.verbs, Selection.of("spans", *self.what.spans)
        self._title("bodies", self.what.whole_bodies(self.scene)[0])
        self.words(lambda: f"{counted(len(spans.spans), 'span')}, which move, rise and sink with everyone aboard.")
        self._level("Lowest level", spans, "The whole island rises or sinks. Nobody aboard falls.", whole=True)
        self._ground_and_secrecy(spans)
        self._which_vessel(self.what.whole_bodies(self.scene)[0])
        self.buttons(verbs.turn_left, verbs.turn_right)
        self.buttons(verbs.merge, verbs.duplicate, verbs.delete)

    # Links

    def _link_kind(self, name: str, links: Selection) -> None:
        def kinds() -> list[LinkKind]:
            return [self.scene.links[link].kind for link in links.links]

        about = "\n".join(f"{kind.capitalize()}: {rule}" for kind, rule in LINK_RULES.items())
        self.choice(name, _LINKS, kinds, lambda kind: self.build.do(SetLinks(what=links, kind=kind)), about)

    def _door(self, name: str, links: Selection) -> None:
        self.choice(
            name,
            DOORS,
            lambda: [self.scene.links[link].door for link in links.links],
            lambda door: self.build.do(FitDoors(what=links, door=door)),
            DOOR_RULE,
        )

    def _links(self) -> None:
        what = self.what
        self._title("links", what.links[0])
        self._link_kind("Kind", what)
        self.words(lambda: LINK_RULES[self.scene.links[what.links[0]].kind] * (len(what.links) == 1))
        self.flag(
            "Threshold",
            lambda: (bool(thresholds_on(self.scene, link)) for link in what.links),
            lambda on: self.build.do(SetLinks(what=what, kind="threshold" if on else "no-threshold")),
            THRESHOLD_RULE,
        )
        self._door("Door", what)
        self._secret()
        if any(self.scene.links[link].added for link in what.links):
            self.buttons(self.verbs.delete)

    # Pieces

    def _pieces(self) -> None:
        def pieces() -> list[Feature]:
            return [self.scene.features[feature] for feature in self.what.features]

        def each(field: str) -> Callable[[], list[Any]]:
            return lambda: [getattr(piece, field) for piece in pieces()]

        def setter(field: str) -> Callable[[object], bool]:
            return lambda value: self.build.do(SetPieces(what=self.what.but(creatures=()), values={field: value}))

        def facings() -> list[float | None]:
            return [None if facing is None else round(facing / 45) % 8 * 45.0 for facing in each("facing")()]

        self._title("features", self.what.features[0])
        if len(self.what.features) == 1:
            self.words(lambda: self._about_piece(pieces()[0]))
        looks = {name: piece.name for name, piece in PIECES.items()}
        looks |= PICTURED if all(each("picture")()) else {}
        self.choice("Drawn as", looks, each("piece"), setter("piece"), "Its look alone: its rules stay as below.")
        self.number("Turned by", 0, 359, lambda: pieces()[0].angle, setter("angle"), "Degrees clockwise.").setSuffix(
            "°"
        )
        about = "Of its usual length and width. Its floors grow with it."
        size = self.number(
            "Size", 50, 500, lambda: round(pieces()[0].size * 100), lambda n: setter("size")(n / 100), about
        )
        size.setSuffix("%")
        size.setSingleStep(10)
        self._secret()
        self._room_buttons()
        self.heading("To the rules")
        self.flag("Cover", each("cover"), setter("cover"), "Something to hide behind.")
        facing = self.choice(
            "Hides from", _FACINGS, facings, setter("facing"), "Or drag the piece's handle on the map."
        )
        self.only_if(facing, lambda: any(each("cover")()))
        about = "How many can stand in it and bar the way."
        holds = self.number("Threshold for", 0, 100, lambda: pieces()[0].threshold, setter("threshold"), about)
        holds.setSpecialValueText("No threshold")
        height = self.number("High ground", 0, 100, lambda: pieces()[0].height, setter("height"), "In vertical spans.")
        height.setSpecialValueText("None")
        stairs = self.flag(
            "Has a way up", each("stairs"), setter("stairs"), "Stairs or a ladder, so it needs no climb."
        )
        self.only_if(stairs, lambda: any(each("height")()))
        self.buttons(self.verbs.duplicate, self.verbs.delete)

    def _about_piece(self, piece: Feature) -> str:
        link = self.scene.links.get(piece.link or "")
        beyond = self.scene.spans[link.other(piece.span)] if link else None
        way = f", on the way to {beyond.name}" if beyond and beyond.piece != piece.id else ""
        return f"{terrain_words(piece).capitalize()}\nIn {self.scene.spans[piece.span].name}{way}"

    # Tokens

    def _tokens(self) -> None:
        build, what, who = self.build, Selection.of("creatures", *self.what.creatures), self.what.creatures[0]
        self._title("creatures", who)
        if len(what.creatures) == 1:
            self._token(who)
        unseen = self.flag(
            "Unseen by the players",
            lambda: (self.scene.placements[each].unseen for each in what.creatures),
            lambda on: build.do(Conceal(what=what, hidden=on)),
            "Staged: it comes into view when it acts on the party, or when you reveal it.",
        )
        self.only_if(unseen, lambda: not any(build.seat.play.creature(each).in_party for each in what.creatures))
        self.buttons(self.verbs.duplicate, self.verbs.delete)
        if len(what.creatures) == 1:
            more = ("More…", lambda: build.menus.show_for_creature(who, QCursor.pos()))
            self.buttons(("Sheet, in Play", partial(build.seat.set_building, False)), more)

    def _token(self, who: str) -> None:
        seat = self.build.seat

        def join(side: Side) -> None:
            title = f"{seat.play.name(who)} joins the {SIDE_NAMES[side].lower()}"
            seat.do(Edit(key=("creatures", who), values={"side": side}, title=title, logged=True))

        def lift(height: int) -> None:
            seat.do(to_height(seat.play, who, height))

        def hold(stance: Stance) -> None:
            if command := to_stance(seat.play, who, stance):
                seat.do(command)
            else:
                seat.say("There is nothing to stand on there.")

        self.words(lambda: f"In {self.scene.spans[seat.play.place(who).span].name or 'the open sky'}")
        self.choice("Side", SIDE_NAMES, lambda: [seat.play.creature(who).side], join)
        low = _LEVELS[0] if self.scene.spans[seat.play.place(who).span].sky else 0
        self.number(
            "Height", low, _LEVELS[1], lambda: seat.play.place(who).height, lift, "Vertical spans above its ground."
        )
        self.choice("Is", _STANCES, lambda: [seat.play.place(who).stance], hold)
