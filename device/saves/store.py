"""Saves for a running console. Whatever the disk does, play goes on, and saving catches up when it can."""

import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from device.errors import InUse, UserError
from device.saves import amending, backups, codec, database, erasing, files, past, queries, records, recover, schema
from device.saves.errors import Damaged, StorageError, TooNew, explained, listed
from device.saves.luck import write_luck
from device.state.book import Amendment, Lookup, PaperGame
from device.state.messages import DiskReport, RecordsReport, Saved, SaveGame, SaveLuck
from device.state.people import Person, PersonStatus, named
from device.state.rankings import When
from device.state.settings import Settings
from farkle.words import _

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

_Key = tuple[str, Any]
_Write = Callable[[sqlite3.Connection], None]

_BLIND_IDS = 2**40
_QUIET_SECONDS = 3
"""How long after a save the check begins, which also keeps it clear of the start."""
_READER_WAIT_SECONDS = 3
"""How long a throw waits for a command that is reading, before it is shown unsaved."""
_HELD_GAMES = 2
"""Undo can return to the game before the last."""

# Translators: "Saves" are the saved games. Each title has 16 letters at most, and its detail two lines of 18.
UNREADABLE = _("Can't read saves"), _("Left as they are. Check the card")
TOO_NEW = _("Newer saves"), _("Upgrade farkle to use them")
REPAIRED = _("Saves damaged"), _("The old file is kept. Play on")
DELETED = _("Saves deleted"), _("This game is saved afresh")
GAME_SKIPPED = _("Game damaged"), _("Skipped. The others are safe")
SETTING_SKIPPED = _("Setting damaged"), _("Skipped. The games are safe")


class _Shift(NamedTuple):
    """A console that could not read the file at its start counts from 1. What it saves goes after all that is there."""

    games: int = 0
    evenings: int = 0
    seasons: int = 0

    def moved(self, when: When) -> When:
        return when._replace(evening=when.evening + self.evenings, season=when.season + self.seasons)


