"""Single slips of a finger or a contact. Each must end as the clean presses do, and must not with its guard off."""

from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

import pytest

from device.config.wiring import Pins
from device.state.buttons import ROLL
from device.state.messages import Remote, Request, SetHotspot
from device.ui import update
from device.ui.pacing import Pacing, Tap
from device.ui.screen import Screen
from device.ui.screens.alone import OnePlayer
from device.ui.screens.hand_off import PiggybackOffer
from device.ui.screens.phones import PhoneAsks
from device.ui.screens.real_dice import RealTurn
from device.ui.screens.result import Winner
from device.ui.screens.spelling import Spelling
from device.ui.screens.start import Start
from device.ui.screens.wifi import Switching, followed
from farkle import Rules
from rig.driver import FARKLE, Driver
from rig.scenes import asks

REAL = "Ann:real,Bo:real"
SUDDEN = Rules(target=500, final_round=False)
RESTORE = Request(None, "Restore a backup?", "", "Yes, do it", lambda model: model)
SWITCHING = Remote(lambda model: followed(model, replace(model, wifi_task=SetHotspot(True))), None)
ALL_BUT_THE_LAST_CHECK = "menu; >Setup; >Builder's tools; >Self-test; 1; 2; 3; 4; 5; 6; roll; bank" + "; roll" * 9


def tap(button, seconds=0.05):
    return f"down {button}; wait {seconds}; up {button}"


def twice(button, then=None):
    return f"wait 1; {tap(button)}; wait 0.15; {tap(then or button)}"


class Slip(NamedTuple):
    guard: tuple
    """What to set, to switch the guard off."""
    before: str
    slip: str
    clean: str
    players: str | None = REAL
    rules: Rules | None = None
    remote: Remote | None = None
    """A phone sends it just before the slip."""


NO_OPEN_TIME = ("device.ui.contact.OPEN_MS", 0)
NO_CLOSE_TIME = ("device.ui.pacing.CLOSE_MS", 0)
NO_TAPPING_TIME = ("device.ui.pacing.TAPPING_MS", 0)
HURRYING = f"{tap('roll')}; wait 0.75;" * 12
NEVER_DEAF = (Pacing, "deaf_until", lambda self, until_ms: self)
NEVER_MOVED_ON = (
    update,
    "Tap",
    lambda button, refused, moved_on, holds_ms: Tap(button, refused, False, RealTurn.holds_ms),
)

