"""A console's hardware, made of gpiozero's mock pins and a bus with a panel model on it."""

import errno
from collections import deque
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import Image

from device.config.wiring import ADDRESSES, Display, Pins
from device.hardware.links import I2cLink, Link, SpiLink
from device.virtual.controller import Controller

_REMEMBERED_STATES = 256


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Tells the board of each change, and forgets old ones: a plain mock pin's list grows without bound."""

    def clear_states(self) -> None:
        super().clear_states()
        self.states: Any = deque(self.states, _REMEMBERED_STATES)

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.factory.changed(self)


class VirtualBoard:
    """Also the bus itself: it has the methods that luma and the links call on smbus2 and spidev."""

    def __init__(self, pins: Pins, display: Display) -> None:
        self._pins, self._display = pins, display
        self.on_change: Callable[[], None] = lambda: None
        self.factory = MockFactory(pin_class=_Pin)
        self.factory.changed = self._pin_changed
        self._inputs = [self.factory.pin(pin) for pin in pins.inputs]
        self.lamps = [None if pin is None else self.factory.pin(pin) for pin in pins.lamps]
        self._buzzer = None if pins.buzzer is None else self.factory.pin(pins.buzzer)
        self._reset = self.factory.pin(display.reset) if display.bus == "spi" else None
        self._module = display.controller or "ssd1306"
        self.bytes_sent = 0
        self.plug_panel()

    def link(self) -> Link:
        return (
            SpiLink(self._display, self.factory, self) if self._display.bus == "spi" else I2cLink(self._display, self)
        )

    def set_button(self, button: int, down: bool) -> None:
        pin = self._inputs[button]
        (pin.drive_high if down == self._pins.buttons_active_high else pin.drive_low)()

    def leds(self) -> list[bool]:
        return [pin is not None and bool(pin.state) != self._pins.leds_active_low for pin in self.lamps]

    def tone_hz(self) -> int:
        return int(self._buzzer.frequency or 0) if self._buzzer and self._buzzer.state else 0

    def image(self) -> Image.Image:
        """As a player sees it: a panel that needs rotating is mounted upside down."""
        return self.panel.image().rotate(self._display.rotate)

    def plug_panel(self, module: str | None = None) -> None:
        """The same module again, or another of the controller's MODULES."""
        self._module = module or self._module
        self.panel, self._plugged = Controller(self._module), True

    def unplug_panel(self) -> None:
        self.panel.on = self._plugged = False

    def write_i2c_block_data(self, address: int, control: int, values: list[int]) -> None:
        self._answer(address)
        self._receive(bool(control & 0x40), values)

    def read_byte(self, address: int) -> int:
        self._answer(address)
        if (answer := self.panel.read()) is None:
            raise OSError(errno.EIO, "no acknowledgement")
        return answer

    def writebytes(self, values: list[int]) -> None:
        if self._plugged:  # SPI has no acknowledgement, so a write to nothing succeeds
            self._receive(bool(self.factory.pin(self._display.dc).state), values)

    def open(self, port: int, device: int) -> None:
        """There is nothing to open."""

    def close(self) -> None:
        """Or to close."""

    def _pin_changed(self, pin: _Pin) -> None:
        if pin is self._reset and not pin.state:
            self.panel = Controller(self._module)
        self.on_change()

    def _answer(self, address: int) -> None:
        if not self._plugged or address != (self._display.address or ADDRESSES[0]):
            raise OSError(errno.EIO, "no acknowledgement")

    def _receive(self, is_data: bool, values: list[int]) -> None:
        self.bytes_sent += len(values)
        (self.panel.data if is_data else self.panel.command)(values)
        self.on_change()
