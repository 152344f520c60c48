"""Saves for a running console. Whatever the disk does, play goes on, and saving catches up when it can."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from device.errors import InUse, UserError
from device.messages import DiskReport, SaveGame
from device.settings import Settings
from device.storage import choices, database, files, games
from device.storage.backlog import Backlog
from device.storage.errors import Damaged, StorageError, TooNew, explained, listed
from device.storage.records import read_records
from farkle.tally import Records
from farkle.words import _

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

_READER_WAIT_SECONDS = 3
"""How long a throw waits for a command that is reading, before it is shown unsaved."""
_PATROL_GAMES = 25
"""The start, and then each save, looks this many old games over for damage. To read all would slow the start."""

# Translators: "Saves" are the saved games. Each title has 16 letters at most, and its detail two lines of 18.
UNREADABLE = _("Can't read saves"), _("Left as they are. Check the card")
TOO_NEW = _("Newer saves"), _("Upgrade farkle to use them")
REPAIRED = _("Saves damaged"), _("The old file is kept. Play on")
DELETED = _("Saves deleted"), _("This game is saved afresh")
GAME_SKIPPED = _("Game damaged"), _("Skipped. The others are safe")
SETTING_SKIPPED = _("Setting damaged"), _("Skipped. The games are safe")


class Saved(NamedTuple):
    settings: Settings
    game: SaveGame | None = None
    previous: SaveGame | None = None
    """The game before, if nobody has thrown in the last one."""


class _Stamp(NamedTuple):
    """Changes when anyone writes to the file."""

    inode: int
    size: int
    modified_ns: int


class _NoStamp(Enum):
    ABSENT = auto()
    UNSEEN = auto()


class Keeper:
    def __init__(self, folder: Path, configured: Settings) -> None:
        self._folder, self._configured = folder, configured
        self._path, self._lock = folder / files.FILE_NAME, files.FolderLock(folder)
        self._backlog = Backlog(configured, configured)
        self._left_as: _Stamp | _NoStamp = _NoStamp.UNSEEN
        """The file as this console last saw it."""
        self._patrol_id = 0
        """The latest game that has not been looked over."""
        self._skipped: set[str] = set()
        """Rows that the panel is to tell of, until the file notes that it has."""
        self._failing = False
        self._trouble: tuple[str, str] | None = None
        """Waits for the next `flush` to report it."""

    def load(self) -> Saved:
        if any(os.access(path, os.F_OK) and not path.is_dir() for path in (self._folder, *self._folder.parents)):
            raise UserError(f"{self._folder} is not a folder: give --state a folder for saved games")
        try:
            return self._repairing(self._read)
        except StorageError as error:
            self._note_unreadable(error)
            return Saved(self._configured)

    def keep_game(self, save: SaveGame) -> None:
        self._backlog.keep_game(save)

    def drop_game(self, number: int) -> None:
        self._backlog.drop_game(number)

    def keep_setting(self, name: str, value: Any) -> None:
        self._backlog.keep_setting(name, value)

    def flush(self) -> DiskReport:
        try:
            self._repairing(self._write)
        except Exception as error:  # even a bug here must not stop the game, at this start and at every later one
            if not self._failing:
                log.warning("not saving: %s", error, exc_info=not isinstance(error, StorageError | InUse))
            self._failing = True
        else:
            if self._failing:
                log.warning("saving again")
            self._failing = False
        trouble, self._trouble = self._trouble, None
        return DiskReport(not self._failing, trouble)

    def records(self) -> Records:
        """Any trouble waits for the next `flush`."""
        try:
            return self._repairing(self._read_records)
        except (StorageError, InUse) as error:
            self._note_unreadable(error)
            return Records()

    def close(self) -> None:
        if self._failing:
            self.flush()
        self._lock.close()

    def _repairing(self, work: Callable[[], _Result]) -> _Result:
        self._lock.take()
        try:
            return work()
        except Damaged as damage:
            self._repair(damage)
            return work()

    def _read(self) -> Saved:
        with database.reading(self._folder) as db:
            settings, skipped = choices.read_settings(db, self._configured)
            last_games, skipped_games = games.read_last_games(db)
            self._patrol_id = games.next_game_id(db)
            self._patrol(db)
            self._note_skipped(skipped, skipped_games, choices.read_reported(db))
        self._left_as = self._stamp()
        self._backlog = Backlog(self._configured, settings, last_games)
        # With the config's values of today, so that a choice which the config has overruled stays overruled.
        self._backlog.save_again(choices.readable_fields(skipped))
        return Saved(settings, *last_games)

    def _read_records(self) -> Records:
        with database.reading(self._folder) as db:
            return read_records(db)

    def _note_unreadable(self, error: UserError) -> None:
        self._trouble = TOO_NEW if isinstance(error, TooNew) else UNREADABLE

    def _note_skipped(self, settings: dict[str, str], last_games: dict[str, str], reported: set[str]) -> None:
        if skipped := settings | last_games:
            log.warning("skipped, and kept in %s: %s", self._path, listed(skipped))
        self._skipped = skipped.keys() - reported
        if self._skipped & last_games.keys():
            self._trouble = self._trouble or GAME_SKIPPED
        elif self._skipped:
            self._trouble = self._trouble or SETTING_SKIPPED

    def _write(self) -> None:
        found = self._stamp()
        if found != self._left_as:
            if isinstance(self._left_as, _Stamp) and found is _NoStamp.ABSENT:
                log.warning("%s was deleted; saving afresh", self._path)
                self._trouble = DELETED
            self._left_as = _NoStamp.UNSEEN
        try:
            with database.writing(self._folder, 0 if self._failing else _READER_WAIT_SECONDS) as db:
                if self._left_as is _NoStamp.UNSEEN:
                    self._backlog.meet(db)
                    self._patrol_id = games.next_game_id(db)
                self._patrol(db)
                self._backlog.write(db)
                if self._skipped:
                    choices.add_reported(db, self._skipped)
        except BaseException:
            self._backlog.failed()
            if self._left_as is not _NoStamp.UNSEEN:
                self._left_as = self._stamp()
            raise
        self._backlog.written()
        self._left_as, self._skipped = self._stamp(), set()

    def _patrol(self, db: sqlite3.Connection) -> None:
        if self._patrol_id > 0:
            games.read_through(db, self._patrol_id - _PATROL_GAMES, self._patrol_id)
            self._patrol_id -= _PATROL_GAMES

    def _repair(self, damage: Damaged) -> None:
        from device.storage.salvage import salvage

        image, losses = salvage(self._path)
        with explained(self._path):
            kept = files.replace_database(self._path, image, "damaged")
        log.warning("%s. It is kept as %s. %s", damage.cause, kept, listed(losses) or "No game is known to be lost")
        self._left_as = _NoStamp.UNSEEN
        self._trouble = REPAIRED

    def _stamp(self) -> _Stamp | _NoStamp:
        with explained(self._path), suppress(FileNotFoundError):
            status = self._path.stat()
            return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
        return _NoStamp.ABSENT
