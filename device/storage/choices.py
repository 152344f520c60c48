"""Settings, saved names and changes of name as rows. A row that cannot be read is skipped, and never overwritten."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from device.settings import Settings
from device.storage import codec
from device.storage.codec import DatedChange, Form
from device.storage.errors import Unreadable

_NAME_CHANGES, _REPORTED = "name_changes", "reported"
_SAVED_NAMES = {field: name for name, (field, _) in codec.SETTINGS.items()}


def read_settings(db: sqlite3.Connection, configured: Settings) -> tuple[Settings, dict[str, str]]:
    """A choice made in the menus stands until the config file's own value changes: the later decision wins.

    Also gives what was skipped, and why.
    """
    chosen, skipped = {}, {}
    for name, value, then in db.execute("SELECT name, value, configured FROM settings").fetchall():
        try:
            if name in codec.SETTINGS:
                field, form = codec.SETTINGS[name]
                choice = form.load(value)
                if form.load(then) == getattr(configured, field):
                    chosen[field] = choice
            elif name != _REPORTED:
                raise Unreadable("there is no such setting")
        except Unreadable as error:
            skipped[subject(name)] = str(error)
    return replace(configured, **chosen), skipped


def subject(name: str) -> str:
    return f"setting {name!r}"


def readable_fields(skipped: dict[str, str]) -> set[str]:
    return {field for field, name in _SAVED_NAMES.items() if subject(name) not in skipped}


def write_setting(db: sqlite3.Connection, field: str, value: Any, configured: Settings) -> None:
    name = _SAVED_NAMES[field]
    _write(db, name, codec.SETTINGS[name][1], value, getattr(configured, field))


def read_name_changes(db: sqlite3.Connection) -> list[DatedChange]:
    return list(_read_list(db, _NAME_CHANGES, codec.NAME_CHANGES))


def write_name_changes(db: sqlite3.Connection, changes: Sequence[DatedChange]) -> None:
    _write(db, _NAME_CHANGES, codec.NAME_CHANGES, changes, ())


def read_reported(db: sqlite3.Connection) -> set[str]:
    """The skipped rows that the panel has told of. A family need not hear of one at every start."""
    return set(_read_list(db, _REPORTED, codec.SUBJECTS))


def add_reported(db: sqlite3.Connection, subjects: set[str]) -> None:
    _write(db, _REPORTED, codec.SUBJECTS, sorted(read_reported(db) | subjects), ())


def _read_list(db: sqlite3.Connection, name: str, form: Form) -> Sequence[Any]:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    try:
        return form.load(row[0]) if row else ()
    except Unreadable:
        return ()


def _write(db: sqlite3.Connection, name: str, form: Form, value: Any, configured: Any) -> None:
    try:
        for text in db.execute("SELECT value, configured FROM settings WHERE name = ?", (name,)).fetchone() or ():
            form.load(text)
    except Unreadable:
        _make_way(db, name)
    db.execute("REPLACE INTO settings VALUES (?, ?, ?)", (name, form.dump(value), form.dump(configured)))


def _make_way(db: sqlite3.Connection, name: str) -> None:
    taken = {row_name for (row_name,) in db.execute("SELECT name FROM settings")}
    free = next(other for number in count(1) if (other := f"{name}.unreadable-{number}") not in taken)
    db.execute("UPDATE settings SET name = ? WHERE name = ?", (free, name))
    add_reported(db, {subject(free)})
