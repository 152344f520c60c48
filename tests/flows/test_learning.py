"""Help that comes by itself, and the lesson."""

import pytest

from device.graphics.picture import Die
from device.ui import outputs
from device.ui.content import drawn
from device.ui.table.lesson import Card, lesson
from device.web.speech import sentences
from farkle import PRESETS, Rules
from rig.driver import FARKLE, STRAIGHT
from rig.scenes import LESSON, LESSON_PRESSES

THROW = "dice 2 5 5 2 3 6; roll"
DARK, POINTED = ["off"] * 6, ["off", "wink", "wink", "off", "off", "off"]
FIVES = f"{drawn([5, 5])} score 100"


def test_the_dice_that_score_are_shown_after_six_seconds(switch_on):
    console = switch_on("Ann,Bo").do(THROW, "wait 5.5").shows(leds=DARK)
    assert FIVES not in console.text
    assert FIVES in console.do("wait 0.6").shows(leds=POINTED).text
    assert "5 suggested" in " ".join(sentences(console.model))
    assert {console.do("wait 0.1").lit for _ in range(8)} == {"000000", "011000"}


def test_help_comes_at_the_second_refusal_and_stays_for_that_throw_only(switch_on):
    console = switch_on("Ann,Bo").do(THROW, "roll").shows(leds=DARK).do("bank").shows(leds=POINTED)
    console.do("2").shows(leds=["off", "blink", "wink", "off", "off", "off"])
    console.do("dice 1 2 3 4 4; roll").shows(leds=["off", "on", "off", "off", "off", "off"])


def test_help_comes_to_someone_who_has_picked_a_die_that_does_not_score(switch_on):
    switch_on("Ann,Bo").do(THROW, "1; wait 6.1").shows(leds=["blink", *POINTED[1:]]).says(f"Put back {drawn([2])}")


@pytest.mark.parametrize(
    ("rules", "script", "words"),
    [
        (Rules(opening=0), f"{THROW}; 2; 3", ["Bank 100,", "or roll 4 and risk it"]),
        (Rules(), f"{THROW}; 2; 3", ["Roll 4 dice", "Bank needs 500"]),
        (Rules(target=1500, opening=0), f"{STRAIGHT}; {THROW}; 2", ["Roll 5 dice", "Bank loses"]),
        (Rules(must_roll_hot_dice=True), STRAIGHT.removesuffix("; bank"), ["Roll 6 dice", "You cannot bank yet"]),
    ],
)
def test_whoever_hesitates_is_given_the_choice_in_words(switch_on, rules, script, words):
    console = switch_on("Ann,Bo", rules).do(script, "wait 5.5")
    assert words[0] not in console.text
    console.do("wait 0.6").says(*words)
    assert words[0] in " ".join(sentences(console.model))


def test_a_message_draws_the_dice_that_it_means(switch_on):
    console = switch_on("Ann,Bo").do(THROW, "1; 2; roll")
    assert f"Put back {drawn([2])}" in console.text
    assert any("Put back the die showing 2" in each for each in sentences(console.model))
    console = switch_on("Ann,Bo").do("menu; >Players; >Ann; >Help; >coach; menu; bank; dice 1 5 2 3 3 6; roll; 1; 2")
    assert f"Keep only {drawn([1])}" in console.text


def follow(console):
    """Presses whatever the lamps ask for, and gives all that the panel said."""
    said = []
    while console.report()["screen"] == "lesson":
        said += console.text
        lights = outputs.lights(console.do("wait 1.5").model)
        console.press(lights.index("wink") if "wink" in lights else 6 + lights[6:].index("on"))
        assert console.model.notice is None
    return " ".join(said)


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(dice=5, single_five=100, opening=5000, rounds=8)])
def test_the_lesson_can_be_followed_by_its_lamps_and_takes_its_figures_from_the_rules(switch_on, rules):
    said = follow(switch_on(rules=rules).do(LESSON))
    assert f"{drawn([1])}={rules.single_one}  {drawn([5])}={rules.single_five}" in said
    assert all(words in said for words in ("Three alike", "Rolling on", "FARKLE", "Banking", "Hot dice", "You win!"))
    assert (f"be {rules.opening} or more" in said) == bool(rules.opening)
    assert (f"round {rules.rounds}" if rules.rounds else f"to {rules.target}") in said


def test_scoring_that_would_spoil_the_throws_gets_the_classic_lesson_and_says_so():
    first, *steps = lesson(Rules(single_five=0))
    assert first == Card("Classic rules", "Your own rules score differently")
    assert steps == list(lesson(Rules()))


def test_the_lesson_holds_to_its_course(switch_on):
    console = switch_on().do(LESSON, "roll; roll").says("Pick first")
    console.do("1; roll").says("More dice score").do("2; 3; roll").says("It scores nothing")
    console.do("2; bank").says("Need 350 more").do("roll; 4; roll").says("FARKLE 200 lost")
    console.do("roll; roll; roll; 1; 3; 5; roll").says("Not this time")
    assert sum(isinstance(mark, Die) for mark in outputs.picture(console.do("wait 3").model)) == 6


@pytest.mark.parametrize("presses", range(0, len(LESSON_PRESSES) + 1, 5))
def test_the_lesson_can_be_left_at_any_point_and_touches_nothing(switch_on, presses):
    console = switch_on("Ann,Bo").do(STRAIGHT, FARKLE, THROW, "2")
    before, dice = console.model, console.model.history
    console.do(LESSON, *LESSON_PRESSES[:presses], "menu; bank").shows(screen="turn", turn=50, player="Ann")
    assert (console.model.history, console.model.pick, console.model.people) == (dice, before.pick, before.people)
    after = switch_on().model
    assert (after.history, after.game_number, after.records.games) == (dice, 1, 0)


def test_bank_goes_back_one_card_and_a_pause_loses_no_place(switch_on):
    console = switch_on().do(LESSON, *LESSON_PRESSES[:13]).says("Hot dice").do("bank").says("The opening")
    console.do("wait 400; roll").says("Three alike")


def test_a_console_with_no_games_points_to_the_lesson(switch_on):
    console = switch_on().says("Roll+Bank=how to play").do("menu").says("Learn in Rules").do("4; 1")
    assert "How to play" in sentences(console.shows(screen="lesson").model)[0]
    console.do("bank; bank; bank; roll", FARKLE, "menu; >End; >End the game; 6").says("Roll+Bank=menu")
