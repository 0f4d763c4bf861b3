"""The GM's own seat, for what the GM set going and goes on behind the table-safe view."""

from vtt.document.slow_play import SlowPlay, Thinker
from vtt.engine import Choose
from vtt.engine.standing_orders import standing_answer
from vtt.seats.seat import Seat
from vtt.seats.view import SeatView

__all__ = ["GMSeat", "SlowPlay"]


class GMSeat(Seat):
    @property
    def thinker(self) -> Thinker | None:
        return self._document.thinker

    @thinker.setter
    def thinker(self, thinker: Thinker | None) -> None:
        self._document.thinker = thinker

    def play_foes(self, watched: SeatView) -> None:
        """Give the foes' answer or play their round, if one is due in the scene that a seat is watching.

        After an undo they wait, or nothing could ever be taken back.
        """
        from vtt.engine.commands.autopilot import PlayRound, decide, foes_of, left_to_others, tactics_of

        document, scene = self._document, watched.play.scene_id
        if watched.past or self.read_only or scene not in document.campaign.scenes:
            return
        if document.next_step("redo", scene=scene):
            return
        if isinstance(self.request, Choose):
            play = document.play(document.pending_scene)
            foes = foes_of(play)
            rest = left_to_others(self.request, foes)
            answer = decide(play, tactics_of(play), self.request, foes)
            answer = answer or (standing_answer(play.campaign, rest) if rest else self.request.default)
            if answer is not None:
                document.answer(answer)
        elif not self.pending and PlayRound().barred(document.play(scene)) is None:
            document.do(PlayRound(), scene=scene)
