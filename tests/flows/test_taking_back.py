import pytest

from farkle import Finish, RealBank, RealFarkle, RealRoll, Rules, SetScore
from rig.driver import FARKLE, STRAIGHT

REAL = "Ann:real,Bo:real"
SUDDEN = Rules(target=500, final_round=False)
END = "menu; >End; >End the game; 6"


def records_of(console):
    return console.do("menu; >Scores; >Records; menu; bank").model.records


@pytest.mark.parametrize("child_lock", [False, True])
def test_a_question_waits_for_its_answer(switch_on, child_lock):
    console = switch_on(REAL, child_lock=child_lock).do("4; 4; 4; 1; roll; roll; wait 300").shows(screen="question")
    console.do("1").shows(screen="farkle", player="Bo", scores={"Ann": 0, "Bo": 0})


def test_holding_removes_one_die_and_then_all_and_says_so(switch_on):
    console = switch_on(REAL).do("4; 2; 4; 4").says("Hold=remove").do("wait 1; down 2; wait 0.8").says("to remove a 2")
    early = console.board.image()
    assert console.do("wait 0.4").board.image() != early
    console.do("wait 0.5").says("Removed a 2").shows(dice=[4, 4, 4], turn=400).do("up 2; 1").shows(turn=500)
    console.do("wait 1; down 3; wait 2.9").says("to clear them all").shows(dice=[4, 4, 4, 1, 3])
    console.do("wait 0.1").says("Entry cleared").shows(dice=[])


def test_a_die_can_be_removed_from_a_full_entry_and_after_an_undo(switch_on):
    console = switch_on(REAL).do("1; 1; 1; 5; 5; 5; bank; bank; 1").says("Wrong die?", "Hold its number")
    console.do("5").says("Only 6 dice left").do("wait 1; down 5; wait 2; up 5").shows(dice=[1, 1, 1, 5, 5])


@pytest.mark.parametrize(("button", "action"), [("bank", RealBank), ("roll", RealRoll)])
def test_a_whole_throw_offers_its_best_pick_or_the_farkle(switch_on, button, action):
    console = switch_on(REAL).do("5; 5; 5; 2; 3; 6", button).says("Keep 5 5 5?", "For 500")
    console.do("bank").shows(dice=[5, 5, 5, 2, 3, 6])
    assert console.do(button, "1").model.history.actions == (action((5, 5, 5)),)
    console = switch_on(REAL).do("2; 2; 3; 3; 4; 6", button).says("Nothing scores", "Farkle")
    assert console.do("1").model.history.actions == (RealFarkle(),)


def test_a_whole_throw_too_small_to_bank_is_cut_down_and_refused(switch_on):
    switch_on(REAL).do("1; 2; 2; 3; 4; 6; bank; 1").says("Need 400 more").shows(dice=[1], player="Ann")


def test_after_a_farkle_real_dice_are_asked_for_and_roll_is_not_lit(switch_on):
    console = switch_on("Ann,Bo:real").do(FARKLE).says("Bo: enter dice")
    assert not console.board.leds()[6]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("rules", "leave"),
    [(SUDDEN, "roll"), (SUDDEN, "6"), (SUDDEN, "6; 3; roll"), (None, END), (None, f"{END}; roll; {END}; 4; roll")],
)
def test_undo_returns_to_the_game_before_which_counts_once(switch_on, rules, leave, restart):
    console = switch_on(REAL, rules).do("6; 6; 6; bank")
    history, records = console.model.history, records_of(console)
    console.do(leave)
    console = switch_on() if restart else console
    if console.model.history != history:  # a finished game is there again after a restart
        console.do("menu; >Undo").says("Back to last game?", "Ann 600").do("1")
    assert console.model.history == history
    console = switch_on()
    assert (console.model.history, records_of(console)) == (history, records)
    console.do("bank; 1").shows(player="Ann", turn=600)


