"""The JSON inside the database, which follows from the types' annotations.

A field is saved under its own name, and a key that an old row lacks takes its default. The names are therefore part of
the format, and renaming one needs a migration.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from device.saves.errors import Unreadable
from device.state.people import Person, Rename
from device.state.settings import Settings
from farkle import Action, Player, PlayerError, Rules, RulesError
from farkle.players import likeness

_ALWAYS_SAVED = ("name", "kind", "excused", "coach", "person")
"""A player's other fields, and an action's `member`, are left out while they have their default, as in old rows."""


class Form(NamedTuple):
    """Reads and writes the values of one type."""

    kind: Any

    def read(self, data: Any) -> Any:
        return _read(self.kind, data)

    def load(self, text: str) -> Any:
        return self.read(parse(text))

    def dump(self, value: Any) -> str:
        return json.dumps(value, default=_as_object, ensure_ascii=False, separators=(",", ":"))


def parse(text: str) -> Any:
    _expect(type(text) is str, text)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{text[:40]!r} is not JSON") from error


def _as_object(value: Any) -> dict[str, Any]:
    def is_saved(name: str, default: Any) -> bool:
        is_optional = name not in _ALWAYS_SAVED if type(value) is Player else name == "member"
        return not is_optional or getattr(value, name) != default

    return {field.name: getattr(value, field.name) for field in fields(value) if is_saved(field.name, field.default)}


def _read(kind: Any, data: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for part in parts[:0:-1]:  # the first goes last, so that its complaint is the one that is raised
            with suppress(Unreadable):
                return _read(part, data)
        return _read(parts[0], data)
    if origin is tuple:
        _expect(type(data) is list and (parts[-1] is ... or len(data) == len(parts)), data)
        return tuple(map(_read, parts[:1] * len(data) if parts[-1] is ... else parts, data))
    if origin is Annotated:
        _expect(_read(parts[0], data) in parts[1], data)
    elif origin is Literal:
        _expect(data in parts, data)
    elif isinstance(kind, EnumType):
        _expect(data in list(kind), data)
        return kind(data)
    elif is_dataclass(kind):
        return _read_object(kind, data)
    else:
        _expect(type(data) is kind, data)
    return data


def _read_object(kind: Any, data: Any) -> Any:
    kinds = _annotations(kind)
    _expect(type(data) is dict and data.keys() <= kinds.keys(), data)
    _expect(all(each.name in data for each in fields(kind) if each.default is each.default_factory is MISSING), data)
    if kind is Player and type(name := data["name"]) is str and name.strip() and not likeness(name):
        data = data | {"name": "?" * len(name)}  # formats 1 to 3 took some names with nothing visible
    try:  # rules check their own values
        return kind(**data if kind is Rules else {key: _read(kinds[key], item) for key, item in data.items()})
    except (PlayerError, RulesError) as error:
        raise Unreadable(str(error)) from error


def _expect(holds: bool, data: Any) -> None:
    if not holds:
        raise Unreadable(f"unexpected {ascii(data)[:40]}")


_annotations: Callable[[Any], dict[str, Any]] = cache(lambda kind: get_type_hints(kind, include_extras=True))
_OBJECT = Form(dict)
PLAYER, PLAYERS, RULES, SUBJECTS = Form(Player), Form(tuple[Player, ...]), Form(Rules), Form(tuple[str, ...])

SETTINGS = {name: Form(kind) for name, kind in _annotations(Settings).items()}
"""A number's limits are given as `Annotated[int, range(...)]`."""
ACTIONS = {
    "_".join(re.findall("[A-Z][a-z]*", kind.__name__.removeprefix("Set"))).lower(): kind for kind in get_args(Action)
}
"""By saved name: `RealRoll` is "real_roll", and `SetScore` is "score"."""
LOST_ACTIONS = '{"do":"lost"}'
"""Stands for all the actions of a game whose results outlived them."""


@lru_cache(maxsize=4096)  # each save writes out the whole game, to compare
def dump_action(action: Action) -> str:
    name = next(name for name, kind in ACTIONS.items() if isinstance(action, kind))
    return _OBJECT.dump({"do": name} | _as_object(action) | ({"rename": True} if isinstance(action, Rename) else {}))


@lru_cache(maxsize=4096)  # most actions are one of a few hundred
def load_action(text: str) -> Action:
    data = _OBJECT.load(text)
    _expect((name := data.pop("do", None)) in list(ACTIONS), text)
    is_rename = name == "player" and _read(bool, data.pop("rename", False))
    action: Action = _read(Rename if is_rename else ACTIONS[name], data)
    return action


PERSON_COLUMNS = ("id", "name", "options", *(field.name for field in fields(Person)[1:]))


def dump_person(person: Person) -> tuple[Any, ...]:
    options, others = _as_object(person.player), list(_as_object(person).values())[1:]
    return options.pop("person"), options.pop("name"), _OBJECT.dump(options), *others


def load_person(person_id: int, name: Any, options: Any, *others: Any) -> Person:
    player = _OBJECT.load(options) | {"name": name, "person": person_id}
    person: Person = _read(Person, dict(zip(_annotations(Person), (player, *others), strict=True)))
    return person
