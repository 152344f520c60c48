from itertools import pairwise

from device.ui.actions.book import EVENING_PAUSE_MS
from device.ui.content import drawn
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES

OFF = ["off"] * 6
SHORT = Rules(target=1500)
TAP_ROLL = "down roll; wait 0.05; up roll"


def test_a_whole_game_from_first_start_to_rematch(switch_on):
    console = switch_on(rules=Rules(target=2000)).shows(screen="start", player=None, scores={})
    console.do("3; roll").shows(screen="handoff", scores={"Player 1": 0, "Player 2": 0, "Player 3": 0})
    console.do("dice 1 5 2 3 4 4; roll").shows(screen="turn", dice=[1, 5, 2, 3, 4, 4], turn=0, leds=OFF)
    assert console.do("1").lit == "100000"
    console.shows(text=["Player 1", "0", "100", "Roll 5", "8% risk"])
    console.do("dice 6 6 2 6 5; roll").shows(dice=[1, 6, 6, 2, 6, 5], turn=100, leds=["on", *OFF[1:]])
    assert console.do("2; 3; 5; 6").shows(turn=750).lit == "111011"
    assert console.do("dice 1; roll; 4").says("Hot dice").lit == "111111"
    assert console.do("dice 5 5 5 5 2 3; roll").shows(turn=850).lit == "000000"
    assert console.do("1; 2; 3; 4; bank; wait 1").shows(screen="handoff", player="Player 2", turn=0).lit == "000000"
    console.do(FARKLE).shows(screen="farkle", player="Player 3", dice=[2, 2, 3, 3, 4, 6], leds=OFF)
    console.do(TRIPLES).says("FINAL ROUND", "Needs 700 to lead").do(STRAIGHT).says("Needs 3400 to win")
    console.do(FARKLE).shows(screen="winner", winner="Player 1", player=None)
    console.do("wait 100").shows(scores={"Player 1": 3350, "Player 2": 0, "Player 3": 2500})
    console.do("roll").shows(screen="handoff", player="Player 2", winner=None)


def test_holding_a_die_at_the_start_seats_more_than_six(switch_on):
    assert len(switch_on().do("hold 6; roll").report()["scores"]) == 12


def test_a_picked_led_starts_lit_and_is_mostly_lit_while_a_banked_one_is_steady(switch_on):
    console = switch_on("Ann").do("dice 1 2 3 4 6 6 1 2 3 4 4; roll; 1; roll")
    console.board.lamps[0].clear_states()
    console.do("wait 1; down 2")
    samples = [console.do("wait 0.1").lit for _ in range(8)]
    assert samples == ["110000"] * 5 + ["100000"] * 2 + ["110000"]
    assert [state.state for state in console.board.lamps[0].states] == [1]


def test_roll_and_bank_leds_show_what_is_possible(switch_on):
    console = switch_on("Ann")
    steps = ["", "dice 1 6 6 6 2 3; roll", "1", "2", "3; 4"]
    assert [console.do(step).board.leds()[6:] for step in steps] == [[1, 0], [0, 0], [1, 0], [0, 0], [1, 1]]


def test_refusals_explain_flicker_and_change_nothing(switch_on):
    console = switch_on("Ann").do("dice 1 5 2 2 4 6; roll; roll").says("scoring die").shows(flicker=[1, 2], leds=OFF)
    assert {console.do("wait 0.07").lit for _ in range(4)} == {"110000", "000000"}
    console.do("wait 0.7").shows(flicker=[])
    before = console.do("1; 4").model
    console.do("bank").says(f"Put back {drawn([2])}").shows(flicker=[4])
    assert (console.model.history, console.model.pick) == (before.history, before.pick)
    console.do("down 4; wait 0.05; up 4").shows(turn=100, flicker=[])
    console.do("bank").says("Need 400 more").do(f"dice 1 2 3 4 4; {TAP_ROLL}").shows(screen="throwing")
    console.do("1").says("stays banked").do("bank").says("scoring die").shows(turn=100, scores={"Ann": 0})


def test_bouncing_contacts_count_once_and_act_on_the_first_edge(switch_on):
    console = switch_on("Ann").do("dice 1 5 2 2 4 6; roll; wait 1; down 1")
    assert console.lit == "100000"
    console.do(*["wait 0.002; up 1; wait 0.002; down 1"] * 4, "wait 0.1")
    console.do(*["up 1; wait 0.002; down 1; wait 0.002"] * 4, "up 1; wait 0.1").shows(turn=100)
    console.do("down 2; wait 0.005; up 2; wait 0.05").shows(turn=150)  # shorter than the bounce time
    console.do("down 2").shows(turn=100)


def test_roll_acts_on_release_however_slow_and_both_together_open_the_menu(switch_on):
    console = switch_on("Ann").do("down roll; wait 9").shows(screen="handoff").do("up roll").shows(screen="throwing")
    console.do("down bank; wait 0.1; down roll; wait 0.1; up bank; wait 2; up roll").shows(screen="menu")


def test_a_double_tap_cannot_throw_for_the_next_player(switch_on):
    console = switch_on("Ann,Bo").do(f"dice 2 2 3 3 4 6; {TAP_ROLL}; wait 0.2; {TAP_ROLL}; wait 0.9; down roll; wait 1")
    console.do("up roll; wait 1").shows(screen="farkle", player="Bo")
    console.do(STRAIGHT, f"wait 0.2; {TAP_ROLL}").shows(screen="handoff", player="Ann")


