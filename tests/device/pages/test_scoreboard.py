import json
from itertools import product
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from device.config.sections import Scoreboard
from device.ui import outputs
from device.web.simulator_words import simulator_words
from device.web.standings import standings
from farkle import (
    PRESETS,
    Bank,
    Finish,
    History,
    Join,
    Player,
    Roll,
    Rules,
    SetPresence,
    SetScore,
    new_game,
    rules_card,
)
from farkle.dice import throws
from farkle.players import in_teams
from farkle.seat import Presence
from rig.browser import fetch, simulator
from rig.driver import FARKLE, STRAIGHT, TRIPLES, Driver
from rig.programs import free_port
from rig.scenes import stage
from tests.device.pages.conftest import PSEUDO
from tests.device.pages.reading import brightness, expect_language, layout_faults, untranslated

THROWN = "dice 1 5 2 3 4 4; roll"
TAP_ROLL = "wait 1; down roll; wait 0.05; up roll; wait 0.05"
BANKS_1500 = (Roll((1, 2, 3, 4, 5, 6)), Bank((0, 1, 2, 3, 4, 5)))
FARKLES = (Roll((2, 2, 3, 3, 4, 6)),)
LONGEST_NAMES = ["WWWWWWWWWWWW", "Christopher", "Christophine", *(f"MWMWMWMWMWM{letter}" for letter in "ABCDEFGHI")]
PHONES, TVS = [(320, 568), (414, 896), (768, 1024)], [(900, 720), (1280, 720), (1920, 1080)]


def played(names, rules, *actions):
    return History.replay(new_game(names, rules), actions)


def reads(page, **texts):
    """Each keyword is an element's id. A list is of its items."""
    for name, text in texts.items():
        expect(page.locator(f"#{name} > li" if isinstance(text, list) else f"#{name}")).to_have_text(text)


def expect_dice(page, *labels):
    expect(page.locator("#dice svg")).to_have_count(len(labels))
    for picture, label in zip(page.locator("#dice svg").all(), labels, strict=True):
        expect(picture).to_have_accessible_name(label)


def test_it_follows_the_game_and_a_restart(visit, tmp_path):
    with Driver(tmp_path, "Ann,<b>Bo</b>,Cy", Rules(target=1500)) as console:
        console.do(f"{FARKLE}; {STRAIGHT}; {THROWN}; 1; dice 5 2 3 4 4; roll")
    port = free_port()
    with simulator(tmp_path, port=port) as url:
        page = visit(f"{url}scoreboard")
        fetch(f"{url}buttons/2/down", "POST")
        reads(page, who="Cy", figures="150 at stake 16% risk with 4 dice Bank loses")
        reads(page, dice=["banked", "picked", "", "", "", ""])
        reads(page, players=["<b>Bo</b> 1,500", "Ann needs 1,550 0", "Cy needs 1,550 0"])
        reads(page, recent=["<b>Bo</b> +1,500", "Ann Farkle"])
        expect(page.locator("#chart polyline")).to_have_count(4)
        expect(page.locator("#card")).to_contain_text("Two triples 2500")
    expect(page.get_by_role("alert")).to_contain_text("Out of date")
    with Driver(tmp_path) as console:
        console.do(f"2; dice 2 3 4 6; roll; {TRIPLES}")
    with simulator(tmp_path, port=port):
        reads(page, turn="The winner Ann 2,500 points")
        expect(page.get_by_role("alert")).to_be_hidden()


def test_the_throw_then_the_farkle_then_the_winner_as_on_the_panel(visit, switch_on):
    port = free_port()
    console = switch_on("Ann,Bo", Rules(target=1500), scoreboard=True, config_scoreboard=Scoreboard(port=port))
    page = visit(f"http://127.0.0.1:{port}/scoreboard")
    console.do(STRAIGHT, THROWN, "1; dice 2 2 3 4 6", TAP_ROLL).shows(screen="throwing")
    expect_dice(page, "1 banked", *["rolling"] * 5)
    reads(page, phase="Final round", who="Bo", figures="100 at stake", recent=["Ann +1,500"])
    console.do("wait 0.6").shows(screen="farkle")
    expect_dice(page, "1 banked", "2", "2", "3", "4", "6")
    reads(page, phase="The last throw", who="Bo", figures="Farkle! 100 at stake lost That ends the game")
    console.do("wait 4").shows(screen="winner")
    reads(page, turn="The winner Ann 1,500 points")


