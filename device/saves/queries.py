"""Games, people and settings as rows. A row that cannot be read is skipped, and never overwritten."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from device.saves import codec
from device.saves.errors import Unreadable
from device.state.book import PaperGame, Period
from device.state.messages import SaveGame
from device.state.people import Person
from device.state.rankings import When
from device.state.settings import Settings
from farkle import DiceError, History, Player, PlayerError, Refusal, Rules, new_game
from farkle.fairness import thrown
from farkle.players import LEVELS
from farkle.seat import Presence
from farkle.solo import feat
from farkle.tally import Tally, faces_thrown, member_tallies

RESULT_COLUMNS = ("name", "kind", "score", "won", "turns", "farkles", "banked", "best_turn", "biggest_loss", "hot_dice")
UNSTRUCK = "results LEFT JOIN games ON id = game WHERE struck IS NOT 1"
"""Results can outlive their game's row."""
IS_COMPUTER = f"kind IN ({', '.join(repr(str(level)) for level in LEVELS)})"
_TOOK_PART = "FROM results AS other WHERE other.game = results.game AND (finished OR turns)"
COUNT_THE_TABLE = f"""
UPDATE results SET sides = (SELECT count(DISTINCT iif(team, -team, seat)) {_TOOK_PART}),
    persons = (SELECT count(DISTINCT coalesce(person, key)) {_TOOK_PART} AND NOT {IS_COMPUTER}) WHERE
"""
"""Notes in each result how many seats and how many people took part in its game. A condition follows."""
Skipped = dict[str, str]
"""What could not be read, and why."""

_REPORTED = "reported"


class StoredGame(NamedTuple):
    """One game's rows, with their JSON still as text."""

    id: int
    started: str
    state: str
    rules: str
    players: str
    actions: Sequence[str]
    is_from_earlier_format: bool
    when: When
    is_paper: bool
    is_struck: bool

    @property
    def actions_lost(self) -> bool:
        return list(self.actions) == [codec.LOST_ACTIONS]

    def check(self) -> None:
        """Reads all of its JSON. That finds less than a replay, in a fraction of the time."""
        codec.PLAYERS.load(self.players)
        codec.RULES.load(self.rules)
        for action in () if self.actions_lost else self.actions:
            codec.load_action(action)


