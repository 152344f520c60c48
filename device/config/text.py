"""Reads text as Notepad and other editors really save it."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from math import inf
from pathlib import Path
from typing import cast

from device.errors import UserError
from farkle.dice import FACES, DiceError, Faces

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
    text = data.decode(errors="replace")
    if "\0" in text or "\ufffd" in text:  # plain UTF-8 is spared the import, which would hold up the first frame
        from charset_normalizer import from_bytes

        # Left to itself, it takes some short Windows-1252 files for UTF-16, and turns down others as too odd.
        encodings = ["utf_16", "utf_16_le", "utf_16_be"] if _is_utf_16(data) else ["utf_8", "cp1252"]
        text = str(from_bytes(data, cp_isolation=encodings, threshold=inf).best() or text)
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
    for chunk in [stream.read()] if _is_utf_16(stream.peek()) else stream:
        yield from decode(chunk).removesuffix("\n").split("\n")


def _is_utf_16(data: bytes) -> bool:
    return b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
