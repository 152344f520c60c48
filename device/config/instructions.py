"""Reads what is typed a line at a time: a script, or sets of dice."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import cast

from device.config.text import MOST_BYTES, encoding_of, read_text
from device.errors import UserError
from farkle.dice import FACES, DiceError, Faces


def instructions(source: str) -> Iterator[tuple[int, str]]:
    """Numbered lines of a file, less comments and blanks. `-` is standard input, read as it arrives."""
    lines = _typed_lines() if source == "-" else read_text(Path(source), 50 * MOST_BYTES).split("\n")
    stripped = (line.partition("#")[0].strip() for line in lines)
    return ((number, line) for number, line in enumerate(stripped, 1) if line)


@contextmanager
def on_line(number: int, line: str) -> Iterator[None]:
    """Says which line an error is on."""
    try:
        yield
    except (UserError, DiceError) as error:
        raise UserError(f"line {number} ({line[:40]!r}): {error}") from None


def parse_faces(text: str) -> Faces:
    words = text.replace(",", " ").replace(";", " ").split()
    for word in words:
        if word not in map(str, FACES):
            raise UserError(f"{word[:20]!r} is not a die: give faces from 1 to 6, with spaces between them")
    return tuple(map(int, words))


def _typed_lines() -> Iterator[str]:
    stream = cast(BufferedReader, sys.stdin.buffer)
    for line in TextIOWrapper(stream, encoding_of(stream.peek()), errors="replace"):
        yield line.removeprefix("\ufeff")
