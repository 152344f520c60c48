"""Tonight and this season."""

import csv
import json
from collections import defaultdict
from contextlib import closing
from copy import deepcopy
from random import Random

import pytest

from device.saves import database
from device.saves.store import SaveStore
from device.state.rankings import When
from device.state.settings import Settings
from device.ui.actions import people
from device.ui.show import moments
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES
from tests.saves.folders import exported, farkle, fill, lay_out, sql, standings
from tests.saves.test_store import full_disk

SUDDEN = Rules(target=1500, final_round=False, opening=0)
TABLES = "menu; 1; 6; 6"
"""From a game, running or finished."""
HUNDRED = "dice 1 2 3 4 6 6; roll; 1; bank"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


def table(state, *words):
    return json.loads(farkle("stats", "--json", "--state", state, *words).out)


def wins(ranking):
    return [(place.name, place.wins) for place in ranking.places]


def whens(state):
    return [(game["evening"], game["season"]) for game in exported(state)]


def test_the_winners_screen_gives_the_tally_from_the_second_game(switch_on):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    assert "leads" not in " ".join(console.text)
    console.do("roll", STRAIGHT).says("Level at 1 each")
    console.do("roll", STRAIGHT).says("Ann leads 2 to 1")
    console.do("bank; 1; bank").says("Ann leads 2 to 1")


def test_no_tally_is_given_while_games_go_uncounted(switch_on):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE, STRAIGHT).says("Ann leads 2 to 0")
    with full_disk():
        assert "leads" not in " ".join(console.do("roll", STRAIGHT).text)
    console.do("wait 5").says("Ann leads 3 to 0")


def test_ranks_go_by_wins_and_then_the_average_turn_and_can_be_shared(switch_on, state):
    console = switch_on("Ann,Di,Cy,Bo,Ed", SUDDEN).do(FARKLE, HUNDRED, FARKLE, HUNDRED, STRAIGHT)
    console.do("1; 6; >Tonight").says("1 Ed", "1/1 1500", "2 Bo", "2 Di")
    rows = [
        (row["rank"], row["name"], row["wins"], row["games"], row["average_turn"])
        for row in table(state, "--evening")["players"]
    ]
    assert rows == [
        (1, "Ed", 1, 1, 1500),
        (2, "Bo", 0, 1, 100),
        (2, "Di", 0, 1, 100),
        (4, "Ann", 0, 1, 0),
        (4, "Cy", 0, 1, 0),
    ]
    assert "Evening 1. Finished games: 1" in farkle("stats", "--evening", "--state", state).out


@pytest.mark.parametrize(
    ("left", "evening"),
    [("", 2), ("6", 2), ("roll", 2), (f"roll; {FARKLE}", 1), (f"roll; {FARKLE}; menu; >End; >End the game; 6", 2)],
    ids=["won", "put away", "dealt", "in progress", "ended"],
)
def test_switching_on_begins_an_evening_unless_a_game_is_in_progress(switch_on, state, left, evening):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, left)
    switch_on()  # an evening in which nobody plays takes no number
    console = switch_on(None, SUDDEN)
    console.do("" if console.model.playing else "roll", STRAIGHT)
    assert whens(state)[-1] == (evening, 1)
    assert console.model.rankings.evening.games == (2 if evening == 1 else 1)


@pytest.mark.parametrize(
    "since", ["", "roll", f"roll; {FARKLE}", f"roll; {STRAIGHT}"], ids=["at once", "dealt", "thrown", "won"]
)
def test_one_choice_continues_the_evening_after_a_power_cut(switch_on, state, since):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    console = switch_on(None, SUDDEN).do(since, TABLES, ">Continue evening")
    console.do("" if console.model.playing else "roll", STRAIGHT)
    assert set(whens(state)) == {(1, 1)}
    assert console.model.rankings.evening.games == len(exported(state))
    assert "Continue" not in " ".join(console.do(TABLES).text)


def test_a_new_season_loses_nothing_and_outlives_a_restart(switch_on, state):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New season; 6")
    assert table(state, "--season") == {"season": 2, "games": 0, "players": []}
    console = switch_on(None, SUDDEN).do("roll", STRAIGHT, TABLES, ">Season 1").says("1 Ann")
    assert wins(console.model.rankings.season) == [("Bo", 1), ("Ann", 0)]
    assert table(state, "--season", 1)["players"][0]["name"] == "Ann"
    assert standings(state) == {"Ann": (1, 2), "Bo": (1, 2)}
    assert "there is no season 3" in farkle("stats", "--season", 3, "--state", state).err
    rows = csv.DictReader(farkle("export", "--format", "csv", "--state", state).out.splitlines())
    assert [(row["evening"], row["season"]) for row in rows] == [("1", "1")] * 2 + [("2", "2")] * 2


