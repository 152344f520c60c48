"""`stats`, `export`, `backup` and `restore`."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path
from typing import Any

from device.cli.common import state_to_read
from device.config import places
from device.errors import UserError
from device.storage import backups, database, files
from device.storage.errors import Damaged, listed
from device.storage.games import RESULT_COLUMNS
from device.storage.records import read_records
from device.storage.survey import surveyed
from farkle.tally import Record, Records

_GAME_COLUMNS = ("game", "started", "state")


def stats(arguments: Namespace) -> None:
    state = state_to_read(arguments)
    try:
        with database.reading(state) as db:
            records = read_records(db)
    except Damaged:
        with surveyed(state / files.FILE_NAME) as survey:
            records = read_records(survey.db)
        if records.players:
            _print_records(records, arguments.json)
        raise
    _print_records(records, arguments.json)


def export(arguments: Namespace) -> None:
    output, state = arguments.output, state_to_read(arguments)
    as_csv = (arguments.format or (output.suffix.lower()[1:] if output else "")) == "csv"
    if output and output.name.startswith(files.FILE_NAME):
        raise UserError(f"--output: {output} is named like the saved games themselves; choose another name")
    with surveyed(state / files.FILE_NAME) as survey:
        pieces = [piece.encode() for piece in (_csv if as_csv else _json)(survey.games(with_actions=not as_csv))]
    faults = [survey.damage.cause] if survey.damage else []
    if survey.skipped:
        faults.append(f"not exported whole: {listed(survey.skipped)}")
    if faults and output and output.is_file():  # an earlier export may be the only copy of what is missing
        output = output.with_stem(f"{output.stem}.partial")
    if output:
        _write(output, pieces)
    else:
        sys.stdout.buffer.writelines(pieces)
    if faults:
        raise UserError("; ".join(faults), f"All that can be read is {f'in {output}' if output else 'written'}")


def backup(arguments: Namespace) -> None:
    file, saves = arguments.file, state_to_read(arguments) / files.FILE_NAME
    if file.parent == saves.parent.resolve() and file.name.startswith(saves.name):
        raise UserError(f"{file} would be taken for the saved games themselves", "Choose another name or folder")
    image, finished = backups.checked_copy(saves)
    _write(file, [image])
    print(f"Backed up to {file}. Finished games: {finished:,}.")


def restore(arguments: Namespace) -> None:
    state = arguments.state or places.state_to_read()
    finished, kept = backups.restore(arguments.file, state)
    print(f"Restored to {state}. Finished games: {finished:,}.")
    if kept:
        print(f"What was there is kept as {kept}.")


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                file.writelines(pieces)
        else:
            files.write_whole(path, pieces, like=path.stat() if path.exists() else None)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def _print_records(records: Records, as_json: bool) -> None:
    if as_json:
        players, fair = list(map(_record_fields, records.players)), round(records.fair_count, 1)
        print(json.dumps({"games": records.games, "players": players, "faces": records.faces, "fair": fair}))
    elif records.players:
        _print_tables(records)
    else:
        print("No games yet.")


def _record_fields(record: Record) -> dict[str, Any]:
    tally = record.tally
    return {
        "name": record.name,
        "games": record.games,
        "wins": record.wins,
        "turns": tally.turns,
        "farkles": tally.farkles,
        "banked": tally.banked,
        "best_turn": tally.best_turn,
        "biggest_loss": tally.biggest_loss,
        "hot_dice": tally.hot_dice,
        "average_turn": round(record.average_turn, 1),
        "farkle_rate": round(record.farkle_rate, 4),
        "computer": record.computer,
    }


def _json(games: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield '{"games": ['
    for count, game in enumerate(games):
        yield (",\n" if count else "\n") + json.dumps(game, ensure_ascii=False)
    yield "\n]}\n"


def _csv(games: Iterable[dict[str, Any]]) -> Iterator[str]:
    """The name comes first, where its quotes also count for a spreadsheet that splits at semicolons."""
    sheet = StringIO()
    writer = csv.DictWriter(sheet, (*RESULT_COLUMNS, *_GAME_COLUMNS), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for game in games:
        for player in game["players"]:
            writer.writerow(player | {"name": _as_text(player["name"])} | {key: game[key] for key in _GAME_COLUMNS})
    yield "\ufeff" + sheet.getvalue()  # without the mark, Excel does not read UTF-8


def _as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    return name if name[:1].isalpha() and name.lower() not in ("true", "false") else f"'{name}"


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
            f"{r.name} (computer)" if r.computer else r.name,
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
