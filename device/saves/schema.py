"""The tables, and the way to them from each earlier format."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from device.saves import upgrade
from device.saves.errors import Damaged, TooNew, looking_at

_TABLE_CHANGES = (
    # To format 1, from an empty file.
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, started TEXT NOT NULL, state TEXT NOT NULL, rules TEXT NOT NULL, players TEXT NOT NULL,
        face1 INTEGER, face2 INTEGER, face3 INTEGER, face4 INTEGER, face5 INTEGER, face6 INTEGER);
    CREATE TABLE actions (
        game INTEGER, number INTEGER, action TEXT NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID;
    CREATE TABLE results (
        game INTEGER, seat INTEGER, key TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, score INTEGER,
        finished INTEGER, won INTEGER, turns INTEGER, farkles INTEGER, banked INTEGER, best_turn INTEGER,
        biggest_loss INTEGER, hot_dice INTEGER, PRIMARY KEY (game, seat)) WITHOUT ROWID;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL, configured TEXT NOT NULL) WITHOUT ROWID;
    """,
    # To format 2, which only adds names to the JSON.
    "",
    # To format 3.
    """
    CREATE TABLE people (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, options TEXT NOT NULL, games INTEGER NOT NULL,
        seen INTEGER NOT NULL, status TEXT NOT NULL, same_as INTEGER);
    ALTER TABLE results ADD COLUMN person INTEGER;
    ALTER TABLE games ADD COLUMN action_count INTEGER;
    ALTER TABLE games ADD COLUMN evening INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
    CREATE TABLE totals (id INTEGER PRIMARY KEY, last_game INTEGER, sums TEXT, checksum INTEGER);
    """,
    # To format 4.
    """
    DROP TABLE totals;
    ALTER TABLE games ADD COLUMN guess INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN played INTEGER;
    ALTER TABLE games ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN paper INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN thrown TEXT;
    ALTER TABLE results ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN sides INTEGER;
    ALTER TABLE results ADD COLUMN persons INTEGER;
    ALTER TABLE results ADD COLUMN feat TEXT;
    ALTER TABLE results ADD COLUMN luck REAL;
    CREATE INDEX games_by_evening ON games (evening);
    CREATE INDEX games_by_season ON games (season);
    """,
)
FORMAT = len(_TABLE_CHANGES)
TABLES = ("games", "actions", "results", "settings", "people", "totals")


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """Refuses all but a known format with its tables as they should be. After that, an error in SQL is a bug."""
    with looking_at(path):
        (version,) = db.execute("PRAGMA user_version").fetchone()
        refuse_newer(version, path)
        if version < 1 and not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            return 0
        if version < 1 or _all_columns(db) != _expected_columns(version):
            raise Damaged(path, "its tables are not those of saved games")
    return int(version)


def refuse_newer(version: int, path: Path) -> None:
    if version > FORMAT:
        raise TooNew(
            f"{path} is from a newer version of farkle (format {version}; this one reads {FORMAT})",
            "It is left untouched. Upgrade farkle, or choose another folder with --state",
        )


def migrate(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a power cut leaves the old format or the new."""
    if version < FORMAT:
        # An earlier version's restore could install a trigger.
        for (trigger,) in db.execute("SELECT quote(name) FROM sqlite_master WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER {trigger}")
        db.executescript(f"BEGIN; {''.join(_TABLE_CHANGES[version:])} PRAGMA user_version = {FORMAT}")
        upgrade.rows(db, version)
        db.execute("COMMIT")


def take_rows(db: sqlite3.Connection, source: Path, version: int) -> None:
    """Fills an empty database with the tables of a format, and the rows of a file in that format."""
    db.executescript(f"{''.join(_TABLE_CHANGES[:version])} PRAGMA user_version = {version}")
    db.execute("ATTACH ? AS source", (str(source),))
    for table, names in _expected_columns(version).items():
        db.execute(f"INSERT INTO main.{table} SELECT {', '.join(names)} FROM source.{table}")


def check(db: sqlite3.Connection, path: Path, *tables: str) -> None:
    """The one test for damage. It reads these tables, or else the whole file."""
    for scope in tables or ("1",):
        with looking_at(path):
            (verdict,) = db.execute(f"PRAGMA integrity_check({scope})").fetchone()
        if verdict != "ok":
            raise Damaged(path, verdict.splitlines()[-1])


def columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [column for _, column, *_ in db.execute(f"PRAGMA table_info({table})")]


def _all_columns(db: sqlite3.Connection) -> dict[str, list[str]]:
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage").fetchall()
    return {table: columns(db, table) for table in TABLES if (table,) in tables}


@cache
def blank() -> bytes:
    """A file in today's format with nothing in it."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"{''.join(_TABLE_CHANGES)} PRAGMA user_version = {FORMAT}")
        return db.serialize()


@cache
def _expected_columns(version: int) -> dict[str, list[str]]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("".join(_TABLE_CHANGES[:version]))
        return _all_columns(db)
