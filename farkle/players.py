"""Who plays, and what makes a name acceptable."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Final, Literal

from farkle.keys import POINTS, described
from farkle.words import Message, _

MOST_PLAYERS = 12
MOST_TEAMS = 6
LONGEST_NAME = 12
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
"""What draws nothing, besides Unicode's format characters: fillers, variation selectors and the blank of braille."""
_LOOK_ALIKES = {
    ord(mark): plain
    for plain, marks in (("'", "\u2018\u2019\u02bb\u02bc`´\u2032"), ("-", "\u2010\u2011\u2012\u2013\u2014\u2212"))
    for mark in marks
}
HINTS: Final = "hints"


class PlayerError(ValueError):
    """A name or a list of players cannot be used."""

    @property
    def reason(self) -> str:
        """The message as it was given, so that it can still be translated."""
        reason: str = self.args[0]
        return reason


class PlayerKind(StrEnum):
    """A computer level, or a person: with the console's dice, entering real ones, or entering each turn's total."""

    CONSOLE = "console"
    REAL = "real"
    TOTALS = "totals"
    EASY = "easy"
    CASUAL = "casual"
    STEADY = "steady"
    EXPERT = "expert"

    @property
    def is_computer(self) -> bool:
        return self in LEVELS


LEVELS = (PlayerKind.EASY, PlayerKind.CASUAL, PlayerKind.STEADY, PlayerKind.EXPERT)
"""The weakest first."""


@dataclass(frozen=True)
class Player:
    """A name, with the dice and the options that go with it."""

    name: str
    kind: PlayerKind = PlayerKind.CONSOLE
    excused: bool = False
    """Need not reach the opening minimum."""
    coach: bool | Literal["hints"] = False
    """True for advice, or "hints" to be shown only what scores. The rules take no notice."""
    person: int | None = None
    """Who this is, for a program that keeps people across games. It outlasts a change of name."""
    head_start: int = 0
    """The score to start from. It belongs to no turn, and does not open."""
    team: int = 0
    """Players with the same number share a seat. 0 is for playing alone."""

    def __post_init__(self) -> None:
        # Composed, so that an accented letter is one character however it was typed.
        name = " ".join(unicodedata.normalize("NFC", self.name).split())
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise PlayerError(f"the name {name!a} holds a control character or is not valid text")
        if not likeness(name):
            raise PlayerError(_("a name cannot be empty"))
        if len(name) > LONGEST_NAME:
            raise PlayerError(
                _("the name {name} is too long: use at most {most} characters", name=repr(name), most=LONGEST_NAME)
            )
        if self.kind not in tuple(PlayerKind):
            raise PlayerError(f"{self.kind!r} is not a kind of player: use one of {', '.join(PlayerKind)}")
        if isinstance(self.coach, str) and self.coach != HINTS:
            raise PlayerError(f"coach must be True, False or {HINTS!r}, not {self.coach!r}")
        if type(self.head_start) is not int or self.head_start not in POINTS:
            raise PlayerError(f"head_start must be {described(POINTS)}, not {self.head_start!r}")
        if type(self.team) is not int or not 0 <= self.team <= MOST_TEAMS:
            raise PlayerError(f"team must be a whole number from 0 to {MOST_TEAMS}, not {self.team!r}")
        object.__setattr__(self, "name", translatable(name))
        object.__setattr__(self, "kind", PlayerKind(self.kind))

    @property
    def wants_advice(self) -> bool:
        return bool(self.coach) and self.coach != HINTS

    @property
    def is_unnamed(self) -> bool:
        return isinstance(self.name, Message)

    @property
    def key(self) -> str:
        """Equal for two players whose names differ only in letter case."""
        return self.name.casefold()

    def is_same_as(self, other: "Player") -> bool:
        """By `person` where both have one, and otherwise by name."""
        return self.key == other.key if None in (self.person, other.person) else self.person == other.person


def unnamed(number: int) -> str:
    """What a seat with no name is called."""
    # Translators: at most 12 letters, with a number of two digits.
    return _("Player {number}", number=number)


def team_name(number: int) -> str:
    # Translators: at most 12 letters.
    return _("Team {number}", number=number)


def name_for_team(number: int, names: Sequence[str]) -> str:
    """A team goes by its members' names if they are short, and otherwise by its number."""
    joined = names[0] if len(names) == 1 else "+".join(names)
    return joined if len(joined) <= LONGEST_NAME else team_name(number)


@lru_cache(maxsize=1024)
def likeness(name: str) -> str:
    """Equal for two names that a reader would take for one. It is empty for a name with nothing visible."""
    visible = "".join(each for each in _BLANK.sub("", name) if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible.translate(_LOOK_ALIKES)).casefold().split())


def in_teams(players: Sequence[Player], count: int) -> tuple[Player, ...]:
    """Dealt to teams in seating order. A count of 0 lets each play alone."""
    if count > len(players):
        raise PlayerError(_("{count} teams need at least {count} players", count=count))
    return tuple(replace(player, team=count and at % count + 1) for at, player in enumerate(players))


def translatable(name: str) -> str:
    """A seat with no name is saved in English, and shown in the table's language."""
    return unnamed(int(numbered[1])) if (numbered := re.fullmatch("Player ([1-9][0-9]*)", name)) else name


def check_players(players: Sequence[Player], key: Callable[[str], str] = likeness) -> None:
    """Raise PlayerError unless these can sit at one table. Two names with one `key` are the same."""
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise PlayerError(_("a game takes 1 to {most} players, not {count}", most=MOST_PLAYERS, count=len(players)))
    for index, player in enumerate(players):
        if any(key(player.name) == key(other.name) for other in players[:index]):
            raise PlayerError(_("duplicate name {name}: give each player a different one", name=repr(player.name)))
