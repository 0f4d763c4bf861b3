"""Chromium as phones beside the real window. Playwright has a thread of its own, and the window runs meanwhile."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QEventLoop, QMetaObject, Qt

from vtt.phones.address import TRIAL_NAME

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
_WATCH = """
window.buzzes = [];
navigator.vibrate = (pattern) => window.buzzes.push(pattern);
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.sockets.push(this); }
};
"""
_thread = ThreadPoolExecutor(1)


def aside(work, *args, **options):
    loop, future = QEventLoop(), _thread.submit(work, *args, **options)
    future.add_done_callback(lambda _: QMetaObject.invokeMethod(loop, "quit", Qt.ConnectionType.QueuedConnection))
    loop.exec()
    return future.result()


class Remote:
    """Stands for one of Playwright's objects, and has its calls made on Playwright's thread."""

    def __init__(self, real):
        self.real = real

    def __getattr__(self, name):
        return _wrapped(getattr(self.real, name))


def _wrapped(value):
    if callable(value):
        return lambda *args, **options: _wrapped(aside(value, *args, **options))
    return Remote(value) if type(value).__module__.startswith("playwright") else value


class Browser:
    def __init__(self):
        from playwright.sync_api import sync_playwright

        self._playwright = Remote(aside(lambda: sync_playwright().start()))
        # Every other name fails to resolve, so the browser can reach nothing but loopback.
        rules = f"--host-resolver-rules=MAP {TRIAL_NAME} 127.0.0.1, MAP * ~NOTFOUND"
        self._chromium = self._playwright.chromium.launch(executable_path=CHROMIUM, args=[rules, "--no-proxy-server"])
        self.phones = []

    def phone(self, link, **options):
        self.phones.append(Phone(self._chromium.new_context(**PHONE, **options), link))
        return self.phones[-1]

    def close_phones(self):
        while self.phones:
            self.phones.pop().context.close()

    def close(self):
        self._chromium.close()
        self._playwright.stop()


class Phone:
    def __init__(self, context, link):
        self.context, self.page = context, context.new_page()
        self.faults, self.loaded = [], []
        self.page.set_default_timeout(15_000)
        self.page.add_init_script(_WATCH)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.goto(link.replace("127.0.0.1", TRIAL_NAME))

    def button(self, words):
        return self.page.get_by_role("button", name=words).first

    def tap(self, words):
        self.button(words).tap()

    def tab(self, name):
        self.page.locator("nav").get_by_text(name).tap()

    def sees(self, words):
        self.page.get_by_text(words).first.wait_for()

    def has(self, selector):
        self.page.locator(selector).first.wait_for()

    def text(self):
        return self.page.inner_text("body")

    def caught_up(self, revision):
        self.page.wait_for_function(
            "async (n) => { const { table } = await import('/table.js'); return table.revision >= n }", arg=revision
        )

    def sleep(self):
        """As a locked phone does: the socket goes, and the page is not told."""
        self.page.evaluate("() => { const last = sockets.at(-1); last.onclose = null; last.close() }")

    def wake(self):
        self.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")

    def too_wide(self):
        return self.page.evaluate(
            "() => [...document.querySelectorAll('html, main, header')].some((each) => each.scrollWidth > 360)"
        )
