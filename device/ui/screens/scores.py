"""Standings, and the records across games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from device.state.buttons import BANK, DIE_BUTTONS, ONE, ROLL, SIX
from device.state.messages import ReadRecords
from device.ui.actions import moves
from device.ui.content import BACK, MENU, Hints, Row, Words
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.menu import ROLL_FOR_MORE, Reading, Section
from device.ui.screens.rankings import TO_TABLES, Tables
from farkle import Game, Presence
from farkle.tally import Record, rounded
from farkle.words import _


def standings(game: Game) -> list[Row]:
    rows: list[Row] = []
    for index in game.standings:
        seat = game.seats[index]
        name = _("({name})", name=seat.name) if seat.presence is Presence.SITTING_OUT else seat.name
        labels: Words = _("{rank} {name}", rank=game.rank(index), name=name), name
        if seat.head_start:
            # Translators: the points are this player's head start.
            labels = tuple(_("{name} +{points}", name=label, points=seat.head_start) for label in labels)
        rows.append((labels, str(seat.score)))
    if game.in_final_round:
        for index in filter(game.needs, (game.up, *game.waiting)):
            name = game.seats[index].name
            # Translators: the points that this player needs follow.
            rows.append((_("{name} needs", name=name), str(game.needs(index))))
    return rows


def open_records(model: Model) -> Model:
    """Every save is followed by the records, so only a console that is not saving has to read them now."""
    model = model.open(RecordBook())
    return model if model.machine.saving else model.emit(ReadRecords())


class Scores(Reading):
    name = "scores"

    def title(self, model: Model) -> str:
        return _("Scores")

    def rows(self, model: Model) -> Sequence[Row]:
        return standings(model.game)

    def die(self, model: Model, index: int) -> Model:
        return open_records(model) if index == SIX else model

    def hints(self, model: Model) -> Hints:
        records = _("6=Records"), _("6=Best")
        return (records, ROLL_FOR_MORE, BACK) if self.has_more(model) else (records, BACK)

    def lights(self, model: Model) -> Lights:
        return lit([SIX, ROLL, BANK])


@dataclass(frozen=True, kw_only=True)
class Glance(Scores):
    """The standings from a hand-off. It goes away by itself, and Roll still throws."""

    FOR_MS: ClassVar[int] = 6000
    until_ms: int

    def die(self, model: Model, index: int) -> Model:
        later = replace(self, page=self.page + 1, until_ms=model.now_ms + self.FOR_MS)
        return model.swap(later) if self.has_more(model) else model.close()

    def roll(self, model: Model) -> Model:
        return model.close() if model.game.seat.player.kind.is_computer else moves.throw(model.close())

    def deadline_ms(self, model: Model) -> int:
        return self.until_ms

    def hints(self, model: Model) -> Hints:
        return (_("1=More"), BACK) if self.has_more(model) else (BACK,)

    def lights(self, model: Model) -> Lights:
        return lit([ONE, ROLL, BANK] if self.has_more(model) else [ROLL, BANK])


@dataclass(frozen=True, kw_only=True)
class HeldGlance(Glance):
    """For a hand-off at which every button enters something. They still do, so the pages turn by themselves."""

    FOR_MS = 4000
    repeats = DIE_BUTTONS
    under: Screen

    def press(self, model: Model, button: int) -> Model:
        return self.under.press(model.close(), button)

    def expire(self, model: Model) -> Model:
        return self.die(model, ONE)

    def hints(self, model: Model) -> Hints:
        return (MENU,)

    def lights(self, model: Model) -> Lights:
        return self.under.lights(model)


class BesideTheTables(Reading):
    """Button 6 leads on to the tables of tonight and this season."""

    def die(self, model: Model, index: int) -> Model:
        return model.open(Tables()) if index == SIX else model

    def hints(self, model: Model) -> Hints:
        return (TO_TABLES, *super().hints(model))

    def lights(self, model: Model) -> Lights:
        return lit([SIX, ROLL, BANK])


class RecordBook(BesideTheTables):
    name = "records"

    def sections(self, model: Model) -> Sequence[Section]:
        records = model.records
        if not records.players:
            return [Section(_("Records"), [(_("No games yet"), "")])]
        # Translators: how often a face was thrown, as in "6s 120".
        counts = [_("{face}s {times}", face=face, times=times) for face, times in enumerate(records.faces, 1)]
        # Translators: what fair dice would give.
        fair = (_("Fair"), f"{records.fair_count:.0f} ±{records.fair_spread:.0f}")
        faces = Section((_("Faces thrown"), _("Faces")), [*zip(counts[:3], counts[3:], strict=True), fair])
        players = [Section(_holder(record), _figures(record)) for record in records.players]
        return [*players, faces] if any(records.faces) else players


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
