"""The folder of saved games, as files: its lock, and writing so that a power cut leaves the old or the new."""

import fcntl
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from device.errors import InUse
from device.saves.errors import explained

FILE_NAME = "farkle.db"
JOURNAL, WAL = "-journal", "-wal"
"""The endings of SQLite's logs. A journal outlives a save only if the power fails during it. Format 1 used a WAL."""
SCRATCH_PREFIX = ".farkle-scratch-"
_PIECE_BYTES = 4_000_000

watchdog: ContextVar[Callable[[], None] | None] = ContextVar("watchdog", default=None)
"""Called often during long work, to show that it has not hung. It holds only for the thread that sets it."""


def still_working() -> None:
    if feed := watchdog.get():
        feed()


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


def parts(path: Path) -> list[str]:
    """The endings of the files that make up a database."""
    return [ending for ending in ("", JOURNAL, WAL) if beside(path, ending).exists()]


def unused_name(path: Path, label: str) -> Path:
    return next(name for number in count(1) if not parts(name := beside(path, f".{label}-{number}")))


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder on a disk: the service's TMPDIR is memory, and so is /tmp on some systems."""
    places = os.environ.get("STATE_DIRECTORY"), os.environ.get("TMPDIR"), "/var/tmp"
    place = next((place for place in places if place and os.access(place, os.W_OK)), None)
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=place, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def pieces(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while piece := file.read(_PIECE_BYTES):
            still_working()
            yield piece


@contextmanager
def drafted(path: Path, content: Iterable[bytes], like: os.stat_result | None = None) -> Iterator[None]:
    """Puts the content on the disk, runs the block, and then gives it the path. `like` gives its owner and mode."""
    draft = path.with_name(f".{path.name[:100]}.part")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            if like:
                with suppress(OSError):  # only root can give a file away, and FAT has no owners
                    os.fchmod(file.fileno(), stat.S_IMODE(like.st_mode) & 0o666)
                    os.fchown(file.fileno(), like.st_uid, like.st_gid)
            for piece in content:
                if file.write(piece) == _PIECE_BYTES:  # one wait for all of a big file could outlast the watchdog
                    os.fsync(file.fileno())
            file.flush()
            os.fsync(file.fileno())
        yield
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    with suppress(OSError):  # some network shares cannot
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_whole(path: Path, content: Iterable[bytes], like: os.stat_result | None = None) -> None:
    """Whatever happens, the path holds all of the old content or all of the new."""
    with drafted(path, content, like):
        pass