def test_no_throw_shows_before_it_lands_even_under_a_menu(visit, served):
    console = served("Ann,Bo")
    page = visit(f"{console.url}scoreboard")
    console.do("dice 1 2 3 4 5 6; roll; 1; 2; 3; 4; 5; 6; dice 1 5 2 3 4 4", TAP_ROLL)
    reads(page, figures="Hot dice! 1,500 at stake")
    console.do("down roll; down bank; wait 0.05; up roll; up bank").shows(screen="menu")
    expect_dice(page, *["rolling"] * 6)
    console.do("wait 1")
    expect_dice(page, *"152344")


def test_a_farkle_stands_under_its_thrower_and_names_only_what_it_cost(visit, served):
    console = served("Ann,Bo", Rules(three_farkles=1000))
    page = visit(f"{console.url}scoreboard")
    console.do(FARKLE)
    reads(page, phase="Turn over", who="Ann", figures="Farkle! Bo is next", recent=["Ann Farkle"])
    expect_dice(page, *"223346")
    console.do(*[FARKLE] * 3, THROWN, "1; dice 2 2 3 4 6", TAP_ROLL)
    reads(page, who="Ann", figures="100 at stake", players=["Ann 0", "Bo 0"])
    console.do("wait 1")
    reads(page, figures="Farkle! 100 at stake lost Third in a row: 1,000 off the score Bo is next")
    reads(page, players=["Bo 0", "Ann -1,000"])
    expect(page.locator("#recent li").first).to_have_text("Ann Farkle −1,000")


def test_the_next_player_leads_once_a_farkle_has_been_seen(visit, served):
    console = served("Ann,Bo")
    page = visit(f"{console.url}scoreboard")
    console.do(FARKLE)
    reads(page, who="Ann")
    expect(page.locator("body")).to_have_class("farkle")
    console.do("wait 3").shows(screen="farkle")
    reads(page, phase="Now playing", who="Bo", figures="Needs 500 to open Ann farkled")
    expect(page.locator("body")).not_to_have_class("farkle")
    expect_dice(page, *"223346")


@pytest.mark.parametrize(
    ("rules", "phase"), [(Rules(target=1000, ties="play_off"), "Play-off"), (Rules(rounds=2), "Last round")]
)
def test_last_turns_that_begin_on_a_farkle_are_announced_over_the_player_who_has_one(visit, served, rules, phase):
    console = served("Ann:real,Bo:real,Cy:real", rules)
    page = visit(f"{console.url}scoreboard")
    console.do("2; 2; 2; 2; bank; 3; 3; 3; 3; bank; roll; 1")
    reads(page, phase="Turn over", who="Cy", figures=f"Farkle! {phase}: Ann is next")
    console.do("wait 3")
    reads(page, phase=phase, who="Ann", figures=("Leading" if rules.rounds else "Needs 50 to lead") + " Cy farkled")


def test_a_pick_is_too_many_or_on_target(visit, served):
    console = served("Ann", Rules(target=1600, exact_finish=True)).do(STRAIGHT, THROWN, "1")
    page = visit(f"{console.url}scoreboard")
    reads(page, figures="On target 100 at stake Bank to win")
    console.do("2").says("Too many")
    expect(page.locator("#figures")).to_contain_text("Too many points!")
    expect(page.get_by_role("status")).to_have_text("Picked: 1, 5. Too many points!")


def test_a_screens_name_makes_no_difference_to_either_page(switch_on, mocker):
    models = [stage(switch_on, name).model for name in ("throwing", "farkle", "piggyback", "winner", "goodbye")]
    before = [(standings(model), simulator_words(model)) for model in models]
    for screen in {type(outputs.screen(model)) for model in models}:
        mocker.patch.object(screen, "name", "renamed")
        mocker.patch.object(screen, "named", return_value="renamed")
    assert [(standings(model), simulator_words(model)) for model in models] == before


