"""What a voice says on the scoreboard, and a screen reader on either page."""

import re

import pytest
from playwright.sync_api import expect

from device.config.sections import Scoreboard
from device.web.simulator_words import simulator_words
from device.web.standings import standings
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT
from rig.programs import free_port

THROWN = "dice 1 5 2 3 4 4; roll"
THROW = "Dice from the left: 1, 5, 2, 3, 4, 4"
# A test machine has no voices. This one says a sentence until `finish` is called, or at once if it is `quick`.
VOICE = """(quick) => {
    window.said = [];
    speechSynthesis.speak = (utterance) => {
        said.push([utterance.text, utterance.lang]);
        window.finish = () => utterance.dispatchEvent(new Event("end"));
        if (quick) queueMicrotask(finish);
    };
}"""


def listening(page, quick=True):
    page.evaluate(VOICE, quick)
    page.get_by_role("switch", name="Speak").check()
    return page


def says(page, *sentences, language="en"):
    """Exactly these, since it was last asked."""
    page.wait_for_function("(count) => said.length >= count", arg=len(sentences))
    assert page.evaluate("said.splice(0)") == [[sentence, language] for sentence in sentences]


def test_a_game_by_ear_on_the_real_buttons(visit, switch_on):
    port = free_port()
    console = switch_on("Ann,Bo", Rules(target=1500), scoreboard=True, config_scoreboard=Scoreboard(port=port))
    page = listening(visit(f"http://127.0.0.1:{port}/"))
    says(page, "Ann to play, on 0", "Needs 500 to open")
    for presses, *sentences in [
        (THROWN, THROW, "0 at stake"),
        ("3", "Picked: 2", "They do not all score"),
        ("3", "0 at stake"),
        ("1", "Picked: 1", "100 at stake", "8% risk with 5 dice"),
        ("bank", "Need 400 more. 500 to open."),
        ("wait 4; dice 2 2 3 4 6; roll", "Farkle!", "Ann threw 2, 2, 3, 4, 6", "100 at stake lost", "Bo to play, on 0",
         "Needs 500 to open"),
        ("wait 4; 1", "Scores. 1 Ann, 0. 1 Bo, 0. Bank=back."),
        ("menu", "A menu is open. Bank goes back"),
    ]:  # fmt: skip
        console.do(presses)
        says(page, *sentences)


def test_losing_the_console_is_said_once_and_so_is_the_game_on_its_return(visit, switch_on):
    options = {"scoreboard": True, "config_scoreboard": Scoreboard(port=(port := free_port()))}
    switch_on("Ann,Bo", Rules(opening=0), **options)
    page = listening(visit(f"http://127.0.0.1:{port}/"))
    says(page, "Ann to play, on 0")
    switch_on()  # this one serves nothing
    says(page, "Out of date: reconnecting to the console…")
    page.wait_for_timeout(1500)  # for a retry to fail
    switch_on(**options)
    says(page, "Ann to play, on 0")


def test_the_voice_follows_the_consoles_language_and_its_switch(visit, served):
    console = served("Ann", Rules(target=1500))
    page = visit(f"{console.url}scoreboard")
    expect(page.get_by_role("switch")).not_to_be_checked()
    says(listening(page), "Ann to play, on 0", "Needs 500 to open")
    expect(page.get_by_role("status")).to_have_attribute("aria-live", "off")
    console.become(language="de")
    says(page, *standings(console.model)["sentences"], language="de")
    page.get_by_role("switch").press("Space")
    console.do(STRAIGHT)
    expect(page.get_by_role("status")).to_contain_text("Ann gewinnt mit 1.500")
    expect(page.get_by_role("status")).to_have_attribute("aria-live", "polite")
    says(page)


def test_a_slow_voice_leaves_out_what_no_longer_holds(visit, served):
    console = served("Ann").do(THROWN)
    page = listening(visit(f"{console.url}scoreboard"), quick=False)
    says(page, THROW)
    for press, stake in (("1", "100"), ("2", "150")):
        console.do(press)
        expect(page.get_by_role("status")).to_contain_text(f"{stake} at stake")
    page.evaluate("for (const each of [1, 2, 3, 4]) finish()")
    says(page, "Picked: 1, 5", "150 at stake", "16% risk with 4 dice")


def test_a_browser_without_speech_has_no_switch(visit, served):
    console = served("Ann")
    page = visit(f"{console.url}scoreboard")
    page.add_init_script("delete window.speechSynthesis")
    page.reload()
    console.do(THROWN)
    expect(page.get_by_role("status")).to_contain_text(THROW)
    expect(page.get_by_role("switch")).to_be_hidden()


