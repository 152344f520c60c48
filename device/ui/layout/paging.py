"""Which rows share a page. A row too long for one line takes more, so that nothing is cut."""

from collections.abc import Sequence
from itertools import product

from device.graphics.font import Font
from device.graphics.picture import WIDTH
from device.ui.content import Row
from device.ui.layout.style import Style

_GAP = 4


def indent(font: Font, numbered: bool) -> int:
    return font.width + 4 if numbered else 0


def lines(row: Row, style: Style, numbered: bool) -> list[tuple[str, str]]:
    label, value = row
    width = WIDTH - indent(style.plain, numbered)

    def share_a_line(left: str, right: str) -> bool:
        return style.width(left + right) + (_GAP if left and right else 0) <= width

    for left, right in product(style.wordings(label), style.wordings(value)):
        if share_a_line(left, right):
            return [(left, right)]
    head, colon, name = left.partition(": ")
    if colon and share_a_line(f"{head}:", "") and share_a_line(name, right):  # a space in the name must not part it
        return [(f"{head}:", ""), (name, right)]
    *above, last = style.wrap(label, 2 if right else len(style.rows), width) or [""]
    ending = [(last, right)] if share_a_line(last, right) or not right else [(last, ""), ("", right)]
    return [*((line, "") for line in above), *ending]


def pages(heights: Sequence[int], style: Style) -> list[slice]:
    """Always at least one."""
    starts, used = [0], 0
    for index, height in enumerate(heights):
        if used + height > len(style.rows):
            starts.append(index)
            used = 0
        used += height
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(heights)], strict=True)]
