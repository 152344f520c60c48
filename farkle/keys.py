"""What a rule's definition holds: its label and the values that it may take. `farkle.sheet` defines each rule."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, NoReturn

from farkle.dice import MOST_DICE
from farkle.words import Message, _, pgettext

UNIT = 50
"""Every score is a multiple of this."""
MOST_POINTS = 100_000
POINTS = range(0, MOST_POINTS + 1, UNIT)
POINT_STEPS = (50, 250, 1000)
MOST_OWN_ROWS = 64
MOST_THROWS = 12

YES, NO = _("yes"), _("no")
# Translators: The value of a rule that is not in use.
OFF = pgettext("rule", "off")


class RulesError(ValueError):
    """The rules cannot be played. The message names the keys; `reason` says it for players, who know no keys."""

    def __init__(self, message: str, reason: str = "", keys: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.reason = reason or message
        self.keys = keys
        """The keys that are wrong, or at odds."""


class Subject(Enum):
    """The heading that a rule is listed under."""

    # Translators: This and the next three head lists of rules. About 16 letters.
    WINNING = pgettext("rules", "Winning")
    TURNS = pgettext("rules", "Turns")
    ALIKE = pgettext("rules", "Singles and sets")
    COMBINATIONS = pgettext("rules", "Combinations")

    @property
    def is_scoring(self) -> bool:
        return self in (Subject.ALIKE, Subject.COMBINATIONS)


@dataclass(frozen=True)
class _Key:
    subject: Subject
    label: Message
    needs_six_dice: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Switch(_Key):
    words: Mapping[bool, Message] = field(default_factory=lambda: {True: YES, False: NO})

    def checked(self, key: str, value: object) -> bool:
        if not isinstance(value, bool):
            raise RulesError(f"{key} must be true or false, not {value!r}")
        return value

    def shown(self, value: bool) -> str:
        return self.words[value]


@dataclass(frozen=True)
class Number(_Key):
    allowed: range = POINTS
    steps: tuple[int, int, int] = POINT_STEPS
    """What the buttons of its editor add and take away."""

    def checked(self, key: str, value: object) -> int:
        if type(value) is not int or value not in self.allowed:
            raise RulesError(f"{key} must be {described(self.allowed)}, not {value!r}", not_among(self.allowed))
        return value

    def shown(self, value: int) -> str:
        return str(value) if value else OFF


@dataclass(frozen=True)
class OneOf(_Key):
    words: Mapping[Any, Message]
    """By the members of a StrEnum."""

    def checked(self, key: str, value: object) -> StrEnum:
        members: Iterable[StrEnum] = self.words
        for member in members:
            if member == value:
                return member
        raise RulesError(f"{key} must be one of {', '.join(self.words)}, not {value!r}")

    def shown(self, value: StrEnum) -> str:
        return self.words[value]


class OwnRows(dict[str, int]):
    """Points by dice, as in `{"222333": 1000}`. A dict, so that it is JSON; frozen, so that rules can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnRows, (dict(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("rules cannot be changed: use dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class Rows(_Key):
    def checked(self, key: str, value: object) -> OwnRows:
        if not isinstance(value, Mapping):
            raise RulesError(f"{key} must be a table of dice and points, such as 222333 = 1000, not {value!r}")
        if len(value) > MOST_OWN_ROWS:
            raise RulesError(
                f"{key} has {len(value)} rows: keep at most {MOST_OWN_ROWS}",
                _("At most {most} rows", most=MOST_OWN_ROWS),
            )
        rows: dict[str, int] = {}
        for written, points in value.items():
            dice = _row_dice(key, written)
            if dice in rows:
                raise RulesError(
                    f"{key} has two rows for the dice {dice}, whose order does not matter: remove one",
                    _("Two rows have the dice {dice}", dice=dice),
                )
            rows[dice] = Number(self.subject, self.label).checked(f"{key}.{dice}", points)
        return OwnRows(sorted(rows.items(), key=lambda row: (len(row[0]), row[0])))

    def shown(self, value: OwnRows) -> str:
        return str(len(value)) if value else OFF


class Throws(_Key):
    """A list of sets of dice, each written as in `OwnRows`."""

    def checked(self, key: str, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise RulesError(f'{key} must be a list of throws, such as ["111111"], not {value!r}')
        throws = {_row_dice(key, written) for written in value}
        if len(throws) > MOST_THROWS:
            raise RulesError(
                f"{key} has {len(throws)} throws: keep at most {MOST_THROWS}",
                _("At most {most} rows", most=MOST_THROWS),
            )
        return tuple(sorted(throws))

    def shown(self, value: tuple[str, ...]) -> str:
        return str(len(value)) if value else OFF


Key = Switch | Number | OneOf | Rows | Throws


def described(allowed: range) -> str:
    kind = f"a multiple of {allowed.step}" if allowed.step > 1 else "a whole number"
    return f"{kind} from {allowed[0]} to {allowed[-1]:,}"


def not_among(allowed: range) -> Message:
    """What a player is told of a number that is not one of these."""
    return _("From {least} to {most}, in steps of {step}", least=allowed[0], most=allowed[-1], step=allowed.step)


def row_name(faces: Iterable[int]) -> str:
    """How `OwnRows` writes these dice."""
    return "".join(map(str, sorted(faces)))


def _row_dice(key: str, written: object) -> str:
    digits = re.sub(r"[\s,()_+–-]", "", str(written))
    if not re.fullmatch(f"[1-6]{{1,{MOST_DICE}}}", digits):
        raise RulesError(
            f"{key}: {str(written)[:40]!r} is not a set of dice: give one to six faces, each from 1 to 6",
            _("Give one to six faces, each from 1 to 6"),
        )
    return row_name(map(int, digits))