class SaveStore:
    """Only one thread may call it.

    With `wake`, the file is checked on another thread, which calls that if `needs_flush` has come true. Without, it is
    checked as it is loaded. A `volatile` folder will not outlive the power, so it is written but reported as unsaved.
    """

    def __init__(
        self,
        folder: Path,
        configured: Settings,
        *,
        wake: Callable[[], None] | None = None,
        volatile: bool = False,
    ) -> None:
        self._folder, self._path, self._lock = folder, folder / files.FILE_NAME, files.FolderLock(folder)
        self._configured, self._wake, self._volatile = configured, wake, volatile
        self._closed = threading.Event()
        self._shift: _Shift | None = None
        """None while the file has not been read."""
        self._damage: Damaged | None = None
        self._failing = False
        self._trouble: tuple[str, str] | None = None
        """Waits for the next `flush` to report it."""
        self._forget_all()

    def load(self) -> Saved:
        if any(os.access(path, os.F_OK) and not path.is_dir() for path in (self._folder, *self._folder.parents)):
            raise UserError(f"{self._folder} is not a folder: give --state a folder for saved games")
        self._forget_all()
        try:
            saved = self._repairing(self._read)
        except StorageError as error:
            self._trouble = TOO_NEW if isinstance(error, TooNew) else UNREADABLE
            # The file may come back, and these ids must not be those of the people in it.
            saved, self._shift = Saved(self._configured, {}, _BLIND_IDS + int.from_bytes(os.urandom(5))), None
        if self._wake:
            threading.Thread(target=self._check_when_quiet, args=[self._wake], name="checker", daemon=True).start()
        return saved

    def keep_game(self, save: SaveGame) -> None:
        self._keep(("game", save.number), partial(self._write_game, save))

    def keep_paper_game(self, game: PaperGame) -> None:
        def write(db: sqlite3.Connection) -> None:
            shift = self._shift_in(db)
            queries.write_paper_game(db, game._replace(number=game.number + shift.games, when=shift.moved(game.when)))

        self._keep(("paper", game.number), write)

    def keep_luck(self, save: SaveLuck) -> None:
        def write(db: sqlite3.Connection) -> None:
            write_luck(db, save._replace(game=save.game + self._shift_in(db).games))

        self._keep(("luck", 0), write)

    def drop_game(self, number: int) -> None:
        self._keep(("game", number), lambda db: queries.delete_game(db, number + self._shift_in(db).games))

    def keep_setting(self, field: str, value: Any) -> None:
        self._keep(("setting", field), lambda db: queries.write_setting(db, field, value, self._configured))

    def keep_people(self, people: Iterable[Person]) -> None:
        for person in people:
            self._keep(("person", person.id), partial(self._write_person, person))

    @property
    def needs_flush(self) -> bool:
        """Whether there is damage that no flush has tried to repair, or trouble to report."""
        return bool(self._damage or self._trouble) and not self._failing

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
        return DiskReport(not (self._failing or self._volatile), trouble)

    def records(self, now: When) -> RecordsReport:
        def read() -> RecordsReport:
            with database.reading(self._path) as db:
                return records.read_report(db, self._shift_in(db).moved(now))

        return self._reading(read) or RecordsReport()

    def look_up(self, lookup: Lookup) -> Any:
        return self._reading(lambda: past.look_up(self._folder, lookup))

    def amend(self, amendment: Amendment) -> None:
        """At once, since doing it twice would not be the same. If it raises a UserError, nothing has changed."""
        self.flush()
        if self._failing or self._shift != _Shift():
            raise StorageError("the saved games cannot be changed until the console has read and saved them")
        self._repairing(partial(self._write, lambda db: amending.amend(db, amendment)))
        for key in [key for key in self._held if key[0] == "game"]:  # their evenings may have changed
            del self._held[key]

    def replace_with(self, backup: Path | None) -> Saved:
        """Sets today's file aside for a backup, or for an empty one. If it raises a UserError, nothing has changed."""
        self.flush()
        self._lock.take()
        with explained(self._path):
            if self._failing and any(kind in ("game", "paper") for kind, _number in self._unsaved):
                self._set_aside_unsaved()
            if backup is None:
                database.put_in_place(self._path, [schema.blank()], "replaced")
            elif fault := backups.put_back(backup, self._folder).fault:
                log.warning("%s", fault)
                self._trouble = REPAIRED
        return self.load()

    def close(self) -> None:
        if self._failing:
            self.flush()
        self._closed.set()
        self._lock.close()

    def _set_aside_unsaved(self) -> None:
        """The games that the file would not take go into a copy of it or, if it cannot be read, into a new file."""
        shift = self._shift
        with ExitStack() as stack:
            try:
                copy = stack.enter_context(recover.sound_copy(self._path)).path
            except StorageError:
                copy = stack.enter_context(files.scratch()) / files.FILE_NAME
            try:
                with database.writing(copy) as db:
                    for key in sorted(self._held):
                        self._held[key](db)
            finally:
                self._shift = shift
            files.write_whole(files.unused_name(self._path, "replaced"), files.pieces(copy))

    def _forget_all(self) -> None:
        self._held: dict[_Key, _Write] = {}
        """All that the console knows, to write again if the file is deleted or repaired."""
        self._unsaved: set[_Key] = set()
        self._shift = _Shift()
        self._modified_ns: int | None = None
        """When the file last changed, as far as this console knows."""
        self._fingerprint: object = None
        self._damage = None

    def _keep(self, key: _Key, write: _Write) -> None:
        self._held[key] = write
        self._unsaved.add(key)

    def _reading(self, read: Callable[[], _Result]) -> _Result | None:
        """Any trouble waits for the next `flush`."""
        try:
            return self._repairing(read)
        except (StorageError, InUse) as error:
            self._trouble = TOO_NEW if isinstance(error, TooNew) else UNREADABLE
            return None

    def _repairing(self, work: Callable[[], _Result]) -> _Result:
        self._lock.take()
        with explained(self._path):
            if not (self._damage and self._path.exists()):
                try:
                    return work()
                except Damaged as damage:
                    self._damage = damage
            kept, losses = recover.repair(self._path)
            log.warning("%s. It is kept as %s. %s", self._damage.cause, kept, listed(losses) or "No game is lost")
            self._begin_again(REPAIRED)
            return work()

    def _begin_again(self, trouble: tuple[str, str]) -> None:
        self._trouble, self._damage, self._modified_ns, self._unsaved = trouble, None, None, set(self._held)

    def _read(self) -> Saved:
        for left_over in self._folder.glob(f"{files.SCRATCH_PREFIX}*"):
            shutil.rmtree(left_over, ignore_errors=True)
        if files.parts(self._path):
            # This applies any log, and migrates. If the disk refuses, reading does so to a copy.
            with suppress(StorageError), database.writing(self._path, _READER_WAIT_SECONDS):
                pass
        with database.reading(self._path) as db:
            schema.check(db, self._path, *(("settings", "people") if self._wake else ()))
            settings, skipped = queries.read_settings(db, self._configured)
            people, skipped_people = queries.read_people(db)
            games, skipped_games = queries.read_last_games(db)
            season, reported = queries.last_finished(db, "season"), queries.read_reported(db)
            evening, paper_game = queries.last_finished(db, "evening"), queries.last_paper_game(db)
            last_move_s = queries.last_move_s(db)
            free_ids = queries.free_person_id(db), queries.free_game_id(db)
            self._fingerprint = queries.fingerprint(db)
        settings = replace(settings, season=max(settings.season, season))
        self._modified_ns = self._stamp()
        self.keep_people(people.values())
        for save in games:
            self.keep_game(replace(save, at_s=last_move_s))
        self._unsaved.clear()
        # With the config's values of today, so that a choice which the config has overruled stays overruled.
        for name in codec.SETTINGS:
            if queries.setting_subject(name) not in skipped:
                self.keep_setting(name, getattr(settings, name))
        if skipped := skipped | skipped_people | skipped_games:
            log.warning("skipped, and kept in %s: %s", self._path, listed(skipped))
        if unreported := skipped.keys() - reported:
            self._keep(("reported", 0), lambda db: queries.add_reported(db, unreported))
            self._trouble = self._trouble or (GAME_SKIPPED if unreported & skipped_games.keys() else SETTING_SKIPPED)
        return Saved(settings, people, *free_ids, evening, paper_game, last_move_s, *games)

    def _write(self, *more: _Write) -> None:
        if self._modified_ns is not None and not self._path.exists():
            log.warning("%s was deleted; saving afresh", self._path)
            self._begin_again(DELETED)
        elif self._modified_ns not in (None, self._stamp()):
            self._require_own_file()
        try:
            with database.writing(self._path, 0 if self._failing else _READER_WAIT_SECONDS) as db:
                for write in (*(self._held[key] for key in sorted(self._unsaved)), *more):
                    write(db)
                fingerprint = queries.fingerprint(db)
            self._fingerprint = fingerprint
        finally:
            self._modified_ns = self._stamp()
        self._unsaved.clear()
        games = sorted(key for key in self._held if key[0] == "game")
        for key in (*games[:-_HELD_GAMES], *(key for key in self._held if key[0] == "paper")):
            del self._held[key]

    def _require_own_file(self) -> None:
        """Another file may use our ids for other games, so writing would overwrite them."""
        with database.reading(self._path) as db:
            if not self._failing:
                schema.check(db, self._path)
            if queries.fingerprint(db) != self._fingerprint:
                raise StorageError(f"another program has changed {self._path}", "Restart the console")

    def _shift_in(self, db: sqlite3.Connection) -> _Shift:
        if self._shift is None:
            evening, season = queries.last_finished(db, "evening"), max(queries.last_finished(db, "season"), 1)
            self._shift = _Shift(queries.free_game_id(db) - 1, evening, season - 1)
        return self._shift

    def _write_game(self, save: SaveGame, db: sqlite3.Connection) -> None:
        shift = self._shift_in(db)
        queries.write_game(db, replace(save, number=save.number + shift.games, when=shift.moved(save.when)))
        erasing.erase_names(db, save.number + shift.games)

    def _write_person(self, person: Person, db: sqlite3.Connection) -> None:
        """A console that could not read the file at its start has made its own person for a name that was in it."""
        if person.id >= _BLIND_IDS and person.is_listed:
            stored = queries.read_people(db)[0]
            namesake = named(
                {key: stored[key] for key in stored if ("person", key) not in self._held}, person.player.name
            )
            if namesake and (namesake.is_listed or person.id not in stored):
                queries.write_people(db, [replace(namesake, same_as=person.id)])
        queries.write_people(db, [person])
        if person.status is PersonStatus.DELETED:
            erasing.erase_names(db)

    def _check_when_quiet(self, wake: Callable[[], None]) -> None:
        """It takes no lock, so that no save waits for it. A verdict therefore counts only if no save came meanwhile."""

        def has_changed() -> bool:
            return stamp != self._stamp() or files.parts(self._path) != [""]

        while not self._closed.is_set():
            with suppress(OSError, StorageError):  # it was stopped by a save, or the disk is failing
                stamp = self._stamp()
                if self._closed.wait(_QUIET_SECONDS) or has_changed():
                    continue
                damage = database.damage_in(self._path, has_changed)
                if not has_changed():
                    if damage:
                        self._damage = damage
                        wake()
                    return
            self._closed.wait(_QUIET_SECONDS)

    def _stamp(self) -> int | None:
        return self._path.stat().st_mtime_ns if self._path.exists() else None
