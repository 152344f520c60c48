"""Copying the saves out, and back in. Any thread may call these, and none holds a whole file in memory."""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from device.errors import InUse, UserError
from device.saves import database, files, records
from device.saves.errors import StorageError, explained, listed
from device.saves.recover import SoundCopy, is_cut_short, sound_copy


class Written(NamedTuple):
    path: Path | None
    """The file that was written or, after a restore, where the earlier saves are kept."""
    finished_games: int
    fault: str
    """What was damaged or left out, if anything."""


def back_up(folder: Path, file: Path) -> Written:
    with sound_copy(folder / files.FILE_NAME) as copy:
        require_something(copy, folder / files.FILE_NAME)
        finished = records.finished_games(copy.db)
        if not (finished or copy.damage) and file.is_file() and file.stat().st_size and _may_hold_games(file):
            raise UserError(
                f"{folder} has no finished games, so {file} is left as it is",
                "To put that backup in place, use restore. To replace it, delete it first",
            )
        return Written(write_out(file, files.pieces(copy.path), copy), finished, fault_of(copy))


def restore(backup: Path, folder: Path) -> Written:
    try:
        with closing(files.FolderLock(folder)) as lock:
            lock.take()
            return put_back(backup, folder)
    except InUse as error:
        fix = "Stop it first. If it is the service, run: sudo systemctl stop farkle"
        raise InUse(f"a console is using {folder}", fix) from error


def put_back(backup: Path, folder: Path) -> Written:
    """For the holder of the folder's lock. Of a damaged backup it takes the games that can be read."""
    if not backup.is_file():
        raise UserError(f"{backup} is not a file", "Give one that farkle backup wrote, or a copy of farkle.db")
    path = folder / files.FILE_NAME
    with sound_copy(backup) as copy:
        require_something(copy, backup)
        fault = fault_of(copy) or (f"{backup} is cut short" if is_cut_short(backup) else "")
        try:
            with explained(path):
                kept = database.put_in_place(path, files.pieces(copy.path), "replaced")
        except StorageError as error:
            raise StorageError(error.cause, "Check the disk's free space. The service's folder needs sudo") from error
        return Written(kept, records.finished_games(copy.db), fault)


def write_out(file: Path, content: Iterable[bytes], source: SoundCopy) -> Path:
    """An earlier file may be the only copy of what is missing from this one, which then gets another name."""
    if fault_of(source) and file.is_file():
        file = file.with_stem(f"{file.stem}.partial")
    try:
        if file.exists() and not file.is_file():  # a pipe or a device must not be replaced
            with file.open("wb") as stream:
                stream.writelines(content)
        else:
            files.write_whole(file, content, like=file.stat() if file.exists() else None)
    except OSError as error:
        raise UserError(f"cannot write {file}: {error.strerror}") from None
    return file


def fault_of(copy: SoundCopy) -> str:
    faults = [copy.damage.cause] if copy.damage else []
    return "; ".join([*faults, f"not whole: {listed(copy.skipped)}"] if copy.skipped else faults)


def require_something(copy: SoundCopy, path: Path) -> None:
    tables = ("results",) if copy.damage else ("results", "settings", "people")
    if not any(copy.db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall() for table in tables):
        if copy.damage:
            raise UserError(f"no game can be read in {path} ({copy.damage.reason})", "Nothing was changed")
        raise UserError(f"nothing is saved in {path}", "Check that it is the one that you mean")


def _may_hold_games(file: Path) -> bool:
    with suppress(StorageError), database.reading(file) as db:
        return records.finished_games(db) > 0
    return True
