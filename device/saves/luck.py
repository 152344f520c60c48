"""Each person's luck with the console's dice, summed over their games."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from device.saves import queries
from device.saves.errors import Unreadable
from device.saves.queries import IS_COMPUTER, UNSTRUCK
from device.state.messages import SaveLuck
from device.state.people import with_id
from farkle.tally import Record

Whose = tuple[int | str, bool]
"""A person's id or else a name, and whether it is a computer's."""


def write_luck(db: sqlite3.Connection, save: SaveLuck) -> None:
    """Any later move writes the results again, without it."""
    if db.execute("SELECT 1 FROM games WHERE id = ? AND action_count = ?", (save.game, save.action_count)).fetchall():
        rows = [(luck, save.game, seat) for seat, luck in enumerate(save.luck)]
        db.executemany("UPDATE results SET luck = ? WHERE game = ? AND seat = ? AND luck IS NULL", rows)


def whose(record: Record) -> Whose:
    return record.person or record.name.casefold(), record.computer


def read_luck(db: sqlite3.Connection) -> dict[Whose, float]:
    """Games for which the console saved none are replayed, which is slow."""
    people, sums = queries.read_people(db)[0], defaultdict[Whose, float](float)
    rows = db.execute(f"SELECT game, seat, person, key, {IS_COMPUTER}, luck FROM {UNSTRUCK}").fetchall()
    missing = {game for game, *_who, luck in rows if type(luck) is not float}
    worked_out = {(game, seat): luck for game in missing for seat, luck in enumerate(_replayed(db, game))}
    for game, seat, person_id, key, computer, luck in rows:
        person = None if computer else with_id(people, person_id)
        sums[person.id if person else key, bool(computer)] += (
            worked_out.get((game, seat), 0) if game in missing else luck
        )
    return sums


def _replayed(db: sqlite3.Connection, game: int) -> Iterator[float]:
    from farkle.strategy.luck import fortunes  # which loads NumPy

    with suppress(Unreadable):
        if history := queries.replayed(db, queries.read_game(db, game)):
            yield from (fortune.luck if fortune else 0 for fortune in fortunes(history))