def test_a_game_that_is_reopened_stays_in_its_season(switch_on, state):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New season; 6; roll; menu; >Undo; 1; bank; 1; bank")
    assert whens(state) == [(1, 1)]
    console.do("roll", STRAIGHT)
    assert whens(state) == [(1, 1), (1, 2)]


def test_games_of_an_earlier_format_are_in_the_first_season_and_in_no_evening(switch_on, state):
    lay_out("format-1-with-log", state)
    console = switch_on().do("1; roll")
    assert whens(state)[0] == (None, 1)
    assert whens(state)[-1] == (1, 1)
    assert (console.model.rankings.season.games, console.model.rankings.evening.games) == (1, 0)


def test_games_played_while_the_file_was_unreadable_join_its_season(switch_on, state, mocker):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, TABLES, ">New season; 6; roll", STRAIGHT)
    unreadable = mocker.patch("device.saves.schema.format_of", side_effect=OSError("I/O error"))
    console = switch_on("Bo,Ann", SUDDEN).do(STRAIGHT)
    mocker.stop(unreadable)
    console.do("wait 5")
    assert whens(state) == [(1, 1), (1, 2), (2, 2)]
    assert wins(console.model.rankings.season) == [("Bo", 2), ("Ann", 0)]


def is_a_record(console, turn):
    """Whether the turn's Bank is marked as the best ever."""
    console.do(turn.removesuffix("; bank"))
    seen = []
    console.board.on_change = lambda: seen.extend(cue.moment for cue in console.model.cues)
    console.do("bank")
    assert moments.BANK in seen
    return moments.RECORD in seen


def test_a_bank_that_beats_the_persons_saved_best_is_marked(switch_on):
    switch_on("Ann", SUDDEN).do(STRAIGHT)
    console = switch_on("Bo,Ann", Rules(opening=0))
    assert not is_a_record(console, HUNDRED)
    assert not is_a_record(console, STRAIGHT)  # it only equals Ann's
    assert not is_a_record(console, TRIPLES)  # Bo is in his first game
    assert is_a_record(console, TRIPLES)
    assert is_a_record(console.do("bank; 1; 1; 2; 3; 4; 5; 6"), "1; 2; 3; 4; 5; 6")  # undo took the record back
    assert not is_a_record(console.do(FARKLE), TRIPLES)


def test_no_record_is_claimed_from_figures_that_are_out_of_date(switch_on):
    switch_on("Ann", Rules(target=500, final_round=False, opening=0)).do(*[HUNDRED] * 5)
    console = switch_on("Ann", Rules())
    with full_disk():
        assert not is_a_record(console.do(TRIPLES), STRAIGHT)


def test_there_is_no_page_of_faces_until_the_console_has_thrown(switch_on):
    console = switch_on("Ann:real", SUDDEN).do("1; 2; 3; 4; 5; 6; bank; menu; 1; 6").says("Ann")
    assert console.do("roll").report()["screen"] == "scores"


def test_the_records_screen_does_not_wait_for_the_disk(switch_on, mocker):
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    opened = mocker.spy(database, "connect")
    console.do("menu; 1; 6").says("Ann", "1 of 1")
    opened.assert_not_called()


def test_a_console_that_has_never_saved_still_shows_its_records(switch_on):
    switch_on("Ann,Bo", SUDDEN).do(STRAIGHT)
    with full_disk():
        switch_on("Cy").says("NOT SAVING").do("menu; 1; 6").says("Ann", "1 of 1")


def test_the_records_are_read_without_reading_every_game(state, mocker):
    def steps(count):
        fill(state.with_name(str(count)), count)
        with closing(
            SaveStore(state.with_name(str(count)), Settings(), progress=(progress := mocker.Mock(return_value=None)))
        ) as store:
            store.load(), store.flush()
            progress.reset_mock()
            assert store.records(When(2, 1)).records.games == count
        return progress.call_count

    assert steps(200) == steps(10)


@pytest.mark.parametrize("spoil", ["sums = replace(sums, '1', '7')", "last_game = 2", "sums = NULL"])
def test_spoilt_totals_are_added_up_again(switch_on, state, spoil):
    path = fill(state, 8)
    records = switch_on().model.records
    assert len(sql(path, f"UPDATE totals SET {spoil} RETURNING 1")) == 1
    assert switch_on().model.records == records


