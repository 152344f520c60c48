"""Copies saves, and prints what the copy holds. It is a process of its own, so that the game never waits for it."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from device.errors import UserError
from device.saves import backups, export, queries, records
from device.saves.errors import StorageError, TooNew
from device.saves.recover import is_cut_short, sound_copy
from device.state.people import listed


class Holds(NamedTuple):
    games: int
    """Those that were finished."""
    names: int
    is_damaged: bool
    spoilt_games: int
    """Those that are known to be missing, or not whole."""


def copy(job: str, saves: Path, file: Path, separator: str) -> Holds:
    """The job is "backup", "csv" or "restore". A backup takes every row, so only the others read each game."""
    with sound_copy(saves) as sound:
        backups.require_something(sound, saves)
        readable = [] if job == "backup" else export.readable_games(sound)
        if job == "csv":
            with file.open("wb") as stream:
                stream.writelines(export.as_bytes(sound, readable, True, separator))
        else:
            shutil.copyfile(sound.path, file)
        spoilt = sum(subject.startswith("game ") for subject in sound.skipped)
        names = len(listed(queries.read_people(sound.db)[0]))
        is_damaged = bool(backups.fault_of(sound)) or (job == "restore" and is_cut_short(saves))
        return Holds(records.read_records(sound.db).games, names, is_damaged, spoilt)


def main(job: str, saves: str, file: str, separator: str) -> Holds | str:
    os.nice(5)
    try:
        return copy(job, Path(saves), Path(file), separator)
    except TooNew:
        return "too new"
    except (StorageError, OSError):
        return "disk"
    except UserError:
        return "empty"


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
