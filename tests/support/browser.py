"""The app as a process of its own, and real Chromium to visit it with."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import COMMAND, wait_for

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or name it in CHROMIUM."
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=_QUIET) as browser:
        yield browser


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_app(*arguments, command=None, **variables):
    """Its address. `command` takes the port, for another way to start it."""
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    words = command(port) if command else [*COMMAND, "web", f"--port={port}"]
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | variables
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen([*words, *map(str, arguments)], env=environment, stdout=log, stderr=log)
        try:
            wait_for(lambda: process.poll() is not None or _is_up(address))
            yield address
        finally:
            process.terminate()
            process.wait(30)
            log.seek(0)
            print(printed := log.read())
        # Streamlit logs a refused download so.
        assert printed.count("Traceback") == printed.count("errors.UnknownCaller:") * 2


def _is_up(address):
    try:
        return httpx.get(f"{address}/_stcore/health").is_success
    except httpx.TransportError:
        return False


class Visitor:
    """One browser profile. A request to any other host is noted, and never sent."""

    def __init__(self, browser, address, locale="en-GB", width=1280, height=900, **options):
        self.address = address
        self.elsewhere = []
        self.context = browser.new_context(locale=locale, viewport={"width": width, "height": height}, **options)
        self.context.route(lambda url: urlsplit(url).netloc != urlsplit(address).netloc, self._refuse)
        self.page = self.context.new_page()
        self.open()

    def _refuse(self, route):
        self.elsewhere.append(route.request.url)
        route.abort()

    def open(self, path=""):
        self.page.goto(f"{self.address}/{path}")
        self.page.locator(".qa").first.wait_for(timeout=90_000)
        self.settle()

    def settle(self):
        self.page.wait_for_selector(_IDLE, timeout=90_000)

    @property
    def turns(self):
        return self.page.locator('[class*="st-key-turn_"], .qa-earlier')

    def send(self, question):
        box = self.page.get_by_test_id("stChatInputTextArea")
        box.fill(question)
        box.press("Enter")

    def ask(self, question):
        return self.reply_to(lambda: self.send(question))

    def reply_to(self, act):
        """The turn that `act` leads to, once it is whole."""
        turn = self.turns.nth(self.turns.count())
        act()
        turn.get_by_test_id("stFeedback").wait_for(timeout=90_000)
        self.settle()
        return turn

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).locator("visible=true").first.click()

    def go_to(self, title):
        self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=re.compile(f"{title}$")).click()
        self.page.locator('.qa-heading, [data-testid="stChatInput"]').first.wait_for()
        self.settle()

    def close(self):
        self.context.close()
