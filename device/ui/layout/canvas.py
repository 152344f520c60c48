"""The parts that all layouts share.

Rows 0 to 15 are the header, which is yellow on many panels. The rest keeps to the controller's pages of
eight rows where it can, because a change costs bus time for every page that it touches.
"""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from device.graphics.font import MEDIUM, SMALL, Font, plain_capitals, reach
from device.graphics.picture import GLOBE_WIDTH, HEIGHT, WIDTH, Box, Globe, Mark, Text
from device.ui.content import Header, Hints, Words
from device.ui.layout.style import Style

RULE_Y = 14
GAP = 2
"""The least room between two texts on a line, where a whole space cannot be had."""


class Canvas:
    def __init__(self, style: Style, warning: Words = "") -> None:
        self.style, self._warning = style, warning
        self.marks: list[Mark] = []
        self.is_header_vital = False
        self.lit = True
        """False while drawing dark on a lit ground."""

    def text(
        self,
        words: Words,
        y: int,
        fonts: Sequence[Font] = (),
        align: Literal["left", "centre", "right"] = "centre",
        x: int = 0,
        width: int | None = None,
    ) -> None:
        """Draws in the span from `x`. What cannot fit is made small, and only then cut short."""
        width = WIDTH - x if width is None else width
        fitted = self.style.fit(words, width, fonts) or self.style.fit(words, width, [SMALL])
        string, font = fitted or (self.style.wordings(words)[-1][: max(0, width // SMALL.width - 1)] + "…", SMALL)
        slack = width - len(string) * font.width
        if string:
            left = x + {"left": 0, "centre": slack // 2, "right": slack}[align]
            self.marks.append(Text(left, y, string, font, self.lit, cut=not fitted))

    def lines(self, lines: Sequence[Words], first_y: int) -> None:
        for index, line in enumerate(lines):
            self.text(line, first_y + index * self.style.pitch)

    def box(self, x: int, y: int, width: int, height: int) -> None:
        self.marks.append(Box(x, y, width, height, self.lit))

    def row(self, y: int, left: Words, right: str = "", x: int = 0, font: Font | None = None) -> None:
        font = font or self.style.plain
        self.text(left, y, [font], "left", x, max(0, WIDTH - x - (len(right) * font.width + GAP if right else 0)))
        self.text(right, y, [font], "right")

    def key(self, button: int, x: int, y: int, font: Font | None = None) -> None:
        """The number of a die button, in a box."""
        font = font or self.style.plain
        height = 9 if font is SMALL else 12
        self.box(x, y - height + 1, font.width + 1, height)
        self.marks.append(Text(x + 1, y, str(button + 1), font, not self.lit))

    def header(self, header: Header) -> None:
        """A title over a rule. With progress, the rule is dotted and fills up."""
        style, self.is_header_vital = self.style, header.is_vital or bool(self._warning)
        corner = style.wordings(header.corner)[0]
        title, _font = style.fit(header.title, WIDTH - style.width(corner) - GAP) or ("", SMALL)
        if self._warning:  # it takes the top half, so neither line has room for accents or descenders
            titles = tuple(map(plain_capitals, style.wordings(header.title)))
            self.row(RULE_Y if style.large else RULE_Y + 1, titles, plain_capitals(corner), font=SMALL)
            self.text(self._warning, 7, [SMALL])
            return
        font, gap = (
            (MEDIUM, 4)
            if title and style.width(title) + len(corner) * MEDIUM.width + 4 <= WIDTH
            else (style.plain, GAP)
        )
        room = WIDTH - (len(corner) * font.width + gap if corner else 0)
        if header.to_languages is not None:
            room -= GLOBE_WIDTH + GAP
            self.marks.append(Globe(room, 0, header.to_languages + 1))
        self.text(header.title, 12, style.bold, "left", width=room)
        self.text(corner, 12, [font], "right")
        filled = WIDTH if header.progress is None else round(WIDTH * min(max(header.progress, 0), 1))
        self.box(0, RULE_Y, filled, 2 if header.urgent else 1)
        for x in range(WIDTH - 1, filled, -4):
            self.box(x, RULE_Y, 1, 1)

    def hints(self, hints: Hints, y: int | None = None) -> None:
        left, right = self._fit_hints(hints)
        self.row(y or self.bottom(left + right), left, right)

    def bottom(self, string: str) -> int:
        """The last baseline, which is raised to make room for a descender."""
        return HEIGHT - 2 if self.style.large or reach(SMALL, string)[1] else HEIGHT

    def _fit_hints(self, hints: Hints) -> tuple[str, str]:
        """Later hints are shortened first. Only when nothing else fits do they come closer than a space."""
        choices = list(product(*map(self.style.wordings, hints or ("",))))
        for gap, (*lefts, right) in product((self.style.plain.width, GAP), choices):
            left = " ".join(filter(None, lefts))
            if self.style.width(left + right) + (gap if left and right else 0) <= WIDTH:
                break
        return left, right
