"""A table of phones with no window and no sockets."""

import json

from pydantic_core import to_json

from vtt.errors import UserError
from vtt.phones.messages import MESSAGES
from vtt.phones.table import PhoneTable
from vtt.seats import Seat


class NoWindow:
    """A painter and a listener."""

    def token(self, creature):
        return b"\x89PNG " + creature.name.encode()

    def handout(self, picture):
        return picture.encode()

    def map(self, play, who):
        return None

    def realm(self, ruleset, chart):
        return None

    def news(self):
        pass

    outdated = news


def table_at(document):
    return PhoneTable(Seat(document), NoWindow(), NoWindow())


def rest(table):
    while table.refresh_one():
        pass


class FakePhone:
    """Stands for a connection, and keeps the page that it was sent."""

    def __init__(self, table):
        self.table, self.page, self.bytes, self.closed = table, {}, [], False

    def send(self, parts, last=False):
        self.bytes.append(to_json(parts))
        self.page |= json.loads(self.bytes[-1])
        self.closed |= last

    def say(self, do, **values):
        """Returns why it was refused, if it was."""
        try:
            self.table.hear(self, MESSAGES.validate_json(json.dumps({"do": do, **values}), strict=True))
        except UserError as error:
            return str(error)
        finally:
            rest(self.table)

    @property
    def revision(self):
        return self.page["head"]["revision"]

    def take(self, listing, action, **more):
        return self.say("take", listing=listing, action=action, **{"revision": self.revision} | more)

    def field(self, name):
        return next(each for each in self.page["form"]["fields"] if each["name"] == name)

    def fill(self, name, value, on=True):
        return self.say("set", form=self.page["form"]["id"], field=name, value=value, on=on)

    def pick(self, name, label, on=True):
        return self.fill(name, next(c["id"] for c in self.field(name)["choices"] if c["label"].startswith(label)), on)

    def submit(self):
        return self.say("submit", form=self.page["form"]["id"], revision=self.revision)


def seated(table, name):
    phone = FakePhone(table)
    phone.say("hello", link=table.keys.now.link)
    phone.say("join", name=name)
    table.admit(phone)
    return phone
