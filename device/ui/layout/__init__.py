"""From what a screen says to a picture. Fonts, coordinates and paging are here, and nowhere else."""

from collections.abc import Callable
from typing import Any

from device.graphics.picture import Picture
from device.ui import content
from device.ui.content import Band, Content, Flourish, Row, Words
from device.ui.layout import lists, notes, play
from device.ui.layout.canvas import Canvas
from device.ui.layout.flourish import flourish
from device.ui.layout.style import Style

_LAYOUTS: dict[type[Content], Callable[[Canvas, Any], None]] = {
    content.Play: play.play,
    content.Banner: play.banner,
    content.Keypad: play.keypad,
    content.Spotlight: play.spotlight,
    content.Welcome: play.welcome,
    content.Listing: lists.listing,
    content.Grid: lists.grid,
    content.Offer: lists.offer,
    content.Dialog: lists.dialog,
    content.Editor: lists.editor,
    content.Note: notes.note,
    content.Fault: notes.fault,
    content.Trial: notes.trial,
    content.Code: notes.code,
}


def lay_out(
    said: Content, style: Style, warning: Words = "", notice: Row | None = None, moment: Flourish | None = None
) -> Picture:
    """`warning` goes in the header, and `notice`, a title and a detail, over the rest. Both outrank a moment."""
    canvas = Canvas(style, warning)
    _LAYOUTS[type(said)](canvas, said)
    if notice:
        notes.cover(canvas, *notice)
        return tuple(canvas.marks)
    if moment and moment.band is Band.ABOVE_DICE and (not isinstance(said, content.Play) or said.warns):
        moment = moment._replace(band=Band.HEADER)
    if moment and not (canvas.is_header_vital and moment.band in (Band.HEADER, Band.ABOVE_DICE)):
        flourish(canvas, moment)
    return tuple(canvas.marks)
