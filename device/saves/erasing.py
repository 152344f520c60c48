"""Taking the names of people whose records are deleted out of the games. The games stay, because others played."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from device.saves import codec, queries
from device.saves.errors import Unreadable
from device.state.people import PersonStatus, alias, with_id

_NAMING = """SELECT game, number, action FROM actions WHERE action LIKE '%"player":%'"""
_JSON = codec.Form(object)


def erase_names(db: sqlite3.Connection, only_game: int | None = None) -> None:
    if not db.execute("SELECT 1 FROM people WHERE status = ?", (PersonStatus.DELETED,)).fetchall():
        return
    people = queries.read_people(db)[0]
    aliases = {
        key: alias(key) for key in people if (with_id(people, key) or people[key]).status is PersonStatus.DELETED
    }
    db.executemany("UPDATE people SET name = ?2 WHERE id = ?1", aliases.items())
    scope = f"game = {only_game:d}" if only_game else "1"
    actions: dict[int, dict[int, str]] = {}
    for game, number, text in db.execute(f"{_NAMING} AND {scope}").fetchall():
        actions.setdefault(game, {})[number] = text
    theirs = f"SELECT game FROM results WHERE {scope} AND person IN ({', '.join(map(str, aliases))})"
    for game in {*actions, *(game for (game,) in db.execute(theirs))}:
        with suppress(Unreadable, TypeError, AttributeError, KeyError):  # a spoilt row
            _erase_in(db, game, actions.get(game, {}), aliases)
    db.executemany(f"UPDATE results SET name = ?2, key = ?2 WHERE person = ?1 AND {scope}", aliases.items())


def _erase_in(db: sqlite3.Connection, game: int, texts: Mapping[int, str], aliases: Mapping[int, str]) -> None:
    for players_text, is_without_ids in db.execute(
        "SELECT players, action_count IS NULL FROM games WHERE id = ?", (game,)
    ).fetchall():
        players, actions = codec.parse(players_text), {number: codec.parse(text) for number, text in texts.items()}
        seated = [*enumerate(players), *((action.get("seat"), action["player"]) for action in actions.values())]
        by_name = _ids_by_name(db, game, seated) if is_without_ids else {}
        for _seat, player in seated:
            player["name"] = aliases.get(player.get("person") or by_name.get(player["name"], 0), player["name"])
        db.execute("UPDATE games SET players = ? WHERE id = ?", (_JSON.dump(players), game))
        rows = [(_JSON.dump(action), game, number) for number, action in actions.items()]
        db.executemany("UPDATE actions SET action = ? WHERE game = ? AND number = ?", rows)


def _ids_by_name(db: sqlite3.Connection, game: int, seated: list[tuple[int, Any]]) -> dict[str, int]:
    """In a game from format 1 or 2, only the results say who sat in each seat."""
    found: dict[str, int] = {}
    for seat, name, person in db.execute("SELECT seat, name, person FROM results WHERE game = ?", (game,)).fetchall():
        found |= dict.fromkeys([name, *(player["name"] for at, player in seated if at == seat)], person)
    return found
