"""Each table of a settings file, and the keys that it takes."""

import json
import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from ipaddress import IPv4Address
from itertools import chain
from typing import Any, NamedTuple

from device.config import values
from device.config.values import Reader, UnknownKey, as_number, choice, fold, number, one_of, section, switch, wrong
from device.config.wiring import ADDRESSES, CONTROLLERS, HEADER, OPTIONAL, SPI_SPEEDS_HZ, Display
from device.errors import UserError
from device.state.buttons import DIE_BUTTONS
from device.state.options import OPTIONS
from device.state.settings import SETTINGS
from farkle import PRESETS, Player, PlayerError, PlayerKind, Rules, RulesError
from farkle.keys import POINTS, Key, Number, OneOf, Rows, Switch, Throws, described
from farkle.players import check_players
from farkle.sheet import KEYS, Ties

log = logging.getLogger(__name__)


class Scoreboard(NamedTuple):
    host: str | None = None
    """None for every interface, or in the simulator for loopback."""
    port: int = 8080


preset = choice(PRESETS, "preset")
_points = number(POINTS, described(POINTS))
_pin = number(HEADER, "a GPIO (BCM) number from 2 to 27")


def _own_rows(name: str, value: object) -> object:
    """`Rules` checks the dice."""
    if not isinstance(value, dict):
        raise UserError(f"{name} must be a table: write [{name}] on a line of its own, with rows like 222333 = 1000")
    for written, item in value.items():
        if fold(written) in _RULES:
            raise UnknownKey(name, written, item, _RULES)
    return {dice: _points(f"{name}.{dice[:40]}", item) for dice, item in value.items()}


def _throws(name: str, value: object) -> object:
    """`Rules` checks the dice. One throw needs no brackets."""
    if isinstance(value, list) and len(value) > 1 and all(len(str(item).strip()) == 1 for item in value):
        raise wrong(name, value, 'a list of whole throws, such as ["111111"]')  # as it stands, any one die would win
    if str(value).strip().lower() in ("", "0", "false", "no", "off", "none"):
        return []
    return value if isinstance(value, list) else [value]


def _rule_reader(key: Key) -> Reader:
    match key:
        case Switch():
            return switch
        case Number():
            return number(key.allowed, described(key.allowed))
        case OneOf():
            return choice(key.words)
        case Rows():
            return _own_rows
        case Throws():
            return _throws


_RULES: dict[str, Reader] = {"base": preset} | {name: _rule_reader(key) for name, key in KEYS.items()}


def _rules(name: str, value: object) -> Rules:
    keys = section(name, value, _RULES)
    try:
        rules = replace(PRESETS[keys.pop("base", "classic")], **keys)
    except RulesError as error:
        raise UserError(f"[rules]: {error}") from None
    for key, cause in rules.idle_keys.items():
        if keys.get(key) not in (None, 0, Ties.FIRST):
            now, advice = json.dumps(getattr(rules, cause)), f"change {cause}"
            if cause == "kinds":
                advice = 'set kinds = "bonus"' if key == "extra_die" else 'set kinds = "fixed"'
            log.warning("%s has no effect while %s is %s: %s to use it", key, cause, now, advice)
    return rules


def _option_reader(field: str) -> Reader:
    """Two options can share a field, as a person's dice and a computer's level do."""
    first, *others = (option.values for option in OPTIONS.values() if option.field == field)
    return one_of(first if isinstance(first, range) else list(chain(first, *others)), f"{field} of player")


_PLAYER = {"name": values.text} | {option.field: _option_reader(option.field) for option in OPTIONS.values()}


def typed_player(entry: str) -> Player:
    """A name, or a name and a kind, as in `Gran:real`."""
    name, colon, kind = entry.rpartition(":")
    return Player(name, PlayerKind(_PLAYER["kind"](name, kind))) if colon else Player(entry)


def _player(name: str, entry: object) -> Player:
    if not isinstance(entry, dict):
        return typed_player(values.text(f"each of {name}", entry))
    keys = section(name, entry, _PLAYER)
    return Player(keys.pop("name", ""), **keys)


def _players(name: str, value: object) -> tuple[Player, ...]:
    if isinstance(value, dict) and all(fold(key) in _PLAYER for key in value):
        raise UserError("each player needs a [[players]] line, with double brackets")
    if not isinstance(value, list):
        raise UserError('players must be a list: write players = ["Ann", "Bo"] on the first line, in place of this')
    players = []
    for count, entry in enumerate(value, 1):
        try:
            players.append(_player(name, entry))
            check_players(players)
        except PlayerError as error:
            raise UserError(f"players, number {count}: {error}") from None
    return tuple(players)


