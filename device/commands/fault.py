"""Leaves a message on the panel when the console cannot go on: nobody at the table can read a log."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from device.config.load import Options
from device.config.wiring import Display
from device.errors import InUse, UserError
from device.graphics.picture import Picture
from device.hardware import pi
from device.hardware.board import PinBusy
from device.hardware.first_light import FirstLight
from device.hardware.links import open_link
from device.hardware.panel import Panel, PanelWriter
from device.runtime.inbox import monotonic_ms
from device.saves import database, files
from device.saves.queries import read_settings
from device.state.settings import Settings
from device.ui.content import Fault
from device.ui.layout import lay_out
from device.ui.layout.style import Style


def fault_picture(title: str, message: str) -> Picture:
    return lay_out(Fault(title, message), Style())


def show_fault(display: Display, state: Path, title: str, message: str) -> None:
    """Dim from the start, since it may stay for weeks with no program to dim it later."""
    with suppress(UserError), ExitStack() as stack:
        pi.board_model()  # on any other machine, the I2C bus belongs to something else
        link = open_link(display, lambda: stack.enter_context(closing(pi.pin_factory(None))))
        panel = Panel(stack.enter_context(closing(link)), display, lambda report: None)
        with suppress(UserError), database.reading(state / files.FILE_NAME) as db:  # the menu may have flipped it
            panel.tune(read_settings(db, Settings(flipped=display.rotate == 180))[0].tuning)
        panel.show(fault_picture(title, message), "dim")
        panel.flush(monotonic_ms())


@contextmanager
def explaining_refusals(options: Options, first_light: FirstLight) -> Iterator[None]:
    """Unless the panel belongs to another console."""
    try:
        yield
    except UserError as error:
        first_light.close()
        pins = options.config.pins
        if isinstance(error, PinBusy) and pi.busy_pins(pi.find_chip(pins.chip)[0], pins.inputs) == pins.inputs:
            raise InUse("another console has the pins. If it is the service, run: sudo systemctl stop farkle") from None
        if first_light.is_alone or not isinstance(error, InUse):
            show_fault(options.config.display, options.state, "Cannot start", str(error))
        raise


@contextmanager
def explaining_crashes(panel: PanelWriter) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        panel.show(fault_picture("Restarting…", f"Something went wrong. {type(error).__name__}: {error}"), "dim")
        raise
