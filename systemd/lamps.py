"""Shows on the dice's lamps that the console is being installed from its card, or that installing has failed."""

import signal
import sys
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

from device.config.load import load_config
from device.hardware.first_light import FirstLight

PATTERNS = {
    "working": ((0,), (1,), (2,), (3,), (4,), (5,)),
    "failed": ((0, 1, 2), (3, 4, 5)),
}
"""The dice that are lit at each step."""
_STEP_SECONDS = 0.4


def show(pattern: str, config: Path) -> None:
    """Until it is stopped. Roll's and Bank's lamps stay dark, since a panel may be wired to their pins."""
    pins = load_config(config if config.exists() else None).pins._replace(roll_led=None, bank_led=None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that no lamp is left on
    for dice in cycle(PATTERNS[pattern]):
        with closing(FirstLight(pins._replace(leds=tuple(pins.leds[die] for die in dice)))):
            time.sleep(_STEP_SECONDS)


if __name__ == "__main__":
    show(sys.argv[1], Path(sys.argv[2]))
