from base64 import b64decode
from io import BytesIO
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from farkle import PRESETS, Rules
from tests.browser import chromium, fetch, find_chromium, simulator
from tests.programs import eventually, free_port
from tests.scenes import TWELVE
from tests.table import FARKLE, STRAIGHT, TRIPLES, Table

THROWN = "dice 1 5 2 3 4 4; roll"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser(needs):
    needs(find_chromium(), "Chromium")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page. Any script error, refused resource or request to elsewhere fails the test."""
    context, faults = browser.new_context(has_touch=True), []

    def open_page(url, width=1000, height=800):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on(
            "request", lambda request: urlsplit(request.url).netloc == urlsplit(url).netloc or faults.append(request)
        )
        page.goto(url)
        return page

    yield open_page
    context.close()
    assert faults == []


def saved(tmp_path, script, players="Ann,Bo", rules=None):
    with Table(tmp_path, players, rules) as console:
        return console.do(script).board.image()


def pixels(page):
    png = b64decode(page.evaluate("document.getElementById('panel').toDataURL()").partition(",")[2])
    return Image.open(BytesIO(png)).convert("L").point(lambda level: 255 * bool(level), "1").tobytes()


def test_the_simulator_by_key_mouse_and_touch_in_two_tabs(visit, tmp_path):
    picked = saved(tmp_path, f"{THROWN}; 1").tobytes()
    with simulator(tmp_path) as url:
        page, other = visit(url), visit(url, 360, 640)
        expect(page.get_by_role("status")).to_contain_text("Pick dice")
        page.keyboard.press("1")
        eventually(lambda: pixels(page) == pixels(other) == picked)
        expect(page.get_by_label("Die 1")).to_have_class("lit")
        page.get_by_label("Die 2").click()
        expect(other.get_by_role("status")).to_contain_text("150")
        other.get_by_label("Die 1").tap()
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("Ann, 0, 50,")
        for edge in (page.keyboard.down, page.keyboard.up):
            edge("r"), edge("b")
        expect(page.get_by_role("status")).to_contain_text("Paused")
        assert other.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.get_by_role("alert")).to_contain_text("The console is off")


def test_holding_a_key_sound_and_closing_a_tab_with_a_key_down(visit, tmp_path):
    with simulator(tmp_path) as url:
        page, other = visit(url), visit(url)
        expect(page.get_by_role("status")).to_contain_text("2 players")
        page.keyboard.down("3")
        expect(page.get_by_role("status")).to_contain_text("9 players")
        eventually(lambda: page.evaluate("buzzer.pitch.frequency.value") == 1760)
        page.close()
        eventually(
            lambda: other.keyboard.press("3", delay=50) or "3 players" in other.get_by_role("status").text_content()
        )


@pytest.mark.parametrize(
    "headers", [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}]
)
def test_the_simulator_refuses_foreign_pages(tmp_path, headers):
    with simulator(tmp_path) as url:
        for path, method in (("", "GET"), ("hardware", "GET"), ("buttons/roll/down", "POST")):
            with pytest.raises(HTTPError, match="403"):
                fetch(url + path, method, **headers)
        assert fetch(f"{url}buttons/1/down", "POST", Origin=url.rstrip("/")) == b""


def test_the_scoreboard_follows_the_game_and_a_restart(visit, tmp_path):
    saved(tmp_path, f"{FARKLE}; {STRAIGHT}; {THROWN}; 1; dice 5 2 3 4 4; roll", "Ann,<b>Bo</b>,Cy", Rules(target=1500))
    port = free_port()
    with simulator(tmp_path, port=port) as url:
        page = visit(f"{url}scoreboard")
        expect(page.get_by_role("heading", level=1)).to_have_text("Cy")
        fetch(f"{url}buttons/2/down", "POST")
        expect(page.get_by_role("status")).to_have_text("150 at stake 16% risk with 4 dice")
        expect(page.locator("#dice li")).to_have_text(["banked", "picked", "", "", "", ""])
        expect(page.locator("#players li")).to_have_text(["<b>Bo</b>1,500", "Annneeds 1,5500", "Cyneeds 1,5500"])
        expect(page.locator("#recent li")).to_have_text(["<b>Bo</b> +1,500", "Ann Farkle"])
        expect(page.locator("#chart polyline")).to_have_count(4)
        expect(page.locator("#card")).to_contain_text("Two triples 2500")
    expect(page.get_by_role("alert")).to_contain_text("Out of date")
    saved(tmp_path, f"2; dice 2 3 4 6; roll; {TRIPLES}", players=None)
    with simulator(tmp_path, port=port):
        expect(page.locator("#turn")).to_contain_text("The winner Ann 2,500 points")
        expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("players", ["Ann", TWELVE])
def test_the_scoreboard_fits_a_phone_and_a_tv(visit, tmp_path, players):
    saved(tmp_path, f"{STRAIGHT};" * 6 + THROWN, players, PRESETS["zilch"])
    with simulator(tmp_path) as url:
        for width, height in ((360, 640), (1920, 1080), (1280, 720)):
            page = visit(f"{url}scoreboard", width, height)
            expect(page.locator("#players li")).to_have_count(len(players.split(",")))
            spills = """[...document.querySelectorAll("html, section, .name")]
                .filter((box) => box.scrollWidth > box.clientWidth + 1
                    || (innerWidth > 360 && box.className != "name" && box.scrollHeight > box.clientHeight + 1))
                .map((box) => box.id || box.tagName)"""
            assert page.evaluate(spills) == []
