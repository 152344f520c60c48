"""One reader for each kind of value. Each takes the key's name, for its error, and what TOML gave."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from device.errors import UserError, unknown
from farkle.keys import described

Reader = Callable[[str, Any], Any]

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[+-]?(\d{1,9}|\d{1,3}([,.'’_\s])\d{3}(\2\d{3})?)", re.ASCII)


def fold(word: str) -> str:
    """The form in which keys and choices are compared."""
    return re.sub(r"[-\s]", "_", word.strip().lower())


def wrong(key: str, value: object, allowed: str) -> UserError:
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    return UserError(f"{key} must be {allowed}, not {shown[:40]}")


def as_number(value: object) -> int | None:
    if type(value) is int:
        return value
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if re.fullmatch(r"0x[0-9a-f]{1,8}", text, re.IGNORECASE):
        return int(text, 16)
    return int(re.sub(r"[^\d-]", "", text)) if _NUMBER.fullmatch(text) else None


def number(allowed: Collection[int], described: str) -> Reader:
    def read(key: str, value: object) -> int:
        found = as_number(value)
        if found is None or found not in allowed:
            raise wrong(key, value, described)
        return found

    return read


def switch(key: str, value: object) -> bool:
    if fold(str(value)) not in TRUTHS:
        raise wrong(key, value, "true or false (or yes or no)")
    return TRUTHS[fold(str(value))]


def text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong(key, value, "text in quotes")
    return value.strip()


def choice(names: Iterable[str], what: str = "") -> Reader:
    known = {fold(name): name for name in names}

    def read(key: str, value: object) -> str:
        if fold(str(value)) not in known:
            raise unknown(what or f"value for {key}", str(value), map(str, known.values()))
        return known[fold(str(value))]

    return read


def one_of(allowed: Collection[Any], what: str = "") -> Reader:
    """For the values of a setting or an option: numbers, words, or true and false."""
    if isinstance(allowed, range) or all(type(each) is int for each in allowed):
        return number(allowed, listed(allowed))
    words = [each for each in allowed if isinstance(each, str)]
    if len(words) in (0, len(allowed)):
        return choice(words, what) if words else switch

    def read(key: str, value: object) -> object:
        if (word := fold(str(value))) not in (*words, *TRUTHS):
            raise wrong(key, value, listed(allowed))
        return TRUTHS.get(word, word)

    return read


def listed(allowed: Collection[Any]) -> str:
    """As they are written in a settings file."""
    if isinstance(allowed, range):
        return described(allowed)
    *others, last = map(json.dumps, allowed)
    return f"{', '.join(others)} or {last}"


class UnknownKey(UserError):
    """`table` is empty for a key above the first heading, or for a heading itself."""

    def __init__(self, table: str, key: str, value: object, known: Iterable[str]) -> None:
        what = f"key in [{table}]" if table else "table" if isinstance(value, dict | list) else "key"
        super().__init__(str(unknown(what, key, known)))
        self.table, self.key = table, fold(key)


def section(name: str, value: object, readers: Mapping[str, Reader]) -> dict[str, Any]:
    """Reads every key of a table. None is ignored: an unknown or repeated one is an error."""
    if not isinstance(value, dict):
        example = f"with keys such as {next(iter(readers))} below it"
        raise UserError(f"{name} must be a table: write [{name}] on a line of its own, in single brackets, {example}")
    found = {}
    for written, item in value.items():
        key = fold(written)
        if key not in readers:
            raise UnknownKey(name, written, item, readers)
        if key in found:
            advice = f" in [{name}]: remove one" if name else ": put its keys under one heading, spelt one way"
            raise UserError(f"{key} is given twice{advice}")
        found[key] = readers[key](f"{name}.{key}" if name else key, item)
    return found
