"""The buttons, the LEDs and the buzzer."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from device.config.wiring import HEADER, Pins
from device.errors import UserError
from device.state.messages import Edge

# To lgpio this means "steady for this long", and it delays every press by as much. So it only takes
# the briefest glitches; longer ones, and contact bounce, are judged from the edges' timestamps.
_MOST_GLITCH_MS = 1

BUSY_PIN_FIX = "Turn off 1-Wire, or the overlay or program that has it, or choose another in [pins]"


class PinBusy(UserError):
    pass


def claim(device_class: Any, pin: int, **options: Any) -> Any:
    try:
        return device_class(pin, **options)
    except Exception as error:  # lgpio's own error class, which cannot be imported off a Pi
        raise PinBusy(f"GPIO {pin} (pin {HEADER[pin]}) is taken. {BUSY_PIN_FIX} ({error})") from error


class Board:
    def __init__(
        self, pins: Pins, factory: Any, post: Callable[[Edge], None], stamp_ms: Callable[[float], int]
    ) -> None:
        """`stamp_ms` puts the time that a pin gives for an edge on the console's clock."""
        from gpiozero import DigitalInputDevice, DigitalOutputDevice, PWMOutputDevice  # while the panel's bus is busy

        self._post, self._stamp_ms, self._closed_level = post, stamp_ms, pins.buttons_active_high
        with ExitStack() as devices:

            def make(device_class: Any, pin: int | None, **options: Any) -> Any:
                if pin is None:
                    return None
                return devices.enter_context(claim(device_class, pin, pin_factory=factory, **options))

            # Not Button and LED, which start a thread for each hold and blink.
            pull_up, bounce_time = not pins.buttons_active_high, min(pins.filter_ms, _MOST_GLITCH_MS) / 1000
            self._buttons = [
                make(DigitalInputDevice, pin, pull_up=pull_up, bounce_time=bounce_time) for pin in pins.inputs
            ]
            self._leds = [make(DigitalOutputDevice, pin, active_high=not pins.leds_active_low) for pin in pins.lamps]
            self._buzzer = make(PWMOutputDevice, pins.buzzer, frequency=None)
            self._devices = devices.pop_all()
        self._reported = self.held()
        # Only a pin's own callback is given the kernel's timestamp. The pin holds it weakly, so it is kept here.
        self._callbacks = [partial(self._report, index) for index in range(len(self._buttons))]
        for button, callback in zip(self._buttons, self._callbacks, strict=True):
            button.pin.when_changed = callback
        self._lit, self._tone_hz = [False] * len(self._leds), 0

    def held(self) -> frozenset[int]:
        return frozenset(index for index, button in enumerate(self._buttons) if button.is_active)

    def is_behind(self) -> bool:
        """Whether a pin has moved, and its edge is still on the way."""
        return self.held() != self._reported

    def light(self, levels: Sequence[bool]) -> None:
        for index, (led, level) in enumerate(zip(self._leds, levels, strict=True)):
            if led is not None and level != self._lit[index]:
                led.value = self._lit[index] = level

    def sound(self, tone_hz: int) -> None:
        if self._buzzer is not None and tone_hz != self._tone_hz:
            self._tone_hz = tone_hz
            # With no frequency, lgpio stops its software PWM, which can leave the pin high.
            self._buzzer.frequency = tone_hz or None
            self._buzzer.value = 0.5 if tone_hz else 0

    def close(self) -> None:
        self.light([False] * len(self._leds))
        self.sound(0)
        self._devices.close()

    def _report(self, button: int, ticks: float, level: int) -> None:
        """All pins share one thread, so this only enqueues."""
        down = level == self._closed_level
        self._post(Edge(button, down, self._stamp_ms(ticks)))
        self._reported = self._reported | {button} if down else self._reported - {button}
