"""`stats`, `export`, `backup` and `restore`."""

import json
import logging
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from device.cli.common import state_to_read
from device.config import places
from device.errors import UserError
from device.saves import backups, database, files, past, queries, schema
from device.saves import export as exports
from device.saves.errors import Damaged
from device.saves.luck import Whose, read_luck, whose
from device.saves.records import read_report
from device.saves.recover import sound_copy
from device.state.messages import RecordsReport
from device.state.rankings import NO_FIGURE, Place, Ranking, When
from device.state.settings import Settings
from farkle.dice import FACES
from farkle.fairness import Thrown
from farkle.tally import Record, Records, rounded

log = logging.getLogger(__name__)


def stats(arguments: Namespace) -> None:
    path = state_to_read(arguments) / files.FILE_NAME
    try:
        with database.reading(path) as db:
            schema.check(db, path, "games", "results", "people")
            found = _read_stats(db, arguments)
    except Damaged:
        with sound_copy(path) as copy:
            found = _read_stats(copy.db, arguments)
        if found.report.records.players:
            _print_stats(found, arguments)
        raise
    _print_stats(found, arguments)


class _Stats(NamedTuple):
    report: RecordsReport
    dice: tuple[Thrown, Thrown]
    luck: Mapping[Whose, float]


def _read_stats(db: sqlite3.Connection, arguments: Namespace) -> _Stats:
    needs_luck = arguments.json and arguments.evening is None and arguments.season is None
    return _Stats(_read_records(db, arguments), past.dice(db), read_luck(db) if needs_luck else {})


def _read_records(db: sqlite3.Connection, arguments: Namespace) -> RecordsReport:
    """A bare --evening or --season has the value 0, and means the latest."""
    season = max(queries.last_finished(db, "season"), queries.read_settings(db, Settings())[0].season)
    latest = When(max(queries.last_finished(db, "evening"), 1), season)
    asked = When(arguments.evening or latest.evening, arguments.season or latest.season)
    for period, number, most in zip(("evening", "season"), asked, latest, strict=False):
        if number > most:
            raise UserError(f"--{period}: there is no {period} {number}; the latest is {most}")
    return read_report(db, asked)


def _print_stats(found: _Stats, arguments: Namespace) -> None:
    report = found.report
    if arguments.evening is not None:
        _print_ranking("evening", report.rankings.evening, arguments.json)
    if arguments.season is not None:
        _print_ranking("season", report.rankings.season, arguments.json)
    if arguments.evening is None and arguments.season is None:
        _print_records(found, arguments.json)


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


def _print_records(found: _Stats, as_json: bool) -> None:
    records = found.report.records
    if as_json:
        players = [_record_fields(each) | {"luck": rounded(found.luck.get(whose(each), 0))} for each in records.players]
        fair = round(records.fair_count, 1)
        print(json.dumps({"games": records.games, "players": players, "faces": records.faces, "fair": fair}))
    elif records.players:
        _print_players(records)
        _print_dice(found.dice)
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


def _print_players(records: Records) -> None:
    def row(r: Record) -> tuple[str, ...]:
        of_turns = f"{rounded(r.average_turn):,}", f"{rounded(100 * r.farkle_rate)}%", f"{r.tally.best_turn:,}"
        return _marked(r), f"{r.games:,}", f"{r.wins:,}", *(each if r.tally.turns else NO_FIGURE for each in of_turns)

    columns = "Player", "Games", "Wins", "Average turn", "Farkle rate", "Best turn"
    _print_table(f"Finished games: {records.games:,}", columns, map(row, records.players))


def _print_dice(dice: tuple[Thrown, Thrown]) -> None:
    def column(thrown: Thrown) -> tuple[str, ...]:
        farkles = thrown.farkles, thrown.expected_farkles
        rates = (f"{rounded(100 * each / thrown.throws)}%" if thrown.throws else NO_FIGURE for each in farkles)
        return thrown.verdict.value, *(f"{count:,}" for count in thrown.faces), *rates

    labels = "Verdict", *(f"Face {face}" for face in FACES), "Farkles", "Expected farkles"
    _print_table("Are the dice fair?", ("", "People", "Computers"), zip(labels, *map(column, dice), strict=True))


def _print_ranking(period: str, ranking: Ranking, as_json: bool) -> None:
    if ranking.is_guess:
        log.warning("after a power cut, nobody has said whether evening %d is part of the one before", ranking.number)
    if as_json:
        players = [place._asdict() for place in ranking.places]
        guess = {"evening_is_guess": ranking.is_guess} if period == "evening" else {}
        print(json.dumps({period: ranking.number, "games": ranking.games, "players": players} | guess))
    elif ranking.places:
        title = f"{period.title()} {ranking.number}{'?' if ranking.is_guess else '.'} Finished games: {ranking.games:,}"
        _print_table(title, ("Player", "Wins", "Games", "Average turn"), map(_place_row, ranking.places))
    else:
        print(f"No games yet in {period} {ranking.number}.")


def _place_row(place: Place) -> tuple[str, ...]:
    average = NO_FIGURE if place.average_turn is None else f"{place.average_turn:,}"
    return f"{place.rank} {_marked(place)}", f"{place.wins:,}", f"{place.games:,}", average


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
