"""Reads text as Notepad and other editors really save it."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import cast

from device.errors import UserError
from farkle.scoring import FACES, DiceError, Faces

MOST_BYTES = 1_000_000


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
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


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
    for chunk in [stream.read()] if _wide_encoding(stream.peek(2)) else stream:
        yield from decode(chunk).removesuffix("\n").split("\n")


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data.startswith((codecs.BOM_UTF16_BE, b"\0")) else None
