"""Looking things up in the book of games. A list reads only the rows that it shows."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, cast

from device.saves import codec, database, files, queries, records
from device.saves.errors import StorageError, Unreadable
from device.state.book import EVENINGS_AT_ONCE, ListedEvening, Lookup, PastEvening, PastGame, Result, SetAside
from device.state.people import People, with_id
from farkle.dice import FACES
from farkle.fairness import Thrown
from farkle.players import name_for_team, translatable

_LISTED = "(state = 'finished' OR state = 'abandoned' AND action_count IS NOT 0)"
_MOST_GAMES = 200
"""Of an evening. Only the games from before evenings were counted come to more."""


def look_up(folder: Path, lookup: Lookup) -> Any:
    """Any thread may call it."""
    what, number = lookup
    if what == "set aside":
        return tuple(sorted(_set_aside(folder), key=lambda saves: -saves.number))
    with database.reading(folder / files.FILE_NAME) as db:
        match what:
            case "evenings":
                return evenings(db, number)
            case "evening":
                return evening(db, number)
            case "season":
                return records.read_ranking(db, "season", number)
            case "game":
                return game(db, number)
            case "dice":
                return dice(db)


def evenings(db: sqlite3.Connection, before: int, most: int = EVENINGS_AT_ONCE + 1) -> tuple[ListedEvening, ...]:
    """The latest first."""
    query = f"""SELECT evening, min(season), max(guess), count(*), max(played) FROM games
        WHERE evening < ? AND {_LISTED} GROUP BY evening ORDER BY evening DESC LIMIT ?"""
    return tuple(
        ListedEvening(queries.when(*row[:3]), row[3], _date(row[4])) for row in db.execute(query, (before, most))
    )


def evening(db: sqlite3.Connection, number: int) -> PastEvening:
    people, ranking = queries.read_people(db)[0], records.read_ranking(db, "evening", number)
    query = f"SELECT id FROM games WHERE evening = ? AND {_LISTED} ORDER BY id DESC LIMIT {_MOST_GAMES}"
    games = (_result(db, game_id, people) for (game_id,) in reversed(db.execute(query, (number,)).fetchall()))
    earlier = db.execute("SELECT max(season) FROM games WHERE evening = ? AND state = 'finished'", (ranking.follows,))
    return PastEvening(ranking, tuple(filter(None, games)), (number and earlier.fetchone()[0]) or 0)


def game(db: sqlite3.Connection, number: int) -> PastGame | None:
    if found := _result(db, number, queries.read_people(db)[0]):
        with suppress(Unreadable):
            return found._replace(history=queries.replayed(db, queries.read_game(db, number)))
    return found


def dice(db: sqlite3.Connection) -> tuple[Thrown, Thrown]:
    """People's, and computers'. An earlier format did not tell them apart, so its games count if no computer sat."""
    has_no_computer = f"NOT EXISTS (SELECT 1 FROM results WHERE game = id AND {queries.IS_COMPUTER})"
    faces = ", ".join(f"total(face{face})" for face in FACES)
    earlier = db.execute(f"SELECT {faces} FROM games WHERE thrown IS NULL AND NOT struck AND {has_no_computer}")
    people, computers = Thrown(tuple(map(int, earlier.fetchone()))), Thrown()
    for (text,) in db.execute("SELECT thrown FROM games WHERE thrown IS NOT NULL AND NOT struck"):
        with suppress(Unreadable, TypeError, ValueError):  # a spoilt row
            own, theirs = (Thrown(*each) for each in codec.parse(text))
            people, computers = people.plus(own), computers.plus(theirs)
    return people, computers


def _result(db: sqlite3.Connection, number: int, people: People) -> PastGame | None:
    try:
        stored, rows = queries.read_game(db, number, with_actions=False), queries.read_results(db, number)
    except Unreadable:
        return None
    sides: dict[int, list[dict[str, Any]]] = {}
    for at, row in enumerate(rows):
        sides.setdefault(-row["team"] or at, []).append(row)
    order = sorted(sides.values(), key=lambda side: (not any(row["won"] for row in side), -side[0]["score"]))
    results: list[Result] = []
    for count, side in enumerate(order, 1):
        is_level = count > 1 + (stored.state == "finished") and results[-1].score == side[0]["score"]
        winners = [row for row in side if row["won"]]  # whoever left a team did not win with it
        names = tuple(dict.fromkeys(name_today(row, people) for row in winners or side))
        name = name_for_team(side[0]["team"], names)
        members = () if name == "+".join(names) else names
        results.append(Result(results[-1].rank if is_level else count, name, side[0]["score"], members))
    return PastGame(number, stored.when, tuple(results), stored.state == "finished", stored.is_paper, stored.is_struck)


def name_today(result: dict[str, Any], people: People) -> str:
    person = with_id(people, result["person"])
    return person.player.name if person else translatable(result["name"])


def _date(played_s: object) -> str:
    with suppress(TypeError, ValueError, OverflowError, OSError):  # the clock had not been set, or the row is spoilt
        return date.fromtimestamp(cast(int, played_s)).isoformat()
    return ""


def _set_aside(folder: Path) -> Iterator[SetAside]:
    for path in folder.glob(f"{files.FILE_NAME}.replaced-*"):
        if (number := path.name.partition("-")[2]).isdecimal():
            with suppress(StorageError), database.reading(path) as db:
                if queries.game_ids(db, most=1):
                    yield SetAside(path, int(number), records.finished_games(db))
