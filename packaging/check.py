"""Prove that a built bundle works: its samples, exports, forecast workers, imports, phones and window."""

import argparse
import asyncio
import json
import os
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
from pypdf import PdfReader

import screen
import wine
from shared import SYSTEM, VERSION, Word, bundle_for

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><text y="99">Île</text></svg>'
_FOES = "Name;Life;Notes\nPêcheur âgé;4;Il répare ses filets près de la jetée, et rêve d'une île déjà sombrée.\n"
_LICENSED = ("python", "pyside6_essentials/LGPL", "pyside6_essentials/GPL", "shapely/GEOS", "pydantic_core", "numpy")


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"Failed: {what}")
    print(f"ok: {what}", flush=True)


class Bundle:
    """A bundle's programs, run in a scratch folder with a home of their own, and with no Python to be found."""

    def __init__(self, folder: Path, system: str, scratch: Path) -> None:
        self.system, self.scratch = system, scratch
        self.programs = folder / "Contents" / "MacOS" if system == "macos" else folder
        self.files = folder / ("Contents/Resources" if system == "macos" else "_internal")
        self.under_wine = system != SYSTEM
        self.home = scratch / "山田 é"
        inherited = wine.environment() if self.under_wine else os.environ
        self.environment = {
            name: value for name, value in inherited.items() if not name.startswith(("PYTHON", "QT_", "WINEQT_"))
        } | {"SKYSEA_HOME": wine.windows_path(self.home) if self.under_wine else str(self.home)}
        if not self.under_wine:
            self.environment["PATH"] = ""

    def started(self, name: str, *words: Word) -> AbstractContextManager[subprocess.Popen[bytes]]:
        program = self.programs / (f"{name}.exe" if self.system == "windows" else name)
        return self.running([*["wine"] * self.under_wine, program, *words])

    @contextmanager
    def running(self, command: Sequence[Word]) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(
            command,
            cwd=self.scratch,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as child:
            try:
                yield child
            finally:
                child.kill()

    def output(self, name: str, *words: Word) -> str:
        with self.started(name, *words) as child:
            said, complaint = (data.decode(errors="replace") for data in child.communicate(timeout=screen.PATIENCE))
        if child.returncode:
            raise SystemExit(f"Failed: {name} {' '.join(map(str, words))}: {complaint}\n{self.error_log()}")
        return said

    def answer(self, name: str, *words: Word) -> Any:
        return json.loads(self.output(name, *words, "--json"))

    def error_log(self) -> str:
        log = self.home / "logs" / "errors.log"
        return log.read_text(encoding="utf-8") if log.exists() else ""


def _current(summary: Any) -> Any:
    return next(scene for scene in summary["scenes"] if scene["name"] == summary["scene"])


def check_licences(bundle: Bundle) -> None:
    for owner, _, text in (wanted.partition("/") for wanted in _LICENSED):
        texts = [path for path in (bundle.files / "licences").glob("*/*") if text in path.name]
        expect(any(path.parent.name.lower().startswith(f"{owner}-") for path in texts), f"a licence: {owner} {text}")
    expect(not wine.libraries_in(bundle.files), "nothing of Wine's is in it")


def check_samples(bundle: Bundle) -> None:
    expect(bundle.output("vtt", "--version").strip() == f"Skysea {VERSION}", f"it is version {VERSION}")
    for game in ("skysea", "ardor"):
        bundle.output("vtt", "new", f"{game}.skysea", "--sample", "--ruleset", game)
        bundle.output("vtt", "export", f"{game}.skysea", f"{game}.pdf")
        creatures = _current(bundle.answer("vtt", "show", f"{game}.skysea"))["creatures"]
        heroes = [each["name"] for each in creatures if each["side"] == "heroes"]
        pages = PdfReader(bundle.scratch / f"{game}.pdf").pages
        words = " ".join(word for page in pages for word in page.extract_text().split())
        expect(heroes and all(name in words for name in heroes), f"the PDF of {game}'s sample names its heroes")


def check_workers(bundle: Bundle) -> None:
    """By the windowed program, as that is the one that starts them for most users."""
    forecast = bundle.answer("skysea", "forecast", "skysea.skysea", "--runs", "4", "--jobs", "2")
    expect(forecast["runs"] == 4, "two workers play a forecast")
    (bundle.scratch / "isle.svg").write_text(_SVG, encoding="utf-8")
    (bundle.scratch / "foes.csv").write_text(_FOES, encoding="cp1252")
    for source in ("isle.svg", "foes.csv"):
        bundle.output("skysea", "import", "skysea.skysea", source)
    summary = bundle.answer("vtt", "show", "skysea.skysea")
    expect(summary["scenes"][-1]["backdrop"], "an SVG is drawn and imported")
    expect("Pêcheur âgé" in [foe["name"] for foe in summary["bestiary"]], "a CSV's encoding is worked out")


async def _knock(link: str) -> None:
    site, _, key = link.partition("/#")
    async with aiohttp.ClientSession(raise_for_status=True, timeout=aiohttp.ClientTimeout(screen.PATIENCE)) as phone:
        expect("<script" in await (await phone.get(site)).text(), "a phone gets the page")
        async with phone.ws_connect(f"{site}/socket", origin=site) as socket:
            await socket.send_json({"do": "hello", "link": key})
            await socket.send_json({"do": "join", "name": "Player"})
            while (await socket.receive_json(timeout=screen.PATIENCE)).get("door", {}).get("state") != "waiting":
                pass
    expect(True, "a phone asks to join, and the window answers")


def _attack(bundle: Bundle, summary: Any) -> None:
    """The hero who stands among foes takes the first card, and any prompt gets its suggested answer."""
    title, creatures = summary["name"], _current(summary)["creatures"]
    foes = [each for each in creatures if each["side"] == "foes"]
    spans = {foe["span"] for foe in foes}
    hero = next(each["name"] for each in creatures if each["side"] == "heroes" and each["span"] in spans)
    screen.command(title, f"Select {hero}")
    screen.focus(title)
    screen.press("1")

    def logged() -> list[str]:
        if bundle.answer("vtt", "show", "skysea.skysea")["waiting"]:
            screen.press("Return")
            return []
        bundle.output("vtt", "export", "skysea.skysea", "log.md")
        lines = (bundle.scratch / "log.md").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if line.startswith(f"- {hero} ") and any(foe["name"] in line for foe in foes)]

    expect(True, f"an attack in the window is saved {screen.wait_for('the attack', logged)[0]}")


