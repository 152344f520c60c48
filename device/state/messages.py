"""What the user interface asks of the world (effects), and what the world tells it (events)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from device.state.book import Amendment, Lookup, PaperGame
from device.state.feats import Feats
from device.state.pairing import Phone
from device.state.people import People, Person
from device.state.rankings import Rankings, When
from device.state.settings import Settings
from device.state.wifi_state import WifiState
from farkle import History
from farkle.dice import Faces
from farkle.tally import Records

if TYPE_CHECKING:
    from concurrent.futures import Future

    from farkle.advice import Fortune, Mistake, Outlook, Plan


@dataclass(frozen=True)
class _Bare:
    """A message with no fields. Each kind equals only itself."""


class Throw(NamedTuple):
    """Answered by Landed."""

    dice: int
    keep: tuple[int, ...]


class DrawLot(NamedTuple):
    """Answered by Drawn."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class SaveGame:
    """Saves a game, before what has changed in it is shown."""

    number: int
    """The game's identity. A new game has the number after the last one that was played."""
    history: History
    abandoned: bool = False
    when: When = When()
    at_s: int | None = None
    """By the calendar, if the clock has been set."""


class SaveLuck(NamedTuple):
    """Of a finished game, so that `farkle stats` need not work it out again."""

    game: int
    action_count: int
    luck: tuple[float, ...]


class SavePaperGame(NamedTuple):
    game: PaperGame


class Amend(NamedTuple):
    """Answered by Amended or NotChanged."""

    amendment: Amendment


class DropGame(NamedTuple):
    """Forgets a game in which nobody has thrown."""

    number: int


class SaveSetting(NamedTuple):
    """Saves a choice from the menus."""

    name: str
    """A field of the Settings."""


class SavePeople(NamedTuple):
    """Saves the people who are new or have changed."""

    people: tuple[Person, ...]


class SavePhones(NamedTuple):
    phones: tuple[Phone, ...]


class LookAtWifi(_Bare):
    """Only asks how things stand."""


class ScanWifi(_Bare):
    pass


@dataclass(frozen=True)
class ForgetWifi:
    name: str


@dataclass(frozen=True)
class SetHotspot:
    is_on: bool


@dataclass(frozen=True)
class JoinWifi:
    name: str
    password: str = field(repr=False)


WifiTask = LookAtWifi | ScanWifi | ForgetWifi | SetHotspot | JoinWifi
"""Each is answered by a WifiReport."""


class ReadRecords(_Bare):
    """Answered by RecordsReport, which also comes whenever a game begins or ends."""


class StartAfresh(_Bare):
    """Sets the games, names and menu choices aside. Answered by Replaced or NotChanged."""


class Restore(NamedTuple):
    """Sets the saves aside for a backup, which is only read. Answered by Replaced or NotChanged."""

    path: Path


class CheckScoreboard(_Bare):
    """Answered by ScoreboardReport."""


class Examine(_Bare):
    """Answered by Checkup."""


class PowerOff(_Bare):
    """Answered by PowerOffFailed, or never."""


Effect = (
    Throw
    | DrawLot
    | SaveGame
    | SaveLuck
    | SavePaperGame
    | Amend
    | DropGame
    | SaveSetting
    | SavePeople
    | SavePhones
    | WifiTask
    | ReadRecords
    | StartAfresh
    | Restore
    | CheckScoreboard
    | Examine
    | PowerOff
)


class LookBack(NamedTuple):
    """Over a finished game."""

    history: History
    at_decisions: bool
    """Judging them can mean solving the whole game first, so it waits until somebody would see it."""


class Review(NamedTuple):
    fortunes: tuple[Fortune | None, ...]
    average_turn: float
    """With the best play for points."""
    mistakes: tuple[Mistake, ...] | None = None


Query: TypeAlias = "Plan | LookBack"


@dataclass(frozen=True)
class Edge:
    """A button's pin has moved."""

    button: int
    down: bool
    at_ms: int
    """When the pin moved, which can be long before the console hears of it."""


class Tick(_Bare):
    """Only time has passed."""


class Drawn(NamedTuple):
    seat: int


class Landed(NamedTuple):
    """The faces of a Throw."""

    faces: Faces
    keep: tuple[int, ...]


class Answer(NamedTuple):
    """From the thinker."""

    query: Query
    result: Outlook | Review


class PanelReport(NamedTuple):
    """Sent after the first frame, and then on any change."""

    working: bool
    shifted: bool = False
    """As the setting, but with any guess made."""


class DiskReport(NamedTuple):
    """Sent after each save."""

    saving: bool
    """Whether everything kept is now safely on disk."""
    trouble: tuple[str, str] | None = None
    """A title and detail for the panel."""


class RecordsReport(NamedTuple):
    records: Records = Records()
    rankings: Rankings = Rankings()
    feats: Feats = Feats()


class Saved(NamedTuple):
    """What a console takes from its saves."""

    settings: Settings
    people: People
    free_person_id: int
    free_game_number: int = 1
    last_evening: int = 0
    """The latest in which a game ended."""
    last_paper_game: int = 0
    last_move_s: int | None = None
    game: SaveGame | None = None
    previous: SaveGame | None = None
    """The game before, if nobody has thrown in the last one."""


class Replaced(NamedTuple):
    saved: Saved
    is_from_backup: bool


class Amended(NamedTuple):
    amendment: Amendment


class NotChanged(_Bare):
    """The saves are as they were."""


class Found(NamedTuple):
    lookup: Lookup
    result: Any
    """None if it is not there, or cannot be read."""


class ClockReport(NamedTuple):
    """Sent once the system says that its clock has been set from the network."""

    now_s: float


class ScoreboardReport(NamedTuple):
    """Where phones can find the scoreboard, or why they cannot."""

    url: str = ""
    qr: tuple[bytes, ...] = ()
    """Rows of modules, 1 for dark."""
    fault: str = ""
    """With no fault and no address, there is no network."""
    owner_qr: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class WifiReport:
    state: WifiState
    task: WifiTask | None = None
    """The one that it answers. A report also comes unasked, within a minute of a change of network."""
    qr: tuple[bytes, ...] = field(default=(), repr=False)
    """For joining the hotspot."""


class Request(NamedTuple):
    """What a phone wants, and someone at the table must agree to."""

    about: object
    heading: str | tuple[str, ...]
    detail: str | tuple[str, ...]
    answer: str
    change: Callable[[Any], Any]


@dataclass(frozen=True)
class Remote:
    """From the owner's page."""

    change: Callable[[Any], Any]
    """A pure function from model to model."""
    future: Future[None]
    """Done once the change is saved and shown, or has raised and changed nothing."""
    request: Request | None = None
    """To put to the table afterwards."""


class PowerReport(NamedTuple):
    """Sent at the start, and then on any change."""

    is_low: bool


class Checkup(NamedTuple):
    """The doctor's findings."""

    address: str | None
    failed: tuple[str, ...] = ()
    """The names of checks."""
    warned: tuple[str, ...] = ()


class PowerOffFailed(_Bare):
    pass


News = (
    Edge
    | Tick
    | Answer
    | PanelReport
    | Drawn
    | DiskReport
    | ScoreboardReport
    | WifiReport
    | RecordsReport
    | Replaced
    | NotChanged
    | Amended
    | Found
    | ClockReport
    | PowerReport
    | Checkup
    | PowerOffFailed
)
Input = News | Landed | Remote
