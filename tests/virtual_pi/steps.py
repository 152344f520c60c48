"""What a family, or the console's owner, does at the virtual Pi."""

import json
import sqlite3
from contextlib import closing

from farkle import best_pick
from tests.virtual_pi.mirror import Mirror

CONFIG, STATE = "/etc/farkle/config.toml", "/var/lib/farkle"
TWO_PLAYERS = '[[players]]\nname = "Ann"\n[[players]]\nname = "Zoe"\n'


BREAK = "def notify(message):\n    raise RuntimeError('this version is broken')\n"
"""For notify.py. The console says that it is ready after its first save, so this fails with the games converted."""


def configure(pi):
    """Edits the installed config: two names, and any pick can be banked."""
    pi.run(f"sed -i 's/^# opening = .*/opening = 0/' {CONFIG}")
    pi.write("/run/extra", TWO_PLAYERS)
    pi.run(f"cat /run/extra >>{CONFIG}")


def throw(pi):
    """Presses Roll until there are dice to pick from: the dice are the guest's own, and may be a farkle."""
    for _ in range(12):
        if (mirror := Mirror(pi)).state["screen"] == "turn":
            mirror.assert_shown()
            return mirror
        pi.press("roll")
        pi.run("sleep 3")
    raise AssertionError(f"Roll does not throw: {mirror.state}")


def play_a_turn(pi):
    """Throws, picks and banks, checking each frame, the LEDs, and that the points reach the card."""
    mirror = throw(pi)
    before, picked = mirror.state, set()
    for face in best_pick(before["dice"]):
        die = next(die for die, shown in enumerate(before["dice"]) if shown == face and die not in picked)
        picked.add(die)
        mirror.press(str(die + 1))
    pi.look().lit.clear()
    pi.run("sleep 3")
    assert {led for _, led in pi.look().lit if led < len(before["dice"])} == picked  # only these blink

    points, player = mirror.state["turn"], before["player"]
    mirror.press("bank")
    assert points > 0
    assert Mirror(pi).state["scores"][player] == before["scores"][player] + points


def assert_the_lamps_show_a_failed_install(pi):
    def half(left):
        return lambda: pi.look().leds() == [left] * 3 + [not left] * 3 + [False] * 2

    for left in (True, False, True):
        pi.until(half(left))


def games(pi):
    return json.loads(pi.download("farkle export"))["games"]


def saved_format(pi, folder, scratch):
    for ending in ("", "-wal"):
        (scratch / f"copy.db{ending}").write_bytes(pi.download(f"cat {folder}/farkle.db{ending} 2>/dev/null"))
    with closing(sqlite3.connect(scratch / "copy.db")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def doctor(pi, status=0):
    findings = map(json.loads, pi.run("farkle doctor --json", status).splitlines())
    return {finding["check"]: finding for finding in findings}


def assert_started_once(pi):
    assert (pi.service("ActiveState"), pi.service("NRestarts")) == ("active", "0")


def assert_the_service_owns_its_files(pi):
    assert pi.run(f"find {STATE} ! -user farkle -o ! -group farkle") == ""


def start_up_seconds(pi):
    """From the kernel's start."""

    def reached(unit, moment):
        return int(pi.run(f"systemctl show --property {moment}TimestampMonotonic --value {unit}")) / 1e6

    pi.until(lambda: pi.look().first_frame_seconds)
    header = pi.header
    return {
        "console started": reached("farkle", "ExecMainStart"),
        "first sign of life": min([header.first_frame_seconds, *(seconds for seconds, _ in header.lit)]),
        "first frame": header.first_frame_seconds,
        "boot finished": reached("multi-user.target", "ActiveEnter"),
    }