def test_a_farkle_that_ends_the_game_shows_for_two_seconds(switch_on):
    console = switch_on("Ann,Bo", SHORT).do(STRAIGHT, f"wait 1; dice 2 2 3 3 4 6; {TAP_ROLL}; wait 2.4")
    console.shows(screen="farkle").do("wait 0.1").shows(screen="winner")


def test_a_glance_at_the_standings_does_not_hold_up_the_throw(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "4").says("1 Ann 1500", "2 Bo 0")
    console.do("wait 6").shows(screen="handoff").do("4; dice 1 2 3 4 4 6; roll").shows(screen="turn", player="Bo")


def test_undo_restores_the_pick_and_stops_at_the_throw(switch_on):
    console = switch_on("Ann,Bo", Rules(target=1500, final_round=False)).do(STRAIGHT).shows(winner="Ann")
    console.do("bank").shows(screen="question").do("bank").shows(screen="winner")
    console = switch_on().do("bank; 1").shows(screen="turn", turn=1500, leds=["blink"] * 6, winner=None)
    console.do("menu; >Undo").says("Nothing to undo", "A throw is final")


def test_a_stuck_button_is_named_and_blocks_no_other(switch_on):
    console = switch_on("Ann").do("down bank; wait 10").says("BANK STUCK").do("dice 1 2 3 4 4 6; roll; 1")
    console.shows(turn=100)
    assert console.do("up bank").text == ["Ann", "0", "100", "Roll 5", "8% risk"]


def test_idle_dims_then_blanks_and_the_waking_press_does_nothing_else(switch_on):
    console = switch_on("Ann").do("dice 1 5 2 3 4 4; roll; 1; wait 7")
    picture, bright = console.board.image(), console.board.panel.contrast
    assert console.do("wait 125").board.panel.contrast < bright
    assert (console.do("wait 480").board.image().getbbox(), console.lit) == (None, "000000")
    assert console.console.deadline_ms == console.model.pacing.touched_ms + EVENING_PAUSE_MS
    console.do("2").shows(turn=100)
    assert (console.board.image(), console.board.panel.contrast) == (picture, bright)
    console.do("wait 600; menu").shows(screen="turn", turn=100).do("2").shows(turn=150)


def test_while_nothing_changes_nothing_is_drawn_and_only_the_healing_refresh_is_sent(switch_on, mocker):
    console = switch_on("Ann").do("dice 1 5 2 3 4 4; roll; 1; wait 7")  # by then the help has come
    render, sent = mocker.patch("device.hardware.panel.render"), [console.board.bytes_sent]
    sent += [console.do("wait 1").board.bytes_sent for _ in range(30)]
    assert render.call_count == 0
    assert sum(after - before > 10 for before, after in pairwise(sent)) <= 4


def test_without_effects_each_short_cue_sounds_and_mute_silences_them(switch_on):
    def tones(script):
        heard = []
        console.board.on_change = lambda: heard.append(console.board.tone_hz())
        console.do(script, "wait 2")
        return tuple(dict.fromkeys(filter(None, heard)))

    console = switch_on("Ann,Bo", SHORT).do("menu; >Setup; >Display and play; >Effects; menu; bank")
    console.do("dice 1 2 3 4 5 6; roll; 1; 2; 3; 4; 5; wait 1")
    heard = [tones(step) for step in ("6", "dice 1 2 3 4 4 6; roll", "bank", "1", "bank", FARKLE)]
    assert heard[:5] == [(1760,), (1047, 1319, 1568, 2093), (1319,), (1760,), (1047, 1568)]
    assert heard[5] == (2093, 1760, 1397, 784, 1047, 1319, 1568)
    console.do("menu; >Setup; >Display and play; >Effects; bank; >Sound")
    console = switch_on("Ann,Bo")
    assert tones(STRAIGHT) == ()


def test_the_start_and_the_hand_offs_say_how_to_open_the_menu(switch_on):
    console = switch_on().says("Roll+Bank=how to play").do("roll").says("Roll+Bank=menu")
    console.do(STRAIGHT).says("Roll+Bank=menu", "Bank=undo")
    console.do("menu; >End; >End the game; 6").shows(screen="start").says("Roll+Bank=menu")


def test_a_pick_on_its_way_to_a_combination_is_not_called_no_score(switch_on):
    switch_on("Ann").do("dice 1 4 4 2 4 5; roll; 2; 3").says("Pick more").do("4").says("No score")
    switch_on("Ann").do("dice 1 4 4 2 4 5; roll; 1; 2; 3").shows(text=["Ann", "0", "100", "Pick more"], turn=0)
    switch_on("Ann:real").do("4; 4").says("Enter more").do("2; 3; 6; 6").says("All entered")
    computer = switch_on("Hal:steady").do("dice 4 4 4 2 3 6")
    assert {"Picking", "No score"} & {text for _ in range(70) for text in computer.do("wait 0.1").text} == {"Picking"}


def test_a_farkle_names_what_was_at_stake_and_the_final_round_who_banked_what(switch_on):
    switch_on("Ann").do("dice 1 5 1 2 3 4 2 3 4; roll; 1; 2; 3; roll").says("FARKLE 250 lost")
    switch_on("Ann,Bo", SHORT).do(STRAIGHT).says("FINAL ROUND", "Ann banked 1500", "Needs 1550 to win")


def test_a_part_of_a_triple_is_not_said_to_score_nothing(switch_on):
    console = switch_on("Ann,Bo").do("dice 1 6 6 5 3 6; roll; 1; 2; roll")
    console.says(f"Put back {drawn([6])}", "Or pick more")
    console.do("5; roll").says("They score nothing")
