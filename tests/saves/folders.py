"""Making folders of saved games, and looking into them."""

import io
import json
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from device.cli.main import main
from device.saves import database, queries, schema
from device.state.messages import SaveGame
from device.state.people import Person, games_by_id, listed
from farkle import Bank, History, Player, Roll, Rules, best_pick, dice_to_throw, new_game

FIXTURES = Path(__file__).parents[1] / "fixtures"
ANN_AND_BO = Player("Ann", person=1), Player("Bo", person=2)
_RENAMED = {"format-2": {"Gran": "Nan"}, "format-3": {"Gran": "Nan", "Zoe": "Zoë"}}
_DELETED = {"format-2": {"Pip": "(3)"}, "format-3": {"Pip": "(3)"}}
"""These formats kept the name of someone whose records were deleted."""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def farkle(*words):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(list(map(str, words)))
    return Outcome(status, out.buffer.getvalue().decode(), err.getvalue())


def exported(folder, status=0):
    outcome = farkle("export", "--state", folder)
    assert outcome.status == status, outcome.err
    return json.loads(outcome.out)["games"]


def standings(folder):
    """Each record's wins and games, by name."""
    players = json.loads(farkle("stats", "--json", "--state", folder).out)["players"]
    marked = [player["name"] + "*" * player["computer"] + " (forgotten)" * player["forgotten"] for player in players]
    assert len(set(marked)) == len(marked)
    return {name: (player["wins"], player["games"]) for name, player in zip(marked, players, strict=True)}


def saved_names(console):
    """In the list's order, each with its count of games."""
    people = console.model.people
    return [(person.player.name, games_by_id(people)[person.id]) for person in listed(people)]


def finding(folder):
    rows = map(json.loads, farkle("doctor", "--json", "--state", folder).out.splitlines())
    return next(row for row in rows if row["check"] == "saved games")


@cache
def played(seed):
    rng, history = Random(seed), History(new_game(ANN_AND_BO, Rules(target=2000, opening=0)))
    while not (game := history.game).is_over:
        keep = game.turn.positions(best_pick(game.turn.throw, game.rules)) if game.turn.throw else ()
        faces = tuple(rng.randint(1, 6) for _ in range(dice_to_throw(game, keep)))
        history = history.play(Bank(keep) if keep and len(faces) < 4 else Roll(faces, keep))
    return history


def fill(folder, count):
    folder.mkdir(exist_ok=True)
    with database.writing(folder / "farkle.db") as db:
        for number in range(1, count + 1):
            queries.write_game(db, SaveGame(number, played(number % 20)))
        queries.write_people(db, [Person(player, count, seen=player.person) for player in ANN_AND_BO])
    return folder / "farkle.db"


def lay_out(name, state):
    if (FIXTURES / name).is_dir():
        shutil.copytree(FIXTURES / name, state)
    else:
        state.mkdir()
        shutil.copy(FIXTURES / f"{name}.db", state / "farkle.db")
    text = (FIXTURES / f"{name}.json").read_text()
    for old, new in _DELETED.get(name, {}).items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return [_as_exported_today(game, _RENAMED.get(name, {})) for game in json.loads(text)["games"]]


def _as_exported_today(game, renamed):
    """All that its own release exported, and the keys that have been added since."""
    players = [{"team": 0, "person": renamed.get(each["name"], each["name"])} | each for each in game["players"]]
    added = {"evening": None, "season": 1, "struck": False, "paper": False, "evening_is_guess": False}
    return added | game | {"players": players}


def in_format(path, version):
    """Leaves only the tables and columns that an earlier format had."""
    newer = path.rename(path.with_name("newer.db"))
    sql(newer, "CREATE TABLE totals (id, last_game, sums, checksum)")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        schema.take_rows(db, newer, version)
    newer.unlink()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()
