"""Games, people and settings as rows. A row that cannot be read is skipped, and never overwritten."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from device.saves import codec
from device.saves.errors import Unreadable
from device.state.messages import SaveGame
from device.state.people import Person
from device.state.rankings import When
from device.state.settings import Settings
from farkle import DiceError, History, PlayerError, Presence, Refusal, new_game
from farkle.tally import faces_thrown, tallies

RESULT_COLUMNS = ("name", "kind", "score", "won", "turns", "farkles", "banked", "best_turn", "biggest_loss", "hot_dice")
Skipped = dict[str, str]
"""What could not be read, and why."""

_REPORTED = "reported"
_RETIRED_SETTINGS = ("rules_before_bonus",)
"""Earlier versions saved these, so they are no sign of damage."""
_SAVED_NAMES = {field: name for name, (field, _) in codec.SETTINGS.items()}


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


def read_game(db: sqlite3.Connection, game_id: int) -> StoredGame:
    row = db.execute(
        "SELECT started, state, rules, players, action_count, evening, season FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None or not all(type(text) is str for text in row[:4]):
        raise Unreadable("its row is missing or spoilt")
    started, state, rules, players, action_count, *when = row
    actions = _actions(db, game_id)
    stored = StoredGame(
        game_id, started, state, rules, players, [text for _, text in actions], action_count is None, _when(*when)
    )
    is_whole = action_count in (None, len(actions)) or stored.actions_lost
    if not is_whole or [number for number, _ in actions] != list(range(len(actions))):
        raise Unreadable("an action is missing")
    return stored


def replayed(db: sqlite3.Connection, stored: StoredGame) -> History | None:
    """None if its actions are lost, or if an earlier version ended it otherwise than today's would."""
    if stored.actions_lost:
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
    """The last game and then, if nobody has thrown in it, the one before."""
    games: list[SaveGame] = []
    for game_id in sorted({free_game_id(db) - 1, *game_ids(db, most=2)} - {0}, reverse=True)[:2]:
        try:
            history = replayed(db, stored := read_game(db, game_id))
        except Unreadable as error:
            return games, {game_subject(game_id): str(error)}
        if history:
            games.append(SaveGame(game_id, history, stored.state == "abandoned", stored.when))
        if not history or history.begun:
            break
    return games, {}


def game_subject(game_id: int) -> str:
    return f"game {game_id}"


def write_game(db: sqlite3.Connection, save: SaveGame) -> None:
    """It looks at which actions are there already, since a commit that reported failure may have happened."""
    game_id, history, game = save.number, save.history, save.history.game
    actions = list(enumerate(map(codec.dump_action, history.actions)))
    row = {
        "id": game_id,
        "started": db.execute(
            "SELECT coalesce((SELECT started FROM games WHERE id = ?), datetime('now', 'localtime'))", (game_id,)
        ).fetchone()[0],
        "state": "finished" if game.is_over else "abandoned" if save.abandoned else "unfinished",
        "rules": codec.RULES.dump(game.rules),
        "players": codec.PLAYERS.dump([seat.player for seat in history.start.seats]),
        "action_count": len(actions),
        **save.when._asdict(),
    }
    _replace(db, "games", row | {f"face{face}": times for face, times in enumerate(faces_thrown(history), 1)})
    stored = set(_actions(db, game_id))
    db.execute("DELETE FROM actions WHERE game = ? AND number >= ?", (game_id, len(actions)))
    db.executemany(
        "REPLACE INTO actions VALUES (?, ?, ?)", [(game_id, *each) for each in actions if each not in stored]
    )
    write_results(db, game_id, history)


def write_results(db: sqlite3.Connection, game_id: int, history: History) -> None:
    """Worked out from the actions, and stored so that the records need not replay every game."""
    game = history.game
    db.execute("DELETE FROM totals WHERE last_game >= ?", (game_id,))
    db.execute("DELETE FROM results WHERE game = ?", (game_id,))
    for index, (seat, tally) in enumerate(zip(game.seats, tallies(history), strict=True)):
        player, won = seat.player, index == game.winner
        took_part = won or tally.turns > 0 or seat.presence is Presence.PLAYING
        who = {"person": player.person, "key": player.key, "name": player.name, "kind": player.kind}
        outcome = {"score": seat.score, "finished": game.is_over and took_part, "won": won}
        _replace(db, "results", {"game": game_id, "seat": index} | who | outcome | vars(tally))


def read_results(db: sqlite3.Connection, game_id: int) -> list[dict[str, Any]]:
    query = f"SELECT seat, {', '.join(RESULT_COLUMNS)} FROM results WHERE game = ? ORDER BY seat"
    rows = db.execute(query, (game_id,)).fetchall()
    is_sound = all(
        row[0] == seat and list(map(type, row[1:])) == [str, str, *[int] * 8] for seat, row in enumerate(rows)
    )
    if not (rows and is_sound):
        raise Unreadable("its results are missing or spoilt")
    return [dict(zip(RESULT_COLUMNS, row[1:], strict=True)) for row in rows]


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    for table, column in (("games", "id"), ("actions", "game"), ("results", "game")):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))
    db.execute("DELETE FROM totals WHERE last_game >= ?", (game_id,))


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


def last_played(db: sqlite3.Connection) -> When:
    """Of the latest game in which anything was done."""
    query = "SELECT evening, season FROM games WHERE action_count IS NOT 0"
    return _when(*db.execute(f"{query} ORDER BY id DESC LIMIT 1").fetchone() or (0, 1))


def _when(evening: object, season: object) -> When:
    """A spoilt number costs a game only its place in one table."""
    return When(*(n if type(n) is int and least <= n <= 10**6 else least for n, least in ((evening, 0), (season, 1))))


def read_settings(db: sqlite3.Connection, configured: Settings) -> tuple[Settings, Skipped]:
    """A choice made in the menus stands until the config file's own value changes: the later decision wins."""
    chosen, skipped = {}, {}
    for name, value, then in db.execute("SELECT name, value, configured FROM settings").fetchall():
        try:
            if name in codec.SETTINGS:
                field, form = codec.SETTINGS[name]
                choice = form.load(value)
                if form.load(then) == getattr(configured, field):
                    chosen[field] = choice
            elif name not in (_REPORTED, *_RETIRED_SETTINGS):
                raise Unreadable("there is no such setting")
        except Unreadable as error:
            skipped[setting_subject(name)] = str(error)
    return replace(configured, **chosen), skipped


def setting_subject(name: str) -> str:
    return f"setting {name!r}"


def write_setting(db: sqlite3.Connection, field: str, value: Any, configured: Settings) -> None:
    name = _SAVED_NAMES[field]
    form = codec.SETTINGS[name][1]
    try:
        for text in db.execute("SELECT value, configured FROM settings WHERE name = ?", (name,)).fetchone() or ():
            form.load(text)
    except Unreadable:
        taken = {row_name for (row_name,) in db.execute("SELECT name FROM settings")}
        free = next(other for number in count(1) if (other := f"{name}.unreadable-{number}") not in taken)
        db.execute("UPDATE settings SET name = ? WHERE name = ?", (free, name))
        add_reported(db, {setting_subject(free)})
    db.execute(
        "REPLACE INTO settings VALUES (?, ?, ?)", (name, form.dump(value), form.dump(getattr(configured, field)))
    )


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
