"""Reading a whole file and saying what is wrong with it, for the commands. The file is never changed."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from device.settings import Settings
from device.storage import choices, database, games
from device.storage.errors import Damaged, Unreadable
from device.storage.salvage import salvage

_REPLAYED_GAMES = 20
"""The latest. A console replays only the last two, and notes any that fail; to replay all could take minutes."""


@dataclass
class Survey:
    db: sqlite3.Connection
    """A copy in memory or, if the file is damaged, what can be read of it."""
    damage: Damaged | None = None
    skipped: dict[str, str] = field(default_factory=dict)
    """What could not be read, and why. It grows as the games are read."""

    def games(self, with_actions: bool) -> Iterator[dict[str, Any]]:
        """Every game that can be read, as it is exported."""
        ids, reported = games.game_ids(self.db), choices.read_reported(self.db)
        latest = set(ids[:_REPLAYED_GAMES])
        for game_id in reversed(ids):
            try:
                stored = games.read_game(self.db, game_id)
                if not stored.actions_lost:
                    stored.replayed() if game_id in latest or games.subject(game_id) in reported else stored.check()
                yield games.exported(self.db, stored, with_actions)
            except Unreadable as error:
                self.skipped[games.subject(game_id)] = str(error)

    def read_everything(self) -> None:
        self.skipped |= choices.read_settings(self.db, Settings())[1]
        for _ in self.games(with_actions=False):
            pass


@contextmanager
def surveyed(path: Path) -> Iterator[Survey]:
    with ExitStack() as stack:
        try:
            db = stack.enter_context(database.snapshot(path))
            database.check_pages(db, path)
            survey = Survey(db)
        except Damaged as damage:
            image, losses = salvage(path)
            survey = Survey(stack.enter_context(closing(database.in_memory(image))), damage, losses)
        yield survey
