"""Joins the pure user interface to the world: carries out its effects, and shows its model."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, assert_never

from device.errors import UserError
from device.graphics.picture import Brightness, Picture
from device.hardware.board import Board
from device.saves.store import SaveStore
from device.state.book import Amendment
from device.state.messages import (
    Amend,
    Amended,
    CheckScoreboard,
    DiskReport,
    DrawLot,
    Drawn,
    DropGame,
    Effect,
    Examine,
    ForgetWifi,
    Found,
    Input,
    JoinWifi,
    Landed,
    LookAtWifi,
    NotChanged,
    PanelReport,
    PowerOff,
    Query,
    ReadRecords,
    RecordsReport,
    Remote,
    Replaced,
    Restore,
    SaveGame,
    SaveLuck,
    SavePaperGame,
    SavePeople,
    SavePhones,
    SaveSetting,
    ScanWifi,
    SetHotspot,
    StartAfresh,
    Throw,
    Tick,
    WifiTask,
)
from device.state.pairing import Phone
from device.state.settings import Tuning
from device.thinking.thinker import Thinker
from device.ui import outputs
from device.ui.model import Model, PanelState
from device.ui.show.signals import signals
from device.ui.update import update
from farkle.dice import Faces
from farkle.words import _

log = logging.getLogger(__name__)

SAVE_RETRY_MS = 5000
_LOT_DICE = 6
"""Their 46,656 throws divide among up to twelve seats evenly, to within one."""
PHONES_NOT_SAVED = _("Phones not saved"), _("A restart undoes this")


class PanelOutput(Protocol):
    def show(self, picture: Picture, brightness: Brightness) -> None: ...
    def tune(self, tuning: Tuning) -> None: ...


class ScoreboardOutput(Protocol):
    def follow(self, model: Model) -> None: ...
    def check(self) -> None: ...


class _Shown(NamedTuple):
    picture: Picture
    brightness: Brightness
    tuning: Tuning


@dataclass(eq=False, repr=False)
class Console:
    """Only one thread may call it."""

    model: Model
    board: Board
    display: PanelOutput
    store: SaveStore
    thinker: Thinker
    scoreboard: ScoreboardOutput
    throw: Callable[[int], Faces]
    power_off: Callable[[], None]
    examine: Callable[[], None]
    save_phones: Callable[[tuple[Phone, ...]], bool]
    work_wifi: Callable[[WifiTask], None]

    deadline_ms: int | None = field(default=0, init=False)
    """When `handle` must next be called, if only with a Tick."""
    _shown: _Shown | None = field(default=None, init=False)
    _asked: "Query | None" = field(default=None, init=False)
    _is_unsaved: bool = field(default=False, init=False)
    _retry_ms: int | None = field(default=None, init=False)
    _records_as_of: object = field(default=None, init=False)

    def handle(self, event: Input, now_ms: int) -> None:
        while (due_ms := self.model.pacing.due_ms) is not None and due_ms < now_ms:
            self._update(Tick(), due_ms)  # after a stall, each gesture still acts in its own time
        if isinstance(event, PanelReport) and self.model.machine.panel is PanelState.STARTING:
            self._is_unsaved = True  # so that a failing disk shows before anyone plays, but after the first frame
        if not isinstance(event, Remote):
            self._update(event, now_ms)
        elif event.future.set_running_or_notify_cancel():
            self._try(event, now_ms)
        self._show(self._saved_model(now_ms))
        if isinstance(event, Remote) and event.future.running():
            event.future.set_result(None)

    def _saved_model(self, now_ms: int) -> Model:
        """The only model that is shown. A report from the disk lets time pass, so a computer may have moved again."""
        self._is_unsaved |= self.store.needs_flush or (self._retry_ms is not None and self._retry_ms <= now_ms)
        while True:
            model = self.model
            as_of = model.game_number, model.playing, model.people, model.when, model.last_paper_game
            if self._is_unsaved:
                report = self.store.flush()
                self._is_unsaved, self._retry_ms = False, None if report.saving else now_ms + SAVE_RETRY_MS
                self._records_as_of = self._records_as_of if model.machine.saving else None
                self.model = replace(model, found=None)
                self._update(report, now_ms)
            elif (
                as_of != self._records_as_of and model.machine.saving and model.machine.panel is not PanelState.STARTING
            ):
                self._records_as_of = as_of
                self._read(self.store.records(model.when), now_ms)
            elif (lookup := outputs.screen(model).lookup()) and lookup != (model.found and model.found.lookup):
                self._read(Found(lookup, self.store.look_up(lookup)), now_ms)
            else:
                return model

    def _read(self, report: RecordsReport | Found, now_ms: int) -> None:
        self._update(report, now_ms)
        self._is_unsaved |= self.store.needs_flush  # which reports any damage that the reading met

    def _show(self, model: Model) -> None:
        leds, tone_hz, changes_ms = signals(model, outputs.lights(model))
        self.board.light(leds)
        shown = _Shown(outputs.picture(model), outputs.brightness(model), model.settings.tuning)
        if shown != self._shown:
            self._shown = shown
            self.display.tune(shown.tuning)
            self.display.show(shown.picture, shown.brightness)
        self.board.sound(tone_hz)
        if model.machine.panel is not PanelState.STARTING:  # nothing heavy starts before the first frame
            self.scoreboard.follow(model)
            if (query := outputs.query(model)) != self._asked:
                self._asked = query
                if query is not None:
                    self.thinker.ask(query)
        self.deadline_ms = min(
            (ms for ms in (outputs.deadline_ms(model), changes_ms, self._retry_ms) if ms is not None), default=None
        )

    def _try(self, remote: Remote, now_ms: int) -> None:
        try:
            model, effects = update(self.model, remote, now_ms)
        except Exception as error:  # a refusal, or a bug that must not stop the game
            remote.future.set_exception(error)
        else:
            self._carry_out(model, effects, now_ms)

    def _update(self, event: Input, now_ms: int) -> None:
        self._carry_out(*update(self.model, event, now_ms), now_ms)

    def _carry_out(self, model: Model, effects: tuple[Effect, ...], now_ms: int) -> None:
        self.model = model
        for effect in effects:
            match effect:
                case Throw(dice, keep):
                    self._update(Landed(self.throw(dice), keep), now_ms)
                case DrawLot(seats):
                    number = int("".join(str(face - 1) for face in self.throw(_LOT_DICE)), base=6)
                    self._update(Drawn(seats[number % len(seats)]), now_ms)
                case SaveGame():
                    self.store.keep_game(effect)
                    self._is_unsaved = True
                case SaveLuck():
                    self.store.keep_luck(effect)
                    self._is_unsaved = True
                case SavePaperGame(game):
                    self.store.keep_paper_game(game)
                    self._is_unsaved = True
                case Amend(amendment):
                    self._change_saves(partial(self._amend, amendment), now_ms)
                case DropGame(number):
                    self.store.drop_game(number)
                    self._is_unsaved = True
                case SaveSetting(name):
                    self.store.keep_setting(name, getattr(self.model.settings, name))
                    self._is_unsaved = True
                case SavePeople(people):
                    self.store.keep_people(people)
                    self._is_unsaved = True
                case SavePhones(phones):
                    if not self.save_phones(phones):
                        self._update(DiskReport(self.model.machine.saving, PHONES_NOT_SAVED), now_ms)
                case LookAtWifi() | ScanWifi() | ForgetWifi() | SetHotspot() | JoinWifi():
                    self.work_wifi(effect)
                case ReadRecords():
                    self._update(self.store.records(self.model.when), now_ms)
                    self._is_unsaved = True  # which reports any damage that the reading met
                case StartAfresh():
                    self._change_saves(partial(self._replace, None), now_ms)
                case Restore(path):
                    self._change_saves(partial(self._replace, path), now_ms)
                case CheckScoreboard():
                    self.scoreboard.check()
                case Examine():
                    self.examine()
                case PowerOff():
                    self.power_off()
                case _:
                    assert_never(effect)

    def _amend(self, amendment: Amendment) -> Amended:
        self.store.amend(amendment)
        return Amended(amendment)

    def _replace(self, backup: Path | None) -> Replaced:
        return Replaced(self.store.replace_with(backup), is_from_backup=backup is not None)

    def _change_saves(self, change: Callable[[], Input], now_ms: int) -> None:
        try:
            report = change()
        except UserError as error:
            log.warning("the saves are as they were: %s", error.cause)
            report = NotChanged()
        self._update(report, now_ms)
        self._is_unsaved, self._records_as_of = True, None
