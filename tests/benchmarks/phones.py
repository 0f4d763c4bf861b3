"""Six phones beside the real window. See docs/developers/performance.md.

xvfb-run -s "-screen 0 1920x1080x24" uv run python -m tests.benchmarks.phones
"""

import asyncio
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

ROUNDS = 20
PHONES = 6


async def _be_phones(origin, keys, pipe):
    """Each keeps its page up to date. On the word, the first taps, and says how long its result took."""
    import aiohttp

    async with aiohttp.ClientSession(origin) as client:
        pages, heard, sockets = [{} for _ in keys], asyncio.Event(), []
        first_bytes = 0

        async def follow(socket, page):
            nonlocal first_bytes
            async for message in socket:
                page |= json.loads(message.data)
                if page is pages[0]:
                    first_bytes += len(message.data.encode())
                    heard.set()

        async def until(holds):
            while not holds():
                heard.clear()
                await heard.wait()

        async with asyncio.TaskGroup() as tasks:
            for key, page in zip(keys, pages, strict=True):
                sockets.append(await client.ws_connect("/socket", origin=origin))
                await sockets[-1].send_json({"do": "hello", "key": key})
                tasks.create_task(follow(sockets[-1], page))
            page = pages[0]
            await until(lambda: "act" in page)
            pipe.send(first_bytes)
            while await asyncio.to_thread(pipe.recv):
                last, start = page["act"]["last"], time.perf_counter()
                tap = {"listing": "actions", "action": page["act"]["actions"][0]["id"]}
                await sockets[0].send_json({"do": "take", **tap, "revision": page["head"]["revision"]})
                await until(lambda last=last: page["act"]["last"] != last or page["prompt"] or "said" in page)
                assert "said" not in page, page["said"]
                pipe.send(time.perf_counter() - start)
            for socket in sockets:
                await socket.close()


def be_phones(*arguments):
    asyncio.run(_be_phones(*arguments))


def loaded_at_start():
    code = (
        "import sys; from vtt.ui.app import application; from vtt.ui.files.start import first_window\n"
        "from vtt.ui.shell.window import MainWindow\n"
        "app = application(); window = first_window(None, MainWindow); window.close()\n"
        "print(*(name for name in sys.modules if any(word in name for word in ('phones', 'aiohttp', 'segno'))))"
    )
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip()


def main():
    from vtt.ui.app import application  # isort: skip

    from PySide6.QtCore import QEventLoop, QSocketNotifier, QTimer

    from tests.benchmarks.gestures import timed
    from tests.benchmarks.window import row
    from tests.support.phones.tables import NAMES, in_a_fight
    from tests.support.window import open_window
    from vtt.bundled import RESOURCES
    from vtt.engine.commands.creatures import AddCreature, Edit
    from vtt.phones.address import Address
    from vtt.ui.phones.controls import PhoneControls

    application()
    document, heroes, foes = in_a_fight("skysea", PHONES)
    hero, players = heroes["ana"], [name.lower() for name in NAMES]
    for player in players[len(heroes) :]:
        twin = document.campaign.creatures[hero].but(player=player)
        document.do(AddCreature(creature=twin, at=document.play().place(hero).spot))
    for who in (hero, *foes):
        orders = {topic.id: "never" for topic in document.ruleset.reactions(document.play(), who)}
        document.do(Edit(key=("creatures", who), values={"orders": orders}, title="Orders"))
    window = open_window(document, (1366, 768))
    sys.excepthook = sys.__excepthook__
    seat, controls = window.seat, window.parts.get(PhoneControls)
    seat.select(hero)

    def rest():
        loop = QEventLoop()
        QTimer.singleShot(400, loop.quit)
        loop.exec()

    def reply(pipe):
        loop, notifier = QEventLoop(), QSocketNotifier(pipe.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(loop.quit)
        loop.exec()
        notifier.setEnabled(False)
        return pipe.recv()

    def undone(seconds):
        rest()
        seat.cancel() if seat.pending else seat.turn("undo")
        rest()
        return seconds

    def clicks():
        for seed in range(ROUNDS // 2):
            document.random.seed(seed)
            yield undone(timed(seat.act, seat.actions(hero)[0]))

    def timed_refresh(refresh=controls.table.refresh_one):
        start, more = time.perf_counter(), refresh()
        refreshes.append(time.perf_counter() - start)
        return more

    refreshes, controls.table.refresh_one = [], timed_refresh
    alone, beside, taps, spawn = [], [], [], multiprocessing.get_context("spawn")
    keys = [controls.table.keys.issue(player) for player in players]
    # With and without by turns, since the machine's speed drifts.
    for _ in range(2):
        alone += clicks()
        controls.listen(Address("127.0.0.1", 0))
        pipe, theirs = spawn.Pipe()
        phones = spawn.Process(
            target=be_phones, args=(f"http://{controls.host.server.address}", keys, theirs), daemon=True
        )
        phones.start()
        first_bytes = reply(pipe)
        rest()
        assert len(controls.table.connected) == PHONES
        beside += clicks()
        for seed in range(ROUNDS // 2):
            document.random.seed(seed)
            pipe.send(True)
            taps.append(undone(reply(pipe)))
        pipe.send(False)
        rest()
        phones.join()
        controls.host.stop()
    page = sum(path.stat().st_size for path in (RESOURCES / "phone").iterdir() if path.name != "types.js")
    print("| What | Measured | Baseline | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|")
    row("The GM's click with six phones, against none", median(beside), median(alone), 1.2)
    row("Then each phone's page, between the window's events", median(refreshes), median(alone))
    row("Tap to result, against the GM's click", median(taps), median(alone))
    row("Tap to result, against 100 ms", median(taps), 0.1, 1)
    row("The slowest tap, against 100 ms", max(taps), 0.1)
    print(f"\nFirst load without pictures: {(page + first_bytes) / 1000:.0f} KB, of 300 allowed.")
    print(f"Loaded at start-up: {loaded_at_start()}")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYSEA_HOME"] = home
        main()
