"""Every game that can be read, as JSON or CSV. Any thread may call this, and it holds one game at a time."""

import csv
import json
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path
from typing import Any

from device.saves import codec, files, queries, records
from device.saves.backups import Written, fault_of, write_out
from device.saves.errors import Unreadable
from device.saves.past import name_today
from device.saves.recover import SoundCopy, sound_copy
from device.state.people import People
from farkle.players import name_for_team

_GAME_COLUMNS = ("game", "started", "state", "evening", "season")
_LATER_COLUMNS = ("person", "team", "struck", "paper", "evening_is_guess")
_REPLAYED_GAMES = 20
"""The latest. A console replays only the last two, and notes any that fail; to replay all could take minutes."""


def export(folder: Path, file: Path, as_csv: bool, separator: str = ",") -> Written:
    with sound_copy(folder / files.FILE_NAME) as copy:
        games = readable_games(copy)
        written = write_out(file, as_bytes(copy, games, as_csv, separator), copy)
        return Written(written, records.finished_games(copy.db), fault_of(copy))


def readable_games(copy: SoundCopy) -> list[int]:
    """Their ids, oldest first. The others are noted in the copy's `skipped`."""
    ids, reported, readable = queries.game_ids(copy.db), queries.read_reported(copy.db), []
    latest = set(ids[:_REPLAYED_GAMES])
    for game_id in reversed(ids):
        try:
            stored = queries.read_game(copy.db, game_id)
            stored.check()
            queries.read_results(copy.db, game_id)
            if not stored.is_from_earlier_format and (game_id in latest or queries.game_subject(game_id) in reported):
                queries.replayed(copy.db, stored)
            readable.append(game_id)
        except Unreadable as error:
            copy.skipped[queries.game_subject(game_id)] = str(error)
    return readable


def as_bytes(copy: SoundCopy, game_ids: list[int], as_csv: bool, separator: str = ",") -> Iterator[bytes]:
    people = queries.read_people(copy.db)[0]
    games = (_exported(copy, queries.read_game(copy.db, game_id), people, not as_csv) for game_id in game_ids)
    return map(str.encode, _csv(games, separator) if as_csv else _json(games))


def _exported(copy: SoundCopy, stored: queries.StoredGame, people: People, with_actions: bool) -> dict[str, Any]:
    players = [row | {"person": name_today(row, people)} for row in queries.read_results(copy.db, stored.id)]
    game = {"game": stored.id, "started": stored.started, "state": stored.state, "rules": codec.parse(stored.rules)}
    game |= {"evening": stored.when.evening or None, "season": stored.when.season}
    game |= {"struck": stored.is_struck, "paper": stored.is_paper, "evening_is_guess": stored.when.is_guess}
    winners = [player for player in players if player["won"]]
    game["winner"] = name_for_team(int(winners[0]["team"]), [each["name"] for each in winners]) if winners else None
    game["players"] = [player | {"won": bool(player["won"])} for player in players]
    if with_actions:
        game["actions"] = codec.parse(f"[{','.join(stored.actions)}]")
        for action in game["actions"]:
            action.get("player", {}).pop("person", None)  # an id means nothing outside its file
    return game


def _json(games: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield '{"games": ['
    for count, game in enumerate(games):
        yield (",\n" if count else "\n") + json.dumps(game, ensure_ascii=False)
    yield "\n]}\n"


def _csv(games: Iterable[dict[str, Any]], separator: str) -> Iterator[str]:
    """The name comes first, where its quotes also count for a spreadsheet that splits at another mark."""

    def line(cells: Iterable[Any]) -> str:
        csv.writer(row := StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
        return row.getvalue()

    columns = *queries.RESULT_COLUMNS, *_GAME_COLUMNS, *_LATER_COLUMNS
    yield "\ufeff" + line(columns)  # without the mark, Excel does not read UTF-8
    for game in games:
        for player in game["players"]:
            cells = game | player | {key: _as_text(player[key]) for key in ("name", "person")}
            yield line(cells[column] for column in columns)


def _as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    return name if name[:1].isalpha() and name.lower() not in ("true", "false") else f"'{name}"
