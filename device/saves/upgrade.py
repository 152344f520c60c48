"""Bringing the rows of earlier formats up to date. In formats 1 and 2 a person was a name, with a log of changes."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from device.saves import codec, erasing, queries
from device.saves.errors import Unreadable
from device.state.people import Person, PersonStatus, Rename, is_person, named
from farkle import History, Join, Player, PlayerError, SetPlayer
from farkle.solo import feat
from farkle.tally import tallies

_WENT_WITHOUT_A_TURN = """
UPDATE results SET finished = 0 WHERE finished AND NOT won AND turns = 0 AND (
    SELECT action FROM actions
    WHERE actions.game = results.game AND action LIKE '{"do":"presence","seat":' || results.seat || ',%'
    ORDER BY number DESC LIMIT 1) NOT LIKE '%"playing"}'
"""
_PACE_IN_WORDS = """
UPDATE OR IGNORE settings SET name = 'pace', value = iif(value = 'true', '"quick"', '"normal"'), configured = '"normal"'
WHERE name = 'quick_pace'
"""
_CORRECTED_GAMES = """SELECT DISTINCT game FROM actions WHERE action LIKE '{"do":"score"%'"""


@dataclass(frozen=True)
class _NameChange:
    """How format 2 noted a rename, a merge or, with no new name, a name that was forgotten."""

    old: str
    new: str | None
    records: bool = True
    """Whether the records went with the name."""
    at_table: bool = False


_NAME_CHANGES = codec.Form(tuple[tuple[_NameChange, int], ...])
"""Each with the last game that it is for."""
_SAVED_NAMES = codec.Form(tuple[tuple[Player, int], ...])
"""Each with the player's count of games."""


def rows(db: sqlite3.Connection, version: int) -> None:
    """For today's tables. It does no harm to rows that are newer than `version`."""
    if version < 2:
        db.execute(_WENT_WITHOUT_A_TURN)
    if version < 3:
        _count_corrections(db)
        names = _Names(db)
        db.create_function("person_of", 3, names.person_of)
        db.execute("UPDATE results SET person = person_of(game, name, kind) WHERE person IS NULL")
        for game_id in queries.game_ids(db, most=2):
            if history := _history(db, game_id):
                _identify_seats(db, game_id, history, names)
        queries.write_people(db, names.people.values())
    if version < 4:
        db.execute("DELETE FROM settings WHERE name = 'rules_before_bonus'")
        db.execute(_PACE_IN_WORDS)
        db.execute(f"{queries.COUNT_THE_TABLE} sides IS NULL")
        for (game_id,) in db.execute("SELECT game FROM results WHERE won AND sides = 1").fetchall():
            if history := _history(db, game_id):
                db.execute("UPDATE results SET feat = ? WHERE game = ?", (feat(history), game_id))
        erasing.erase_names(db)


class _Names:
    """Gives out the ids. Whoever has results but is not on the list was forgotten."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.people = queries.read_people(db)[0]
        self.changes = _taken_setting(db, "name_changes", _NAME_CHANGES)
        self._free_id = queries.free_person_id(db)
        self._ids: dict[tuple[str, str, int], int | None] = {}
        for player, games in _taken_setting(db, "people", _SAVED_NAMES):
            if is_person(player):
                self.add(Person(player, games))

    def add(self, person: Person) -> int:
        new_id, self._free_id = self._free_id, self._free_id + 1
        self.people[new_id] = replace(person, player=replace(person.player, person=new_id), seen=new_id)
        return new_id

    def person_of(self, game_id: int, name: str, kind: str) -> int | None:
        """Who it was that played a game under a name."""
        try:
            since = [change for change, last_game in self.changes if last_game >= game_id and change.records]
            if (key := (name, kind, len(since))) not in self._ids:
                self._ids[key] = self._followed(codec.PLAYER.read({"name": name, "kind": kind}), since)
        except (Unreadable, PlayerError, TypeError):  # a spoilt row
            return None
        return self._ids[key]

    def _followed(self, player: Player, changes: list[_NameChange]) -> int | None:
        if not is_person(player):
            return None
        for change in changes:
            if change.old.casefold() == player.key:
                if change.new is None:
                    return self.add(Person(player, status=PersonStatus.DELETED))
                player = replace(player, name=change.new)
        person = named(self.people, player.name)
        return person.id if person else self.add(Person(player, status=PersonStatus.FORGOTTEN))


def _taken_setting(db: sqlite3.Connection, name: str, form: codec.Form) -> Any:
    """One that cannot be read stays in the file."""
    with suppress(Unreadable):
        for (text,) in db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchall():
            values = form.load(text)
            db.execute("DELETE FROM settings WHERE name = ?", (name,))
            return values
    return ()


def _history(db: sqlite3.Connection, game_id: int) -> History | None:
    with suppress(Unreadable):
        return queries.replayed(db, queries.read_game(db, game_id))
    return None


def _count_corrections(db: sqlite3.Connection) -> None:
    for (game_id,) in db.execute(_CORRECTED_GAMES).fetchall():
        if history := _history(db, game_id):
            counts = [(tally.banked, tally.best_turn, game_id, seat) for seat, tally in enumerate(tallies(history))]
            db.executemany("UPDATE results SET banked = ?, best_turn = ? WHERE game = ? AND seat = ?", counts)


def _identify_seats(db: sqlite3.Connection, game_id: int, history: History, names: _Names) -> None:
    """From the end of the game backwards, because the log knows a seat by its last name."""
    if any(seat.player.person for seat in history.game.seats):
        return
    seat_of: dict[int, int] = {}

    def identify(seat: int, player: Player) -> int | None:
        person_id = names.person_of(game_id, player.name, player.kind)
        if person_id and seat_of.setdefault(person_id, seat) != seat:  # a game lets one id have only one seat
            return names.add(Person(player, same_as=person_id))
        return person_id

    seats, present = history.game.seats, history.game.present
    ids = {
        seat: identify(seat, seats[seat].player) for seat in sorted(range(len(seats)), key=present.__contains__)[::-1]
    }
    renames = {(change.old.casefold(), change.new) for change, _ in names.changes if change.at_table}
    for number, (before, action, after, _events) in reversed(list(enumerate(history.steps))):
        if not isinstance(action, Join | SetPlayer):
            continue
        new = action.player
        seat = next(index for index, taken in enumerate(after.seats) if taken.player is new)
        text = codec.dump_action(replace(action, player=replace(new, person=ids[seat])))
        db.execute("UPDATE actions SET action = ? WHERE game = ? AND number = ?", (text, game_id, number))
        if isinstance(action, SetPlayer):
            old = before.seats[seat].player
            is_same = isinstance(action, Rename) or old.key == new.key or (old.key, new.name) in renames
            ids[seat] = ids[seat] if is_same and is_person(old) else identify(seat, old)
    players = [replace(seat.player, person=ids[index]) for index, seat in enumerate(history.start.seats)]
    db.execute("UPDATE games SET players = ? WHERE id = ?", (codec.PLAYERS.dump(players), game_id))
