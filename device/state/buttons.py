"""The eight buttons, by number. The first six are the die buttons."""

from typing import NamedTuple

DIE_BUTTONS = range(6)
ONE, TWO, THREE, FOUR, FIVE, SIX, ROLL, BANK = BUTTONS = range(8)
BUTTON_NAMES = ("1", "2", "3", "4", "5", "6", "roll", "bank")


class Wiring(NamedTuple):
    """Header pin numbers, for the self-test to name. None where a part is not fitted."""

    buttons: tuple[int, ...]
    leds: tuple[int | None, ...]
    buzzer: int | None