def test_under_forced_colours_the_dice_and_the_player_who_is_up_still_show(visit, served):
    page = visit(f"{served('Ann,Bo').do(THROWN, '1').url}scoreboard")
    for scheme in ("light", "dark"):
        page.emulate_media(forced_colors="active", color_scheme=scheme)
        picked, plain = (brightness(die) for die in page.locator("#dice svg").all()[:2])
        assert plain.stddev[0] > 60
        assert picked.mean[0] > plain.mean[0] + 40
        expect(page.locator("#players li[aria-current]")).to_have_css("outline-style", "solid")


def test_a_part_of_a_combination_and_a_piggyback_read_as_on_the_panel(visit, served):
    console = served("Ann,Bo", Rules(opening=0, piggyback=True))
    page = visit(f"{console.url}scoreboard")
    console.do("dice 1 4 4 4 2 3; roll; 1; 2").says("100", "Pick more")
    reads(page, figures="100 at stake")
    console.do("3; 4; bank").says("Take 500, 2 dice")
    reads(page, who="Bo", figures="Piggyback? Take 500, 2 dice")


def test_a_player_keeps_a_colour_and_a_shape_that_the_chart_shares(visit, served):
    console = served()
    page = visit(f"{console.url}scoreboard")

    def keys(history):
        console.become(history)
        expect(page.locator("#players .name")).to_have_text(
            [history.game.seats[at].name for at in history.game.standings]
        )
        read = "(paths) => paths.map((path) => ['stroke', 'd', 'fill'].map((name) => path.getAttribute(name)))"
        listed, charted = (page.locator(f"{where} path").evaluate_all(read) for where in ("#players", "#chart"))
        assert set(map(tuple, charted)) == set(map(tuple, listed))
        assert len({colour for colour, _, _ in listed}) == len(listed)
        assert len({(shape, fill == colour) for colour, shape, fill in listed}) == len(listed)
        return dict(zip(page.locator("#players .name").all_text_contents(), listed, strict=True))

    history = played(LONGEST_NAMES, Rules(), *BANKS_1500)
    before = keys(history)
    for action in (
        SetPresence(1, Presence.LEFT),
        Join(Player("Di")),
        SetPresence(2, Presence.LEFT),
        Join(Player("Ed")),
    ):
        history = history.play(action)
        after = keys(history)
        assert all(after[name] == before[name] for name in after.keys() & before.keys())
        before = after


def test_the_charts_symbols_stand_in_the_order_of_the_standings(visit, served):
    console = served()
    page = visit(f"{console.url}scoreboard")
    console.become(played(["Ann", "Bo", "Cy"], Rules(), SetScore(1, 5000), SetScore(2, 100)))
    reads(page, players=["Bo 5,000", "Cy 100", "Ann 0"])
    read = "(marks) => marks.map((mark) => [mark.getAttribute('x'), mark.getAttribute('y')])"
    assert page.locator("#chart > svg[x]").evaluate_all(read) == [["100%", "50%"], ["100%", "99%"], ["95%", "100%"]]


def test_a_correction_is_no_turn_and_an_early_finish_says_so(visit, served):
    console = served()
    page = visit(f"{console.url}scoreboard")
    history = played(["Ann", "Bo"], Rules(), *BANKS_1500, *FARKLES, SetScore(0, 1000))
    console.become(history)
    reads(page, players=["Ann 1,000", "Bo 0"], recent=["Ann corrected to 1,000", "Bo Farkle", "Ann +1,500"])
    expect(page.locator("#chart polyline").last).to_have_attribute("points", "0,100 50,85 100,90")
    console.become(history.play(Finish()))
    reads(page, turn="Finished early: the leader wins Ann 1,000 points")


def test_the_rules_that_change_what_there_is_to_show(visit, served):
    console, names = served(), ["Ann", "Bo", "Cy"]
    page = visit(f"{console.url}scoreboard")
    console.become(played(names, Rules(dice=5, combinations={(2, 2, 3, 3): 350})))
    expect_dice(page, *["not thrown"] * 5)
    expect(page.locator("#figures")).to_contain_text("risk with 5 dice")
    expect(page.locator("#card li").last).to_have_text("2-2-3-3 350")
    console.become(played(names, Rules(rounds=3), *BANKS_1500 * 4))
    reads(page, phase="Round 2 of 3", **{"standings-title": "Standings: highest after 3 rounds"})
    expect(page.locator("#chart .goal")).to_have_count(0)
    console.become(played(names, Rules(rounds=1, ties="play_off"), *BANKS_1500, *FARKLES, *BANKS_1500, *BANKS_1500))
    reads(page, phase="Play-off", who="Cy", players=["Ann 3,000", "Cy needs 1,550 1,500", "Bo 0"])
    exact = played(names[:2], Rules(target=1550, exact_finish=True), *BANKS_1500, *FARKLES)
    console.become(exact)
    console.do("dice 1 2 3 3 4 6; roll")
    reads(page, players=["Ann needs exactly 50 1,500", "Bo needs exactly 1,550 0"])
    reads(page, figures="Too many points! Bo is next", **{"standings-title": "Standings: first to exactly 1,550"})