def game_ids(db: sqlite3.Connection, most: int = -1) -> list[int]:
    """Newest first. Games are ordered by id and never by date, because most Pis have no clock."""
    return [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id DESC LIMIT ?", (most,))]


def free_game_id(db: sqlite3.Connection) -> int:
    """Past any results that outlived their game, too."""
    last = "SELECT max(id) AS id FROM games UNION SELECT max(game) FROM results WHERE typeof(game) = 'integer'"
    return int(db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM ({last})").fetchone()[0])


def read_game(db: sqlite3.Connection, game_id: int, with_actions: bool = True) -> StoredGame:
    columns = "started, state, rules, players, action_count, paper, struck, evening, season, guess"
    row = db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None or not all(type(text) is str for text in row[:4]):
        raise Unreadable("its row is missing or spoilt")
    started, state, rules, players, action_count, paper, struck, *period = row
    stored = StoredGame(
        game_id, started, state, rules, players, (), action_count is None, when(*period), paper == 1, struck == 1
    )
    if not with_actions:
        return stored
    actions = _actions(db, game_id)
    stored = stored._replace(actions=[text for _, text in actions])
    is_whole = action_count in (None, len(actions)) or stored.actions_lost
    if not is_whole or [number for number, _ in actions] != list(range(len(actions))):
        raise Unreadable("an action is missing")
    return stored


def replayed(db: sqlite3.Connection, stored: StoredGame) -> History | None:
    """None if it has no actions to replay, or if an earlier version ended it otherwise than today's would."""
    if stored.actions_lost or stored.is_paper:
        return None
    try:
        start = new_game(codec.PLAYERS.load(stored.players), codec.RULES.load(stored.rules))
        history = History.replay(start, map(codec.load_action, stored.actions))
    except (Refusal, DiceError, PlayerError) as error:
        if stored.is_from_earlier_format and isinstance(error, Refusal):
            return None
        raise Unreadable(f"it cannot be replayed: {error}") from error
    if not stored.is_from_earlier_format:
        return history
    game = history.game
    results = db.execute("SELECT score, won FROM results WHERE game = ? ORDER BY seat", (stored.id,)).fetchall()
    today = [(seat.score, index == game.winner) for index, seat in enumerate(game.seats)]
    return history if game.is_over == (stored.state == "finished") and results in ([], today) else None


def read_last_games(db: sqlite3.Connection) -> tuple[list[SaveGame], Skipped]:
    """The last game that was played on the console and then, if nobody has thrown in it, the one before."""
    games: list[SaveGame] = []
    ids = sorted({free_game_id(db) - 1, *game_ids(db, most=2)} - {0}, reverse=True)[:2]
    if ids and ids[0] == last_paper_game(db):
        ids = [game_id for (game_id,) in db.execute("SELECT id FROM games WHERE NOT paper ORDER BY id DESC LIMIT 1")]
    for game_id in ids:
        try:
            history = replayed(db, stored := read_game(db, game_id))
        except Unreadable as error:
            return games, {game_subject(game_id): str(error)}
        if history:
            games.append(SaveGame(game_id, history, stored.state == "abandoned", stored.when))
        if not history or history.begun:
            break
    return games, {}


def last_paper_game(db: sqlite3.Connection) -> int:
    """Only if no game was dealt after it. Otherwise 0."""
    last = db.execute("SELECT id, paper FROM games ORDER BY id DESC LIMIT 1").fetchone()
    return int(last[0]) if last and last[1] == 1 else 0


def game_subject(game_id: int) -> str:
    return f"game {game_id}"


def write_game(db: sqlite3.Connection, save: SaveGame) -> None:
    """It looks at which actions are there already, since a commit that reported failure may have happened."""
    game_id, history, game = save.number, save.history, save.history.game
    actions = list(enumerate(map(codec.dump_action, history.actions)))
    row = {
        "state": "finished" if game.is_over else "abandoned" if save.abandoned else "unfinished",
        "action_count": len(actions),
        "thrown": json.dumps([thrown(history, by_computers) for by_computers in (False, True)]),
        **{f"face{face}": times for face, times in enumerate(faces_thrown(history), 1)},
    }
    _write_game_row(db, save, history.start.rules, [each.player for each in history.start.players], row)
    stored = set(_actions(db, game_id))
    db.execute("DELETE FROM actions WHERE game = ? AND number >= ?", (game_id, len(actions)))
    db.executemany(
        "REPLACE INTO actions VALUES (?, ?, ?)", [(game_id, *each) for each in actions if each not in stored]
    )
    write_results(db, game_id, history)


def write_paper_game(db: sqlite3.Connection, game: PaperGame) -> None:
    row = {"state": "finished", "action_count": 0, "paper": True}
    _write_game_row(db, game, game.rules, [player for player, _score in game.scores], row)
    results = [
        _result(player, Tally()) | {"score": score, "finished": True, "won": at == game.winner}
        for at, (player, score) in enumerate(game.scores)
    ]
    _write_result_rows(db, game.number, results)


def _write_game_row(
    db: sqlite3.Connection, game: SaveGame | PaperGame, rules: Rules, players: list[Player], more: dict[str, Any]
) -> None:
    """A game keeps the time at which it was first written, and stays struck out."""
    row = {"rules": codec.RULES.dump(rules), "players": codec.PLAYERS.dump(players), "played": game.at_s, **more}
    row |= dict(zip(("evening", "season", "guess"), game.when, strict=True))
    db.execute(
        f"""INSERT INTO games (id, started, {", ".join(row)}) VALUES (?, datetime('now', 'localtime'){", ?" * len(row)})
        ON CONFLICT (id) DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in row)}""",
        (game.number, *row.values()),
    )


def write_results(db: sqlite3.Connection, game_id: int, history: History) -> None:
    """A row for each player, worked out from the actions, so that the records need not replay every game."""
    game, results = history.game, []
    for index, (seat, tallies) in enumerate(zip(game.seats, member_tallies(history), strict=True)):
        for (player, presence), tally in zip(seat.members, tallies, strict=True):
            is_there = not (seat.team and presence is Presence.LEFT)
            won = index == game.winner and is_there
            took_part = won or tally.turns > 0 or presence is Presence.PLAYING
            outcome = {"score": seat.score, "finished": game.is_over and took_part, "won": won, "feat": feat(history)}
            results.append(_result(player, tally) | outcome)
    _write_result_rows(db, game_id, results)


def _result(player: Player, tally: Tally) -> dict[str, Any]:
    who = {"person": player.person, "key": player.key, "name": player.name, "kind": player.kind, "team": player.team}
    return who | vars(tally)


def _write_result_rows(db: sqlite3.Connection, game_id: int, results: list[dict[str, Any]]) -> None:
    db.execute("DELETE FROM results WHERE game = ?", (game_id,))
    for index, result in enumerate(results):
        _replace(db, "results", {"game": game_id, "seat": index} | result)
    db.execute(f"{COUNT_THE_TABLE} game = ?", (game_id,))


def read_results(db: sqlite3.Connection, game_id: int) -> list[dict[str, Any]]:
    columns = *RESULT_COLUMNS, "team", "person"
    rows = db.execute(
        f"SELECT seat, {', '.join(columns)} FROM results WHERE game = ? ORDER BY seat", (game_id,)
    ).fetchall()
    is_sound = all(
        row[0] == seat and list(map(type, row[1:-1])) == [str, str, *[int] * 9] for seat, row in enumerate(rows)
    )
    if not (rows and is_sound):
        raise Unreadable("its results are missing or spoilt")
    return [dict(zip(columns, row[1:], strict=True)) for row in rows]


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    for table, column in (("games", "id"), ("actions", "game"), ("results", "game")):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))


