"""Where the console's Wi-Fi stands, and what can be known of a network before trying it."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


class Mode(StrEnum):
    UNKNOWN = auto()
    """Nobody has looked yet."""
    NO_RADIO = auto()
    """Or no NetworkManager to work it."""
    BLOCKED = auto()
    """The radio is switched off, as it is until a country is set."""
    OFFLINE = auto()
    JOINED = auto()
    HOTSPOT = auto()


class Lock(StrEnum):
    OPEN = auto()
    PASSWORD = auto()
    WPA3 = auto()
    """A password, but with no WPA2 on offer. Only some Pis can join it."""
    OTHER = auto()
    """Such as WEP, or a login for each person."""


class Cause(StrEnum):
    """Why a network was not joined."""

    NEEDS_PASSWORD = auto()
    HAS_NO_PASSWORD = auto()
    UNSUPPORTED = auto()
    WRONG_PASSWORD = auto()
    NEEDS_WPA3 = auto()
    NOT_FOUND = auto()
    NO_ANSWER = auto()
    NO_ADDRESS = auto()
    FAULT = auto()
    """NetworkManager refused for a reason of its own, which is in the log."""


class Failure(NamedTuple):
    name: str
    cause: Cause


@dataclass(frozen=True)
class WifiState:
    mode: Mode
    name: str = ""
    password: str = field(default="", repr=False)
    """The hotspot's own. That of a joined network is never read."""
    address: str = ""
    """The console's, on this network."""
    is_open: bool = False
    """Anyone in range can read what crosses it."""
    nearby: dict[str, Lock] = field(default_factory=dict)
    """Strongest first. A radio that cannot scan while it is a hotspot keeps those from before."""
    saved: tuple[str, ...] = ()
    failure: Failure | None = None

    def is_own_at(self, address: str) -> bool:
        return self.mode is Mode.HOTSPOT and address == self.address

    def is_open_at(self, address: str | None) -> bool:
        return self.is_open and address == self.address


def meant(typed: str, names: Collection[str]) -> str:
    """A phone's keyboard adds capitals and spaces and curls apostrophes, so a name that differs only so is the one."""

    def plain(name: str) -> str:
        return unicodedata.normalize("NFKC", name).strip().casefold().replace("\u2019", "'")

    return typed if typed in names else next((name for name in names if plain(name) == plain(typed)), typed.strip())


def obstacle(lock: Lock | None, password: str, is_saved: bool) -> Cause | None:
    """What makes trying pointless. A network that is not in sight has no lock, and a saved one has its password."""
    if lock is Lock.OPEN:
        return Cause.HAS_NO_PASSWORD if password else None
    if lock is None or (is_saved and not password):
        return None
    if lock is Lock.OTHER:
        return Cause.UNSUPPORTED
    return None if password else Cause.NEEDS_PASSWORD
