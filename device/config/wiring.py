"""The pin map. The code, the self-test and the build guide's pictures all come from here."""

from collections.abc import Iterator
from typing import NamedTuple

from device.errors import UserError
from device.state.buttons import Wiring

HEADER = dict(enumerate(
    (27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
))  # fmt: skip
"""The header pin of each GPIO (BCM) number."""
ADDRESSES = (0x3C, 0x3D)
CONTROLLERS = ("ssd1306", "ssd1309", "sh1106")
SPI_SPEEDS_HZ = (500_000, 1_000_000, 2_000_000, 4_000_000, 8_000_000)
"""Those that luma takes, below the controllers' limit of 10 MHz."""
OPTIONAL = ("roll_led", "bank_led", "buzzer")

_ALWAYS_RESERVED = {0: "the HAT ID bus", 1: "the HAT ID bus"}
BUS_PINS = {
    "i2c": {2: "I2C SDA", 3: "I2C SCL"},
    "spi": {7: "SPI CE1", 8: "SPI CE0", 9: "SPI MISO", 10: "SPI MOSI", 11: "SPI SCLK"},
}


class Pins(NamedTuple):
    """GPIO (BCM) numbers. Every output defaults to a pin that pulls down at power-on, so nothing lights early."""

    buttons: tuple[int, ...] = (4, 27, 5, 6, 19, 26)
    leds: tuple[int, ...] = (17, 22, 12, 13, 16, 20)
    roll: int = 23
    bank: int = 21
    roll_led: int | None = 24
    bank_led: int | None = 25
    buzzer: int | None = 18
    buttons_active_high: bool = False
    leds_active_low: bool = False
    chip: int | None = None
    filter_ms: int = 1
    """How long a level must last to be reported at all. It delays every press by as much."""

    @property
    def inputs(self) -> tuple[int, ...]:
        return (*self.buttons, self.roll, self.bank)

    @property
    def lamps(self) -> tuple[int | None, ...]:
        return (*self.leds, self.roll_led, self.bank_led)

    @property
    def on_header(self) -> Wiring:
        return Wiring(
            tuple(HEADER[pin] for pin in self.inputs),
            tuple(None if pin is None else HEADER[pin] for pin in self.lamps),
            None if self.buzzer is None else HEADER[self.buzzer],
        )


class Display(NamedTuple):
    controller: str | None = None
    """None to detect it."""
    bus: str = "i2c"
    i2c_port: int = 1
    address: int | None = None
    rotate: int = 0
    dc: int = 24
    reset: int = 25
    spi_hz: int = 4_000_000


def uses(pins: Pins, display: Display) -> Iterator[tuple[str, int]]:
    """Each pin in use, with the config key that sets it."""
    for key in ("buttons", "leds"):
        yield from ((f"pins.{key} (die {die})", pin) for die, pin in enumerate(getattr(pins, key), 1))
    for key in ("roll", "bank", *OPTIONAL):
        if getattr(pins, key) is not None:
            yield f"pins.{key}", getattr(pins, key)
    if display.bus == "spi":
        yield from (("display.dc", display.dc), ("display.reset", display.reset))


class PinError(UserError):
    """`keys` are the config keys whose pins are at fault."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


def check_pins(pins: Pins, display: Display) -> None:
    reserved, taken = _ALWAYS_RESERVED | BUS_PINS[display.bus], dict[int, str]()
    for key, pin in uses(pins, display):
        if pin in reserved:
            raise PinError(f"{key}: GPIO {pin} is reserved for {reserved[pin]}; choose another", key)
        if pin in taken:
            raise PinError(f"{key}: GPIO {pin} is also {taken[pin]}; give each its own pin", key, taken[pin])
        taken[pin] = key
