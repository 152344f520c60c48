"""The book of past games: what can be looked up in it, and how it can be put right."""

from pathlib import Path
from typing import Literal, NamedTuple

from device.state.rankings import Ranking, When
from farkle import History, Player, Rules

Period = Literal["evening", "season"]
EVENINGS_AT_ONCE = 8
NEXT_GAME = 2**62
"""A number above that of any game."""


class Lookup(NamedTuple):
    """`number` says which one. For "evenings" it is the first that is too late to list."""

    what: Literal["evenings", "evening", "season", "game", "set aside", "dice"]
    number: int = 0


class ListedEvening(NamedTuple):
    when: When
    games: int
    date: str
    """Of its last game, if the clock had been set."""


class Result(NamedTuple):
    """A seat's, under the names of today."""

    rank: int
    name: str
    score: int
    members: tuple[str, ...] = ()
    """Of a team that goes by its number."""


class PastGame(NamedTuple):
    number: int
    when: When
    results: tuple[Result, ...]
    """In order of rank."""
    is_finished: bool
    is_paper: bool
    is_struck: bool
    history: History | None = None
    """Only when the one game is looked up, and its turns are known."""


class PastEvening(NamedTuple):
    ranking: Ranking
    games: tuple[PastGame, ...]
    earlier_season: int
    """That of the evening before."""


class SetAside(NamedTuple):
    """Saves that Start afresh or a restore put aside."""

    path: Path
    number: int
    games: int


class PaperGame(NamedTuple):
    number: int
    when: When
    rules: Rules
    scores: tuple[tuple[Player, int], ...]
    winner: int
    at_s: int | None


class Strike(NamedTuple):
    game: int
    is_struck: bool


class Split(NamedTuple):
    """The next evening or season begins with this game."""

    period: Period
    when: When
    game: int


class JoinUp(NamedTuple):
    """An evening or season becomes part of the one before. Joining an evening to itself says that it is no guess."""

    period: Period
    number: int
    into: int


Amendment = Strike | Split | JoinUp


def amended(when: When, game: int, amendment: Amendment) -> When:
    """Where a game is afterwards. `device.saves.amending` does the same to the saved ones."""
    if isinstance(amendment, Strike):
        return when
    period = amendment.period
    number: int = getattr(when, period)
    if isinstance(amendment, Split):
        first, split = (amendment.when.evening, amendment.game), getattr(amendment.when, period)
        is_settled = number == split and (when.evening, game) >= first
        number += is_settled or number > split
    else:
        is_settled = number == amendment.number
        if number > amendment.into:  # any in between hold only games with no winner, and are joined too
            number = max(number - (amendment.number - amendment.into), amendment.into)
    return (
        When(number, when.season, when.is_guess and not is_settled)
        if period == "evening"
        else when._replace(season=number)
    )