@pytest.mark.parametrize("players", [REAL, "Ann:real,Bo"])
def test_the_way_back_closes_with_the_first_throw_or_die(switch_on, players):
    console = switch_on(players, SUDDEN).do("6; 6; 6; bank").says("Bank=undo").do("roll").says("Bank=undo")
    console.do("1" if players == REAL else "roll", "menu; >Undo").says("Nothing to undo")


def test_the_players_option_says_what_it_put_away(switch_on, caplog):
    switch_on(REAL).do("6; 6; 6; bank")
    switch_on("Cy,Di").says("Game put away", "Ann 600, Bo 0").shows(scores={"Cy": 0, "Di": 0})
    assert "put away an unfinished game (Ann 600, Bo 0)" in caplog.text
    switch_on("Ed").do("bank; 1").shows(player="Bo", scores={"Ann": 600, "Bo": 0})


def test_a_score_is_corrected_after_the_console_has_thrown_and_that_can_be_undone(switch_on):
    console = switch_on("Ann:real,Bo").do("6; 6; 6; bank", STRAIGHT, "menu; >Scores; >Fix a score; >Ann; 3; 3; roll")
    console.says("600 is now 500").shows(player="Ann", scores={"Ann": 500, "Bo": 1500})
    console = switch_on()
    assert console.model.history.actions[-1] == SetScore(0, 500)
    assert [record.tally.turns for record in console.model.records.players] == [1, 1]
    console.do("bank").says("Ann set to 500").do("1").shows(scores={"Ann": 600, "Bo": 1500})
    console.do("1; roll; menu; >Scores; >Fix a score").says("Finish this turn")


def test_a_correction_starts_and_calls_off_the_final_round(switch_on):
    console = switch_on(REAL, Rules(target=1000)).do(
        "6; 6; 6; bank; menu; >Scores; >Fix a score; >Ann; 6; roll; wait 3"
    )
    console.says("FINAL ROUND").do("menu; >Scores; >Fix a score; >Ann; 1; roll; roll; 1").shows(
        player="Ann", winner=None
    )


def test_finish_now_lets_the_leader_win_and_can_be_undone(switch_on):
    assert "Finish now" not in switch_on("Ann,Bo").do("menu; >End").text
    console = switch_on("Ann,Bo").do(STRAIGHT, "dice 2 2 2 3 3 3; roll; 1; menu; >End; >Finish now").says("Ann wins")
    assert console.do("6").shows(screen="winner", winner="Ann").model.history.actions[-1] == Finish()
    assert console.model.records.games == 1
    switch_on().do("bank; 1").shows(screen="turn", player="Bo", dice=[2, 2, 2, 3, 3, 3])


def test_a_whole_throws_question_says_when_its_bank_loses(switch_on):
    console = switch_on(REAL, Rules(target=500, opening=0)).do("5; 5; 5; bank; 1; 5; 2; 3; 4; 4; bank")
    console.says("Keep 1 5?", "150: Bank loses")


def test_a_whole_throws_question_offers_the_coachs_pick_for_rolling_on(switch_on):
    console = switch_on(REAL).do("1; 5; 2; 3; 4; 4; roll").says("Keep 1 5?")
    console.do("bank; menu; >Players; >Ann; >Help; >coach; menu; bank; roll").says("Keep 1?", "For 100")


def test_nothing_tells_a_player_with_real_dice_to_roll(switch_on):
    switch_on(REAL).do("bank").says("Nothing to undo", "Enter dice")
    console = switch_on(f"{REAL},Cy:real", Rules(target=500, opening=0, ties="play_off"))
    console.do("5; 5; 5; bank; 5; 5; 5; bank; roll; 1").says("PLAY-OFF", "Ann needs 50")


def test_finish_now_names_a_tie_and_undo_names_a_rename(switch_on):
    console = switch_on(REAL).do("6; 6; 6; bank; 6; 6; 6; bank; menu; >End; >Finish now").says("Ann wins the tie")
    console.do("menu; >Players; >Bo; >Name; >Ready-made names; >Mum; menu; >Undo").says("Bo became Mum")
