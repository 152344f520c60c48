"""The JSON inside the database.

Each table here leads from a saved name to a field and its reader. The saved names are the format: when a field is
renamed, only the second column follows. A key that an old row lacks takes its default.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import lru_cache
from typing import Any, NamedTuple

from device.saves.errors import Unreadable
from device.state.people import Person, PersonStatus, Rename
from farkle import (
    Action,
    Bank,
    Finish,
    Join,
    Piggyback,
    Player,
    PlayerError,
    Presence,
    RealBank,
    RealFarkle,
    RealRoll,
    RealTotal,
    Roll,
    Rules,
    RulesError,
    SetPlayer,
    SetPresence,
    SetScore,
)
from farkle.rules import KEYS


class Form(NamedTuple):
    """How one kind of value goes to and from plain JSON data."""

    read: Callable[[Any], Any]
    write: Callable[[Any], Any] = lambda value: value

    def load(self, text: str) -> Any:
        return self.read(parse(text))

    def dump(self, value: Any) -> str:
        return _as_json(self.write(value))


class Shape(NamedTuple):
    """How a dataclass goes to and from a JSON object."""

    type: type[Any]
    keys: Mapping[str, tuple[str, Form]]
    only_if_set: tuple[str, ...] = ()
    """Keys that are left out while they are 0, so that an older row is written again as it was."""

    def read(self, data: Any) -> Any:
        _expect(type(data) is dict and data.keys() <= self.keys.keys(), data)
        values = {field: form.read(data[key]) for key, (field, form) in self.keys.items() if key in data}
        _expect(all(field.name in values or field.default is not MISSING for field in fields(self.type)), data)
        try:
            return self.type(**values)
        except (PlayerError, RulesError) as error:
            raise Unreadable(str(error)) from error

    def write(self, value: Any) -> dict[str, Any]:
        data = {key: form.write(getattr(value, field)) for key, (field, form) in self.keys.items()}
        return {key: item for key, item in data.items() if item or key not in self.only_if_set}

    @property
    def form(self) -> Form:
        return Form(self.read, self.write)


def parse(text: str) -> Any:
    _expect(type(text) is str, text)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{text[:40]!r} is not JSON") from error


def _as_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _expect(holds: bool, data: Any) -> None:
    if not holds:
        raise Unreadable(f"unexpected {ascii(data)[:40]}")


def _plain(is_valid: Callable[[Any], bool], convert: Callable[[Any], Any] = lambda data: data) -> Form:
    def read(data: Any) -> Any:
        _expect(is_valid(data), data)
        return convert(data)

    return Form(read)


def _between(least: int, most: int) -> Form:
    return _plain(lambda data: type(data) is int and least <= data <= most)


def _optional(form: Form) -> Form:
    return Form(
        lambda data: None if data is None else form.read(data),
        lambda value: None if value is None else form.write(value),
    )


def _list_of(form: Form) -> Form:
    return Form(
        lambda data: tuple(map(form.read, _LIST.read(data))), lambda values: [form.write(value) for value in values]
    )


def _pair(first: Form, second: Form) -> Form:
    def read(data: Any) -> Any:
        _expect(type(data) is list and len(data) == 2, data)
        return first.read(data[0]), second.read(data[1])

    return Form(read)


_LIST = _plain(lambda data: type(data) is list)
_OBJECT = _plain(lambda data: type(data) is dict)
_FLAG = _plain(lambda data: type(data) is bool)
_NUMBER = _plain(lambda data: type(data) is int)
_TEXT = _plain(lambda data: type(data) is str)
_NUMBERS = _list_of(_NUMBER)

PLAYER = Shape(
    Player,
    {
        "name": ("name", _TEXT),
        "kind": ("kind", _TEXT),
        "excused": ("excused", _FLAG),
        "coach": ("coach", _plain(lambda data: type(data) is bool or data == "hints")),
        "person": ("person", _optional(_NUMBER)),
        "head_start": ("head_start", _NUMBER),
    },
    only_if_set=("head_start",),
)
PLAYERS = _list_of(PLAYER.form)

# Rules check their own values, and their keys are public.
RULES = Shape(Rules, {key: (key, Form(lambda data: data)) for key in KEYS}).form

_FACES, _KEEP, _SEAT = {"faces": ("faces", _NUMBERS)}, {"keep": ("keep", _NUMBERS)}, {"seat": ("seat", _NUMBER)}
_WHO = {"player": ("player", PLAYER.form)}
_PRESENCE = _plain(lambda data: data in ("playing", "sitting out", "left"), Presence)
ACTIONS = {
    "roll": Shape(Roll, _FACES | _KEEP),
    "bank": Shape(Bank, _KEEP),
    "real_roll": Shape(RealRoll, _FACES),
    "real_bank": Shape(RealBank, _FACES),
    "real_total": Shape(RealTotal, {"points": ("points", _NUMBER)}),
    "real_farkle": Shape(RealFarkle, {}),
    "piggyback": Shape(Piggyback, {}),
    "join": Shape(Join, _WHO | {"at_lowest": ("at_lowest", _FLAG)}),
    "presence": Shape(SetPresence, _SEAT | {"presence": ("presence", _PRESENCE)}),
    "player": Shape(SetPlayer, _SEAT | _WHO),
    "score": Shape(SetScore, _SEAT | {"score": ("score", _NUMBER)}),
    "finish": Shape(Finish, {}),
}
_ACTION_NAMES = {shape.type: name for name, shape in ACTIONS.items()}
LOST_ACTIONS = '{"do":"lost"}'
"""Stands for all the actions of a game whose results outlived them."""


@dataclass(frozen=True)
class NameChange:
    """How format 2 noted a rename, a merge or, with no new name, a name that was forgotten."""

    old: str
    new: str | None
    moves_records: bool = True
    at_table: bool = False


_NAME_CHANGE = Shape(
    NameChange,
    {
        "old": ("old", _TEXT),
        "new": ("new", _optional(_TEXT)),
        "records": ("moves_records", _FLAG),
        "at_table": ("at_table", _FLAG),
    },
)
NAME_CHANGES = _list_of(_pair(_NAME_CHANGE.form, _NUMBER))
"""Each with the last game that it is for."""
SAVED_NAMES = _list_of(_pair(PLAYER.form, _NUMBER))
"""The list of formats 1 and 2, with each player's count of games."""
SUBJECTS = _list_of(_TEXT)

