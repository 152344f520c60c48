"""TOML as people type it, and what to tell them when it is not TOML."""

import re
import tomllib
from typing import Any

from device.config.values import TRUTHS, as_number, fold
from device.errors import UserError

# TOML has only true and false, in lower case, but people write Yes.
_BARE_TRUTH = re.compile(rf"^([ \t]*[\w.-]+[ \t]*=[ \t]*)({'|'.join(TRUTHS)})(?=[ \t]*(#|$))", re.I | re.M)
_LONGEST_LINE = 200


def parse(text: str) -> dict[str, Any]:
    text = text.replace("\u00a0", " ")
    try:
        return _loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        # Before Python 3.14, tomllib gives the line in no other way.
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        cause = _cause(lines[number - 1].strip(), lines[: number - 1])
        raise UserError(f"line {number}: {cause or f'not valid TOML: {error}'}") from None


def _loads(text: str) -> dict[str, Any]:
    return tomllib.loads(_BARE_TRUTH.sub(r'\1"\2"', text) + "\n")


def _is_valid(text: str) -> bool:
    try:
        _loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _cause(line: str, above: list[str]) -> str | None:
    if len(line) > _LONGEST_LINE:
        return None
    if not _is_valid("\n".join(above)):
        return "a [list] or a quotation that begins above this line is not closed, or lacks a comma"
    if _is_valid(line):  # by itself, so it repeats something
        if line.startswith("["):
            return (
                f"{line.partition('#')[0].strip()} is given twice: move its keys under the first, and remove this line"
            )
        return f"{line.partition('=')[0].strip()} is given twice: remove one"
    if line.startswith("["):
        name = fold(re.split(r"[]#]", line.lstrip("["))[0])
        heading = "[[players]]" if name == "players" else f"[{name}]"
        return f"a heading stands in its brackets on a line of its own: write {heading}"
    if line.startswith((";", "//")):
        return "a comment begins with #"
    return _mended(line) or "this is not a setting: write key = value, or put # before a comment"


def _mended(line: str) -> str | None:
    """What is wrong with a line that was meant as `key = value`, and the line as it should be."""
    parts = re.fullmatch(r"([^=:]+?)\s*([=:]+)\s*(.*)", line) or re.fullmatch(r"(\w+)( )\s*(\S+)", line)
    if not parts:
        return None
    key, sign, value = parts.groups()
    causes = [] if sign == "=" else ["a key and its value have one = between them"]
    if not _is_valid(f"{key} = 0"):
        is_dice = key[0].isdigit()
        causes.append("dice with spaces or commas go in quotes" if is_dice else "a key has no spaces")
        key = f'"{key}"' if is_dice else fold(key)
    if not _is_valid(f"key = {value}"):
        value = value.partition("#")[0].strip()
        if not value:
            return f"{key} has no value: give it one, or remove the line"
        cause, value = _mended_value(value)
        causes.append(cause)
    mended = f"{key} = {value}"
    return f"{', and '.join(causes)}: write {mended}" if _is_valid(mended) else None


def _mended_value(value: str) -> tuple[str, str]:
    if value.startswith("["):
        items = (_plain(item) for item in value.strip("[]").split(",") if item.strip())
        return "a list has [brackets], commas, and plain quotes round each text", f"[{', '.join(items)}]"
    if as_number(value) is not None:
        return "a number is written with digits alone", _plain(value)
    if (leading := re.fullmatch(r"([\d,. ]*\d)(?: +[a-z]+|[,;.])", value, re.I)) and as_number(leading[1]) is not None:
        return "nothing follows a number", _plain(leading[1])
    return "text goes between plain quotes", _plain(value)


def _plain(value: str) -> str:
    bare = value.strip(" ,;\"'“”„‘’«»")
    return f'"{bare}"' if (number := as_number(bare)) is None else str(number)
