"""Reads the virtual Pi's panel from its pixels, where `farkle script` cannot say what it should show."""

import numpy
import zxingcpp
from numpy.lib.stride_tricks import sliding_window_view

from device.graphics.font import LARGE, MEDIUM, SMALL, TALL
from device.graphics.picture import WIDTH, Text, render


def qr_code(pi):
    codes = zxingcpp.read_barcodes(pi.look().panel.image().convert("L").resize((512, 256), 0))
    return codes[0].text if codes else None


def says(pi, words):
    return bool(_places(pi.look().panel.image(), words))


def choose(pi, *labels, mirror=None):
    """Opens the menu, and presses the number beside each label, or Roll for more. A mirror gets the same presses."""
    press = (mirror or pi).press
    press("menu")
    for label in labels:
        for _page in range(8):
            pi.run("sleep 0.5")
            if number := _number_beside(pi.look().panel.image(), label):
                break
            press("roll")
        assert number, f"the menu has no {label}"
        press(number)


def _number_beside(image, label):
    for x, y in _places(image, label):
        keys = [(left, key) for key in "123456" for left, line in _places(image, key) if line == y and left < x]
        if keys:
            return max(keys)[1]
    return None


def _places(image, words):
    """The left edge and baseline of each line that has them, light on dark or dark on light."""
    places = []
    for font in SMALL, TALL, MEDIUM, LARGE:
        if len(words) * font.width <= WIDTH:
            stamp = render((Text(0, font.ascent, words, font),))
            left, top, _right, _bottom = box = stamp.getbbox()
            ink = numpy.array(stamp.crop(box))
            same = sliding_window_view(numpy.array(image), ink.shape) == ink
            found = numpy.argwhere(same.all(axis=(2, 3)) | ~same.any(axis=(2, 3)))
            places += [(x - left, y - top + font.ascent) for y, x in found]
    return places
