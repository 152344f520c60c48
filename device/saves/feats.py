"""What people have done alone, and against one computer."""

import sqlite3

from device.saves import queries
from device.saves.queries import IS_COMPUTER, UNSTRUCK
from device.state.feats import Duel, Feat, Feats
from device.state.people import PersonStatus, with_id
from farkle.players import translatable

_ALONE = f"SELECT game, person, name, feat, score, turns FROM {UNSTRUCK} AND feat IS NOT NULL ORDER BY game"
_DUELS = f"""
SELECT person, name, won, (SELECT kind FROM results WHERE game = id AND {IS_COMPUTER} AND finished) AS level
FROM {UNSTRUCK} AND finished AND sides = 2 AND persons = 1 AND NOT team AND NOT {IS_COMPUTER} AND level IS NOT NULL
ORDER BY game
"""


def read_feats(db: sqlite3.Connection) -> Feats:
    people = queries.read_people(db)[0]

    def holder(person_id: int | None, name: str) -> str:
        """Empty for someone whose records are deleted."""
        person = with_id(people, person_id)
        if person is None:
            return translatable(str(name))
        return "" if person.status is PersonStatus.DELETED else person.player.name

    alone = [Feat(game, holder(person, name), *rest) for game, person, name, *rest in db.execute(_ALONE).fetchall()]
    duels = [Duel(holder(person, name), level, bool(won)) for person, name, won, level in db.execute(_DUELS).fetchall()]
    sound = (each for each in alone if each.name and type(each.score) is type(each.turns) is int)
    return Feats(tuple(sound), tuple(duels))
