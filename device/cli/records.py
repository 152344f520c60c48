"""`stats`, `export`, `backup` and `restore`."""

import json
import logging
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from device.cli.common import state_to_read
from device.config import places
from device.errors import UserError
from device.saves import backups, database, files, queries, schema
from device.saves import export as exports
from device.saves.errors import Damaged
from device.saves.records import read_report
from device.saves.recover import sound_copy
from device.state.messages import RecordsReport
from device.state.rankings import Place, Ranking, When
from device.state.settings import Settings
from farkle.tally import Record, Records, rounded

log = logging.getLogger(__name__)


def stats(arguments: Namespace) -> None:
    path = state_to_read(arguments) / files.FILE_NAME
    try:
        with database.reading(path) as db:
            schema.check(db, path, "games", "results", "people")
            report = _read_records(db, arguments)
    except Damaged:
        with sound_copy(path) as copy:
            report = _read_records(copy.db, arguments)
        if report.records.players:
            _print_stats(report, arguments)
        raise
    _print_stats(report, arguments)


def _read_records(db: sqlite3.Connection, arguments: Namespace) -> RecordsReport:
    """A bare --evening or --season has the value 0, and means the latest."""
    season = max(queries.last_finished(db, "season"), queries.read_settings(db, Settings())[0].season)
    latest = When(max(queries.last_finished(db, "evening"), 1), season)
    asked = When(arguments.evening or latest.evening, arguments.season or latest.season)
    for period, number, most in zip(("evening", "season"), asked, latest, strict=False):
        if number > most:
            raise UserError(f"--{period}: there is no {period} {number}; the latest is {most}")
    return read_report(db, asked)


def _print_stats(report: RecordsReport, arguments: Namespace) -> None:
    if arguments.evening is not None:
        _print_ranking("evening", report.rankings.evening, arguments.json)
    if arguments.season is not None:
        _print_ranking("season", report.rankings.season, arguments.json)
    if arguments.evening is None and arguments.season is None:
        _print_records(report.records, arguments.json)


def export(arguments: Namespace) -> None:
    output, state = arguments.output, state_to_read(arguments)
    as_csv = (arguments.format or (output.suffix.lower()[1:] if output else "")) == "csv"
    if output and output.name.startswith(files.FILE_NAME):
        raise UserError(f"--output: {output} is named like the saved games themselves; choose another name")
    if output:
        output, _finished, fault = exports.export(state, output, as_csv, arguments.separator)
    else:
        with sound_copy(state / files.FILE_NAME) as copy:
            sys.stdout.buffer.writelines(
                exports.as_bytes(copy, exports.readable_games(copy), as_csv, arguments.separator)
            )
            fault = backups.fault_of(copy)
    if fault:
        raise UserError(fault, f"All that can be read is {f'in {output}' if output else 'written'}")


def backup(arguments: Namespace) -> None:
    file, state = arguments.file, state_to_read(arguments)
    if file.parent.resolve() == state.resolve() and file.name.startswith(files.FILE_NAME):
        raise UserError(f"{file} would be taken for the saved games themselves", "Choose another name or folder")
    file, finished, fault = backups.back_up(state, file)
    print(f"Backed up to {file}. Finished games: {finished:,}.")
    if fault:
        raise UserError(fault, f"All that can be read is in {file}, which restore takes")


def restore(arguments: Namespace) -> None:
    state = arguments.state or places.state_to_read()
    kept, finished, fault = backups.restore(arguments.file, state)
    if fault:
        log.warning("%s. All that can be read is restored", fault)
    print(f"Restored to {state}. Finished games: {finished:,}.")
    if kept:
        print(f"What was there is kept as {kept}.")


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
        "average_turn": rounded(10 * record.average_turn) / 10,
        "farkle_rate": round(record.farkle_rate, 4),
        "computer": record.computer,
        "forgotten": record.forgotten,
        "best_challenge": record.best_challenge,
    }


def _print_tables(records: Records) -> None:
    players = [
        (
            _marked(r),
            f"{r.games:,}",
            f"{r.wins:,}",
            f"{rounded(r.average_turn):,}",
            f"{rounded(100 * r.farkle_rate)}%",
            f"{r.tally.best_turn:,}",
        )
        for r in records.players
    ]
    columns = "Player", "Games", "Wins", "Average turn", "Farkle rate", "Best turn"
    _print_table(f"Finished games: {records.games:,}", columns, players)
    fair = f"{records.fair_count:,.0f}"
    faces = [(str(face), f"{count:,}", fair) for face, count in enumerate(records.faces, 1)]
    _print_table("Faces that the console threw", ("Face", "Thrown", "Expected"), faces)


def _print_ranking(period: str, ranking: Ranking, as_json: bool) -> None:
    if ranking.is_guess:
        log.warning("after a power cut, nobody has said whether evening %d is part of the one before", ranking.number)
    if as_json:
        players = [place._asdict() for place in ranking.places]
        print(json.dumps({period: ranking.number, "games": ranking.games, "players": players}))
    elif ranking.places:
        rows = [
            (f"{p.rank} {_marked(p)}", f"{p.wins:,}", f"{p.games:,}", f"{p.average_turn:,}") for p in ranking.places
        ]
        title = f"{period.title()} {ranking.number}. Finished games: {ranking.games:,}"
        _print_table(title, ("Player", "Wins", "Games", "Average turn"), rows)
    else:
        print(f"No games yet in {period} {ranking.number}.")


def _marked(who: Record | Place) -> str:
    return f"{who.name} (computer)" if who.computer else f"{who.name} (forgotten)" if who.forgotten else who.name


def _print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(columns[0], *(Column(name, justify="right") for name in columns[1:]), title=title, box=box.SIMPLE)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False).print(table)
