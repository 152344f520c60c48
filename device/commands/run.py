"""`farkle run`: the console on a Pi's pins and panel, from power-on to the last frame."""

import signal
import sys
from contextlib import ExitStack, closing
from functools import cache, partial
from random import SystemRandom

from device.config.load import Options
from device.hardware import pi
from device.hardware.first_light import FirstLight


def run(options: Options) -> None:
    config = options.config
    pi.board_model()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that being stopped while loading puts the LEDs out
    sys.setswitchinterval(0.001)  # how long a press can wait while the thinker or the scoreboard has the interpreter

    with ExitStack() as stack:
        # Light every LED. Sooner would not be safe, since only the config says which pins have one.
        first_light = stack.enter_context(closing(FirstLight(config.pins)))

        # Load the program, which takes seconds on a Pi Zero.
        from device.commands import fault
        from device.hardware.links import open_link
        from device.hardware.panel import Panel, PanelWriter
        from device.runtime import loop
        from device.runtime.assembly import World, assembled, dice_from, resumed
        from device.runtime.inbox import Inbox
        from device.system import clock, crashes, health, service
        from device.system.wifi_worker import WifiWorker
        from device.ui import outputs

        stack.enter_context(fault.explaining_refusals(options, first_light))
        stack.enter_context(crashes.recording(options.state))
        inbox = Inbox()
        inbox.catch_signals_and_crashes()

        # Open the panel. One on SPI needs pins, and resets slowly, on its own thread.
        pins = stack.enter_context(ExitStack())
        pin_factory = cache(lambda: pins.enter_context(closing(pi.pin_factory(config.pins.chip))))
        link = stack.enter_context(closing(open_link(config.display, pin_factory)))
        panel = stack.enter_context(closing(PanelWriter(Panel(link, config.display, inbox.post), inbox.clock_ms)))
        stack.enter_context(fault.explaining_crashes(panel))
        if first_light.is_alone and config.display.bus == "spi":
            panel.show((), "dark")

        # Read the saves, and send the first frame in the dark while gpiozero loads.
        saves = stack.enter_context(resumed(options, inbox, volatile=health.is_volatile(options.state)))
        if first_light.is_alone:
            panel.tune(saves.model.settings.tuning)
            panel.show(outputs.picture(saves.model), "dark")
        world = World(pin_factory(), panel, inbox, dice_from(SystemRandom()), partial(service.power_off, inbox.post))

        # Take over the pins. The loop lights the panel, saves, and tells systemd that the console is ready.
        first_light.close()
        world = world._replace(scoreboard_host="0.0.0.0", work_wifi=WifiWorker(inbox.post))
        with assembled(options, world, saves) as console:
            health.watch_power(inbox.post)
            clock.watch_clock(inbox.post)
            loop.run(console, inbox)
        panel.show(outputs.picture(console.model), "dim" if outputs.screen(console.model).is_last else "dark")
