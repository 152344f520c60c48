"""The ranked table of an evening or a season."""

from collections.abc import Sequence
from dataclasses import dataclass

from device.state.book import Lookup, PastEvening
from device.state.buttons import ONE, SIX
from device.state.rankings import NO_FIGURE, Place, Ranking, When
from device.ui.actions import book
from device.ui.content import Row, Words
from device.ui.model import Model
from device.ui.screen import Act, Item
from device.ui.screens.menu import Reading, ask
from device.ui.table import book_words
from farkle.words import _, ngettext


def open_tonight(model: Model) -> Model:
    def show(model: Model) -> Model:
        return model.open(Tonight())

    return ask_about_the_evening(model, show) if book.is_guessed(model) and model.machine.saving else show(model)


def ask_about_the_evening(model: Model, then: Act = lambda model: model) -> Model:
    def answer(label: Words, is_same: bool) -> Item:
        return Item(label, lambda model: then(book.say_whether_same_evening(model, is_same)))

    answers = {ONE: answer(_("Same evening"), True), SIX: answer(_("New evening"), False)}
    when = _("Since the last game")
    if not model.evening.is_guess and (games := model.rankings.evening.games):
        # Translators: Follows "The power was off", for an earlier power cut than the one that was just asked about.
        when = ngettext("Also {count} game ago", "Also {count} games ago", games)
    return ask(model, _("The power was off"), (when, ""), answers)


class Table(Reading):
    name = "ranking"

    def ranking(self, model: Model) -> Ranking:
        raise NotImplementedError

    def rows(self, model: Model) -> Sequence[Row]:
        if not (places := self.ranking(model).places):
            return [(_("No games yet"), "")]
        width = max(3, *(len(str(place.average_turn or 0)) for place in places))
        # Translators: heads the columns for games won out of games played, and for the average turn.
        return [("", (_("Won, avg. turn"), _("Won, avg."))), *(_row(place, width) for place in places)]


class Tonight(Table):
    def title(self, model: Model) -> Words:
        return book_words.tonight(book.is_guessed(model))

    def ranking(self, model: Model) -> Ranking:
        return model.rankings.evening


@dataclass(frozen=True)
class RankedTable(Table):
    of: Lookup

    def lookup(self) -> Lookup:
        return self.of

    def title(self, model: Model) -> Words:
        when = When(self.of.number, is_guess=self.ranking(model).is_guess)
        return book_words.season(self.of.number) if self.of.what == "season" else book_words.evening(when)

    def ranking(self, model: Model) -> Ranking:
        found: PastEvening | Ranking = self.found(model) or Ranking()
        return found.ranking if isinstance(found, PastEvening) else found


def _row(place: Place, width: int) -> Row:
    name = f"{place.name}*" if place.computer else _("({name})", name=place.name) if place.forgotten else place.name
    average = NO_FIGURE if place.average_turn is None else place.average_turn
    return _("{rank} {name}", rank=place.rank, name=name), f"{place.wins}/{place.games} {average:>{width}}"


def is_in_doubt(model: Model) -> bool:
    """Whether the game on the table counts in an evening that is only a guess."""
    return book.is_guessed(model) and model.machine.saving and bool(model.rankings.evening.games)


def tally(model: Model) -> Words:
    """How tonight stands, from its second game. What is not saved is not counted, so then it says nothing."""
    tonight = model.rankings.evening
    is_counted = model.machine.saving and model.game_when.evening == model.evening.number
    if not is_counted or tonight.games < 2 or len(tonight.places) < 2:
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
