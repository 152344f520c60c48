from dataclasses import replace

import pytest

from device.ui.content import drawn
from farkle import PRESETS, Rules
from farkle.keys import Number, Subject
from farkle.sheet import KEYS, keys_of
from rig.driver import FARKLE, STRAIGHT

AFTER_ONE_CHANGE = {
    "kinds": {"kinds": "add"},
    "combinations": {"combinations": {"23": 50}},
    "dice": {"dice": 5},
    "ties": {"ties": "play_off"},
    "rounds": {"rounds": 1},
    "outright_win": {"outright_win": ["23"]},
}


@pytest.mark.parametrize("key", KEYS)
def test_every_rule_can_be_changed_with_the_buttons_and_survives_a_restart(switch_on, key):
    (menu,) = (subject.value for subject in Subject if key in keys_of(subject))
    console = switch_on().do(f"menu; >Rules; >{menu}; >{KEYS[key].label}")
    if key in ("combinations", "outright_win"):
        console.do(">Add a row; 3; 2; roll")
    if key == "kinds":
        console.do(f">{KEYS[key].words['add']}")
    if console.report()["screen"] == "points":
        console.do("4; roll")
    old = getattr(Rules(), key)
    expected = AFTER_ONE_CHANGE.get(key) or {key: not old if isinstance(old, bool) else old + 50}
    assert switch_on("Ann").model.game.rules == replace(Rules(), **expected)


def test_a_game_keeps_the_rules_that_it_started_with(switch_on):
    console = switch_on("Ann,Bo").do("menu; >Rules; >Choose a preset; >Tavern; bank; bank").says("4000")
    console.do(STRAIGHT, "menu; >Rules; >Choose a preset; >Simple").says("next game").do(">Rules card").says("Tavern")
    console = switch_on().do(STRAIGHT).shows(scores={"Ann": 1500, "Bo": 1500})
    assert console.do("menu; >End; >End the game; 6; roll").model.game.rules == PRESETS["simple"]


def test_the_later_of_the_menu_and_the_config_wins_and_the_option_beats_both(switch_on):
    def rules(option=None, configured="zilch"):
        return switch_on("Ann", option, config_rules=PRESETS[configured]).model.game.rules.preset

    assert rules() == "zilch"
    switch_on(config_rules=PRESETS["zilch"]).do("menu; >Rules; >Choose a preset; >Simple")
    assert [rules(), rules(PRESETS["tavern"]), rules()] == ["simple", "tavern", "simple"]
    assert [rules(configured="facebook"), rules()] == ["facebook", "zilch"]


def test_the_warning_after_two_farkles_and_the_penalty(switch_on):
    console = switch_on("Ann", PRESETS["facebook"]).do(FARKLE, FARKLE).says("2 farkles")
    console.do("dice 1 2 3 4 4 6; roll").says("2 farkles").do("1; bank").says("Need 200 more", "300 to bank")
    console.do("dice 2 2 3 4 6; roll").says("3 FARKLES -500").shows(scores={"Ann": -500})


def test_forced_hot_dice(switch_on):
    console = switch_on("Ann", Rules(must_roll_hot_dice=True)).do(STRAIGHT).says("must roll")
    assert console.board.leds()[6:] == [True, False]


def test_the_risk_follows_the_rules(switch_on):
    switch_on("Ann", Rules(single_five=0)).do("dice 1 1 1 1 1 2; roll; 1; 2; 3; 4; 5").says("83% risk")
    switch_on("Ann", PRESETS["zilch"]).do(FARKLE, "1; 2; 3; 4; 5; 6").says("500", "Hot dice", "0% risk")


def test_a_change_before_the_first_throw_keeps_the_seating_and_any_entry(switch_on):
    change = "menu; >Rules; >Winning; >Final round; menu; bank"
    console = switch_on("Ann,Gran:real").do("menu; >Players; >Ann; >Sit out", change).shows(player="Gran")
    assert not console.do("4; 4; 4", change).shows(turn=400).model.game.rules.final_round


