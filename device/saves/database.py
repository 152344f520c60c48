"""Opening the SQLite file without doing harm. SQLite does its own journals and copies."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from device.saves import files, schema
from device.saves.errors import Damaged, StorageError, explained, looking_at, result_code
from device.saves.files import JOURNAL, WAL, beside

_WAIT_FOR_A_SAVE_SECONDS = 5
_PAGES_AT_ONCE = 1000
_MOST_RESTARTS = 3


def connect(path: Path, how: str = "mode=rw", wait_seconds: float = 0) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", wait_seconds, isolation_level=None, uri=True)
    db.text_factory = lambda text: text.decode(errors="replace")  # a bad byte then spoils only its own row
    db.set_progress_handler(files.watchdog.get(), 1000)
    return db


@contextmanager
def writing(path: Path, wait_seconds: float = 0) -> Iterator[sqlite3.Connection]:
    """One transaction, for the holder of the folder's lock. When it ends, the one file holds it all, on the disk."""
    with explained(path):
        require_content(path)
        if not path.exists():
            put_in_place(path, [schema.blank()], "damaged")
        schema.refuse_newer(_marked_format(path), path)  # before SQLite applies a log to it
        with closing(connect(path, "mode=rw", wait_seconds)) as db:
            version = schema.format_of(db, path)
            # Deleting the journal is what commits, and only EXTRA waits for that to reach the disk.
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA journal_mode = DELETE")
            db.execute("PRAGMA secure_delete = ON")  # so that a name which is erased leaves the file
            schema.migrate(db, version)
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """The saves in today's format, changing nothing. A save waits for this, so long work belongs on a `copied` file."""
    with explained(path):
        require_content(path)
        with _in_place(path) as db:
            if db and schema.format_of(db, path) == schema.FORMAT:
                db.execute("BEGIN")
                yield db
                return
        if not path.exists():
            with closing(sqlite3.connect(":memory:")) as db:
                db.deserialize(schema.blank())
                yield db
            return
        with copied(path) as copy, closing(connect(copy)) as db:
            schema.migrate(db, schema.format_of(db, path))
            yield db


@contextmanager
def copied(path: Path) -> Iterator[Path]:
    """A private copy as of the last complete save, with any log applied. It is as damaged as the file is."""
    with ExitStack() as stack:
        with explained(path):
            copy = stack.enter_context(files.scratch()) / files.FILE_NAME
            _copy_settled(path, copy)
        yield copy


def damage_in(path: Path, gives_up: Callable[[], bool]) -> Damaged | None:
    """The whole file's check, with no lock."""
    try:
        with explained(path), closing(connect(path, "immutable=1")) as db:
            db.set_progress_handler(gives_up, 100_000)
            schema.check(db, path)
    except Damaged as damage:
        return damage
    return None


def put_in_place(path: Path, content: Iterable[bytes], label: str) -> Path | None:
    """Any old database is kept, with its logs, under the name that is returned."""
    old, kept = files.parts(path), files.unused_name(path, label)
    with files.drafted(path, content, like=path.parent.stat()):  # so the service can save after `sudo farkle restore`
        if old == [""]:
            with suppress(OSError):  # some disks have no links
                os.link(path, kept)
        if not kept.exists():
            _copy_parts(path, kept)
        if old != [""]:
            _apply_logs(path)  # the new file must not meet them, and a power cut must not leave the old one without
    return kept if old else None


def _copy_settled(path: Path, copy: Path) -> None:
    with suppress(Damaged), looking_at(path):
        require_content(path)
        with _in_place(path) as db:
            if db:
                _back_up(db, copy)
                return
    copy.unlink(missing_ok=True)
    _copy_parts(path, copy)
    if not (copy.exists() and copy.stat().st_size):  # a WAL may hold every page, but needs a file beside it
        copy.write_bytes(bytes(512) if files.parts(path) else schema.blank())
    _apply_logs(copy)


def _copy_parts(path: Path, copy: Path) -> None:
    try:
        for ending in files.parts(path):
            files.write_whole(beside(copy, ending), files.pieces(beside(path, ending)), copy.parent.stat())
    except OSError:
        for ending in files.parts(copy):  # or every try on a full disk would leave another part
            beside(copy, ending).unlink()
        raise


def _apply_logs(path: Path) -> None:
    if path.exists():
        with suppress(Damaged), looking_at(path), closing(connect(path)) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    for ending in (JOURNAL, WAL, "-shm"):
        beside(path, ending).unlink(missing_ok=True)


def _back_up(db: sqlite3.Connection, copy: Path) -> None:
    """In steps, so that a save need not wait. Each save starts it again, so in the end it goes in one step."""
    restarts, left = 0, float("inf")

    def after_step(status: int, remaining: int, total: int) -> None:
        nonlocal restarts, left
        files.still_working()
        if status == sqlite3.SQLITE_BUSY:
            raise StorageError("another program has locked the saved games", "Close it")
        restarts, left = restarts + (remaining >= left), remaining
        if restarts == _MOST_RESTARTS and remaining:
            raise InterruptedError

    with closing(connect(copy, "mode=rwc")) as target:
        target.execute("PRAGMA synchronous = OFF")
        try:
            db.backup(target, pages=_PAGES_AT_ONCE, progress=after_step)
        except InterruptedError:
            db.backup(target, progress=after_step)


@contextmanager
def _in_place(path: Path) -> Iterator[sqlite3.Connection | None]:
    """None if SQLite would have to make, change or delete a file: for a WAL, or for a save that was cut short."""
    if not path.exists() or beside(path, WAL).exists() or _marked_format(path) == 1:
        yield None
        return
    with closing(connect(path, "mode=ro", _WAIT_FOR_A_SAVE_SECONDS)) as db:
        is_settled = True
        with looking_at(path):
            try:
                db.execute("PRAGMA user_version").fetchall()
            except sqlite3.OperationalError as error:
                if result_code(error) != sqlite3.SQLITE_READONLY:
                    raise
                is_settled = False
        yield db if is_settled else None


def _marked_format(path: Path) -> int:
    """What the file's header says, or 0. To open the file except through SQLite would drop other threads' locks."""
    with suppress(Damaged), looking_at(path), closing(connect(path, "immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")  # which lets it read a file that is cut short
        return int(db.execute("PRAGMA user_version").fetchone()[0])
    return 0


def require_content(path: Path) -> None:
    """SQLite would take an empty file for a new database, and delete the log beside it."""
    if path.exists() and not path.stat().st_size:
        raise Damaged(path, "it is empty")
    if not path.exists() and beside(path, WAL).exists():
        raise Damaged(path, "only its log is left")