SLIPS = {
    "a die's contact breaks": Slip(NO_OPEN_TIME, "", f"{tap(1, 0.1)}; wait 0.019; {tap(1, 0.1)}", "1"),
    "Bank breaks on the way to the menu": Slip(
        NO_OPEN_TIME, "4; 4; 4; 1", f"{tap('bank')}; wait 0.01; down bank; {tap('roll')}; up bank", "menu"
    ),
    "Roll goes down during Bank's break": Slip(
        NO_OPEN_TIME, "6; 6; 6", f"{tap('bank')}; down roll; wait 0.015; {tap('bank')}; up roll", "menu"
    ),
    "a pulse on Roll": Slip(NO_CLOSE_TIME, "", tap("roll", 0.009), "", "Ann,Bo"),
    "a burst of pulses on Bank": Slip(NO_CLOSE_TIME, "6; 6; 6", f"{tap('bank', 0.004)}; wait 0.006;" * 9, ""),
    "a pulse on Bank while Roll is down": Slip(
        NO_CLOSE_TIME, "1", f"down roll; wait 0.05; {tap('bank', 0.002)}; wait 0.05; up roll", "roll"
    ),
    "a slow press": Slip((RealTurn, "holds_ms", (700, 700)), "4; 4; 4", tap(1, 1.5), "1"),
    "a slow press for the number of players": Slip((Start, "holds_ms", (700,)), "", tap(3, 0.9), "3", None),
    "a slow press for one player": Slip((OnePlayer, "holds_ms", (700,)), "", tap(1, 0.9), "1", None),
    "a slow press on a letter": Slip(
        (Spelling, "holds_ms", (700,)), "bank; >Add a player; >Spell a name; 1", f"{tap(1, 0.9)}; wait 1; roll; roll",
        "1; roll; roll", None,
    ),
    "a die while the dice tumble": Slip(
        NEVER_DEAF, "dice 2 2 3 3 4 6", f"{tap('roll')}; wait 1; {tap(1)}", "roll", "Ann,Bo:real"
    ),
    "Roll held from a computer's turn into a person's": Slip(
        NEVER_DEAF, "dice 6 6 6 6 6 2; wait 3.6", tap("roll", 8), "wait 8", "Hal:steady,Bo"
    ),
    "Bank twice": Slip(NEVER_MOVED_ON, "6; 6; 6", twice("bank"), "bank"),
    "Roll twice with real dice": Slip(NEVER_MOVED_ON, "1", twice("roll"), "roll"),
    "a slow second tap": Slip(
        NEVER_MOVED_ON, "1", f"{tap('roll')}; wait 0.2; {tap('roll', 0.8)}", "roll"
    ),
    "Bank twice, into a question": Slip(NEVER_MOVED_ON, "6; 6; 6; bank", twice("bank"), "bank"),
    "Roll after the winning Bank": Slip(
        (Winner, "is_read_first", False), "6; 6; 6", f"bank; wait 1.5; {tap('roll')}", "bank", rules=SUDDEN
    ),
    "Roll after a Bank that can be piggybacked": Slip(
        (PiggybackOffer, "is_read_first", False), "6; 6; 6", f"bank; wait 1.5; {tap('roll')}", "bank", "Ann:real,Bo",
        Rules(piggyback=True, opening=0),
    ),
    "Roll tapped on through a computer's win": Slip(
        NO_TAPPING_TIME, "dice 6 6 6 6 6 2", HURRYING, "roll", "Hal:steady,Bo", SUDDEN
    ),
    "Roll tapped on through a computer's last farkle": Slip(
        NO_TAPPING_TIME, "6; 6; 6; down bank; wait 0.05; up bank; dice 2 2 3 3 4 6", HURRYING, "roll",
        "Bo:real,Hal:steady", Rules(target=500),
    ),
    "Roll tapped on into a piggyback": Slip(
        NO_TAPPING_TIME, "dice 6 6 6 6 6 2", HURRYING, "roll", "Hal:steady,Bo", Rules(piggyback=True, opening=0)
    ),
    "a ready-made name twice": Slip(
        NEVER_MOVED_ON, "bank; >Add a player; >Ready-made names", f"{twice(1)}; wait 1", "1", None
    ),
    "a player twice": Slip(NEVER_MOVED_ON, "menu; >Players", twice(3), "3", "Ann,Bo,Cy"),
    "Roll after leaving the names": Slip(NEVER_MOVED_ON, "bank", twice("bank", "roll"), "bank", None),
    "Roll twice after spelling": Slip(
        NEVER_MOVED_ON, "menu; >Players; >Add a player; >Spell a name; spell Al", twice("roll"), "roll", "Ann,Bo"
    ),
    "6 twice on ending the game": Slip(NEVER_MOVED_ON, "6; 6; 6; bank; menu; >End; >End the game", twice(6), "6"),
    "1 twice on undo": Slip(NEVER_MOVED_ON, "6; 6; 6; bank; bank", twice(1), "1"),
    "a slow answer to undo": Slip(NEVER_MOVED_ON, "6; 6; 6; bank; bank", "hold 1", "1"),
    "a menu's item twice": Slip(NEVER_MOVED_ON, "menu; >Players; >Bo", twice(3), "3"),
    "6 twice on leaving": Slip(
        NEVER_MOVED_ON, "menu; >Players; >Ann; >Leave", twice(6), "6"
    ),
    "6 twice on the winner's screen": Slip(NEVER_MOVED_ON, "6; 6; 6; bank; wait 2", twice(6), "6", rules=SUDDEN),
    **{
        f"{button} just after the winning Bank": Slip(
            (Winner, "is_read_first", False), "6; 6; 6", f"bank; wait 0.5; {tap(button)}", "bank", rules=SUDDEN
        )
        for button in (1, 2, 6, "bank")
    },
    "6 after a winning Bank that was undone and made again": Slip(
        (Winner, "is_read_first", False), "6; 6; 6; bank; bank; 1", f"bank; wait 0.3; {tap(6)}", "bank", rules=SUDDEN
    ),
    "6 for a die as a phone's question appears": Slip(
        (PhoneAsks, "is_read_first", False), "", f"wait 0.01; {tap(6)}", "", remote=asks(RESTORE)
    ),
    "Bank as a phone changes the network": Slip(
        (Switching, "is_read_first", False), "", f"wait 0.01; {tap('bank')}", "", remote=SWITCHING
    ),
    "1 twice on a piggyback": Slip(
        NEVER_MOVED_ON, "6; 6; 6; bank; wait 2", twice(1), "1", rules=Rules(piggyback=True, opening=0)
    ),
    "Roll twice at the self-test's end": Slip(NEVER_MOVED_ON, ALL_BUT_THE_LAST_CHECK, twice("roll"), "roll"),
}  # fmt: skip


