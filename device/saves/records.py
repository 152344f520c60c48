"""The records and the ranked tables, added up from the results."""

import sqlite3
from collections.abc import Iterator

from device.saves import queries
from device.saves.feats import read_feats
from device.saves.queries import IS_COMPUTER, UNSTRUCK
from device.state.book import Period
from device.state.messages import RecordsReport
from device.state.people import People, PersonStatus, with_id
from device.state.rankings import Ranking, Rankings, When, ranked
from farkle.dice import FACES
from farkle.players import translatable
from farkle.tally import Record, Records, Tally

_COUNTS_IN_A_TABLE = "state = 'finished' AND sides > 1 AND persons > 1"
# A game counts once however many seats a person had, and not if it was played alone. Turns count in every game.
_SUMS = f"""
SELECT iif({IS_COMPUTER}, NULL, {{person}}) AS who, CAST(min(name) AS TEXT), {IS_COMPUTER} AS computer,
    max(iif(feat = 'challenge', CAST(score AS INTEGER), NULL)),
    count(DISTINCT iif(finished AND sides > 1, game, NULL)), count(DISTINCT iif(won AND sides > 1, game, NULL)),
    total(turns), total(farkles), total(banked), max(CAST(best_turn AS INTEGER)), max(CAST(biggest_loss AS INTEGER)),
    total(hot_dice)
FROM {UNSTRUCK} AND {{condition}} GROUP BY coalesce(who, key), computer HAVING total(turns) + total(finished) > 0
"""
_FACES = f"SELECT {', '.join(f'total(face{face})' for face in FACES)} FROM games WHERE NOT struck"


def read_report(db: sqlite3.Connection, now: When) -> RecordsReport:
    rankings = Rankings(read_ranking(db, "evening", now.evening), read_ranking(db, "season", now.season))
    return RecordsReport(read_records(db), rankings, read_feats(db))


def read_records(db: sqlite3.Connection) -> Records:
    players = sorted(_records(db, "1"), key=lambda each: (-each.wins, -each.games, each.name.casefold()))
    return Records(_count(db, "won"), tuple(players), tuple(map(int, db.execute(_FACES).fetchone())))


def read_ranking(db: sqlite3.Connection, period: Period, number: int) -> Ranking:
    within = f"{period} = {number:d}"
    condition = f"{within} AND {_COUNTS_IN_A_TABLE}"
    is_guess = period == "evening" and db.execute(f"SELECT 1 FROM games WHERE {within} AND guess").fetchone()
    places = ranked(list(_records(db, condition)))
    return Ranking(number, _count(db, condition), places, bool(is_guess), queries.last_finished(db, period, number))


def finished_games(db: sqlite3.Connection) -> int:
    """All that the file holds, struck out or not."""
    return int(db.execute("SELECT count(DISTINCT game) FROM results WHERE won").fetchone()[0])


def merged_person(people: People) -> str:
    """SQL for a result's person, after any merge."""
    merged = ((each.id, with_id(people, each.id)) for each in people.values() if each.same_as)
    cases = "".join(f"WHEN person = {old} THEN {new.id} " for old, new in merged if new)
    return f"CASE {cases}WHEN typeof(person) = 'integer' THEN person END"


def _count(db: sqlite3.Connection, condition: str) -> int:
    return int(db.execute(f"SELECT count(DISTINCT game) FROM {UNSTRUCK} AND {condition}").fetchone()[0])


def _records(db: sqlite3.Connection, condition: str) -> Iterator[Record]:
    """Under the names of today."""
    people = queries.read_people(db)[0]
    query = _SUMS.format(person=merged_person(people), condition=condition)
    for who, name, computer, best_challenge, *counts in db.execute(query).fetchall():
        games, wins, *tally = (int(count or 0) for count in counts)
        record = Record(
            translatable(name or ""), games, wins, Tally(*tally), bool(computer), False, who, best_challenge
        )
        if (person := with_id(people, who)) is None:
            yield record
        elif person.status is not PersonStatus.DELETED:
            yield record._replace(name=person.player.name, forgotten=person.status is PersonStatus.FORGOTTEN)
