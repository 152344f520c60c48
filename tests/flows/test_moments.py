"""The pictures, lights and sounds that mark what happens, and that never get in the way."""

import json
from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest
from PIL import ImageChops, ImageStat

from device.commands.script import play
from device.graphics.picture import Die, render, strings
from device.state.buttons import BANK
from device.ui import outputs
from device.ui.screen import Light
from device.ui.show import moments
from device.ui.show.signals import signals
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES, Driver
from rig.moments import SHOWS, frames, staged_show

EVERY_MOMENT = [value for value in vars(moments).values() if isinstance(value, moments.Moment)]


def printed(console, script):
    lines = enumerate(filter(None, map(str.strip, script.split(";"))))
    return [json.loads(line) for line in play(console, lines, None)][1:]


def sounds(console, script):
    return [name for line in printed(console, script) for name in line["sounds"]]


@pytest.mark.parametrize("kind", ["console", "real"])
@pytest.mark.parametrize(
    ("dice", "sound", "name"),
    [
        ("4 4 4", "combination", "Three 4s"),
        ("4 4 4 4", "four_alike", "Four 4s"),
        ("2 2 3 3 6 6", "three_pairs", "Three pairs"),
        ("1 2 3 4 5 6", "straight", "Straight"),
        ("2 2 2 3 3 3", "two_triples", "Two triples"),
        ("2 2 2 2 2", "five_alike", "Five 2s"),
        ("6 6 6 6 6 6", "six_alike", "Six 6s"),
    ],
)
def test_a_pick_names_its_combination(switch_on, kind, dice, sound, name):
    faces = dice.split()
    presses = faces if kind == "real" else [f"dice {dice} 2 3 6", "roll", *"123456"[: len(faces)]]
    console = switch_on(f"Ann:{kind}")
    assert sounds(console, ";".join(presses))[-1] == sound
    assert name in console.do("wait 0.2").text
    assert name not in console.do("wait 3").text


def test_the_rarer_the_bigger():
    rarer = [moments.COMBINATION, moments.FOUR_ALIKE, moments.THREE_PAIRS, moments.STRAIGHT, moments.TWO_TRIPLES]
    for common, rare in pairwise([*rarer, moments.FIVE_ALIKE, moments.SIX_ALIKE]):
        assert common.length_ms < rare.length_ms
        assert common.bursts < rare.bursts


@pytest.mark.parametrize(
    ("players", "script", "last"),
    [
        ("Ann,Bo", "dice 1 2 3 4 6 6; roll", ["throw"]),
        ("Ann,Bo", STRAIGHT, ["bank", "opened"]),
        ("Ann,Bo", f"{STRAIGHT}; {TRIPLES}", ["bank", "lead"]),
        ("Ann,Bo", f"{TRIPLES}; {STRAIGHT}; {STRAIGHT}", ["bank", "last_turn"]),
        ("Ann,Bo", f"{TRIPLES}; {STRAIGHT}; {STRAIGHT}; {FARKLE}", ["throw", "farkle", "win"]),
        ("Ann,Bo", "dice 1 2 3 4 6 6 2 3 4 6 6; roll; 1; roll", ["throw", "farkle"]),
        ("Ann,Bo", "dice 6 6 6 2 3 4 2 3 4; roll; 1; 2; 3; roll", ["throw", "big_loss"]),
        ("Ann:real,Bo", "1; 2; 3; 4; 5; 6; roll", ["hot_dice"]),
        ("Ann:real,Bo", "6; 6; 6; roll; roll; 1", ["big_loss"]),
        ("Ann,Bo", "dice 1 2 3 4 6 6; roll; bank", ["refusal"]),
    ],
)
def test_what_a_line_plays(switch_on, players, script, last):
    assert printed(switch_on(players, Rules(target=4000)), script)[-1]["sounds"] == last


def test_a_calm_console_only_beeps_and_a_muted_one_still_shows(switch_on):
    calm = switch_on("Ann", Rules(target=1500), effects=False)
    assert sounds(calm, STRAIGHT) == ["pick"] * 6 + ["win"]
    assert len(set(map(outputs.picture, frames(calm)))) == 1
    muted = switch_on("Ann", Rules(target=1500), sound=False)
    assert sounds(muted, STRAIGHT) == []
    assert len(set(map(outputs.picture, frames(muted)))) > 50