def outcome(state, slip, script):
    with Driver(state, slip.players, slip.rules) as console:
        console.console.scoreboard.check = lambda: None
        console.do(slip.before, "wait 0.6" if "wait" not in slip.before else "")
        if slip.remote:
            console.post(replace(slip.remote, future=Future()))
        model = console.do(script, "wait 2.6").model
        screens = [type(screen) for screen in model.screens]
        return model.history, model.pick, model.entry, model.lineup, model.people, screens


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_changes_nothing_and_only_because_of_its_guard(name, tmp_path, monkeypatch):
    slip = SLIPS[name]
    clean = outcome(tmp_path / "clean", slip, slip.clean)
    assert outcome(tmp_path / "guarded", slip, slip.slip) == clean
    monkeypatch.setattr(*slip.guard)
    assert outcome(tmp_path / "unguarded", slip, slip.slip) != clean


def test_every_screen_that_declares_a_guard_has_a_slip():
    def family(screen):
        return {screen}.union(*map(family, screen.__subclasses__()))

    declared = {
        (kind, flag) for kind in family(Screen) for flag in ("is_read_first", "holds_ms") if vars(kind).get(flag)
    }
    assert declared - {slip.guard[:2] for slip in SLIPS.values()} == set()


def test_quick_deliberate_taps_all_count(switch_on):
    quick = "; wait 0.02;".join([tap(4, 0.02)] * 3 + [tap(1, 0.002), tap("bank", 0.01)])
    switch_on(REAL).do(quick).shows(scores={"Ann": 500, "Bo": 0})
    switch_on(REAL).do("menu; >Players; >Add a player; >Spell a name; wait 1", *[f"{tap(1)}; wait 0.03"] * 6).says(
        "Aaa_"
    )


def test_quick_taps_count_in_amounts_and_erasing(switch_on):
    switch_on(REAL).do("menu; >Scores; >Fix a score; >Ann; wait 1", *[f"{tap(4)}; wait 0.03"] * 3).says("150")
    console = switch_on(REAL).do("menu; >Players; >Add a player; >Spell a name; spell Abc; wait 1")
    console.do(*[f"{tap('bank')}; wait 0.03"] * 2).says("A_")


def test_roll_lights_once_a_result_takes_it_and_a_scripts_roll_waits_for_that(switch_on):
    console = switch_on(REAL, SUDDEN).do("6; 6; 6; bank; wait 1.9")
    assert not console.board.leds()[ROLL]
    assert console.do("wait 0.2").board.leds()[ROLL]
    console.do(tap("roll"), "wait 0.1").shows(screen="handoff", player="Bo")
    console.do("6; 6; 6; bank; roll").shows(screen="handoff", player="Ann")


def test_a_die_just_after_roll_belongs_to_the_next_throw(switch_on):
    switch_on(REAL).do("1; wait 1", tap("roll"), "wait 0.005", tap(5)).shows(
        leds=["on", "blink", *["off"] * 4], turn=150
    )


def test_filter_ms_drops_longer_pulses_on_the_dice(switch_on):
    console = switch_on(REAL, pins=Pins(filter_ms=5)).do(tap(1, 0.004), "wait 0.1").shows(dice=[])
    console.do(tap(1, 0.005), "wait 0.1").shows(dice=[1])


def test_a_scripts_line_for_an_edge_shows_its_outcome_without_using_up_dice_or_time(switch_on):
    console = switch_on("Ann,Bo").do("dice 1 2 3 4 4 6", tap("roll")).shows(screen="throwing", dice=[1, 2, 3, 4, 4, 6])
    console.do("wait 0.01; down roll; wait 0.1").shows(screen="handoff")
    console.do("up roll; dice 5 5 5 5 5; wait 1").shows(dice=[1, 2, 3, 4, 4, 6])
    assert switch_on("Ann,Bo").do(tap("roll"), FARKLE.removesuffix("; roll"), "wait 1").report()["screen"] == "turn"