class Host:
    """Runs seeded evenings, and keeps the scores on paper, with none of the console's code."""

    def __init__(self, switch_on, state, seed):
        self.switch_on, self.state, self.rng = switch_on, state, Random(seed)
        self.names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
        self.sheets, self.evening, self.season, self.backup = [], 0, 1, None
        """A sheet is an evening, a season, the winner, and each seat's name and turns."""

    def play_an_evening(self):
        self.evening = max((sheet["evening"] for sheet in self.sheets), default=0) + 1
        self.console = self.switch_on(",".join(self.rng.sample(self.names, 3)), SUDDEN)
        for number in range(self.rng.randint(2, 3)):
            self.console.do("roll" if number else "")
            self.play_a_game()
            self.check()
            self.rng.choice([self.merge, self.power_cut, self.new_evening, self.new_season, self.back_up])()
            self.check()
        if self.backup and self.rng.random() < 0.5:
            self.restore()
            self.check()

    def play_a_game(self):
        seats = [[name, []] for name in self.console.report()["scores"]]
        order = [seat.name for seat in self.console.model.game.seats]
        seats.sort(key=lambda seat: order.index(seat[0]))
        for turn in range(self.rng.randrange(4)):
            name, turns = seats[turn % len(seats)]
            points = self.rng.choice([0, 100])
            self.console.do(HUNDRED if points else FARKLE)
            if points and self.rng.random() < 0.5:
                self.console.do(f"menu; >Players; >{name}; >Score; 3; roll")
                points -= 50
            turns.append(points)
        winner = seats[sum(len(turns) for _name, turns in seats) % len(seats)]
        if self.rng.random() < 0.5:  # the win is taken back, and the player throws on and farkles
            self.console.do(STRAIGHT, "bank; 1", FARKLE)
            winner[1].append(0)
            winner = seats[(seats.index(winner) + 1) % len(seats)]
        self.console.do(STRAIGHT)
        winner[1].append(1500)
        self.sheets.append({"evening": self.evening, "season": self.season, "winner": winner, "seats": seats})

    def merge(self):
        if len(self.names) > 3:
            old, new = self.rng.sample([player.name for player in people.saved_players(self.console.model)], 2)
            self.console.do(f"menu; >Setup; >Correct a name; >{old}; >Same person as; >{new}; 6; menu; bank")
            self.names.remove(old)
            for seat in (seat for sheet in self.sheets for seat in sheet["seats"] if seat[0] == old):
                seat[0] = new

    def power_cut(self):
        self.console = self.switch_on(None, SUDDEN).do(TABLES, ">Continue evening")

    def new_evening(self):
        self.console.do(TABLES, ">New evening")
        self.evening += 1

    def new_season(self):
        self.console.do(TABLES, ">New season; 6")
        self.season += 1

    def back_up(self):
        assert farkle("backup", self.state.with_name("backup.db"), "--state", self.state).status == 0
        self.backup = deepcopy((self.sheets, self.names, self.season))

    def restore(self):
        self.console.restore(self.state.with_name("backup.db"))
        self.sheets, self.names, self.season = deepcopy(self.backup)
        self.evening = self.sheets[-1]["evening"] + 1

    def counted(self, period, number):
        rows = defaultdict(lambda: [0, 0, []])
        for sheet in (sheet for sheet in self.sheets if sheet[period] == number):
            rows[sheet["winner"][0]][0] += 1
            for name in {name for name, _turns in sheet["seats"]}:
                rows[name][1] += 1
            for name, turns in sheet["seats"]:
                rows[name][2] += turns
        merits = {name: (won, round(sum(turns) / max(len(turns), 1))) for name, (won, _games, turns) in rows.items()}
        return sorted(
            (1 + sum(other > merit for other in merits.values()), name, merit[0], rows[name][1], merit[1])
            for name, merit in merits.items()
        )

    def check(self):
        rankings = self.console.model.rankings
        assert [place[:5] for place in rankings.evening.places] == self.counted("evening", self.evening)
        seasons = {
            each.number: [place[:5] for place in each.places] for each in (rankings.season, *rankings.past_seasons)
        }
        assert seasons == {number: self.counted("season", number) for number in range(1, self.season + 1)}

    def check_the_commands(self):
        for period in ("evening", "season"):
            for number in {sheet[period] for sheet in self.sheets}:
                rows = table(self.state, f"--{period}", number)["players"]
                assert [tuple(row.values())[:5] for row in rows] == self.counted(period, number)
        assert whens(self.state) == [(sheet["evening"], sheet["season"]) for sheet in self.sheets]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_every_table_agrees_with_a_count_on_paper(switch_on, state, seed):
    host = Host(switch_on, state, seed)
    for _evening in range(4):
        host.play_an_evening()
    host.check_the_commands()
