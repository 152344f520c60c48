"""Checking a copy of the saves, and carrying all that can be read of a damaged one into a sound file."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from device.saves import codec, database, erasing, files, queries, schema, upgrade
from device.saves.errors import Damaged, StorageError, Unreadable, explained, looking_at
from device.state.people import Person, PersonStatus, alias, named

_PAGE_BYTES = 4096
_LEAST_GAME_BYTES = 400
_UNSAFE = "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY"
"""For a private copy, which need not outlive a power cut."""


class SoundCopy(NamedTuple):
    path: Path
    db: sqlite3.Connection
    damage: Damaged | None
    """What is wrong with the original."""
    skipped: queries.Skipped


@contextmanager
def sound_copy(path: Path) -> Iterator[SoundCopy]:
    """A private file in today's format: all of the saves or, if they are damaged, all that can be read.

    Only rows are carried into it, so that a trigger or anything else in the original's schema is left behind.
    """
    with database.copied(path) as original:
        copy, damage, losses = original.with_name("sound.db"), None, {}
        try:
            with explained(path):
                with closing(database.connect(original)) as db:
                    version = schema.format_of(db, path)
                    schema.check(db, path)
                with closing(database.connect(copy, "mode=rwc")) as db, looking_at(path):
                    db.executescript(_UNSAFE)
                    schema.take_rows(db, original, version)
                with closing(database.connect(copy)) as db:
                    db.executescript(_UNSAFE)
                    schema.migrate(db, version)
            database.require_content(path)
        except Damaged as error:
            with explained(path):
                damage, losses = error, _salvage(original, copy)
        original.unlink()
        with closing(database.connect(copy, "mode=ro")) as db:
            yield SoundCopy(copy, db, damage, losses)


def is_cut_short(backup: Path) -> bool:
    """SQLite reads the rest of a last page that is cut short as zeros, and its check may find nothing wrong."""
    return backup.stat().st_size % _PAGE_BYTES > 0


def _salvage(spoilt: Path, sound: Path) -> queries.Skipped:
    version = _make_openable(spoilt)
    sound.write_bytes(schema.blank())
    with (
        closing(database.connect(spoilt, "immutable=1")) as old,
        closing(database.connect(sound)) as db,
    ):
        old.execute("PRAGMA writable_schema = ON")  # which lets it read a file that is cut short
        db.executescript(f"{_UNSAFE}; BEGIN")
        losses = {}
        if not _copy(old, db, "settings"):
            losses["settings"] = "some may be lost"
        known = (
            _select(old, "SELECT id FROM games NOT INDEXED")[0] + _select(old, "SELECT DISTINCT game FROM results")[0]
        )
        known += _select(old, "SELECT max(id) FROM games")[0] + _select(old, "SELECT max(game) FROM results")[0]
        ids = {game_id for (game_id,) in known if type(game_id) is int and game_id > 0}
        # Ids have no gaps, so the range reaches the games beyond a damaged page. The highest id may be rubbish.
        most = min(max(ids, default=0), spoilt.stat().st_size // _LEAST_GAME_BYTES)
        for game_id in sorted(ids.union(range(1, most))):
            if loss := _carry_game(old, db, game_id):
                losses[queries.game_subject(game_id)] = loss
        if not _carry_people(old, db):
            losses["saved names"] = "some are as they were last played under"
        upgrade.rows(db, version)
        erasing.erase_names(db)
        db.execute("COMMIT")
    return losses


def _make_openable(spoilt: Path) -> int:
    """Gives its format, or 1 if that is lost. The first page holds only the header and the schema, so any will do."""
    with spoilt.open("r+b") as file:  # SQLite refuses a schema whose tables begin past the end
        file.truncate(max(spoilt.stat().st_size, len(schema.blank())))
    with suppress(Damaged), looking_at(spoilt), closing(database.connect(spoilt, "immutable=1")) as old:
        old.execute("PRAGMA writable_schema = ON")
        if version := schema.format_of(old, spoilt):
            return version
    with spoilt.open("r+b") as file:
        page = bytearray(schema.blank()[:_PAGE_BYTES])
        page[28:32] = bytes(4)  # with no count of pages here, SQLite goes by the file's size
        file.write(page)
    return 1


def _carry_game(old: sqlite3.Connection, db: sqlite3.Connection, game_id: int) -> str:
    """Copies a game, and says what is lost of it."""
    _copy(old, db, "games", f"id = {game_id}")
    has_actions = _copy(old, db, "actions", f"game = {game_id}")
    has_results = _copy(old, db, "results", f"game = {game_id}")
    try:
        seats = len(queries.read_results(db, game_id))
    except Unreadable:
        seats = 0
    try:
        stored = queries.read_game(db, game_id)
        stored.check()
        joins = sum(action.startswith('{"do":"join"') for action in stored.actions)
        if has_actions and has_results and seats >= len(codec.PLAYERS.load(stored.players)) + joins:
            return ""
        if has_actions and (history := queries.replayed(db, stored)):
            queries.write_results(db, game_id, history)
            return ""
        if has_actions and seats:
            return ""
    except Unreadable:
        pass
    if not seats:
        queries.delete_game(db, game_id)
        return "it is lost"
    db.execute("DELETE FROM actions WHERE game = ?", (game_id,))
    db.execute("INSERT INTO actions VALUES (?, 0, ?)", (game_id, codec.LOST_ACTIONS))
    with suppress(Unreadable):
        queries.read_game(db, game_id).check()
        return "its actions are lost"
    db.execute("DELETE FROM actions WHERE game = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    return "only its place in the records is left"


def _carry_people(old: sqlite3.Connection, db: sqlite3.Connection) -> bool:
    """False if anyone had to be made again from their results."""
    _copy(old, db, "people")
    latest = "SELECT person, name, kind, count(*), max(game) FROM results WHERE typeof(person) = 'integer' GROUP BY 1"
    players = db.execute(f"{latest} ORDER BY 5 DESC").fetchall()
    for person_id, *_ in players:  # for those beyond a damaged page
        _copy(old, db, "people", f"id = {person_id}")
    people = queries.read_people(db)[0]
    missing = [row for row in players if row[0] not in people]
    for person_id, name, kind, games, _last_game in missing:
        with suppress(Unreadable):
            player = codec.PLAYER.read({"name": name, "kind": kind, "person": person_id})
            status = PersonStatus.FORGOTTEN if named(people, name) else PersonStatus.LISTED
            is_deleted = name == alias(person_id)
            people[person_id] = Person(player, games, status=PersonStatus.DELETED if is_deleted else status)
    db.execute("DELETE FROM people")
    queries.write_people(db, people.values())
    return not missing


def _copy(old: sqlite3.Connection, db: sqlite3.Connection, table: str, condition: str = "1") -> bool:
    """Copies rows up to any damage, and says whether that was all of them."""
    rows, is_whole = _select(old, f"SELECT * FROM {table} WHERE {condition}")
    if not rows:
        return is_whole
    columns = schema.columns(db, table)[: len(rows[0])]  # each format adds its columns at the end
    insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    return db.executemany(insert, rows).rowcount == len(rows) and is_whole


def _select(old: sqlite3.Connection, query: str) -> tuple[list[tuple[Any, ...]], bool]:
    """The rows up to any damage, and whether there was none."""
    rows: list[tuple[Any, ...]] = []
    try:
        rows.extend(old.execute(query))
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return rows, False
    return rows, True


def repair(path: Path) -> tuple[Path | None, queries.Skipped]:
    """For the holder of the folder's lock. Gives where the original is kept, and what is lost."""
    # To find this out by trying would stop play for a long time, at every retry.
    if path.exists() and shutil.disk_usage(path.parent).free < 2 * path.stat().st_size:
        raise StorageError(f"{path} is damaged, and there is no room to repair it", "Free some space")
    with sound_copy(path) as copy:
        return database.put_in_place(path, files.pieces(copy.path), "damaged"), copy.skipped