def crowded(count, rules):
    """The final round, with the longest names and notes, a correction and a farkle with a penalty."""
    names = LONGEST_NAMES[:count]
    loses_100 = (Roll((1, 5, 2, 3, 4, 4)), Roll((2, 2, 3, 4, 6), (0,)))
    close = [SetScore(0, 100_000)] if count > 2 else []
    return played(names, rules, *loses_100 * (2 * count + 1), *close, *loses_100)


@pytest.mark.slow
def test_nothing_is_cut_for_any_line_up_screen_language_or_text_size(visit, served, languages, request):
    console, faults = served(), {}
    page = visit(f"{console.url}scoreboard")
    rules = PRESETS["zilch"]
    every_row = Rules(three_farkles=500, combinations={faces: 10_000 for faces, _ in list(throws(6))[:64]})
    line_ups = [(4, PSEUDO), *((12, language) for language in languages)]
    sizes = [PHONES[0], TVS[0], TVS[-1]]
    if request.config.getoption("--long"):
        line_ups, sizes = list(product(range(1, 13), languages)), PHONES + TVS
    cases = [(crowded(count, rules), language) for count, language in line_ups] + [(crowded(1, every_row), "en")]
    cases.append((played(in_teams(list(map(Player, LONGEST_NAMES)), 2), rules, *BANKS_1500), "de"))
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for history, language in cases:
            console.become(history, language=language)
            expect_language(page, language)
            expect(page.locator("#players li")).to_have_count(len(history.game.seats))
            for scale in (1, 1.5):
                if found := layout_faults(page, scale, scrolls=(width, height) in PHONES):
                    faults[len(history.game.seats), language, width, scale] = found[:3]
    assert faults == {}


def test_the_tables_of_tonight_and_the_season_show_between_games(visit, served, violations):
    console = served("Ann,<b>Bo</b>", Rules(target=1500, final_round=False)).do(STRAIGHT)
    page = visit(f"{console.url}scoreboard")
    tonight, season = (page.get_by_role("region", name=title).locator("tbody tr") for title in ("Tonight", "Season 1"))
    expect(tonight.first.locator("> *")).to_have_text(["1", "Ann", "1", "1", "1,500"])
    expect(season).to_have_count(0)
    console.do("menu; >Scores; >New evening; roll")
    expect(page.locator("#tables")).to_be_hidden()
    console.do(TRIPLES)
    expect(tonight.locator("th")).to_have_text(["<b>Bo</b>", "Ann"])
    expect(season.first.locator("> *")).to_have_text(["1", "<b>Bo</b>", "1", "2", "2,500"])
    assert violations(page) == []


def test_an_evening_that_is_a_guess_is_not_called_tonight(visit, served, tmp_path):
    rules = Rules(target=1500, final_round=False)
    with Driver(tmp_path / "state", "Ann,Bo", rules) as before_the_cut:
        before_the_cut.do(STRAIGHT)
    console = served(None, rules).do("roll", STRAIGHT)
    titles = visit(f"{console.url}scoreboard").locator("#tables h2")
    expect(titles).to_have_text(["Since power-on", "Season 1"])
    console.do("3; >Same evening")
    expect(titles).to_have_text(["Tonight"])