def test_a_throw_that_scores_only_as_a_whole_says_so(switch_on):
    console = switch_on("Ann", PRESETS["zilch"]).do(FARKLE).says("Pick all").do("roll").says("Pick all six")
    console.do("1; bank").says(f"Put back {drawn([2])}", "Or pick all six")


@pytest.mark.parametrize("restart", [False, True])
def test_the_bonus_for_extra_dice_is_chosen_and_given_up_again(switch_on, restart):
    sets, zilch, words = "menu; >Rules; >Singles and sets", {"config_rules": PRESETS["zilch"]}, KEYS["kinds"].words
    console = switch_on("Ann", **zilch).do(sets, f">4-6 alike; >{words['bonus']}; >Extra die; 4; roll")
    assert console.model.game.rules == replace(PRESETS["zilch"], kinds="bonus", extra_die=150)
    console = switch_on(**zilch) if restart else console
    console.do(sets, f">Extra die; 3; roll; >4-6 alike; >{words[PRESETS['zilch'].kinds]}; menu; bank")
    assert console.model.game.rules == PRESETS["zilch"]
    console.do("dice 1 1 1 1 2 3; roll; 1; 2; 3; 4").shows(turn=2000)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_undoing_any_edit_gives_back_the_rules_that_were_there(switch_on, preset):
    rules = PRESETS[preset]
    console, changed = switch_on(config_rules=rules), set()
    add, remove = ">Add a row; 3; 2; roll", ">2-3; >Remove the row"
    there_and_back = {
        "kinds": [f">{KEYS['kinds'].words[kinds]}" for kinds in (*KEYS["kinds"].words, rules.kinds)],
        "combinations": [f"{add}; 4; roll", remove],
        "outright_win": [add, remove],
    }
    for subject in Subject:
        for key in keys_of(subject):
            is_amount = isinstance(KEYS[key], Number) and key != "dice"
            for presses in there_and_back.get(key, ["4; roll", "3; roll"] if is_amount else ["", ""]):
                console.do(f"menu; >Rules; >{subject.value}; >{KEYS[key].label}", presses)
                changed |= {key} if console.model.settings.rules != rules else set()
            assert console.model.settings.rules == rules, key
    assert len(changed) >= len(KEYS) - 3  # a few are refused under some presets


def test_own_rows_are_entered_changed_and_removed_with_the_buttons(switch_on):
    console = switch_on("Ann").do("menu; >Rules; >Combinations; >Own rows; >Add a row; 3; 2; 3; 2; 3; 5; bank; 2; 2")
    console.says("No more dice").do("roll").says("2-2-2-3-3-3", "2500").do("1; 2; 2; roll")
    assert console.model.game.rules.combinations == {"222333": 1000}
    assert console.do("2; >Change the points; 6; roll").model.game.rules.combinations == {"222333": 2000}
    assert console.do("2; >Remove the row").model.game.rules == Rules()


def test_choosing_a_preset_keeps_house_rules_to_go_back_to(switch_on):
    switch_on("Ann").do("menu; >Rules; >Turns; >Dice; bank; >Choose a preset; >Zilch; >Choose a preset; >Tavern")
    console = switch_on().do("menu; >Rules; >Choose a preset; >House rules")
    assert console.model.game.rules == Rules(dice=5)
    console.do(">Winning; >Exact finish; bank; >Choose a preset; >Older rules")
    assert console.model.game.rules == Rules(dice=5)
    assert console.do(">Choose a preset; >Older rules").model.game.rules == Rules(dice=5, exact_finish=True)


def test_in_mid_game_the_menus_tell_this_games_rules_from_the_next(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "menu; >Rules; >Choose a preset; >Simple; wait 3").says("Next: Simple")
    text = console.do(">Choose a preset").text
    assert [text[text.index(name) + 1] for name in ("Classic", "Simple")] == ["in use", "next"]
    console.do("bank; >Winning").says("For the next game")
