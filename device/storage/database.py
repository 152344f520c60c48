"""The SQLite file: its schema, and opening it without doing harm."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from device.errors import UserError
from farkle import Refusal

FILE_NAME = "farkle.db"
FORMAT_VERSION = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, started TEXT NOT NULL, state TEXT NOT NULL, rules TEXT NOT NULL, players TEXT NOT NULL,
    face1 INTEGER, face2 INTEGER, face3 INTEGER, face4 INTEGER, face5 INTEGER, face6 INTEGER);
CREATE TABLE actions (game INTEGER, number INTEGER, action TEXT NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID;
CREATE TABLE results (
    game INTEGER, seat INTEGER, key TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, score INTEGER,
    finished INTEGER, won INTEGER, turns INTEGER, farkles INTEGER, banked INTEGER, best_turn INTEGER,
    biggest_loss INTEGER, hot_dice INTEGER, PRIMARY KEY (game, seat)) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL, configured TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(UserError):
    """The disk will not do what is asked, perhaps only for now."""


class Damaged(StorageError):
    pass


class TooNew(StorageError):
    pass


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Sorts whatever goes wrong with the file or its contents into the errors above."""
    path = folder / FILE_NAME
    try:
        yield
    except BrokenPipeError:  # whoever reads an export has gone; the file is fine
        raise
    except (OSError, sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, Refusal) as error:
        if (
            isinstance(error, OSError)
            or getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE_CODES
        ):
            raise StorageError(f"cannot use {path}: {error}. Check the disk's free space and permissions") from error
        raise Damaged(f"{path} is damaged ({error}). The console sets such a file aside when it meets it") from error


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view, even while a console is writing. With nothing saved yet, it is empty."""
    path = folder.absolute() / FILE_NAME
    with explained(folder):
        if path.exists():
            # With no log, or an empty one, the file holds everything. "immutable" then reads it without
            # creating files beside it, which a full or read-only disk would refuse.
            log = path.with_name(f"{FILE_NAME}-wal")
            mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
            with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as connection:
                connection.execute("BEGIN")
                if _has_schema(connection, path):
                    yield connection
                    return
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(_SCHEMA)
            yield connection


def open_for_writing(folder: Path) -> sqlite3.Connection:
    with reading(folder):  # refuses a newer or foreign file before anything can change it
        pass
    connection = sqlite3.connect(folder / FILE_NAME, timeout=0.1)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # in WAL mode, anything less can lose a commit in a power cut
        if not _has_schema(connection, folder / FILE_NAME):
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def set_aside(folder: Path) -> Path:
    """Renames the database and its log, to a name that is not in use."""
    aside = next(path for n in count(1) if not (path := folder / f"{FILE_NAME}.damaged-{n}").exists())
    for suffix in ("-wal", "-shm", ""):
        if (part := folder / f"{FILE_NAME}{suffix}").exists():
            part.rename(f"{aside}{suffix}")
    return aside


def _has_schema(connection: sqlite3.Connection, path: Path) -> bool:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise TooNew(
            f"{path} is from a newer version of farkle (format {version}; this one reads {FORMAT_VERSION}). "
            "It is left untouched. Upgrade farkle, or choose another folder with --state"
        )
    if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise ValueError("it holds tables of some other program")
    return bool(version > 0)
