"""The reaction strip: the one place where the table is asked anything. It is never modal."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy

from vtt.engine import Choose, Roll
from vtt.errors import BadInput
from vtt.seats import Prompt, PromptOffer
from vtt.seats.orders import may_pass_this_round, pass_this_round
from vtt.ui import theme
from vtt.ui.panels.offers import OfferButton, Offers, QuestionLabel
from vtt.ui.panels.orders import add_orders
from vtt.ui.seat import QtSeat
from vtt.ui.widgets import Elided, button, called, caption, column, row, set_role, tell, tip
from vtt.ui.widgets.popups import passing_menu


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
        self.faces = called("Faces rolled", QLineEdit(maxLength=4000))
        self.faces.textEdited.connect(self._typed)
        self.faces.returnPressed.connect(self.enter)
        self.default = button("Pass", self._take_default, "primary")
        about = "Pass, and don't ask about these reactions again until the round is over"
        self.not_this_round = button("Not this round", self._pass_this_round, about=about)
        self.take_back = button("Take back", seat.cancel, "flat", about="Abandon the whole action")
        self.offers = Offers()
        self.waiting.setMaximumWidth(theme.px(340))
        self.tools = row()
        top = row(self.question, self.waiting, self.tools, self.take_back, spacing=10)
        top.setContentsMargins(theme.px(3), 0, 0, 0)
        # A long question gives way to whose choice it is.
        self.question.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.question.setFixedHeight(theme.px(28))
        top.setStretchFactor(self.question, 1)
        self.setLayout(
            column(top, row(self.offers, self.faces, self.not_this_round, self.default, spacing=8), margin=4, spacing=1)
        )
        seat.changed.connect(self.refresh)
        self.refresh()

    @property
    def buttons(self) -> list[OfferButton]:
        return self.offers.buttons

    def refresh(self) -> None:
        prompt = self.seat.prompt
        if self.isAncestorOf(self.window().focusWidget()):
            # Or the focus would move on to some other panel, as the part that has it is hidden.
            self.setFocus()
        self.offers.put([])
        self.faces.clear()
        self.faces.hide()
        self.default.hide()
        self.not_this_round.hide()
        set_role(self.default, "" if prompt and any(offer.urgent for offer in prompt.offers) else "primary")
        self.offers.show()
        set_role(self.waiting, "muted")
        self.waiting.setText(prompt.waiting if prompt else "")
        self.question.setText(prompt.question or "The GM is deciding" if prompt else "")
        self.take_back.setVisible(not self.seat.for_players)
        if prompt and prompt.dice:
            self._ask_faces(prompt)
        elif prompt:
            self._ask_choice(prompt)

    def advise(self) -> None:
        """Show what the offers buy, now that it has been worked out."""
        if self.seat.prompt and self.seat.prompt.offers:
            self.refresh()

    def _ask_choice(self, prompt: Prompt) -> None:
        self.offers.put([self._offer_button(number, offer, prompt) for number, offer in enumerate(prompt.offers, 1)])
        if prompt.pass_label:
            self.default.setText(f"{caption(prompt.pass_label)}\n(Enter)")
            self.default.setAccessibleName(prompt.pass_label)
            set_role(self.default, "" if prompt.at_stake else "primary")
            self.default.show()
            self.not_this_round.setVisible(may_pass_this_round(self.seat))

    def _pass_this_round(self) -> None:
        if self.seat.prompt:
            pass_this_round(self.seat, self.seat.prompt.offers)

    def _offer_button(self, number: int, offer: PromptOffer, prompt: Prompt) -> OfferButton:
        seat, (first, *others) = self.seat, offer.variants
        option = seat.request.option(first.id) if isinstance(seat.request, Choose) else None
        worth = seat.adviser.on_option(option) if option and seat.sees_odds and not others else ""
        note = " · ".join(filter(None, [offer.cost, worth, "Enter" if offer.suggested else ""]))
        bright = offer.suggested or (offer.urgent and number == 1)
        made = OfferButton(offer.title, note, number, suggested=bright, colour=offer.colour, does=offer.does)
        about = [offer.title, note, first.tip or offer.does]
        if others:
            made.setMenu(menu := QMenu(made))
            for each in offer.variants:
                menu.addAction(caption(each.label), partial(seat.answer, prompt.id, each.id)).setToolTip(tip(each.tip))
        else:
            made.clicked.connect(lambda: seat.answer(prompt.id, first.id))
        if prompt.pass_label and offer.by is not None:
            made.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            made.customContextMenuRequested.connect(lambda at: self._show_orders(made, offer))
            about.append("Right-click for a standing order.")
        made.setToolTip(tip("\n".join(filter(None, about))))
        return made

    def _show_orders(self, near: OfferButton, offer: PromptOffer) -> None:
        menu = passing_menu(self, self.seat.changed)
        add_orders(menu, self.seat, offer.by or "", offer.offer, offer.label)
        menu.popup(near.mapToGlobal(near.rect().center()))

    def _ask_faces(self, prompt: Prompt) -> None:
        one, dice = len(prompt.dice) == 1, ", ".join(f"d{sides}" for sides in prompt.dice)
        if one and prompt.dice[0] <= 12:
            self.offers.put([OfferButton(str(face)) for face in range(1, prompt.dice[0] + 1)])
            for face, made in enumerate(self.offers.buttons, 1):
                made.clicked.connect(partial(self._give_face, prompt, face))
        else:
            self.offers.hide()
        self.faces.setPlaceholderText("Type the face" if one else f"Type the faces in order: {dice}")
        self.faces.setMaximumWidth(theme.px(130) if self.offers.isVisibleTo(self) else theme.px(4000))
        self.faces.show()
        self.default.setText("Roll for me")
        self.default.setAccessibleName("Roll for me")
        self.default.show()

    def _give_face(self, prompt: Prompt, face: int) -> None:
        self.seat.answer(prompt.id, (face,))

    def _typed(self, text: str) -> None:
        """Go on without Enter as soon as the faces can't be the start of anything longer."""
        words, dice = text.split(), self.seat.prompt.dice if self.seat.prompt else ()
        complete = dice and len(words) == len(dice) and words[-1].isdecimal()
        if complete and (len(words[-1]) > 6 or int(words[-1]) * 10 > dice[-1]):
            self.enter()

    def _take_default(self) -> None:
        if (prompt := self.seat.prompt) and (prompt.dice or prompt.default):
            self.seat.answer(prompt.id, prompt.default)

    def enter(self) -> None:
        """Pass, take the suggestion, or hand in the typed faces."""
        prompt, request = self.seat.prompt, self.seat.request
        if not (prompt and isinstance(request, Roll)):
            self._take_default()
            return
        try:
            faces = read_faces(self.faces.text())
            request.check(faces)
        except BadInput as error:
            tell(self.waiting, str(error), "error")
            self.faces.selectAll()
        else:
            self.seat.answer(prompt.id, faces)

    def press(self, number: int) -> None:
        if number <= len(self.offers.buttons):
            self.offers.buttons[number - 1].click()
