"""Everything that the console knows, in one immutable value."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from device.state.buttons import Wiring
from device.state.feats import Feats
from device.state.messages import (
    Answer,
    Checkup,
    Effect,
    Found,
    SaveGame,
    SaveSetting,
    ScoreboardReport,
    WifiReport,
    WifiTask,
)
from device.state.pairing import Phone
from device.state.people import People
from device.state.rankings import Evening, Rankings, When
from device.state.settings import Settings
from device.state.wifi_state import Mode, WifiState
from device.ui.content import Words
from device.ui.layout.style import Style
from device.ui.pacing import Pacing
from device.ui.show.moments import CALM, REFUSAL, Cue, Moment
from farkle import Game, History, Player, Rules
from farkle.dice import Faces
from farkle.history import Step
from farkle.tally import Records

if TYPE_CHECKING:
    from device.ui.screen import Screen

NOTICE_MS = 2500
_UNKNOWN_WIFI = WifiReport(WifiState(Mode.UNKNOWN))
Positions = tuple[int, ...]


class PanelState(Enum):
    STARTING = auto()
    """The first frame has yet to be tried."""
    WORKING = auto()
    MISSING = auto()


@dataclass(frozen=True)
class Machine:
    """The health of the panel, the card and the power supply."""

    panel: PanelState = PanelState.STARTING
    started_ms: int = 0
    panel_shifted: bool = False
    saving: bool = True
    low_power_until_ms: float = 0
    """The warning outlasts the fault, which often comes in flashes."""
    checkup: Checkup | None = None


class Notice(NamedTuple):
    """Covers part of the screen for a moment. It never uses up a press."""

    title: Words
    detail: Words
    since_ms: int
    until_ms: int
    flicker: Positions = ()
    is_refusal: bool = False
    is_private: bool = False
    """The scoreboard, which anyone on the network can follow, must not tell it."""


class Unasked(NamedTuple):
    """The last result, offer or question that appeared by itself."""

    what: object = None
    since_ms: int = 0


class Happening(NamedTuple):
    step: Step
    is_undone: bool = False


@dataclass(frozen=True)
class Model:
    """The game, the settings, the open screens, and the last word from each part of the console."""

    now_ms: int
    pacing: Pacing
    wiring: Wiring
    settings: Settings
    lineup: tuple[Player, ...]
    """Who the start screen offers to seat."""
    configured_players: tuple[Player, ...] = ()
    given_rules: Rules | None = None
    """From the command line. They outrank the saved ones."""
    people: People = field(default_factory=dict)
    free_person_id: int = 1
    history: History | None = None
    game_number: int = 1
    """Of this game or, on the start screen, of the one to come."""
    last_paper_game: int = 0
    evening: Evening = field(default_factory=Evening)
    epoch_s: float | None = None
    """The calendar's time when `now_ms` was 0, once the clock has been set."""
    game_when: When = When()
    """The game on the table may be from an earlier evening or season than the next will be."""
    previous: SaveGame | None = None
    """The game before, to which undo can return while this one is untouched."""
    pick: Positions = ()
    """Which of the console's dice are picked."""
    entry: Faces = ()
    """The numbers of the buttons that have entered real dice, or added up a total."""
    declined: bool = False
    """A player with real dice has turned down the piggyback."""
    stumbles: int = 0
    """Refusals since the last move. Help comes after two."""
    skipping: bool = False
    """Roll has sent a computer's turn straight to its result."""
    screens: tuple[Screen, ...] = ()
    """Menus and questions, innermost last. With none, the game decides what shows."""
    unasked: Unasked = field(default_factory=Unasked)
    just_now: Happening | None = None
    """What has just been done or undone. It is news until the next press."""
    notice: Notice | None = None
    cues: tuple[Cue, ...] = ()
    """In order. Each cuts off the one before."""

    picked_ms: int = 0
    """The last change of the pick, from which blinking starts."""
    settled_ms: int = 0
    """When the table last changed or came back into view. Computer players pace themselves from it."""
    lands_ms: int = 0
    """The end of the throw's animation."""
    farkle_seen_ms: int = 0
    """When the last farkle gives way to the next player, or to the result."""

    machine: Machine = field(default_factory=Machine)
    scoreboard: ScoreboardReport | None = None
    scoreboard_retry_ms: int | None = None
    phones: tuple[Phone, ...] = ()
    phones_aged_ms: int = 0
    """When an hour was last taken from each."""
    has_had_phones: bool = False
    wifi: WifiReport = _UNKNOWN_WIFI
    wifi_task: WifiTask | None = None
    """The one under way."""
    granted: object = None
    """What the last request from a phone that the table agreed to was about."""
    phone_undid_to: tuple[int, ...] = ()
    """Where the last undo from a phone left the games. To go back further, a phone needs a yes at the table."""
    replacements: int = 0
    """How often the saves have been replaced since the start. An id from before may then be someone else's."""
    found: Found | None = None
    answer: Answer | None = None
    records: Records = Records()
    """As of when a game last began or ended, like the rankings."""
    rankings: Rankings = Rankings()
    feats: Feats = field(default_factory=Feats)
    effects: tuple[Effect, ...] = ()
    """Asked for during this update, and handed over at its end."""

    @property
    def game_history(self) -> History:
        """The history, for screens that show only while there is a game."""
        assert self.history is not None
        return self.history

    @property
    def game(self) -> Game:
        return self.game_history.game

    @property
    def playing(self) -> bool:
        return self.history is not None and not self.game.is_over

    @property
    def has_never_played(self) -> bool:
        return self.history is None and self.game_number == 1

    @property
    def is_locked(self) -> bool:
        return self.settings.child_lock and not any(screen.is_past_the_lock for screen in self.screens)

    @property
    def when(self) -> When:
        return When(self.evening.number, self.settings.season, self.evening.is_guess)

    @property
    def now_s(self) -> int | None:
        return None if self.epoch_s is None else int(self.epoch_s + self.now_ms / 1000)

    @property
    def style(self) -> Style:
        return Style(self.settings.language, self.settings.large_print, self.settings.numerals)

    @property
    def current_cue(self) -> Cue | None:
        begun = [cue for cue in self.cues if cue.start_ms <= self.now_ms]
        return begun[-1] if begun and self.now_ms < begun[-1].end_ms else None

    def open(self, screen: Screen) -> Model:
        return replace(self, screens=(*self.screens, screen), just_now=None)

    def swap(self, screen: Screen) -> Model:
        return replace(self, screens=(*self.screens[:-1], screen))

    def close(self, count: int = 1) -> Model:
        return replace(self, screens=self.screens[:-count], settled_ms=max(self.settled_ms, self.now_ms))

    def home(self) -> Model:
        return self.close(len(self.screens))

    def with_machine(self, **news: Any) -> Model:
        return replace(self, machine=replace(self.machine, **news))

    def emit(self, effect: Effect) -> Model:
        return replace(self, effects=(*self.effects, effect))

    def choose(self, name: str, value: Any) -> Model:
        return replace(self, settings=replace(self.settings, **{name: value})).emit(SaveSetting(name))

    def cue(
        self, moment: Moment, words: Words = "", at_ms: int | None = None, counts: tuple[int, int] | None = None
    ) -> Model:
        if not (self.settings.effects or moment in CALM):
            return self
        start_ms = self.now_ms if at_ms is None else at_ms
        earlier = (other for other in self.cues if self.now_ms <= other.start_ms < start_ms)
        cue = Cue(moment if self.settings.effects else CALM[moment], start_ms, words, counts)
        return replace(self, cues=(*earlier, cue))

    def tell(self, title: Words, detail: Words, for_ms: int = NOTICE_MS, is_private: bool = False) -> Model:
        return replace(self, notice=Notice(title, detail, self.now_ms, self.now_ms + for_ms, is_private=is_private))

    def refuse(self, title: Words, detail: Words, flicker: tuple[int, ...] = ()) -> Model:
        notice = Notice(title, detail, self.now_ms, self.now_ms + NOTICE_MS, flicker, is_refusal=True)
        return replace(self, notice=notice).cue(REFUSAL)
