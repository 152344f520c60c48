"""Reads text as Notepad and other editors really save it."""

from io import BytesIO, TextIOWrapper
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from device.errors import UserError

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


def encoding_of(data: bytes) -> str:
    """A short settings file can look too odd to be text, and its true UTF-8 odder than a misreading of it."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)
    return max(readings, key=lambda each: each.encoding == "utf_8" and each.multi_byte_usage > 0).encoding
