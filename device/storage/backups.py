"""Copying the saves out, and back in."""

from contextlib import closing
from pathlib import Path

from device.errors import InUse, UserError
from device.storage import database, files
from device.storage.errors import Damaged, StorageError, explained
from device.storage.records import read_records


def checked_copy(path: Path) -> tuple[bytes, int]:
    """One sound file in today's format, and how many finished games it holds."""
    with database.snapshot(path) as db:
        database.check_pages(db, path)
        if not any(db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall() for table in database.TABLES):
            raise UserError(f"nothing is saved in {path}", "Check that it is the one that you mean")
        return db.serialize(), read_records(db).games


def restore(backup: Path, folder: Path) -> tuple[int, Path | None]:
    """Gives the number of finished games, and where the saves that were there are kept."""
    if not backup.is_file():
        raise UserError(f"{backup} is not a file", "Give one that farkle backup wrote, or a copy of farkle.db")
    try:
        image, finished = checked_copy(backup)
    except Damaged as error:
        raise UserError(f"{backup} is not a sound backup ({error.reason})", "Nothing was changed") from error
    path = folder / files.FILE_NAME
    try:
        with closing(files.FolderLock(folder)) as lock, explained(path):
            lock.take()
            return finished, files.replace_database(path, image, "replaced")
    except InUse as error:
        fix = "Stop it first. If it is the service, run: sudo systemctl stop farkle"
        raise InUse(f"a console is using {folder}", fix) from error
    except StorageError as error:
        raise StorageError(error.cause, "Check the disk's free space. The service's folder needs sudo") from error
