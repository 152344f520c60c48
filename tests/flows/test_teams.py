"""Teams, on the panel and in the records."""

import pytest

from device.web.speech import sentences
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES
from tests.saves.folders import exported, farkle, standings

FOUR, RULES = "Ann,Bo,Cy,Di", Rules(target=3000, final_round=False)


def test_players_offers_two_to_six_teams_and_none_again(switch_on):
    console = switch_on("A,B,C,D,E,F,G").do("menu; >Players; >Teams").says("2 teams")
    assert "7 teams" not in console.do("roll").says("6 teams").text
    console.do(">2 teams").shows(scores={"A+C+E+G": 0, "B+D+F": 0}).says("A+C+E+G, B+D+F")
    console.do("menu; >Players; >Teams; >No teams").shows(scores=dict.fromkeys("ABCDEFG", 0))
    console.do(FARKLE, "menu; >Players; >Teams").says("Finish or end this game first")


def test_the_flag_deals_teams_and_names_what_is_wrong(state, tmp_path):
    (script := tmp_path / "empty.txt").touch()

    def run(*words):
        return farkle("script", script, "--state", state, *words)

    assert '"scores": {"Ann+Cy": 0, "Bo+Di": 0}' in run("--players", FOUR, "--teams", 2).out
    assert "5 teams need at least 5 players" in run("--players", FOUR, "--teams", 5).err
    assert "--players" in run("--teams", 2).err


def test_each_member_has_their_own_dice_and_is_named(switch_on):
    console = switch_on("Ann,Bo:totals,Cy:real,Hal:easy", teams=2).shows(player="Ann").do(STRAIGHT)
    console.says("Bo").do("6; bank").shows(player="Cy").says("Cy")
    assert sentences(console.model)[:2] == ["Bo banked 1,000", "Cy to play, on 1,500"]
    console = switch_on().do("dice 2 2 3 3 4 6; 1; bank; wait 5").shows(scores={"Ann+Cy": 1600, "Bo+Hal": 1000})
    assert [each.player.name for each in console.model.game.players] == ["Ann", "Bo", "Cy", "Hal"]
    console.shows(player="Ann")


@pytest.mark.parametrize("large_print", [False, True])
def test_the_panel_names_who_is_next_and_whose_bank_undo_takes_back(switch_on, large_print):
    console = switch_on(FOUR, teams=2, large_print=large_print).do(FARKLE, FARKLE, FARKLE).says("Di")
    assert "Ann" not in " ".join(console.text)
    console.do(STRAIGHT).says("Ann").do("bank").says("Di banked 1500")


def test_a_turn_is_its_throwers_and_a_win_is_every_members(switch_on, state):
    console = switch_on(FOUR, RULES, teams=2).do(STRAIGHT, FARKLE, TRIPLES).shows(winner="Ann+Cy")
    places = [place[:5] for place in console.model.rankings.evening.places]
    assert places == [(1, "Cy", 1, 1, 2500), (2, "Ann", 1, 1, 1500), (3, "Bo", 0, 1, 0), (4, "Di", 0, 1, None)]
    rows = [(each["name"], each["team"], each["score"], each["won"]) for each in exported(state)[0]["players"]]
    assert rows == [("Ann", 1, 4000, True), ("Cy", 1, 4000, True), ("Bo", 2, 0, False), ("Di", 2, 0, False)]
    assert exported(state)[0]["winner"] == "Ann+Cy"
    console.do("menu; >Scores; >Past games; >Evening 1; >Ann+Cy won; >Result").says("1 Ann+Cy 4000", "2 Bo+Di 0")


def test_a_past_game_lists_the_members_of_a_team_that_goes_by_its_number(switch_on):
    console = switch_on("Ann,Bo,Christopher,Di,Eve", RULES, teams=2).do(STRAIGHT, "menu; >Players; >Ann; >Leave; 6")
    console.do(FARKLE, TRIPLES, "menu; >Scores; >Past games; >Evening 1; >Team 1 won; >Result")
    console.says("1 Team 1 4000 Christopher Eve 2 Bo+Di 0")


def test_a_rematch_keeps_the_teams_and_they_can_change(switch_on):
    console = switch_on(FOUR, RULES, teams=2).do(STRAIGHT, FARKLE, TRIPLES, "roll")
    console.shows(player="Bo", scores={"Bo+Di": 0, "Ann+Cy": 0})
    console.do("menu; >Players; >Cy; >Team; >Team 2").shows(scores={"Bo+Di+Cy": 0, "Ann": 0})
    switch_on().shows(scores={"Bo+Di+Cy": 0, "Ann": 0})


def test_a_win_is_for_whoever_joined_or_sat_out_and_not_for_whoever_left(switch_on, state):
    console = switch_on("A,B,C,D,E,F", RULES, teams=2).do(STRAIGHT, "menu; >Players; >A; >Leave; 6")
    console.do("menu; >Players; >C; >Sit out", "menu; >Players; >Add a player; >Ready-made names; >Pip")
    console.shows(scores={"C+E+Pip": 1500, "B+D+F": 0}).do(FARKLE).shows(player="E").do(TRIPLES)
    assert standings(state) == dict.fromkeys(["C", "E", "Pip"], (1, 1)) | dict.fromkeys("ABDF", (0, 1))


def test_someone_who_changes_sides_in_a_game_has_played_one(switch_on, state):
    console = switch_on("A,B,C,D,E", RULES, teams=2).do(STRAIGHT, "menu; >Players; >A; >Leave; 6")
    console.do("menu; >Players; >Add a player; >A").shows(scores={"C+E": 1500, "B+D+A": 0})
    console.do(STRAIGHT, FARKLE, TRIPLES)
    assert standings(state) == dict.fromkeys("ABD", (1, 1)) | dict.fromkeys("CE", (0, 1))


def test_the_last_team_cannot_win_against_nobody(switch_on, state):
    console = switch_on(FOUR, RULES, teams=2).do("menu; >Players; >Bo; >Leave; 6", "menu; >Players; >Di; >Leave; 6")
    assert console.do(STRAIGHT, TRIPLES).model.rankings.evening.games == 0
    assert standings(state) == {"Ann": (0, 0), "Cy": (0, 0)}
