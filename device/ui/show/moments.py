"""What the console makes of each thing that happens: a picture, lights and a tune, as data."""

from typing import NamedTuple

from device.ui.content import Band, Words

FRAME_MS = 40
LAMP_STEP_MS = 3 * FRAME_MS


class Moment(NamedTuple):
    name: str
    """As `farkle script` prints it."""
    notes: tuple[tuple[int, int], ...]
    """Each is hertz and milliseconds; 0 Hz is a rest. lgpio starts and stops a tone in steps of 20 ms."""
    lamps: tuple[str, ...] = ()
    """A frame for each step, and in it a sign for each button: * is lit, . is dark, and - is left as it is."""
    band: Band | None = None
    """Where its words go."""
    shown_ms: range = range(0)
    """When its picture shows."""
    bursts: int = 0
    """How many fireworks are in the air at once."""
    shakes: bool = False

    def note(self, elapsed_ms: int) -> tuple[int, int | None]:
        """The pitch at this point, and how long it lasts. None once the tune is over."""
        for hertz, length_ms in ((0, 0), *self.notes):  # the rest covers the wait for a moment that is still to come
            if elapsed_ms < length_ms:
                return hertz, length_ms - elapsed_ms
            elapsed_ms -= length_ms
        return 0, None

    @property
    def length_ms(self) -> int:
        return max(sum(ms for _hertz, ms in self.notes), len(self.lamps) * LAMP_STEP_MS, self.shown_ms.stop)


class Cue(NamedTuple):
    """A moment, and when it begins."""

    moment: Moment
    start_ms: int
    words: Words = ""
    counts: tuple[int, int] | None = None
    """A number beside the words runs from the first of these to the second."""

    @property
    def end_ms(self) -> int:
        return self.start_ms + self.moment.length_ms


def _tune(text: str, beat_ms: int) -> tuple[tuple[int, int], ...]:
    """Notes such as C6, with - for a rest, and a dot for each further beat."""
    notes = []
    for word in text.split():
        name = word.rstrip(".")
        semitones = 0 if name == "-" else "C D EF G A B".index(name[0]) + 12 * int(name[1]) - 57
        notes.append((0 if name == "-" else round(440 * 2 ** (semitones / 12)), beat_ms * (1 + word.count("."))))
    return tuple(notes)


# In a turn the dice's lamps say what is picked and banked, so only Roll and Bank join in.
_SEESAW = ("------*.",) * 2 + ("------.*",) * 2
_FILL = ("*.....--", "**....--", "***...--", "****..--", "*****.--", "******--")
_DRAIN = ("******--", "******--", ".****.--", ".****.--", "..**..--", "..**..--")
_CHASE = ("*..*..*.", ".*..*.*.", "..*..*.*", "*..*...*", ".*..*.*.", "..*..**.")
_BEACON = ("******--",) * 2 + ("......--",) * 2
_AFTER_THE_PICK_MS = 3 * FRAME_MS
"""The die is seen to be picked first, which takes the bus far less time than a banner."""


def _celebration(name: str, tune: str, size: int) -> Moment:
    shown_ms = range(_AFTER_THE_PICK_MS, 960 + 160 * size)
    return Moment(name, _tune(tune, 60), _SEESAW * (1 + size // 2), Band.ABOVE_DICE, shown_ms, bursts=size)


def _headline(name: str, tune: str, lamps: tuple[str, ...] = (), bursts: int = 0) -> Moment:
    return Moment(name, _tune(tune, 80), lamps, Band.HEADER, range(1000), bursts)


# The buzzer is loudest at 4 kHz and faint below 1 kHz, so every tune stays high.
PICK = Moment("pick", ((1760, 60),))
REFUSAL = Moment("refusal", ((1319, 70), (0, 40), (1319, 70)))
THROW = Moment("throw", _tune("E6 B6 F6 C7 - A6 D6 G6 - F6 C6", FRAME_MS))

COMBINATION = Moment("combination", _tune("A6 E7", 60), band=Band.HEADER, shown_ms=range(_AFTER_THE_PICK_MS, 1000))
# The rarer the bigger. Of 46,656 throws of six dice, these are 2,250, 1,800, 720, 300, 180 and 6.
FOUR_ALIKE = _celebration("four_alike", "C6 E6 G6 C7.", size=1)
THREE_PAIRS = _celebration("three_pairs", "C6 C6 E6 E6 G6 G6.", size=2)
STRAIGHT = _celebration("straight", "C6 D6 E6 F6 G6 A6 C7..", size=3)
TWO_TRIPLES = _celebration("two_triples", "C6 E6 G6 - E6 G6 C7 - E7...", size=4)
FIVE_ALIKE = _celebration("five_alike", "G5 C6 E6 G6 C7. G6 C7 E7 G7....", size=5)
SIX_ALIKE = _celebration("six_alike", "C6 E6 G6 C7. D6 F6 A6 D7. E6 G6 B6 E7. - G7 E7 G7 C8.......", size=8)
HOT_DICE = Moment("hot_dice", _tune("C6 E6 G6 C7. G6 C7 E7.", 60), _SEESAW * 2, Band.HEADER, range(1000), bursts=3)

BANK = Moment("bank", _tune("C6 D6 E6 G6 A6 C7 D7 E7 G7..", FRAME_MS), _FILL, Band.HEADER, range(880))
OPENED = _headline("opened", "G5 C6 E6.")
LEAD = _headline("lead", "E6 G6 E6 C7..", bursts=2)
RECORD = _headline("record", "C7 G6 C7 E7 - E7 G7..", _CHASE, bursts=4)
LAST_TURN = _headline("last_turn", "A6. - A6. - E7..", _BEACON * 2)
FARKLE = Moment("farkle", ((2093, 130), (1760, 130), (1397, 280)))
BIG_LOSS = Moment("big_loss", _tune("E7. D7. C7. B6. A6 F6 D6...", 60), _DRAIN, shown_ms=range(640), shakes=True)
WIN = Moment(
    "win",
    _tune("G5 C6 E6 G6. E6 G6. - A6 G6 F6 E6. C6 D6. - E6 F6 G6 A6 B6 C7 - G6 C7...", 120),
    _CHASE * 5,
    Band.BELOW_HEADER,
    range(3840),
    bursts=4,
)

SHORT_WIN = Moment("win", ((784, 110), (1047, 110), (1319, 110), (1568, 200), (1319, 110), (1568, 340)))
SHORT_BANK = Moment("bank", ((1047, 70), (1568, 130)))
TEST_TUNE = Moment("self_test", _tune("G5 C6 E6 G6 C7 E7 G7 C8.", 160))
"""It climbs from the lowest note of any tune to the highest, and plays even when the sound is off."""
CALM = {
    **dict.fromkeys((PICK, COMBINATION, FOUR_ALIKE, THREE_PAIRS, STRAIGHT, TWO_TRIPLES, FIVE_ALIKE, SIX_ALIKE), PICK),
    REFUSAL: REFUSAL,
    HOT_DICE: Moment("hot_dice", ((1047, 60), (1319, 60), (1568, 60), (2093, 140))),
    BANK: SHORT_BANK,
    SHORT_BANK: SHORT_BANK,
    FARKLE: FARKLE,
    BIG_LOSS: FARKLE,
    WIN: SHORT_WIN,
    TEST_TUNE: TEST_TUNE,
}
"""What stands in for a moment while effects are off. The others pass in silence."""
