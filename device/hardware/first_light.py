"""Lights every LED while the program loads, so that a console shows early that it is coming to life."""

import fcntl
import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from device.config.wiring import Pins
from device.errors import UserError
from device.hardware import pi

# From linux/gpio.h. The kernel is asked directly, because loading the pin libraries is what takes the time.
_GET_LINE, _SET_VALUES = 0xC250B407, 0xC010B40F
_REQUEST = struct.Struct("=I252x32sQ264xI24xi")  # line, consumer, flags, number of lines, the line's descriptor
_VALUES = struct.Struct("=QQ")  # bits, mask
_ACTIVE_LOW, _INPUT, _OUTPUT = 1 << 1, 1 << 2, 1 << 3


class FirstLight:
    """If the pins cannot be had, it does nothing: saying why is left to the console."""

    def __init__(self, pins: Pins) -> None:
        self._lines = ExitStack()
        self.is_alone = False
        """It holds the Roll button's pin, so no other console is running."""
        with suppress(UserError, OSError), Path(f"/dev/gpiochip{pi.find_chip(pins.chip)[0]}").open("rb") as chip:
            self._lines.enter_context(_line(chip.fileno(), pins.roll, _INPUT))
            self.is_alone = True
            for pin in pins.lamps:
                if pin is not None:
                    self._lines.enter_context(_lit(chip.fileno(), pin, pins.leds_active_low))

    def close(self) -> None:
        self._lines.close()


@contextmanager
def _line(chip: int, pin: int, flags: int) -> Iterator[int]:
    *_, line = _REQUEST.unpack(fcntl.ioctl(chip, _GET_LINE, _REQUEST.pack(pin, b"farkle", flags, 1, 0)))
    try:
        yield line
    finally:
        os.close(line)


@contextmanager
def _lit(chip: int, pin: int, active_low: bool) -> Iterator[None]:
    with _line(chip, pin, _OUTPUT | _ACTIVE_LOW if active_low else _OUTPUT) as line:
        fcntl.ioctl(line, _SET_VALUES, _VALUES.pack(1, 1))
        try:
            yield
        finally:
            fcntl.ioctl(line, _SET_VALUES, _VALUES.pack(0, 1))  # a Pi can keep an output's level after it is let go
