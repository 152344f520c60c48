"""Reads text as Notepad and other editors really save it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, BytesIO, TextIOWrapper
from math import inf
from pathlib import Path
from typing import cast

from charset_normalizer import from_bytes

from device.errors import UserError
from farkle.dice import FACES, DiceError, Faces

MOST_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "latin_1"]
"""Latin-1 takes any byte, so that a comment in another code page is not taken for UTF-16."""


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise UserError(f"{path} is over {most_bytes // MOST_BYTES} MB: is it the right file?")
    return decode(data)


def decode(data: bytes) -> str:
    return TextIOWrapper(BytesIO(data), encoding_of(data), errors="replace").read().removeprefix("\ufeff")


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


def encoding_of(data: bytes) -> str:
    """With no threshold, since a short settings file can look too odd to be text."""
    return from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)[0].encoding
