"""What a running console has yet to save, and how that fits into a file that may hold more than the console knows."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from device.messages import SaveGame
from device.settings import NameChange, Person, Settings
from device.storage import choices, games
from device.storage.codec import DatedChange

_HELD_GAMES = 2
"""Undo can return to the game before the last."""


class _Game:
    def __init__(self, save: SaveGame, id: int | None = None, written: SaveGame | None = None) -> None:
        self.save, self.written = save, written
        self.id = id
        """Its row. A game's number is the console's own, and may be the id of a row that the console never saw."""

    @property
    def unchanged(self) -> int:
        """How many of its actions are on disk already."""
        pairs = list(zip(self.written.history.steps, self.save.history.steps, strict=False)) if self.written else []
        return next((index for index, (old, new) in enumerate(pairs) if old.action != new.action), len(pairs))


class _Made(NamedTuple):
    change: NameChange
    before_number: int
    """It is for the games with lower numbers."""


class _Undone(NamedTuple):
    change: NameChange


class Backlog:
    def __init__(self, configured: Settings, settings: Settings, loaded: Iterable[SaveGame] = ()) -> None:
        self._configured, self._settings = configured, settings
        self._games = {save.number: _Game(save, save.number, save) for save in loaded}
        self._dropped: list[_Game] = []
        self._unsaved_fields: set[str] = set()
        self._name_changes: list[_Made | _Undone] = []
        self._known_keys = {person.player.key for person in settings.people}
        self._unseen_people: tuple[Person, ...] = ()
        """In the file but not in the console's list, which must not replace them."""

    def keep_game(self, save: SaveGame) -> None:
        self._games.setdefault(save.number, _Game(save)).save = save

    def drop_game(self, number: int) -> None:
        if game := self._games.pop(number, None):
            self._dropped.append(game)

    def keep_setting(self, field: str, value: Any) -> None:
        if field == "name_changes":
            old, new = Counter(self._settings.name_changes), Counter(value)
            self._name_changes += map(_Undone, (old - new).elements())
            self._name_changes += (_Made(change, self._first_number_after(change)) for change in (new - old).elements())
        self._settings = replace(self._settings, **{field: value})
        self._unsaved_fields.add(field)

    def save_again(self, fields: Iterable[str]) -> None:
        self._unsaved_fields.update(fields)

    def meet(self, db: sqlite3.Connection) -> None:
        """For a file that is not as this console left it. All is written again, and over nothing else's row."""
        for game in (*self._games.values(), *self._dropped):
            histories = [save.history for save in (game.save, game.written) if save]
            if game.id and not any(games.holds_start_of(db, game.id, history) for history in histories):
                game.id = None
            game.written = None
        stored = choices.read_settings(db, self._configured)[0]
        self._unseen_people = tuple(person for person in stored.people if person.player.key not in self._known_keys)
        self.save_again(
            field for field, value in vars(self._settings).items() if value != vars(self._configured)[field]
        )

    def write(self, db: sqlite3.Connection) -> None:
        """Call `written` once it is committed, and otherwise `failed`."""
        for game in self._dropped:
            if game.id:
                games.delete_game(db, game.id)
        last_id = 0
        for _, game in sorted(self._games.items()):
            if game.id and game.id < last_id:  # the game before it has had to move, and the order must hold
                games.delete_game(db, game.id)
                game.id, game.written = None, None
            last_id = game.id = game.id or games.next_game_id(db)
            if game.save is not game.written:
                games.write_game(db, game.id, game.save, game.unchanged)
        for field in sorted(self._unsaved_fields - {"name_changes"}):
            value = self._all_people() if field == "people" else getattr(self._settings, field)
            choices.write_setting(db, field, value, self._configured)
        if self._name_changes:
            choices.write_name_changes(db, self._with_name_changes(db))

    def written(self) -> None:
        latest = sorted(self._games.items())[-_HELD_GAMES:]
        self._games = {number: _Game(game.save, game.id, game.save) for number, game in latest}
        self._dropped, self._unsaved_fields, self._name_changes = [], set(), []
        unseen_keys = {person.player.key for person in self._unseen_people}
        self._known_keys = {person.player.key for person in self._settings.people} - unseen_keys

    def failed(self) -> None:
        """A commit that reported failure may have happened all the same, so no action is known to be on disk."""
        for game in self._games.values():
            if game.written and game.save is not game.written:
                game.written = replace(game.written, history=replace(game.written.history, steps=()))

    def _first_number_after(self, change: NameChange) -> int:
        """A game in which nobody has thrown is left out, because it may yet be dealt again to other people."""
        if not self._games:
            return 0
        last = self._games[max(self._games)].save
        return last.number + 1 if last.history.begun and not change.at_table else last.number

    def _with_name_changes(self, db: sqlite3.Connection) -> list[DatedChange]:
        stored = choices.read_name_changes(db)
        for entry in self._name_changes:
            if isinstance(entry, _Made):
                later_ids = [
                    game.id for number, game in self._games.items() if game.id and number >= entry.before_number
                ]
                stored.append(DatedChange(entry.change, min(later_ids, default=games.next_game_id(db)) - 1))
            elif places := [index for index, dated in enumerate(stored) if dated.change == entry.change]:
                del stored[places[-1]]
        return stored

    def _all_people(self) -> tuple[Person, ...]:
        people = {person.player.key: person for person in self._unseen_people}
        for person in self._settings.people:
            unseen = people.get(person.player.key, Person(person.player))
            people[person.player.key] = Person(person.player, person.games + unseen.games)
        return tuple(sorted(people.values(), key=lambda person: -person.games))
