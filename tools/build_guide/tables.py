"""The guide's parts lists, pin tables and checklist."""

import math
from collections import Counter
from itertools import groupby

from device.config.wiring import HEADER, Display
from tools.board import currents, design
from tools.build_guide.wires import NAMES, PINS, REFERENCE, WIRES, panel_pins, signal

LEADS, LEADS_IN_A_PACK = 2 * len(NAMES), 10


def pin(position):
    return f"{position} ({signal(position)})"


def markdown(*rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def reference_parts():
    jumpers = Counter(wire.jumper for wire in WIRES.values())
    packs = math.ceil(LEADS / LEADS_IN_A_PACK)
    shared = [
        (1, "Raspberry Pi Zero 2 W **with header**", "It is also sold as the Zero 2 WH", 18, 25),
        (1, "Power supply", "Raspberry Pi's own, micro-USB, 5.1 V and 2.5 A", 8, 12),
        (1, "microSD card", "16 or 32 GB, class A1", 6, 12),
        (1, "2.42-inch OLED panel, **SPI**", "Waveshare 25742, white, which comes with its cable", 13, 20),
        (len(PINS.buttons), "Lit 24 mm buttons, for the dice", "Adafruit 3429: Mini LED Arcade Button, clear", 15, 21),
        (2, "Lit 30 mm buttons, for Roll and Bank", "Adafruit 3491: Arcade Button with LED, clear", 5, 8),
        (LEADS, "Button leads", f"{packs} packs of Adafruit 1152: two 2.8 mm spades on a JST XH plug", 10, 14),
        (12, "Screws for the case", "M3 x 12 mm, button head", 2, 5),
        (6, "Screws for the Pi and the board", "M2.5 x 6 mm, pan head", 2, 4),
        (4, "Felt pads", "20 mm across and 3 mm thick, self-adhesive", 2, 3),
        (1, "Foam tape, insulating tape and small cable ties", "The foam must be 1 mm thick", 5, 8),
        (1, "Plastic for the [case](case.md)", "At most 560 g of PLA or PETG", 8, 15),
        ("", "Postage", "From two or three shops", 15, 40),
    ]
    board = [
        (1, "[Circuit board](board.md#ordering)", "The smallest batch, with its postage", 10, 30),
        (1, "The board's parts", "Everything in [`parts.csv`](board/parts.csv), with postage", 15, 25),
        (1, "Socket for the lamp driver", "On Shore ED18DT, 18-pin DIP", 1, 1),
        (2, "Spacers", "M2.5 x 11 mm, male to female", 1, 3),
        (1, "Solder", "10 g with a flux core, 0.6 to 0.8 mm thick", 3, 8),
    ]
    loose = [
        (1, "Lamp driver", "Toshiba TBD62083APG, 18-pin DIP", 2, 4),
        (1, "Breadboard", "Half-size, 400 holes, with power rails and a sticky back", 3, 6),
        (1, "Passive piezo buzzer", "TDK PS1240P02BT. An active buzzer cannot play notes", 1, 2),
        (1, "330 Ω resistor", "¼ W, for the buzzer", 1, 1),
        (jumpers["M-F"], "Jumper wires, male to female (M-F)", "20 cm, 2.54 mm", 2, 4),
        (jumpers["M-M"], "Jumper wires, male to male (M-M)", "10 cm, 2.54 mm", 2, 4),
    ]

    def priced(rows):
        return [(*row, low if low == high else f"{low} to {high}") for *row, low, high in rows]

    def total(name, rows):
        low, high = (sum(row[column] for row in shared + rows) for column in (-2, -1))
        return "", f"**Total with {name}**", "", f"**{low} to {high}**"

    return markdown(
        ("Count", "Part", "What to order", "US$"),
        *priced(shared),
        ("", "**For the board build, add**", "", ""),
        *priced(board),
        total("the board", board),
        ("", "**For the jumper build, add**", "", ""),
        *priced(loose),
        total("jumpers", loose),
    )


def builds():
    loose = len(WIRES) - len(panel_pins(REFERENCE))
    taped = sum(wire.end.kind == "plug" for wire in WIRES.values())
    return markdown(
        ("Build", "The work"),
        ("[Circuit board](board.md), recommended", f"Solder {design.read().joints} joints, and push in {LEADS} plugs"),
        ("[Jumpers](#the-jumper-build)", f"Push in {loose} wires, and tape {taped} of them. Nothing is soldered"),
    )


def slips():
    rows = [
        (slip.what, f"{slip.worst_ma:.1f}", f"{slip.limit_ma:.0f}, for the {slip.limit}")
        for slip in currents.slips(design.read())
    ]
    return markdown(("Mistake", "Greatest current, mA", "Safe limit, mA"), *rows)


def breadboard_parts():
    extra = len(PINS.lamps) - len(PINS.leds)
    wires = len(PINS.inputs) + len(PINS.lamps) + 1 + len(panel_pins(Display())) + 1
    return markdown(
        ("Count", "Part", "Notes"),
        (1, "Raspberry Pi Zero 2 W, 3, 4 or 5", "With a header, its power supply and an 8 GB or larger SD card"),
        (1, "0.96 or 1.3-inch 128x64 OLED panel", "I2C, with four pins"),
        (1, "Breadboard", "Full-size, 830 holes"),
        (len(PINS.inputs), "Tactile switches", "6 or 12 mm, normally open"),
        (f"{len(PINS.leds)} (+{extra})", "Red or yellow LEDs", "Roll's and Bank's are optional"),
        (f"{len(PINS.leds)} (+{extra})", "330 Ω resistors", "One for each LED"),
        ("(1)", "Passive piezo buzzer and a 330 Ω resistor", "Optional"),
        (wires, "Jumper wires, male to female", "And short ones from each part to the ground rail"),
        ("(1)", "10 kΩ resistor", "Only for an SPI panel with RES on GPIO 25"),
        ("(1)", "TBD62083APG lamp driver", "Only for 5 V or 12 V lamps, or blue or white LEDs"),
    )


def checklist():
    def named(end):
        return f"Pi pin {pin(end.place)}" if end.kind == "header" else str(end)

    return "\n\n".join(
        f"**{group}**\n\n"
        + "\n".join(
            f"- [ ] Wire {number}, {wire.jumper}: {named(wire.start)} to {named(wire.end)}" for number, wire in wires
        )
        for group, wires in groupby(WIRES.items(), lambda entry: entry[1].group)
    )


def pin_tables():
    controls = [
        (name, pin(HEADER[button]), ("optional: " if index >= len(PINS.leds) else "") + pin(HEADER[led]))
        for index, (name, button, led) in enumerate(zip(NAMES, PINS.inputs, PINS.lamps, strict=True))
    ]
    wirings = [panel_pins(display) for display in (Display(), Display(bus="spi"), REFERENCE)]
    also_marked = {"DIN": "SDA, DIN or D1", "CLK": "SCL, CLK or D0", "RES": "RES or RST"}
    panel = [
        (also_marked.get(name, name), *(pin(wiring[name]) if name in wiring else "" for wiring in wirings))
        for name in wirings[-1]
    ]
    return "\n\n".join(
        [
            markdown(("Control", "Button: header pin", "LED: header pin"), *controls),
            f"The optional buzzer goes on header pin {pin(HEADER[PINS.buzzer])}.",
            markdown(("Panel pin", "`i2c`", "`spi`", "`reference`"), *panel),
        ]
    )
