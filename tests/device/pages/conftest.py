import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from device import locale
from device.commands.simulator import serving
from device.state.messages import Tick
from device.web.network import listen
from farkle.words import Message
from rig.browser import chromium, find_chromium
from rig.driver import Driver
from rig.owner import PAIRING
from tests.device.pages.tapping import go, tap

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
PSEUDO = "xx"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser(needs):
    needs(find_chromium(), "Chromium")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page, and waits for its feed. A script error, refused resource or request elsewhere fails the test."""
    context, faults = browser.new_context(has_touch=True), []

    def open_page(url, width=1000, height=800):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        for kind in ("request", "websocket"):
            page.on(kind, lambda sent: urlsplit(sent.url).netloc == urlsplit(url).netloc or faults.append(sent))
        page.goto(url)
        expect(page.get_by_role("status")).not_to_be_empty()
        return page

    yield open_page
    context.close()
    assert faults == []


class ServedDriver(Driver):
    """Its clock moves only when told to, so a page can be read at any instant of a throw."""

    def become(self, history=None, **settings):
        model = self.model
        settings = replace(model.settings, **settings)
        self.console.model = replace(model, history=history or model.history, settings=settings)
        self.post(Tick())


@pytest.fixture
def served(tmp_path):
    """Switches on a console with the simulator's pages at its `url`."""
    faults = []
    with ExitStack() as running:

        def start(players=None, rules=None):
            console = running.enter_context(ServedDriver(tmp_path / "state", players, rules))
            listener = listen("127.0.0.1", 0)
            console.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
            running.enter_context(serving(console.console, console.board, listener, faults.append))
            return console

        yield start
    assert faults == []


@pytest.fixture
def languages(mocker):
    """The console's, and one for the pages alone whose messages are half as long again, and marked."""

    def translate(text, language):
        if language != PSEUDO or not isinstance(text, Message):
            return locale.translate(text, language)
        values = {key: translate(value, language) for key, value in text.values.items()}
        return f"‹{text.template.format_map(values)}{'w' * (len(text) // 2)}›"

    codes = (*locale.languages(), PSEUDO)
    mocker.patch("device.web.wording.translate", translate)
    mocker.patch("device.web.speech.translate", translate)
    mocker.patch("device.web.wording.languages", return_value=codes)
    return codes


@pytest.fixture
def violations(needs):
    """What axe-core finds wrong with a page."""
    needs(AXE.exists(), "axe-core, which `make test` installs with npm")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        assert len(found["passes"]) > 10
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found["violations"]]

    return check


@pytest.fixture
def phone(browser):
    """Opens a page on a phone of its own. A script error or a refused resource fails the test."""
    faults = []
    with ExitStack() as phones:

        def open_page(url, width=320, height=568):
            context = browser.new_context(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
            page = phones.enter_context(context).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
            page.goto(url)
            return page

        yield open_page
    assert faults == []


@pytest.fixture
def pair(phone):
    """Pairs another phone, and opens a tab on it."""

    def paired(console, tab="Game", **size):
        page = phone(console.do(PAIRING).url, **size)
        tap(page, "Pair this phone")
        expect(page.locator("#code")).not_to_be_empty()
        console.says(page.locator("#code").inner_text()).do("wait 2; >Yes, pair")
        go(page, tab)
        return page

    return paired
