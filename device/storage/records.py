"""Each player's figures across games, with one record for one person whatever they have been called."""

import sqlite3
from collections.abc import Iterator
from itertools import pairwise

from device.settings import name_after
from device.storage import choices, games
from farkle.players import LEVELS
from farkle.tally import Record, Records, Tally

_RESULTS = f"""
SELECT min(name), kind IN ({", ".join(f"'{level}'" for level in LEVELS)}) AS computer,
    total(finished), total(won), total(turns), total(farkles), total(banked),
    max(CAST(best_turn AS INTEGER)), max(CAST(biggest_loss AS INTEGER)), total(hot_dice)
FROM results WHERE game > ? AND game <= ? GROUP BY key, computer HAVING total(turns) + total(finished) > 0
"""
_FACES = "SELECT total(face1), total(face2), total(face3), total(face4), total(face5), total(face6) FROM games"


def read_records(db: sqlite3.Connection) -> Records:
    """Games and wins count finished games. Turns count in every game."""
    found: dict[tuple[str, bool], Record] = {}
    for record in _records_between_changes(db):
        key = record.name.casefold(), record.computer
        found[key] = _joined(found[key], record) if key in found else record
    players = sorted(found.values(), key=lambda record: (-record.wins, -record.games, record.name.casefold()))
    (finished,) = db.execute("SELECT count(*) FROM results WHERE won").fetchone()
    return Records(finished, tuple(players), tuple(map(int, db.execute(_FACES).fetchone())))


def _records_between_changes(db: sqlite3.Connection) -> Iterator[Record]:
    """For each run of games with no change of name in it, everyone's figures under the name that they have now."""
    changes = [dated for dated in choices.read_name_changes(db) if dated.change.moves_records]
    for after, last in pairwise(sorted({0, *(dated.last_game for dated in changes), games.next_game_id(db)})):
        since = [change for change, last_game in changes if last_game >= last]
        for name, computer, *counts in db.execute(_RESULTS, (after, last)).fetchall():
            finished, wins, *tally = (int(count or 0) for count in counts)
            if name_now := str(name) if computer else name_after(since, str(name)):
                yield Record(name_now, finished, wins, Tally(*tally), bool(computer))


def _joined(earlier: Record, later: Record) -> Record:
    games_played, wins = earlier.games + later.games, earlier.wins + later.wins
    return Record(later.name, games_played, wins, earlier.tally + later.tally, later.computer)