def check_window(bundle: Bundle) -> None:
    summary = bundle.answer("vtt", "show", "skysea.skysea")
    with bundle.started("skysea", "skysea.skysea", "--phones", "127.0.0.1:0") as window:
        assert window.stdout
        link = window.stdout.readline().decode().strip()
        expect(link.startswith("http://127.0.0.1:"), f"the window opens the sample {bundle.error_log()}")
        asyncio.run(_knock(link))
        if SYSTEM == "linux":
            _attack(bundle, summary)
            screen.focus(summary["name"])
            screen.press("ctrl+q")
            expect(window.wait(screen.PATIENCE) == 0, "the window closes")
        else:
            print("not tried: an attack, since keys are sent only on X11")


CHECKS: tuple[Callable[[Bundle], None], ...] = (check_licences, check_samples, check_workers, check_window)


def check(bundle: Bundle) -> None:
    for each in CHECKS:
        each(bundle)
    expect(not bundle.error_log(), f"the error log is empty {bundle.error_log()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    systems = [SYSTEM, "windows"] if SYSTEM == "linux" else [SYSTEM]
    parser.add_argument("system", nargs="?", choices=systems, default=SYSTEM, help="by default, this one")
    parser.add_argument("--folder", type=Path, help="an installed copy, in place of the one in dist/")
    args = parser.parse_args()
    folder = (args.folder or bundle_for(args.system)).resolve()
    if not folder.is_dir():
        raise SystemExit(f"There is no {folder}. Run packaging/build.py {args.system} first.")
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        screen.virtual_screen() if SYSTEM == "linux" else nullcontext(),
    ):
        check(Bundle(folder, args.system, Path(scratch)))


if __name__ == "__main__":
    main()