def test_a_screen_reader_hears_the_same_labelled_sentences_on_both_pages(visit, served):
    console = served("Ann,Bo:real", Rules(opening=0))
    regions = [visit(console.url + path).get_by_role("status") for path in ("", "scoreboard")]
    for presses, news in [
        (THROWN, f"{THROW}. 0 at stake."),
        ("1", "Picked: 1. 100 at stake. 8% risk with 5 dice."),
        ("dice 2 2 3 4 6; roll", "Farkle! Ann threw 2, 2, 3, 4, 6. 100 at stake lost. Bo to play, on 0."),
        ("5", "Picked: 5. 50 at stake. 8% risk with 5 dice."),
        ("roll", "Throw 5."),
        ("roll", "Nothing scored? Bo. 1: Farkle. 6: Did not throw. Bank=back."),
    ]:  # fmt: skip
        console.do(presses)
        for region in regions:
            expect(region).to_have_text(news)


def test_a_menus_items_are_read_apart_and_only_in_the_simulator(visit, served):
    console = served("Ann,Bo").do(FARKLE, "menu")
    simulator, scoreboard = (visit(console.url + path).get_by_role("status") for path in ("", "scoreboard"))
    expect(simulator).to_have_text("Paused. 1: Scores. 2: Undo. 3: Players. 4: Rules. 5: Setup. 6: End. Bank=back.")
    console.do(">Setup")
    expect(simulator).to_contain_text("1: Sound, on. 2: Large print, off. 3: Language, English.")
    expect(scoreboard).to_have_text("A menu is open. Bank goes back.")


@pytest.mark.parametrize("page_words", [standings, simulator_words])
def test_a_computers_turn_takes_few_words(switch_on, page_words):
    console = switch_on("Hal:steady,Ann").do("dice 1 2 3 3 4 6  1 2 3 4 4  5 5 5 2")
    heard, before = [], []
    while "Ann to play, on 0" not in before:
        sentences = page_words(console.model)["sentences"]
        heard, before = [*heard, *(one for one in sentences if one not in before)], sentences
        console.do("wait 0.1")
    assert [one for one in heard if "threw" in one] == [
        f"Hal threw {dice}" for dice in ("1, 2, 3, 3, 4, 6", "1, 2, 3, 4, 4", "5, 5, 5, 2")
    ]
    assert "Hal banked 700" in heard
    assert len(re.findall(r"\w+", " ".join(heard))) <= 50


def test_a_game_of_totals_by_ear_and_on_both_pages(visit, served):
    console = served("Ann:totals,Bo:totals", Rules(target=2000, exact_finish=True))
    simulator, scoreboard = visit(console.url), listening(visit(f"{console.url}scoreboard"))
    says(scoreboard, "Ann to play, on 0", "Needs 500 to open")
    expect(simulator.get_by_role("status")).to_contain_text("Roll=farkle.")
    for number, points in enumerate((50, 100, 200, 300, 500, 1000), 1):
        expect(simulator.get_by_role("button", name=f"Button {number}: +{points}", exact=True)).to_be_visible()
    for presses, *sentences in [
        ("6", "1,000 at stake"),
        ("6", "On target", "2,000 at stake", "Bank to win"),
        ("2", "Too many points!", "2,100 at stake"),
        ("1", "2,150 at stake"),
        ("hold 1", "Ann to play, on 0", "Needs 500 to open", "Entry cleared. Enter it again."),
        ("roll", "Nothing scored? Ann. 1: Farkle. Bank=back."),
        ("1", "Farkle!", "Ann farkled", "Bo to play, on 0", "Needs 500 to open"),
    ]:  # fmt: skip
        console.do(presses)
        expect(scoreboard.get_by_role("status")).to_contain_text(sentences[-1])
        assert scoreboard.evaluate("said.splice(0)")[-len(sentences) :] == [[one, "en"] for one in sentences]
        expect(scoreboard.locator("#dice li")).to_have_count(0)


def test_a_total_that_would_lose_is_warned_of(switch_on):
    console = switch_on("Ann:totals,Bo:totals", Rules(target=1000)).do("6; bank; wait 3; 5").says("Bank loses")
    assert standings(console.model)["sentences"] == ["500 at stake", "500: Bank loses"]


def test_the_last_players_farkle_stays_on_the_scoreboard_until_a_total_begins(switch_on):
    console = switch_on("Ann,Bo:totals").do(FARKLE, "wait 3")
    assert [die["face"] for die in standings(console.model)["dice"]] == [2, 2, 3, 3, 4, 6]
    assert standings(console.do("1").model)["dice"] == []
