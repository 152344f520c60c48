"""The jumper build, wire by wire. Its pins are the pin map's, and its lamps are switched by a TBD62083."""

from typing import Literal, NamedTuple

from device.config.wiring import BUS_PINS, HEADER, Display, Pins

PINS = Pins()
REFERENCE = Display(bus="spi", dc=2, reset=3)
"""What `install.sh --reference` writes into the config."""
NAMES = [*(f"Die {die}" for die in range(1, len(PINS.buttons) + 1)), "Roll", "Bank"]
POWER = {1: "3V3", 17: "3V3", 2: "5V", 4: "5V", **dict.fromkeys((6, 9, 14, 20, 25, 30, 34, 39), "GND")}
GPIO = {position: gpio for gpio, position in HEADER.items()}
BUS = {name.split()[1]: gpio for bus in BUS_PINS.values() for gpio, name in bus.items()}

DRIVER_COLUMNS = range(2, 11)
"""The driver's pins 1 to 9 are in row e of these columns, and 18 to 10 opposite them in row f."""
RESISTOR_COLUMN = 13


class End(NamedTuple):
    kind: Literal["header", "hole", "rail", "plug", "leg"]
    place: int | str

    @property
    def takes_a_pin(self):
        return self.kind in ("hole", "rail", "plug")

    def __str__(self):
        return f"pin {self.place}" if self.kind == "header" else str(self.place)


class Wire(NamedTuple):
    group: str
    purpose: str
    start: End
    end: End

    @property
    def jumper(self):
        """A wire between two pins is one of those in the panel's own cable."""
        return ("cable", "M-F", "M-M")[self.start.takes_a_pin + self.end.takes_a_pin]


FIVE_VOLTS, GROUND = End("rail", "5 V rail"), End("rail", "ground rail")


def signal(position):
    return POWER.get(position) or f"GPIO {GPIO[position]}"


def panel_pins(display):
    """The header pin for each of a panel's pins."""
    if display.bus == "i2c":
        gpios = {"DIN": BUS["SDA"], "CLK": BUS["SCL"]}
    else:
        gpios = {"DIN": BUS["MOSI"], "CLK": BUS["SCLK"], "CS": BUS["CE0"], "DC": display.dc, "RES": display.reset}
    return {"VCC": 1, "GND": 6} | {name: HEADER[gpio] for name, gpio in gpios.items()}


def _pin(gpio):
    return End("header", HEADER[gpio])


def _hole(row, column):
    return End("hole", f"{row}{column}")


def _wires():
    yield Wire("Power", "Lamps' 5 V", End("header", 2), FIVE_VOLTS)
    yield Wire("Power", "Ground", End("header", 39), GROUND)
    yield Wire("Power", "Driver's ground", _hole("a", DRIVER_COLUMNS[-1]), GROUND)
    for name, position in panel_pins(REFERENCE).items():
        yield Wire("Panel", f"Panel {name}", End("header", position), End("leg", f"panel's {name}"))
    yield Wire("Buzzer", "Buzzer", _pin(PINS.buzzer), _hole("a", RESISTOR_COLUMN))
    yield Wire("Buzzer", "Buzzer", _hole("j", RESISTOR_COLUMN), End("leg", "one buzzer leg"))
    yield Wire("Buzzer", "Buzzer", GROUND, End("leg", "other buzzer leg"))
    for name, button, lamp, column in zip(NAMES, PINS.inputs, PINS.lamps, DRIVER_COLUMNS[:-1], strict=True):
        yield Wire(name, f"{name} button", _pin(button), End("plug", f"{name} switch A"))
        yield Wire(name, f"{name} button", GROUND, End("plug", f"{name} switch B"))
        yield Wire(name, f"{name} LED", _pin(lamp), _hole("a", column))
        yield Wire(name, f"{name} LED", _hole("j", column), End("plug", f"{name} lamp −"))
        yield Wire(name, f"{name} LED", FIVE_VOLTS, End("plug", f"{name} lamp +"))


WIRES = dict(enumerate(_wires(), 1))
