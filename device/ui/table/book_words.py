"""What the panel and the pages say of past games, and the amendments that they offer."""

from collections.abc import Iterator
from typing import NamedTuple

from device.state.book import Amendment, JoinUp, PastEvening, PastGame, Split, Strike
from device.state.people import People, today
from device.state.rankings import When
from farkle import Banked, Farkled, History
from farkle.score_sheet import score_sheet
from farkle.words import _, ngettext, pgettext


class Offer(NamedTuple):
    label: str
    outcome: str
    amendment: Amendment


class SheetLine(NamedTuple):
    round: int
    seat: int
    name: str
    sign: str
    """What a Bank added, a dash for a farkle, or nothing for what was no turn."""
    score: int


def evening(when: When) -> str:
    if when.is_guess:
        # Translators: Nobody has said whether this is an evening of its own.
        return _("Evening {number}?", number=when.evening)
    return _("Evening {number}", number=when.evening) if when.evening else _("Earliest games")


def tonight(is_guess: bool) -> str:
    # Translators: Heads the table of an evening, when nobody has said whether a power cut ended the one before.
    return _("Since power-on") if is_guess else _("Tonight")


def season(number: int) -> str:
    return _("Season {number}", number=number)


def games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def winner(game: PastGame) -> str:
    return _("{name} won", name=game.results[0].name) if game.is_finished else _("No winner")


def result_rows(game: PastGame) -> Iterator[tuple[str, int | None]]:
    """Each seat with its score, and under a team's number its members."""
    for rank, name, score, members in game.results:
        yield _("{rank} {name}", rank=rank, name=name), score
        yield from ((member, None) for member in members)


def mark(game: PastGame) -> str:
    # Translators: These two mark a past game that was struck out, and one that was scored on paper. About 6 letters.
    return pgettext("game", "struck") if game.is_struck else pgettext("game", "paper") if game.is_paper else ""


def for_a_game(game: PastGame, has_one_before: bool) -> Iterator[Offer]:
    if game.is_struck:
        yield Offer(_("Bring back"), _("It counts again"), Strike(game.number, False))
    else:
        yield Offer(_("Strike out"), _("It counts nowhere"), Strike(game.number, True))
    if has_one_before and game.when.evening:
        outcome = _("Begins evening {number}", number=game.when.evening + 1)
        yield Offer(_("Split evening"), outcome, Split("evening", game.when, game.number))


def for_an_evening(past: PastEvening) -> Iterator[Offer]:
    number, follows = past.ranking.number, past.ranking.follows
    if past.ranking.is_guess:
        yield Offer(_("Keep apart"), _("Its own evening"), JoinUp("evening", number, number))
    if follows:
        yield Offer(_("Join evenings"), _("Joins evening {number}", number=follows), JoinUp("evening", number, follows))
    earlier = past.earlier_season
    for own in sorted({game.when.season for game in past.games}) if earlier else ():
        if own > earlier:
            yield Offer(_("Join seasons"), _("Joins season {number}", number=earlier), JoinUp("season", own, earlier))
            return
    if earlier and past.games:
        first = past.games[0]
        yield Offer(_("Split season"), _("Begins season {number}", number=earlier + 1), Split("season", first.when, 0))


def sheet(history: History, people: People) -> Iterator[SheetLine]:
    for number, change, thrower, score in score_sheet(history):
        seat = history.game.seats[change.seat]
        name = today(people, thrower or seat.player).name if thrower or not seat.team else seat.name
        sign = f"+{change.points}" if isinstance(change, Banked) else "-" if isinstance(change, Farkled) else ""
        yield SheetLine(number, change.seat, name, sign, score)
