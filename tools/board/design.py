"""Reading a KiCad board without KiCad. Places are in millimetres, seen from above, with y down the page."""

import cmath
import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).parents[2] / "docs/board"
PCB = SOURCE / "farkle.kicad_pcb"


class Pad(NamedTuple):
    at: complex
    net: str | None
    drill: float | None


class Part(NamedTuple):
    value: str
    order: str
    """What to buy."""
    underneath: bool
    at: complex
    degrees: float
    pads: dict[int, Pad]
    """A mounting hole's is number 0."""
    courtyard: list[complex]

    @property
    def nets(self):
        return [self.pads[number].net for number in sorted(self.pads)]


class Board(NamedTuple):
    parts: dict[str, Part]
    vias: list[Pad]
    edge: list[complex]
    labels: list[tuple[str, complex]]
    """The words on the top side."""

    def named(self, value):
        [part] = [part for part in self.parts.values() if part.value == value]
        return part

    def lettered(self, letters):
        """The parts of one kind: R for resistors, H for holes."""
        return [part for reference, part in self.parts.items() if reference.rstrip("0123456789") == letters]

    @property
    def joints(self):
        return sum(len(part.pads) for part in self.parts.values() if part.order)


def bounds(points):
    """The top left and bottom right corners."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


@cache
def read(path=PCB):
    tree = _parse(path.read_text(encoding="utf-8"))
    return Board(
        parts=dict(map(_part, _each(tree, "footprint"))),
        vias=[_pad(via, _point(via, "at")) for via in _each(tree, "via")],
        edge=_drawn(tree, "Edge.Cuts"),
        labels=[(text[1], _point(text, "at")) for text in _each(tree, "gr_text") if _last(text, "layer") == "F.SilkS"],
    )


def _parse(text):
    stack = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|[()]|[^\s()]+', text):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token.strip('"')
            stack[-1].append(item)
    return stack[0][0]


def _each(node, name):
    return [child for child in node if isinstance(child, list) and child[0] == name]


def _last(node, name):
    return next((child[-1] for child in _each(node, name)), None)


def _point(node, name):
    return complex(*map(float, _each(node, name)[0][1:3]))


def _drawn(node, *layers):
    """Points that span the lines, arcs and circles on some layers."""
    points = []
    for shape in node:
        if isinstance(shape, list) and _last(shape, "layer") in layers:
            if _each(shape, "center"):
                centre = _point(shape, "center")
                points += [centre + (_point(shape, "end") - centre) * 1j**turn for turn in range(4)]
            else:
                points += [_point(shape, end) for end in ("start", "end") if _each(shape, end)]
    return points


def _pad(node, at):
    drill = _last(node, "drill")
    return Pad(at, _last(node, "net"), drill and float(drill))


def _part(node):
    fields = {field[1]: field[2] for field in _each(node, "property")}
    at, degrees = _point(node, "at"), float([*_each(node, "at")[0], 0][3])
    turn = cmath.rect(1, -math.radians(degrees))
    return fields["Reference"], Part(
        value=fields["Value"],
        order=fields.get("Order", ""),
        underneath=_last(node, "layer") == "B.Cu",
        at=at,
        degrees=degrees,
        pads={int(pad[1] or 0): _pad(pad, at + _point(pad, "at") * turn) for pad in _each(node, "pad")},
        courtyard=[at + point * turn for point in _drawn(node, "F.CrtYd", "B.CrtYd")],
    )
