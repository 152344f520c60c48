"""Real edges, through lgpio, to a console that is starved or stopped."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from random import Random

import pytest

from device.config.load import parse_players
from device.state.buttons import BUTTON_NAMES
from farkle import RealBank, Rules
from rig.driver import Driver
from rig.programs import FARKLE, eventually, run
from tests.hands import Hands, moves, planned

PLAYERS = "Ann:real,Bo:real"


@pytest.fixture
def real_dice(boot, tmp_path):
    """A console at the first hand-off, and a way to stop it and read what it saved."""

    def start(rules=None):
        with Driver(tmp_path, PLAYERS, rules):
            pass
        pi = boot()
        pi.wait_for_picture(60)

        def history(count):
            export = FARKLE, "export", "--state", tmp_path
            eventually(lambda: len(json.loads(run(*export).stdout)["games"][-1]["actions"]) >= count)
            time.sleep(0.5)
            pi.process.terminate()
            assert pi.process.wait(20) == 0
            with Driver(tmp_path) as console:
                return console.model.history

        return pi, history

    return start


@contextmanager
def stopped(pi):
    pi.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        pi.process.send_signal(signal.SIGCONT)


@contextmanager
def busy_machine():
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4 * os.cpu_count())]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.slow
def test_long_bounces_count_once_under_load(real_dice):
    pi, history = real_dice()
    with busy_machine():
        for _ in range(3):
            for button in ("6", "6", "6", "1", "5", "bank"):
                pi.press(button, seconds=0.05, bounces=3)
    assert history(3).actions == (RealBank((6, 6, 6, 1, 5)),) * 3


def test_a_stall_makes_no_hold_merges_no_presses_and_doubles_no_bounce(real_dice):
    pi, history = real_dice()
    with stopped(pi):
        for _ in range(3):
            pi.press("4", seconds=0.1)
    pi.set_button("1", True)
    eventually(lambda: pi.leds()[3])
    with stopped(pi):
        pi.set_button("1", False, bounces=3)
        time.sleep(3.2)  # long enough for a hold to clear the entry
    pressed_ns = time.monotonic_ns()
    pi.send("5", [(pressed_ns, True)])
    eventually(lambda: pi.leds()[4])
    with stopped(pi):
        pi.send("5", [(pressed_ns + 5_000_000, False), (pressed_ns + 18_000_000, True)])
        time.sleep(0.9)
    pi.set_button("5", False)
    pi.press("bank")
    assert history(1).actions == (RealBank((4, 4, 4, 1, 5)),)


@pytest.mark.parametrize("seed", [2, 24, 39])
@pytest.mark.slow
def test_an_imperfect_player(real_dice, seed):
    rng, rules = Random(seed), Rules(target=600, opening=0)
    plan, throws = planned(rng, parse_players(PLAYERS), rules)
    hands = Hands(rng, slowest_ms=900, longest_think_ms=5600).play(plan, throws)
    pi, history = real_dice(rules)
    start_ns = time.monotonic_ns()

    def stall():
        for from_ms, to_ms in hands.stalls:
            time.sleep(max(0, from_ms / 1e3 - (time.monotonic_ns() - start_ns) / 1e9))
            with stopped(pi):
                time.sleep((to_ms - from_ms) / 1e3)

    (stalling := threading.Thread(target=stall)).start()
    burst = []
    for (at_ms, button, down), (next_ms, *_) in zip(hands.edges, [*hands.edges[1:], (10**9,)], strict=True):
        burst.append((start_ns + at_ms * 1_000_000, down))
        if next_ms - at_ms >= 20:  # a pulse goes whole: if this process ran late, its pin would really be closed longer
            pi.send(BUTTON_NAMES[button], burst)
            burst = []
    stalling.join()
    assert moves(history(len(plan.steps))) == moves(plan)
