"""The command line's grammar."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from device.errors import UserError
from farkle import PRESETS, __version__
from farkle.players import MOST_TEAMS


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # No abbreviations: one that works today would break when an option is added.
        super().__init__(**options, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See: {self.prog} --help")


def with_negative_scores(words: Sequence[str]) -> list[str]:
    """Joins `--scores -500,300` with an equals sign, because argparse would take the list for an option."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--scores"] and re.match(r"-\d", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _path(text: str) -> Path:
    """Absolute, because importing lgpio changes the working directory."""
    return Path(os.path.realpath(text))


def _file_to_write(text: str) -> Path:
    if os.path.basename(text) in ("", ".", ".."):  # noqa: PTH119 (a Path drops the slash)
        raise ArgumentTypeError(f"{text!r} is a folder: add a name for the file")
    return _path(text)


def _between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(text)

    return read


_SHARED: dict[str, dict[str, Any]] = {
    "config": {"type": _path, "metavar": "FILE", "help": "TOML settings (default: yours, then the system's)"},
    "state": {"type": _path, "metavar": "DIR", "help": "where games are saved"},
    "rules": {"metavar": "NAME|FILE", "help": f"{', '.join(PRESETS)}, or a TOML file with a [rules] table"},
    "players": {
        "metavar": "LIST",
        "help": "start a new game, as in Ann,Gran:real,Bo:totals,Hal:expert (or easy, casual, steady)",
    },
    "teams": {"type": _between(2, MOST_TEAMS), "metavar": "N", "help": "deal --players to 2 to 6 teams, in order"},
    "seed": {"type": int, "metavar": "N", "help": "repeatable dice"},
    "json": {"action": "store_true", "help": "print one JSON object for each result"},
}


class _Command(NamedTuple):
    module: str
    summary: str
    example: str
    shared: str = ""
    own: Mapping[str, Mapping[str, Any]] = {}


def _number(least: int, most: int, help: str, default: int | None = None) -> dict[str, Any]:
    return {"type": _between(least, most), "default": default, "metavar": "N", "help": help}


def _file(help: str, metavar: str = "FILE") -> dict[str, Any]:
    return {"type": _path, "metavar": metavar, "help": help}


def _several(metavar: str, help: str) -> dict[str, Any]:
    return {"nargs": "+", "metavar": metavar, "help": help}


_COMMANDS = {
    "run": _Command("consoles", "The console, on a Pi's pins and panel", "--players Ann,Bo", "rules players teams"),
    "sim": _Command("consoles", "The console in a browser", "--players Ann,Hal:expert", "rules players teams seed", {
        "--port": _number(0, 65535, "on loopback (default 8650; 0 for any)"),
        "--open": {"action": "store_true", "help": "open the page in your browser"},
    }),
    "script": _Command("consoles", "The console, played from a file", "game.txt --seed 1", "rules players teams seed", {
        "file": {"metavar": "FILE", "help": "one instruction a line; - is standard input"},
        "--frames": _file("save the panel as a PNG for each line printed", "DIR"),
    }),
    "score": _Command("dice", "Score dice", "4 4 4 1", "rules json", {
        "dice": _several("DIE", "faces; - reads one set a line from standard input"),
    }),
    "rules": _Command("dice", "Print the rules card", "--rules zilch", "rules json", {
        "--card": _file("write the card as a page to print"),
    }),
    "doctor": _Command("checkup", "Check the Pi, the config and the saved games", "--json", "json"),
    "stats": _Command("records", "Print the records", "--state /var/lib/farkle", "json", {
        "--evening": _number(1, 1_000_000, "rank the latest evening, or number N") | {"nargs": "?", "const": 0},
        "--season": _number(1, 1_000_000, "rank this season, or number N") | {"nargs": "?", "const": 0},
    }),
    "export": _Command("records", "Write out every game", "--format csv --output games.csv", "", {
        "--format": {"type": str.lower, "choices": ("json", "csv"), "help": "default: by the output's name, or json"},
        "--separator": {"choices": (",", ";"), "default": ",", "metavar": "MARK", "help": "in a CSV: , or ;"},
        "--output": _file("default: standard output") | {"type": _file_to_write},
    }),
    "backup": _Command("records", "Copy the saved games, names and settings to a file", "farkle-backup.db", "", {
        "file": _file("replaced if it exists") | {"type": _file_to_write},
    }),
    "restore": _Command("records", "Put a backup in place of the saved games", "farkle-backup.db", "", {
        "file": _file("a backup, or a copy of farkle.db"),
    }),
    "advise": _Command("strategy", "The best move for a throw", "--scores 4000,6500 --turn 300 1 5 2 3", "rules json", {
        "dice": _several("DIE", "the faces thrown"),
        "--scores": {"default": "0,0", "metavar": "LIST", "help": "in playing order, the mover's first (default 0,0)"},
        "--turn": {"default": "0", "metavar": "N", "help": "the points at stake before this throw"},
        "--kept": {"default": "", "metavar": "LIST", "help": "three or more alike kept earlier, and all kept since"},
        "--farkles": _number(0, 2, "the mover's farkles in a row", default=0),
        "--seat": _number(1, 12, "the mover's place in the round", default=1),
        "--round": _number(1, 99, "which round it is, under rounds", default=1),
    }),
    "solve": _Command("strategy", "Solve a rule set afresh", "--rules simple", "rules json"),
    "match": _Command("strategy", "Play computer levels against each other", "expert steady", "rules seed json", {
        "levels": _several("LEVEL", "easy, casual, steady or expert, one for each seat"),
        "--games": _number(1, 10_000_000, "default 1000", default=1000),
    }),
}  # fmt: skip


def build_parser(first_word: str = "") -> ArgumentParser:
    """If the first word is a command, the others are left out: building them all would delay the first frame."""
    parser = _Parser(prog="farkle", description="A tabletop Farkle console.", epilog="example:\n  farkle sim")
    parser.add_argument("--version", action="version", version=f"farkle {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        module, summary, example, shared, own = _COMMANDS[name]
        sub = commands.add_parser(
            name, help=summary, description=summary, epilog=f"example:\n  farkle {name} {example}"
        )
        sub.set_defaults(module=module)
        for option in ("config", "state", *shared.split()):
            sub.add_argument(f"--{option}", **_SHARED[option])
        for argument, options in own.items():
            sub.add_argument(argument, **options)
    return parser
