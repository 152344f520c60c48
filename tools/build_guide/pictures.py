"""The guide's pictures of the header, a button, the breadboard and the circuit."""

import schemdraw
from schemdraw import elements

from device.config.wiring import HEADER
from tools.build_guide.tables import pin
from tools.build_guide.wires import (
    BUS,
    DRIVER_COLUMNS,
    FIVE_VOLTS,
    GROUND,
    NAMES,
    PINS,
    POWER,
    RESISTOR_COLUMN,
    WIRES,
    signal,
)

COLOURS = {"button": "#1a7f4b", "LED": "#b36b00", "Panel": "#1f63c6", "Buzzer": "#8a3fbf", "5 V": "#c62828"}


def colour_of(use):
    return next((colour for word, colour in COLOURS.items() if word in use), "#222")


def svg(width, height, title, marks):
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
            'font-size="13">',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<text x="{width // 2}" y="26" text-anchor="middle">{title}</text>',
            *marks,
            "</svg>\n",
        ]
    )


def header(uses):
    marks = []
    for position in range(1, 41):
        side, y = (1 if position % 2 == 0 else -1), 62 + (position - 1) // 2 * 27
        use = uses.get(position, "")
        colour, anchor = colour_of(use) if use else "#8a8a8a", "start" if side > 0 else "end"
        x, radius, text = 290 + side * 14, 12 * (position > 1), f'<text y="{y}" text-anchor='
        marks += [
            f'<rect x="{x - 12}" y="{y - 16}" width="24" height="24" rx="{radius}" fill="{colour}"/>',
            f'{text}"middle" x="{x}" fill="#fff">{position}</text>',
            f'{text}"{anchor}" x="{x + side * 24}" fill="#666">{signal(position)}</text>',
            f'{text}"{anchor}" x="{x + side * 90}" fill="{colour}" font-weight="bold">{use}</text>',
        ]
    return svg(580, 600, "Seen from above, with the SD card end at the top", marks)


def default_header():
    uses = {HEADER[gpio]: f"{name} button" for name, gpio in zip(NAMES, PINS.inputs, strict=True)}
    uses |= {HEADER[gpio]: f"{name} LED" for name, gpio in zip(NAMES, PINS.lamps, strict=True)}
    uses |= {HEADER[BUS[name]]: f"Panel {name}" for name in ("SDA", "SCL")}
    uses |= {position: "Ground" for position, name in POWER.items() if name == "GND"}
    return header(uses | {1: "Panel VCC", 6: "Panel GND", HEADER[PINS.buzzer]: "Buzzer"})


def reference_header():
    on_the_header = {number: wire for number, wire in WIRES.items() if wire.start.kind == "header"}
    return header({wire.start.place: f"{wire.purpose}, wire {number}" for number, wire in on_the_header.items()})


PITCH = 24
ROW_Y = {
    FIVE_VOLTS.place: 230,
    **{row: 278 + PITCH * index for index, row in enumerate("jihgf")},
    **{row: 422 + PITCH * index for index, row in enumerate("edcba")},
    GROUND.place: 566,
}
RAIL_COLUMNS = [column for column in range(1, 31) if column % 6 != 1]


def _x(column):
    return 70 + PITCH * column


def _bare_breadboard():
    yield f'<rect x="{_x(0) - 8}" y="206" width="{31 * PITCH + 16}" height="384" rx="8" fill="#f2efe6" stroke="#bbb"/>'
    for row, y in ROW_Y.items():
        is_rail = len(row) > 1
        for column in RAIL_COLUMNS if is_rail else range(1, 31):
            yield f'<circle cx="{_x(column)}" cy="{y}" r="3" fill="#aaa"/>'
        yield f'<text x="{_x(0) - 14}" y="{y + 4}" text-anchor="end">{row.removesuffix(" rail")}</text>'
    for rail, offset, colour in ((FIVE_VOLTS, -12, "#c62828"), (GROUND, 12, "#1f63c6")):
        yield f'<path d="M{_x(1)} {ROW_Y[rail.place] + offset}H{_x(30)}" stroke="{colour}" stroke-width="2"/>'
    for column in (1, 15, 20, 25, 30):
        yield f'<text x="{_x(column)}" y="403" text-anchor="middle" fill="#666">{column}</text>'


def _driver_and_resistor():
    left, right, top, bottom = _x(DRIVER_COLUMNS[0]), _x(DRIVER_COLUMNS[-1]), ROW_Y["f"], ROW_Y["e"]
    middle, x = (top + bottom) // 2, _x(RESISTOR_COLUMN)
    for column in (*DRIVER_COLUMNS, RESISTOR_COLUMN):
        yield f'<path d="M{_x(column)} {top}V{bottom}" stroke="#777" stroke-width="5" stroke-linecap="round"/>'
    yield f'<rect x="{left - 12}" y="{top + 6}" width="{right - left + 24}" height="{bottom - top - 12}" fill="#222"/>'
    yield f'<circle cx="{left - 12}" cy="{middle}" r="7" fill="#f2efe6"/>'
    yield f'<text x="{(left + right) // 2}" y="{middle + 5}" text-anchor="middle" fill="#fff">TBD62083</text>'
    yield f'<rect x="{x - 22}" y="{middle - 12}" width="44" height="24" rx="8" fill="#d9b98a"/>'
    yield f'<text x="{x}" y="{middle + 5}" text-anchor="middle">330 Ω</text>'


