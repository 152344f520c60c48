"""Each moment, staged for the tests and the pictures."""

from device.ui.show.moments import FRAME_MS
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES

SHOWS = {  # the last press sets it off
    "throw": "dice 1 4 4 2 4 5; roll",
    "combination": "dice 4 4 4 2 3 6; roll; 1; 2; 3",
    "four-alike": "dice 4 4 4 4 3 6; roll; 1; 2; 3; 4",
    "straight": STRAIGHT.removesuffix("; bank"),
    "six-alike": "dice 6 6 6 6 6 6; roll; 1; 2; 3; 4; 5; 6",
    "hot-dice": "dice 1 1 1 5 5 1 1 2 3 4 6 6; roll; 1; 2; 3; 4; 5; 6; roll",
    "opened": STRAIGHT,
    "lead": f"{STRAIGHT}; {TRIPLES}",
    "last-turn": f"{TRIPLES}; {STRAIGHT}; {STRAIGHT}",
    "big-loss": "dice 6 6 6 2 3 4 2 3 4; roll; 1; 2; 3; roll",
    "win": f"{TRIPLES}; {FARKLE}; {STRAIGHT}; {STRAIGHT}",
}


def staged_show(switch_on, name, **options):
    before, _, last = SHOWS[name].rpartition(";")
    console = switch_on("Zoë,Gran", Rules(target=4000), **options)
    return console.do(before, f"wait 4; down {last}; wait 0.05; up {last}; wait 0.05")


def frames(console, for_ms=None):
    """Steps the clock, by default until the last moment is over."""
    end_ms = console.now_ms + for_ms if for_ms else max(cue.end_ms for cue in console.model.cues) + FRAME_MS
    while console.now_ms < end_ms:
        yield console.model
        console.wait(FRAME_MS)