def test_effects_are_in_setup_and_remembered(switch_on):
    switch_on("Ann,Bo").do("menu; >Setup; >Display and play; >Effects")
    assert sounds(switch_on(), "dice 1 2 3 4 6 6; roll") == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_effects_change_nothing_that_a_press_does_however_quick(tmp_path, seed):
    random, script = Random(seed), []
    for _ in range(120):
        button = random.choice(["1", "2", "3", "4", "5", "6", "1", "5", "roll", "roll", "bank"])
        script += [f"down {button}", "wait 0.05", f"up {button}", f"wait {random.choice([0.06, 0.2, 0.5])}"]

    def outcome(effects):
        state, rules = tmp_path / str(effects), Rules(target=2000, opening=0)
        with Driver(state, "Ann,Bo:real", rules, seed, effects=effects) as console:
            lines = printed(console, ";".join(script))
        return [{key: line[key] for key in line.keys() - {"text", "sounds"}} for line in lines]

    assert outcome(True) == outcome(False)


def test_a_press_prints_what_a_calm_console_would(switch_on, tmp_path):
    script = ";".join([TRIPLES, STRAIGHT, STRAIGHT, FARKLE])
    lively = printed(switch_on("Ann,Bo", Rules(target=4000)), script)
    with Driver(tmp_path / "calm", "Ann,Bo", Rules(target=4000), effects=False) as console:
        assert [line | {"sounds": 0} for line in printed(console, script)] == [line | {"sounds": 0} for line in lively]


def test_the_dice_land_one_after_another_and_scoring_ones_wink_for_a_learner(switch_on):
    console = switch_on("Ann,Bo").do("menu; >Players; >Ann; >Help; >hints; menu; bank; wait 1; dice 1 2 3 5 6 6")
    console.do("down roll; wait 0.05; up roll; wait 0.05")
    resting, lamps = [], []
    for _model in frames(console, for_ms=900):
        dice = [mark for mark in outputs.picture(console.model) if isinstance(mark, Die)]
        resting.append([die.face for die in dice])
        lamps.append(console.lit)
    final = resting[-1]
    settled = [max(at for at, faces in enumerate(resting) if faces[die] != final[die]) for die in range(6)]
    assert len(set(settled)) >= 3
    assert settled[0] < settled[5]
    assert list(dict.fromkeys(lamps)) == ["000000", "100000", "100100", "000100"]
    assert lamps[-1] == "000000"


def test_a_bank_counts_up_into_the_score(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, FARKLE, TRIPLES)
    counted = [int(strings(outputs.picture(model))[-1]) for model in frames(console, for_ms=600)]
    assert counted == sorted(counted)
    assert len(set(counted)) > 5
    assert 1500 <= counted[0] < counted[-1] == 4000


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("name", SHOWS)
def test_no_moment_hides_the_dice_flashes_or_goes_on_for_ever(switch_on, name, large):
    console = staged_show(switch_on, name, large_print=large)
    before = None
    for model in frames(console):
        picture, plain = outputs.picture(model), outputs.picture(replace(model, cues=()))
        faces = [[mark.face for mark in each if isinstance(mark, Die)] for each in (picture, plain)]
        assert faces[0] == faces[1]
        assert not any(getattr(mark, "cut", False) for mark in picture)
        if model.playing and model.game.turn.started and model.now_ms >= model.lands_ms:
            steady = [light is Light.ON for light in outputs.lights(model)[:6]]
            assert all(lamp == "1" for lamp, is_on in zip(console.lit, steady, strict=True) if is_on)
        image = render(picture).convert("L")
        if before:  # a quarter of the panel would be a large flash
            assert abs(ImageStat.Stat(image).mean[0] - ImageStat.Stat(before).mean[0]) < 255 / 4
        before = image
    still = console.do("wait 3").board.image()
    assert ImageChops.difference(still, console.do("wait 0.12").board.image()).getbbox() is None


