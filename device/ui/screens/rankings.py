"""The tables of tonight and this season, and beginning the next of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from device.state.rankings import Place, Ranking
from device.ui.actions import games
from device.ui.content import Row, Words
from device.ui.model import Model
from device.ui.screens.menu import Item, Menu, Reading, confirms, opens
from farkle.words import _

# Translators: the sixth die button leads to the tables of tonight and this season.
TO_TABLES = _("6=Tables"), _("6=Ranks")


class Tables(Menu):
    name = "tables"

    def title(self, model: Model) -> str:
        return _("Tables")

    def items(self, model: Model) -> Sequence[Item]:
        rankings = model.rankings
        return [
            Item(_("Tonight"), opens(RankedTable(_("Tonight"), rankings.evening))),
            Item(_("This season"), opens(RankedTable(_season(rankings.season), rankings.season))),
            *(() if model.is_locked else _changes(model)),
            *(Item(_season(past), opens(RankedTable(_season(past), past))) for past in rankings.past_seasons),
        ]


def _changes(model: Model) -> Iterator[Item]:
    now, rankings = model.when, model.rankings
    if evening := games.left_behind(model, "evening"):
        yield Item(_("Continue evening"), partial(_go_to, "evening", evening, _("Evening goes on")))
    if rankings.evening.places:
        yield Item(_("New evening"), partial(_go_to, "evening", now.evening + 1, _("New evening")))
    if season := games.left_behind(model, "season"):
        yield Item(_("Continue season"), partial(_go_to, "season", season, _("Season goes on")))
    if rankings.season.places:
        begin = partial(_go_to, "season", now.season + 1, _("New season"))
        yield Item(_("New season"), confirms(_("New season?"), _("This one is kept"), _("Yes, do it"), begin))


def _go_to(period: games.Period, number: int, news: Words, model: Model) -> Model:
    return games.go_to(model, period, number).home().tell(news, "")


def _season(ranking: Ranking) -> str:
    return _("Season {number}", number=ranking.number)


@dataclass(frozen=True)
class RankedTable(Reading):
    name = "ranking"
    heading: Words
    ranking: Ranking

    def title(self, model: Model) -> Words:
        return self.heading

    def rows(self, model: Model) -> Sequence[Row]:
        if not self.ranking.places:
            return [(_("No games yet"), "")]
        # Translators: heads the columns for games won out of games played, and for the average turn.
        return [("", (_("Won, avg. turn"), _("Won, avg."))), *map(_row, self.ranking.places)]


def _row(place: Place) -> Row:
    name = f"{place.name}*" if place.computer else _("({name})", name=place.name) if place.forgotten else place.name
    return _("{rank} {name}", rank=place.rank, name=name), f"{place.wins}/{place.games} {place.average_turn:3}"


def tally(model: Model) -> Words:
    """How tonight stands, from its second game. What is not saved is not counted, so then it says nothing."""
    tonight = model.rankings.evening
    if (
        tonight.games < 2
        or len(tonight.places) < 2
        or model.game_when.evening != model.evening
        or not model.machine.saving
    ):
        return ""
    first, second = tonight.places[:2]
    if first.wins == second.wins > tonight.places[-1].wins:
        count = sum(place.wins == first.wins for place in tonight.places)
        # Translators: several players, but not all, have won equally many games tonight.
        return _("{count} lead with {wins} each", count=count, wins=first.wins), _("{count} lead", count=count)
    if first.wins == second.wins:
        # Translators: all the players have won equally many games tonight.
        return _("Level at {wins} each", wins=first.wins), _("{wins} to {others}", wins=first.wins, others=first.wins)
    score = {"name": first.name, "wins": first.wins, "others": second.wins}
    # Translators: games won tonight.
    return _("{name} leads {wins} to {others}", **score), _("{name} {wins}-{others}", **score)
