"""Games as rows."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from device.messages import SaveGame
from device.storage import codec
from device.storage.errors import Unreadable
from farkle import DiceError, History, PlayerError, Presence, Refusal, new_game
from farkle.tally import faces_thrown, tallies

RESULT_COLUMNS = ("name", "kind", "score", "won", "turns", "farkles", "banked", "best_turn", "biggest_loss", "hot_dice")


class StoredGame(NamedTuple):
    """One game's rows, with their JSON still as text."""

    id: int
    started: str
    state: str
    rules: str
    players: str
    actions: Sequence[str]

    @property
    def actions_lost(self) -> bool:
        return list(self.actions) == [codec.LOST_ACTIONS]

    def replayed(self) -> SaveGame:
        try:
            start = new_game(codec.PLAYERS.load(self.players), codec.RULES.form.load(self.rules))
            history = History.replay(start, map(codec.load_action, self.actions))
        except (Refusal, DiceError, PlayerError) as error:
            raise Unreadable(f"it cannot be replayed: {error}") from error
        return SaveGame(self.id, history, self.state == "abandoned")

    def check(self) -> None:
        """Reads all of its JSON. That finds less than a replay, in a fraction of the time."""
        codec.PLAYERS.load(self.players)
        codec.RULES.form.load(self.rules)
        for action in self.actions:
            codec.load_action(action)


def game_ids(db: sqlite3.Connection, most: int = -1) -> list[int]:
    """Newest first. Games are ordered by id and never by date, because most Pis have no clock."""
    return [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id DESC LIMIT ?", (most,))]


def next_game_id(db: sqlite3.Connection) -> int:
    """Past any results that outlived their game, too."""
    last = "SELECT max(id) AS id FROM games UNION SELECT max(game) FROM results WHERE typeof(game) = 'integer'"
    return int(db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM ({last})").fetchone()[0])


def read_game(db: sqlite3.Connection, game_id: int) -> StoredGame:
    row = db.execute("SELECT started, state, rules, players FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None or not all(type(text) is str for text in row):
        raise Unreadable("its row is missing or spoilt")
    actions = db.execute("SELECT number, action FROM actions WHERE game = ? ORDER BY number", (game_id,)).fetchall()
    if [number for number, _ in actions] != list(range(len(actions))):
        raise Unreadable("an action is missing")
    started, state, rules, players = row
    return StoredGame(game_id, started, state, rules, players, [action for _, action in actions])


def read_last_games(db: sqlite3.Connection) -> tuple[list[SaveGame], dict[str, str]]:
    """The last game and then, if nobody has thrown in it, the one before. Also what was skipped, and why."""
    games = []
    for game_id in game_ids(db, most=2):
        try:
            if (stored := read_game(db, game_id)).actions_lost:
                break
            games.append(stored.replayed())
        except Unreadable as error:
            return games, {subject(game_id): str(error)}
        if games[-1].history.begun:
            break
    return games, {}


def subject(game_id: int) -> str:
    return f"game {game_id}"


def holds_start_of(db: sqlite3.Connection, game_id: int, history: History) -> bool:
    """Whether a row is an earlier state of this very game, so that writing over it would lose nothing."""
    if not db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchall():  # damage may have left its results
        names = [name for (name,) in db.execute("SELECT name FROM results WHERE game = ? ORDER BY seat", (game_id,))]
        return names == [seat.name for seat in history.game.seats]
    try:
        stored = read_game(db, game_id)
        earlier = (stored._replace(actions=()) if stored.actions_lost else stored).replayed().history
    except Unreadable:
        return False
    return earlier == History(history.start, history.steps[: len(earlier.steps)])


def write_game(db: sqlite3.Connection, game_id: int, save: SaveGame, unchanged: int) -> None:
    """The first `unchanged` actions are on disk already. Writing the same game twice does no harm."""
    history, game = save.history, save.history.game
    state = "finished" if game.is_over else "abandoned" if save.abandoned else "unfinished"
    rules, players = codec.RULES.form.dump(game.rules), codec.PLAYERS.dump(seat.player for seat in history.start.seats)
    db.execute(
        "REPLACE INTO games VALUES (?1, coalesce((SELECT started FROM games WHERE id = ?1),"
        " datetime('now', 'localtime')), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (game_id, state, rules, players, *faces_thrown(history)),
    )
    db.execute("DELETE FROM actions WHERE game = ? AND number >= ?", (game_id, unchanged))
    db.executemany(
        "INSERT INTO actions VALUES (?, ?, ?)",
        [(game_id, n, codec.dump_action(step.action)) for n, step in enumerate(history.steps[unchanged:], unchanged)],
    )
    write_results(db, game_id, history)


def write_results(db: sqlite3.Connection, game_id: int, history: History) -> None:
    """Worked out from the actions, and stored so that the records need not replay every game."""
    game = history.game
    db.execute("DELETE FROM results WHERE game = ?", (game_id,))
    for index, (seat, tally) in enumerate(zip(game.seats, tallies(history), strict=True)):
        won = index == game.winner
        took_part = won or tally.turns > 0 or seat.presence is Presence.PLAYING
        who = game_id, index, seat.player.key, seat.name, seat.player.kind
        counts = tally.turns, tally.farkles, tally.banked, tally.best_turn, tally.biggest_loss, tally.hot_dice
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*who, seat.score, game.is_over and took_part, won, *counts),
        )


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    for table, column in (("games", "id"), ("actions", "game"), ("results", "game")):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))


def read_through(db: sqlite3.Connection, first_id: int, last_id: int) -> None:
    """Has SQLite visit every page of these games, so that it raises if one is damaged."""
    for table, key, text in (("games", "id", "players"), ("actions", "game", "action"), ("results", "game", "name")):
        query = f"SELECT max({text}) FROM {table} WHERE {key} BETWEEN ? AND ?"
        db.execute(query, (first_id, last_id)).fetchall()


def exported(db: sqlite3.Connection, stored: StoredGame, with_actions: bool) -> dict[str, Any]:
    query = f"SELECT {', '.join(RESULT_COLUMNS)} FROM results WHERE game = ? ORDER BY seat"
    results = db.execute(query, (stored.id,)).fetchall()
    if not results or any(list(map(type, result)) != [str, str, *[int] * 8] for result in results):
        raise Unreadable("its results are missing or spoilt")
    players = [dict(zip(RESULT_COLUMNS, result, strict=True)) for result in results]
    game = {"game": stored.id, "started": stored.started, "state": stored.state, "rules": codec.parse(stored.rules)}
    game["winner"] = next((player["name"] for player in players if player["won"]), None)
    game["players"] = [player | {"won": bool(player["won"])} for player in players]
    return game | ({"actions": codec.parse(f"[{','.join(stored.actions)}]")} if with_actions else {})
