"""The records and rankings, added up from the results.

The sums of all but the latest games are kept in `totals`, so that 10,000 games read as quickly as ten. That row is only
a cache: whenever it is missing or does not match its checksum, everything is added up again.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from device.saves import queries
from device.state.messages import RecordsReport
from device.state.people import People, PersonStatus, with_id
from device.state.rankings import Ranking, Rankings, When, ranked
from farkle.players import LEVELS, translatable
from farkle.tally import Record, Records, Tally

_LAST = 2**62
_COMPUTER = f"kind IN ({', '.join(repr(str(level)) for level in LEVELS)})"
# Games and wins count finished games, each once however many seats a person had. Turns count in every game.
_SUMS = f"""
SELECT CAST(coalesce(season, 0) AS INTEGER) AS period, CASE WHEN {_COMPUTER} THEN NULL ELSE {{person}} END AS who,
    CAST(min(name) AS TEXT), {_COMPUTER} AS computer, count(DISTINCT CASE WHEN finished THEN game END), total(won),
    total(turns), total(farkles), total(banked), max(CAST(best_turn AS INTEGER)), max(CAST(biggest_loss AS INTEGER)),
    total(hot_dice)
FROM results LEFT JOIN games ON id = game WHERE game > ? AND game <= ? AND {{condition}}
GROUP BY period, coalesce(who, key), computer HAVING total(turns) + total(finished) > 0
"""
_FACES = f"SELECT {', '.join(f'total(face{face})' for face in range(1, 7))} FROM games WHERE id > ? AND id <= ?"


class _Sums(NamedTuple):
    last_game: int
    faces: list[int]
    rows: list[tuple[int, Record]]
    """Each with its season."""


def read_report(db: sqlite3.Connection, now: When) -> RecordsReport:
    people = queries.read_people(db)[0]
    sums = _summed(db, people, _LAST)
    earlier = db.execute("SELECT id FROM games WHERE evening < ? ORDER BY id DESC LIMIT 1", (now.evening,)).fetchone()
    tonight = _rows(db, people, earlier[0] if earlier else 0, _LAST, f"evening = {now.evening:d}")

    def season(number: int) -> Ranking:
        return _ranking(number, [record for period, record in sums.rows if period == number], people)

    past = sorted({period for period, _record in sums.rows} - {0, now.season}, reverse=True)
    evening = _ranking(now.evening, [record for _season, record in tonight], people)
    everyone = _by_player(record for _season, record in sums.rows)
    players = sorted(
        _as_named_today(everyone, people), key=lambda each: (-each.wins, -each.games, each.name.casefold())
    )
    records = Records(sum(record.wins for record in everyone), tuple(players), tuple(sums.faces))
    return RecordsReport(records, Rankings(evening, season(now.season), tuple(map(season, past))))


def finished_games(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM results WHERE won").fetchone()[0])


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """The last two games stay out, because undo can still change them."""
    people, last_game = queries.read_people(db)[0], queries.free_game_id(db) - 3
    if last_game > _cached(db, people).last_game:
        sums = _summed(db, people, last_game)
        rows = [
            [season, r.person, r.name, r.computer, r.games, r.wins, *vars(r.tally).values()] for season, r in sums.rows
        ]
        text = json.dumps([sums.faces, rows])
        db.execute("REPLACE INTO totals VALUES (1, ?, ?, ?)", (last_game, text, _checksum(last_game, text, people)))


def _cached(db: sqlite3.Connection, people: People) -> _Sums:
    for last_game, text, checksum in db.execute("SELECT last_game, sums, checksum FROM totals").fetchall():
        if checksum == _checksum(last_game, text, people):
            faces, rows = json.loads(text)
            return _Sums(last_game, faces, [_record(*row) for row in rows])
    return _Sums(0, [0] * 6, [])


def _checksum(last_game: int, text: str, people: People) -> int:
    """It covers the merges too, since two who are merged may have sat in one game."""
    return zlib.crc32(f"{last_game} {text} {_merged_person(people)}".encode())


def _merged_person(people: People) -> str:
    merged = ((each.id, with_id(people, each.id)) for each in people.values() if each.same_as)
    cases = "".join(f"WHEN person = {old} THEN {new.id} " for old, new in merged if new)
    return f"CASE {cases}WHEN typeof(person) = 'integer' THEN person END"


def _summed(db: sqlite3.Connection, people: People, last_game: int) -> _Sums:
    cached = _cached(db, people)
    faces = zip(cached.faces, db.execute(_FACES, (cached.last_game, last_game)).fetchone(), strict=True)
    seasons: dict[int, list[Record]] = {}
    for season, record in cached.rows + _rows(db, people, cached.last_game, last_game):
        seasons.setdefault(season, []).append(record)
    rows = [(season, record) for season, records in seasons.items() for record in _by_player(records)]
    return _Sums(last_game, [old + int(new) for old, new in faces], rows)


def _rows(
    db: sqlite3.Connection, people: People, after: int, last: int, condition: str = "1"
) -> list[tuple[int, Record]]:
    query = _SUMS.format(person=_merged_person(people), condition=condition)
    return [_record(*row) for row in db.execute(query, (after, last)).fetchall()]


def _record(season: int, person: int | None, name: str, computer: int, *counts: Any) -> tuple[int, Record]:
    games, wins, *tally = (int(count or 0) for count in counts)
    return season, Record(translatable(name or ""), games, wins, Tally(*tally), bool(computer), person=person)


def _by_player(records: Iterable[Record]) -> list[Record]:
    found: dict[object, Record] = {}
    for new in records:
        old = found.get(key := new.person or (new.name.casefold(), new.computer))
        found[key] = (
            old._replace(games=old.games + new.games, wins=old.wins + new.wins, tally=old.tally + new.tally)
            if old
            else new
        )
    return list(found.values())


def _as_named_today(records: Iterable[Record], people: People) -> Iterable[Record]:
    for record in records:
        if (person := with_id(people, record.person)) is None:
            yield record
        elif person.status is not PersonStatus.DELETED:
            yield record._replace(name=person.player.name, forgotten=person.status is PersonStatus.FORGOTTEN)


def _ranking(number: int, records: list[Record], people: People) -> Ranking:
    places = ranked(list(_as_named_today(_by_player(records), people)))
    return Ranking(number, sum(record.wins for record in records), places)
