"""The reaction strip: the one place where the table is asked anything. It is never modal."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy

from vtt.engine import PASS, Choose, Option, Roll
from vtt.engine.standing_orders import worth_asking
from vtt.errors import BadInput
from vtt.ui import theme
from vtt.ui.panels.offers import OfferButton, Offers, QuestionLabel
from vtt.ui.panels.orders import add_orders
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, button, caption, column, row, set_role, tell, tip
from vtt.ui.widgets.popups import passing_menu
from vtt.words import capitalised


def whose(seat: QtSeat, who: str | None) -> str:
    """Who decides for a creature: 'Wandu (Ana)', 'Kulu (GM)'."""
    campaign = seat.play.campaign
    creature = campaign.creatures.get(who or "")
    if creature is None:
        return "the GM"
    if player := campaign.players.get(creature.player or ""):
        return f"{creature.name} ({player.name})"
    return creature.name if creature.side == "heroes" else f"{creature.name} (GM)"


def open_to(seat: QtSeat, request: Choose) -> list[Option]:
    """The options that this seat may take."""
    options = worth_asking(seat.document.campaign, request)
    return [option for option in options if not seat.for_players or seat.may_play(option.by or "")]


def waiting_for(seat: QtSeat) -> str:
    """Whose choice or roll the table is waiting for; empty when there is none."""
    request = seat.document.request
    if request is None or seat.past is not None:
        return ""
    if isinstance(request, Roll):
        people = [request.by if not seat.for_players or seat.may_play(request.by or "") else None]
    else:
        people = [option.by for option in open_to(seat, request)] or [None]
    return "Waiting for " + ", ".join(dict.fromkeys(whose(seat, who) for who in people))


def by_offer(options: list[Option]) -> list[list[Option]]:
    """Options in groups that share a button: the variants of one creature's offer."""
    groups: dict[tuple[object, ...], list[Option]] = {}
    for option in options:
        groups.setdefault((option.by, option.offer, "" if option.variant_label else option.variant), []).append(option)
    return list(groups.values())


def offer_title(seat: QtSeat, option: Option) -> str:
    creature = seat.play.campaign.creatures.get(option.by or "")
    return f"{creature.name}: {option.label}" if creature and creature.name not in option.label else option.label


def _dice_of(request: Roll) -> str:
    return ", ".join(f"d{die.sides}" for die in request.dice)


def roll_question(seat: QtSeat, request: Roll) -> str:
    who = whose(seat, request.by)
    return f"{capitalised(who)} rolls {_dice_of(request)} {request.why}"


def read_faces(text: str) -> tuple[int, ...]:
    words = re.split(r"[\s,;+]+", text.strip(" ,;+"))
    if not all(word.isdecimal() and len(word) < 7 for word in words):
        raise BadInput("Type the faces as numbers, with a space between them.")
    return tuple(int(word) for word in words)