def breadboard():
    """Each wire leaves by the nearer edge, with its number and where it goes."""
    marks = [*_bare_breadboard(), *_driver_and_resistor()]
    free = {rail: (column for column in RAIL_COLUMNS if column > RESISTOR_COLUMN + 3) for rail in (FIVE_VOLTS, GROUND)}
    for number, wire in WIRES.items():
        near, far = sorted((wire.start, wire.end), key=lambda end: (end.kind != "hole", end.kind != "rail"))
        if near.kind == "hole":
            x, y = _x(int(near.place[1:])), ROW_Y[near.place[0]]
        elif near.kind == "rail":
            x, y = _x(next(free[near])), ROW_Y[near.place]
        else:
            continue
        colour, upwards = colour_of(wire.purpose), y < ROW_Y["f"]
        tip = ROW_Y[far.place] if far.kind == "rail" else 196 if upwards else 600
        label = f"{number}: {near} to {far}" if far.kind == "rail" else f"{number}: {far}"
        marks += [
            f'<path d="M{x} {y}V{tip}" stroke="{colour}" stroke-width="4" stroke-linecap="round"/>',
            f'<circle cx="{x}" cy="{y}" r="6" fill="{colour}"/>',
            f'<text transform="translate({x + 4} {188 if upwards else 608}) rotate(-90)" fill="{colour}" '
            f'text-anchor="{"start" if upwards else "end"}" font-weight="bold">{label}</text>',
        ]
    return svg(850, 780, "The breadboard, with each wire's number and its other end", marks)


def button():
    switch, lamp = COLOURS["button"], COLOURS["LED"]
    marks = [
        '<circle cx="260" cy="140" r="88" fill="#eee" stroke="#888" stroke-width="2"/>',
        '<rect x="236" y="84" width="48" height="112" rx="4" fill="#bbb"/>',
        f'<path d="M260 112H290V70H400M260 168H299V82H400" fill="none" stroke="{switch}" stroke-width="3"/>',
        f'<path d="M200 140H120M320 140V240H150V152H120" fill="none" stroke="{lamp}" stroke-width="3"/>',
    ]
    for x, y, name in ((260, 112, "A"), (260, 168, "B"), (200, 140, "+"), (320, 140, "−")):
        marks += [
            f'<rect x="{x - 12}" y="{y - 4}" width="24" height="8" fill="#333"/>',
            f'<text x="{x}" y="{y - 9}" text-anchor="middle" font-size="16" font-weight="bold">{name}</text>',
        ]
    for x, y, colour, name, *notes in (
        (400, 62, switch, "SWITCH", "Either way round.", "Beeps only", "while pressed."),
        (40, 132, lamp, "LAMP", "If it stays dark,", "swap + and −."),
    ):
        marks += [
            f'<rect x="{x}" y="{y}" width="80" height="28" rx="3" fill="{colour}"/>',
            f'<text x="{x + 40}" y="{y + 19}" text-anchor="middle" fill="#fff" font-weight="bold">{name}</text>',
            *(f'<text x="{x}" y="{y + 48 + 17 * row}">{note}</text>' for row, note in enumerate(notes)),
        ]
    return svg(540, 260, "A button from below. Yours may be laid out otherwise.", marks)


def schematic():
    drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=12, bgcolor="white", margin=0.6)

    def branch(x, row, gpio, name, *chain):
        drawing.add(elements.Dot(open=True).at((x, -1.5 * row)).label(f"{name}\npin {pin(HEADER[gpio])}", "left"))
        for part in chain:
            drawing.add(part.right().length(2))
        drawing.add(elements.Line().right().length(0.4))
        drawing.add(elements.Ground())

    for row, (name, button, led) in enumerate(zip(NAMES, PINS.inputs, PINS.lamps, strict=True)):
        branch(0, row, button, f"{name} button", elements.Button())
        branch(7, row, led, f"{name} LED", elements.Resistor().label("330 Ω"), elements.LED())
    branch(7, len(NAMES) + 0.3, PINS.buzzer, "Buzzer", elements.Resistor().label("330 Ω"), elements.Crystal())
    wires = [("VCC", "1 (3V3)"), ("SDA", pin(HEADER[BUS["SDA"]])), ("SCL", pin(HEADER[BUS["SCL"]])), ("GND", "6 (GND)")]
    top = -1.5 * len(NAMES)
    for row, (name, position) in enumerate(wires):
        drawing.add(elements.Dot(open=True).at((0, top - 0.6 * row)).label(f"pin {position}", "left"))
        drawing.add(elements.Line().right().length(0.8).label(name, "right"))
    drawing.add(elements.Rect((0.8, top - 2.2), (3.2, top + 0.4)).at((0, 0)))
    drawing.add(elements.Label().at((2.5, top - 0.9)).label("OLED"))
    return drawing.get_imagedata("svg").decode()