def read_people(db: sqlite3.Connection) -> tuple[dict[int, Person], Skipped]:
    people, skipped = {}, {}
    for row in db.execute(f"SELECT {', '.join(codec.PERSON_COLUMNS)} FROM people").fetchall():
        try:
            people[row[0]] = codec.load_person(*row)
        except Unreadable as error:
            skipped[f"person {row[0]}"] = str(error)
    return people, skipped


def write_people(db: sqlite3.Connection, people: Iterable[Person]) -> None:
    for person in people:
        _replace(db, "people", dict(zip(codec.PERSON_COLUMNS, codec.dump_person(person), strict=True)))


def free_person_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) + 1 FROM people").fetchone()[0])


def fingerprint(db: sqlite3.Connection) -> object:
    """Tells this file from one with other games or people, or from an earlier copy of itself."""
    last = free_game_id(db) - 1
    rows = (
        db.execute(query).fetchall() for query in (f"SELECT * FROM games WHERE id = {last}", "SELECT * FROM people")
    )
    return last, _actions(db, last), *rows


def last_finished(db: sqlite3.Connection, period: Period, before: int = 10**6) -> int:
    """The latest evening or season in which a game ended, or 0."""
    query = f"SELECT {period} FROM games WHERE {period} < ? AND state = 'finished' ORDER BY {period} DESC LIMIT 1"
    return next((max(int(number), 0) for (number,) in db.execute(query, (before,))), 0)


def last_move_s(db: sqlite3.Connection) -> int | None:
    """None if the clock had not been set. A game on paper may have been entered while the last one went on."""
    times = [played for (played,) in db.execute("SELECT played FROM games ORDER BY id DESC LIMIT 2")]
    return max(each for each in times if type(each) is int) if times and type(times[0]) is int else None


def when(evening: object, season: object, guess: object) -> When:
    """A spoilt number costs a game only its place in one table."""

    def sound(number: object, least: int) -> int:
        return number if type(number) is int and least <= number <= 10**6 else least

    return When(sound(evening, 0), sound(season, 1), guess == 1)


def read_settings(db: sqlite3.Connection, configured: Settings) -> tuple[Settings, Skipped]:
    """A choice made in the menus stands until the config file's own value changes: the later decision wins."""
    chosen, skipped = {}, {}
    for name, value, then in db.execute("SELECT name, value, configured FROM settings").fetchall():
        try:
            if name in codec.SETTINGS:
                choice, earlier = map(codec.SETTINGS[name].load, (value, then))
                if earlier == getattr(configured, name):
                    chosen[name] = choice
            elif name != _REPORTED:
                raise Unreadable("there is no such setting")
        except Unreadable as error:
            skipped[setting_subject(name)] = str(error)
    return replace(configured, **chosen), skipped


def setting_subject(name: str) -> str:
    return f"setting {name!r}"


def write_setting(db: sqlite3.Connection, name: str, value: Any, configured: Settings) -> None:
    form = codec.SETTINGS[name]
    try:
        for text in db.execute("SELECT value, configured FROM settings WHERE name = ?", (name,)).fetchone() or ():
            form.load(text)
    except Unreadable:
        taken = {row_name for (row_name,) in db.execute("SELECT name FROM settings")}
        free = next(other for number in count(1) if (other := f"{name}.unreadable-{number}") not in taken)
        db.execute("UPDATE settings SET name = ? WHERE name = ?", (free, name))
        add_reported(db, {setting_subject(free)})
    db.execute("REPLACE INTO settings VALUES (?, ?, ?)", (name, form.dump(value), form.dump(getattr(configured, name))))


def read_reported(db: sqlite3.Connection) -> set[str]:
    """The skipped rows that the panel has told of. A family need not hear of one at every start."""
    with suppress(Unreadable):
        for (text,) in db.execute("SELECT value FROM settings WHERE name = ?", (_REPORTED,)).fetchall():
            return set(codec.SUBJECTS.load(text))
    return set()


def add_reported(db: sqlite3.Connection, subjects: set[str]) -> None:
    text = codec.SUBJECTS.dump(sorted(read_reported(db) | subjects))
    db.execute("REPLACE INTO settings VALUES (?, ?, '[]')", (_REPORTED, text))


def _actions(db: sqlite3.Connection, game_id: int) -> list[tuple[int, str]]:
    return db.execute("SELECT number, action FROM actions WHERE game = ? ORDER BY number", (game_id,)).fetchall()


def _replace(db: sqlite3.Connection, table: str, row: dict[str, Any]) -> None:
    db.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", tuple(row.values()))
