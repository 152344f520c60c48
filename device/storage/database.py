"""The SQLite file: its schema and migrations, and opening it without doing harm."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from device.storage import files
from device.storage.errors import Damaged, TooNew, explained, result_code

_MIGRATIONS = (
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
    # To format 2, which adds names to the JSON. Someone who went without a turn is no longer counted as having played.
    """
    UPDATE results SET finished = 0 WHERE finished AND NOT won AND turns = 0 AND (
        SELECT action FROM actions
        WHERE actions.game = results.game AND action LIKE '{"do":"presence","seat":' || results.seat || ',%'
        ORDER BY number DESC LIMIT 1) NOT LIKE '%"playing"}';
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)
TABLES = ("games", "actions", "results", "settings")
_WAIT_FOR_A_SAVE_SECONDS = 5


def in_memory(image: bytes | bytearray = b"") -> sqlite3.Connection:
    """A private database with these bytes, whatever they are."""
    db = _connect(":memory:")
    if image[files.LOG_MODE] == files.USES_JOURNAL:
        db.deserialize(image)
    elif image:
        with_journal = bytearray(image)
        with_journal[files.LOG_MODE] = files.USES_JOURNAL  # memory can have no WAL
        db.deserialize(with_journal)
    return db


def blank_image() -> bytes:
    with closing(in_memory()) as db:
        migrate(db, 0)
        return db.serialize()


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """The saves in today's format, or an empty database if there are none. Nothing in the folder changes.

    A statement keeps the console from saving while it runs, so long work belongs on a `snapshot`.
    """
    path = folder / files.FILE_NAME
    with explained(path):
        if _stands_alone(path):
            with closing(_connect_read_only(path)) as db:
                if _is_settled(db, path) and format_of(db, path) == FORMAT_VERSION:
                    yield db
                    return
    with snapshot(path) as db:
        yield db


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """A copy in memory, in today's format. The console waits only while the bytes are read."""
    with explained(path):
        _require_content(path)
        with closing(in_memory(image_of(path) if path.exists() else b"")) as db:
            migrate(db, format_of(db, path))
            yield db


@contextmanager
def writing(folder: Path, wait_seconds: float = 0) -> Iterator[sqlite3.Connection]:
    """One transaction, for the holder of the folder's lock. When it ends, the one file holds it all, on the disk."""
    path = folder / files.FILE_NAME
    with explained(path):
        _require_content(path)
        if not path.exists():
            files.replace_database(path, blank_image(), "stale")
        if not _stands_alone(path) or files.logs(path):
            with snapshot(path):  # refuses a newer or foreign file before SQLite applies a log to it
                files.shelve_stale_logs(path)
        with closing(_connect(path, wait_seconds)) as db:
            version = format_of(db, path)
            # Deleting the journal is what commits, and only EXTRA waits for that to reach the disk.
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE")
            migrate(db, version)
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")


def image_of(path: Path) -> bytes:
    """The database's bytes as of its last complete save, with any log applied. They may be damaged."""
    if _stands_alone(path):
        path.read_bytes()  # fills the system's cache, so that the lock below is not held at an SD card's pace
        with closing(_connect_read_only(path)) as db:
            db.execute("BEGIN")
            with suppress(Damaged):
                if not _is_settled(db, path):
                    return _with_logs_applied(path)
            return path.read_bytes()
    return _with_logs_applied(path)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """Refuses all but a known format with its tables as they should be. After that, an error in SQL is a bug."""
    with _looking_at(path):
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise TooNew(
                f"{path} is from a newer version of farkle (format {version}; this one reads {FORMAT_VERSION})",
                "It is left untouched. Upgrade farkle, or choose another folder with --state",
            )
        if version < 1 and not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            return 0
        if version < 1 or _columns(db) != _expected_columns():
            raise Damaged(path, "its tables are not those of saved games")
    return int(version)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a power cut leaves the old format or the new."""
    if version < FORMAT_VERSION:
        mark = int.from_bytes(os.urandom(4), signed=True)  # tells this file's journals from another's
        header = f"PRAGMA user_version = {FORMAT_VERSION}; PRAGMA application_id = {mark};"
        db.executescript(f"BEGIN; {''.join(_MIGRATIONS[version:])} {header} COMMIT")


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    """Reads the whole file."""
    with _looking_at(path):
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(path, verdict.splitlines()[-1])


def _connect(target: Path | str, wait_seconds: float = 0) -> sqlite3.Connection:
    db = sqlite3.connect(target, wait_seconds, isolation_level=None, uri=isinstance(target, str))
    db.text_factory = lambda text: text.decode(errors="replace")  # a bad byte then spoils only its own row
    return db


def _connect_read_only(path: Path) -> sqlite3.Connection:
    return _connect(f"{path.absolute().as_uri()}?mode=ro", _WAIT_FOR_A_SAVE_SECONDS)


@contextmanager
def _looking_at(path: Path) -> Iterator[None]:
    """For statements that are right for any sound database. A spoilt header or schema gives only a general error."""
    try:
        with explained(path):
            yield
    except UnicodeDecodeError as error:  # SQLite's message quotes the spoilt schema
        raise Damaged(path, "its schema cannot be read") from error
    except sqlite3.Error as error:
        if result_code(error) != sqlite3.SQLITE_ERROR:
            raise
        raise Damaged(path, error) from error


def _require_content(path: Path) -> None:
    """SQLite would take an empty file for a new database, and delete the log beside it."""
    if path.exists() and not path.stat().st_size:
        raise Damaged(path, "it is empty")
    if not path.exists() and files.WAL in files.logs(path):
        raise Damaged(path, "only its log is left")


def _stands_alone(path: Path) -> bool:
    """Whether SQLite can read the file where it is without making, changing or deleting one beside it."""
    return (
        path.exists()
        and files.header(path)[files.LOG_MODE] == files.USES_JOURNAL
        and not files.beside(path, files.WAL).exists()
    )


def _is_settled(db: sqlite3.Connection, path: Path) -> bool:
    """False if a save was cut short, which a read-only connection cannot roll back."""
    with _looking_at(path):
        try:
            db.execute("PRAGMA user_version").fetchall()
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_READONLY:
                raise
            return False
    return True


def _with_logs_applied(path: Path) -> bytes:
    """SQLite applies them to a copy."""
    logs, image = files.logs(path), path.read_bytes() if path.exists() else b""
    logs = {ending: log for ending, log in logs.items() if not files.is_stale(ending, log, image[: files.HEADER_BYTES])}
    if not logs:
        return image
    from tempfile import TemporaryDirectory  # an ordinary start does without it

    with TemporaryDirectory(prefix="farkle-") as scratch:
        copy = Path(scratch, files.FILE_NAME)
        copy.write_bytes(image or bytes(512))  # a WAL may hold every page, but is ignored beside an empty file
        for ending, log in logs.items():
            files.beside(copy, ending).write_bytes(log)
        with suppress(Damaged), _looking_at(path), closing(_connect(copy)) as db:
            db.execute("PRAGMA wal_checkpoint")
        return copy.read_bytes()


def _columns(db: sqlite3.Connection) -> list[list[str]]:
    return [[column for _, column, *_ in db.execute(f"PRAGMA table_info({table})")] for table in TABLES]


@cache
def _expected_columns() -> list[list[str]]:
    with closing(in_memory(blank_image())) as db:
        return _columns(db)
