"""The child lock against a forearm, menus that are left open, and lamps that must not lie."""

from random import Random

import pytest

from device.state.buttons import BANK, BUTTONS, DIE_BUTTONS, ROLL
from device.state.messages import Edge, Tick
from device.ui import outputs
from device.ui.screen import Light
from device.ui.update import update
from farkle import Rules
from rig.driver import STRAIGHT
from tests.flows.test_mashing import sensible_press
from tests.seeds import seeds

UNLOCK = "wait 1; down roll; down bank; wait 3.1; up roll; up bank; wait 1"
SUDDEN = Rules(target=500, final_round=False)


def lean(console, buttons, for_ms, rng):
    """They go down in any order, and come up likewise. Gives the screens that were open meanwhile."""
    opened = set()
    for down in (True, False):
        for button in rng.sample(buttons, len(buttons)):
            console.edge(button, down)
            console.wait(rng.choice([0, 5, 40, 150]))
        console.wait(for_ms if down else 500)
        opened |= set(map(type, console.model.screens))
    return opened


@pytest.mark.parametrize("players", ["Ann,Bo", "Ann:real,Bo:totals", None])
def test_no_forearm_opens_the_child_lock(switch_on, players):
    rng, console = Random(1), switch_on(players, child_lock=True)
    for _ in range(25):
        dice = rng.sample(DIE_BUTTONS, rng.choice([1, 2, 6]))
        opened = lean(console, [*dice, ROLL, BANK], rng.choice([3100, 5000, 14_000]), rng)
        assert not any(screen.is_past_the_lock for screen in opened)
    console.do(UNLOCK).shows(screen="menu")


def test_a_forearm_that_rolls_on_to_roll_and_bank_is_no_stuck_button(switch_on):
    switch_on("Ann,Bo", child_lock=True).do("down 5; down 6; wait 11", UNLOCK).shows(screen="handoff")


def test_one_stuck_die_does_not_shut_anyone_out(switch_on):
    switch_on("Ann,Bo", child_lock=True).do("down 5; wait 11", UNLOCK).shows(screen="menu")


@pytest.mark.parametrize("depth", ["", ">End; >Power off", ">Players; >Add a player; >Spell a name; 1"])
def test_a_menu_left_open_locks_again(switch_on, depth):
    console = switch_on("Ann,Bo", child_lock=True).do(UNLOCK, depth, "wait 55")
    assert not console.model.is_locked
    console.do("wait 5").shows(screen="handoff").do("menu").says("Child lock")


def test_a_screen_that_is_only_read_stays_but_the_menus_under_it_lock(switch_on):
    console = switch_on("Ann,Bo", child_lock=True)
    console.console.scoreboard.check = lambda: None
    screen = console.do(UNLOCK, ">Setup; >Phones and Wi-Fi; >Address").report()["screen"]
    console.do("wait 61").shows(screen=screen).do("bank").shows(screen="handoff")


def test_without_the_lock_an_idle_menu_closes_after_five_minutes(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "menu; >End; >End the game; wait 299").shows(screen="question")
    console.do("wait 1").shows(screen="handoff", player="Bo")


def counts(model, button):
    """Whether the console would hear a press that began now."""
    before, now_ms = model.pacing.tap, model.now_ms
    for event, at_ms in [(Edge(button, True, now_ms), 0), (Edge(button, False, now_ms + 30), 30), (Tick(), 60)]:
        model, _effects = update(model, event, now_ms + at_ms)
    tap = model.pacing.tap
    return tap is not None and tap is not before and tap.button == button


@pytest.mark.parametrize("seed", seeds(3, 24))
def test_a_button_that_is_lit_or_offered_is_heard(switch_on, mocker, seed):
    mocker.patch("device.web.host.WebHost.check")
    players = ("Ann,Bo:real", "Ann:totals,Bo:totals", "Ann,Bo")[seed % 3]
    rng, dropped = Random(seed), 0
    console = switch_on(players, Rules(target=600, opening=0, piggyback=True), seed=seed)
    for _ in range(150):
        button = sensible_press(console, rng)
        for down, ms in ((True, 40), (False, rng.choice([30, 150, 400, 700, 1100]))):
            console.edge(button, down)
            console.wait(ms)
        console.post(Tick())
        model, leds = console.model, console.board.leds()
        are_dice = console.report()["screen"] in ("turn", "throwing") and "totals" not in players
        invited = {at for at in (ROLL, BANK) if leds[at]}
        invited |= {at for at in DIE_BUTTONS if outputs.lights(model)[at] is Light.ON and not are_dice}
        invited |= {ROLL} if "Roll=" in " ".join(console.text) and not model.screens else set()
        unheard = {at for at in BUTTONS if not counts(model, at)}
        assert not invited & unheard, console.text
        dropped += bool(unheard)
    assert dropped > 10


def test_roll_is_dark_and_not_offered_just_after_a_bank(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "wait 0.4")
    assert (console.board.leds()[ROLL], "Roll=throw" in console.text) == (False, False)
    assert console.do("wait 0.05").says("Roll=throw").board.leds()[ROLL]


def test_tapping_roll_once_a_second_starts_the_rematch(switch_on):
    console = switch_on("Ann:totals,Bo:totals", SUDDEN).do("5; bank")
    screens = [console.do("wait 0.85; down roll; wait 0.1; up roll; wait 0.05").report()["screen"] for _ in range(3)]
    assert screens == ["winner", "winner", "handoff"]
