"""The folder of saved games, as files: its lock, SQLite's logs, and writing so that a power cut leaves old or new."""

import fcntl
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from device.errors import InUse
from device.storage.errors import explained

FILE_NAME = "farkle.db"
JOURNAL, WAL = "-journal", "-wal"
"""The endings of SQLite's logs. A journal outlives a save only if the power fails during it. Format 1 used a WAL."""

# From the description of the file format in SQLite's manual.
MAGIC = b"SQLite format 3\0"
HEADER_BYTES = 100
LOG_MODE = slice(18, 20)
USES_JOURNAL = b"\1\1"
_CHANGE_COUNTER = slice(24, 28)
_MARK = slice(68, 72)


class FolderLock:
    """On the folder itself, which works on a read-only disk and ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def take(self) -> None:
        """Makes the folder if need be. Taking it again costs little, and follows a folder that was deleted."""
        with explained(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._descriptor is not None and os.path.samestat(os.fstat(self._descriptor), self._folder.stat()):
                return
            self.close()
            self._descriptor = os.open(self._folder, os.O_RDONLY)
            try:
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self.close()
                raise InUse(
                    f"another console is using {self._folder}", "Stop it, or choose another folder with --state"
                ) from None

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
        self._descriptor = None


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def logs(path: Path) -> dict[str, bytes]:
    """What is in each log beside a database, by its ending."""
    found = {}
    for ending in (JOURNAL, WAL):
        with suppress(FileNotFoundError):
            found[ending] = beside(path, ending).read_bytes()
    return {ending: log for ending, log in found.items() if log}


def is_stale(ending: str, log: bytes, head: bytes) -> bool:
    """Whether a log was left by another database than the one with this header. SQLite would apply it regardless."""
    if not head.startswith(MAGIC):
        return False
    if ending == WAL:
        return head[LOG_MODE] == USES_JOURNAL
    # A journal holds each page as it was before the save, and a save adds one to the counter on page 1.
    start, page_bytes = int.from_bytes(log[20:24]), int.from_bytes(log[24:28])
    for record in range(start, len(log) - page_bytes, page_bytes + 8):
        if int.from_bytes(log[record : record + 4]) == 1:
            before = log[record + 4 : record + 4 + HEADER_BYTES]
            saves_since = int.from_bytes(head[_CHANGE_COUNTER]) - int.from_bytes(before[_CHANGE_COUNTER])
            is_another_file = any(before[_MARK]) and before[_MARK] != head[_MARK]  # format 1 had no mark
            return before.startswith(MAGIC) and (is_another_file or saves_since not in (0, 1))
    return False


def shelve_stale_logs(path: Path) -> None:
    """They are renamed and not deleted, because a WAL may hold the only copy of some games."""
    for ending, log in logs(path).items():
        if is_stale(ending, log, header(path)):
            beside(path, ending).rename(beside(_unused_name(path, "stale"), ending))
            beside(path, "-shm").unlink(missing_ok=True)


def replace_database(path: Path, content: bytes, label: str) -> Path | None:
    """Puts a new database in place. Any old one is first copied, with its logs, to the name that is returned."""
    old, kept = _parts(path), _unused_name(path, label)
    try:
        for ending, part in old.items():
            _write_for_folder_owner(beside(kept, ending), part)
        _write_for_folder_owner(path, content)
    except OSError:
        if _parts(path) == old:
            for ending in old:  # or every try on a full disk would leave another copy
                beside(kept, ending).unlink(missing_ok=True)
        raise
    for ending in (JOURNAL, WAL, "-shm"):  # if the power fails first, they are found to be stale
        beside(path, ending).unlink(missing_ok=True)
    return kept if old else None


def write_whole(path: Path, pieces: Iterable[bytes], like: os.stat_result | None = None) -> None:
    """Whatever happens, the path holds all of the old content or all of the new. `like` gives its owner and mode."""
    draft = path.with_name(f".{path.name[:100]}.part")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            if like:
                with suppress(OSError):  # only root can give a file away, and FAT has no owners
                    os.fchmod(file.fileno(), stat.S_IMODE(like.st_mode) & 0o666)
                    os.fchown(file.fileno(), like.st_uid, like.st_gid)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # some network shares cannot sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _write_for_folder_owner(path: Path, content: bytes) -> None:
    """So that the service can still save after `sudo farkle restore`."""
    write_whole(path, [content], like=path.parent.stat())


def _parts(path: Path) -> dict[str, bytes]:
    return logs(path) | ({"": path.read_bytes()} if path.exists() else {})


def _unused_name(path: Path, label: str) -> Path:
    names = (beside(path, f".{label}-{number}") for number in count(1))
    return next(name for name in names if not any(beside(name, ending).exists() for ending in ("", JOURNAL, WAL)))
