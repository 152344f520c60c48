"""`stats` and `export`."""

from __future__ import annotations

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from io import StringIO
from typing import Any

from device.cli.common import state_to_read
from device.errors import UserError
from device.storage import database, rows
from farkle.tally import Records

_GAME_COLUMNS = ("game", "started", "state")


def stats(arguments: Namespace) -> None:
    with database.reading(state_to_read(arguments)) as db:
        records = rows.read_records(db)
    if arguments.json:
        players = [
            {"name": r.name, "games": r.games, "wins": r.wins, **asdict(r.tally)}
            | {"average_turn": round(r.average_turn, 1), "farkle_rate": round(r.farkle_rate, 4)}
            for r in records.players
        ]
        print(
            json.dumps(
                {
                    "games": records.games,
                    "players": players,
                    "faces": records.faces,
                    "fair": round(records.fair_count, 1),
                }
            )
        )
    elif records.players:
        _print_tables(records)
    else:
        print("No games yet.")


def export(arguments: Namespace) -> None:
    output, state = arguments.output, state_to_read(arguments)
    as_csv = (arguments.format or (output.suffix.lower()[1:] if output else "")) == "csv"
    if output and output.name.startswith(database.FILE_NAME):
        raise UserError(f"--output: {output} is named like the saved games themselves; choose another name")
    with database.reading(state) as db:  # read whole first, so that a damaged file cannot spoil an earlier export
        pieces = [piece.encode() for piece in (_csv if as_csv else _json)(rows.read_games(db, with_actions=not as_csv))]
    if output is None:
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        with output.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise UserError(f"--output: cannot write {output}: {error.strerror}") from None


def _json(games: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield '{"games": ['
    for count, game in enumerate(games):
        yield "," * bool(count) + "\n" + json.dumps(game, ensure_ascii=False)
    yield "\n]}\n"


def _csv(games: Iterable[dict[str, Any]]) -> Iterator[str]:
    """The name comes first, where its quotes also count for a spreadsheet that splits at semicolons."""
    sheet = StringIO()
    writer = csv.DictWriter(sheet, (*rows.RESULT_COLUMNS, *_GAME_COLUMNS), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for game in games:
        for player in game["players"]:
            writer.writerow(player | {"name": _as_text(player["name"])} | {key: game[key] for key in _GAME_COLUMNS})
    yield "\ufeff" + sheet.getvalue()  # without the mark, Excel does not read UTF-8


def _as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    return name if name[0].isalpha() and name.lower() not in ("true", "false") else f"'{name}"


def _print_tables(records: Records) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    def table(title: str, first: str, *numbers: str) -> Table:
        return Table(first, *(Column(name, justify="right") for name in numbers), title=title, box=box.SIMPLE)

    players = table(
        f"Finished games: {records.games:,}", "Player", "Games", "Wins", "Average turn", "Farkle rate", "Best turn"
    )
    for r in records.players:
        players.add_row(
            r.name,
            f"{r.games:,}",
            f"{r.wins:,}",
            f"{r.average_turn:,.0f}",
            f"{r.farkle_rate:.0%}",
            f"{r.tally.best_turn:,}",
        )
    faces = table("Faces that the console threw", "Face", "Thrown", "Fair dice, 19 times in 20")
    for face, count in enumerate(records.faces, 1):
        faces.add_row(str(face), f"{count:,}", f"{records.fair_count:,.0f} ± {records.fair_spread:,.0f}")
    Console(markup=False, emoji=False).print(players, faces)