SETTINGS = {
    "rules": ("rules", RULES),
    "house_rules": ("house_rules", _optional(RULES)),
    "rules_before_bonus": ("rules_before_bonus", _optional(RULES)),
    "sound": ("sound", _FLAG),
    "scoreboard": ("scoreboard", _FLAG),
    "brightness": ("brightness", _between(0, 100)),
    "sleep_minutes": ("sleep_minutes", _between(0, 1_000_000)),
    "shifted": ("shifted", _optional(_FLAG)),
    "large_print": ("large_print", _FLAG),
    "numerals": ("numerals", _FLAG),
    "language": ("language", _TEXT),
    "season": ("season", _between(1, 1_000_000)),
    "quick_pace": ("quick_computers", _FLAG),
    "effects": ("effects", _FLAG),
    "child_lock": ("child_lock", _FLAG),
    "flipped": ("flipped", _FLAG),
}


@lru_cache(maxsize=4096)  # each save writes out the whole game, to compare
def dump_action(action: Action) -> str:
    if isinstance(action, Rename):  # still a "player" to a program that knows only those
        return _as_json({"do": "player", **ACTIONS["player"].write(action), "rename": True})
    name = _ACTION_NAMES[type(action)]
    return _as_json({"do": name, **ACTIONS[name].write(action)})


@lru_cache(maxsize=4096)  # most actions are one of a few hundred
def load_action(text: str) -> Action:
    data = parse(text)
    _expect(type(data) is dict and data.get("do") in tuple(ACTIONS), data)
    shape = ACTIONS[data.pop("do")]
    if shape.type is SetPlayer and _FLAG.read(data.pop("rename", False)):
        shape = Shape(Rename, shape.keys)
    action: Action = shape.read(data)
    return action


PERSON_COLUMNS = ("id", "name", "options", "games", "seen", "status", "same_as")


def dump_person(person: Person) -> tuple[Any, ...]:
    options = PLAYER.write(person.player)
    person_id, name = options.pop("person"), options.pop("name")
    return person_id, name, _as_json(options), person.games, person.seen, person.status, person.same_as


@lru_cache(maxsize=1024, typed=True)  # the records are read after every save
def load_person(person_id: int, name: Any, options: Any, games: Any, seen: Any, status: Any, same_as: Any) -> Person:
    player = PLAYER.read(_OBJECT.load(options) | {"name": name, "person": person_id})
    _expect(status in tuple(PersonStatus), status)
    return Person(
        player, _NUMBER.read(games), _NUMBER.read(seen), PersonStatus(status), _optional(_NUMBER).read(same_as)
    )
