"""Generates the build guide's parts list, pin table, header picture and schematic from the pin map."""

import re
from pathlib import Path

import schemdraw
from schemdraw import elements

from device.config.wiring import BUS_PINS, HEADER, Display, Pins

DOCS = Path(__file__).parents[1] / "docs"
PINS, DISPLAY = Pins(), Display()
NAMES = [*(f"Die {die}" for die in range(1, len(PINS.buttons) + 1)), "Roll", "Bank"]
POWER = {1: "3V3", 17: "3V3", 2: "5V", 4: "5V", **dict.fromkeys((6, 9, 14, 20, 25, 30, 34, 39), "GND")}
GPIO = {position: gpio for gpio, position in HEADER.items()}
BUS = {name.split()[1]: gpio for bus in BUS_PINS.values() for gpio, name in bus.items()}


def pin(gpio):
    return f"{HEADER[gpio]} (GPIO {gpio})"


def markdown(*rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def parts():
    extra = len(PINS.lamps) - len(PINS.leds)
    return markdown(
        ("Count", "Part", "Notes"),
        (1, "Raspberry Pi Zero 2 W, 3, 4 or 5", "With a header, its power supply and an 8 GB or larger SD card"),
        (1, "128x64 OLED panel", "SSD1306, SSD1309 or SH1106; 2.42 inches suits a table"),
        (len(PINS.inputs), "Momentary push buttons", f"Normally open; {len(PINS.leds)} or all of them lit"),
        (f"{len(PINS.leds)} (+{extra})", "LEDs", "Often inside the buttons. Roll's and Bank's are optional"),
        (f"{len(PINS.leds)} (+{extra})", "330 Ω resistors", "One for each bare LED"),
        ("(1)", "Passive piezo buzzer and a 330 Ω resistor", "Optional. An active buzzer cannot play notes"),
        (len(PINS.inputs) + len(PINS.lamps) + 1 + 4, "Jumper wires", "And a wire that chains the grounds"),
    )


def pin_tables():
    controls = [
        (name, pin(button), ("optional: " if index >= len(PINS.leds) else "") + pin(led))
        for index, (name, button, led) in enumerate(zip(NAMES, PINS.inputs, PINS.lamps, strict=True))
    ]
    panel = [
        ("VCC", "1 (3V3)", "1 (3V3)"),
        ("GND", "6", "6"),
        ("SDA, DIN or D1", pin(BUS["SDA"]), pin(BUS["MOSI"])),
        ("SCL, CLK or D0", pin(BUS["SCL"]), pin(BUS["SCLK"])),
        ("CS", "", pin(BUS["CE0"])),
        ("DC", "", pin(DISPLAY.dc)),
        ("RES", "", pin(DISPLAY.reset)),
    ]
    return "\n\n".join(
        [
            markdown(("Control", "Button: header pin", "LED: header pin"), *controls),
            f"The optional buzzer goes on header pin {pin(PINS.buzzer)}.",
            markdown(("Panel pin", "I2C: header pin", "SPI: header pin"), *panel),
        ]
    )


def header():
    uses = {HEADER[gpio]: (f"{name} button", "#1a7f4b") for name, gpio in zip(NAMES, PINS.inputs, strict=True)}
    uses |= {HEADER[gpio]: (f"{name} LED", "#b36b00") for name, gpio in zip(NAMES, PINS.lamps, strict=True)}
    uses |= {HEADER[BUS[name]]: (f"Panel {name}", "#1f63c6") for name in ("SDA", "SCL")}
    uses |= {position: ("Ground", "#222") for position, name in POWER.items() if name == "GND"}
    uses |= {1: ("Panel VCC", "#1f63c6"), 6: ("Panel GND", "#1f63c6"), HEADER[PINS.buzzer]: ("Buzzer", "#8a3fbf")}
    marks = []
    for position in range(1, 41):
        side, y = (1 if position % 2 == 0 else -1), 62 + (position - 1) // 2 * 27
        use, colour = uses.get(position, ("", "#8a8a8a"))
        anchor, name = "start" if side > 0 else "end", POWER.get(position) or f"GPIO {GPIO[position]}"
        x, radius, text = 250 + side * 14, 12 * (position > 1), f'<text y="{y}" text-anchor='
        marks += [
            f'<rect x="{x - 12}" y="{y - 16}" width="24" height="24" rx="{radius}" fill="{colour}"/>',
            f'{text}"middle" x="{x}" fill="#fff">{position}</text>',
            f'{text}"{anchor}" x="{x + side * 24}" fill="#666">{name}</text>',
            f'{text}"{anchor}" x="{x + side * 90}" fill="{colour}" font-weight="bold">{use}</text>',
        ]
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="500" height="600" font-family="sans-serif" font-size="13">',
            '<rect width="500" height="600" fill="#fff"/>',
            '<text x="250" y="26" text-anchor="middle">Seen from above, with the SD card end at the top</text>',
            *marks,
            "</svg>\n",
        ]
    )


def schematic():
    drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=12, bgcolor="white", margin=0.6)

    def branch(x, row, gpio, name, *chain):
        drawing.add(elements.Dot(open=True).at((x, -1.5 * row)).label(f"{name}\npin {pin(gpio)}", "left"))
        for part in chain:
            drawing.add(part.right().length(2))
        drawing.add(elements.Line().right().length(0.4))
        drawing.add(elements.Ground())

    for row, (name, button, led) in enumerate(zip(NAMES, PINS.inputs, PINS.lamps, strict=True)):
        branch(0, row, button, f"{name} button", elements.Button())
        branch(7, row, led, f"{name} LED", elements.Resistor().label("330 Ω"), elements.LED())
    branch(7, len(NAMES) + 0.3, PINS.buzzer, "Buzzer", elements.Resistor().label("330 Ω"), elements.Crystal())
    wires = [("VCC", "1 (3V3)"), ("SDA", pin(BUS["SDA"])), ("SCL", pin(BUS["SCL"])), ("GND", "6 (GND)")]
    top = -1.5 * len(NAMES)
    for row, (name, position) in enumerate(wires):
        drawing.add(elements.Dot(open=True).at((0, top - 0.6 * row)).label(f"pin {position}", "left"))
        drawing.add(elements.Line().right().length(0.8).label(name, "right"))
    drawing.add(elements.Rect((0.8, top - 2.2), (3.2, top + 0.4)).at((0, 0)))
    drawing.add(elements.Label().at((2.5, top - 0.9)).label("OLED"))
    return drawing.get_imagedata("svg").decode()


def generated():
    """Each file, as it should be."""
    guide = (DOCS / "build.md").read_text()
    for name, table in (("parts", parts()), ("pins", pin_tables())):
        guide, count = re.subn(
            rf"(<!-- {name}: generated -->\n).*?(<!-- end -->)", rf"\1{table}\n\2", guide, flags=re.S
        )
        assert count == 1, f"build.md has no place for the {name}"
    return {
        DOCS / "build.md": guide,
        DOCS / "pictures/header.svg": header(),
        DOCS / "pictures/schematic.svg": schematic(),
    }


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content)