LAST_TURN = f"{TRIPLES}; dice 1 2 3 4 5 6; roll"
WARNINGS = {
    "a losing Bank": (f"{LAST_TURN}; 1; 2; 3; 4; 5; 6", "Ann,Bo", Rules(target=2500), "Bank loses"),
    "the score to beat": (f"{LAST_TURN}; 1; 2", "Ann,Bo", Rules(target=2500), "Needs 2550"),
    "losing real dice": (f"{TRIPLES}; 1; 2; 3; 4; 5; 6", "Ann,Bo:real", Rules(target=2500), "Bank loses"),
    "a losing total": (f"{TRIPLES}; 6", "Ann,Bo:totals", Rules(target=2500), "Bank loses"),
    "a final round": (TRIPLES, "Ann,Bo", Rules(target=2500), "FINAL ROUND"),
    "too many": ("1; 2; 3; 4; 5; 6", "Ann:real", Rules(target=1000, exact_finish=True), "Too many"),
    "on target": ("1; 2; 3; 4; 5; 6", "Ann:real", Rules(target=1500, exact_finish=True), "On target"),
    "a triple to confirm": ("4; 4; 4; 4", "Ann:real", Rules(confirm_triples=True), "Needs"),
    "a third farkle": ("roll; 1; roll; 1; 4; 4; 4", "Ann:real", Rules(three_farkles=500), "2 farkles!"),
    "a stuck button": ("down 6; wait 11; 1", "Ann:real", None, "STUCK"),
    "a die about to be removed": ("4; 2; 4; wait 1; down 4; wait 0.8", "Ann:real", None, "Keep holding"),
    "hot dice that must be rolled": ("1; 2; 3; 4; 5; 6", "Ann:real", Rules(must_roll_hot_dice=True), ""),
    "too little to open": ("2; 2; 2", "Ann:real", None, ""),
}


@pytest.mark.parametrize("name", WARNINGS)
def test_no_moment_hides_a_warning_or_lights_a_bank_that_loses_or_is_refused(switch_on, name):
    script, players, rules, warning = WARNINGS[name]
    still = switch_on(players, rules).do(script, "wait 0.5").model
    for moment, large in product(EVERY_MOMENT, (False, True)):
        if moment is moments.WIN:  # the game is over, and starting the next ends it
            continue
        for elapsed_ms in range(0, moment.length_ms, moments.LAMP_STEP_MS):
            cue = moments.Cue(moment, still.now_ms - elapsed_ms, "Headline")
            model = replace(still, cues=(cue,), settings=replace(still.settings, large_print=large))
            assert warning in " ".join(strings(outputs.picture(model))), moment.name
            assert not signals(model, outputs.lights(model)).leds[BANK] or name == "on target", moment.name


@pytest.mark.parametrize("moment", EVERY_MOMENT, ids=lambda moment: moment.name)
def test_no_lamp_flashes_more_than_three_times_a_second(moment):
    a_second = 1000 // moments.LAMP_STEP_MS
    for button in range(8):
        signs = "".join(frame[button] for frame in moment.lamps)
        assert all(signs[at : at + a_second + 1].count(".*") <= 3 for at in range(len(signs)))


def test_the_child_lock_needs_a_long_hold_and_keeps_undo_inside(switch_on):
    console = switch_on("Ann,Bo").do("menu; >Setup; >Display and play; >Child lock")
    console = switch_on().do(STRAIGHT, "bank").shows(screen="handoff")
    assert "Bank=undo" not in console.text
    console.do("menu").shows(screen="handoff").says("Child lock")
    console.do("wait 1; down roll; down bank; wait 2; up roll; wait 2; up bank; wait 1").shows(screen="handoff")
    console.do("down roll; down bank; wait 2; up roll; wait 0.2; down roll; wait 2").shows(screen="handoff")
    console.do("up roll; up bank; wait 1; down roll; down bank; wait 2.9").shows(screen="handoff")
    console.do("wait 0.2; up roll; up bank; >Undo; 1").shows(player="Ann", scores={"Ann": 0, "Bo": 0})


def test_under_the_child_lock_the_winners_tables_can_only_be_read(switch_on):
    console = switch_on("Ann,Bo", Rules(target=1500, final_round=False), child_lock=True).do(STRAIGHT, "1")
    before = console.model.settings, console.model.when
    console.do(*["1; 2; 3; 4; 5; 6; roll"] * 2).shows(screen="highlights")
    assert (console.model.settings, console.model.when) == before
    console.do("wait 1; down roll; down bank; wait 3.1; up roll; up bank; >Scores; >New season; 6")
    assert console.model.when.season == 2


@pytest.mark.parametrize("locked", [True, False])
@pytest.mark.slow
def test_a_childs_random_presses_reach_the_menu_only_without_the_lock(switch_on, locked):
    random, seen = Random(1), set()
    console = switch_on("Ann,Bo:real", child_lock=locked)
    for _ in range(300):
        buttons = random.sample(range(8), random.choice([1, 1, 2, 3]))
        for down in (True, False):
            for button in buttons:
                console.edge(button, down)
            console.wait(random.randrange(50, 600))
            seen.add(console.report()["screen"])
    assert ("menu" in seen) != locked