def test_the_sheet_has_every_turn_and_follows_the_game(visit, served, violations):
    console = served()
    page = visit(f"{console.url}scoreboard", *PHONES[0])
    console.become(played(["Ann", "<b>Bo</b>"], Rules(target=50_000), *(*BANKS_1500, *FARKLES) * 20, SetScore(1, 50)))
    page.get_by_role("button", name="Turn by turn").click()
    rows = page.get_by_role("dialog").get_by_role("row")
    expect(rows).to_have_count(22)
    expect(rows.nth(0).locator("> *")).to_have_text(["Round", "Ann", "<b>Bo</b>"])
    expect(rows.nth(1).locator("> *")).to_have_text(["1", "+1,500 1,500", "Farkle 0"])
    console.do("dice 2 2 3 3 4 6", TAP_ROLL).shows(screen="throwing")
    expect_dice(page, *["rolling"] * 6)
    expect(rows.last.locator("> *")).to_have_text(["21", "", "= 50"])
    console.do("wait 1")
    expect(rows.last.locator("> *")).to_have_text(["21", "Farkle 30,000", "= 50"])
    expect(rows.last).to_be_in_viewport()
    assert violations(page) == []
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_teams_thrower_is_named(visit, served):
    console = served()
    page = visit(f"{console.url}scoreboard")
    players = in_teams([Player(name) for name in ("Ann", "Bo", "Christopher", "Di")], 2)
    console.become(played(players, Rules(), *BANKS_1500, *FARKLES))
    reads(page, who="Christopher", recent=["Bo Farkle", "Ann +1,500"])
    reads(page, players=["Team 1 Ann, Christopher 1,500", "Bo+Di 0"])
    expect(page.locator("#players li[aria-current] .name")).to_have_text("Team 1")
    console.do(FARKLE)
    reads(page, who="Christopher", figures="Farkle! Di is next")
    expect(page.get_by_role("status")).to_contain_text("Christopher threw 2, 2, 3, 3, 4, 6. Di to play, on 0")
    page.get_by_role("button", name="Turn by turn").click()
    expect(page.locator("#rounds td")).to_have_text(["Ann +1,500 1,500", "Bo Farkle 0", "Christopher Farkle 1,500", ""])


def test_two_full_tables_fit_every_screen(visit, served):
    console = served(",".join(LONGEST_NAMES), Rules(target=1500, final_round=False))
    console.do(STRAIGHT, "menu; >Scores; >New evening; roll", TRIPLES)
    page = visit(f"{console.url}scoreboard")
    for press, stage_shown in (("", "over"), ("6", "waiting")):
        console.do(press)
        expect(page.locator(f"body.{stage_shown} #tables tbody tr")).to_have_count(24)
        for width, height in (PHONES[0], TVS[0], TVS[-1]):
            page.set_viewport_size({"width": width, "height": height})
            assert layout_faults(page, scrolls=(width, height) in PHONES) == [], (stage_shown, width)


def test_every_word_follows_the_consoles_language_and_programs_still_read_english(visit, served, languages):
    console, names = served(), ["Ann", "Bo", "Cy"]
    page = visit(f"{console.url}scoreboard")
    console.become(language=PSEUDO)
    expect_language(page, PSEUDO)
    assert untranslated(page, but="Farkle") == set()
    assert f'<html lang="{PSEUDO}">' in fetch(page.url).decode()
    sitting_out = played(names, Rules(target=1500), *BANKS_1500, SetPresence(2, Presence.SITTING_OUT), SetScore(1, 50))
    for history in (sitting_out.play(Finish()), crowded(3, PRESETS["zilch"]), sitting_out):
        console.become(history)
        expect(page.locator("#players .name").last).to_have_text(history.game.seats[history.game.standings[-1]].name)
        assert untranslated(page, but=" ".join(names + LONGEST_NAMES)) == set()
    with urlopen(f"{console.url}events", timeout=20) as events:
        game = next(json.loads(line[6:]) for line in events if line.startswith(b"data: {"))
    assert (game["phase"], game["player"], game["risk"], game["to_throw"]) == ("final round", "Bo", "2%", 6)
    assert game["card"] == [list(row) for row in rules_card(Rules(target=1500))]


def test_axe_finds_nothing(visit, served, violations):
    console = served()
    page = visit(f"{console.url}scoreboard", *PHONES[0])
    assert violations(page) == []
    history = crowded(3, PRESETS["zilch"])
    for moment, phase in ((history, "Final round"), (history.play(Finish()), "Finished early: the leader wins")):
        console.become(moment)
        reads(page, phase=phase)
        assert violations(page) == []
        page.set_viewport_size({"width": 1280, "height": 720})
