"""Opening a campaign of 2,000 people, and a step in it, beside the same campaign with two dozen.

Run it with `python -m tests.benchmarks.people`.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.rescue import put, rescue
from vtt.document import Document
from vtt.engine.people.census import headcount
from vtt.model import Person, with_rows
from vtt.seats import SHARED_SCREEN, Seat

FATES = ("settled", "in-danger", "lost", "settled")


def milliseconds(work, times):
    took = []
    for number in range(times):
        start = time.thread_time()
        work(number)
        took.append(1000 * (time.thread_time() - start))
    return median(took)


def measure(path, count):
    campaign = rescue().campaign
    people = (Person(id=f"p{n}", name=f"P{n}", lore=("trade",), fate=FATES[n % 4], scene="upper") for n in range(count))
    Document.create(path, campaign.but(people=with_rows(campaign.people, *people)), "quay").close()
    opening = milliseconds(lambda _: Document.open(path).close(), 5)
    with Document.open(path) as document:
        seats = Seat(document), Seat(document, SHARED_SCREEN)

        def step(number):
            put(document, "chom", ("quay", "market")[number % 2])
            for seat in seats:
                seat.actions("chom")
                headcount(seat.play.campaign, "quay")

        return opening, milliseconds(step, 21)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        few, many = (measure(Path(folder, f"{count}.skysea"), count) for count in (0, 2000))
    for name, base, took in zip(("Reading the file", "A step, with two seats"), few, many, strict=True):
        print(f"{name}: {base:.1f} ms, and {took:.1f} ms with 2,000 more people ({took / base:.2f}×)")
