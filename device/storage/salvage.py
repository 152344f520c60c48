"""Carrying all that can be read of a damaged database into a sound one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from device.storage import codec, database, files, games
from device.storage.errors import Damaged, Unreadable, explained

_PAGE_BYTES = 4096
_LEAST_GAME_BYTES = 400
_PAGE_COUNT = slice(28, 32)
_TABLE_LEAF = 0x0D
"""The first byte of a page that holds rows of `games`. The other tables have no rowid, and so pages of another kind."""

Cells = tuple[Any, ...]


class Salvage(NamedTuple):
    image: bytes
    losses: dict[str, str]
    """What is known to be gone, and how much of it."""


def salvage(path: Path) -> Salvage:
    with closing(database.in_memory(database.blank_image())) as db:
        with explained(path):
            losses = _carry_over(database.image_of(path), path, db)
        database.migrate(db, 1)  # the old format may be unknown, and this does no harm to rows of a later one
        return Salvage(db.serialize(), losses)


def _carry_over(image: bytes, path: Path, db: sqlite3.Connection) -> dict[str, str]:
    db.execute("ATTACH ':memory:' AS old")
    db.deserialize(_mended(image, path), name="old")
    losses = {}
    if not _copy_rows(db, "settings"):
        losses["settings and saved names"] = "some may be lost"
    if not _copy_rows(db, "games"):
        _insert(db, "games", list(_games_on_loose_pages(image)))
    known = {*games.game_ids(db), *(row[0] for row in _select(db, "SELECT DISTINCT game FROM old.results")[0])}
    ids = {game_id for game_id in known if type(game_id) is int}
    # Ids have no gaps, so the range names even the games of which nothing is left. The highest id may be rubbish.
    for game_id in sorted(ids.union(range(1, min(max(ids, default=0), len(image) // _LEAST_GAME_BYTES)))):
        if loss := _carry_game(db, game_id):
            losses[games.subject(game_id)] = loss
    db.execute("DETACH old")
    return losses


def _mended(image: bytes, path: Path) -> bytearray:
    """Enough for SQLite to open it. The first page holds only the header and the schema, so a blank one will do."""
    blank = database.blank_image()
    mended = bytearray(image)
    mended += bytes(max(len(blank) - len(image), -len(image) % _PAGE_BYTES))
    for first_page in (mended[:_PAGE_BYTES], blank[:_PAGE_BYTES]):
        mended[:_PAGE_BYTES] = first_page
        mended[files.LOG_MODE] = files.USES_JOURNAL
        mended[_PAGE_COUNT] = (len(mended) // _PAGE_BYTES).to_bytes(4)  # SQLite reads none of a file that is cut short
        with suppress(Damaged), closing(database.in_memory(mended)) as db:
            if database.format_of(db, path):
                break
    return mended


def _games_on_loose_pages(image: bytes) -> Iterator[Cells]:
    """Finds games whose page no longer hangs in its tree, by making it the whole table of a blank database."""
    blank = database.blank_image()
    for start in range(_PAGE_BYTES, len(image) - _PAGE_BYTES + 1, _PAGE_BYTES):
        if image[start] == _TABLE_LEAF:
            grafted = blank[:_PAGE_BYTES] + image[start : start + _PAGE_BYTES] + blank[2 * _PAGE_BYTES :]
            with closing(database.in_memory(grafted)) as db:
                yield from _select(db, "SELECT * FROM games")[0]


def _carry_game(db: sqlite3.Connection, game_id: int) -> str:
    """Copies a game's actions and results, and says what is lost of it."""
    has_results = bool(_copy_part(db, "results", game_id))
    if not db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchall():
        return "only its place in the records is left" if has_results else "it is lost"
    has_actions = _copy_part(db, "actions", game_id) is not None
    if has_actions and has_results:
        return ""
    if has_results:
        db.execute("INSERT INTO actions VALUES (?, 0, ?)", (game_id, codec.LOST_ACTIONS))
        return "its actions are lost"
    if has_actions:
        with suppress(Unreadable):
            games.write_results(db, game_id, games.read_game(db, game_id).replayed().history)
            return ""
    games.delete_game(db, game_id)
    return "it is lost"


def _copy_part(db: sqlite3.Connection, table: str, game_id: int) -> int | None:
    """Copies all of one game's rows and says how many, or else copies none."""
    try:
        return db.execute(f"INSERT INTO main.{table} SELECT * FROM old.{table} WHERE game = ?", (game_id,)).rowcount
    except sqlite3.DatabaseError:
        return None


def _copy_rows(db: sqlite3.Connection, table: str) -> bool:
    """Copies a table up to any damage, and says whether that was all of it."""
    rows, whole = _select(db, f"SELECT * FROM old.{table}")
    return _insert(db, table, rows) and whole


def _select(db: sqlite3.Connection, query: str) -> tuple[list[Cells], bool]:
    """The rows up to any damage, and whether there was none."""
    rows: list[Cells] = []
    try:
        rows.extend(db.execute(query))
    except sqlite3.DatabaseError:
        return rows, False
    return rows, True


def _insert(db: sqlite3.Connection, table: str, rows: list[Cells]) -> bool:
    """False if the schema refused any."""
    if not rows:
        return True
    marks = ", ".join("?" * len(rows[0]))
    return db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows).rowcount == len(rows)
