"""Random play among marked secrets, with every command in the mix."""

from contextlib import suppress
from random import Random

from tests.seats.test_every_command import COMMANDS
from tests.support.random_play import gesture, reply
from tests.support.secrets.any_command import any_of
from tests.support.secrets.marked import marks_in, prepared, told
from vtt.errors import UserError


def commands_of(game):
    other = {"skysea": "ardor", "ardor": "skysea"}[game]
    return [kind for kind in COMMANDS if not kind.__module__.startswith(f"vtt.rules.{other}")]


class Evening:
    """Play reveals secrets and wrecks the map, so an evening is short, and a test has several."""

    def __init__(self, game, seed):
        self.document, self.random = prepared(game), Random(seed)
        self.document.random.seed(seed)
        self.story, self.tried, self.ran, self.public = [], set(), set(), set()
        self.document.subscribe(lambda _: self._note_what_is_public())

    def _note_what_is_public(self):
        self.public |= told(self.document.campaign, self.document.scene_id)

    def check(self, where, *things):
        for thing in things:
            if leaked := marks_in(thing) - self.public:
                at = str(thing).lower().index(min(leaked))
                words = str(thing)[max(0, at - 150) : at + 100]
                raise AssertionError("\n".join([f"{where} gives away {leaked}: {words}", *self.story[-5:]]))

    def _give(self, command):
        self.story.append(repr(command)[:300])
        self.tried.add(type(command))
        # The values are guesses, and may name what isn't there.
        with suppress(UserError, LookupError):
            self.document.do(command)
            self.ran.add(type(command))

    def steps(self, kinds):
        """Give a command of each kind, with legal play between. Yields after each change, and so at every prompt."""
        document, random = self.document, self.random
        for kind in kinds:
            if document.play().scene.spans:
                name, do = gesture(document, random, edits=0.05)
                self.story.append(name)
                with suppress(UserError):
                    do()
                yield
            yield from self._answer()
            if document.play().scene.spans and (command := any_of(kind, document.play(), random)):
                self._give(command)
                yield
                yield from self._answer()
            play = document.play()
            if sum(each.in_party for each in play.present()) < 2 or not play.scene.ground_spans():
                document.undo()
                yield

    def _answer(self):
        while request := self.document.request:
            answer = reply(request, self.random)
            self.story.append(f"answer {answer}")
            self.document.answer(answer)
            yield