def _six_pins(key: str, value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) != len(DIE_BUTTONS):
        raise wrong(key, value, "a list of six GPIO numbers in [square brackets]")
    return tuple(_pin(f"{key} (die {die})", pin) for die, pin in enumerate(value, 1))


def _unless(reader: Reader, *nothing: str) -> Reader:
    return lambda key, value: None if fold(str(value)) in nothing else reader(key, value)


_PINS: dict[str, Reader] = {
    "buttons": _six_pins,
    "leds": _six_pins,
    "roll": _pin,
    "bank": _pin,
    **dict.fromkeys(OPTIONAL, _unless(_pin, "none", "false", "no", "off")),
    "buttons_active_high": switch,
    "leds_active_low": switch,
    "filter_ms": number(range(21), "a whole number of milliseconds from 0 to 20"),
    "chip": _unless(number(range(100), "a gpiochip number"), "auto"),
}


def _address(key: str, value: object) -> int:
    found = as_number(value)
    for address in ADDRESSES:
        if found in (address, address << 1):  # boards print the address with its read/write bit
            return address
    raise wrong(key, value, "0x3C or 0x3D")


def _bus(key: str, value: object) -> dict[str, Any]:
    if as_number(value) is None:
        return {"bus": choice(("i2c", "spi"))(key, value)}
    return {"i2c_port": number(range(100), '"i2c", "spi" or the number of an I2C bus')(key, value)}


DISPLAY_KEYS: dict[str, Reader] = {
    "controller": _unless(choice(CONTROLLERS), "auto"),
    "bus": _bus,
    "address": _unless(_address, "auto"),
    "rotate": one_of((0, 180)),
    "dc": _pin,
    "reset": _pin,
    "spi_hz": number(SPI_SPEEDS_HZ, f"one of {', '.join(map(str, SPI_SPEEDS_HZ))}"),
}


def display_from(keys: dict[str, Any]) -> Display:
    keys = {key: value for key, value in keys.items() if key in DISPLAY_KEYS}
    display = Display(**keys.pop("bus", {}), **keys)
    for key in ("address",) if display.bus == "spi" else ("dc", "reset"):
        if keys.get(key) is not None:
            raise UserError(f'display.{key} does not apply to bus = "{display.bus}": remove it, or change the bus')
    return display


def _host(key: str, value: object) -> str:
    try:
        return str(IPv4Address(values.text(key, value).lower().replace("localhost", "127.0.0.1")))
    except ValueError:
        raise wrong(key, value, 'an IPv4 address of this machine, or "0.0.0.0" for all of them') from None


_SCOREBOARD: dict[str, Reader] = {"host": _host, "port": number(range(1, 65536), "a number from 1 to 65535")}


def _tables() -> dict[str, dict[str, Reader]]:
    """Those that hold plain keys: their own, and the settings' keys."""
    tables = {"pins": _PINS, "display": dict(DISPLAY_KEYS), "scoreboard": dict(_SCOREBOARD)}
    for name, setting in SETTINGS.items():
        table, key = setting.key.split(".")
        allowed = setting.written if isinstance(setting.written, range) else list(setting.written or setting.values)
        tables.setdefault(table, {})[key] = one_of(allowed, name)
    return tables


TABLES = _tables()
SECTIONS: dict[str, Reader] = {"rules": _rules, "players": _players} | {
    table: partial(section, readers=keys) for table, keys in TABLES.items()
}


def chosen(sections: dict[str, Any]) -> dict[str, Any]:
    """The settings that a file gives, by their names."""
    found = {}
    for name, setting in SETTINGS.items():
        table, key = setting.key.split(".")
        if (value := sections.get(table, {}).get(key)) is not None:
            found[name] = setting.written[value] if isinstance(setting.written, Mapping) else value
    return found


def misplaced(error: UnknownKey, document: dict[str, Any]) -> str | None:
    """Where a key belongs, if it is a good one in the wrong place."""
    key, where = error.key, f"is under [{error.table}]" if error.table else "is outside any table"
    if key == "players":
        return f"players {where}: move it to the top of the file, above the first [heading]"
    if key == "combinations" or (key[:1].isdigit() and error.table == "rules"):
        return "the table's own rows go under the heading [rules.combinations], below the other rules"
    if key == "enabled":
        return f"enabled {where}: it belongs under [sound] or [scoreboard]"
    for home, keys in ({"rules": _RULES} | TABLES).items():
        if key in keys and home in map(fold, document):
            return f"{key} {where}: move it to just below the [{home}] line"
        if key in keys:
            return f"{key} {where}: put a [{home}] line above it, with only that table's keys below"
    return f"{key} {where}: put a [[players]] line above it" if key in _PLAYER else None
