import re
import signal
import time
from base64 import b64decode
from io import BytesIO
from itertools import groupby, pairwise, product
from urllib.error import HTTPError

import pytest
from PIL import Image
from playwright.sync_api import expect

from device.state.buttons import BUTTON_NAMES
from device.ui.show import moments
from device.ui.show.moments import Moment
from device.web.presses import LATE_MS, RemoteButtons
from farkle import History, Player, Rules, best_pick, new_game
from rig.browser import fetch, simulator, simulator_process
from rig.driver import FARKLE, STRAIGHT, Driver
from rig.moments import frames
from rig.programs import eventually
from tests.device.pages.conftest import PSEUDO
from tests.device.pages.reading import brightness, expect_language, layout_faults, untranslated

pytestmark = pytest.mark.slow

THROWN = "dice 1 5 2 3 4 4; roll"


def saved(tmp_path, script, players="Ann,Bo", rules=None):
    with Driver(tmp_path, players, rules) as console:
        return console.do(script).board.image()


def pixels(page):
    png = b64decode(page.evaluate("document.getElementById('panel').toDataURL()").partition(",")[2])
    return Image.open(BytesIO(png)).convert("L").point(lambda level: 255 * bool(level), "1").tobytes()


def hears(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


class Pins(list):
    """The edges that reach them, as in "+roll", each with its time."""

    def __call__(self, button, down):
        self.append((f"{'+' if down else '-'}{BUTTON_NAMES[button]}", time.monotonic()))

    def since_last_asked(self, page):
        """A 6 marks the end, since edges keep their order."""
        page.keyboard.press("6")
        eventually(lambda: page.wait_for_timeout(10) or (self and self[-1][0] == "-6"))
        assert all(later - earlier > 0.025 for (_, earlier), (_, later) in pairwise(self))
        edges = " ".join(edge for edge, _ in self[:-2])
        self.clear()
        return edges


@pytest.fixture
def pins(mocker):
    """They take the place of a served console's."""
    pins = Pins()
    mocker.patch("device.commands.simulator.RemoteButtons", return_value=RemoteButtons(pins))
    return pins


@pytest.fixture
def page(pins, served, visit):
    return visit(served().url)


def test_by_key_mouse_and_touch_in_more_tabs_than_a_browser_has_connections(visit, tmp_path):
    hints = "menu; >Players; >Ann; >Help; >hints; menu; bank"  # or they would come by themselves while the tabs open
    picked = saved(tmp_path, f"{hints}; {THROWN}; 1").tobytes()
    with simulator(tmp_path) as url:
        page, *_, other = [visit(url + path, 360, 640) for path in ("", "scoreboard") * 3 + ("", "")]
        page.keyboard.press("1")
        eventually(lambda: pixels(page) == pixels(other) == picked)
        expect(button(page, "Die 1")).to_have_class("lit")
        button(page, "Die 2").click()
        hears(other, "Picked: 1, 5.")
        button(other, "Die 1").tap()
        page.reload()
        hears(page, "Picked: 5.")
        for edge in (page.keyboard.down, page.keyboard.up):
            edge("r"), edge("b")
        hears(page, "Paused")
    expect(page.get_by_role("alert")).to_contain_text("The console is off")


def test_holding_a_key_sound_and_closing_a_tab_with_a_key_down(visit, tmp_path):
    with simulator(tmp_path) as url:
        page, other = visit(url), visit(url)
        hears(page, "2 players")
        page.keyboard.down("3")
        hears(page, "9 players")
        eventually(lambda: page.evaluate("buzzer.pitch.frequency.value") == 1760)
        page.close()
        eventually(
            lambda: other.keyboard.press("3", delay=50) or "3 players" in other.get_by_role("status").text_content()
        )


HEARS_PITCHES = """() => {
  const { frequency } = buzzer.pitch, { gain } = buzzer.volume;
  let hertz;
  window.pitches = [];
  for (const [knob, note] of [[frequency, (to) => (hertz = to)], [gain, (to) => to && pitches.push(hertz)]]) {
    const set = knob.setValueAtTime.bind(knob);
    knob.setValueAtTime = (to, at) => (note(to), set(to, at));
  }
}"""
LAMPS = "[...document.querySelectorAll('[data-press]:not([data-say=both])')].map((lamp) => lamp.matches('.lit'))"
EVERY_MOMENT = [  # one game; what follows the last press of each line is watched
    "dice 4 4 4 4 4 3; roll",
    *("6", "roll", "6; 1; 2; 3", "4", "5", "bank"),
    *("dice 6 6 6 6 6 6; roll; 1; 2; 3; 4; 5; 6", "dice 1 2 3 4 5 6; roll", "1; 2; 3; 4; 5; 6", FARKLE),
    FARKLE,
    *("dice 2 2 3 3 4 4; roll; 1; 2; 3; 4; 5; 6", "dice 2 2 2 3 3 3; roll; 1; 2; 3; 4; 5; 6", "bank"),
    FARKLE,
]


def test_it_plays_every_moment_as_the_panel_the_lamps_and_the_buzzer_do(served, visit, tmp_path):
    saved(tmp_path / "state", f"{FARKLE}; {STRAIGHT}; menu; >End; >Finish now; 6")  # a record for Bo to break
    console, played = served("Ann,Bo", Rules(target=4000)), set()
    page, board = visit(console.url), console.board
    page.keyboard.press("x")
    page.wait_for_function("() => buzzer.pitch.context.state === 'running'")
    page.evaluate(HEARS_PITCHES)
    for script in EVERY_MOMENT:
        before, _, last = script.rpartition(";")
        console.do("wait 2", before, "wait 4")
        eventually(lambda: pixels(page) == board.image().tobytes() and page.evaluate("lastNote.hertz") == 0)
        page.evaluate("pitches = []")
        tones = []
        for line in (f"down {last.strip()}", "wait 0.02", f"up {last.strip()}", "wait 0.02"):
            tones.append(console.do(line).board.tone_hz())
        for frame, model in enumerate(frames(console)):
            tones.append(board.tone_hz())
            played |= {model.current_cue.moment.name} if model.current_cue else set()
            if frame % 5 == 0:
                eventually(lambda: pixels(page) == board.image().tobytes() and page.evaluate(LAMPS) == board.leds())
        tune = [hertz for hertz, _ in groupby(tones) if hertz]
        eventually(lambda tune=tune: page.evaluate("pitches")[-len(tune) :] == tune)
    assert played == {each.name for each in vars(moments).values() if isinstance(each, Moment)} - {"self_test"}


def test_presses_made_while_it_is_suspended_never_act(visit, tmp_path):
    saved(tmp_path, THROWN)
    with simulator_process(tmp_path) as (url, process):
        page = visit(url)
        page.keyboard.press("1")
        hears(page, "Picked: 1.")
        process.send_signal(signal.SIGSTOP)
        try:
            page.keyboard.type("3r")
            page.wait_for_timeout(LATE_MS + 200)
        finally:
            process.send_signal(signal.SIGCONT)
        expect(page.get_by_role("alert")).to_contain_text("did not answer in time")
        page.keyboard.press("2")
        hears(page, "Picked: 1, 5. 150 at stake")


@pytest.mark.parametrize(
    "quirk",
    [
        "const now = Date.now; Date.now = () => now() + 3600e3",
        "const now = Date.now; Date.now = () => now() - 3600e3",
        "onload = () => { for (const end = Date.now() + 1000; Date.now() < end; ); }",
    ],
    ids=["clock ahead", "clock behind", "slow to start"],
)
def test_a_browsers_own_time_makes_no_press_late(page, pins, quirk):
    page.add_init_script(quirk)
    page.reload()
    hears(page, "players")
    page.keyboard.press("r")
    assert pins.since_last_asked(page) == "+roll -roll"


def test_every_way_to_press_gives_one_press_of_a_fingers_length(page, pins):
    page.keyboard.type("11rb" * 5)
    assert pins.since_last_asked(page) == " ".join(["+1 -1 +1 -1 +roll -roll +bank -bank"] * 5)
    for name, edges in (("Button 2", "+2 -2"), ("Bank", "+bank -bank"), ("both", "+roll +bank -roll -bank")):
        target = button(page, name)
        for way in (target.click, target.tap, lambda target=target: target.evaluate("(button) => button.click()")):
            way()
            assert pins.since_last_asked(page) == edges
        target.focus()
        for key in ("Enter", "Space"):
            for _ in range(4):  # a held key repeats
                page.keyboard.down(key)
            page.keyboard.up(key)
            assert pins.since_last_asked(page) == edges


def test_keys_on_other_layouts(page, pins):
    layouts = [("к", "KeyR"), ("и", "KeyB"), ("&", "Digit1"), ("r", "KeyO"), ("p", "KeyR"), ("B", "KeyN")]
    for (key, code), kind in product(layouts, ("keydown", "keyup")):
        page.dispatch_event("body", kind, {"key": key, "code": code})
    assert pins.since_last_asked(page) == "+roll -roll +bank -bank +1 -1 +roll -roll +bank -bank"


def test_a_cancelled_press_does_nothing(page, pins):
    button(page, "Bank").hover()
    page.mouse.down()
    expect(button(page, "Bank")).to_have_class(re.compile("down"))
    page.mouse.move(5, 5)
    page.mouse.up()
    assert pins.since_last_asked(page) == ""
    button(page, "Roll").hover()
    page.mouse.down()
    button(page, "Roll").dispatch_event("pointercancel", {"pointerId": 1})
    page.mouse.up()
    assert pins.since_last_asked(page) == ""
    for leave in (page.reload, lambda: page.evaluate("dispatchEvent(new Event('blur'))")):
        page.keyboard.down("r")
        leave()
        hears(page, "players")
        page.keyboard.down("r")  # it repeats
        page.keyboard.up("r")
        assert pins.since_last_asked(page) == ""


def test_a_whole_game_by_what_a_screen_reader_says(pins, served, visit):
    console = served("Ann,Bo", Rules(target=500, opening=0))
    page = visit(console.url)
    status = page.get_by_role("status")

    def activate(name):
        before = status.text_content()
        button(page, name).first.evaluate("(button) => button.click()")
        eventually(lambda: len(pins) == 2)
        console.do(pins.pop()[0].removeprefix("-"))
        pins.clear()
        expect(status).not_to_have_text(before)

    for _ in range(20):
        activate("Roll")
        expect(status).to_contain_text(re.compile("Dice from|Farkle|wins|to play"))
        if faces := status.text_content().partition("Dice from the left: ")[2].partition(".")[0]:
            pick = best_pick(tuple(map(int, faces.split(", "))))
            for face in pick:
                activate(f"Die .: {face}$")
            expect(page.get_by_role("button", name="picked")).to_have_count(len(pick))
            hears(page, f"{console.report()['turn']:,} at stake")
            activate("Bank")
        if "wins with" in status.text_content():
            break
    assert console.model.game.is_over


def test_a_screen_reader_is_told_the_dice_only_once_they_lie_on_the_table(visit, served):
    console = served("Ann,Bo:real")
    page = visit(console.url)
    console.do(THROWN, "1; dice 5 2 3 4 4; wait 1; down roll; wait 0.05; up roll; wait 0.1")
    expect(button(page, "Button 1")).to_be_visible()
    expect(page.get_by_role("status")).not_to_contain_text("Dice from")
    console.do("wait 1")
    hears(page, "Dice from the left: 1 banked, 5, 2, 3, 4, 4")
    console.do("2")
    for name in ("Die 1: 1 banked", "Die 2: 5 picked", "Die 6: 4"):
        expect(button(page, name)).to_be_visible()
    console.do("menu")
    expect(button(page, "Button 2")).to_be_visible()
    console.do("bank; dice 2 3 4 6; roll")
    hears(page, "Farkle! Ann threw 2, 3, 4, 6.")
    console.do("5")
    hears(page, "Picked: 5.")
    expect(button(page, "Button 5")).to_be_visible()


def test_a_screen_reader_is_told_where_the_coach_points(visit, served):
    console = served()
    console.become(History(new_game([Player("Ann", coach=True), "Bo"])))
    hears(visit(console.do("dice 2 1 3 4 6 6; roll").url), "Dice from the left: 2, 1 suggested, 3, 4, 6, 6")


def test_lamps_show_under_forced_colours(visit, served):
    page = visit(served("Ann").do(THROWN, "1; dice 5 2 3 4 4; roll").url)
    for scheme in ("light", "dark"):
        page.emulate_media(forced_colors="active", color_scheme=scheme)
        lit, unlit = (brightness(button(page, name)).mean[0] for name in ("Die 1", "Die 2"))
        assert abs(lit - unlit) > 30


def test_it_says_when_it_is_asleep_or_switched_off(visit, served):
    console = served("Ann")
    page = visit(console.url)
    console.do("wait 601")
    for _ in range(2):
        expect(page.locator("#cover")).to_be_visible()
        hears(page, "Asleep. Press any button")
        page.reload()
    console.do("1")
    expect(page.locator("#cover")).to_be_hidden()
    console.do("menu; >End; >Power off; >Yes, power off").shows(screen="goodbye")
    expect(page.get_by_role("status")).to_have_text("Switched off. You can close this page.")
    expect(page.locator("#cover")).to_be_visible()


def test_it_fits_with_large_buttons_on_any_screen_in_any_language(visit, served, languages):
    console = served("Ann").do(THROWN)
    page = visit(console.url)
    for language in languages:
        console.become(language=language)
        expect_language(page, language)
        for (width, height), scale in product([(320, 568), (390, 844), (568, 320), (1920, 1080)], (1, 1.5)):
            page.set_viewport_size({"width": width, "height": height})
            assert layout_faults(page, scale) == [], (language, width, scale)
            sides = "(buttons) => buttons.flatMap((button) => [button.offsetWidth, button.offsetHeight])"
            assert min(page.get_by_role("button").evaluate_all(sides)) >= 44
    assert language == PSEUDO
    assert untranslated(page, but="Farkle") == set()


def test_the_way_into_the_menu_looks_like_the_other_buttons(page):
    colour = "(button, part) => getComputedStyle(button, part).backgroundColor"
    assert button(page, "both").evaluate(colour) == page.locator("#dice button").first.evaluate(
        f"(button) => (button.classList.remove('lit'), ({colour})(button, '::before'))"
    )


def test_axe_finds_nothing(visit, served, violations):
    console = served("Ann,Bo").do(FARKLE, THROWN, "1")
    page = visit(console.url, 320, 568)
    assert violations(page) == []
    console.do("wait 601")
    hears(page, "Asleep")
    page.evaluate("showLate()")
    assert violations(page) == []


@pytest.mark.parametrize(
    "headers", [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}]
)
def test_it_refuses_foreign_pages(served, headers):
    url = served().url
    for path, method in (("", "GET"), ("hardware", "GET"), ("buttons/roll/down", "POST")):
        with pytest.raises(HTTPError, match="403"):
            fetch(url + path, method, **headers)
    assert fetch(f"{url}buttons/1/down", "POST", Origin=url.rstrip("/")) == b""


def test_neither_page_goes_offline_while_nothing_changes_for_it(visit, tmp_path):
    """The panel's checks wake one feed, and presses that do nothing wake both, for longer than a page waits."""
    saved(tmp_path, "wait 1")
    with simulator(tmp_path) as url:
        pages = [visit(url), visit(f"{url}scoreboard")]
        reconnections = []
        for page in pages:
            page.on("websocket", reconnections.append)
        for button, edge in [("roll", "down"), ("bank", "down"), ("roll", "up"), ("bank", "up")]:
            fetch(f"{url}buttons/{button}/{edge}", "POST")
        hears(pages[0], "Paused")
        for _second in range(11):
            for edge in ("down", "up"):
                fetch(f"{url}buttons/2/{edge}", "POST")  # Undo, with nothing to undo
            pages[0].wait_for_timeout(1000)
        assert reconnections == []
