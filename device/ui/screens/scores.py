"""The Scores menu."""

from collections.abc import Iterator, Sequence
from functools import partial

from device.state.book import Lookup, Period
from device.ui.actions import book, seats
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.amount import Amount
from device.ui.screens.fair_dice import FairDice
from device.ui.screens.menu import Choice, Menu, confirms, opens
from device.ui.screens.past_games import PastGames
from device.ui.screens.rankings import RankedTable, open_tonight
from device.ui.screens.records import open_records
from device.ui.screens.standings import Standings
from farkle import SetScore
from farkle.seat import Seat
from farkle.seating import possible_scores
from farkle.words import _


class ScoresMenu(Menu):
    name = "scores menu"

    def title(self, model: Model) -> str:
        return _("Scores") if model.history else _("Records")

    def items(self, model: Model) -> Sequence[Item]:
        game = [Item(_("This game"), opens(Standings())), Item(_("Fix a score"), _fix)] if model.history else []
        return [
            *game,
            Item(_("Tonight"), open_tonight),
            Item(_("Past games"), opens(PastGames())),
            Item(_("This season"), opens(RankedTable(Lookup("season", model.settings.season)))),
            Item(_("Records"), open_records),
            Item(_("Are the dice fair?"), opens(FairDice())),
            *_beginnings(model),
        ]


def _fix(model: Model) -> Model:
    if not model.playing:
        return model.refuse(_("The game is over"), _("Undo its end first"))
    game = model.game
    model.game_history.play(SetScore(game.up, game.seat.score))  # any refusal comes before the editing, not after it
    allowed = possible_scores(game)

    def item(seat: Seat) -> Item:
        editor = Amount(
            seat.name, seat.score, allowed, lambda model, new: seats.set_score(model, seat.player, new).home()
        )
        return Item(seat.name, opens(editor), str(seat.score))

    return model.open(Choice(_("Whose score?"), tuple(item(game.seats[index]) for index in game.present)))


def _beginnings(model: Model) -> Iterator[Item]:
    evening, season, yes = model.rankings.evening, model.rankings.season, _("Yes, do it")
    if model.evening.has_games:
        yield Item(_("New evening"), lambda model: book.new_evening(model).home().tell(_("New evening"), ""))
    if evening.follows:
        yield Item(_("Continue evening"), partial(_go_on, "evening", _("Evening goes on")))
    if season.places:
        yield Item(_("New season"), confirms(_("New season?"), _("This one is kept"), yes, _new_season))
    if season.follows and not season.places:
        yield Item(_("Continue season"), partial(_go_on, "season", _("Season goes on")))


def _new_season(model: Model) -> Model:
    return book.new_season(model).home().tell(_("New season"), "")


def _go_on(period: Period, news: str, model: Model) -> Model:
    return book.go_on_with_the_last(model, period).home().tell(news, "")
