"""Everyone's records across games."""

from collections.abc import Iterator, Sequence

from device.state.book import NEXT_GAME
from device.state.messages import ReadRecords
from device.state.rankings import NO_FIGURE
from device.ui.content import Row, Words
from device.ui.model import Model
from device.ui.screens.menu import Reading, Section
from farkle.tally import Record, rounded
from farkle.words import _


def open_records(model: Model) -> Model:
    """They are read again, for the turns of the game in progress."""
    return model.open(RecordBook()).emit(ReadRecords())


class RecordBook(Reading):
    name = "records"

    def sections(self, model: Model) -> Sequence[Section]:
        players = [
            Section(_holder(record), [*_figures(record), *_alone(model, record)]) for record in model.records.players
        ]
        return players or [Section(_("Records"), [(_("No games yet"), "")])]


def _holder(record: Record) -> Words:
    """A computer may share a person's name, and so may someone who is forgotten."""
    if record.forgotten:
        return _("{name} (forgotten)", name=record.name), _("({name})", name=record.name)
    if not record.computer:
        return record.name
    return _("{name} (computer)", name=record.name), _("{name} (CPU)", name=record.name), f"{record.name}*"


def _alone(model: Model, record: Record) -> Iterator[Row]:
    if record.best_challenge is not None:
        yield _("Challenge"), str(record.best_challenge)
    target = model.settings.rules.target
    if not record.computer and (best := model.feats.best(record.name, str(target), NEXT_GAME)):
        yield _("Turns to {points}", points=target), str(best.turns)


def _figures(record: Record) -> list[Row]:
    wins = _("Wins"), _("{wins} of {games}", wins=record.wins, games=record.games)
    of_turns = [
        (_("Average turn"), str(rounded(record.average_turn))),
        (_("Farkle rate"), _("{percent}%", percent=rounded(100 * record.farkle_rate))),
        (_("Best turn"), str(record.tally.best_turn)),
    ]
    return [
        *([wins] if record.games else []),
        *((label, figure if record.tally.turns else NO_FIGURE) for label, figure in of_turns),
    ]
