"""The book of games, by evening, and putting it right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from device.state.book import EVENINGS_AT_ONCE, NEXT_GAME, ListedEvening, Lookup, PastEvening, PastGame, SetAside
from device.state.rankings import When
from device.ui.actions import book, moves
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.menu import Choice, Menu, Reading, Section, confirms, opens
from device.ui.screens.paper import PaperPlayers
from device.ui.screens.rankings import RankedTable
from device.ui.table import book_words
from farkle import History
from farkle.words import _


@dataclass(frozen=True)
class PastGames(Menu):
    name = "past games"

    before: int = NEXT_GAME

    def lookup(self) -> Lookup:
        return Lookup("evenings", self.before)

    def title(self, model: Model) -> Words:
        return _("Past games")

    def items(self, model: Model) -> Sequence[Item]:
        evenings: Sequence[ListedEvening] = self.found(model) or ()
        items = [
            Item(book_words.evening(each.when), opens(OneEvening(each.when.evening)), (each.date[5:], ""))
            for each in evenings[:EVENINGS_AT_ONCE]
        ]
        if evenings[EVENINGS_AT_ONCE:]:
            items.append(Item(_("Earlier"), opens(PastGames(evenings[EVENINGS_AT_ONCE - 1].when.evening))))
        if self.before != NEXT_GAME:
            return items
        # Translators: A game that was scored on paper. The last is for the saves that Start afresh or a restore kept.
        paper, seasons, aside = _("Enter a game"), _("Seasons"), _("Set aside")
        return [
            Item(paper, opens(PaperPlayers())),
            *items,
            Item(seasons, _list_seasons),
            Item(aside, opens(OldSaves())),
        ]


def _list_seasons(model: Model) -> Model:
    lookups = (Lookup("season", number) for number in range(model.settings.season, 0, -1))
    items = (Item(book_words.season(lookup.number), opens(RankedTable(lookup))) for lookup in lookups)
    return model.open(Choice(_("Seasons"), tuple(items)))


def _amends(offer: book_words.Offer, closing: int, about: str = "") -> Item:
    """The screens that it closes may be about an evening whose number changes."""

    def act(model: Model) -> Model:
        return book.amend(model.close(closing), offer.amendment).tell(_("Done"), offer.outcome)

    detail = (_("{first}: {second}", first=about, second=offer.outcome), offer.outcome) if about else offer.outcome
    return Item(offer.label, confirms(offer.label, detail, _("Yes, do it"), act))


@dataclass(frozen=True)
class OneEvening(Menu):
    name = "evening"

    number: int

    def lookup(self) -> Lookup:
        return Lookup("evening", self.number)

    def title(self, model: Model) -> Words:
        found: PastEvening | None = self.found(model)
        return book_words.evening(When(self.number, is_guess=bool(found and found.ranking.is_guess)))

    def items(self, model: Model) -> Sequence[Item]:
        found: PastEvening | None = self.found(model)
        if found is None:
            return []
        games = [
            Item(book_words.winner(game), opens(OneGame(game.number, bool(at))), book_words.mark(game))
            for at, game in enumerate(found.games)
        ]
        table = Item(_("Table"), opens(RankedTable(self.lookup())))
        return [table, *games, *(_amends(offer, 1) for offer in book_words.for_an_evening(found))]


@dataclass(frozen=True)
class OneGame(Menu):
    name = "past game"

    number: int
    has_one_before: bool

    def lookup(self) -> Lookup:
        return Lookup("game", self.number)

    def title(self, model: Model) -> Words:
        game: PastGame | None = self.found(model)
        return (book_words.winner(game), game.results[0].name) if game else ""

    def items(self, model: Model) -> Sequence[Item]:
        game: PastGame | None = self.found(model)
        if game is None:
            return []
        results = [(name, "" if score is None else str(score)) for name, score in book_words.result_rows(game)]
        items = [Item(_("Result"), opens(Rows((Section(_("Result"), results),))))]
        if game.history:
            items.append(Item(_("Turn by turn"), opens(Rows(tuple(_rounds(model, game.history))))))
        strike, *others = book_words.for_a_game(game, self.has_one_before)
        return [*items, _amends(strike, 1, book_words.winner(game)), *(_amends(offer, 2) for offer in others)]


def _rounds(model: Model, history: History) -> Iterator[Section]:
    if not (lines := list(book_words.sheet(history, model.people))):
        yield Section(_("Turn by turn"), [(_("No turns"), "")])
    for number, turns in groupby(lines, key=lambda line: line.round):
        rows = [(line.name, f"{line.sign} ={line.score}".lstrip()) for line in turns]
        yield Section(_("Round {round}", round=number), rows)


@dataclass(frozen=True)
class Rows(Reading):
    name = "past game sheet"

    parts: tuple[Section, ...]

    def sections(self, model: Model) -> Sequence[Section]:
        return self.parts


class OldSaves(Menu):
    name = "set aside"

    def lookup(self) -> Lookup:
        return Lookup("set aside")

    def title(self, model: Model) -> Words:
        return _("Set aside") if self.found(model) else (_("Nothing set aside"), _("Nothing"))

    def items(self, model: Model) -> Sequence[Item]:
        return [_put_back(saves) for saves in self.found(model) or ()]


def _put_back(saves: SetAside) -> Item:
    games = book_words.games(saves.games)
    # Translators: The saved games of today are set aside when others are put back.
    detail = _("Today's are kept too"), games
    asks = confirms(_("Put back?"), detail, _("Yes, do it"), lambda model: book.put_back(model, saves.path))
    return Item(_("Saves {number}", number=saves.number), lambda model: asks(moves.between_games(model)), games)
