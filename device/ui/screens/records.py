"""Everyone's records across games."""

from collections.abc import Sequence

from device.state.messages import ReadRecords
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
        players = [Section(_holder(record), _figures(record)) for record in model.records.players]
        return players or [Section(_("Records"), [(_("No games yet"), "")])]


def _holder(record: Record) -> Words:
    """A computer may share a person's name, and so may someone who is forgotten."""
    if record.forgotten:
        return _("{name} (forgotten)", name=record.name), _("({name})", name=record.name)
    if not record.computer:
        return record.name
    return _("{name} (computer)", name=record.name), _("{name} (CPU)", name=record.name), f"{record.name}*"


def _figures(record: Record) -> list[Row]:
    return [
        (_("Wins"), _("{wins} of {games}", wins=record.wins, games=record.games)),
        (_("Average turn"), str(rounded(record.average_turn))),
        (_("Farkle rate"), _("{percent}%", percent=rounded(100 * record.farkle_rate))),
        (_("Best turn"), str(record.tally.best_turn)),
    ]
