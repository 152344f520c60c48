"""The picture that is left on the panel when the console cannot go on."""

from device.graphics.picture import Picture
from device.ui.content import Fault
from device.ui.layout import lay_out
from device.ui.layout.style import Style


def fault_picture(title: str, message: str) -> Picture:
    return lay_out(Fault(title, message), Style())