class ReactionStrip(QFrame):
    """Shows the open request: offers to take or pass, or real dice to type in."""

    def __init__(self, seat: QtSeat) -> None:
        super().__init__()
        self.seat = seat
        self.setProperty("role", "notice")
        self.setAccessibleName("Reactions")
        self.question, self.waiting = QuestionLabel(role="strong"), Elided(role="muted")
        self.faces = QLineEdit(maxLength=4000)
        self.faces.setAccessibleName("Faces rolled")
        self.faces.textEdited.connect(self._typed)
        self.faces.returnPressed.connect(self.enter)
        self.default = button("Pass", self._take_default, "primary")
        self.take_back = button(
            "Take back", lambda: seat.attempt(seat.document.cancel), "flat", about="Abandon the whole action"
        )
        self.offers = Offers()
        self.waiting.setMaximumWidth(theme.px(340))
        top = row(self.question, self.waiting, self.take_back, spacing=10)
        top.setContentsMargins(theme.px(3), 0, 0, 0)
        # A long question gives way to whose choice it is.
        self.question.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.question.setFixedHeight(theme.px(30))
        top.setStretchFactor(self.question, 1)
        self.setLayout(column(top, row(self.offers, self.faces, self.default, spacing=10), margin=6, spacing=1))
        seat.changed.connect(self.refresh)
        self.refresh()

    @property
    def buttons(self) -> list[OfferButton]:
        return self.offers.buttons

    def refresh(self) -> None:
        request = self.seat.document.request
        if self.isAncestorOf(self.window().focusWidget()):
            # Or the focus would move on to some other panel, as the part that has it is hidden.
            self.setFocus()
        self.offers.put([])
        self.faces.clear()
        self.faces.hide()
        self.default.hide()
        self.offers.show()
        set_role(self.waiting, "muted")
        self.waiting.setText(waiting_for(self.seat))
        self.question.setText("" if request is None else "The GM is deciding")
        self.take_back.setVisible(not self.seat.for_players)
        if isinstance(request, Choose):
            self._ask_choice(request)
        elif request is not None and (not self.seat.for_players or self.seat.may_play(request.by or "")):
            self._ask_faces(request)

    def advise(self) -> None:
        """Show what the offers buy, now that it has been worked out."""
        if isinstance(self.seat.document.request, Choose):
            self.refresh()

    def _ask_choice(self, request: Choose) -> None:
        options = open_to(self.seat, request)
        if not options:
            return
        self.question.setText(request.question)
        self.offers.put([self._offer_button(n, variants, request) for n, variants in enumerate(by_offer(options), 1)])
        if request.default == PASS:
            self.default.setText(f"{caption(request.pass_label)}\n(Enter)")
            self.default.setAccessibleName(request.pass_label)
            self.default.show()

    def _offer_button(self, number: int, variants: list[Option], request: Choose) -> OfferButton:
        first, seat = variants[0], self.seat
        creature = seat.play.campaign.creatures.get(first.by or "")
        player = seat.play.campaign.players.get(creature.player or "") if creature else None
        title = offer_title(seat, first)
        worth = seat.adviser.on_option(first) if seat.sees_odds and len(variants) == 1 else ""
        suggested = any(option.id == request.default for option in variants)
        note = " · ".join(filter(None, [first.cost, worth, "Enter" if suggested else ""]))
        made = OfferButton(title, note, number, suggested=suggested, colour=player.colour if player else "")
        about = [title, note, first.tip]
        if len(variants) == 1:
            made.clicked.connect(lambda: seat.answer(first.id))
        else:
            menu = QMenu(made)
            for option in variants:
                menu.addAction(caption(option.variant_label), partial(seat.answer, option.id)).setToolTip(
                    tip(option.tip)
                )
            made.setMenu(menu)
        if request.default == PASS and first.by is not None:
            made.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            made.customContextMenuRequested.connect(lambda at: self._show_orders(made, first))
            about.append("Right-click for a standing order.")
        made.setToolTip(tip("\n".join(filter(None, about))))
        return made

    def _show_orders(self, near: OfferButton, option: Option) -> None:
        menu = passing_menu(self, self.seat.changed)
        add_orders(menu, self.seat, option.by or "", option.offer, option.label)
        menu.popup(near.mapToGlobal(near.rect().center()))

    def _ask_faces(self, request: Roll) -> None:
        dice = _dice_of(request)
        self.question.setText(roll_question(self.seat, request))
        if len(request.dice) == 1 and request.dice[0].sides <= 12:
            self.offers.put([OfferButton(str(face)) for face in range(1, request.dice[0].sides + 1)])
            for face, made in enumerate(self.offers.buttons, 1):
                made.clicked.connect(partial(self._give_face, face))
        else:
            self.offers.hide()
        self.faces.setPlaceholderText("Type the face" if len(request.dice) == 1 else f"Type the faces in order: {dice}")
        self.faces.setMaximumWidth(theme.px(130) if self.offers.isVisibleTo(self) else theme.px(4000))
        self.faces.show()
        self.default.setText("Roll for me")
        self.default.setAccessibleName("Roll for me")
        self.default.show()

    def _give_face(self, face: int) -> None:
        self.seat.answer((face,))

    def _typed(self, text: str) -> None:
        """Go on without Enter as soon as the faces can't be the start of anything longer."""
        request = self.seat.document.request
        words = text.split()
        if not (isinstance(request, Roll) and len(words) == len(request.dice) and words[-1].isdecimal()):
            return
        if len(words[-1]) > 6 or int(words[-1]) * 10 > request.dice[-1].sides:
            self.enter()

    def _take_default(self) -> None:
        request = self.seat.document.request
        if isinstance(request, Roll):
            self.seat.attempt(self.seat.document.roll_for_me)
        elif request is not None and open_to(self.seat, request):
            self.seat.answer(request.default)

    def enter(self) -> None:
        """Pass, take the suggestion, or hand in the typed faces."""
        request = self.seat.document.request
        if not isinstance(request, Roll):
            self._take_default()
        elif self.faces.isVisibleTo(self):
            try:
                faces = read_faces(self.faces.text())
                request.check(faces)
            except BadInput as error:
                tell(self.waiting, str(error), "error")
                self.faces.selectAll()
            else:
                self.seat.answer(faces)

    def press(self, number: int) -> None:
        if number <= len(self.offers.buttons):
            self.offers.buttons[number - 1].click()
