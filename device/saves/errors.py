"""What can be wrong with the saved games. Anything else that is raised is a bug, and no reason to touch a file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device.errors import UserError


class StorageError(UserError):
    """The disk will not do what is asked, perhaps only for now."""


class Damaged(StorageError):
    """The file itself is broken."""

    def __init__(self, path: Path, reason: object) -> None:
        super().__init__(
            f"{path} is damaged ({reason})",
            "The console repairs it at its next start, and farkle backup writes out all that can be read",
        )
        self.reason = str(reason)


class TooNew(StorageError):
    pass


class Unreadable(Exception):
    """One row makes no sense. The rest of the file may be sound."""


def result_code(error: sqlite3.Error) -> int:
    """SQLite's primary code. An error from Python's own wrapper has none, and counts as a misuse."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Sorts the errors of the disk and of SQLite into those above."""
    fix = "Check the disk's free space and permissions"
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot use {path}: {error.strerror or error}", fix) from error
    except sqlite3.Error as error:
        match result_code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise Damaged(path, error) from error
            case sqlite3.SQLITE_BUSY:
                raise StorageError(f"another program has locked {path}", "Close it") from error
            case sqlite3.SQLITE_ERROR | sqlite3.SQLITE_MISUSE | sqlite3.SQLITE_CONSTRAINT:
                raise
        raise StorageError(f"cannot use {path}: {error}", fix) from error


@contextmanager
def looking_at(path: Path) -> Iterator[None]:
    """For statements that are right for any sound database. A spoilt header or schema gives only a general error."""
    try:
        with explained(path):
            yield
    except UnicodeDecodeError as error:  # SQLite's message quotes the spoilt schema
        raise Damaged(path, "its schema cannot be read") from error
    except sqlite3.Error as error:
        if result_code(error) not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            raise
        raise Damaged(path, error) from error


def listed(skipped: dict[str, str]) -> str:
    """Names everything, with each reason once."""
    subjects: dict[str, list[str]] = {}
    for subject, reason in skipped.items():
        subjects.setdefault(reason, []).append(subject)
    return "; ".join(f"{', '.join(names)}: {reason}" for reason, names in subjects.items())
